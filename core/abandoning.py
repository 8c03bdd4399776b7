"""Lets long work stop once nobody waits for it, such as a PDF whose client has left."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_watch: ContextVar[tuple[threading.Event, Callable[[], None] | None] | None] = ContextVar(
    "watch", default=None
)


class Abandoned(Exception):
    """The work was stopped because its result is no longer wanted."""


@contextmanager
def abandoned_when(
    unwanted: threading.Event, *, pause: Callable[[], None] | None = None
) -> Iterator[None]:
    """Within this, `stop_if_abandoned` calls `pause`, and raises once the event is set."""
    token = _watch.set((unwanted, pause))
    try:
        stop_if_abandoned()
        yield
    finally:
        _watch.reset(token)


def stop_if_abandoned() -> None:
    """Long loops call this between steps, where stopping leaves nothing half stored."""
    if watch := _watch.get():
        unwanted, pause = watch
        if pause:
            pause()
        if unwanted.is_set():
            raise Abandoned
