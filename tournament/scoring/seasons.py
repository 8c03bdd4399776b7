"""A season: several events added up to one table, with players matched by name."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from magicfold.tournament.conduct.people import plain_text
from magicfold.tournament.event import Event
from magicfold.tournament.log.actions import Name
from magicfold.tournament.scoring.standings import Standing, standings
from magicfold.tournament.settings import Value

MAX_SEASON_EVENTS = 200
_FOR_A_WIN = 100

Scoring = Literal["points", "rank"]


class SeasonTerms(Value):
    name: Name
    best: int | None = Field(
        default=None, ge=1, le=MAX_SEASON_EVENTS, description="Events that count. Null: all."
    )
    scoring: Scoring = Field(
        default="points",
        description="An event's `points`, or by `rank`: 100 for the win, and evenly less below.",
    )


class SeasonEvent(Value):
    """`origin` finds the event on a laptop where it has another id."""

    id: str
    origin: str
    name: Name


@dataclass
class Season:
    """`merged` leads from a spelling, in lower case, to the one that it counts as."""

    id: str
    terms: SeasonTerms
    events: dict[str, SeasonEvent] = field(default_factory=dict)
    merged: dict[str, str] = field(default_factory=dict)

    def counts_as(self, name: str) -> str:
        while name.casefold() in self.merged:
            name = self.merged[name.casefold()]
        return name


@dataclass(frozen=True)
class SeasonLine:
    """`scores` and `counted` follow the season's events. `spellings` were merged into `name`."""

    rank: int
    name: str
    division: str
    points: int
    scores: tuple[int | None, ...]
    counted: tuple[bool, ...]
    spellings: tuple[str, ...]


@dataclass
class _Entrant:
    name: str
    division: str = ""
    scores: dict[int, int] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)

    @property
    def best_first(self) -> list[int]:
        return sorted(self.scores, key=lambda index: -self.scores[index])


def season_table(season: Season, events: Sequence[Event | None]) -> list[SeasonLine]:
    """`events` follow the season's; None is not on this laptop.

    A tie goes to the better best score, then the second best, and so on through those that did
    not count. After that the rank is shared.
    """
    entrants = _entrants(season, events)

    def merit(entrant: _Entrant) -> tuple[int, list[int]]:
        scores = [entrant.scores[index] for index in entrant.best_first]
        return sum(scores[: season.terms.best]), scores

    entrants.sort(key=lambda entrant: entrant.name.casefold())
    entrants.sort(key=merit, reverse=True)
    lines: list[SeasonLine] = []
    for position, entrant in enumerate(entrants):
        tied = position > 0 and merit(entrant) == merit(entrants[position - 1])
        counting = entrant.best_first[: season.terms.best]
        lines.append(
            SeasonLine(
                rank=lines[-1].rank if tied else position + 1,
                name=entrant.name,
                division=entrant.division,
                points=merit(entrant)[0],
                scores=tuple(map(entrant.scores.get, range(len(events)))),
                counted=tuple(index in counting for index in range(len(events))),
                spellings=tuple(entrant.spellings.values()),
            )
        )
    return lines


def _entrants(season: Season, events: Sequence[Event | None]) -> list[_Entrant]:
    entrants: dict[str, _Entrant] = {}
    for index, event in enumerate(events):
        if event is None:
            continue
        timed = event.trial.totals if event.trial and not event.rounds and event.over else {}
        lines = [line for line in standings(event) if any(line.places) or line.player.id in timed]
        fields = Counter(line.player.division for line in lines)
        for line, spelling in zip(lines, _spellings(event, lines), strict=True):
            name = season.counts_as(spelling)
            if index in entrants.get(name.casefold(), _Entrant(name)).scores:
                # Merged spellings that both play in one event are two people after all.
                name = spelling = _numbered(event, line)
            entrant = entrants.setdefault(name.casefold(), _Entrant(name))
            entrant.scores[index] = _score(line, season.terms.scoring, fields)
            entrant.division = line.player.division or entrant.division
            if spelling.casefold() != name.casefold():
                entrant.spellings.setdefault(spelling.casefold(), spelling)
    return list(entrants.values())


def _score(line: Standing, scoring: Scoring, fields: Mapping[str, int]) -> int:
    if line.player.disqualified:
        return 0
    if scoring == "points":
        return line.points
    players = fields[line.player.division]
    return max(1, round(_FOR_A_WIN * (players - line.rank + 1) / players))


def _spellings(event: Event, lines: Sequence[Standing]) -> list[str]:
    """Namesakes in one event are told apart by their clubs, or else match nobody until merged."""
    names = Counter(line.player.name.casefold() for line in lines)
    with_clubs = Counter((line.player.name.casefold(), line.player.club) for line in lines)

    def spelling(line: Standing) -> str:
        name, club = line.player.name, line.player.club
        if names[name.casefold()] == 1:
            return name
        is_distinct = club and with_clubs[name.casefold(), club] == 1
        return f"{name} ({club})" if is_distinct else _numbered(event, line)

    return [spelling(line) for line in lines]


def _numbered(event: Event, line: Standing) -> str:
    return f"{line.player.name} (#{line.player.id}, {event.name}, {event.created[:10]})"


def find_line(lines: Sequence[SeasonLine], name: str) -> SeasonLine | None:
    typed = plain_text(name).casefold()
    return next((line for line in lines if line.name.casefold() == typed), None)


def met_in_an_event(one: SeasonLine, other: SeasonLine) -> bool:
    return any(None not in pair for pair in zip(one.scores, other.scores, strict=True))


def likely_twins(lines: Sequence[SeasonLine]) -> list[tuple[str, str]]:
    """Names that differ only in accents, punctuation or the order of their words, and never met.

    Each pair is a spelling, and then the better placed one that it may be merged into.
    """
    first: dict[tuple[str, ...], SeasonLine] = {}
    twins = []
    for line in lines:
        letters = unicodedata.normalize("NFKD", line.name.casefold())
        bare = "".join(c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
        other = first.setdefault(tuple(sorted(bare.split())) or (line.name,), line)
        if not met_in_an_event(line, other):
            twins.append((line.name, other.name))
    return twins
