"""Puts the door, the log and the tournament's routes on the server."""

from pathlib import Path

from fastapi import FastAPI

from magicfold.api.http import joining
from magicfold.api.http.door import Caller, Door, DoorGuard
from magicfold.api.http.lan import Lan
from magicfold.tournament.guest_list import GuestList
from magicfold.tournament.log import Log

__all__ = ["Caller", "Lan", "install"]


def install(app: FastAPI, *, data: Path, lan: Lan | None = None) -> None:
    """Call this after adding other middleware, so that a stranger is refused before all else."""
    app.state.log = Log(data)
    app.state.door = Door(GuestList(app.state.log), lan)
    app.include_router(joining.router)
    app.add_middleware(DoorGuard, door=app.state.door)
