"""Matches in the log, one stream each, with a token for every seat and one for the host."""

import hashlib
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from magicfold.errors import ConflictError, MagicfoldError, NotFoundError, StorageError
from magicfold.games.match import Match, Undo, with_undo
from magicfold.games.moves import Move, WrongToken
from magicfold.games.simulation import play_bots
from magicfold.tournament.store.log import Log, LogEntry

HOST = -1
"""In place of a seat: the token that acts for every person, as on a screen that is passed round."""
MATCHES_IN_MEMORY = 128  # twice the tables of the largest event; any other match is replayed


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
    step_times: list[str] = field(repr=False)
    """When each of the match's steps was made."""

    @property
    def step(self) -> int:
        """Grows with every change, an undo too."""
        return len(self.entries)

    @property
    def idle_seconds(self) -> float:
        return _seconds_since(self.entries[-1].time)

    @property
    def clock(self) -> float:
        """What the game's clock reads now, as the sand runs on between moves and through undos."""
        if not any(kind.starts_clock for kind in self.match.game.moves):
            return 0.0
        readings = [0.0]
        for step, time in zip(reversed(self.match.steps), reversed(self.step_times), strict=True):
            if step.move.time_told is not None:
                readings.append(step.move.time_told + _seconds_since(time))
            if step.move.starts_clock:
                break
        return round(max(readings), 3)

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
            holder = self.holder(token)
            self.match.next_undo(by=None if holder == HOST else holder)
        except MagicfoldError:
            return False
        return holder is not None

    def open_moves(self, token: str | None, seat: int) -> list[Move]:
        """A seat's legal moves, less those that a strict match keeps from this token."""
        state, moves = self.match.state, self.match.state.legal_moves(seat)
        if not self.match.strict or self.holder(token) == HOST:
            return list(moves)
        clock = self.clock
        return [move for move in moves if not state.host_only(move, clock)]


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
            match.play(seat, match.refereed(move, stored.clock, by_host=holder == HOST))
            with self._forgotten_on_failure(stored):
                play_bots(match)
                body = {"by": holder, "steps": [made.to_json() for made in match.steps[before:]]}
                self._append(stored, "moved", body, author, request_id)
                stored.step_times += [stored.entries[-1].time] * (len(match.steps) - before)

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
            by = None if holder == HOST else holder
            undo = stored.match.next_undo(by=by)
            with self._forgotten_on_failure(stored):
                stored.match.undo(by=by)
                body = {"by": holder, "keep": undo.at, "undo": undo.model_dump()}
                self._append(stored, "undone", body, author, request_id)
                del stored.step_times[undo.at :]

    def make_strict(self, match_id: str, *, author: str = "") -> None:
        """Make a match strict from now on, as an event's is (M25). It may be on another laptop."""
        with suppress(NotFoundError), self.open(match_id) as stored:
            if not stored.match.strict:
                self._append(stored, "made_strict", {"by": None}, author, None)
                stored.match.strict = True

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
        times = [entries[0].time] * len(steps)
        undos = [Undo(**undo) for undo in saved.get("undos", ())]
        for entry in entries[1:]:
            if entry.kind == "moved":
                steps += entry.body["steps"]
                times += [entry.time] * len(entry.body["steps"])
            elif entry.kind == "made_strict":
                saved["strict"] = True
            else:
                del steps[entry.body["keep"] :], times[entry.body["keep"] :]
                if "undo" in entry.body:  # The first release told nobody of an undo.
                    undos = with_undo(undos, Undo(**entry.body["undo"]))
    except (KeyError, TypeError, ValueError):
        raise StorageError(
            f"Match {match_id} is damaged, or from a newer magicfold.", code="damaged_match"
        ) from None
    match = Match.from_json(saved | {"steps": steps, "undos": undos}, source=f"Match {match_id}")
    return StoredMatch(match_id, match, list(entries), times)


def _stream(match_id: str) -> str:
    return f"match/{match_id}"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _seconds_since(time: str) -> float:
    return max(0.0, (datetime.now(UTC) - datetime.fromisoformat(time)).total_seconds())


def _now() -> str:
    """To the millisecond, since a page that reloads sets its sand timer by it."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")
