"""The Magic Fold race on the game interface."""

from pathlib import Path

from magicfold.games.game import Game, Mode
from magicfold.games.magic_fold.bot import RaceBot
from magicfold.games.magic_fold.components import RaceSet
from magicfold.games.magic_fold.moves import MOVES
from magicfold.games.magic_fold.options import FULL_TABLE, RaceOptions
from magicfold.games.magic_fold.state import Race
from magicfold.games.magic_fold.views import render

PLAYERS = range(2, FULL_TABLE + 1)

GAME = Game(
    name="magic-fold",
    title="Magic Fold",
    rules_version=1,
    modes=(
        Mode("race", "One race to the Sky Palace, with simulated folds.", PLAYERS, {}),
        Mode(
            "first-game",
            "A short race from the Rainbow Cloud, with the basic cards.",
            PLAYERS,
            {"rainbow_start": True, "basic_only": True},
        ),
        Mode("championship", "Three races, for points.", PLAYERS, {"championship": True}),
        Mode("table", "One race in which people fold real carpets.", PLAYERS, {"table": True}),
    ),
    options_model=RaceOptions,
    components_model=RaceSet,
    data_file=Path(__file__).parent / "data" / "race.toml",
    moves=MOVES,
    new_state=Race,
    smart_bot=RaceBot,
    render=render,
    open_hands=True,
)
