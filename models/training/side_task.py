"""The side reader, its batches and its loss.

The locator must find a face anywhere, at any size. This net is shown where each side lies, so it
can spend itself on what a wrong reading turns on: whether the cloth ends there, and on the lines.
"""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from magicfold.datasets.render.cloth import WHOLE_SHARE
from magicfold.models.cues import SIDE_SIGNS
from magicfold.models.pixels import Array, from_unit_square, traced_back
from magicfold.models.training.mats import with_mat
from magicfold.models.training.nets import PIXEL_MEAN, PIXEL_SPREAD, Block, channels_first, conv
from magicfold.models.training.scenes import SIDES, StoredScene, decoded, jittered, relit, stained
from magicfold.models.training.task import Net, Task, stacked
from magicfold.vision.locate.grid import Grid, join
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.plan import plan_of, strips

FACES_A_BATCH = 32
_SLIPS = np.array([0.5, 0.75, 1])  # of `StoredScene.slips`: whether a side has one as large
_SHORT_SHARE = 0.06  # of faces are shown with a row left out
_MAT_SHARE = 0.25


class SideReader(Net):
    """From N × 4 `strips`, log odds for each side: the cloth goes on, and each of `_SLIPS`."""

    INPUTS, OUTPUTS = {"rgb": ()}, {"signs": ()}

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.Sequential(
            nn.Sequential(conv(3, 16, 2), conv(16, 32, 2)),
            nn.Sequential(conv(32, 64, 2), Block(64, 64)),
            nn.Sequential(conv(64, 96, 2)),
        )
        self.whole = nn.Sequential(conv(96, 48, size=1), nn.Conv2d(48, 96, 4), nn.ReLU())
        # A cover differs from the table at the other sides, so each side hears of all four.
        self.head = nn.Sequential(nn.Linear(192, 48), nn.ReLU(), nn.Linear(48, SIDE_SIGNS))

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        pixels = (channels_first(rgb.flatten(0, 1)) - PIXEL_MEAN) / PIXEL_SPREAD
        own = self.whole(self.down(pixels)).reshape(-1, 4, 96)
        return (self.head(torch.cat([own, (own - own.mean(1, keepdim=True)).abs()], 2)) - 2,)


def _grid(rng: Generator, stored: StoredScene) -> Grid | None:
    """As the locator might give it: without hidden cells, and with some that are not whole."""
    own = np.s_[int(stored.neighbours) :]
    whole = stored.corners_xy[own][stored.covered[own] < rng.uniform(0.35, 0.85)]
    passing = (stored.shares > rng.uniform(0.45, 0.68)) & (stored.shares <= WHOLE_SHARE)
    jitter = rng.uniform(0.005, 0.035)
    cells = [jittered(rng, cell, jitter) for cell in (*whole, *stored.pieces_xy[passing])]
    # A flap shows its cells mirrored.
    cells = [c if cv2.contourArea(c.astype(np.float32), True) > 0 else c[::-1] for c in cells]
    if not cells:
        return None
    grid = max(join(np.array(cells), np.ones(len(cells))), key=lambda each: each.scores.sum())
    return grid.short_of(int(rng.integers(4))) if rng.random() < _SHORT_SHARE else grid


def _targets(stored: StoredScene, grid: Grid) -> Array:
    targets = np.zeros((4, SIDE_SIGNS), np.float32)
    for side in range(4):
        places = [
            traced_back(from_unit_square(cell_xy), stored.pieces_xy.mean(1)).T
            for cell_xy in grid.along(side)
        ]
        x, y = np.stack(places, 1)
        near = (np.abs(x - 0.5) < 0.75) & (np.abs(y) < 1)
        targets[side, 0] = (near & (y < -0.1) & (stored.shares > WHOLE_SHARE)).any()
        worst = stored.slips[near.any(0)].max(initial=0)
        targets[side, 1:] = np.clip(0.5 + (worst - _SLIPS) / 0.2, 0, 1)
    return targets


def _sample(
    rng: Generator, stored: StoredScene, other: StoredScene, grid: Grid
) -> tuple[Array, Array]:
    mixing = np.diag(np.exp(rng.normal(0, 0.06, 3) + rng.normal(0, 0.1)))
    image = relit(rng, stored, mixing[rng.permutation(3)] if rng.random() < 0.3 else mixing)
    if rng.random() < 0.1:
        image = stained(rng, image, decoded(stored.regions_png))
    if rng.random() < _MAT_SHARE:
        side, donor = int(rng.integers(4)), other if rng.random() < 0.75 else stored
        on_top = rng.random() < 0.7 and grid.short_of(side) != grid
        grid = grid.short_of(side) if on_top else grid
        image = with_mat(rng, image, (stored, donor), grid, side, on_top=on_top)
    if rng.random() < 0.15:
        image = cv2.blur(image, (3, 3))
    seen = strips(plan_of(Pyramid(image), grid))
    return seen[:, :, ::-1] if rng.random() < 0.5 else seen, _targets(stored, grid)


class SideTask(Task):
    net, shelf, designs, steps, rate, int8 = SideReader, SIDES, 8000, 20_000, 1.5e-3, True
    parent = "locator"

    def batch(self, rng: Generator) -> list[Tensor]:
        samples = []
        for place in self.hard_rows(rng, self.scale * FACES_A_BATCH):
            if grid := _grid(rng, stored := self.rows[place]):
                other = self.rows[rng.integers(len(self.rows))]
                samples.append((*_sample(rng, stored, other, grid), place))
        return stacked(samples)

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        (signs,), (truth, places) = outputs, targets
        each = functional.binary_cross_entropy_with_logits(signs, truth, reduction="none")
        # A slip's size is never quite certain, so those misses would crowd the others out.
        missed = (signs.sigmoid() - truth).abs().amax(1)
        self.note(places, missed[:, 0] + missed[:, 1:].mean(1) / 2)
        return {"goes_on": 3 * each[..., 0].mean(), "slips": each[..., 1:].mean()}
