"""Photo in, verdict out: what Python, the command line and the server all call."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from magicfold.api.library.carpets import CarpetRef, DataDir, open_carpet, saved_carpets
from magicfold.box.carpet import Carpet
from magicfold.box.own_carpet import own_carpet
from magicfold.card import check_djinn
from magicfold.deck import DeckRef
from magicfold.icon import Icon
from magicfold.layout import CardLike
from magicfold.reading import Reading
from magicfold.table_verdict import TableVerdict
from magicfold.verdict import Verdict
from magicfold.vision.judge import decide
from magicfold.vision.photo.decode import Photo, decode
from magicfold.vision.reader import TABLE_LONG_SIDE, observe
from magicfold.vision.scene import Box, SeenFold


def read(photo: Photo, *, carpet: CarpetRef = None) -> Reading:
    """The icons that show in a photo of a folded carpet, or a retake with its reason.

    `photo` is a path, a file or its bytes, a PIL image or an RGB array. `carpet` is a `Carpet`, a
    carpet file or a saved name; left out, it is your default carpet, else magicfold's own.
    """
    return observe(photo, [Box(open_carpet(carpet), reads_cards=False)]).middle.reading


def judge(
    photo: Photo,
    card: CardLike | None = None,
    *,
    carpet: CarpetRef = None,
    djinn: int = 0,
    taps: Mapping[int, Icon | str] | None = None,
    deck: DeckRef = None,
) -> Verdict:
    """Judge a photo against a spell card, for a player who holds `djinn` Djinn.

    `card` is notation, a list of entries or a printed code. Left out, it is the card beside the
    fold, known by its code, by its picture in `deck` (by default the deck in use), or by reading.
    `taps` names cells by hand: from a position in `verdict.reading.grid`, row by row, to its icon.
    """
    box = open_box(carpet, deck, needs_deck=card is None)
    return judge_photo(photo, card, box, djinn=djinn, taps=taps)


def judge_table(photo: Photo, *, carpet: CarpetRef = None, deck: DeckRef = None) -> TableVerdict:
    """Judge every fold in one photo, each against the card beside it, with no Djinn held."""
    return judge_table_photo(photo, open_box(carpet, deck))


def overlay(photo: Photo, result: Reading | Verdict | TableVerdict) -> bytes:
    """A PNG of the photo, upright, with what `read`, `judge` or `judge_table` saw in it."""
    from magicfold.vision.enroll.preview import png
    from magicfold.vision.overlay import draw_overlay, draw_table_overlay

    if isinstance(result, TableVerdict):
        return png(draw_table_overlay(decode(photo, long_side=TABLE_LONG_SIDE), result))
    if isinstance(result, Reading):
        return png(draw_overlay(decode(photo), result))
    reading = result.reading or Reading("retake", result.reason_code, result.reason)
    return png(draw_overlay(decode(photo), reading, result))


def open_box(
    carpet: CarpetRef, deck: DeckRef, *, data: DataDir = None, needs_deck: bool = True
) -> Box:
    """A carpet and its deck. Unless `needs_deck`, only a deck that is named is opened."""
    chosen = open_carpet(carpet, data=data)
    if deck is None and not needs_deck:
        return Box(chosen)
    # Imported late, so that a verdict on a named card starts without the saved decks.
    from magicfold.api.library.deck_refs import open_pictured

    return Box(chosen, open_pictured(deck, chosen.layout, data=data))


def judge_photo(
    photo: Photo,
    card: CardLike | None,
    box: Box,
    *,
    djinn: int = 0,
    taps: Mapping[int, Icon | str] | None = None,
    find_card: bool = False,
    data: DataDir = None,
) -> Verdict:
    """With `find_card`, the card beside the fold is sought although `card` is named."""
    check_djinn(djinn)
    spell = None if card is None else box.carpet.layout.card(card)
    box = replace(box, reads_cards=spell is None or find_card)
    fold = observe(photo, [box], others=partial(_other_carpets, box.carpet, data)).middle
    if spell is None and fold.beside.refusal:
        raise fold.beside.refusal
    return decide(fold, spell, djinn=djinn, taps=taps)


def judge_table_photo(photo: Photo, box: Box, *, data: DataDir = None) -> TableVerdict:
    others = partial(_other_carpets, box.carpet, data)
    return TableVerdict(
        tuple(map(decide, observe(photo, [box], whole_table=True, others=others).folds))
    )


def judge_again(
    reading: Reading, card: str, box: Box, *, djinn: int, taps: Mapping[int, str]
) -> Verdict:
    """Judge a reading that was kept, so that a new card, Djinn or tap needs no photo."""
    return decide(SeenFold(box, reading), box.carpet.layout.card(card), djinn=djinn, taps=taps)


def _other_carpets(chosen: Carpet, data: DataDir) -> list[Carpet]:
    carpets = (*saved_carpets(data=data), own_carpet())
    return [carpet for carpet in carpets if carpet.fingerprint != chosen.fingerprint]
