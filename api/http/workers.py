"""Heavy work runs on bounded pools of threads, so that the event loop keeps answering."""

import asyncio
import contextvars
import copy
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Annotated, ParamSpec, Self, TypeVar

from fastapi import Depends, Request
from starlette.types import Receive

from magicfold.abandoning import abandoned_when
from magicfold.api.http.errors import HttpError
from magicfold.words import tr

P = ParamSpec("P")
T = TypeVar("T")

_RETRY_SECONDS = 2
# A slow job pauses for about two verdicts at most, and then keeps a fifth of the time.
_LONGEST_PAUSE_SECONDS, _SHORTEST_RUN_SECONDS = 0.4, 0.1


class RightOfWay:
    """Has slow jobs pause for urgent ones.

    Reading a photo gives up Python's lock hundreds of times, and beside a search in pure Python
    it waits 5 ms to get it back each time.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._running = self._begun = 0

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._changed:
            self._running += 1
            self._begun += 1
        try:
            yield
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify_all()

    def pauser(self) -> Callable[[], None]:
        """For one slow job to call between its steps."""
        seen, resumed = 0, time.monotonic()

        def pause() -> None:
            nonlocal seen, resumed
            # Only once for each urgent job, which may itself be waiting for this search.
            if not self._running or seen == self._begun:
                return
            if time.monotonic() - resumed >= _SHORTEST_RUN_SECONDS:
                with self._changed:
                    self._changed.wait_for(lambda: not self._running, _LONGEST_PAUSE_SECONDS)
                seen, resumed = self._begun, time.monotonic()

        return pause


class Workers:
    """`threads` jobs run at once and `queue` more may wait; the next one gets a 503.

    Its jobs give way to those of the pool that it is `behind`.
    """

    def __init__(
        self, name: str, *, threads: int, queue: int, behind: "Workers | None" = None
    ) -> None:
        self._way = RightOfWay()
        self._behind = behind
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
            message = tr("The server is busy. Try again in a moment.")
            raise HttpError(503, message, code="busy", retry_after=_RETRY_SECONDS)
        unwanted = threading.Event()

        def work() -> T:
            pause = self._behind._way.pauser() if self._behind else None
            with self._way.taken(), abandoned_when(unwanted, pause=pause):
                return job(*args, **kwargs)

        future = self._executor.submit(contextvars.copy_context().run, work)  # with its language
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
