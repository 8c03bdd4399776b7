"""Which cards lie in a photo: by their codes, else as learned cards, else by reading them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from magicfold import card_code
from magicfold.box.card_picture import LONG_SIDE, CardPicture
from magicfold.box.carpet import Carpet
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.models.pixels import Array
from magicfold.solver.demands import demands
from magicfold.vision.cards import qr
from magicfold.vision.cards.one_size import of_one_size
from magicfold.vision.cards.outlines import from_top_left, holds, sides_of, straightened
from magicfold.vision.cards.reading import CardReading, read_cards
from magicfold.vision.cards.recognizing import (
    LIKELY_CARD,
    SAME_CARD,
    SAME_IN_A_SCAN,
    matches,
    recognized,
)
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.cards.survey import Survey, survey_picture, surveys
from magicfold.vision.photo.pyramid import Pyramid

# Long sides of the finder's looks. Beside one fold, a card's short side is from a twentieth of the
# photo's long side to over half of it; on a whole table, from a thirtieth. The far looks are taken
# where the table's find no card, or one under `_FAR_CARD` of the photo.
_LOOKS, _TABLE_LOOKS, _FAR_LOOKS, _FAR_CARD = (320, 128), (448, 160), (608, 224), 0.05
_SCAN_LOOKS = (576, 288, 128)  # from a whole box in one photo to a single card
_LEAST_PIXELS = 40  # across a card, below which twins blur into one another
_SCANNED_PIXELS = 200  # across a card, from which on `SAME_IN_A_SCAN` holds
_TRIAL_CARDS = 8
_NOT_LEARNED = "This card is not clearly one that the deck has learned."
_NAMED_ONCE = "This card has been named only once. Name it again, and the deck knows it."


@dataclass(frozen=True, eq=False)
class Sighting:
    """A card on its way to a name. `likely` is a picture of the deck that it nearly matches."""

    photo: Pyramid
    survey: Survey
    seen: SeenCard
    likely: CardPicture | None = None


def _seen(photo: Pyramid, corners_xy: Array) -> SeenCard:
    sides = sides_of(corners_xy)
    width, height = np.maximum(sides / sides.max() * LONG_SIDE, LONG_SIDE / 4).round().astype(int)
    shares = (corners_xy + 0.5) / photo.size_xy
    picture = straightened(photo, corners_xy, (int(width), int(height)))
    return SeenCard(tuple((float(x), float(y)) for x, y in shares), picture)


def _by_code(seen: SeenCard, code: str, layout: Layout) -> SeenCard:
    try:
        return replace(seen, card=card_code.decode(code, layout), sure=True, source="code")
    except MagicfoldError as error:
        return replace(seen, source="code", doubt=error.message, refusal=error)


def _sighting(
    photo: Pyramid, survey: Survey, deck: PicturedDeck, limit: float = SAME_CARD
) -> Sighting:
    """The card, named if its code or its learned picture tells."""
    seen = replace(_seen(photo, survey.corners_xy), clouds=survey.clouds)
    if code := qr.code_on_card(photo, survey.corners_xy):
        return Sighting(photo, survey, _by_code(seen, code, deck.layout))
    found = (
        matches(photo, survey.corners_xy, deck.pictures) if survey.pixels > _LEAST_PIXELS else []
    )
    if (picture := recognized(found, limit)) and not picture.provisional:
        seen = replace(seen, card=picture.card, sure=True, source="learned")
    elif code := qr.code_on_card(photo, survey.corners_xy, sharpened=True):
        seen = _by_code(seen, code, deck.layout)
    return Sighting(photo, survey, seen, recognized(found, LIKELY_CARD))


def laid_out(photo: Pyramid, deck: PicturedDeck) -> list[Sighting]:
    """The cards of a scan's photo in rows, with those named that need no reading."""
    return [
        _sighting(photo, card, deck, SAME_IN_A_SCAN if card.pixels > _SCANNED_PIXELS else SAME_CARD)
        for card in of_one_size(photo, surveys(photo, _SCAN_LOOKS))
    ]


@lru_cache(maxsize=8)
def _reads_right(pictures: tuple[CardPicture, ...], carpet: Carpet) -> bool:
    """Whether unaided reading gets most of these learned cards right, and none surely wrong."""
    readings = read_cards([survey_picture(picture.image_rgb()) for picture in pictures], carpet)
    right = [
        reading.card is not None
        and demands(reading.card, carpet.layout) == demands(picture.card, carpet.layout)
        for reading, picture in zip(readings, pictures, strict=True)
    ]
    fooled = any(not (fine or each.doubt) for fine, each in zip(right, readings, strict=True))
    return not fooled and 2 * sum(right) >= len(right)


def _read(found: Sighting, reading: CardReading, carpet: Carpet, deck: PicturedDeck) -> SeenCard:
    layout, seen, likely = carpet.layout, found.seen, found.likely and found.likely.card
    agreed = likely and reading.card and demands(likely, layout) == demands(reading.card, layout)
    if found.likely and found.likely.provisional and reading.doubt:
        # The person may only have accepted this reader's guess, so a guess is no second witness.
        return replace(seen, card=likely, doubt=_NAMED_ONCE)
    if not reading.card:
        return replace(seen, card=likely, doubt=reading.doubt)
    if agreed and reading.colors_likely:
        return replace(seen, card=likely, sure=True, source="learned")
    doubt = reading.doubt
    trial = deck.sure_pictures[:: max(1, len(deck.sure_pictures) // _TRIAL_CARDS)][:_TRIAL_CARDS]
    if not doubt and (found.likely or (trial and not _reads_right(trial, carpet))):
        doubt = _NOT_LEARNED
    seen = replace(seen, card=reading.card, source="reading", doubtful=reading.doubtful)
    return replace(seen, sure=not doubt, doubt=doubt)


def named(found: Sequence[Sighting], carpet: Carpet, deck: PicturedDeck) -> list[SeenCard]:
    """With the rest read together, and with the deck's reward for each card that it lists."""
    unnamed = [each for each in found if not each.seen.source]
    readings = iter(read_cards([(each.photo, each.survey) for each in unnamed], carpet))
    cards = []
    for each in found:
        seen = each.seen if each.seen.source else _read(each, next(readings), carpet, deck)
        reward = deck.reward(seen.card) if seen.card and seen.sure else None
        cards.append(replace(seen, clouds=reward) if reward else seen)
    return cards


def card_outlines(photo: Pyramid, *, small: bool = False) -> list[Survey]:
    """Where cards lie, in rows from the top left. `small` is for a whole table."""
    surveyed = surveys(photo, _TABLE_LOOKS if small else _LOOKS)
    smallest = min((card.pixels for card in surveyed), default=0)
    if small and smallest < _FAR_CARD * photo.size_xy.max():
        return surveys(photo, _FAR_LOOKS)
    return surveyed


def find_cards(
    image_rgb: Array, carpet: Carpet, deck: Deck | None = None, *, small: bool = False
) -> list[SeenCard]:
    """Every card in an upright picture that is looked at for its cards alone."""
    photo = Pyramid(image_rgb)
    return name_cards(photo, card_outlines(photo, small=small), carpet, deck)


def name_cards(
    pyramid: Pyramid, outlines: Sequence[Survey], carpet: Carpet, deck: Deck | None
) -> list[SeenCard]:
    """Each card, named or not. The fold plays no part, so it cannot bias which card is read."""
    known = PicturedDeck.of(deck or carpet.layout)
    cards = named([_sighting(pyramid, card, known) for card in outlines], carpet, known)
    if not any(card.sure or card.refusal for card in cards):
        # A code still tells where a card's outline does not: in a hand, or white on white.
        for code, corners_xy in qr.codes_in_view(pyramid.image_rgb):
            shares = (corners_xy.mean(0) + 0.5) / pyramid.size_xy
            cards = [card for card in cards if not holds(np.array(card.corners_xy), shares)]
            cards.append(_by_code(_seen(pyramid, from_top_left(corners_xy)), code, carpet.layout))
    return cards
