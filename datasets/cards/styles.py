"""The look that all cards of one deck share: paper, artwork, border, clouds and arrangement."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.card import Card
from magicfold.datasets.cards.entry_styles import EntryStyle, any_entry, shrunk_into
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.designs.symbols import IconLibrary, glyph
from magicfold.datasets.render.textures import (
    any_color,
    blend,
    chance,
    clouds,
    hsv,
    pattern,
    ramp,
    soften,
    spread,
)
from magicfold.models.pixels import Array

# Where the entries lie, in steps from the middle of their field, for each count.
_ARRANGEMENTS: dict[int, dict[tuple[tuple[float, float], ...], float]] = {
    1: {((0, 0),): 1},
    2: {((0, -0.5), (0, 0.5)): 4, ((-0.5, 0), (0.5, 0)): 4, ((-0.4, -0.5), (0.4, 0.5)): 1},
    3: {
        ((0, -0.5), (-0.5, 0.5), (0.5, 0.5)): 3,
        ((-0.5, -0.5), (0.5, -0.5), (0, 0.5)): 1.5,
        ((-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5)): 1,
        ((0, -1), (0, 0), (0, 1)): 2,
        ((-1, 0), (0, 0), (1, 0)): 2,
    },
    4: {
        ((-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)): 9,
        ((0, -1), (-0.6, 0), (0.6, 0), (0, 1)): 1,
        ((0, -1.5), (0, -0.5), (0, 0.5), (0, 1.5)): 0.3,
    },
}


@dataclass(frozen=True, eq=False)
class CardFace:
    """A printed card: float32 RGB, its outline, and where its entries and clouds are.

    `entries` is N × (x, y, side) in pixels, and None for a card of some other game.
    """

    image: Array
    alpha: Array
    entries: Array | None
    clouds_xy: Array


def any_card(rng: Generator, design: Fabric) -> Card:
    """Entries at random, whether or not the carpet can show them."""
    count, plain = chance(rng, {1: 0.5, 2: 3, 3: 3, 4: 4}), rng.choice([1, 0.45])
    return Card(tuple(any_entry(rng, design, plain) for _ in range(count)))


def twin_of(rng: Generator, design: Fabric, card: Card) -> Card:
    """The card with one entry changed, most often in its color or its symbol alone."""
    place = int(rng.integers(len(card.entries)))
    old, icons = card.entries[place], design.layout.icons
    while True:
        new = any_entry(rng, design)
        near = new.color == old.color or new.symbol == old.symbol
        differs = any(new.is_met_by(icon) != old.is_met_by(icon) for icon in icons)
        if differs and (near or rng.random() < 0.15):
            return Card((*card.entries[:place], new, *card.entries[place + 1 :]))


def stamp(face: Array, picture: Array, alpha: Array, center_xy: Array) -> None:
    """Print a picture or a color on a card, cut off at the card's edge."""
    left, top = np.round(center_xy - np.array(alpha.shape[::-1]) / 2).astype(int)
    spot = face[
        max(top, 0) : max(top + len(alpha), 0), max(left, 0) : max(left + alpha.shape[1], 0)
    ]
    if spot.size:
        part = np.s_[max(-top, 0) :, max(-left, 0) :]
        shown = np.s_[: len(spot), : spot.shape[1]]
        over = picture[part][shown] if picture.ndim == 3 else picture
        spot[:] = blend(spot, over, np.ascontiguousarray(alpha[part][shown]))


def outline(width: int, height: int, radius: float, inset: float = 0) -> Array:
    """A rounded rectangle, as alpha."""
    x, y = (
        np.abs(np.arange(side, dtype=np.float32) + 0.5 - side / 2) - (side / 2 - inset - radius)
        for side in (width, height)
    )
    beyond = np.hypot(np.maximum(x, 0), np.maximum(y, 0)[:, None]) - radius
    alpha: Array = np.clip(0.5 - beyond, 0, 1).astype(np.float32)
    return alpha


def any_picture(rng: Generator, library: IconLibrary) -> Array:
    """An RGBA icon or invented figure, from 0 to 255."""
    if not library or rng.random() < 0.2:
        return glyph(rng, colored=True).astype(np.float32)
    icon_set, icons = library[int(rng.integers(len(library)))]
    picture: Array = icons[rng.integers(len(icons))].astype(np.float32)
    if not icon_set.colored:
        picture[..., :3] = any_color(rng)
    return picture


def _paper(rng: Generator, width: int, height: int) -> Array:
    light = hsv(rng.choice([0.12, rng.random()]), rng.uniform(0, 0.3) ** 1.3, rng.uniform(0.88, 1))
    papers = (
        light,
        hsv(rng.random(), rng.uniform(0.3, 0.8), rng.uniform(0.1, 0.45)),
        any_color(rng),
    )
    paper = papers[chance(rng, {0: 5, 1: 2.5, 2: 2.5})]
    second = any_color(rng) if rng.random() < 0.5 else paper * rng.uniform(0.6, 1.3)
    weight = np.zeros((height, width), np.float32)
    if rng.random() < 0.45:
        weight += np.linspace(0, rng.uniform(0.2, 1), height, dtype=np.float32)[:, None]
    if rng.random() < 0.2:
        figure = pattern(rng, 64, rng.uniform(1, 10))
        weight += cv2.resize(figure, (width, height)) * rng.uniform(0.05, 0.4)
    face = ramp(np.clip(weight, 0, 1), paper, second)
    if rng.random() < 0.45:
        haze = clouds(rng, height, width, width * rng.uniform(0.1, 0.5), rng.uniform(1, 3))
        tint = (light, second, any_color(rng))[rng.integers(3)]
        face = blend(face, tint, np.clip(haze * rng.uniform(0.1, 0.5), 0, 1))
    if rng.random() < 0.2:  # hills or roofs
        ridge = np.interp(np.arange(width), np.linspace(0, width, 9), rng.normal(0.8, 0.06, 9))
        face[np.arange(height)[:, None] > ridge * height] = any_color(rng)
    return face


def _illustrate(rng: Generator, face: Array, library: IconLibrary, field: Array) -> None:
    """Small pictures around the entries' field, and faint ones beneath it."""
    size_xy = np.array(face.shape[1::-1])
    for _ in range(chance(rng, {0: 3, 2: 2, 5: 3, 9: 2})):
        center = rng.random(2) * size_xy
        side = max(4, int(size_xy.min() * (0.06 + 0.4 * rng.random() ** 3)))
        picture = shrunk_into(any_picture(rng, library), side, 1, rng.normal(0, 20))
        among = (np.abs(center - field[:2]) < field[2:] / 2).all() and side > size_xy.min() / 6
        strength = rng.uniform(0.1, 0.4) if among else rng.uniform(0.4, 1.2)
        stamp(face, picture[..., :3], picture[..., 3] / 255 * min(strength, 1), center)


def _words(rng: Generator, face: Array, left: float, y: float, length: float, color: Array) -> None:
    scale = min(face.shape[:2]) * rng.uniform(0.0012, 0.003)
    text = "".join(rng.choice(list("etaoin shrdlu SPM12"), max(1, int(length / scale / 18))))
    letters = np.zeros(face.shape[:2], np.uint8)
    cv2.putText(letters, text, (int(left), int(y)), int(rng.integers(5)), scale, (255,), 1, 16)
    face[:] = blend(face, color, letters / np.float32(255))


def _cloud(rng: Generator, side: int) -> tuple[Array, Array]:
    """A cloud's picture and alpha, in a square."""
    puffs = np.zeros((64, 64), np.uint8)
    count, tall = int(rng.integers(3, 6)), rng.uniform(0.7, 1.2)
    for x in np.linspace(15, 49, count):
        radius = (rng.uniform(8, 11) + 7 * (1 - abs(x - 32) / 17) * rng.uniform(0.4, 1)) * tall
        cv2.circle(puffs, (int(x), int(44 - radius * rng.uniform(0.7, 1))), int(radius), (255,), -1)
    cv2.ellipse(puffs, (32, 39), (int(rng.uniform(20, 29)), 7), 0, 0, 360, (255,), -1)
    puffs[int(rng.uniform(43, 56)) :] = 0
    body: Array = puffs / np.float32(255)
    color = hsv(rng.uniform(0.52, 0.7), rng.uniform(0, 0.6) ** 2, rng.uniform(0.9, 1))
    color = any_color(rng) if rng.random() < 0.08 else color
    low = np.clip(np.linspace(-1.5, 2.5, 64, dtype=np.float32), 0, 1)[:, None] + 0 * body
    picture: Array = ramp(low * rng.uniform(0, 1), color, color * np.array([0.6, 0.75, 0.92]))
    if rng.random() < 0.45:
        picture = blend(
            spread(0 * body) + hsv(0.62, rng.random(), rng.uniform(0.1, 0.8)), picture, body
        )
        body = cv2.dilate(body, np.ones((5, 5), np.uint8))
    picture, body = (
        cv2.resize(each, (side, side), interpolation=cv2.INTER_AREA) for each in (picture, body)
    )
    return picture, body


class CardStyle:
    """A new style, for cards whose short side is `pixels` long."""

    def __init__(
        self,
        rng: Generator,
        design: Fabric,
        pixels: int,
        library: IconLibrary = (),
        split: str = "train",
    ) -> None:
        long = int(pixels * (rng.uniform(1.3, 1.6) if rng.random() < 0.9 else rng.uniform(1, 1.3)))
        width, height = (pixels, long) if rng.random() < 0.88 else (long, pixels)
        self.size_xy = np.array([width, height])
        self.alpha = outline(width, height, 0.6 + pixels * rng.uniform(0, 0.09))
        self._arrange(rng)
        self.blank = _paper(rng, width, height)
        _illustrate(rng, self.blank, library, self.field)
        self._furnish(rng, pixels)
        paper = self.blank[height // 3 : -height // 3, width // 3 : -width // 3].mean((0, 1))
        self.entries = EntryStyle(rng, design, max(self.sides.values()), paper, split)
        if self.entries.manner in ("ink", "glow") and rng.random() < 0.85:
            self._clear_field(rng, pixels)
        self.cloud = _cloud(rng, max(4, int(pixels * rng.uniform(0.13, 0.26))))
        self.cloud_step = len(self.cloud[1]) * rng.uniform(0.85, 1.2)
        self.cloud_lean = rng.choice([0, 0, -1, 1])
        self.djinn = any_picture(rng, library) if rng.random() < 0.4 else None
        self.coded = rng.random() < 0.12 and self.cloud_y < 0.5

    def _arrange(self, rng: Generator) -> None:
        self.cloud_y = rng.uniform(0.08, 0.15) if rng.random() < 0.5 else rng.uniform(0.85, 0.92)
        middle = 0.5 + np.sign(0.5 - self.cloud_y) * rng.uniform(-0.03, 0.07)
        extent = np.array([rng.uniform(0.66, 0.9), rng.uniform(0.52, 0.66)]) * self.size_xy
        self.field = np.array([*(self.size_xy * (0.5, middle)), *extent])
        pitch = rng.uniform(1.04, 1.3) if rng.random() < 0.85 else 1.0
        usual = min(extent) / (1 + pitch) * rng.choice([1, 1, 1.5])
        self.places, self.sides = {}, {}
        for count, choices in _ARRANGEMENTS.items():
            steps = np.array(chance(rng, choices), float)
            steps = steps[:, ::-1] if self.size_xy[0] > self.size_xy[1] and count > 2 else steps
            side = min(usual, *(extent / (np.ptp(steps, axis=0) * pitch + 1)))
            self.sides[count] = max(4, int(side))
            self.places[count] = self.field[:2] + steps * self.sides[count] * pitch

    def _panel(self, rng: Generator, pixels: int, color: Array, strength: float) -> None:
        width, height = (self.field[2:] + pixels * rng.uniform(0.03, 0.1)).astype(int)
        panel = outline(width, height, 0.6 + pixels * rng.uniform(0, 0.15))
        if rng.random() < 0.3:
            panel = soften(np.pad(panel, pixels // 8), pixels / 25)
        stamp(self.blank, color, panel * strength, self.field[:2])

    def _clear_field(self, rng: Generator, pixels: int) -> None:
        """No printer would set colored ink on paper of its own color."""
        inks = np.array(list(self.entries.parts.colors.values()))
        x, y = self.field[:2].astype(int)
        behind = self.blank[[y - pixels // 4, y, y + pixels // 4], x]
        if np.abs(inks[:, None] - behind).max(2).min() < 60:
            self.entries.on_dark = bool(inks.min(1).max() > 175)
            self._panel(rng, pixels, np.full(3, 35.0 if self.entries.on_dark else 245.0), 0.93)

    def _furnish(self, rng: Generator, pixels: int) -> None:
        """A panel, a banner, words, a frame and a border, each at times."""
        face, (width, height) = self.blank, self.size_xy
        accent, pale = any_color(rng) * 0.85, hsv(0.12, rng.uniform(0, 0.4) ** 2, 0.97)
        if rng.random() < 0.22:
            self._panel(rng, pixels, pale if rng.random() < 0.7 else accent, rng.uniform(0.5, 1))
        if rng.random() < 0.3:
            banner = np.ones((int(height * rng.uniform(0.14, 0.22)), width), np.float32)
            stamp(face, accent, banner, self.size_xy * (0.5, self.cloud_y))
        for line in range(chance(rng, {0: 5, 1: 3, 3: 2})):
            y = height * ((0.84 if self.cloud_y < 0.5 else 0.1) + 0.045 * line)
            _words(rng, face, width * 0.12, y, width * rng.uniform(0.2, 0.7), accent * 0.6)
        radius = 0.6 + pixels * rng.uniform(0, 0.06)
        if rng.random() < 0.35:
            inset, thick = pixels * rng.uniform(0.03, 0.09), pixels * rng.uniform(0.005, 0.03)
            frame = outline(width, height, radius, inset)
            frame -= outline(width, height, radius, inset + thick)
            if rng.random() < 0.3:
                frame *= cv2.resize(pattern(rng, 64, 12), (width, height))
            face[:] = blend(face, accent if rng.random() < 0.6 else hsv(0.12, 0.6, 0.85), frame)
        if rng.random() < 0.55:
            color = (pale, pale * 0.1, any_color(rng))[chance(rng, {0: 6, 1: 1.5, 2: 2.5})]
            inside = outline(width, height, radius, pixels * rng.uniform(0.015, 0.07))
            face[:] = blend(face, color, 1 - inside)

    def _reward(self, face: Array, count: int) -> Array:
        marks = count + (count == 1 and self.djinn is not None)
        xs = (np.arange(marks) - (marks - 1) / 2) * self.cloud_step
        xs += self.cloud_lean * max(0, 0.42 * self.size_xy[0] - marks * self.cloud_step / 2)
        places = self.size_xy * (0.5, self.cloud_y) + np.outer(xs, (1, 0))
        for place in places[:count]:
            stamp(face, *self.cloud, place)
        if self.djinn is not None and marks > count:
            djinn = shrunk_into(self.djinn, len(self.cloud[1]), 0.9)
            stamp(face, djinn[..., :3], djinn[..., 3] / 255, places[-1])
        shown: Array = places[:count]
        return shown

    def face(self, rng: Generator, card: Card, reward: int) -> CardFace:
        """One card of this deck, with `reward` clouds."""
        face, count = self.blank.copy(), len(card.entries)
        side = self.sides[count]
        clouds_xy = self._reward(face, reward)
        if self.coded:
            code = int(self.size_xy.min() * 0.24)
            modules = np.pad(rng.integers(2, size=(21, 21)), 2, constant_values=1) * 255.0
            square = spread(cv2.resize(modules, (code, code), interpolation=cv2.INTER_AREA))
            stamp(face, square, np.ones((code, code), np.float32), self.size_xy - 0.7 * code)
        for entry, place in zip(card.entries, self.places[count], strict=True):
            drawn = self.entries.draw(rng, entry)
            image, alpha = (
                cv2.resize(each, (side, side), interpolation=cv2.INTER_AREA)
                for each in (drawn.image, drawn.alpha)
            )
            stamp(face, image, alpha, place)
        entries = np.column_stack([self.places[count], np.full(count, side)])
        return CardFace(np.clip(face, 0, 255), self.alpha, entries, clouds_xy)


class PipStyle:
    """Some other game's cards: a figure, repeated on plain paper, in a few inks and fillings."""

    def __init__(self, rng: Generator, pixels: int, library: IconLibrary = ()) -> None:
        self.size_xy = np.array([pixels, int(pixels * rng.uniform(1.35, 1.65))])
        self.alpha = outline(pixels, self.size_xy[1], 0.6 + pixels * rng.uniform(0.02, 0.09))
        self.paper = hsv(rng.random(), rng.uniform(0, 0.08), rng.uniform(0.8, 1))
        self.figures = [any_picture(rng, library)[..., 3] / 255 for _ in range(3)]
        if rng.random() < 0.6:
            self.figures = [
                (soften(figure, 4) > 0.35).astype(np.float32) for figure in self.figures
            ]
        hue = rng.random()
        self.inks = [
            hsv(hue + n / 3.5, rng.uniform(0.6, 1), rng.uniform(0.35, 0.9)) for n in range(3)
        ]
        self.fillings = (1.0, rng.uniform(0.12, 0.45), 0.0)
        self.box = (int(pixels * rng.uniform(0.4, 0.8)), int(pixels * rng.uniform(0.22, 0.35)))
        self.stroke = np.ones((max(2, round(pixels * rng.uniform(0.008, 0.04))),) * 2, np.uint8)

    def face(self, traits: Array) -> CardFace:
        """`traits` are four numbers from 0 to 2: the count, the figure, the ink and the filling."""
        count, figure, color, filling = (int(trait) for trait in traits)
        face = spread(0 * self.alpha) + self.paper
        body = np.pad(cv2.resize(self.figures[figure], self.box, interpolation=cv2.INTER_AREA), 3)
        rim = cv2.dilate(body, self.stroke) - body
        for step in np.arange(count + 1) - count / 2:
            center = self.size_xy * (0.5, 0.5 + 0.28 * step)
            stamp(face, self.inks[color], rim + body * self.fillings[filling], center)
        return CardFace(face, self.alpha, None, np.zeros((0, 2)))
