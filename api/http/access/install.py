"""Puts access control, the log and the tournament's routes on the server."""

from pathlib import Path

from fastapi import FastAPI

from magicfold.api.http.access.control import AccessControl, AccessGuard
from magicfold.api.http.access.lan import Lan
from magicfold.api.http.routes import event_files, events, joining, rulings
from magicfold.tournament.store.events import EventStore
from magicfold.tournament.store.guest_list import GuestList
from magicfold.tournament.store.log import Log
from magicfold.tournament.store.matches import MatchStore


def install(app: FastAPI, *, data: Path, lan: Lan | None = None) -> None:
    """Call this after adding other middleware, so that a stranger is refused before all else."""
    app.state.log = Log(data)
    app.state.matches = MatchStore(app.state.log)
    app.state.access = AccessControl(GuestList(app.state.log), app.state.matches, lan)
    app.state.events = EventStore(app.state.log)
    for routes in (events, rulings, event_files, joining):
        app.include_router(routes.router)
    app.add_middleware(AccessGuard, access=app.state.access)
