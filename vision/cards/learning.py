"""A deck learns the card that a person named while it lay in the photo."""

from dataclasses import replace

from magicfold.box.card_picture import from_jpeg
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
    """The deck with this picture of a card, and without any of it that bore another name.

    So naming a card again mends a slip. `jpeg` is a `SeenCard`'s.
    """
    old = PicturedDeck.of(deck)
    card, photo = old.layout.card(card), Pyramid(from_jpeg(jpeg))
    misnamed = [
        match.picture
        for match in matches(photo, UNIT_SQUARE * photo.size_xy - 0.5, old.pictures)
        if match.differs < SAME_CARD and not match.hidden and match.picture.card.key != card.key
    ]
    kept = tuple(picture for picture in old.pictures if picture not in misnamed)
    return replace(old, pictures=kept).with_picture(card, jpeg, clouds=clouds)
