"""The shared suite: every game, in every mode, at every player count."""

import pytest

from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.conformance import check_game


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_mode_and_player_count_keeps_the_interface(name):
    game = find_game(name)
    for number, mode in enumerate(game.modes):
        for players in mode.players:
            match = check_game(game, game.options(players, mode.name), 10 * number + players)
            assert match.state.result.summary
