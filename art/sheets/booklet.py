"""The booklet of solutions: the shortest way to fold each card of a deck."""

from collections.abc import Iterable
from typing import NamedTuple

from magicfold.abandoning import stop_if_abandoned
from magicfold.art.artwork.cell_art import SIDE, CellArt
from magicfold.art.artwork.fold_diagrams import (
    FIGURE,
    flat_figure,
    layers_figure,
    step_figure,
    view_figure,
)
from magicfold.art.artwork.palette import DEEP_TEAL, INK, MUTED, WHITE
from magicfold.art.artwork.tiles import entry_tiles
from magicfold.art.drawing.lettering import paragraph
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
from magicfold.art.sheets.margins import Paper
from magicfold.card import Card, Entry
from magicfold.deck import Deck, SpellCard
from magicfold.fold import Lesson
from magicfold.solver.solution import solve
from magicfold.wording import counted

MARGIN = 14.0
_ACROSS = 4
_TEXT = 3.1
_KEY = "A white arrow folds on top. A dark, dotted one folds behind."


class Answer(NamedTuple):
    """One entry of a booklet. Without a `lesson`, `remark` says why there is none."""

    heading: str
    subject: str
    card: Card | None
    lesson: Lesson | None
    remark: str = ""


def booklet(deck: Deck, art: CellArt, paper: Paper, *, pale: bool = False) -> list[Drawing]:
    answers = (_solved(number, spell, art) for number, spell in enumerate(deck, start=1))
    return answer_pages("Solutions", answers, art, paper, is_own=bool(deck.notice), pale=pale)


def answer_pages(
    title: str, answers: Iterable[Answer], art: CellArt, paper: Paper, *, is_own: bool, pale: bool
) -> list[Drawing]:
    width = paper.width - 2 * MARGIN
    head, top = page_head(title, _KEY, art, paper, pale=pale)
    pages: list[list[Part]] = [[head]]
    y = top
    for answer in answers:
        block, height = _answer(answer, art, width, pale=pale)
        if y > top and y + height > paper.height - MARGIN + 3:
            pages.append([head])
            y = top
        pages[-1].append(place(block, MARGIN, y))
        y += height
    whose = "magicfold's own carpet, whose layout is not the retail one" if is_own else ""
    return [
        paper.page(
            *parts,
            paper.footer(f"{title} for {whose or 'this layout only'} · {number} / {len(pages)}"),
            bookmark=title * (number == 1),
        )
        for number, parts in enumerate(pages, start=1)
    ]


def page_head(
    title: str, note: str, art: CellArt, paper: Paper, *, pale: bool
) -> tuple[Group, float]:
    """The title, the flat carpet, and in gray the pattern of each color; and the y under them."""
    side = 36.0
    room = paper.width - 2 * MARGIN - side
    notes = paragraph(Text(note, MARGIN, 25.5, 3.4, max_width=room))
    flat = place(flat_figure(art, pale=pale), paper.width - MARGIN - side + 4, 4, side / FIGURE)
    parts: list[Part] = [Text(title, MARGIN, 18.5, 8, INK, "title"), *notes, flat]
    y = notes[-1].y + 3
    if pale and art.patterned_colors:
        pitch = min(room / len(art.patterned_colors), 27)
        for index, color in enumerate(art.patterned_colors):
            x = MARGIN + index * pitch
            swatch = place(art.entry(Entry(color), pale=True), x, y, 8 / SIDE)
            parts += [swatch, Text(color, x + 9, y + 5.2, 3.2, max_width=pitch - 10)]
        y += 11
    return group(*parts, shared=True), max(y, side + 4)


def _solved(number: int, spell: SpellCard, art: CellArt) -> Answer:
    stop_if_abandoned()
    found = solve(art.layout, spell.card)
    return Answer(f"No. {number}", str(spell.card), spell.card, found.lesson, found.reason)


def _answer(answer: Answer, art: CellArt, width: float, *, pale: bool) -> tuple[Group, float]:
    lesson = answer.lesson
    effort = (
        "" if not lesson else "a tuck" if lesson.folds is None else counted(lesson.folds, "fold")
    )
    parts: list[Part] = [
        Shape(line((0, 0), (width, 0)), stroke=MUTED, width=0.3),
        Text(answer.heading, 0, 7.4, 4.8, INK, "title"),
        Text(answer.subject, 20, 7.2, 3.5, INK, "bold", max_width=width - 82),
        Text(effort, width, 7.2, 3.3, MUTED, align="right"),
    ]
    if answer.card:
        entries = answer.card.entries
        for index, entry in enumerate(entries):
            tile, side, _ = entry_tiles(Card((entry,)), art, pale=pale)
            parts.append(place(tile, width - 16 - 10.6 * (len(entries) - index), 1.2, 10 / side))
    if lesson is None:
        lines = paragraph(Text(answer.remark, 0, 16, _TEXT, max_width=width))
        return group(*parts, *lines), lines[-1].y + 4
    panels = _panels(lesson, art, pale=pale)
    words = paragraph(Text(lesson.start, 0, 15.2, _TEXT, max_width=width))
    # A fifth figure fits beside four with little loss, and saves a row.
    across = _ACROSS + (len(panels) == _ACROSS + 1)
    pitch, y = width / across, words[-1].y + 1.5
    for start in range(0, len(panels), across):
        row = panels[start : start + across]
        for column, (label, figure, text) in enumerate(row):
            x = column * pitch
            # A tuck's many words also run under its picture of the layers.
            span = 2 if column + 1 < len(row) and not row[column + 1][0] else 1
            words += paragraph(Text(text, x + 1, y + pitch + 2, _TEXT, max_width=span * pitch - 3))
            parts += [place(figure, x, y, pitch / FIGURE), *_badge(label, x + 2.6, y + 3)]
        y = max(y + pitch, *(text.y for text in words)) + 3.5
    return group(*parts, *words), y


def _panels(lesson: Lesson, art: CellArt, *, pale: bool) -> list[tuple[str, Group, str]]:
    """A label, a figure and the words under it."""
    panels = []
    for number, step in enumerate(lesson.steps, start=1):
        panels.append((str(number), step_figure(step, art, pale=pale), f"{number}. {step}"))
        if step.kind == "tuck":
            panels.append(("", layers_figure(step.layers, art, pale=pale), ""))
    ending = "" if lesson.steps else "Leave the carpet flat."
    return [*panels, ("=", view_figure(lesson.result, art, pale=pale), ending)]


def _badge(label: str, x: float, y: float) -> list[Part]:
    if not label:
        return []
    disc = Shape(circle(x, y, 2.6), DEEP_TEAL if label == "=" else INK, WHITE, 0.3)
    return [disc, Text(label, x, y + 1.2, 3.3, WHITE, "bold", "center")]
