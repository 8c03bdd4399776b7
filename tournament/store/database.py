"""The SQLite file: its schema, its format version, and its failures put into plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from magicfold.errors import ConflictError, StorageError
from magicfold.words import tr

FILE_NAME = "magicfold.sqlite"
# Each version has the tables of the first, and entries that earlier readers would call damaged.
FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"MgFd")
BUSY_SECONDS = 10

_SCHEMA = (
    """CREATE TABLE entries (
        stream TEXT NOT NULL,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        author TEXT NOT NULL,
        time TEXT NOT NULL,
        request_id TEXT,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (stream, number),
        UNIQUE (stream, request_id)
    )""",
    "CREATE TABLE blobs (hash TEXT PRIMARY KEY, data BLOB NOT NULL)",
    *(
        f"""CREATE TRIGGER {table}_no_{action.lower()} BEFORE {action} ON {table}
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"""
        for table in ("entries", "blobs")
        for action in ("UPDATE", "DELETE")
    ),
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


def connect(path: Path) -> sqlite3.Connection:
    """Open or create the database. A file that is not ours to write is left untouched."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # The file holds the join links, so other accounts on the laptop may not read it.
        if not path.exists():
            path.touch(mode=0o600)
        connection = sqlite3.connect(
            path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            _prepare(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    # FULL syncs at every commit, so what was acknowledged outlives a flat battery too.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the disk's cache.
    if _is_empty(connection):
        connection.execute("BEGIN IMMEDIATE")
        if _is_empty(connection):  # Another process may have been quicker.
            for statement in _SCHEMA:
                connection.execute(statement)
        connection.execute("COMMIT")
    if _pragma(connection, "application_id") != APPLICATION_ID:
        raise StorageError(
            tr(
                "{path} is not a magicfold database. Move it away, or choose another data folder.",
                path=path,
            ),
            code="damaged_database",
        )
    if (version := _pragma(connection, "user_version")) > FORMAT_VERSION:
        raise StorageError(
            tr(
                "{path} was written by a newer magicfold (format {version}; this one reads "
                "format {format_version}). Update magicfold. The file was not changed.",
                path=path,
                version=version,
                format_version=FORMAT_VERSION,
            ),
            code="newer_version",
        )
    connection.execute("PRAGMA journal_mode = WAL")


def migrate(connection: sqlite3.Connection) -> None:
    """Called with each new entry, so that a file that is only read stays in its old version."""
    if _pragma(connection, "user_version") < FORMAT_VERSION:
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def erase_stream(path: Path, stream: str) -> None:
    """The one exception to the append-only log: entries that must leave no trace on the disk."""
    with explained(path), closing(connect(path)) as connection:
        if not connection.execute("SELECT 1 FROM entries WHERE stream = ?", (stream,)).fetchall():
            return
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("BEGIN IMMEDIATE")
        named = "SELECT sql FROM sqlite_master WHERE name = 'entries_no_delete'"
        ((trigger,),) = connection.execute(named).fetchall()
        connection.execute("DROP TRIGGER entries_no_delete")
        connection.execute("DELETE FROM entries WHERE stream = ?", (stream,))
        connection.execute(trigger)
        connection.execute("COMMIT")
        # Pages that were split earlier may hold stale copies. This needs room for a second file.
        with suppress(sqlite3.OperationalError):
            connection.execute("VACUUM")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _is_empty(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchone() is None


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def damaged(path: Path, detail: object) -> StorageError:
    return StorageError(
        tr(
            "The database {path} is damaged ({detail}). It was left as it is. Keep a copy "
            "of it, and import the event's latest archive into a new data folder.",
            path=path,
            detail=detail,
        ),
        code="damaged_database",
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure of SQLite or of the disk into an error that says what to do."""
    try:
        yield
    except OSError as error:
        raise StorageError(
            tr(
                "Cannot write in {parent}: {strerror}. Choose another data folder.",
                parent=path.parent,
                strerror=error.strerror,
            ),
            code="cannot_write",
        ) from error
    except UnicodeDecodeError as error:
        raise damaged(path, tr("it holds broken text")) from error
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
            raise
        raise _explain(error, path) from error


def _explain(error: sqlite3.DatabaseError, path: Path) -> StorageError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return StorageError(
                tr(
                    "The disk that holds {parent} is full, so this was not saved. Everything "
                    "before it is safe. Free some space and send it again.",
                    parent=path.parent,
                ),
                code="disk_full",
            )
        case sqlite3.SQLITE_IOERR:
            return StorageError(
                tr(
                    "The disk that holds {parent} failed or is full, so this was not saved. "
                    "Everything before it is safe. Check the disk and send it again.",
                    parent=path.parent,
                ),
                code="disk_error",
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return StorageError(
                tr(
                    "Cannot write {path}. Make its folder writable, or choose another data folder.",
                    path=path,
                ),
                code="cannot_write",
            )
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StorageError(
                tr("Another program is holding {path}. Close it and try again.", path=path),
                code="database_busy",
            )
    return damaged(path, error)


@contextmanager
def server_lock(data: Path) -> Iterator[None]:
    """Hold a data folder for one server.

    The lock is an open SQLite transaction: that works on every system, and ends with the process
    however it dies.
    """
    path = data / "server.lock"
    with explained(path):
        data.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=0, isolation_level=None)
    with closing(connection):
        try:
            with explained(path):
                connection.execute("PRAGMA journal_mode = OFF")
                connection.execute("BEGIN EXCLUSIVE")
        except StorageError as error:
            if error.code != "database_busy":
                raise
            raise ConflictError(
                tr(
                    "Another magicfold server is already using {data}. Use that one, stop it, or "
                    "give this one its own folder with --data.",
                    data=data,
                ),
                code="server_running",
            ) from error
        yield
