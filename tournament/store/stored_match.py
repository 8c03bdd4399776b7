"""A match as its entries leave it, and what each of its tokens may see and do (M25)."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from magicfold.errors import MagicfoldError, NotFoundError, StorageError
from magicfold.games.match import Match, Undo, with_undo
from magicfold.games.moves import Move, WrongToken, parse_move
from magicfold.tournament.store.log import LogEntry
from magicfold.words import tr

HOST = -1
"""In place of a seat: the token of whoever made the match."""


@dataclass(frozen=True)
class Plea:
    """What a host who plays asks the others to allow: a `move`, or with none an undo."""

    seat: int
    """Who would make the move, or whose move would be taken back."""
    move: Move | None
    waits_for: tuple[int, ...]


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
        return seconds_since(self.entries[-1].time)

    @property
    def clock(self) -> float:
        """What the game's clock reads now, as the sand runs on between moves and through undos."""
        if not any(kind.starts_clock for kind in self.match.game.moves):
            return 0.0
        readings = [0.0]
        for step, time in zip(reversed(self.match.steps), reversed(self.step_times), strict=True):
            if step.move.time_told is not None:
                readings.append(step.move.time_told + seconds_since(time))
            if step.move.starts_clock:
                break
        return round(max(readings), 3)

    @property
    def guest(self) -> str | None:
        """The guest who made it, if one did."""
        return self.entries[0].body.get("guest")

    @property
    def host_seats(self) -> list[int]:
        """The seats that the host plays against people on other devices. A referee has none.

        A host who named none still plays those that have moved by no token but the host's.
        """
        if named := self.entries[0].body.get("host_seats"):
            return list(named)
        moves = [entry.body for entry in self.entries if entry.kind == "moved"]
        own_tokens = {move["by"] for move in moves} - {HOST}
        if not self.match.strict or not own_tokens:
            return []
        return sorted({move["steps"][0]["seat"] for move in moves} - own_tokens)

    @property
    def others(self) -> tuple[int, ...]:
        """The people whose consent a host who plays needs."""
        own = self.host_seats
        return tuple(seat for seat in self.match.people if seat not in own)

    @property
    def plea(self) -> Plea | None:
        """It stands until somebody refuses or moves."""
        agreed = set()
        for entry in reversed(self.entries):
            if entry.kind == "agreed":
                agreed.add(entry.body["by"])
            elif entry.kind == "asked":
                move = entry.body["move"] and parse_move(entry.body["move"], self.match.game.moves)
                waits_for = tuple(seat for seat in self.others if seat not in agreed)
                return Plea(entry.body["seat"], move, waits_for)
            elif entry.kind != "seated":
                break
        return None

    def openings(self, seat: int) -> list[str]:
        """The digest of the token that each opening of a seat's invitation gave."""
        seated = (entry.body for entry in self.entries if entry.kind == "seated")
        return [body["token"] for body in seated if body["by"] == seat]

    def invited(self, token: str | None) -> int | None:
        """The seat that a token is an invitation to. It shows nothing until it is taken up."""
        invitations: dict[str, int] = self.entries[0].body.get("invitations", {})
        return invitations.get(digest(token or ""))

    def issued(self, token: str | None) -> bool:
        """Whether the token was ever handed out for this match."""
        given = [*self.entries[0].body["tokens"]]
        given += [each for seat in self.match.people for each in self.openings(seat)]
        return digest(token or "") in given or self.invited(token) is not None

    def holder(self, token: str | None) -> int | None:
        """The seat that a token belongs to, HOST, or None for a spectator."""
        if not token:
            return None
        holders: dict[str, int] = self.entries[0].body["tokens"]
        if (wanted := digest(token)) in holders:
            return holders[wanted]
        for seat in self.match.people:
            if wanted in (given := self.openings(seat)):
                if wanted == given[-1]:
                    return seat
                raise WrongToken(tr("Another device has opened your seat. Open your link again."))
        if self.invited(token) is not None:
            raise WrongToken(tr("That is an invitation. Take the seat with it first."))
        raise WrongToken(tr("That token does not belong to this match."))

    def seats_of(self, token: str | None) -> list[int]:
        """The seats that a token sees and moves for."""
        if (holder := self.holder(token)) != HOST:
            return [] if holder is None else [holder]
        return self.host_seats if self._host_plays else self.match.people

    def seat_for(self, token: str | None, wanted: int | None) -> int | None:
        """The seat whose secrets a token may see: its own, or for the host, the person wanted."""
        holder = self.holder(token)
        if wanted is None:
            return None if holder == HOST else holder
        if wanted in self.seats_of(token):
            return wanted
        if holder == HOST and wanted not in self.match.people:
            raise WrongToken(tr("No person sits in seat {wanted}.", wanted=wanted))
        raise WrongToken(tr("That needs the token of seat {wanted}.", wanted=wanted))

    def require_host(self, token: str | None) -> None:
        if self.holder(token) != HOST:
            raise WrongToken(tr("That needs the host's token."))

    def sees_all(self, token: str | None) -> bool:
        """Whether a token may have the whole match, with every secret and the luck to come."""
        return self.holder(token) == HOST and not self._host_plays

    def may_undo(self, token: str | None) -> bool:
        """The host may take back any person's move, or ask to, and a seat only its own."""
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

    @property
    def _host_plays(self) -> bool:
        return self.match.state.result is None and bool(self.host_seats)


def replayed(match_id: str, entries: Sequence[LogEntry]) -> StoredMatch:
    if not entries or entries[-1].kind == "closed":
        raise unknown_match()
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
            elif entry.kind not in ("seated", "asked", "agreed", "refused"):
                del steps[entry.body["keep"] :], times[entry.body["keep"] :]
                if "undo" in entry.body:  # The first release told nobody of an undo.
                    undos = with_undo(undos, Undo(**entry.body["undo"]))
    except (KeyError, TypeError, ValueError):
        raise StorageError(
            tr("Match {match_id} is damaged, or from a newer magicfold.", match_id=match_id),
            code="damaged_match",
        ) from None
    match = Match.from_json(
        saved | {"steps": steps, "undos": undos}, source=tr("Match {match_id}", match_id=match_id)
    )
    return StoredMatch(match_id, match, list(entries), times)


def unknown_match() -> NotFoundError:
    return NotFoundError(tr("There is no match with that id."), code="unknown_match")


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def seconds_since(time: str) -> float:
    return max(0.0, (datetime.now(UTC) - datetime.fromisoformat(time)).total_seconds())
