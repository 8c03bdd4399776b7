"""What happens to a photo after it is taken: filters that drop its color, and a screen's bars."""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.render.textures import any_color, chance
from magicfold.models.pixels import Array


def without_color(rng: Generator, image_rgb: Array) -> Array:
    """Gray or sepia, by any filter's weights. At times a trace of color is left."""
    weights = rng.dirichlet(np.array([0.3, 0.55, 0.15]) * rng.choice([12, 200]))
    tint = np.exp(np.array([0.35, 0.05, -0.65]) * rng.uniform(0.1, 0.7) * (rng.random() < 0.5))
    left = rng.uniform(0, 0.25) * (rng.random() < 0.2)
    return cv2.transform(image_rgb, (1 - left) * np.outer(tint, weights) + left * np.eye(3))


def bar_color(rng: Generator) -> Array:
    gray = np.full(3, rng.uniform(15, 245))
    colors = (np.zeros(3), np.full(3, 255), gray, any_color(rng))
    color: Array = colors[chance(rng, {0: 4, 1: 3, 2: 2, 3: 1})]
    return color
