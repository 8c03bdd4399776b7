"""Matches in the log, one stream each, with a token for every seat and one for the host."""

import hashlib
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from magicfold.errors import ConflictError, MagicfoldError, NotFoundError, StorageError
from magicfold.games.match import Match
from magicfold.games.moves import Move
from magicfold.games.simulation import play_bots
from magicfold.tournament.store.log import Log, LogEntry

HOST = -1
"""In place of a seat: the token that acts for every person, as on a screen that is passed round."""
MATCHES_IN_MEMORY = 128  # twice the tables of the largest event; any other match is replayed


class WrongToken(MagicfoldError):
    """The token is not this match's, or not for that seat."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="wrong_token")


@dataclass(frozen=True)
class Tokens:
    """Handed out once. Only their hashes are stored."""

    match_id: str
    host: str
    seats: tuple[str | None, ...]


@dataclass
class StoredMatch:
    id: str
    match: Match
    entries: list[LogEntry] = field(repr=False)

    @property
    def step(self) -> int:
        """Grows with every change, an undo too."""
        return len(self.entries)

    @property
    def idle_seconds(self) -> float:
        changed = datetime.fromisoformat(self.entries[-1].time)
        return max(0.0, (datetime.now(UTC) - changed).total_seconds())

    def holder(self, token: str | None) -> int | None:
        """The seat that a token belongs to, HOST, or None for a spectator."""
        if not token:
            return None
        holders: dict[str, int] = self.entries[0].body["tokens"]
        if (digest := _digest(token)) not in holders:
            raise WrongToken("That token does not belong to this match.")
        return holders[digest]

    def seat_for(self, token: str | None, wanted: int | None) -> int | None:
        """The seat whose secrets a token may see: its own, or for the host, the person wanted."""
        holder = self.holder(token)
        if holder == HOST:
            if wanted is None or wanted in self.match.people:
                return wanted
            raise WrongToken(f"No person sits in seat {wanted}.")
        if wanted is None or wanted == holder:
            return holder
        raise WrongToken(f"That needs the token of seat {wanted}.")

    def require_host(self, token: str | None) -> None:
        if self.holder(token) != HOST:
            raise WrongToken("That needs the host's token.")

    def may_undo(self, token: str | None) -> bool:
        """The host may take back any person's move, and a seat only its own."""
        try:
            last = self.match.steps[self.match.last_move_by_a_person()]
        except ConflictError:
            return False
        return self.holder(token) in (HOST, last.seat)


class MatchStore:
    """Threads may share it. A change is on the disk before it is acknowledged."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._lock = threading.RLock()
        self._in_memory: OrderedDict[str, StoredMatch] = OrderedDict()

    def create(self, match: Match, *, author: str = "") -> Tokens:
        """Store a match, once its bots have made their first moves."""
        if not match.people:
            raise MagicfoldError("A match needs a person. Bots alone simulate.", code="bad_seats")
        play_bots(match)
        match_id = secrets.token_hex(8)
        tokens = {holder: secrets.token_urlsafe(18) for holder in (HOST, *match.people)}
        body = {
            "match": match.to_json(),
            "tokens": {_digest(token): holder for holder, token in tokens.items()},
        }
        self._log.append(_stream(match_id), "started", body, author=author, time=_now())
        return Tokens(match_id, tokens[HOST], tuple(map(tokens.get, range(len(match.names)))))

    @contextmanager
    def open(self, match_id: str) -> Iterator[StoredMatch]:
        """The match as it stands, which no other thread changes until the block ends."""
        with self._lock:
            stored = self._in_memory.pop(match_id, None)
            if stored is None or stored.step != self._log.length(_stream(match_id)):
                stored = _replayed(match_id, self._log.entries(_stream(match_id)))
            self._in_memory[match_id] = stored
            if len(self._in_memory) > MATCHES_IN_MEMORY:
                self._in_memory.popitem(last=False)
            yield stored

    def move(
        self,
        match_id: str,
        token: str | None,
        move: Move | dict[str, Any],
        *,
        seat: int | None = None,
        step: int | None = None,
        author: str = "",
        request_id: str | None = None,
    ) -> None:
        """Make a person's move, and the bots' answers. `step` is the one that the person saw."""
        with self.open(match_id) as stored:
            if (holder := stored.holder(token)) is None:
                raise WrongToken("A move needs a seat's token.")
            if (seat := stored.seat_for(token, seat)) is None:
                raise MagicfoldError("Say which seat makes the move.", code="bad_seats")
            if self._is_repeat(stored, holder, step, request_id):
                return
            match, before = stored.match, len(stored.match.steps)
            match.play(seat, move)
            with self._forgotten_on_failure(stored):
                play_bots(match)
                body = {"by": holder, "steps": [made.to_json() for made in match.steps[before:]]}
                self._append(stored, "moved", body, author, request_id)

    def undo(
        self,
        match_id: str,
        token: str | None,
        *,
        step: int | None = None,
        author: str = "",
        request_id: str | None = None,
    ) -> None:
        with self.open(match_id) as stored:
            if (holder := stored.holder(token)) is None:
                raise WrongToken("An undo needs a seat's token.")
            if self._is_repeat(stored, holder, step, request_id):
                return
            keep = stored.match.last_move_by_a_person()
            if not stored.may_undo(token):
                raise WrongToken("The last move is another player's. They or the host may undo it.")
            with self._forgotten_on_failure(stored):
                stored.match.undo()
                self._append(stored, "undone", {"by": holder, "keep": keep}, author, request_id)

    def close(self, match_id: str, token: str | None, *, author: str = "") -> None:
        """Put a match away. Its entries stay in the log."""
        with self.open(match_id) as stored:
            stored.require_host(token)
            self._append(stored, "closed", {"by": HOST}, author, None)
            del self._in_memory[match_id]

    def _is_repeat(
        self, stored: StoredMatch, holder: int, step: int | None, request_id: str | None
    ) -> bool:
        if request_id and any(entry.request_id == request_id for entry in stored.entries):
            return True
        # Other seats' moves make no request stale: in a draft, all move at once.
        unseen = [] if step is None else stored.entries[max(1, step) :]
        if any(entry.kind == "undone" or entry.body["by"] == holder for entry in unseen):
            raise ConflictError("The match has moved on. Look again.", code="stale_step")
        return False

    def _append(
        self,
        stored: StoredMatch,
        kind: str,
        body: dict[str, Any],
        author: str,
        request_id: str | None,
    ) -> None:
        stream = _stream(stored.id)
        with self._log.transaction():
            if self._log.length(stream) != stored.step:  # Another process has written.
                raise ConflictError("The match has moved on. Look again.", code="stale_step")
            entry = self._log.append(
                stream, kind, body, author=author, request_id=request_id, time=_now()
            )
        stored.entries.append(entry)

    @contextmanager
    def _forgotten_on_failure(self, stored: StoredMatch) -> Iterator[None]:
        """A change that did not reach the disk must not live on in memory."""
        try:
            yield
        except BaseException:
            self._in_memory.pop(stored.id, None)
            raise


def _replayed(match_id: str, entries: Sequence[LogEntry]) -> StoredMatch:
    if not entries or entries[-1].kind == "closed":
        raise NotFoundError("There is no match with that id.", code="unknown_match")
    try:
        saved = dict(entries[0].body["match"])
        steps = list(saved["steps"])
        for entry in entries[1:]:
            if entry.kind == "moved":
                steps += entry.body["steps"]
            else:
                del steps[entry.body["keep"] :]
    except (KeyError, TypeError, ValueError):
        raise StorageError(
            f"Match {match_id} is damaged, or from a newer magicfold.", code="damaged_match"
        ) from None
    match = Match.from_json(saved | {"steps": steps}, source=f"Match {match_id}")
    return StoredMatch(match_id, match, list(entries))


def _stream(match_id: str) -> str:
    return f"match/{match_id}"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _now() -> str:
    """To the millisecond, since a page that reloads sets its sand timer by it."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")
