"""The `.carpet` format: a zip of carpet.json and a JPEG for each cell picture.

The index may also list earlier layouts, pictures for print and a design. A reader that knows none
of these still has the whole carpet, so they needed no new version.
"""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from magicfold.box.cell_picture import CellPicture
from magicfold.box.design import Design, Ground, Motif
from magicfold.errors import LimitError, MagicfoldError, StorageError
from magicfold.files.text import read_up_to
from magicfold.layout import MAX_RENAMES, Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.words import sentences, technical, tr, trc

FORMAT = "magicfold-carpet"
VERSION = 1
MAX_BYTES = 2_000_000
MAX_PICTURES = 432  # twelve photos of a 6×6 carpet
PICTURE_BYTES = 1_850_000  # the rest of MAX_BYTES holds the index and the zip's own records
_MAX_NAME = 200
_INDEX = "carpet.json"
_OPTIONAL: dict[str, Any] = {"earlier_layouts": [], "prints": [], "grounds": [], "motifs": []}
_TINT = re.compile("#[0-9a-f]{6}")
# zipfile and json raise all of these on a damaged file.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, LookupError, RuntimeError,
    OverflowError, TypeError,
)  # fmt: skip

T = TypeVar("T")


class Contents(NamedTuple):
    name: str
    layout: Layout
    pictures: tuple[CellPicture, ...]
    is_own: bool
    design: Design | None
    prints: tuple[CellPicture, ...]


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read(path: Path) -> bytes:
    """The file's bytes, or just enough of them to show that it is past the limit."""
    return read_up_to(path, MAX_BYTES, what=trc("file", "file"), codes=("not_found", "unreadable"))


def picture_room(layout: Layout, design: Design | None) -> int:
    """The bytes that are left for cell pictures in a file with this layout and design."""
    motifs = sum(len(motif.webp) for motif in design.motifs) if design else 0
    return PICTURE_BYTES - motifs - sum(len(json.dumps(str(each))) for each in layout.earlier)


def pack(contents: Contents) -> bytes:
    """The same carpet always gives the same bytes."""
    files: dict[str, bytes] = {}

    def stored(name: str, data: bytes) -> str:
        files[name] = data
        return name

    def listed(pictures: Sequence[CellPicture], folder: str) -> list[dict[str, object]]:
        return [
            {"cell": p.cell, "photo": p.photo, "file": stored(f"{folder}/{n:03}.jpg", p.jpeg)}
            for n, p in enumerate(pictures)
        ]

    index: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION,
        "name": contents.name[:_MAX_NAME],
        "own": contents.is_own,
        "layout": str(contents.layout),
        "pictures": listed(contents.pictures, "cells"),
    }
    if contents.layout.earlier:
        index["earlier_layouts"] = [str(each) for each in contents.layout.earlier]
    if contents.prints:
        index["prints"] = listed(contents.prints, "prints")
    if design := contents.design:
        index["grounds"] = [asdict(ground) for ground in design.grounds]
        index["motifs"] = [
            {"symbol": motif.symbol, "ours": motif.ours}
            if motif.ours
            else {"symbol": motif.symbol, "file": stored(f"motifs/{n:03}.webp", motif.webp)}
            for n, motif in enumerate(design.motifs)
        ]
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(_member(_INDEX), json.dumps(index, indent=1))
        for name, data in files.items():
            archive.writestr(_member(name), data)
    return packed.getvalue()


def unpack(data: bytes, label: str) -> Contents:
    if not data:
        raise MagicfoldError(tr("{label} is empty (0 bytes).", label=label), code="empty_file")
    if not is_zip(data):
        raise _not_a_carpet(label)
    if len(data) > MAX_BYTES:
        raise _too_large(label)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            index = _OPTIONAL | _index(archive, label)
            lists = [_field(index, key, list) for key in ("pictures", "prints", "motifs")]
            if max(map(len, lists)) > MAX_PICTURES:
                raise _too_large(label)
            files = [entry["file"] for entries in lists for entry in entries if "file" in entry]
            if sum(archive.getinfo(file).file_size for file in files) > MAX_BYTES:
                raise _too_large(label)
            pictures, prints = (_pictures(archive, entries) for entries in lists[:2])
            design = _design(archive, _field(index, "grounds", list), lists[2])
        name, layout_text = _field(index, "name", str), _field(index, "layout", str)
        earlier = _field(index, "earlier_layouts", list)
        if len(earlier) > MAX_RENAMES or not all(isinstance(text, str) for text in earlier):
            raise ValueError("these are not the layout's earlier names")
    except _DAMAGE as error:
        raise damaged(
            label, tr("It is cut short, or a part of it is missing or changed.")
        ) from error
    try:
        layout = Layout.parse(layout_text)
        if earlier:
            layout = replace(layout, earlier=tuple(map(Layout.parse, earlier)))
    except MagicfoldError as error:
        raise damaged(label, error.message) from error
    name = name[:_MAX_NAME].encode(errors="replace").decode()
    is_own = index.get("own") is True and layout == OWN_LAYOUT
    return Contents(name, layout, pictures, is_own, design, prints)


def _pictures(archive: zipfile.ZipFile, entries: list[object]) -> tuple[CellPicture, ...]:
    return tuple(
        CellPicture.from_jpeg(
            _field(entry, "cell", int),
            _field(entry, "photo", int),
            _content(archive, _field(entry, "file", str)),
        )
        for entry in entries
    )


def _design(archive: zipfile.ZipFile, grounds: list[object], motifs: list[Any]) -> Design | None:
    def motif(entry: Any) -> Motif:
        symbol = _field(entry, "symbol", str)
        if "file" in entry:
            return Motif(symbol, webp=_content(archive, _field(entry, "file", str)))
        return Motif(symbol, _field(entry, "ours", str))

    def ground(entry: object) -> Ground:
        color, tint, pattern = (_field(entry, key, str) for key in ("color", "tint", "pattern"))
        if not _TINT.fullmatch(tint):
            raise ValueError("a tint is six hex digits")
        return Ground(color, tint, pattern)

    return Design(tuple(map(ground, grounds)), tuple(map(motif, motifs))) if motifs else None


def damaged(label: str, cause: str) -> StorageError:
    return StorageError(
        tr(
            "{label} is damaged. {cause} Copy it again, or enroll the carpet again.",
            label=label,
            cause=cause,
        ),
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
            tr(
                "{label} is from a newer magicfold (carpet format {version}; this one reads up "
                "to {ours}). Upgrade magicfold to open it.",
                label=label,
                version=version,
                ours=VERSION,
            ),
            code="newer_version",
        )
    return index


def _field(record: object, key: str, kind: type[T]) -> T:
    value = record.get(key) if isinstance(record, dict) else None
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f"{key} is not of the type {kind.__name__}")
    return value


def _not_a_carpet(label: str) -> MagicfoldError:
    cause = tr("{label} is not an enrolled carpet: it holds no cell pictures.", label=label)
    advice = tr(
        "Make one from a photo of the flat carpet: magicfold carpet enroll PHOTO --out FILE"
    )
    return MagicfoldError(sentences(cause, technical(advice)), code="not_a_carpet")


def _too_large(label: str) -> LimitError:
    return LimitError(
        tr(
            "{label} is too large: a carpet file holds at most {max_bytes} MB and "
            "{max_pictures} pictures.",
            label=label,
            max_bytes=MAX_BYTES // 10**6,
            max_pictures=MAX_PICTURES,
        ),
        code="carpet_too_large",
    )
