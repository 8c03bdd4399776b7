import pytest

from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.lessons.teaching import _ideas, check_exercise, make_course
from magicfold.solver.matching import match
from magicfold.solver.solution import solve

LAYOUTS = [
    OWN_LAYOUT,
    Layout.parse("red a, blue b\nblue a, red b"),
    Layout.parse("a, b, c\nd, e, f\ng, h, i"),
    Layout.parse("red a, blue b, red a\nblue a, red a, blue b"),
    Layout.parse(
        "red a, blue b, red c\nblue a, red b, blue c\nback:\nx a, x b, x c\ny a, y b, y c"
    ),
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_course_rises_from_one_fold_and_repeats_no_idea_and_no_solution(layout):
    course = make_course(layout)
    folds = [exercise.lesson.folds or 99 for exercise in course]
    assert folds[0] == 1
    assert folds == sorted(folds)
    assert len({one.idea for one in course}) == len(course) >= 3
    assert len({tuple(s.sentence for s in one.lesson.steps) for one in course}) == len(course)
    assert len({(one.face.shape, *sorted(one.face.icons)) for one in course}) == len(course)
    for exercise in course:
        assert check_exercise(exercise, exercise.face)[0]
        if exercise.card:
            assert match(exercise.face, exercise.card).is_match
            assert solve(layout, exercise.card).folds == exercise.lesson.folds


def test_on_our_carpet_each_exercise_brings_exactly_one_idea():
    course, known = make_course(OWN_LAYOUT), set()
    for exercise in course:
        assert set(_ideas(exercise.lesson, exercise.card)) - known == {exercise.idea}
        known.add(exercise.idea)
    assert {"behind", "square", "color", "symbol", "wild", "tuck"} <= known
    assert (course[0].card, len(course[0].face.icons)) == (None, 8)


def test_a_wrong_fold_is_told_what_it_lacks():
    first, second, *_, last = make_course(OWN_LAYOUT)
    is_done, reason = check_exercise(first, second.face)
    assert not is_done
    assert "red camel" in reason
    assert check_exercise(first, last.face) == (
        False,
        "Your carpet is 2 by 2 cells, and it should be 2 by 4.",
    )
