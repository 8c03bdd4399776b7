"""What the loop and the exporter need to know about a net."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from magicfold.models.pixels import Array
from magicfold.models.training.run import Shelf

# Weights, as multiples of the mean loss. Without a ceiling, examples that nobody could read would
# take over; without a floor, easy ones would be forgotten.
_FLOOR, _UNSEEN, _CEILING = 0.25, 2.0, 4.0


class Net(nn.Module):
    """`forward` gives a tuple for the loss, and `shipped` the outputs of the ONNX file."""

    # By name and in order, each with those of its axes that may have any length.
    INPUTS: ClassVar[dict[str, tuple[int, ...]]]
    OUTPUTS: ClassVar[dict[str, tuple[int, ...]]]

    def shipped(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        outputs: tuple[Tensor, ...] = self.forward(*inputs)
        return outputs


class Task(ABC):
    net: ClassVar[type[Net]]
    shelf: ClassVar[Shelf[Any]]
    borrowed: ClassVar[tuple[Shelf[Any], ...]] = ()  # other nets' examples that it learns from too
    designs: ClassVar[int]  # this and `steps` make a whole run
    steps: ClassVar[int]
    rate: ClassVar[float]
    head_rate: ClassVar[float] = 1  # times `rate`, for the last layer
    parent: ClassVar[str | None] = None  # from scratch, the weights that it starts from
    bfloat16: ClassVar[bool] = True  # whether it may train so
    int8: ClassVar[bool] = False  # whether it ships so

    def __init__(self, designs: list[list[Any]], scale: int = 1) -> None:
        self.scale = scale  # of a batch
        self.by_design, self.rows = designs, [row for rows in designs for row in rows]
        self.losses = torch.full((len(self.rows),), torch.nan).share_memory_()

    @abstractmethod
    def batch(self, rng: Generator) -> Sequence[Tensor]:
        """The net's inputs, then the targets."""

    @abstractmethod
    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        """Named parts, which are summed."""

    def example(self, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
        """The inputs of a batch, cut down to those of one call by the reader."""
        return tuple(each[:1] for each in inputs)

    def hard_rows(self, rng: Generator, count: int) -> Array:
        """Places in `rows`: more often those on which the net last did badly, by `note`."""
        relative = (self.losses / self.losses.nanmean()).double()
        weights = relative.nan_to_num(_UNSEEN).clamp(_FLOOR, _CEILING).numpy()
        return rng.choice(len(weights), count, p=weights / weights.sum())

    def note(self, places: Tensor, losses: Tensor) -> None:
        places = places.cpu()
        self.losses[places] = torch.stack([self.losses[places], losses.detach().cpu()]).nanmean(0)


def stacked(samples: Iterable[Sequence[Any]]) -> list[Tensor]:
    return [torch.from_numpy(np.stack(each)) for each in zip(*samples, strict=True)]
