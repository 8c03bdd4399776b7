"""The `magicfold event` commands for the shared deal and the time trial."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli import event_output as show
from magicfold.api.cli.event_options import (
    EventId,
    OnePlayer,
    OutOption,
    RoundOption,
    organizing,
    write_export,
)
from magicfold.api.cli.options import DataOption, JsonOption, OverwriteOption, new_app
from magicfold.api.cli.output import ExitCode, progress
from magicfold.api.deck_refs import open_pictured
from magicfold.api.events.dealing import event_deck, first_carpet
from magicfold.api.events.exports import Paper
from magicfold.api.events.sheets import deal_sheet
from magicfold.api.events.trials import open_trial, stop_clock
from magicfold.errors import MagicfoldError
from magicfold.tournament import dealer, trials

app = new_app()
deal = new_app()
trial = new_app()
app.add_typer(deal, name="deal", help="Give every table the same cards.")
app.add_typer(trial, name="trial", help="Let everybody fold the same cards against the clock.")

DealtDeck = Annotated[
    str | None,
    typer.Option("--deck", metavar="DECK", help="A file or a saved name. Left out: the event's."),
]
SeedOption = Annotated[int | None, typer.Option(metavar="S", help="Left out: a secret one.")]


@deal.command("on", epilog="Example: magicfold event deal on spring-cup --deck my-cards.csv")
def deal_on(
    event: EventId, deck: DealtDeck = None, seed: SeedOption = None, data: DataOption = None
) -> None:
    """Deal each round that has not begun from one deck."""
    with organizing(event, data) as actor, progress("Grading the cards"):
        carpet, layout = first_carpet(actor)
        named = open_pictured(deck, layout, data=data) if deck else None
        name, cards = (Path(deck).stem, named) if deck and named else event_deck(actor, layout)
        show.receipt(actor, dealer.choose_deck(actor, name, carpet, cards.cards, seed=seed))


@deal.command("off", epilog="Example: magicfold event deal off spring-cup")
def deal_off(event: EventId, data: DataOption = None) -> None:
    """Let each table shuffle its own box again."""
    with organizing(event, data) as actor:
        show.receipt(actor, dealer.stop_dealing(actor))


@deal.command("next", epilog="Example: magicfold event deal next spring-cup")
def deal_next(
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


@deal.command("show", epilog="Example: magicfold event deal show spring-cup")
def deal_show(
    event: EventId,
    round_number: RoundOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """List a round's cards in their order."""
    with organizing(event, data) as actor:
        played = actor.event.round(round_number) if round_number else actor.event.latest
        show.deal(dealer.whole_deal(played, actor.by), as_json)


@deal.command("print", epilog="Example: magicfold event deal print spring-cup")
def deal_print(
    event: EventId,
    out: OutOption = None,
    round_number: RoundOption = None,
    paper: Paper = "a4",
    overwrite: OverwriteOption = False,
    data: DataOption = None,
) -> None:
    """Write the sheet that tells a table how to stack its box."""
    with organizing(event, data) as actor:
        write_export(deal_sheet(actor, round_number, paper), out, overwrite=overwrite)


@trial.command("open", epilog="Example: magicfold event trial open spring-cup --seeds-round-1")
def trial_open(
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
    data: DataOption = None,
) -> None:
    """Open the time trial."""
    with organizing(event, data) as actor:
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


@trial.command("time", epilog="Example: magicfold event trial time spring-cup Ana 1 23.4")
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
    """Enter or replace a player's time on a card."""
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


@trial.command("show", epilog="Example: magicfold event trial show spring-cup")
def trial_show(event: EventId, data: DataOption = None, as_json: JsonOption = False) -> None:
    """Show the cards and the leaderboard."""
    with organizing(event, data) as actor:
        show.trial(actor.event, as_json)


@trial.command("close", epilog="Example: magicfold event trial close spring-cup")
def trial_close(event: EventId, data: DataOption = None) -> None:
    """Take no more times from judges. With no rounds, `event finish` lets the fastest win."""
    with organizing(event, data) as actor:
        show.receipt(actor, trials.close_trial(actor))
