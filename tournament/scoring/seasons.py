"""A season: several events added up to a table for each division."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from magicfold.errors import NotFoundError
from magicfold.names import quoted, suggestion
from magicfold.tournament.conduct.people import plain_text
from magicfold.tournament.event import Event, Player
from magicfold.tournament.log.actions import Name
from magicfold.tournament.scoring.competitors import Appearance, Competitor, competitors, doubts
from magicfold.tournament.scoring.standings import Standing, has_played, standings
from magicfold.tournament.settings import Value
from magicfold.words import tr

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


class Assignment(Value):
    """The organizer's word on who is who.

    `pins` lead from appearances to competitors, and the first of a competitor's gives the name.
    `apart` pairs competitors who are two humans.
    """

    pins: dict[str, str]
    apart: tuple[tuple[str, str], ...] = ()


@dataclass
class Season:
    """The first format knew players by spelling alone. `merged` leads from one, in lower case, to
    the one that it counts as, and holds for the events in `spelled`, which that format added."""

    id: str
    terms: SeasonTerms
    events: dict[str, SeasonEvent] = field(default_factory=dict)
    assignments: list[Assignment] = field(default_factory=list)
    merged: dict[str, str] = field(default_factory=dict)
    spelled: set[str] = field(default_factory=set)

    def counts_as(self, name: str) -> str:
        while name.casefold() in self.merged:
            name = self.merged[name.casefold()]
        return name


@dataclass(frozen=True)
class SeasonLine:
    """One competitor in one division. `id` is their first entry, as `spring-cup/7`.

    `scores`, `counted` and `entries` follow the season's events. `spellings` are their other names.
    """

    rank: int
    id: str
    name: str
    club: str
    division: str
    points: int
    scores: tuple[int | None, ...]
    counted: tuple[bool, ...]
    entries: tuple[str | None, ...]
    spellings: tuple[str, ...]
    champion: bool


class Ledger:
    """A season, added up. `events` follow the season's; None is not on this laptop."""

    def __init__(self, season: Season, events: Sequence[Event | None]) -> None:
        self.season, self.events = season, events
        self.competitors = competitors(list(self._appearances()), self._pins())
        apart = (pair for said in season.assignments for pair in said.apart)
        self.doubts = doubts(self.competitors, {frozenset(pair) for pair in apart})

    def find(self, text: str) -> Competitor:
        """The competitor that a name in the table means, or one of their entries."""
        typed = plain_text(text).casefold()
        for each in self.competitors:
            if typed in (each.label.casefold(), *(one.id for one in each.appearances.values())):
                return each
        hint = suggestion(text, (each.label for each in self.competitors))
        raise NotFoundError(
            tr("No player is named {text}.{hint}", text=quoted(text), hint=hint),
            code="player_not_found",
        )

    def lines(self) -> list[SeasonLine]:
        """Division after division. A score stays in the division where it was earned."""
        titles: dict[str, str] = {}
        divisions: dict[str, dict[Competitor, dict[int, Appearance]]] = {}
        for competitor in self.competitors:
            # An event with no divisions counts where the player was before, or else came to be.
            division = next((a.division for a in competitor.in_order if a.division is not None), "")
            for each in competitor.in_order:
                division = division if each.division is None else each.division
                own = divisions.setdefault(titles.setdefault(division.casefold(), division), {})
                own.setdefault(competitor, {})[each.event] = each
        return [line for title, own in divisions.items() for line in self._ranked(title, own)]

    def _ranked(
        self, division: str, played: Mapping[Competitor, Mapping[int, Appearance]]
    ) -> Iterator[SeasonLine]:
        """A tie goes to the better best score, then the second best, and so on through those that
        did not count. After that the rank is shared."""
        best, events = self.season.terms.best, range(len(self.events))
        in_doubt = {each for one, others in self.doubts.items() for each in (one, *others)}
        is_decided = in_doubt.isdisjoint(played) and all(e and e.decided for e in self.events)

        def merit(competitor: Competitor) -> tuple[int, list[int]]:
            scores = sorted((each.score for each in played[competitor].values()), reverse=True)
            return sum(scores[:best]), scores

        order = sorted(played, key=lambda competitor: competitor.label.casefold())
        order.sort(key=merit, reverse=True)
        rank = 1
        for position, competitor in enumerate(order):
            own, points = played[competitor], merit(competitor)[0]
            if position and merit(competitor) != merit(order[position - 1]):
                rank = position + 1
            counting = [each.event for each in sorted(own.values(), key=lambda a: -a.score)[:best]]
            yield SeasonLine(
                rank=rank,
                id=competitor.id,
                name=competitor.label,
                club=competitor.club,
                division=division,
                points=points,
                scores=tuple(own[index].score if index in own else None for index in events),
                counted=tuple(index in counting for index in events),
                entries=tuple(own[index].id if index in own else None for index in events),
                spellings=tuple(competitor.spellings),
                champion=is_decided and rank == 1 and points > 0,
            )

    def _appearances(self) -> Iterator[Appearance]:
        for index, event in enumerate(self.events):
            if event:
                lines, is_divided = _scored(event), any(event.divisions)
                fields = Counter(line.player.division for line in lines)
                for line in sorted(lines, key=lambda line: line.player.id):
                    player = line.player
                    yield Appearance(
                        key=_key(event, player),
                        id=f"{event.id}/{player.id}",
                        event=index,
                        name=player.name,
                        club=player.club,
                        division=player.division if is_divided else None,
                        score=_score(line, self.season.terms.scoring, fields),
                    )

    def _pins(self) -> dict[str, str]:
        pins: dict[str, str] = {}
        for said in reversed(self.season.assignments):
            pins |= {key: pin for key, pin in said.pins.items() if key not in pins}
        return pins | {key: pin for key, pin in self._merged_spellings() if key not in pins}

    def _merged_spellings(self) -> list[tuple[str, str]]:
        """The first format's merges as pins, led by the spellings that others were merged into."""
        season = self.season
        involved = {*season.merged, *(into.casefold() for into in season.merged.values())}
        spelled = [
            (key, spelling)
            for event in self.events
            if involved and event and event.origin in season.spelled
            for key, spelling in _spellings(event)
            if spelling in involved
        ]
        spelled.sort(key=lambda pair: pair[1] in season.merged)
        return [(key, season.counts_as(spelling).casefold()) for key, spelling in spelled]


def _key(event: Event, player: Player) -> str:
    return f"{event.origin}/{player.id}"


def _scored(event: Event) -> list[Standing]:
    return [line for line in standings(event) if has_played(event, line)]


def _score(line: Standing, scoring: Scoring, fields: Mapping[str, int]) -> int:
    if line.player.disqualified:
        return 0
    if scoring == "points":
        return line.points
    players = fields[line.player.division]
    return max(1, round(_FOR_A_WIN * (players - line.rank + 1) / players))


def _spellings(event: Event) -> Iterator[tuple[str, str]]:
    """Each player's key, and their name as the first format spelled it."""
    players = [line.player for line in _scored(event)]
    names = Counter(player.name.casefold() for player in players)
    clubs = Counter((player.name.casefold(), player.club) for player in players)
    for player in players:
        name, mark = player.name.casefold(), player.club
        if not mark or clubs[name, mark] > 1:
            mark = f"#{player.id}, {event.name}, {event.created[:10]}"
        yield _key(event, player), name if names[name] == 1 else f"{name} ({mark.casefold()})"
