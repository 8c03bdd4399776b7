"""A deck learns a card: from a scan, or from the people who name it while it lies in a photo."""

from magicfold.box.card_picture import CardPicture, from_jpeg
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.card import Card
from magicfold.deck import Deck
from magicfold.layout import Layout
from magicfold.models.pixels import UNIT_SQUARE
from magicfold.vision.cards.recognizing import SAME_CARD, matches
from magicfold.vision.photo.pyramid import Pyramid


def learn(
    deck: Deck | Layout, jpeg: bytes, card: Card, *, clouds: int | None = None
) -> PicturedDeck:
    """The deck with this checked picture of a card, and without that card under any other name.

    `jpeg` is a `SeenCard`'s.
    """
    old = PicturedDeck.of(deck)
    card = old.layout.card(card)
    return _confirmed(old, _pictures_of(jpeg, old), jpeg, card).with_reward(card, clouds)


def witness(deck: Deck | Layout, jpeg: bytes, card: Card) -> PicturedDeck:
    """The deck after one person's word that a picture shows this card.

    That alone is provisional, since it may be a slip of the finger. The card is learned once
    another photo of it bears the same name. A word against a name takes that name out of the deck:
    for good if it was provisional or given to this very picture, else until a word for it comes.
    """
    old = PicturedDeck.of(deck)
    card = old.layout.card(card)
    if any(picture.jpeg == jpeg and picture.card.key == card.key for picture in old.pictures):
        return old
    others = [picture for picture in _pictures_of(jpeg, old) if picture.jpeg != jpeg]
    if any(picture.card.key == card.key for picture in others):
        return _confirmed(old, others, jpeg, card)
    doubted = [picture for picture in others if not picture.provisional]
    slips = [picture for picture in others if picture.provisional]
    return old.without(slips).doubting(doubted).with_provisional(card, jpeg)


def _pictures_of(jpeg: bytes, deck: PicturedDeck) -> list[CardPicture]:
    """The deck's pictures of the same physical card, whatever they name it."""
    photo = Pyramid(from_jpeg(jpeg))
    found = matches(photo, UNIT_SQUARE * photo.size_xy - 0.5, deck.pictures)
    same = {match.picture for match in found if match.differs < SAME_CARD and match.clear}
    return [picture for picture in deck.pictures if picture in same]


def _confirmed(
    deck: PicturedDeck, same: list[CardPicture], jpeg: bytes, card: Card
) -> PicturedDeck:
    deck = deck.without([picture for picture in same if picture.card.key != card.key])
    for picture in same:
        if picture.provisional and picture.card.key == card.key:
            deck = deck.with_picture(picture.card, picture.jpeg, clouds=picture.clouds)
    return deck.with_picture(card, jpeg)
