"""Routes for appeals and penalties."""

from datetime import timedelta, timezone
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from magicfold.api.events.exports import Paper
from magicfold.api.events.sheets import appeal_sheet
from magicfold.api.http.schemas.event_fields import Actor, Recorded, recorded
from magicfold.api.http.schemas.fields import Body, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.tournament.conduct import discipline
from magicfold.tournament.log.actions import PenaltyKind

router = APIRouter(prefix="/v1/events/{event}", tags=["Events"])


class NewAppeal(Body):
    why: str
    ruling: int | None = Field(None, description="Null: it is against the table's result.")
    player: int | None = Field(None, description="Null: the one whose fold the ruling is on.")
    round: int | None = Field(None, description="Null: the ruling's, or else the latest.")


class AppealDecision(Body):
    upheld: bool
    why: str = ""


class NewPenalty(Body):
    player: int
    penalty: PenaltyKind
    why: str
    points: int = Field(0, description="For a penalty of `points`.")


@router.post("/appeals")
def file_appeal(new: NewAppeal, actor: Actor) -> Recorded:
    """Appeal. It holds the table's result until the organizer decides. `entry` is its id."""
    receipt = discipline.file_appeal(
        actor, new.why, player=new.player, ruling=new.ruling, round_number=new.round
    )
    return recorded(receipt)


@router.post("/appeals/{appeal}/decision")
def decide_appeal(appeal: int, decision: AppealDecision, actor: Actor) -> Recorded:
    """Uphold or reject an appeal. Upholding it reverses the ruling that it was against."""
    return recorded(
        discipline.decide_appeal(actor, appeal, upheld=decision.upheld, why=decision.why)
    )


@router.get("/appeals/{appeal}/sheet", **file_answer("application/pdf"))
async def print_appeal(
    appeal: int,
    actor: Actor,
    pool: SlowPool,
    paper: Paper = "a4",
    utc_offset: Annotated[
        int | None, Query(gt=-1440, lt=1440, description="In minutes. Left out: the server's.")
    ] = None,
) -> Response:
    """Download an appeal on one page, with the photo, the proof and each decision."""
    zone = None if utc_offset is None else timezone(timedelta(minutes=utc_offset))
    file = await pool.run(appeal_sheet, actor, appeal, paper, zone)
    return attachment(file.data, file.filename, file.media_type)


@router.post("/penalties")
def penalize_player(new: NewPenalty, actor: Actor) -> Recorded:
    """Warn a player, take points or disqualify. A judge can only warn."""
    return recorded(discipline.penalize(actor, new.player, new.penalty, new.why, points=new.points))
