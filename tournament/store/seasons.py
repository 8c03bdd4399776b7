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
from magicfold.tournament.scoring.competitors import Appearance, Competitor
from magicfold.tournament.scoring.seasons import (
    MAX_SEASON_EVENTS,
    Assignment,
    Ledger,
    Season,
    SeasonEvent,
    SeasonTerms,
)
from magicfold.tournament.store.events import PREFIX, EventStore
from magicfold.tournament.store.log import LogEntry
from magicfold.words import tr

SEASON_PREFIX = "season/"
VERSION = 2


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
            message = tr(
                "There is no season {season_id}.{suggestion}",
                season_id=quoted(season_id),
                suggestion=suggestion(season_id, self.ids()),
            )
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

    def ledger(self, season_id: str) -> Ledger:
        season = self.season(season_id)
        return Ledger(season, self.events(season))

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
            message = tr("{name} holds {name2} already.", name=season.terms.name, name2=event.name)
            raise ConflictError(message, code="event_in_season")
        if len(season.events) >= MAX_SEASON_EVENTS:
            message = tr(
                "A season holds at most {max_season_events} events.",
                max_season_events=MAX_SEASON_EVENTS,
            )
            raise LimitError(message, code="too_many_events")
        listed = SeasonEvent(id=event.id, origin=event.origin, name=event.name)
        body = {"version": VERSION, "event": listed.model_dump()}
        return self._record(season_id, "event_added", body)

    def remove_event(self, season_id: str, event_id: str) -> Season:
        season = self.season(season_id)
        for listed, event in zip(season.events.values(), self.events(season), strict=True):
            if event_id == (event or listed).id:
                return self._record(season_id, "event_removed", {"origin": listed.origin})
        message = tr(
            "{name} holds no event {event_id}.", name=season.terms.name, event_id=quoted(event_id)
        )
        raise NotFoundError(message, code="event_not_found")

    def merge(self, season_id: str, player: str, into: str) -> Season:
        """Count one competitor as another. Each is a name in the table, or one of their entries."""
        ledger = self.ledger(season_id)
        source = ledger.find(player)
        return self._move(ledger, source, source.in_order, ledger.find(into))

    def split(self, season_id: str, spelling: str) -> Season:
        """Part a spelling from the name that it counts as, or say that a player is nobody else."""
        ledger, typed = self.ledger(season_id), plain_text(spelling).casefold()
        for source in ledger.competitors:
            if typed in map(str.casefold, source.spellings):
                moved = [each for each in source.in_order if each.name.casefold() == typed]
                return self._move(ledger, source, moved, None)
        source = ledger.find(spelling)
        return self._move(ledger, source, source.in_order, None)

    def assign(self, season_id: str, entry: str, to: str | None) -> Season:
        """Give one entry, such as `spring-cup/7`, to a competitor, or with None to a new one."""
        ledger = self.ledger(season_id)
        for source in ledger.competitors:
            if moved := [each for each in source.in_order if each.id == entry]:
                return self._move(ledger, source, moved, None if to is None else ledger.find(to))
        message = tr(
            "{name} has no score of {entry}.", name=ledger.season.terms.name, entry=quoted(entry)
        )
        raise NotFoundError(message, code="player_not_found")

    def undo(self, season_id: str) -> Season:
        """Take back the latest merge, split or assignment."""
        if not self.season(season_id).assignments:
            raise ConflictError(
                tr("No merge, split or assignment is left to undo."), code="cannot_undo"
            )
        return self._record(season_id, "unassigned", {})

    def _move(
        self, ledger: Ledger, source: Competitor, moved: list[Appearance], to: Competitor | None
    ) -> Season:
        """All whom it touches are pinned as they are, so that no later match can part them."""
        if to is source:
            raise ConflictError(tr("That is one player already."), code="cannot_merge")
        if to and any(each.event in to.appearances for each in moved):
            message = tr(
                "{label} and {label2} played in the same event, so they are two.",
                label=source.label,
                label2=to.label,
            )
            raise ConflictError(message, code="cannot_merge")
        rest = {event: each for event, each in source.appearances.items() if each not in moved}
        others = [Competitor(rest, source.pin)] if rest else []
        if to is None and not rest:
            later = [each for each, earlier in ledger.doubts.items() if source in earlier]
            to, others = source, ledger.doubts.get(source, later)
            if not others:
                message = tr("{label} is counted with nobody else.", label=source.label)
                raise ConflictError(message, code="nothing_to_change")
        to = to or Competitor()
        named = {each: each.pin or secrets.token_hex(8) for each in (to, *others)}
        pins = {one.key: pin for each, pin in named.items() for one in each.appearances.values()}
        said = Assignment(
            pins=pins | {each.key: named[to] for each in moved},
            apart=tuple((named[to], named[other]) for other in others),
        )
        return self._record(ledger.season.id, "assigned", said.model_dump())

    def _record(self, season_id: str, kind: str, body: Mapping[str, Any]) -> Season:
        self.store.log.append(SEASON_PREFIX + season_id, kind, body, author=self.by.name)
        return self.season(season_id)


def replayed(season_id: str, entries: Sequence[LogEntry]) -> Season:
    try:
        if entries[0].body["version"] > VERSION:
            message = tr("This season was written by a newer magicfold. Update it.")
            raise StorageError(message, code="newer_version")
        season = Season(season_id, SeasonTerms.model_validate(entries[0].body["terms"]))
        for entry in entries[1:]:
            _apply(season, entry)
    except (LookupError, TypeError, ValueError):
        raise StorageError(
            tr("The season {season_id} is damaged.", season_id=season_id), code="damaged_event"
        ) from None
    return season


def _apply(season: Season, entry: LogEntry) -> None:
    match entry.kind, entry.body:
        case "changed", {"terms": terms}:
            season.terms = SeasonTerms.model_validate(terms)
        case "event_added", {"event": event}:
            listed = SeasonEvent.model_validate(event)
            season.events[listed.origin] = listed
            if "version" not in entry.body:
                season.spelled.add(listed.origin)
        case "assigned", body:
            season.assignments.append(Assignment.model_validate(body))
        case "unassigned", _:
            del season.assignments[-1:]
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
    name = clean_name(fields["name"] or "", tr("A season's name"))
    try:
        return SeasonTerms.model_validate(fields | {"name": name})
    except ValidationError:
        message = tr(
            'A season counts the best 1 to {max_season_events} events, by "points" or "rank".',
            max_season_events=MAX_SEASON_EVENTS,
        )
        raise MagicfoldError(message, code="bad_setting") from None
