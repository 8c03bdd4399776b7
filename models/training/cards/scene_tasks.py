"""Batches and losses of the nets that train on whole scenes: the finder and the surveyor."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from magicfold.datasets.render.textures import chance, clouds, spread, to_bytes
from magicfold.models import card_maps, quads
from magicfold.models.card_maps import SURVEY_SIZE, SURVEY_UNIT, SURVEYED_XY
from magicfold.models.loader import PADDING
from magicfold.models.pixels import (
    UNIT_SQUARE,
    Array,
    from_unit_square,
    rotation,
    transformed,
    translation,
)
from magicfold.models.regions import Region
from magicfold.models.training.cards.examples import SCENE_PIXELS, SCENES, CardScene
from magicfold.models.training.cards.nets import CardFinder, CardSurveyor
from magicfold.models.training.scenes import HIDDEN_BIT, VIEWS, StoredScene, decoded
from magicfold.models.training.task import Task, stacked

_FINDER_BATCH, _FINDER_SIDE, _SURVEYOR_BATCH = 12, 160, 12
_CLOTH_SHARE = 0.25
_OUTLINE_WEIGHTS = torch.tensor([1.0, 1.0, 1.5, 0.5, 0.5, 1.5, 1.5, 1.0, 1.0])[:, None, None]
_TO_MAP = np.diag([1 / quads.STRIDE, 1 / quads.STRIDE, 1]) @ translation(np.full(2, -1.5))


class _SceneTask(Task):
    """Learns also from the locator's scenes that show no card, since cloth can pass for one."""

    shelf, borrowed, designs, parent, int8 = SCENES, (VIEWS,), 1900, "locator", True

    def __init__(self, designs: list[list[Any]], scale: int = 1) -> None:
        super().__init__(designs, scale)
        self.cloths = [row for row in self.rows if isinstance(row, StoredScene)]
        self.rows = [row for row in self.rows if isinstance(row, CardScene)]

    def drawn(self, rng: Generator) -> tuple[CardScene | StoredScene, Array, Array]:
        """Any scene, its picture in another light, and its regions."""
        rows = self.cloths if self.cloths and rng.random() < _CLOTH_SHARE else self.rows
        scene = rows[rng.integers(len(rows))]
        regions = decoded(scene.regions_png) % HIDDEN_BIT
        if rows is self.cloths and (regions == Region.CARD).any():  # whose outline is not known
            return self.drawn(rng)
        mixing = np.diag(np.exp(rng.normal(0, 0.05, 3) + rng.normal(-0.05, 0.15)))
        mixing = mixing[rng.permutation(3)] if rng.random() < 0.3 else mixing
        return scene, cv2.transform(decoded(scene.jpeg), mixing), regions


def _cards_xy(scene: CardScene | StoredScene) -> Array:
    return scene.corners if isinstance(scene, CardScene) else np.zeros((0, 4, 2))


def _map_points(size: tuple[int, int]) -> Array:
    """Rows × columns × 2: the place in the picture of each output."""
    return np.stack(np.meshgrid(*(np.arange(1.5, side, quads.STRIDE) for side in size)), -1)


def _sides(corners_xy: Array) -> Array:
    lengths: Array = np.linalg.norm(corners_xy - np.roll(corners_xy, 1, -2), axis=-1)
    return lengths


def _shown(regions: Array, corners_xy: Array) -> float:
    """The share of a quadrilateral in which a card shows."""
    matrix = cv2.getPerspectiveTransform(corners_xy.astype(np.float32), UNIT_SQUARE * 8 - 0.5)
    seen = cv2.warpPerspective(regions, matrix, (8, 8), flags=cv2.INTER_NEAREST)
    return float((seen == Region.CARD).mean())


def _peak(points_xy: Array, center_xy: Array, width: float) -> Array:
    heat: Array = np.exp(-0.5 * ((points_xy - center_xy) ** 2).sum(-1) / max(width, 2.2) ** 2)
    return heat


def _heat_loss(logits: Tensor, heat: Tensor, weight: Tensor) -> Tensor:
    loss = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
    return (loss * weight * ((logits.sigmoid() - heat).abs() + 0.1)).mean()


class FinderTask(_SceneTask):
    net, steps, rate = CardFinder, 6000, 8e-4

    def _sample(self, rng: Generator) -> tuple[Array, Array]:
        """The target has the net's channels, then the weights of the heat and of the outline."""
        (scene, photo, shown), size = self.drawn(rng), (_FINDER_SIDE, _FINDER_SIDE)
        side = len(photo)
        scale = np.exp(rng.uniform(np.log(0.3), np.log(0.82))) * SCENE_PIXELS / side
        small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        slack = abs(side * scale - _FINDER_SIDE) / 2 + 4
        angle = rng.integers(4) * np.pi / 2 + (rng.random() < 0.25) * rng.uniform(0, 2)
        turn = translation(_FINDER_SIDE / 2 + rng.uniform(-slack, slack, 2)) @ rotation(angle)
        turn = (
            turn @ np.diag([rng.choice([-1, 1]), 1, 1]) @ translation(np.full(2, -len(small) / 2))
        )
        image = cv2.warpAffine(small, turn[:2], size, borderValue=PADDING)
        matrix = turn @ translation(np.full(2, (scale - 1) / 2)) @ np.diag([scale, scale, 1])
        regions = cv2.warpAffine(shown, matrix[:2], size, flags=cv2.INTER_NEAREST)
        points = _map_points(size)
        target = np.zeros((quads.OUTLINE.stop + 3, *points.shape[:2]), np.float32)
        target[-3], target[-2] = regions[2::4, 2::4] == Region.CARD, 1
        for corners_xy in transformed(matrix, _cards_xy(scene)):
            center, outline = corners_xy.mean(0), quads.describe(corners_xy[None])[0]
            radius = quads.USUAL_RADIUS * np.exp(outline[0])
            heat = _peak(points, center, 0.17 * radius)
            if _shown(regions, corners_xy) < 0.7:  # neither asked for nor punished
                target[-2, heat > 0.02] = 0
                continue
            near = (heat > 0.15) & (heat > target[quads.HEAT])
            target[quads.HEAT] = np.maximum(target[quads.HEAT], heat)
            target[quads.OFFSET, near] = ((center - points[near]) / radius).T
            target[quads.OUTLINE, near] = outline[:, None]
            target[-1, near] = heat[near] / heat[near].sum()
        return image, target

    def batch(self, rng: Generator) -> list[Tensor]:
        return stacked([self._sample(rng) for _ in range(self.scale * _FINDER_BATCH)])

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        (maps,), (target,) = outputs, targets
        shape = slice(quads.OFFSET.start, quads.OUTLINE.stop)
        miss = ((maps[:, shape] - target[:, shape]).abs() * _OUTLINE_WEIGHTS.to(maps)).sum(1)
        return {
            "heat": 60 * _heat_loss(maps[:, quads.HEAT], target[:, quads.HEAT], target[:, -2]),
            "outline": (miss * target[:, -1]).sum() / target[:, -1].sum(),
            "mask": 2
            * functional.binary_cross_entropy_with_logits(maps[:, shape.stop], target[:, -3]),
        }


def _no_card(rng: Generator, scene: CardScene | StoredScene, shown: Array) -> Array | None:
    """An outline that is not a card's: around a fold or a token, or a part of a card or of two."""
    if isinstance(scene, StoredScene) and len(cells_xy := scene.corners_xy) and rng.random() < 0.4:
        return np.array(cells_xy[rng.integers(len(cells_xy))])
    kind = chance(rng, {Region.FACE: 5, Region.TOKEN: 2, Region.CARD: 3, Region.TABLE: 0.7})
    if kind == Region.CARD and len(cards_xy := _cards_xy(scene)):
        card = from_unit_square(cards_xy[rng.integers(len(cards_xy))])
        part = chance(rng, {(1, 0.5): 3, (0.5, 0.4): 2, (2.1, 1): 1}) * rng.uniform(0.9, 1.1, 2)
        return transformed(card, UNIT_SQUARE * part + (1 - part) * rng.integers(3, size=2) / 2)
    box: Any = (tuple(rng.uniform(50, 300, 2)), (60, 85), rng.uniform(0, 180))
    if kind != Region.TABLE:
        mask = cv2.dilate((shown == kind).view(np.uint8), np.ones((3, 3), np.uint8))
        shapes = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        box = cv2.minAreaRect(shapes[int(rng.integers(len(shapes)))]) if shapes else None
    if box is None or min(box[1]) < 14:
        return None
    corners_xy = cv2.boxPoints(box)
    if kind == Region.FACE and rng.random() < 0.45:  # as if its cells were entries on the table
        loose = 0.5 + (UNIT_SQUARE - 0.5) * rng.uniform(1.15, 1.9, 2) + rng.normal(0, 0.06, 2)
        corners_xy = transformed(from_unit_square(corners_xy), loose)
    elif kind == Region.FACE and rng.random() < 0.45:  # about one cell
        sides = _sides(corners_xy)[[1, 2]]
        part = sides.min() / sides / (2 if sides.max() < 1.7 * sides.min() else 1)
        corners_xy = transformed(from_unit_square(corners_xy), UNIT_SQUARE * part)
    return corners_xy if _shown(shown, corners_xy) < 0.4 else None


def _sharper(rng: Generator, image: Array, regions: Array) -> Array:
    """The scenes are small and their tables smooth. A photo's cards are crisp, on grain."""
    if rng.random() < 0.6:
        image = cv2.addWeighted(image, 2.4, cv2.GaussianBlur(image, (0, 0), 1.3), -1.4, 0)
    if rng.random() < 0.5:
        grain = clouds(
            rng, len(regions), regions.shape[1], rng.uniform(2, 14), np.exp(rng.normal(0, 0.4))
        )
        level = rng.choice([0, 0, -0.7]) + rng.uniform(0, 0.35) * grain
        on_table = cv2.blur((regions == Region.TABLE).astype(np.float32), (3, 3))
        image = to_bytes(image * spread(1 + level * on_table))
    return image


def _side_targets(target: Array, points: Array, corners_xy: Array) -> None:
    """The way to each side, asked for in a band along it."""
    for axis in (0, 1):
        by_place = corners_xy[np.argsort(corners_xy[:, axis])]
        for ends, usual in ((by_place[:2], SURVEYED_XY[0]), (by_place[2:], SURVEYED_XY[2])):
            slope, start = np.polyfit(ends[:, 1 - axis], ends[:, axis], 1)
            band = np.abs(points[..., axis] - usual[axis]) < 7
            band &= np.abs(points[..., 1 - axis] / SURVEY_SIZE[1 - axis] - 0.5) < 0.39
            way = start + slope * points[..., 1 - axis] - points[..., axis]
            target[card_maps.TO_SIDE.start + axis, band] = way[band] / SURVEY_UNIT
            target[-4 + axis, band] = 1


def _entry_targets(target: Array, points: Array, regions: Array, squares: Array) -> None:
    if np.isnan(squares).all():  # another game's card
        target[-2] = 0
    for square in squares[~np.isnan(squares[:, 0, 0])]:
        center, size = square.mean(0), np.sort(np.abs(square - square.mean(0)), 0).mean(0) * 2
        heat = _peak(points, center, 0.14 * size.mean())
        if _shown(regions, square) < 0.6:
            target[-2, heat > 0.02] = 0
            continue
        near = heat > 0.2
        target[card_maps.ENTRY] = np.maximum(target[card_maps.ENTRY], heat)
        target[card_maps.ENTRY_OFFSET, near] = ((center - points[near]) / SURVEY_UNIT).T
        target[card_maps.ENTRY_SIZE, near] = np.log(size / (4 * SURVEY_UNIT))[:, None]
        target[-1, near] = heat[near] / heat[near].sum()


class SurveyorTask(_SceneTask):
    net, steps, rate = CardSurveyor, 10_000, 1e-3

    def _sample(self, rng: Generator) -> tuple[Array, Array]:
        """After the net's channels come the weights of both sides, the entries and their boxes."""
        corners_xy, number = None, None
        while corners_xy is None:
            scene, photo, shown = self.drawn(rng)
            if rng.random() < 0.15 or not len(cards_xy := _cards_xy(scene)):
                corners_xy = _no_card(rng, scene, shown)
            elif _shown(shown, cards_xy[drawn := rng.integers(len(cards_xy))]) > 0.7:
                corners_xy, number = cards_xy[drawn], drawn
        ordered = corners_xy[:: rng.choice([-1, 1])]
        lengths = _sides(ordered) * np.exp(rng.normal(0, 0.05, 4))
        lying = lengths[1] + lengths[3] > lengths[0] + lengths[2]
        ordered = np.roll(ordered, int(lying) + 2 * rng.integers(2), 0)
        slip = rng.normal(0, 1, (4, 2)) + rng.normal(0, 0.7, 2)
        slip += (UNIT_SQUARE - 0.5) * rng.normal(0, 1.6, 2)
        true_xy = SURVEYED_XY + np.clip(slip * rng.uniform(0.6, 4.2), -12, 12)
        matrix = cv2.getPerspectiveTransform(ordered.astype(np.float32), true_xy.astype(np.float32))
        image = cv2.warpPerspective(photo, matrix, SURVEY_SIZE, borderValue=PADDING)
        regions = cv2.warpPerspective(shown, matrix, SURVEY_SIZE, flags=cv2.INTER_NEAREST)
        image, points = _sharper(rng, image, regions), _map_points(SURVEY_SIZE)
        target = np.zeros((card_maps.TO_SIDE.stop + 4, *points.shape[:2]), np.float32)
        target[-2] = 1
        if number is None or isinstance(scene, StoredScene):
            target[-2] = _shown(shown, corners_xy) < 0.4
            return image, target
        outline = np.round(transformed(_TO_MAP, true_xy) * 16).astype(np.int32)
        cv2.fillConvexPoly(target[card_maps.ON_CARD], outline, (1.0,), shift=4)
        on_top = np.isin(regions[2::4, 2::4], (Region.HAND, Region.TOKEN, Region.FACE))
        target[card_maps.COVERED] = on_top * target[card_maps.ON_CARD]
        _side_targets(target, points, true_xy)
        _entry_targets(target, points, regions, transformed(matrix, scene.entries[number]))
        for cloud in transformed(matrix, scene.clouds[number]):
            heat = np.nan_to_num(_peak(points, cloud, 2.8)) * ~on_top
            target[card_maps.CLOUD] = np.maximum(target[card_maps.CLOUD], heat)
        return image, target

    def batch(self, rng: Generator) -> list[Tensor]:
        return stacked([self._sample(rng) for _ in range(self.scale * _SURVEYOR_BATCH)])

    def loss(self, outputs: Sequence[Tensor], targets: Sequence[Tensor]) -> dict[str, Tensor]:
        (maps,), (target,) = outputs, targets
        miss = (maps - target[:, : maps.shape[1]]).abs()
        boxes = miss[:, card_maps.ENTRY_OFFSET].sum(1) + 3 * miss[:, card_maps.ENTRY_SIZE].sum(1)
        entry, cloud, on_card, covered = (
            (maps[:, channel], target[:, channel]) for channel in range(card_maps.COVERED + 1)
        )
        masks = functional.binary_cross_entropy_with_logits
        return {
            "entries": 60 * _heat_loss(*entry, target[:, -2]),
            "clouds": 90 * _heat_loss(*cloud, target[:, card_maps.ON_CARD]),
            "masks": masks(*on_card) + 12 * masks(*covered),
            "boxes": 0.6 * (boxes * target[:, -1]).sum() / target[:, -1].sum().clamp_min(1),
            "sides": 6
            * (miss[:, card_maps.TO_SIDE] * target[:, -4:-2]).sum()
            / target[:, -4:-2].sum(),
        }
