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
_SLIDES_XY = np.indices((2 * _PLAY + 1,) * 2)[::-1].reshape(2, -1).T - _PLAY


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
def _slides() -> Array:
    """4 quarters × slides × values: the places in a cell that each template is laid on."""
    places = np.arange(CELL_PIXELS**2 * 3).reshape(CELL_PIXELS, CELL_PIXELS, 3)
    windows = sliding_window_view(places, (_BLOCK, _BLOCK, 3))[:, :, 0, ::2, ::2]
    slides = [windows[y - _PLAY : y + _PLAY + 1, x - _PLAY : x + _PLAY + 1] for y, x in _STARTS]
    return np.reshape(slides, (4, len(_SLIDES_XY), -1))


def lineups(cell_detail: Array, candidates: Array) -> list[Lineup]:
    """Each candidate's `templates` on a cell's `detail`, at their best turn."""
    seen = cell_detail.take(_slides())
    seen_size = np.sqrt(np.einsum("qsv,qsv->qs", seen, seen)) + 1e-3
    sizes = np.sqrt(np.einsum("cqtv,cqtv->qct", candidates, candidates)) + 1e-3
    listed = candidates.swapaxes(0, 1).reshape(4, -1, seen.shape[2])
    fits = (listed @ seen.swapaxes(1, 2) / seen_size[:, None]).reshape(*sizes.shape, -1)
    weights = sizes + seen_size.mean(1)[:, None, None]  # a quarter with nothing on it says nothing
    weights /= weights.sum(0)
    correlations, slides = (fits.max(3) / sizes * weights).sum(0), fits.argmax(3)
    return [
        Lineup(
            float(correlations[n, turn]), turn, weights[:, n, turn] @ _SLIDES_XY[slides[:, n, turn]]
        )
        for n, turn in enumerate(correlations.argmax(1).tolist())
    ]
