"""The `magicfold event` commands for appeals and penalties."""

from typing import Annotated, Literal

import typer

from magicfold.api.cli.event import output as show
from magicfold.api.cli.event.options import (
    EventId,
    OnePlayer,
    OutOption,
    RoundOption,
    WhyOption,
    organizing,
    write_export,
)
from magicfold.api.cli.options import DataOption, JsonOption, OverwriteOption, new_app
from magicfold.api.events.exports import Paper
from magicfold.api.events.sheets import appeal_sheet
from magicfold.tournament.conduct import discipline
from magicfold.tournament.log.actions import PenaltyKind

app = new_app()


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
