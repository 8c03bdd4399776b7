"""Photo in, verdict out: what Python, the command line and the server all call."""

from collections.abc import Mapping
from dataclasses import replace

from magicfold.api.carpets import CarpetRef, open_carpet
from magicfold.card import Card, check_djinn
from magicfold.icon import Icon
from magicfold.reading import Reading
from magicfold.verdict import Verdict
from magicfold.vision import reader
from magicfold.vision.judge import judge_reading, tapped, undecided
from magicfold.vision.photo.decode import Photo, decode

_NO_CARD = (
    "No card was given, and no QR code of one can be read in the photo. Name the card, or retake "
    "with the card beside the carpet."
)


def read(photo: Photo, *, carpet: CarpetRef = None) -> Reading:
    """The icons that show in a photo of a folded carpet, or a retake with its reason.

    `photo` is a path, a file's bytes or an RGB array. `carpet` is a `Carpet`, a carpet file or a
    saved name; left out, it is your default carpet, else magicfold's own.
    """
    return reader.read(decode(photo), open_carpet(carpet))


def judge(
    photo: Photo,
    card: Card | str | None = None,
    *,
    carpet: CarpetRef = None,
    djinn: int = 0,
    taps: Mapping[int, Icon | str] | None = None,
) -> Verdict:
    """Judge a photo against a spell card, for a player who holds `djinn` Djinn.

    `card` is notation or a printed card's code; left out, it is read from a QR code in the photo.
    `taps` names cells by hand: from a position in `verdict.reading.grid`, row by row, to its icon.
    """
    check_djinn(djinn)
    chosen = open_carpet(carpet)
    layout = chosen.layout
    spell = None if card is None else layout.card(card)
    named = {position: layout.icon(str(icon)) for position, icon in (taps or {}).items()}
    image_rgb = decode(photo)
    reading = reader.read(image_rgb, chosen)
    if named:
        reading = tapped(reading, named, layout)
    if spell is None and reading.shape_certain:
        from magicfold.vision.cards.qr import find_card

        spell = find_card(photo, image_rgb, layout)
    if spell is not None:
        return judge_reading(reading, spell, chosen, djinn=djinn)
    verdict = undecided(reading, None, layout)
    return replace(verdict, reason=_NO_CARD, reason_code="no_card") if reading.face else verdict


def overlay(photo: Photo, result: Reading | Verdict) -> bytes:
    """A PNG of the photo, upright, with what `read` or `judge` saw in it."""
    from magicfold.vision.enroll.preview import png
    from magicfold.vision.overlay import draw_overlay

    if isinstance(result, Reading):
        return png(draw_overlay(decode(photo), result))
    reading = result.reading or Reading("retake", result.reason_code, result.reason)
    return png(draw_overlay(decode(photo), reading, result))
