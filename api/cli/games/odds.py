"""`magicfold odds`: what a Voodoo roll can cast, and the exact odds of each reroll."""

import re
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from magicfold.api.cli.games.options import ComponentsOption
from magicfold.api.cli.options import JsonOption, new_app
from magicfold.api.cli.output import echo, note, print_json, print_table
from magicfold.errors import MagicfoldError
from magicfold.words import component, joined, listed, tr, trc

if TYPE_CHECKING:
    from magicfold.games.voodoo.odds import Odds

app = new_app()

_EXAMPLE = 'magicfold odds pumpkin pumpkin ghost ghost crow --hand "Happynum, skull+bat+*"'


@app.command(epilog=f"Example: {_EXAMPLE}")
def odds(
    dice: Annotated[
        list[str] | None, typer.Argument(metavar="DICE", help="The ingredient on each die.")
    ] = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CURSES",
            help="Your curses, with commas between: names, or costs such as skull+bat+*.",
        ),
    ] = None,
    free_reroll: Annotated[
        bool, typer.Option("--free-reroll", help="The next reroll costs no die.")
    ] = False,
    rerolls_left: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="A limit set by a permanent curse.")
    ] = None,
    components: ComponentsOption = None,
    list_curses: Annotated[bool, typer.Option("--list", help="List the set's curses.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Say what a roll can cast in Voodoo, and give the exact odds of each reroll."""
    from magicfold.games.card_sheet import load_components
    from magicfold.games.voodoo.game import GAME
    from magicfold.games.voodoo.odds import reckon

    cards = load_components(GAME, components) if components else GAME.own_components
    if list_curses:
        if as_json:
            print_json({"curses": [curse.to_json() for curse in cards.curses]})
        else:
            rows = [
                (component(curse.name), joined(map(component, curse.cost), " + "), curse.points)
                for curse in cards.curses
            ]
            print_table(
                (trc("column", "Curse"), trc("column", "Cost"), trc("column", "Points")), rows
            )
        return
    if not dice or not hand:
        raise MagicfoldError(
            tr("Give the dice and a hand: {example}", example=_EXAMPLE), code="usage"
        )
    result = reckon(
        _dice(dice),
        [curse for text in hand for curse in re.split("[,;]", text) if curse.strip()],
        cards,
        free_reroll=free_reroll,
        rerolls_left=rerolls_left,
    )
    if as_json:
        print_json(result.to_json())
        return
    _show(result)
    if ours := [curse.name for curse in result.hand if curse.stand_in]:
        note(
            tr(
                "The cost of {ours} is our stand-in. If your card differs, type its cost.",
                ours=listed(ours),
            )
        )


def _dice(words: list[str]) -> list[str]:
    """Commas or spaces part the dice, but for the space in a name such as "crow foot"."""
    return re.findall(r"[^\s,;]+(?:\s+(?:mousse|foot|wing)\b)?", " ".join(words), re.IGNORECASE)


def _show(result: "Odds") -> None:
    names = [curse.name for curse in result.castable]
    echo(
        tr("You can cast {names}.", names=listed(names, "or"))
        if names
        else tr("You can cast nothing yet.")
    )
    for group in result.together:
        echo(tr("The dice pay for {group} together.", group=listed(curse.name for curse in group)))
    if not result.rerolls:
        echo(tr("No reroll is left."))
        return
    each = result.hand if len(result.hand) > 1 else ()
    echo()
    print_table(
        (
            trc("column", "Keep"),
            trc("column", "Roll"),
            tr("At once"),
            tr("In the end"),
            *(curse.name for curse in each),
        ),
        [
            (
                joined(map(component, reroll.keep)) or tr("nothing"),
                reroll.rolled,
                _exact(reroll.any_curse.at_once),
                _exact(reroll.any_curse.in_the_end),
                *(f"{float(chances.at_once):6.1%}" for chances in reroll.by_curse[: len(each)]),
            )
            for reroll in result.rerolls
        ],
    )
    note(
        tr(
            'The odds of casting something: "at once" after this reroll, "in the end" after the '
            "best further rerolls. A curse's own column gives its odds at once."
        )
    )


def _exact(chance: Fraction) -> str:
    return f"{float(chance):6.1%}" + (f" = {chance}" if chance.denominator > 1 else "")
