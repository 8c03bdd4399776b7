"""A photo at halving sizes, so that any view of it is cheap to cut and free of aliasing."""

import cv2
import numpy as np

from magicfold.models.loader import PADDING
from magicfold.models.pixels import (
    UNIT_SQUARE,
    Array,
    side_lengths,
    to_square,
    traced_back,
)

# Bilinear sampling aliases once it shrinks by more than this.
_LEAST_SCALE = 0.55


def cell_width(corners_xy: Array) -> float:
    """The mean side, in pixels, of one cell or of many."""
    lengths = side_lengths(corners_xy)
    return float(lengths.sum()) / lengths.size


class Pyramid:
    def __init__(self, image_rgb: Array) -> None:
        self.image_rgb = np.ascontiguousarray(image_rgb)
        self._levels = [self.image_rgb]
        self.size_xy = np.array(image_rgb.shape[1::-1])
        self.box_xy = np.array([(0, 0), self.size_xy]) - 0.5

    def _level(self, matrix: Array, scale: float) -> tuple[Array, Array]:
        """The level to sample for a view at this scale, and the view's matrix from that level."""
        depth = 0
        while scale * 2**depth < _LEAST_SCALE and min(self._levels[depth].shape[:2]) >= 4:
            depth += 1
            if depth == len(self._levels):
                height, width = (side // 2 for side in self._levels[-1].shape[:2])
                even = self._levels[-1][: 2 * height, : 2 * width]
                self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        step, start = 2**depth, (2**depth - 1) / 2
        to_photo = np.array([(step, 0, start), (0, step, start), (0, 0, 1)])
        return self._levels[depth], matrix @ to_photo

    def view(self, matrix: Array, size: tuple[int, int], *, padded: bool = False) -> Array:
        """The photo through a homography. Beyond it lies gray if `padded`, else its last pixels."""
        border = cv2.BORDER_CONSTANT if padded else cv2.BORDER_REPLICATE
        middle = np.array(size) / 2 + UNIT_SQUARE
        level, matrix = self._level(matrix, 1 / cell_width(traced_back(matrix, middle)))
        return cv2.warpPerspective(level, matrix, size, borderMode=border, borderValue=PADDING)

    def straighten(self, corners_xy: Array, side: int) -> Array:
        """The cell with these corners, as a uint8 RGB square."""
        level, matrix = self._level(to_square(corners_xy, side), side / cell_width(corners_xy))
        return cv2.warpPerspective(level, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)
