"""Names straightened cells after the enrolled pictures, and measures how sure each name is."""

from dataclasses import dataclass

import numpy as np

from magicfold.icon import Icon
from magicfold.models.loader import embed
from magicfold.models.pixels import Array
from magicfold.vision.colors import color_evidence, swatches
from magicfold.vision.gallery import Gallery
from magicfold.vision.lineup import lineup

SYMBOL, COLOR, LIGHT, LINEUP = range(4)  # the cues
# Log odds for one unit of each cue, from `benchmarks/accuracy.py --fit` on the calibration split.
WEIGHTS = np.array([29.0, 17.8, 0.4, 4.9])
_CONTENDERS = 4  # how many icons the color model and the line-up weigh for a cell
_LINEUP_CEILING = 1.06  # above 1, so that a near-perfect correlation is not endless evidence


@dataclass(frozen=True, eq=False)
class Identity:
    """What one cell looks like."""

    icons: tuple[Icon, ...]  # all of the carpet's, likeliest first
    behind: Array  # for each, its log odds behind the first
    cues: Array  # for each, the four cues
    similarity: float  # of the first icon's symbol, by the net
    lineup: float  # of the first icon's picture, without the net
    color_fit: float  # the log likelihood of the first icon's colors, under the face's light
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
    by_net = np.stack(gallery.similarity(vectors.symbol, vectors.color), 2)
    # For each cell and icon, the picture of that icon that is most like the cell.
    owns = gallery.icon_of == np.arange(len(gallery.icons))[:, None]
    nearest = np.where(owns, (by_net @ WEIGHTS[:LIGHT])[:, None], -np.inf).argmax(2)
    by_net = np.take_along_axis(by_net, nearest[..., None], 1)
    odds = by_net @ WEIGHTS[:LIGHT]
    contenders = np.argsort(-odds)[:, :_CONTENDERS]
    pictures = np.take_along_axis(nearest, contenders, 1)
    priors = np.exp(np.take_along_axis(odds - odds.max(1, keepdims=True), contenders, 1) / 2)
    fits = color_evidence(swatches(cells_rgb), list(gallery.swatches[pictures]), list(priors))
    identities = []
    for cell, fit in enumerate(fits):
        measured = np.column_stack(
            [fit, lineup(cells_rgb[cell], gallery.templates[pictures[cell]])]
        )
        # Icons out of contention get the best that was measured, so they never fall by default.
        cues = np.hstack([by_net[cell], np.tile(measured.max(0), (len(gallery.icons), 1))])
        cues[contenders[cell], LIGHT:] = measured
        correlations = cues[:, LINEUP].copy()
        cues[:, LINEUP] = -np.log(_LINEUP_CEILING - correlations)
        total = cues @ WEIGHTS
        order = np.argsort(-total)
        best = order[0]
        identities.append(
            Identity(
                icons=tuple(gallery.icons[icon] for icon in order),
                behind=total[best] - total[order],
                cues=cues[order],
                similarity=float(cues[best, SYMBOL]),
                lineup=float(correlations[best]),
                color_fit=float(cues[best, LIGHT]),
                condition=vectors.condition[cell],
            )
        )
    return identities
