"""Scan the cards in the box once, so that each names itself in later photos."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from magicfold.api.decks import DeckFile
from magicfold.api.library.carpets import CarpetRef, open_carpet
from magicfold.api.library.deck_refs import open_pictured
from magicfold.box.carpet import Carpet
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.card import Card, Entry
from magicfold.deck import Deck, DeckRef
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import CardLike, Layout
from magicfold.vision.cards import reading, scanning
from magicfold.vision.cards.learning import learn
from magicfold.vision.cards.naming import find_cards
from magicfold.vision.cards.reading import Question
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.photo.decode import Photo, decode
from magicfold.vision.reader import TABLE_LONG_SIDE
from magicfold.words import sentences, tr

MAX_PHOTOS = 50
_SET_APART = tr("This card differs from those that it was shown with.")


@dataclass(frozen=True, eq=False)
class Scan:
    """The cards that were found, photo by photo and in rows from the top left.

    `photos` holds each photo's path, or else its number from 1. `warnings` name the photos that
    show no cards, and what was passed over in the list of names.
    """

    cards: tuple[SeenCard, ...]
    photos: tuple[str | int, ...]
    _carpet: Carpet = field(repr=False)
    _known: PicturedDeck = field(repr=False)
    warnings: tuple[str, ...] = ()

    @cached_property
    def deck(self) -> PicturedDeck:
        """The deck that was given, with every sure card learned. Doubtful ones are left out."""
        sure = [(seen.card, seen) for seen in self.cards if seen.card and seen.sure]
        new = [(card, seen.jpeg, None) for card, seen in sure if seen.source != "learned"]
        deck = with_cards(self._known, new)
        for card, seen in sure:
            listed = {s.clouds for s in deck if s.counted and s.card.key == card.key}
            if not listed or (seen.counted and seen.clouds not in listed):
                deck = deck.with_reward(card, seen.clouds)
        return deck

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """One for each doubtful picture, however many cards hold it. Answer the first first."""
        return tuple(reading.questions(self.cards))

    def answered(
        self,
        question: Question,
        answer: CardLike | int | None = None,
        *,
        clouds: int | None = None,
        but: Collection[int] = (),
    ) -> "Scan":
        """The scan with all that an answer settles. None takes the proposal.

        `but` lists those of the question's cards that show something else; they are asked apart.
        `clouds` may go with the name of a card.
        """
        cards, layout = list(self.cards), self._carpet.layout
        said = question.proposal if answer is None else answer
        for at, number in enumerate(question.cards):
            seen = cards[number]
            if number in but:
                if question.about == "clouds":
                    cards[number] = replace(seen, clouds=None, counted=True)
                else:
                    cards[number] = replace(seen, sure=False, doubt=_SET_APART, flaw=_SET_APART)
            elif question.about == "clouds":
                source = None if seen.source == "learned" else seen.source  # the deck must hear
                cards[number] = replace(seen, clouds=_count(said), counted=True, source=source)
            elif question.about == "card":
                card = layout.card(str(said) if isinstance(said, int) else said or seen.card or "")
                cards[number] = seen.named(card, None if clouds is None else _count(clouds))
            else:
                told = {**seen.told, question.places[at]: _entry(said, layout)}
                cards[number] = replace(seen, told=told)
        return replace(self, cards=tuple(reading.read_cards(cards, self._carpet)))

    def named(self, index: int, card: CardLike, *, clouds: int | None = None) -> "Scan":
        """The scan with `cards[index]` corrected, or confirmed, by a person."""
        return self.answered(Question("card", (index,), None), card, clouds=clouds)

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": [{"photo": self.photos[seen.photo]} | seen.to_json() for seen in self.cards],
            "questions": [asdict(question) for question in self.questions],
            "warnings": list(self.warnings),
        }


def _count(said: object) -> int:
    if str(said) not in ("1", "2", "3"):
        message = tr("A card has 1, 2 or 3 clouds, not {said}.", said=str(said))
        raise MagicfoldError(message, code="bad_reward")
    return int(str(said))


def _entry(said: CardLike | int | None, layout: Layout) -> Entry:
    entry, *more = layout.card(str(said) if isinstance(said, int) else said or "").entries
    if more:
        raise MagicfoldError(tr("This picture is one entry. Name only that."), code="bad_card")
    return entry


def resumed(cards: Sequence[SeenCard], carpet: Carpet) -> Scan:
    """The cards of earlier scans as one scan, read together."""
    photos = tuple(range(1, max(seen.photo for seen in cards) + 2))
    read = tuple(reading.read_cards(cards, carpet))
    return Scan(read, photos, carpet, PicturedDeck.of(carpet.layout))


def scan_cards(
    photos: Photo | Sequence[Photo],
    *,
    carpet: CarpetRef = None,
    deck: DeckRef = None,
    names: Deck | DeckFile | str | os.PathLike[str] | None = None,
) -> Scan:
    """Find the cards in photos of them laid out, and propose each one's entries and clouds.

    Those that `deck` has learned are named by it. `names` lists the cards in the same order, and
    takes the place of the reading, but for a name that the pictures contradict. Answer
    `scan.questions`, and save the result with `scan.deck.save("box.deck")`.
    """
    several = isinstance(photos, Sequence) and not isinstance(photos, str | bytes | bytearray)
    listed: list[Photo] = list(photos) if several else [photos]  # type: ignore[arg-type, list-item]
    if not listed:
        raise MagicfoldError(tr("A scan needs a photo of the cards."), code="no_photo")
    if len(listed) > MAX_PHOTOS:
        message = tr(
            "One scan takes at most {most} photos, not {given}.", most=MAX_PHOTOS, given=len(listed)
        )
        raise LimitError(message, code="too_many_photos")
    chosen = open_carpet(carpet)
    layout = chosen.layout
    known = None if deck is None else open_pictured(deck, layout)
    file = DeckFile.at(names) if isinstance(names, str | os.PathLike) else names
    # Read before the long work, so that a slip in the list is told at once.
    listing = file.read(layout, must_count=True)[0] if isinstance(file, DeckFile) else None
    if isinstance(file, Deck):
        listing = open_pictured(file, layout)
    cards = scanning.scan(listed, chosen, known)
    labels = tuple(
        os.fspath(photo) if isinstance(photo, str | os.PathLike) else number
        for number, photo in enumerate(listed, start=1)
    )
    shown = {seen.photo for seen in cards}
    empty = tuple(_no_cards(label) for number, label in enumerate(labels) if number not in shown)
    if not cards:
        advice = tr("Lay them face up and a little apart, and photograph them from above.")
        raise MagicfoldError(sentences(*empty, advice), code="no_cards")
    if listing is None:
        deck = PicturedDeck.of(layout) if known is None else known
        return Scan(tuple(cards), labels, chosen, deck, (*empty, *deck.warnings))
    cards = scanning.with_names(cards, listing, chosen)
    learned = scanning.named_deck(cards, listing, known, but=[c for c in cards if not c.sure])
    return Scan(tuple(cards), labels, chosen, learned, (*empty, *listing.warnings))


def _no_cards(label: str | int) -> str:
    if isinstance(label, int):
        return tr("Photo {number} shows no cards.", number=label)
    return tr('"{name}" shows no cards.', name=label)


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
        message = tr(
            "{number} cards are in view. Photograph only the one that you mean.", number=len(found)
        )
        raise MagicfoldError(message, code="several_cards")
    if found and found[0].refusal:
        raise found[0].refusal
    if found and found[0].sure and found[0].card:
        return found[0].card
    message = tr("No card can be told for sure in this photo. Move closer, or tap the card in.")
    raise MagicfoldError(message, code="no_card")
