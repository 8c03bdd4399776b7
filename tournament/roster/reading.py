"""Reads players' names from a pasted list, a CSV file or a workbook."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.spreadsheet import Choices, Row, Sheet, SheetPreview, read_spreadsheet, unclear
from magicfold.names import quoted
from magicfold.tournament.conduct.people import (
    MAX_NAME_LENGTH,
    clean_name,
    names_a_group,
    plain_text,
)
from magicfold.tournament.roster import columns, typed, words
from magicfold.tournament.roster.columns import HEADER_WITHIN_ROWS, Ways, most
from magicfold.tournament.scoring.exports import unguarded
from magicfold.tournament.settings import MAX_PLAYERS
from magicfold.words import sentences, technical, tr, trc, trn

MAX_ROSTER_BYTES = 1_500_000

_FOOTER = re.compile(
    r"(grand )?(total|count|summe|gesamt)\b[\s:]*\d*( players)?|\(?\d+ (rows|records|players)\b.*"
    r"|page \d.*|end of (list|report|file)|(generated|exported|printed|source)\b.*[\d:].*",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"(#+|//)\s+\D.*")
_LIST_MARK = re.compile(r"^(\d{1,5}[.):]|[-*•–])\s+(?=\S)")
_ADDRESS_AFTER = re.compile(r"(?<=\S) <[^\s@<>]+@[^\s@<>]+>$")

Named = list[tuple[Row, str]]


@dataclass(frozen=True)
class Roster:
    """`notes` tell of each guess and of all that was left out, for the organizer to check.

    `divisions` and `clubs` run beside `names`, or are empty where the file has no such column.
    """

    names: tuple[str, ...]
    notes: tuple[str, ...]
    divisions: tuple[str, ...] = ()
    clubs: tuple[str, ...] = ()
    preview: SheetPreview = field(default_factory=SheetPreview, compare=False, repr=False)


def read_roster(data: bytes | str, *, title: str = "", choices: Choices | None = None) -> Roster:
    """One player to a row. `title` is the event's name, which a list may begin with."""
    named, sheet = read_spreadsheet(
        data,
        partial(_named_rows, title=title),
        what=trc("file", "list of players"),
        limit=MAX_ROSTER_BYTES,
        choices=choices or Choices(),
    )
    names = tuple(name for _, name in named)
    counts = Counter(name.casefold() for name in names)
    repeated = {name.casefold(): name for name in names if counts[name.casefold()] > 1}
    sheet.notes += [
        tr(
            "{counts} players are named {name}. Each is shown with a number.",
            counts=counts[key],
            name=quoted(name),
        )
        for key, name in repeated.items()
    ]
    divisions, clubs = (
        tuple(_group(row.field(column)) for column in sheet.used[role][:1] for row, _ in named)
        for role in ("division_column", "club_column")
    )
    divisions = typed.carried_down(sheet, divisions)
    return Roster(names, sheet.all_notes(), divisions, clubs, sheet.preview())


def _named_rows(sheet: Sheet, title: str) -> Named:
    if sum(bool(line.strip(' \t,;|"')) for line in sheet.lines) > 3 * MAX_PLAYERS:
        raise _too_many()
    sheet.used = {"column": [], "division_column": [], "club_column": []}
    sections = typed.section_headings(sheet.split())
    rows = _without_comments(sheet, [row for row in sheet.rows if row.line not in sections])
    if len(rows) > MAX_PLAYERS + HEADER_WITHIN_ROWS:
        raise _too_many()
    rows = sheet.rows = typed.split_at_marks(sheet, rows) or rows
    if sheet.choices.header is not None:
        sheet.header = sheet.chosen_header()
    else:
        sheet.header = columns.find_header(sheet, rows) or _lone_heading(rows)
    body = _body(sheet, rows, title)
    if not body:
        where = (
            tr("No names follow the heading in line {line}.", line=sheet.header.line)
            if sheet.header
            else ""
        )
        message = where or tr("The list holds no names. Put one on each line.")
        raise MagicfoldError(message, code="no_players")
    added = typed.add_sections(sheet, sections, body)
    named = _from_lines(sheet, body) if _is_plain(sheet, body) else _from_columns(sheet, body)
    if len(named) > MAX_PLAYERS:
        raise _too_many()
    if added:
        named = [(added.extended(row), name) for row, name in named]
    typed.settle_groups(sheet, added, [row for row, _ in named])
    names = _bare(sheet, [name for _, name in named])
    return [(row, _checked(row.line, name)) for (row, _), name in zip(named, names, strict=True)]


def _bare(sheet: Sheet, names: list[str]) -> list[str]:
    """Without the marks of a list, or the addresses that a mail program puts beside names."""
    if most(names, lambda name: bool(_LIST_MARK.match(name))):
        names = [_LIST_MARK.sub("", name) for name in names]
    elif len(names) > 2 and all(name.startswith(f"{n} ") for n, name in enumerate(names, 1)):
        sheet.notes.append(tr("The numbers in front of the names were left out."))
        names = [name.partition(" ")[2] for name in names]
    if any(_ADDRESS_AFTER.search(name[-200:]) for name in names):
        sheet.notes.append(tr("The mail addresses behind the names were left out."))
        names = [_ADDRESS_AFTER.sub("", name) if len(name) < 400 else name for name in names]
    if not most(names, words.may_be_a_name):
        sheet.notes.append(
            tr("Most names, such as {names}, look like something else.", names=quoted(names[-1]))
        )
    return names


def _without_comments(sheet: Sheet, lines: Sequence[Row]) -> list[Row]:
    rows = []
    for row in lines:
        # "# of guests, Name" is a row of headings.
        if _COMMENT.fullmatch(row.fields[0]) and not any(map(words.heads_names, row.fields[1:20])):
            sheet.pass_over(row, trc("line", "a comment"))
        else:
            rows.append(row)
    return rows


def _lone_heading(rows: Sequence[Row]) -> Row | None:
    """The heading of a list of one column. Far down a list, "Player" is somebody's name."""
    found = None
    for index, row in enumerate(rows[:HEADER_WITHIN_ROWS]):
        texts = [text for text in row.fields if text]
        above = [" ".join(each.fields) for each in rows[:index]]
        under_title = any(map(words.looks_like_a_title, above))
        second = index == 1 and (texts[0].casefold() != "player" or len(above[0].split()) > 2)
        if len(texts) == 1 and (words.heads_names(texts[0]) or words.count_columns(texts)):
            is_next = found is None or found is rows[index - 1]
            found = row if is_next and (not index or second or under_title) else found
    return found


def _body(sheet: Sheet, rows: Sequence[Row], title: str) -> list[Row]:
    """The rows of players, without titles above them and totals below."""
    header = sheet.header
    if header:
        titles = [row for row in rows if row.line < header.line]
    else:
        titles = list(rows[: 0 if sheet.choices.header == 0 else _count_titles(rows, title)])
    for row in titles:
        sheet.pass_over(row, trc("line", "a title"))
    body = []
    for row in rows[len(titles) :]:
        if header and row.fields == header.fields:
            if row is not header:
                sheet.pass_over(row, trc("line", "the headings again"))
        else:
            body.append(row)
    while len(body) > 1 and _FOOTER.fullmatch(next(filter(None, body[-1].fields))[:200]):
        sheet.pass_over(body.pop(), trc("line", "a total or a closing remark"))
    return body


def _count_titles(rows: Sequence[Row], title: str) -> int:
    """How many rows at the top are no players: they say so, or stand apart from the rest."""
    texts = [" ".join(row.fields) for row in rows[:200]]
    for count, row in enumerate(rows[: min(len(rows) - 1, HEADER_WITHIN_ROWS)]):
        below = rows[count + 1 :]
        says_so = words.looks_like_a_title(texts[count]) and not most(
            texts[count + 1 :], words.looks_like_a_title
        )
        lone_cell = (
            len(row.fields) == 1 and len(below) > 1 and all(len(r.fields) > 1 for r in below)
        )
        is_event = plain_text(texts[count]).casefold() == title.strip().casefold()
        if not (says_so or lone_cell or is_event):
            return count
    return max(0, min(len(rows) - 1, HEADER_WITHIN_ROWS))


def _is_plain(sheet: Sheet, body: Sequence[Row]) -> bool:
    """Whether each line is a name, commas and all: "Ana Silva, Jr."."""
    choices = sheet.choices
    if choices.column or choices.division_column or choices.club_column:
        return False
    if sheet.header and len(sheet.header.fields) > 1:
        return False
    if len(body) == 1 and not sheet.header:
        return all(words.may_be_a_name(text) for text in body[0].fields[1:] if text)
    split = [row for row in body if len(row.fields) > 1]
    if sheet.separator != ",":
        return not split
    halves = all(
        len(row.fields) == 2 and all(map(words.may_be_a_name, row.fields)) for row in split
    )
    return 2 * len(split) <= len(body) or (halves and sheet.header is not None)


def _from_lines(sheet: Sheet, body: Sequence[Row]) -> Named:
    if len(body) == 1 and not sheet.header:
        return [(body[0], name) for name in typed.listed_names(body[0].fields)]
    sheet.used["column"] = [0]
    if not sheet.header and sheet.choices.header is None and _stands_apart(body):
        sheet.notes.append(
            sentences(
                tr(
                    "Line {line}, {words}, was taken for a player.",
                    line=body[0].line,
                    words=quoted(body[0].fields[0]),
                ),
                technical(
                    tr("If it is a title, use --header {line}.", line=body[0].line),
                    plain=tr("If it is a title, choose it as the headings."),
                ),
            )
        )
    typed.refuse_crowded(sheet, body)
    if split := [row for row in body if len(row.fields) > 1]:
        sheet.pass_over(split[0], trc("line", "one name"))
        if more := len(split) - 1:
            sheet.notes[-1] = sentences(
                sheet.notes[-1],
                trn(
                    "So was {count} more with a comma.", "So were {count} more with a comma.", more
                ),
            )
    return [(row, ", ".join(filter(None, row.fields))) for row in body]


def _stands_apart(body: Sequence[Row]) -> bool:
    """Whether the first line alone has a gap below it, or alone is one word."""
    first, *rest = body
    if len(rest) < 2:
        return False
    gap = rest[0].line > first.line + 1 and rest[1].line == rest[0].line + 1
    return gap or (" " not in first.fields[0] and all(" " in row.fields[0] for row in rest))


def _from_columns(sheet: Sheet, body: list[Row]) -> Named:
    header, choices = sheet.header, sheet.choices
    headed = header if header and sum(map(bool, header.fields)) > 1 else None
    if headed:
        body = [_fitted(sheet, headed, row) for row in body]
    ways: Ways
    if chosen := sheet.chosen_columns(choices.column):
        ways = [chosen]
    elif headed:
        ways = columns.headed_names(sheet, headed, body)
    else:
        ways = columns.unheaded_names(sheet, body)
    used = sheet.used["column"] = [column for way in ways for column in way]
    for role, meaning, choice in (
        ("division_column", "division", choices.division_column),
        ("club_column", "club", choices.club_column),
    ):
        if choice:
            sheet.used[role] = sheet.chosen_columns(choice)
        elif headed:
            found = columns.grouping(headed, meaning, body)  # type: ignore[arg-type]
            sheet.used[role] = [column for column in found if column not in used]
    # A program writes "Ana,Silva", and a person "Silva, Ana".
    by_hand = sheet.separator == "," and most([sheet.lines[r.line - 1] for r in body], _is_typed)
    joint = ", " if by_hand and not headed else " "
    named = []
    for row in body:
        parts = [[row.field(column) for column in way] for way in ways]
        if sheet.continues(row, used):
            sheet.pass_over(row, trc("line", "a part of the line above"))
        elif name := joint.join(filter(None, next(filter(all, parts), max(parts, key=any)))):
            named.append((row, name))
        else:
            sheet.notes.append(tr("Line {line} has no name, and was left out.", line=row.line))
    if not named:
        raise MagicfoldError(
            tr("Column {named} holds no names.", named=sheet.named(ways[0])), code="no_players"
        )
    sheet.note_unused(body)
    sheet.used["column"] = ways[-1]
    return named


def _fitted(sheet: Sheet, header: Row, row: Row) -> Row:
    """A row with more fields than there are headings most often has a comma in its name."""
    line, headings = sheet.lines[row.line - 1], sheet.lines[header.line - 1]
    width = max(len(header.fields), 0 if '"' in headings else headings.count(",") + 1)
    if sheet.separator != "," or sheet.choices.column:
        return row
    fields = [text.strip() for text in re.split(",(?! )", line)]
    if _is_typed(line) and not _is_typed(headings) and '"' not in line and len(fields) == width:
        whole = quoted(next((text for text in fields if ", " in text), ""))
        sheet.notes.append(
            tr("In line {line}, {whole} was taken for one field.", line=row.line, whole=whole)
        )
        return Row(row.line, tuple(fields))
    if len(row.fields) > width:
        raise unclear(
            sentences(
                tr(
                    "Line {line} has {fields} fields under {headings} headings. If a comma is "
                    "part of a name, put that name in quotation marks. To read the line as it "
                    "stands, choose the names' column.",
                    line=row.line,
                    fields=len(row.fields),
                    headings=width,
                ),
                technical(tr("That is --column NUMBER.")),
            )
        )
    return row


def _is_typed(line: str) -> bool:
    return ", " in line.rstrip()


def _group(text: str) -> str:
    name = plain_text(unguarded(text))[:MAX_NAME_LENGTH].strip()
    return name if names_a_group(name) else ""


def _checked(line: int, name: str) -> str:
    if "\n" in name and len(name.splitlines()) > 2:
        message = tr(
            "Line {line} opens a quotation mark that is not closed on that line.", line=line
        )
        raise MagicfoldError(message, code="bad_table")
    try:
        return clean_name(unguarded(name))
    except MagicfoldError as error:
        raise type(error)(
            tr("Line {line}: {message}", line=line, message=error.message), code=error.code
        ) from None


def _too_many() -> LimitError:
    return LimitError(
        tr("An event has at most {max_players:,} players.", max_players=MAX_PLAYERS),
        code="too_many_players",
    )
