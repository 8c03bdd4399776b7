"""`magicfold play`: any of the four games in the terminal, against bots or hot-seat."""

from pathlib import Path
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
from magicfold.api.cli.options import DataOption, LayoutOption, OverwriteOption, new_app
from magicfold.api.cli.output import echo, print_table
from magicfold.errors import MagicfoldError
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.words import listed, tr, trc

if TYPE_CHECKING:
    from magicfold.games.game import AnyGame

app = new_app()


@app.command(epilog="Example: magicfold play fairy-tale --name Ana --players 3 --save tale.json")
def play(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="A person. Repeat it to play hot-seat."),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="The number of seats. Bots take those without a person."),
    ] = None,
    bot: Annotated[str, typer.Option(metavar="KIND", help=BOT_HELP)] = "smart",
    mode: ModeOption = None,
    settings: SettingsOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed deals the same game.")
    ] = None,
    components: ComponentsOption = None,
    carpet: LayoutOption = None,
    deck: DeckOption = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save to this file after every move.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved match, saving to it.")
    ] = None,
    about: Annotated[
        bool, typer.Option("--about", help="List the game's modes, options and data file.")
    ] = False,
    card_sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write our cards as a CSV file, to type yours over."),
    ] = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
) -> None:
    """Play in the terminal. A match that you leave is saved, and --resume picks it up."""
    from magicfold.api.cli.games.terminal_table import TerminalTable
    from magicfold.api.matches import USUAL_PLAYERS, new_match
    from magicfold.games.card_sheet import our_sheet
    from magicfold.games.catalog import GAME_NAMES, find_game
    from magicfold.games.match import Match

    if save and save != resume:
        refuse_existing(save, overwrite=overwrite)
    if resume:
        if names or settings or {players, mode, seed, components, carpet, deck} != {None}:
            raise MagicfoldError(tr("A resumed match keeps its players and options."), code="usage")
        match = Match.load(resume)
        if callable(own := chosen_bot(bot)):
            match.own_bots = {
                seat: own for seat, name in enumerate(match.bots) if ":" in (name or "")
            }
        if game and find_game(game) is not match.game:
            raise MagicfoldError(
                tr("{resume} is a match of {title}.", resume=resume, title=match.game.title),
                code="usage",
            )
    elif game is None:
        raise MagicfoldError(
            tr("Name a game: {games}.", games=listed(GAME_NAMES, "or")), code="usage"
        )
    elif card_sheet:
        if card_sheet.suffix.lower() != ".csv":
            message = tr("{file} must end in .csv.", file=card_sheet)
            raise MagicfoldError(message, code="bad_format")
        write_atomically(card_sheet, our_sheet(find_game(game)), overwrite=overwrite)
        echo(tr("Wrote {card_sheet}. Edit it, and pass it as --components.", card_sheet=card_sheet))
        return
    elif about:
        _describe(find_game(game))
        return
    else:
        people: list[str | None] = [*names] if names else [None]
        if players is None:
            fewest = min(find_game(game).mode(mode).players)
            players = max(len(people), fewest) if len(people) > 1 else USUAL_PLAYERS
        find_game(game).options(players, mode)
        if (bots := players - len(people)) < 0:
            raise MagicfoldError(
                tr(
                    "{number} people need more than {players} seats.",
                    number=len(people),
                    players=players,
                ),
                code="usage",
            )
        match = new_match(
            game,
            [*people, *[None] * bots],
            bots=[*[None] * len(people), *[chosen_bot(bot)] * bots],
            mode=mode,
            options=parse_settings(settings),
            seed=seed,
            components=components,
            deck=chosen_deck(game, carpet, deck, components, data),
        )
    TerminalTable(match, file=save or resume, data=data).run()


def _describe(game: "AnyGame") -> None:
    modes = [(m.name, ", ".join(map(str, m.players)), m.description) for m in game.modes]
    print_table((trc("column", "Mode"), trc("column", "Players"), tr("What it is")), modes)
    echo()
    options = [
        (name, str(field.default).lower(), field.description)
        for name, field in game.options_model.model_fields.items()
        if field.description and not field.is_required()
    ]
    print_table((trc("column", "Option"), trc("column", "Default"), tr("What it does")), options)
    echo("\n" + tr("Copy and edit our set to use your own (--components):") + f"\n{game.data_file}")
