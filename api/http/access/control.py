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
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from magicfold.api.http.access.hosting import Hosting
from magicfold.api.http.access.lan import Lan
from magicfold.api.http.access.roles import (
    ANYBODY,
    AUDIENCES,
    ORGANIZER,
    PAGES,
    Audience,
    audience_of,
)
from magicfold.api.http.errors import HttpError, error_response
from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct.people import Person
from magicfold.tournament.store.links import Holder, Keyring
from magicfold.tournament.store.matches import MatchStore
from magicfold.words import technical, tr

# A browser lets no plain HTTP page replace a cookie that was set over HTTPS, so each has its own.
COOKIES = {"https": "magicfold_token", "http": "magicfold_http_token"}
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_REFUSALS = {
    "judge": tr("Only the organizer can do this."),
    "spectator": tr("Spectators can only read. Ask the organizer for a judge's link."),
    "guest": tr("Guests judge, solve and play. Only the owner can do this."),
}
# Whoever was dealt into a game by a seat's link, and holds nothing else.
_FRIEND = Person("Player", "guest")


@dataclass
class AccessControl:
    """Decides who a request is from. `last_seen` maps a phone's id to a `time.monotonic()`."""

    keyring: Keyring
    matches: MatchStore
    lan: Lan | None
    hosting: Hosting = field(default_factory=Hosting)
    last_seen: dict[int, float] = field(default_factory=dict)

    async def admit(self, request: HTTPConnection) -> None:
        """Note the sender in the request's scope, or raise HttpError."""
        self._check_host(request)
        self._check_origin(request)
        bearer = _bearer(request)
        holder = self.holder([bearer] if bearer else self.cookies(request))
        if holder and holder.phone:
            self.last_seen[holder.phone.id] = time.monotonic()
        request.scope["magicfold.holder"] = holder
        request.scope["magicfold.sender"] = holder.identity if holder else _address(request)

        audience, blanks = _audience(request)
        if (holder.person.role if holder else "none") in audience:
            return
        # A stale cookie is no matter here, but a script must learn that its token is wrong.
        if "loopback" in audience and not holder and not bearer and self.is_laptop(request):
            return
        if "seat" in audience and await self._is_seated(request, blanks["match_id"]):
            return
        if holder:
            raise HttpError(403, _REFUSALS[holder.person.role], code="forbidden")
        if bearer or self.cookies(request):
            raise link_revoked()
        message = (
            technical(
                tr(
                    "This needs the link that `magicfold serve` printed. Scripts send the "
                    'token from `magicfold token` as "Authorization: Bearer TOKEN".'
                ),
                plain=tr("Open the link in the window where magicfold runs."),
            )
            if self.is_laptop(request)
            else tr("Scan the organizer's QR code to join.")
        )
        raise HttpError(401, message, code="not_joined")

    def is_laptop(self, request: HTTPConnection) -> bool:
        """Whether the request seems made on this computer. A proxy can fake it: it is no role."""
        if self.hosting.public_url or any(name in request.headers for name in _PROXY_HEADERS):
            return False
        if self.lan and _host(request) not in _LOOPBACK_NAMES:
            return False
        try:
            return ip_address(_address(request)).is_loopback
        except ValueError:  # No network at all: an ASGI client in this process.
            return True

    def scheme(self, request: HTTPConnection) -> str:
        """What the browser speaks, which a proxy may turn into plain HTTP."""
        return urlsplit(self.hosting.public_url or "").scheme or str(request.scope["scheme"])

    def cookies(self, request: HTTPConnection) -> list[str]:
        """The tokens in the request's cookies, that of its own scheme first."""
        names = dict.fromkeys([COOKIES[self.scheme(request)], *COOKIES.values()])
        return [token for name in names if (token := request.cookies.get(name))]

    def holder(self, tokens: Iterable[str]) -> Holder | None:
        return next(filter(None, map(self.keyring.admit, tokens)), None)

    async def _is_seated(self, request: HTTPConnection, match: str) -> bool:
        def is_issued() -> bool:
            with self.matches.open(match) as stored:
                return stored.issued(request.headers.get("x-seat-token"))

        try:
            return await run_in_threadpool(is_issued)
        except MagicfoldError:
            return False

    def _check_host(self, request: HTTPConnection) -> None:
        """Refuse other names, so that no web site can point its own name at this server."""
        known = [*_LOOPBACK_NAMES, self.hosting.host, *(request.scope.get("server") or ())[:1]]
        if self.lan:
            computer = socket.gethostname().lower().removesuffix(".local")
            known += [computer, f"{computer}.local"]
        if _host(request) not in known:
            message = tr(
                "This server answers only at the addresses that it printed when it started."
            )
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
            message = tr(
                "Requests from other web sites are refused, unless --allow-origin names them."
            )
            raise HttpError(403, message, code="bad_origin")


def link_revoked() -> HttpError:
    message = tr(
        "This link was revoked, or is not of this server. Ask the organizer for a new one."
    )
    return HttpError(401, message, code="link_revoked")


def _audience(request: HTTPConnection) -> tuple[Audience, dict[str, str]]:
    if listed := audience_of(request.scope["method"], request.scope["path"]):
        return listed
    # Where there is no route, anybody may be told so.
    matches = (route.matches(dict(request.scope))[0] for route in request.app.routes)
    return ORGANIZER if Match.FULL in matches else ANYBODY, {}


def _address(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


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
                await self.access.admit(HTTPConnection(scope))
            except HttpError as error:
                headers = {"WWW-Authenticate": "Bearer"} if error.status == 401 else None
                refusal = error_response(error.status, error.code, error.message, headers=headers)
                await refusal(scope, receive, send)
                return
        await self.app(scope, receive, send)


async def _holder(request: Request) -> Holder | None:
    holder: Holder | None = request.scope["magicfold.holder"]
    return holder


Sender = Annotated[Holder | None, Depends(_holder)]


async def _caller(sender: Sender) -> Person:
    """One who was let in with no link has the least of the roles."""
    return sender.person if sender else _FRIEND


async def keep_unlisted_routes(
    request: Request, caller: Annotated[Person, Depends(_caller)]
) -> None:
    """The guard goes by the path, which for a route that nobody listed may fit another's blanks."""
    route = f"{request.method} {request.scope['route'].path}"
    if route not in AUDIENCES and route not in PAGES and caller.role != "organizer":
        raise HttpError(403, _REFUSALS["judge"], code="forbidden")


async def _access(request: Request) -> AccessControl:
    access: AccessControl = request.app.state.access
    return access


Caller = Annotated[Person, Depends(_caller)]
Access = Annotated[AccessControl, Depends(_access)]
