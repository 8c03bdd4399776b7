"""One file that holds a whole event: its log, matches, seasons, photos, carpets and decks.

It is a zip of `archive.json` (the format and the event's id), `log.jsonl` (an entry to a line),
`files/HASH`, the decks with their list `decks.json`, and the standings and results as CSV for
people who have no magicfold.
"""

import hashlib
import io
import json
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import IO, Annotated, Any, Literal, cast

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from magicfold.errors import LimitError, MagicfoldError, StorageError
from magicfold.tournament.event import Event
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Step
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.scoring.exports import results_rows, standings_rows, to_csv
from magicfold.tournament.settings import Value
from magicfold.tournament.store.events import MATCH_PREFIX, PREFIX, EventStore
from magicfold.tournament.store.log import Log, LogEntry
from magicfold.tournament.store.seasons import SEASON_PREFIX, SeasonStore, replayed
from magicfold.words import tr

Outcome = Literal["new", "updated", "unchanged", "copy"]

FORMAT = "magicfold-event"
VERSION = 3
MAX_ARCHIVE_BYTES = 20_000_000_000
MAX_LOG_BYTES = 200_000_000
_MAX_LINE_BYTES = 10_000_000  # The longest roster, with every letter escaped.
_MAX_FILE_BYTES = 30_000_000
# Real logs shrink to a fifteenth or so, and photos not at all. Far past that is a zip bomb.
_MAX_SWELLING = 100
_SMALL_BYTES = 5_000_000
_ENTRIES_AT_ONCE = 200  # To a transaction, so that a running server is never held up for long.
_HASH = re.compile(r'"([0-9a-f]{64})"')
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    KeyError,
)


def _checked_time(text: str) -> str:
    """A laptop with a flat clock battery writes 1970, or earlier, and its entries are good."""
    if datetime.fromisoformat(text).year >= 9000:
        raise ValueError("not a time")
    return text


class _Line(Value):
    stream: str = Field(pattern=r"^(event|(match|season)/[\w-]{1,64})$")
    kind: str = Field(max_length=60)
    body: dict[str, Any]
    author: str = Field(max_length=200)
    time: Annotated[str, AfterValidator(_checked_time)]
    request_id: str | None = Field(max_length=200)


@dataclass(frozen=True)
class ArchivedDeck:
    """The `.deck` file that an event plays with on the carpet of this entry."""

    carpet: int
    name: str
    file: bytes


@dataclass(frozen=True)
class Imported:
    """`copy`: both laptops had moved on, so the archive's event stands beside the one here."""

    event: Event
    outcome: Outcome
    decks: Sequence[ArchivedDeck]


class _Pipe(io.RawIOBase):
    """Collects what the zip writer writes, so that it can be passed on piece by piece."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._pieces.append(bytes(data))
        return len(self._pieces[-1])

    def drain(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def archive_chunks(
    store: EventStore, event_id: str, decks: Sequence[ArchivedDeck] = ()
) -> Iterator[bytes]:
    """The archive, a photo at a time. Join links are no part of an event, and stay behind."""
    timeline = store.timeline(event_id)
    streams = {"event": store.log.entries(PREFIX + event_id)[: len(timeline.steps)]}
    for step in timeline.steps:
        if isinstance(step.action, actions.RaceStarted):
            name = MATCH_PREFIX + step.action.match
            streams[name] = store.log.entries(name)
    for season in SeasonStore(store).holding(timeline.event):
        streams[SEASON_PREFIX + season.id] = store.log.entries(SEASON_PREFIX + season.id)
    pipe, hashes = _Pipe(), set()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        header = {"format": FORMAT, "version": VERSION, "id": event_id}
        archive.writestr("archive.json", json.dumps(header))
        archive.writestr("standings.csv", to_csv(standings_rows(timeline.event)))
        archive.writestr("results.csv", to_csv(results_rows(timeline.event)))
        archive.writestr("decks.json", json.dumps({deck.carpet: deck.name for deck in decks}))
        for deck in decks:
            archive.writestr(f"decks/{deck.carpet}.deck", deck.file, zipfile.ZIP_STORED)
        with archive.open("log.jsonl", "w") as file:
            for name, entries in streams.items():
                for entry in entries:
                    line = json.dumps({"stream": name, **_fields(entry)})
                    hashes.update(_HASH.findall(line))
                    file.write(line.encode() + b"\n")
        for digest in sorted(filter(store.log.has_blob, hashes)):
            yield pipe.drain()
            archive.writestr(f"files/{digest}", store.log.blob(digest), zipfile.ZIP_STORED)
    yield pipe.drain()


class _InSmallReads:
    """zipfile reads an archive's list of files at one go, however long that claims to be."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        if size > _MAX_FILE_BYTES:
            message = tr(
                "An archive's list of files takes at most {max_file_bytes} MB.",
                max_file_bytes=_MAX_FILE_BYTES // 10**6,
            )
            raise LimitError(message, code="archive_too_large")
        return self._file.read(size)


def import_archive(store: EventStore, file: IO[bytes]) -> Imported:
    """Bring an archive's event into the store. Nothing that is stored already is changed."""
    size = file.seek(0, io.SEEK_END)
    if size > MAX_ARCHIVE_BYTES:
        raise _too_large()
    try:
        with zipfile.ZipFile(cast(IO[bytes], _InSmallReads(file))) as archive:
            _check_sizes(archive, size)
            wanted_id = _read_header(archive)
            streams = _read_log(archive)
            steps = _checked_steps(streams)
            decks = _read_decks(archive, steps)
            _copy_files(archive, store.log, steps)
    except _ZIP_FAULTS as error:
        raise _bad(tr("it is cut short, damaged or not an archive")) from error
    event_id, outcome = _merge(store, PREFIX, wanted_id, streams.pop("event"))
    for name, entries in streams.items():
        if name.startswith(SEASON_PREFIX):
            _merge(store, SEASON_PREFIX, name.removeprefix(SEASON_PREFIX), entries)
        else:
            _extend(store, name, entries)
    return Imported(store.event(event_id), outcome, decks)


def _too_large() -> LimitError:
    message = tr(
        "An archive unpacks to at most {whole} GB, with a log of {log} MB.",
        whole=MAX_ARCHIVE_BYTES // 10**9,
        log=MAX_LOG_BYTES // 10**6,
    )
    return LimitError(message, code="archive_too_large")


def _bad(cause: str) -> MagicfoldError:
    return MagicfoldError(
        tr("This is no sound event archive: {cause}.", cause=cause), code="bad_archive"
    )


def _check_sizes(archive: zipfile.ZipFile, size: int) -> None:
    """The zip reader stops at these declared sizes, so they bound all that follows."""
    members = archive.infolist()
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise _bad(tr("it was packed again in a way that magicfold does not read"))
    total = sum(member.file_size for member in members)
    most = min(MAX_ARCHIVE_BYTES, max(_SMALL_BYTES, _MAX_SWELLING * size))
    if total > most or archive.getinfo("log.jsonl").file_size > MAX_LOG_BYTES:
        raise _too_large()


def _read_header(archive: zipfile.ZipFile) -> str:
    with archive.open("archive.json") as file:
        header = json.loads(file.read(10_000))
    match header:
        case {"format": "magicfold-event", "version": int(version)} if version > VERSION:
            raise MagicfoldError(
                tr(
                    "This archive was written by a newer magicfold (format {version}; this one "
                    "reads format {version2}). Update magicfold.",
                    version=version,
                    version2=VERSION,
                ),
                code="newer_version",
            )
        case {"format": "magicfold-event", "version": 1 | 2 | 3, "id": str(event_id)}:
            return event_id
    raise _bad(tr("its archive.json is of something else"))


def _read_log(archive: zipfile.ZipFile) -> dict[str, list[LogEntry]]:
    streams: defaultdict[str, list[LogEntry]] = defaultdict(list)
    requests: set[tuple[str, str]] = set()
    with archive.open("log.jsonl") as file:
        for number, text in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
            try:
                line = _Line.model_validate_json(text)
                json.dumps(line.body, allow_nan=False)
            except (ValidationError, ValueError):
                raise _bad(tr("line {number} of its log cannot be read", number=number)) from None
            if line.request_id is not None:
                if (line.stream, line.request_id) in requests:
                    raise _bad(tr("line {number} of its log repeats a request", number=number))
                requests.add((line.stream, line.request_id))
            entries = streams[line.stream]
            entries.append(LogEntry(number=len(entries) + 1, **dict(line)))
    return dict(streams)


def _checked_steps(streams: Mapping[str, Sequence[LogEntry]]) -> list[Step]:
    if "event" not in streams:
        raise _bad(tr("its log holds no event"))
    try:
        steps = [Step.of(entry) for entry in streams["event"]]
        Timeline(Event("")).continued(steps)
        for name, entries in streams.items():
            if name.startswith(SEASON_PREFIX):
                replayed(name.removeprefix(SEASON_PREFIX), entries)
    except StorageError as error:
        # The fault is the file's, and not of this laptop's disk.
        code = error.code if error.code == "newer_version" else "bad_archive"
        raise MagicfoldError(error.message, code=code) from None
    return steps


def _read_decks(archive: zipfile.ZipFile, steps: Iterable[Step]) -> list[ArchivedDeck]:
    """An archive of the first two versions has none."""

    def content(name: str) -> bytes:
        with archive.open(name) as file:
            return file.read(_MAX_FILE_BYTES)

    if "decks.json" not in archive.namelist():
        return []
    names = TypeAdapter(dict[int, str]).validate_json(content("decks.json"))
    carpets = {step.number for step in steps if isinstance(step.action, actions.CarpetAdded)}
    if not carpets.issuperset(names):
        raise _bad(tr("it has a deck for a carpet that it lacks"))
    if sum(archive.getinfo(f"decks/{each}.deck").file_size for each in names) > MAX_LOG_BYTES:
        raise _too_large()
    return [ArchivedDeck(n, name, content(f"decks/{n}.deck")) for n, name in names.items()]


def _copy_files(archive: zipfile.ZipFile, log: Log, steps: Iterable[Step]) -> None:
    """One file to a transaction, so that a running server is never held up for long."""
    members = {
        member.filename.removeprefix("files/"): member
        for member in archive.infolist()
        if re.fullmatch("files/[0-9a-f]{64}", member.filename)
    }
    for step in steps:
        digest = getattr(step.action, "photo", None) or getattr(step.action, "file", None)
        if digest and digest not in members:
            raise _bad(tr("the file of entry {number} is missing", number=step.number))
    for digest, member in members.items():
        with archive.open(member) as file:
            data = file.read(_MAX_FILE_BYTES)
        if hashlib.sha256(data).hexdigest() != digest:
            raise _bad(tr("file {name} has changed", name=digest[:12]))
        log.put_blob(data)


def _merge(
    store: EventStore, prefix: str, wanted_id: str, entries: list[LogEntry]
) -> tuple[str, Outcome]:
    copies = [first.stream for first in store.log.streams(prefix) if _agree([first], entries)]
    for stream in copies:
        known = store.log.length(stream)
        if _extend(store, stream, entries):
            return stream.removeprefix(prefix), "updated" if len(entries) > known else "unchanged"
    with store.log.transaction():
        new_id = store.free_id(wanted_id, prefix)
        store.append(prefix + new_id, entries[:1])
    if not _extend(store, prefix + new_id, entries):
        return _merge(store, prefix, wanted_id, entries)
    return new_id, "copy" if copies else "new"


def _agree(here: Sequence[LogEntry], there: Sequence[LogEntry]) -> bool:
    """Whether one log is the beginning of the other."""
    return all(replace(a, stream=b.stream) == b for a, b in zip(here, there, strict=False))


def _extend(store: EventStore, stream: str, entries: Sequence[LogEntry]) -> bool:
    """Add what the stream lacks, unless it has gone another way.

    Every beginning of a log is a sound log, so an import that is cut off can be run again.
    """
    with store.writing(stream.removeprefix(PREFIX)):
        here = store.log.entries(stream)
        if not _agree(here, entries):
            return False
        for start in range(len(here), len(entries), _ENTRIES_AT_ONCE):
            with store.log.transaction():
                if store.log.length(stream) != start:
                    return False
                store.append(stream, entries[start : start + _ENTRIES_AT_ONCE])
    return True


def _fields(entry: LogEntry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in ("kind", "body", "author", "time", "request_id")}
