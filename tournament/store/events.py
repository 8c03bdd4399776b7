"""The events of one log: making them, reading them, and recording what happens in them."""

import re
import secrets
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError
from magicfold.names import quoted, suggestion
from magicfold.tournament import actions
from magicfold.tournament.event import Event
from magicfold.tournament.people import ORGANIZER, Person, clean_name
from magicfold.tournament.replay import Step, advanced, replay
from magicfold.tournament.settings import MAX_PLAYERS, Settings
from magicfold.tournament.store.log import Log

PREFIX = "event/"
MATCH_PREFIX = "match/"
_LONGEST_ID = 40


@dataclass(frozen=True)
class Receipt:
    """What was recorded: the entry's number, and the event after it."""

    entry: int
    event: Event


@dataclass(frozen=True)
class Timeline:
    """An event with the steps that led to it."""

    event: Event
    steps: tuple[Step, ...]

    def carpet(self, number: int) -> actions.CarpetAdded:
        """The carpet that entry `number` added, whether or not the event still holds it."""
        action = self.steps[number - 1].action if 0 < number <= len(self.steps) else None
        return action if isinstance(action, actions.CarpetAdded) else self.event.carpet(number)

    def continued(self, steps: Sequence[Step]) -> "Timeline":
        if not steps:
            return self
        whole = (*self.steps, *steps)
        if not self.steps or any(isinstance(step.action, actions.Undone) for step in steps):
            return Timeline(replay(self.event.id, whole), whole)
        return Timeline(advanced(self.event, steps), whole)


class EventStore:
    """Every read looks for new entries, so the command line may write beside a running server."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._stories: dict[str, Timeline] = {}

    def ids(self) -> list[str]:
        return [first.stream.removeprefix(PREFIX) for first in self.log.streams(PREFIX)]

    def event(self, event_id: str) -> Event:
        return self.timeline(event_id).event

    def timeline(self, event_id: str) -> Timeline:
        known = self._stories.get(event_id) or Timeline(Event(event_id), ())
        entries = []
        if re.fullmatch(r"[a-z0-9-]+", event_id):
            entries = self.log.entries(PREFIX + event_id, after=len(known.steps))
        if not known.steps and not entries:
            hint = suggestion(event_id, self.ids())
            raise NotFoundError(
                f"There is no event {quoted(event_id)}.{hint}", code="event_not_found"
            )
        timeline = self._stories[event_id] = known.continued([Step.of(entry) for entry in entries])
        return timeline

    def create(
        self,
        name: str,
        players: Sequence[str] = (),
        *,
        settings: Settings | None = None,
        seed: int | None = None,
        carpet: tuple[str, bytes | None] | None = None,
        by: Person = ORGANIZER,
        request_id: str | None = None,
    ) -> Event:
        """`carpet` is a name and the carpet's file, or None in place of our own carpet's file."""
        if seed is not None and not 0 <= seed <= actions.MAX_SEED:
            raise MagicfoldError(f"A seed is from 0 to {actions.MAX_SEED}.", code="bad_seed")
        created = actions.Created(
            name=clean_name(name, "An event's name"),
            origin=secrets.token_hex(16),
            seed=secrets.randbelow(1_000_000) if seed is None else seed,
            settings=settings or Settings(),
        )
        added = [players_added(players, first_id=1)] if players else []
        with self.log.transaction():
            firsts = self.log.streams(PREFIX) if request_id else []
            stream = next((first.stream for first in firsts if first.request_id == request_id), "")
            if not stream:
                stream = PREFIX + self.free_id(created.name)
                carpets = [self.carpet_added(*carpet)] if carpet else []
                self._append(stream, [created, *carpets, *added], by, request_id)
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
        """
        with self.log.transaction():
            timeline = self.timeline(event_id)
            earlier = self.log.find_request(PREFIX + event_id, request_id)
            number = earlier.number if earlier else len(timeline.steps) + 1
            if not earlier:
                decided = decide(timeline)
                self._try(timeline, self._append(PREFIX + event_id, decided, by, request_id))
        return Receipt(number, self.event(event_id))

    def carpet_added(self, name: str, file: bytes | None) -> actions.CarpetAdded:
        digest = None if file is None else self.log.put_blob(file)
        return actions.CarpetAdded(name=clean_name(name, "A carpet's name"), file=digest)

    def free_id(self, name: str) -> str:
        """An id that is easy to type and safe in any address: `spring-cup`, then `spring-cup-2`."""
        letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_ID].strip("-") or "event"
        choices = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        return next(choice for choice in choices if not self.log.length(PREFIX + choice))

    def _append(
        self, stream: str, decided: Sequence[actions.Action], by: Person, request_id: str | None
    ) -> list[Step]:
        return [
            Step.of(
                self.log.append(
                    stream,
                    action.kind,
                    action.model_dump(mode="json"),
                    author=by.name,
                    request_id=None if index else request_id,
                )
            )
            for index, action in enumerate(decided)
        ]

    @staticmethod
    def _try(timeline: Timeline, steps: list[Step]) -> None:
        """Nothing is committed that a later reading of the log would refuse."""
        try:
            timeline.continued(steps)
        except MagicfoldError as error:
            raise ConflictError(error.message, code="does_not_fit") from None


def players_added(names: Sequence[str], *, first_id: int, present: int = 0) -> actions.PlayersAdded:
    if present + len(names) > MAX_PLAYERS:
        raise LimitError(
            f"An event has at most {MAX_PLAYERS:,} players, not {present + len(names):,}.",
            code="too_many_players",
        )
    cleaned = tuple(clean_name(name, "A player's name") for name in names)
    return actions.PlayersAdded(first_id=first_id, names=cleaned)
