"""Routes for an event's players: who plays, in which group, and seats changed by hand."""

from fastapi import APIRouter
from pydantic import Field

from magicfold.api.http.schemas.event_fields import (
    Actor,
    Groups,
    Ids,
    Names,
    Recorded,
    recorded,
)
from magicfold.api.http.schemas.fields import Body
from magicfold.tournament.rounds import moves
from magicfold.tournament.store.events import Entrants

router = APIRouter(prefix="/v1/events/{event}", tags=["Events"])


class NewPlayers(Groups):
    names: Names


class NewName(Body):
    name: str


class Attendance(Body):
    players: Ids = Field(min_length=1)
    playing: bool


class Grouping(Body):
    players: Ids = Field(min_length=1)
    division: str | None = Field(None, description="Empty: none. Null: as it is.")
    club: str | None = Field(None, description="A club or a family. Empty: none. Null: as it is.")


class Swap(Body):
    players: list[int] = Field(min_length=2, max_length=2)
    round: int | None = Field(None, description="Null: the latest.")


class SeatChange(Body):
    player: int
    table: int
    round: int | None = Field(None, description="Null: the latest.")


@router.post("/players")
def add_players(new: NewPlayers, actor: Actor) -> Recorded:
    """Add players. They are seated from the next round."""
    return recorded(actor.add_players(Entrants(new.names, new.divisions, new.clubs)))


@router.patch("/players/{player}")
def rename_player(player: int, new: NewName, actor: Actor) -> Recorded:
    """Correct a player's name."""
    return recorded(actor.rename(player, new.name))


@router.post("/attendance")
def set_attendance(attendance: Attendance, actor: Actor) -> Recorded:
    """Drop players from later rounds, or bring them back. Their results stay."""
    return recorded(actor.set_playing(attendance.players, attendance.playing))


@router.post("/groups")
def group_players(new: Grouping, actor: Actor) -> Recorded:
    """Put players in a division or a club. Their points go with them."""
    return recorded(actor.group(new.players, division=new.division, club=new.club))


@router.post("/swaps")
def swap_players(swap: Swap, actor: Actor) -> Recorded:
    """Let two players take each other's seats, and any places entered for those seats."""
    one, other = swap.players
    return recorded(moves.swap_players(actor, one, other, round_number=swap.round))


@router.post("/moves")
def move_player(move: SeatChange, actor: Actor) -> Recorded:
    """Give a player a free seat. A result at that table must be entered again."""
    return recorded(moves.move_player(actor, move.player, move.table, round_number=move.round))
