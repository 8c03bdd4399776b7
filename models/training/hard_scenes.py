"""Draws the stored scenes on which a net last did badly more often than those it has mastered."""

import numpy as np
from numpy.random import Generator

from magicfold.models.pixels import Array

# Weights, as multiples of the mean loss. Without a ceiling, scenes that nobody could read would
# take over; without a floor, easy ones would be forgotten.
_FLOOR, _UNSEEN, _CEILING = 0.25, 2.0, 4.0


class HardScenes:
    """Knows each scene by its place in a list of `total`."""

    def __init__(self, total: int) -> None:
        self._losses = np.full(total, np.nan)

    def draw(self, rng: Generator, count: int) -> Array:
        seen = self._losses[~np.isnan(self._losses)]
        relative = self._losses / (seen.mean() if seen.size else 1)
        weights = np.nan_to_num(relative, nan=_UNSEEN).clip(_FLOOR, _CEILING)
        return rng.choice(len(weights), count, p=weights / weights.sum())

    def note(self, places: Array, losses: Array) -> None:
        self._losses[places] = np.nanmean([self._losses[places], losses], 0)
