"""Reads a list of cards as people type or export it, and grades each card.

A line is a card, then perhaps its reward and its set. Under a header, columns go by their names.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from magicfold.card import Card
from magicfold.deck import DECK_FILE_VERSION, FORMULA_STARTS, MAX_DECK_CARDS, Deck, SpellCard
from magicfold.errors import LimitError, MagicfoldError, StorageError
from magicfold.layout import Layout
from magicfold.names import loose, quoted, suggestion, tidy
from magicfold.own_layout import notice_for
from magicfold.solver.difficulty import grade
from magicfold.text_files import Row, decode_text, table_rows

_VERSION_LINE = re.compile(r"#\s*magicfold deck,? version (\d{1,6})", re.IGNORECASE)
_COMMENT = re.compile(r'^[ \t"]*(#[ #]|#$|//).*$', re.MULTILINE)
_BETWEEN_PARTS = re.compile(r"[,;\t|]")
_CARD_COLUMN = re.compile(r"(spell )?(cards?|spells?|notation|icons?|entry|entries)( ?\d)?")
_REWARD_COLUMN = re.compile(r"(printed )?(clouds?|rewards?|points?)")
_SET_COLUMN = re.compile(r"set|kind|type|deck")
_SET = re.compile(r"(basic|advanced)( spell)?( cards?| set| deck)?:?")
_REWARD = re.compile(r"\(?\+?(-?\d{1,9})([.,]0+)?( ?clouds?)?( ?(\+|and|&) ?(a |1 )?djinn)?\)?")
_REWARD_AT_END = re.compile(r"(.*?\S)[ :=>–-]+(\(?\d( ?clouds?.*)?\)?)")
_LIST_MARK = re.compile(r"(\d+[.):]|[-*•]) +")


class _Line(NamedTuple):
    """What a person wrote about one card."""

    card: Card
    reward: str = ""
    kind: str = ""


class _Columns(NamedTuple):
    card: list[int]
    reward: list[int]
    kind: list[int]


def parse_deck(text: str | bytes, layout: Layout, *, tucks: bool = False) -> Deck:
    """The graded deck. Printed rewards are kept, and impossible cards are flagged, not dropped."""
    spells: list[SpellCard] = []
    warnings = []
    columns, section = None, ""
    passed_over: MagicfoldError | None = None
    for row in _rows(decode_text(text, what="deck")):
        try:
            line = _read_row(row.fields, columns, layout)
        except MagicfoldError as error:
            fault = _on_line(row, error)
            if len(row.fields) == 1 and _SET.fullmatch(tidy(row.fields[0])):
                section = row.fields[0]
            elif header := _header(row.fields, layout):
                columns = header
            elif not spells and columns is None and _is_title(row.fields, layout):
                passed_over = passed_over or fault
                warnings.append(f"Line {row.line} was taken for a title: {quoted(row.fields[0])}")
            else:
                raise fault from None
            continue
        try:
            spells.append(_spell(line._replace(kind=line.kind or section), layout, tucks))
        except MagicfoldError as error:
            raise _on_line(row, error) from None
    if not spells:
        raise passed_over or MagicfoldError(
            "The deck has no cards. Write one on each line, with its clouds if you like.",
            code="bad_deck",
        )
    if len(spells) > MAX_DECK_CARDS:
        raise _too_long()
    return Deck(layout, tuple(spells), notice_for(layout), tuple(warnings))


def _rows(text: str) -> list[Row]:
    if (version := _VERSION_LINE.search(text)) and int(version[1]) > DECK_FILE_VERSION:
        raise StorageError(
            "This deck was written by a newer magicfold. Upgrade to read it.", code="newer_version"
        )
    text = re.sub("[“”]", '"', _COMMENT.sub("", text))
    # A card holds commas itself, so wherever another separator appears, that one is meant.
    rows = table_rows(text, separators="\t;|" if re.search("[\t;|]", text) else ",")
    allowance_for_headings = 20
    if len(rows) > MAX_DECK_CARDS + allowance_for_headings:
        raise _too_long()
    return rows


def _header(fields: Sequence[str], layout: Layout) -> _Columns | None:
    if len(fields) == 1:
        fields = _BETWEEN_PARTS.split(fields[0])
    names = [loose(field).strip(":") for field in fields]
    if any(_parses(name, layout) for name in names):
        return None
    columns = _Columns(
        *(
            [index for index, name in enumerate(names) if pattern.fullmatch(name)]
            for pattern in (_CARD_COLUMN, _REWARD_COLUMN, _SET_COLUMN)
        )
    )
    return columns if columns.card else None


def _read_row(fields: Sequence[str], columns: _Columns | None, layout: Layout) -> _Line:
    if columns is None:
        return _read_freely(fields, layout)
    card, reward, kind = (
        ", ".join(_uninert(fields[i]) for i in indexes if i < len(fields)) for indexes in columns
    )
    # A line typed into a table by hand may spill its entries over the following columns.
    after = fields[columns.card[-1] + 1 :][:1]
    if after and not _REWARD.fullmatch(tidy(after[0])) and _parses(after[0], layout):
        return _read_freely(fields[columns.card[0] :], layout)
    if reward or _parses(card, layout):
        return _Line(layout.card(card), reward, kind)
    return _read_freely(fields, layout)


def _read_freely(fields: Sequence[str], layout: Layout) -> _Line:
    """Entries up to the first reward or set, whatever separates them."""
    parts = [tidy(part) for field in fields for part in _BETWEEN_PARTS.split(_uninert(field))]
    parts = [part.strip('" ') for part in parts if part.strip('" ')] or [""]
    if len(parts) > 1 and parts[0].isdecimal() and not _parses(parts[0], layout):
        parts = parts[1:]
    elif not _parses(parts[0], layout) and (mark := _LIST_MARK.match(parts[0])):
        parts[0] = parts[0][mark.end() :]
    if parts[-1].isdecimal() and len(parts) > 1 and _parses(parts[-1], layout):
        raise MagicfoldError(
            f"{quoted(parts[-1])} may be a symbol or a reward. Add the header line "
            '"card; clouds", and put ";" before each reward.',
            code="bad_deck",
        )
    for index, part in enumerate(parts):
        if _parses(part, layout):
            continue
        entries, rest = parts[:index], parts[index:]
        if (joined := _REWARD_AT_END.fullmatch(part[:200])) and _parses(joined[1], layout):
            entries, rest = [*entries, joined[1]], [joined[2], *rest[1:]]
        if entries and (_REWARD.fullmatch(rest[0]) or _SET.fullmatch(rest[0])):
            return _with_remarks(layout.card(", ".join(entries)), rest, layout)
        break
    return _Line(layout.card(", ".join(parts)))


def _with_remarks(card: Card, remarks: Sequence[str], layout: Layout) -> _Line:
    if stray := next((text for text in remarks if _parses(text, layout)), None):
        raise MagicfoldError(
            f"{quoted(stray)} stands after the reward. Write one card on each line.",
            code="bad_deck",
        )
    reward = next(filter(_REWARD.fullmatch, remarks[:2]), "")
    return _Line(card, reward, next(filter(_SET.fullmatch, remarks), ""))


def _spell(line: _Line, layout: Layout, tucks: bool) -> SpellCard:
    spell = grade(layout, line.card, tucks=tucks)
    if line.reward:
        reward = _REWARD.fullmatch(tidy(line.reward))
        if not reward or int(reward[1]) not in (1, 2, 3):
            raise MagicfoldError(
                f"The reward is 1, 2 or 3 clouds, not {quoted(line.reward)}.", code="bad_reward"
            )
        spell = replace(spell, clouds=int(reward[1]))
    if kind := _SET.fullmatch(tidy(line.kind)):
        spell = replace(spell, advanced=kind[1] == "advanced")
    return spell


def _is_title(fields: Sequence[str], layout: Layout) -> bool:
    """Whether the line is plainly no card. A mistyped card must be reported, not passed over."""
    parts = [tidy(part) for field in fields for part in _BETWEEN_PARTS.split(field)]
    names = {*layout.colors, *(word for symbol in layout.symbols for word in loose(symbol).split())}
    words = loose(" ".join(parts)).split()[:12]
    near_names = sum(word in names or bool(suggestion(word, names)) for word in words)
    return not any(_parses(part, layout) for part in parts[:12]) and 2 * near_names < len(words)


def _parses(text: str, layout: Layout) -> bool:
    try:
        layout.card(text)
    except MagicfoldError:
        return False
    return True


def _uninert(field: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return field[1:] if field[:1] == "'" and field[1:].startswith(FORMULA_STARTS) else field


def _on_line(row: Row, error: MagicfoldError) -> MagicfoldError:
    return type(error)(f"Line {row.line} of the deck: {error.message}", code=error.code)


def _too_long() -> LimitError:
    return LimitError(f"A deck holds at most {MAX_DECK_CARDS:,} cards.", code="deck_too_large")
