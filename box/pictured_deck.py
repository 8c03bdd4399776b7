"""A deck that knows what its physical cards look like."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from magicfold.box import deck_archive
from magicfold.box.card_picture import CardPicture, from_jpeg
from magicfold.card import Card
from magicfold.deck import MAX_DECK_CARDS, Deck, SpellCard
from magicfold.errors import MagicfoldError
from magicfold.files.storage import write_atomically
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.solver.decks.difficulty import grade
from magicfold.words import tr

PICTURES_A_CARD = 2  # the first, which is most often from a scan, and the newest
_TEXT_ENDINGS = (".csv", ".tsv", ".txt")


@dataclass(frozen=True)
class PicturedDeck(Deck):
    """A `Deck` with pictures of some or all of its cards, by which they are known in a photo."""

    pictures: tuple[CardPicture, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        listed = {spell.card.key for spell in self.cards}
        pictures = tuple(
            each for each in self.pictures if each.provisional or each.card.key in listed
        )
        if len(pictures) > deck_archive.MAX_PICTURES or len(self.cards) > MAX_DECK_CARDS:
            raise deck_archive.too_large(tr("The deck"))
        object.__setattr__(self, "pictures", pictures)

    @staticmethod
    def of(deck: Deck | Layout) -> "PicturedDeck":
        """Any deck as one that can learn pictures; for a layout, an empty one."""
        if isinstance(deck, Layout):
            return PicturedDeck(deck, (), notice_for(deck))
        if isinstance(deck, PicturedDeck):
            return deck
        return PicturedDeck(deck.layout, deck.cards, deck.notice, deck.warnings)

    def spell(self, card: Card) -> SpellCard | None:
        """The deck's card with these entries, in this order if there is one, else in any."""
        alike = [spell for spell in self.cards if spell.card.key == card.key]
        return min(alike, key=lambda spell: spell.card != card, default=None)

    @property
    def sure_pictures(self) -> tuple[CardPicture, ...]:
        """Those that are not provisional."""
        return tuple(picture for picture in self.pictures if not picture.provisional)

    def picture(self, card: Card) -> CardPicture | None:
        """The first picture of a card."""
        alike = [each for each in self.sure_pictures if each.card.key == card.key]
        return min(alike, key=lambda picture: picture.card != card, default=None)

    def holds(self, other: "PicturedDeck") -> bool:
        """Whether this deck has all of the other's cards, rewards and pictures."""

        def contents(deck: PicturedDeck) -> set[object]:
            rewards = {(spell.card.key, spell.clouds, spell.advanced) for spell in deck}
            return {*rewards, *((picture.card.key, picture.jpeg) for picture in deck.pictures)}

        return len(self) >= len(other) and contents(self) >= contents(other)

    def with_picture(self, card: Card, jpeg: bytes, *, clouds: int | None = None) -> "PicturedDeck":
        """The deck with one more picture, and with its card if that is new.

        Without `clouds`, a listed card keeps its reward, and a new one's is not counted.
        """
        card = self.layout.card(card)
        deck = self.without(
            [picture for picture in self.pictures if picture.jpeg == jpeg], but=card
        )
        is_new = deck.spell(card) is None
        brought = is_new or any(p.brought_card for p in self.pictures if p.card.key == card.key)
        if is_new:
            deck = replace(deck, cards=(*deck, replace(grade(self.layout, card), counted=False)))
        return deck._adding(CardPicture(card, jpeg, brought_card=brought)).with_reward(card, clouds)

    def with_provisional(self, card: Card, jpeg: bytes) -> "PicturedDeck":
        """The deck with a picture whose name waits for a second witness."""
        deck = self.without([picture for picture in self.pictures if picture.jpeg == jpeg])
        return deck._adding(CardPicture(self.layout.card(card), jpeg, provisional=True))

    def with_reward(self, card: Card, clouds: int | None) -> "PicturedDeck":
        """The deck with a card's clouds counted, if it knows that card. None changes nothing."""
        if clouds is None:
            return self
        if clouds not in (1, 2, 3):
            message = tr("The reward is 1, 2 or 3 clouds, not {clouds}.", clouds=repr(clouds))
            raise MagicfoldError(message, code="bad_reward")
        listed = self.spell(card)
        cards = (replace(s, clouds=clouds, counted=True) if s is listed else s for s in self)
        pictures = (
            replace(each, clouds=clouds) if each.provisional and each.card.key == card.key else each
            for each in self.pictures
        )
        return replace(self, cards=tuple(cards), pictures=tuple(pictures))

    def without(
        self, pictures: Collection[CardPicture], *, but: Card | None = None
    ) -> "PicturedDeck":
        """The deck less these pictures, and each card `but` one that only they had brought."""
        kept = tuple(picture for picture in self.pictures if picture not in pictures)
        gone = {picture.card.key for picture in pictures if picture.brought_card}
        gone -= {picture.card.key for picture in kept if not picture.provisional}
        cards = (s for s in self if s.card.key not in gone or (but and s.card.key == but.key))
        return replace(self, cards=tuple(cards), pictures=kept)

    def doubting(self, pictures: Collection[CardPicture]) -> "PicturedDeck":
        """The deck with these pictures provisional again. One word for them brings all back."""
        deck = self.without(pictures)
        doubted = (
            CardPicture(each.card, each.jpeg, provisional=True, clouds=self.reward(each.card))
            for each in pictures
        )
        return replace(deck, pictures=(*deck.pictures, *doubted))

    def _adding(self, new: CardPicture) -> "PicturedDeck":
        from_jpeg(new.jpeg)
        alike = [p for p in self.pictures if (p.card, p.provisional) == (new.card, new.provisional)]
        stale = alike[PICTURES_A_CARD - 1 :]
        return replace(self, pictures=(*(p for p in self.pictures if p not in stale), new))

    def to_bytes(self) -> bytes:
        """The content of a `.deck` file."""
        return deck_archive.pack(self.layout, self.cards, self.pictures)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write a `.deck` file; under a name that ends in .csv, .tsv or .txt, the list alone."""
        if Path(path).suffix.lower() in _TEXT_ENDINGS:
            return super().save(path, overwrite=overwrite)
        return write_atomically(path, self.to_bytes(), overwrite=overwrite)

    @staticmethod
    @lru_cache(maxsize=4)
    def from_bytes(
        data: bytes, layout: Layout, *, label: str = tr("The deck file")
    ) -> "PicturedDeck":
        """Open the content of a `.deck` file for a carpet; `label` names it in a refusal."""
        spells, pictures = deck_archive.unpack(data, layout, label)
        return PicturedDeck(layout, spells, notice_for(layout), pictures=pictures)
