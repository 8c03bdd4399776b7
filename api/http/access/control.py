"""The guard that every request meets before its body is read: Host, Origin, then role."""

import socket
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from magicfold.api.http.access.hosting import Hosting
from magicfold.api.http.access.lan import Lan
from magicfold.api.http.access.roles import allows, match_of, needed_role
from magicfold.api.http.errors import HttpError, error_response
from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct.people import ORGANIZER, Person
from magicfold.tournament.store.links import Guest, GuestList
from magicfold.tournament.store.matches import MatchStore

# A browser lets no plain HTTP page replace a cookie that was set over HTTPS, so each has its own.
COOKIES = {"https": "magicfold_token", "http": "magicfold_http_token"}
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_REFUSALS = {
    "judge": "Only the organizer can do this.",
    "spectator": "Spectators can only read. Ask the organizer for a judge's link.",
}


@dataclass
class AccessControl:
    """Decides who a request is from. `last_seen` maps a phone's id to a `time.monotonic()`."""

    guests: GuestList
    matches: MatchStore
    lan: Lan | None
    hosting: Hosting = field(default_factory=Hosting)
    last_seen: dict[int, float] = field(default_factory=dict)

    async def admit(self, request: HTTPConnection) -> Person | None:
        """The sender, or None for a stranger on an open route. Raises HttpError for the rest."""
        self._check_host(request)
        self._check_origin(request)
        person = self._identify(request)
        method, path = request.scope["method"], request.scope["path"]
        needed = needed_role(method, path)
        if needed is None or (person and allows(person.role, needed)):
            return person
        match, seat_token = match_of(method, path), request.headers.get("x-seat-token")
        if match and seat_token and await self._is_seated(match, seat_token):
            return person or Person("Player", "spectator")
        if person is None and (_bearer(request) or self.cookies(request)):
            raise link_revoked()
        if person is None:
            raise HttpError(401, "Scan the organizer's QR code to join.", code="not_joined")
        raise HttpError(403, _REFUSALS[person.role], code="forbidden")

    def is_laptop(self, request: HTTPConnection) -> bool:
        """Whether the request was made on this computer, and not only passed on by it."""
        if self.hosting.public_url or any(name in request.headers for name in _PROXY_HEADERS):
            return False
        if self.lan and _host(request) not in _LOOPBACK_NAMES:
            return False
        try:
            return ip_address(request.client.host if request.client else "").is_loopback
        except ValueError:  # No network at all: an ASGI client in this process.
            return True

    def scheme(self, request: HTTPConnection) -> str:
        """What the browser speaks, which a proxy may turn into plain HTTP."""
        return urlsplit(self.hosting.public_url or "").scheme or str(request.scope["scheme"])

    def cookies(self, request: HTTPConnection) -> list[str]:
        """The tokens in the request's cookies, that of its own scheme first."""
        names = dict.fromkeys([COOKIES[self.scheme(request)], *COOKIES.values()])
        return [token for name in names if (token := request.cookies.get(name))]

    def guest(self, tokens: Iterable[str]) -> Guest | None:
        return next(filter(None, map(self.guests.admit, tokens)), None)

    async def _is_seated(self, match: str, token: str) -> bool:
        def holder() -> int | None:
            with self.matches.open(match) as stored:
                return stored.holder(token)

        try:
            return await run_in_threadpool(holder) is not None
        except MagicfoldError:
            return False

    def _identify(self, request: HTTPConnection) -> Person | None:
        """Also notes in the scope a name for the sender, which no other sender has."""
        bearer = _bearer(request)
        guest = self.guest([bearer] if bearer else self.cookies(request))
        if guest and guest.phone:
            self.last_seen[guest.phone.id] = time.monotonic()
        # A cookie left by an earlier event must not lock the organizer out of the laptop.
        at_laptop = not guest and not bearer and self.is_laptop(request)
        name = "laptop" if at_laptop else request.client.host if request.client else ""
        request.scope["magicfold.sender"] = f"guest {guest.number}" if guest else name
        return guest.person if guest else ORGANIZER if at_laptop else None

    def _check_host(self, request: HTTPConnection) -> None:
        """Refuse other names, so that no web site can point its own name at this server."""
        known = [*_LOOPBACK_NAMES, self.hosting.host, *(request.scope.get("server") or ())[:1]]
        if self.lan:
            computer = socket.gethostname().lower().removesuffix(".local")
            known += [computer, f"{computer}.local"]
        if _host(request) not in known:
            message = "This server answers only at the addresses that it printed when it started."
            raise HttpError(403, message, code="bad_host")

    def _check_origin(self, request: HTTPConnection) -> None:
        """Refuse what another site's page sends, or embeds, through the organizer's browser."""
        own = f"{request.scope['scheme']}://{request.headers.get('host', '')}".lower()
        origin = request.headers.get("origin", own).lower()
        if "origin" in request.headers and origin in self.hosting.allowed_origins:
            return
        foreign = origin not in (own, self.hosting.public_url)
        embedded = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (embedded and request.scope["path"].startswith("/v1")):
            message = "Requests from other web sites are refused, unless --allow-origin names them."
            raise HttpError(403, message, code="bad_origin")


def link_revoked() -> HttpError:
    message = "This link was revoked, or is not of this server. Ask the organizer for a new one."
    return HttpError(401, message, code="link_revoked")


def _host(request: HTTPConnection) -> str:
    header = request.headers.get("host", "")
    try:
        parts = urlsplit(f"//{header}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == header and "@" not in header else ""


def _bearer(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class AccessGuard:
    def __init__(self, app: ASGIApp, access: AccessControl) -> None:
        self.app = app
        self.access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            try:
                scope["magicfold.person"] = await self.access.admit(HTTPConnection(scope))
            except HttpError as error:
                headers = {"WWW-Authenticate": "Bearer"} if error.status == 401 else None
                refusal = error_response(error.status, error.code, error.message, headers=headers)
                await refusal(scope, receive, send)
                return
        await self.app(scope, receive, send)


def sender(request: Request) -> Person | None:
    person: Person | None = request.scope["magicfold.person"]
    return person


async def _caller(request: Request) -> Person:
    person = sender(request)
    assert person is not None, "the guard lets no stranger through to a route that needs a role"
    return person


async def _access(request: Request) -> AccessControl:
    access: AccessControl = request.app.state.access
    return access


Caller = Annotated[Person, Depends(_caller)]
Access = Annotated[AccessControl, Depends(_access)]
