"""Routes for an event's time trial. Its leaderboard is part of the event."""

from typing import Annotated, Literal

from fastapi import APIRouter, File, Form, Response, UploadFile
from pydantic import BaseModel, Field

from magicfold.api.answers import Worded
from magicfold.api.events.dealing import first_carpet
from magicfold.api.events.trials import open_trial, stop_clock
from magicfold.api.http.schemas.event_fields import Actor, Recorded, recorded
from magicfold.api.http.schemas.fields import Body, file_answer
from magicfold.api.http.workers import Pool, SlowPool
from magicfold.api.library.saved_decks import open_deck
from magicfold.errors import NotFoundError
from magicfold.tournament.log.actions import MAX_SEED, MAX_TRIAL_CARDS, MAX_TRIAL_SECONDS
from magicfold.tournament.rounds import trials
from magicfold.words import tr

router = APIRouter(prefix="/v1/events/{event}/trial", tags=["Time trial"])


class NewTrial(Body):
    cards: list[str] = Field([], max_length=MAX_TRIAL_CARDS, description="Left out: drawn.")
    count: int = Field(trials.USUAL_CARDS, ge=1, le=MAX_TRIAL_CARDS, description="To draw.")
    deck: str | None = Field(None, description="A saved deck to draw from. Null: the event's.")
    seed: int | None = Field(None, ge=0, le=MAX_SEED)
    limit_seconds: int = Field(trials.USUAL_SECONDS, ge=1, le=MAX_TRIAL_SECONDS)
    seeds_round_1: bool = Field(False, description="Spread the fastest over round 1's tables.")


class TrialCards(BaseModel):
    cards: list[str]


class StoppedClock(Worded):
    entry: int | None = Field(description="Null: the photo shows no match, and nothing was kept.")
    verdict: Literal["match", "no_match", "retake"] | None = Field(description="On the photo.")
    reason: str | None


@router.post("")
async def open_time_trial(new: NewTrial, actor: Actor, pool: SlowPool) -> Recorded:
    """Open a time trial, in which everybody folds the same cards against the clock."""

    def job() -> Recorded:
        deck = open_deck(actor.store.log, first_carpet(actor)[1], new.deck)[1] if new.deck else None
        return recorded(open_trial(actor, deck=deck, **new.model_dump(exclude={"deck"})))

    return await pool.run(job)


@router.get("/cards")
def get_trial_cards(actor: Actor) -> TrialCards:
    """Get the cards. Spectators see them once the trial is closed."""
    return TrialCards(cards=list(trials.visible_cards(actor.event, actor.by)))


@router.post("/times")
async def send_trial_time(
    actor: Actor,
    pool: Pool,
    player: Annotated[int, Form()],
    card: Annotated[int, Form(description="From 1.")],
    seconds: Annotated[float | None, Form(description="Left out: not folded in time.")] = None,
    photo: Annotated[UploadFile | None, File(description="Left out: judged by eye.")] = None,
) -> StoppedClock:
    """Stop a player's clock. With a photo, the time counts only if it shows a match."""
    stopped = await pool.run(
        lambda: stop_clock(actor, player, card, seconds, photo.file.read() if photo else None)
    )
    return StoppedClock(
        entry=stopped.receipt.entry if stopped.receipt else None,
        verdict=stopped.call.verdict if stopped.call else None,
        reason=stopped.call.reason if stopped.call else None,
    )


@router.get("/times/{player}/{card}/photo", **file_answer("image/jpeg"))
def get_trial_photo(player: int, card: int, actor: Actor) -> Response:
    """Get the photo that stopped a clock. It shows the answer, so it is as hidden as the cards."""
    trials.visible_cards(actor.event, actor.by)
    attempt = trials.trial_of(actor.event).attempts.get(player, {}).get(card)
    if attempt is None or attempt.photo is None:
        raise NotFoundError(tr("No photo stopped that clock."), code="no_photo")
    return Response(actor.store.log.blob(attempt.photo), media_type="image/jpeg")


@router.post("/close")
def close_time_trial(actor: Actor) -> Recorded:
    """Take no more times from judges."""
    return recorded(trials.close_trial(actor))
