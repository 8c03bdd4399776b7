"""Inspects a face and the ring of places around it: is this grid really all that shows?

A face with an edge row missed is always a legal face, so nothing later would catch the mistake.
"""

from dataclasses import dataclass

import numpy as np

from magicfold.models.pixels import Array, from_unit_square, transformed
from magicfold.models.regions import Region
from magicfold.vision.locate.cloths import Look
from magicfold.vision.locate.grid import Grid

# Points beyond a cell's top edge, in cells: 7 along it, at each of 9 depths.
_DEPTHS = np.linspace(0.1, 0.9, 9)
_BEYOND = np.stack(np.meshgrid(np.linspace(0.1, 0.9, 7), -_DEPTHS), -1)
_WIDE = np.stack(np.meshgrid(np.linspace(-0.4, 1.4, 10), -_DEPTHS), -1)
INSIDE = np.stack(np.meshgrid(*[np.linspace(0.12, 0.88, 7)] * 2), -1)
_SURE_HAND = 0.7  # a shadow or a table's print can look a little like a hand
# Gains that bring a diagonal fold's tip, and a hand beside a place, to the scale of the others.
_TIP_GAIN, _PALM_GAIN = 2.5, 1.5
# With this share of a place under something, all that is not plainly table counts as unseen.
_PARTLY_UNDER = 0.15
_OFF_FRAME = 0.1  # the share of a cell that may lie beyond the frame: its corners err by as much
_OVER = [Region.HAND, Region.CARD, Region.TOKEN]


@dataclass(frozen=True, eq=False)
class Surroundings:
    """Shares from 0 to 1. Those of the ring are for its worst side."""

    stray: float  # cloth beyond the face that is more than a sliver
    hidden: float  # how fully a side's next row is out of sight under something
    bulk: float  # the share of hand there and half a cell to each side: a palm, or a finger
    cut_off: bool  # the frame ends where the cloth might go on
    card: float  # card on three sides, which makes these cells the card's own copies
    hand: float  # the most of any cell, or of the band along its edge, that a hand takes
    partial: Array  # for each cell: how much of it is no whole cell on top
    covered: Array  # for each cell: how much of it lies under something


def inspect(look: Look, grid: Grid, size_xy: Array, longest: int) -> Surroundings:
    """`size_xy` is the photo's size, and `longest` the most cells that the cloth has in a line."""

    def outside(points_xy: Array) -> Array:
        return np.asarray(((points_xy < -0.5) | (points_xy > size_xy - 0.5)).any(-1))

    stray = hidden = bulk = hand = 0.0
    cut_off, cards = False, []
    for side in range(4):
        edges = [from_unit_square(cell) for cell in grid.along(side)]
        points = np.array([transformed(edge, _BEYOND) for edge in edges])
        regions = look.regions_at(points)  # region × cell × depth × along
        pieces = (regions[Region.PARTIAL] + regions[Region.FACE])[:, 1:4]
        any_cloth = regions[Region.FACE : Region.CARD].sum(0)[:, 3:5]
        wide = look.regions_at(np.array([transformed(edge, _WIDE) for edge in edges]))
        # The tip of a diagonal fold is small, and may stick out past a corner.
        tips = _TIP_GAIN * wide[Region.PARTIAL]
        stray = max(stray, *(share.mean((1, 2)).max() for share in (pieces, any_cloth, tips)))
        cards.append(float(regions[Region.CARD, :, :4].mean()))
        hand = max(hand, (regions[Region.HAND, :, :3] > _SURE_HAND).mean((1, 2)).max())
        if grid.shape[side % 2] < longest:
            table = regions[Region.TABLE] * ~outside(points)
            # A face is a rectangle, so one clear place proves that the whole next row is absent.
            over = np.maximum(regions[_OVER].sum(0), outside(points))
            unseen = np.where(over.mean((1, 2), keepdims=True) > _PARTLY_UNDER, 1 - table, over)
            hidden = max(hidden, np.minimum(unseen.mean((1, 2)), unseen[:, :2].mean((1, 2))).min())
            palm = wide[Region.HAND].mean((1, 2))
            bulk = max(bulk, np.minimum(palm, _PALM_GAIN * over.mean((1, 2))).min())
            # Where the frame ends close by, table must show before it does.
            framed = outside(points[:, :5]).any(1).mean(1) > 0.5
            cut_off |= bool(framed.any() and (table.mean(2).max(1) < 0.5).all())
    points = np.array([transformed(from_unit_square(cell), INSIDE) for cell in grid.cells_xy])
    regions = look.regions_at(points).mean((2, 3))
    cut_off |= bool(outside(points).mean((1, 2)).max() > _OFF_FRAME)
    partial = regions[Region.PARTIAL] + regions[Region.TABLE]
    hand = max(hand, regions[Region.HAND].max())
    covered = regions[_OVER].sum(0)
    return Surroundings(
        float(stray),
        float(hidden),
        float(bulk),
        cut_off,
        sorted(cards)[1],
        float(hand),
        partial,
        covered,
    )
