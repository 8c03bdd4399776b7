"""Names straightened cells after the enrolled pictures, and measures how sure each name is."""

from dataclasses import dataclass

import numpy as np

from magicfold.icon import Icon
from magicfold.models.loader import embed, weigh
from magicfold.models.measures import LINEUP, SYMBOL
from magicfold.models.pixels import Array
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.identify.pairs import pair_up


@dataclass(frozen=True, eq=False)
class Identity:
    """What one cell looks like."""

    icons: tuple[Icon, ...]  # all of the carpet's, likeliest first
    behind: Array  # for each, its log odds behind the first
    similarity: float  # of the first icon's symbol, by the identifier
    lineup: float  # of the first icon's picture, without a net
    color_fit: float  # the log density of the first icon's colors, under the face's light
    condition: Array  # the probability of each `Condition`

    @property
    def likeness(self) -> float:
        return self.similarity + self.lineup

    @property
    def margin(self) -> float:
        return float(self.behind[1]) if len(self.icons) > 1 else np.inf

    @property
    def probability(self) -> float:
        return float(1 / np.exp(-self.behind).sum())


def identify(cells_rgb: Array, gallery: Gallery) -> list[Identity]:
    """`cells_rgb` holds the 48-pixel cells of one face."""
    vectors = embed(cells_rgb)
    pairs = pair_up(cells_rgb, vectors, gallery)
    odds, color_fits = weigh(pairs.cell, pairs.numbers, pairs.swatches)
    identities = []
    for cell, first_odds in enumerate(pairs.first_odds):
        own = np.flatnonzero(pairs.cell == cell)
        best = own[odds[own].argmax()]
        # An icon out of contention was not weighed, so only the identifier speaks against it.
        behind = first_odds[pairs.icon[best]] - first_odds
        behind[pairs.icon[own]] = odds[best] - odds[own]
        order = np.argsort(behind, kind="stable")
        identities.append(
            Identity(
                icons=tuple(gallery.icons[icon] for icon in order),
                behind=behind[order],
                similarity=float(pairs.numbers[best, SYMBOL]),
                lineup=float(pairs.numbers[best, LINEUP]),
                color_fit=float(color_fits[best]),
                condition=vectors.condition[cell],
            )
        )
    return identities
