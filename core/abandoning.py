"""Lets long work stop once nobody waits for it, such as a PDF whose client has left."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_unwanted: ContextVar[threading.Event | None] = ContextVar("unwanted", default=None)


class Abandoned(Exception):
    """The work was stopped because its result is no longer wanted."""


@contextmanager
def abandoned_when(unwanted: threading.Event) -> Iterator[None]:
    """Within this, `stop_if_abandoned` raises once the event is set."""
    token = _unwanted.set(unwanted)
    try:
        stop_if_abandoned()
        yield
    finally:
        _unwanted.reset(token)


def stop_if_abandoned() -> None:
    """Long loops call this between steps, where stopping leaves nothing half stored."""
    if (unwanted := _unwanted.get()) and unwanted.is_set():
        raise Abandoned
