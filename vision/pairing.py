"""Which card belongs to which fold. Only their places decide, never what either shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from magicfold.card import MAX_ENTRIES
from magicfold.models.pixels import UNIT_SQUARE, Array, side_lengths
from magicfold.reading import Reading
from magicfold.vision.cards.outlines import reading_order
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.photo.pyramid import cell_width
from magicfold.vision.scene import Box, CardsBeside, SeenFold
from magicfold.vision.verify.decision import refused

CardsOf = Callable[[Box], Sequence[SeenCard]]

# Gaps run from edge to edge, in widths of a cell or of the card, whichever is larger.
REACH = 2.0  # a card farther than this is nobody's claim
# One gap is clearly the smaller if the other passes it by this factor, and by this much more.
_CLEAR_FACTOR, _CLEAR_MARGIN = 1.5, 0.4
_ROW_HEIGHT = 0.36  # of the photo: a table has up to three rows of folds
_ENTRIES_SHARE = 0.7  # of a card, at most, is its entries; cloth taken for a card fills all of it


def card_of_one_fold(fold: SeenFold, cards_of: CardsOf, size_xy: Array) -> SeenFold:
    """A photo's one fold, with its card."""
    if not fold.reading.shape_certain:
        return fold
    cards = cards_of(fold.box)
    if is_a_print(_cells_xy(fold.reading), cards):
        return replace(fold, reading=refused("card_only"))
    (beside,) = cards_beside([fold.reading], _off_the_cloth(cards, [fold]), size_xy)
    if not beside.cards:
        # A printed code is unmistakable, so with nothing nearer it counts anywhere in the photo.
        coded = {str(seen.card): seen for seen in cards if seen.source == "code" or seen.refusal}
        beside = CardsBeside(list(coded.values()), len(coded) == 1)
    return replace(fold, beside=beside)


def claims_on_a_table(found: list[SeenFold], cards_of: CardsOf, size_xy: Array) -> list[SeenFold]:
    """The cloths that are somebody's claim, each with its cards, in rows from the top left."""
    every = [
        each
        for each in found
        if each.reading.reason_code not in ("no_carpet", "card_only")
        and not is_a_print(_cells_xy(each.reading), cards_of(each.box))
    ]
    cloths = [each for each in every if not _is_unfinished(each.reading)]
    # Beside folds, what may be a token counts only if it has its own card.
    is_ours = any(each.reading.face for each in cloths)
    folds = [each for each in cloths if not _may_be_a_token(each.reading, is_ours)] or cloths
    specks = [each for each in cloths if each not in folds]
    claims: list[SeenFold] = []
    for box in {each.box for each in cloths}:
        cards = _off_the_cloth(cards_of(box), [each for each in every if each not in specks])
        own = _paired(folds, cards, size_xy)
        taken = [card for each in own for card in each.beside.cards]
        spare = [card for card in _off_the_cloth(cards, specks) if card not in taken]
        own += [each for each in _paired(specks, spare, size_xy) if _is_claimed(each)]
        claims += [each for each in own if each.box is box]
    if any(each.beside.settled for each in claims):
        # Where claims lie beside their cards, a heap with none was simply not finished.
        claims = [each for each in claims if each.beside.cards or each.reading.shape_certain]
    middles_xy = [_cells_xy(each.reading).mean(axis=(0, 1)) for each in claims]
    order = reading_order([middle + _ROW_HEIGHT * (UNIT_SQUARE - 0.5) for middle in middles_xy])
    return [claims[number] for number in order]


def _paired(folds: list[SeenFold], cards: Sequence[SeenCard], size_xy: Array) -> list[SeenFold]:
    besides = cards_beside([fold.reading for fold in folds], cards, size_xy)
    return [replace(fold, beside=beside) for fold, beside in zip(folds, besides, strict=True)]


def _is_claimed(speck: SeenFold) -> bool:
    """A single cell beside an unknown card may be a token beside the draw pile."""
    beside = speck.beside
    return beside.card is not None or (beside.settled and _cell_count(speck.reading) > 1)


def _is_unfinished(reading: Reading) -> bool:
    """It shows more cells than any card asks for, even if a doubtful row of them is none."""
    return _cell_count(reading) > MAX_ENTRIES + (0 if reading.shape_certain else 2)


def _may_be_a_token(reading: Reading, table_is_ours: bool) -> bool:
    """It has no known cell. Nor has a strange carpet, which is likelier where no fold is read."""
    if reading.reason_code == "unknown_carpet":
        return table_is_ours
    return not any(cell.sure for row in reading.grid for cell in row)


def is_printed_on(cells_xy: Array, card_xy: Array, share: float = _ENTRIES_SHARE) -> bool:
    """Whether these cells are a card's own entries, which would always match that card."""
    card_xy = card_xy.astype(np.float32)
    if not all(_depth(card_xy, middle_xy) > 0 for middle_xy in cells_xy.mean(1)):
        return False
    return cv2.contourArea(_hull(cells_xy)) < share * cv2.contourArea(card_xy)


def is_a_print(cells_xy: Array, cards: Sequence[SeenCard]) -> bool:
    """A card that is named is no cloth, so cells within it are its print, whatever their size."""
    return any(
        is_printed_on(cells_xy, np.array(card.corners_xy), np.inf if card.sure else _ENTRIES_SHARE)
        for card in cards
    )


def _off_the_cloth(cards: Sequence[SeenCard], cloths: Sequence[SeenFold]) -> list[SeenCard]:
    """A patch of cloth can be taken for a card, and its cells read as entries, but not named."""
    outlines = [_hull(_cells_xy(each.reading)) for each in cloths]
    return [
        card
        for card in cards
        if card.is_named or all(_depth(line, np.array(card.center_xy)) < 0 for line in outlines)
    ]


def cards_beside(
    readings: Sequence[Reading], cards: Sequence[SeenCard], size_xy: Array
) -> list[CardsBeside]:
    """For each fold, the cards that may be its claim, nearest first, and whether that is settled.

    It is settled when one card is clearly the fold's nearest, and the fold clearly that card's.
    """
    cells = [_cells_xy(reading) * size_xy for reading in readings]
    outlines = [_hull(each) for each in cells]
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
        claims.append(CardsBeside([cards[number] for number in order], bool(settled)))
    return claims


def _rivals(gaps: Array, least: Array) -> Array:
    """Which of these gaps are not clearly larger than the least."""
    return np.asarray(gaps < _CLEAR_FACTOR * least + _CLEAR_MARGIN)


def _cell_count(reading: Reading) -> int:
    return sum(map(len, reading.grid))


def _cells_xy(reading: Reading) -> Array:
    return np.array([cell.corners_xy for row in reading.grid for cell in row])


def _hull(cells_xy: Array) -> Array:
    return cv2.convexHull(cells_xy.reshape(-1, 2).astype(np.float32))


def _depth(outline_xy: Array, point_xy: Array) -> float:
    """How far inside the outline the point is; negative outside."""
    return cv2.pointPolygonTest(outline_xy, (float(point_xy[0]), float(point_xy[1])), True)


def _gap(first_xy: Array, second_xy: Array) -> float:
    """Between two convex outlines. The nearest points include a corner of one of them."""
    pairs = ((first_xy, second_xy), (second_xy, first_xy))
    deepest = max(_depth(one, corner) for one, other in pairs for corner in other.reshape(-1, 2))
    return max(0.0, -deepest)
