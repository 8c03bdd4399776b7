"""`magicfold simulate`: let bots play many games, and report who wins."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from magicfold.api.cli.games.options import (
    BOT_HELP,
    GAME_HELP,
    ComponentsOption,
    DeckOption,
    ModeOption,
    SettingsOption,
    chosen_bot,
    chosen_deck,
    parse_settings,
)
from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, new_app
from magicfold.api.cli.output import echo, print_json, print_table, progress
from magicfold.words import tr, trc, trn

if TYPE_CHECKING:
    from magicfold.games.simulation import WinRecord

app = new_app()


@app.command(
    epilog="Example: magicfold simulate fairy-tale --players 2 --bots search,smart --rotate"
)
def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)],
    players: Annotated[int, typer.Option(metavar="N", help="The number of seats.")] = 4,
    games: Annotated[int, typer.Option(metavar="N", help="The number of games.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed repeats the games.")] = 0,
    bots: Annotated[
        str,
        typer.Option(metavar="KINDS", help=f"Seat by seat; the last fills the rest. {BOT_HELP}"),
    ] = "random",
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Move the bots on one seat after each game.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Processes to use. Default: one for each core.")
    ] = None,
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
    with progress(tr("Playing the games"), games) as advance:
        tally = matches.simulate(
            game,
            players,
            games=games,
            seed=seed,
            bots=[chosen_bot(bot) for bot in bots.replace(",", " ").split()],
            mode=mode,
            options=parse_settings(settings),
            components=components,
            deck=spell_cards,
            rotate=rotate,
            jobs=jobs,
            progress=advance,
        )
    if as_json:
        print_json(tally.to_json())
        return
    echo(
        tr(
            "{games}, {finished:,} finished, {moves}.",
            games=trn("{count} game", "{count} games", tally.games),
            finished=tally.finished,
            moves=trn("{count} move", "{count} moves", tally.moves),
        )
    )
    seats = [str(seat + 1) for seat in range(players)]
    if rotate:
        _print_records([trc("column", "Bot")], zip(tally.bots), tally.by_bot)
        echo()
        _print_records([trc("column", "Seat")], zip(seats), tally.by_seat)
    else:
        _print_records(
            [trc("column", "Seat"), trc("column", "Bot")],
            zip(seats, tally.bots, strict=True),
            tally.by_seat,
        )
    if tally.no_winner:
        echo(trn("No seat won {count} game.", "No seat won {count} games.", tally.no_winner))


def _print_records(
    headings: list[str], labels: Iterable[tuple[str, ...]], records: Iterable["WinRecord"]
) -> None:
    rows = []
    for label, record in zip(labels, records, strict=True):
        low, high = record.interval
        rate = f"{record.win_rate:6.1%} " + tr("({low:.0%} to {high:.0%})", low=low, high=high)
        rows.append((*label, record.wins, rate, round(record.mean_score, 1)))
    print_table(
        (*headings, trc("column", "Wins"), tr("Win rate (95% range)"), tr("Mean score")), rows
    )
