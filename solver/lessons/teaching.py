"""Lays out a course for any carpet, and checks a pupil's fold."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from magicfold.abandoning import stop_if_abandoned
from magicfold.card import CARD_SHAPES, Card
from magicfold.course import Course, Exercise
from magicfold.errors import MagicfoldError
from magicfold.face import Face
from magicfold.fold import Lesson
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.solver.decks.difficulty import is_advanced
from magicfold.solver.face_index import FaceIndex, Showing
from magicfold.solver.folding.geometry import shapes
from magicfold.solver.lessons.steps import lesson
from magicfold.solver.matching import match
from magicfold.words import listed, tr

# In the order in which they are best taught, each with its title and its tip.
IDEAS = {
    "half": (tr("Fold in half"), tr("Bring one edge over to the other.")),
    "behind": (tr("Fold behind"), tr("A flap can go under the carpet. Then it is hidden.")),
    "rows": (tr("Fold up or down"), tr("Rows fold just as columns do.")),
    "uneven": (tr("Fold a narrow flap"), tr("A fold need not be in the middle.")),
    "turn_over": (
        tr("Use the other side"),
        tr("The back has its own pictures. Turning over is free."),
    ),
    "two": (tr("Fold twice"), tr("The second fold takes all the layers with it.")),
    "mixed": (tr("Over and behind"), tr("One flap goes on top, and another goes under.")),
    "sides": (tr("Fold from both sides"), tr("Pictures from far apart can meet in the middle.")),
    "across": (tr("Fold both ways"), tr("Fold sideways, and also up or down.")),
    "square": (
        tr("A card of four"),
        tr("Show just these four, in a square. Their order does not matter."),
    ),
    "three": (tr("Three folds"), tr("First find each picture on the flat carpet, then plan.")),
    "trio": (tr("A card of three"), tr("Show just these three, in a line.")),
    "pair": (tr("A card of two"), tr("Show just these two, side by side.")),
    "color": (tr("Any picture of a color"), tr("A color alone means any cell of that color.")),
    "symbol": (
        tr("A picture in any color"),
        tr("With no color behind it, a picture may be on any."),
    ),
    "wild": (tr("Anything at all"), tr("The question mark means any cell that you like.")),
    "four": (tr("Four folds"), tr("If a picture gets buried, open up and fold in another order.")),
    "five": (tr("Five folds"), tr("Press each crease flat before the next.")),
    "tuck": (tr("A tuck"), tr("Folds alone will not do. Slide a flap under another, as on a box.")),
}
_COUNTS = ("two", "three", "four", "five")
_CARD_IDEAS = {(2, 2): "square", (1, 3): "trio", (1, 2): "pair"}
_TUCK = len(_COUNTS) + 2  # as a number of folds: after all plain ones
_FACES_OF_A_KIND = 24  # how many of each shape and number of folds are looked at


class _Task(NamedTuple):
    folds: int
    card: Card | None
    lesson: Lesson
    ideas: frozenset[str]


@lru_cache(maxsize=8)
def make_course(layout: Layout) -> Course:
    """Each exercise is the easiest that brings one idea more, and has a solution of its own.

    The number of folds never falls. Where the carpet is too small to bring an idea alone, it comes
    with as few others as can be.
    """
    tasks = sorted(_tasks(layout), key=lambda task: task.folds)
    order = list(IDEAS)
    taught: set[str] = set()
    exercises: list[Exercise] = []

    seen: Counter[Icon] = Counter()

    def novelty(task: _Task) -> tuple[int, int, int, int, float]:
        """The fewest and earliest new ideas; then a full card, of icons that were seldom used."""
        new, icons = task.ideas - taught, task.lesson.face.icons
        entries = len(task.card.entries) if task.card else 0
        worn = sum(seen[icon] for icon in icons) / len(icons)
        return len(new), max(map(order.index, new)), task.folds, -entries, worn

    while tasks := [task for task in tasks if task.ideas - taught]:
        # The next number of folds is the furthest that one exercise may go.
        reach = tasks[0].folds + bool(exercises)
        chosen = min((task for task in tasks if task.folds <= reach), key=novelty)
        idea = order[novelty(chosen)[1]]
        exercises.append(
            Exercise(len(exercises) + 1, idea, *IDEAS[idea], chosen.card, chosen.lesson)
        )
        taught |= chosen.ideas
        seen.update(chosen.lesson.face.icons)
        tasks = [t for t in tasks if t.folds >= chosen.folds and t.lesson != chosen.lesson]
    if not exercises:
        raise MagicfoldError(tr("This carpet is too small to fold."), code="no_course")
    return Course(layout, tuple(exercises), notice_for(layout))


def check_exercise(exercise: Exercise, face: Face) -> tuple[bool, str]:
    """Whether the face does the exercise, and why, in words for a child."""
    wanted = exercise.face
    if face.shape != wanted.shape:
        needed, shown = (
            tr("{rows} by {columns}", rows=each.shape[0], columns=each.shape[1])
            for each in (wanted, face)
        )
        return False, tr(
            "Your carpet is {shown} cells, and it should be {needed}.", shown=shown, needed=needed
        )
    if exercise.card:
        verdict = match(face, exercise.card)
        missing: list[object] = [pair.entry for pair in verdict.pairings if pair.how == "missing"]
    else:
        missing = list(Counter(wanted.icons) - Counter(face.icons))
    return (
        (False, tr("Still missing: {missing}.", missing=listed(missing)))
        if missing
        else (True, tr("That is it!"))
    )


def _tasks(layout: Layout) -> Iterator[_Task]:
    for shape in shapes((layout.rows, layout.columns))[1:]:  # a lone icon is no puzzle
        stop_if_abandoned()
        is_card = shape in CARD_SHAPES.values()
        table = FaceIndex(layout, shape, tucks=is_card)
        # Where icons repeat, several faces look the same, and only the easiest is the answer.
        easiest = {tuple(sorted(table.icons(face))): face for face in reversed(table.faces)}
        faces = sorted(easiest.values(), key=lambda face: face.effort)
        for rank, (folds, group) in enumerate(groupby(faces, lambda face: face.via.folds)):
            folds = _TUCK if folds is None else folds if folds < _TUCK else 0
            if folds and (is_card or rank == 0 or folds <= 2):
                for face in islice(group, _FACES_OF_A_KIND):
                    way = lesson(layout, face)
                    for card in _cards(table, face) if is_card else [None]:
                        yield _Task(folds, card, way, frozenset(_ideas(way, card)))


def _cards(table: FaceIndex, face: Showing) -> Iterator[Card]:
    """The card of these icons, and those with one looser entry that this face still solves best."""
    layout = table.layout
    # Sorted, so that the card does not give away where each icon goes.
    *others, last = (layout.entry(icon.color, icon.symbol) for icon in sorted(table.icons(face)))
    yield Card((*others, last))
    loosenings: list[tuple[str | None, str | None]] = [(None, None)] if len(others) > 1 else []
    if len(layout.colors) > 1 and len(layout.symbols) > 1:
        loosenings += [(last.color, None), (None, last.symbol)]
    for names in loosenings:
        card = Card((*others, layout.entry(*names)))
        if is_advanced(layout, card) and table.best(table.meeting(card)) == face:
            yield card


def _ideas(way: Lesson, card: Card | None) -> Iterator[str]:
    """What a person must know to do this."""
    folds = [step for step in way.steps if step.kind == "fold"]
    for step in folds:
        size = len(step.before[0]) if step.axis == "vertical" else len(step.before)
        yield "half" if 2 * step.count == size else "uneven"
    edges = {step.edge for step in folds}
    facts = {
        "behind": any(step.behind for step in folds),
        "rows": bool(edges & {"top", "bottom"}),
        "mixed": len({step.behind for step in folds}) > 1,
        "sides": edges >= {"left", "right"} or edges >= {"top", "bottom"},
        "across": len({step.axis for step in folds}) > 1,
    }
    yield from (idea for idea, holds in facts.items() if holds)
    yield from (step.kind for step in way.steps if step.kind != "fold")
    yield from _COUNTS[: max(len(folds) - 1, 0)]
    if card and card.shape in _CARD_IDEAS:
        yield _CARD_IDEAS[card.shape]
    for entry in card.entries if card else ():
        if not entry.icon:
            yield "wild" if entry.is_wild else "color" if entry.color else "symbol"
