"""How much the server takes from one request and from one address."""

import math
import os
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from magicfold.api.http.errors import error_response

_MEGABYTE = 1_000_000
# A phone's photo fits, and so is judged without a trip to the disk.
UPLOAD_BYTES_IN_MEMORY = 6 * _MEGABYTE
_ARCHIVE_PATH = "/v1/event-archives"
# Room for a carpet file and the form's other fields beside the largest photo.
_FORM_ALLOWANCE = 5 * _MEGABYTE
_MOST_ADDRESSES = 4096
# The largest photos need most of a gigabyte each, so a many-cored laptop is held to four.
_MOST_WORKERS = 4


@dataclass(frozen=True)
class Limits:
    """The server's limits. Past them it answers 413, 429 or 503."""

    upload_bytes: int = 100 * _MEGABYTE + _FORM_ALLOWANCE
    json_bytes: int = 2 * _MEGABYTE
    archive_bytes: int = 4000 * _MEGABYTE
    requests_per_second: float = 50
    burst: int = 400
    workers: int = field(default_factory=lambda: min(os.cpu_count() or 1, _MOST_WORKERS))
    queue: int = 64


class BodyLimit:
    """Refuse a body that is too large: from its header, or else as soon as it runs over."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self.app = app
        self.limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if scope["path"] == _ARCHIVE_PATH:
            kind, most = "An event archive", self.limits.archive_bytes
        elif headers.get("content-type", "").lower().startswith("multipart/form-data"):
            kind, most = "An upload", self.limits.upload_bytes
        else:
            kind, most = "A request without files", self.limits.json_bytes
        refusal = f"{kind} may hold at most {most / _MEGABYTE:g} MB. Send a smaller one."
        declared = headers.get("content-length", "")
        if declared.isdecimal() and float(declared) > most:
            await error_response(413, "too_large", refusal)(scope, receive, send)
            return
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                # The one kind of error that FastAPI's body parser lets through unchanged.
                raise HTTPException(413, refusal)
            return message

        await self.app(scope, counted, send)


class RateLimit:
    """A token bucket for each client address, over the routes under /v1.

    Behind a proxy all share one address, so with `by_sender` each phone or link has its own.
    """

    def __init__(
        self,
        app: ASGIApp,
        limits: Limits,
        clock: Callable[[], float] = time.monotonic,
        *,
        by_sender: bool = False,
    ) -> None:
        self.by_sender = by_sender
        self.app = app
        self.limits = limits
        self.clock = clock
        self.buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].startswith("/v1/"):
            address = scope["client"][0] if scope.get("client") else ""
            wait = self._take(scope["magicfold.sender"] if self.by_sender else address)
            if wait:
                rate = f"{self.limits.requests_per_second:g}"
                message = f"One address may send {rate} requests a second. Wait a moment."
                refusal = error_response(429, "too_many_requests", message, retry_after=wait)
                await refusal(scope, receive, send)
                return
        await self.app(scope, receive, send)

    def _take(self, address: str) -> int:
        """Spend a token and return 0, or return the seconds until there is one."""
        rate, burst, now = self.limits.requests_per_second, self.limits.burst, self.clock()
        tokens, then = self.buckets.pop(address, (burst, now))
        tokens = min(burst, tokens + (now - then) * rate)
        self.buckets[address] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self.buckets) > _MOST_ADDRESSES:
            self.buckets.popitem(last=False)
        return 0 if tokens >= 1 else math.ceil((1 - tokens) / rate)
