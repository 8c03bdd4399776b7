"""An icon: one symbol on one color."""

from dataclasses import dataclass

from magicfold.words.messages import Message, named


@dataclass(frozen=True, order=True)
class Icon:
    """What one cell of a carpet shows, such as the red camel.

    On a carpet of symbols alone, `color` is the empty string.
    """

    color: str
    symbol: str

    def to_json(self) -> dict[str, str]:
        return {"color": self.color, "symbol": self.symbol}

    def in_words(self) -> Message:
        return named(self.color, self.symbol)

    def __str__(self) -> str:
        return f"{self.color} {self.symbol}" if self.color else self.symbol


IconRows = tuple[tuple[Icon, ...], ...]
