"""What the event routes share: the store, and the caller as an actor in one event."""

from typing import Annotated

from fastapi import Depends, Header, Request

from magicfold.api.http.access.control import Caller
from magicfold.tournament.actor import EventActor
from magicfold.tournament.store.events import EventStore

RequestId = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=200,
        description="Any text that is new for each request. Sent twice, the request counts once.",
    ),
]


async def _store(request: Request) -> EventStore:
    store: EventStore = request.app.state.events
    return store


Store = Annotated[EventStore, Depends(_store)]


async def _actor(
    event: str, store: Store, caller: Caller, request_id: RequestId = None
) -> EventActor:
    return EventActor(store, event, caller, request_id or None)


Actor = Annotated[EventActor, Depends(_actor)]
