"""Finds the cloth: one look at the whole frame, then a closer one at the cloth itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from magicfold.models import loader
from magicfold.models.pixels import (
    Array,
    rotation,
    scaling,
    traced_back,
    transformed,
    translation,
)
from magicfold.models.quads import REGIONS, STRIDE, mirrored_back
from magicfold.models.regions import Region
from magicfold.vision.locate.grid import Grid, join
from magicfold.vision.locate.peaks import outlines
from magicfold.vision.photo.pyramid import Pyramid, cell_width

# Long sides for the first look. The first suits cells from a twentieth to two fifths of the
# frame; the others are tried only when it finds no clear cells.
FRAME_SIDES = (224, 112, 384)
# For a whole table. The near look follows unless `_SEVERAL` cloths have cells under `_NEAR_CELL`
# of the frame; the far one if there is no cell, or one under `_FAR_CELL`.
_TABLE_SIDE, _NEAR_SIDE, _FAR_SIDE, _NEAR_CELL, _FAR_CELL = 416, 160, 512, 0.1, 0.034
_SEVERAL = 3
_SOME_CLOTH = 0.4  # the probability at a cell's middle, from afar; tokens and cards have less
CLOSE_CELL = 27.0  # a cell's width in the close look, the middle of what the net trained on
CLOSE_MARGIN = 1.15  # cells around the face, so that the whole ring shows
LEAST_HEAT = 0.35
FAINT_HEAT = 0.55
CLEAR_HEAT = 0.7  # real cells score above this; a symbol or a table's square seldom does
CRISP_HEAT = 0.78
MOST_CELLS = 128
# A second cloth is a neighbour's if it lies this much nearer the frame's edge (0 center, 1 edge).
NEIGHBOUR_LEAD = 0.22
# Between the centers of two finds, in cells: nearer than the first they are one cell, nearer than
# the second they overlap, and beyond the third they are not of one cloth.
_SAME_CELL, _OVERLAPPING, _OTHER_CLOTH = 0.5, 0.8, 1.6
_SURE_CLOTH = 0.7  # the probability at a pixel
_LARGEST_CLAIM = 8  # cells: half of the usual carpet
_LEAST_CLOTH = 0.25  # cells of it, to count as a carpet
_RESIZED = 0.25  # the log of a change in the cells' size that calls for another look
# These bound the time of a confusing photo.
_MOST_LOOKS, _MOST_CLOTHS, _MOST_ON_A_TABLE = 3, 4, 24
_TO_MAP = scaling(1 / STRIDE) @ translation(np.full(2, (1 - STRIDE) / 2))


@dataclass(frozen=True, eq=False)
class Look:
    """The locator's maps for one view of a photo."""

    maps: Array
    to_map: Array  # 3 × 3, from the photo's pixels

    def maps_at(self, points_xy: Array, channels: slice) -> Array:
        """Some of the maps (the first axis) at points of the photo."""
        height, width = self.maps.shape[1:]
        x, y = np.rint(transformed(self.to_map, points_xy)).astype(int).T
        places = np.ravel_multi_index((y.T, x.T), (height, width), mode="clip")
        found: Array = self.maps[channels].reshape(-1, height * width).take(places, 1)
        return found

    @cached_property
    def grids(self) -> list[Grid]:
        heats, in_view = outlines(self.maps, LEAST_HEAT, MOST_CELLS)
        cells = traced_back(self.to_map, transformed(_TO_MAP, in_view))
        centers, kept = (cells.mean(1) @ (1, 1j)).tolist(), list[int]()
        for cell, center in enumerate(centers):
            near = _SAME_CELL * cell_width(cells[cell])
            if all(abs(center - centers[other]) > near for other in kept):
                kept.append(cell)
        return join(cells[kept], heats[kept]) if kept else []


@dataclass(frozen=True, eq=False)
class Located:
    """The cloth to be judged, if there is one, and the look that shows it best."""

    look: Look
    grid: Grid | None = None
    rivals: tuple["Located", ...] = ()  # other cloths that lie as near the middle

    @property
    def is_spread_out(self) -> bool:
        """Whether it is as large as a flat carpet, which beside a fold is no claim."""
        return self.grid is not None and self.grid.scores.size > _LARGEST_CLAIM

    @property
    def score(self) -> float:
        """How much like cells the grid's cells look, up to 1."""
        return float(self.grid.scores[self.grid.scores > 0].mean()) if self.grid else 0.0


def _steady_maps(view: Array) -> Array:
    """The net errs differently on a view turned half round, so the mean of both is steadier."""
    turned: Array = cv2.flip(view, -1)
    turned_back = mirrored_back(mirrored_back(loader.locate(turned), 0), 1)
    mean: Array = (loader.locate(view) + turned_back) / 2
    return mean


def _look(photo: Pyramid, matrix: Array, extent_xy: Array, *, close: bool = False) -> Look:
    """Look at `extent_xy` pixels around the origin of a view, rounded up to what the net takes."""
    width, height = (int(side) for side in np.clip(np.ceil(extent_xy / 32 - 0.1), 2, 16) * 32)
    to_view = translation(np.array([width - 1, height - 1]) / 2) @ matrix
    # Seen small amid gray, a photo that a cell nearly fills would itself look like a card.
    view = photo.view(to_view, (width, height), padded=not close)
    maps = _steady_maps(view) if close else loader.locate(view)
    return Look(maps, _TO_MAP @ to_view)


def look_at_frame(photo: Pyramid, long_side: int) -> Look:
    scale = long_side / photo.size_xy.max()
    centered = scaling(scale) @ translation((1 - photo.size_xy) / 2)
    return _look(photo, centered, photo.size_xy * scale)


def look_closely(
    photo: Pyramid, grid: Grid, *, zoom: float = 1.0, twist: float = 0.0, flatten: bool = False
) -> Located:
    """Look again at a cloth, squared up and at the size that the net knows best."""
    cells = grid.cells_xy
    across = (cells[:, 1] - cells[:, 0] + cells[:, 2] - cells[:, 3]).sum(0)
    down = (cells[:, 3] - cells[:, 0] + cells[:, 2] - cells[:, 1]).sum(0)
    angle = np.arctan2(across[1] - down[0], across[0] + down[1])
    similarity = scaling(zoom * CLOSE_CELL / grid.cell_width) @ rotation(twist - angle)
    matrix = scaling(zoom * CLOSE_CELL) @ grid.from_above if flatten else similarity
    points = transformed(matrix, cells.reshape(-1, 2))
    centered = translation(-(points.min(0) + points.max(0)) / 2) @ matrix
    extent_xy = np.ptp(points, axis=0) + 2 * CLOSE_MARGIN * CLOSE_CELL * zoom
    look = _look(photo, centered, extent_xy, close=True)

    def overlap(other: Grid) -> float:
        return float(other.scores.ravel() @ (grid.apart(other.centers_xy) < _OVERLAPPING))

    best = max(look.grids, key=overlap, default=None)
    return Located(look, best if best and overlap(best) else None)


def _settle(photo: Pyramid, grid: Grid) -> Located:
    """Look closely until the look was centered and scaled for what it found."""
    for _ in range(_MOST_LOOKS):
        located = look_closely(photo, grid)
        if located.grid is None:
            break
        before, grid = grid, located.grid
        resized = abs(np.log(grid.cell_width / before.cell_width)) > _RESIZED
        if not resized and sorted(grid.shape) == sorted(before.shape):
            break
    # At a steep tilt the far cells look like parts of cells, until the tilt is undone.
    if located.grid and 0 < located.grid.scores.min() < CRISP_HEAT:
        return _flattened(photo, located)
    return located


def _flattened(photo: Pyramid, located: Located) -> Located:
    """Undo the tilt for as long as that helps: a better outline tells the tilt better."""
    for _ in range(_MOST_LOOKS):
        assert located.grid
        flat = look_closely(photo, located.grid, flatten=True)
        is_whole = flat.grid and flat.grid.scores.size >= located.grid.scores.size
        if not is_whole or flat.score <= located.score:
            break
        located = flat
    return located


def _off_center(points_xy: Array, photo: Pyramid) -> Array:
    """0 in the middle of the frame, 1 at its edge."""
    distance: Array = np.abs(2 * points_xy / photo.size_xy - 1).max(-1)
    return distance


def _cloth_nearer_the_middle(photo: Pyramid, frame: Look, grid: Grid) -> bool:
    """A carpet with no whole cell has no grid, yet a neighbour must not be judged instead."""
    cloth = frame.maps[REGIONS][Region.FACE : Region.CARD].sum(0) > _SURE_CLOTH
    points = traced_back(frame.to_map, np.argwhere(cloth)[:, ::-1])
    nearer = _off_center(points, photo) < _off_center(grid.center_xy, photo) - NEIGHBOUR_LEAD
    area = (grid.apart(points[nearer]) > _OTHER_CLOTH).sum() / abs(np.linalg.det(frame.to_map))
    return bool(area > _LEAST_CLOTH * grid.cell_width**2)


def _middle_cloth(photo: Pyramid, frame: Look) -> Located:
    chosen = Located(frame)
    middle_first = sorted(frame.grids, key=lambda grid: float(_off_center(grid.center_xy, photo)))
    for rough in middle_first[:_MOST_CLOTHS]:
        if (first := chosen.grid) is None:
            close = _settle(photo, rough)
            chosen = close if close.grid else chosen
            continue
        lead = _off_center(rough.center_xy, photo) - _off_center(first.center_xy, photo)
        is_near = lead < NEIGHBOUR_LEAD
        if (is_near or chosen.is_spread_out) and first.apart(rough.center_xy[None])[0] > 1:
            rival = _settle(photo, rough)
            if rival.score < CLEAR_HEAT or rival.is_spread_out:
                continue
            if is_near and (chosen.score < FAINT_HEAT or chosen.is_spread_out):
                chosen = rival
            else:
                chosen = replace(chosen, rivals=(*chosen.rivals, rival))
    if chosen.grid and not chosen.rivals and _cloth_nearer_the_middle(photo, frame, chosen.grid):
        return replace(chosen, rivals=(Located(frame),))
    return chosen


def locate(photo: Pyramid) -> Located:
    """The cloth nearest the middle of the frame."""
    tried = []
    for long_side in FRAME_SIDES:
        tried.append(_middle_cloth(photo, look_at_frame(photo, long_side)))
        if tried[-1].score > CLEAR_HEAT:
            break
    return max(tried, key=lambda located: located.score)


def locate_all(photo: Pyramid, is_print: Callable[[Array], bool]) -> list[Located]:
    """Every cloth in the frame under its own close look, but for cells printed on a card."""
    found: dict[Grid, Located] = {}

    def is_new(grid: Grid) -> bool:
        return not (any(grid.overlaps(other) for other in found) or is_print(grid.cells_xy))

    def search(long_side: int) -> None:
        frame = look_at_frame(photo, long_side)
        for rough in frame.grids[:_MOST_ON_A_TABLE]:
            cloth = frame.maps_at(rough.centers_xy, REGIONS)[Region.FACE : Region.CARD]
            if cloth.sum(0).max() > _SOME_CLOTH and is_new(rough):
                close = _settle(photo, rough)
                if close.grid and close.score > FAINT_HEAT and is_new(close.grid):
                    found[close.grid] = close

    search(_TABLE_SIDE)
    widths = [grid.cell_width / photo.size_xy.max() for grid in found]
    if len(widths) < _SEVERAL or max(widths) > _NEAR_CELL:
        search(_NEAR_SIDE)
    if min((grid.cell_width for grid in found), default=0) < _FAR_CELL * photo.size_xy.max():
        search(_FAR_SIDE)
    return list(found.values())
