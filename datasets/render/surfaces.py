"""What the carpet lies on. Each split has kinds of table that the others never show."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.designs.symbols import glyph
from magicfold.datasets.render.textures import (
    any_color,
    axes,
    blend,
    chance,
    clouds,
    hsv,
    ink,
    noise,
    pattern,
    ramp,
    spread,
    static,
)
from magicfold.models.pixels import Array

SIDE = 256
Table = Callable[[Generator, Array], Array]


def _plain(rng: Generator, color: Array) -> Array:
    return ramp(rng.uniform(0, 0.06) * noise(rng, SIDE, SIDE, rng.uniform(2, 60)), color, color * 2)


def _wood(rng: Generator, color: Array) -> Array:
    if rng.random() < 0.85:
        color = hsv(rng.uniform(0.03, 0.12), rng.uniform(0.15, 0.8), rng.uniform(0.25, 0.92))
    grain = clouds(rng, SIDE, SIDE, rng.uniform(3, 16), rng.uniform(6, 30))
    if rng.random() < 0.4:
        grain += np.sin(noise(rng, SIDE, SIDE, 50, 5) * rng.uniform(5, 14))
    if rng.random() < 0.3:
        plank = int(rng.integers(25, 90))
        grain += np.repeat(rng.normal(0, 1, SIDE), plank)[:SIDE, None].astype(np.float32)
        grain[::plank] = -6
    return ramp(grain * rng.uniform(0.02, 0.13), color, color * np.array([1.8, 2, 2.2]))


def _stone(rng: Generator, color: Array) -> Array:
    color = color * 0.3 + rng.uniform(50, 150)
    picture = ramp(
        clouds(rng, SIDE, SIDE, rng.uniform(3, 14)) * rng.uniform(0.05, 0.25), color, color * 2
    )
    flecks = np.clip(clouds(rng, SIDE, SIDE, rng.uniform(3, 12)) * 2 - rng.uniform(1, 3), 0, 1)
    return blend(picture, any_color(rng) * 0.5, flecks)


def _knit(rng: Generator, color: Array) -> Array:
    x, y = axes(SIDE)
    k = rng.uniform(100, 500)
    wobble = noise(rng, SIDE, SIDE, 9) * rng.uniform(0, 0.8)
    weave = np.sin(k * x + wobble) * np.sin(k * rng.uniform(0.5, 1) * y + wobble)
    weave += 0.5 * noise(rng, SIDE, SIDE, 1.5, rng.uniform(1, 6))
    color = color * 0.35 + rng.uniform(20, 140) if rng.random() < 0.6 else color
    return ramp(weave * rng.uniform(0.08, 0.35), color, color * 2)


def _checks(rng: Generator, color: Array) -> Array:
    x, y = axes(SIDE)
    count = 2 * int(rng.integers(2, 16))
    across, down = np.floor((x + 0.5) * count) % 2, np.floor((y + 0.5) * count) % 2
    weight = (across + down) / 2 if rng.random() < 0.7 else (across + down) % 2
    other = hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.75, 1))
    return ramp(weight, color, other if rng.random() < 0.8 else any_color(rng))


def _tiles(rng: Generator, color: Array) -> Array:
    count = int(rng.choice([4, 8, 16]))
    tiles = color + rng.normal(0, rng.uniform(3, 60), (count, count, 3))
    picture = cv2.resize(tiles.astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_NEAREST)
    picture[:: SIDE // count] = picture[:, :: SIDE // count] = any_color(rng)
    return picture


def _ornament(rng: Generator, color: Array) -> Array:
    return ramp(pattern(rng, SIDE, rng.uniform(4, 30)), color, any_color(rng))


def _litter(rng: Generator, color: Array) -> Array:
    """Overlapping shapes of all sizes, which have the statistics of a busy photo."""
    picture = _plain(rng, color)
    for _ in range(int(rng.integers(6, 90))):
        size = 4 + 110 * rng.random() ** 3
        box = (
            tuple(rng.uniform(0, SIDE, 2)),
            (size, size * rng.uniform(0.1, 1)),
            rng.uniform(0, 180),
        )
        paint = ink(any_color(rng) * 0.7 + color * 0.3)
        if rng.random() < 0.5:
            cv2.ellipse(picture, box, paint, -1)
        else:
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), paint)
    shaded: Array = picture * spread(1 + 0.12 * noise(rng, SIDE, SIDE, 25))
    return shaded


def _printed(rng: Generator, color: Array) -> Array:
    """An oilcloth with a motif: symbols that are no cells."""
    side = int(rng.integers(14, 44))
    motif = cv2.resize(glyph(rng, colored=True), (side, side)).astype(np.float32)
    gap = int(side * rng.uniform(0.3, 1.5))
    motif = np.pad(motif, ((0, gap), (0, gap), (0, 0)))
    sheet = np.tile(motif, (SIDE // len(motif) + 1,) * 2 + (1,))[:SIDE, :SIDE]
    return blend(_plain(rng, color), sheet[..., :3], sheet[..., 3] / 255)


def _marble(rng: Generator, color: Array) -> Array:
    veins = np.exp(-np.abs(clouds(rng, SIDE, SIDE, rng.uniform(30, 90), 2)) * rng.uniform(4, 12))
    return ramp(veins, color * 0.3 + rng.uniform(20, 170), any_color(rng))


def _tartan(rng: Generator, color: Array) -> Array:
    threads = np.array([color, any_color(rng), any_color(rng)])[rng.integers(3, size=6)]
    sett = np.resize(np.repeat(threads, rng.integers(2, rng.integers(6, 40), 6), 0), (SIDE, 3))
    woven: Array = (sett[:, None] + sett[None]) / 2
    return woven


def _quilt(rng: Generator, color: Array) -> Array:
    """Squares of a carpet's size and colors, with nothing on them."""
    count = int(rng.choice([4, 6, 8]))
    cloths = np.array([color, any_color(rng), any_color(rng), any_color(rng)])
    squares = cloths[rng.integers(4, size=(count, count))]
    return cv2.resize(squares, (SIDE, SIDE), interpolation=cv2.INTER_NEAREST)


def _cobbles(rng: Generator, color: Array) -> Array:
    seeds = (rng.random((SIDE, SIDE)) > rng.uniform(0.0004, 0.004)).astype(np.uint8)
    reach, stone = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 3)
    tones = (color + rng.normal(0, rng.uniform(5, 35), (stone.max() + 1, 3))).astype(np.float32)
    paved: Array = tones[stone.astype(int)] * spread(1.1 - np.minimum(reach, 40) * 0.012)
    return paved


def _parquet(rng: Generator, color: Array) -> Array:
    boards = _wood(rng, color)
    block = np.arange(SIDE) // int(rng.choice([16, 32, 64]))
    crossed = ((block[:, None] + block) % 2).astype(np.float32)
    return blend(boards, boards.transpose(1, 0, 2) * 0.85, crossed)


def _newsprint(rng: Generator, color: Array) -> Array:
    letters = np.zeros((SIDE, SIDE), np.uint8)
    step = int(rng.integers(7, 18))
    for top in range(step, SIDE, step):
        words = "".join(rng.choice(list("etaoin shrdlu "), 70))
        cv2.putText(letters, words, (2, top), cv2.FONT_HERSHEY_SIMPLEX, step / 32, (255,))
    return ramp(letters / np.float32(255), color * 0.2 + 180, color * 0.2)


_COMMON: dict[Table, float] = {_plain: 20, _wood: 24, _stone: 14, _knit: 12, _checks: 13}
_KINDS: dict[str, dict[Table, float]] = {
    "train": _COMMON | {_tiles: 6, _ornament: 6, _litter: 9, _printed: 6, _tartan: 22, _quilt: 2},
    "calibration": _COMMON | {_marble: 20, _cobbles: 20},
    "test": _COMMON | {_parquet: 20, _newsprint: 20},
}


def table(rng: Generator, split: str, carpet_color: Array) -> Array:
    """A square float32 RGB tile of a table, sometimes in one of the carpet's own colors."""
    color = carpet_color.astype(np.float32) if rng.random() < 0.22 else any_color(rng)
    picture: Array = chance(rng, _KINDS[split])(rng, color).astype(np.float32)
    return picture + spread(static(rng, SIDE, SIDE)[..., 0]) * np.float32(rng.uniform(0, 7))


def dyed(rng: Generator, tile: Array, color: Array) -> Array:
    """A table in one of a carpet's colors, with at most a trace of its own pattern."""
    gray = tile.mean(2)
    grain = (gray - gray.mean()) / (gray.std() + 1) * rng.uniform(0, 0.09)
    own = color * np.exp(rng.normal(0, 0.03, 3) + rng.normal(0, 0.05))
    return ramp(grain, own, own * 2)
