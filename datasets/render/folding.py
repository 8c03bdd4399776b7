"""A cloth folded by a hurried player, as flat panels in a stack. Lengths are in cells."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from magicfold.models.pixels import Array, transformed


@dataclass(frozen=True, eq=False)
class Panel:
    """A convex piece of cloth between creases."""

    outline_xy: Array  # on the table
    placement: Array  # 3 × 3, from the flat cloth to the table


def flat(rows: int, columns: int) -> list[Panel]:
    outline = np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]], float)
    return [Panel(outline, np.eye(3))]


def _clip(outline: Array, depth: Array) -> Array:
    """The part of a convex outline where `depth`, given at its corners, is positive."""
    kept = []
    for here in range(len(outline)):
        if (depth[here] > 0) != (depth[here - 1] > 0):
            share = depth[here - 1] / (depth[here - 1] - depth[here])
            kept.append(outline[here - 1] + share * (outline[here] - outline[here - 1]))
        if depth[here] > 0:
            kept.append(outline[here])
    return np.array(kept)


def fold(stack: list[Panel], point_xy: Array, angle: float, *, under: bool) -> list[Panel]:
    """Turn over all that lies beyond a line through a point. `angle` points at that part."""
    normal = np.array([np.cos(angle), np.sin(angle)])
    mirror = np.eye(3)
    mirror[:2, :2] -= 2 * np.outer(normal, normal)
    mirror[:2, 2] = 2 * (point_xy @ normal) * normal
    still, flap = [], []
    for panel in stack:
        depth = (panel.outline_xy - point_xy) @ normal
        if depth.min() < -0.02:
            still.append(Panel(_clip(panel.outline_xy, -depth), panel.placement))
        if depth.max() > 0.02:
            outline = transformed(mirror, _clip(panel.outline_xy, depth))
            flap.append(Panel(outline, mirror @ panel.placement))
    return flap[::-1] + still if under else still + flap[::-1]


def fold_to(
    rng: Generator,
    grid: tuple[int, int],
    shape: tuple[int, int],
    *,
    slip: float,
    fault: str | None = None,
) -> list[Panel]:
    """Fold a cloth at random until `shape` shows. Each crease misses its line by about `slip`.

    A `fault` adds a last fold that breaks the rules: "half-cell", "peeping", "diagonal", or
    "unfinished", which is on no line at all.
    """
    stack = flat(*grid)
    low, high = np.zeros(2), np.array(grid[::-1], float)
    wanted = np.array(shape[::-1])
    while (long := np.flatnonzero(high - low > wanted)).size:
        axis = int(rng.choice(long))
        length = int(high[axis] - low[axis])
        flap = int(rng.integers(1, min(length // 2, length - wanted[axis]) + 1))
        point, forward = (low + high) / 2, rng.random() < 0.5
        if forward:
            point[axis] = high[axis] = high[axis] - flap
        else:
            point[axis] = low[axis] = low[axis] + flap
        miss = np.clip(rng.normal(0, slip), -0.09, 0.09)
        if fault == "peeping" and not (high - low > wanted).any():
            miss = rng.uniform(0.17, 0.33) * rng.choice([-1, 1])
        point[axis] += miss
        skew = rng.normal(0, slip) / max(1.0, (high - low)[1 - axis] / 1.5)
        angle = axis * np.pi / 2 + (0 if forward else np.pi) + skew
        stack = fold(stack, point, angle, under=rng.random() < 0.45)
    if fault == "half-cell":
        axis, forward = int(np.argmax(high - low + rng.normal(0, 1, 2))), rng.random() < 0.5
        point, depth = (low + high) / 2, rng.uniform(0.35, 0.65)
        point[axis] = high[axis] - depth if forward else low[axis] + depth
        angle = axis * np.pi / 2 + (0 if forward else np.pi) + rng.normal(0, 0.03)
        stack = fold(stack, point, angle, under=rng.random() < 0.65)
    elif fault == "diagonal":
        outward = rng.choice([-1, 1], 2)
        depth = rng.uniform(0.42, 0.62) if rng.random() < 0.7 else rng.uniform(0.6, 1.0)
        point = np.where(outward > 0, high, low) - outward * min(depth, (high - low).sum() / 4)
        angle = np.arctan2(outward[1], outward[0]) + rng.normal(0, 0.12)
        stack = fold(stack, point, angle, under=rng.random() < 0.5)
    elif fault == "unfinished":
        angle = rng.uniform(0, 2 * np.pi)
        outward = np.array([np.cos(angle), np.sin(angle)]) * (high - low) * rng.uniform(0.1, 0.35)
        stack = fold(stack, (low + high) / 2 + outward, angle, under=rng.random() < 0.25)
    return stack
