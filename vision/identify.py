"""Names straightened cells after the enrolled pictures, and measures how far each can be trusted."""

from dataclasses import dataclass

import numpy as np

from magicfold.icon import Icon
from magicfold.models.loader import embed
from magicfold.models.pixels import Array, turned
from magicfold.vision.colors import color_evidence, swatches
from magicfold.vision.gallery import Gallery
from magicfold.vision.lineup import lineup

# Log odds for one unit of each similarity, and for the color model's log likelihood.
# Fitted on the calibration split.
SYMBOL_WEIGHT, COLOR_WEIGHT, LIGHT_WEIGHT = 20.0, 12.0, 0.8
_CONTENDERS = 4  # the pictures that the color model weighs for a cell


@dataclass(frozen=True, eq=False)
class Identity:
    """What one cell looks like."""

    icons: tuple[Icon, ...]  # all of the carpet's, likeliest first
    behind: Array  # for each, its log odds behind the first
    similarity: float  # of the first icon's symbol, by the net
    lineup: float  # of the first icon's picture, without the net
    color_fit: float  # the log likelihood of the first icon's colors, under the face's light
    condition: Array  # the probability of each `Condition`

    @property
    def margin(self) -> float:
        return float(self.behind[1]) if len(self.icons) > 1 else np.inf

    @property
    def probability(self) -> float:
        return float(1 / np.exp(-self.behind).sum())


def identify(cells_rgb: Array, gallery: Gallery) -> list[Identity]:
    """`cells_rgb` holds the 48-pixel cells of one face."""
    vectors = embed(cells_rgb)
    by_symbol, by_color, turns = gallery.similarity(vectors.symbol, vectors.color)
    odds = SYMBOL_WEIGHT * by_symbol + COLOR_WEIGHT * by_color
    # For each cell and icon, the picture of that icon that is most like the cell.
    owns = gallery.icon_of == np.arange(len(gallery.icons))[:, None]
    nearest = np.where(owns, odds[:, None], -np.inf).argmax(2)
    odds = np.take_along_axis(odds, nearest, 1)
    contenders = np.argsort(-odds)[:, :_CONTENDERS]
    priors = np.exp(np.take_along_axis(odds - odds.max(1, keepdims=True), contenders, 1) / 2)
    enrolled = gallery.swatches[np.take_along_axis(nearest, contenders, 1)]
    evidence = color_evidence(swatches(cells_rgb), list(enrolled), list(priors))
    identities = []
    for cell, own in enumerate(evidence):
        # Icons out of contention are given the best fit, so that they never fall by default.
        fit = np.full(len(gallery.icons), own.max())
        fit[contenders[cell]] = own
        total = odds[cell] + LIGHT_WEIGHT * fit
        order = np.argsort(-total)
        picture = nearest[cell, order[0]]
        identities.append(
            Identity(
                icons=tuple(gallery.icons[icon] for icon in order),
                behind=total[order[0]] - total[order],
                similarity=float(by_symbol[cell, picture]),
                lineup=lineup(
                    cells_rgb[cell], turned(gallery.pictures[picture], turns[cell, picture])
                ),
                color_fit=float(fit[order[0]]),
                condition=vectors.condition[cell],
            )
        )
    return identities
