"""What the card comparer is given: two aligned pictures, with light and focus taken out."""

import cv2
import numpy as np

from magicfold.models.card_focus import equally_sharp
from magicfold.models.card_maps import COMPARED_SIZE
from magicfold.models.pixels import Array

_COARSE = (COMPARED_SIZE[0] // 4, COMPARED_SIZE[1] // 4)
_SHADE = (11, 11)  # coarse pixels over which a shadow may change; wider than an entry
BLACK = 25  # of 255, added before any ratio, since a dark channel is mostly noise
_BURNT = 247
_STIFFNESS = 1e-3


def _coarse(image: Array) -> Array:
    return cv2.resize(image, _COARSE, interpolation=cv2.INTER_AREA)


def _gains(source: Array, target: Array) -> Array:
    """For each channel, from the places that are bright in both."""
    source, target = (each.reshape(-1, 3) + BLACK for each in (source, target))
    bright = np.minimum(source.sum(1) / source.mean(), target.sum(1) / target.mean())
    ratios = np.sort((target / source)[bright >= np.sort(bright)[len(bright) // 3]], 0)
    middle: Array = ratios[len(ratios) // 2]
    return middle


def _terms(image: Array) -> Array:
    tones = (image.reshape(-1, 3) + BLACK) / 255
    return np.hstack([tones, tones * tones, np.ones_like(tones[:, :1])])


def _relit(source: Array, target: Array) -> Array:
    """`source` as the light, shadows and tone curve of `target` would show it."""
    small, wanted = _coarse(source), _coarse(target)
    terms = _terms(small)
    plain = np.eye(terms.shape[1], 3, dtype=np.float32) * _gains(small, wanted) * 255
    ridge = np.eye(len(plain), dtype=np.float32) * _STIFFNESS * len(terms)
    wanted, mixing, shade = wanted + BLACK, plain, np.ones_like(wanted)
    for _ in range(2):
        fitted = (terms @ mixing).reshape(wanted.shape).clip(BLACK / 2, 255 + BLACK)
        miss = np.square(fitted * shade - wanted).sum(2, keepdims=True)
        weights = 1 / (1 + miss / (miss.mean() + 20))
        shade = cv2.blur(wanted * weights, _SHADE) / cv2.blur(fitted * weights, _SHADE)
        weighted = terms.T * weights.ravel()
        unshaded = (wanted / shade).reshape(-1, 3)
        mixing = np.linalg.solve(weighted @ terms + ridge, weighted @ unshaded + ridge @ plain)
    tones = (source + BLACK) / 255
    mixed = cv2.transform(tones, mixing[[0, 1, 2, 6]].T) + cv2.transform(tones**2, mixing[3:6].T)
    relit: Array = (mixed * cv2.resize(shade, COMPARED_SIZE) - BLACK).clip(0, 255)
    return relit


def under_one_light(seen_rgb: Array, learned_rgb: Array) -> Array:
    """Nine channels: both pictures with their white at one level, and what no light explains.

    The fit behind the last three can explain away a twin whose only ink has another color, which
    the first six still show.
    """
    seen, learned = equally_sharp(seen_rgb.astype(np.float32), learned_rgb.astype(np.float32))
    small_seen, small_learned = _coarse(seen), _coarse(learned)
    gains = _gains(small_seen, small_learned)
    # What is burnt out cannot be brought back, so the other picture is relit to it.
    if (small_seen > _BURNT).sum() > (small_learned > _BURNT).sum():
        leftover = (seen - _relit(learned, seen)) * gains.mean()
    else:
        leftover = _relit(seen, learned) - learned
    seen = cv2.transform(seen, np.column_stack([np.diag(gains), BLACK * (gains - 1)]))
    brightest = np.sort(small_learned.max(2), None)
    level = 200 / (brightest[len(brightest) * 9 // 10] + 1)
    pair: Array = cv2.merge([seen, learned, leftover]) * level
    return pair
