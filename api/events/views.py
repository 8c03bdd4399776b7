"""An event as JSON: what the command line prints, the server sends and the export holds."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from magicfold.tournament.event import Event, Ruling, SignedCall
from magicfold.tournament.rounds import earlier_tables, is_outdated
from magicfold.tournament.seating import rematches
from magicfold.tournament.settings import RoundFormat, Settings
from magicfold.tournament.standings import Standing, standings
from magicfold.tournament.tables import Round, Status, Table, Weight

Stage = Literal["registration", "playing", "between_rounds", "over"]


class PlayerView(BaseModel):
    id: int
    name: str
    label: str = Field(description="The name, with the id where two players share one.")
    playing: bool


class ReportView(BaseModel):
    id: int
    places: list[int | None] = Field(description="In the order of the seats. Null did not play.")
    settled: bool = Field(description="Only the organizer can replace it.")
    author: str
    time: str


class TableView(BaseModel):
    number: int
    stand: int = Field(description="The number on the table in the hall.")
    sitting: int
    label: str
    players: list[int]
    status: Status
    places: list[int | None] | None = Field(description="The result that counts, if any.")
    reports: list[ReportView]
    match: str | None = Field(description="The match's id, where the table plays on a phone.")


class RoundView(BaseModel):
    number: int
    name: str
    final: bool
    round_format: RoundFormat
    clock_ends: str | None
    rematches: int
    tables: list[TableView]


class StandingView(BaseModel):
    rank: int
    player: int
    name: str
    points: int
    wins: int
    opponents_points: int
    head_to_head: int | None = Field(description="Set where a tie came down to it.")
    places: list[int | None] = Field(description="One for each round.")
    decided_by: str | None = Field(description="What puts this player ahead of the next.")


class EventCarpet(BaseModel):
    id: int
    name: str
    is_own: bool


class EventSummary(BaseModel):
    id: str
    name: str
    created: str
    stage: Stage
    player_count: int
    round_count: int


class EventView(EventSummary):
    version: int = Field(description="Grows with every entry.")
    revision: int = Field(description="Grows with every entry that can change this answer.")
    seed: int
    settings: Settings
    players: list[PlayerView]
    rounds: list[RoundView]
    seating_outdated: bool = Field(description="Players or results changed since the seating.")
    standings: list[StandingView]
    winners: list[int]
    carpets: list[EventCarpet]
    deck: list[str]


class WordView(BaseModel):
    entry: int
    by: Literal["camera", "face", "eye"] = Field(description="`face`: its icons were tapped in.")
    verdict: Literal["match", "no_match", "retake"]
    djinn_used: int
    reason: str
    card: str | None
    djinn: int = Field(description="The number held.")
    carpet: int | None
    taps: dict[int, str]
    model: str
    judge: str
    time: str
    player: int | None
    why: str = Field(description="The judge's reason for a correction or an overrule.")
    details: dict[str, Any] | None = Field(description="As from POST /v1/judge. Null in lists.")


class RulingView(BaseModel):
    id: int
    round: int | None
    table: int | None
    player: int | None
    photo: str | None = Field(description="The SHA-256 of the stored photo.")
    words: list[WordView] = Field(description="Each word on the fold, in order. The last stands.")


def event_summary(event: Event) -> EventSummary:
    return EventSummary(
        id=event.id,
        name=event.name,
        created=event.created,
        stage=_stage(event),
        player_count=len(event.playing),
        round_count=len(event.rounds),
    )


def event_view(event: Event) -> EventView:
    lines = standings(event)
    return EventView(
        **dict(event_summary(event)),
        version=event.version,
        revision=event.revision,
        seed=event.seed,
        settings=event.settings,
        players=[
            PlayerView(id=p.id, name=p.name, label=event.labels[p.id], playing=p.playing)
            for p in event.players.values()
        ],
        rounds=[_round_view(event, played) for played in event.rounds],
        seating_outdated=is_outdated(event),
        standings=[_standing_view(line) for line in lines],
        winners=[line.player.id for line in lines if event.over and line.rank == 1],
        carpets=[
            EventCarpet(id=number, name=carpet.name, is_own=carpet.file is None)
            for number, carpet in event.carpets.items()
        ],
        deck=list(event.deck),
    )


def ruling_view(ruling: Ruling, *, details: bool = True) -> RulingView:
    return RulingView(
        id=ruling.id,
        round=ruling.round,
        table=ruling.table,
        player=ruling.player,
        photo=ruling.photo,
        words=[_word_view(word, details) for word in ruling.words],
    )


def _stage(event: Event) -> Stage:
    if event.over:
        return "over"
    if not event.rounds:
        return "registration"
    return "playing" if any(played.open_tables for played in event.rounds) else "between_rounds"


def _round_view(event: Event, played: Round) -> RoundView:
    seats = [table.players for table in played.tables]
    return RoundView(
        number=played.number,
        name=played.name,
        final=played.final,
        round_format=played.round_format,
        clock_ends=played.clock_ends,
        rematches=rematches(seats, earlier_tables(event, played.number)),
        tables=[table_view(table) for table in played.tables],
    )


def table_view(table: Table) -> TableView:
    return TableView(
        number=table.number,
        stand=table.stand,
        sitting=table.sitting,
        label=table.label,
        players=list(table.players),
        status=table.status,
        places=None if table.places is None else list(table.places),
        reports=[
            ReportView(
                id=report.id,
                places=list(report.places),
                settled=report.weight == Weight.SETTLED,
                author=report.author,
                time=report.time,
            )
            for report in table.reports
        ],
        match=table.match,
    )


def _standing_view(line: Standing) -> StandingView:
    return StandingView(
        rank=line.rank,
        player=line.player.id,
        name=line.player.name,
        points=line.points,
        wins=line.wins,
        opponents_points=line.opponents_points,
        head_to_head=line.head_to_head,
        places=list(line.places),
        decided_by=line.decided_by,
    )


def _word_view(word: SignedCall, details: bool) -> WordView:
    call: dict[str, Any] = dict(word.call) | ({} if details else {"details": None})
    return WordView(
        entry=word.entry, judge=word.judge, time=word.time, player=word.player, why=word.why, **call
    )
