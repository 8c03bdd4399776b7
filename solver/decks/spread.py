"""How evenly a deck that is being dealt covers sets, sizes, forms, colors and symbols."""

from collections import Counter
from collections.abc import Hashable

from magicfold.solver.decks.card_supply import Candidate, Supply
from magicfold.solver.decks.order import BOXED_COUNTS


class Spread:
    """The `places` that each supply has filled so far."""

    def __init__(self) -> None:
        self.places: Counter[Supply] = Counter()
        self._by_set: Counter[bool] = Counter()
        self._by_size: Counter[tuple[bool, int]] = Counter()
        self._by_form: Counter[str] = Counter()

    def add(self, supply: Supply) -> None:
        self.places[supply] += 1
        self._by_set[supply.is_advanced] += 1
        self._by_size[supply.is_advanced, supply.size] += 1
        self._by_form[supply.form] += 1

    def turn(self, supply: Supply) -> tuple[float, ...]:
        """Least for the supply that is furthest behind: by set, then size, then form."""
        advanced = supply.is_advanced
        # A lone icon is hardly a puzzle, with or without a "?" beside it.
        is_last_resort = supply.size == 1 or (supply.size == 2 and supply.form == "wild")
        share = (self._by_set[advanced] + 0.5) / BOXED_COUNTS["advanced" if advanced else "basic"]
        size = (self._by_size[advanced, supply.size], -supply.size)
        return is_last_resort, share, *size, self._by_form[supply.form], self.places[supply]


def features(candidate: Candidate) -> list[Hashable]:
    """The colors and symbols that a card asks for."""
    entries = candidate.spell.card.entries
    colors: list[Hashable] = [("color", entry.color) for entry in entries if entry.color]
    return colors + [("symbol", entry.symbol) for entry in entries if entry.symbol]


def crowding(candidate: Candidate, uses: Counter[Hashable]) -> float:
    """How often its `features` would be used, on average, with this card in the deck."""
    asked = features(candidate)
    return sum(uses[feature] + asked.count(feature) for feature in asked) / len(asked)
