import pytest

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, seed_test

from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.environment import env
from magicfold.games.moves import IllegalMove

MODES = [(name, mode.name) for name in GAME_NAMES for mode in find_game(name).modes]


# PettingZoo advises against observations with an action mask, except in its own classic games.
@pytest.mark.filterwarnings("ignore:Observation:UserWarning")
@pytest.mark.parametrize(("name", "mode"), MODES)
def test_every_game_and_mode_passes_pettingzoos_own_tests(name, mode):
    api_test(env(name, 4, mode=mode), num_cycles=40)
    seed_test(lambda: env(name, 4, mode=mode), num_cycles=20)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_an_episode_ends_with_the_winners_rewarded(name):
    game = env(name, 3, render_mode="ansi")
    game.reset(seed=1)
    rewards = {}
    for number, agent in enumerate(game.agent_iter()):
        observation, rewards[agent], terminated, truncated, _ = game.last()
        legal = observation["action_mask"].nonzero()[0]
        game.step(None if terminated or truncated else legal[number % len(legal)])
    result = game.unwrapped.table.result
    assert result.finished
    assert rewards == {f"player_{s}": 1 if s in result.winners else -1 for s in range(3)}
    assert "Player 1" in game.render()


def test_a_masked_action_is_refused():
    game = env("fairy-tale", 2)
    game.reset(seed=1)
    with pytest.raises(IllegalMove):
        game.step(game.last()[0]["action_mask"].argmin())
