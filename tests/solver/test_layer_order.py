import pytest

from magicfold.solver.folding.layer_order import Creasing
from tests.solver import reference

# The ways to fold a map down to one cell: OEIS A001415, A001416 and A001418.
MAP_FOLDINGS = {
    (2, 2): 8,
    (2, 3): 60,
    (2, 4): 320,
    (2, 5): 1980,
    (3, 3): 1368,
    (3, 4): 15552,
    (4, 4): 300608,
}


def count(creasing, facts=()):
    return sum(1 for _ in creasing.completions(creasing.settle(creasing.unsettled(), facts)))


@pytest.mark.parametrize(("rows", "columns"), list(MAP_FOLDINGS)[:5])
def test_every_map_folding_is_found(rows, columns):
    assert count(Creasing([0] * rows, [0] * columns)) == MAP_FOLDINGS[rows, columns]


@pytest.mark.parametrize(("rows", "columns"), MAP_FOLDINGS)
def test_map_foldings_with_a_corner_on_top_give_the_published_totals(rows, columns):
    """Moving the top leaf to the bottom gives another folding, so each cell tops equally many.

    Reversing the leaves below it does too, which halves the count again.
    """
    cells = rows * columns
    facts = [(0, cell) for cell in range(1, cells)] + [(1, columns)]
    found = count(Creasing([0] * rows, [0] * columns), facts)
    assert 2 * cells * found == MAP_FOLDINGS[rows, columns]


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 3), (2, 4)])
def test_the_reference_counts_map_foldings_rightly_too(rows, columns):
    states = reference.flat_states(rows, columns, wanted=lambda shape: shape == (1, 1))
    assert sum(1 for _ in states) == MAP_FOLDINGS[rows, columns]
