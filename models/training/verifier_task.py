"""The verifier's batches and its loss: log losses, which reward true probabilities."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from magicfold.models.training.labelled_faces import FACES, UNKNOWN, WHOLE
from magicfold.models.training.task import Task
from magicfold.models.training.verifier import MEMBERS, Verifier

FACES_A_BATCH = 192
# Of `StoredScene.slips`. Such a fold is fair to read, but teaches what an illegal one looks like.
_CLOSE_CALL = 0.75
_COVERED = 0.25  # of a cell: more than fingertips


def _summed(log_odds: Tensor, group: Tensor, groups: int) -> Tensor:
    """The odds of each group of rows, for members × rows × anything."""
    totals = log_odds.new_zeros((MEMBERS, groups, *log_odds.shape[2:]))
    return totals.index_add(1, group, log_odds.clamp(-40, 20).exp())


class VerifierTask(Task):
    net, shelf, designs, steps, rate, bfloat16 = Verifier, FACES, 1600, 4000, 3e-3, False

    def batch(self, rng: Generator) -> list[Tensor]:
        picks = rng.integers(len(self.rows), size=self.scale * FACES_A_BATCH)
        faces = [self.rows[pick] for pick in picks]
        sides, cells, pairs, cell_of, fault, slip, covered, shown, is_true = (
            torch.from_numpy(np.concatenate(column)) for column in zip(*faces, strict=True)
        )
        counts = torch.tensor([(len(face.cells), len(face.pairs)) for face in faces]).T
        cell_of = cell_of + (counts[0].cumsum(0) - counts[0]).repeat_interleave(counts[1])
        face_of = torch.repeat_interleave(counts[0])
        truth = [fault, slip, covered, shown, is_true]
        return [sides, cells, pairs, cell_of, cell_of, face_of, *truth]

    def example(self, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
        return tuple(torch.from_numpy(each) for each in self.rows[0][: len(inputs)])

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        by_side, by_cell, under, other, guessed, right = outputs
        cell_of, face_of, fault, slip, covered, shown, is_true = targets
        faces, cells = len(fault), len(face_of)
        answer = fault + ((fault == WHOLE) & (slip < _CLOSE_CALL))
        faults = by_side.unflatten(1, (-1, 4)).clamp(-40, 20).exp().sum(2)
        faults = functional.pad(faults + _summed(by_cell, face_of, faces), (0, 1), value=1)
        whole = faults.sum(2).log() - faults[:, range(faces), answer].log()

        # An icon is asked for only on a whole face, so that is where it must be calibrated.
        asked, other = fault[face_of] == WHOLE, other.clamp(-40, 20).exp()
        in_contention = right.new_zeros(cells).index_add(0, cell_of, is_true.float()) > 0
        true = _summed(right[:, is_true], cell_of[is_true], cells).where(in_contention, other)
        icon = (_summed(right, cell_of, cells) + other).log() - true.log()
        hidden = functional.binary_cross_entropy_with_logits(
            under, (covered > _COVERED).float().expand_as(under), reduction="none"
        )
        return {
            "whole": whole.mean(),
            "icon": 3 * icon[:, asked].mean(),
            "covered": hidden[:, covered != UNKNOWN].mean(),
            "shown": 30 * (guessed - shown.clamp(0.5, 1))[:, shown != UNKNOWN].square().mean(),
        }
