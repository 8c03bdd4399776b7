"""Lays a mat into a stored scene, so that no two batches show the side reader the same cover.

The renderer's mats seldom have the table's color. These often do, and differ in pattern alone.
"""

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.render.textures import spread, to_bytes
from magicfold.models.pixels import Array, from_unit_square, rotation, scaling, transformed
from magicfold.models.regions import Region
from magicfold.models.training.scenes import StoredScene, decoded
from magicfold.vision.locate.grid import Grid

_PATCH = 64  # pixels


def _pattern(rng: Generator, donor: StoredScene, size: tuple[int, int]) -> Array:
    """The barest corner of a scene's table, repeated at any size and turn."""
    image, on_table = decoded(donor.jpeg), decoded(donor.regions_png) == Region.TABLE
    ends = (np.s_[:_PATCH], np.s_[-_PATCH:])
    corner = max(((y, x) for y in ends for x in ends), key=lambda at: on_table[at].sum())
    matrix = rotation(rng.uniform(0, 7)) @ scaling(np.exp(rng.uniform(-0.7, 0.6)))
    pattern = cv2.warpAffine(image[corner], matrix[:2], size, borderMode=cv2.BORDER_REFLECT)
    return pattern.astype(np.float32)


def _outline(rng: Generator, grid: Grid, side: int, gap: float) -> Array:
    """A mat whose near edge runs along a side, so many cells outside it."""
    cells_xy = grid.along(side)
    ends = [
        transformed(from_unit_square(each), np.array([(0, 0), (1, 0), (0.5, -1)]))
        for each in cells_xy
    ]
    along = np.mean([right - left for left, right, _ in ends], 0)
    out = np.mean([beyond - (left + right) / 2 for left, right, beyond in ends], 0)
    reach = len(cells_xy) / 2 + np.exp(rng.uniform(-1.8, 1.3, 2))
    x = np.array([-reach[0], reach[1], reach[1], -reach[0]])
    y = gap + x * rng.normal(0, 0.015) + np.array([0, 0, 1, 1]) * rng.uniform(1.4, 4)
    outline: Array = cells_xy[:, :2].mean((0, 1)) + np.outer(x, along) + np.outer(y, out)
    return outline


def with_mat(
    rng: Generator,
    image: Array,
    scenes: tuple[StoredScene, StoredScene],
    grid: Grid,
    side: int,
    *,
    on_top: bool,
) -> Array:
    """The first scene's picture, with a mat cut from the second one's table.

    `on_top`, it hides what lies beyond a side. Else it lies under the cloth, or a little apart.
    """
    stored, donor = scenes
    on_table = decoded(stored.regions_png) == Region.TABLE
    gap = rng.uniform(-0.06, 0.08) if on_top else rng.choice([-1, 1]) * rng.uniform(0.15, 0.9)
    mask = np.zeros(on_table.shape, np.uint8)
    corners = np.rint(16 * _outline(rng, grid, side, gap)).astype(np.int32)
    cv2.fillConvexPoly(mask, corners, (255,), cv2.LINE_AA, 4)
    alpha = cv2.GaussianBlur(
        mask * (on_table | on_top) / np.float32(255), (0, 0), rng.uniform(0.4, 1)
    )
    pattern = _pattern(rng, donor, (image.shape[1], len(image)))
    if rng.random() < 0.7:
        table = np.array(cv2.mean(image, on_table.view(np.uint8))[:3]) + 1
        gains = table / np.add(cv2.mean(pattern)[:3], 1) * np.exp(rng.normal(0, 0.08))
        pattern = cv2.transform(pattern, np.diag(gains))
    shadow = cv2.blur(np.roll(alpha, tuple(rng.integers(-2, 3, 2)), (0, 1)), (3, 3))
    lit = (1 - alpha) * (1 - shadow * np.float32(rng.uniform(0, 0.7) ** 2))
    return to_bytes(image * spread(lit) + pattern * spread(alpha))
