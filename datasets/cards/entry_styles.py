"""The ways in which a deck may draw a card's entries: icons, lone colors, lone symbols and `?`."""

import io
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from magicfold.card import Entry
from magicfold.datasets.designs.carpets import Fabric, Parts
from magicfold.datasets.render.textures import (
    any_color,
    axes,
    blend,
    chance,
    hsv,
    ramp,
    soften,
    spread,
)
from magicfold.models.card_maps import Carrier
from magicfold.models.pixels import Array

# A copy of the cell; the symbol on a colored tile; in colored ink; or in a colored ring or glow.
MANNERS = {"copy": 3, "tile": 4, "ink": 3, "ring": 0.5, "glow": 0.5}
_ALONE = 0.5  # of the decks whose symbols each name one icon: the symbol as it is, on the paper
_SHAPES = {"square": 4, "rounded": 3, "round": 5, "blot": 1}
# Each split has shapes of tile that the others never show.
SHAPES: dict[str, dict[str, float]] = {
    "train": _SHAPES | {"diamond": 0.7, "hexagon": 1, "flower": 1},
    "calibration": _SHAPES | {"octagon": 3, "arch": 3},
    "test": _SHAPES | {"shield": 3, "star": 3},
}
_FONTS = ("NotoSans-Bold.ttf", "Vollkorn-Bold.ttf", "NotoSans-Regular.ttf")
_GRAY = np.array([0.3, 0.55, 0.15], np.float32)


@dataclass(frozen=True, eq=False)
class DrawnEntry:
    """A square of float32 RGB, and three masks: all of it, its symbol, and its color."""

    image: Array
    alpha: Array
    symbol: Array
    color: Array
    carrier: Carrier

    def over(self, picture: Array, alpha: Array) -> "DrawnEntry":
        """With one more layer, which hides the color beneath it."""
        both = alpha + self.alpha * (1 - alpha)
        image = blend(self.image, picture, alpha / np.maximum(both, 1e-4))
        return DrawnEntry(image, both, self.symbol, self.color * (1 - alpha), self.carrier)


def parts_of(design: Fabric) -> Parts:
    """A design's own parts; for a photographed one, what can be cut from its pictures."""
    if design.parts:
        return design.parts
    colors, symbols = {}, {}
    for icon, picture in zip(design.layout.icons, design.pictures, strict=False):
        if icon.color not in colors or icon.symbol not in symbols:
            edge = len(picture) // 10
            inner = cv2.resize(picture[edge:-edge, edge:-edge], (64, 64)).astype(np.float32)
            ground = colors[icon.color] = np.median(inner[[0, -1]], (0, 1))
            alpha = np.clip(np.abs(inner - ground).max(2) / 25 - 2, 0, 1)
            symbols[icon.symbol] = np.dstack([inner, alpha])
    grounds = {name: np.zeros((8, 8, 3), np.float32) + color for name, color in colors.items()}
    return Parts(colors, grounds, symbols, 0.8, symbols)


@cache
def _question_mark(font: int, weight: int) -> Array:
    file = files("magicfold.art.drawing") / "data" / "fonts" / _FONTS[font]
    face = ImageFont.truetype(io.BytesIO(file.read_bytes()), 72)
    mark = Image.new("L", (64, 64))
    ImageDraw.Draw(mark).text((32, 58), "?", 255, face, "ms", stroke_width=weight)
    return np.asarray(mark, np.float32) / 255


def shrunk_into(picture: Array, side: int, share: float, angle: float = 0) -> Array:
    """A picture in the middle of an empty square, `share` of its width, turned by degrees."""
    inner = max(2, round(side * share))
    small = cv2.resize(picture, (inner, inner), interpolation=cv2.INTER_AREA)
    matrix: Array = cv2.getRotationMatrix2D(((inner - 1) / 2,) * 2, angle, 1)
    matrix[:, 2] += (side - inner) / 2
    return cv2.warpAffine(small, matrix, (side, side))


def _reach(shape: str, side: int, phase: float) -> Array:
    """0 in the middle of a tile, and 1 on its outline."""
    x, y = (2 * axis for axis in axes(side))
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    reach: Array
    match shape:
        case "square":
            reach = np.maximum(np.abs(x), np.abs(y))
        case "rounded":
            reach = np.sqrt(np.sqrt(np.sqrt((x * x) ** 4 + (y * y) ** 4)))
        case "diamond":
            reach = (np.abs(x) + np.abs(y)) * 0.7 + radius * 0.3
        case "hexagon" | "octagon":
            step = np.pi / (3 if shape == "hexagon" else 4)
            reach = radius * np.cos(angle % step - step / 2) / np.cos(step / 2)
        case "flower":
            reach = radius * (1.07 + 0.07 * np.cos(int(6 + 2 * phase) * angle))
        case "blot":
            waves = np.cos(3 * angle + phase) + np.cos(int(5 + phase) * angle + 3 * phase)
            reach = radius * (1.12 + (0.03 + 0.01 * phase) * waves)
        case "arch":
            reach = np.where(y < 0, radius, np.maximum(np.abs(x), y))
        case "shield":
            reach = np.where(y > 0, (np.abs(x) ** 1.6 + y * y) ** 0.6, np.maximum(np.abs(x), -y))
        case "star":
            reach = np.minimum(np.maximum(np.abs(x), np.abs(y)) * 1.3, np.abs(x) + np.abs(y))
        case _:
            reach = radius
    return np.asarray(reach, np.float32)


class EntryStyle:
    """One deck's way, for entries `side` pixels wide on paper of a color."""

    def __init__(
        self, rng: Generator, design: Fabric, side: int, paper: Array, split: str = "train"
    ) -> None:
        self.design, self.parts, self.side = design, parts_of(design), side
        self.manner: str = chance(rng, MANNERS)
        of_copies: dict[str, float] = {"square": 5, "rounded": 3, "round": 1}
        shapes = of_copies if self.manner == "copy" else SHAPES[split]
        shape = chance(rng, shapes)
        self.reach = _reach(shape, side, rng.uniform(0, 6))
        self.tile = self._within(1)
        rimmed = self.manner != "ink" and rng.random() < 0.5
        self.rim = (self.tile - self._within(1 - rng.uniform(0.03, 0.13))) * rimmed
        dark, light = hsv(rng.random(), rng.uniform(0, 0.5), 0.15), hsv(0.12, rng.random() / 8, 1)
        gold = hsv(0.12, rng.uniform(0.4, 0.8), 0.9)
        self.rim_color = (dark, light, gold, any_color(rng))[chance(rng, {0: 3, 1: 3, 2: 3, 3: 1})]
        roomy = shape in ("square", "rounded")
        self.share = rng.uniform(0.6, 0.9) if roomy else rng.uniform(0.55, 0.8)
        if self.manner in ("ink", "glow"):
            self.share = rng.uniform(0.8, 0.95) - 0.1 * (self.manner == "glow")
        self.ink = (None, light, dark, gold)[chance(rng, {0: 6, 1: 2, 2: 1, 3: 0.6})]
        self.detail = rng.uniform(0.3, 0.9) * (rng.random() < 0.7)
        self.on_dark = float(paper @ _GRAY) < 110
        outlined = rng.random() < (0.5 if self.manner == "ink" else 0.15)
        self.outline = (dark if rng.random() < 0.65 else light) if outlined else None
        self.patterned = rng.random() < 0.35
        self.gloss = rng.uniform(-0.15, 0.3) * (rng.random() < 0.3)
        self.slant = rng.uniform(0, 14) * (rng.random() < 0.15)
        self.neutral = np.full(3, rng.uniform(190, 255), np.float32) + rng.normal(0, 3, 3)
        self.bare_gaps = self.manner in ("ink", "glow") or rng.random() < 0.15
        self.lone_gray = rng.uniform(20, 170) if rng.random() < 0.85 else None
        self.mark = _question_mark(int(rng.integers(len(_FONTS))), int(rng.integers(4)))
        plain_mark = light if self.bare_gaps and self.on_dark else dark
        self.mark_color = plain_mark if rng.random() < 0.75 else any_color(rng) * 0.8
        # Card and cloth are printed with different inks.
        vividness = np.exp(rng.normal(0, 0.12))
        self.press = (vividness * np.eye(3) + (1 - vividness) * _GRAY) * np.exp(rng.normal(0, 0.08))
        self.press += rng.normal(0, 0.015, (3, 3))
        if len(design.layout.symbols) == len(design.pictures) and rng.random() < _ALONE:
            self.manner, self.bare_gaps, self.share = "alone", True, rng.uniform(0.8, 0.98)

    def _within(self, reach: float) -> Array:
        inside: Array = np.clip((reach - self.reach) * self.side / 2 + 0.5, 0, 1)
        return inside

    def _sized(self, picture: Array) -> Array:
        sized = cv2.resize(picture, (self.side, self.side), interpolation=cv2.INTER_AREA)
        return sized.astype(np.float32)

    def _ground(self, entry: Entry) -> DrawnEntry:
        nothing = np.zeros_like(self.tile)
        if entry.color is None:
            blank = spread(nothing) + self.neutral.astype(np.float32)
            return DrawnEntry(
                blank, self.tile * (not self.bare_gaps), nothing, nothing, Carrier.NONE
            )
        paint = spread(nothing) + self.parts.colors[entry.color]
        if self.patterned or self.manner == "copy":
            paint = self._sized(self.parts.grounds[entry.color])
        paint = paint * spread(1 + self.gloss * (0.5 - self.reach))
        if self.manner == "ring" and entry.symbol:
            ring = self.tile - self._within(0.75)
            paint = blend(paint, self.neutral, self.tile - ring)
            return DrawnEntry(paint, self.tile, nothing, ring, Carrier.GROUND)
        shown = self.tile if self.manner not in ("ink", "glow") else self._within(0.85)
        return DrawnEntry(paint, shown, nothing, shown, Carrier.GROUND)

    def _inked(self, entry: Entry, figure: Array, alpha: Array) -> Array:
        """The symbol's colors."""
        tone = figure @ _GRAY
        usual = float((tone * alpha).sum() / (alpha.sum() + 1e-6))
        relief = np.clip(1 + self.detail * (tone - usual) / 130, 0.2, 1.5)
        if entry.color is None and self.lone_gray is not None:
            gray = self.lone_gray + 90 * (self.bare_gaps and self.on_dark)
            return spread(relief * gray + 40 * (relief - 1))
        if entry.color is None and (self.manner == "ink" or usual > 190):
            return spread(relief * 130)
        if self.manner == "ink" and entry.color:
            return ramp(relief, np.zeros(3), self.parts.colors[entry.color])
        ink = self.ink if entry.color and self.manner == "tile" else None
        inked = figure if ink is None else ramp(relief, np.zeros(3), ink)
        behind = self.parts.colors[entry.color] if entry.color else self.neutral
        behind = self.neutral if self.manner == "ring" else behind
        if (np.abs(inked - behind).max(2) * alpha).sum() < 38 * alpha.sum():
            return inked + (-60 if behind.mean() > 110 else 60)
        return inked

    def _with_symbol(self, rng: Generator, entry: Entry, drawn: DrawnEntry) -> DrawnEntry:
        symbol = self.parts.symbols[entry.symbol or ""]
        weighted = np.dstack([symbol[..., :3] * symbol[..., 3:], symbol[..., 3]])
        icons = self.design.layout.icons[: len(self.design.pictures)]
        share = self.parts.share if self.manner == "copy" else self.share
        copied = self.manner == "copy" and entry.icon in icons
        layer = shrunk_into(weighted, self.side, share, rng.normal(0, self.slant) * (not copied))
        alpha = np.ascontiguousarray(layer[..., 3])
        if copied:
            cell = self._sized(self.design.pictures[icons.index(entry.icon)])
            return DrawnEntry(cell, self.tile, alpha, self.tile * (1 - alpha), Carrier.GROUND)
        figure = layer[..., :3] / spread(np.maximum(alpha, 1e-3))
        wider = cv2.dilate(alpha, np.ones((max(2, self.side // 18) | 1,) * 2, np.uint8))
        if entry.color and self.manner in ("ink", "glow"):
            glow = np.clip(soften(wider, self.side / 16) * 3.5, 0, 1) * (self.manner == "glow")
            drawn = DrawnEntry(drawn.image, glow, alpha, glow, Carrier.GROUND)
        if self.outline is not None:
            drawn = drawn.over(self.outline, wider)
        drawn = drawn.over(self._inked(entry, figure, alpha), alpha)
        if entry.color and self.manner == "ink":
            return DrawnEntry(drawn.image, drawn.alpha, alpha, alpha, Carrier.INK)
        return DrawnEntry(drawn.image, drawn.alpha, alpha, drawn.color, drawn.carrier)

    def _alone(self, name: str) -> DrawnEntry:
        symbol = self.parts.alone[name]
        weighted = np.dstack([symbol[..., :3] * symbol[..., 3:], symbol[..., 3]])
        layer = shrunk_into(weighted, self.side, self.share)
        alpha = np.ascontiguousarray(layer[..., 3])
        figure = layer[..., :3] / spread(np.maximum(alpha, 1e-3))
        return DrawnEntry(figure, alpha, alpha, 0 * alpha, Carrier.NONE)

    def draw(self, rng: Generator, entry: Entry) -> DrawnEntry:
        drawn = self._ground(entry)
        if entry.symbol and self.manner == "alone":
            drawn = self._alone(entry.symbol)
        elif entry.symbol:
            drawn = self._with_symbol(rng, entry, drawn)
        elif entry.is_wild:
            drawn = drawn.over(self.mark_color, shrunk_into(self.mark, self.side, self.share))
        if self.manner not in ("ink", "glow", "alone") and (entry.color or not self.bare_gaps):
            drawn = drawn.over(self.rim_color, self.rim)
        image = np.clip(cv2.transform(drawn.image, self.press), 0, 255)
        return DrawnEntry(image, drawn.alpha, drawn.symbol, drawn.color, drawn.carrier)


def any_entry(rng: Generator, design: Fabric, plain: float = 0.7) -> Entry:
    """One of the carpet's icons, `plain` of the time; else a lone color, a lone symbol or `?`."""
    icon = design.layout.icons[rng.integers(len(design.pictures))]
    if rng.random() < plain:
        return Entry(icon.color, icon.symbol)
    entry: Entry = chance(rng, {Entry(icon.color): 4, Entry(None, icon.symbol): 4, Entry(): 2.5})
    return entry
