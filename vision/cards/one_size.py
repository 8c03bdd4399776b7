"""Mends outlines that ran out onto the table. The cards of a scan are all of one size."""

import numpy as np

from magicfold.models.pixels import UNIT_SQUARE, Array, side_lengths
from magicfold.vision.cards.outlines import sides_of
from magicfold.vision.cards.survey import Survey, survey
from magicfold.vision.photo.pyramid import Pyramid

_NEIGHBOURS = 5  # the nearest cards, which perspective changes about alike
_ODD = 0.07  # the log of a side's ratio to the usual one


def _oddness(corners_xy: Array, usual: Array) -> float:
    """`usual` holds the short side and the long one."""
    lengths = side_lengths(corners_xy).reshape(2, 2)
    return float(np.abs(np.log(lengths[:, np.argsort(lengths.sum(0))] / usual)).max())


def _from_corner(corners_xy: Array, usual: Array) -> Array:
    """An outline of the usual size that shares the first corner, and the way its sides run."""
    sides = corners_xy[[1, 3]] - corners_xy[0]
    lengths = usual[np.argsort(sides_of(corners_xy))]
    sides *= (lengths / np.linalg.norm(sides, axis=1))[:, None]
    outline_xy: Array = corners_xy[0] + UNIT_SQUARE @ sides
    return outline_xy


def _mended(photo: Pyramid, card: Survey, usual: Array) -> Survey:
    if (oddness := _oddness(card.corners_xy, usual)) < _ODD:
        return card
    starts = (_from_corner(np.roll(card.corners_xy, turn, 0), usual) for turn in range(4))
    tries = [survey(photo, start, looks=1) for start in starts]
    best = min(tries, key=lambda each: _oddness(each.corners_xy, usual) - each.belief / 10)
    return best if _oddness(best.corners_xy, usual) < 0.6 * oddness else card


def of_one_size(photo: Pyramid, cards: list[Survey]) -> list[Survey]:
    if len(cards) <= _NEIGHBOURS:
        return cards
    centers_xy = np.array([card.corners_xy.mean(0) for card in cards])
    sides = np.sort([sides_of(card.corners_xy) for card in cards])
    nearest = np.linalg.norm(centers_xy[:, None] - centers_xy, axis=2).argsort()
    usual = np.median(sides[nearest[:, 1 : _NEIGHBOURS + 1]], axis=1)
    return [_mended(photo, *each) for each in zip(cards, usual, strict=True)]
