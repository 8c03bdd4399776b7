"""A layout: which icon lies where on a carpet."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from magicfold import card_code
from magicfold.card import Card, Entry
from magicfold.errors import LimitError, MagicfoldError
from magicfold.face import Face
from magicfold.icon import Icon, IconRows
from magicfold.layout_file import MAX_LAYOUT_BYTES, MAX_SIDE, parse_sides
from magicfold.names import checked_name
from magicfold.notation import Notation
from magicfold.text_files import read_bytes


@dataclass(frozen=True)
class Layout:
    """The icons of a flat carpet, row by row.

    Without `back`, the same icon lies behind each cell. With it, `back` is the carpet as it looks
    when turned over left to right, and its cells are numbered on from the front's (M23).
    """

    front: IconRows
    back: IconRows | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "front", _checked(self.front))
        if self.back is not None:
            object.__setattr__(self, "back", _checked(self.back))
            if (len(self.back), len(self.back[0])) != (self.rows, self.columns):
                raise MagicfoldError(
                    "The back needs the same size as the front.", code="bad_layout"
                )

    @classmethod
    def parse(cls, text: str | bytes) -> "Layout":
        """Read the text of a layout file."""
        return cls(*parse_sides(text))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Layout":
        """Read a layout file."""
        return cls.parse(read_bytes(path, what="layout", limit=MAX_LAYOUT_BYTES))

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
        """The colors, in alphabetical order."""
        return tuple(sorted({icon.color for icon in self.icons}))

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
        behind = _mirrored(self.back) if self.back else self.front
        listings = []
        for upper, lower in ((self.front, behind), (behind, self.front)):
            for _ in range(4):
                upper, lower = _turned(upper), _turned(lower)
                listings.append(f"{_lines(upper)}\n{_lines(lower)}")
                listings.append(f"{_lines(_mirrored(upper))}\n{_lines(_mirrored(lower))}")
        return _digest(min(listings))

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

    def card(self, text: str | Card) -> Card:
        """Read a card, such as `red camel, blue, moon, ?`, or a printed card's code.

        A `Card` is checked against this carpet's names.
        """
        if isinstance(text, Card):
            text = ", ".join(
                f"{entry.color or '?'} {entry.symbol or '?'}" for entry in text.entries
            )
        if card_code.is_code(text):
            return card_code.decode(text, self)
        return self._notation.parse_card(text)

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
        return Notation(self.colors, self.symbols)

    def __hash__(self) -> int:
        # Caches look a layout up for every card, and hashing each icon would be the slow part.
        return hash(self.fingerprint)

    def __str__(self) -> str:
        return _lines(self.front) + (f"back:\n{_lines(self.back)}" if self.back else "")


def _checked(rows: IconRows) -> IconRows:
    if not rows or not rows[0] or len({len(row) for row in rows}) > 1:
        raise MagicfoldError("A layout needs rows of icons, all of one length.", code="bad_layout")
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise LimitError(
            f"The layout is {len(rows)}×{len(rows[0])}. The limit is {MAX_SIDE}×{MAX_SIDE}.",
            code="layout_too_large",
        )
    return tuple(
        tuple(Icon(checked_name(i.color, "color"), checked_name(i.symbol, "symbol")) for i in row)
        for row in rows
    )


def _lines(rows: IconRows) -> str:
    return "".join(", ".join(map(str, row)) + "\n" for row in rows)


def _mirrored(rows: IconRows) -> IconRows:
    return tuple(row[::-1] for row in rows)


def _turned(rows: IconRows) -> IconRows:
    return tuple(zip(*rows[::-1], strict=True))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
