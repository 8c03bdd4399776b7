"""The search bot against smart ones, with seats rotated, and its CPU time for a move.

    python benchmarks/bots.py [fairy-tale] [voodoo] [apprentice] [--games N]

It fails unless the search wins beyond the 95% interval of its fair share, and 60% in Fairy Tale.
"""

import argparse
import random
import statistics
import time
from collections.abc import Sequence

from magicfold.games.bots import SeatView
from magicfold.games.catalog import find_game
from magicfold.games.moves import Move
from magicfold.games.search import search
from magicfold.games.simulation import simulate

SEED = 1
MOST_SECONDS = 0.3
# The game, its mode, the players, the games, and the least win rate.
CONTESTS = {
    "fairy-tale": ("fairy-tale", "basic", 2, 400, 0.6),
    "voodoo": ("voodoo", "standard", 3, 2700, 0.0),
    "apprentice": ("fantastic-beasts", "apprentice", 2, 400, 0.0),
}


def contest(title: str, games: int | None) -> bool:
    name, mode, players, usual_games, least = CONTESTS[title]
    game, seconds = find_game(name), []

    def timed(view: SeatView, moves: Sequence[Move], rng: random.Random) -> Move:
        assert game.guide is not None
        start = time.process_time()
        move = search(game.guide, view, moves, rng)
        seconds.append(time.process_time() - start)
        return move

    played = simulate(
        game,
        game.options(players, mode),
        games=games or usual_games,
        seed=SEED,
        bots=[timed, *["smart"] * (players - 1)],
        rotate=True,
        jobs=1,
    )
    for bot, record in zip(["search", *played.bots[1:]], played.by_bot, strict=True):
        low, high = record.interval
        print(
            f"{title:<12}{bot:<8}{record.wins:>4} of {record.games}  {record.win_rate:.1%} "
            f"({low:.1%} to {high:.1%}), mean score {record.mean_score:.1f}"
        )
    print(f"{title:<12}a move: {statistics.fmean(seconds):.3f} s, at most {max(seconds):.3f} s")
    own = played.by_bot[0]
    return own.interval[0] > 1 / players and own.win_rate >= least and max(seconds) < MOST_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contests", nargs="*", default=list(CONTESTS))
    parser.add_argument("--games", type=int)
    arguments = parser.parse_args()
    passed = [contest(title, arguments.games) for title in arguments.contests]
    return int(not all(passed))


if __name__ == "__main__":
    raise SystemExit(main())
