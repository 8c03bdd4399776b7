"""A printed list, such as a round's seating or the standings."""

from collections.abc import Sequence
from dataclasses import dataclass

from magicfold.art.artwork.palette import GOLD, HAIRLINE, INK, MUTED, WHITE
from magicfold.art.drawing.pdf import paper_size, to_pdf
from magicfold.art.drawing.shapes import Align, Drawing, Part, Shape, Text, blend, line, rect

Row = Sequence[str] | str

_MARGIN = 16.0
_FIRST_ROW = 48.0
_ROW = 8.0
_PAD = 2.0


@dataclass(frozen=True)
class Column:
    """`share` is the column's width, in proportion to the others'."""

    heading: str
    share: float = 1
    align: Align = "left"


def table_pdf(
    title: str,
    columns: Sequence[Column],
    rows: Sequence[Row],
    *,
    subtitle: str = "",
    paper: str = "a4",
) -> bytes:
    """The rows on as many pages as they need.

    A row that is a single string heads a section, which stays on one page if it can.
    """
    width, height = paper_size(paper)
    inner = width - 2 * _MARGIN
    pages = _paged(rows, int((height - _FIRST_ROW - _MARGIN) / _ROW))
    drawings = []
    for number, page in enumerate(pages, start=1):
        parts: list[Part] = [
            Text(title, _MARGIN, 24, 9, INK, "title", max_width=inner),
            Text(subtitle, _MARGIN, 32, 4.4, MUTED, max_width=inner),
            *_cells(
                [column.heading for column in columns], columns, _FIRST_ROW - _ROW, inner, True
            ),
            Shape(line((_MARGIN, _FIRST_ROW), (width - _MARGIN, _FIRST_ROW)), None, INK, 0.4),
            Text(f"{number} / {len(pages)}", width / 2, height - 10, 3, MUTED, align="center"),
        ]
        for index, row in enumerate(page):
            top = _FIRST_ROW + index * _ROW
            if isinstance(row, str):
                parts.append(
                    Shape(rect(_MARGIN, top + 0.2, inner, _ROW - 0.2), blend(GOLD, WHITE, 0.72))
                )
                parts.append(
                    Text(
                        row, _MARGIN + _PAD, top + 5.7, 4.4, INK, "bold", max_width=inner - 2 * _PAD
                    )
                )
            else:
                parts += _cells(row, columns, top, inner, False)
                rule = line((_MARGIN, top + _ROW), (width - _MARGIN, top + _ROW))
                parts.append(Shape(rule, None, HAIRLINE, 0.2))
        drawings.append(Drawing(width, height, tuple(parts)))
    return to_pdf(drawings, title=title)


def _cells(
    row: Sequence[str], columns: Sequence[Column], top: float, width: float, heading: bool
) -> list[Text]:
    cells, left = [], _MARGIN
    for text, column in zip(row, columns, strict=True):
        span = width * column.share / sum(column.share for column in columns)
        x = left + {"left": _PAD, "center": span / 2, "right": span - _PAD}[column.align]
        size, color = (3.3, MUTED) if heading else (4.2, INK)
        room = span - 2 * _PAD
        cells.append(
            Text(
                text,
                x,
                top + 5.6,
                size,
                color,
                "bold" if heading else "regular",
                column.align,
                room,
            )
        )
        left += span
    return cells


def _paged(rows: Sequence[Row], capacity: int) -> list[list[Row]]:
    sections: list[list[Row]] = [[]]
    for row in rows:
        if isinstance(row, str):
            sections.append([])
        sections[-1].append(row)
    pages: list[list[Row]] = [[]]
    for section in sections:
        if pages[-1] and len(pages[-1]) + len(section) > capacity:
            pages.append([])
        for row in section:
            if len(pages[-1]) == capacity:
                pages.append([])
            pages[-1].append(row)
    return pages
