"""Spell cards with their rewards, and decks of them."""

import csv
import io
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, overload

from magicfold import card_code
from magicfold.card import Card
from magicfold.files.storage import write_atomically
from magicfold.layout import Layout
from magicfold.notebook import svg_of

Level = Literal["easy", "medium", "hard"]
Kind = Literal["basic", "advanced"]

DECK_FILE_VERSION = 1
MAX_DECK_CARDS = 2000

# On the 0 to 10 scale of difficulty. Chosen so that a default deck for a 4×4 carpet has about as
# many cards of each reward.
MEDIUM_FROM = 6.3
HARD_FROM = 7.7
CLOUDS_BY_LEVEL: dict[Level, int] = {"easy": 1, "medium": 2, "hard": 3}

# A spreadsheet would run a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@", "'")


def djinn_given(clouds: int) -> int:
    """The Djinn that a card gives: one with a single cloud (M10)."""
    return int(clouds == 1)


def level_of(difficulty: float) -> Level:
    if difficulty >= HARD_FROM:
        return "hard"
    return "medium" if difficulty >= MEDIUM_FROM else "easy"


@dataclass(frozen=True)
class SpellCard:
    """A card, its reward of 1 to 3 clouds, and what the solver says of it.

    `solvable` means with no Djinn. `reason` says why a card is not solvable; such a card has no
    difficulty. `folds` is the fewest plain folds, or None if none will do. Unless `counted`, nobody
    has counted the clouds on the card itself, and `clouds` is the solver's stand-in.
    """

    card: Card
    clouds: int
    difficulty: float | None = None
    folds: int | None = None
    advanced: bool = False
    solvable: bool = True
    reason: str | None = None
    counted: bool = True

    @property
    def djinn(self) -> int:
        return djinn_given(self.clouds)

    @property
    def level(self) -> Level | None:
        return None if self.difficulty is None else level_of(self.difficulty)

    @property
    def kind(self) -> Kind:
        return "advanced" if self.advanced else "basic"

    def __str__(self) -> str:
        return str(self.card)

    def _repr_svg_(self) -> str | None:
        return svg_of(self.card)


@dataclass(frozen=True)
class Deck:
    """Spell cards for one layout. `warnings` tell what was passed over in a file."""

    layout: Layout = field(repr=False)
    cards: tuple[SpellCard, ...]
    notice: str | None = None
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def __iter__(self) -> Iterator[SpellCard]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    @overload
    def __getitem__(self, index: int) -> SpellCard: ...

    @overload
    def __getitem__(self, index: slice) -> "Deck": ...

    def __getitem__(self, index: int | slice) -> "SpellCard | Deck":
        """A card, or for a slice, a smaller deck."""
        if isinstance(index, slice):
            return replace(self, cards=self.cards[index])
        return self.cards[index]

    def reward(self, card: Card) -> int | None:
        """The clouds on a card, if the deck lists it with one count that somebody made."""
        rewards = {spell.clouds for spell in self if spell.counted and spell.card.key == card.key}
        return rewards.pop() if len(rewards) == 1 else None

    def to_json(self) -> dict[str, Any]:
        cards = [
            {
                "card": str(spell.card),
                "code": card_code.encode(spell.card, self.layout),
                "difficulty": spell.difficulty,
                "level": spell.level,
                "folds": spell.folds,
                "clouds": spell.clouds,
                "djinn": spell.djinn,
                "set": spell.kind,
                "solvable": spell.solvable,
                "reason": spell.reason,
            }
            for spell in self.cards
        ]
        return {"cards": cards, "notice": self.notice}

    def to_text(self) -> str:
        """The deck file: CSV that a person can edit."""
        text = io.StringIO()
        text.write(f"# magicfold deck version {DECK_FILE_VERSION}\n")
        text.write("# One card a line. Difficulty and folds are worked out again on reading.\n")
        if self.notice:
            text.write("# These cards are for magicfold's own carpet.\n")
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["card", "clouds", "set", "difficulty", "folds"])
        for spell in self.cards:
            notation = str(spell.card)
            inert = f"'{notation}" if notation.startswith(FORMULA_STARTS) else notation
            writer.writerow([inert, spell.clouds, spell.kind, spell.difficulty, spell.folds])
        return text.getvalue()

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write the deck file."""
        text = self.to_text()
        # Without the mark, Excel reads other letters than ASCII in a local code page.
        data = text.encode("ascii" if text.isascii() else "utf-8-sig")
        return write_atomically(path, data, overwrite=overwrite)

    def __str__(self) -> str:
        return "\n".join(map(str, self.cards))


DeckRef = Deck | str | os.PathLike[str] | None  # a value, a file, a saved name, or the deck in use
