"""Voodoo on the game interface."""

from pathlib import Path

from magicfold.games.game import Game, Mode
from magicfold.games.voodoo.bot import VoodooBot
from magicfold.games.voodoo.components import MAX_PLAYERS, VoodooCards
from magicfold.games.voodoo.guide import VoodooGuide
from magicfold.games.voodoo.moves import MOVES
from magicfold.games.voodoo.options import VoodooOptions
from magicfold.games.voodoo.state import VoodooState
from magicfold.games.voodoo.text import render
from magicfold.words import tr

GAME = Game(
    name="voodoo",
    title="Voodoo",
    rules_version=2,
    modes=(
        Mode(
            "standard",
            tr("Roll ingredients, cast curses and catch lapses. The first to 11 wins."),
            players=range(3, MAX_PLAYERS + 1),
            options={},
        ),
    ),
    options_model=VoodooOptions,
    components_model=VoodooCards,
    data_file=Path(__file__).parent / "data" / "cards.toml",
    moves=MOVES,
    new_state=VoodooState,
    smart_bot=VoodooBot,
    render=render,
    guide=VoodooGuide,
)
