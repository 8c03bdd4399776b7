"""Heavy work runs on bounded pools of threads, so that the event loop keeps answering."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, ParamSpec, TypeVar

from fastapi import Depends, Request

from magicfold.api.http.errors import HttpError

P = ParamSpec("P")
T = TypeVar("T")

_RETRY_SECONDS = 2


class Workers:
    """`threads` jobs run at once and `queue` more may wait; the next one gets a 503."""

    def __init__(self, name: str, *, threads: int, queue: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=f"magicfold-{name}")
        self._places = threading.BoundedSemaphore(threads + queue)

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not self._places.acquire(blocking=False):
            message = "The server is busy. Try again in a moment."
            raise HttpError(503, message, code="busy", retry_after=_RETRY_SECONDS)
        future = self._executor.submit(job, *args, **kwargs)
        # A job that has started keeps its place to its end, even if its client has left.
        future.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(future)


async def _photo_workers(request: Request) -> Workers:
    workers: Workers = request.app.state.photo_workers
    return workers


async def _slow_workers(request: Request) -> Workers:
    workers: Workers = request.app.state.slow_workers
    return workers


Pool = Annotated[Workers, Depends(_photo_workers)]
"""For photos and other work that a table is waiting for."""

SlowPool = Annotated[Workers, Depends(_slow_workers)]
"""For searches, decks and PDFs, which may take seconds and must not hold up a verdict."""
