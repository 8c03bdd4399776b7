"""Users' files: the one place that reads their bytes up to a limit, and makes text of them."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from magicfold.errors import LimitError, MagicfoldError, NotFoundError
from magicfold.files.code_pages import CODE_PAGES, likely_encodings
from magicfold.names import quoted
from magicfold.words import joined, sentences, tr, trc

MAX_TEXT_BYTES = 1_000_000

WORDS_SHOWN = 3
_FILE = trc("file", "file")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029\x0b\x0c]")
_NOT_IN_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class Decoding(NamedTuple):
    """`code_page` is the encoding that was guessed for a file that is not Unicode."""

    text: str
    code_page: str | None = None

    @property
    def note(self) -> str | None:
        """Names the guess, and shows words in which a wrong one would be seen."""
        if not self.code_page:
            return None
        cells = (cell.strip(' "') for cell in re.split("[\n\t,;|]", self.text))
        shown = list(dict.fromkeys(cell for cell in cells if not cell.isascii()))[:WORDS_SHOWN]
        return tr(
            "The file is not Unicode, and was read as {code_page}. Check the letters of {words}.",
            code_page=CODE_PAGES[self.code_page],
            words=joined(map(quoted, shown)),
        )


def read_up_to(
    path: str | os.PathLike[str],
    limit: int,
    *,
    what: str = _FILE,
    codes: tuple[str, str] = ("file_not_found", "unreadable_file"),
) -> bytes:
    """A file's bytes, or just enough of them to show that it is past the limit.

    `what` names the file in errors, and `codes` are those of a missing and of a closed file.
    """
    try:
        with Path(path).open("rb") as file:
            # Asking for the limit at once would set that much fresh memory aside.
            stated = min(os.fstat(file.fileno()).st_size, limit)
            data = file.read(stated + 1)
            return data + file.read(limit - stated) if len(data) > stated else data
    except FileNotFoundError:
        raise NotFoundError(
            tr("There is no {what} at {path}: no such file was found.", what=what, path=path),
            code=codes[0],
        ) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise MagicfoldError(
            tr("Cannot read the {what} {path}: {cause}.", what=what, path=path, cause=cause),
            code=codes[1],
        ) from None


def read_bytes(path: str | os.PathLike[str], *, what: str = _FILE, limit: int) -> bytes:
    """The bytes of a user's file, which is refused if it is past the limit."""
    data = read_up_to(path, limit, what=what)
    check_size(data, what, limit)
    return data


def read_text(
    path: str | os.PathLike[str], *, what: str = _FILE, limit: int = MAX_TEXT_BYTES
) -> str:
    """The text of a user's file: see `decode_text`."""
    return decode_text(read_bytes(path, what=what, limit=limit), what=what, limit=limit)


def decode_text(data: bytes | str, *, what: str = _FILE, limit: int = MAX_TEXT_BYTES) -> str:
    """The likeliest text, for a file that has no place for notes or choices: a guess is logged."""
    found = decodings(data, what=what, limit=limit)[0]
    if found.note:
        log_note(
            sentences(found.note, tr("If they are wrong, save the {what} as UTF-8.", what=what))
        )
    return found.text


def decodings(
    data: bytes | str,
    *,
    what: str = _FILE,
    limit: int = MAX_TEXT_BYTES,
    encoding: str | None = None,
) -> list[Decoding]:
    """The text in the encoding given, or else in the likeliest and then in any as likely."""
    check_size(data, what, limit)
    if isinstance(data, str):
        return [Decoding(_composed(data, what))]
    if data.startswith(_DOCUMENTS):
        raise _not_text(what)
    if encoding:
        return [Decoding(_decode(data, encoding, what))]
    best, *rivals = likely_encodings(data)
    found = [Decoding(_decode(data, best, what), best if best in CODE_PAGES else None)]
    for name in rivals:
        with suppress(MagicfoldError):  # What is no text in this code page is no spelling.
            found.append(Decoding(_decode(data, name, what), name))
    return found


def log_note(note: str) -> None:
    """Tell of a guess on standard error, or wherever the program sends its log."""
    import logging

    logging.getLogger("magicfold").warning(note)


def check_size(data: bytes | str, what: str, limit: int) -> None:
    if len(data) > limit:
        raise LimitError(
            tr("The {what} is larger than the limit of {limit:,} bytes.", what=what, limit=limit),
            code="file_too_large",
        )


def _composed(raw: str, what: str) -> str:
    """In composed form, with `\\n` line ends."""
    text = _LINE_END.sub("\n", raw).replace("\ufeff", "").rstrip("\x1a\x00")
    if _NOT_IN_TEXT.search(text):
        raise _not_text(what)
    return unicodedata.normalize("NFC", text)


def _decode(data: bytes, encoding: str, what: str) -> str:
    try:
        return _composed(data.decode(encoding), what)
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise _not_text(what) from None
        line = data.count(b"\n", 0, error.start) + 1
        message = tr(
            "Line {line} of the {what} is not in {encoding}. Save the file as UTF-8.",
            line=line,
            what=what,
            encoding=encoding,
        )
    except (LookupError, ValueError):
        message = tr(
            "{encoding} is not an encoding. Some are utf-8, cp1250 and cp1251.",
            encoding=quoted(encoding),
        )
    raise MagicfoldError(message, code="unknown_encoding")


def _not_text(what: str) -> MagicfoldError:
    return MagicfoldError(
        tr("The {what} is not plain text. Save it as a text or CSV file.", what=what),
        code="not_text",
    )
