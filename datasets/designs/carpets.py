"""Carpet designs: a palette, symbols, ornament and a layout, all from one seed."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from skimage.color import deltaE_ciede2000, rgb2lab

from magicfold.box.carpet import Carpet
from magicfold.datasets.designs.symbols import IconLibrary, glyph, symbols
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
    spread,
    static,
    to_bytes,
)
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.models.pixels import Array, turned

CELL_PIXELS = 72
# Colors nearer than this (CIEDE2000) are too close for players in a race, let alone a camera.
LEAST_COLOR_DISTANCE = 12
STILL_LIFE_SHARE = 0.2  # of designs have several things in a cell
PLAIN_SHARE = 0.12  # of the designs that are trained or measured on
GRIDS = {(4, 4): 80, (3, 3): 5, (3, 4): 5, (4, 5): 3, (5, 5): 4, (6, 6): 2, (2, 4): 1}


@dataclass(frozen=True, eq=False)
class Parts:
    """What a design's cells were made of, by name, for a card to draw them in its own way."""

    colors: dict[str, Array]
    grounds: dict[str, Array]
    symbols: dict[str, Array]  # float32 RGB (0 to 255) with alpha (0 to 1)
    share: float  # of a cell's width, that its symbol takes
    alone: dict[str, Array]  # the symbols without their plates and ornament


@dataclass(frozen=True, eq=False)
class Fabric:
    """A printed cloth. `pictures` holds each cell upright; `turns` says how it was printed."""

    layout: Layout
    pictures: Array  # cells × side × side × 3, uint8 RGB
    turns: tuple[int, ...]
    hem: tuple[Array, float] | None = None  # its color, and its width in cells
    parts: Parts | None = None
    figures: tuple[Array, ...] = ()  # art for the board and the tokens, as `symbols` gives it

    def figure(self, rng: Generator) -> Array:
        if self.figures:
            return self.figures[rng.integers(len(self.figures))]
        return (glyph(rng, colored=True) / (1, 1, 1, 255)).astype(np.float32)

    @classmethod
    def of(cls, carpet: Carpet) -> "Fabric":
        """The front of a carpet, from its first picture of each cell."""
        first = {picture.cell: picture for picture in reversed(carpet.pictures)}
        count = carpet.layout.rows * carpet.layout.columns
        pictures = np.stack([first[cell].image_rgb for cell in range(count)])
        return cls(carpet.layout, pictures, (0,) * count)

    def cloth(self, unit: int) -> Array:
        """The whole cloth as uint8 RGB, at `unit` pixels a cell."""
        rows, columns = self.layout.rows, self.layout.columns
        shrunk = (cv2.resize(p, (unit, unit), interpolation=cv2.INTER_AREA) for p in self.pictures)
        cells = [turned(picture, turn) for picture, turn in zip(shrunk, self.turns, strict=True)]
        cloth = np.vstack([np.hstack(cells[r * columns : (r + 1) * columns]) for r in range(rows)])
        if self.hem:
            color, width = self.hem
            far = (columns * unit - 1, rows * unit - 1)
            cv2.rectangle(cloth, (0, 0), far, ink(color), max(1, round(2 * width * unit)))
        return cloth


def palette(rng: Generator, count: int, *, fiery: bool = False) -> list[Array]:
    """Background colors in one mood, from vivid to muted and close; `fiery` has red and orange."""
    moods = {  # saturation, value, and the share of the color wheel that they span
        ((0.65, 1.0), (0.55, 1.0), 1.0): 42,
        ((0.2, 0.55), (0.78, 1.0), 1.0): 16,
        ((0.15, 0.55), (0.35, 0.8), 1.0): 14,
        ((0.5, 0.95), (0.2, 0.55), 1.0): 7,
        ((0.3, 0.9), (0.4, 0.95), 0.35): 12,
        ((0.0, 1.0), (0.1, 1.0), 1.0): 9,
    }
    saturation, value, span = chance(rng, moods)
    least = float(LEAST_COLOR_DISTANCE)
    while True:
        start = rng.random()
        hues = start + span * (np.arange(count) + rng.uniform(-0.45, 0.45, count)) / count
        colors = [hsv(hue, rng.uniform(*saturation), rng.uniform(*value)) for hue in hues]
        if fiery:
            warm = (rng.uniform(-0.03, 0.01), rng.uniform(0.035, 0.09))
            colors[:2] = [hsv(hue, rng.uniform(0.7, 1), rng.uniform(0.7, 1)) for hue in warm]
        lab = rgb2lab(np.array(colors) / 255)
        first, second = np.triu_indices(count, 1)
        if deltaE_ciede2000(lab[first], lab[second]).min() > least:
            return colors
        least *= 0.998  # six muted colors may not fit at the full distance


def _backgrounds(rng: Generator, colors: list[Array]) -> list[Array]:
    size = CELL_PIXELS
    x, y = axes(size)
    ornament = chance(rng, {"none": 3, "shared": 4, "own": 3})
    shared = pattern(rng, size, rng.uniform(3, 10))
    depth = rng.uniform(0.05, 0.36)
    thread = chance(rng, {"dark": 4, "light": 4, "other": 1})
    accent = hsv(0.12, rng.uniform(0, 0.8), rng.uniform(0.75, 1))
    accent = any_color(rng) if rng.random() < 0.3 else accent
    glow = rng.uniform(-0.3, 0.9) * (rng.random() < 0.4)
    square, circle = np.maximum(np.abs(x), np.abs(y)), np.hypot(x, y)
    trim = np.zeros_like(x)
    band = np.zeros_like(x)
    if rng.random() < 0.35:  # a frame inside each cell
        outline = (square, square, circle, np.abs(x) + np.abs(y))[rng.integers(4)]
        beyond = outline - rng.uniform(0.39, 0.46)
        trim = np.clip(2 - np.abs(beyond) / rng.uniform(0.005, 0.02), 0, 1)
        band = (beyond > 0) * np.float32(rng.uniform(0.1, 0.5) * (rng.random() < 0.5))
        trim *= pattern(rng, size, 9) if rng.random() < 0.4 else 1
    if rng.random() < 0.15:  # corner pieces
        reach = np.hypot(0.5 - np.abs(x), 0.5 - np.abs(y))
        trim = np.maximum(trim, np.clip((rng.uniform(0.1, 0.2) - reach) * size, 0, 1))
    medallion = np.clip((rng.uniform(0.3, 0.43) - circle) * size, 0, 1) * (rng.random() < 0.12)
    medallion *= rng.uniform(0.2, 0.9)
    plate = np.full(3, rng.choice([20, 240, 240]), np.float32)
    backgrounds = []
    for color in colors:
        picture = spread(1 + glow * (0.15 - circle**2) - band) * color
        if ornament != "none":
            figure = shared if ornament == "shared" else pattern(rng, size, rng.uniform(3, 10))
            other = {"dark": color * 0.1, "light": np.full(3, 255.0), "other": accent}[thread]
            picture = blend(picture, other, figure * depth)
        picture = blend(blend(picture, plate, medallion), accent, trim * 0.85)
        backgrounds.append(picture)
    return backgrounds


def _place(background: Array, symbol: Array, share: float, drop: float) -> Array:
    """A symbol in the middle of a cell, `share` of its width, with a drop shadow."""
    side = round(CELL_PIXELS * share)
    edge = (CELL_PIXELS - side) // 2
    layer = np.zeros((CELL_PIXELS, CELL_PIXELS, 4), np.float32)
    weighted = np.dstack([symbol[..., :3] * symbol[..., 3:], symbol[..., 3]])
    layer[edge : edge + side, edge : edge + side] = cv2.resize(
        weighted, (side, side), interpolation=cv2.INTER_AREA
    )
    alpha = layer[..., 3]
    shade = 1 - drop * np.roll(cv2.blur(alpha, (3, 3)), (2, 1), (0, 1))
    placed: Array = background * spread(shade * (1 - alpha)) + layer[..., :3]
    return placed


def _still_life(rng: Generator, dish: Array, extras: list[Array], plate: Array | None) -> Array:
    """A symbol off the middle, perhaps on a plate, with small things around it."""
    side = len(dish)
    x, y = axes(side)
    picture = np.zeros_like(dish)
    center = rng.uniform(-0.09, 0.09, 2)

    def put(figure: Array, share: float, at_xy: Array) -> None:
        matrix = np.column_stack([np.eye(2) * share, (at_xy + (1 - share) / 2) * side])
        layer = cv2.warpAffine(
            np.dstack([figure[..., :3] * figure[..., 3:], figure[..., 3]]), matrix, (side, side)
        )
        picture[:] = picture * (1 - layer[..., 3:]) + layer

    if plate is not None:
        disc = np.clip((0.49 - np.hypot(x, y)) * side, 0, 1)
        put(np.dstack([spread(disc * 0 + 1) * plate, disc]).astype(np.float32), 0.8, center)
    put(dish, rng.uniform(0.52, 0.68), center + rng.normal(0, 0.02, 2))
    for _ in range(int(rng.integers(4))):
        at_xy = rng.choice([-1, 1], 2) * rng.uniform(0.28, 0.39, 2)
        put(extras[rng.integers(len(extras))], rng.uniform(0.16, 0.28), at_xy)
    picture[..., :3] /= np.maximum(picture[..., 3:], 1e-3)
    return picture


def _visible(background: Array, symbol: Array) -> Array:
    """The symbol, darkened or lightened until it can be seen on its background, if faintly."""
    body = symbol[symbol[..., 3] > 0.5][:, :3]
    ground = background[CELL_PIXELS // 3 : -CELL_PIXELS // 3, CELL_PIXELS // 3].mean(0)
    if len(body) == 0 or np.abs(body - ground).max(1).mean() > 38:
        return symbol
    changed = symbol.copy()
    changed[..., :3] += -45 if ground.mean() > 110 else 45
    return np.clip(changed, 0, 255)


def design(rng: Generator, library: IconLibrary = (), *, plain: bool = False) -> Fabric:
    """A new carpet design. With no icon library its symbols are all invented.

    A `plain` one has no ornament and no lines, so that neighbours of one color run together.
    """
    rows, columns = chance(rng, GRIDS)
    count = rows * columns
    color_count = chance(rng, {4: 16, 3: 1.5, 2: 0.5, 5: 1, 6: 1})
    match chance(rng, {"each once": 6, "all different": 2.5, "repeated": 1.5}):
        case "each once":
            pairs = [(n % color_count, n // color_count) for n in range(count)]
        case "all different":
            pairs = [(n % color_count, n) for n in range(count)]
        case _:
            kinds = int(rng.integers(2, 7))
            pairs = [(n % color_count, int(rng.integers(kinds))) for n in range(count)]
    pairs = [pairs[n] for n in rng.permutation(count)]
    colors = palette(rng, color_count, fiery=plain and rng.random() < 0.5)
    bare = np.zeros((CELL_PIXELS, CELL_PIXELS, 3), np.float32)
    backgrounds = [bare + color for color in colors] if plain else _backgrounds(rng, colors)
    drawn = alone = symbols(rng, max(symbol for _, symbol in pairs) + 1, library)
    share, drop = rng.uniform(0.5, 0.9), rng.uniform(0.2, 0.6) * (rng.random() < 0.25)
    (art,) = rng.spawn(1)
    extras = symbols(art, 5, [each for each in library if each[0].colored])
    figures = (*extras, *drawn[:4])
    if art.random() < STILL_LIFE_SHARE:
        plates = [np.full(3, 240.0), any_color(art) * 0.4, None][
            art.integers(2) : art.integers(2, 4)
        ]
        drawn = [
            _still_life(art, each, extras, plates[art.integers(len(plates))]) for each in drawn
        ]
        share = art.uniform(0.92, 1)
    thread = (hsv(0.12, rng.uniform(0, 0.7), 0.95), hsv(0, 0, 0.1), any_color(rng))
    line_color = thread[chance(rng, {0: 6, 1: 2.5, 2: 1.5})]
    line = np.zeros((CELL_PIXELS, CELL_PIXELS), np.float32)
    if not plain and rng.random() < 0.5:
        square = np.maximum(*np.abs(axes(CELL_PIXELS)))
        line = np.clip((square - 0.5 + rng.uniform(0.008, 0.06)) * CELL_PIXELS + 0.5, 0, 1)
    finish = chance(rng, {"print": 6, "paint": 2, "weave": 2})
    stitches, tinted = int(rng.integers(20, 44)), rng.random() < 0.08
    pictures = []
    for color, symbol in pairs:
        figure = drawn[symbol].copy()
        if tinted:
            figure[..., :3] = 0.5 * figure[..., :3] + 0.4 * colors[color]
        picture = _place(backgrounds[color], _visible(backgrounds[color], figure), share, drop)
        picture = blend(picture, line_color, line)
        if finish == "paint":
            picture *= spread(1 + 0.07 * clouds(rng, *line.shape, 14, rng.uniform(1, 4)))
            picture[..., rng.integers(3)] += 7 * noise(rng, *line.shape, 20)
        elif finish == "weave":
            coarse = cv2.resize(picture, (stitches, stitches), interpolation=cv2.INTER_AREA)
            coarse *= spread(1 + 0.06 * static(rng, stitches, stitches)[..., 0])
            picture = cv2.resize(coarse, line.shape, interpolation=cv2.INTER_NEAREST)
        pictures.append(to_bytes(picture))
    icons = [Icon(f"c{color}", f"s{symbol}") for color, symbol in pairs]
    layout = Layout(tuple(tuple(icons[r * columns : (r + 1) * columns]) for r in range(rows)))
    turns = rng.integers(chance(rng, {1: 4, 4: 4, 8: 2}), size=count)
    hem_color = thread[0] if rng.random() < 0.6 else line_color
    hem = (hem_color, rng.uniform(0.01, 0.07)) if not plain and rng.random() < 0.55 else None
    parts = Parts(
        {f"c{number}": color for number, color in enumerate(colors)},
        {f"c{number}": ground for number, ground in enumerate(backgrounds)},
        {f"s{number}": symbol for number, symbol in enumerate(drawn)},
        share,
        {f"s{number}": symbol for number, symbol in enumerate(alone)},
    )
    return Fabric(layout, np.stack(pictures), tuple(map(int, turns)), hem, parts, figures)
