"""An appeal on one page: the photo, the card, the proof and each decision."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from PIL import Image

from magicfold.art.artwork.palette import GOLD, HAIRLINE, INK, MUTED
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.pdf import paper_size, to_pdf
from magicfold.art.drawing.shapes import (
    Bitmap,
    Drawing,
    Group,
    Part,
    Point,
    Shape,
    Text,
    group,
    line,
    place,
    polygon,
)
from magicfold.words import tr

_MARGIN = 16.0
_PHOTO = (96.0, 76.0)
_CARD_HEIGHT = 22.0
_PROOF_HEIGHT = 66.0
_TEXT = 3.5


@dataclass(frozen=True)
class Decision:
    what: str
    signed: str


@dataclass(frozen=True)
class AppealSheet:
    """`proof` is a panel for each fold. `cells_xy` outline what was read, as shares of the JPEG."""

    title: str
    subtitle: str
    decisions: Sequence[Decision]
    photo: bytes | None = None
    cells_xy: Sequence[Sequence[Point]] = ()
    card: Drawing | None = None
    findings: Sequence[str] = ()
    proof: Sequence[Drawing] = ()


def appeal_pdf(sheet: AppealSheet, *, paper: str = "a4") -> bytes:
    """However many decisions there are, they are made small enough for the one page."""
    width, height = paper_size(paper)
    inner, y = width - 2 * _MARGIN, 38.0
    parts: list[Part] = [
        Text(sheet.title, _MARGIN, 23, 8, INK, "title", max_width=inner),
        Text(sheet.subtitle, _MARGIN, 31, 4.2, MUTED, max_width=inner),
    ]
    if sheet.photo or sheet.findings:
        left = _MARGIN
        if sheet.photo:
            photo, across = _photo(sheet.photo, sheet.cells_xy)
            parts.append(place(photo, left, y))
            left += across + 6
        room, below = width - _MARGIN - left, 0.0
        if sheet.card:
            parts.append(place(_fitted(sheet.card, room, _CARD_HEIGHT), left, y))
            below = _CARD_HEIGHT + 2
        findings = [Decision(finding, "") for finding in sheet.findings]
        parts.append(place(_lines(findings, room, _PHOTO[1] - below), left, y + below))
        y += _PHOTO[1] + 6
    if sheet.proof:
        parts += [*_heading(tr("Proof"), y, inner)]
        proof = _in_a_row(sheet.proof)
        parts.append(place(_fitted(proof, inner, _PROOF_HEIGHT), _MARGIN, y + 8))
        y += min(_PROOF_HEIGHT, inner * proof.height / proof.width) + 12
    parts += _heading(tr("Decisions"), y, inner)
    parts.append(place(_lines(sheet.decisions, inner, height - y - 38), _MARGIN, y + 8))
    for index, who in enumerate((tr("Player"), tr("Organizer"))):
        x = _MARGIN + index * (inner + 10) / 2
        parts.append(
            Shape(line((x, height - 20), (x + inner / 2 - 5, height - 20)), None, INK, 0.2)
        )
        parts.append(Text(who, x, height - 16, 3, MUTED))
    return to_pdf([Drawing(width, height, tuple(parts))], title=sheet.title)


def _heading(text: str, y: float, width: float) -> list[Part]:
    rule = line((_MARGIN, y + 6), (_MARGIN + width, y + 6))
    return [Text(text, _MARGIN, y + 4, 4.6, INK, "title"), Shape(rule, None, HAIRLINE, 0.25)]


def _photo(jpeg: bytes, cells_xy: Sequence[Sequence[Point]]) -> tuple[Group, float]:
    with Image.open(io.BytesIO(jpeg)) as image:
        scale = min(_PHOTO[0] / image.width, _PHOTO[1] / image.height)
        across, down = scale * image.width, scale * image.height
    outlines = (polygon(*((x * across, y * down) for x, y in cell)) for cell in cells_xy)
    picture = Group((Bitmap(jpeg, 1),), (across, 0, 0, down, 0, 0))
    return group(picture, *(Shape(path, None, GOLD, 0.4) for path in outlines)), across


def _in_a_row(panels: Sequence[Drawing]) -> Drawing:
    *lefts, width = accumulate((1.02 * panel.width for panel in panels), initial=0.0)
    parts = (place(group(*each.parts), x, 0) for each, x in zip(panels, lefts, strict=True))
    return Drawing(width, max(panel.height for panel in panels), tuple(parts))


def _fitted(drawing: Drawing, width: float, height: float) -> Group:
    return place(group(*drawing.parts), 0, 0, min(width / drawing.width, height / drawing.height))


def _lines(decisions: Sequence[Decision], width: float, height: float) -> Group:
    size = _TEXT
    while True:
        texts: list[Text] = []
        y = 0.0
        for decision in decisions:
            texts += paragraph(Text(decision.what, 0, y + 1.2 * size, size, INK, max_width=width))
            y = texts[-1].y if texts else y
            if decision.signed:
                y += 1.15 * size
                texts.append(Text(decision.signed, 0, y, 0.8 * size, MUTED, max_width=width))
            y += 0.6 * size
        if y <= height:
            return group(*texts)
        size *= 0.9
