"""The one place that decodes users' text and CSV files, however they were saved."""

import codecs
import csv
import io
import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from magicfold.errors import LimitError, MagicfoldError, NotFoundError

MAX_TEXT_BYTES = 1_000_000

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029\x0b\x0c]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_QUOTED_FIELD = re.compile(r'"[^"\n]*"')
_WESTERN_PUNCTUATION = "\xa0\u2018’“”–—…€£°×«»·"


class Row(NamedTuple):
    """The trimmed fields of one row, and the number of the line on which it starts, from 1."""

    line: int
    fields: tuple[str, ...]


def read_up_to(
    path: str | os.PathLike[str],
    limit: int,
    *,
    what: str = "file",
    codes: tuple[str, str] = ("file_not_found", "unreadable_file"),
) -> bytes:
    """A file's bytes, or just enough of them to show that it is past the limit.

    `what` names the file in errors, and `codes` are those of a missing and of a closed file.
    """
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise NotFoundError(
            f"There is no {what} at {path}: no such file was found.", code=codes[0]
        ) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise MagicfoldError(f"Cannot read the {what} {path}: {cause}.", code=codes[1]) from None


def read_bytes(path: str | os.PathLike[str], *, what: str = "file", limit: int) -> bytes:
    """The bytes of a user's file, which is refused if it is past the limit."""
    data = read_up_to(path, limit, what=what)
    _check_size(data, what, limit)
    return data


def read_text(
    path: str | os.PathLike[str], *, what: str = "file", limit: int = MAX_TEXT_BYTES
) -> str:
    """The text of a user's file: see `decode_text`."""
    return decode_text(read_bytes(path, what=what, limit=limit), what=what, limit=limit)


def decode_text(data: bytes | str, *, what: str = "file", limit: int = MAX_TEXT_BYTES) -> str:
    """Text in composed form with `\\n` line ends, from bytes in any common encoding.

    Takes UTF-8, UTF-16 and UTF-32, and the Western and Korean code pages that spreadsheets still
    write. Anything else is refused, since a wrong guess would garble names silently.
    """
    _check_size(data, what, limit)
    text = data if isinstance(data, str) else _decode(data, what)
    text = _LINE_END.sub("\n", text).replace("\ufeff", "").rstrip("\x1a\x00")
    if _CONTROL.search(text) or re.search("[\ud800-\udfff]", text):
        raise _not_text(what)
    return unicodedata.normalize("NFC", text)


def table_rows(text: str, *, separators: str = "\t;,|") -> list[Row]:
    """The rows of CSV-like text, without empty rows and without empty fields at a row's end.

    The separator is the one that most lines hold; of equals, the first in `separators`.
    """
    if declared := re.match(r'"?sep=(.)"?[ \t,;]*\n', text, re.IGNORECASE):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = _commonest(separators, text)
    rows = []
    line = 1
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for record in reader:
            fields = [field.strip() for field in record]
            while fields and not fields[-1]:
                fields.pop()
            if fields:
                rows.append(Row(line, tuple(fields)))
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise MagicfoldError(
            f"Line {line} cannot be read ({error}). Look for an unclosed quotation mark.",
            code="bad_table",
        ) from None
    return rows


def _commonest(separators: str, text: str) -> str:
    lines = [line.strip() for line in _QUOTED_FIELD.sub("x", text).split("\n")]
    counts = {mark: sum(mark in line for line in lines) for mark in separators}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] or "," not in separators else ","


def _check_size(data: bytes | str, what: str, limit: int) -> None:
    if len(data) > limit:
        raise LimitError(
            f"The {what} is larger than the limit of {limit:,} bytes.", code="file_too_large"
        )


def _decode(data: bytes, what: str) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise _not_text(what)
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data) or "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise _not_text(what) from None
        if not marked and (text := _from_code_page(data)):
            return text
        line = data.count(b"\n", 0, error.start) + 1
        raise MagicfoldError(
            f"Line {line} of the {what} is in an unknown encoding. Save it as UTF-8.",
            code="unknown_encoding",
        ) from None


def _unmarked_utf16(data: bytes) -> str | None:
    """Commas, spaces and line ends leave zero bytes, at odd or even places by the byte order."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if len(data) % 2 or even == odd:
        return None
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    # One stray zero in other text must not turn it all into Chinese.
    is_mostly_ascii = 4 * max(even, odd) > len(data)
    return encoding if is_mostly_ascii or "\n" in data.decode(encoding, "replace") else None


def _from_code_page(data: bytes) -> str | None:
    korean = data.decode("euc-kr", errors="replace")
    if all(letter.isascii() or "가" <= letter <= "힣" for letter in korean):
        return korean
    for encoding in ("cp1252", "mac-roman"):
        text = data.decode(encoding, errors="replace")
        if _looks_western(text):
            return text
    return None


def _looks_western(text: str) -> bool:
    """Accents come alone or in pairs, and no capital or opening quote stands inside a word."""
    if re.search("[^\x00-\x7f\xa0]{4}|[a-z][À-ÖØ-ÞŠŽŒŸ]|[a-z][“–—…«][a-z]|[À-ÿ]{3}", text):
        return False
    return all(
        letter.isascii() or letter in _WESTERN_PUNCTUATION or "À" <= letter <= "ž"
        for letter in set(text)
    )


def _not_text(what: str) -> MagicfoldError:
    return MagicfoldError(
        f"The {what} is not plain text. Save it as a text or CSV file.", code="not_text"
    )
