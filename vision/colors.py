"""Settles the colors of all cells together, under one light.

Alone, a purple cell in warm light may look like a red one in cool light. But one lamp lights the
whole face, so each possible light is tried on every cell at once, and the cells that are sure
speak for the light. The numbers here are fitted on the calibration split.
"""

import numpy as np

from magicfold.models.loader import CELL_PIXELS
from magicfold.models.pixels import Array

_LINE = np.abs((np.arange(CELL_PIXELS) + 0.5) / CELL_PIXELS - 0.5)
_REACH = np.maximum(_LINE[:, None], _LINE)
# The ground, clear of the lines between cells and of most symbols; and the middle.
_GROUND = (_REACH < 0.42) & (np.hypot(_LINE[:, None], _LINE) > 0.37)
_MIDDLE = np.hypot(_LINE[:, None], _LINE) < 0.26

# The light of a photo against that of the enrollment: logs of gains, in sRGB.
_WARMTH, _TINT, _VIVID = (
    axis.ravel()
    for axis in np.meshgrid(
        np.linspace(-0.36, 0.45, 10), np.linspace(-0.16, 0.16, 5), [-0.3, 0, 0.22]
    )
)
_GAINS = np.exp(np.column_stack([0.8 * _WARMTH, _TINT, -1.2 * _WARMTH]))
_LIGHT_PRIOR = (
    -2.5 * np.log1p(((_WARMTH / 0.11) ** 2 + (_TINT / 0.05) ** 2) / 4) - (_VIVID / 0.25) ** 2
)
_GRAY = np.array([0.3, 0.55, 0.15])
_MIXING = np.exp(_VIVID)[:, None, None] * (np.eye(3) - _GRAY) + _GRAY
_LIGHTS = (_MIXING * _GAINS[:, None]).astype(np.float32)  # lights × 3 × 3
_EXPOSURES = np.linspace(-1.3, 0.8, 15)
_APART = _EXPOSURES[:, None] - _EXPOSURES
# A cell's own exposure (rows) given the whole face's (columns): near it, or else in a shadow.
_SHADE = (np.exp(-0.5 * (_APART / 0.13) ** 2) + 0.03 * np.exp(-np.abs(_APART) / 0.4)).astype(
    np.float32
)
_EXPOSURE_PRIOR = -np.abs(_EXPOSURES + 0.05) / 0.3

CHROMA_NOISE, BRIGHTNESS_NOISE, MIDDLE_LOOSENESS = 5.0, 15.0, 1.3  # out of 255
TAIL = 4.0  # degrees of freedom: a glare or a finger must not outvote everything else


def swatches(cells_rgb: Array) -> Array:
    """N × 2 × 3: the color of each 48-pixel cell's ground and of its middle."""
    ground = np.median(cells_rgb[:, _GROUND], axis=1)
    return np.stack([ground, cells_rgb[:, _MIDDLE].mean(1)], 1).astype(np.float32)


def _fit(seen: Array, enrolled: Array) -> Array:
    """How likely one cell's swatches are, as candidates × lights × the face's exposure."""
    lit = np.einsum("lij,csj->iscl", _LIGHTS, enrolled)[..., None] * np.exp(
        _EXPOSURES, dtype=np.float32
    )
    red, green, blue = np.clip(lit, 0, 255) - seen.T[:, :, None, None, None]
    bright = (red + green + blue) / 3
    chroma = red * red + green * green + blue * blue - 3 * bright * bright
    scale = 0.4 + seen.mean() / 220  # errors grow with brightness
    miss = (chroma / CHROMA_NOISE**2 + bright * bright / BRIGHTNESS_NOISE**2) / scale**2
    total = miss[0] + miss[1] / MIDDLE_LOOSENESS**2
    likelihood: Array = (1 + total / TAIL) ** np.float32(-(TAIL + 5) / 2) @ _SHADE
    return likelihood


def color_evidence(seen: Array, enrolled: list[Array], priors: list[Array]) -> list[Array]:
    """The log likelihood of each cell's candidates, with the light as the other cells tell it.

    `seen` holds the cells' swatches. For each cell, `enrolled` holds its candidates' swatches and
    `priors` their probabilities.
    """
    fits = [_fit(cell, own) + 1e-30 for cell, own in zip(seen, enrolled, strict=True)]
    votes = [np.log(np.tensordot(prior, fit, 1)) for prior, fit in zip(priors, fits, strict=True)]
    light = _LIGHT_PRIOR[:, None] + _EXPOSURE_PRIOR + np.sum(votes, 0)
    evidence = []
    for fit, vote in zip(fits, votes, strict=True):
        others = np.exp(light - vote - (light - vote).max())
        evidence.append(np.log(np.tensordot(fit, others / others.sum(), 2)))
    return evidence
