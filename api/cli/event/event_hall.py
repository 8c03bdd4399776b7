"""The `magicfold event` commands for settings, seats changed by hand, appeals and penalties."""

import re
from typing import Annotated, Literal

import typer

from magicfold.api.cli.event import output as show
from magicfold.api.cli.event.options import (
    ClubOption,
    DivisionOption,
    EventId,
    OnePlayer,
    OutOption,
    Players,
    RoundOption,
    WhyOption,
    organizing,
    write_export,
)
from magicfold.api.cli.options import DataOption, JsonOption, OverwriteOption, new_app
from magicfold.api.cli.output import note
from magicfold.api.events.exports import Paper
from magicfold.api.events.sheets import appeal_sheet
from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct import discipline
from magicfold.tournament.log.actions import PenaltyKind
from magicfold.tournament.rounds import moves
from magicfold.tournament.settings import BALANCED_POINTS

app = new_app()

_POINTS_BY_SIZE = {4: "points", 3: "points_for_3", 2: "points_for_2"}


@app.command("set", epilog="Example: magicfold event set spring-cup --points balanced --keep-apart")
def change_settings(
    event: EventId,
    name: Annotated[str | None, typer.Option(help="The event's name.")] = None,
    points: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LIST",
            help='"balanced", or such as 5,3,2,1 for a table of as many players. May be repeated.',
        ),
    ] = None,
    keep_apart: Annotated[
        bool | None, typer.Option("--keep-apart/--no-keep-apart", help="Part clubs and families.")
    ] = None,
    tables: Annotated[
        int | None, typer.Option(metavar="N", help="Tables in the hall; 0 for as many as needed.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Change the settings that are named, and no others."""
    changes: dict[str, object] = {}
    for text in points or ():
        changes |= _points(text)
    if keep_apart is not None:
        changes["keep_apart"] = keep_apart
    if tables is not None:
        changes["tables"] = tables or None
    if name is None and not changes:
        raise MagicfoldError("Name a setting to change. --help lists them.", code="bad_setting")
    with organizing(event, data) as actor:
        show.receipt(actor, actor.change(name=name, **changes))


def _points(text: str) -> dict[str, tuple[int, ...]]:
    if text.strip().casefold() == "balanced":
        return BALANCED_POINTS
    numbers = re.split(r"[\s,;/]+", text.strip())
    if len(numbers) not in _POINTS_BY_SIZE or not all(re.fullmatch(r"\d{1,9}", n) for n in numbers):
        message = '--points takes "balanced", or 2 to 4 whole numbers such as 5,3,2,1.'
        raise MagicfoldError(message, code="bad_setting")
    return {_POINTS_BY_SIZE[len(numbers)]: tuple(map(int, numbers))}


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
        note("That table's result lacked this player. Enter it again.")


@app.command(epilog='Example: magicfold event appeal spring-cup Ana --ruling 12 --why "Glare"')
def appeal(
    event: EventId,
    player: OnePlayer,
    why: WhyOption,
    ruling: Annotated[
        int | None, typer.Option(metavar="ENTRY", help="Left out: against the table's result.")
    ] = None,
    round_number: RoundOption = None,
    data: DataOption = None,
) -> None:
    """Take a player's appeal. It holds their table's result until it is decided."""
    with organizing(event, data) as actor:
        filed = discipline.file_appeal(
            actor, why, player=actor.event.find(player), ruling=ruling, round_number=round_number
        )
        show.receipt(actor, filed)


@app.command(epilog="Example: magicfold event appeals spring-cup --print 13")
def appeals(
    event: EventId,
    printed: Annotated[
        int | None, typer.Option("--print", metavar="APPEAL", help="Write this one as a PDF.")
    ] = None,
    out: OutOption = None,
    paper: Paper = "a4",
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the appeals, or print one with its photo, proof and decisions."""
    with organizing(event, data) as actor:
        if printed is None:
            show.appeals(actor.event, as_json)
        else:
            write_export(appeal_sheet(actor, printed, paper), out, overwrite=overwrite)


@app.command(epilog="Example: magicfold event decide spring-cup 13 uphold")
def decide(
    event: EventId,
    number: Annotated[int, typer.Argument(metavar="APPEAL", help="As `event appeals` shows it.")],
    decision: Literal["uphold", "reject"],
    why: WhyOption = "",
    data: DataOption = None,
) -> None:
    """Decide an appeal. Upholding it reverses the ruling that it was against."""
    with organizing(event, data) as actor:
        upheld = decision == "uphold"
        show.receipt(actor, discipline.decide_appeal(actor, number, upheld=upheld, why=why))


@app.command(epilog='Example: magicfold event penalize spring-cup Ana --points 2 --why "Peeked"')
def penalize(
    event: EventId,
    player: OnePlayer,
    why: WhyOption,
    points: Annotated[int | None, typer.Option(metavar="N", help="Take these off.")] = None,
    disqualify: Annotated[bool, typer.Option("--disqualify", help="Put them out.")] = False,
    data: DataOption = None,
) -> None:
    """Warn a player, take points off or disqualify. `event undo` takes it back."""
    milder: PenaltyKind = "warning" if points is None else "points"
    penalty: PenaltyKind = "disqualification" if disqualify else milder
    with organizing(event, data) as actor:
        whom = actor.event.find(player)
        show.receipt(actor, discipline.penalize(actor, whom, penalty, why, points=points or 0))
