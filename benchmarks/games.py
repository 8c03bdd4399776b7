"""Random moves a second for each game on one core, beside a PettingZoo classic card game.

    python benchmarks/games.py [GAME...] [--seconds 2]

Times are CPU time, and include dealing each game. "Engine" lists the legal moves and makes one.
"As an environment" also builds an observation and a mask at every move, as PettingZoo's game does.
That game needs `pip install "pettingzoo[classic]"`.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.environment import env
from magicfold.games.game import AnyGame, Options
from magicfold.games.simulation import simulate

PLAYERS = 4
TARGET = 20_000


def per_second(play: Callable[[int], int], seconds: float) -> float:
    """`play` takes a seed, plays, and returns its number of moves."""
    play(0)
    moves = seed = 0
    start = time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        seed += 1
        moves += play(seed)
    return moves / elapsed


def engine_moves(game: AnyGame, options: Options, seed: int) -> int:
    return simulate(game, options, games=1, seed=seed).moves


def environment_moves(environment: Any, seed: int) -> int:
    rng = random.Random(seed)
    environment.reset(seed=seed)
    moves = 0
    for _ in environment.agent_iter():
        observation, _, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            environment.step(None)
        else:
            environment.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
            moves += 1
    return moves


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAME_NAMES)
    parser.add_argument("--seconds", type=float, default=2.0, help="CPU time for each figure")
    arguments = parser.parse_args()

    print(
        f"{f'Random moves a second, {PLAYERS} players':<38}{'Engine':>9}{'As an environment':>20}"
    )
    slowest = float("inf")
    for game in map(find_game, arguments.games):
        for mode in game.modes:
            options = game.options(PLAYERS, mode.name)
            if getattr(options, "table", False):
                continue  # With bots in every seat, this is the plain race again.
            engine = per_second(partial(engine_moves, game, options), arguments.seconds)
            environment = env(game.name, PLAYERS, mode=mode.name)
            wrapped = per_second(partial(environment_moves, environment), arguments.seconds)
            print(f"{f'{game.name} {mode.name}':<38}{engine:>9,.0f}{wrapped:>20,.0f}")
            slowest = min(slowest, engine)
    try:
        from pettingzoo.classic import texas_holdem_v4
    except ImportError:
        print('For the comparison: pip install "pettingzoo[classic]"')
    else:
        rival = texas_holdem_v4.env(num_players=PLAYERS)
        speed = per_second(partial(environment_moves, rival), arguments.seconds)
        print(f"{'PettingZoo texas_holdem_v4':<38}{'':>9}{speed:>20,.0f}")
    print(f"The slowest engine makes {slowest:,.0f} moves a second. The target is {TARGET:,}.")
    return int(slowest < TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
