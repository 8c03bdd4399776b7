"""Brings two aligned pictures of a card to one focus, whether one was far, blurred or shaken."""

import cv2
import numpy as np

from magicfold.models.card_maps import COMPARED_SIZE
from magicfold.models.pixels import Array

_REACH = 4  # pixels, to each side, that a blur may spread a point
_SIDE = 2 * _REACH + 1
_DARK = 60  # of 255, added before the log, so that a shadow does not change the detail
_RIDGE = 1e-3
# The table may show at the rim.
_WINDOW = np.outer(
    *(np.minimum(np.arange(n) - 3, n - 4 - np.arange(n)).clip(0, 6) for n in COMPARED_SIZE[::-1])
).astype(np.float32)
# A blur is the same in opposite directions, so half of its taps are sought.
_TAPS = np.indices((_SIDE, _SIDE)).reshape(2, -1)[:, _SIDE**2 // 2 :] - _REACH
_APART, _ACROSS = (tuple(_TAPS[:, :, None] + sign * _TAPS[:, None]) for sign in (-1, 1))


def _spectrum(image_rgb: Array) -> Array:
    """Of a picture's detail, scaled to unit length."""
    tones = cv2.log(cv2.cvtColor(image_rgb, cv2.COLOR_RGB2GRAY) + _DARK)
    detail = (tones - cv2.blur(tones, (_SIDE, _SIDE))) * _WINDOW
    return cv2.dft(detail / np.float32(cv2.norm(detail) + 1e-3))


def _correlation(first: Array, second: Array) -> Array:
    """Of two spectra's pictures, at every shift."""
    product = cv2.mulSpectrums(first, second, 0, conjB=True)
    return cv2.idft(product, flags=cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT)


def _blur(own: Array, shared: Array) -> tuple[float, Array]:
    """How like the other a picture can be made by a blur, and that blur's kernel."""
    normal = own[_APART] + own[_ACROSS] + 2 * _RIDGE * np.eye(len(shared))
    taps, kept = np.zeros(len(shared)), np.arange(len(shared))
    # Least squares, again without the taps that would sharpen.
    while len(kept) and (fit := np.linalg.solve(normal[kept][:, kept], shared[kept])).min() <= 0:
        kept = kept[fit > 0]
    if len(kept):
        taps[kept] = fit
    else:  # the pictures share no detail, so no blur helps
        taps[0] = 1
    kernel = np.concatenate([taps[:0:-1], 2 * taps[:1], taps[1:]]) / (2 * taps.sum())
    return float(taps @ shared), kernel.reshape(_SIDE, _SIDE)


def equally_sharp(first_rgb: Array, second_rgb: Array) -> list[Array]:
    """Two float32 pictures, of which the sharper is blurred until it is most like the other."""
    pair = [first_rgb, second_rgb]
    first, second = map(_spectrum, pair)
    cross = _correlation(first, second)
    shared = cross[tuple(_TAPS)] + cross[tuple(-_TAPS)]
    fits, kernels = zip(*(_blur(_correlation(x, x), shared) for x in (first, second)), strict=True)
    sharper = int(np.argmax(fits))
    pair[sharper] = cv2.filter2D(pair[sharper], -1, kernels[sharper])
    return pair
