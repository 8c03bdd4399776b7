"""The search bot: it imagines the hidden cards and the luck many times, and tries its moves."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from magicfold.games.bots import SeatView
from magicfold.games.moves import Move
from magicfold.games.state import State

PLAYOUTS = 36  # for one move. It is a count and not a time, so that a seed repeats.
MOST_TRIED = 6
_LONGEST_PLAYOUT = 400  # moves; no guide's horizon is a quarter as far

StateT = TypeVar("StateT", bound=State)


class Guide(ABC, Generic[StateT]):
    """What the search must know of one game, in one unit such as points. It serves one move."""

    margin: ClassVar[float]
    """Moves that seem worse than the best by more than this are not tried."""
    trust: ClassVar[float]
    """How much the first impression of a move counts, beside its playouts."""

    def __init__(self, start: StateT, seat: int) -> None:
        self.start, self.seat = start, seat

    @abstractmethod
    def worths(self, state: StateT, seat: int, moves: Sequence[Move]) -> Sequence[float]:
        """A first impression of each move, from what that seat knows. Playouts follow it."""

    @abstractmethod
    def is_far_enough(self, state: StateT) -> bool:
        """Whether a playout may stop here."""

    @abstractmethod
    def standing(self, state: StateT) -> float:
        """How well the searching seat stands where a playout stopped, or the game ended."""


NewGuide = Callable[[Any, int], Guide[Any]]


def search(
    new_guide: NewGuide,
    view: SeatView,
    moves: Sequence[Move],
    rng: random.Random,
    *,
    playouts: int = PLAYOUTS,
) -> Move:
    """Monte Carlo over the seat's information set, dropping the worse half of the moves in stages.

    All moves meet the same imagined games, so that luck cancels out between them.
    """
    seat, start = view["seat"], view.imagine(rng)
    guide = new_guide(start, seat)
    seems = dict(zip(moves, guide.worths(start, seat, moves), strict=True))
    tried = sorted(moves, key=lambda move: -seems[move])[:MOST_TRIED]
    tried = [move for move in tried if seems[move] >= seems[tried[0]] - guide.margin]
    totals = dict.fromkeys(tried, 0.0)
    stages = math.ceil(math.log2(len(tried)))
    for _ in range(stages):
        for _ in range(max(1, playouts // stages // len(tried))):
            imagined = view.imagine(rng)
            for move in tried:
                totals[move] += _playout(guide, imagined.copy(), move) + guide.trust * seems[move]
        tried = sorted(tried, key=lambda move: -totals[move])[: (len(tried) + 1) // 2]
    return tried[0]


def _playout(guide: Guide[Any], state: State, first: Move) -> float:
    state.advance(guide.seat, first)
    for _ in range(_LONGEST_PLAYOUT):
        if state.result is not None or guide.is_far_enough(state):
            break
        seat = state.to_move()[0]
        moves = state.choices(seat)
        worths = guide.worths(state, seat, moves) if len(moves) > 1 else [0.0]
        state.advance(seat, moves[worths.index(max(worths))])
    return guide.standing(state)
