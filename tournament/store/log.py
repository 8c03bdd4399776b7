"""The append-only log: numbered entries in named streams, and files stored by their hash."""

import hashlib
import json
import sqlite3
import sys
import threading
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any, Self

from magicfold.errors import NotFoundError
from magicfold.tournament.store.database import FILE_NAME, connect, damaged, explained, migrate
from magicfold.words import tr

_COLUMNS = "stream, number, kind, body, author, time, request_id, checksum"


@dataclass(frozen=True)
class LogEntry:
    """One thing that happened. `number` counts from 1 in its stream; `time` is ISO 8601, UTC."""

    stream: str
    number: int
    kind: str
    body: Mapping[str, Any]
    author: str
    time: str
    request_id: str | None = None


class Log:
    """The log of one data folder. Threads may share it, and processes may open it side by side.

    An entry is on the disk once `append`, or the outermost `transaction`, has returned. Writers
    take turns. A thread that only reads waits for none of them, and sees what is on the disk.
    """

    def __init__(self, data: str | PathLike[str]) -> None:
        self.path = Path(data) / FILE_NAME
        self._connection = connect(self.path)
        self._lock = threading.RLock()
        self._depth = 0
        self._writer: int | None = None  # The thread that is in a transaction.
        self._idle_readers: list[sqlite3.Connection] = []
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._close_readers()
            self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Read, decide and append with no other writer in between: all is kept, or nothing."""
        with self._lock:
            self._writer = threading.get_ident()
            self._depth += 1
            try:
                if self._depth == 1:
                    self._query("BEGIN IMMEDIATE")
                yield
                if self._depth == 1:
                    self._query("COMMIT")
            finally:
                self._depth -= 1
                if not self._depth:
                    self._writer = None
                    with explained(self.path):
                        self._connection.rollback()

    def append(
        self,
        stream: str,
        kind: str,
        body: Mapping[str, Any],
        *,
        author: str = "",
        request_id: str | None = None,
        time: str | None = None,
    ) -> LogEntry:
        """Add an entry. A `request_id` that the stream has seen returns its first entry instead."""
        with self.transaction():
            if earlier := self.find_request(stream, request_id):
                return earlier
            with explained(self.path):
                migrate(self._connection)
            time = time or datetime.now(UTC).isoformat(timespec="seconds")
            text = json.dumps(body, separators=(",", ":"), allow_nan=False)
            fields = (stream, self.length(stream) + 1, kind, text, author, time, request_id)
            row = (*fields, _checksum(fields))
            self._query(f"INSERT INTO entries ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
            return self._entry(row)

    def entries(self, stream: str, *, after: int = 0) -> list[LogEntry]:
        """The entries numbered above `after`, in order. An unknown stream has none."""
        return self._select("stream = ? AND number > ? ORDER BY number", stream, after)

    def entries_across(self, streams: Collection[str]) -> list[LogEntry]:
        """The entries of several streams in the order of their writing, whatever the clock said."""
        return self._select(f"stream IN ({', '.join('?' * len(streams))}) ORDER BY rowid", *streams)

    def find_request(self, stream: str, request_id: str | None) -> LogEntry | None:
        found = self._select("stream = ? AND request_id = ?", stream, request_id)
        return found[0] if found else None

    def length(self, stream: str) -> int:
        rows = self._query("SELECT max(number) FROM entries WHERE stream = ?", stream)
        return int(rows[0][0] or 0)

    def streams(self, prefix: str = "") -> list[LogEntry]:
        """The first entry of each stream whose name starts with `prefix`, oldest first."""
        condition = "stream >= ? AND stream < ? AND number = 1 ORDER BY rowid"
        return self._select(condition, prefix, prefix + chr(sys.maxunicode))

    def put_blob(self, data: bytes) -> str:
        """Store a photo or another file once, and return its SHA-256."""
        digest = hashlib.sha256(data).hexdigest()
        with self.transaction():
            self._query("INSERT OR IGNORE INTO blobs VALUES (?, ?)", digest, data)
        return digest

    def has_blob(self, digest: str) -> bool:
        return bool(self._query("SELECT 1 FROM blobs WHERE hash = ?", digest))

    def blob(self, digest: str) -> bytes:
        rows = self._query("SELECT data FROM blobs WHERE hash = ?", digest)
        if not rows:
            raise NotFoundError(tr("No stored file has that hash."), code="file_not_found")
        data = rows[0][0]
        if not isinstance(data, bytes) or hashlib.sha256(data).hexdigest() != digest:
            raise damaged(self.path, tr("stored file {name} has changed", name=digest[:12]))
        return data

    def check(self) -> None:
        """Read every page of the file, and raise StorageError if one is damaged."""
        finding = str(self._query("PRAGMA quick_check(1)")[0][0])
        if finding != "ok":
            raise damaged(self.path, finding.splitlines()[-1])

    def _select(self, condition: str, *values: object) -> list[LogEntry]:
        rows = self._query(f"SELECT {_COLUMNS} FROM entries WHERE {condition}", *values)
        return [self._entry(row) for row in rows]

    def _entry(self, row: tuple[Any, ...]) -> LogEntry:
        stream, number, kind, text, author, time, request_id, checksum = row
        if _checksum(row[:-1]) != checksum:
            raise damaged(
                self.path,
                tr("entry {number} of {stream} has changed", number=number, stream=stream),
            )
        return LogEntry(stream, number, kind, json.loads(text), author, time, request_id)

    def _query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with explained(self.path), self._own_connection() as connection:
            return connection.execute(sql, values).fetchall()

    @contextmanager
    def _own_connection(self) -> Iterator[sqlite3.Connection]:
        if self._writer == threading.get_ident() or self._is_closed:
            yield self._connection
            return
        try:
            reader = self._idle_readers.pop()
        except IndexError:
            reader = connect(self.path)
        try:
            yield reader
        finally:
            self._idle_readers.append(reader)
            if self._is_closed:
                self._close_readers()

    def _close_readers(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle_readers.pop().close()


def _checksum(fields: tuple[object, ...]) -> int:
    """SQLite checks its own structure, but would not notice a changed digit inside a row."""
    return zlib.crc32("\0".join(map(str, fields)).encode())
