"""Puts the door, the log and the tournament's routes on the server."""

from pathlib import Path

from fastapi import FastAPI

from magicfold.api.http import event_files, events, joining, rulings
from magicfold.api.http.door import Door, DoorGuard
from magicfold.api.http.lan import Lan
from magicfold.tournament.guest_list import GuestList
from magicfold.tournament.log import Log
from magicfold.tournament.matches import MatchStore
from magicfold.tournament.store import EventStore


def install(app: FastAPI, *, data: Path, lan: Lan | None = None) -> None:
    """Call this after adding other middleware, so that a stranger is refused before all else."""
    app.state.log = Log(data)
    app.state.matches = MatchStore(app.state.log)
    app.state.door = Door(GuestList(app.state.log), app.state.matches, lan)
    app.state.events = EventStore(app.state.log)
    for routes in (events, rulings, event_files, joining):
        app.include_router(routes.router)
    app.add_middleware(DoorGuard, door=app.state.door)
