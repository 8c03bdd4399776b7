"""Bots at play: seating them, and their turns in a state or a match."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from magicfold.errors import MagicfoldError
from magicfold.games.bots import BOT_KINDS, Bot, Player, SeatView, at_random, bot_name, checked
from magicfold.games.data_file import Components
from magicfold.games.game import AnyGame, Options
from magicfold.games.match import MAX_MOVES, Match
from magicfold.games.moves import Move
from magicfold.games.search import search
from magicfold.games.state import State
from magicfold.words import sentences, technical, tr


def seat_bots(
    game: AnyGame, options: Options, components: Components, bots: Sequence[str | Bot | None]
) -> dict[int, Player]:
    return {
        seat: _player(game, options, components, bot)
        for seat, bot in enumerate(bots)
        if bot is not None
    }


def _player(game: AnyGame, options: Options, components: Components, bot: str | Bot) -> Player:
    game.check_bot(bot_name(bot))
    if not isinstance(bot, str):
        return checked(bot)
    if bot not in BOT_KINDS:
        raise MagicfoldError(
            sentences(
                tr(
                    "The bot {bot} is somebody's own, and no saved match brings its code along.",
                    bot=bot,
                ),
                technical(tr("Name it again: magicfold play --resume FILE --bot {bot}", bot=bot)),
            ),
            code="unknown_bot",
        )
    if bot == "smart":
        smart = game.smart_bot(options, components)
        return lambda state, seat, moves, rng: smart(state.view(seat), moves, rng)
    if bot == "search" and (guide := game.guide):
        return lambda state, seat, moves, rng: search(guide, SeatView(state, seat), moves, rng)
    return at_random


def play_out(state: State, bots: Mapping[int, Player], rng: random.Random) -> int:
    """Let bots play a state as far as they can, and count their moves."""
    for count in range(MAX_MOVES):
        if (turn := next_bot_move(state, bots, rng)) is None:
            return count
        state.advance(*turn)
    return MAX_MOVES


def play_bots(match: Match) -> None:
    """Make the bots' moves, until the match ends or waits for people alone."""
    kinds = [match.own_bots.get(seat, name) for seat, name in enumerate(match.bots)]
    bots = seat_bots(match.game, match.options, match.components, kinds)
    while bots and (turn := next_bot_move(match.state, bots, _luck(match))):
        match.play(*turn)


def may_hint(match: Match, seat: int) -> bool:
    """People who play a strict match against each other get no help."""
    is_contest = match.strict and len(match.people) > 1
    return bool(match.game.guide) and not is_contest and len(match.state.choices(seat)) > 1


def hint(match: Match, seat: int) -> Move:
    """The move that the search bot would make in that seat, from the seat's view alone."""
    return ask_for_hint(match, seat)()


def ask_for_hint(match: Match, seat: int) -> Callable[[], Move]:
    """The search for a hint, which no longer needs the match and so holds up nobody's move."""
    match.game.check_bot("search")
    if not match.game.guide or seat not in range(len(match.names)) or not may_hint(match, seat):
        raise MagicfoldError(
            tr("A hint needs a choice of moves, and no other person in a strict match."),
            code="no_hint",
        )
    view, moves = SeatView(match.state, seat), match.state.choices(seat)
    return partial(search, match.game.guide, view, moves, _luck(match))


def next_bot_move(
    state: State, bots: Mapping[int, Player], rng: random.Random
) -> tuple[int, Move] | None:
    if state.result is not None:
        return None
    if happening := state.unprompted(bots, rng):
        return happening
    for seat in state.to_move():
        if bot := bots.get(seat):
            moves = state.choices(seat)
            return seat, rng.choice(moves) if len(moves) == 1 else bot(state, seat, moves, rng)
    return None


def _luck(match: Match) -> random.Random:
    """Seeded by the position, so that a resumed or undone match goes on in the same way."""
    return random.Random(f"{match.seed}/{len(match.steps)}")
