"""The options that `play`, `simulate` and `score` share."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from magicfold.errors import MagicfoldError
from magicfold.names import quoted
from magicfold.words import tr

if TYPE_CHECKING:
    from magicfold.deck import Deck
    from magicfold.games.bots import Bot

GAME_HELP = "magic-fold, fairy-tale, voodoo or fantastic-beasts."
BOT_HELP = "random, smart, search, or your own as package.module:function."

ModeOption = Annotated[
    str | None,
    typer.Option("--mode", metavar="MODE", help="One of the game's modes: see play GAME --about."),
]
SettingsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="NAME=VALUE", help="Set an option, such as basic_only=true. Repeatable."
    ),
]
ComponentsOption = Annotated[
    Path | None,
    typer.Option(
        "--components", metavar="FILE", help="Your own set: a data file or a spreadsheet."
    ),
]
DeckOption = Annotated[
    Path | None,
    typer.Option("--deck", metavar="FILE", help="For the race: your own deck of spell cards."),
]


def parse_settings(settings: Sequence[str] | None) -> dict[str, Any]:
    options = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise MagicfoldError(
                tr("Write {setting} as NAME=VALUE.", setting=quoted(setting)), code="bad_options"
            )
        try:
            parsed = json.loads(value)
        except (ValueError, RecursionError):
            parsed = value
        options[name.strip().replace("-", "_")] = parsed
    return options


def chosen_bot(name: str) -> "str | Bot":
    """A module of one's own may lie in the current folder."""
    from magicfold.api.matches import find_bot

    if ":" in name and str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    return find_bot(name)


def chosen_deck(
    game: str, carpet: str | None, deck: Path | None, components: Path | None, data: Path | None
) -> "Deck | None":
    """The race uses the user's default carpet, unless a data file brings its own cards."""
    from magicfold.api.matches import race_deck
    from magicfold.games.catalog import find_game

    by_default = find_game(game).name == "magic-fold" and components is None
    return race_deck(carpet, deck, data=data) if carpet or deck or by_default else None
