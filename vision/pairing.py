"""Which card belongs to which fold. Only their places decide, never what either shows."""

from collections.abc import Sequence

import cv2
import numpy as np

from magicfold.models.pixels import UNIT_SQUARE, Array, side_lengths
from magicfold.reading import Reading
from magicfold.vision.cards.outlines import reading_order
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.photo.pyramid import cell_width

# Gaps run from edge to edge, in widths of a cell or of the card, whichever is larger.
REACH = 2.0  # a card farther than this is nobody's claim
# One gap is clearly the smaller if the other passes it by this factor, and by this much more.
_CLEAR_FACTOR, _CLEAR_MARGIN = 1.5, 0.4
_ROW_HEIGHT = 0.36  # of the photo: a table has up to three rows of folds
_ENTRIES_SHARE = 0.7  # of a card, at most, is its entries; cloth taken for a card fills all of it


def is_printed_on_a_card(reading: Reading, cards: Sequence[SeenCard]) -> bool:
    """Whether these cells are a card's own entries, which would always match that card."""
    corners_xy = _cells_xy(reading).reshape(-1, 2).astype(np.float32)
    area = cv2.contourArea(cv2.convexHull(corners_xy))
    for card in cards:
        card_xy = np.array(card.corners_xy, np.float32)
        is_within = all(_depth(card_xy, cell.mean(0)) > 0 for cell in _cells_xy(reading))
        if is_within and (card.sure or area < _ENTRIES_SHARE * cv2.contourArea(card_xy)):
            return True
    return False


def cards_beside(
    readings: Sequence[Reading], cards: Sequence[SeenCard], size_xy: tuple[int, int]
) -> list[tuple[list[SeenCard], bool]]:
    """For each fold, the cards that may be its claim, nearest first, and whether that is settled.

    It is settled when one card is clearly the fold's nearest, and the fold clearly that card's.
    """
    cells = [_cells_xy(reading) * size_xy for reading in readings]
    outlines = [cv2.convexHull(each.reshape(-1, 2).astype(np.float32)) for each in cells]
    # The card finder can take a patch of cloth for a card, but it cannot name one.
    cards = [
        card
        for card in cards
        if card.sure
        or all(_depth(line, np.multiply(card.center_xy, size_xy)) < 0 for line in outlines)
    ]
    gaps = np.empty((len(readings), len(cards)))
    for fold, number in np.ndindex(gaps.shape):
        card_xy = np.multiply(cards[number].corners_xy, size_xy).astype(np.float32)
        width = side_lengths(card_xy).min()
        gaps[fold, number] = _gap(outlines[fold], card_xy) / max(cell_width(cells[fold]), width)

    # A card is a fold's candidate unless another fold is clearly nearer to it.
    eligible = (gaps <= REACH) & _rivals(gaps, gaps.min(axis=0, initial=np.inf))
    claims = []
    for own_gaps, own in zip(gaps, eligible, strict=True):
        near = own & _rivals(own_gaps, own_gaps[own].min(initial=np.inf))
        order = [number for number in np.argsort(own_gaps) if near[number]]
        settled = len(order) == 1 and eligible[:, order[0]].sum() == 1
        claims.append(([cards[number] for number in order], bool(settled)))
    return claims


def in_rows(readings: Sequence[Reading]) -> list[int]:
    """The folds' numbers, in rows from the top left."""
    centers_xy = [_cells_xy(reading).mean(axis=(0, 1)) for reading in readings]
    return reading_order([center + _ROW_HEIGHT * (UNIT_SQUARE - 0.5) for center in centers_xy])


def _rivals(gaps: Array, least: Array) -> Array:
    """Which of these gaps are not clearly larger than the least."""
    return np.asarray(gaps < _CLEAR_FACTOR * least + _CLEAR_MARGIN)


def _cells_xy(reading: Reading) -> Array:
    return np.array([cell.corners_xy for row in reading.grid for cell in row])


def _depth(outline_xy: Array, point_xy: Array) -> float:
    """How far inside the outline the point is; negative outside."""
    return cv2.pointPolygonTest(outline_xy, (float(point_xy[0]), float(point_xy[1])), True)


def _gap(first_xy: Array, second_xy: Array) -> float:
    """Between two convex outlines. The nearest points include a corner of one of them."""
    pairs = ((first_xy, second_xy), (second_xy, first_xy))
    deepest = max(_depth(one, corner) for one, other in pairs for corner in other.reshape(-1, 2))
    return max(0.0, -deepest)
