"""What the event routes share: the store, and the caller as an actor in one event."""

from typing import Annotated

from fastapi import Depends, Request

from magicfold.api.http.access.control import Caller
from magicfold.api.http.schemas.fields import RequestId as RequestId
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.store.events import EventStore


async def _store(request: Request) -> EventStore:
    store: EventStore = request.app.state.events
    return store


Store = Annotated[EventStore, Depends(_store)]


async def _actor(
    event: str, store: Store, caller: Caller, request_id: RequestId = None
) -> EventActor:
    return EventActor(store, event, caller, request_id)


Actor = Annotated[EventActor, Depends(_actor)]
