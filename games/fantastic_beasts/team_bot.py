"""A co-operative bot: collect what the team lacks, and gather once the team can pay."""

import heapq
import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from magicfold.games.fantastic_beasts.bill import shortfall
from magicfold.games.fantastic_beasts.components import JOKER, BeastsSet
from magicfold.games.fantastic_beasts.moves import (
    END_TURN,
    ROLL,
    Capture,
    Collect,
    Lure,
    Step,
    Summon,
)
from magicfold.games.moves import Move
from magicfold.games.state import View

# Worths are in needed tokens. They were set by judgment, and checked by play.
GATHERING_WORTH = 2.5
JOKER_WORTH = 1.3
SPARE_WORTH = 0.05
CLEARING_WORTH = 0.08
LATE_SHARE = 0.4  # of a card's worth, when it is out of reach this turn and may be gone by the next


class TeamBot:
    def __init__(self, box: BeastsSet) -> None:
        self._box = box

    def __call__(self, view: View, moves: Sequence[Move], rng: random.Random) -> Move:
        if captures := [move for move in moves if isinstance(move, Capture)]:
            return captures[0]
        plan = _Plan(self._box, view)
        return next((move for move in plan.wishes() if move in moves), END_TURN)


class _Plan:
    def __init__(self, box: BeastsSet, view: View) -> None:
        self.board, self.view = box.board, view
        self.seat: int = view["seat"]
        self.squares: list[int] = [player["square"] for player in view["players"]]
        self.purses = [Counter(player["tokens"]) for player in view["players"]]
        self.here = self.squares[self.seat]
        self.power = view["players"][self.seat]["power"]["kind"]
        self.beasts = [beast for beast in view["beasts"] if beast["square"] is not None]
        self.cost, self.first_step = self._routes()

    def wishes(self) -> list[Move]:
        """The moves that serve the best errand, the most direct first."""
        errands = [*self._collecting(), *self._gathering(), *self._clearing()]
        if not errands:
            return []
        _, square, deeds = max(errands, key=lambda errand: errand[0])
        onward = [Step(self.first_step[square])] if square != self.here else []
        return [*deeds, *onward, ROLL]

    def _routes(self) -> tuple[dict[int, float], dict[int, int]]:
        """The expected actions to stand free on each square, and the first step there."""
        clearing = 6 / (7 - max(1, self.view["needed_roll"]))
        toll = dict.fromkeys(self.view["salem"], clearing)
        arrival: dict[int, float] = {}
        first_step: dict[int, int] = {}
        queue = [(0.0, self.here, self.here)]
        while queue:
            actions, square, first = heapq.heappop(queue)
            if square in arrival:
                continue
            arrival[square], first_step[square] = actions, first
            actions += 0 if self.power == "slip_past" else toll.get(square, 0)
            for to in self.board.steps[square]:
                step = 1 if to in self.board.beside[square] else self.view["apparition_cost"]
                heapq.heappush(queue, (actions + step, to, to if square == self.here else first))
        return {at: actions + toll.get(at, 0) for at, actions in arrival.items()}, first_step

    def _collecting(self) -> list[tuple[float, int, list[Move]]]:
        pool = sum(self.purses, Counter[str]())
        price = sum((Counter(beast["cost"]) for beast in self.beasts), Counter[str]())
        extra = self.view["surcharge"] * len(self.beasts)
        short = shortfall(price, pool, extra)
        errands: list[tuple[float, int, list[Move]]] = []
        for space in self.view["frieze"]:
            color, square = space["color"], space["square"]
            if square is None:
                continue
            helps = shortfall(price, pool + Counter([color]), extra) < short
            worth = (JOKER_WORTH if color == JOKER else 1.0) if helps else SPARE_WORTH
            reaches = self.power == "reach" and square not in self.view["salem"]
            stands = (square, *self.board.beside[square]) if reaches else (square,)
            stand = min(stands, key=self.cost.__getitem__)
            actions = self.cost[stand] + 1
            if actions > self.view["actions"]:
                worth *= 0 if color == "red" else LATE_SHARE
            errands.append((worth / (1 + actions), stand, [Collect(square)]))
        return errands

    def _gathering(self) -> list[tuple[float, int, list[Move]]]:
        """Everyone works out the same party for the same beast, so they meet."""
        parties = [(party, beast) for beast in self.beasts if (party := self._party(beast))]
        if not parties:
            return []

        def walk(entry: tuple[list[int], dict[str, Any]]) -> int:
            distance = self.board.distances(entry[1]["square"])
            return sum(distance[self.squares[seat]] for seat in entry[0])

        party, beast = min(parties, key=walk)
        lair = beast["square"]
        deeds: list[Move] = []
        if self.here == lair:
            deeds += [Summon(seat) for seat in party]
        elif all(self.squares[seat] == self.here for seat in party):
            deeds.append(Lure(beast["name"]))
        if self.seat not in party and self.power != "summon":
            return []
        return [(GATHERING_WORTH / (4 + self.cost[lair] / 2), lair, deeds)]

    def _party(self, beast: dict[str, Any]) -> list[int]:
        """The fewest and nearest players who can pay together, or nobody."""

        def can_pay(seats: list[int]) -> bool:
            pool = sum((self.purses[seat] for seat in seats), Counter[str]())
            return not shortfall(beast["cost"], pool, self.view["surcharge"])

        party = list(range(len(self.squares)))
        if not can_pay(party):
            return []
        distance = self.board.distances(beast["square"])
        for seat in sorted(party, key=lambda seat: -distance[self.squares[seat]]):
            if can_pay(fewer := [other for other in party if other != seat]):
                party = fewer
        return party

    def _clearing(self) -> list[tuple[float, int, list[Move]]]:
        return [(CLEARING_WORTH / (1 + self.cost[at]), at, []) for at in self.view["salem"]]
