"""The carpet itself: for both sides of a sheet, to fold and glue, or for a fabric shop."""

from typing import Literal

from magicfold.art.artwork.cell_art import SIDE, CellArt, name_tag
from magicfold.art.artwork.palette import INK, MUTED, WHITE
from magicfold.art.drawing.shapes import (
    Drawing,
    Group,
    Part,
    Shape,
    Text,
    group,
    line,
    mirrored,
    place,
    rect,
)
from magicfold.art.sheets.margins import FOLD_DASH, MARGIN, Paper, cut_marks
from magicfold.words import tr, trc

Side = Literal["front", "back"]

_LARGEST_CELL = 60.0
_BLEED = 1.5  # the two sides of a sheet are seldom printed closer together than this
_TEXT_ROOM = 18.0


def carpet_side(art: CellArt, side: Side, *, name_colors: bool = False) -> Group:
    """One side, with cells of size 1. The back is as it looks when turned over left to right."""
    layout, cells = art.layout, []
    for number in range(layout.rows * layout.columns):
        row, column = divmod(number, layout.columns)
        cell = number if side == "front" else layout.behind(number)
        picture: list[Part] = [art.cell(cell)]
        if side == "back":
            column = layout.columns - 1 - column
            if layout.back is None and not art.is_lettered(cell):
                # Thin paper shows through, and so the two sides' art should coincide.
                picture = [mirrored(art.cell(cell), SIDE)]
        if name_colors and art.enrolled and layout.colors:
            picture.append(name_tag(layout.icons[cell].color))
        cells.append(place(group(*picture), column, row, 1 / SIDE))
    creases = _creases(layout.rows, layout.columns) if art.enrolled else []
    return group(Shape(rect(0, 0, layout.columns, layout.rows), INK), *cells, *creases, shared=True)


def fabric(art: CellArt, side: Side, cell_mm: float, *, name_colors: bool = False) -> Drawing:
    """One side alone, at its true size."""
    cloth = place(carpet_side(art, side, name_colors=name_colors), 0, 0, cell_mm)
    return Drawing(
        art.layout.columns * cell_mm,
        art.layout.rows * cell_mm,
        (cloth,),
        tr("Carpet, front") if side == "front" else tr("Carpet, back"),
    )


def duplex_sheet(art: CellArt, paper: Paper, *, name_colors: bool = False) -> list[Drawing]:
    """The front and the back, centered so that they meet when the sheet turns on its long edge."""
    rows, columns = art.layout.rows, art.layout.columns
    cell = _fitting_cell(paper, rows, columns)
    left, top = (paper.width - columns * cell) / 2, (paper.height - rows * cell) / 2
    front, back = (carpet_side(art, side, name_colors=name_colors) for side in ("front", "back"))
    wider = (
        cell + 2 * _BLEED / columns,
        0,
        0,
        cell + 2 * _BLEED / rows,
        left - _BLEED,
        top - _BLEED,
    )
    return [
        paper.page(
            place(front, left, top, cell),
            cut_marks([left, paper.width - left], [top, paper.height - top]),
            paper.footer(
                tr(
                    "Print on both sides of thin paper, turning on the long edge. Cut out from "
                    "this side, then crease every line both ways."
                )
            ),
        ),
        paper.page(Group((back,), wider), place(back, left, top, cell)),
    ]


def glued_sheet(art: CellArt, paper: Paper, *, name_colors: bool = False) -> Drawing:
    """Both sides on one page, hinged at the front's bottom edge."""
    rows, columns = art.layout.rows, art.layout.columns
    cell = _fitting_cell(paper, 2 * rows, columns)
    left, hinge = (paper.width - columns * cell) / 2, paper.height / 2
    right, height = paper.width - left, rows * cell
    front, back = (carpet_side(art, side, name_colors=name_colors) for side in ("front", "back"))
    crease = line((left - 6, hinge), (left - 1, hinge)) + line(
        (right + 1, hinge), (right + 6, hinge)
    )
    return paper.page(
        place(front, left, hinge - height, cell),
        place(back, right, hinge + height, cell, turn=180),
        cut_marks([left, right], [hinge - height, hinge + height]),
        Shape(line((left, hinge), (right, hinge)), stroke=WHITE, width=0.3, dash=FOLD_DASH),
        Shape(crease, stroke=INK, width=0.3, dash=FOLD_DASH),
        Text(trc("along this line", "fold"), left - 1, hinge - 1.4, 2.4, MUTED, align="right"),
        paper.footer(
            tr(
                "Cut out, fold back on the dashed line and glue the blank sides together. When "
                "dry, crease every line both ways."
            )
        ),
    )


def _creases(rows: int, columns: int) -> list[Shape]:
    """Fold lines that show on any ground. Our drawn cells have borders instead."""
    path = "".join(line((x, 0), (x, rows)) for x in range(1, columns))
    path += "".join(line((0, y), (columns, y)) for y in range(1, rows))
    return [
        Shape(path, stroke=WHITE, width=0.012),
        Shape(path, stroke=INK, width=0.008, dash=(0.04, 0.035)),
    ]


def _fitting_cell(paper: Paper, rows: int, columns: int) -> float:
    return min(
        (paper.width - 2 * MARGIN) / columns, (paper.height - 2 * _TEXT_ROOM) / rows, _LARGEST_CELL
    )
