"""The sheets of an .xlsx or .ods workbook as a person sees them, as tab-separated text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.workbook_marks import Cell, SheetMarks, ods_marks, xlsx_marks
from magicfold.names import single_spaced
from magicfold.words import tr

MAX_UNPACKED_BYTES = 30_000_000
MAX_SHEETS = 20
MAX_COLUMNS = 200
# Empty cells take no room in the file, but each up to the last filled one takes memory.
_MOST_CELLS = 2_500_000
_XLSX, _ODS = b"xl/workbook.xml", b"opendocument.spreadsheet"
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


class Worksheet(NamedTuple):
    """A line of `text` is the row of the same number. Cells are (line, column from 0).

    What is hidden is blank in the text, and so are the `unsaved` formulas. `hidden_lines` has
    each one's number and words. A `merged` cell repeats the one above it.
    """

    name: str = ""
    text: str = ""
    hidden_lines: tuple[tuple[int, str], ...] = ()
    hidden_columns: tuple[int, ...] = ()
    unsaved: tuple[Cell, ...] = ()
    merged: frozenset[Cell] = frozenset()


def is_workbook(data: bytes | str) -> bool:
    if isinstance(data, str) or not data.startswith(b"PK\x03\x04"):
        return False
    return _XLSX in data or _is_ods(data)


def _is_ods(data: bytes) -> bool:
    return _ODS in data[:200]


def worksheets(data: bytes, what: str) -> list[Worksheet]:
    """Each visible sheet that holds anything."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        marks = _bounded_marks(data, what)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        found = []
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=not _is_ods(data))
                marked = marks[about.name]
                if not _is_ods(data):  # whose merges python-calamine does not read
                    marked.merges += sheet.merged_cell_ranges
                values = sheet.to_python(skip_empty_area=False)
                found.append(_as_seen(about.name, values, marked, what))
    except MagicfoldError:
        raise
    except Exception as error:  # each of zip, XML and python-calamine has errors of its own
        raise MagicfoldError(
            tr("The {what} is a damaged workbook. Save it again, as .xlsx or as CSV.", what=what),
            code="bad_table",
        ) from error
    return [sheet for sheet in found if sheet.text.strip() or sheet.unsaved]


def _bounded_marks(data: bytes, what: str) -> dict[str, SheetMarks]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        bounded = all(p.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts)
        if not bounded or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _too_large(what)
        read = ods_marks if _is_ods(data) else xlsx_marks
        marks = dict(islice(read(archive), MAX_SHEETS + 1))
    if (
        len(marks) > MAX_SHEETS
        or any(sheet.width > MAX_COLUMNS for sheet in marks.values())
        or sum(sheet.height * sheet.width for sheet in marks.values()) > _MOST_CELLS
    ):
        raise _too_large(what)
    return marks


def _as_seen(
    name: str, values: Iterable[Iterable[object]], marks: SheetMarks, what: str
) -> Worksheet:
    cells = {
        (row, column): text
        for row, record in enumerate(values)
        for column, value in enumerate(record)
        if value != "" and (row, column) not in marks.unsaved and (text := _shown(value))
    } | marks.errors
    merged = _merged_down(cells, marks)
    cells |= merged
    if sum(map(len, cells.values())) > MAX_UNPACKED_BYTES:
        raise _too_large(what)
    hidden_rows = _among(marks.hidden_rows, marks.height)
    hidden_columns = _among(marks.hidden_columns, marks.width)
    rows: dict[int, list[str]] = {}
    for (row, column), text in sorted(cells.items()):
        if column not in hidden_columns:
            fields = rows.setdefault(row, [])
            fields += [""] * (column - len(fields)) + [text]
    writer = csv.writer(lines := io.StringIO(), delimiter="\t", lineterminator="\n")
    shown = {row: fields for row, fields in rows.items() if row not in hidden_rows}
    writer.writerows(shown.get(row, ()) for row in range(max(shown, default=-1) + 1))
    return Worksheet(
        single_spaced(name),
        lines.getvalue().rstrip("\n"),
        tuple((row + 1, " ".join(rows[row]).strip()) for row in rows if row in hidden_rows),
        tuple(sorted({column for _, column in cells} & hidden_columns)),
        tuple(
            (row + 1, column)
            for row, column in sorted(marks.unsaved)
            if row not in hidden_rows and column not in hidden_columns
        ),
        frozenset((row + 1, column) for row, column in merged),
    )


def _shown(value: object) -> str:
    is_whole = isinstance(value, float) and value.is_integer()
    return " ".join(_CONTROL.sub(" ", f"{value:.0f}" if is_whole else str(value)).split())


def _merged_down(cells: dict[Cell, str], marks: SheetMarks) -> dict[Cell, str]:
    """A cell that is merged downward counts for each row that holds something of its own."""
    filled = {row for row, _ in cells}
    below = (
        (row, first)
        for first, last in marks.merges
        if first in cells
        for row in range(first[0] + 1, min(last[0] + 1, marks.height))
    )
    return {(row, top[1]): cells[top] for row, top in islice(below, _MOST_CELLS) if row in filled}


def _among(ranges: Iterable[range], count: int) -> set[int]:
    numbers = (number for each in ranges for number in range(each.start, min(each.stop, count)))
    return set(islice(numbers, _MOST_CELLS))


def _too_large(what: str) -> LimitError:
    return LimitError(
        tr(
            "The {what} is too large: a workbook has at most {max_sheets} sheets of "
            "{max_columns} columns, and {most_cells:,} cells up to the last filled one, in "
            "{max_unpacked_bytes} MB unpacked. Save the list's sheet as CSV.",
            what=what,
            max_sheets=MAX_SHEETS,
            max_columns=MAX_COLUMNS,
            most_cells=_MOST_CELLS,
            max_unpacked_bytes=MAX_UNPACKED_BYTES // 10**6,
        ),
        code="file_too_large",
    )
