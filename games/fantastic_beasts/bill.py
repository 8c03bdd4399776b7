"""What a capture costs, and how far it has been paid."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from magicfold.games.fantastic_beasts.components import COLORS, JOKER


def shortfall(price: Mapping[str, int], purse: Mapping[str, int], extra: int = 0) -> int:
    """How many tokens a purse lacks for a price and `extra` more of any color, jokers counted."""
    colors = sum(max(0, count - purse.get(color, 0)) for color, count in price.items())
    return max(0, colors - purse.get(JOKER, 0), sum(price.values()) + extra - sum(purse.values()))


@dataclass(slots=True)
class Bill:
    """Paying any token that a payable bill accepts leaves it payable."""

    beast: str
    colors: Counter[str]
    any_color: int = 0
    jokers: int = 0
    """Jokers paid and discounts. The colors that they stand for are settled last."""

    @property
    def left(self) -> int:
        return self.colors.total() + self.any_color - self.jokers

    def shortfall(self, purse: Mapping[str, int]) -> int:
        with_credit = {**purse, JOKER: purse.get(JOKER, 0) + self.jokers}
        return shortfall(self.colors, with_credit, self.any_color)

    def accepts(self, token: str) -> bool:
        return self.left > 0 and (token == JOKER or self.colors[token] > 0 or self.any_color > 0)

    def pay(self, token: str) -> None:
        if token == JOKER:
            self.jokers += 1
        elif self.colors[token]:
            self.colors[token] -= 1
        else:
            self.any_color -= 1

    def cheapest(self, purse: Mapping[str, int]) -> str:
        """The next token to pay: a color that is owed, else the commonest, and a joker last."""
        colors = [color for color in COLORS if purse.get(color) and self.accepts(color)]
        return max(colors, key=lambda color: (self.colors[color], purse[color]), default=JOKER)
