"""A face and what lies about it, as seen from straight above."""

import cv2
import numpy as np

from magicfold.models.pixels import Array, scaling, translation, turned
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid

CELL, MARGIN = 24, 30  # pixels
_ALONG = 32  # pixels of a strip for a side of any length; it has half as many past each corner


def plan_of(photo: Pyramid, grid: Grid) -> Array:
    matrix = translation(np.full(2, MARGIN - 0.5)) @ scaling(CELL) @ grid.from_above
    height, width = (CELL * cells + 2 * MARGIN for cells in grid.shape)
    return photo.view(matrix, (width, height))


def strips(plan: Array) -> Array:
    """What the side reader sees: each side on top, from a cell outside it to 1⅓ cells inside."""
    spans = np.s_[MARGIN - CELL : MARGIN, MARGIN:-MARGIN, -MARGIN : CELL - MARGIN]
    widths, made = (_ALONG // 2, _ALONG, _ALONG // 2), []
    for side in range(4):
        band = turned(plan, -side % 4)[MARGIN - CELL : MARGIN + CELL * 4 // 3]
        parts = [
            cv2.resize(band[:, span], (width, len(band)), interpolation=cv2.INTER_AREA)
            for span, width in zip(spans, widths, strict=True)
        ]
        made.append(np.hstack(parts))
    return np.array(made)
