"""Whole hands with jointed, tapering fingers, spread or closed, shaded from their own relief."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.render.props import skin_color, sprite_of
from magicfold.datasets.render.textures import any_color, blend, noise, ramp, soften, spread
from magicfold.models.pixels import Array

# Lengths are in finger widths. The hand points left, with its middle fingertip at TIP_XY.
LENGTH, WIDTH = 22, 14
TIP_XY = np.array([0.6, WIDTH / 2])
PALM_XY = TIP_XY + np.array([7.2, 0.5])
_KNUCKLES = ((5.2, -1.05), (5.0, 0.0), (5.2, 1.05), (5.7, 2.0))  # from the tip; index finger first
_FINGER_LENGTHS = (4.3, 4.5, 4.3, 3.6)
_SHELLS = (1.0, 0.85, 0.6, 0.3)  # shares of a limb's radius at which its height is drawn

Limb = tuple[Array, Array, float, float]  # its two ends, and the radius at each


def _digit(rng: Generator, base: Array, angle: float, length: float, radius: float) -> list[Limb]:
    bends = angle + np.cumsum(rng.normal(0, 0.04, 3))
    steps = np.column_stack([-np.cos(bends), np.sin(bends)]) * length / 3
    joints = base + np.vstack([(0, 0), steps.cumsum(0)])
    radii = radius * np.linspace(1.05, rng.uniform(0.68, 0.92), 4)
    return [(a, b, r, s) for (a, r), (b, s) in pairwise(zip(joints, radii, strict=True))]


def _relief(limbs: list[Limb], unit: float) -> Array:
    height = np.zeros((round(WIDTH * unit), round(LENGTH * unit)), np.uint8)
    for shell in _SHELLS:
        level = (round(90 + 165 * (1 - shell**2) ** 0.5),)
        for start, end, first, last in limbs:
            across = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start) * shell
            sides = [start + across * first, end + across * last]
            sides += [end - across * last, start - across * first]
            cv2.fillConvexPoly(height, (np.array(sides) * unit * 16).astype(np.int32), level, 8, 4)
            for (x, y), radius in ((start * unit * 16, first), (end * unit * 16, last)):
                cv2.circle(
                    height, (int(x), int(y)), int(radius * shell * unit * 16), level, -1, 8, 4
                )
    return height


def whole_hand(rng: Generator, unit: float, *, fan: float, curled: int = 0) -> Array:
    """A sprite at `unit` pixels to a finger's width.

    `fan` is the angle between two fingers. The last `curled` fingers are tucked in.
    """
    digits = []
    for number, (knuckle, length) in enumerate(zip(_KNUCKLES, _FINGER_LENGTHS, strict=True)):
        reach = 0.9 if number >= 4 - curled else length * rng.uniform(0.95, 1.05)
        angle = (number - 1) * fan * rng.uniform(0.8, 1.2)
        digits.append(_digit(rng, TIP_XY + knuckle, angle, reach, rng.uniform(0.47, 0.54)))
    thumb_angle = -rng.uniform(0.25, 0.6) - 1.5 * fan
    digits.append(_digit(rng, PALM_XY + np.array([1.2, -1.4]), thumb_angle, 4.3, 0.65))
    wrist, elbow = PALM_XY + np.array([2.6, 0]), np.array([LENGTH, PALM_XY[1] + rng.normal(0, 1)])
    limbs = [limb for digit in digits for limb in digit]
    limbs += [(digit[0][0], wrist, 0.56, 1.35) for digit in digits]
    limbs += [(PALM_XY, wrist, rng.uniform(1.6, 2.1), 1.35), (wrist, elbow, 1.35, 1.8)]
    height = _relief(limbs, unit)
    alpha = cv2.blur((height > 0).astype(np.float32), (2, 2))
    relief = soften(height / np.float32(255), 0.14 * unit)
    down, across = np.gradient(relief)
    lamp = rng.normal(0, 0.13 * unit, 2)
    shade = 1 + rng.uniform(0.1, 0.7) * (relief - 0.9) + lamp[0] * across + lamp[1] * down
    shade += 0.03 * noise(rng, len(height), height.shape[1], unit * rng.uniform(0.4, 2))
    skin = skin_color(rng)
    color = ramp(shade.clip(0.3, 1.25), skin * 0, skin)
    if rng.random() < 0.6:
        nails = np.zeros_like(alpha)
        for x, y in (digit[-1][1] * unit for digit in digits):
            cv2.circle(nails, (round(x), round(y)), round(0.27 * unit), (1.0,), -1)
        color = blend(color, any_color(rng) if rng.random() < 0.15 else skin * 0.5 + 120, nails)
    if rng.random() < 0.3:
        cuff = round((wrist[0] + rng.uniform(0, 4)) * unit)
        color[:, cuff:] = spread(shade[:, cuff:]) * any_color(rng)
    return sprite_of(color, alpha)
