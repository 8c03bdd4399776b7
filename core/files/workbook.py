"""The sheets of an Excel workbook, as text with tabs between the cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice

from magicfold.errors import LimitError, MagicfoldError

MAX_UNPACKED_BYTES = 30_000_000
MAX_SHEETS = 20
MAX_COLUMNS = 200
# Formatting often runs on through empty rows to the foot of a sheet.
_MOST_ROWS = 1_048_576
# Empty cells take no room in the file, but they take time.
_MOST_CELLS = 5_000_000


def is_workbook(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith(b"PK\x03\x04") and b"xl/workbook." in data


def sheet_texts(data: bytes, what: str) -> dict[str, str]:
    """Each visible sheet that holds anything, by name. A line is the row of the same number."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        bounded = all(p.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts)
        if not bounded or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _too_large(what)
        with warnings.catch_warnings(action="ignore"):  # of styles and the like, which it skips
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(sheets) > MAX_SHEETS:
                raise _too_large(what)
            texts = {}
            for sheet in sheets:
                sheet.reset_dimensions()  # Some programs misstate them.
                texts[sheet.title] = _text(islice(sheet.values, _MOST_ROWS), what)
    except MagicfoldError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise MagicfoldError(
            f"The {what} is a damaged workbook. Save it again, as .xlsx or as CSV.",
            code="bad_table",
        ) from error
    return {name: text for name, text in texts.items() if text.strip()}


def _text(rows: Iterable[Iterable[object]], what: str) -> str:
    writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    seen = 0
    for row in rows:
        cells = ["" if value is None else " ".join(str(value).split()) for value in row]
        seen += len(cells)
        if any(cells[MAX_COLUMNS:]) or seen > _MOST_CELLS:
            raise _too_large(what)
        writer.writerow(cells[:MAX_COLUMNS] if any(cells) else ())
        if text.tell() > MAX_UNPACKED_BYTES:
            raise _too_large(what)
    return text.getvalue().rstrip("\n")


def _too_large(what: str) -> LimitError:
    return LimitError(
        f"The {what} is too large: a workbook has at most {MAX_SHEETS} sheets of {MAX_COLUMNS} "
        f"columns, in {MAX_UNPACKED_BYTES // 10**6} MB unpacked. Save the list's sheet as CSV.",
        code="file_too_large",
    )
