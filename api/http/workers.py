"""Heavy work runs on bounded pools of threads, so that the event loop keeps answering."""

import asyncio
import copy
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, ParamSpec, Self, TypeVar

from fastapi import Depends, Request
from starlette.types import Receive

from magicfold.abandoning import abandoned_when
from magicfold.api.http.errors import HttpError

P = ParamSpec("P")
T = TypeVar("T")

_RETRY_SECONDS = 2


class Workers:
    """`threads` jobs run at once and `queue` more may wait; the next one gets a 503."""

    def __init__(self, name: str, *, threads: int, queue: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=f"magicfold-{name}")
        self._places = threading.BoundedSemaphore(threads + queue)
        self._client: Receive | None = None

    def while_wanted(self, request: Request) -> Self:
        """The same pool, for jobs that are abandoned once the request's client has left."""
        bound = copy.copy(self)
        bound._client = request.receive
        return bound

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not self._places.acquire(blocking=False):
            message = "The server is busy. Try again in a moment."
            raise HttpError(503, message, code="busy", retry_after=_RETRY_SECONDS)
        unwanted = threading.Event()

        def work() -> T:
            with abandoned_when(unwanted):
                return job(*args, **kwargs)

        future = self._executor.submit(work)
        future.add_done_callback(lambda _: self._places.release())
        watch = asyncio.create_task(self._watch_client(unwanted))
        try:
            return await asyncio.wrap_future(future)
        finally:
            watch.cancel()
            unwanted.set()  # Or a server that is shutting down would wait for the job.

    async def _watch_client(self, unwanted: threading.Event) -> None:
        while self._client and not unwanted.is_set():
            if (await self._client())["type"] == "http.disconnect":
                unwanted.set()


async def _photo_workers(request: Request) -> Workers:
    workers: Workers = request.app.state.photo_workers
    return workers


async def _slow_workers(request: Request) -> Workers:
    workers: Workers = request.app.state.slow_workers
    return workers.while_wanted(request)


Pool = Annotated[Workers, Depends(_photo_workers)]
"""For photos and other work that a table is waiting for."""

SlowPool = Annotated[Workers, Depends(_slow_workers)]
"""For searches, decks and PDFs, which may take seconds and must not hold up a verdict.

Read the request's body before running a job: the pool listens for the client to leave.
"""
