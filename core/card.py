"""A spell card: one to four entries that a face must meet."""

from dataclasses import dataclass, field
from functools import cached_property

from magicfold.errors import MagicfoldError
from magicfold.icon import Icon
from magicfold.notebook import svg_of
from magicfold.words import tr
from magicfold.words.messages import Message, joined, named

MAX_ENTRIES = 4
MAX_DJINN = 3

# The face that a card of each size needs, short side first (M2).
CARD_SHAPES = {1: (1, 1), 2: (1, 2), 3: (1, 3), 4: (2, 2)}


@dataclass(frozen=True)
class Entry:
    """One demand of a card: an icon, a color, a symbol, or with neither, anything at all.

    `spelled_out` is set by `Layout.entry` where a bare name would be ambiguous (orange may be a
    color and a symbol), so that the notation reads back the same: `orange ?` or `? orange`.
    On a carpet of symbols alone a symbol is a whole icon, and so has the empty `color`.
    """

    color: str | None = None
    symbol: str | None = None
    spelled_out: bool = field(default=False, compare=False, repr=False, kw_only=True)

    @property
    def is_wild(self) -> bool:
        return self.color is None and self.symbol is None

    @property
    def icon(self) -> Icon | None:
        """The icon, if the entry names both a color and a symbol."""
        if self.color is None or self.symbol is None:
            return None
        return Icon(self.color, self.symbol)

    def is_met_by(self, icon: Icon) -> bool:
        return self.color in (None, icon.color) and self.symbol in (None, icon.symbol)

    def to_json(self) -> dict[str, str | None]:
        return {"color": self.color, "symbol": self.symbol}

    def in_words(self) -> str:
        return str(self) if self.spelled_out or self.is_wild else named(self.color, self.symbol)

    def __str__(self) -> str:
        if self.spelled_out:
            return f"{self.color or '?'} {self.symbol or '?'}"
        return " ".join(name for name in (self.color, self.symbol) if name) or "?"


@dataclass(frozen=True)
class Card:
    """The entries of a spell card, in their printed order. The order never affects a match."""

    entries: tuple[Entry, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "entries", tuple(self.entries))
        if not 1 <= len(self.entries) <= MAX_ENTRIES:
            raise MagicfoldError(
                tr(
                    "A card has 1 to {max_entries} entries, and this one has {number}.",
                    max_entries=MAX_ENTRIES,
                    number=len(self.entries),
                ),
                code="bad_card",
            )

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of the faces that can meet this card, short side first."""
        return CARD_SHAPES[len(self.entries)]

    @cached_property
    def key(self) -> tuple[tuple[str, str], ...]:
        """Equal for two cards that differ only in the order of their entries."""
        return tuple(sorted((entry.color or "", entry.symbol or "") for entry in self.entries))

    @property
    def sorted_notation(self) -> str:
        """The `key` as text, for those who compare cards in JSON."""
        return ", ".join(sorted(map(str, self.entries)))

    def in_words(self) -> Message:
        return self._words

    @cached_property
    def _words(self) -> Message:
        return joined(self.entries)

    def __str__(self) -> str:
        return ", ".join(map(str, self.entries))

    def _repr_svg_(self) -> str | None:
        return svg_of(self)


def check_djinn(djinn: int) -> None:
    """Refuse a number of Djinn that no player can hold (M6)."""
    if isinstance(djinn, bool) or djinn not in range(MAX_DJINN + 1):
        raise MagicfoldError(
            tr(
                "A player holds 0 to {max_djinn} Djinn, not {djinn}.",
                max_djinn=MAX_DJINN,
                djinn=repr(djinn),
            ),
            code="bad_djinn",
        )
