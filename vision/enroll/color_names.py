"""Everyday names for colors, and how well a name suits what a photo shows."""

import re

import numpy as np
from PIL import ImageColor
from scipy.optimize import linear_sum_assignment
from skimage.color import rgb2lab

from magicfold.models.pixels import Array

# What people call each name, which is wider than the one shade that CSS gives it.
_SHADES = {
    "red": ("#d02828", "#8e1c24", "#b8483c"),
    "orange": ("#ee8422", "#e8a060"),
    "yellow": ("#f0cc28", "#d8a820", "#eee080"),
    "green": ("#30a040", "#9ccc78", "#1c5c34", "#788c3c"),
    "teal": ("#149088",),
    "blue": ("#2058c0", "#2090d0", "#88bce0", "#1c2c70"),
    "purple": ("#7830b0", "#582870", "#b090d8", "#983898"),
    "pink": ("#ec90b4", "#e04898"),
    "brown": ("#7c4c28",),
    "white": ("#f0eee6",),
    "gray": ("#8c8c8c",),
    "black": ("#202020",),
}
_RARE = ("teal", "brown", "white", "gray", "black")  # chosen only when clearly nearer
_SYNONYMS = {
    "violet": "purple",
    "grey": "gray",
    "gold": "yellow",
    "lilac": "purple",
    "rose": "pink",
}


def _lab(colors_rgb: Array) -> Array:
    """Lab with hue foremost: a photo's light changes lightness and vividness the most."""
    lightness, a, b = rgb2lab(np.asarray(colors_rgb) / 255).T
    squeeze = 7 / np.sqrt(np.hypot(a, b) + 8)
    return np.column_stack([0.45 * lightness, a * squeeze, b * squeeze])


def unsuitability(name: str, colors_rgb: Array) -> Array | None:
    """For each color, how far it is from a name (under 20 suits); None for a name of no hue."""
    words = re.split(r"[\s_-]+", name)
    for word in ("".join(words), *reversed(words)):
        css = (word,) if word in ImageColor.colormap else ()
        if shades := _SHADES.get(_SYNONYMS.get(word, word), css):
            named = _lab(np.array([ImageColor.getrgb(shade) for shade in shades]))
            distances: Array = np.linalg.norm(_lab(colors_rgb)[:, None] - named, axis=2).min(1)
            return distances
    return None


def color_names(colors_rgb: Array) -> tuple[str, ...]:
    """A different name for each color."""
    names = list(_SHADES)
    costs = np.array([unsuitability(name, colors_rgb) for name in names]).T
    costs += 4 * np.isin(names, _RARE)
    # Once a name is taken, "blue-2" is better than a name of the wrong hue.
    copies = range(len(colors_rgb))
    _, chosen = linear_sum_assignment(
        np.hstack([costs + (10 + copy) * bool(copy) for copy in copies])
    )
    places = (divmod(int(column), len(names)) for column in chosen)
    return tuple(f"{names[name]}-{copy + 1}" if copy else names[name] for copy, name in places)
