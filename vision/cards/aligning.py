"""Lays a learned picture on a card in a photo, to a fraction of a pixel."""

import cv2
import numpy as np

from magicfold.models.card_maps import COMPARED_SIZE
from magicfold.models.pixels import UNIT_SQUARE, Array, traced_back, transformed
from magicfold.vision.cards.outlines import straightened, to_box
from magicfold.vision.photo.pyramid import Pyramid

SIZE = (COMPARED_SIZE[0] // 2, COMPARED_SIZE[1] // 2)
_CORNERS = (UNIT_SQUARE * SIZE - 0.5).astype(np.float32)
_INNER = np.s_[2:-2, 2:-2]  # the table may show in the rest
_MARGIN = 6  # pixels around the card, which is as far as a corner may move
_MOST_STEPS, _STILL = 12, 0.06
_STIFFNESS, _HOLD = 0.02, 0.5  # keep a corner on the card's own where the card is blank


def relief(image_rgb: Array, reach: float) -> Array:
    """The picture without its light: the log of each channel, less its mean within `reach`."""
    tones = cv2.log(image_rgb.astype(np.float32) + 25)
    side = int(2 * reach) | 1
    return cv2.GaussianBlur(tones - cv2.blur(tones, (side, side)), (0, 0), 0.8)


def _matrix(shifts_xy: Array) -> Array:
    return cv2.getPerspectiveTransform(_CORNERS, _CORNERS + shifts_xy.astype(np.float32))


def _motions() -> Array:
    """x and y × 8 × values: how each pixel moves with each coordinate of each corner."""
    points = np.stack(np.meshgrid(*map(np.arange, SIZE)), -1)[_INNER].reshape(-1, 2)
    moved = [transformed(_matrix(0.1 * one.reshape(4, 2)), points) - points for one in np.eye(8)]
    return np.ascontiguousarray(np.moveaxis(np.repeat(moved, 3, 1), 2, 0) * 10, np.float32)


_MOTIONS = _motions()


def aligned(photo: Pyramid, corners_xy: Array, learned_rgb: Array) -> Array:
    """The corners at which the photo best shows the learned picture. What differs has no say."""
    learned = relief(cv2.resize(learned_rgb, SIZE, interpolation=cv2.INTER_AREA), 4)
    across, down = (cv2.Sobel(learned, -1, x, 1 - x, ksize=1)[_INNER].ravel() / 2 for x in (1, 0))
    effects = across * _MOTIONS[0] + down * _MOTIONS[1]
    wanted = learned[_INNER].ravel()
    size = (SIZE[0] + 2 * _MARGIN, SIZE[1] + 2 * _MARGIN)
    view = straightened(photo, corners_xy, (2 * size[0], 2 * size[1]), 2 * _MARGIN)
    view = cv2.resize(view, size, interpolation=cv2.INTER_AREA)
    shifts_xy = np.zeros((4, 2))
    for _ in range(_MOST_STEPS):
        matrix, flags = _matrix(shifts_xy + _MARGIN), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        seen = relief(cv2.warpPerspective(view, matrix, SIZE, flags=flags), 4)[_INNER].ravel()
        miss = wanted - seen * np.sqrt((wanted @ wanted) / (seen @ seen + 1e-6))
        usual = 2 * (miss @ miss) / len(miss) + 1e-6
        weighted = effects * (usual / (usual + miss * miss))
        normal = weighted @ effects.T
        stiffness = _STIFFNESS * normal.trace() / 8 + 1e-6
        pull = weighted @ miss - _HOLD * stiffness * shifts_xy.ravel()
        step = 1.4 * cv2.solve(normal + stiffness * np.eye(8), pull[:, None])[1].reshape(4, 2)
        shifts_xy = np.clip(shifts_xy + step, -_MARGIN, _MARGIN)
        if np.abs(step).max() < _STILL:
            break
    return traced_back(to_box(corners_xy, size, _MARGIN), _CORNERS + shifts_xy + _MARGIN)
