"""`magicfold score`: the Fairy Tale scorer for people at a real table."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.games.options import ComponentsOption
from magicfold.api.cli.options import JsonOption, new_app
from magicfold.api.cli.output import note, print_json, print_table
from magicfold.errors import MagicfoldError
from magicfold.words import component, tr, trc

app = new_app()


@app.command(epilog='Example: magicfold score "4 Homesteaders, Castle, 2 Bard, Elven Warrior"')
def score(
    cards: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CARDS",
            help="Your open cards, with commas between. The start of a name is enough.",
        ),
    ] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Read your open cards from a text file.")
    ] = None,
    rival: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="A rival's open cards, for stories that need the most."),
    ] = None,
    most: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="A faction of which nobody has more open cards."),
    ] = None,
    components: ComponentsOption = None,
    list_cards: Annotated[bool, typer.Option("--list", help="List the cards of the set.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Score a player's open Fairy Tale cards, explained card by card."""
    from magicfold.files.text import read_text
    from magicfold.games.card_sheet import load_components
    from magicfold.games.fairy_tale.game import GAME
    from magicfold.games.fairy_tale.scorer import score_fairy_tale

    card_set = load_components(GAME, components) if components else GAME.own_components
    if list_cards:
        if as_json:
            print_json({"cards": [card.to_json() for card in card_set.cards]})
        else:
            rows = [
                (component(card.name), card.count, component(card.faction), card.text)
                for card in card_set.cards
            ]
            print_table(
                (
                    trc("column", "Card"),
                    trc("column", "Copies"),
                    trc("column", "Faction"),
                    tr("Points and ability"),
                ),
                rows,
            )
        return
    typed = cards or []
    # Unquoted, a list reaches us word by word, and only its commas part the cards.
    by_word = any(word.endswith(",") or word.isdigit() for word in typed)
    listing = [" ".join(typed)] if by_word else typed
    if file:
        listing = [*listing, read_text(file, what=trc("file", "list of cards"))]
    if not "".join(listing).strip():
        raise MagicfoldError(
            tr('No cards are listed. Try: "4 Homesteaders, Castle".'), code="usage"
        )
    result = score_fairy_tale(listing, rivals=rival or (), most=most or (), card_set=card_set)
    if as_json:
        print_json(result.to_json())
        return
    print_table(
        (trc("column", "Points"), trc("column", "Cards"), trc("column", "Why")),
        [
            *(
                (line.points, f"{line.count} × {component(line.card)}", line.why)
                for line in result.lines
            ),
            (
                result.total,
                trc("column", "Total"),
                tr("with stand-in values") if result.stand_ins else "",
            ),
        ],
    )
    for remark in result.notes:
        note(remark)
