"""The locator's batches and its loss."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from magicfold.models.loader import PADDING
from magicfold.models.pixels import (
    Array,
    moved,
    rotation,
    translation,
)
from magicfold.models.quads import HEAT, OFFSET, OUTLINE, REGIONS, STRIDE, USUAL_RADIUS, describe
from magicfold.models.training.scene_store import SCENES_A_DESIGN, SceneStore, StoredScene

BATCH, SIDE = 32, 128
_LINE = np.arange(SIDE // STRIDE, dtype=np.float32) * STRIDE + (STRIDE - 1) / 2
_MAP = (len(_LINE), len(_LINE))
# A cell more hidden than this is neither asked for nor punished.
_TOO_HIDDEN = 0.75
_REGION_WEIGHTS = torch.tensor([0.6, 1.0, 1.0, 3.0, 1.5, 1.5, 1.5])
_OUTLINE_WEIGHTS = torch.tensor([1.0, 1.0, 1.5, 0.4, 0.4, 1.5, 1.5, 1.0, 1.0])[:, None, None]


def _window(rng: Generator, stored: StoredScene) -> tuple[Array, Array, Array]:
    """A turned, mirrored and scaled view of a scene: its picture, regions and cell corners."""
    side = len(stored.image_rgb)
    scale = SIDE / side * rng.uniform(0.8, 1.35)
    angle = rng.integers(4) * np.pi / 2 + (rng.random() < 0.25) * rng.uniform(0, 2)
    if len(stored.corners_xy) and rng.random() < 0.3:  # squared up, as in the second pass
        edge = stored.corners_xy[0, 1] - stored.corners_xy[0, 0]
        angle = rng.integers(4) * np.pi / 2 - np.arctan2(edge[1], edge[0]) + rng.normal(0, 0.05)
    matrix = translation(rng.normal(SIDE / 2, 6, 2)) @ np.diag(
        [rng.choice([-1, 1]) * scale, scale, 1]
    )
    matrix = matrix @ rotation(angle) @ translation(np.full(2, -side / 2))
    source = cv2.blur(stored.image_rgb, (3, 3)) if rng.random() < 0.5 else stored.image_rgb
    image = cv2.warpAffine(source, matrix[:2], (SIDE, SIDE), borderValue=PADDING)
    mixing = np.diag(np.exp(rng.normal(0, 0.05, 3) + rng.normal(0, 0.08)))
    image = cv2.transform(image, mixing[rng.permutation(3)] if rng.random() < 0.2 else mixing)
    regions = np.asarray(cv2.imdecode(np.frombuffer(stored.regions_png, np.uint8), 0))
    coarse = np.diag([1 / STRIDE, 1 / STRIDE, 1]) @ translation(np.full(2, -1.5)) @ matrix
    regions = cv2.warpAffine(regions, coarse[:2], _MAP, flags=cv2.INTER_NEAREST)
    return image, regions, moved(matrix, stored.corners_xy)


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


def loss(
    net: nn.Module, rng: Generator, store: SceneStore, designs: list[int]
) -> dict[str, Tensor]:
    images, regions, targets = [], [], []
    # Later designs have been seen less often, so they are drawn more.
    for pick in (rng.random(BATCH) ** 0.4 * len(designs)).astype(int):
        stored = store.get(designs[pick], int(rng.integers(SCENES_A_DESIGN)))
        image, region, corners_xy = _window(rng, stored)
        images.append(image)
        regions.append(region)
        targets.append(_targets(corners_xy, stored.covered))
    maps = net(torch.from_numpy(np.stack(images)).permute(0, 3, 1, 2).float()).float().contiguous()
    target, region_target = torch.from_numpy(np.stack(targets)), torch.from_numpy(np.stack(regions))
    heat = functional.binary_cross_entropy_with_logits(
        maps[:, HEAT], target[:, HEAT], reduction="none"
    )
    heat = heat * target[:, -2] * ((maps[:, HEAT].sigmoid() - target[:, HEAT]).abs() + 0.1)
    shape = slice(OFFSET.start, OUTLINE.stop)
    miss = ((maps[:, shape] - target[:, shape]).abs() * _OUTLINE_WEIGHTS).sum(1)
    return {
        "heat": 30 * heat.mean(),
        "outline": (miss * target[:, -1]).sum() / target[:, -1].sum(),
        "regions": 3
        * functional.cross_entropy(maps[:, REGIONS], region_target.long(), _REGION_WEIGHTS),
    }
