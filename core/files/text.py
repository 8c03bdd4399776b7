"""Users' files: the one place that reads their bytes up to a limit, and makes text of them."""

import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from magicfold.errors import LimitError, MagicfoldError, NotFoundError
from magicfold.names import quoted

MAX_TEXT_BYTES = 1_000_000

# What spreadsheets still write in the countries of the game's editions. With more to choose
# from, a short list of Western names is too often taken for another language.
GUESSED_CODE_PAGES = {
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp949": "Korean (CP949)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB18030)",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WORDS_SHOWN = 3
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029\x0b\x0c]")
_NOT_IN_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class Text(NamedTuple):
    """`code_page` is the encoding that was guessed for a file that is not Unicode."""

    text: str
    code_page: str | None = None

    @property
    def note(self) -> str | None:
        """Names the guess, and shows words in which a wrong one would be seen."""
        if not self.code_page:
            return None
        cells = (cell.strip(' "') for cell in re.split("[\n\t,;|]", self.text))
        shown = list(dict.fromkeys(cell for cell in cells if not cell.isascii()))[:_WORDS_SHOWN]
        return (
            f"The file is not Unicode, and was read as {GUESSED_CODE_PAGES[self.code_page]}. "
            f"Check the letters of {', '.join(map(quoted, shown))}."
        )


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
    check_size(data, what, limit)
    return data


def read_text(
    path: str | os.PathLike[str], *, what: str = "file", limit: int = MAX_TEXT_BYTES
) -> str:
    """The text of a user's file: see `decode_text`."""
    return decode_text(read_bytes(path, what=what, limit=limit), what=what, limit=limit)


def decode_text(data: bytes | str, *, what: str = "file", limit: int = MAX_TEXT_BYTES) -> str:
    """As `decoded`, for a file that has no place for notes: a guess is logged."""
    found = decoded(data, what=what, limit=limit)
    if found.note:
        log_note(f"{found.note} If they are wrong, save the {what} as UTF-8.")
    return found.text


def decoded(
    data: bytes | str,
    *,
    what: str = "file",
    limit: int = MAX_TEXT_BYTES,
    encoding: str | None = None,
) -> Text:
    """Text in composed form with `\\n` line ends, in the encoding given or else the likeliest."""
    check_size(data, what, limit)
    guess = None
    if isinstance(data, bytes):
        if data.startswith(_DOCUMENTS):
            raise _not_text(what)
        guess = None if encoding else _likeliest_encoding(data)
        data = _decode(data, encoding or guess or "utf-8", what)
    text = _LINE_END.sub("\n", data).replace("\ufeff", "").rstrip("\x1a\x00")
    if _NOT_IN_TEXT.search(text):
        raise _not_text(what)
    return Text(unicodedata.normalize("NFC", text), guess if guess in GUESSED_CODE_PAGES else None)


def log_note(note: str) -> None:
    """Tell of a guess on standard error, or wherever the program sends its log."""
    import logging

    logging.getLogger("magicfold").warning(note)


def check_size(data: bytes | str, what: str, limit: int) -> None:
    if len(data) > limit:
        raise LimitError(
            f"The {what} is larger than the limit of {limit:,} bytes.", code="file_too_large"
        )


def _likeliest_encoding(data: bytes) -> str | None:
    import chardet

    among = (*_UNICODE, *GUESSED_CODE_PAGES)
    found = chardet.detect(
        data, include_encodings=among, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"]


def _decode(data: bytes, encoding: str, what: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise _not_text(what) from None
        line = data.count(b"\n", 0, error.start) + 1
        message = f"Line {line} of the {what} is not in {encoding}. Save the file as UTF-8."
    except (LookupError, ValueError):
        message = f"{quoted(encoding)} is not an encoding. Some are utf-8, cp1250 and cp1251."
    raise MagicfoldError(message, code="unknown_encoding")


def _not_text(what: str) -> MagicfoldError:
    return MagicfoldError(
        f"The {what} is not plain text. Save it as a text or CSV file.", code="not_text"
    )
