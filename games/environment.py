"""Any of the games as a PettingZoo environment. It needs `pip install magicfold[pettingzoo]`."""

import random
from typing import Any

from magicfold.errors import MagicfoldError
from magicfold.games.catalog import find_game
from magicfold.games.data_file import Components
from magicfold.games.moves import IllegalMove

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The PettingZoo adapter needs an extra: pip install "magicfold[pettingzoo]"',
        name=error.name,
    ) from error

RENDER_MODES = ("ansi", "human")
_FEATURE_RANGE = np.iinfo(np.int16)


def env(
    game: str,
    players: int = 4,
    *,
    mode: str | None = None,
    components: Components | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> Any:
    """A turn-by-turn (AEC) environment. Action `n` is the move `env.unwrapped.moves[n]`."""
    return OrderEnforcingWrapper(GameEnv(game, players, mode, components, render_mode, options))


class GameEnv(AECEnv):  # type: ignore[misc]
    """Seats that move at once take turns here, and see nothing of each other's choices.

    At the end a winner gets 1 and all others -1. A game that hits its cap on turns is truncated.
    """

    def __init__(
        self,
        game: str,
        players: int,
        mode: str | None,
        components: Components | None,
        render_mode: str | None,
        options: dict[str, Any],
    ) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise MagicfoldError(f"The render modes are {' and '.join(RENDER_MODES)}.")
        self.game = find_game(game)
        self.options = self.game.options(players, mode, **options)
        self.components = components
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self.game.name.replace('-', '_')}_v{self.game.rules_version}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._rng = random.Random()
        self.table = self.game.start(self.options, components=components)
        self.moves = tuple(self.table.possible_moves())
        self._actions = {move: action for action, move in enumerate(self.moves)}
        size = len(self.table.features(0))
        self.action_spaces = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(_FEATURE_RANGE.min, _FEATURE_RANGE.max, (size,), np.int16),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(int(seed))
        deal = self._rng.getrandbits(52)
        self.table = self.game.start(self.options, deal, components=self.components)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._settle()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.moves), np.int8)
        if agent == self.agent_selection and self.table.result is None:
            mask[[self._actions[move] for move in self.table.choices(seat)]] = 1
        return {"observation": np.array(self.table.features(seat), np.int16), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self.moves):
            raise IllegalMove(f"An action is a number from 0 to {len(self.moves) - 1}.")
        self.table.apply(self.possible_agents.index(agent), self.moves[action])
        self._settle()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = self.game.render(self.table.view(None))
        if self.render_mode == "human":
            print(text)
            return None
        return text

    def close(self) -> None:
        """There is nothing to release."""

    def _settle(self) -> None:
        """Let things happen that no agent decides, then select the next agent or pay out."""
        table, seats = self.table, range(self.table.players)
        while table.result is None and (happening := table.unprompted(seats, self._rng)):
            table.advance(*happening)
        if (result := table.result) is None:
            self.agent_selection = self.possible_agents[table.to_move()[0]]
            return
        for seat, agent in enumerate(self.possible_agents):
            if result.finished:
                self.rewards[agent] = 1.0 if seat in result.winners else -1.0
            self.terminations[agent] = result.finished
            self.truncations[agent] = not result.finished
            self.infos[agent] = {"score": result.scores[seat]}
        self._accumulate_rewards()
