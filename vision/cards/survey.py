"""A close look at each card: its exact outline, its entries and clouds, and what lies on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from magicfold.models import card_maps, card_nets
from magicfold.models.card_maps import SURVEY_MARGIN, SURVEY_SIZE, SURVEY_UNIT, SURVEYED_XY
from magicfold.models.pixels import UNIT_SQUARE, Array, median, traced_back
from magicfold.models.quads import STRIDE
from magicfold.vision.cards.outlines import (
    from_top_left,
    holds,
    long_side_up,
    overlap,
    reading_order,
    rough_outlines,
    sides_of,
    to_box,
)
from magicfold.vision.locate.peaks import peaks
from magicfold.vision.photo.pyramid import Pyramid

# Chosen on calibration photos.
_IS_A_CARD, _IS_SOME_CARD = 1.3, 1.45  # the finder's heat and the surveyor's belief, added
_PART_OF_A_CARD, _WIDER = 0.3, 1.15  # a belief, and a factor
_OBLONG = 1.2
_ODD_SIZE = 0.55  # the log of a ratio
_SETTLED = 3.5  # pixels of the survey that a corner may move without a second look
_FAINT_ENTRY, _AN_ENTRY, _CLEAR_ENTRY = 0.2, 0.38, 0.5
_A_CLOUD, _ORNAMENT = 0.25, 0.6  # a heat, and a share of the clearest cloud's
_MOST_MARKS = 32  # entries or clouds; it bounds the time of a confusing picture
_COVERED_SHARE = 0.012  # of the card's middle

_SIDES_AT_CORNERS = np.array([(0, 3), (0, 1), (2, 1), (2, 3)])  # the level one, then the upright
_POINTS = np.stack(np.meshgrid(*(np.arange(1.5, side, STRIDE) for side in SURVEY_SIZE)), -1)
_DEPTH = np.minimum(_POINTS - SURVEYED_XY[0], SURVEYED_XY[2] - _POINTS).min(-1)


@dataclass(frozen=True, eq=False)
class SurveyedCard:
    """One card, in the photo's pixels. Outlines run clockwise from the top left.

    Its marks are taken from the surveyor's `maps` when asked for: a learned card needs few of them.
    """

    corners_xy: Array
    belief: float
    maps: Array
    to_view: Array  # 3 × 3, from the photo's pixels
    photo_size_xy: Array

    @cached_property
    def pixels(self) -> float:
        """The length of the short side."""
        return float(sides_of(self.corners_xy).min())

    @cached_property
    def _entries(self) -> tuple[list[Array], bool]:
        boxes: list[Array] = []
        clear = True
        found = peaks(self.maps, card_maps.ENTRY, _FAINT_ENTRY, _MOST_MARKS)
        for heat, place_xy, mean in zip(*found, strict=True):
            center_xy = place_xy + SURVEY_UNIT * mean[card_maps.ENTRY_OFFSET]
            if holds(SURVEYED_XY, center_xy) and not any(holds(box, center_xy) for box in boxes):
                clear &= heat > _CLEAR_ENTRY
                if heat > _AN_ENTRY:
                    size_xy = 4 * SURVEY_UNIT * np.exp(mean[card_maps.ENTRY_SIZE])
                    boxes.append(center_xy + (UNIT_SQUARE - 0.5) * size_xy)
        return boxes, bool(clear)

    @cached_property
    def entries_xy(self) -> Array:
        """N × 4 × 2, in reading order."""
        boxes = [traced_back(self.to_view, box) for box in self._entries[0]]
        ordered = [from_top_left(boxes[place]) for place in reading_order(boxes)]
        return np.reshape(ordered, (-1, 4, 2))

    @property
    def all_entries(self) -> bool:
        """Whether it surely has no others."""
        return self._entries[1]

    @cached_property
    def clouds_xy(self) -> Array:
        """The clouds of a card are drawn alike, so a much fainter one is ornament."""
        heats, places_xy, _ = peaks(self.maps, card_maps.CLOUD, _A_CLOUD, _MOST_MARKS)
        return traced_back(self.to_view, places_xy[heats > _ORNAMENT * heats.max(initial=0)])

    @property
    def covered(self) -> bool:
        middle = _DEPTH > SURVEY_MARGIN / 2
        in_photo = traced_back(self.to_view, _POINTS[middle])
        beyond = ((in_photo < 0) | (in_photo > self.photo_size_xy)).any(1)
        return bool((beyond | (self.maps[card_maps.COVERED][middle] > 0.4)).mean() > _COVERED_SHARE)


@cache
def _band(axis: int, corner: int) -> tuple[Array, Array]:
    """The places along one side, and the matrix that fits a line's slope and start to them."""
    band = np.abs(_POINTS[..., axis] - SURVEYED_XY[corner, axis]) < 6
    band &= np.abs(_POINTS[..., 1 - axis] / SURVEY_SIZE[1 - axis] - 0.5) < 0.37
    return band, np.linalg.pinv(np.vander(_POINTS[band, 1 - axis], 2))


def _outline(maps: Array) -> Array:
    """Where four lines meet, each fitted to the places that a band of the map points at."""
    lines = []
    for axis, corner in ((1, 0), (0, 2), (1, 2), (0, 0)):  # top, right, bottom, left
        band, fit = _band(axis, corner)
        pointed = _POINTS[..., axis] + SURVEY_UNIT * maps[card_maps.TO_SIDE][axis]
        lines.append(fit @ pointed[band])
    (y_slope, x_slope), (y_start, x_start) = np.take(lines, _SIDES_AT_CORNERS, 0).T
    y = (y_slope * x_start + y_start) / (1 - y_slope * x_slope)
    return np.array([x_slope * y + x_start, y]).T


def survey(photo: Pyramid, corners_xy: Array, *, looks: int = 2) -> SurveyedCard:
    """Look at the card with about these corners, and again while they still move much."""
    corners_xy = long_side_up(corners_xy)
    for _ in range(looks):
        matrix = to_box(corners_xy, SURVEY_SIZE, SURVEY_MARGIN)
        maps = card_nets.survey(photo.view(matrix, SURVEY_SIZE, padded=True))
        belief = float(maps[card_maps.ON_CARD][_DEPTH > 4].mean())
        step = np.clip(_outline(maps) - SURVEYED_XY, -SURVEY_MARGIN, SURVEY_MARGIN)
        corners_xy = traced_back(matrix, SURVEYED_XY + step)
        if np.abs(step).max() < _SETTLED or belief < 0.1:
            break
    return SurveyedCard(from_top_left(corners_xy), belief, maps, matrix, photo.size_xy)


def survey_picture(image_rgb: Array) -> tuple[Pyramid, SurveyedCard]:
    """For a card that is straightened already, and fills its picture."""
    photo = Pyramid(image_rgb)
    corners_xy = UNIT_SQUARE * photo.size_xy - 0.5
    return photo, replace(survey(photo, corners_xy, looks=1), corners_xy=corners_xy)


def _is_a_card(close: SurveyedCard, heat: float) -> bool:
    """Without clear entries it may be another game's card, but also a carpet's cell."""
    oblong = sides_of(close.corners_xy).max() > _OBLONG * close.pixels
    if oblong and heat + close.belief > _IS_SOME_CARD:
        return True
    return heat + close.belief > _IS_A_CARD and close.all_entries and len(close.entries_xy) > 0


def surveys(
    photo: Pyramid, long_sides: Sequence[int], known: Sequence[SurveyedCard] = ()
) -> list[SurveyedCard]:
    """The `known` cards and all others that looks of these sizes find, in rows."""
    rough = [found for long_side in long_sides for found in rough_outlines(photo, long_side)]
    cards = list(known)

    def is_new(corners_xy: Array) -> bool:
        return not any(overlap(corners_xy, card.corners_xy) for card in cards)

    def is_odd(corners_xy: Array) -> bool:
        """The cards of one photo are of one size, but for its perspective."""
        usual = median(np.array([card.pixels for card in cards])) if len(cards) > 2 else None
        return bool(usual and abs(np.log(sides_of(corners_xy).min() / usual)) > _ODD_SIZE)

    for heat, corners_xy in sorted(rough, key=lambda found: -found[0]):
        if is_new(corners_xy) and not is_odd(corners_xy):
            close = survey(photo, corners_xy)
            if close.belief > _PART_OF_A_CARD and not _is_a_card(close, heat):
                # The outline may have stopped at a frame on the card.
                middle_xy = close.corners_xy.mean(0)
                close = survey(photo, middle_xy + _WIDER * (close.corners_xy - middle_xy))
            if _is_a_card(close, heat) and is_new(close.corners_xy):
                cards.append(close)
    cards = [card for card in cards if not is_odd(card.corners_xy)]
    return [cards[place] for place in reading_order([card.corners_xy for card in cards])]
