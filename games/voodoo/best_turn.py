"""The exact worth of every bag of dice for one hand, through all the rerolls that are left."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from magicfold.games.voodoo.components import Dice
from magicfold.games.voodoo.dice import in_order, without

Worths = NDArray[np.float64]
"""One for each bag, and last minus infinity, for a bag that cannot be."""


class Purchase(NamedTuple):
    """Something that dice can buy once."""

    needs: Dice
    wilds: int
    worth: float


class _Bags:
    """All bags of up to so many dice, numbered from the smallest."""

    def __init__(self, faces: Dice, most: int) -> None:
        self.faces = faces
        by_size = [list(combinations_with_replacement(sorted(faces), n)) for n in range(most + 1)]
        bags = [bag for same_size in by_size for bag in same_size]
        self.number: dict[Dice | None, int] = {bag: place for place, bag in enumerate(bags)}
        self.of_size = [slice(self.number[same[0]], self.number[same[-1]] + 1) for same in by_size]
        self.less = np.array(
            [[*(self.number.get(without(bag, (face,)), -1) for bag in bags), -1] for face in faces]
        )
        self.more = np.array(
            [[self.number.get(in_order(bag, [face]), -1) for bag in bags] for face in faces]
        )


_bags = lru_cache(maxsize=8)(_Bags)


class BestTurn:
    def __init__(self, purchases: Sequence[Purchase], faces: Dice, most_dice: int) -> None:
        self._bags = bags = _bags(faces, most_dice)
        spent = np.zeros(len(bags.number) + 1)
        spent[-1] = -np.inf
        for needs, wilds, worth in purchases:
            rest = spent
            for _ in range(wilds):
                rest = rest[bags.less].max(axis=0)
            for face in needs:
                rest = rest[bags.less[faces.index(face)]]
            spent = np.maximum(spent, rest + worth)
        self._spent: Worths = spent
        self._rolled: dict[tuple[int, int], Worths] = {}

    def spending(self, dice: Dice) -> float:
        """The most that a finished bag buys."""
        return float(self._spent[self._bags.number[dice]])

    def rolling(self, kept: Dice, size: int, rerolls: int | None) -> float:
        """What to expect from rolling a bag up to `size` dice, with so many rerolls after that."""
        rerolls = size - 1 if rerolls is None else min(rerolls, size - 1)
        return float(self._rolling(size, rerolls)[self._bags.number[kept]])

    def _rolling(self, size: int, rerolls: int) -> Worths:
        if (size, rerolls) not in self._rolled:
            bags, worths = self._bags, self._spent.copy()
            if rerolls > 0:
                best = self._rolling(size - 1, rerolls - 1).copy()
                best[bags.of_size[size - 1].start :] = -np.inf  # One die goes, and one is rolled.
                for same in bags.of_size[1 : size + 1]:
                    best[same] = np.maximum(best[same], best[bags.less[:, same]].max(axis=0))
                worths = np.maximum(worths, best)
            for same in reversed(bags.of_size[:size]):
                worths[same] = worths[bags.more[:, same]].sum(axis=0) / len(bags.faces)
            self._rolled[size, rerolls] = worths
        return self._rolled[size, rerolls]


best_turn = lru_cache(maxsize=256)(BestTurn)
