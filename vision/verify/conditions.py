"""What is wrong with a photo as a photo. It only words a retake, and never causes one.

Each limit is passed by few of the calibration photos that were read right.
"""

from dataclasses import replace

import cv2
import numpy as np

from magicfold.models.pixels import UNIT_SQUARE, Array
from magicfold.reading import Reading
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.advice import ADVICE
from magicfold.vision.verify.decision import refused
from magicfold.words import sentences, tr

_SIDE, _CELLS = 192, 3  # the square that is measured: its pixels, and the cells across it
_DARK = 80  # levels of 255, in the brightest spots
_BLURRED = 1.3  # how much steeper the best edges are than the same ones blurred by 2 pixels
_EDGE = 2.5  # levels of 255 to a pixel: with no steeper slope there is nothing to be sharp
_STEEP = 0.66  # a cell's least width over its greatest, at a tilt of 49°
_FAR, _FEW_PIXELS = 0.04, 22  # a cell's width, as a share of the photo's long side and in pixels
# The retakes that a poor photo brings about falsely. No tilt or distance makes up a hand.
_OF_ANY = ("partial_cell", "unsure_cell", "unknown_carpet", "impossible_face")
_OF_THE_WORST = (*_OF_ANY, "no_carpet", "card_only", "several_carpets", "hand", "covered_cell")


def _sharpness(gray: Array) -> float:
    """In the worst of four directions, since a shake blurs along one alone."""
    steepest = []
    for sigma in (0.7, 2.1):
        soft = cv2.GaussianBlur(gray, (0, 0), sigma)
        x, y = (cv2.Sobel(soft, -1, dx, 1 - dx, scale=1 / 8)[::2, ::2] for dx in (1, 0))
        slopes = np.abs([x, y, (x + y) * 0.5**0.5, (x - y) * 0.5**0.5])
        steepest.append(np.quantile(slopes, 0.99, axis=(1, 2)))
    fine, coarse = steepest
    return float((fine / (coarse + 1e-3)).min()) if coarse.max() > _EDGE else np.inf


def _poor_condition(photo: Pyramid, grid: Grid | None) -> str | None:
    """`too_dark`, `too_far`, `blurred` or `too_steep`, at the cloth or else in the middle."""
    width = grid.cell_width if grid else photo.size_xy.min() / 6
    middle_xy = grid.center_xy if grid else photo.size_xy / 2
    square = photo.straighten(middle_xy + (UNIT_SQUARE - 0.5) * _CELLS * width, _SIDE)
    if np.quantile(square[::4, ::4].max(2), 0.98) < _DARK:
        return "too_dark"
    if grid and width < max(_FAR * photo.size_xy.max(), _FEW_PIXELS):
        return "too_far"
    if _sharpness(cv2.cvtColor(square, cv2.COLOR_RGB2GRAY).astype(np.float32)) < _BLURRED:
        return "blurred"
    if grid:
        most, least = np.linalg.svd(grid.stretch[:2, :2], compute_uv=False)
        return "too_steep" if least < _STEEP * most else None
    return None


def only_a_card(photo: Pyramid, grid: Grid) -> Reading:
    """For cells that are a card's print. A poor photo may have lost the fold beside it."""
    reading, cause = refused("card_only"), _poor_condition(photo, grid)
    if cause in ("too_dark", "blurred"):
        return replace(reading, reason=sentences(reading.reason, ADVICE[cause]))
    return reading


def with_true_cause(reading: Reading, photo: Pyramid, grid: Grid | None) -> Reading:
    """A retake of a poor photo, blamed on that."""
    code = reading.reason_code
    cause = _poor_condition(photo, grid) if code in _OF_THE_WORST else None
    if not cause or (cause in ("too_steep", "too_far") and code not in _OF_ANY):
        return reading
    if code in ("no_carpet", "card_only"):
        none = tr("No folded carpet can be made out.")
        return replace(reading, reason_code="no_carpet", reason=sentences(none, ADVICE[cause]))
    if code in ("unsure_cell", "covered_cell"):
        taps = tr("Or tap the icons that are not clear.")
        return replace(reading, reason_code="unsure_cell", reason=sentences(ADVICE[cause], taps))
    return replace(reading, reason_code=cause, reason=ADVICE[cause])
