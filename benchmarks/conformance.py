"""The shared suite on many random games, spread evenly over every mode and player count.

    python benchmarks/conformance.py [GAME...] [--games 10000] [--probes 1]

Every game is played to its end with its components counted after each move, then replayed from
its seed. At `--probes` random points of each, the suite also checks views for secrets, refusals,
saving, loading and undo.
"""

import argparse
import time

from magicfold.api.cli.output import progress
from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.conformance import check_game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=GAME_NAMES, metavar="GAME")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--probes", type=int, default=1)
    arguments = parser.parse_args()

    for game in map(find_game, arguments.names):
        setups = [game.options(count, mode.name) for mode in game.modes for count in mode.players]
        finished = moves = 0
        start = time.process_time()
        with progress(game.title, arguments.games) as advance:
            for seed in range(arguments.games):
                options = setups[seed % len(setups)]
                try:
                    match = check_game(game, options, seed, probes=arguments.probes)
                except Exception as error:
                    error.add_note(f"In {game.name}, with the seed {seed} and {options!r}")
                    raise
                finished += match.state.result is not None and match.state.result.finished
                moves += len(match.steps)
                advance()
        print(
            f"{game.name}: {arguments.games:,} games in {len(setups)} set-ups kept every promise; "
            f"{finished:,} finished before any cap; {moves:,} moves; "
            f"{time.process_time() - start:.0f} s of CPU"
        )


if __name__ == "__main__":
    main()
