import numpy as np
import pytest

from magicfold.models.pixels import (
    UNIT_SQUARE,
    from_corner,
    from_unit_square,
    median,
    scaling,
    traced_back,
    transformed,
    turned,
)


@pytest.mark.parametrize("turn", range(8))
def test_a_picture_is_turned_clockwise_after_any_mirroring(turn):
    picture = np.arange(24).reshape(2, 4, 3)
    expected = np.rot90(np.fliplr(picture) if turn >= 4 else picture, -turn)
    assert np.array_equal(turned(picture, turn), expected)


@pytest.mark.parametrize("count", [1, 2, 5, 6])
def test_the_median_is_numpys(count):
    values = np.random.default_rng(count).normal(size=(count, 3))
    assert median(values) == pytest.approx(np.median(values, 0))


@pytest.mark.parametrize("shape", [(2,), (0, 2), (3, 4, 2)])
def test_points_of_any_shape_go_through_a_homography_and_back(shape):
    points_xy = np.random.default_rng(0).random(shape)
    matrix = from_unit_square(np.array([(1, 2), (9, 1), (8, 7), (2, 9)]))
    assert traced_back(matrix, transformed(matrix, points_xy)) == pytest.approx(points_xy)
    assert traced_back(scaling(2), points_xy) == pytest.approx(points_xy / 2)


def test_a_missing_point_stays_missing():
    mapped = transformed(scaling(2), np.array([(1, 2), (np.nan, np.nan)]))
    assert np.array_equal(mapped, [(2, 4), (np.nan, np.nan)], equal_nan=True)


@pytest.mark.parametrize("first", range(-1, 4))
def test_an_outline_starts_from_any_corner(first):
    assert np.array_equal(from_corner(UNIT_SQUARE, first), np.roll(UNIT_SQUARE, -first, 0))
