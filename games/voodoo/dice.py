"""Handfuls of ingredient dice: what is in one, and what a roll may bring."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

from magicfold.games.voodoo.components import Dice
from magicfold.words import component, joined, trc

_CACHED = 50_000  # above the count of all pairs of a bag and a cost in our own set


def in_order(*handfuls: Iterable[str]) -> Dice:
    return tuple(sorted(die for handful in handfuls for die in handful))


@lru_cache(maxsize=_CACHED)
def without(dice: Dice, spent: Dice) -> Dice | None:
    """What is left after spending some dice, or None if they are not all there."""
    left = list(dice)
    for die in spent:
        if die not in left:
            return None
        left.remove(die)
    return tuple(left)


@lru_cache(maxsize=_CACHED)
def picks(dice: Dice, count: int) -> tuple[Dice, ...]:
    """The different ways to pick some of the dice."""
    return tuple(sorted(set(combinations(dice, count))))


@lru_cache(maxsize=_CACHED)
def wild_payments(dice: Dice, needs: Dice, wilds: int) -> tuple[Dice, ...]:
    """The ways to pay a cost's wilds once its named dice are paid. Empty if it cannot be paid."""
    left = without(dice, needs)
    return () if left is None else picks(left, wilds)


def keeps(dice: Dice, *, free: bool = False) -> list[Dice]:
    """What may be kept in a reroll: a die is given up unless it is free, and one must be rolled."""
    most = len(dice) - (1 if free else 2)
    return [kept for count in range(most + 1) for kept in picks(dice, count)]


@lru_cache(maxsize=_CACHED)
def outcomes(kept: Dice, rolled: int, faces: Dice) -> tuple[tuple[Dice, int], ...]:
    """Each bag that a roll may give, with its count among the len(faces) ** rolled rolls."""
    return tuple(
        (in_order(kept, roll), factorial(rolled) // prod(map(factorial, Counter(roll).values())))
        for roll in combinations_with_replacement(faces, rolled)
    )


@lru_cache(maxsize=_CACHED)
def spoken(dice: Dice) -> str:
    return joined(map(component, dice)) if dice else trc("dice", "nothing")
