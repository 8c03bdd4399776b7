"""Tells a face with no color in it: a gray print, or a photo through a gray or sepia filter."""

import numpy as np

from magicfold.models.pixels import Array

LUMA = np.array([0.299, 0.587, 0.114], np.float32)
# In levels of 255, as root mean squares: the color that a JPEG's noise and a lamp's unevenness add
# to gray, and the most that a warm lamp tints white paper.
_STRAY_COLOR, _TINT = 3.5, 22.0


def _color(pixels_rgb: Array) -> tuple[float, float]:
    """How much color some pixels have: beyond what follows from their lightness, and in all."""
    pixels = pixels_rgb.reshape(-1, 3).astype(np.float32)
    luma = pixels @ LUMA / 255
    chroma = pixels - 255 * luma[:, None]
    curve = np.vander(luma, 3)
    stray = chroma - curve @ np.linalg.lstsq(curve, chroma)[0]
    return float(np.sqrt(np.square(stray).mean())), float(np.sqrt(np.square(chroma).mean()))


def is_colorless(cells_rgb: Array, image_rgb: Array) -> bool:
    """One cell in two inks has one hue as well, so a strong tint must be the whole photo's."""
    stray, tint = _color(cells_rgb[:, 4:-4:3, 4:-4:3])
    step = max(1, max(image_rgb.shape) // 40)
    whole = image_rgb[::step, ::step]
    return stray < _STRAY_COLOR and (tint < _TINT or _color(whole)[0] < _STRAY_COLOR)


def grayed(pictures_rgb: Array) -> Array:
    return np.repeat(np.rint(pictures_rgb @ LUMA).astype(np.uint8)[..., None], 3, -1)
