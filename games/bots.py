"""Bots. Any function of a seat's view, its moves and a source of luck is one."""

import random
import traceback
from collections.abc import Callable, Sequence
from typing import Any

from magicfold.errors import MagicfoldError
from magicfold.games.moves import Move
from magicfold.games.state import State
from magicfold.words import joined, tr

BOT_KINDS = ("random", "smart", "search")


class SeatView(dict[str, Any]):
    """A seat's view. It keeps nothing of the real game, and can imagine one that it may be of."""

    def __init__(self, state: State, seat: int) -> None:
        super().__init__(state.view(seat))
        self._seat = seat
        self._like = state.imagine(seat, random.Random(0))

    def imagine(self, rng: random.Random) -> State:
        """A game that looks the same from this seat, with all secrets and luck drawn anew."""
        return self._like.imagine(self._seat, rng)


Bot = Callable[[SeatView, Sequence[Move], random.Random], Move | dict[str, Any]]
"""It should remember nothing between calls: a match may be resumed or undone at any point."""

Player = Callable[[State, int, Sequence[Move], random.Random], Move]
"""A bot in its seat: it stands between the real state and the bot, which never gets that."""


class BotError(MagicfoldError):
    """Somebody's own bot raised an error, or chose what it was not offered."""


def at_random(state: State, seat: int, moves: Sequence[Move], rng: random.Random) -> Move:
    return rng.choice(moves)


def bot_name(bot: str | Bot) -> str:
    """A function goes by what would import it: "package.module:function"."""
    if isinstance(bot, str):
        return bot
    if not callable(bot):
        raise MagicfoldError(
            tr(
                "A bot is a function of (view, moves, rng), or one of {bot_kinds}. This is a "
                "{name}.",
                bot_kinds=joined(BOT_KINDS),
                name=type(bot).__name__,
            ),
            code="unknown_bot",
        )
    named = bot if hasattr(bot, "__qualname__") else type(bot)
    return f"{named.__module__}:{named.__qualname__}"


def checked(bot: Bot) -> Player:
    """Seat somebody's own bot, so that whatever it does wrong is told under its name."""

    def play(state: State, seat: int, moves: Sequence[Move], rng: random.Random) -> Move:
        view, who = (
            SeatView(state, seat),
            f"The bot {bot_name(bot)} in seat {seat}",
        )
        try:
            answer = bot(view, list(moves), rng)
        except (Exception, SystemExit) as error:
            raise BotError(f"{who} {_failure(error)}", code="bot_failed") from error
        kind = (lambda move: move) if isinstance(answer, Move) else Move.to_json
        for move in moves:
            if isinstance(answer, Move | dict) and kind(move) == answer:
                return move
        raise BotError(
            f"{who} chose {answer!r:.200}, which is not among its {len(moves)} moves, "
            f"such as {moves[0]!r}.",
            code="bot_failed",
        )

    return play


def _failure(error: BaseException) -> str:
    _, *inside = traceback.extract_tb(error.__traceback__)
    if not inside and isinstance(error, TypeError):
        return f"must take (view, moves, rng): {error}."
    own = [frame for frame in inside if frame.filename == inside[0].filename]
    place = f" at {own[-1].filename}, line {own[-1].lineno}" if own else ""
    return f"raised {type(error).__name__}{place}: {error}"
