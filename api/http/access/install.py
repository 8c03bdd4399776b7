"""Puts access control on the server."""

from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware

from magicfold.api.http.access.control import AccessControl, AccessGuard
from magicfold.api.http.access.hosting import Hosting
from magicfold.api.http.access.lan import Lan
from magicfold.api.http.access.listening import Door
from magicfold.tournament.store.links import Keyring

_HEADERS_SHOWN = ("Content-Disposition", "Idempotent-Replayed", "Retry-After")


def install(app: FastAPI, organizer_token: str, *, lan: Lan | None, hosting: Hosting) -> None:
    """Call this after adding other middleware, so that a stranger is refused before all else."""
    keyring = Keyring(app.state.log, organizer_token)
    app.state.access = AccessControl(keyring, app.state.matches, lan, hosting)
    app.state.door = Door(app)
    app.add_middleware(AccessGuard, access=app.state.access)
    if hosting.allowed_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=hosting.allowed_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=_HEADERS_SHOWN,
        )
