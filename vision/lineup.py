"""A check that owes nothing to the nets: does the enrolled picture line up with all of the cell?"""

import cv2
import numpy as np

from magicfold.models.pixels import Array

_BLOCK, _PLAY = 22, 4  # pixels of 48: a quarter of the cell, and how far it may slide
_STARTS = (_PLAY, 48 - _BLOCK - _PLAY)


def _detail(cell_rgb: Array) -> Array:
    """The cell without its weave and without the slow changes that light makes."""
    fine = cv2.GaussianBlur(cell_rgb.astype(np.float32), (7, 7), 1.3)
    detail: Array = fine - cv2.blur(fine, (15, 15))
    return detail


def lineup(cell_rgb: Array, enrolled_rgb: Array) -> float:
    """The correlation, up to 1, of two 48-pixel pictures. Each quarter slides alone, for wrinkles."""
    seen, enrolled = _detail(cell_rgb), _detail(enrolled_rgb)
    total = weights = 0.0
    for top in _STARTS:
        for left in _STARTS:
            block = enrolled[top : top + _BLOCK, left : left + _BLOCK]
            area = seen[top - _PLAY : top + _BLOCK + _PLAY, left - _PLAY : left + _BLOCK + _PLAY]
            weight = cv2.norm(block) + cv2.norm(area) + 1e-6
            total += weight * float(cv2.matchTemplate(area, block, cv2.TM_CCORR_NORMED).max())
            weights += weight
    return total / weights
