"""Fantastic Beasts on the game interface."""

from collections.abc import Sequence
from pathlib import Path

from magicfold.games.chance import Chance
from magicfold.games.fantastic_beasts.components import MAX_PLAYERS, BeastsSet
from magicfold.games.fantastic_beasts.moves import MOVES
from magicfold.games.fantastic_beasts.options import BeastsOptions
from magicfold.games.fantastic_beasts.race import RaceState
from magicfold.games.fantastic_beasts.race_bot import RaceBot
from magicfold.games.fantastic_beasts.race_guide import RaceGuide
from magicfold.games.fantastic_beasts.team import TeamState
from magicfold.games.fantastic_beasts.team_bot import TeamBot
from magicfold.games.fantastic_beasts.team_guide import TeamGuide
from magicfold.games.fantastic_beasts.text import render
from magicfold.games.game import Game, Mode, SmartBot
from magicfold.games.state import State
from magicfold.words import tr

_LEVELS = {
    "learning": tr("Roll, move and turn a token. The first to find three beasts wins."),
    "apprentice": tr("Gather resources and cast spells. The first to pay for two beasts wins."),
    "certified": tr("Capture the beasts together, before the Second Salemers expose you."),
}


def _new_state(
    options: BeastsOptions, box: BeastsSet, names: Sequence[str], chance: Chance
) -> State:
    kind = TeamState if options.level == "certified" else RaceState
    return kind(options, box, names, chance)


def _smart_bot(options: BeastsOptions, box: BeastsSet) -> SmartBot:
    return TeamBot(box) if options.level == "certified" else RaceBot(box)


def _guide(start: RaceState | TeamState, seat: int) -> RaceGuide | TeamGuide:
    return TeamGuide(start, seat) if isinstance(start, TeamState) else RaceGuide(start, seat)


GAME = Game(
    name="fantastic-beasts",
    title=tr("Fantastic Beasts"),
    rules_version=2,
    modes=tuple(
        Mode(level, text, range(2, MAX_PLAYERS + 1), {"level": level}, level == "certified")
        for level, text in _LEVELS.items()
    ),
    options_model=BeastsOptions,
    components_model=BeastsSet,
    data_file=Path(__file__).parent / "data" / "box.toml",
    moves=MOVES,
    new_state=_new_state,
    smart_bot=_smart_bot,
    render=render,
    guide=_guide,
)
