"""The booklet of solutions: the shortest way to fold each card of a deck."""

from magicfold.art.card_sheets import entry_tiles
from magicfold.art.carpet_sheets import carpet_side
from magicfold.art.cell_art import CellArt
from magicfold.art.drawing import Drawing, Group, Part, Shape, Text, circle, group, line, place
from magicfold.art.fold_diagrams import FIGURE, layers_figure, step_figure, view_figure
from magicfold.art.lettering import paragraph
from magicfold.art.palette import DEEP_TEAL, HAIRLINE, INK, MUTED, WHITE
from magicfold.art.sheets import Paper
from magicfold.deck import Deck, SpellCard
from magicfold.solver.solution import solve
from magicfold.wording import counted

_MARGIN = 14.0
_CARD_ROOM = 24.0  # at the left of each solution, for the card's entries
_FIGURE = 26.0
_TEXT = 2.75


def booklet(deck: Deck, art: CellArt, paper: Paper) -> list[Drawing]:
    width = paper.width - 2 * _MARGIN
    key = "Start flat, front up. A white arrow folds on top; a dark, dotted one folds behind."
    pages: list[list[Part]] = [
        [Text("Solutions", _MARGIN, 22, 10, INK, "title"), Text(key, _MARGIN, 28.5, 3.2, MUTED)]
    ]
    flat = place(carpet_side(art, "front"), 0, 0, 20 / art.layout.rows)
    pages[0].append(
        place(flat, paper.width - _MARGIN - 20 * art.layout.columns / art.layout.rows, 10)
    )
    y = 33.0
    for number, spell in enumerate(deck, start=1):
        solution, height = _solution(number, spell, art, width)
        if y + height > paper.height - _MARGIN + 2:
            pages.append([])
            y = _MARGIN - 2
        pages[-1].append(place(solution, _MARGIN, y))
        y += height
    whose = (
        "magicfold's own carpet, whose layout is not the retail one"
        if deck.notice
        else "this layout only"
    )
    return [
        paper.page(
            *parts,
            paper.footer(f"Solutions for {whose} · {number} / {len(pages)}"),
            bookmark="Solutions" * (number == 1),
        )
        for number, parts in enumerate(pages, start=1)
    ]


def _solution(number: int, spell: SpellCard, art: CellArt, width: float) -> tuple[Group, float]:
    found = solve(art.layout, spell.card, tucks=spell.solvable is True and spell.folds is None)
    tiles, tiles_width, _ = entry_tiles(spell.card, art)
    scale = min((_CARD_ROOM - 4) / tiles_width, 0.4)
    if found.lesson is None:
        effort, words = "", found.reason
    else:
        effort = "a tuck" if found.folds is None else counted(found.folds, "fold")
        words = " ".join(str(found.lesson).splitlines())
    parts: list[Part] = [
        Shape(line((0, 0), (width, 0)), stroke=HAIRLINE, width=0.3),
        Text(f"No. {number}", 0, 5.8, 4.4, INK, "title"),
        Text(
            str(spell.card),
            _CARD_ROOM + 2,
            5.6,
            3.3,
            INK,
            "bold",
            max_width=width - _CARD_ROOM - 24,
        ),
        Text(effort, width, 5.6, 3.1, MUTED, align="right"),
        place(tiles, 0, 10, scale),
    ]
    figures: list[tuple[str, Group]] = []
    if found.lesson:
        for index, step in enumerate(found.lesson.steps, start=1):
            figures.append((str(index), step_figure(step, art)))
            if step.kind == "tuck":
                figures.append(("", layers_figure(step.layers, art)))
        figures.append(("=", view_figure(found.lesson.result, art)))
    across = int((width - _CARD_ROOM) / _FIGURE)
    bottom = 7.0
    for index, (label, figure) in enumerate(figures):
        row, column = divmod(index, across)
        x, y = _CARD_ROOM + column * _FIGURE, 7 + row * _FIGURE
        parts.append(place(figure, x, y, _FIGURE / FIGURE))
        if label:
            parts.append(
                Shape(circle(x + 2.4, y + 2.8, 2), DEEP_TEAL if label == "=" else INK, WHITE, 0.3)
            )
            parts.append(Text(label, x + 2.4, y + 3.7, 2.5, WHITE, "bold", "center"))
        bottom = y + _FIGURE
    lines = paragraph(
        Text(words, _CARD_ROOM + 2, bottom + 3, _TEXT, max_width=width - _CARD_ROOM - 2)
    )
    return group(*parts, *lines), max(lines[-1].y + 3, 31)
