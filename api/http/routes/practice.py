"""Practice, the card of the day, and the report that their times go into."""

import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from magicfold.api.deck_reports import card_of_the_day, chosen_deck
from magicfold.api.decks import parse_deck
from magicfold.api.http.access.control import Caller
from magicfold.api.http.errors import senders_fault
from magicfold.api.http.routes.solving import CardText, OnCarpet
from magicfold.api.http.schemas.answers import Answer, LessonAnswer
from magicfold.api.http.schemas.deck_fields import DeckAnswer, deck_json
from magicfold.api.http.schemas.fields import Body, DataDir
from magicfold.api.http.workers import SlowPool
from magicfold.api.library import saved_decks
from magicfold.api.library.carpets import open_layout
from magicfold.api.library.fold_times import fold_times, keep_time
from magicfold.deck import Level
from magicfold.games.magic_fold import practice
from magicfold.solver.decks.report import report_on
from magicfold.solver.solution import solve

router = APIRouter(prefix="/v1", tags=["Cards and printing"])

_Seconds = Annotated[float, Field(ge=0, le=1e9, description="On the real clock.")]


class TurnTaken(Body):
    card: CardText
    ending: practice.Ending
    seconds: _Seconds
    hints: int = Field(0, ge=0, le=100)


class PracticeRequest(OnCarpet):
    seed: int = Field(0, ge=0, lt=2**63, description="One for each run.")
    turns: list[TurnTaken] = Field([], max_length=practice.LEVELS, description="All so far.")


class PracticeRules(BaseModel):
    seconds: int = practice.SECONDS
    hint_seconds: int = practice.HINT_SECONDS
    points_a_level: int = practice.POINTS_A_LEVEL


class TurnScored(BaseModel):
    folded: bool
    seconds_left: int
    points: int


class PracticeAnswer(BaseModel):
    rules: PracticeRules
    length: int = Field(description="How many cards a run has.")
    level: int
    points: int
    turns: list[TurnScored]
    card: str | None = Field(description="The next one, or null when the run is over.")
    lesson: LessonAnswer | None


class DailyRequest(OnCarpet):
    date: datetime.date | None = Field(None, description="Left out, the server's today.")
    seconds: _Seconds | None = None


class DailyAnswer(LessonAnswer):
    date: datetime.date
    card: str
    difficulty: float
    level: Level
    seconds: int = Field(description="The time to beat.")
    beaten: bool | None = Field(description="By the `seconds` of the request.")


class ReportRequest(OnCarpet):
    deck: str | None = Field(None, description="A deck file's text. Left out, a generated one.")


class NumberedCard(BaseModel):
    number: int
    card: str


class OverlapAnswer(BaseModel):
    cards: list[NumberedCard]
    faces: int = Field(description="How many meet both cards.")
    face: str = Field(description="The easiest of them.")


class TimingAnswer(NumberedCard):
    difficulty: float
    times: int
    seconds: float = Field(description="Their median.")


class ReportAnswer(Answer):
    cards: int
    impossible: int
    colors: dict[str, int]
    symbols: dict[str, int]
    wild: int
    sizes: dict[str, int]
    folds: dict[str, int]
    levels: dict[Level, int]
    scores: dict[str, int] = Field(description="Cards by the whole part of their difficulty.")
    overlap_count: int
    overlaps: list[OverlapAnswer] = Field(description="At most the first hundred.")
    timings: list[TimingAnswer]
    agreement: float | None = Field(description="Spearman's correlation of score and time.")
    has_enough_times: bool
    remark: str
    rewarded: DeckAnswer | None = Field(description="The deck with rewards from the times.")


@router.post("/practice")
async def practise(
    request: PracticeRequest, http: Request, data: DataDir, caller: Caller, pool: SlowPool
) -> PracticeAnswer:
    """Score a run and deal its next card, from the deck in use or else the generated one.

    The time of the last turn is kept for the report, unless it is a guest's.
    """

    def job() -> PracticeAnswer:
        log, layout = http.app.state.log, open_layout(request.cloth(data))
        in_use = saved_decks.pictured_deck(log, layout)
        is_enough = in_use and sum(spell.solvable for spell in in_use) >= practice.LEVELS
        deck = in_use if in_use and is_enough else chosen_deck(None, layout)
        turns = [
            practice.Turn(layout.card(turn.card), turn.ending, turn.seconds, turn.hints)
            for turn in request.turns
        ]
        run = practice.practise(deck, request.seed, turns)
        if turns and (time := turns[-1].fold_time) and caller.role in ("organizer", "judge"):
            keep_time(log, layout, time, turn=f"{request.seed}/{len(turns)}", author=caller.name)
        lesson = run.card and solve(layout, run.card.card).lesson
        return PracticeAnswer(
            rules=PracticeRules(),
            length=run.length,
            level=run.level,
            points=run.points,
            turns=[
                TurnScored(
                    folded=t.is_folded, seconds_left=max(int(t.seconds_left), 0), points=gain
                )
                for t, gain in zip(turns, run.gains, strict=True)
            ],
            card=str(run.card) if run.card else None,
            lesson=LessonAnswer(**lesson.to_json()) if lesson else None,
        )

    return await pool.run(job)


@router.post("/cards/daily")
async def get_daily_card(request: DailyRequest, data: DataDir, pool: SlowPool) -> DailyAnswer:
    """Give the card of the day with its lesson and a time to beat, the same for the same carpet."""

    def job() -> DailyAnswer:
        daily = card_of_the_day(request.date, carpet=request.cloth(data))
        beaten = None if request.seconds is None else daily.is_beaten_by(request.seconds)
        return DailyAnswer(**daily.to_json(), beaten=beaten)

    return await pool.run(job)


@router.post("/cards/report")
async def report_on_deck(
    request: ReportRequest, http: Request, data: DataDir, pool: SlowPool
) -> ReportAnswer:
    """Count what a deck asks for, list cards that overlap, and set people's times by the score."""

    def job() -> ReportAnswer:
        layout = open_layout(request.cloth(data))
        with senders_fault():
            given = None if request.deck is None else parse_deck(request.deck, carpet=layout)
        report = report_on(chosen_deck(given, layout), fold_times(http.app.state.log, layout))
        answer: dict[str, Any] = report.to_json()
        answer["rewarded"] = (
            deck_json(report.rewarded_by_time()) if report.has_enough_times else None
        )
        return ReportAnswer(**answer)

    return await pool.run(job)
