"""A scene as people set it at home: on rugs and mats, in the sun, crumpled, or held in the air."""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.cards.spell_cards import spell_card
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.render.boards import mat, rug
from magicfold.datasets.render.cloth import TopView
from magicfold.datasets.render.folding import Panel, fold_to
from magicfold.datasets.render.light import sun_stripes
from magicfold.datasets.render.phone import by_webcam, developed, in_the_dark
from magicfold.datasets.render.real import HAND_FINGERS, RealPixels
from magicfold.datasets.render.surfaces import dyed, table
from magicfold.datasets.render.textures import clouds, soften, spread
from magicfold.datasets.scenes.stage import Staging
from magicfold.models.pixels import Array, rotation, scaling, translation
from magicfold.models.regions import Region

_FOR_ENROLLING = ("flat", "scan", "studio")


class HomeStaging(Staging):
    """Given `real` pixels, even none, any scene has a share of a home's troubles, and a phone."""

    def __init__(
        self, rng: Generator, design: Fabric, kind: str, stack: list[Panel], real: RealPixels | None
    ) -> None:
        super().__init__(rng, design, kind, stack)
        self.real = real

    def has(self, kind: str, share: float) -> bool:
        """As `troubled`, for the troubles of a home."""
        is_open = self.real is not None and self.kind not in _FOR_ENROLLING
        return self.kind == kind or (is_open and self.extras.random() < share)

    def tile(self, split: str) -> Array:
        rng, pictures = self.extras, self.design.pictures
        if self.has("rug", 0.03):
            return rug(rng, self.design)
        tile = self.real.table(rng) if self.real and rng.random() < 0.4 else super().tile(split)
        if self.kind == "shadowless" and rng.random() < 0.4:  # on a table of one color
            tile = np.zeros_like(tile) + tile[0, 0]
        if self.has("camouflage", 0.04):
            cell = pictures[rng.integers(len(pictures))]
            return dyed(rng, tile, np.median(cell[6:-6, [7, -8]], (0, 1)))
        return tile

    def layers(self, stack: list[Panel]) -> int:
        is_loose = self.kind != "shadowless" and self.has("loose", 0.5)
        return min(len(stack) - 1, int(self.extras.integers(2, 6))) if is_loose else 0

    def worn(self, top: TopView) -> None:
        rng, color, alpha = self.extras, top.image_rgba[..., :3], top.image_rgba[..., 3]
        if self.kind == "crumpled" or (self.real and self.kind != "scan" and rng.random() < 0.4):
            if self.real:
                shading = self.real.shading(rng, *alpha.shape)
            else:
                shading = clouds(rng, len(alpha), alpha.shape[1], self.unit * 0.5, 2)
            depth = rng.uniform(0.07, 0.17) if self.kind == "crumpled" else rng.uniform(0.02, 0.1)
            color *= spread(1 + depth * shading)
        if self.has("faded", 0.015):
            fade, gray = rng.uniform(0.15, 0.42), color.mean(2)
            color += fade * (spread(gray + rng.uniform(0.3, 1) * (225 * alpha - gray)) - color)

    def reach_over(self, side: int, depth: float, fan: float, curled: int = 0) -> None:
        if not self.real or self.extras.random() < 0.65:
            super().reach_over(side, depth, fan, curled)
            return
        rng, (edge, length), (sprite, tip_xy) = self.rng, self.side(side), self.real.hand(self.rng)
        at_xy = np.array([-depth, rng.uniform(-0.3, 0.3) * (length - 0.6)])
        scale = rng.uniform(0.17, 0.4) * HAND_FINGERS / len(sprite)
        to_table = edge @ translation(at_xy) @ rotation(rng.normal(0, 0.15)) @ scaling(scale)
        self.frame.lay(sprite, to_table @ translation(-tip_xy), Region.HAND, height=0.2)

    def put_mat(self, depth: float, skew: float, region: Region) -> None:
        """Something that looks like a table, with its edge `depth` cells inside a side."""
        rng, (edge, length), unit = self.rng, self.side(self.long_side()), min(self.unit, 48)
        across, down = rng.uniform(1.5, 6), length + rng.uniform(0.2, 5)
        if self.real and rng.random() < 0.45:
            tile = self.real.table(rng)
        else:
            tile = table(rng, self.split, self.frame.image[0, 0])
        sprite = mat(rng, tile, int(across * unit), int(down * unit))
        along = rng.uniform(-0.5, 0.5) * (down - length)
        to_table = edge @ translation(np.array([-depth, along])) @ rotation(rng.normal(0, skew))
        to_table = to_table @ scaling(1 / unit) @ translation(np.array([-2, -len(sprite) / 2]))
        self.frame.lay(sprite, to_table, region, height=rng.uniform(0, 0.2) * rng.random())

    def put_close_fold(self) -> None:
        """Another player's carpet, finished or not, a finger's width from ours."""
        rng, grid = self.rng, (self.design.layout.rows, self.design.layout.columns)
        shape = np.minimum(rng.integers(1, 4, 2), grid)
        fault = "unfinished" if rng.random() < 0.25 else None
        self.put_carpet(fold_to(rng, grid, tuple(shape), slip=0.02, fault=fault), 0.15, 0.5)

    def put_table_things(self) -> None:
        rng = self.rng
        if self.kind == "held-up":  # the table is far behind, and out of focus
            self.frame.image = soften(
                self.frame.image, self.frame.cell_pixels * rng.uniform(0, 0.1)
            )
            self.frame.shadow_xy = self.frame.shadow_xy * rng.uniform(1, 6)
            self.frame.shadow_depth = self.frame.shadow_depth * rng.random()
        elif self.kind == "shadowless":
            self.frame.shadow_depth = np.zeros(3)
        elif self.has("on-mat", 0.04):
            self.put_mat(rng.uniform(0.4, 4), 0.4, Region.TABLE)
        super().put_table_things()
        if self.kind == "beside-fold":
            self.put_close_fold()
        elif self.kind == "on-card":
            sprite = spell_card(rng, self.design, self.unit)
            at_xy, _ = self.beside(rng.uniform(-0.15, 0.3) * len(sprite) / self.unit)
            angle = rng.integers(4) * np.pi / 2 + rng.normal(0, rng.choice([0.05, 0.4]))
            self.put(sprite, at_xy, Region.CARD, 0.01, angle)

    def put_things_on_top(self) -> None:
        rng = self.rng
        super().put_things_on_top()
        if self.kind == "row-under-mat":
            depth = rng.normal(1, 0.06) if rng.random() < 0.8 else rng.uniform(0.6, 1.3)
            self.put_mat(depth, rng.choice([0.01, 0.05]), Region.CARD)
        elif self.kind == "held-up":
            self.reach_over(int(rng.integers(4)), rng.uniform(0, 0.3), rng.uniform(0.03, 0.25))
        if self.has("blinds", 0.025):
            height, width = self.frame.regions.shape
            stripes = sun_stripes(self.extras, height, width, self.frame.cell_pixels)
            self.frame.image = cv2.multiply(self.frame.image, stripes)

    def through_phone(self, image_rgb: Array) -> Array:
        if self.has("night", 0.01):
            image_rgb = in_the_dark(self.extras, image_rgb)
        if self.has("webcam", 0.02):
            return by_webcam(self.extras, image_rgb)
        is_photo = self.real is not None and self.kind != "scan"
        return developed(self.extras, image_rgb) if is_photo else image_rgb
