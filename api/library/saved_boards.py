"""Owners' game boards, kept under a name in the laptop's log, so that every phone has them."""

import os
from pathlib import Path

from magicfold.errors import ConflictError, MagicfoldError, NotFoundError, StorageError
from magicfold.files.storage import data_dir
from magicfold.games.data_file import load_data_file, validate
from magicfold.games.magic_fold.components import GameBoard, RaceSet
from magicfold.games.magic_fold.game import GAME
from magicfold.names import is_plain, quoted, single_spaced
from magicfold.tournament.store.database import FILE_NAME
from magicfold.tournament.store.log import Log, LogEntry
from magicfold.words import joined, sentences, tr

MAX_NAME = 64
_VERSION = 1
_STREAM = "boards"

BoardRef = GameBoard | str | os.PathLike[str] | None


def save_board(
    log: Log, board: GameBoard, name: str, *, overwrite: bool = False, author: str = ""
) -> str:
    """Keep a board, and return its name as it was stored."""
    name = single_spaced(name)
    if not 0 < len(name) <= MAX_NAME or not is_plain(name):
        message = tr(
            "A board's name is plain text of 1 to {max_name} characters.", max_name=MAX_NAME
        )
        raise MagicfoldError(message, code="bad_name")
    with log.transaction():
        if not overwrite and _key(name) in map(_key, saved_boards(log)):
            message = tr(
                "A board named {name} is already saved. Rename or replace it.", name=quoted(name)
            )
            raise ConflictError(message, code="already_exists")
        body = {"version": _VERSION, "name": name, "board": board.model_dump(mode="json")}
        log.append(_STREAM, "saved", body, author=author)
    return name


def saved_boards(log: Log) -> dict[str, GameBoard]:
    """By name, the one saved last coming first."""
    latest: dict[str, LogEntry] = {}
    for entry in reversed(log.entries(_STREAM)):
        if entry.body["version"] > _VERSION:
            message = tr("These boards were saved by a newer magicfold. Upgrade to open them.")
            raise StorageError(message, code="newer_version")
        latest.setdefault(_key(entry.body["name"]), entry)
    return {
        entry.body["name"]: validate(entry.body["board"], GameBoard, source=tr("A saved board"))
        for entry in latest.values()
        if entry.kind == "saved"
    }


def saved_board(log: Log, name: str) -> GameBoard:
    """A saved board, by its name in any letter case."""
    return _among(saved_boards(log), name)


def remove_board(log: Log, name: str, *, author: str = "") -> None:
    with log.transaction():
        saved_board(log, name)
        log.append(_STREAM, "removed", {"version": _VERSION, "name": name}, author=author)


def open_board(ref: BoardRef = None, *, data: str | os.PathLike[str] | None = None) -> GameBoard:
    """A board, the one in a race's data file, or a saved one. None is our stand-in."""
    if ref is None or isinstance(ref, GameBoard):
        return ref or GAME.own_components.board
    # os.path answers False where pathlib raises, as for a name too long to be a file's.
    if isinstance(ref, os.PathLike) or os.path.isfile(ref):  # noqa: PTH113
        return load_data_file(ref, RaceSet).board
    folder = data_dir() if data is None else Path(data)
    if not (folder / FILE_NAME).exists():
        return _among({}, ref)
    with Log(folder) as log:
        return saved_board(log, ref)


def _among(boards: dict[str, GameBoard], name: str) -> GameBoard:
    for saved, board in boards.items():
        if _key(saved) == _key(name):
            return board
    hint = (
        tr("Saved: {boards}.", boards=joined(boards))
        if boards
        else tr("Describe yours under Run a race.")
    )
    raise NotFoundError(
        sentences(tr("No board named {name} is saved.", name=quoted(name)), hint),
        code="board_not_found",
    )


def _key(name: str) -> str:
    return single_spaced(name).casefold()
