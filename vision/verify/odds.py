"""Several looks at one thing err alike, so their odds are averaged and never added up."""

import numpy as np

from magicfold.models.pixels import Array

_LEAST_CHANCE = 1e-5  # no single look rules anything out


def mean_odds(chances: Array) -> Array:
    """Looks × outcomes to outcomes."""
    mean: Array = np.exp(np.log(np.maximum(chances, _LEAST_CHANCE)).mean(0))
    return mean / float(mean.sum())


def mean_chance(chances: Array) -> float:
    """Of one event."""
    return float(mean_odds(np.column_stack([chances, 1 - chances]))[0])
