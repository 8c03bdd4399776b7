"""A slip for each table of a round, on which its players ring their places and sign."""

from collections.abc import Sequence
from dataclasses import dataclass

from magicfold.art.artwork.palette import HAIRLINE, INK, MUTED
from magicfold.art.drawing.pdf import paper_size, to_pdf
from magicfold.art.drawing.shapes import (
    Drawing,
    Group,
    Part,
    Shape,
    Text,
    circle,
    group,
    line,
    place,
)
from magicfold.words import tr, trc

_PER_PAGE = 4
_MARGIN = 14.0
_ROW = 9.0
_NAME_WIDTH = 84.0
_RING_PITCH = 9.0


@dataclass(frozen=True)
class Slip:
    table: str
    players: Sequence[str]


def slips_pdf(title: str, slips: Sequence[Slip], *, paper: str = "a4") -> bytes:
    """Four to a page, with lines to cut along."""
    width, height = paper_size(paper)
    pitch, pages = height / _PER_PAGE, []
    for start in range(0, len(slips), _PER_PAGE):
        parts: list[Part] = []
        for index, slip in enumerate(slips[start : start + _PER_PAGE]):
            parts.append(place(_slip(title, slip, width - 2 * _MARGIN), _MARGIN, index * pitch))
            if index < _PER_PAGE - 1:
                cut = line((0, (index + 1) * pitch), (width, (index + 1) * pitch))
                parts.append(Shape(cut, None, MUTED, 0.2, (2, 2)))
        pages.append(Drawing(width, height, tuple(parts)))
    return to_pdf(pages, title=title)


def _slip(title: str, slip: Slip, width: float) -> Group:
    signing = _NAME_WIDTH + 5 * _RING_PITCH + 6
    parts: list[Part] = [
        Text(slip.table, 0, 13, 6, INK, "title", max_width=0.48 * width),
        Text(title, width, 13, 3.6, MUTED, align="right", max_width=0.48 * width),
        Text(
            tr("Ring the place, or – for absent"),
            _NAME_WIDTH,
            18.5,
            2.8,
            MUTED,
            max_width=signing - _NAME_WIDTH - 3,
        ),
        Text(tr("Signed"), signing, 18.5, 2.8, MUTED),
    ]
    marks = [*map(str, range(1, len(slip.players) + 1)), "–"]
    for row, name in enumerate(slip.players):
        y = 26 + row * _ROW
        parts.append(Text(name, 0, y, 4.2, INK, max_width=_NAME_WIDTH - 3))
        for column, mark in enumerate(marks):
            x = _NAME_WIDTH + 3.2 + column * _RING_PITCH
            parts.append(Shape(circle(x, y - 1.3, 3.2), None, HAIRLINE, 0.25))
            parts.append(Text(mark, x, y, 3.6, INK, align="center"))
        parts.append(Shape(line((0, y + 3), (width, y + 3)), None, HAIRLINE, 0.2))
    parts.append(Text(trc("a person", "Judge"), signing - 3, 63, 2.8, MUTED, align="right"))
    parts.append(Shape(line((signing, 63.6), (width, 63.6)), None, HAIRLINE, 0.2))
    return group(*parts)
