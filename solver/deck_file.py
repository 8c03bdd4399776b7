"""Reads a list of cards as people type or export it, and grades each card.

A line is a card, then perhaps its reward and its set. Under a header, columns go by their names.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import takewhile
from typing import NamedTuple

from magicfold.card import MAX_ENTRIES, Card
from magicfold.deck import DECK_FILE_VERSION, FORMULA_STARTS, MAX_DECK_CARDS, Deck, SpellCard
from magicfold.errors import LimitError, MagicfoldError, StorageError
from magicfold.layout import Layout
from magicfold.names import loose, quoted, tidy
from magicfold.own_layout import notice_for
from magicfold.solver.difficulty import grade
from magicfold.text_files import Row, decode_text, table_rows

_VERSION_LINE = re.compile(r"#\s*magicfold deck,? version (\d{1,6})", re.IGNORECASE)
_COMMENT = re.compile(r'^[ \t"]*(#[ #]|#$|//|```).*$', re.MULTILINE)
_BETWEEN_PARTS = re.compile(r"[,;\t|]")
_CARD_COLUMN = re.compile(r"(spell )?(cards?|spells?|notation|icons?|entry|entries)( ?\d)?")
_REWARD_COLUMN = re.compile(r"(printed )?(clouds?|rewards?|points?)")
_SET_COLUMN = re.compile(r"set|kind|type|deck")
_SET = re.compile(r"(basic|advanced)( spell)?( cards?| set| deck)?:?")
_REWARD = re.compile(r"\(?\+?(-?\d{1,9})([.,]0+)?( ?clouds?)?( ?(\+|and|&) ?(a |1 )?djinn)?\)?")
_REWARD_AT_END = re.compile(r"(.*?\S)[ :=>–-]+(\(?\d( ?clouds?.*)?\)?)")
_LIST_MARK = re.compile(r"^(\d+[.):]|[-*•]) +")
_MOST_HEADINGS = 20
_LONGEST_LINE = 1000
_LONGEST_CARD = 200  # letters, with its reward; it bounds the time that a pattern takes
# The likeness of "camle" and "camel" is 0.8, and that of "values" and "blue" 0.6.
_TYPING_SLIP = 0.75


class _Line(NamedTuple):
    """What a person wrote about one card."""

    card: Card
    reward: str = ""
    kind: str = ""
    number: int = 0


class _Columns(NamedTuple):
    card: list[int]
    reward: list[int]
    kind: list[int]
    width: int


def parse_deck(text: str | bytes, layout: Layout, *, tucks: bool = False) -> Deck:
    """The graded deck. Printed rewards are kept, and impossible cards are flagged, not dropped."""
    rows = _rows(decode_text(text, what="deck"))
    titles = _titles(rows, layout)
    spells = []
    columns, section, last_number = None, "", 0
    for row in rows[len(titles) :]:
        try:
            line = _read_row(row.fields, columns, layout)
        except MagicfoldError as error:
            if _is_section(row):
                section = row.fields[0]
            elif not (columns := _header(row.fields, layout)):
                raise _on_line(row, error) from None
            last_number = 0
            continue
        if line.number and not line.reward and line.number <= last_number:
            problem = 'The number in front may be a reward. Add the header line "clouds; card".'
            raise _on_line(row, MagicfoldError(problem, code="bad_deck"))
        last_number = line.number
        try:
            spells.append(_spell(line._replace(kind=line.kind or section), layout, tucks))
        except MagicfoldError as error:
            raise _on_line(row, error) from None
    if not spells:
        raise MagicfoldError(
            "The deck has no cards. Write one on each line, with its clouds if you like.",
            code="bad_deck",
        )
    if len(spells) > MAX_DECK_CARDS:
        raise _too_long()
    warnings = (f"Line {row.line} was taken for a title: {quoted(row.fields[0])}" for row in titles)
    return Deck(layout, tuple(spells), notice_for(layout), tuple(warnings))


def _titles(rows: Sequence[Row], layout: Layout) -> Sequence[Row]:
    """The lines above the first header or card. A mistyped card must be reported, not dropped."""
    for index, row in enumerate(rows[:_MOST_HEADINGS]):
        if _header(row.fields, layout):
            return rows[:index]
        parts = [tidy(part) for field in row.fields for part in _BETWEEN_PARTS.split(field)]
        texts = [_LIST_MARK.sub("", part, count=1) for part in parts[:_MOST_HEADINGS]]
        if _is_section(row) or any(_starts_with_entry(text, layout) for text in texts):
            return list(takewhile(lambda above: not _is_like_a_card(above, layout), rows[:index]))
    return []


def _is_section(row: Row) -> bool:
    return len(row.fields) == 1 and _SET.fullmatch(tidy(row.fields[0])) is not None


def _starts_with_entry(text: str, layout: Layout) -> bool:
    with_reward = _REWARD_AT_END.fullmatch(text[:_LONGEST_CARD])
    return _parses(text, layout) or bool(with_reward and _parses(with_reward[1], layout))


def _is_like_a_card(row: Row, layout: Layout) -> bool:
    names = [*layout.colors, *(word for name in layout.symbols for word in loose(name).split())]
    words = re.findall(r"\w{1,40}", loose(" ".join(row.fields)))[:_MOST_HEADINGS]
    near = sum(bool(get_close_matches(word, names, cutoff=_TYPING_SLIP)) for word in words)
    return 2 * near >= len(words) > 0


def _rows(text: str) -> list[Row]:
    if (version := _VERSION_LINE.search(text)) and int(version[1]) > DECK_FILE_VERSION:
        raise StorageError(
            "This deck was written by a newer magicfold. Upgrade to read it.", code="newer_version"
        )
    text = re.sub("[“”]", '"', _COMMENT.sub("", text))
    lines = text.split("\n")
    if sum(bool(line.strip(" \t,;|")) for line in lines) > MAX_DECK_CARDS + _MOST_HEADINGS:
        raise _too_long()
    for number, line in enumerate(lines, start=1):
        if len(line) > _LONGEST_LINE:
            raise LimitError(
                f"Line {number} of the deck is longer than {_LONGEST_LINE:,} characters. "
                "Write one card on each line.",
                code="text_too_long",
            )
    # A card holds commas itself, so wherever another separator appears, that one is meant.
    return table_rows(text, separators="\t;|" if re.search("[\t;|]", text) else ",")


def _header(fields: Sequence[str], layout: Layout) -> _Columns | None:
    if len(fields) == 1:
        fields = _BETWEEN_PARTS.split(fields[0])
    names = [loose(field).strip(":") for field in fields]
    card, reward, kind = (
        [index for index, name in enumerate(names) if pattern.fullmatch(name)]
        for pattern in (_CARD_COLUMN, _REWARD_COLUMN, _SET_COLUMN)
    )
    may_be_a_card = not reward and any(_parses(name, layout) for name in names[:MAX_ENTRIES])
    return _Columns(card, reward, kind, len(names)) if card and not may_be_a_card else None


def _read_row(fields: Sequence[str], columns: _Columns | None, layout: Layout) -> _Line:
    if columns is None:
        return _read_freely(fields, layout)
    card, reward, kind = (
        ", ".join(_uninert(fields[i]) for i in indexes if i < len(fields))
        for indexes in (columns.card, columns.reward, columns.kind)
    )
    # A line typed into a table by hand may spill its entries over the following columns.
    after = fields[columns.card[-1] + 1 :][:1]
    spills = any(not _REWARD.fullmatch(tidy(text)) and _parses(text, layout) for text in after)
    if spills or (len(fields) > columns.width and not reward):
        return _read_freely(fields[columns.card[0] :], layout)
    if reward or _parses(card, layout):
        return _Line(layout.card(card), reward, kind)
    return _read_freely(fields, layout)


def _read_freely(fields: Sequence[str], layout: Layout) -> _Line:
    """Entries up to the first reward or set, whatever separates them."""
    parts = [tidy(part) for field in fields for part in _BETWEEN_PARTS.split(_uninert(field))]
    parts = [part.strip('" ') for part in parts if part.strip('" ')] or [""]
    if not _parses(parts[0], layout):
        if len(parts) > 1 and re.fullmatch("[0-9]{1,9}", parts[0]):
            return _read_parts(parts[1:], layout)._replace(number=int(parts[0]))
        parts[0] = _LIST_MARK.sub("", parts[0])
    return _read_parts(parts, layout)


def _read_parts(parts: Sequence[str], layout: Layout) -> _Line:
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
        if (joined := _REWARD_AT_END.fullmatch(part[:_LONGEST_CARD])) and _parses(
            joined[1], layout
        ):
            entries, rest = [*entries, joined[1]], [joined[2], *rest[1:]]
        if entries and (_REWARD.fullmatch(rest[0]) or _SET.fullmatch(rest[0])):
            return _with_remarks(layout.card(", ".join(entries)), rest, layout)
        break
    return _Line(layout.card(", ".join(parts)))


def _with_remarks(card: Card, remarks: Sequence[str], layout: Layout) -> _Line:
    if stray := next((text for text in remarks[:MAX_ENTRIES] if _parses(text, layout)), None):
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
