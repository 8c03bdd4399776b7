"""The plain picture geometry that the generator, the training and the reader must agree on."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
_NEXT_CORNER = np.array([1, 2, 3, 0])


def side_lengths(corners_xy: Array) -> Array:
    """For ... × 4 × 2 corners, the distance from each to the next."""
    sides = corners_xy.take(_NEXT_CORNER, -2) - corners_xy
    lengths: Array = np.hypot(sides[..., 0], sides[..., 1])
    return lengths


def from_corner(corners_xy: Array, first: int) -> Array:
    """The same ... × 4 × 2 outlines, starting with another corner."""
    return corners_xy.take(range(first, first + 4), -2, mode="wrap")


def transformed(matrix: Array, points_xy: Array) -> Array:
    """Points through a 3 × 3 homography. A missing point, which is NaN, stays so."""
    points_xy = np.asarray(points_xy, float)
    if not points_xy.size:
        return points_xy
    mapped = cv2.perspectiveTransform(points_xy.reshape(1, -1, 2), matrix).reshape(points_xy.shape)
    mapped[np.isnan(points_xy)] = np.nan  # OpenCV would put it at the origin
    return mapped


def traced_back(matrix: Array, points_xy: Array) -> Array:
    """The points that a homography takes to these."""
    return transformed(cv2.invert(np.asarray(matrix, float))[1], points_xy)


def median(values: Array) -> Array:
    """Of floats, along the first axis. NumPy's own is slow on few, and loads its masked arrays."""
    ordered = np.sort(values, 0)
    middle: Array = (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
    return middle


def rotation(angle: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def translation(offset_xy: Array) -> Array:
    return np.array([[1, 0, offset_xy[0]], [0, 1, offset_xy[1]], [0, 0, 1]])


def scaling(factor: float) -> Array:
    return np.array([[factor, 0, 0], [0, factor, 0], [0, 0, 1]])


def from_unit_square(corners_xy: Array) -> Array:
    """The homography that takes the unit square to four corners."""
    return cv2.getPerspectiveTransform(UNIT_SQUARE, corners_xy.astype(np.float32))


def to_square(corners_xy: Array, side: int) -> Array:
    """The homography that makes four corners the outer corners of a square of pixels."""
    return cv2.getPerspectiveTransform(corners_xy.astype(np.float32), UNIT_SQUARE * side - 0.5)


def turned(picture: Array, turn: int) -> Array:
    """A picture or grid in one of eight ways: 0 to 3 turn it clockwise, 4 to 7 mirror it first."""
    upright = picture[:, ::-1] if turn >= 4 else picture
    lying = upright[::-1].swapaxes(0, 1) if turn % 2 else upright
    return np.ascontiguousarray(lying[::-1, ::-1] if turn % 4 >= 2 else lying)
