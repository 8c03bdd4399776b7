"""Where the phone is, and the picture that grows in its frame."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.render.textures import ramp, soften, spread
from magicfold.models.pixels import Array, rotation, transformed, translation
from magicfold.models.regions import Region


def view(center_xy: Array, turn: float, tilt: float, heading: float, distance: float) -> Array:
    """The homography from the table to a picture with one unit a cell and `center_xy` at 0.

    The camera leans by `tilt` toward `heading`, `distance` cells away, and is rolled by `turn`.
    """
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    homography: Array = (
        rotation(turn + heading) @ lean @ rotation(-heading) @ translation(-center_xy)
    )
    return homography


@dataclass(frozen=True, eq=False)
class Ripple:
    """A smooth sideways push of the cloth, which stands in for its bulges and wrinkles."""

    waves: Array  # waves × 2, radians a cell
    phases: Array
    pushes: Array  # waves × 2, cells

    @classmethod
    def random(cls, rng: Generator, strength: float) -> "Ripple":
        waves = rng.normal(0, 1, (6, 2)) * np.array([1, 1, 1.8, 1.8, 3.5, 5])[:, None]
        sizes = strength / np.maximum(np.linalg.norm(waves, axis=1, keepdims=True), 1.2)
        return cls(waves, rng.uniform(0, 2 * np.pi, 6), rng.normal(0, 1, (6, 2)) * sizes)

    def source(self, points_xy: Array) -> Array:
        """Which point of the smooth cloth shows at each point of the table."""
        pushed: Array = points_xy + np.sin(points_xy @ self.waves.T + self.phases) @ self.pushes
        return pushed

    def target(self, points_xy: Array) -> Array:
        """The inverse of `source`."""
        guess = points_xy
        for _ in range(5):
            guess = guess + points_xy - self.source(guess)
        return guess


@dataclass(eq=False)
class Frame:
    """The picture so far (float32 RGB), and the region that each of its pixels shows."""

    image: Array
    to_pixels: Array  # 3 × 3, from the table
    cell_pixels: float
    shadow_xy: Array  # where a thing one cell high throws its shadow, in pixels
    shadow_depth: Array  # how much of red, green and blue a shadow takes
    shadow_blur: float
    regions: Array = field(init=False)

    def __post_init__(self) -> None:
        self.regions = np.zeros(self.image.shape[:2], np.uint8)

    def lay(
        self,
        sprite_rgba: Array,
        to_table: Array,
        region: Region | Array,
        *,
        height: float,
        ripple: Ripple | None = None,
    ) -> None:
        """Lay a sprite (color weighted by alpha) on the table, with a shadow for its height."""
        rows, columns = sprite_rgba.shape[:2]
        outline = np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]], float)
        seen = transformed(self.to_pixels @ to_table, outline)
        limit = np.array(self.regions.shape[::-1])
        spill = 2 + np.abs(self.shadow_xy).max() * height
        left, top = np.clip(seen.min(0) - spill, 0, limit).astype(int)
        right, bottom = np.clip(seen.max(0) + spill, 0, limit).astype(int)
        size = (int(right - left), int(bottom - top))
        if min(size) < 4:
            return
        # The map is smooth, so it is worked out on every fourth pixel and enlarged.
        across, down = (-(-side // 4) + 2 for side in size)
        grid = np.meshgrid(left - 2.5 + 4 * np.arange(across), top - 2.5 + 4 * np.arange(down))
        on_table = transformed(np.linalg.inv(self.to_pixels), np.stack(grid, -1))
        source = transformed(
            np.linalg.inv(to_table), ripple.source(on_table) if ripple else on_table
        )
        lookup = cv2.resize(source.astype(np.float32), None, fx=4, fy=4)
        u, v = cv2.split(lookup[4 : 4 + size[1], 4 : 4 + size[0]])
        *color, alpha = cv2.split(cv2.remap(sprite_rgba, u, v, cv2.INTER_LINEAR))
        thrown = cv2.warpAffine(alpha, translation(self.shadow_xy * height)[:2], size)
        shadow = soften(thrown, 0.5 + self.shadow_blur * self.cell_pixels * height)
        window = np.s_[top:bottom, left:right]
        self.image[window] *= ramp(shadow, np.ones(3), 1 - self.shadow_depth) * spread(1 - alpha)
        self.image[window] += cv2.merge(color)
        if isinstance(region, np.ndarray):
            region = cv2.remap(region, u, v, cv2.INTER_NEAREST)
        self.regions[window] = np.where(alpha > 0.5, region, self.regions[window])
