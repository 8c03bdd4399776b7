"""How much of each cell shows, by where its enrolled picture would end.

The locator draws a cell that a flap cuts short nearly as small as it shows. The symbol does not
move with the flap, so the picture that was laid on it tells where the whole cell lies.
"""

import numpy as np

from magicfold.models.pixels import Array, from_unit_square, transformed
from magicfold.models.quads import REGIONS
from magicfold.models.regions import Region
from magicfold.vision.locate.cloths import Look
from magicfold.vision.locate.grid import Grid

_POINTS = 12  # along a side
_X, _Y = np.reshape(np.meshgrid(*[(np.arange(_POINTS) + 0.5) / _POINTS] * 2), (2, -1))
_BLEND = np.column_stack([(1 - _X) * (1 - _Y), _X * (1 - _Y), _X * _Y, (1 - _X) * _Y])


def _overlaps(plan_xy: Array) -> Array:
    """For each of these upright squares, the share of it that it has in common with the others."""
    low, high = plan_xy[:, [0, 1]].mean(1)[:, 1], plan_xy[:, [2, 3]].mean(1)[:, 1]
    left, right = plan_xy[:, [0, 3]].mean(1)[:, 0], plan_xy[:, [1, 2]].mean(1)[:, 0]
    across = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    down = np.minimum.outer(high, high) - np.maximum.outer(low, low)
    common = across.clip(0) * down.clip(0)
    shares: Array = common.sum(1) / (common.diagonal() + 1e-6) - 1
    return shares.clip(0, 1)


def share_cues(look: Look, grid: Grid, squares_xy: Array) -> Array:
    """For each cell, from the corners of its picture in the unit square of its outline."""
    in_photo = np.array(
        [
            transformed(from_unit_square(cell_xy), square_xy)
            for cell_xy, square_xy in zip(grid.cells_xy, squares_xy, strict=True)
        ]
    )
    beyond = np.abs(_BLEND @ squares_xy - 0.5) - 0.5
    outlined = (0.5 - _POINTS * beyond).clip(0, 1).prod(2)
    whole = look.maps_at(_BLEND @ in_photo, REGIONS)[Region.FACE]
    astray = np.abs(squares_xy.mean(1) - 0.5).max(1)
    shares = [each.mean(1) for each in (outlined, whole, whole * outlined)]
    return np.column_stack([*shares, astray, _overlaps(transformed(grid.from_above, in_photo))])
