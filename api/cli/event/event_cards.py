"""The `magicfold event` commands for the shared deal and the time trial."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.event import output as show
from magicfold.api.cli.event.options import (
    EventId,
    OnePlayer,
    OutOption,
    RoundOption,
    organizing,
    write_export,
)
from magicfold.api.cli.options import DataOption, JsonOption, OverwriteOption, new_app
from magicfold.api.cli.output import ExitCode, progress
from magicfold.api.events.dealing import event_deck, first_carpet
from magicfold.api.events.exports import Paper
from magicfold.api.events.sheets import deal_sheet
from magicfold.api.events.trials import open_trial, stop_clock
from magicfold.api.library.deck_refs import open_pictured
from magicfold.errors import MagicfoldError
from magicfold.tournament.rounds import dealer, trials

app = new_app()

DealtDeck = Annotated[
    str | None,
    typer.Option("--deck", metavar="DECK", help="A file or a saved name. Left out: the event's."),
]
SeedOption = Annotated[int | None, typer.Option(metavar="S", help="Left out: a secret one.")]


@app.command(epilog="Example: magicfold event deal spring-cup --deck my-cards.csv")
def deal(
    event: EventId,
    deck: DealtDeck = None,
    seed: SeedOption = None,
    off: Annotated[bool, typer.Option("--off", help="Let tables shuffle their own again.")] = False,
    data: DataOption = None,
) -> None:
    """Give every table the same cards, in each round that has not begun."""
    with organizing(event, data) as actor:
        if off:
            show.receipt(actor, dealer.stop_dealing(actor))
            return
        carpet, layout = first_carpet(actor)
        with progress("Grading the cards"):
            named = open_pictured(deck, layout, data=data) if deck else None
            name, cards = (Path(deck).stem, named) if deck and named else event_deck(actor, layout)
        show.receipt(actor, dealer.choose_deck(actor, name, carpet, cards.cards, seed=seed))


@app.command(epilog="Example: magicfold event reveal spring-cup")
def reveal(
    event: EventId,
    race: Annotated[int | None, typer.Option(metavar="N", help="Of a Championship.")] = None,
    hand: Annotated[int | None, typer.Option(metavar="N", help="Left out: the next.")] = None,
    data: DataOption = None,
) -> None:
    """Start the round's deal, and after that show its next hand on the projector."""
    with organizing(event, data) as actor:
        shown = dealer.show_hand(actor, race=race, hand=hand)
        show.receipt(actor, shown)
    for token, card in enumerate(dealer.shown_cards(shown.event.latest), start=1):
        typer.echo(f"{token}. {card.card}")


@app.command(epilog="Example: magicfold event stack spring-cup --print")
def stack(
    event: EventId,
    round_number: RoundOption = None,
    printed: Annotated[bool, typer.Option("--print", help="Write it as a PDF.")] = False,
    out: OutOption = None,
    paper: Paper = "a4",
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say how a table stacks its box for a round's deal."""
    with organizing(event, data) as actor:
        if printed or out:
            write_export(deal_sheet(actor, round_number, paper), out, overwrite=overwrite)
            return
        played = actor.event.round(round_number) if round_number else actor.event.latest
        show.deal(dealer.whole_deal(played, actor.by), as_json)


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
            typer.echo(f"The time was not kept. {stopped.call.reason}")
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
        raise MagicfoldError("Write a time as 23.4 or 1:07.3.", code="bad_time") from None


@app.command(epilog="Example: magicfold event leaderboard spring-cup")
def leaderboard(event: EventId, data: DataOption = None, as_json: JsonOption = False) -> None:
    """Show the time trial's cards and times."""
    with organizing(event, data) as actor:
        show.trial(actor.event, as_json)
