"""Pictures of a lesson: each step with its fold line and arrow, and the layers of a tuck."""

import itertools
import math
from dataclasses import replace

from magicfold.art.artwork.cell_art import SIDE, CellArt
from magicfold.art.artwork.palette import DEEP_TEAL, GOLD, HAIRLINE, INK, MUTED, PAPER, WHITE
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.shapes import (
    Drawing,
    Group,
    Part,
    Point,
    Shape,
    Style,
    Text,
    blend,
    circle,
    group,
    line,
    place,
    polygon,
    rect,
)
from magicfold.fold import Layer, Lesson, Stacks, Step, View
from magicfold.solver.folding.geometry import in_rows
from magicfold.words import tr

FIGURE = 200  # the side of the square that holds one figure
_CLOTH = 156  # the most of it that the cloth takes
_LARGEST_CELL = 60
_PANEL = 232
_GAP = 12
_PANELS_ACROSS = 3
_TEXT = 11.5
_SHADOW = blend(HAIRLINE, MUTED, 0.25)


def step_figure(step: Step, art: CellArt, *, pale: bool = False) -> Group:
    """The carpet before the step, marked with what to do, in a square of FIGURE units."""
    rows, columns = len(step.before), len(step.before[0])
    cell = _cell_size(step.before)
    left, top = (FIGURE - columns * cell) / 2, (FIGURE - rows * cell) / 2
    marks: list[Part] = []
    if step.kind == "turn_over":
        reach = max(columns * cell * 0.32, 20)
        marks.append(_arrow((FIGURE / 2 + reach, FIGURE / 2), (FIGURE / 2 - reach, FIGURE / 2)))
    elif step.line is not None:
        upright = step.axis == "vertical"

        def at(across: float, along: float) -> Point:
            return (across, along) if upright else (along, across)

        crease = (left if upright else top) + step.line * cell
        end = (top if upright else left) - 13
        reach = max(step.count / 2, 0.56) * cell * (-1 if step.edge in ("left", "top") else 1)
        crease_line = line(at(crease, end), at(crease, FIGURE - end))
        marks += [
            Shape(crease_line, stroke=WHITE, width=5.4),
            Shape(crease_line, stroke=INK, width=2.4, dash=(6, 5.5)),
            _arrow(at(crease + reach, FIGURE / 2), at(crease - reach, FIGURE / 2), step.behind),
        ]
    elif (len(step.after), len(step.after[0])) == (rows, columns):
        # A tuck that closes several creases has no one line: ring the places that it changes.
        for row, column in itertools.product(range(rows), range(columns)):
            if step.after[row][column].cell != step.before[row][column].cell:
                x, y = left + column * cell, top + row * cell
                ring = rect(x - 2, y - 2, cell + 4, cell + 4, 6)
                marks += [Shape(ring, stroke=INK, width=7), Shape(ring, stroke=GOLD, width=4)]
    return group(view_figure(step.before, art, pale=pale), *marks)


def flat_figure(art: CellArt, *, pale: bool = False) -> Group:
    """The carpet as it must lie before the first step."""
    layers = [Layer(cell, icon) for cell, icon in enumerate(art.layout.icons)]
    return view_figure(in_rows(layers, art.layout.columns)[: art.layout.rows], art, pale=pale)


def view_figure(view: View, art: CellArt, *, pale: bool = False) -> Group:
    """The cells that show, in the middle of a square of FIGURE units."""
    cell = _cell_size(view)
    width, height = len(view[0]) * cell, len(view) * cell
    cells = (
        place(_lying(layer, art, pale), column * cell, row * cell, cell / SIDE)
        for row, layers in enumerate(view)
        for column, layer in enumerate(layers)
    )
    cloth = group(
        Shape(rect(1.5, 3, width, height, 2), _SHADOW),
        Shape(rect(0, 0, width, height), INK, INK, 1.6),
        *cells,
    )
    return place(cloth, (FIGURE - width) / 2, (FIGURE - height) / 2)


def layers_figure(stacks: Stacks, art: CellArt, *, pale: bool = False) -> Group:
    """Each pile pulled apart, top layer uppermost, with the tucked cells rimmed in gold."""
    rows, columns = len(stacks), len(stacks[0])
    deepest = max(len(stack) for row in stacks for stack in row)
    across, down = FIGURE / columns, FIGURE / rows
    width = min(across * 0.56, 64)
    lean, height = width * 0.36, min(width * 0.42, down * 0.36)
    pitch = min((down - height - 18) / max(deepest - 1, 1), height * 0.86)
    parts: list[Part] = []
    for row, piles in enumerate(stacks):
        for column, stack in enumerate(piles):
            left = column * across + (across - width - lean) / 2 + 4
            top = row * down + (down - height - pitch * (deepest - 1)) / 2
            for depth, layer in reversed(list(enumerate(stack))):
                x, y = left + lean, top + depth * pitch
                rim = polygon(
                    (x, y), (x + width, y), (left + width, y + height), (left, y + height)
                )
                slant = (width / SIDE, 0, -lean / SIDE, height / SIDE, x, y)
                parts.append(Group((_lying(layer, art, pale),), slant))
                parts.append(Shape(rim, stroke=INK, width=4.6 if layer.moved else 1))
                if layer.moved:
                    parts.append(Shape(rim, stroke=GOLD, width=2.8))
                size = min(8, pitch)
                parts.append(
                    Text(str(depth + 1), left - 4, y + height, size, MUTED, "bold", "right")
                )
    return group(*parts)


def lesson_panels(lesson: Lesson, art: CellArt) -> list[Drawing]:
    """A picture with its words for each step, then one of the result.

    The first also says how to lay the carpet.
    """
    panels = []
    for number, step in enumerate(lesson.steps, start=1):
        figures = [(_heading(step), step_figure(step, art))]
        if step.kind == "tuck":
            figures.append(
                (tr("The layers afterwards, from the top"), layers_figure(step.layers, art))
            )
        start = lesson.start if number == 1 else ""
        panels.append(_panel(str(number), figures, step.sentence, start, step.shows))
    shown = (
        tr("This shows {face}.", face=lesson.face)
        if lesson.steps
        else " ".join(str(lesson).splitlines())
    )
    if len(lesson.face.icons) > 4 and lesson.steps:
        shown = tr("This is the face that shows.")
    return [*panels, _panel(None, [(tr("Done"), view_figure(lesson.result, art))], shown)]


def lesson_sheet(lesson: Lesson, art: CellArt, *, title: str = "", note: str = "") -> Drawing:
    """All the panels of a lesson, in rows."""
    panels = lesson_panels(lesson, art)
    width = (
        min(_PANELS_ACROSS * (_PANEL + _GAP), sum(panel.width + _GAP for panel in panels)) + _GAP
    )
    rows: list[list[Drawing]] = [[]]
    for panel in panels:
        if sum(other.width + _GAP for other in (*rows[-1], panel)) > width:
            rows.append([])
        rows[-1].append(panel)
    parts: list[Part] = [
        Text(title, _GAP + 4, 34, 20, INK, "title", max_width=width - 2 * _GAP - 8)
    ]
    y = 48.0 if title else _GAP
    for row in rows:
        x, height = float(_GAP), max(panel.height for panel in row)
        for panel in row:
            parts.append(place(group(_frame(panel.width, height), *panel.parts[1:]), x, y))
            x += panel.width + _GAP
        y += height + _GAP
    if notes := paragraph(Text(note, _GAP + 4, y + 8, 9.5, MUTED, max_width=width - 2 * _GAP - 8)):
        y = notes[-1].y + _GAP
    return Drawing(width, y, (Shape(rect(0, 0, width, y), PAPER), *parts, *notes), str(lesson))


def _panel(
    number: str | None,
    figures: list[tuple[str, Group]],
    sentence: str,
    before: str = "",
    after: str = "",
) -> Drawing:
    width = len(figures) * (_PANEL + _GAP) - _GAP
    lines: list[Text] = []
    styles: tuple[tuple[str, Style], ...] = (
        (before, "regular"),
        (sentence, "bold"),
        (after, "regular"),
    )
    for words, style in styles:
        y = FIGURE + 50 + len(lines) * _TEXT * 1.35
        lines += paragraph(Text(words, 16, y, _TEXT, INK, style, max_width=width - 32))
    height = FIGURE + 50 + max(len(lines), 2) * _TEXT * 1.35
    parts: list[Part] = [
        _frame(width, height),
        Shape(circle(26, 23, 11), INK if number else DEEP_TEAL),
    ]
    if number:
        parts.append(Text(number, 26, 27.6, 13, WHITE, "bold", "center"))
    else:
        parts.append(Shape(line((21, 23.4), (24.6, 27), (31.2, 19.4)), stroke=WHITE, width=2.4))
    for index, (heading, figure) in enumerate(figures):
        left = index * (_PANEL + _GAP)
        title = Text(heading, left + 44, 27.6, 14, INK, "title", max_width=_PANEL - 56)
        aside = replace(title, x=left + _PANEL / 2, size=_TEXT, color=MUTED, style="regular")
        parts += [replace(aside, align="center") if index else title, place(figure, left + 16, 34)]
    return Drawing(width, height, (*parts, *lines), sentence)


def _frame(width: float, height: float) -> Shape:
    return Shape(rect(0.5, 0.5, width - 1, height - 1, 12), WHITE, HAIRLINE, 1)


def _heading(step: Step) -> str:
    if step.kind == "fold":
        return tr("Fold behind") if step.behind else tr("Fold on top")
    return tr("Tuck") if step.kind == "tuck" else tr("Turn over")


def _cell_size(view: View) -> float:
    return min(_CLOTH / max(len(view), len(view[0])), _LARGEST_CELL)


def _lying(layer: Layer, art: CellArt, pale: bool) -> Group:
    cell = art.cell(layer.cell, pale=pale)
    if art.is_lettered(layer.cell, pale=pale):
        return cell
    x, y = layer.mirrored_x, layer.mirrored_y
    return Group((cell,), (1 - 2 * x, 0, 0, 1 - 2 * y, SIDE * x, SIDE * y))


def _arrow(start: Point, end: Point, behind: bool = False) -> Group:
    """An arch from start to end: white over the cloth, and dotted and dark for under it."""
    (x0, y0), (x1, y1) = start, end
    span = math.dist(start, end)
    rise = (10 + span * 0.3) * (-1 if behind else 1)
    # The arch rises up the page over an upright crease, and to the right over a level one.
    up_x, up_y = (0, -rise) if y0 == y1 else (rise, 0)
    x0, y0, x1, y1 = x0 - up_x / 3, y0 - up_y / 3, x1 - up_x / 3, y1 - up_y / 3
    bend_x, bend_y = (x0 + x1) / 2 + up_x * 1.3, (y0 + y1) / 2 + up_y * 1.3
    heading = math.atan2(y1 - bend_y, x1 - bend_x)
    shaft = f"M{x0:.2f} {y0:.2f}Q{bend_x:.2f} {bend_y:.2f} {x1:.2f} {y1:.2f}"
    rim, body = (WHITE, INK) if behind else (INK, WHITE)

    def head(color: str, width: float) -> Group:
        point = Shape(polygon((8, 0), (-7, 8), (-7, -8)), color, color, width)
        return place(point, x1, y1, turn=math.degrees(heading))

    return group(
        Shape(shaft, stroke=rim, width=10),
        head(rim, 5.4),
        Shape(shaft, stroke=body, width=6 if behind else 5.4),
        Shape(shaft, stroke=WHITE, width=2.2, dash=(0.1, 5)),
        head(body, 1),
    )
