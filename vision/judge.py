"""From a fold that was seen, and what its player claims, to a verdict. No pixels are needed."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from math import prod

from magicfold.box.carpet import Carpet
from magicfold.card import Card, check_djinn
from magicfold.errors import MagicfoldError
from magicfold.face import Face
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.names import quoted
from magicfold.own_layout import notice_for
from magicfold.reading import Reading
from magicfold.solver.decks.difficulty import grade
from magicfold.solver.matching import match
from magicfold.solver.proof import can_show, prove
from magicfold.verdict import Verdict
from magicfold.vision.scene import CardsBeside, SeenFold
from magicfold.vision.verify.decision import checked
from magicfold.words import sentences, tr

MOST_FACES = 300  # enough for two cells that could each be any of sixteen icons
_NO_CARD = tr("The fold is read, but not its card. Name the card, or lay it beside the fold.")
_UNKNOWN_CARD = tr("The card beside the fold is not known for sure. Name it, or retake it closer.")
_WHOSE_CARD = tr("It is not clear which card is this fold's. Name it, or lay it closer and retake.")
_OURS = tr(
    "This is a fold of magicfold's own carpet, not of the chosen one. Judge it with that carpet."
)
_MET = tr("A cell is not clear, but whichever icon it is, the card is met.")
_NOT_MET = tr("A cell is not clear, but whichever icon it is, the card is not met.")


def decide(
    fold: SeenFold,
    card: Card | None = None,
    *,
    djinn: int = 0,
    taps: Mapping[int, Icon | str] | None = None,
) -> Verdict:
    """The verdict on the named card, else on the one beside the fold, else a question."""
    check_djinn(djinn)
    carpet, beside = fold.box.carpet, fold.beside
    reading = tapped(fold.reading, taps or {}, carpet.layout)
    if claimed := card or beside.card:
        verdict = _marked(judge_reading(reading, claimed, carpet, djinn=djinn), beside)
        verdict = replace(verdict, clouds=_reward(claimed, fold, verdict))
    else:
        verdict = _marked(_asking(reading, beside, carpet.layout), beside)
    if other := fold.other_carpet:
        saved = tr(
            "This is a fold of your carpet {name}, not of the chosen one. Judge it with that "
            "carpet.",
            name=quoted(other.name),
        )
        reason = _OURS if other.is_own else saved
        return replace(verdict, reason=reason, other_carpet=other.name)
    return verdict


def _reward(card: Card, fold: SeenFold, verdict: Verdict) -> int | None:
    if clouds := fold.box.deck.reward(card) if fold.box.deck else None:
        return clouds
    # We printed a card with a code, and so with the solver's reward.
    return grade(fold.box.carpet.layout, card).clouds if verdict.card_source == "code" else None


def _asking(reading: Reading, beside: CardsBeside, layout: Layout) -> Verdict:
    """A retake, which for a fold that is read is only a request for its card."""
    choices = tuple(dict.fromkeys(seen.card for seen in beside.cards if seen.card))
    verdict = replace(undecided(reading, None, layout), card_choices=choices)
    if not reading.face:
        return verdict
    if refusal := beside.refusal:
        code, reason = refusal.code, refusal.message
    elif beside.cards and not beside.settled:
        code, reason = "several_cards", _WHOSE_CARD
    else:
        code, reason = "no_card", _UNKNOWN_CARD if beside.cards else _NO_CARD
    return replace(verdict, reason_code=code, reason=reason)


def _marked(verdict: Verdict, beside: CardsBeside) -> Verdict:
    """The verdict with the place and picture of the fold's card."""
    if not beside.settled:
        return verdict
    seen = beside.cards[0]
    jpeg = None if seen.source == "code" or seen.refusal else seen.jpeg
    return replace(verdict.beside(beside.card, seen.source, seen.corners_xy), card_jpeg=jpeg)


def tapped(reading: Reading, taps: Mapping[int, Icon | str], layout: Layout) -> Reading:
    """The reading with icons that a person named, by position in its grid, row by row."""
    if not taps:
        return reading
    named = {position: layout.icon(str(icon)) for position, icon in taps.items()}
    if not reading.shape_certain:
        no_use = tr("A tap can name a cell, but cannot mend this photo.")
        raise MagicfoldError(sentences(no_use, reading.reason), code="bad_tap")
    grid = [list(row) for row in reading.grid]
    count = len(grid) * len(grid[0])
    for position, icon in named.items():
        if not 0 <= position < count:
            message = tr(
                "There is no cell {position} to tap: this face has cells 0 to {number}.",
                position=position,
                number=count - 1,
            )
            raise MagicfoldError(message, code="bad_tap")
        row, column = divmod(position, len(grid[0]))
        grid[row][column] = replace(
            grid[row][column], candidates=(icon,), confidence=1.0, tapped=True, chances=()
        )
    is_covered = reading.reason_code == "covered_cell"
    settled = checked(tuple(map(tuple, grid)), layout, "covered" if is_covered else "unclear")
    return replace(settled, touched=reading.touched, whole=reading.whole, model=reading.model)


def undecided(reading: Reading, card: Card | None, layout: Layout) -> Verdict:
    """The verdict that passes on a reading's request for a retake."""
    return Verdict(
        "retake",
        0,
        reading.reason,
        reading.reason_code,
        card,
        reading=reading,
        notice=notice_for(layout),
    )


def _possible_faces(reading: Reading) -> list[Face]:
    """Every face that the photo may show, likeliest first; none where that is too open to say."""
    if not reading.shape_certain:
        return []
    width = len(reading.grid[0])
    choices = [cell.candidates for row in reading.grid for cell in row]
    if prod(map(len, choices)) > MOST_FACES:
        return []
    return [
        Face(tuple(icons[start : start + width] for start in range(0, len(icons), width)))
        for icons in product(*choices)
    ]


def _despite_doubt(verdict: Verdict, verdicts: list[Verdict], reading: Reading) -> Verdict:
    """Word a verdict that all candidates share, without claiming to know the doubtful cell."""
    spent = {each.djinn_used for each in verdicts}
    needed = {each.djinn_needed for each in verdicts}
    if len(spent) > 1:
        cost = tr("It takes at most {most} Djinn, and may take fewer.", most=max(spent))
        reason = sentences(cost, reading.reason)
        verdict = replace(verdict, reason=reason, reason_code="djinn_open", djinn_open=True)
    elif len({each.reason for each in verdicts}) > 1 or verdict.pairings:
        reason = _MET if verdict.is_match else _NOT_MET
        if max(spent):
            reason = tr(
                "A cell is not clear, but whichever icon it is, the card is met, with {most} "
                "Djinn.",
                most=max(spent),
            )
        verdict = replace(verdict, reason=reason, reason_code="all_candidates_agree")
    if verdict.is_match:
        verdict = replace(verdict, proof=None, proof_note=None)
    if None in needed and len(needed) > 1:
        verdict = replace(verdict, djinn_open=True)
    most = None if None in needed else max(count or 0 for count in needed)
    return replace(
        verdict, djinn_used=max(spent), djinn_needed=most, face=None, pairings=(), reachable=None
    )


def judge_reading(reading: Reading, card: Card, carpet: Carpet, *, djinn: int = 0) -> Verdict:
    """Decide if every face that the photo may show agrees; else ask for a retake."""
    layout = carpet.layout
    faces = _possible_faces(reading)
    verdicts = [match(face, card, djinn=djinn) for face in faces]
    if len({verdict.verdict for verdict in verdicts}) != 1:
        return undecided(reading, card, layout)
    # Faces that the cloth cannot show had their say above, but cannot be the ground of a verdict.
    legal = next(
        (v for v, face in zip(verdicts, faces, strict=True) if can_show(layout, face) is not False),
        None,
    )
    if legal is None:
        return undecided(reading, card, layout)
    verdict = replace(prove(legal, layout, djinn=djinn), reading=reading)
    return verdict if reading.status == "ok" else _despite_doubt(verdict, verdicts, reading)
