"""Lays an enrolled picture on a cell to a fraction of a pixel, and measures what differs.

The nets' vectors blur a small detail or a slight change of color. Pixel against pixel keeps both.
"""

import contextlib

import cv2
import numpy as np

from magicfold.models.loader import CELL_PIXELS
from magicfold.models.measures import SWATCHES, tones
from magicfold.models.pixels import Array, translation, turned
from magicfold.vision.identify.lineup import Lineup, detail

_RIM = 4  # pixels left out on each side, where a line or a slipped flap lies
_SIDE = CELL_PIXELS - 2 * _RIM
_INNER = np.s_[_RIM:-_RIM, _RIM:-_RIM]
_SMALL = _SIDE // 2  # colors are taken at half the size, as a JPEG stores them
_LINE = (np.arange(_SMALL) + 0.5) / _SMALL * 2 - 1
_RADIUS = np.hypot(_LINE[:, None], _LINE).ravel()
_CORNERS = np.array([(0, 0, 1), (_SIDE, 0, 1), (0, _SIDE, 1), (_SIDE, _SIDE, 1)]).T
_MOST_DRIFT = 7.0  # pixels that the fine fit may move a corner; further, it has lost its hold
_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 2e-3)


def _bands(picture: Array) -> Array:
    """Pixels × 6: the fine and the coarse detail of each channel."""
    fine = cv2.GaussianBlur(picture, (5, 5), 0.7)
    middle = cv2.GaussianBlur(fine, (7, 7), 1.4)
    return cv2.merge([fine - middle, middle - cv2.blur(middle, (13, 13))]).reshape(-1, 6)


def _halved(picture: Array) -> Array:
    return cv2.resize(picture, (_SMALL, _SMALL), interpolation=cv2.INTER_AREA).reshape(-1, 3)


def _patches(pixels: Array, along: Array) -> Array:
    """Swatches × pixels: 1 where a pixel belongs to one of the main colors, the largest first."""
    start = (along.argsort().argsort() * SWATCHES // len(along)).astype(np.int32)[:, None]
    steps = (cv2.TERM_CRITERIA_COUNT, 6, 0)
    _, labels, _ = cv2.kmeans(pixels, SWATCHES, start, steps, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    members = (np.arange(SWATCHES)[:, None] == labels.T).astype(np.float32)
    patches: Array = members[np.argsort(-members.sum(1), kind="stable")]
    return patches


class Closeup:
    """One straightened cell, ready to be compared with enrolled pictures."""

    def __init__(self, cell_rgb: Array, cell_detail: Array) -> None:
        inner, seen_detail = cell_rgb[_INNER].astype(np.float32), cell_detail[_INNER]
        listed = seen_detail.reshape(-1, 3)
        self._contrast_axis = np.linalg.eigh(listed.T @ listed)[1][:, -1]
        self._gray = seen_detail @ self._contrast_axis
        bands = _bands(inner)
        self._detail = bands[:, :3] + bands[:, 3:]
        self._energy = np.vdot(self._detail, self._detail) / _SIDE**2
        pixels = _halved(inner)
        patches = _patches(pixels, pixels @ self._contrast_axis)
        shares = patches.mean(1)
        self._means = patches / np.maximum(patches.sum(1, keepdims=True), 1)
        self._swatches = tones(self._means @ pixels)
        self._layout = np.column_stack([shares, self._means @ _RADIUS])

    def _laid_on(self, picture_rgb: Array, lineup: Lineup) -> Array:
        """The picture as it would lie in the inner part of the cell."""
        picture = turned(picture_rgb, lineup.turn).astype(np.float32)
        warp = translation(_RIM - lineup.slide_xy)[:2].astype(np.float32)
        gray = detail(picture @ self._contrast_axis)
        with contextlib.suppress(cv2.error):  # unlike pictures have no fit
            _, fine = cv2.findTransformECC(  # type: ignore[call-overload]
                self._gray, gray, warp.copy(), cv2.MOTION_AFFINE, _STEPS, None, 1
            )
            if np.abs((fine - warp) @ _CORNERS).max() < _MOST_DRIFT:
                warp = fine
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            picture, warp, (_SIDE, _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def _leftover(self, laid: Array) -> Array:
        """Logs of the cell's detail, and of what no change of color or focus explains: over the
        whole cell, around its middle, and in its worst spot.
        """
        bands = _bands(laid)
        gram = bands.T @ bands
        ridge = np.eye(6) * (1e-3 * gram.trace() + 1)
        mixing = np.linalg.solve(gram + ridge, bands.T @ self._detail).astype(np.float32)
        miss = np.square(self._detail - bands @ mixing) @ np.ones(3, np.float32)
        spots = cv2.blur(miss.reshape(_SIDE, _SIDE), (7, 7))[6:-6, 6:-6]
        energies = [self._energy, miss.mean(), spots.mean(), spots.max()]
        logs: Array = np.log(np.add(energies, 2))
        return logs

    def measure(self, picture_rgb: Array, lineup: Lineup) -> tuple[Array, Array]:
        """The `LEFTOVER` and the rows of swatches that `models.measures` describes."""
        laid = self._laid_on(picture_rgb, lineup)
        pixels = _halved(laid)
        enrolled = self._means @ pixels
        variance = (self._means @ np.square(pixels) - np.square(enrolled)).sum(1).clip(0)
        spread = np.log1p(variance) / 8
        swatches = np.column_stack([self._swatches, tones(enrolled), self._layout, spread])
        return self._leftover(laid), swatches
