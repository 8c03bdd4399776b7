"""Things on the table beside the carpet: hands, tokens and dice.

Each is a sprite at a given number of pixels a cell, as float32 RGBA weighted by its alpha.
"""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.designs.symbols import glyph
from magicfold.datasets.render.textures import (
    any_color,
    axes,
    blend,
    chance,
    hsv,
    ink,
    noise,
    ramp,
    spread,
)
from magicfold.models.pixels import Array

HAND_LENGTH, HAND_WIDTH = 7.0, 3.6  # cells; the fingertips are at the middle of the left side
FINGERTIP_X = 0.1


def sprite_of(color: Array, alpha: Array) -> Array:
    return np.dstack([color * spread(alpha), alpha]).astype(np.float32)


def skin_color(rng: Generator) -> Array:
    tone = rng.random()
    return hsv(rng.uniform(0.02, 0.09), 0.25 + 0.4 * tone + rng.normal(0, 0.05), 0.97 - 0.7 * tone)


def hand(rng: Generator, unit: int, fingers: int) -> Array:
    """A hand and forearm that point left, with one to four fingers stretched out."""
    skin = skin_color(rng)
    canvas = np.zeros((int(HAND_WIDTH * unit), int(HAND_LENGTH * unit), 4), np.uint8)
    roundness = rng.uniform(0.1, 0.4)

    def limb(
        start: tuple[float, float], end: tuple[float, float], width: float, color: Array
    ) -> None:
        ends = [(round(x * unit), round((y + HAND_WIDTH / 2) * unit)) for x, y in (start, end)]
        for share in (1.0, 0.82, 0.6, 0.3):
            paint = (*ink(color * (1.03 - roundness * share**3)), 255)
            cv2.line(canvas, ends[0], ends[1], paint, max(1, round(width * share * unit)))

    width = rng.uniform(0.2, 0.42)
    knuckle = rng.uniform(4.2, 6.5) * width
    palm_y = rng.uniform(-1, 1) * width * (4 - fingers) / 2
    sleeve = any_color(rng) if rng.random() < 0.3 else skin
    limb(
        (knuckle + 4 * width, palm_y), (HAND_LENGTH, palm_y + rng.normal(0, 0.3)), 3 * width, sleeve
    )
    if rng.random() < 0.6:
        side = rng.choice([-1, 1]) * width
        thumb = (knuckle - rng.uniform(0, 1) * width, palm_y + 3.3 * side)
        limb((knuckle + 2.5 * width, palm_y + side), thumb, 1.15 * width, skin)
    nail = (skin * 0.5 + 125, np.full(3, 235.0), any_color(rng))[chance(rng, {0: 7, 1: 2, 2: 1})]
    fan = rng.uniform(0.95, 1.35)
    for finger in range(fingers):
        y = (finger - (fingers - 1) / 2) * width
        tip = FINGERTIP_X + width / 2 + abs(y) * rng.uniform(0, 0.8) * (fingers > 2)
        joint = ((tip + knuckle) / 2, y * (1 + fan) / 2 + rng.normal(0, 0.03))
        shade = skin * rng.uniform(0.95, 1.05)
        limb((knuckle + width, y), joint, width * 1.05, shade)
        limb(joint, (tip, y * fan), width * 0.95, shade)
        limb((tip - 0.1 * width, y * fan), (tip + 0.2 * width, y * fan), width * 0.5, nail)
    limb((knuckle + 1.7 * width, palm_y), (knuckle + 2.6 * width, palm_y), 4.2 * width, skin)
    sprite = cv2.blur(canvas, (3, 3)).astype(np.float32)
    sprite[..., :3] *= spread(
        1 + 0.04 * noise(rng, *canvas.shape[:2], unit * rng.uniform(0.1, 0.5))
    )
    sprite[..., 3] /= 255
    return sprite


def token(rng: Generator, pixels: int) -> Array:
    """A cardboard token with a picture, most often round."""
    x, y = axes(pixels)
    reach = np.hypot(x, y) if rng.random() < 0.8 else (x**4 + y**4) ** 0.25
    color = any_color(rng)
    face = ramp((reach > rng.uniform(0.38, 0.5)).astype(np.float32), color, any_color(rng))
    emblem = cv2.resize(glyph(rng, colored=True), (pixels, pixels)).astype(np.float32)
    face = blend(face, emblem[..., :3], emblem[..., 3] / 255 * (reach < 0.4) * rng.uniform(0.5, 1))
    return sprite_of(face, np.clip((0.48 - reach) * pixels, 0, 1))


def pictured_token(rng: Generator, pixels: int, figure: Array) -> Array:
    """A printed token, such as a Djinn, whose figure is drawn as finely as a carpet's symbols."""
    x, y = axes(pixels)
    reach = np.hypot(x, y) if rng.random() < 0.85 else (x**6 + y**6) ** (1 / 6)
    color = any_color(rng)
    rim = any_color(rng) if rng.random() < 0.35 else color * rng.uniform(0.6, 1)
    face = ramp((reach > rng.uniform(0.41, 0.47)).astype(np.float32), color, rim)
    side = max(2, int(pixels * rng.uniform(0.55, 0.85)))
    emblem, edge = cv2.resize(figure, (side, side)), (pixels - side) // 2
    middle = face[edge : edge + side, edge : edge + side]
    middle[:] = blend(middle, emblem[..., :3], emblem[..., 3] * rng.uniform(0.5, 1))
    return sprite_of(face, np.clip((0.48 - reach) * pixels, 0, 1))


def die(rng: Generator, pixels: int) -> Array:
    """A die, a cube or a bead."""
    x, y = axes(pixels)
    power = rng.choice([2, 4, 10])
    reach = (x**power + y**power) ** (1 / power)
    color = any_color(rng) if rng.random() < 0.7 else np.full(3, 235.0)
    face = ramp(1 - 0.5 * (x + y) * reach - 0.3 * (y > rng.uniform(0.15, 0.5)), color * 0, color)
    for _ in range(int(rng.integers(5))):
        pip = (int(pixels * rng.choice([0.3, 0.5, 0.7])), int(pixels * rng.choice([0.3, 0.5, 0.7])))
        cv2.circle(face, pip, max(1, pixels // 12), ink(255 - color), -1)
    return sprite_of(face, np.clip((0.47 - reach) * pixels, 0, 1))
