"""Labelled photos of spell cards: laid out to be scanned, and beside folds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.cards.spell_cards import MARGIN, card_sprite
from magicfold.datasets.cards.styles import CardFace, outline
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.render import props
from magicfold.datasets.render.camera import Frame, Ripple, view
from magicfold.datasets.render.cloth import WHOLE_SHARE, top_view
from magicfold.datasets.render.folding import fold_to
from magicfold.datasets.render.light import expose
from magicfold.datasets.render.real import RealPixels
from magicfold.datasets.render.surfaces import SIDE, table
from magicfold.datasets.render.textures import any_color, chance, noise, ramp, spread
from magicfold.face import Face
from magicfold.models.pixels import (
    UNIT_SQUARE,
    Array,
    rotation,
    scaling,
    transformed,
    translation,
)
from magicfold.models.regions import Region

LIGHTS = {"plain": 12, "warm": 2, "colored": 1, "dim": 1, "clipped": 1, "shadow": 2, "glare": 2}
_SHAPES = {(2, 2): 4, (1, 2): 4, (1, 3): 3, (1, 1): 1, (2, 3): 1}


@dataclass(frozen=True, eq=False)
class LaidCard:
    face: CardFace
    to_pixels: Array  # 3 × 3, from the face, whose outer corner is at 0

    @property
    def corners_xy(self) -> Array:
        return transformed(self.to_pixels, UNIT_SQUARE * self.face.alpha.shape[::-1])


@dataclass(frozen=True, eq=False)
class LaidFold:
    face: Face | None
    center_xy: Array  # pixels


def any_token(rng: Generator, figure: Array, card_pixels: float) -> Array:
    """The sprite of a token or a die, beside a card whose short side has this many pixels."""
    pixels = max(8, int(card_pixels * rng.uniform(0.3, 0.6)))
    if rng.random() < 0.5:
        return props.pictured_token(rng, pixels, figure)
    return props.token(rng, pixels) if rng.random() < 0.6 else props.die(rng, pixels)


class Tabletop:
    """A photo while its things are laid. Lengths on the table are in short sides of a card."""

    def __init__(
        self,
        rng: Generator,
        design: Fabric,
        size: tuple[int, int],
        card_pixels: float,
        *,
        tilt: float,
        turn: float = 0,
        split: str = "train",
        real: RealPixels | None = None,
    ) -> None:
        self.rng, self.design, self.card_pixels, self.real = rng, design, card_pixels, real
        self.cards: list[LaidCard] = []
        self.folds: list[LaidFold] = []
        distance = max(size) / card_pixels * rng.uniform(0.9, 1.8)
        camera = view(np.zeros(2), turn, np.radians(tilt), rng.uniform(0, 7), distance)
        to_pixels = translation(np.array(size) / 2) @ scaling(card_pixels) @ camera
        tile = table(rng, split, design.pictures[rng.integers(len(design.pictures)), 8, 8])
        if real and rng.random() < 0.55:
            tile = cv2.resize(real.table(rng), (SIDE, SIDE))
        scale = max(max(size) / SIDE, 1) * rng.uniform(0.5, 2) / card_pixels
        placed = to_pixels @ rotation(rng.uniform(0, 7) * (rng.random() < 0.8)) @ scaling(scale)
        placed = placed @ translation(np.full(2, -SIDE / 2))
        image = cv2.warpPerspective(tile, placed, size, borderMode=cv2.BORDER_REFLECT)
        depth = np.clip(rng.uniform(0.1, 0.6) + rng.normal(0, 0.03, 3), 0, 1)
        shadow_xy = rng.normal(0, 0.6, 2) * card_pixels
        self.frame = Frame(image, to_pixels, card_pixels, shadow_xy, depth, rng.uniform(0.02, 0.5))
        self.cell = rng.uniform(0.55, 1.15)

    def _put(
        self, sprite: Array, unit: float, at_xy: Array, angle: float, region: Region, height: float
    ) -> Array:
        middle = (np.array(sprite.shape[1::-1]) - 1) / 2
        to_table = translation(at_xy) @ rotation(angle) @ scaling(1 / unit) @ translation(-middle)
        self.frame.lay(sprite, to_table, region, height=height)
        to_pixels: Array = self.frame.to_pixels @ to_table
        return to_pixels

    def card(self, face: CardFace, at_xy: Array, angle: float) -> None:
        sprite = card_sprite(face, 1.15 * self.card_pixels)
        inner_xy = np.array(sprite.shape[1::-1]) - 2 * MARGIN
        height = self.rng.uniform(0, 0.03)
        to_pixels = self._put(sprite, inner_xy.min(), at_xy, angle, Region.CARD, height)
        from_face = np.diag([*(inner_xy / face.alpha.shape[::-1]), 1])
        self.cards.append(
            LaidCard(face, to_pixels @ translation(np.full(2, MARGIN - 0.5)) @ from_face)
        )

    def fold(self, shape: tuple[int, int], at_xy: Array, angle: float) -> None:
        rng, layout = self.rng, self.design.layout
        shape = (min(shape[0], layout.rows), min(shape[1], layout.columns))
        stack = fold_to(rng, (layout.rows, layout.columns), shape, slip=rng.uniform(0, 0.03))
        unit = int(np.clip(self.card_pixels * self.cell, 14, self.design.pictures.shape[1]))
        top = top_view(rng, self.design, stack, unit, rng.normal(0, 0.04, 2))
        points = np.concatenate([panel.outline_xy for panel in stack])
        placed = translation(at_xy) @ rotation(angle) @ scaling(self.cell)
        placed = placed @ translation(-(points.min(0) + points.max(0)) / 2)
        ripple = Ripple.random(rng, rng.uniform(0, 0.03))
        to_table = placed @ np.linalg.inv(top.to_pixels)
        self.frame.lay(top.image_rgba, to_table, top.regions, height=0.08, ripple=ripple)
        whole = [piece for piece in top.pieces if piece.share > WHOLE_SHARE]
        whole.sort(key=lambda piece: tuple(np.floor(piece.corners_xy.mean(0))[::-1]))
        icons = [layout.icons[piece.cell] for piece in whole]
        rows = tuple(tuple(icons[at : at + shape[1]]) for at in range(0, len(icons), shape[1]))
        face = Face(rows) if len(icons) == shape[0] * shape[1] else None
        self.folds.append(LaidFold(face, transformed(self.frame.to_pixels, at_xy)))

    def token(self, at_xy: Array) -> None:
        sprite = any_token(self.rng, self.design.figure(self.rng), self.card_pixels)
        self._put(sprite, self.card_pixels, at_xy, self.rng.uniform(0, 7), Region.TOKEN, 0.05)

    def hand(self, tip_xy: Array, outward: float) -> None:
        unit = int(min(self.card_pixels, 32))
        sprite = props.hand(self.rng, unit, int(self.rng.integers(1, 5)))
        at_xy = tip_xy + np.array([np.cos(outward), np.sin(outward)]) * sprite.shape[1] / unit / 2
        self._put(sprite, unit, at_xy, outward, Region.HAND, 0.25)

    def slab(self, at_xy: Array) -> None:
        """A phone, a coaster, a slip of paper or a rag: a card's shape with no card's print."""
        rng = self.rng
        width, height = (self.card_pixels * rng.uniform((0.5, 0.8), (1.3, 2.4))).astype(int)
        color = (any_color(rng), np.full(3, 25.0), np.full(3, 235.0))[rng.integers(3)]
        picture = ramp(0.04 * noise(rng, height, width, rng.uniform(3, 40)), color, color * 2)
        if self.real and rng.random() < 0.6:
            picture = cv2.resize(self.real.table(rng), (width, height), None, 0, 0, cv2.INTER_AREA)
        alpha = outline(width, height, 0.6 + width * rng.uniform(0, 0.15), 1)
        sprite = np.dstack([picture * spread(alpha), alpha])
        self._put(sprite, self.card_pixels, at_xy, rng.uniform(0, 7), Region.TABLE, 0.05)

    def claim(self, face: CardFace, shape: tuple[int, int], at_xy: Array, cover: float) -> None:
        """A fold and its card side by side. A token lies on the card's edge `cover` of the time."""
        rng = self.rng
        angle, askew = rng.uniform(0, 7), rng.normal(0, 0.15)
        way = np.array([-np.sin(angle), np.cos(angle)])
        half_xy = np.array(face.alpha.shape[::-1]) / min(face.alpha.shape) / 2
        quarter = int(rng.integers(4))
        gap = (
            shape[0] * self.cell / 2
            + half_xy[1 - quarter % 2]
            + abs(askew)
            + rng.uniform(0.05, 0.4)
        )
        card_xy, card_angle = at_xy + way * gap / 2, angle + askew + quarter * np.pi / 2
        self.card(face, card_xy, card_angle)
        self.fold(shape, at_xy - way * gap / 2, angle)
        if rng.random() < cover:
            along = np.array([way[1], -way[0]]) * rng.choice([-1, 1])
            self.token(card_xy + along * (half_xy[quarter % 2] + rng.uniform(0, 0.15)))

    def rows(self, faces: Sequence[CardFace], across: int, gap: float) -> None:
        """Cards in rows around the middle of the photo, as a hand lays them."""
        rng, down = self.rng, -(-len(faces) // across)
        size_xy = np.max([np.array(f.alpha.shape[::-1]) / min(f.alpha.shape) for f in faces], 0)
        for place, face in enumerate(faces):
            steps = np.array(divmod(place, across)[::-1]) - (np.array([across, down]) - 1) / 2
            at_xy = steps * (size_xy + gap) + rng.uniform(-0.22, 0.22, 2) * gap
            self.card(face, at_xy, rng.uniform(-0.3, 0.3) * gap)

    def photo(self, light: str) -> Array:
        """The uint8 RGB photo. A shadow or a glare falls near a card."""
        near = np.array(self.frame.regions.shape[::-1]) / 2
        if self.cards:
            near = self.cards[self.rng.integers(len(self.cards))].corners_xy.mean(0)
        return expose(self.rng, self.frame.image, self.card_pixels * 0.7, near, light)


def any_tilt(rng: Generator) -> float:
    return float(rng.uniform(30, 45) if rng.random() < 0.12 else min(abs(rng.normal(0, 15)), 40))


def jumble(
    rng: Generator, design: Fabric, side: int, deal: Callable[[], CardFace], real: RealPixels
) -> Tabletop:
    """A square photo to train on, crowded with cards and with all that may be taken for one."""
    card_pixels = side * np.exp(rng.uniform(np.log(0.13), np.log(0.3)))
    turn = rng.uniform(0, 7) if rng.random() < 0.6 else rng.normal(0, 0.05)
    top = Tabletop(rng, design, (side, side), card_pixels, tilt=any_tilt(rng), turn=turn, real=real)
    reach = side / card_pixels / 2
    if rng.random() < 0.3:
        across, down = int(rng.integers(2, reach * 1.7 + 1)), int(rng.integers(1, reach * 1.2 + 1))
        faces = [deal() for _ in range(min(4, across * down))]
        gap = rng.choice([0.01, 0.05, 0.12, 0.3]) * rng.uniform(0.6, 1.4)
        top.rows([faces[rng.integers(len(faces))] for _ in range(across * down)], across, gap)
        return top
    taken: list[Array] = []
    for _ in range(25):
        at_xy = rng.uniform(-0.8, 0.8, 2) * reach
        if any(np.hypot(*(at_xy - other)) < 1.65 for other in taken):
            continue
        taken.append(at_xy)
        match chance(rng, {"card": 6, "fold": 3.2, "slab": 0.9, "token": 0.6}):
            case "card":
                top.card(deal(), at_xy, rng.uniform(0, 7))
                outward, cover = rng.uniform(0, 7), rng.random()
                spot = at_xy + np.array([np.cos(outward), np.sin(outward)]) * rng.uniform(0.1, 0.8)
                if cover < 0.2:
                    top.token(spot)
                elif cover < 0.26:
                    top.hand(spot, outward)
            case "fold" if len(top.folds) < 2:
                top.fold(chance(rng, _SHAPES), at_xy, rng.uniform(0, 7))
            case "slab":
                top.slab(at_xy)
            case _:
                top.token(at_xy)
    return top
