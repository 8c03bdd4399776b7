"""Batches and losses of the nets that tell same from different: the comparer and the reader."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from magicfold.datasets.cards.scenes import LIGHTS
from magicfold.datasets.render.light import expose
from magicfold.datasets.render.phone import coarser, developed
from magicfold.datasets.render.textures import any_color, chance, noise, spread, to_bytes
from magicfold.models.card_maps import (
    COMPARED_SIZE,
    ENTRY_PIXELS,
    ENTRY_ROOM,
    MASK_PIXELS,
    symbol_square,
)
from magicfold.models.card_pairs import under_one_light
from magicfold.models.pixels import UNIT_SQUARE, Array, rotation, translation, turned
from magicfold.models.training.cards.examples import PATCH_PIXELS, PATCHES, TILE_PIXELS, TWINS
from magicfold.models.training.cards.nets import CardComparer, EntryReader
from magicfold.models.training.task import Task, stacked

_COMPARED_MAP = (COMPARED_SIZE[0] // 8, COMPARED_SIZE[1] // 8)
_COMPARER_TWINS, _READER_DESIGNS, _CELLS, _ENTRIES = 6, 4, 4, 8  # in a batch
_LEARNING_LIGHTS = {"flat": 5, "shadow": 1, "plain": 2, "colored": 1.5, "warm": 0.5}
_SHARPNESS = 14.0  # what multiplies the cosine of two symbols


def _photographed(rng: Generator, face: Array, light: str, least_scale: float) -> Array:
    """A card under a light, from a distance, bent a little, and straightened not quite right."""
    size_xy, scale = np.array(COMPARED_SIZE), min(1, rng.uniform(least_scale, 1.3))
    corners = (UNIT_SQUARE * size_xy).astype(np.float32)
    slipped = corners + rng.normal(0, rng.uniform(0.1, 0.6), (4, 2)).astype(np.float32)
    matrix = cv2.getPerspectiveTransform(corners, slipped)
    image = cv2.warpPerspective(face, matrix, COMPARED_SIZE, borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.3:
        x: Array
        y: Array
        x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in COMPARED_SIZE))
        x, y = (
            axis + np.float32(rng.uniform(0, 0.6)) * noise(rng, len(x), x.shape[1], 70)
            for axis in (x, y)
        )
        image = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.4:  # the table shows along a side
        np.rot90(image, int(rng.integers(4)))[: rng.integers(1, 4)] = any_color(rng)
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    near_xy = rng.uniform(0.1, 0.9, 2) * size_xy * scale
    photo = expose(rng, small.astype(np.float32), 55 * scale, near_xy, light)
    return cv2.resize(developed(rng, photo), COMPARED_SIZE)


def _with_token(rng: Generator, face: Array, token: Array) -> tuple[Array, Array]:
    at_xy = rng.uniform(0, 1, 2)
    if rng.random() < 0.7:
        at_xy[rng.integers(2)] = rng.integers(2) + rng.normal(0, 0.08)
    matrix = translation(at_xy * COMPARED_SIZE) @ rotation(rng.uniform(0, 7))
    matrix = matrix @ np.diag([rng.uniform(0.8, 1.4)] * 2 + [1])
    matrix = matrix @ translation(np.full(2, -len(token) / 2))
    layer = cv2.warpAffine(token.astype(np.float32), matrix[:2], COMPARED_SIZE)
    alpha = np.ascontiguousarray(layer[..., 3])
    shadow = cv2.blur(np.roll(alpha, tuple(rng.integers(-3, 4, 2)), (0, 1)), (5, 5))
    lit = spread((1 - alpha) * (1 - rng.uniform(0, 0.5) * shadow))
    return cv2.convertScaleAbs(face * lit + layer[..., :3]), alpha


def _share(mask: Array) -> Array:
    return cv2.resize(mask.astype(np.float32), _COMPARED_MAP, interpolation=cv2.INTER_AREA)


class ComparerTask(Task):
    net, shelf, designs, steps, rate, bfloat16 = CardComparer, TWINS, 1900, 10_000, 1.5e-3, False

    def _samples(self, rng: Generator, twins: Array) -> list[tuple[Array, Array]]:
        """Two twins, each as seen against each as learned."""
        twins = twins[:, :: rng.choice([-1, 1]), :: rng.choice([-1, 1])]
        twins = np.ascontiguousarray(twins[..., rng.permutation(3)])
        if rng.random() < 0.05:  # a twin that differs by a symbol in nearly its ground's color
            detail = twins[1] - twins[0].astype(np.float32)
            detail -= cv2.blur(detail, (13, 13))
            twins[1] = to_bytes(
                twins[0] + detail * rng.uniform(30, 60) / (np.abs(detail).max() + 1)
            )
        changed = cv2.blur(cv2.absdiff(*twins), (3, 3)).max(2) > 8
        lights = LIGHTS | {"shadow": 5, "glare": 4, "warm": 4, "clipped": 2}
        learned = [_photographed(rng, face, chance(rng, _LEARNING_LIGHTS), 0.8) for face in twins]
        samples = []
        for number, face in enumerate(twins):
            cover = np.zeros(changed.shape, np.float32)
            if rng.random() < 0.25:
                face, cover = _with_token(rng, face, self.rows[rng.integers(len(self.rows))].token)
            seen, covered = _photographed(rng, face, chance(rng, lights), 0.5), _share(cover)
            for place, picture in enumerate(learned):
                differs = _share(changed * (cover < 0.5)) * (place != number)
                samples.append((under_one_light(seen, picture), np.stack([differs, covered])))
        return samples

    def batch(self, rng: Generator) -> list[Tensor]:
        places = self.hard_rows(rng, self.scale * _COMPARER_TWINS)
        samples = [each for place in places for each in self._samples(rng, self.rows[place].faces)]
        return [*stacked(samples), torch.from_numpy(places)]

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        (maps,), (target, places) = outputs, targets
        binary = functional.binary_cross_entropy_with_logits
        differs, changed = maps[:, 0], target[:, 0]
        clear = (changed == 0) | (changed > 0.25)
        twin = changed.amax((1, 2))
        asked = ((twin == 0) | (twin > 0.25)).float()
        cards = binary(differs.flatten(1).logsumexp(1), (twin > 0).float(), asked, reduction="none")
        self.note(places, cards.view(len(places), -1).mean(1))
        return {
            "places": 8 * binary(differs, (changed > 0).float(), clear.float()),
            "cards": 1.5 * cards.mean(),
            "covered": 6 * binary(maps[:, 1], target[:, 1]),
        }


def _entry_view(rng: Generator, patch: Array, turn: int, tight: bool) -> tuple[Array, Array]:
    """The reader's input and its two masks: of the whole entry, or of its symbol alone."""
    patch = turned(patch, turn)
    middle, side = np.full(2, 0.5), TILE_PIXELS * ENTRY_ROOM / PATCH_PIXELS
    if tight:
        middle, side = symbol_square(patch[..., 3])
    side *= PATCH_PIXELS * np.exp(rng.normal(0, 0.06 if tight else 0.09))
    zoom = ENTRY_PIXELS / side * np.exp(rng.normal(0, 0.035, 2))
    matrix = translation(rng.normal((ENTRY_PIXELS - 1) / 2, 1.1, 2)) @ np.diag([*zoom, 1])
    matrix = matrix @ rotation(rng.normal(0, 0.05)) @ translation(0.5 - middle * PATCH_PIXELS)
    size = (ENTRY_PIXELS, ENTRY_PIXELS)
    image, masks = (
        cv2.warpAffine(
            np.ascontiguousarray(part), matrix[:2], size, borderMode=cv2.BORDER_REPLICATE
        )
        for part in (patch[..., :3], patch[..., 3:])
    )
    if rng.random() < 0.35:
        image = coarser(image, rng.uniform(0.4, 0.9))
    light = chance(rng, LIGHTS | {"flat": 12})
    image = expose(rng, image.astype(np.float32), 60, rng.uniform(0, ENTRY_PIXELS, 2), light)
    masks = cv2.resize(masks, (MASK_PIXELS, MASK_PIXELS), interpolation=cv2.INTER_AREA)
    return image, masks.transpose(2, 0, 1) / np.float32(255)


class ReaderTask(Task):
    net, shelf, designs, steps, rate, parent = EntryReader, PATCHES, 1900, 2600, 6e-4, "identifier"

    def batch(self, rng: Generator) -> list[Tensor]:
        """A label is a symbol's number in the batch or -1, `Shows`, `Carrier`, and 1 for a cell."""
        samples, numbers = [], rng.permutation(len(self.rows))[: self.scale * _READER_DESIGNS]
        for place, number in enumerate(numbers):
            patches, labels = self.rows[number]
            turns, channels = rng.integers(8, size=8), [*rng.permutation(3), 3, 4]
            order = rng.permutation(len(labels))
            cells = order[labels[order, 3] == 1]
            cells = cells[np.unique(labels[cells, 0], return_index=True)[1]][:_CELLS]
            for chosen in (*cells, *order[labels[order, 3] == 0][:_ENTRIES]):
                symbol, *others = labels[chosen]
                tight = symbol >= 0 and rng.random() < (0.85 if chosen in cells else 0.6)
                view = _entry_view(rng, patches[chosen][..., channels], turns[symbol], tight)
                samples.append((*view, np.array([8 * place + symbol if tight else -1, *others])))
        return stacked(samples)

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        (symbol, shows, carrier, masks), (true_masks, labels) = outputs, targets
        tight = labels[:, 0] >= 0
        names, vectors = labels[tight, 0], symbol[tight]
        same = names[:, None] == names
        logits = _SHARPNESS * vectors @ vectors.T
        # Each pair of one symbol stands alone against the other symbols of a few designs.
        few = names // (8 * _READER_DESIGNS)
        rivals = (logits + 1.5).masked_fill(same | (few[:, None] != few), -1e4).logsumexp(1, True)
        pairs = same & ~torch.eye(len(names), dtype=torch.bool, device=same.device)
        weights = torch.where(tight, 0.3, 1.0)
        kinds = functional.cross_entropy(shows, labels[:, 1], reduction="none") * weights
        kinds += functional.cross_entropy(carrier, labels[:, 2], reduction="none") * weights
        return {
            "symbol": functional.softplus(rivals - logits)[pairs].mean(),
            "kinds": 2 * kinds.sum() / weights.sum(),
            "masks": 5 * functional.binary_cross_entropy_with_logits(masks, true_masks),
        }
