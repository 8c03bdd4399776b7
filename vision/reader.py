"""The one way from a photo to a scene. Pixels end here.

Where a card lies can tell that a cloth is only its print. What a card asks never bears on which
icons a fold is read as, nor a fold on which card is named.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from magicfold.box.carpet import Carpet
from magicfold.errors import LimitError
from magicfold.models.pixels import Array
from magicfold.reading import Reading
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.identify.gallery import gallery_of
from magicfold.vision.locate.cloths import Located, locate, locate_all, look_closely
from magicfold.vision.pairing import card_of_one_fold, claims_on_a_table, is_a_print, is_printed_on
from magicfold.vision.photo.decode import Photo, decode
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.scene import Box, Scene, SeenFold
from magicfold.vision.verify.conditions import only_a_card, with_true_cause
from magicfold.vision.verify.decision import Risks, verify
from magicfold.vision.verify.looks import examine
from magicfold.words import tr

if TYPE_CHECKING:
    from magicfold.vision.cards.survey import SurveyedCard

# A photo's long side. At the second, a cell of 3% of the frame's width has the identifier's 48
# pixels, and the code on a card of a tenth of it can be read.
FOLD_LONG_SIDE, TABLE_LONG_SIDE = 1000, 1600
MOST_FOLDS = 12


def observe(
    photo: Photo,
    boxes: Sequence[Box],
    *,
    whole_table: bool = False,
    others: Callable[[], Sequence[Carpet]] = tuple,
) -> Scene:
    """The fold in the middle of a photo, or every fold of a `whole_table`, with its cards.

    Each fold is read on whichever box's carpet it is of. `others` gives the carpets to offer for a
    fold that is of none.
    """
    is_fine = whole_table or any(box.reads_cards for box in boxes)
    pyramid = Pyramid(decode(photo, long_side=TABLE_LONG_SIDE if is_fine else FOLD_LONG_SIDE))
    cards = _Cards(pyramid, whole_table)
    if not whole_table:
        if (cloth := locate(pyramid)).rivals:
            cloth = _without_prints(cloth, cards.named(boxes[0]), pyramid.size_xy)
        fold = read_fold(pyramid, cloth, boxes, others)
        if fold.reading.status == "retake" and cloth.grid and cards.is_print(cloth.grid.cells_xy):
            fold = replace(fold, reading=only_a_card(pyramid, cloth.grid), other_carpet=None)
        return Scene(pyramid.image_rgb, (card_of_one_fold(fold, cards.of, pyramid.size_xy),))
    cloths = locate_all(pyramid, cards.is_print)
    found = [read_fold(pyramid, cloth, boxes, others) for cloth in cloths]
    folds = claims_on_a_table(found, cards.of, pyramid.size_xy)
    if len(folds) > MOST_FOLDS:
        raise LimitError(
            tr(
                "The photo shows {number} folds, and at most {most_folds} are judged at once. "
                "Photograph the table in parts.",
                number=len(folds),
                most_folds=MOST_FOLDS,
            ),
            code="too_many_folds",
        )
    return Scene(pyramid.image_rgb, tuple(folds))


class _Cards:
    """The cards of one photo: found when first needed, and named once for each box."""

    def __init__(self, photo: Pyramid, whole_table: bool) -> None:
        self._photo, self._whole_table = photo, whole_table
        self._named: dict[Box, Sequence[SeenCard]] = {}

    @cached_property
    def _outlines(self) -> "list[SurveyedCard]":
        # Imported late, so that a verdict on a named card starts without the card reader.
        from magicfold.vision.cards.naming import card_outlines

        return card_outlines(self._photo, small=self._whole_table)

    def named(self, box: Box) -> Sequence[SeenCard]:
        from magicfold.vision.cards.naming import name_cards

        if box not in self._named:
            self._named[box] = name_cards(self._photo, self._outlines, box.carpet, box.deck)
        return self._named[box]

    def of(self, box: Box) -> Sequence[SeenCard]:
        return self.named(box) if box.reads_cards else ()

    def is_print(self, cells_xy: Array) -> bool:
        return any(is_printed_on(cells_xy, card.corners_xy) for card in self._outlines)


def _without_prints(cloth: Located, cards: Sequence[SeenCard], size_xy: Array) -> Located:
    """Of the cloths about the middle, those that are not the print on a card."""
    real = [
        each
        for each in (cloth, *cloth.rivals)
        if not (each.grid and is_a_print(each.grid.cells_xy / size_xy, cards))
    ]
    return replace(real[0], rivals=tuple(real[1:])) if real and real[0].grid else cloth


def read_fold(
    photo: Pyramid, cloth: Located, boxes: Sequence[Box], others: Callable[[], Sequence[Carpet]]
) -> SeenFold:
    """A located cloth, read on the carpet that fits it best."""
    look = cache(look_closely)  # a second look is the same for every carpet

    def read_on(carpets: Sequence[Carpet]) -> tuple[int, Reading]:
        tried = []
        for place, carpet in enumerate(carpets):
            longest = max(carpet.layout.rows, carpet.layout.columns)
            evidence = examine(photo, cloth, gallery_of(carpet), longest, look=look)
            reading = verify(evidence, carpet.layout, Risks())
            if reading.status == "ok" or cloth.grid is None:
                return place, reading
            tried.append((place, reading))
        return min(tried, key=lambda each: _doubt(each[1]))

    place, reading = read_on([box.carpet for box in boxes])
    fold = SeenFold(boxes[place], with_true_cause(reading, photo, cloth.grid), place=place)
    if reading.reason_code == "unknown_carpet" and (carpets := others()):
        place, other = read_on(carpets)
        if other.shape_certain and any(cell.sure for row in other.grid for cell in row):
            return replace(fold, reading=reading, other_carpet=carpets[place])
    return fold


def _doubt(reading: Reading) -> tuple[bool, bool, int]:
    """Of two printings of one design, the wrong one tends to leave cells unsure."""
    unsure = sum(not cell.sure for row in reading.grid for cell in row)
    return reading.reason_code == "unknown_carpet", not reading.shape_certain, unsure
