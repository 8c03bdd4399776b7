"""Reads a list of cards as people type or export it, and grades each card.

A line is a card, then perhaps its reward and its set. Under a header, columns go by their names.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from magicfold.card import MAX_ENTRIES, Card
from magicfold.deck import DECK_FILE_VERSION, FORMULA_STARTS, MAX_DECK_CARDS, Deck, SpellCard
from magicfold.errors import LimitError, MagicfoldError, StorageError
from magicfold.files.spreadsheet import Choices, Row, Sheet, SheetPreview, read_spreadsheet, unclear
from magicfold.files.text import MAX_TEXT_BYTES
from magicfold.layout import Layout
from magicfold.names import loose, quoted, tidy
from magicfold.own_layout import notice_for
from magicfold.solver.decks.difficulty import grade
from magicfold.words import sentences, technical, tr, trc, trn

_VERSION_LINE = re.compile(r"#\s*magicfold deck,? version (\d{1,6})", re.IGNORECASE)
_COMMENT = re.compile(r'[ \t"]*(#[ #]|#$|//)')
_BETWEEN_PARTS = re.compile(r"[,;\t|]")
_CARD_COLUMN = re.compile(r"(spell )?(cards?|spells?|notation|icons?|entry|entries)( ?\d)?")
_REWARD_COLUMN = re.compile(r"(printed )?(clouds?|rewards?|points?)")
_WORKED_OUT = ("difficulty", "folds")
_NO_REWARD = re.compile(r"difficulty|folds|no\.?|nr\.?|#|id|(card )?number|copies|quantity|djinn")
_SET_COLUMN = re.compile(r"set|kind|type|deck")
_SET = re.compile(r"(basic|advanced)( spell)?( cards?| set| deck)?:?")
_REWARD = re.compile(r"\(?\+?(-?\d{1,9})([.,]0+)?( ?clouds?)?( ?(\+|and|&) ?(a |1 )?djinn)?\)?")
_REWARD_AT_END = re.compile(r"(.*?\S)[ :=>–-]+(\(?\d( ?clouds?.*)?\)?)")
_TOTAL = re.compile(r"(grand )?total\b", re.IGNORECASE)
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
    remark: str = ""  # what else a freely written line holds
    fields: tuple[str, ...] = ()  # the line as it lies under the columns
    row: Row = Row(0, ())


class _Columns(NamedTuple):
    card: list[int]
    reward: list[int]
    kind: list[int]
    width: int


def parse_deck(text: str | bytes, layout: Layout, *, choices: Choices | None = None) -> Deck:
    """The graded deck. Printed rewards are kept, and impossible cards are flagged, not dropped."""
    return read_deck(text, layout, choices=choices)[0]


def read_deck(
    text: str | bytes,
    layout: Layout,
    *,
    choices: Choices | None = None,
    must_count: bool = False,
) -> tuple[Deck, SheetPreview]:
    """As `parse_deck`, with how it was read. With `must_count`, a reward left out is uncounted."""
    read = partial(_lines, layout=layout)
    lines, sheet = read_spreadsheet(
        text, read, what=trc("file", "deck"), limit=MAX_TEXT_BYTES, choices=choices
    )
    spells = tuple(_spell(line, layout, must_count) for line in lines)
    return Deck(layout, spells, notice_for(layout), sheet.all_notes()), sheet.preview()


def _lines(sheet: Sheet, layout: Layout) -> list[_Line]:
    rows, columns = _below_titles(sheet, _rows(sheet), layout)
    lines: list[_Line] = []
    section, last_number = "", 0
    for row in rows:
        if columns and sheet.continues(row, columns.card):
            continue
        try:
            line = _read_row(row.fields, columns, layout)
        except MagicfoldError as error:
            if _is_section(row):
                section = row.fields[0]
            elif lines and row is rows[-1] and _TOTAL.match(next(filter(None, row.fields))):
                sheet.pass_over(row, trc("line", "a total"))
            elif again := _header(row.fields, layout):
                columns = columns if sheet.header and row.fields == sheet.header.fields else again
            else:
                raise _on_line(row, error) from None
            last_number = 0
            continue
        if line.number and not line.reward and line.number <= last_number:
            raise _number_in_front(row)
        last_number = line.number
        if line.reward and _clouds(line.reward) not in (1, 2, 3):
            problem = tr(
                "The reward is 1, 2 or 3 clouds, not {reward}.", reward=quoted(line.reward)
            )
            raise _on_line(row, MagicfoldError(problem, code="bad_reward"))
        lines.append(line._replace(kind=line.kind or section, row=row))
    if not lines:
        raise MagicfoldError(
            tr("The deck has no cards. Write one on each line, with its clouds if you like."),
            code="bad_deck",
        )
    if len(lines) > MAX_DECK_CARDS:
        raise _too_long()
    _account_for_the_rest(sheet, lines)
    return lines


def _below_titles(
    sheet: Sheet, rows: Sequence[Row], layout: Layout
) -> tuple[Sequence[Row], _Columns | None]:
    """The rows of cards, and the columns that a header or a person names."""
    choices = sheet.choices
    if choices.header is None:
        titles = _titles(rows, layout)
        headed = len(rows) > len(titles) and _header(rows[len(titles)].fields, layout)
        sheet.header = rows[len(titles)] if headed else None
        if titles and not headed and (choices.column or choices.clouds_column):
            *titles, sheet.header = titles
    else:
        sheet.header = sheet.chosen_header()
        titles = [row for row in rows if row.line < choices.header]
    for row in titles:
        sheet.notes.append(
            tr(
                "Line {line} was taken for a title: {fields}",
                line=row.line,
                fields=quoted(" ".join(row.fields)),
            )
        )
    header = sheet.header
    columns = _header(header.fields, layout) if header else None
    if choices.column or choices.clouds_column:
        width = len(header.fields) if header else max((len(r.fields) for r in rows), default=0)
        reward = columns.reward if columns else []
        reward = sheet.chosen_columns(choices.clouds_column) if choices.clouds_column else reward
        card = sheet.chosen_columns(choices.column) or (columns.card if columns else [])
        kind = columns.kind if columns else []
        columns = _Columns(card or [1 if reward == [0] else 0], reward, kind, width)
    if columns:
        sheet.used = {"column": columns.card, "clouds_column": columns.reward, "set": columns.kind}
    return rows[len(titles) + bool(header) :], columns


def _account_for_the_rest(sheet: Sheet, lines: Sequence[_Line]) -> None:
    """Ask about what may be rewards, and tell of all else that was not read."""
    may_ask = not sheet.choices.clouds_column and not any(line.reward for line in lines)
    numbers = [line.number for line in lines if line.number]
    if may_ask and numbers and max(numbers) <= 3:
        if numbers != list(range(1, len(lines) + 1)):
            raise _number_in_front(next(line.row for line in lines if line.number))
        sheet.notes.append(
            tr("The numbers in front were taken to count the cards, not their clouds.")
        )
    headings = [loose(text) for text in sheet.header.fields] if sheet.header else []
    rows = [Row(line.row.line, line.fields) for line in lines if line.fields]
    used = [column for columns in sheet.used.values() for column in columns]
    for column in range(max((len(row.fields) for row in rows), default=0) if may_ask else 0):
        values = [_clouds(row.field(column)) for row in rows if row.field(column)]
        known = column in used or _NO_REWARD.fullmatch("".join(headings[column : column + 1]))
        if values and not known and set(values) <= {1, 2, 3}:
            raise unclear(
                sentences(
                    tr(
                        'Column {column} may hold the clouds. If so, head it "Clouds".',
                        column=sheet.named([column]),
                    ),
                    _or_choose(column + 1),
                )
            )
    sheet.note_unused(rows, [c for c, text in enumerate(headings) if text in _WORKED_OUT])
    if remarks := [line for line in lines if line.remark]:
        first = remarks[0]
        remark, at = quoted(first.remark), first.row.line
        sheet.notes.append(
            trn(
                "Not used: {remark} on line {line}, and more on {count} later line.",
                "Not used: {remark} on line {line}, and more on {count} later lines.",
                len(remarks) - 1,
                remark=remark,
                line=at,
            )
            if remarks[1:]
            else tr("Not used: {remark} on line {line}.", remark=remark, line=at)
        )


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


def _rows(sheet: Sheet) -> list[Row]:
    for index, line in enumerate(sheet.lines):
        if (version := _VERSION_LINE.search(line)) and int(version[1]) > DECK_FILE_VERSION:
            message = tr("This deck was written by a newer magicfold. Upgrade to read it.")
            raise StorageError(message, code="newer_version")
        line = sheet.lines[index] = "" if _COMMENT.match(line) else re.sub("[“”]", '"', line)
        if len(line) > _LONGEST_LINE:
            raise LimitError(
                tr(
                    "Line {index} of the deck is longer than {longest_line:,} characters. Write "
                    "one card on each line.",
                    index=index + 1,
                    longest_line=_LONGEST_LINE,
                ),
                code="text_too_long",
            )
    if sum(bool(line.strip(" \t,;|")) for line in sheet.lines) > MAX_DECK_CARDS + _MOST_HEADINGS:
        raise _too_long()
    # A card holds commas itself, so wherever another separator appears, that one is meant.
    unquoted = re.sub('"[^"]*"', "", "\n".join(sheet.lines))
    return sheet.split("\t;|" if re.search("[\t;|]", unquoted) else ",")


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
    if len(fields) == 1 < columns.width and columns.card[0] > 0:
        fields = [text.strip('" ') for text in _BETWEEN_PARTS.split(fields[0])]
    # A line typed into a sheet by hand may spill its entries over the following columns.
    last = columns.card[-1]
    spilled = list(takewhile(partial(_is_spilled_entry, layout=layout), fields[last + 1 :]))
    if spilled:
        end = last + 1 + len(spilled)
        fields = [*fields[:last], ", ".join(fields[last:end]), *fields[end:]]
    card, reward, kind = (
        ", ".join(_uninert(fields[i]) for i in indexes if i < len(fields))
        for indexes in (columns.card, columns.reward, columns.kind)
    )
    fits = len(fields) <= columns.width and _parses(card, layout)
    if fits or (reward and not spilled):
        return _Line(layout.card(card), reward, kind, fields=tuple(fields))
    line = _read_freely(fields[columns.card[0] :] or fields, layout)
    leads = bool(columns.reward) and columns.reward[0] < columns.card[0]
    return line._replace(reward=line.reward or (reward if leads else ""))


def _is_spilled_entry(text: str, layout: Layout) -> bool:
    return not _REWARD.fullmatch(tidy(text)) and _parses(text, layout)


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
            tr(
                '{parts} may be a symbol or a reward. Add the header line "card; clouds", and '
                'put ";" before each reward.',
                parts=quoted(parts[-1]),
            ),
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
            tr(
                "{stray} stands after the reward. Write one card on each line.", stray=quoted(stray)
            ),
            code="bad_deck",
        )
    reward = next(filter(_REWARD.fullmatch, remarks[:2]), "")
    kind = next(filter(_SET.fullmatch, remarks), "")
    rest = list(remarks)
    for taken in filter(None, (reward, kind)):
        rest.remove(taken)
    return _Line(card, reward, kind, remark=", ".join(rest))


def _clouds(text: str) -> int | None:
    reward = _REWARD.fullmatch(tidy(text))
    return int(reward[1]) if reward else None


def _spell(line: _Line, layout: Layout, must_count: bool) -> SpellCard:
    spell = grade(layout, line.card)
    clouds = _clouds(line.reward)
    spell = replace(spell, clouds=clouds or spell.clouds, counted=bool(clouds) or not must_count)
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
    return type(error)(
        tr("Line {line} of the deck: {message}", line=row.line, message=error.message),
        code=error.code,
    )


def _number_in_front(row: Row) -> MagicfoldError:
    header = tr(
        'The number in front may be a reward. Add the header line "clouds; card" or "no.; card".'
    )
    problem = sentences(header, _or_choose(1))
    return _on_line(row, MagicfoldError(problem, code="bad_deck"))


def _or_choose(column: int) -> str:
    return technical(
        tr("Or choose with --clouds-column {column}, or --clouds-column none.", column=column)
    )


def _too_long() -> LimitError:
    return LimitError(
        tr("A deck holds at most {count} cards.", count=MAX_DECK_CARDS),
        code="deck_too_large",
    )
