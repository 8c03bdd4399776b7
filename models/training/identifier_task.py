"""The identifier's batches and its loss: photographed cells against their carpet's enrollment."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from magicfold.models.loader import CELL_PIXELS
from magicfold.models.pixels import (
    UNIT_SQUARE,
    Array,
    from_unit_square,
    to_square,
    transformed,
    turned,
)
from magicfold.models.regions import Condition
from magicfold.models.training.nets import Identifier
from magicfold.models.training.scenes import VIEWS, StoredScene, decoded, jittered, relit
from magicfold.models.training.task import Task, stacked

CARPETS, CELLS_A_CARPET = 4, 48
SHARPNESS = 16.0  # logits for one unit of similarity
_UNSURE = -100  # a condition that the loss skips


class _Sample(NamedTuple):
    picture: Array
    enrolled: bool
    color: int  # -1 where the cell is not to be named
    symbol: int
    condition: int


def _cut(rng: Generator, image: Array, corners_xy: Array, turn: int, jitter: float) -> Array:
    """A cell straightened in one of its eight turns."""
    matrix = to_square(jittered(rng, corners_xy, jitter), CELL_PIXELS)
    size = (CELL_PIXELS, CELL_PIXELS)
    return turned(cv2.warpPerspective(image, matrix, size, borderMode=cv2.BORDER_REPLICATE), turn)


def _misplaced(rng: Generator, stored: StoredScene) -> Array | None:
    """The corners of something that is not one whole cell."""
    if len(stored.partial_xy) and rng.random() < 0.8:
        partial: Array = stored.partial_xy[rng.integers(len(stored.partial_xy))]
        return partial
    if not len(stored.corners_xy):
        return UNIT_SQUARE * rng.uniform(30, 70) + rng.uniform(0, 190, 2)
    if rng.random() < 0.55:
        return None
    corners = np.roll(stored.corners_xy[rng.integers(len(stored.corners_xy))], rng.integers(4), 0)
    shift, half = rng.uniform(0.33, 0.67), rng.uniform(0.4, 0.58)
    wrong = (
        UNIT_SQUARE + np.array([shift, 0]),
        UNIT_SQUARE * (half, 1),
        UNIT_SQUARE * (rng.uniform(1.5, 2), 1),
    )
    to_image = from_unit_square(corners)
    return transformed(to_image, wrong[rng.integers(3)])


def _confusing_turns(rng: Generator, flat: StoredScene) -> Array:
    """A turn for each symbol, in which it is most like an earlier one.

    The reader compares all eight turns, so these are the rivals that it will meet. One turn
    for all of a symbol's cells keeps the turn from telling the color.
    """
    turns, image = rng.integers(8, size=64), decoded(flat.jpeg)
    chosen: list[Array] = []
    for symbol, index in zip(*np.unique(flat.icons[:, 1], return_index=True), strict=True):
        cell = _cut(rng, image, flat.corners_xy[index], 0, 0)[6:-6, 6:-6]
        small = cv2.resize(cell, (12, 12), interpolation=cv2.INTER_AREA).astype(np.float32)
        shape = np.abs(small - small[::11, ::11].mean((0, 1))).sum(2)
        shape = (shape - shape.mean()) / (shape.std() + 1e-3)
        ways = np.array([turned(shape, turn).ravel() for turn in range(8)])
        if chosen:
            turns[symbol] = (ways @ np.array(chosen).T).max(1).argmax()
        chosen.append(ways[turns[symbol]])
    return turns


def _carpet(rng: Generator, scenes: list[StoredScene]) -> list[_Sample]:
    channels = np.eye(3)[rng.permutation(3)] if rng.random() < 0.25 else np.eye(3)
    samples: list[_Sample] = []
    for place in [0, *rng.permutation(len(scenes) - 1) + 1]:
        stored = scenes[place]
        if not place:
            turns = _confusing_turns(rng, stored)
        elif stored.cell_pixels < 26:
            continue
        image = relit(rng, stored, channels)
        order = rng.permutation(len(stored.icons))[: 5 if place else 16]
        for index in order:
            (color, symbol), covered = stored.icons[index], stored.covered[index]
            jitter = rng.uniform(0.01, 0.04 if place else 0.025)
            picture = _cut(rng, image, stored.corners_xy[index], turns[symbol], jitter)
            condition = Condition.COVERED if covered > 0.2 else _UNSURE
            name = (int(color), int(symbol)) if covered < 0.3 else (-1, -1)
            samples.append(
                _Sample(picture, not place, *name, Condition.WHOLE if covered < 0.14 else condition)
            )
        if place and (corners := _misplaced(rng, stored)) is not None:
            picture = _cut(rng, image, corners, int(rng.integers(8)), 0.02)
            samples.append(_Sample(picture, False, -1, -1, Condition.BROKEN))
        if len(samples) >= CELLS_A_CARPET:
            break
    # A fixed batch size keeps the convolutions' compiled kernels in use.
    return [samples[index % len(samples)] for index in range(CELLS_A_CARPET)]


def _each_against_rivals(logits: Tensor, same: Tensor, rivals: Tensor) -> Tensor:
    """Every right picture should beat all rivals, even a picture in another cell."""
    rival = logits.masked_fill(~rivals, -50).logsumexp(1, keepdim=True)
    return ((functional.softplus(rival - logits) * same).sum(1) / same.sum(1)).mean()


class IdentifierTask(Task):
    net, shelf, designs, steps, rate, int8 = Identifier, VIEWS, 8000, 14_000, 2.5e-4, True
    parent = "timm/resnet18.a1_in1k"

    def batch(self, rng: Generator) -> list[Tensor]:
        count = self.scale * CARPETS
        numbers = rng.choice(len(self.by_design), count, replace=len(self.by_design) < count)
        return stacked(each for number in numbers for each in _carpet(rng, self.by_design[number]))

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        (symbols, colors, conditions), (enrolled, color, symbol, condition) = outputs, targets
        carpet = torch.arange(len(color), device=color.device) // CELLS_A_CARPET
        known = (enrolled == 1) & (symbol >= 0)
        same_carpet = carpet[:, None] == carpet[known]
        same_color = same_carpet & (color[:, None] == color[known])
        same_symbol = same_carpet & (symbol[:, None] == symbol[known])
        asked = (enrolled == 0) & (same_color & same_symbol).any(1)
        # Among more carpets than a few, some would share a symbol.
        strange = (carpet[:, None] // CARPETS == carpet[known] // CARPETS) & ~same_symbol
        same_carpet, same_color, same_symbol, strange = (
            m[asked] for m in (same_carpet, same_color, same_symbol, strange)
        )
        same_icon = same_color & same_symbol
        by_symbol = SHARPNESS * symbols[asked] @ symbols[known].T
        by_color = SHARPNESS * colors[asked] @ colors[known].T
        # Fixed levels make a similarity mean the same on every carpet, so strangers stand out.
        low = functional.softplus(0.75 * SHARPNESS - by_symbol[same_icon]).mean()
        high = functional.softplus(by_symbol.masked_fill(~strange, -50).amax(1) - 0.55 * SHARPNESS)
        return {
            "icon": _each_against_rivals(by_symbol + by_color, same_icon, same_carpet & ~same_icon),
            "symbol": 0.5 * _each_against_rivals(by_symbol, same_symbol, strange),
            "color": 0.5 * _each_against_rivals(by_color, same_color, same_carpet & ~same_color),
            "level": 0.15 * (low + high.mean()),
            "condition": functional.cross_entropy(conditions, condition, ignore_index=_UNSURE),
        }
