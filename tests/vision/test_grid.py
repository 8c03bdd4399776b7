import numpy as np
import pytest

from magicfold.models.pixels import UNIT_SQUARE, rotation, transformed
from magicfold.vision.locate.grid import join


def grids(places, angle=0.0):
    """Cells of 40 pixels at these (x, y), each listed from another corner."""
    cells = [np.roll((UNIT_SQUARE + place) * 40, n, 0) for n, place in enumerate(places)]
    return join(transformed(rotation(angle), np.array(cells)), np.full(len(places), 0.9))


@pytest.mark.parametrize(
    ("angle", "shape"), [(0, (2, 3)), (0.6, (2, 3)), (1.2, (3, 2)), (3, (2, 3))]
)
def test_cells_join_into_upright_rows_at_any_turn(angle, shape):
    (grid,) = grids([(1, 1), (0, 0), (2, 1), (2, 0), (0, 1), (1, 0)], angle)
    assert grid.shape == shape
    corners = grid.corners_xy
    assert corners[0, 0, 2] == pytest.approx(corners[1, 1, 0])
    assert corners[0, 0, 0, 0] < corners[0, 1, 0, 0]
    assert corners[0, 0, 0, 1] < corners[1, 0, 0, 1]


def test_a_slipped_flap_joins_but_a_half_cell_between_does_not():
    assert [grid.shape for grid in grids([(0, 0), (1.18, 0.1)])] == [(1, 2)]
    assert [grid.shape for grid in grids([(0, 0), (1.5, 0)])] == [(1, 1), (1, 1)]


def test_a_cell_that_was_not_seen_gets_the_corners_that_its_neighbours_imply():
    (grid,) = grids([(0, 0), (1, 0), (0, 1)])
    assert grid.scores.tolist() == [[0.9, 0.9], [0.9, 0]]
    assert grid.corners_xy[1, 1] == pytest.approx((UNIT_SQUARE + 1) * 40, abs=0.01)
