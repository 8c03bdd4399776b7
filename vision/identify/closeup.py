"""Lays an enrolled picture on a cell to a fraction of a pixel, and measures what differs.

The nets' vectors blur a small detail or a slight change of color. Pixel against pixel keeps both.
"""

import contextlib
from typing import NamedTuple

import cv2
import numpy as np

from magicfold.models.loader import CELL_PIXELS
from magicfold.models.measures import SWATCHES, tones
from magicfold.models.pixels import UNIT_SQUARE, Array, translation, turned
from magicfold.vision.identify.lineup import Lineup, detail

_RIM = 4  # pixels left out on each side, where a line or a slipped flap lies
_SIDE = CELL_PIXELS - 2 * _RIM
_INNER = np.s_[:, _RIM:-_RIM, _RIM:-_RIM]
_SMALL = _SIDE // 2  # colors are taken at half the size, as a JPEG stores them
_MIDDLE = np.s_[:, 5:-5, 5:-5]
_LINE = (np.arange(_SMALL) + 0.5) / _SMALL * 2 - 1
_RADIUS = np.hypot(_LINE[:, None], _LINE).reshape(-1, 1)
_CORNERS = np.array([(0, 0, 1), (_SIDE, 0, 1), (0, _SIDE, 1), (_SIDE, _SIDE, 1)]).T
_MOST_DRIFT = 7.0  # pixels that the fine fit may move a corner; further, it has lost its hold
_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 2e-3)
_EVEN_SPLIT, _SIX_STEPS = (
    np.arange(_SMALL**2) * SWATCHES // _SMALL**2,
    (cv2.TERM_CRITERIA_COUNT, 6, 0),
)


class Closeup(NamedTuple):
    """Arrays with a row for each pair. `models.measures` describes the first two."""

    leftovers: Array
    swatches: Array
    squares_xy: Array  # see `_squares`
    foreign: Array  # see `_foreign`


def _bands(picture: Array) -> list[Array]:
    """The fine and the coarse detail of each channel."""
    fine = cv2.GaussianBlur(picture, (5, 5), 0.7)
    middle = cv2.GaussianBlur(fine, (7, 7), 1.4)
    return [fine - middle, middle - cv2.blur(middle, (13, 13))]


def _halved(pictures: Array) -> Array:
    """N × pixels × 3."""
    column = pictures.reshape(-1, _SIDE, 3)
    small = cv2.resize(column, (_SMALL, len(column) // 2), interpolation=cv2.INTER_AREA)
    return small.reshape(len(pictures), -1, 3)


def _patches(pixels: Array, along: Array) -> Array:
    """Cells × swatches × pixels: 1 where a pixel has one of the main colors, the largest first."""
    starts = np.empty(along.shape, np.int32)
    starts[np.arange(len(along))[:, None], along.argsort()] = _EVEN_SPLIT
    labels = [
        cv2.kmeans(own, SWATCHES, start[:, None], _SIX_STEPS, 1, cv2.KMEANS_USE_INITIAL_LABELS)[1].T
        for own, start in zip(pixels, starts, strict=True)
    ]
    members = (np.arange(SWATCHES)[:, None] == labels).astype(np.float32)
    largest_first = np.argsort(-members.sum(2), kind="stable")
    patches: Array = members[np.arange(len(along))[:, None], largest_first]
    return patches


def _laid_on(
    cell_gray: Array, axis: Array, picture_rgb: Array, lineup: Lineup
) -> tuple[Array, Array]:
    """The picture as it would lie in the inner part of a cell, whose contrast is along `axis`;
    and the warp from there to the picture.
    """
    picture = turned(picture_rgb, lineup.turn).astype(np.float32)
    warp = translation(_RIM - lineup.slide_xy)[:2].astype(np.float32)
    with contextlib.suppress(cv2.error):  # unlike pictures have no fit
        _, fine = cv2.findTransformECC(  # type: ignore[call-overload]
            cell_gray, detail(picture @ axis), warp.copy(), cv2.MOTION_AFFINE, _STEPS, None, 1
        )
        if np.abs((fine - warp) @ _CORNERS).max() < _MOST_DRIFT:
            warp = fine
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    return cv2.warpAffine(picture, warp, (_SIDE, _SIDE), flags=flags, borderMode=border), warp


def _squares(warps: Array) -> Array:
    """For each warp, the corners of the whole picture in the unit square of the cell."""
    ends = UNIT_SQUARE * CELL_PIXELS - 0.5 - warps[:, None, :, 2]
    squares: Array = (ends @ np.linalg.inv(warps[..., :2]).mT + _RIM + 0.5) / CELL_PIXELS
    return squares


def _foreign(pixels: Array, laid: Array) -> Array:
    """For each pair, logs of how far the colors are off, under the light of the cell's middle:
    there, and at three depths along the worst side.
    """
    change = (tones(pixels) - tones(laid)).reshape(-1, _SMALL, _SMALL, 3)
    change -= change[_MIDDLE].mean((1, 2), keepdims=True)
    off = np.sqrt(np.vecdot(change, change))
    lines = np.stack([off.mean(1), off.mean(2)], 1)
    depths = np.maximum(lines, lines[..., ::-1]).max(1)[:, :6].reshape(-1, 3, 2).mean(2)
    logs: Array = np.log(np.column_stack([off[_MIDDLE].mean((1, 2)), depths]) + 0.03)
    return logs


def _leftovers(seen: Array, laid: Array) -> Array:
    """For each pair, logs of the cell's detail, and of what no change of color or focus explains:
    over the whole cell, around its middle, and in its worst spot.
    """
    bands = np.array([cv2.merge(_bands(picture)) for picture in laid]).reshape(len(laid), -1, 6)
    gram = bands.mT @ bands
    ridge = np.eye(6) * (1e-3 * gram.trace(0, 1, 2)[:, None, None] + 1)
    mixing = np.linalg.solve(gram + ridge, bands.mT @ seen).astype(np.float32)
    whole, miss = np.square([seen, seen - bands @ mixing]) @ np.ones(3, np.float32)
    # The pairs lie in one column, and what the blur mixes between them is cut off.
    spots = cv2.blur(miss.reshape(-1, _SIDE), (7, 7)).reshape(-1, _SIDE, _SIDE)[:, 6:-6, 6:-6]
    energies = [whole.mean(1), miss.mean(1), spots.mean((1, 2)), spots.max((1, 2))]
    logs: Array = np.log(np.add(energies, 2)).T
    return logs


def compare(
    cells_rgb: Array, details: Array, cell_of: Array, pictures_rgb: Array, lineups: list[Lineup]
) -> Closeup:
    """The first two arguments are given for each straightened cell, and the rest for each pair."""
    inner = cells_rgb[_INNER].astype(np.float32)
    listed = details[_INNER].reshape(len(inner), -1, 3)
    axes = np.linalg.eigh(listed.mT @ listed)[1][..., -1:]  # in which each has most contrast
    grays = (listed @ axes).reshape(-1, _SIDE, _SIDE)
    pairs = zip(grays[cell_of], axes[cell_of, :, 0], pictures_rgb, lineups, strict=True)
    laid, warps = map(np.array, zip(*(_laid_on(*pair) for pair in pairs), strict=True))
    seen = np.array([np.add(*_bands(cell)) for cell in inner]).reshape(listed.shape)

    pixels, laid_pixels = _halved(inner), _halved(laid)
    patches = _patches(pixels, (pixels @ axes)[..., 0])[cell_of]
    sizes = patches.sum(2, keepdims=True)
    means = patches / np.maximum(sizes, 1)
    enrolled = means @ laid_pixels
    variance = (means @ np.square(laid_pixels) - np.square(enrolled)).sum(2, keepdims=True)
    colors = [tones(means @ pixels[cell_of]), tones(enrolled)]
    layout = [sizes / _SMALL**2, means @ _RADIUS, np.log1p(np.maximum(variance, 0)) / 8]
    swatches, foreign = np.concatenate(colors + layout, 2), _foreign(pixels[cell_of], laid_pixels)
    return Closeup(_leftovers(seen[cell_of], laid), swatches, _squares(warps), foreign)
