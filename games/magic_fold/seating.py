"""Whose fold is whose in a photo of the table, by where each player's fold lay before."""

import math
from collections.abc import Mapping, Sequence

Point = tuple[float, float]
"""A place in a photo, as shares of its width and height."""

# Our choices, not measurements. Players' folds lie some 0.3 to 0.5 of the photo apart.
FARTHEST_DRIFT = 0.2
CLEAR_LEAD = 2.0
"""Any other player, and any other fold, must be this many times as far."""


def seats_of_folds(
    folds: Sequence[Point], last_seen: Mapping[int, Point], players: int
) -> list[int | None]:
    """The seat that each fold belongs to, or None where the table has to be asked.

    More strange folds than players not yet seen hint that the photo was taken from elsewhere, and
    then no tie is trusted.
    """
    seats = [_owner(index, folds, last_seen) for index in range(len(folds))]
    strays = seats.count(None)
    newcomers = players - len(last_seen)
    return seats if strays <= newcomers else [None] * len(folds)


def _owner(index: int, folds: Sequence[Point], last_seen: Mapping[int, Point]) -> int | None:
    fold = folds[index]
    for seat, point in last_seen.items():
        drift = math.dist(fold, point)
        rivals = [math.dist(fold, other) for who, other in last_seen.items() if who != seat]
        rivals += [math.dist(other, point) for place, other in enumerate(folds) if place != index]
        if drift <= FARTHEST_DRIFT and all(CLEAR_LEAD * drift < rival for rival in rivals):
            return seat
    return None
