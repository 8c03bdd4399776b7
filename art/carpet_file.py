"""The `.carpet` format: a zip of carpet.json and a JPEG for each cell picture."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from magicfold.art.cell_picture import CellPicture
from magicfold.errors import LimitError, MagicfoldError, NotFoundError, StorageError
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT

FORMAT = "magicfold-carpet"
VERSION = 1
MAX_BYTES = 2_000_000
MAX_PICTURES = 432  # twelve photos of a 6×6 carpet
PICTURE_BYTES = 1_850_000  # the rest of MAX_BYTES holds the index and the zip's own records
_MAX_NAME = 200
_INDEX = "carpet.json"
# zipfile and json raise all of these on a damaged file.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, LookupError, RuntimeError,
    OverflowError,
)  # fmt: skip

T = TypeVar("T")


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read(path: Path) -> bytes:
    """The file's bytes, or just enough of them to show that it is past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise NotFoundError(f'"{path}" was not found: no such file.', code="not_found") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise MagicfoldError(f'"{path}" cannot be opened: {cause}.', code="unreadable") from error


def pack(name: str, layout: Layout, pictures: Sequence[CellPicture], *, is_own: bool) -> bytes:
    """The same carpet always gives the same bytes."""
    files = {f"cells/{number:03}.jpg": picture for number, picture in enumerate(pictures)}
    index = {
        "format": FORMAT,
        "version": VERSION,
        "name": name[:_MAX_NAME],
        "own": is_own,
        "layout": str(layout),
        "pictures": [{"cell": p.cell, "photo": p.photo, "file": file} for file, p in files.items()],
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(_member(_INDEX), json.dumps(index, indent=1))
        for file, picture in files.items():
            archive.writestr(_member(file), picture.jpeg)
    return packed.getvalue()


def unpack(data: bytes, label: str) -> tuple[str, Layout, tuple[CellPicture, ...], bool]:
    """The name, the layout, the pictures, and whether this is our own carpet."""
    if not data:
        raise MagicfoldError(f"{label} is empty (0 bytes).", code="empty_file")
    if not is_zip(data):
        raise _not_a_carpet(label)
    if len(data) > MAX_BYTES:
        raise _too_large(label)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            index = _index(archive, label)
            listed = _field(index, "pictures", list)
            if len(listed) > MAX_PICTURES:
                raise _too_large(label)
            files = [_field(entry, "file", str) for entry in listed]
            if sum(archive.getinfo(file).file_size for file in files) > MAX_BYTES:
                raise _too_large(label)
            pictures = tuple(
                CellPicture.from_jpeg(
                    _field(entry, "cell", int), _field(entry, "photo", int), _content(archive, file)
                )
                for entry, file in zip(listed, files, strict=True)
            )
        name, layout_text = _field(index, "name", str), _field(index, "layout", str)
    except _DAMAGE as error:
        raise damaged(label, "It is cut short, or a part of it is missing or changed.") from error
    try:
        layout = Layout.parse(layout_text)
    except MagicfoldError as error:
        raise damaged(label, error.message) from error
    name = name[:_MAX_NAME].encode(errors="replace").decode()
    return name, layout, pictures, index.get("own") is True and layout == OWN_LAYOUT


def damaged(label: str, cause: str) -> StorageError:
    return StorageError(
        f"{label} is damaged. {cause} Copy it again, or enroll the carpet again.",
        code="damaged_carpet",
    )


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.create_system, member.external_attr = 3, 0o644 << 16
    return member


def _content(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("other methods unpack without a bound")
    with archive.open(member) as file:
        return file.read(MAX_BYTES)


def _index(archive: zipfile.ZipFile, label: str) -> dict[str, Any]:
    index = json.loads(_content(archive, _INDEX)) if _INDEX in archive.namelist() else None
    if not isinstance(index, dict) or index.get("format") != FORMAT:
        raise _not_a_carpet(label)
    if (version := _field(index, "version", int)) > VERSION:
        raise StorageError(
            f"{label} is from a newer magicfold (carpet format {version}; this one reads up to "
            f"{VERSION}). Upgrade magicfold to open it.",
            code="newer_version",
        )
    return index


def _field(record: object, key: str, kind: type[T]) -> T:
    value = record.get(key) if isinstance(record, dict) else None
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f"{key} is not of the type {kind.__name__}")
    return value


def _not_a_carpet(label: str) -> MagicfoldError:
    return MagicfoldError(
        f"{label} is not an enrolled carpet: it holds no cell pictures. Make one from a photo of "
        "the flat carpet: magicfold carpet enroll PHOTO --out FILE",
        code="not_a_carpet",
    )


def _too_large(label: str) -> LimitError:
    return LimitError(
        f"{label} is too large: a carpet file holds at most {MAX_BYTES // 10**6} MB and "
        f"{MAX_PICTURES} pictures.",
        code="carpet_too_large",
    )
