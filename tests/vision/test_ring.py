"""What lies around a face, on maps drawn by hand at 20 pixels to a cell."""

import numpy as np
import pytest

from magicfold.models.quads import HIDDEN, REGIONS
from magicfold.models.regions import Region
from magicfold.vision.locate.cloths import Look
from magicfold.vision.locate.grid import Grid, ideal_corners
from magicfold.vision.verify.ring import Ring


def row(cells, left, top):
    return Grid(ideal_corners(1, cells) * 20 + (left, top), np.ones((1, cells)))


@pytest.mark.parametrize(
    ("cells", "gap", "beyond"),
    [
        (4, Region.TABLE, Region.TABLE),
        (2, Region.TABLE, Region.FACE),
        (4, Region.PARTIAL, Region.FACE),
    ],
)
def test_only_a_longer_row_across_bare_table_is_another_carpet(cells, gap, beyond):
    fold, other = row(2, 60, 60), row(cells, 80 - 10 * cells, 34)
    regions = np.full((140, 160), Region.TABLE)
    regions[34:54, 80 - 10 * cells : 80 + 10 * cells] = regions[60:80, 60:100] = Region.FACE
    regions[54:60, 60:100] = gap
    maps = np.zeros((HIDDEN + 1, *regions.shape), np.float32)
    maps[REGIONS] = regions == np.arange(len(Region))[:, None, None]
    look = Look(maps, np.eye(3))
    vars(look)["grids"] = [fold, other]
    top = Ring(look, fold, np.array([(0, 0), (160, 140)])).sides[0]
    assert top[:, -1].argmax(1).tolist() == [beyond] * 2
