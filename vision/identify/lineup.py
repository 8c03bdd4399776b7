"""A check that owes nothing to the nets: does an enrolled picture line up with all of the cell?

Each quarter of the picture slides on its own, since a wrinkle moves them differently.
"""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from magicfold.models.loader import CELL_PIXELS
from magicfold.models.pixels import Array, turned

_BLOCK, _PLAY = 21, 4  # pixels: a quarter's side, and how far it may slide
_STARTS = [
    (y, x)
    for y in (_PLAY, CELL_PIXELS - _BLOCK - _PLAY)
    for x in (_PLAY, CELL_PIXELS - _BLOCK - _PLAY)
]


class Lineup(NamedTuple):
    """How an enrolled picture lies best on a cell."""

    correlation: float  # up to 1
    turn: int
    slide_xy: Array  # pixels; the mean of the quarters'


def detail(cell_rgb: Array) -> Array:
    """The cell without its weave and without the slow changes that light makes."""
    fine = cv2.GaussianBlur(cell_rgb.astype(np.float32), (7, 7), 1.1)
    rest: Array = fine - cv2.blur(fine, (15, 15))
    return rest


def templates(enrolled_rgb: Array) -> Array:
    """A 48-pixel picture's detail at every other pixel, as 4 quarters × 8 turns × values."""
    upright = detail(enrolled_rgb)
    turns = np.array([turned(upright, turn) for turn in range(8)])
    return np.array(
        [turns[:, y : y + _BLOCK : 2, x : x + _BLOCK : 2].reshape(8, -1) for y, x in _STARTS]
    )


@cache
def _slides(step: int) -> tuple[Array, Array]:
    """The slides, and as 4 quarters × slides × values the places that a template is laid on."""
    line = np.arange(-(_PLAY // step) * step, _PLAY + 1, step)
    x, y = slides_xy = np.reshape(np.meshgrid(line, line), (2, -1))
    places = np.arange(CELL_PIXELS**2 * 3).reshape(CELL_PIXELS, CELL_PIXELS, 3)
    windows = sliding_window_view(places, (_BLOCK, _BLOCK, 3))[:, :, 0, ::2, ::2]
    laid = np.reshape([windows[top + y, left + x] for top, left in _STARTS], (4, len(x), -1))
    return slides_xy.T, laid


def _fits(details: Array, candidates: Array, step: int) -> tuple[Array, Array]:
    """Each quarter's correlation at each slide, and its weight.

    The axes are candidate, quarter, slide (for the first), cell and turn.
    """
    seen = details.reshape(len(details), -1).take(_slides(step)[1], 1, mode="wrap")
    seen = seen.transpose(1, 2, 0, 3)
    seen_sizes = np.sqrt(np.vecdot(seen, seen))[..., None] + 1e-3
    sizes = np.sqrt(np.vecdot(candidates, candidates))[:, :, None] + 1e-3
    products = seen.reshape(4, -1, seen.shape[3]) @ candidates.swapaxes(2, 3)
    fits = products.reshape(-1, *seen.shape[:3], 8) / (seen_sizes * sizes[:, :, None])
    weights = sizes + seen_sizes.mean(1)  # a quarter with nothing on it says nothing
    return fits, weights / weights.sum(1, keepdims=True)


def rough_correlations(details: Array, candidates: Array) -> Array:
    """Cells × candidates: as in `lineups`, at a ninth of the slides."""
    fits, weights = _fits(details, candidates, 3)
    correlations: Array = (fits.max(2) * weights).sum(1).max(2).T
    return correlations


def lineups(cell_detail: Array, candidates: Array) -> list[Lineup]:
    """Each candidate's `templates` on a cell's `detail`, at their best turn."""
    fits, weights = (each[..., 0, :] for each in _fits(cell_detail[None], candidates, 1))
    correlations = (fits.max(2) * weights).sum(1)
    slid_xy = (weights[..., None] * _slides(1)[0][fits.argmax(2)]).sum(1)
    return [
        Lineup(float(correlations[n, turn]), turn, slid_xy[n, turn])
        for n, turn in enumerate(correlations.argmax(1).tolist())
    ]
