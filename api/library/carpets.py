"""Carpets by reference: a value, a file, a saved name, or the user's default."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from magicfold.box import carpet_file
from magicfold.box.carpet import Carpet
from magicfold.box.own_carpet import OWN_NAME, own_carpet
from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError, StorageError
from magicfold.files.storage import data_dir, write_atomically
from magicfold.files.workbook import is_workbook
from magicfold.layout import Layout
from magicfold.names import is_plain, single_spaced
from magicfold.own_layout import OWN_LAYOUT
from magicfold.renaming import changed_names, knowing, reused_names, succeeding
from magicfold.words import listed, sentences, tr

CarpetRef = Carpet | str | os.PathLike[str] | None
DataDir = str | os.PathLike[str] | None

MAX_NAME = 64
_DEFAULT_VERSION = 1
_UNDER_OLD_NAMES = re.compile(r"(.+) \(names ([0-9a-f]{6})\)")


def open_carpet(ref: CarpetRef = None, *, data: DataDir = None) -> Carpet:
    """The carpet that a file or a saved name holds. None is the user's default, else our own."""
    if isinstance(ref, Carpet):
        return ref
    path = _find(ref, data)
    return own_carpet() if path is None else Carpet.load(path)


def open_layout(ref: CarpetRef | Layout = None, *, data: DataDir = None) -> Layout:
    """As `open_carpet`, for work that reads no photo: a layout or a layout file serves too."""
    if isinstance(ref, Layout):
        return ref
    if isinstance(ref, Carpet):
        return ref.layout
    path = _find(ref, data)
    if path is None:
        return OWN_LAYOUT
    return Carpet.load(path).layout if _is_carpet_file(path) else Layout.load(path)


def open_carpet_or_layout(
    ref: CarpetRef | Layout = None, *, data: DataDir = None
) -> Carpet | Layout:
    """The carpet where the reference has pictures, else its bare layout."""
    if isinstance(ref, Layout | Carpet):
        return ref
    path = _find(ref, data)
    if path is None:
        return own_carpet()
    return Carpet.load(path) if _is_carpet_file(path) else Layout.load(path)


def open_saved(name: str | None, *, data: DataDir = None) -> Carpet:
    """As `open_carpet`, but never a path: for names that come from the network."""
    old = _UNDER_OLD_NAMES.fullmatch(name or "")
    if old and not os.path.lexists(_file(old[0], data)):
        carpet = open_saved(old[1], data=data)
        for named in carpet.layout.earlier:
            if named.cloth_fingerprint.startswith(old[2]):
                return replace(carpet.named_as(knowing(named, [carpet.layout])), name=old[0])
    path = _saved_path(name or default_name(data=data), data)
    return own_carpet() if path is None else Carpet.load(path)


def name_of_cloth(layout: Layout, *, data: DataDir = None) -> str | None:
    """The name by which `open_saved` gives a carpet of this cloth, with this layout's own names.

    So a race that began before a renaming goes on in the names that it began with.
    """
    carpets = (open_saved(None, data=data), *saved_carpets(data=data), own_carpet())
    if exact := next((carpet for carpet in carpets if carpet.layout == layout), None):
        return exact.name
    for carpet in carpets:
        if named := carpet.layout.as_named_in(layout):
            old = f"{carpet.name} (names {named.cloth_fingerprint[:6]})"
            return carpet.name if named is carpet.layout else old
    return None


def save_carpet(
    carpet: Carpet,
    name: str,
    *,
    default: bool = False,
    overwrite: bool = False,
    data: DataDir = None,
) -> Carpet:
    """Keep the carpet under a name, in any letter case, and return it with that name.

    If it replaces the same cloth with a few names changed, the old decks and cards keep working.
    """
    name = _checked(name)
    path = _file(name, data)
    with _one_writer(data):
        if os.path.lexists(path) and not overwrite:
            raise ConflictError(
                tr(
                    'A carpet named "{name}" is already saved. Choose another name, or overwrite '
                    "it.",
                    name=name,
                ),
                code="already_exists",
            )
        named = replace(in_place_of(path, carpet)[0], name=name)
        named.save(path, overwrite=overwrite)
    if default:
        set_default(name, data=data)
    return named


def in_place_of(path: Path, carpet: Carpet) -> tuple[Carpet, list[str]]:
    """The carpet as it should be written over this file, and what that means for the old cards."""
    try:
        old = Carpet.load(path)
    except MagicfoldError:
        return carpet, []
    if old.layout in carpet.layout.earlier:
        return carpet, []
    layout = succeeding(old.layout, carpet.layout)
    is_renamed = layout is not None and layout.cloth_fingerprint != old.layout.cloth_fingerprint
    # In a design, a new name comes with a new picture, which the old cards do not show.
    if layout is None or (is_renamed and carpet.design):
        return carpet, [
            tr(
                "The carpet that this replaces had another layout, so its saved decks and "
                "printed cards do not fit this one. To change only names, rename them instead."
            )
        ]
    notes: list[str] = []
    if is_renamed:
        changes = listed(
            tr('"{before}" is now "{after}"', before=before, after=after)
            for before, after in changed_names(layout)
        )
        notes.append(
            tr(
                "On this carpet {changes}. Its saved decks and printed cards keep working.",
                changes=changes,
            )
        )
    return replace(carpet, layout=layout), notes


def replacement_notes(carpet: Carpet, name: str, *, data: DataDir = None) -> list[str]:
    """What to tell the person who saves this carpet over the one of that name, if there is one."""
    return in_place_of(_file(name, data), carpet)[1]


def change_saved(
    name: str | None, change: Callable[[Carpet], Carpet], *, data: DataDir = None
) -> Carpet:
    """Replace a saved carpet, by default the default one, by what `change` makes of it.

    Changes that come at once take turns, so that each builds on the other.
    """
    return _changed(_saved_path(name or default_name(data=data), data), change, data)


def change_in_place(
    ref: str | os.PathLike[str] | None, change: Callable[[Carpet], Carpet], *, data: DataDir = None
) -> Carpet:
    """As `change_saved`, for a carpet file too."""
    return _changed(_find(ref, data), change, data)


def renaming_notes(carpet: Carpet) -> list[str]:
    """Warn of each name that the last renaming gave a new meaning."""
    return [
        tr(
            '"{name}" meant something else on this carpet before. In a deck file that you '
            "wrote earlier it now has its new meaning: saved decks and printed cards are "
            "not affected.",
            name=name,
        )
        for name in reused_names(carpet.layout)
    ]


def saved_carpets(*, data: DataDir = None) -> list[Carpet]:
    """The saved carpets by name, without our own. A file that does not open is passed over."""
    carpets = []
    for path in _folder(data).glob("*.carpet"):
        try:
            carpet = Carpet.load(path)
        except MagicfoldError:
            continue
        if path == _file(carpet.name, data):
            carpets.append(carpet)
    return sorted(carpets, key=lambda carpet: _key(carpet.name))


def saved_layouts(*, data: DataDir = None) -> list[Layout]:
    """The layouts of the saved carpets. A file is read again only once it has changed."""
    layouts = []
    for path in sorted(_folder(data).glob("*.carpet")):
        with suppress(MagicfoldError, OSError):
            state = path.stat()
            layouts.append(_layout_in(path, (state.st_ino, state.st_mtime_ns, state.st_size)))
    return layouts


def default_name(*, data: DataDir = None) -> str | None:
    """The name of the carpet that the user chose as the default, if any."""
    path = _folder(data) / "default.json"
    try:
        stored = json.loads(path.read_bytes())
        newer = stored["version"] > _DEFAULT_VERSION
        if not newer and isinstance(stored["name"], str | None):
            return None if stored["name"] is None else str(stored["name"])
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        newer = False
    if newer:
        message = tr(
            '"{path}", which names the default carpet, is from a newer magicfold. Upgrade, or '
            "choose the default carpet again.",
            path=path,
        )
        raise StorageError(message, code="newer_version")
    message = tr(
        '"{path}", which names the default carpet, is damaged. Name a carpet, or choose the '
        "default carpet again.",
        path=path,
    )
    raise StorageError(message, code="damaged_file")


def set_default(name: str | None, *, data: DataDir = None) -> None:
    """Make a saved carpet the default. None, or our own carpet's name, goes back to that one."""
    chosen = open_saved(name, data=data).name if _saved_path(name, data) else None
    stored = json.dumps({"version": _DEFAULT_VERSION, "name": chosen}) + "\n"
    write_atomically(_folder(data) / "default.json", stored.encode(), overwrite=True)


def remove_carpet(name: str, *, data: DataDir = None) -> None:
    """Delete a saved carpet. If it was the default, our own carpet is the default again."""
    path = _saved_path(name, data)
    if path is None:
        raise MagicfoldError(tr("magicfold's own carpet cannot be removed."), code="own_carpet")
    if _key(default_name(data=data) or "") == _key(name):
        set_default(None, data=data)
    try:
        with _one_writer(data):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(
            tr('"{name}" cannot be removed: {strerror}.', name=name, strerror=error.strerror),
            code="cannot_write",
        ) from error


@lru_cache(maxsize=256)
def _layout_in(path: Path, _state: object) -> Layout:
    return Carpet.load(path).layout


def _changed(path: Path | None, change: Callable[[Carpet], Carpet], data: DataDir) -> Carpet:
    if path is None:
        raise MagicfoldError(
            tr(
                "magicfold's own carpet stays as it is. Enroll or design a carpet of your own, and "
                "change that."
            ),
            code="own_carpet",
        )
    with _one_writer(data):
        carpet = change(Carpet.load(path))
        carpet.save(path, overwrite=True)
    return carpet


@contextmanager
def _one_writer(data: DataDir) -> Iterator[None]:
    """Held while a carpet is read, changed and written, against other threads and programs."""
    from filelock import FileLock

    folder = _folder(data)
    try:
        with FileLock(folder.with_suffix(".lock")):
            yield
    except OSError as error:
        message = tr(
            "Cannot write in {parent}: {strerror}.", parent=folder.parent, strerror=error.strerror
        )
        raise StorageError(message, code="cannot_write") from error


def _find(ref: str | os.PathLike[str] | None, data: DataDir) -> Path | None:
    """The file that a reference means, or None for our own carpet. A file wins over a name."""
    if ref is None:
        return _saved_path(default_name(data=data), data)
    if not isinstance(ref, str | os.PathLike):
        raise MagicfoldError(
            tr(
                "A carpet is a Carpet, a path or a saved name, not {name}.", name=type(ref).__name__
            ),
            code="not_a_carpet",
        )
    text = os.fspath(ref)
    # os.path answers False where pathlib raises, as for a name too long to be a file's.
    if os.path.exists(text) and not os.path.isdir(text):  # noqa: PTH110, PTH112
        return Path(text)
    return _saved_path(text, data, may_be_file=True)


def _saved_path(name: str | None, data: DataDir, *, may_be_file: bool = False) -> Path | None:
    if name is None or _key(name) == OWN_NAME:
        return None
    if os.path.lexists(path := _file(name, data)):
        return path
    names = ", ".join([*(carpet.name for carpet in saved_carpets(data=data)), OWN_NAME])
    missing = (
        tr(
            'The carpet "{name}" was not found: there is no such file or saved carpet.',
            name=name[:200],
        )
        if may_be_file
        else tr(
            'The carpet "{name}" was not found: there is no such saved carpet.', name=name[:200]
        )
    )
    raise NotFoundError(
        sentences(missing, tr("Saved: {names}.", names=names)), code="carpet_not_found"
    )


def _is_carpet_file(path: Path) -> bool:
    data = carpet_file.read(path)
    return carpet_file.is_zip(data) and not is_workbook(data)


def _key(name: str) -> str:
    return single_spaced(name).casefold()


def _checked(name: str) -> str:
    name = single_spaced(name)
    if not name or not is_plain(name):
        raise MagicfoldError(
            tr("A carpet's name must be plain text, and not empty."), code="bad_name"
        )
    if len(name) > MAX_NAME:
        raise LimitError(
            tr("A carpet's name has at most {max_name} characters.", max_name=MAX_NAME),
            code="bad_name",
        )
    if _key(name) == OWN_NAME:
        raise ConflictError(
            tr('"{own_name}" is the name of our own carpet. Choose another.', own_name=OWN_NAME),
            code="bad_name",
        )
    return name


def _folder(data: DataDir) -> Path:
    return (data_dir() if data is None else Path(data)) / "carpets"


def _file(name: str, data: DataDir) -> Path:
    """Any name gets a file name that is its own, and safe on every system."""
    key = _key(name)
    stem = "".join(letter if letter.isascii() and letter.isalnum() else "_" for letter in key[:32])
    digest = sha256(key.encode(errors="replace")).hexdigest()[:12]
    return _folder(data) / f"{stem}-{digest}.carpet"
