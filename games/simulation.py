"""Many whole games between bots, for win rates."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from magicfold.errors import LimitError, MagicfoldError
from magicfold.games.bots import Bot, bot_name
from magicfold.games.data_file import Components
from magicfold.games.game import AnyGame, Options
from magicfold.games.playing import play_out, seat_bots
from magicfold.games.state import Result
from magicfold.words import joined, tr

MAX_GAMES = 1_000_000
_Z_95 = 1.96
_ALONE_SECONDS = 1.0  # Starting other processes takes about as long, so a short run needs none.
_BATCH_SECONDS = 0.5  # of work that a process is sent at a time


@dataclass(frozen=True)
class WinRecord:
    """How one seat or one bot fared. A shared win counts for each winner."""

    games: int
    wins: int
    mean_score: float

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for few games and for 0 or 100%."""
        wins, games = self.wins, self.games
        center = wins + _Z_95**2 / 2
        spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
        whole = games + _Z_95**2
        return max(0.0, (center - spread) / whole), min(1.0, (center + spread) / whole)

    def to_json(self) -> dict[str, Any]:
        return {
            "wins": self.wins,
            "win_rate": self.win_rate,
            "interval": [round(end, 4) for end in self.interval],
            "mean_score": round(self.mean_score, 2),
        }


@dataclass(frozen=True)
class Simulation:
    """Totals over many games. `by_bot` follows `bots`, wherever rotation seated them."""

    bots: tuple[str, ...]
    rotated: bool
    games: int
    finished: int
    moves: int
    no_winner: int
    """Finished games that no seat won: the Shadow Rider did, or the team lost."""
    by_seat: tuple[WinRecord, ...]
    by_bot: tuple[WinRecord, ...]

    @property
    def wins(self) -> tuple[int, ...]:
        """By seat."""
        return tuple(record.wins for record in self.by_seat)

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "finished": self.finished,
            "moves": self.moves,
            "no_winner": self.no_winner,
            "seats": [
                {"seat": seat, "bot": None if self.rotated else self.bots[seat], **record.to_json()}
                for seat, record in enumerate(self.by_seat)
            ],
            "bots": [
                {"bot": bot, **record.to_json()}
                for bot, record in zip(self.bots, self.by_bot, strict=True)
            ],
        }


class _Played(NamedTuple):
    shift: int
    """How many seats on from its first each bot sat."""
    moves: int
    result: Result | None


@dataclass(frozen=True)
class _Series:
    game: AnyGame
    options: Options
    components: Components
    bots: tuple[str | Bot, ...]
    seed: int
    rotate: bool

    def play(self, numbers: range) -> list[_Played]:
        """Each game has a seed of its own, so it does not matter which process plays it."""
        seated = seat_bots(self.game, self.options, self.components, self.bots)
        played = []
        for number in numbers:
            rng = random.Random(f"{self.seed}/{number}")
            shift = number % len(seated) if self.rotate else 0
            bots = {(seat + shift) % len(seated): bot for seat, bot in seated.items()}
            state = self.game.start(self.options, rng.getrandbits(52), components=self.components)
            moves = play_out(state, bots, rng)
            played.append(_Played(shift, moves, state.result))
        return played

    def all_played(self, games: int, jobs: int | None) -> Iterator[_Played]:
        done, start = 0, time.monotonic()
        while done < games and (jobs == 1 or time.monotonic() - start < _ALONE_SECONDS):
            yield from self.play(range(done, done + 1))
            done += 1
        if done == games:
            return
        from joblib import Parallel, delayed

        size = 1 + int(done * _BATCH_SECONDS / max(time.monotonic() - start, _BATCH_SECONDS))
        batches = (range(first, min(first + size, games)) for first in range(done, games, size))
        pool = Parallel(jobs or -1, batch_size=1, return_as="generator")
        for batch in pool(map(delayed(self.play), batches)):
            yield from batch


def simulate(
    game: AnyGame,
    options: Options,
    *,
    games: int = 100,
    seed: int = 0,
    bots: Sequence[str | Bot] | None = None,
    components: Components | None = None,
    rotate: bool = False,
    jobs: int | None = None,
    progress: Callable[[], None] | None = None,
) -> Simulation:
    """Play whole games between bots, by default random ones, in `jobs` processes or one a core."""
    if not 1 <= games <= MAX_GAMES:
        raise LimitError(
            tr(
                "Simulate 1 to {max_games:,} games, not {games:,}.",
                max_games=MAX_GAMES,
                games=games,
            ),
            code="bad_count",
        )
    if jobs is not None and jobs < 1:
        raise MagicfoldError(tr("Use 1 process or more, not {jobs}.", jobs=jobs), code="bad_count")
    seats = range(options.players)
    bots = tuple(bots or ["random"] * len(seats))
    names = tuple(map(bot_name, bots))
    if len(bots) != len(seats):
        raise MagicfoldError(
            tr(
                "Name a bot for each of the {number} seats, not: {names}.",
                number=len(seats),
                names=joined(names),
            ),
            code="unknown_bot",
        )
    series = _Series(
        game, options.with_bots(seats), components or game.own_components, bots, seed, rotate
    )
    finished = moves = no_winner = 0
    by_seat, by_bot = ([[0, 0] for _ in seats] for _ in range(2))  # wins, and points
    for shift, count, result in series.all_played(games, jobs):
        moves += count
        if result is not None:
            finished += result.finished
            no_winner += result.finished and not result.winners
            for seat in seats:
                for totals in (by_seat[seat], by_bot[seat - shift]):
                    totals[0] += seat in result.winners
                    totals[1] += result.scores[seat]
        if progress:
            progress()

    def records(totals: list[list[int]]) -> tuple[WinRecord, ...]:
        return tuple(WinRecord(games, wins, points / games) for wins, points in totals)

    return Simulation(
        names, rotate, games, finished, moves, no_winner, records(by_seat), records(by_bot)
    )
