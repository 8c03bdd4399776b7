"""The events of one log: making them, reading them, and recording what happens in them."""

import re
import secrets
import threading
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError
from magicfold.names import quoted, suggestion
from magicfold.tournament.conduct.people import ORGANIZER, Person, clean_name, group_names
from magicfold.tournament.event import Event, Player
from magicfold.tournament.log import actions
from magicfold.tournament.log.actions import Step
from magicfold.tournament.log.timeline import Timeline
from magicfold.tournament.settings import MAX_PLAYERS, Settings
from magicfold.tournament.store.log import Log, LogEntry
from magicfold.words import tr, trn

__all__ = ["Entrants", "EventStore", "Receipt", "Timeline"]

PREFIX = "event/"
MATCH_PREFIX = "match/"
_LONGEST_ID = 40


@dataclass(frozen=True)
class Receipt:
    """What was recorded: the entry's number, and the event after it."""

    entry: int
    event: Event


@dataclass(frozen=True)
class Entrants:
    """New players. `divisions` and `clubs` follow the names, or are empty."""

    names: Sequence[str]
    divisions: Sequence[str] = ()
    clubs: Sequence[str] = ()


class EventStore:
    """Every read looks for new entries, so the command line may write beside a running server."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._timelines: dict[str, Timeline] = {}
        self._writers: dict[str, threading.Lock] = {}

    def ids(self) -> list[str]:
        return [first.stream.removeprefix(PREFIX) for first in self.log.streams(PREFIX)]

    def event(self, event_id: str) -> Event:
        return self.timeline(event_id).event

    def timeline(self, event_id: str) -> Timeline:
        known = self._timelines.get(event_id) or Timeline(Event(event_id))
        entries = []
        if re.fullmatch(r"[a-z0-9-]+", event_id):
            entries = self.log.entries(PREFIX + event_id, after=len(known.steps))
        if not known.steps and not entries:
            hint = suggestion(event_id, self.ids())
            raise NotFoundError(
                tr("There is no event {event_id}.{hint}", event_id=quoted(event_id), hint=hint),
                code="event_not_found",
            )
        if entries:
            known = self._timelines[event_id] = known.continued([Step.of(e) for e in entries])
        return known

    def create(
        self,
        name: str,
        players: Sequence[str] | Entrants = (),
        *,
        settings: Settings | None = None,
        seed: int | None = None,
        carpet: tuple[str, bytes | None] | None = None,
        by: Person = ORGANIZER,
        request_id: str | None = None,
    ) -> Event:
        """`carpet` is a name and the carpet's file, or None in place of our own carpet's file."""
        if seed is not None and not 0 <= seed <= actions.MAX_SEED:
            raise MagicfoldError(
                tr("A seed is from 0 to {max_seed}.", max_seed=actions.MAX_SEED), code="bad_seed"
            )
        created = actions.Created(
            name=clean_name(name, tr("An event's name")),
            origin=secrets.token_hex(16),
            seed=secrets.randbelow(1_000_000) if seed is None else seed,
            settings=settings or Settings(),
        )
        new = players if isinstance(players, Entrants) else Entrants(players)
        added = [players_added(new, first_id=1)] if new.names else []
        with self.log.transaction():
            firsts = self.log.streams(PREFIX) if request_id else []
            stream = next((first.stream for first in firsts if first.request_id == request_id), "")
            if not stream:
                stream = PREFIX + self.free_id(created.name)
                carpets = [self.carpet_added(*carpet)] if carpet else []
                decided = [created, *carpets, *added]
                self.append(stream, _entries(stream, 0, decided, by, request_id))
        return self.event(stream.removeprefix(PREFIX))

    def record(
        self,
        event_id: str,
        decide: Callable[[Timeline], Sequence[actions.Action]],
        *,
        by: Person,
        request_id: str | None,
    ) -> Receipt:
        """Store the actions that `decide` makes of the event as it now is: all of them, or none.

        A request that was recorded before is not decided again, and gets its first receipt.
        The database has one writer for all events, so it is held only to append, never to decide.
        """
        stream = PREFIX + self.event(event_id).id
        with self.writing(event_id):
            while not (earlier := self.log.find_request(stream, request_id)):
                timeline = self.timeline(event_id)
                entries = _entries(stream, len(timeline.steps), decide(timeline), by, request_id)
                after = _tried(timeline, entries)
                with self.log.transaction():
                    if self.log.length(stream) != len(timeline.steps):
                        continue  # Another process has written meanwhile.
                    self.append(stream, entries)
                self._timelines[event_id] = after
                return Receipt(entries[0].number, after.event)
        return Receipt(earlier.number, self.event(event_id))

    def writing(self, event_id: str) -> threading.Lock:
        """Held by this process's one writer of an event."""
        return self._writers.setdefault(event_id, threading.Lock())

    def append(self, stream: str, entries: Iterable[LogEntry]) -> None:
        for entry in entries:
            self.log.append(
                stream,
                entry.kind,
                entry.body,
                author=entry.author,
                time=entry.time,
                request_id=entry.request_id,
            )

    def carpet_added(self, name: str, file: bytes | None) -> actions.CarpetAdded:
        digest = None if file is None else self.log.put_blob(file)
        return actions.CarpetAdded(name=clean_name(name, tr("A carpet's name")), file=digest)

    def free_id(self, name: str, prefix: str = PREFIX) -> str:
        """An id that is easy to type and safe in any address: `spring-cup`, then `spring-cup-2`."""
        letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_ID].strip("-")
        stem = stem or prefix.rstrip("/")
        choices = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(choice for choice in choices if not self.log.length(prefix + choice))


def _entries(
    stream: str, after: int, decided: Sequence[actions.Action], by: Person, request_id: str | None
) -> list[LogEntry]:
    time = datetime.now(UTC).isoformat(timespec="seconds")
    return [
        LogEntry(
            stream,
            after + 1 + index,
            action.kind,
            action.model_dump(mode="json") | {actions.ROLE_KEY: by.role},
            by.name,
            time,
            None if index else request_id,
        )
        for index, action in enumerate(decided)
    ]


def _tried(timeline: Timeline, entries: Sequence[LogEntry]) -> Timeline:
    """Nothing is stored that a later reading of the log would refuse."""
    try:
        return timeline.continued([Step.of(entry) for entry in entries])
    except MagicfoldError as error:
        raise ConflictError(
            getattr(error.__cause__, "message", error.message), code="does_not_fit"
        ) from None


def players_added(
    new: Entrants, *, first_id: int, present: Sequence[Player] = ()
) -> actions.Action:
    if (total := len(present) + len(new.names)) > MAX_PLAYERS:
        message = tr(
            "An event has at most {max_players:,} players, not {total:,}.",
            max_players=MAX_PLAYERS,
            total=total,
        )
        raise LimitError(message, code="too_many_players")
    for given, counted in (
        (new.divisions, trn("{count} division", "{count} divisions", len(new.divisions))),
        (new.clubs, trn("{count} club", "{count} clubs", len(new.clubs))),
    ):
        if given and len(given) != len(new.names):
            message = trn(
                "There are {count} name and {groups}. Give one for each name.",
                "There are {count} names and {groups}. Give one for each name.",
                len(new.names),
                groups=counted,
            )
            raise MagicfoldError(message, code="bad_roster")
    return actions.PlayersAdded(
        first_id=first_id,
        names=tuple(clean_name(name, tr("A player's name")) for name in new.names),
        divisions=group_names(
            new.divisions, [p.division for p in present], tr("A division's name")
        ),
        clubs=group_names(new.clubs, [p.club for p in present], tr("A club's name")),
    )
