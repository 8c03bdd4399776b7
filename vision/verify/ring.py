"""Measures what shows in a face and in the ring of places around it.

A face with an edge row missed is always a legal face, so nothing later would catch the mistake.
"""

from functools import partial

import numpy as np

from magicfold.models.cues import BANDS, OUTSIDE, SIGHTS
from magicfold.models.pixels import Array, from_unit_square, traced_back, transformed
from magicfold.models.quads import HIDDEN, REGIONS
from magicfold.models.regions import Region
from magicfold.vision.locate.cloths import Look
from magicfold.vision.locate.grid import Grid

# Points about a cell's top edge, in cells: three depths to a band, and 13 along it, of which the
# first and last two lie past its corners.
_DEPTHS = np.array([-0.2, -0.12, -0.05, 0.06, 0.13, 0.2, 0.27, 0.35, 0.43, 0.55, 0.7, 0.85])
_ALONG = np.array([-0.35, -0.15, *np.linspace(0.08, 0.92, 9), 1.15, 1.35])
_ABOUT = np.stack(np.meshgrid(_ALONG, -_DEPTHS), -1)
_INSIDE = np.stack(np.meshgrid(*[np.linspace(0.12, 0.88, 7)] * 2), -1)
_ROOMY = 1.5  # cells: the close look shows no further
_HEM = 0.15  # cells by which a cloth may reach past its cells
_SURE_HAND = 0.7  # a shadow or a table's print can look a little like a hand


def _sights(look: Look, box_xy: Array, cells_xy: Array, points: Array) -> Array:
    """Cells × the points' rows × their columns × `SIGHTS`. `points` are in a unit cell."""
    points_xy = np.array([transformed(from_unit_square(cell), points) for cell in cells_xy])
    beyond = (points_xy < box_xy[0]) | (points_xy > box_xy[1])
    outside = beyond[..., :1] | beyond[..., 1:]
    seen = np.moveaxis(look.maps_at(points_xy, slice(REGIONS.start, HIDDEN + 1)), 0, -1)
    return np.concatenate([seen * ~outside, outside], -1)


def _beyond(cell_xy: Array, other: Grid) -> tuple[Array, Array]:
    """For each center of another grid: how far along a cell's top edge it is, and how far out."""
    centers_xy = other.centers_xy[other.scores.ravel() > 0]
    x, y = traced_back(from_unit_square(cell_xy), centers_xy).T
    return x - 0.5, -y


def _room(cell_xy: Array, others: list[Grid]) -> float:
    """From a cell's top edge to the center of the nearest other cell beyond it, in cells."""
    places = (_beyond(cell_xy, other) for other in others)
    rooms = (out[(out > 0) & (np.abs(along) < 0.75)].min(initial=_ROOMY) for along, out in places)
    return float(min(rooms, default=_ROOMY))


def _is_another_carpet(other: Grid, cells_xy: Array, about: Array) -> bool:
    """A face is a rectangle, so a longer row across a gap of table is no part of it."""
    _, out = _beyond(cells_xy[len(cells_xy) // 2], other)
    is_longer = ((out > 0.5) & (out < _ROOMY)).sum() > max(len(cells_xy), 2)
    return bool(is_longer and about[:, 3:6, 2:-2, Region.TABLE].mean((1, 2)).max() > 0.5)


def _without_carpets(cells_xy: Array, about: Array, others: list[Grid]) -> Array:
    """Each place's `_room` along a side. In `about`, another carpet is made to look like table."""
    carpets = [other for other in others if _is_another_carpet(other, cells_xy, about)]
    for cell_xy, seen in zip(cells_xy, about, strict=True) if carpets else ():
        hem = _room(cell_xy, carpets) - 0.5 - _HEM
        seen[max(hem, _HEM) < _DEPTHS] = np.eye(about.shape[-1])[Region.TABLE]
    rest = [other for other in others if other not in carpets]
    return np.array([_room(cell_xy, rest) for cell_xy in cells_xy])


class Ring:
    """`box_xy` holds the corners of the picture within the photo."""

    def __init__(self, look: Look, grid: Grid, box_xy: Array) -> None:
        along = [grid.along(side) for side in range(4)]
        self._lengths = np.array([len(cells) for cells in along])
        self._starts = self._lengths.cumsum() - self._lengths
        # The places of all sides follow one another.
        self._about = _sights(look, box_xy, np.concatenate(along), _ABOUT)
        others = [other for other in look.grids if not other.overlaps(grid)]
        sides = [np.s_[at : at + n] for at, n in zip(self._starts, self._lengths, strict=True)]
        self._rooms = np.concatenate(
            [_without_carpets(along[n], self._about[side], others) for n, side in enumerate(sides)]
        )
        self.cells: Array = _sights(look, box_xy, grid.cells_xy, _INSIDE).mean((1, 2))
        self._bands = self._about[:, :, 2:-2].reshape(len(self._about), BANDS, -1, SIGHTS).mean(2)
        self.sides = [self._bands[side] for side in sides]  # each has places × `BANDS` × `SIGHTS`

    @property
    def hand(self) -> float:
        """The most of any cell, or of the band along its edge, that a hand takes."""
        along = (self._about[:, 3:7, 2:-2, Region.HAND] > _SURE_HAND).mean((1, 2)).max()
        return float(max(along, self.cells[:, Region.HAND].max()))

    @property
    def ends_with_the_frame(self) -> bool:
        """Whether the picture ends at some side before any table shows."""
        return any(
            side[:, 2, OUTSIDE].max() > 0.5 > side[:, 1:, Region.TABLE].max() for side in self.sides
        )

    def side_cues(self, open_sides: list[int]) -> Array:
        """For each side, the first of its `SIDE_CUES`.

        A face is a rectangle, so the clearest place along a side tells as much as the worst.
        """
        least, most, total = (
            partial(each.reduceat, indices=self._starts)
            for each in (np.minimum, np.maximum, np.add)
        )
        bands, lengths = self._bands.reshape(len(self._bands), -1), self._lengths
        # The tip of a diagonal fold is small, and may stick out past a corner.
        past_corners = self._about[:, 3:, :, [Region.PARTIAL, Region.HAND]].mean((1, 2))
        gaps = self._about[:, 3:9, 2:-2, Region.TABLE].mean(1).max(1)  # between spread fingers
        can_go_on = np.bincount(open_sides, minlength=4)
        cues = [least(bands), most(bands), most(past_corners), most(gaps), total(gaps) / lengths]
        # A missed row's centers lie half a cell away, and another carpet's further.
        rooms = [least(self._rooms), total(self._rooms < _ROOMY) / lengths]
        return np.column_stack([*cues, can_go_on, 1 / lengths, *rooms])
