"""What the enrolled pictures tell about a located grid. All photos are rendered."""

from dataclasses import replace

import numpy as np
import pytest

from magicfold.vision.identify.gallery import gallery_of
from magicfold.vision.locate.cloths import locate
from magicfold.vision.locate.grid import Grid, ideal_corners
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify import looks
from magicfold.vision.verify.decision import Risks, verify
from magicfold.vision.verify.evidence import gather
from magicfold.vision.verify.looks import examine, without_spare_row
from magicfold.vision.verify.shares import share_cues
from tests.vision.test_reader import CARPET, on_table

CELL = 110
SQUARE = Grid(ideal_corners(2, 2) * CELL + (200, 120) - 0.5, np.full((2, 2), 0.6))


def outlined(image, grid=SQUARE):
    photo = Pyramid(image)
    return photo, replace(locate(photo), grid=grid), gallery_of(CARPET), 4


def measured(image):
    photo, cloth, *rest = outlined(image)
    return gather(photo, cloth.look, cloth.grid, *rest)


@pytest.mark.parametrize(
    ("side", "rows", "at"),
    [
        (0, [(4, 5)], (200, 230)),
        (1, [(0,), (4,)], (200, 120)),
        (2, [(0, 1)], (200, 120)),
        (3, [(1,), (5,)], (310, 120)),
    ],
)
def test_bare_table_that_was_outlined_as_a_row_is_spare(side, rows, at):
    less, dropped = without_spare_row(measured(on_table(*rows, at=at)))
    assert np.array_equal(less.corners_xy, SQUARE.short_of(side).corners_xy)
    assert np.flatnonzero(dropped.any(1)).tolist() == [side]


def test_a_row_with_even_one_icon_is_not_spare():
    image = on_table((0, 1), (4, 5))
    assert without_spare_row(measured(image)) is None
    image[230:340, 310:420] = image[0, 0]
    assert without_spare_row(measured(image)) is None


@pytest.mark.parametrize("color", [(60, 90, 60), (235, 235, 230), (205, 150, 120), (30, 30, 35)])
def test_a_covered_row_shows_no_icon_and_is_still_never_left_out(color):
    image = on_table((0, 1), (4, 5))
    image[230:350, 190:430] = color
    assert verify(examine(*outlined(image)), CARPET.layout, Risks()).status == "retake"


@pytest.mark.parametrize("share", [1, 0.85, 0.75])
def test_the_picture_laid_on_a_cell_tells_how_much_of_it_a_flap_leaves(share):
    image, end = on_table((0, 1)), 200 + round(share * CELL)
    image[:, end : end + CELL + 30] = image[:, 310:450].copy()
    # As the locator does, this outlines about what shows of the first cell.
    corners_xy = ideal_corners(1, 2) * CELL + (200, 120) - 0.5
    corners_xy[..., 0] -= (310 - end) * np.array([(0, 0.5, 0.5, 0), (1, 1, 1, 1)])
    photo, cloth, *rest = outlined(image, Grid(corners_xy, np.ones((1, 2))))
    found = gather(photo, cloth.look, cloth.grid, *rest).identities
    overlaps = share_cues(cloth.look, cloth.grid, found.pairs.squares_xy[found.best])[:, -1]
    assert overlaps[0] == pytest.approx(1 - share, abs=0.07)


@pytest.mark.parametrize("agrees", [True, False])
def test_a_second_look_that_finds_other_cells_is_refused_at_any_risk(monkeypatch, agrees):
    monkeypatch.setattr(looks, "_IN_DOUBT", (0.5, 1.01))
    photo, cloth, *rest = outlined(on_table((0, 1), (4, 5)))
    again = cloth if agrees else replace(cloth, grid=SQUARE.short_of(0))
    evidence = examine(photo, cloth, *rest, look=lambda *_, zoom: again)
    assert verify(evidence, CARPET.layout, Risks(face=0.4)).shape_certain == agrees
