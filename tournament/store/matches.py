"""Matches in the log, one stream each, with a token for every seat and one for the host."""

import secrets
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from cachetools import LRUCache

from magicfold.errors import ConflictError, LimitError, MagicfoldError
from magicfold.games.match import Match
from magicfold.games.moves import Move, WrongToken, parse_move
from magicfold.games.playing import play_bots
from magicfold.tournament.store.log import Log, LogEntry
from magicfold.tournament.store.stored_match import HOST, StoredMatch, digest, replayed
from magicfold.words import tr

MATCHES_IN_MEMORY = 128  # twice the tables of the largest event; any other match is replayed
MAX_GUEST_MATCHES = 200
MAX_MATCHES_PER_GUEST = 10
GUEST_MATCH_HOURS = 6  # since its last change
_ABANDONED_SECONDS = 20 * 60  # A guest's match that has rested so long makes way for a new one.
_TOKEN_BYTES = 18


@dataclass(frozen=True)
class Tokens:
    """Handed out once. Only their hashes are stored."""

    match_id: str
    host: str
    seats: tuple[str | None, ...]


@dataclass(frozen=True)
class _Signature:
    """Who makes an entry: a seat or HOST, a person's name, and the request that asked for it."""

    by: int | None
    author: str
    request_id: str | None = None


class MatchStore:
    """Threads may share it. A change is on the disk before it is acknowledged.

    A guest's match is never written down, and expires.
    """

    def __init__(self, log: Log) -> None:
        self._log = log
        self._lock = threading.RLock()
        self._in_memory: LRUCache[str, StoredMatch] = LRUCache(MATCHES_IN_MEMORY)
        self._of_guests: dict[str, StoredMatch] = {}

    def create(
        self,
        match: Match,
        *,
        author: str = "",
        host_seats: Collection[int] = (),
        guest: str | None = None,
    ) -> Tokens:
        """Store a match, once its bots have made their first moves.

        A host who plays against others names `host_seats`. The others then get invitations.
        """
        if not match.people:
            raise MagicfoldError(
                tr("A match needs a person. Bots alone simulate."), code="bad_seats"
            )
        if not set(host_seats) <= set(match.people):
            raise MagicfoldError(tr("The host can play only a person's seat."), code="bad_seats")
        invited = set(match.people) - set(host_seats) if host_seats and match.strict else set()
        play_bots(match)
        match_id = secrets.token_hex(8)
        tokens = {holder: secrets.token_urlsafe(_TOKEN_BYTES) for holder in (HOST, *match.people)}
        body: dict[str, Any] = {
            "match": match.to_json(),
            "tokens": {digest(tokens[holder]): holder for holder in tokens.keys() - invited},
        }
        if invited:
            body["host_seats"] = sorted(set(host_seats))
            body["invitations"] = {digest(tokens[seat]): seat for seat in invited}
        if guest is None:
            self._log.append(_stream(match_id), "started", body, author=author, time=_now())
        else:
            first = LogEntry("", 1, "started", body | {"guest": guest}, author, _now())
            stored = StoredMatch(match_id, match, [first], [first.time] * len(match.steps))
            with self._lock:
                self._make_room(MAX_MATCHES_PER_GUEST, guest)
                self._make_room(MAX_GUEST_MATCHES)
                self._of_guests[match_id] = stored
        return Tokens(match_id, tokens[HOST], tuple(map(tokens.get, range(len(match.names)))))

    @contextmanager
    def open(self, match_id: str) -> Iterator[StoredMatch]:
        """The match as it stands, which no other thread changes until the block ends."""
        with self._lock:
            stored = self._of_guests.get(match_id)
            if stored is None or stored.idle_seconds > GUEST_MATCH_HOURS * 3600:
                self._of_guests.pop(match_id, None)
                stored = self._in_memory.get(match_id)
                if stored is None or stored.step != self._log.length(_stream(match_id)):
                    stored = replayed(match_id, self._log.entries(_stream(match_id)))
                    self._in_memory[match_id] = stored
            yield stored

    def take_seat(self, match_id: str, token: str, *, author: str = "") -> str:
        """The token to play with. An invitation gives a new one, which ends the one before."""
        with self.open(match_id) as stored:
            if (seat := stored.invited(token)) is None:
                return token
            own = secrets.token_urlsafe(_TOKEN_BYTES)
            self._append(stored, "seated", _Signature(seat, author), token=digest(own))
            return own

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
                raise WrongToken(tr("A move needs a seat's token."))
            if (seat := stored.seat_for(token, seat)) is None:
                raise MagicfoldError(tr("Say which seat makes the move."), code="bad_seats")
            if self._is_repeat(stored, signed := _Signature(holder, author, request_id), step):
                return
            match, is_referee = stored.match, stored.sees_all(token)
            move = move if isinstance(move, Move) else parse_move(move, match.game.moves)
            asks = holder == HOST and not is_referee and match.state.host_only(move, stored.clock)
            if asks and move in match.state.legal_moves(seat):
                self._append(stored, "asked", signed, seat=seat, move=move.to_json())
            else:
                self._play(stored, seat, move, signed, by_host=is_referee or bool(asks))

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
                raise WrongToken(tr("An undo needs a seat's token."))
            if self._is_repeat(stored, signed := _Signature(holder, author, request_id), step):
                return
            undo = stored.match.next_undo(by=None if holder == HOST else holder)
            own = stored.host_seats
            if holder == HOST and own and (undo.disclosed or undo.seat not in own):
                self._append(stored, "asked", signed, seat=undo.seat, move=None)
            else:
                self._undo(stored, signed)

    def answer(
        self,
        match_id: str,
        token: str | None,
        *,
        agreed: bool,
        step: int | None = None,
        author: str = "",
        request_id: str | None = None,
    ) -> None:
        """Answer the host's plea. The last consent carries it out."""
        with self.open(match_id) as stored:
            signed = _Signature(stored.holder(token), author, request_id)
            if self._is_repeat(stored, signed, step):
                return
            unseen = [] if step is None else stored.entries[step:]
            if (plea := stored.plea) is None or any(entry.kind == "asked" for entry in unseen):
                raise ConflictError(tr("The match has moved on. Look again."), code="stale_step")
            if agreed and signed.by not in plea.waits_for:
                raise WrongToken(tr("That needs the token of a seat that was asked."))
            if signed.by is None:
                raise WrongToken(tr("An answer needs a seat's token."))
            as_host = _Signature(HOST, author, request_id)
            if not agreed or len(plea.waits_for) > 1:
                self._append(stored, "agreed" if agreed else "refused", signed)
            elif plea.move is None:
                self._undo(stored, as_host)
            else:
                self._play(stored, plea.seat, plea.move, as_host, by_host=True)

    def close(self, match_id: str, token: str | None, *, author: str = "") -> None:
        """Put a match away. Its entries stay in the log."""
        with self.open(match_id) as stored:
            stored.require_host(token)
            self._append(stored, "closed", _Signature(HOST, author))
            self._forget(match_id)

    def _make_room(self, most: int, guest: str | None = None) -> None:
        """Among one guest's matches, or all guests'."""
        among = [each for each in self._of_guests.values() if guest in (None, each.guest)]
        if len(among) < most:
            return
        spare = [s for s in among if s.match.state.result or s.idle_seconds > _ABANDONED_SECONDS]
        if not spare:
            raise LimitError(
                tr(
                    "A guest may have {max_matches_per_guest} matches under way, and all guests "
                    "{max_guest_matches}. Finish one, or try again in a while.",
                    max_matches_per_guest=MAX_MATCHES_PER_GUEST,
                    max_guest_matches=MAX_GUEST_MATCHES,
                ),
                code="too_many_matches",
            )
        self._forget(max(spare, key=lambda each: each.idle_seconds).id)

    def _play(
        self, stored: StoredMatch, seat: int, move: Move, signed: _Signature, *, by_host: bool
    ) -> None:
        match, before = stored.match, len(stored.match.steps)
        match.play(seat, match.refereed(move, stored.clock, by_host=by_host))
        with self._forgotten_on_failure(stored):
            play_bots(match)
            self._append(stored, "moved", signed, steps=[s.to_json() for s in match.steps[before:]])
            stored.step_times += [stored.entries[-1].time] * (len(match.steps) - before)

    def _undo(self, stored: StoredMatch, signed: _Signature) -> None:
        by = None if signed.by == HOST else signed.by
        undo = stored.match.next_undo(by=by)
        with self._forgotten_on_failure(stored):
            stored.match.undo(by=by)
            self._append(stored, "undone", signed, keep=undo.at, undo=undo.model_dump())
            del stored.step_times[undo.at :]

    def _is_repeat(self, stored: StoredMatch, signed: _Signature, step: int | None) -> bool:
        if signed.request_id and any(e.request_id == signed.request_id for e in stored.entries):
            return True
        # Other seats' moves make no request stale: in a draft, all move at once.
        unseen = [] if step is None else stored.entries[max(1, step) :]
        if any(entry.kind == "undone" or entry.body["by"] == signed.by for entry in unseen):
            raise ConflictError(tr("The match has moved on. Look again."), code="stale_step")
        return False

    def _append(self, stored: StoredMatch, kind: str, signed: _Signature, **more: object) -> None:
        stream, body, author = _stream(stored.id), {"by": signed.by, **more}, signed.author
        if stored.guest:
            entry = LogEntry("", stored.step + 1, kind, body, author, _now(), signed.request_id)
        else:
            with self._log.transaction():
                if self._log.length(stream) != stored.step:  # Another process has written.
                    raise ConflictError(
                        tr("The match has moved on. Look again."), code="stale_step"
                    )
                entry = self._log.append(
                    stream, kind, body, author=author, request_id=signed.request_id, time=_now()
                )
        stored.entries.append(entry)

    def _forget(self, match_id: str) -> None:
        self._in_memory.pop(match_id, None)
        self._of_guests.pop(match_id, None)

    @contextmanager
    def _forgotten_on_failure(self, stored: StoredMatch) -> Iterator[None]:
        """A change that did not become an entry must not live on in memory."""
        try:
            yield
        except BaseException:
            self._in_memory.pop(stored.id, None)
            if stored.guest:
                self._of_guests[stored.id] = replayed(stored.id, stored.entries)
            raise


def _stream(match_id: str) -> str:
    return f"match/{match_id}"


def _now() -> str:
    """To the millisecond, since a page that reloads sets its sand timer by it."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")
