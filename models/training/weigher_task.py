"""The weigher's batches and its loss."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from magicfold.models.measures import ENROLLED, GROUND, OWN_LIGHT, SEEN
from magicfold.models.training import pair_store
from magicfold.models.training.pair_store import MeasuredFace

PAIRS_A_BATCH = 384


def _recolored(rng: Generator, face: MeasuredFace) -> MeasuredFace:
    """The face of another palette, in a slightly different light."""
    numbers, swatches = face.numbers.copy(), face.swatches.copy()
    tones = (swatches[..., SEEN], swatches[..., ENROLLED], numbers[:, GROUND])
    if rng.random() < 0.25:
        channels = rng.permutation(3)
        for each in (*tones, numbers[:, OWN_LIGHT]):
            each[:] = each[..., channels]
    palette = rng.normal(0, 0.02, 3)
    for each in tones:
        each += palette
    swatches[..., SEEN] += rng.normal(0, 0.008, 3) + rng.normal(0, 0.03)
    return face._replace(numbers=numbers, swatches=swatches)


class WeigherTask:
    def __init__(self, folder: Path) -> None:
        self._faces = sorted(pair_store.load(folder), key=lambda face: len(face.cell))
        self._sizes = np.array([len(face.cell) for face in self._faces])

    def loss(self, net: nn.Module, rng: Generator) -> dict[str, Tensor]:
        # Faces of about one size need little padding.
        size = rng.choice(self._sizes, p=self._sizes / self._sizes.sum())
        first, last = np.searchsorted(self._sizes, [0.7 * size, size + 0.5])
        picks = rng.integers(first, last, max(1, PAIRS_A_BATCH // size))
        faces = [_recolored(rng, self._faces[pick]) for pick in picks]
        cell, is_true, numbers, swatches = (
            nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, column)), True, padding)
            for column, padding in zip(zip(*faces, strict=True), (-1, 0, 0, 0), strict=True)
        )
        odds, fits = net(cell, numbers, swatches)
        usual = PAIRS_A_BATCH / 2
        return {"icon": -10 * odds[is_true].sum() / usual, "colors": -fits[is_true].sum() / usual}
