"""Appeals and penalties as JSON."""

from typing import Literal

from pydantic import BaseModel, Field

from magicfold.tournament.event import Appeal, Event, Penalty, Statement
from magicfold.tournament.log.actions import PenaltyKind


class AppealView(BaseModel):
    id: int
    round: int
    table: int | None
    player: int
    ruling: int | None = Field(description="Null: it is against the table's result.")
    outcome: Literal["open", "upheld", "rejected"]
    filed: Statement
    decided: Statement | None


class PenaltyView(BaseModel):
    player: int
    penalty: PenaltyKind
    points: int
    round: int | None
    given: Statement


def appeal_view(event: Event, appeal: Appeal) -> AppealView:
    table = event.seat_of(appeal.round, appeal.player)
    return AppealView(
        id=appeal.id,
        round=appeal.round,
        table=table.number if table else None,
        player=appeal.player,
        ruling=appeal.ruling,
        outcome=appeal.outcome,
        filed=appeal.filed,
        decided=appeal.decided,
    )


def penalty_view(penalty: Penalty) -> PenaltyView:
    return PenaltyView(
        given=penalty.statement, **penalty.given.model_dump(exclude={"why", "at_play"})
    )
