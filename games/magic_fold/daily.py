"""The card of the day: one for everybody who has the same cloth, whatever they call its icons."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any

from magicfold.card import Card
from magicfold.deck import SpellCard
from magicfold.fold import Lesson
from magicfold.games.magic_fold.folding import usual_seconds
from magicfold.icon import Icon, IconRows
from magicfold.layout import Layout, listings
from magicfold.solver.decks.dealing import make_deck
from magicfold.solver.decks.difficulty import grade
from magicfold.solver.solution import solve


@dataclass(frozen=True)
class DailyCard:
    """`seconds` is the time to beat: what our model of a player takes at that difficulty."""

    date: datetime.date
    spell: SpellCard
    seconds: int
    lesson: Lesson = field(repr=False)

    @property
    def card(self) -> Card:
        return self.spell.card

    def is_beaten_by(self, seconds: float) -> bool:
        return round(seconds, 1) < self.seconds

    def to_json(self) -> dict[str, Any]:
        return {
            "date": self.date.isoformat(),
            "card": str(self.card),
            "difficulty": self.spell.difficulty,
            "level": self.spell.level,
            "seconds": self.seconds,
            **self.lesson.to_json(),
        }


def daily_card(layout: Layout, date: datetime.date) -> DailyCard:
    listing = min(listings(layout), key=lambda way: (str(_nameless(way)), str(way)))
    nameless = _nameless(listing)
    # A month has one deck, so that no card comes twice in it.
    cards = _shuffled_deck(nameless, 12 * date.year + date.month)
    card = layout.card(listing.carried(cards[(date.day - 1) % len(cards)], nameless))
    spell, lesson = grade(layout, card), solve(layout, card).lesson
    assert lesson is not None, "a dealt card can be folded"
    seconds = usual_seconds(spell.difficulty or 0, one_hand=False)
    return DailyCard(date, spell, round(seconds), lesson)


@lru_cache(maxsize=8)
def _shuffled_deck(layout: Layout, seed: int) -> list[Card]:
    cards = [spell.card for spell in make_deck(layout, seed=seed)]
    return Random(seed).sample(cards, len(cards))


def _nameless(layout: Layout) -> Layout:
    """With colors and symbols named by the order in which they first show."""

    def numbered(letter: str, names: Iterable[str]) -> dict[str, str]:
        return {name: name and f"{letter}{n:02}" for n, name in enumerate(dict.fromkeys(names))}

    colors = numbered("c", (icon.color for icon in layout.icons))
    symbols = numbered("s", (icon.symbol for icon in layout.icons))

    def side(rows: IconRows) -> IconRows:
        return tuple(tuple(Icon(colors[i.color], symbols[i.symbol]) for i in row) for row in rows)

    return Layout(side(layout.front), layout.back and side(layout.back))
