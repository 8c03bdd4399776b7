"""From a net's map of heat to the things that it marks."""

from typing import NamedTuple

import cv2
import numpy as np

from magicfold.models.pixels import Array
from magicfold.models.quads import HEAT, OFFSET, OUTLINE, STRIDE, USUAL_RADIUS, corners_of

_AROUND_XY = np.indices((3, 3))[::-1].reshape(2, -1).T - 1


class Peaks(NamedTuple):
    """Highest first. `places_xy` are in the picture's pixels; `means` are the maps around each."""

    heats: Array
    places_xy: Array
    means: Array


def peaks(maps: Array, channel: int, least: float, most: int) -> Peaks:
    heat = maps[channel]
    tops = np.flatnonzero((heat > least) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    y, x = np.divmod(tops[np.argsort(-heat.take(tops), kind="stable")[:most]], heat.shape[1])
    around_xy = np.array([x, y]).T[:, None] + _AROUND_XY
    within_xy = around_xy.clip(0, np.subtract(heat.shape[::-1], 1))
    values = maps[:, within_xy[..., 1], within_xy[..., 0]]
    weights = values[channel] ** 3 * (around_xy == within_xy).all(2)
    weights /= weights.sum(1, keepdims=True)
    places_xy = (around_xy * weights[..., None]).sum(1) * STRIDE + (STRIDE - 1) / 2
    return Peaks(heat[y, x], places_xy, (values * weights).sum(2).T)


def outlines(maps: Array, least: float, most: int) -> tuple[Array, Array]:
    """For the maps of `models.quads`: N heats, and N × 4 × 2 corners in the picture's pixels."""
    heats, places_xy, means = peaks(maps[: OUTLINE.stop], HEAT, least, most)
    radii = USUAL_RADIUS * np.exp(means[:, OUTLINE.start, None])
    return heats, corners_of(places_xy + means[:, OFFSET] * radii, means[:, OUTLINE])
