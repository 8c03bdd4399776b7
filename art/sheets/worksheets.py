"""A course as worksheets for children, and its answer key."""

from magicfold.art.artwork.cell_art import SIDE, CellArt
from magicfold.art.artwork.palette import INK, MUTED, WHITE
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
    place,
    rect,
)
from magicfold.art.sheets.booklet import MARGIN, Answer, answer_pages, page_head
from magicfold.art.sheets.margins import Paper, card_number
from magicfold.course import Course, Exercise
from magicfold.solver.lessons.starting import start_sentence
from magicfold.words import tr, trc, trn

_ACROSS, _DOWN = 2, 2
_GAP = 5.0
_LARGEST_CELL = 27.0
_NOTE = tr("Begin each exercise that way. Fold until only its pictures show, in any order.")


def worksheets(course: Course, art: CellArt, paper: Paper, *, pale: bool) -> list[Drawing]:
    """One pupil's pages."""
    note = f"{start_sentence(course.layout)} {_NOTE}"
    head, top = page_head(tr("Learn to fold"), note, art, paper, pale=pale)
    name = Text(
        trc("of a person", "Name") + " " + "_" * 26,
        paper.width - MARGIN - 40,
        19,
        3.4,
        MUTED,
        align="right",
    )
    width = (paper.width - 2 * MARGIN - _GAP * (_ACROSS - 1)) / _ACROSS
    height = (paper.height - top - MARGIN - _GAP * (_DOWN - 1)) / _DOWN
    count = _ACROSS * _DOWN
    sheets = [course.exercises[start : start + count] for start in range(0, len(course), count)]
    pages = []
    for number, exercises in enumerate(sheets, start=1):
        boxes = [
            place(
                _exercise(exercise, art, width, height, pale=pale),
                MARGIN + index % _ACROSS * (width + _GAP),
                top + index // _ACROSS * (height + _GAP),
            )
            for index, exercise in enumerate(exercises)
        ]
        footer = paper.footer(tr("Worksheet {number} of {total}", number=number, total=len(sheets)))
        pages.append(paper.page(group(head, name, *boxes, footer, shared=True)))
    return pages


def answer_key(course: Course, art: CellArt, paper: Paper, *, pale: bool) -> list[Drawing]:
    answers = (Answer(card_number(one.number), one.title, one.card, one.lesson) for one in course)
    return answer_pages(tr("Answers"), answers, art, paper, is_own=bool(course.notice), pale=pale)


def _exercise(
    exercise: Exercise, art: CellArt, width: float, height: float, *, pale: bool
) -> Group:
    tip = paragraph(Text(exercise.tip, 5, 19.5, 3.6, max_width=width - 10))
    top, bottom = 28.0, height - 14
    picture, across, down = _task(exercise, art, pale=pale)
    scale = min((width - 12) / across, (bottom - top) / down, 1)
    folds = exercise.lesson.folds
    effort = (
        tr("Folds and a tuck") if folds is None else trn("{count} fold", "{count} folds", folds)
    )
    return group(
        Shape(rect(0, 0, width, height, 4), stroke=INK, width=0.4),
        Shape(circle(9, 9, 4.6), INK),
        Text(str(exercise.number), 9, 10.8, 5, WHITE, "bold", "center"),
        Text(exercise.title, 16.5, 11, 5.4, INK, "title", max_width=width - 20),
        *tip,
        place(picture, (width - across * scale) / 2, (top + bottom - down * scale) / 2, scale),
        Text(effort, 5, height - 5, 4, INK, "bold"),
        Text(tr("I did it!"), width - 14, height - 5, 4, align="right"),
        Shape(rect(width - 12, height - 10.5, 7, 7, 1.2), stroke=INK, width=0.4),
    )


def _task(exercise: Exercise, art: CellArt, *, pale: bool) -> tuple[Group, float, float]:
    """The card or the face to show, with its width and height at its largest."""
    if exercise.card:
        tiles, width, height = entry_tiles(exercise.card, art, pale=pale)
        return place(tiles, 0, 0, 1.35), 1.35 * width, 1.35 * height
    view = exercise.lesson.result
    cells: list[Part] = [
        place(art.cell(layer.cell, pale=pale), x * SIDE, y * SIDE)
        for y, row in enumerate(view)
        for x, layer in enumerate(row)
    ]
    face = place(group(*cells), 0, 0, _LARGEST_CELL / SIDE)
    return face, len(view[0]) * _LARGEST_CELL, len(view) * _LARGEST_CELL
