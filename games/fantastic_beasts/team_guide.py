"""What the search knows of the co-operative game: it plays the turn out as the smart bot would."""

import random
from collections import Counter
from collections.abc import Sequence

from magicfold.games.fantastic_beasts.bill import shortfall
from magicfold.games.fantastic_beasts.moves import Pay
from magicfold.games.fantastic_beasts.team_bot import TeamBot
from magicfold.games.fantastic_beasts.team_table import TeamTable
from magicfold.games.moves import Move
from magicfold.games.search import Guide

# In needed tokens. They were set by judgment, and checked by play.
CAPTURE = 3.0
FRIEZE_TOKEN = 1.0
SALEM_TOKEN = 0.15
STEP = 0.2  # of each player, to a beast that the team can pay for
END = 30.0


class TeamGuide(Guide[TeamTable]):
    margin = 1.0
    trust = 0.5

    def __init__(self, start: TeamTable, seat: int) -> None:
        super().__init__(start, seat)
        self._smart, self._rng = TeamBot(start.box), random.Random(0)

    def worths(self, state: TeamTable, seat: int, moves: Sequence[Move]) -> Sequence[float]:
        usual = self._smart(state.view(seat), moves, self._rng)
        return [-END if isinstance(move, Pay) else float(move == usual) for move in moves]

    def is_far_enough(self, state: TeamTable) -> bool:
        return state.active != self.seat

    def standing(self, state: TeamTable) -> float:
        if state.result is not None:
            return END if state.result.winners else -END
        pool, extra = sum(state.purses, Counter[str]()), state.menace("dearer_captures")
        prices = {beast: state.box.beast[beast].price for beast in state.beasts}
        whole = sum(map(Counter, prices.values()), Counter[str]())
        walks = [
            sum(state.box.board.distances(state.beasts[beast])[pawn] for pawn in state.pawns)
            for beast, price in prices.items()
            if not shortfall(price, pool, extra)
        ]
        return -(
            shortfall(whole, pool, extra * len(prices))
            + CAPTURE * len(prices)
            + min([CAPTURE, *(STEP * walk for walk in walks)])
            + FRIEZE_TOKEN * state.salem_frieze
            + SALEM_TOKEN * len(state.salem)
        )
