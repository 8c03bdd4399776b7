"""Seasons in the log, one stream each. Their events stay where they are."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError, StorageError
from magicfold.names import quoted, suggestion
from magicfold.tournament.conduct.people import ORGANIZER, Person, clean_name, plain_text
from magicfold.tournament.event import Event
from magicfold.tournament.scoring.seasons import (
    MAX_SEASON_EVENTS,
    Season,
    SeasonEvent,
    SeasonLine,
    SeasonTerms,
    find_line,
    met_in_an_event,
    season_table,
)
from magicfold.tournament.store.events import PREFIX, EventStore
from magicfold.tournament.store.log import LogEntry

SEASON_PREFIX = "season/"
VERSION = 1


@dataclass(frozen=True)
class SeasonStore:
    """`by` is who writes."""

    store: EventStore
    by: Person = ORGANIZER

    def ids(self) -> list[str]:
        firsts = self.store.log.streams(SEASON_PREFIX)
        return [first.stream.removeprefix(SEASON_PREFIX) for first in firsts]

    def season(self, season_id: str) -> Season:
        is_id = re.fullmatch(r"[a-z0-9-]+", season_id)
        if not (is_id and (entries := self.store.log.entries(SEASON_PREFIX + season_id))):
            message = f"There is no season {quoted(season_id)}.{suggestion(season_id, self.ids())}"
            raise NotFoundError(message, code="season_not_found")
        return replayed(season_id, entries)

    def holding(self, event: Event) -> list[Season]:
        return [season for season in map(self.season, self.ids()) if event.origin in season.events]

    def events(self, season: Season) -> list[Event | None]:
        """Each of the season's events, or None for one that is not on this laptop."""
        copies: dict[str, list[str]] = {}
        for first in self.store.log.streams(PREFIX):
            origin = str(first.body.get("origin"))
            copies.setdefault(origin, []).append(first.stream.removeprefix(PREFIX))

        def here(listed: SeasonEvent) -> Event | None:
            ids = copies.get(listed.origin)
            return self.store.event(listed.id if listed.id in ids else ids[0]) if ids else None

        return [here(listed) for listed in season.events.values()]

    def table(self, season: Season) -> list[SeasonLine]:
        return season_table(season, self.events(season))

    def create(self, name: str, **terms: Any) -> Season:
        checked = _terms({"name": name, **terms})
        body = {"version": VERSION, "origin": secrets.token_hex(16), "terms": checked.model_dump()}
        with self.store.log.transaction():
            return self._record(self.store.free_id(checked.name, SEASON_PREFIX), "created", body)

    def change(self, season_id: str, **changes: Any) -> Season:
        terms = _terms(self.season(season_id).terms.model_dump() | changes)
        return self._record(season_id, "changed", {"terms": terms.model_dump()})

    def add_event(self, season_id: str, event_id: str) -> Season:
        season, event = self.season(season_id), self.store.event(event_id)
        if event.origin in season.events:
            message = f"{season.terms.name} holds {event.name} already."
            raise ConflictError(message, code="event_in_season")
        if len(season.events) >= MAX_SEASON_EVENTS:
            message = f"A season holds at most {MAX_SEASON_EVENTS} events."
            raise LimitError(message, code="too_many_events")
        listed = SeasonEvent(id=event.id, origin=event.origin, name=event.name)
        return self._record(season_id, "event_added", {"event": listed.model_dump()})

    def remove_event(self, season_id: str, event_id: str) -> Season:
        season = self.season(season_id)
        for listed, event in zip(season.events.values(), self.events(season), strict=True):
            if event_id == (event or listed).id:
                return self._record(season_id, "event_removed", {"origin": listed.origin})
        message = f"{season.terms.name} holds no event {quoted(event_id)}."
        raise NotFoundError(message, code="event_not_found")

    def merge(self, season_id: str, spelling: str, into: str) -> Season:
        """Count one line of the table as another."""
        lines = self.table(self.season(season_id))
        one, other = _line(lines, spelling), _line(lines, into)
        if met_in_an_event(one, other):
            message = f"{one.name} and {other.name} played in the same event, so they are two."
            raise ConflictError(
                "That is one name." if one is other else message, code="cannot_merge"
            )
        return self._record(season_id, "merged", {"spelling": one.name, "into": other.name})

    def split(self, season_id: str, spelling: str) -> Season:
        """Take a merge back."""
        if plain_text(spelling).casefold() not in self.season(season_id).merged:
            message = f"{quoted(spelling)} was not merged into another name."
            raise NotFoundError(message, code="player_not_found")
        return self._record(season_id, "split", {"spelling": plain_text(spelling)})

    def _record(self, season_id: str, kind: str, body: Mapping[str, Any]) -> Season:
        self.store.log.append(SEASON_PREFIX + season_id, kind, body, author=self.by.name)
        return self.season(season_id)


def replayed(season_id: str, entries: Sequence[LogEntry]) -> Season:
    try:
        if entries[0].body["version"] > VERSION:
            message = "This season was written by a newer magicfold. Update it."
            raise StorageError(message, code="newer_version")
        season = Season(season_id, SeasonTerms.model_validate(entries[0].body["terms"]))
        for entry in entries[1:]:
            _apply(season, entry)
    except (LookupError, TypeError, ValueError):
        raise StorageError(f"The season {season_id} is damaged.", code="damaged_event") from None
    return season


def _apply(season: Season, entry: LogEntry) -> None:
    match entry.kind, entry.body:
        case "changed", {"terms": terms}:
            season.terms = SeasonTerms.model_validate(terms)
        case "event_added", {"event": event}:
            listed = SeasonEvent.model_validate(event)
            season.events[listed.origin] = listed
        case "event_removed", {"origin": str(origin)}:
            season.events.pop(origin, None)
        case "merged", {"spelling": str(spelling), "into": str(into)}:
            spelling, into = season.counts_as(spelling), season.counts_as(into)
            if spelling.casefold() != into.casefold():
                season.merged[spelling.casefold()] = into
        case "split", {"spelling": str(spelling)}:
            season.merged.pop(spelling.casefold(), None)
        case _:
            raise ValueError(entry.kind)


def _terms(fields: dict[str, Any]) -> SeasonTerms:
    name = clean_name(fields["name"] or "", "A season's name")
    try:
        return SeasonTerms.model_validate(fields | {"name": name})
    except ValidationError:
        message = (
            f'A season counts the best 1 to {MAX_SEASON_EVENTS} events, by "points" or "rank".'
        )
        raise MagicfoldError(message, code="bad_setting") from None


def _line(lines: Sequence[SeasonLine], name: str) -> SeasonLine:
    if line := find_line(lines, name):
        return line
    hint = suggestion(name, (line.name for line in lines))
    raise NotFoundError(f"No player is named {quoted(name)}.{hint}", code="player_not_found")
