"""From the cues of `models.cues`, this net gives the reader's two probabilities.

Each side and each cell has its own odds of each fault. They add up, so one bad part spoils a face
however good the others are.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from magicfold.models.cues import CELL_CUES, PAIR_CUES, SIDE_CUES, SIDE_SIGNS, Cues, Fault
from magicfold.models.training.task import Net

MEMBERS, _WIDTH = 5, 32  # several small nets, averaged, are less sure of what none has seen
_UNTOLD = 2  # of them never hear the side reader, so that it cannot talk all out of a doubt
_NEVER = -1e4
# What looks like a close call is at times past the limit. So much of it counts as that fault.
_PAST_THE_LIMIT = torch.tensor([0.05 * (fault == Fault.PARTIAL_CELL) for fault in Fault])


class _Members(nn.Module):
    """From rows × cues to members × rows × outputs."""

    def __init__(self, into: int, out: int, withheld: int = 0) -> None:
        super().__init__()
        self.heard: Tensor
        self.register_buffer("heard", torch.ones(MEMBERS, into, 1), persistent=False)
        self.heard[:_UNTOLD, into - withheld :] = 0
        self.scale = nn.BatchNorm1d(into, eps=1e-2, momentum=0.01, affine=False)
        sizes = ((into, _WIDTH), (_WIDTH, _WIDTH), (_WIDTH, out))
        self.weights = nn.ParameterList(torch.randn(MEMBERS, a, b) / a**0.5 for a, b in sizes)
        self.biases = nn.ParameterList(torch.zeros(MEMBERS * b) for _, b in sizes)

    def forward(self, cues: Tensor) -> Tensor:
        x = self.scale(cues).clamp(-6, 6)
        if self.training:
            x = x + 0.1 * torch.randn(MEMBERS, *x.shape, device=x.device)
        for depth, (weights, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            x = functional.silu(x) @ weights if depth else x @ (weights * self.heard)
            x = x + bias.view(MEMBERS, 1, -1)
        return x


class Verifier(Net):
    INPUTS = dict.fromkeys(Cues._fields, (0,))
    OUTPUTS = dict.fromkeys(("faults", "right", "covered"), (0,))

    def __init__(self) -> None:
        super().__init__()
        self.sides = _Members(SIDE_CUES, len(Fault) + 1, SIDE_SIGNS)
        self.cells = _Members(CELL_CUES, len(Fault) + 2)
        self.icons = _Members(CELL_CUES, PAIR_CUES + 2)

    def forward(self, sides: Tensor, cells: Tensor, pairs: Tensor, cell_of: Tensor) -> list[Tensor]:
        """For each member, logs of odds: of each side's and each cell's faults, and last of a
        close call; that a cell is covered; that it is no icon in contention. Then the share of
        each cell that shows, which only teaches; and the log odds of each pair.
        """
        by_cell, shown = self.cells(cells).split([len(Fault) + 1, 1], 2)
        covered, other, trust = self.icons(cells).split([1, 1, PAIR_CUES], 2)
        # The net only scales each cue, so a pair that leads in all of them always wins.
        right = -(functional.softplus(trust - 1)[:, cell_of] * pairs).sum(2)
        of_cells = (each[..., 0] for each in (covered, other, 1 + shown / 10))
        return [self.sides(sides) - 6, by_cell - 6, *of_cells, right]

    def shipped(self, *cues: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For one face, probabilities: of each fault, of each pair, and that a cell is covered."""
        sides, cells, covered, other, _, right = self.forward(*cues)
        log_odds = torch.cat([sides, cells], 1).logsumexp(1)
        answers = functional.pad(log_odds, (0, 1)).softmax(1).mean(0)
        faults = answers[: len(Fault)] + answers[len(Fault)] * _PAST_THE_LIMIT
        cell_of = cues[-1]
        rivals = (cell_of[:, None] != cell_of).float() * _NEVER
        total = torch.cat([right[:, None] + rivals, other[:, cell_of, None]], 2).logsumexp(2)
        return faults, (right - total).exp().mean(0), covered.sigmoid().mean(0)
