"""The `magicfold event` commands for who plays, in which group, and seats changed by hand."""

from typing import Annotated

import typer

from magicfold.api.cli.event import output as show
from magicfold.api.cli.event.options import (
    ClubOption,
    DivisionOption,
    EventId,
    OnePlayer,
    Players,
    RoundOption,
    organizing,
)
from magicfold.api.cli.options import (
    DataOption,
    new_app,
)
from magicfold.api.cli.output import note
from magicfold.tournament.rounds import moves
from magicfold.tournament.store.events import Entrants
from magicfold.words import tr

app = new_app()


@app.command(epilog='Example: magicfold event add spring-cup "Ana Silva"')
def add(
    event: EventId,
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    division: DivisionOption = None,
    club: ClubOption = None,
    data: DataOption = None,
) -> None:
    """Add players. They are seated from the next round."""
    with organizing(event, data) as actor:
        new = Entrants(names, [division or ""] * len(names), [club or ""] * len(names))
        show.receipt(actor, actor.add_players(new))


@app.command(epilog='Example: magicfold event drop spring-cup "Ana Silva"')
def drop(
    event: EventId,
    players: Players,
    back: Annotated[bool, typer.Option("--back", help="Bring them back instead.")] = False,
    data: DataOption = None,
) -> None:
    """Drop players from later rounds. Their results stay."""
    with organizing(event, data) as actor:
        show.receipt(actor, actor.set_playing([actor.event.find(p) for p in players], back))


@app.command(epilog="Example: magicfold event group spring-cup Ana Bo --division Juniors")
def group(
    event: EventId,
    players: Players,
    division: DivisionOption = None,
    club: ClubOption = None,
    data: DataOption = None,
) -> None:
    """Put players in a division, or in a club or family."""
    with organizing(event, data) as actor:
        named = [actor.event.find(player) for player in players]
        show.receipt(actor, actor.group(named, division=division, club=club))


@app.command(epilog="Example: magicfold event swap spring-cup Ana Bo")
def swap(
    event: EventId,
    player: OnePlayer,
    other: OnePlayer,
    round_number: RoundOption = None,
    data: DataOption = None,
) -> None:
    """Let two players take each other's seats, and any places entered for those seats."""
    with organizing(event, data) as actor:
        one, another = actor.event.find(player), actor.event.find(other)
        show.receipt(actor, moves.swap_players(actor, one, another, round_number=round_number))


@app.command(epilog="Example: magicfold event move spring-cup Ana 3")
def move(
    event: EventId,
    player: OnePlayer,
    table: Annotated[int, typer.Argument(metavar="TABLE")],
    round_number: RoundOption = None,
    data: DataOption = None,
) -> None:
    """Give a player a free seat at a table."""
    with organizing(event, data) as actor:
        before = actor.event
        moved = moves.move_player(actor, before.find(player), table, round_number=round_number)
        show.receipt(actor, moved)
    if before.round(round_number or len(before.rounds)).table(table).reports:
        note(tr("That table's result lacked this player. Enter it again."))
