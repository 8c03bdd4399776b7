"""The one reader of users' spreadsheets (rosters, decks, layouts), from text, CSV or a workbook.

It takes the plain case, notes whatever it passes over, and asks where a file reads in two ways.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from magicfold.errors import MagicfoldError
from magicfold.files.text import WORDS_SHOWN, Decoding, check_size, decodings
from magicfold.files.workbook import MAX_COLUMNS, Worksheet, is_workbook, worksheets
from magicfold.names import quoted, single_spaced
from magicfold.words import joined, listed, sentences, technical, tr, trn

T = TypeVar("T")

_PREVIEW_ROWS = 8
_PREVIEW_LETTERS = 60
_MOST_NAMED = 12  # lines or columns, in one message
_QUOTED_FIELD = re.compile(r'"[^"\n]*"')
_DECLARED = re.compile(r'"?sep=(.)"?[ \t,;]*', re.IGNORECASE)
# What comes along when a list is pasted from a chat.
_FENCE_OR_RULE = re.compile(r"```\w*[\s,;]*|[\s|,;]*[-=_:]{3}[-=_:\s|,;]*")
# What a spreadsheet shows, and exports, for a formula that failed: in English, German and French.
_ERROR_VALUE = re.compile(
    r'(?<![^\t,;|"])(#(N/A|NV|DIV/0!|(NAME|NOM)\?|(REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT'
    r'|ZAHL|VALEUR|NOMBRE)!)|Err:5\d\d)(?![^\t,;|"])'
)
_ESCAPED_RETURN = "_x000D_"  # a line break within a cell, as some exporters of workbooks leave it


class Row(NamedTuple):
    """The trimmed fields of one row, and the number of the line on which it starts, from 1."""

    line: int
    fields: tuple[str, ...]

    def field(self, column: int) -> str:
        return self.fields[column] if column < len(self.fields) else ""


@dataclass(frozen=True, kw_only=True)
class Choices:
    """A person's answers about a file. A column goes by its heading or its number, from 1.

    `column` holds the names or the cards, and several are joined. The other columns may be "none".
    `header` is the line of the headings, or 0 if there are none.
    """

    column: Sequence[str] = ()
    clouds_column: str | None = None
    division_column: str | None = None
    club_column: str | None = None
    header: int | None = None
    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class PreviewRow:
    line: int
    fields: tuple[str, ...]


@dataclass(frozen=True)
class Spelling:
    """A few words of a file, as one of the encodings that it may have spells them."""

    encoding: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class SheetPreview:
    """The top of a file and how it was read, from which a person can choose otherwise.

    `columns` gives the numbers of the columns that were used, under the names of `Choices`.
    `spellings` are there to choose from where the encoding is in doubt.
    """

    rows: tuple[PreviewRow, ...] = ()
    header: int = 0
    columns: dict[str, list[int]] = field(default_factory=dict)
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    code_page: str | None = None
    spellings: tuple[Spelling, ...] = ()


class SpreadsheetError(MagicfoldError):
    """A refusal of a sheet, with the preview from which to answer it."""

    def __init__(self, error: MagicfoldError, preview: SheetPreview) -> None:
        super().__init__(error.message, code=error.code)
        self.preview = preview


class Sheet:
    """One text or sheet while it is read. Its reader sets `header` and `used`, and adds notes."""

    def __init__(
        self,
        found: Decoding,
        choices: Choices | None,
        worksheet: Worksheet | None = None,
        names: Sequence[str] = (),
    ) -> None:
        self.found = found
        self.lines = found.text.replace(_ESCAPED_RETURN, "").split("\n")
        self.choices, self._may_choose = choices or Choices(), choices is not None
        self.separator = "\t" if worksheet else ""
        self.rows: list[Row] = []
        self.header: Row | None = None
        self.used: dict[str, list[int]] = {}
        self.notes: list[str] = []
        self._worksheet, self._names = worksheet or Worksheet(), tuple(names)
        self._error_lines: list[int] = []
        for index, line in enumerate(self.lines):
            declared = None if index else _DECLARED.fullmatch(line)
            if declared or _FENCE_OR_RULE.fullmatch(line[:1000]):
                self.lines[index] = ""
                self.separator = declared[1] if declared else self.separator
            elif _ERROR_VALUE.search(line):
                self.lines[index] = _ERROR_VALUE.sub("", line)
                self._error_lines.append(index + 1)

    def split(self, separators: str = "\t;,|") -> list[Row]:
        """The rows, without empty ones and without empty fields at a row's end.

        The separator is the one that most lines hold; of equals, the first in `separators`.
        """
        text = "\n".join(self.lines)
        self.separator = self.separator or _commonest(separators, text)
        line = 1
        try:
            reader = csv.reader(io.StringIO(text), delimiter=self.separator, skipinitialspace=True)
            for record in reader:
                fields = [each.strip() for each in record]
                while fields and not fields[-1]:
                    fields.pop()
                if fields:
                    self.rows.append(Row(line, tuple(fields)))
                line = reader.line_num + 1
        except (csv.Error, ValueError) as error:
            raise MagicfoldError(
                tr(
                    "Line {line} cannot be read ({error}). Look for an unclosed quotation mark.",
                    line=line,
                    error=error,
                ),
                code="bad_table",
            ) from None
        return self.rows

    def chosen_header(self) -> Row | None:
        """The row that the person called the headings."""
        if not self.choices.header:
            return None
        if found := next((row for row in self.rows if row.line == self.choices.header), None):
            return found
        message = tr(
            "Line {line} is empty, so it cannot hold the headings.", line=self.choices.header
        )
        raise MagicfoldError(message, code="bad_header")

    def chosen_columns(self, choice: str | Sequence[str]) -> list[int]:
        """The columns, from 0, that a person named. "none" names no column."""
        names = [choice] if isinstance(choice, str) else choice
        return [self._column(name) for name in map(str, names) if name.casefold() != "none"]

    def _column(self, name: str) -> int:
        headings = [_key(each) for each in self.header.fields] if self.header else []
        width = min(MAX_COLUMNS, max((len(row.fields) for row in self.rows), default=0))
        if re.fullmatch("[0-9]{1,3}", name) and 1 <= int(name) <= width:
            return int(name) - 1
        if _key(name) in headings:
            return headings.index(_key(name))
        raise MagicfoldError(
            tr(
                "There is no column {name}. There are {columns}.",
                name=quoted(name),
                columns=self.named(range(width or 1)),
            ),
            code="no_such_column",
        )

    def named(self, columns: Sequence[int], conjunction: str = "and") -> str:
        """Columns for a message: each by its number, and its heading or else a value in it."""
        sample = self.header or max(self.rows[:_PREVIEW_ROWS], key=_width, default=Row(0, ()))
        return _few([_numbered(c + 1, sample.field(c)) for c in columns], conjunction)

    def continues(self, row: Row, columns: Sequence[int]) -> bool:
        """Whether these cells are all merged with those above, so that the row is no new entry."""
        return all((row.line, column) in self._worksheet.merged for column in columns)

    def pass_over(self, row: Row, taken_for: str) -> None:
        words = " ".join(filter(None, row.fields))
        self.notes.append(
            tr(
                "Line {line}, {words}, was taken for {taken_for}.",
                line=row.line,
                words=quoted(words),
                taken_for=taken_for,
            )
        )

    def note_unused(self, body: Sequence[Row], known: Sequence[int] = ()) -> None:
        """Name the columns that hold something and were not read."""
        used = {*known, *self._used_columns()}
        filled = {column for row in body for column, text in enumerate(row.fields) if text}
        if unused := sorted(filled - used):
            self.notes.append(
                trn(
                    "Not used: column {columns}.",
                    "Not used: columns {columns}.",
                    len(unused),
                    columns=self.named(unused),
                )
            )

    def used_cells(self) -> list[str]:
        """What the reader took: the used columns, or all lines if it goes by no columns."""
        columns = self._used_columns()
        body = [row for row in self.rows if not self.header or row.line > self.header.line]
        return [row.field(column) for row in body for column in columns] if columns else self.lines

    def refuse_unsaved(self) -> None:
        """Stop where something that is to be read is a formula with no result in the file."""
        columns = self._used_columns()
        if lines := [line for line, c in self._worksheet.unsaved if c in columns or not columns]:
            raise MagicfoldError(
                tr(
                    "The results of formulas were not saved with the workbook (lines: {lines}). "
                    "Open "
                    "it in a spreadsheet program, and save it again.",
                    lines=_few(lines),
                ),
                code="bad_table",
            )

    def _used_columns(self) -> list[int]:
        return [column for columns in self.used.values() for column in columns]

    def all_notes(self) -> tuple[str, ...]:
        source = self._worksheet
        notes: list[str] = []
        if hidden := [_numbered(line, words) for line, words in source.hidden_lines]:
            notes.append(
                tr("Lines that are hidden in the sheet were left out: {lines}.", lines=_few(hidden))
            )
        if numbers := [column + 1 for column in source.hidden_columns]:
            notes.append(
                tr("Columns that are hidden were left out: {columns}.", columns=_few(numbers))
            )
        if numbers := self._error_lines:
            notes.append(
                tr(
                    "Error values, such as #N/A, were left out of these lines: {lines}.",
                    lines=_few(numbers),
                )
            )
        if numbers := [line for line, _ in source.unsaved]:
            notes.append(
                tr(
                    "Formulas with no saved result were left out of these lines: {lines}.",
                    lines=_few(numbers),
                )
            )
        notes += self.notes
        if len(self._names) > 1:
            others = listed(quoted(name) for name in self._names if name != source.name)
            notes.insert(
                0,
                tr(
                    "The sheet {name} was read, and not {others}.",
                    name=quoted(source.name),
                    others=others,
                ),
            )
        if self.found.note:
            advice = (
                technical(tr("If they are wrong, use --encoding NAME."))
                if self._may_choose
                else tr("If they are wrong, save the file as UTF-8.")
            )
            notes.insert(0, sentences(self.found.note, advice))
        return tuple(notes)

    def preview(self) -> SheetPreview:
        top = sum(row.line < self.header.line for row in self.rows) if self.header else 0
        rows = (
            PreviewRow(line, tuple(text[:_PREVIEW_LETTERS] for text in fields[:MAX_COLUMNS]))
            for line, fields in self.rows[max(0, top - _PREVIEW_ROWS) : top + _PREVIEW_ROWS]
        )
        columns = {role: [column + 1 for column in used] for role, used in self.used.items()}
        header = self.header.line if self.header else 0
        name, code_page = self._worksheet.name or None, self.found.code_page
        return SheetPreview(tuple(rows), header, columns, name, self._names, code_page)


def read_spreadsheet(
    data: bytes | str,
    read: Callable[[Sheet], T],
    *,
    what: str,
    limit: int,
    choices: Choices | None = None,
) -> tuple[T, Sheet]:
    """What `read` makes of a file. Of several sheets, the only one that it can read counts.

    Leave `choices` out where the person has no way to give any, and no message offers them.
    """
    sheets = _sheets(data, what, limit, choices)
    results, refusals = [], []
    for sheet in sheets:
        try:
            results.append((_read_whole(sheet, read), sheet))
        except MagicfoldError as error:
            plain = type(error) is MagicfoldError
            refusals.append(SpreadsheetError(error, sheet.preview()) if plain else error)
    if not is_workbook(data) and results:
        _refuse_spellings(sheets[0], [sheet for _, sheet in results], what, choices)
        return results[0]
    headed = [(result, sheet) for result, sheet in results if sheet.header]
    if len(results) == 1 and (headed or not any(sheet.header for sheet in sheets)):
        return results[0]
    if len(headed) == 1 and len(results) == len(sheets):
        return headed[0]
    if not results:
        raise refusals[0]
    preview = results[0][1].preview()
    way_on = (
        technical(tr("Choose with --sheet NAME."))
        if choices
        else tr("Save it as a file of its own.")
    )
    problem = tr(
        "Which sheet holds the {what}: {sheets}?",
        what=what,
        sheets=listed(map(quoted, preview.sheets), "or"),
    )
    raise SpreadsheetError(unclear(sentences(problem, way_on)), preview)


def unclear(message: str) -> MagicfoldError:
    """A file that reads in two ways. The last sentence of `message` is the way on."""
    return MagicfoldError(message, code="unclear_table")


def _read_whole(sheet: Sheet, read: Callable[[Sheet], T]) -> T:
    try:
        return read(sheet)
    finally:
        sheet.refuse_unsaved()  # It is the likelier cause of whatever else went wrong.


def _refuse_spellings(
    likeliest: Sheet, readable: Sequence[Sheet], what: str, choices: Choices | None
) -> None:
    """Ask which encoding is right, unless they agree on all that was read."""
    cells = likeliest.used_cells()
    rivals = [sheet for sheet in readable if sheet.used_cells() != cells]
    if not rivals and likeliest in readable:
        return
    shown = [likeliest, *(rivals or readable)]
    texts = [sheet.used_cells() if rivals else sheet.lines for sheet in shown]
    agreed = set(texts[0]).intersection(*texts)
    ways = []
    for sheet, own in zip(shown, texts, strict=True):
        words = dict.fromkeys(text[:_PREVIEW_LETTERS] for text in own if text not in agreed)
        ways.append(Spelling(sheet.found.code_page or "", tuple(words)[:WORDS_SHOWN]))
    offered = listed(
        (joined(map(quoted, w.words)) + technical(f" ({w.encoding})") for w in ways), "or"
    )
    way_on = technical(tr("Choose with --encoding NAME.")) if choices else tr("Save it as UTF-8.")
    question = unclear(
        sentences(
            tr(
                "The {what} is not Unicode. Which is right: {spellings}?",
                what=what,
                spellings=offered,
            ),
            way_on,
        )
    )
    raise SpreadsheetError(question, replace(likeliest.preview(), spellings=tuple(ways)))


def _sheets(data: bytes | str, what: str, limit: int, choices: Choices | None) -> list[Sheet]:
    """A workbook's sheets, or a text in each encoding that it may well have."""
    encoding, chosen = (choices.encoding, choices.sheet or "") if choices else (None, "")
    check_size(data, what, limit)
    if isinstance(data, str) or not is_workbook(data):
        texts = decodings(data, what=what, limit=limit, encoding=encoding)
        return [Sheet(found, choices) for found in texts]
    book = worksheets(data, what) or [Worksheet()]
    names = [sheet.name for sheet in book]
    wanted = [sheet for sheet in book if _key(chosen) in ("", _key(sheet.name))]
    if not wanted:
        message = tr(
            "There is no sheet {name}. There are {sheets}.",
            name=quoted(chosen),
            sheets=listed(map(quoted, names)),
        )
        raise MagicfoldError(message, code="no_such_sheet")
    return [
        Sheet(decodings(sheet.text, what=what, limit=10 * limit)[0], choices, sheet, names)
        for sheet in wanted
    ]


def _key(name: str) -> str:
    return single_spaced(name).casefold()


def _few(things: Iterable[object], conjunction: str = "and") -> str:
    names = list(dict.fromkeys(things))
    more = len(names) - _MOST_NAMED
    rest = [trn("{count} more", "{count} more", more)] if more > 0 else []
    return listed([*names[:_MOST_NAMED], *rest], conjunction)


def _numbered(number: int, words: str) -> str:
    return f"{number} (" + quoted(words) + ")"


def _width(row: Row) -> int:
    return len(row.fields)


def _commonest(separators: str, text: str) -> str:
    lines = [line.strip() for line in _QUOTED_FIELD.sub("x", text).split("\n")]
    counts = {mark: sum(mark in line for line in lines) for mark in separators}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] or "," not in separators else ","
