"""The symbols of one carpet design: drawn from an icon set or invented, then given a finish."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.icon_sets import ICON_PIXELS, IconSet
from magicfold.datasets.render.textures import (
    any_color,
    axes,
    blend,
    chance,
    clouds,
    hsv,
    ink,
    noise,
    ramp,
    soften,
    spread,
)
from magicfold.models.pixels import Array, turned

IconLibrary = Sequence[tuple[IconSet, Array]]

# Two symbols that correlate above this in some turn are twins, which no game would print.
TWIN_CORRELATION = 0.9


def glyph(rng: Generator, *, colored: bool) -> Array:
    """An invented RGBA symbol of blobs, strokes and holes."""
    size = 2 * ICON_PIXELS
    picture = np.zeros((size, size, 4), np.uint8)
    for step in range(int(rng.integers(4, 11))):
        color = (*ink(any_color(rng) if colored else np.full(3, 255.0)), 255)
        if step > 2 and rng.random() < 0.3:
            color = (0, 0, 0, 0)
        reach = size * rng.uniform(0.14, 0.42) / (1 + 0.22 * step)
        center = rng.uniform(reach + 2, size - reach - 2, 2)
        count = int(rng.integers(3, 14))
        angles = np.sort(rng.uniform(0, 2 * np.pi, count))
        rim = np.stack([np.cos(angles), np.sin(angles)], 1) * rng.uniform(0.5, 1.2, (count, 1))
        points = (center + rim * reach).astype(np.int32)
        match int(rng.integers(3)):
            case 0:
                cv2.fillPoly(picture, [points], color)
            case 1:
                cv2.polylines(picture, [points[:4]], False, color, int(rng.integers(5, 16)))
            case _:
                radii = (int(reach), int(reach * rng.uniform(0.4, 1)))
                middle = (int(center[0]), int(center[1]))
                cv2.ellipse(picture, middle, radii, rng.uniform(0, 180), 0, 360, color, -1)
    if rng.random() < 0.4:
        picture[:, size // 2 :] = picture[:, size // 2 - 1 :: -1]
    return cv2.resize(picture, (ICON_PIXELS, ICON_PIXELS), interpolation=cv2.INTER_AREA)


def _signature(symbol: Array) -> Array:
    """A symbol in its eight turns as unit vectors, for telling twins."""
    on_gray = (symbol[..., :3].astype(np.float32) - 110) * (symbol[..., 3:] / np.float32(255))
    small = cv2.resize(on_gray, (16, 16), interpolation=cv2.INTER_AREA)
    rows = np.stack([turned(small - small.mean((0, 1)), turn).ravel() for turn in range(8)])
    unit: Array = rows / (np.linalg.norm(rows[0]) + 1e-6)
    return unit


def _distinct(rng: Generator, count: int, icons: Array | None, colored: bool) -> list[Array]:
    chosen: list[Array] = []
    signatures: list[Array] = []
    while len(chosen) < count:
        symbol = glyph(rng, colored=colored) if icons is None else icons[rng.integers(len(icons))]
        signature = _signature(symbol)
        twin = any((signature @ other).max() > TWIN_CORRELATION for other in signatures)
        if not twin and symbol[..., 3].mean() > 30:
            chosen.append(np.array(symbol))
            signatures.append(signature[0])
    return chosen


def _plain_ink(rng: Generator) -> Array:
    inks = {
        "white": hsv(0.12, rng.uniform(0, 0.25), rng.uniform(0.9, 1)),
        "gold": hsv(rng.uniform(0.09, 0.15), rng.uniform(0.5, 0.95), rng.uniform(0.8, 1)),
        "dark": hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.05, 0.3)),
        "any": any_color(rng),
    }
    color: Array = inks[chance(rng, {"white": 4, "gold": 2.5, "dark": 2, "any": 1})]
    return color


def symbols(rng: Generator, count: int, library: IconLibrary) -> list[Array]:
    """`count` different symbols in one style, as float32 RGB (0 to 255) with alpha (0 to 1)."""
    if library and rng.random() < 0.9:
        icon_set, icons = library[int(rng.integers(len(library)))]
        colored, drawn = icon_set.colored, _distinct(rng, count, icons, icon_set.colored)
    else:
        colored = bool(rng.random() < 0.5)
        drawn = _distinct(rng, count, None, colored)
    one_ink, own_inks = _plain_ink(rng), rng.random() < 0.15
    gilded, shaded = colored and rng.random() < 0.25, rng.random() < 0.5
    brushed, outlined = rng.random() < 0.2, rng.random() < 0.3
    outline = one_ink * 0.35 if rng.random() < 0.7 else _plain_ink(rng)
    stroke = np.ones((int(rng.choice([3, 3, 5])),) * 2, np.uint8)
    x, y = axes(ICON_PIXELS)
    finished = []
    for symbol in drawn:
        color: Array = symbol[..., :3].astype(np.float32)
        alpha: Array = symbol[..., 3] / np.float32(255)
        if gilded:
            tone = cv2.cvtColor(color, cv2.COLOR_RGB2GRAY) / 255
            color = ramp(tone, one_ink * 0.55, one_ink * 1.15)
        elif not colored:
            color = np.zeros_like(color) + (any_color(rng) if own_inks else one_ink)
        if shaded:
            relief = 0.3 * (soften(alpha, 2.5) - 0.8) + rng.normal(0, 0.2) * x - 0.2 * y
            color = color * spread(1 + relief + 0.04 * noise(rng, ICON_PIXELS, ICON_PIXELS, 9))
        if outlined:
            color = blend(np.zeros_like(color) + outline, color, alpha)
            alpha = cv2.dilate(alpha, stroke)
        picture: Array = np.dstack([np.clip(color, 0, 255), alpha]).astype(np.float32)
        if brushed:
            wobble = [
                (axis + 0.5) * ICON_PIXELS + noise(rng, ICON_PIXELS, ICON_PIXELS, 5)
                for axis in (x, y)
            ]
            picture = cv2.remap(picture, wobble[0], wobble[1], cv2.INTER_LINEAR)
            picture[..., :3] *= spread(1 + 0.1 * clouds(rng, ICON_PIXELS, ICON_PIXELS, 5, 3))
        finished.append(picture)
    return finished
