"""The third net. It sees no pictures, only the measures that `models.measures` describes.

First it foretells each swatch of a cell from the enrolled one, as if the pair were true. One lamp
lights the whole face, so it reads the light from the other cells and from the cell's larger
swatches. Then it weighs how well that came true, and the other cues, into log odds.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from magicfold.models.measures import (
    COLOR,
    ENROLLED,
    GROUND,
    LEFTOVER,
    LINEUP,
    NUMBERS,
    OWN_LIGHT,
    SEEN,
    SWATCH_NUMBERS,
    SWATCHES,
    SYMBOL,
)
from magicfold.models.training.task import Net

_WIDTH, _HEADS, _ROUNDS = 64, 4, 2
_GUESSES = 3  # the parts of the mixture that foretells a swatch
_TAIL = 6.0  # degrees of freedom: a glare or a finger must not outvote everything else
_NEVER = -1e4
_LINEUP_CEILING = 1.06  # above 1, so that a near-perfect correlation is not endless evidence
# Log odds for one unit of each cue that needs no light, before the net has had its say.
_PLAIN_WEIGHTS = (20.0, 20.0, 3.0, 0.3, 1.5, 0.3)
# Brightness, warmth and tint, each over its usual error.
_AXES = torch.tensor([[1.0, 1.0, 1.0], [2.0, 0.0, -2.0], [-1.5, 3.0, -1.5]]).T * 3


def _layers(into: int, out: int, width: int = 2 * _WIDTH) -> nn.Sequential:
    return nn.Sequential(nn.Linear(into, width), nn.SiLU(), nn.Linear(width, out))


def _unless(allowed: Tensor) -> Tensor:
    return (1 - allowed.float()) * _NEVER


class _Round(nn.Module):
    """Each swatch consults those that it may see, or nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.ask, self.tell = nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, 2 * _WIDTH)
        self.think = _layers(2 * _WIDTH + _HEADS, _WIDTH)

    def forward(self, state: Tensor, known: Tensor, bias: Tensor) -> Tensor:
        faces = state.shape[0]
        query, key, value = (
            part.reshape(faces, -1, _HEADS, _WIDTH // _HEADS).transpose(1, 2)
            for part in (self.ask(state), *self.tell(known).split(_WIDTH, 2))
        )
        heed = functional.pad(query @ key.transpose(2, 3) / 4 + bias, (1, 0)).softmax(3)
        heard = (heed[..., 1:] @ value).transpose(1, 2).flatten(2)
        alone = heed[..., 0].transpose(1, 2)
        return state + self.think(torch.cat([state, heard, alone], 2))


class Weigher(Net):
    """Takes faces × pairs × measures, and the cell of each pair; a cell of -1 is padding."""

    INPUTS = dict.fromkeys(("cell", "numbers", "swatches"), (1,))
    OUTPUTS = dict.fromkeys(("odds", "fits"), (1,))

    def __init__(self) -> None:
        super().__init__()
        blind = SWATCH_NUMBERS - 3 + NUMBERS - 1 + SWATCHES
        self.blind, self.known = _layers(blind, _WIDTH), _layers(blind + 3, _WIDTH)
        self.rounds = nn.ModuleList(_Round() for _ in range(_ROUNDS))
        self.foretell = _layers(_WIDTH, _GUESSES * 10)
        weights = torch.tensor([*_PLAIN_WEIGHTS, *[0.5] * SWATCHES])
        self.log_weights = nn.Parameter(weights.log())
        self.trust = _layers(2 * len(weights) + SWATCHES + 1, len(weights), 32)

    def _fits(self, cell: Tensor, numbers: Tensor, swatches: Tensor, belief: Tensor) -> Tensor:
        """The log density of each swatch. `belief` is each pair's log probability so far."""
        # The identifier's color similarity is left out, since it would give the answer away.
        about = [numbers[..., :COLOR] * 3 - 2, numbers[..., LINEUP : LINEUP + 1] * 3 - 2]
        about += [numbers[..., LEFTOVER] / 2 - 2, numbers[..., GROUND] * 2]
        about = torch.cat([*about, numbers[..., OWN_LIGHT] * 10], 2)[:, :, None]
        zero = swatches[..., :1] * 0
        own = swatches[..., SEEN.stop :] * 2
        blind = torch.cat([own, about + zero, torch.eye(SWATCHES).to(zero) + zero], 3).flatten(1, 2)
        change = ((swatches[..., SEEN] - swatches[..., ENROLLED]) @ _AXES.to(zero)).flatten(1, 2)
        state, known = self.blind(blind), self.known(torch.cat([blind, change], 2))

        def each_swatch(values: Tensor) -> Tensor:
            return (values[..., None] + zero[..., 0]).flatten(1)

        cells, pairs = each_swatch(cell.float()), each_swatch(torch.ones_like(belief).cumsum(1))
        order = torch.ones_like(cells).cumsum(1)
        larger = (pairs[:, None] == pairs[..., None]) & (order[:, None] < order[..., None])
        others = (cells[:, None] != cells[..., None]) & (cells[:, None] >= 0)
        from_others = _unless(others) + each_swatch(belief)[:, None]
        bias = torch.stack([_unless(larger), from_others] * (_HEADS // 2), 1)
        for each in self.rounds:
            state = each(state, known, bias)
        guess = self.foretell(state).reshape(state.shape[0], -1, _GUESSES, 10)
        share, middle, sharpness, shear = guess.split([1, 3, 3, 3], 3)
        bright, warm, tint = (change[:, :, None] - middle).unbind(3)
        tint = tint + shear[..., 1] * bright + shear[..., 2] * warm
        miss = torch.stack([bright, warm + shear[..., 0] * bright, tint], 3) * sharpness.exp()
        density = sharpness.sum(3) - (_TAIL + 3) / 2 * (1 + miss.square().sum(3) / _TAIL).log()
        fits = (density + share[..., 0].log_softmax(2)).logsumexp(2)
        return fits.reshape(state.shape[0], -1, SWATCHES)

    def forward(self, cell: Tensor, numbers: Tensor, swatches: Tensor) -> tuple[Tensor, Tensor]:
        """Each pair's log probability among its cell's, and the log density of its swatches."""
        rivals = _unless(cell[:, None] == cell[..., None])

        def among_rivals(odds: Tensor) -> Tensor:
            return odds - (odds[:, None] + rivals).logsumexp(2)

        lineup = -(_LINEUP_CEILING - numbers[..., LINEUP : LINEUP + 1]).log()
        unexplained = numbers[..., LEFTOVER.start + 1 : LEFTOVER.stop]
        energy = numbers[..., LEFTOVER.start : LEFTOVER.start + 1]
        plain = torch.cat([numbers[..., SYMBOL : COLOR + 1], lineup, energy - unexplained], 2)
        belief = among_rivals(plain @ torch.tensor(_PLAIN_WEIGHTS).to(plain))
        fits = self._fits(cell, numbers, swatches, belief)
        cues = torch.cat([plain, fits.detach()], 2) * self.log_weights.exp()
        best = (cues[:, None] + rivals[..., None]).amax(2)
        # The net only scales each cue, so a pair that leads in all of them always wins.
        behind = cues - best
        shares = swatches[..., ENROLLED.stop]
        hints = [(1 - behind).log(), (best / self.log_weights.exp() / 3).tanh(), shares, energy / 4]
        trust = (1.5 * self.trust(torch.cat(hints, 2)).tanh()).exp()
        return among_rivals((behind * trust).sum(2)), fits.sum(2)
