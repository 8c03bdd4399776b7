"""Scans a box of cards that were laid out, a dozen or more to a photo."""

from collections.abc import Sequence
from dataclasses import replace

from magicfold.box.carpet import Carpet
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.vision.cards.learning import learn
from magicfold.vision.cards.naming import Sighting, laid_out, named
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.photo.decode import Photo, decode
from magicfold.vision.photo.photo_file import label_of
from magicfold.vision.photo.pyramid import Pyramid

_LONG_SIDE = 2000
_ALL_ALIKE = 12  # cards. If this many show one cloud each, it bears a number or is ornament


def scan(photos: Sequence[Photo], carpet: Carpet, deck: Deck | None = None) -> list[SeenCard]:
    """Every card, photo by photo and in rows. Those that `deck` has not learned are read."""
    known = PicturedDeck.of(deck or carpet.layout)
    found: list[Sighting] = []
    for number, photo in enumerate(photos):
        pyramid = Pyramid(decode(photo, long_side=_LONG_SIDE))
        if not (own := laid_out(pyramid, known)):
            raise MagicfoldError(
                f"{label_of(photo)} shows no cards. Lay them face up and a little apart, and "
                "photograph them from above.",
                code="no_cards",
            )
        found += [replace(each, seen=replace(each.seen, photo=number)) for each in own]
    cards = named(found, carpet, known)
    counted = [card.clouds for card in cards if card.clouds and card.source == "reading"]
    if len(counted) >= _ALL_ALIKE and set(counted) == {1} and len(photos) > 1:
        return [replace(card, clouds=None) if card.source == "reading" else card for card in cards]
    return cards


def named_deck(seen: Sequence[SeenCard], names: Deck, onto: Deck | None = None) -> PicturedDeck:
    """The deck in which each scanned card has the name and reward at its place in `names`."""
    if len(seen) != len(names):
        photos = range(max((card.photo for card in seen), default=0) + 1)
        counts = " + ".join(str(sum(card.photo == photo for card in seen)) for photo in photos)
        raise MagicfoldError(
            f"The names list {len(names)} cards, but the photos show {len(seen)}"
            f"{f' ({counts})' if len(photos) > 1 else ''}. Mend the list, or retake with every "
            "card whole and a little apart.",
            code="count_mismatch",
        )
    deck = PicturedDeck.of(onto or names)
    for card, spell in zip(seen, names, strict=True):
        if onto:
            deck = learn(deck, card.jpeg, spell.card, clouds=spell.clouds)
        else:
            deck = deck.with_picture(spell.card, card.jpeg)
    return deck
