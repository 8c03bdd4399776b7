"""Where magicfold keeps its files, and how it writes them without ever losing one."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from magicfold.errors import ConflictError, StorageError
from magicfold.words import sentences, technical, tr


def data_dir() -> Path:
    """The folder of saved carpets, matches and events. It may not exist yet."""
    if folder := os.environ.get("MAGICFOLD_DATA"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("magicfold", appauthor=False)


def cache_dir() -> Path:
    """The folder of things that can be worked out again. It may not exist yet."""
    if folder := os.environ.get("MAGICFOLD_CACHE"):
        return Path(folder).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("magicfold", appauthor=False)


def refuse_existing(path: str | os.PathLike[str], *, overwrite: bool) -> None:
    """Raise what `write_atomically` would, before long work is spent on the file."""
    if not overwrite and os.path.lexists(path):
        raise _exists(path)


def write_atomically(
    path: str | os.PathLike[str],
    data: bytes | str | Iterable[bytes],
    *,
    overwrite: bool = False,
    mode: int = 0o666,
) -> Path:
    """Write the whole file or leave it as it was, making its folder if need be.

    Text is written as UTF-8, and an iterable chunk by chunk.
    `mode` holds the new file's permissions, before the umask.
    """
    refuse_existing(path, overwrite=overwrite)
    if isinstance(data, str):
        data = data.encode()
    chunks = [data] if isinstance(data, bytes | bytearray | memoryview) else data
    try:
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            raise StorageError(
                tr("Cannot write {path}: it is not a file.", path=path), code="cannot_write"
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".magicfold-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            _publish(draft, target, overwrite=overwrite)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(
            tr("Cannot write {path}: {cause}.", path=path, cause=cause), code="cannot_write"
        ) from None
    return Path(path)


def _publish(draft: Path, target: Path, *, overwrite: bool) -> None:
    if not overwrite:
        # Linking fails if another program made the file meanwhile. Memory sticks have no links.
        with contextlib.suppress(OSError):
            target.hardlink_to(draft)
            return
        refuse_existing(target, overwrite=False)
    draft.replace(target)


def _exists(path: str | os.PathLike[str]) -> ConflictError:
    return ConflictError(
        sentences(
            tr("{path} already exists.", path=path),
            technical(
                tr("Choose another name, or add --overwrite to replace it."),
                plain=tr("Choose another name."),
            ),
        ),
        code="file_exists",
    )
