"""`Idempotency-Key`: a write that is sent again gets its first answer, and counts once."""

import asyncio
import base64
import hashlib
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from magicfold.api.http.errors import HttpError, no_room, refusal_for
from magicfold.api.http.kept_answers import KeptAnswers, PassingAnswers
from magicfold.api.http.limits import UPLOAD_BYTES_IN_MEMORY
from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct.secrecy import is_staff
from magicfold.words import tr

HEADER = "Idempotency-Key"
WRITES = ("POST", "PUT", "PATCH", "DELETE")
MAX_KEY_LENGTH = 200
PARAMETER = {
    "name": HEADER,
    "in": "header",
    "required": False,
    "description": ("Any text that is new for each request. Sent twice, the request counts once."),
    "schema": {"type": "string", "maxLength": MAX_KEY_LENGTH},
}

_CHUNK_BYTES = 1 << 20
_NO_BOUNDARY = b"--this body has no parts--"
_WAIT_SECONDS = 0.02
# Strangers send these, and a cookie is for its first receiver alone.
_JOINING = "/v1/session"


class Repeats:
    """Keeps the answer to each write that has a key and succeeds. A refusal leaves its key free.

    The answer is kept a moment after the write. For a server that dies in between, a store is
    given `scope["magicfold.request_id"]` to put into the write's own entry.
    """

    def __init__(self, app: ASGIApp, answers: KeptAnswers) -> None:
        self.app = app
        self._kept, self._passing = answers, PassingAnswers()
        self._running: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_write = scope.get("method") in WRITES and scope["path"] != _JOINING
        if not is_write or not (key := _unquoted(Request(scope).headers.get(HEADER, ""))):
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        name = _digest(scope["magicfold.sender"], request.headers.get("x-seat-token"), key)
        with SpooledTemporaryFile(UPLOAD_BYTES_IN_MEMORY) as body:
            try:
                _check_length(key)
                # The whole body comes first: an upload that stalls must not hold up its own retry.
                async for chunk in request.stream():
                    body.write(chunk)
                fingerprint = await run_in_threadpool(_fingerprint, request, body)
            except (MagicfoldError, HTTPException, ClientDisconnect, OSError) as error:
                refusal = no_room(error) if isinstance(error, OSError) else None
                await (refusal or refusal_for(request, error))(scope, receive, send)
                return
            async with self._alone(name):
                if answer := await run_in_threadpool(self._earlier, request, name, fingerprint):
                    await answer(scope, receive, send)
                    return
                # The key is there for people to read, and cut to what an archive takes.
                scope["magicfold.request_id"] = f"{key[:100]} {_digest(name, fingerprint)}"
                if kept := await self._answer(scope, _replaying(body, receive), send):
                    kept["request"] = fingerprint
                    await run_in_threadpool(self._answers(request).keep, name, kept)

    def _answers(self, request: Request) -> KeptAnswers | PassingAnswers:
        holder = request.scope["magicfold.holder"]
        return self._kept if holder and is_staff(holder.person) else self._passing

    @asynccontextmanager
    async def _alone(self, name: str) -> AsyncIterator[None]:
        """A repeat that overtakes the first request's answer waits for it."""
        while name in self._running:
            await asyncio.sleep(_WAIT_SECONDS)
        self._running.add(name)
        try:
            yield
        finally:
            self._running.remove(name)

    def _earlier(self, request: Request, name: str, fingerprint: str) -> Response | None:
        if (kept := self._answers(request).find(name)) is None:
            return None
        if kept["request"] != fingerprint:
            message = tr(
                "This {header} was already used for another request, so this one was not "
                "carried out. Send it with a new key.",
                header=HEADER,
            )
            return refusal_for(request, HttpError(422, message, code="key_reused"))
        answer = Response(base64.b64decode(kept["content"]), kept["status"])
        headers = [*kept["headers"], ("idempotent-replayed", "true")]
        answer.raw_headers = [(n.encode("latin-1"), v.encode("latin-1")) for n, v in headers]
        return answer

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> dict[str, Any] | None:
        """Run the route. Gives its answer, unless that is a refusal or a file, such as a PDF."""
        kept: dict[str, Any] = {}
        content = bytearray()

        async def copying(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [
                    (n.decode("latin-1"), v.decode("latin-1")) for n, v in message["headers"]
                ]
                kind = dict(headers).get("content-type", "application/json")
                if message["status"] < 300 and kind == "application/json":
                    kept.update(status=message["status"], headers=headers)
            elif kept:
                content.extend(message.get("body", b""))
            await send(message)

        await self.app(scope, receive, copying)
        return {**kept, "content": base64.b64encode(content).decode()} if kept else None


def _unquoted(key: str) -> str:
    """The header's standard puts a key in quotes, and most clients do not."""
    quoted = re.fullmatch(r'"(.*)"', key)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else key


def _check_length(key: str) -> None:
    if len(key) > MAX_KEY_LENGTH:
        message = tr(
            '"{header}" has at most {max_key_length} characters.',
            header=HEADER,
            max_key_length=MAX_KEY_LENGTH,
        )
        raise HttpError(422, message, code="bad_request")


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _fingerprint(request: Request, body: IO[bytes]) -> str:
    """The same for the same request, whatever a client's boundary or its order of JSON keys."""
    kind, options = parse_options_header(request.headers.get("content-type", ""))
    content, boundary = hashlib.sha256(), options.get(b"boundary") or _NO_BOUNDARY
    body.seek(0)
    if kind == b"application/json":
        text = body.read(UPLOAD_BYTES_IN_MEMORY)
        with suppress(ValueError, RecursionError):
            text = json.dumps(json.loads(text), sort_keys=True).encode()
        content.update(text)
    rest = b""  # The end of a chunk may be the start of a boundary.
    for chunk in iter(partial(body.read, _CHUNK_BYTES), b""):
        *parts, rest = (rest + chunk).split(boundary)
        for part in (*parts, rest[: -len(boundary)]):
            content.update(part)
        rest = rest[-len(boundary) :]
    content.update(rest)
    return _digest(request.method, request.scope["path"], request.url.query, content.hexdigest())


def _replaying(body: IO[bytes], receive: Receive) -> Receive:
    """Hands over the body that was already read, and after it the news of a disconnection."""
    left = body.tell()
    body.seek(0)
    is_sent = False

    async def replay() -> Message:
        nonlocal left, is_sent
        if is_sent:
            return await receive()
        chunk = body.read(_CHUNK_BYTES)
        left -= len(chunk)
        is_sent = not left
        return {"type": "http.request", "body": chunk, "more_body": not is_sent}

    return replay
