"""`magicfold simulate`: let bots play many games, and report who wins."""

import math
from typing import Annotated

import typer

from magicfold.api.cli.games.options import (
    GAME_HELP,
    ComponentsOption,
    DeckOption,
    ModeOption,
    SettingsOption,
    chosen_deck,
    parse_settings,
)
from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, new_app
from magicfold.api.cli.output import print_json, print_table, progress
from magicfold.wording import counted

app = new_app()

_Z_95 = 1.96


@app.command(epilog="Example: magicfold simulate fairy-tale --players 3 --bots smart,random")
def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)],
    players: Annotated[int, typer.Option(metavar="N", help="The number of seats.")] = 4,
    games: Annotated[int, typer.Option(metavar="N", help="The number of games.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed repeats the games.")] = 0,
    bots: Annotated[
        str,
        typer.Option(
            metavar="KINDS", help="random or smart, seat by seat. The last one fills the rest."
        ),
    ] = "random",
    mode: ModeOption = None,
    settings: SettingsOption = None,
    components: ComponentsOption = None,
    carpet: LayoutOption = None,
    deck: DeckOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let bots play many games, and report each seat's win rate."""
    from magicfold.api import matches

    spell_cards = chosen_deck(game, carpet, deck, components, data)
    with progress("Playing", games) as advance:
        tally = matches.simulate(
            game,
            players,
            games=games,
            seed=seed,
            bots=bots.lower().replace(",", " ").split(),
            mode=mode,
            options=parse_settings(settings),
            components=components,
            deck=spell_cards,
            on_game=lambda _: advance(),
        )
    if as_json:
        print_json(tally.to_json())
        return
    typer.echo(
        f"{counted(tally.games, 'game')}, {tally.finished:,} finished, "
        f"{counted(tally.moves, 'move')}."
    )
    print_table(
        ("Seat", "Bot", "Wins", "Win rate (95% range)", "Mean score"),
        [
            (seat + 1, bot, wins, _rate(wins, tally.games), round(tally.mean_scores[seat], 1))
            for seat, (bot, wins) in enumerate(zip(tally.bots, tally.wins, strict=True))
        ],
    )
    if tally.no_winner:
        typer.echo(f"No seat won {counted(tally.no_winner, 'game')}.")


def _rate(wins: int, games: int) -> str:
    """The rate with its Wilson interval, which stays honest for few games and for 0 or 100%."""
    center = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return f"{wins / games:6.1%} ({max(0.0, center - spread):.0%} to {center + spread:.0%})"
