"""Compares the straightened cells of a face with the enrolled pictures."""

from dataclasses import dataclass

import numpy as np

from magicfold.icon import Icon
from magicfold.models.loader import embed, weigh
from magicfold.models.pixels import Array
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.identify.pairs import Pairs, pair_up


@dataclass(frozen=True, eq=False)
class Identities:
    """What the cells of one face look like."""

    icons: tuple[Icon, ...]  # the gallery's
    pairs: Pairs
    odds: Array  # each pair's log probability among its cell's, by the weigher
    color_fits: Array  # the log density of each pair's colors, under the face's light
    condition: Array  # for each cell, the probability of each `Condition`

    @property
    def of_cell(self) -> Array:
        """Cells × pairs: whether the pair is the cell's."""
        owned: Array = self.pairs.cell == np.arange(len(self.condition))[:, None]
        return owned

    @property
    def best(self) -> Array:
        """Each cell's likeliest pair."""
        best: Array = np.where(self.of_cell, self.odds, -np.inf).argmax(1)
        return best

    @property
    def likeliest(self) -> tuple[Icon, ...]:
        return tuple(self.icons[icon] for icon in self.pairs.icon[self.best])


def identify(cells_rgb: Array, gallery: Gallery) -> Identities:
    """`cells_rgb` holds the 48-pixel cells of one face."""
    vectors = embed(cells_rgb)
    pairs = pair_up(cells_rgb, vectors, gallery)
    odds, color_fits = weigh(pairs.cell, pairs.numbers, pairs.swatches)
    return Identities(gallery.icons, pairs, odds, color_fits, vectors.condition)
