"""The locator's batches and its loss."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from magicfold.models.loader import PADDING
from magicfold.models.pixels import Array, rotation, transformed, translation
from magicfold.models.quads import (
    HEAT,
    HIDDEN,
    OFFSET,
    OUTLINE,
    REGIONS,
    STRIDE,
    USUAL_RADIUS,
    describe,
)
from magicfold.models.training.nets import Locator
from magicfold.models.training.scenes import HIDDEN_BIT, SIDES, VIEWS, StoredScene, decoded, stained
from magicfold.models.training.task import Task, stacked

BATCH, SIDE = 48, 128
_TILED_SHARE = 0.2  # of batches show four views in one picture, as a table shows several cloths
_LINE = np.arange(SIDE // STRIDE, dtype=np.float32) * STRIDE + (STRIDE - 1) / 2
_MAP = (len(_LINE), len(_LINE))
# A cell more hidden than this is neither asked for nor punished.
_TOO_HIDDEN = 0.75
_REGION_WEIGHTS = torch.tensor([0.6, 1.0, 1.0, 3.0, 1.5, 1.5, 2.5])
_OUTLINE_WEIGHTS = torch.tensor([1.0, 1.0, 1.5, 0.4, 0.4, 1.5, 1.5, 1.0, 1.0])[:, None, None]
_STRETCH = slice(OUTLINE.start + 3, OUTLINE.start + 5)


def _window(rng: Generator, stored: StoredScene) -> tuple[Array, Array, Array]:
    """A turned, mirrored and scaled view of a scene: its picture, regions and cell corners."""
    source, regions = decoded(stored.jpeg), decoded(stored.regions_png)
    side = len(source)
    scale = SIDE / side * rng.uniform(0.8, 1.35)
    angle = rng.integers(4) * np.pi / 2 + (rng.random() < 0.25) * rng.uniform(0, 2)
    if len(stored.corners_xy) and rng.random() < 0.3:  # squared up, as in the second pass
        edge = stored.corners_xy[0, 1] - stored.corners_xy[0, 0]
        angle = rng.integers(4) * np.pi / 2 - np.arctan2(edge[1], edge[0]) + rng.normal(0, 0.05)
    matrix = np.diag([rng.choice([-1, 1]) * scale, scale, 1]) @ rotation(angle)
    if stored.kind not in ("steep", "seat") and rng.random() < 0.45:  # as if tilted
        squeeze, heading = rng.uniform(0.55, 0.95) ** 0.5, rotation(rng.uniform(0, np.pi))
        matrix = heading @ np.diag([squeeze, 1 / squeeze, 1]) @ heading.T @ matrix
    matrix = translation(rng.normal(SIDE / 2, 6, 2)) @ matrix @ translation(np.full(2, -side / 2))
    if rng.random() < 0.15:
        source = stained(rng, source, regions)
    if rng.random() < 0.5:
        source = cv2.blur(source, (3, 3))
    # The first look pads a photo with gray, and the close look draws its edge out.
    border = cv2.BORDER_REPLICATE if rng.random() < 0.6 else cv2.BORDER_CONSTANT
    image = cv2.warpAffine(source, matrix[:2], (SIDE, SIDE), borderMode=border, borderValue=PADDING)
    mixing = np.diag(np.exp(rng.normal(0, 0.05, 3) + rng.normal(0, 0.08)))
    image = cv2.transform(image, mixing[rng.permutation(3)] if rng.random() < 0.2 else mixing)
    coarse = np.diag([1 / STRIDE, 1 / STRIDE, 1]) @ translation(np.full(2, -1.5)) @ matrix
    regions = cv2.warpAffine(regions, coarse[:2], _MAP, flags=cv2.INTER_NEAREST, borderMode=border)
    return image, regions, transformed(matrix, stored.corners_xy)


def _targets(corners_xy: Array, covered: Array) -> Array:
    """The output's first ten channels, then the weights of the heat and of the outline."""
    target = np.zeros((OUTLINE.stop + 2, *_MAP), np.float32)
    target[-2] = 1
    if not len(corners_xy):
        return target
    centers, outlines = (
        corners_xy.mean(1).astype(np.float32),
        describe(corners_xy).astype(np.float32),
    )
    radii = USUAL_RADIUS * np.exp(outlines[:, :1])
    across, down = ((centers[:, axis, None] - _LINE) / radii for axis in (0, 1))
    falloff = -0.5 / np.maximum(0.24, 2.2 / radii) ** 2
    heats = np.exp(falloff * down**2)[:, :, None] * np.exp(falloff * across**2)[:, None]
    nearest, heat = heats.argmax(0), heats.max(0)
    excused = (covered > _TOO_HIDDEN) | (centers.min(1) < 0) | (centers.max(1) > SIDE)
    rows, columns = np.nonzero((heat > 0.2) & ~excused[nearest])
    cell, weight = nearest[rows, columns], heat[rows, columns]
    target[HEAT], target[-2] = heat, ~(excused[nearest] & (heat > 0.05))
    target[OFFSET, rows, columns] = across[cell, columns], down[cell, rows]
    target[OUTLINE, rows, columns] = outlines[cell].T
    target[-1, rows, columns] = weight / np.bincount(cell, weight)[cell] / len(centers) ** 0.5
    return target


class LocatorTask(Task):
    net, shelf, designs, steps, rate, int8 = Locator, VIEWS, 8000, 40_000, 7e-4, True
    head_rate, borrowed = 5, (SIDES,)

    def batch(self, rng: Generator) -> list[Tensor]:
        samples = []
        for place in self.hard_rows(rng, self.scale * BATCH):
            image, regions, corners_xy = _window(rng, self.rows[place])
            samples.append((image, _targets(corners_xy, self.rows[place].covered), regions, place))
        pictures, *targets = stacked(samples)
        if rng.random() < _TILED_SHARE:
            pictures = pictures.view(-1, 2, 2, SIDE, SIDE, 3).transpose(2, 3)
            pictures = pictures.reshape(-1, 2 * SIDE, 2 * SIDE, 3)
        return [pictures, *targets]

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        (maps,), (target, region_target, places) = outputs, targets
        maps = maps.unfold(2, _MAP[0], _MAP[0]).unfold(3, _MAP[1], _MAP[1])  # tile by tile
        maps = maps.movedim(1, 3).flatten(0, 2)
        beneath, region_target = (region_target >= HIDDEN_BIT).float(), region_target % HIDDEN_BIT
        heat = functional.binary_cross_entropy_with_logits(
            maps[:, HEAT], target[:, HEAT], reduction="none"
        )
        heat = heat * target[:, -2] * ((maps[:, HEAT].sigmoid() - target[:, HEAT]).abs() + 0.1)
        shape = slice(OFFSET.start, OUTLINE.stop)
        miss = ((maps[:, shape] - target[:, shape]).abs() * _OUTLINE_WEIGHTS.to(maps)).sum(1)
        # Most cells are square, so by the absolute error alone the net learns that all are.
        stretch = 25 * (maps[:, _STRETCH] - target[:, _STRETCH]).square().sum(1)
        region = functional.cross_entropy(
            maps[:, REGIONS], region_target.long(), _REGION_WEIGHTS.to(maps), reduction="none"
        )
        heat, region = 30 * heat.mean((1, 2)), 4 * region.mean((1, 2))
        hidden = functional.binary_cross_entropy_with_logits(
            maps[:, HIDDEN], beneath, reduction="none"
        )
        hidden = 5 * hidden.mean((1, 2))
        # A scene that the cloth fills has more to get wrong, and is no harder for that.
        busy = (region_target > 0).float().mean((1, 2)) + 0.15
        self.note(places, (heat + region + hidden) / busy)
        return {
            "heat": heat.mean(),
            "outline": (miss * target[:, -1]).sum() / target[:, -1].sum(),
            "stretch": (stretch * target[:, -1]).sum() / target[:, -1].sum(),
            "regions": region.mean(),
            "hidden": hidden.mean(),
        }
