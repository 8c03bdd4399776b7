"""The `magicfold event` commands for the time trial."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.event import output as show
from magicfold.api.cli.event.options import (
    DealtDeck,
    EventId,
    OnePlayer,
    SeedOption,
    organizing,
)
from magicfold.api.cli.options import DataOption, JsonOption, new_app
from magicfold.api.cli.output import ExitCode, echo
from magicfold.api.events.dealing import first_carpet
from magicfold.api.events.trials import open_trial, stop_clock
from magicfold.api.library.deck_refs import open_pictured
from magicfold.errors import MagicfoldError
from magicfold.tournament.rounds import trials
from magicfold.words import tr

app = new_app()


@app.command(epilog="Example: magicfold event trial spring-cup --seeds-round-1")
def trial(
    event: EventId,
    cards: Annotated[
        list[str] | None, typer.Option("--card", metavar="CARD", help="May be repeated.")
    ] = None,
    count: Annotated[
        int, typer.Option(metavar="N", help="With no --card, how many to draw.")
    ] = trials.USUAL_CARDS,
    deck: DealtDeck = None,
    seed: SeedOption = None,
    limit: Annotated[
        int, typer.Option(metavar="SECONDS", help="For each card.")
    ] = trials.USUAL_SECONDS,
    seeds_round_1: Annotated[
        bool, typer.Option("--seeds-round-1", help="Spread the fastest over round 1's tables.")
    ] = False,
    close: Annotated[bool, typer.Option("--close", help="Close it to judges instead.")] = False,
    data: DataOption = None,
) -> None:
    """Open a time trial. With no rounds, `event finish` lets the fastest win."""
    with organizing(event, data) as actor:
        if close:
            show.receipt(actor, trials.close_trial(actor))
            return
        opened = open_trial(
            actor,
            cards=cards or (),
            count=count,
            deck=open_pictured(deck, first_carpet(actor)[1], data=data) if deck else None,
            seed=seed,
            limit_seconds=limit,
            seeds_round_1=seeds_round_1,
        )
        show.receipt(actor, opened)
    show.trial(opened.event, as_json=False)


@app.command("time", epilog="Example: magicfold event time spring-cup Ana 1 23.4")
def trial_time(
    event: EventId,
    player: OnePlayer,
    card: Annotated[int, typer.Argument(metavar="CARD", help="Its number, from 1.")],
    time: Annotated[str, typer.Argument(metavar="TIME", help="23.4, 1:07.3, or - for no fold.")],
    photo: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The time counts if this shows a match.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Enter or replace a player's time on a card of the time trial."""
    from magicfold.vision.photo.photo_file import photo_bytes

    with organizing(event, data) as actor:
        content = photo_bytes(photo) if photo else None
        stopped = stop_clock(actor, actor.event.find(player), card, _seconds(time), content)
        if stopped.receipt:
            show.receipt(actor, stopped.receipt)
        elif stopped.call:
            echo(tr("The time was not kept. {reason}", reason=stopped.call.reason))
            raise typer.Exit(
                ExitCode.RETAKE if stopped.call.verdict == "retake" else ExitCode.NO_MATCH
            )


def _seconds(text: str) -> float | None:
    if text == "-":
        return None
    minutes, _, seconds = text.replace(",", ".").rpartition(":")
    try:
        return 60 * int(minutes or 0) + float(seconds)
    except ValueError:
        raise MagicfoldError(tr("Write a time as 23.4 or 1:07.3."), code="bad_time") from None


@app.command(epilog="Example: magicfold event leaderboard spring-cup")
def leaderboard(event: EventId, data: DataOption = None, as_json: JsonOption = False) -> None:
    """Show the time trial's cards and times."""
    with organizing(event, data) as actor:
        show.trial(actor.event, as_json)
