"""Spell cards of many makes. Their small copies of the cells must never be read as the cloth."""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.designs import Design
from magicfold.datasets.props import sprite_of
from magicfold.datasets.textures import (
    any_color,
    axes,
    blend,
    chance,
    hsv,
    ink,
    pattern,
    ramp,
    spread,
)
from magicfold.models.pixels import Array


def _blank(rng: Generator, width: int, height: int) -> Array:
    """The card with all but its entries: paper, border, banner, clouds, words and a QR code."""
    light = hsv(rng.choice([0.12, rng.random()]), rng.uniform(0, 0.15), rng.uniform(0.9, 1))
    paper = (light, hsv(rng.random(), 0.7, 0.3), any_color(rng))[
        chance(rng, {0: 6, 1: 2.5, 2: 1.5})
    ]
    figure = cv2.resize(pattern(rng, 64, rng.uniform(1, 8)), (width, height))
    face = ramp(figure * rng.uniform(0, 0.3) * (rng.random() < 0.3), paper, any_color(rng))
    accent, inset = any_color(rng) * 0.8, int(width * rng.uniform(0, 0.06))
    if rng.random() < 0.5:
        face[inset : height // 5, inset : width - inset] = accent
    if rng.random() < 0.55:
        far = (width - 1 - inset, height - 1 - inset)
        cv2.rectangle(
            face, (inset, inset), far, ink(accent), max(1, int(width * rng.uniform(0, 0.04)))
        )
    cloud, clouds = ink(hsv(0.6, rng.uniform(0, 0.4), 0.95)), int(rng.integers(4))
    for place in range(clouds):
        center = (int(width * (0.5 + 0.24 * (place - (clouds - 1) / 2))), height // 9)
        cv2.ellipse(face, center, (width // 10, width // 16), 0, 0, 360, cloud, -1)
    if rng.random() < 0.5:
        code, edge = int(width * rng.uniform(0.2, 0.3)), width // 11
        modules = spread(cv2.resize(rng.integers(2, size=(21, 21)) * 255.0, (code, code)))
        face[-code - edge : -edge, -code - edge : -edge] = modules
        for line in (0.81, 0.87, 0.92):
            words = face[int(height * line) :][
                : max(1, height // 40), edge : int(width * rng.uniform(0.3, 0.55))
            ]
            words[:, rng.random(words.shape[1]) < 0.7] = accent * 0.6
    return face


def _entry(rng: Generator, design: Design, side: int) -> Array:
    """A cell's copy; or one in gray, a bare color or a question mark."""
    picture = design.pictures[rng.integers(len(design.pictures))]
    copy: Array = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    match chance(rng, {"icon": 8, "symbol": 1, "color": 1, "any": 0.6}):
        case "symbol":
            return spread(copy.mean(2) * 0.6 + 90)
        case "color":
            copy[:] = copy[side // 10, side // 2]
        case "any":
            copy[:] = 235
            cv2.putText(copy, "?", (side // 4, side * 4 // 5), 0, side / 32, (60, 40, 80), 2)
    return copy.astype(np.float32)


def spell_card(rng: Generator, design: Design, unit: int) -> Array:
    """A card with one to four entries, as a sprite at `unit` pixels to a carpet's cell."""
    width = int(unit * rng.uniform(0.85, 2.2))
    height = int(width * rng.uniform(1.25, 1.55))
    face = _blank(rng, width, height)
    count = int(rng.choice([1, 2, 2, 3, 3, 4, 4, 4]))
    across = int(rng.choice({1: [1], 2: [1, 2, 2], 3: [1, 2, 3, 3], 4: [2]}[count]))
    down = -(-count // across)
    pitch = int(
        min(width / across * (0.88 if count > 1 else 0.75), height / down * 0.72)
        * rng.uniform(0.65, 1)
    )
    side = max(3, int(pitch * rng.uniform(0.84, 1)))
    top = int((height - down * pitch) * rng.uniform(0.35, 0.7))
    left = (width - across * pitch + pitch - side) // 2
    x, y = axes(side)
    power = chance(rng, {40: 5, 12: 3.5, 2: 1.5})  # square, rounded or round
    reach = (np.abs(2 * x) ** power + np.abs(2 * y) ** power) ** (1 / power)
    rim = np.clip((reach - 1) * side / 2 + rng.uniform(1, 2), 0, 1) * (rng.random() < 0.45)
    rim_color = any_color(rng) * 0.4
    for place in range(count):
        row, column = top + place // across * pitch, left + place % across * pitch
        spot = face[row : row + side, column : column + side]
        spot[:] = blend(spot, blend(_entry(rng, design, side), rim_color, rim), reach < 1)
    outline = np.pad(np.ones((height, width), np.float32), 2)
    rounded = cv2.blur(outline, (max(1, width // 12) | 1,) * 2) > 0.5
    return sprite_of(np.pad(face, ((2, 2), (2, 2), (0, 0))), outline * rounded)
