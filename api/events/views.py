"""An event as JSON: what the command line prints, the server sends and the export holds."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field

from magicfold.api.answers import Worded
from magicfold.api.events.deal_views import DealView, deal_view
from magicfold.api.events.discipline_views import AppealView, PenaltyView, appeal_view, penalty_view
from magicfold.api.events.trial_views import TrialView, trial_view
from magicfold.tournament.conduct.people import Role
from magicfold.tournament.event import Event, Player, Ruling, SignedCall
from magicfold.tournament.rounds.next_round import (
    Blocker,
    blockers,
    cautions,
    is_outdated,
    is_under_way,
    points_are_uneven,
    shared_wins,
)
from magicfold.tournament.rounds.seating import rematches
from magicfold.tournament.rounds.tables import Round, Status, Table
from magicfold.tournament.scoring.exports import remarks
from magicfold.tournament.scoring.standings import Standing, standings, winners
from magicfold.tournament.scoring.tally import tally
from magicfold.tournament.settings import BALANCED_POINTS, RoundFormat, Settings

Stage = Literal["registration", "playing", "between_rounds", "pending", "over"]


class PlayerView(BaseModel):
    id: int
    name: str
    label: str = Field(description="The name, with the id where two players share one.")
    playing: bool
    division: str = Field(description="Empty for none.")
    club: str = Field(description="A club or a family. Empty for none.")
    disqualified: bool


class ReportView(BaseModel):
    id: int
    places: list[int | None] = Field(description="In the order of the seats. Null did not play.")
    settled: bool = Field(description="Only the organizer can replace it.")
    author: str
    role: Role
    time: str


class TableView(Worded):
    number: int
    stand: int = Field(description="The number on the table in the hall.")
    sitting: int
    label: str
    players: list[int]
    status: Status
    places: list[int | None] | None = Field(description="The result that counts, if any.")
    reports: list[ReportView]
    match: str | None = Field(description="The match's id, where the table plays on a phone.")
    division: str
    left: list[int] = Field(description="Players who were dropped before it had a result.")


class RoundView(Worded):
    number: int
    name: str
    final: bool
    round_format: RoundFormat
    clock_ends: str | None
    rematches: int
    tables: list[TableView]
    deal: DealView | None = Field(description="Null where each table shuffles its own box.")


class StandingView(Worded):
    rank: int = Field(description="Within the division.")
    player: int
    name: str
    points: int
    wins: int
    opponents_points: int
    head_to_head: int | None = Field(description="Set where a tie came down to it.")
    places: list[int | None] = Field(description="One for each round.")
    decided_by: str | None = Field(description="What puts this player ahead of the next.")
    division: str
    penalty_points: int = Field(description="Taken off `points` already.")
    warnings: int
    remarks: str = Field(description='Such as "left" or "disqualified, 1 warning".')


class EventCarpet(BaseModel):
    id: int
    name: str
    is_own: bool


class EventSummary(Worded):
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
    under_way: bool = Field(description="The latest round has a clock, a ruling or a result.")
    seating_outdated: bool = Field(description="Players or results changed since the seating.")
    standings: list[StandingView]
    winners: list[int] = Field(description="Of every division that is over and not pending.")
    podium: list[int] = Field(
        description="The winners, and those who rank 2nd and 3rd behind them."
    )
    pending: list[str] = Field(description="Divisions of an ended event that wait for a result.")
    carpets: list[EventCarpet]
    deck: list[str]
    divisions: list[str]
    blockers: list[Blocker] = Field(description="The tables that the next step waits for.")
    cautions: list[str] = Field(description="Such as a leader who has left.")
    may_play_off: bool = Field(description="A final's win is shared, and could be played off.")
    points_uneven: bool = Field(description="The average seat earns more at a short table or less.")
    balanced_points: dict[str, tuple[int, ...]] = Field(description="Settings that mend that.")
    deal_deck: str | None = Field(description="The name of the deck that rounds are dealt from.")
    deal_from: int = Field(
        description="The round from which `deal_deck`, or the lack of one, holds."
    )
    appeals: list[AppealView]
    penalties: list[PenaltyView]
    trial: TrialView | None


class CallView(Worded):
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
    role: Role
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
    words: list[CallView] = Field(description="Each call on the fold, in order. The last stands.")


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
        players=[_player_view(event, player) for player in event.players.values()],
        rounds=[_round_view(event, played) for played in event.rounds],
        under_way=is_under_way(event),
        seating_outdated=is_outdated(event),
        standings=[_standing_view(line) for line in lines],
        winners=[player.id for player in winners(event, lines)],
        podium=[player.id for player in winners(event, lines, ranks=3)],
        pending=event.pending,
        carpets=[
            EventCarpet(id=number, name=carpet.name, is_own=carpet.file is None)
            for number, carpet in event.carpets.items()
        ],
        deck=list(event.deck),
        divisions=event.divisions,
        blockers=[replace(each, text=str(each.text)) for each in blockers(event)],
        cautions=cautions(event, lines),
        may_play_off=event.decided and not event.closed and bool(shared_wins(event)),
        points_uneven=points_are_uneven(event),
        balanced_points=BALANCED_POINTS,
        deal_deck=event.deal_deck.name if event.deal_deck else None,
        deal_from=event.deal_from,
        appeals=[appeal_view(event, appeal) for appeal in event.appeals.values()],
        penalties=[penalty_view(penalty) for penalty in event.penalties],
        trial=trial_view(event) if event.trial else None,
    )


def ruling_view(ruling: Ruling, *, details: bool = True) -> RulingView:
    return RulingView(
        id=ruling.id,
        round=ruling.round,
        table=ruling.table,
        player=ruling.player,
        photo=ruling.photo,
        words=[_call_view(signed, details) for signed in ruling.calls],
    )


def _stage(event: Event) -> Stage:
    if event.over:
        return "pending" if event.pending else "over"
    if not event.rounds:
        return "registration"
    return "playing" if any(played.open_tables for played in event.rounds) else "between_rounds"


def _player_view(event: Event, player: Player) -> PlayerView:
    return PlayerView(label=event.labels[player.id], **vars(player))


def _round_view(event: Event, played: Round) -> RoundView:
    seats = [table.players for table in played.tables]
    return RoundView(
        number=played.number,
        name=played.name,
        final=played.final,
        round_format=played.round_format,
        clock_ends=played.clock_ends,
        rematches=rematches(seats, tally(event.rounds[: played.number - 1], event.settings).rivals),
        tables=[table_view(played, table) for table in played.tables],
        deal=deal_view(played),
    )


def table_view(played: Round, table: Table) -> TableView:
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
                settled=played.is_settled(report),
                author=report.author,
                role=report.role,
                time=report.time,
            )
            for report in table.reports
        ],
        match=table.match,
        division=table.division,
        left=sorted(table.left),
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
        division=line.player.division,
        penalty_points=line.penalty_points,
        warnings=line.warnings,
        remarks=remarks(line),
    )


def _call_view(signed: SignedCall, details: bool) -> CallView:
    signature = {name: value for name, value in vars(signed).items() if name != "call"}
    call: dict[str, Any] = dict(signed.call) | ({} if details else {"details": None})
    return CallView(**signature, **call)
