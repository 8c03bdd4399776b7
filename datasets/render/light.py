"""The room's light and the phone's sensor, applied to a finished frame."""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.render.phone import compressed
from magicfold.datasets.render.textures import (
    axes,
    chance,
    noise,
    ramp,
    soften,
    spread,
    static,
    to_bytes,
)
from magicfold.models.pixels import Array


def cast(rng: Generator, strength: float) -> Array:
    """Gains for red, green and blue: mostly warm or cool, a little green or magenta."""
    warmth, tint = rng.normal(0.015, 0.075) * strength, rng.normal(0, 0.03) * strength
    gains: Array = np.exp([warmth * 0.8, tint, -warmth * 1.2]).astype(np.float32)
    return gains


def _hard_shadow(rng: Generator, height: int, width: int, cell: float, center_xy: Array) -> Array:
    """The shadow of a phone or an arm, with an edge near the carpet."""
    mask = np.zeros((height, width), np.float32)
    size = rng.uniform(1.2, 6, 2) * cell
    box = (tuple(center_xy + rng.normal(0, 0.45, 2) * size), tuple(size), rng.uniform(0, 180))
    cv2.fillConvexPoly(mask, cv2.boxPoints(box).astype(np.int32), (1.0,))
    return soften(mask, cell * rng.uniform(0.01, 0.2))


def sun_stripes(rng: Generator, height: int, width: int, cell: float) -> Array:
    """Gains for each pixel: warm sun and cool shade, through blinds or leaves."""
    angle, period = rng.uniform(0, np.pi), cell * np.exp(rng.uniform(-0.9, 0.9))
    way = (np.array([np.cos(angle), np.sin(angle)]) * 2 * np.pi / period).astype(np.float32)
    x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    wave = np.sin(x * way[0] + y * way[1] + rng.uniform(0, 7))
    if rng.random() < 0.25:
        wave = noise(rng, height, width, period / 2)
    lit = np.clip((wave + rng.uniform(-0.5, 0.5)) * rng.uniform(1, 8) + 0.5, 0, 1)
    warmth = np.exp(np.array([0.5, 0, -1]) * rng.uniform(0, 0.16))
    return ramp(lit, rng.uniform(0.42, 0.8) / warmth, rng.uniform(1, 1.35) * warmth)


def _blurred(rng: Generator, image: Array, reach: float) -> Array:
    """Out of focus or shaken, by about `reach` pixels."""
    if rng.random() < 0.5 or reach < 1:
        return soften(image, reach)
    side = int(reach * 3.6) | 1
    kernel = np.zeros((side, side), np.float32)
    angle = rng.uniform(0, np.pi)
    for step in np.linspace(-0.5, 0.5, 2 * side) * (side - 1):
        kernel[
            round(side // 2 + step * np.sin(angle)), round(side // 2 + step * np.cos(angle))
        ] += 1
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def expose(rng: Generator, image: Array, cell: float, center_xy: Array, kind: str) -> Array:
    """Light a float32 frame and return it as the phone would, in uint8 RGB.

    `cell` is a cell's width in pixels. Every kind of scene has some of each trouble; the kind
    that is named for a trouble has it badly. The "studio" kind has next to none.
    """
    height, width = image.shape[:2]
    care = {"flat": 0.7, "studio": 0.2}.get(kind, 1.0)

    def troubled(name: str, share: float) -> bool:
        return kind == name or (kind != "studio" and rng.random() < share * care**2)

    gains = cast(rng, care)
    if kind == "warm":
        gains = np.exp(np.array([0.45, 0, -1]) * rng.uniform(0.12, 0.42)) * cast(rng, 0.3)
    elif kind == "colored":
        gains = np.exp(rng.uniform(-0.2, 0.12, 3))
    elif kind == "party-light":
        gains = np.exp(rng.permutation([0.1, rng.uniform(-0.7, 0.1), rng.uniform(-1.1, -0.3)]))
    exposure = np.exp(rng.normal(-0.07, 0.15) * care)
    if troubled("dim", 0.03):
        exposure = rng.uniform(0.32, 0.6)
    elif troubled("clipped", 0.07):
        exposure = rng.uniform(1.15, 1.65)
    level = 1 + rng.uniform(0, 0.13) * care * noise(rng, height, width, cell * rng.uniform(2.5, 6))
    if troubled("shadow", 0.08):
        level *= 1 - rng.uniform(0.2, 0.55) * care * _hard_shadow(
            rng, height, width, cell, center_xy
        )
    if kind == "flash":
        x, y = axes(64)
        beam = np.exp(-((x - rng.normal(0, 0.1)) ** 2 + y**2) / rng.uniform(0.05, 0.3))
        level *= cv2.resize(rng.uniform(0.4, 0.75) + rng.uniform(0.4, 0.8) * beam, (width, height))
    lamp = (gains * exposure).astype(np.float32)
    image = image * ramp(level, (lamp * (cast(rng, 1) - 1) * 0.8).astype(np.float32), lamp)
    if troubled("glare", 0.04) or (kind == "flash" and rng.random() < 0.6):
        x, y = center_xy + rng.normal(0, 0.8, 2) * cell
        across, down = (
            np.exp(-(((np.arange(length) - at) / (cell * rng.uniform(0.25, 1.3))) ** 2))
            for length, at in ((width, x), (height, y))
        )
        sheen = spread(np.outer(down, across) * rng.uniform(0.15, 0.6) * care)
        image += sheen * np.maximum(265 - image, 0)
    saturation = np.exp(rng.normal(0, 0.13) * care)
    mixing = saturation * np.eye(3) + (1 - saturation) * np.array([0.3, 0.55, 0.15])
    mixing += rng.normal(0, 0.012 * care, (3, 3))
    image = cv2.transform(image, np.hstack([mixing, np.full((3, 1), rng.uniform(-6, 14) * care)]))
    if kind == "blur":
        image = _blurred(rng, image, cell * rng.uniform(0.025, 0.075))
    elif rng.random() < 0.55 * care:
        image = _blurred(rng, image, cell * rng.uniform(0.006, 0.025))
    elif rng.random() < 0.5:
        image = cv2.addWeighted(image, 1.6, soften(image, 1.0), -0.6, 0)
    grain = rng.uniform(0.3, 1.9) ** 2 * care * (1.6 if exposure < 0.6 else 1)
    tones = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.12) * care)
    tones -= rng.uniform(-0.02, 0.06) * care * np.sin(2 * np.pi * tones)
    photo = cv2.LUT(
        to_bytes(image + static(rng, height, width) * np.float32(grain)),
        np.clip(tones * 255 + 0.5, 0, 255).astype(np.uint8),
    )
    quality = chance(rng, {45: 0.6 * care, 70: 1.5 * care, 0: 6})
    return compressed(photo, quality) if quality else photo
