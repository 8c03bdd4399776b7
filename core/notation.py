"""Reads icons, cards and faces as people type them, in the names of one carpet."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from magicfold.card import Card, Entry
from magicfold.errors import LimitError, MagicfoldError
from magicfold.face import Face
from magicfold.icon import Icon
from magicfold.names import loose, quoted, suggestion, tidy
from magicfold.words import joined, tr
from magicfold.words.messages import named
from magicfold.words.own_names import typed_names

MAX_NOTATION_LENGTH = 4000
MAX_FACE_SIDE = 6
MAX_FACE_CELLS = MAX_FACE_SIDE**2
_BETWEEN_ENTRIES = re.compile(r"[,;\t|、，；]")  # noqa: RUF001
_BETWEEN_ROWS = re.compile(r"[/\r\n]")
_ANYTHING = ("?", "*", "any", "any color", "any colour", "any symbol", "any icon")


class Notation:
    """The notation of a carpet with these colors and symbols.

    `old_colors` and `old_symbols` lead from names that the carpet once had to today's.
    """

    def __init__(
        self,
        colors: Sequence[str],
        symbols: Sequence[str],
        old_colors: Mapping[str, str],
        old_symbols: Mapping[str, str],
    ) -> None:
        self._colors = colors
        self._symbols = symbols
        self._loose_colors = _by_loose_name(colors)
        self._loose_symbols = _by_loose_name(symbols)
        self._colors_ever = {loose(k): v for k, v in old_colors.items()} | self._loose_colors
        self._symbols_ever = {loose(k): v for k, v in old_symbols.items()} | self._loose_symbols
        self._entries: dict[tuple[str | None, str | None], Entry] = {}

    def entry(self, color: str | None, symbol: str | None) -> Entry:
        """The entry with these names, written so that it reads back the same."""
        if not self._colors:
            return Entry("" if symbol else None, symbol)
        if (color, symbol) not in self._entries:
            entry = Entry(color, symbol)
            is_clear = entry.is_wild or entry.icon or self._meanings(str(entry)) == [entry]
            self._entries[color, symbol] = Entry(color, symbol, spelled_out=not is_clear)
        return self._entries[color, symbol]

    def parse_card(self, text: str) -> Card:
        parts = [part for row in _split(text) for part in row]
        if not parts:
            first = self.entry(next(iter(self._colors), None), self._symbols[0])
            last = Entry(color=self._colors[-1]) if self._colors else Entry("", self._symbols[-1])
            example = joined([first, last, "?"])
            raise MagicfoldError(
                tr(
                    "The card is empty. Write one to four entries, such as {example}.",
                    example=quoted(example),
                ),
                code="bad_card",
            )
        return Card(tuple(self._parse_entry(part) for part in parts))

    def parse_face(self, text: str) -> Face:
        rows = _split(text)
        if max(len(rows), *map(len, rows), 0) > MAX_FACE_SIDE:
            raise LimitError(
                tr(
                    'A face is at most {max_face_side} cells each way. Put "/" between its rows.',
                    max_face_side=MAX_FACE_SIDE,
                ),
                code="face_too_large",
            )
        return Face(tuple(tuple(self.parse_icon(part) for part in row) for row in rows))

    def parse_icon(self, text: str) -> Icon:
        _check_length(text)
        typed = tidy(text)
        meanings = self._meanings(typed)
        if not meanings:
            raise self._unknown(typed)
        color, symbol = meanings[0].color, meanings[0].symbol
        if icon := self.entry(color, symbol).icon:
            return icon
        example = Icon(color or next(iter(self._colors), ""), symbol or self._symbols[0])
        both = {"typed": quoted(typed), "example": quoted(example.in_words())}
        raise MagicfoldError(
            tr(
                "{typed} is not a whole icon. A cell needs a color and a symbol, "
                "such as {example}.",
                **both,
            )
            if self._colors
            else tr(
                "{typed} is not a whole icon. A cell needs a symbol, such as {example}.", **both
            ),
            code="bad_icon",
        )

    def _parse_entry(self, typed: str) -> Entry:
        meanings = self._meanings(typed)
        if not meanings:
            raise self._unknown(typed)
        if len(meanings) > 1 and not meanings[0].icon:
            raise MagicfoldError(
                tr(
                    "{typed} is both a color and a symbol on this carpet. Write "
                    "{color} for the color or {symbol} for the symbol.",
                    typed=quoted(typed),
                    color=quoted(f"{typed} ?"),
                    symbol=quoted(f"? {typed}"),
                ),
                code="ambiguous_name",
            )
        return self.entry(meanings[0].color, meanings[0].symbol)

    def _meanings(self, typed: str) -> list[Entry]:
        """What the text can stand for, icons first.

        Exact names win over loosely typed ones, those over old names, and those over ours in
        another language.
        """
        exact = _meanings(
            typed, {name: name for name in self._colors}, {name: name for name in self._symbols}
        )
        return (
            exact
            or _meanings(loose(typed), self._loose_colors, self._loose_symbols)
            or _meanings(loose(typed), self._colors_ever, self._symbols_ever)
            or self._meanings_abroad(typed)
        )

    def _meanings_abroad(self, typed: str) -> list[Entry]:
        """`chameau rouge` or `빨간 낙타`: the color may come last, and the accents be left out."""
        text = _unaccented(typed)
        before, _, last = text.rpartition(" ")
        turned = f"{last} {before}"
        if _meanings(turned, self._loose_colors, self._loose_symbols):
            return []  # In the carpet's own names the color comes first, and the refusal says so.
        for our_colors, our_symbols in typed_names():
            colors, symbols = _known(our_colors, self._colors), _known(our_symbols, self._symbols)
            if found := _meanings(text, colors, symbols) or _meanings(turned, colors, symbols):
                return found
        return []

    def _unknown(self, typed: str) -> MagicfoldError:
        first, _, rest = typed.partition(" ")
        candidates: Sequence[str]
        if rest and loose(first) in self._loose_colors:
            kind, word, candidates = "symbol", rest, self._symbols
        elif not self._colors:
            kind, word, candidates = "symbol", typed, self._symbols
        elif rest and (loose(rest) in self._loose_symbols or suggestion(first, self._colors)):
            kind, word, candidates = "color", first, self._colors
        else:
            kind, word, candidates = "name", typed, (*self._colors, *self._symbols)
        words_before, _, last_word = typed.rpartition(" ")
        if loose(last_word) in self._loose_colors and loose(words_before) in self._loose_symbols:
            advice: str = " " + tr(
                "The color comes first: {icon}.", icon=quoted(f"{last_word} {words_before}")
            )
        elif kind == "symbol" and any(self._meanings(part) for part in _beginnings(word)):
            advice = " " + tr("Put a comma between one entry and the next.")
        else:
            names = [named(n, None) if n in self._colors else named(None, n) for n in candidates]
            near = suggestion(word, [*map(str, names), *candidates])
            advice = near or " " + tr("It has {names}.", names=joined(names))
        return MagicfoldError(
            tr("{word} is not on this carpet.", word=quoted(word)) + advice, code=f"unknown_{kind}"
        )


def _meanings(typed: str, colors: dict[str, str], symbols: dict[str, str]) -> list[Entry]:
    any_color: dict[str, str | None] = {**dict.fromkeys(_ANYTHING), **colors}
    any_symbol: dict[str, str | None] = {**dict.fromkeys(_ANYTHING), **symbols}
    found = []
    for first in _beginnings(typed):
        rest = typed[len(first) + 1 :]
        if first in any_color and rest in any_symbol:
            found.append(Entry(any_color[first], any_symbol[rest]))
    if typed in colors:
        found.append(Entry(color=colors[typed]))
    if typed in symbols:
        found.append(Entry(symbol=symbols[typed]))
    if not found and typed in _ANYTHING:
        found.append(Entry())
    return found


def _known(ways: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
    """The ways to type those of our names that a carpet has, and its own names, which win."""
    ours = {_unaccented(way): name for way, name in ways.items() if name in names}
    return ours | {_unaccented(key): name for key, name in _by_loose_name(names).items()}


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", loose(text))).replace(
        "œ", "oe"
    )


def _beginnings(text: str) -> list[str]:
    """The text up to each of its first few spaces."""
    words = text.split(" ", maxsplit=8)
    return [" ".join(words[:count]) for count in range(1, len(words))]


def _by_loose_name(names: Sequence[str]) -> dict[str, str]:
    """Names that differ only in their hyphens must be typed exactly, so they are left out."""
    keys = [loose(name) for name in names]
    return {key: name for key, name in zip(keys, names, strict=True) if keys.count(key) == 1}


def _split(text: str) -> list[list[str]]:
    _check_length(text)
    lines = _BETWEEN_ROWS.split(text)
    rows = [[tidy(part) for part in _BETWEEN_ENTRIES.split(line)] for line in lines]
    return [[part for part in row if part] for row in rows if any(row)]


def _check_length(text: str) -> None:
    if len(text) > MAX_NOTATION_LENGTH:
        raise LimitError(
            tr(
                "A card or face is at most {max_notation_length} characters of text.",
                max_notation_length=MAX_NOTATION_LENGTH,
            ),
            code="text_too_long",
        )
