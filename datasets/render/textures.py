"""Noise, repeating patterns and colors, shared by everything that the generator draws."""

import colorsys
from collections.abc import Mapping
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.models.pixels import Array


def noise(rng: Generator, height: int, width: int, grain: float, stretch: float = 1.0) -> Array:
    """Smooth float32 noise of about unit spread, with blobs `grain` pixels high."""
    coarse = (int(height / grain) + 2, int(width / (grain * stretch)) + 2)
    values = rng.standard_normal(coarse, dtype=np.float32)
    return cv2.resize(values, (width, height), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Generator, height: int, width: int, grain: float, stretch: float = 1.0) -> Array:
    """Three octaves of noise, from `grain` pixels down."""
    total = noise(rng, height, width, grain, stretch) * 0.75
    for weight, finer in ((0.5, 2.5), (0.35, 6.0)):
        total += weight * noise(rng, height, width, max(grain / finer, 1.3), stretch)
    return total


@cache
def _static_field() -> Array:
    return np.random.default_rng(0).standard_normal((768, 768, 3), dtype=np.float32)


def static(rng: Generator, height: int, width: int) -> Array:
    """White RGB noise, cut from one field because drawing it afresh costs as much as a scene."""
    field = _static_field()
    if max(height, width) >= len(field):
        return rng.standard_normal((height, width, 3), dtype=np.float32)
    top, left = rng.integers(len(field) - height), rng.integers(len(field) - width)
    return field[top : top + height, left : left + width]


def axes(size: int) -> tuple[Array, Array]:
    """The x and y of each pixel of a square, from -0.5 to 0.5."""
    line = (np.arange(size, dtype=np.float32) + 0.5) / size - 0.5
    x, y = np.meshgrid(line, line)
    return x, y


def pattern(rng: Generator, size: int, repeats: float) -> Array:
    """A random repeating ornament from 0 to 1: stripes, lattice, dots, rays, rings and more."""
    x, y = axes(size)
    if rng.random() < 0.5:
        x, y = (x + y) * 0.707, (x - y) * 0.707
    k = 2 * np.pi * repeats
    match int(rng.integers(9)):
        case 0:
            wave = np.cos(k * x)
        case 1:
            wave = np.maximum(np.cos(k * x), np.cos(k * y)) - 0.5
        case 2:
            wave = (np.cos(k * x) + np.cos(k * y)) / 2 - 0.2
        case 3:
            wave = np.cos(np.arctan2(y, x) * int(rng.integers(6, 20)))
        case 4:
            wave = np.cos(k * np.hypot(x, y))
        case 5:
            wave = np.cos(k * x) * np.cos(k * y)
        case 6:
            wave = np.cos(k * y + 2 * np.cos(k * x * 0.7))
        case 7:
            wave = np.cos(k * (np.abs(x) + np.abs(y)))
        case _:
            wave = np.cos(k * y + 5 * np.abs((x * repeats) % 1 - 0.5))
    sharpened: Array = np.clip((wave - rng.uniform(-0.1, 0.3)) * rng.uniform(1, 5) + 0.3, 0, 1)
    return sharpened.astype(np.float32)


def hsv(hue: float, saturation: float, value: float) -> Array:
    """An RGB color from 0 to 255, for a hue in turns."""
    rgb = colorsys.hsv_to_rgb(hue % 1, min(max(saturation, 0), 1), min(max(value, 0), 1))
    return np.array(rgb, np.float32) * 255


def any_color(rng: Generator) -> Array:
    return hsv(rng.random(), rng.random() ** 0.8, rng.uniform(0.1, 1))


def ink(color: Array) -> tuple[float, ...]:
    """A color as OpenCV's drawing functions take it."""
    return tuple(float(channel) for channel in np.clip(color, 0, 255))


def spread(gray: Array) -> Array:
    """One channel as three. OpenCV does this far faster than NumPy broadcasts."""
    return cv2.cvtColor(gray.astype(np.float32, copy=False), cv2.COLOR_GRAY2RGB)


def ramp(weight: Array, low: Array, high: Array) -> Array:
    """A float32 RGB picture that runs from one color at weight 0 to another at weight 1."""
    matrix = np.zeros((3, 4), np.float32)
    matrix[:, 0], matrix[:, 3] = high - low, low
    return cv2.transform(spread(weight), matrix)


def blend(under: Array, over: Array, alpha: Array) -> Array:
    """Lay a picture or a color over a float32 RGB picture."""
    mixed: Array = under + (over - under) * spread(alpha)
    return mixed.astype(np.float32, copy=False)


def soften(image: Array, sigma: float) -> Array:
    """A Gaussian blur that stays cheap when it is wide."""
    if sigma < 3:
        return cv2.GaussianBlur(image, (0, 0), max(sigma, 0.3))
    side = int(sigma * 2.4) | 1
    return cv2.blur(cv2.blur(image, (side, side)), (side, side))


def to_bytes(image: Array) -> Array:
    return cv2.convertScaleAbs(np.maximum(image, 0))


def chance(rng: Generator, weights: Mapping[Any, float]) -> Any:
    """One key, drawn in proportion to its weight."""
    edges = np.cumsum(list(weights.values()))
    return list(weights)[int(np.searchsorted(edges, rng.random() * edges[-1]))]
