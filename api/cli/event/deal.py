"""The `magicfold event` commands for the shared deal."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.event import output as show
from magicfold.api.cli.event.options import (
    DealtDeck,
    EventId,
    OutOption,
    RoundOption,
    SeedOption,
    organizing,
    write_export,
)
from magicfold.api.cli.options import DataOption, JsonOption, OverwriteOption, new_app
from magicfold.api.cli.output import echo, progress
from magicfold.api.events.dealing import event_deck, first_carpet
from magicfold.api.events.exports import Paper
from magicfold.api.events.sheets import deal_sheet
from magicfold.api.library.deck_refs import open_pictured
from magicfold.tournament.rounds import dealer
from magicfold.words import tr

app = new_app()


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
        with progress(tr("Grading the cards")):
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
        echo(f"{token}. {card.card}")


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
