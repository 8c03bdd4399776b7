"""Which of a carpet's colors each entry has, under an unknown light and in another ink."""

from functools import cache

import cv2
import numpy as np

from magicfold.models.pixels import Array

_LIGHTS = 1200
_GRAY = np.array([0.3, 0.55, 0.15])
# How far an entry strays in L*, a* and b*: from the carpet's color, and from its deck's others.
_OTHER_INK, _SAME_INK = np.array([8.0, 6.0, 6.0]), np.array([6.0, 3.5, 3.5])
_STRAY = -9.0  # the log likelihood of a color that is none of the carpet's
_MOST_WITNESSES = 6.0  # entries share their inks, so more than this many tell little more
_LEAST_TO_POOL = 12
_MERGED = 0.1  # the chance that pooling has made one ink of two near ones
_NEARLY_GRAY = 13.0  # chroma
_GRAY_INKS, _BLANK_TILE = (60.0, 130.0, 200.0), (225.0,)


def _lab(colors_rgb: Array) -> Array:
    scaled = np.clip(colors_rgb / 255, 0, 1).astype(np.float32)
    lab = cv2.cvtColor(scaled.reshape(-1, 1, 3), cv2.COLOR_RGB2Lab)
    return lab.reshape(colors_rgb.shape)


def _evened(lab: Array) -> Array:
    """With vivid colors drawn in, since light and ink move those the most."""
    chroma = np.hypot(lab[..., 1:2], lab[..., 2:]) + 1e-3
    return np.concatenate([lab[..., :1], lab[..., 1:] * 45 * np.log1p(chroma / 45) / chroma], -1)


@cache
def _lights() -> Array:
    """Lights × 3 × 4: how the card's photo may show the colors of the carpet's."""
    rng = np.random.default_rng(0)
    level, warmth, tint, vividness = rng.normal(0, (0.22, 0.13, 0.05, 0.2), (_LIGHTS, 4)).T
    gains = np.exp(level[:, None] + np.outer(warmth, (0.7, 0, -1.1)) + np.outer(tint, (0, 1, 0)))
    vividness = np.exp(vividness)[:, None, None]
    mixing = gains[:, :, None] * (vividness * np.eye(3) + (1 - vividness) * _GRAY)
    veil = np.abs(rng.normal(0, 0.1, (_LIGHTS, 1, 1))) - 0.03
    return np.concatenate([mixing * (1 - veil), np.repeat(255 * veil, 3, 1)], 2)


def _fits(seen: Array, expected: Array, spread: Array) -> Array:
    """... × entries × (colors + 1): the likelihood of each color, and last of none."""
    squares = (((seen[:, None] - expected[..., None, :, :]) / spread) ** 2).sum(-1)
    heavy_tailed = -8 * np.log1p(squares / 13)
    stray = np.full((*squares.shape[:-1], 1), _STRAY)
    fits: Array = np.exp(np.concatenate([heavy_tailed, stray], -1))
    return fits


def _shares(weights: Array) -> Array:
    shares: Array = weights / weights.sum(-1, keepdims=True)
    return shares


def color_odds(entries_rgb: Array, colors_rgb: Array) -> Array:
    """Entries × colors: probabilities, for entries under one light. The rest to 1 is "none"."""
    seen = _evened(_lab(entries_rgb))
    lit = np.column_stack([colors_rgb, np.ones(len(colors_rgb))]) @ _lights().transpose(0, 2, 1)
    expected = _evened(_lab(lit))
    fits = _fits(seen, expected, _OTHER_INK)
    evidence = np.log(fits.sum(2)).sum(1) * min(1, _MOST_WITNESSES / len(seen))
    light = _shares(np.exp(evidence - evidence.max()))
    odds = np.tensordot(light, _shares(fits), 1)
    if len(seen) >= _LEAST_TO_POOL:
        # The deck's own inks, as this photo shows them, tell near colors apart.
        alone, usual = odds, np.tensordot(light, expected, 1)
        for _ in range(4):
            inks = (odds[:, :-1].T @ seen + usual) / (odds[:, :-1].sum(0)[:, None] + 1)
            odds = _shares(_fits(seen, inks, _SAME_INK))
        odds += _MERGED * (alone - odds)
    result: Array = odds[:, :-1]
    return result


def unlike_any_color(entries_rgb: Array, colors_rgb: Array, *, in_ink: bool) -> Array:
    """Log odds that each entry under one light is a gray, or else none of the carpet's colors."""
    grays = np.repeat(_GRAY_INKS if in_ink else _BLANK_TILE, 3).reshape(-1, 3)
    odds = color_odds(entries_rgb, np.vstack([colors_rgb, grays]))[:, : len(colors_rgb)].sum(1)
    log_odds: Array = np.log((1.002 - odds) / (odds + 0.002))
    return log_odds


def nearly_gray(colors_rgb: Array) -> Array:
    """Which colors a card could also use to mean "any color"."""
    gray: Array = np.hypot(*_lab(colors_rgb).T[1:]) < _NEARLY_GRAY
    return gray
