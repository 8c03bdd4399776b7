from random import Random

import pytest

from magicfold.card import Card, Entry
from magicfold.layout import Layout
from magicfold.own_layout import OWN_CARPET_NOTICE, OWN_LAYOUT
from magicfold.solver.face_list import list_faces
from magicfold.solver.matching import match
from magicfold.solver.solution import solve
from tests.solver import reference

REPEATS = Layout.parse("red a, red a, blue b\nblue a, red b, red a\nblue b, blue b, red b")
TWO_SIDED = Layout.parse(
    "red a, red b, red c\nred d, red e, red f\nback:\n" + "blue a, blue b, red a\n" * 2
)


def solved(card, layout=OWN_LAYOUT, **options):
    return solve(layout, layout.card(card), **options)


def random_card(layout, random):
    return Card(
        [
            Entry(*(name if random.random() < 0.8 else None for name in (icon.color, icon.symbol)))
            for icon in random.choices(layout.icons, k=random.randint(1, 4))
        ]
    )


@pytest.mark.parametrize("layout", [OWN_LAYOUT, REPEATS, TWO_SIDED], ids=["own", "repeats", "back"])
def test_a_solution_has_the_fewest_djinn_then_the_fewest_folds(layout):
    faces, random = list_faces(layout), Random(1)
    for _ in range(40):
        card, held = random_card(layout, random), random.randint(0, 3)
        costs = [
            (needed, 99 if face.folds is None else face.folds)
            for face in faces
            if face.shape == card.shape
            and (needed := reference.djinn_needed(face.face.icons, card.entries)) is not None
        ]
        answer = solve(layout, card, djinn=held)
        assert answer.djinn_needed == (min(costs)[0] if costs else None)
        assert answer.solvable == (bool(costs) and min(costs)[0] <= held)
        if answer.solvable:
            assert (answer.djinn_used, 99 if answer.folds is None else answer.folds) == min(costs)
            assert answer.face_count == sum(needed == answer.djinn_used for needed, _ in costs)
            listed = [match(one.face, card, djinn=held).djinn_used for one in answer.faces]
            assert listed == [answer.djinn_used] * answer.face_count
            assert answer.faces[0].cell_numbers == answer.lesson.cell_numbers
            assert match(answer.lesson.face, card, djinn=held).djinn_used == answer.djinn_used
        else:
            assert answer.nearest
            assert all(solve(layout, near).folds is not None for near in answer.nearest)


def test_a_tuck_is_preferred_to_spending_a_djinn():
    answer = solved("blue lamp, blue camel, purple lamp, purple camel", djinn=3)
    assert (answer.reason_code, answer.djinn_used, answer.folds) == ("needs_tuck", 0, None)


def test_an_impossible_card_names_the_entries_that_clash_and_offers_near_cards():
    card = OWN_LAYOUT.card("red camel, blue lamp, yellow moon, red moon")
    answer = solve(OWN_LAYOUT, card)
    assert (answer.solvable, answer.reason_code) == (False, "never_together")
    assert "the red camel, the blue lamp and the yellow moon all at once" in answer.reason
    assert answer.reason.endswith("It can be matched with 1 Djinn.")
    assert [len(set(card.entries) - set(near.entries)) for near in answer.nearest] == [1, 1, 1]


def test_a_card_that_wants_an_icon_twice_says_that_the_carpet_has_one():
    answer = solved("red camel, red camel")
    assert answer.reason.startswith(
        "The card needs 2 cells with red camel, and the carpet has only 1."
    )


def test_a_card_too_long_for_the_carpet_says_so():
    answer = solved("red, red, ?", Layout.parse("red a, red b\nred c, blue d"))
    assert (answer.solvable, answer.reason) == (False, "A 2×2 carpet has no 1×3 face.")
    assert [str(card) for card in answer.nearest] == ["red, red"]


def test_a_tuck_is_found_on_a_large_carpet(numbered):
    layout = numbered(3, 6)
    tucked = next(f for f in list_faces(layout) if f.folds is None and f.shape == (2, 2))
    card = ", ".join(map(str, tucked.face.icons))
    answer = solved(card, layout)
    assert (answer.solvable, answer.reason_code) == (True, "needs_tuck")
    assert answer.lesson.cell_numbers == tucked.cell_numbers


def test_only_solutions_for_our_own_carpet_carry_the_notice():
    assert (
        solved("red camel, ?").notice == solved("red camel, red camel").notice == OWN_CARPET_NOTICE
    )
    assert solved("red a", REPEATS).notice is None
