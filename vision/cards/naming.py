"""Which cards lie in a photo: by their codes, else as learned cards, else by reading them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np

from magicfold import card_code
from magicfold.box.card_picture import LONG_SIDE, CardPicture, to_jpeg
from magicfold.box.carpet import Carpet
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.models.card_maps import COMPARED_SIZE
from magicfold.models.pixels import UNIT_SQUARE, Array, from_unit_square, side_lengths, transformed
from magicfold.solver.demands import demands
from magicfold.vision.cards import qr
from magicfold.vision.cards.outlines import from_top_left, holds, sides_of, straightened
from magicfold.vision.cards.reading import read_cards
from magicfold.vision.cards.recognizing import (
    LIKELY_CARD,
    SAME_CARD,
    SAME_IN_A_SCAN,
    SAME_IN_PLAY,
    matches,
    recognized,
)
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.cards.survey import SurveyedCard, survey, surveys
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.words import tr

# Long sides of the finder's looks. Beside one fold, a card's short side is from a twentieth of the
# photo's long side to over half of it; on a whole table, from a thirtieth. The far looks are taken
# where the table's find no card, or one under `_FAR_CARD` of the photo.
_LOOKS, _TABLE_LOOKS, _FAR_LOOKS, _FAR_CARD = (320, 128), (448, 160), (608, 224), 0.05
_SCAN_LOOKS = (576, 288, 128)  # from a whole box in one photo to a single card
_LEAST_PIXELS = 40  # across a card, below which twins blur into one another
_SCANNED_PIXELS = 200  # across a card, from which on `SAME_IN_A_SCAN` holds
_TRIAL_CARDS = 8
_LEAST_ENTRY_PIXELS, _LIKELY_ENTRY = 22, 0.85  # the second is a probability
# A deck's own card may go unrecognized in a spoilt photo, so reading it there takes more.
_SURE_UNLEARNED = 0.995
_NEIGHBOURS, _ODD = 5, 0.12  # the nearest cards, and the log of a side's ratio to theirs
_ALL_CARD = 0.95  # the surveyor's belief
_WHITE, _TOO_WHITE = 250, 0.2  # of 255 in every channel, and the share of a card that is
_COVERED = tr("Something lies on this card, or the photo cuts it off.")
_SMALL = tr("This card is too small in the photo to be read.")
_TOO_BRIGHT = tr("This card is so bright in the photo that a pale entry may not show.")
ODD_OUTLINE = tr("This card's outline is unlike its neighbours', so a part may be missing.")
_NOT_LEARNED = tr("This card is not clearly one that the deck has learned.")
_NAMED_ONCE = tr("This card has been named only once. Name it again, and the deck knows it.")

Sighting = tuple[SeenCard, CardPicture | None]  # with a picture of the deck that it nearly matches


def _seen(photo: Pyramid, corners_xy: Array) -> SeenCard:
    sides = sides_of(corners_xy)
    width, height = np.maximum(sides / sides.max() * LONG_SIDE, LONG_SIDE / 4).round().astype(int)
    shares = (corners_xy + 0.5) / photo.size_xy
    picture = straightened(photo, corners_xy, (int(width), int(height)))
    return SeenCard(tuple((float(x), float(y)) for x, y in shares), to_jpeg(picture))


def _by_code(seen: SeenCard, code: str, layout: Layout) -> SeenCard:
    try:
        return replace(seen, card=card_code.decode(code, layout), sure=True, source="code")
    except MagicfoldError as error:
        return replace(seen, source="code", doubt=error.message, refusal=error)


def _sighting(photo: Pyramid, card: SurveyedCard, deck: PicturedDeck, limit: float) -> Sighting:
    """The card, named if its code or its learned picture tells."""
    seen, pictures = _seen(photo, card.corners_xy), deck.pictures
    if code := qr.code_on_card(photo, card.corners_xy):
        return _by_code(seen, code, deck.layout), None
    found = matches(photo, card.corners_xy, pictures) if card.pixels > _LEAST_PIXELS else []
    if (picture := recognized(found, limit)) and not picture.provisional:
        return replace(seen, card=picture.card, sure=True, source="learned"), None
    if code := qr.code_on_card(photo, card.corners_xy, sharpened=True):
        return _by_code(seen, code, deck.layout), None
    small = any(sides_of(entry_xy).min() < _LEAST_ENTRY_PIXELS for entry_xy in card.entries_xy)
    flaw = _COVERED if card.covered else _SMALL if small else None
    return replace(seen, flaw=flaw, doubt=flaw), recognized(found, LIKELY_CARD)


def _in_play(photo: Pyramid, card: SurveyedCard, deck: PicturedDeck) -> Sighting:
    """Nobody looks over what is read here, as the owner does in a scan."""
    seen, likely = _sighting(photo, card, deck, SAME_IN_PLAY)
    if seen.is_named or seen.doubt:
        return seen, likely
    flaw = None
    if (straightened(photo, card.corners_xy, COMPARED_SIZE).min(2) >= _WHITE).mean() > _TOO_WHITE:
        flaw = _TOO_BRIGHT
    elif len(card.entries_xy) == 1:  # one cell of a carpet looks just so
        flaw = _NOT_LEARNED
    return replace(seen, flaw=flaw, doubt=flaw), likely


def _is_of(card: SurveyedCard, sides: Array) -> bool:
    lengths = np.sort(side_lengths(card.corners_xy).reshape(2, 2))
    return bool(np.abs(np.log(lengths / sides)).max() < _ODD)


def _from_each_corner(photo: Pyramid, corners_xy: Array, sides: Array) -> Iterator[SurveyedCard]:
    """New looks at a card that keep one corner, since a side may have run out onto the table."""
    own = sides_of(corners_xy)
    shares = sides[np.argsort(own)] / own
    for corner in UNIT_SQUARE:
        start_xy = transformed(
            from_unit_square(corners_xy), corner + (UNIT_SQUARE - corner) * shares
        )
        if (again := survey(photo, start_xy, looks=1)).belief > _ALL_CARD:
            yield again


def laid_out(photo: Pyramid, deck: PicturedDeck) -> list[Sighting]:
    """The cards of a scan's photo in rows. They are of one size, but for its perspective."""
    cards, found = surveys(photo, _SCAN_LOOKS), []
    centers_xy = np.array([card.corners_xy.mean(0) for card in cards])
    sides = np.array([np.sort(sides_of(card.corners_xy)) for card in cards])
    for card, center_xy in zip(cards, centers_xy, strict=True):
        nearest = np.hypot(*(centers_xy - center_xy).T).argsort()[: _NEIGHBOURS + 1]
        usual = np.median(sides[nearest], 0)
        tries = chain([card], _from_each_corner(photo, card.corners_xy, usual))
        fitting = next((each for each in tries if len(cards) < 3 or _is_of(each, usual)), None)
        best = fitting or card
        limit = SAME_IN_A_SCAN if best.pixels > _SCANNED_PIXELS else SAME_CARD
        seen, likely = _sighting(photo, best, deck, limit)
        if fitting or seen.is_named:
            found.append((seen, likely))
        elif len(card.entries_xy):  # else it is some other thing on the table
            found.append((replace(seen, flaw=ODD_OUTLINE, doubt=ODD_OUTLINE), likely))
    return found


@lru_cache(maxsize=8)
def _reads_right(pictures: tuple[CardPicture, ...], carpet: Carpet) -> bool:
    """Whether unaided reading gets most of these learned cards right, and none surely wrong."""
    read = read_cards([SeenCard((), picture.jpeg) for picture in pictures], carpet)
    right = np.array([_agree(*both, carpet.layout) for both in zip(read, pictures, strict=True)])
    return bool(right.mean() >= 0.5 and right[[seen.sure for seen in read]].all())


def _agree(seen: SeenCard, picture: CardPicture, layout: Layout) -> bool:
    return seen.card is not None and demands(seen.card, layout) == demands(picture.card, layout)


def _weighed(
    seen: SeenCard, likely: CardPicture | None, carpet: Carpet, deck: PicturedDeck
) -> SeenCard:
    """A card that was read, set against what the deck has learned."""
    if likely and likely.provisional and not seen.sure:
        # The person may only have accepted this reader's guess, so a guess is no second witness.
        return replace(seen, card=likely.card, source=None, doubt=_NAMED_ONCE)
    if likely and not seen.card:
        return replace(seen, card=likely.card)
    if likely and _agree(seen, likely, carpet.layout) and seen.odds > _LIKELY_ENTRY:
        return replace(seen.named(likely.card), source="learned")
    if not seen.sure:
        return seen
    trial = deck.sure_pictures[:: max(1, len(deck.sure_pictures) // _TRIAL_CARDS)][:_TRIAL_CARDS]
    if likely or (trial and (seen.odds < _SURE_UNLEARNED or not _reads_right(trial, carpet))):
        return replace(seen, sure=False, doubt=_NOT_LEARNED, flaw=_NOT_LEARNED)
    return seen


def named(
    found: Sequence[Sighting], carpet: Carpet, deck: PicturedDeck, *, together: bool = False
) -> list[SeenCard]:
    """With the rest read, and with the deck's rewards. `together`, named cards help to read."""

    def rewarded(seen: SeenCard) -> SeenCard:
        reward = deck.reward(seen.card) if seen.card and seen.sure else None
        return replace(seen, clouds=reward, counted=True) if reward else seen

    cards = [rewarded(seen) for seen, _ in found]
    places = [n for n, seen in enumerate(cards) if together or not seen.is_named]
    if not all(cards[n].counted for n in places):
        for n, seen in zip(places, read_cards([cards[n] for n in places], carpet), strict=True):
            cards[n] = (
                seen if seen.is_named else rewarded(_weighed(seen, found[n][1], carpet, deck))
            )
    return cards


def card_outlines(photo: Pyramid, *, small: bool = False) -> list[SurveyedCard]:
    """Where cards lie, in rows from the top left. `small` is for a whole table."""
    surveyed = surveys(photo, _TABLE_LOOKS if small else _LOOKS)
    smallest = min((card.pixels for card in surveyed), default=0)
    if small and smallest < _FAR_CARD * photo.size_xy.max():
        # What is much larger than a far card, such as a board, must be found again.
        return surveys(photo, _FAR_LOOKS, [card for card in surveyed if card.pixels < 2 * smallest])
    return surveyed


def find_cards(
    image_rgb: Array, carpet: Carpet, deck: Deck | None = None, *, small: bool = False
) -> list[SeenCard]:
    """Every card in an upright picture that is looked at for its cards alone."""
    photo = Pyramid(image_rgb)
    return name_cards(photo, card_outlines(photo, small=small), carpet, deck)


def name_cards(
    pyramid: Pyramid, outlines: Sequence[SurveyedCard], carpet: Carpet, deck: Deck | None
) -> list[SeenCard]:
    """Each card, named or not. The fold plays no part, so it cannot bias which card is read."""
    known = PicturedDeck.of(deck or carpet.layout)
    cards = named([_in_play(pyramid, card, known) for card in outlines], carpet, known)
    if not any(card.sure or card.refusal for card in cards):
        # A code still tells where a card's outline does not: in a hand, or white on white.
        for code, corners_xy in qr.codes_in_view(pyramid.image_rgb):
            shares = (corners_xy.mean(0) + 0.5) / pyramid.size_xy
            cards = [card for card in cards if not holds(np.array(card.corners_xy), shares)]
            cards.append(_by_code(_seen(pyramid, from_top_left(corners_xy)), code, carpet.layout))
    return cards
