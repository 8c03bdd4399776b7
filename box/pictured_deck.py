"""A deck that knows what its physical cards look like."""

import os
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

PICTURES_A_CARD = 2  # the first, which is most often from a scan, and the newest
_TEXT_ENDINGS = (".csv", ".tsv", ".txt")


@dataclass(frozen=True)
class PicturedDeck(Deck):
    """A `Deck` with pictures of some or all of its cards, by which they are known in a photo."""

    pictures: tuple[CardPicture, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        listed = {spell.card.key for spell in self.cards}
        pictures = tuple(picture for picture in self.pictures if picture.card.key in listed)
        if len(pictures) > deck_archive.MAX_PICTURES or len(self.cards) > MAX_DECK_CARDS:
            raise deck_archive.too_large("The deck")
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

    def picture(self, card: Card) -> CardPicture | None:
        """The first picture of a card."""
        alike = [picture for picture in self.pictures if picture.card.key == card.key]
        return min(alike, key=lambda picture: picture.card != card, default=None)

    def with_picture(self, card: Card, jpeg: bytes, *, clouds: int | None = None) -> "PicturedDeck":
        """The deck with one more picture, and with its card if that is new.

        Without `clouds`, a listed card keeps its reward and a new one gets the solver's.
        """
        if clouds not in (None, 1, 2, 3):
            message = f"The reward is 1, 2 or 3 clouds, not {clouds!r}."
            raise MagicfoldError(message, code="bad_reward")
        from_jpeg(jpeg)
        card = self.layout.card(card)
        listed = self.spell(card)
        spell = listed or grade(self.layout, card)
        spell = replace(spell, clouds=clouds or spell.clouds)
        cards = tuple(spell if each is listed else each for each in self.cards)
        others = [picture for picture in self.pictures if picture.jpeg != jpeg]
        stale = [picture for picture in others if picture.card == card][PICTURES_A_CARD - 1 :]
        pictures = (*(each for each in others if each not in stale), CardPicture(card, jpeg))
        return replace(self, cards=cards if listed else (*cards, spell), pictures=pictures)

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
    def from_bytes(data: bytes, layout: Layout, *, label: str = "The deck file") -> "PicturedDeck":
        """Open the content of a `.deck` file for a carpet; `label` names it in a refusal."""
        spells, pictures = deck_archive.unpack(data, layout, label)
        return PicturedDeck(layout, spells, notice_for(layout), pictures=pictures)
