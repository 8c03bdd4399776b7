"""The weigher's examples, which are faces as the reader measures them; its batches and loss."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from magicfold.models.loader import CELL_PIXELS, embed
from magicfold.models.measures import COLOR, ENROLLED, GROUND, OWN_LIGHT, SEEN
from magicfold.models.pixels import Array
from magicfold.models.training.run import Run, Shelf
from magicfold.models.training.scenes import VIEWS, StoredScene, jittered, relit
from magicfold.models.training.task import Task
from magicfold.models.training.weigher import Weigher
from magicfold.vision.identify.gallery import Gallery, embed_turns
from magicfold.vision.identify.pairs import pair_up
from magicfold.vision.photo.pyramid import Pyramid

PAIRS_A_BATCH = 384
_LEAST_CELL = 24  # pixels; a smaller cell is not worth naming
_MOST_COVERED = 0.25


class MeasuredFace(NamedTuple):
    """Arrays with a row for each pair."""

    cell: Array
    numbers: Array
    swatches: Array
    is_true: Array


def _cells(rng: Generator, stored: StoredScene, most_jitter: float) -> Array:
    photo, jitter = Pyramid(relit(rng, stored, np.eye(3))), rng.uniform(0.005, most_jitter)
    return np.array(
        [photo.straighten(jittered(rng, each, jitter), CELL_PIXELS) for each in stored.corners_xy]
    )


def enrolled(rng: Generator, flat: StoredScene) -> Gallery:
    pictures = _cells(rng, flat, 0.02)
    return Gallery.of(flat.shown, pictures, *embed_turns(pictures))


def _faces(run: Run, number: int) -> Iterator[MeasuredFace]:
    rng, (flat, *scenes) = np.random.default_rng([2, number]), VIEWS.get(run, number)
    gallery = enrolled(rng, flat)
    for stored in scenes:
        clear = stored.covered < _MOST_COVERED
        if stored.cell_pixels >= _LEAST_CELL and clear.any():
            cells = _cells(rng, stored, 0.03)[clear]
            pairs = pair_up(cells, embed(cells), gallery)
            truth = np.array(stored.shown, object)[clear][pairs.cell]
            is_true = np.array(gallery.icons, object)[pairs.icon] == truth
            yield MeasuredFace(pairs.cell, pairs.numbers, pairs.swatches, is_true)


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
    # The identifier has trained on these scenes, so it tells their colors better than a stranger's.
    numbers[:, COLOR] += rng.normal(0, rng.uniform(0, 0.1), len(numbers))
    return face._replace(numbers=numbers, swatches=swatches)


class WeigherTask(Task):
    net, designs, steps, rate, bfloat16 = Weigher, 8000, 12_000, 7e-4, False
    shelf = Shelf("pairs", MeasuredFace, _faces, VIEWS, ("identifier",))

    def __init__(self, designs: list[list[MeasuredFace]], scale: int = 1) -> None:
        super().__init__(designs, scale)
        self.rows.sort(key=lambda face: len(face.cell))
        self._sizes = np.array([len(face.cell) for face in self.rows])

    def batch(self, rng: Generator) -> list[Tensor]:
        # Faces of about one size need little padding.
        size = rng.choice(self._sizes, p=self._sizes / self._sizes.sum())
        first, last = np.searchsorted(self._sizes, [0.7 * size, size + 0.5])
        picks = rng.integers(first, last, max(1, self.scale * PAIRS_A_BATCH // size))
        faces = [_recolored(rng, self.rows[pick]) for pick in picks]
        return [
            nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, column)), True, padding)
            for column, padding in zip(zip(*faces, strict=True), (-1, 0, 0, 0), strict=True)
        ]

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        (odds, fits), (is_true,), usual = outputs, targets, self.scale * PAIRS_A_BATCH / 2
        return {"icon": -10 * odds[is_true].sum() / usual, "colors": -fits[is_true].sum() / usual}
