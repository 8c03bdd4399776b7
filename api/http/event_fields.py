"""What the event routes share: the store, and the caller's desk at one event."""

from typing import Annotated

from fastapi import Depends, Header, Request

from magicfold.api.http.door import Caller
from magicfold.tournament.desk import Desk
from magicfold.tournament.store import EventStore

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


async def _desk(event: str, store: Store, caller: Caller, request_id: RequestId = None) -> Desk:
    return Desk(store, event, caller, request_id or None)


AtDesk = Annotated[Desk, Depends(_desk)]
