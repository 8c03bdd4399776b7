"""Keeps the searches of cloths on disk. A missing or damaged file is worked out again."""

import contextlib
import json
import zlib
from pathlib import Path

from magicfold.errors import StorageError
from magicfold.files.storage import cache_dir, write_atomically
from magicfold.solver.folding.geometry import Shape
from magicfold.solver.folding.plain_folds import Reached

VERSION = 1


def load(cloth: Shape, shape: Shape, kind: str) -> list[Reached] | None:
    try:
        checksum, _, body = _path(cloth, shape, kind).read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(body):
        return None
    return [Reached(bytes.fromhex(cells), *figures) for cells, *figures in json.loads(body)]


def save(cloth: Shape, shape: Shape, kind: str, faces: list[Reached]) -> None:
    rows = [(face.cells.hex(), face.folds, face.layers, face.ways) for face in faces]
    body = json.dumps(rows, separators=(",", ":")).encode()
    with contextlib.suppress(StorageError):
        write_atomically(_path(cloth, shape, kind), _checksum(body) + b"\n" + body, overwrite=True)


def _path(cloth: Shape, shape: Shape, kind: str) -> Path:
    name = f"{cloth[0]}x{cloth[1]}-{shape[0]}x{shape[1]}-{kind}"
    return cache_dir() / f"folds-v{VERSION}" / name


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body)
