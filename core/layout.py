"""A layout: which icon lies where on a carpet."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from magicfold import card_code
from magicfold.card import Card, Entry
from magicfold.errors import LimitError, MagicfoldError
from magicfold.face import Face
from magicfold.files.layout_file import MAX_LAYOUT_BYTES, MAX_SIDE, parse_sides
from magicfold.files.text import read_bytes
from magicfold.icon import Icon, IconRows
from magicfold.names import checked_lone_symbol, checked_name
from magicfold.notation import Notation
from magicfold.words import tr, trc

CardLike = Card | str | Sequence[Entry | Icon | str]

MAX_RENAMES = 50


@dataclass(frozen=True)
class Layout:
    """The icons of a flat carpet, row by row.

    Without `back`, the same icon lies behind each cell. With it, `back` is the carpet as it looks
    when turned over left to right, and its cells are numbered on from the front's (M23).

    `earlier` holds the same cells under the names that they had before each renaming, oldest
    first. With it, a cloth is known as itself under any of them: its decks, old names and the codes
    of cards printed under them still read.
    """

    front: IconRows
    back: IconRows | None = None
    earlier: "tuple[Layout, ...]" = field(default=(), compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "front", _checked(self.front))
        if self.back is not None:
            object.__setattr__(self, "back", _checked(self.back))
            if (len(self.back), len(self.back[0])) != (self.rows, self.columns):
                raise MagicfoldError(
                    tr("The back needs the same size as the front."), code="bad_layout"
                )
        if len({bool(icon.color) for icon in self.icons}) > 1:
            raise MagicfoldError(tr("Give every cell a color, or none of them."), code="bad_layout")
        if any(differs_in_shape(self, each) for each in self.earlier):
            raise MagicfoldError(tr("An earlier layout is of another carpet."), code="bad_layout")

    @classmethod
    def parse(cls, text: str | bytes, *, encoding: str | None = None) -> "Layout":
        """Read the text of a layout file."""
        return cls(*parse_sides(text, encoding=encoding))

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, encoding: str | None = None) -> "Layout":
        """Read a layout file."""
        return cls.parse(
            read_bytes(path, what=trc("file", "layout"), limit=MAX_LAYOUT_BYTES), encoding=encoding
        )

    @property
    def rows(self) -> int:
        return len(self.front)

    @property
    def columns(self) -> int:
        return len(self.front[0])

    @cached_property
    def icons(self) -> tuple[Icon, ...]:
        """The icon of each cell, by cell number."""
        return tuple(icon for row in self.front + (self.back or ()) for icon in row)

    @cached_property
    def colors(self) -> tuple[str, ...]:
        """The colors, in alphabetical order. A carpet of symbols alone has none."""
        return tuple(sorted({icon.color for icon in self.icons if icon.color}))

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The symbols, in alphabetical order."""
        return tuple(sorted({icon.symbol for icon in self.icons}))

    @cached_property
    def fingerprint(self) -> str:
        """Sixteen hex digits that differ for any two layouts."""
        return _digest(str(self))

    @cached_property
    def cloth_fingerprint(self) -> str:
        """Like `fingerprint`, but the same whichever way round or side up the cloth was listed."""
        return _digest(min(f"{_lines(upper)}\n{_lines(lower)}" for upper, lower in _ways(self)))

    @property
    def namings(self) -> "tuple[Layout, ...]":
        """The cloth under today's names, and then under each of its others, the latest first."""
        return (self, *reversed(self.earlier))

    def as_named_in(self, other: "Layout") -> "Layout | None":
        """This cloth under the names that `other` has for it, or None if that is another cloth."""
        fingerprint = other.cloth_fingerprint
        return next((each for each in self.namings if each.cloth_fingerprint == fingerprint), None)

    def names_since(self, named: "Layout") -> tuple[dict[str, str], dict[str, str]]:
        """For each color and each symbol in one of the `namings`, the name that it has here."""
        pairs = list(zip(named.icons, self.icons, strict=True))
        return {a.color: b.color for a, b in pairs}, {a.symbol: b.symbol for a, b in pairs}

    def carried(self, card: Card, named: "Layout") -> Card:
        """A card that is written in one of the `namings`, in today's names."""
        colors, symbols = self.names_since(named)
        return Card(
            tuple(
                self.entry(colors.get(entry.color or ""), symbols.get(entry.symbol or ""))
                for entry in card.entries
            )
        )

    def behind(self, cell: int) -> int:
        """The number of the cell on the other side of the cloth: itself, if no back is listed."""
        if self.back is None:
            return cell
        count = self.rows * self.columns
        row, column = divmod(cell % count, self.columns)
        return (count if cell < count else 0) + row * self.columns + self.columns - 1 - column

    def icon(self, text: str) -> Icon:
        """Read an icon, such as `red camel`."""
        return self._notation.parse_icon(text)

    def entry(self, color: str | None, symbol: str | None) -> Entry:
        """The entry with these names, whose notation is sure to read back on this carpet."""
        return self._notation.entry(color, symbol)

    def card(self, text: CardLike) -> Card:
        """Read a card, such as `red camel, blue, moon, ?`, or a printed card's code.

        A `Card`, or a list of entries, is checked against this carpet's names.
        """
        notation = _card_notation(text)
        if card_code.is_code(notation):
            return card_code.decode(notation, self)
        return self._notation.parse_card(notation)

    def face(self, text: str | Face) -> Face:
        """Read a face, such as `red camel, blue lamp / red moon, yellow palace`.

        A `Face` is checked against this carpet's names.
        """
        return self._notation.parse_face(str(text))

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "columns": self.columns,
            "colors": list(self.colors),
            "symbols": list(self.symbols),
            "front": Face(self.front).to_json(),
            "back": Face(self.back).to_json() if self.back else None,
            "fingerprint": self.fingerprint,
        }

    @cached_property
    def _notation(self) -> Notation:
        pairs = [pair for old in self.earlier for pair in zip(old.icons, self.icons, strict=True)]
        return Notation(
            self.colors,
            self.symbols,
            {old.color: new.color for old, new in pairs if old.color},
            {old.symbol: new.symbol for old, new in pairs},
        )

    def __hash__(self) -> int:
        # Caches look a layout up for every card, and hashing each icon would be the slow part.
        return hash(self.fingerprint)

    def __str__(self) -> str:
        return _lines(self.front) + (f"back:\n{_lines(self.back)}" if self.back else "")


def listings(layout: Layout) -> list[Layout]:
    """The sixteen ways to list one cloth: either side up, in each turn and mirror."""
    return [Layout(upper, layout.back and _mirrored(lower)) for upper, lower in _ways(layout)]


def differs_in_shape(one: Layout, other: Layout) -> bool:
    """Whether they differ in size, in having a back, or in having colors."""
    shapes = [(each.rows, each.columns, not each.back, not each.colors) for each in (one, other)]
    return shapes[0] != shapes[1]


def _ways(layout: Layout) -> Iterator[tuple[IconRows, IconRows]]:
    """For each way to lay the cloth: its upper side, and its lower as seen through it."""
    behind = _mirrored(layout.back) if layout.back else layout.front
    for upper, lower in ((layout.front, behind), (behind, layout.front)):
        for _ in range(4):
            yield upper, lower
            yield _mirrored(upper), _mirrored(lower)
            upper, lower = _turned(upper), _turned(lower)


def _card_notation(card: CardLike) -> str:
    if isinstance(card, str):
        return card
    entries = card.entries if isinstance(card, Card) else card
    if not isinstance(entries, list | tuple) or not all(
        isinstance(entry, Entry | Icon | str) for entry in entries
    ):
        raise MagicfoldError(
            tr(
                'A card is text or a list of entries, such as ["red camel", "?"], not {card}.',
                card=format(repr(card), ".60"),
            ),
            code="bad_card",
        )
    return ", ".join(
        entry if isinstance(entry, str) else f"{entry.color or '?'} {entry.symbol or '?'}"
        for entry in entries
    )


def _checked(rows: IconRows) -> IconRows:
    if not rows or not rows[0] or len({len(row) for row in rows}) > 1:
        raise MagicfoldError(
            tr("A layout needs rows of icons, all of one length."), code="bad_layout"
        )
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise LimitError(
            tr(
                "The layout is {rows}×{columns}. The limit is {most}×{most}.",
                rows=len(rows),
                columns=len(rows[0]),
                most=MAX_SIDE,
            ),
            code="layout_too_large",
        )
    return tuple(tuple(map(_checked_icon, row)) for row in rows)


def _checked_icon(icon: Icon) -> Icon:
    if not icon.color:
        return Icon("", checked_lone_symbol(icon.symbol))
    return Icon(checked_name(icon.color, "color"), checked_name(icon.symbol, "symbol"))


def _lines(rows: IconRows) -> str:
    return "".join(", ".join(map(str, row)) + "\n" for row in rows)


def _mirrored(rows: IconRows) -> IconRows:
    return tuple(row[::-1] for row in rows)


def _turned(rows: IconRows) -> IconRows:
    return tuple(zip(*rows[::-1], strict=True))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
