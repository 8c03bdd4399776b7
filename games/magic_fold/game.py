"""The Magic Fold race on the game interface."""

from collections.abc import Sequence
from pathlib import Path

from magicfold.games.chance import Chance
from magicfold.games.game import Game, Mode
from magicfold.games.magic_fold.bot import FoldingBot
from magicfold.games.magic_fold.box_race import BoxRace
from magicfold.games.magic_fold.components import RaceSet
from magicfold.games.magic_fold.moves import MOVES
from magicfold.games.magic_fold.options import FULL_TABLE, RaceOptions
from magicfold.games.magic_fold.state import Race
from magicfold.games.magic_fold.views import render
from magicfold.words import tr

PLAYERS = range(2, FULL_TABLE + 1)


def _new_state(options: RaceOptions, box: RaceSet, names: Sequence[str], chance: Chance) -> Race:
    only_bots = len(options.simulated) == len(names)
    kind = BoxRace if options.own_cards and not only_bots else Race
    return kind(options, box, names, chance)


GAME = Game(
    name="magic-fold",
    title=tr("Magic Fold"),
    rules_version=3,
    modes=(
        Mode("race", tr("One race to the Sky Palace, with simulated folds."), PLAYERS, {}),
        Mode(
            "first-game",
            tr("A short race from the Rainbow Cloud, with the basic cards."),
            PLAYERS,
            {"rainbow_start": True, "basic_only": True},
        ),
        Mode("championship", tr("Three races, for points."), PLAYERS, {"championship": True}),
        Mode("table", tr("One race in which people fold real carpets."), PLAYERS, {"table": True}),
        Mode(
            "box",
            tr("One race with real carpets and the box's own cards and board, judged each round."),
            PLAYERS,
            {"table": True, "own_cards": True},
        ),
        Mode(
            "kit",
            tr("As box, but it keeps places on the track that magicfold prints."),
            PLAYERS,
            {"table": True, "own_cards": True, "printed_track": True},
        ),
    ),
    options_model=RaceOptions,
    components_model=RaceSet,
    data_file=Path(__file__).parent / "data" / "race.toml",
    moves=MOVES,
    new_state=_new_state,
    smart_bot=FoldingBot,
    render=render,
    open_hands=True,
)
