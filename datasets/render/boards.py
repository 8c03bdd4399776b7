"""Printed things: an illustrated board, an ornate rug, and flat things that can hide a row."""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.render.props import sprite_of
from magicfold.datasets.render.textures import (
    any_color,
    blend,
    chance,
    hsv,
    ink,
    noise,
    pattern,
    ramp,
    static,
)
from magicfold.models.pixels import Array


def _stamp(rng: Generator, picture: Array, figure: Array, side: float) -> None:
    """Print a figure somewhere on a picture, at any turn."""
    box = max(4, int(side * 1.3))
    top, left = (int(rng.integers(-box // 2, length - box // 2)) for length in picture.shape[:2])
    window = picture[max(top, 0) : top + box, max(left, 0) : left + box]
    matrix = cv2.getRotationMatrix2D(
        (len(figure) / 2,) * 2, rng.uniform(0, 360), side / len(figure)
    )
    matrix[:, 2] += (box - len(figure)) / 2 + np.array([min(left, 0), min(top, 0)])
    if window.size:
        turned = cv2.warpAffine(figure, matrix, window.shape[1::-1])
        window[:] = blend(window, turned[..., :3], turned[..., 3])


def board(rng: Generator, design: Fabric, width: int, height: int, cell: float) -> Array:
    """A painted sky with figures as large as cells, the carpet's own symbols among them."""
    sky = noise(rng, height, width, max(4, cell * rng.uniform(2, 8))) * 0.35 + 0.5
    picture = ramp(sky.clip(0, 1), any_color(rng), any_color(rng))
    if rng.random() < 0.4:  # a track of spaces
        paint, step = ink(any_color(rng)), rng.uniform(0.5, 1.2) * cell
        at, heading = rng.random(2) * (width, height), rng.uniform(0, 7)
        for _ in range(14):
            cv2.ellipse(picture, (tuple(at), (step * 0.8,) * 2, 0), paint, -1)
            heading += rng.normal(0, 0.4)
            at = at + step * np.array([np.cos(heading), np.sin(heading)])
    count = min(60, 1 + width * height / cell**2 * rng.uniform(0.2, 1.1))
    for _ in range(int(count)):
        _stamp(rng, picture, design.figure(rng), cell * np.exp(rng.uniform(-1.1, 0.6)))
    return picture


def cover(rng: Generator, design: Fabric, width: int, height: int, cell: float) -> Array:
    """A sheet of paper, a phone or a box lid, as a sprite."""
    make = chance(rng, {"paper": 4, "colored": 2, "phone": 2, "lid": 2})
    if make == "lid":
        face = board(rng, design, width, height, cell)
    else:
        paper, glass = hsv(rng.random(), rng.uniform(0, 0.15), 0.95), np.full(3, rng.uniform(8, 45))
        color = {"paper": paper, "phone": glass}.get(make, any_color(rng))
        face = ramp(0.03 * noise(rng, height, width, max(4, cell)), color, color + 200)
    if make == "paper" and rng.random() < 0.5:
        lines = face[height // 8 : -height // 8 : max(3, int(cell / 6)), width // 8 : -width // 8]
        lines[static(rng, *lines.shape[:2])[..., 0] > -0.5] = 70
    if make == "phone" or rng.random() < 0.2:
        rim = max(1, int(cell * rng.uniform(0.03, 0.15)))
        cv2.rectangle(face, (0, 0), (width - 1, height - 1), ink(any_color(rng)), rim)
    outline = np.pad(np.ones((height, width), np.float32), 2)
    rounded = cv2.blur(outline, (int(cell * rng.uniform(0, 0.4)) | 1,) * 2) > 0.5
    return sprite_of(np.pad(face, ((2, 2), (2, 2), (0, 0))), outline * rounded)


def rug(rng: Generator, design: Fabric) -> Array:
    """A tile crowded with motifs, in the carpet's own colors and in pale thread."""
    side, pictures = int(rng.integers(130, 260)), design.pictures
    threads = [*pictures[rng.integers(len(pictures), size=4), 8, 8], hsv(0.12, 0.15, 0.93)]
    ground = threads[0].astype(np.float32)
    tile = ramp(pattern(rng, side, rng.uniform(4, 20)) * rng.random() ** 2, ground, threads[1])
    for _ in range(int(rng.integers(15, 70))):
        motif = design.figure(rng).copy()
        motif[..., :3] += rng.uniform(0.7, 1) * (threads[rng.integers(5)] - motif[..., :3])
        _stamp(rng, tile, motif, side * np.exp(rng.uniform(-2.5, -1.2)))
    for _ in range(int(rng.integers(3)) * (rng.random() < 0.5)):  # borders
        inset, thread = int(rng.integers(side // 3)), ink(threads[rng.integers(5)])
        cv2.rectangle(tile, (inset, inset), (side - inset,) * 2, thread, int(rng.integers(1, 9)))
    return np.pad(tile, ((0, 320 - side), (0, 320 - side), (0, 0)), "reflect")


def mat(rng: Generator, tile: Array, width: int, height: int) -> Array:
    """A placemat, a napkin or a cutting board, cut from a table's tile, as a sprite."""
    zoom = np.eye(2, 3) * max(width, height) / len(tile) * rng.uniform(0.6, 1.5)
    face = cv2.warpAffine(tile, zoom, (width + 4, height + 4), borderMode=cv2.BORDER_REFLECT)
    return sprite_of(face, np.pad(np.ones((height, width), np.float32), 2))
