"""What is measured once of a deck's pictures: their entries, and how well their symbols show."""

from functools import lru_cache

import cv2
import numpy as np

from magicfold.box.card_picture import CardPicture
from magicfold.errors import MagicfoldError
from magicfold.models.card_maps import COMPARED_SIZE
from magicfold.models.pixels import Array, median, transformed
from magicfold.vision.cards.outlines import to_box
from magicfold.vision.cards.survey import survey_picture
from magicfold.vision.cards.twins import burnt_entries, symbol_strengths
from magicfold.words import tr

_PLAIN = 0.024  # a `symbol_strengths` that nine in ten calibration decks pass
_SAMPLE, _MOSTLY = 6, 0.75  # pictures, and a share of them


def upright(picture: CardPicture) -> Array:
    image = picture.image_rgb()
    return image if len(image) >= image.shape[1] else np.ascontiguousarray(np.rot90(image))


@lru_cache(maxsize=1024)
def compared(picture: CardPicture) -> Array:
    """In the comparer's pixels."""
    try:
        return cv2.resize(upright(picture), COMPARED_SIZE, interpolation=cv2.INTER_AREA)
    except MagicfoldError as error:
        message = tr(
            'The deck\'s picture of "{card}" is damaged. Scan that card again.', card=picture.card
        )
        raise MagicfoldError(message, code="damaged_deck") from error


@lru_cache(maxsize=1024)
def entries_of(picture: CardPicture) -> Array:
    """The corners of its entries, in the comparer's pixels."""
    _, card = survey_picture(upright(picture))
    return transformed(to_box(card.corners_xy, COMPARED_SIZE), card.entries_xy)


def _symbols(picture: CardPicture) -> int:
    return sum(entry.symbol is not None for entry in picture.card.entries)


@lru_cache(maxsize=1024)
def has_lost_a_symbol(picture: CardPicture) -> bool:
    """Whether the scan was so bright that fewer entries show than the card's name has symbols."""
    spare = max(0, len(entries_of(picture)) - _symbols(picture))
    return burnt_entries(compared(picture), entries_of(picture)) > spare


def _is_laid_out(picture: CardPicture) -> bool:
    return len(entries_of(picture)) == len(picture.card.entries)


def _faintness(pictures: tuple[CardPicture, ...]) -> float:
    strengths = [
        strength
        for each in filter(_is_laid_out, pictures)
        for strength in symbol_strengths(compared(each), entries_of(each))[: _symbols(each)]
    ]
    return max(0, 1 - float(median(np.array(strengths or [_PLAIN]))) / _PLAIN)


@lru_cache(maxsize=8)
def faintness(pictures: tuple[CardPicture, ...]) -> float:
    """From 0 to 1, for a deck whose symbols barely stand out, so that any two look alike.

    One card cannot tell, since the middle of a solid symbol is blank too. Nor can a deck whose
    names do not follow its pictures. A few cards clear most decks.
    """
    if not _faintness(pictures[:_SAMPLE]) or np.mean([*map(_is_laid_out, pictures)]) < _MOSTLY:
        return 0
    return _faintness(pictures)
