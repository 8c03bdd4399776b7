"""Scan the cards in the box once, so that each names itself in later photos."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from magicfold.api.decks import DeckFile
from magicfold.api.library.carpets import CarpetRef, open_carpet
from magicfold.api.library.deck_refs import open_pictured
from magicfold.box.carpet import Carpet
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.card import Card
from magicfold.deck import Deck, DeckRef
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import CardLike
from magicfold.vision.cards import scanning
from magicfold.vision.cards.learning import learn
from magicfold.vision.cards.naming import find_cards
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.photo.decode import Photo, decode
from magicfold.vision.reader import TABLE_LONG_SIDE

MAX_PHOTOS = 50


@dataclass(frozen=True, eq=False)
class Scan:
    """The cards that were found, photo by photo and in rows from the top left.

    `photos` holds each photo's path, or else its number from 1.
    """

    cards: tuple[SeenCard, ...]
    photos: tuple[str | int, ...]
    _known: PicturedDeck = field(repr=False)

    @cached_property
    def deck(self) -> PicturedDeck:
        """The deck that was given, with every sure card learned. Doubtful ones are left out."""
        new = [seen for seen in self.cards if seen.sure and seen.source != "learned"]
        return with_cards(
            self._known,
            # A listed card keeps its reward, unless a person gave another.
            (
                (
                    seen.card,
                    seen.jpeg,
                    None if seen.source and self._known.spell(seen.card) else seen.clouds,
                )
                for seen in new
                if seen.card
            ),
        )

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was passed over in the list of names."""
        return self._known.warnings

    def named(self, index: int, card: CardLike, *, clouds: int | None = None) -> "Scan":
        """The scan with `cards[index]` corrected, or confirmed, by a person."""
        cards = list(self.cards)
        cards[index] = _named(cards[index], self._known.layout.card(card), clouds)
        return replace(self, cards=tuple(cards))

    def to_json(self) -> dict[str, Any]:
        cards = [{"photo": self.photos[seen.photo]} | seen.to_json() for seen in self.cards]
        return {"cards": cards, "warnings": list(self.warnings)}


def scan_cards(
    photos: Photo | Sequence[Photo],
    *,
    carpet: CarpetRef = None,
    deck: DeckRef = None,
    names: Deck | DeckFile | str | os.PathLike[str] | None = None,
) -> Scan:
    """Find the cards in photos of them laid out, and propose each one's entries and clouds.

    Those that `deck` has learned are named by it. `names` lists the cards in the same order, and
    takes the place of the reading. Save the result with `scan.deck.save("box.deck")`.
    """
    several = isinstance(photos, Sequence) and not isinstance(photos, str | bytes | bytearray)
    listed: list[Photo] = list(photos) if several else [photos]  # type: ignore[arg-type, list-item]
    if not listed:
        raise MagicfoldError("A scan needs a photo of the cards.", code="no_photo")
    if len(listed) > MAX_PHOTOS:
        message = f"One scan takes at most {MAX_PHOTOS} photos, not {len(listed)}."
        raise LimitError(message, code="too_many_photos")
    chosen = open_carpet(carpet)
    layout = chosen.layout
    known = None if deck is None else open_pictured(deck, layout)
    file = DeckFile.at(names) if isinstance(names, str | os.PathLike) else names
    # Read before the long work, so that a slip in the list is told at once.
    listing = file.read(layout)[0] if isinstance(file, DeckFile) else None
    if isinstance(file, Deck):
        listing = open_pictured(file, layout)
    cards = scanning.scan(listed, chosen, known)
    labels = tuple(
        os.fspath(photo) if isinstance(photo, str | os.PathLike) else number
        for number, photo in enumerate(listed, start=1)
    )
    if listing is None:
        return Scan(tuple(cards), labels, PicturedDeck.of(layout) if known is None else known)
    if isinstance(file, DeckFile):
        listing, _ = file.read(layout, rewards=[seen.clouds for seen in cards])
    learned = replace(scanning.named_deck(cards, listing, known), warnings=listing.warnings)
    named = (
        replace(_named(seen, spell.card, spell.clouds), source="learned")
        for seen, spell in zip(cards, listing, strict=True)
    )
    return Scan(tuple(named), labels, learned)


def with_cards(deck: PicturedDeck, cards: Iterable[tuple[Card, bytes, int | None]]) -> PicturedDeck:
    """The deck with each scanned card, its picture and its clouds. A new name mends an old one."""
    mends = bool(deck.pictures)
    for card, jpeg, clouds in cards:
        if mends:
            deck = learn(deck, jpeg, card, clouds=clouds)
        else:
            deck = deck.with_picture(card, jpeg, clouds=clouds)
    return deck


def only_card(photo: Photo, carpet: Carpet, deck: Deck | None) -> Card:
    """The one card that a photo shows, if it is sure. A QR code alone serves too."""
    found = find_cards(decode(photo, long_side=TABLE_LONG_SIDE), carpet, deck)
    # A code counts before whatever else looks like a card, and two copies of one are one.
    coded = {seen.card or seen.doubt: seen for seen in found if seen.source == "code"}
    found = list(coded.values()) or found
    if len(found) > 1:
        message = f"{len(found)} cards are in view. Photograph only the one that you mean."
        raise MagicfoldError(message, code="several_cards")
    if found and found[0].refusal:
        raise found[0].refusal
    if found and found[0].sure and found[0].card:
        return found[0].card
    message = "No card can be told for sure in this photo. Move closer, or tap the card in."
    raise MagicfoldError(message, code="no_card")


def _named(seen: SeenCard, card: Card, clouds: int | None) -> SeenCard:
    clouds = clouds or seen.clouds
    return SeenCard(seen.corners_xy, seen.image_rgb, card, True, clouds=clouds, photo=seen.photo)
