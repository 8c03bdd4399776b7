"""Things on the table beside the carpet: hands, spell cards, tokens and dice.

Each is a sprite at a given number of pixels a cell, as float32 RGBA weighted by its alpha.
"""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.designs import Design
from magicfold.datasets.symbols import glyph
from magicfold.datasets.textures import (
    any_color,
    axes,
    blend,
    chance,
    hsv,
    ink,
    noise,
    pattern,
    ramp,
    spread,
)
from magicfold.models.pixels import (
    Array,
)

HAND_LENGTH, HAND_WIDTH = 7.0, 3.6  # cells; the fingertips are at the middle of the left side
FINGERTIP_X = 0.1


def _sprite(color: Array, alpha: Array) -> Array:
    return np.dstack([color * spread(alpha), alpha]).astype(np.float32)


def hand(rng: Generator, unit: int, fingers: int) -> Array:
    """A hand and forearm that point left, with one to four fingers stretched out."""
    tone = rng.random()
    skin = hsv(rng.uniform(0.02, 0.09), 0.25 + 0.4 * tone + rng.normal(0, 0.05), 0.97 - 0.7 * tone)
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


def card(rng: Generator, design: Design, unit: int) -> Array:
    """A spell card that shows one to four small copies of the cells."""
    width = int(unit * rng.uniform(0.85, 1.8))
    height = int(width * rng.uniform(1.25, 1.55))
    papers = (hsv(rng.random(), rng.uniform(0, 0.15), 0.95), hsv(rng.random(), 0.7, 0.3))
    paper = (*papers, any_color(rng))[chance(rng, {0: 5, 1: 3, 2: 2})]
    figure = cv2.resize(pattern(rng, 64, rng.uniform(1, 8)), (width, height))
    face = ramp(figure * rng.uniform(0, 0.3) * (rng.random() < 0.4), paper, any_color(rng))
    if rng.random() < 0.4:
        inset = int(width * rng.uniform(0, 0.06))
        far = (width - 1 - inset, height - 1 - inset)
        cv2.rectangle(face, (inset, inset), far, ink(any_color(rng)), max(1, width // 25))
    side, count = int(width * rng.uniform(0.28, 0.42)), int(rng.choice([1, 2, 2, 3, 3, 4, 4, 4]))
    gap = int(width * rng.uniform(0, 0.07))
    if count == 1 and rng.random() < 0.6:
        side, gap = int(width * rng.uniform(0.4, 0.75)), 0
    across = 2 if count > 2 or (count == 2 and rng.random() < 0.6) else 1
    top = int((height - min(count, 2) * side - gap) * rng.uniform(0.25, 0.8))
    left = (width - across * side - (across - 1) * gap) // 2
    alpha = np.ones((side, side), np.float32)
    if rng.random() < 0.2:
        alpha = (np.hypot(*axes(side)) < 0.5).astype(np.float32)
    for place in range(count):
        picture = design.pictures[rng.integers(len(design.pictures))]
        copy = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
        if rng.random() < 0.12:
            copy = spread(copy.mean(2)) if rng.random() < 0.5 else copy * 0 + copy[2, side // 2]
        y, x = top + place // across * (side + gap), left + place % across * (side + gap)
        face[y : y + side, x : x + side] = blend(face[y : y + side, x : x + side], copy, alpha)
    cloud = ink(hsv(0.6, rng.uniform(0, 0.4), 0.95))
    for place in range(int(rng.integers(4))):
        center = (int(width * (0.22 + 0.26 * place)), top // 2)
        cv2.ellipse(face, center, (width // 10, width // 16), 0, 0, 360, cloud, -1)
    if rng.random() < 0.35:
        code = width // 4
        modules = rng.integers(2, size=(15, 15)).astype(np.float32) * 255
        face[-code - 2 : -2, -code - 2 : -2] = spread(cv2.resize(modules, (code, code)))
    outline = np.pad(np.ones((height, width), np.float32), 2)
    rounded = cv2.blur(outline, (max(1, width // 12) | 1,) * 2) > 0.5
    return _sprite(np.pad(face, ((2, 2), (2, 2), (0, 0))), outline * rounded)


def token(rng: Generator, pixels: int) -> Array:
    """A cardboard token with a picture, most often round."""
    x, y = axes(pixels)
    reach = np.hypot(x, y) if rng.random() < 0.8 else (x**4 + y**4) ** 0.25
    color = any_color(rng)
    face = ramp((reach > rng.uniform(0.38, 0.5)).astype(np.float32), color, any_color(rng))
    emblem = cv2.resize(glyph(rng, colored=True), (pixels, pixels)).astype(np.float32)
    face = blend(face, emblem[..., :3], emblem[..., 3] / 255 * (reach < 0.4) * rng.uniform(0.5, 1))
    return _sprite(face, np.clip((0.48 - reach) * pixels, 0, 1))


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
    return _sprite(face, np.clip((0.47 - reach) * pixels, 0, 1))
