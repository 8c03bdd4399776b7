"""How much the server takes from one request and from one sender."""

import math
import os
import time
from dataclasses import dataclass, field

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from magicfold.api.http.errors import HttpError, error_response, refusal_for
from magicfold.words import tr

_MEGABYTE = 1_000_000
# A phone's photo fits, and so is judged without a trip to the disk.
UPLOAD_BYTES_IN_MEMORY = 6 * _MEGABYTE
_ARCHIVE_PATH = "/v1/event-archives"
# Room for a carpet file and the form's other fields beside the largest photo.
_FORM_ALLOWANCE = 5 * _MEGABYTE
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
            kind, most = tr("An event archive"), self.limits.archive_bytes
        elif headers.get("content-type", "").lower().startswith("multipart/form-data"):
            kind, most = tr("An upload"), self.limits.upload_bytes
        else:
            kind, most = tr("A request without files"), self.limits.json_bytes
        refusal = tr(
            "{kind} may hold at most {most:g} MB. Send a smaller one.",
            kind=kind,
            most=most / _MEGABYTE,
        )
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


class Rates:
    """Counts requests for each holder of a token at each address. Strangers have the address's."""

    def __init__(self, limits: Limits) -> None:
        seconds = math.ceil(limits.burst / limits.requests_per_second)
        self._rate = RateLimitItemPerSecond(limits.burst, seconds)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, request: Request, sender: str) -> None:
        key = (request.client.host if request.client else "", sender)
        if not self._limiter.hit(self._rate, *key):
            wait = self._limiter.get_window_stats(self._rate, *key).reset_time - time.time()
            message = tr("This device has sent too many requests. Wait a moment.")
            seconds = max(1, math.ceil(wait))
            raise HttpError(429, message, code="too_many_requests", retry_after=seconds)


class RateLimit:
    """Over the routes under /v1. Joining counts itself, once it knows whether its link is good."""

    def __init__(self, app: ASGIApp, rates: Rates) -> None:
        self.app = app
        self.rates = rates

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["type"] == "http" and scope["path"].startswith("/v1/")
        if is_api and (scope["method"], scope["path"]) != ("POST", "/v1/session"):
            try:
                self.rates.count(Request(scope), scope["magicfold.sender"])
            except HttpError as error:
                await refusal_for(Request(scope), error)(scope, receive, send)
                return
        await self.app(scope, receive, send)
