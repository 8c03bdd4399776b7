"""What the event routes share: the store, the caller as an actor in one event, and a receipt."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, Field

from magicfold.api.http.access.control import Caller
from magicfold.api.http.schemas.fields import Body
from magicfold.api.http.schemas.fields import RequestId as RequestId
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.settings import MAX_PLAYERS
from magicfold.tournament.store.events import EventStore, Receipt


async def _store(request: Request) -> EventStore:
    store: EventStore = request.app.state.events
    return store


Store = Annotated[EventStore, Depends(_store)]


async def _actor(
    event: str, store: Store, caller: Caller, request_id: RequestId = None
) -> EventActor:
    return EventActor(store, event, caller, request_id)


Actor = Annotated[EventActor, Depends(_actor)]

Names = Annotated[list[str], Field(max_length=MAX_PLAYERS)]

Ids = Annotated[list[int], Field(max_length=MAX_PLAYERS)]


class Groups(Body):
    divisions: Names = Field([], description="One for each name, or none at all.")
    clubs: Names = Field([], description="Clubs or families: one for each name, or none at all.")


class Recorded(BaseModel):
    entry: int = Field(description="The entry's number in the log, by which it can be undone.")
    version: int


def recorded(receipt: Receipt) -> Recorded:
    return Recorded(entry=receipt.entry, version=receipt.event.version)
