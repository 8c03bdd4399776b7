"""Routes for running an event: its settings, rounds, results and history."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from magicfold.api.events.opening import new_event
from magicfold.api.events.views import (
    EventSummary,
    EventView,
    TableView,
    event_summary,
    event_view,
    table_view,
)
from magicfold.api.http.access.control import Caller
from magicfold.api.http.schemas.event_fields import (
    Actor,
    Groups,
    Ids,
    Names,
    Recorded,
    RequestId,
    Store,
    recorded,
)
from magicfold.api.http.schemas.fields import Body, DataDir
from magicfold.api.library.carpets import open_saved
from magicfold.errors import NotFoundError
from magicfold.tournament.log.actions import MAX_MINUTES, MAX_SEED
from magicfold.tournament.log.history import HistoryLine, history
from magicfold.tournament.settings import TABLE_SIZE, Settings
from magicfold.tournament.store.events import Entrants

router = APIRouter(prefix="/v1", tags=["Events"])


class NewEvent(Groups):
    name: str
    players: Names = Field([])
    settings: Settings = Settings()
    carpet: str | None = Field(None, description="A saved carpet. Null: the default one.")
    seed: int | None = Field(None, ge=0, le=MAX_SEED, description="For the seating and the lot.")


class EventChange(Body):
    name: str | None = None
    settings: Settings | None = Field(None, description="Those left out stay as they are.")


class NewRound(Body):
    final: int | None = Field(None, ge=2, le=TABLE_SIZE, description="Seat a final of this many.")
    again: bool = Field(False, description="Seat the latest round anew instead.")
    play_off: bool = Field(False, description="Seat those who share the win of the final instead.")


class Clock(Body):
    minutes: int = Field(ge=1, le=MAX_MINUTES)


class Placing(Body):
    player: int
    place: int | None = Field(description="Equals share a place. Null did not play.")


class NewResult(Body):
    round: int
    table: int
    places: list[Placing] = Field(
        max_length=TABLE_SIZE, description="One who has left may be left out."
    )
    replaces: Ids = Field([], description="Reports that the sender saw, and means to correct.")


class Confirmation(Body):
    reports: Ids | None = Field(None, description="Null: every result that nobody disputes.")


class Undo(Body):
    entry: int | None = Field(None, description="Null: the latest. An undo can be undone too.")
    cascade: bool = Field(False, description="Also undo later entries that rest on this one.")


class ResultRecorded(Recorded):
    table: TableView | None = Field(description="Null if the round was since undone.")


class Pulse(BaseModel):
    version: int = Field(description="Grows with every entry.")
    revision: int = Field(description="Grows when the event is worth fetching again.")
    now: datetime = Field(description="The server's clock, for counting down.")


@router.get("/events")
def list_events(store: Store) -> list[EventSummary]:
    """List the events, newest first."""
    return [event_summary(store.event(event_id)) for event_id in reversed(store.ids())]


@router.post("/events", status_code=201)
def create_event(
    new: NewEvent, store: Store, data: DataDir, caller: Caller, request_id: RequestId = None
) -> EventView:
    """Make an event."""
    event = new_event(
        store,
        new.name,
        Entrants(new.players, new.divisions, new.clubs),
        carpet=open_saved(new.carpet, data=data),
        settings=new.settings,
        seed=new.seed,
        by=caller,
        request_id=request_id or None,
    )
    return event_view(event)


@router.get("/events/{event}")
def get_event(actor: Actor) -> EventView:
    """Get the players, rounds, results and standings."""
    return event_view(actor.event)


@router.get("/events/{event}/version")
def get_event_version(event: str, store: Store) -> Pulse:
    """See cheaply whether anything has changed."""
    current = store.event(event)
    return Pulse(version=current.version, revision=current.revision, now=datetime.now(UTC))


@router.patch("/events/{event}")
def change_event(change: EventChange, actor: Actor) -> Recorded:
    """Rename the event or change its settings. The standings follow at once."""
    settings = change.settings.model_dump(exclude_unset=True) if change.settings else {}
    return recorded(actor.change(name=change.name, **settings))


@router.post("/events/{event}/rounds")
def seat_round(new: NewRound, actor: Actor) -> Recorded:
    """Seat the next round or the final. Every result must be confirmed first."""
    if new.again:
        return recorded(actor.seat_again())
    return recorded(actor.seat_round(final=new.final, play_off=new.play_off))


@router.post("/events/{event}/clock")
def start_clock(clock: Clock, actor: Actor) -> Recorded:
    """Give the latest round a time limit, from now."""
    return recorded(actor.start_clock(clock.minutes))


@router.post("/events/{event}/results")
def send_result(result: NewResult, actor: Actor) -> ResultRecorded:
    """Report a table's places. One that differs from another report is kept as a dispute."""
    places = {placing.player: placing.place for placing in result.places}
    receipt = actor.send_result(result.round, result.table, places, replaces=result.replaces)
    table = None
    with suppress(NotFoundError):
        played = receipt.event.round(result.round)
        table = table_view(played, played.table(result.table))
    return ResultRecorded(**dict(recorded(receipt)), table=table)


@router.post("/events/{event}/confirmations")
def confirm_results(confirmation: Confirmation, actor: Actor) -> Recorded:
    """Confirm waiting results, or settle a dispute by naming the report that stands."""
    return recorded(actor.confirm(confirmation.reports))


@router.post("/events/{event}/finish")
def finish_event(actor: Actor) -> Recorded:
    """End the event with no final."""
    return recorded(actor.finish())


@router.get("/events/{event}/history")
def get_history(
    actor: Actor,
    before: Annotated[int | None, Query(ge=1)] = None,
    most: Annotated[int, Query(ge=1, le=500)] = 50,
) -> list[HistoryLine]:
    """List the log's entries in words, newest first."""
    lines = history(actor.store.timeline(actor.event_id), actor.by, before=before, most=most)
    return [replace(line, text=str(line.text)) for line in lines]


@router.post("/events/{event}/undo")
def undo_entry(undo: Undo, actor: Actor) -> Recorded:
    """Take an entry back. Nothing is erased: the undo is one more entry."""
    return recorded(actor.undo(undo.entry, cascade=undo.cascade))
