"""Bots at play: their turns in a match, and many whole games for win rates."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from magicfold.errors import LimitError, MagicfoldError
from magicfold.games.bots import Bot, RandomBot
from magicfold.games.data_file import Components
from magicfold.games.game import AnyGame, Options
from magicfold.games.match import BOT_KINDS, MAX_MOVES, Match
from magicfold.games.moves import Move
from magicfold.games.state import State

MAX_GAMES = 1_000_000


@dataclass(frozen=True)
class Tally:
    """Totals over many games. A shared win counts for each winner."""

    bots: tuple[str, ...]
    games: int
    finished: int
    moves: int
    wins: tuple[int, ...]
    no_winner: int
    """Finished games that no seat won: the Shadow Rider did, or the team lost."""
    mean_scores: tuple[float, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "finished": self.finished,
            "moves": self.moves,
            "no_winner": self.no_winner,
            "seats": [
                {
                    "seat": seat,
                    "bot": bot,
                    "wins": self.wins[seat],
                    "win_rate": self.wins[seat] / self.games,
                    "mean_score": round(self.mean_scores[seat], 2),
                }
                for seat, bot in enumerate(self.bots)
            ],
        }


def simulate(
    game: AnyGame,
    options: Options,
    *,
    games: int = 100,
    seed: int = 0,
    bots: Sequence[str] | None = None,
    components: Components | None = None,
    on_game: Callable[[State], None] | None = None,
) -> Tally:
    """Play whole games between bots, by default random ones. `on_game` sees each final state."""
    if not 1 <= games <= MAX_GAMES:
        raise LimitError(f"Simulate 1 to {MAX_GAMES:,} games, not {games:,}.", code="bad_count")
    kinds = tuple(bots or ["random"] * options.players)
    if len(kinds) != options.players or not set(kinds) <= set(BOT_KINDS):
        raise MagicfoldError(
            f"Name a bot ({' or '.join(BOT_KINDS)}) for each of the {options.players} seats, "
            f"not: {', '.join(kinds)}.",
            code="unknown_bot",
        )
    options = options.with_bots(range(options.players))
    seated = seat_bots(game, options, components or game.own_components, kinds)
    rng = random.Random(seed)
    finished = moves = no_winner = 0
    wins, scores = [0] * options.players, [0] * options.players
    for _ in range(games):
        state = game.start(options, rng.getrandbits(52), components=components)
        moves += play_out(state, seated, rng)
        if (result := state.result) is not None:
            finished += result.finished
            no_winner += result.finished and not result.winners
            scores = [total + score for total, score in zip(scores, result.scores, strict=True)]
            for winner in result.winners:
                wins[winner] += 1
        if on_game:
            on_game(state)
    means = tuple(total / games for total in scores)
    return Tally(kinds, games, finished, moves, tuple(wins), no_winner, means)


def seat_bots(
    game: AnyGame, options: Options, components: Components, kinds: Sequence[str | None]
) -> dict[int, Bot]:
    return {
        seat: game.smart_bot(options, components) if kind == "smart" else RandomBot()
        for seat, kind in enumerate(kinds)
        if kind is not None
    }


def play_out(state: State, bots: Mapping[int, Bot], rng: random.Random) -> int:
    """Let bots play a state as far as they can, and count their moves."""
    for count in range(MAX_MOVES):
        if (turn := next_bot_move(state, bots, rng)) is None:
            return count
        state.advance(*turn)
    return MAX_MOVES


def play_bots(match: Match) -> None:
    """Make the bots' moves, until the match ends or waits for people alone."""
    bots = seat_bots(match.game, match.options, match.components, match.bots)
    while bots:
        # Seeded by the position, so that a resumed or undone match goes on in the same way.
        rng = random.Random(f"{match.seed}/{len(match.steps)}")
        if (turn := next_bot_move(match.state, bots, rng)) is None:
            return
        match.play(*turn)


def next_bot_move(
    state: State, bots: Mapping[int, Bot], rng: random.Random
) -> tuple[int, Move] | None:
    if state.result is not None:
        return None
    if happening := state.unprompted(bots, rng):
        return happening
    for seat in state.to_move():
        if bot := bots.get(seat):
            moves = state.choices(seat)
            if len(moves) == 1 or isinstance(bot, RandomBot):  # No need to build a view.
                return seat, rng.choice(moves)
            return seat, bot.choose(state.view(seat), moves, rng)
    return None
