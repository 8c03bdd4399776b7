"""Bots. One is given a seat's view and moves, never the state, so it cannot see a secret."""

import random
from collections.abc import Sequence
from typing import Protocol

from magicfold.games.moves import Move
from magicfold.games.state import View


class Bot(Protocol):
    """A bot remembers nothing between calls: a match may be resumed or undone at any point."""

    def choose(self, view: View, moves: Sequence[Move], rng: random.Random) -> Move: ...


class RandomBot:
    def choose(self, view: View, moves: Sequence[Move], rng: random.Random) -> Move:
        return rng.choice(moves)
