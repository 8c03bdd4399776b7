"""Joins the cells that the locator saw into rows and columns, by their shared edges."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from magicfold.models.pixels import UNIT_SQUARE, Array, from_corner, transformed
from magicfold.vision.photo.pyramid import cell_width
from magicfold.words import tr

# How far apart, in cells, two cells may put the middle of the edge that they share. A slipped
# flap leaves up to a fifth of a cell (M1); a half cell in between must not pass.
JOIN_DISTANCE = 0.29
_FACING = -0.9  # the cosine between two shared edges' outward directions: within 26° of opposite
_WITHOUT = (np.s_[1:], np.s_[:, :-1], np.s_[:-1], np.s_[:, 1:])  # the cells along each side
_STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # over the top, right, bottom and left edge


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows × columns of cells, as upright as the photo allows.

    Corners run clockwise from each cell's top left, in the photo's pixels. A place where no cell
    was seen has a score of 0, and the corners that its neighbours imply.
    """

    corners_xy: Array  # rows × columns × 4 × 2
    scores: Array  # rows × columns

    @property
    def shape(self) -> tuple[int, int]:
        return self.scores.shape[0], self.scores.shape[1]

    @property
    def cells_xy(self) -> Array:
        """Each cell's corners, row by row."""
        return self.corners_xy.reshape(-1, 4, 2)

    @cached_property
    def centers_xy(self) -> Array:
        centers: Array = self.cells_xy.sum(1) / 4
        return centers

    @cached_property
    def center_xy(self) -> Array:
        center: Array = self.centers_xy.mean(0)
        return center

    @cached_property
    def cell_width(self) -> float:
        return cell_width(self.corners_xy)

    def apart(self, points_xy: Array) -> Array:
        """For each of N points, how far the middle of the nearest cell is, in cells."""
        offsets = points_xy[:, None] - self.centers_xy
        nearest: Array = np.hypot(offsets[..., 0], offsets[..., 1]).min(1) / self.cell_width
        return nearest

    def overlaps(self, other: "Grid") -> bool:
        """Whether the middle of a cell of one lies in a cell of the other."""
        small, large = sorted((self, other), key=lambda grid: grid.cell_width)
        return bool(large.apart(small.centers_xy).min() < 0.7)

    @cached_property
    def ideal_xy(self) -> Array:
        """As `cells_xy`, for a perfect grid of unit cells."""
        return ideal_corners(*self.shape).reshape(-1, 4, 2)

    @cached_property
    def from_above(self) -> Array:
        """The homography to a grid of unit cells. Under three cells tell only its `stretch`."""
        seen, ideal = self.cells_xy.reshape(-1, 2), self.ideal_xy.reshape(-1, 2)
        fit: Array | None = cv2.findHomography(seen, ideal)[0] if self.scores.size > 2 else None
        return self.stretch if fit is None else fit

    @property
    def stretch(self) -> Array:
        """As `from_above`, with no perspective."""
        seen, ideal = self.cells_xy.reshape(-1, 2), self.ideal_xy.reshape(-1, 2)
        fit = np.linalg.lstsq(np.column_stack([seen, np.ones(len(seen))]), ideal)[0]
        return np.vstack([fit.T, (0, 0, 1)])

    def open_sides(self, longest: int) -> list[int]:
        """Those beyond which a cloth with at most `longest` cells in a line could go on."""
        return [side for side in range(4) if self.shape[side % 2] < longest]

    def is_along(self, side: int) -> Array:
        """For each cell, row by row."""
        along = np.ones(self.shape, bool)
        along[_WITHOUT[side]] = False
        return along.ravel()

    def short_of(self, side: int) -> "Grid":
        """Without the cells along a side, unless they are all."""
        kept = _WITHOUT[side]
        return Grid(self.corners_xy[kept], self.scores[kept]) if self.shape[side % 2] > 1 else self

    def along(self, side: int) -> Array:
        """The cells along a side (0 top, then clockwise), turned so that it is their top edge."""
        quads = self.corners_xy
        return from_corner((quads[0], quads[:, -1], quads[-1], quads[:, 0])[side], side)


def cell_name(index: int, columns: int) -> str:
    return tr("row {row}, column {column}", row=index // columns + 1, column=index % columns + 1)


def ideal_corners(rows: int, columns: int) -> Array:
    """The corners of a perfect grid of unit cells, as rows × columns × 4 × 2."""
    corners: Array = np.indices((rows, columns))[::-1].transpose(1, 2, 0)[:, :, None] + UNIT_SQUARE
    return corners


def _filled(placed: dict[tuple[int, int], tuple[Array, float]]) -> Grid:
    places = np.array(list(placed))
    places -= places.min(0)
    rows, columns = places.max(0) + 1
    corners, scores = np.zeros((rows, columns, 4, 2)), np.zeros((rows, columns))
    for (row, column), (quad, score) in zip(places, placed.values(), strict=True):
        corners[row, column], scores[row, column] = quad, score
    if not scores.all():
        ideal = ideal_corners(rows, columns)
        seen = scores > 0
        fit, _ = cv2.findHomography(ideal[seen].reshape(-1, 2), corners[seen].reshape(-1, 2))
        corners[~seen] = transformed(fit, ideal[~seen])
    return Grid(corners, scores)


def join(cells_xy: Array, scores: Array) -> list[Grid]:
    """Group N × 4 × 2 clockwise cells, best first, into one grid for each cloth."""
    points = cells_xy @ (1, 1j)
    middles = (points + points[:, [1, 2, 3, 0]]) / 2
    outward = middles - points.sum(1, keepdims=True) / 4
    halves, directions = abs(outward).sum(1) / 4, outward / abs(outward)
    # For cell a's edge e and cell b's edge f, indexed [a, e, b, f].
    gaps = abs(middles[:, :, None, None] - middles)
    facing = (directions[:, :, None, None] * directions.conj()).real
    widths = halves[:, None, None, None] + halves[:, None]
    shared = (gaps < JOIN_DISTANCE * widths) & (facing < _FACING)
    grids, free = [], set(range(len(cells_xy)))
    while free:
        first = min(free)
        free.remove(first)
        top = int(outward[first].imag.argmin())
        queue, placed = [(first, top, (0, 0))], {}
        for cell, top, place in queue:
            placed[place] = (from_corner(cells_xy[cell], top), float(scores[cell]))
            for edge, other, other_edge in np.array(shared[cell].nonzero()).T.tolist():
                if other in free:
                    free.remove(other)
                    side = (edge - top) % 4
                    beside = (place[0] + _STEPS[side][0], place[1] + _STEPS[side][1])
                    queue.append((other, (other_edge - side - 2) % 4, beside))
        grids.append(_filled(placed))
    return grids
