"""The booklet of solutions: the shortest way to fold each card of a deck."""

from collections.abc import Iterable, Iterator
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
from magicfold.art.sheets.margins import Paper, card_number
from magicfold.card import Card, Entry
from magicfold.deck import Deck, SpellCard
from magicfold.fold import Lesson
from magicfold.solver.lessons.starting import start_sentence
from magicfold.solver.solution import solve
from magicfold.words import in_words, tr

MARGIN = 14.0
_ACROSS = 7
_LARGEST_FIGURE = 27.0
_TEXT = 2.5
_HEADING = 6.6
_TILE = 5.2
_KEY = tr("A white arrow folds on top. A dark, dotted one folds behind.")


class Answer(NamedTuple):
    """One entry of a booklet. Without a `lesson`, `remark` says why there is none."""

    heading: str
    subject: str
    card: Card | None
    lesson: Lesson | None
    remark: str = ""

    @property
    def span(self) -> int:
        """How many figures wide it is. Its heading needs three, or one for each entry."""
        if self.lesson is None:
            return _ACROSS
        figures = sum(1 + (step.kind == "tuck") for step in self.lesson.steps) + 1
        return min(max(figures, 3, len(self.card.entries) if self.card else 0), _ACROSS)


def booklet(deck: Deck, art: CellArt, paper: Paper, *, pale: bool = False) -> list[Drawing]:
    answers = (_solved(number, spell, art) for number, spell in enumerate(deck, start=1))
    return answer_pages(tr("Solutions"), answers, art, paper, is_own=bool(deck.notice), pale=pale)


def answer_pages(
    title: str, answers: Iterable[Answer], art: CellArt, paper: Paper, *, is_own: bool, pale: bool
) -> list[Drawing]:
    width = paper.width - 2 * MARGIN
    head, y = page_head(title, f"{start_sentence(art.layout)} {_KEY}", art, paper, pale=pale)
    pages: list[list[Part]] = [[head]]
    for sharing in _rows(answers):
        row, height = _row(sharing, art, width, pale=pale)
        if y + height > paper.height - MARGIN + 3:
            pages.append([])
            y = MARGIN - 3
        pages[-1].append(place(row, MARGIN, y))
        y += height
    whose = (
        tr("For magicfold's own carpet, whose layout is not the retail one")
        if is_own
        else tr("For this layout only")
    )
    return [
        paper.page(
            *parts,
            paper.footer(f"{title} · {whose} · {number} / {len(pages)}"),
            bookmark=title if number == 1 else "",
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
            parts += [
                swatch,
                Text(in_words(Entry(color)), x + 9, y + 5.2, 3.2, max_width=pitch - 10),
            ]
        y += 11
    return group(*parts, shared=True), max(y, side + 4)


def _solved(number: int, spell: SpellCard, art: CellArt) -> Answer:
    stop_if_abandoned()
    found = solve(art.layout, spell.card)
    return Answer(card_number(number), in_words(spell.card), spell.card, found.lesson, found.reason)


def _rows(answers: Iterable[Answer]) -> Iterator[list[Answer]]:
    """Short answers share one."""
    row: list[Answer] = []
    for answer in answers:
        if sum(each.span for each in (*row, answer)) > _ACROSS:
            yield row
            row = []
        row.append(answer)
    yield row


def _row(answers: list[Answer], art: CellArt, width: float, *, pale: bool) -> tuple[Group, float]:
    """Side by side over the whole width; and their height."""
    pitch = width / sum(answer.span for answer in answers)
    parts, x, height = [], 0.0, 0.0
    for answer in answers:
        block, down = _answer(answer, art, pitch, pale=pale)
        parts.append(place(block, x, 0))
        x, height = x + answer.span * pitch, max(height, down)
    return group(*parts), height


def _answer(answer: Answer, art: CellArt, pitch: float, *, pale: bool) -> tuple[Group, float]:
    lesson = answer.lesson
    panels = _panels(lesson, art, pale=pale) if lesson else []
    # The card's pictures already say what shows at the end, where room for that is lacking.
    if answer.card and len(panels) == _ACROSS + 1:
        panels.pop()
    width = answer.span * pitch - 2
    entries = answer.card.entries if answer.card else ()
    left = 14 + _TILE * len(entries)
    parts: list[Part] = [
        Shape(line((0, 0), (width, 0)), stroke=MUTED, width=0.3),
        Text(answer.heading, 0, 4.9, 3.6, INK, "title", max_width=12.4),
        *(
            place(art.entry(entry, pale=pale), 13 + _TILE * n, 1, (_TILE - 0.3) / SIDE)
            for n, entry in enumerate(entries)
        ),
        Text(answer.subject, left, 4.6, 2.9, INK, "bold", max_width=width - left),
    ]
    if lesson is None:
        lines = paragraph(Text(answer.remark, 0, _HEADING + 3, _TEXT, max_width=width))
        return group(*parts, *lines), lines[-1].y + 2.5
    words: list[Text] = []
    side, y = min(pitch - 2, _LARGEST_FIGURE), _HEADING - 0.8
    for start in range(0, len(panels), _ACROSS):
        row = panels[start : start + _ACROSS]
        for column, (label, figure, text) in enumerate(row):
            x = column * pitch
            # A tuck's many words also run under its picture of the layers.
            room = (2 if column + 1 < len(row) and not row[column + 1][0] else 1) * pitch - 2
            words += paragraph(
                Text(text, x + 1, y + side + 1.4, _TEXT, max_width=room), leading=1.2
            )
            parts += [place(figure, x + 1, y, side / FIGURE), *_badge(label, x + 1.7, y + 2.8)]
        y = max(y + side, *(text.y for text in words)) + 2
    return group(*parts, *words), y


def _panels(lesson: Lesson, art: CellArt, *, pale: bool) -> list[tuple[str, Group, str]]:
    """A label, a figure and the words under it."""
    panels = []
    for number, step in enumerate(lesson.steps, start=1):
        panels.append((str(number), step_figure(step, art, pale=pale), step.sentence))
        if step.kind == "tuck":
            panels.append(("", layers_figure(step.layers, art, pale=pale), ""))
    ending = "" if lesson.steps else tr("Leave the carpet flat.")
    return [*panels, ("=", view_figure(lesson.result, art, pale=pale), ending)]


def _badge(label: str, x: float, y: float) -> list[Part]:
    if not label:
        return []
    disc = Shape(circle(x, y, 1.8), DEEP_TEAL if label == "=" else INK, WHITE, 0.3)
    return [disc, Text(label, x, y + 0.85, 2.4, WHITE, "bold", "center")]
