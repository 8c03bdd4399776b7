"""A stack of panels as it looks from straight above, with what each pixel belongs to."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.render.folding import Panel
from magicfold.datasets.render.textures import noise, soften, spread, static
from magicfold.models.pixels import Array, transformed, turned
from magicfold.models.regions import Region

# Shares of a cell's area that show. Between the two, a piece is no cell and no sliver.
WHOLE_SHARE = 0.72
SLIVER_SHARE = 0.27
MARGIN = 0.45  # cells of canvas around the cloth, for the side of the stack


@dataclass(frozen=True, eq=False)
class Piece:
    """One cell of the cloth that shows, whole or not."""

    cell: int
    share: float
    corners_xy: Array  # on the table, clockwise from the top left of the upright symbol


@dataclass(frozen=True, eq=False)
class TopView:
    image_rgba: Array  # float32; color to 255, already weighted by an alpha to 1
    regions: Array
    to_pixels: Array  # 3 × 3, from the table to this picture
    pieces: list[Piece]


def _worn(rng: Generator, design: Fabric, unit: int) -> Array:
    """The cloth with its creases, and perhaps faded or thin enough to show the next layer."""
    cloth = design.cloth(unit)
    if rng.random() < 0.12:
        through = rng.uniform(0.05, 0.18)
        behind = np.roll(cloth[:, ::-1], unit + int(rng.integers(-3, 4)), 0)
        cloth = cv2.addWeighted(cloth, 1 - through, behind, through, 0)
    if rng.random() < 0.12:
        fade = rng.uniform(0.05, 0.25)
        cloth = cv2.convertScaleAbs(cloth, alpha=1 - fade, beta=fade * 225)
    if rng.random() < 0.4:
        for lines in (cloth[unit::unit], cloth[:, unit::unit]):
            lines[:] = np.clip(lines * rng.uniform(0.75, 1.15), 0, 255)
    return cloth


def _pieces(design: Fabric, stack: list[Panel], owner: Array, unit: int) -> dict[int, Piece]:
    """`owner` holds, for each pixel, 64 × (panel + 1) + cell."""
    areas = np.bincount(owner.ravel()) / unit**2
    pieces = {}
    for key in np.flatnonzero(areas[64:] > 0.03) + 64:
        cell = int(key % 64)
        row, column = divmod(cell, design.layout.columns)
        order = turned(np.array([[0, 1], [3, 2]]), design.turns[cell]).ravel()[[0, 1, 3, 2]]
        corners = np.empty((4, 2))
        corners[order] = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) + np.array([column, row])
        placed = transformed(stack[key // 64 - 1].placement, corners)
        pieces[int(key)] = Piece(cell, float(areas[key]), placed)
    return pieces


def _relief(rng: Generator, layer: Array, unit: int) -> Array:
    """Shading: a shadow under each flap, its rounded edge, wrinkles and the weave."""
    height, width = layer.shape
    reach = np.ones((max(3, round(unit * rng.uniform(0.02, 0.1)) | 1),) * 2, np.uint8)
    below = (cv2.dilate(layer, reach) > layer).astype(np.float32)
    rim = (cv2.erode(layer, reach) < layer).astype(np.float32)
    steps = below * -rng.uniform(0.05, 0.55) + rim * rng.uniform(-0.3, 0.1)
    shade: Array = 1 + soften(steps, unit * 0.02)
    shade += rng.uniform(0, 0.07) * noise(rng, height, width, unit * rng.uniform(0.4, 1.2))
    if rng.random() < 0.4:  # each flap meets the light at its own angle
        shade *= rng.normal(1, 0.06, 256).astype(np.float32).take(layer)
    if rng.random() < 0.3:  # a thick stack bulges
        mound = soften((layer > 0).astype(np.float32), unit * rng.uniform(0.1, 0.25))
        shade *= 1 + rng.uniform(0.1, 0.6) * (np.roll(mound, rng.integers(-5, 6, 2), (0, 1)) - 0.9)
    if rng.random() < 0.3:
        ridges = np.abs(
            noise(rng, height, width, unit * rng.uniform(0.25, 0.7), rng.uniform(0.4, 3))
        )
        shade += rng.uniform(0.05, 0.3) * (np.minimum(ridges, 0.7) - 0.5)
    shade += rng.uniform(0, 0.06) * static(rng, height, width)[..., 0]
    return shade


def _sheen(rng: Generator, layer: Array, unit: int) -> Array:
    """Silk's highlights, from 0 to 1: bands where a flap's slope mirrors the lamp."""
    height, width = layer.shape
    slope = noise(rng, height, width, unit * rng.uniform(0.4, 1.6), np.exp(rng.normal(0, 0.7)))
    slope += rng.normal(0, 0.7, 256).astype(np.float32).take(layer)
    highlights: Array = np.exp(-np.square((slope - rng.uniform(0.5, 1.5)) * rng.uniform(0.7, 3)))
    return highlights


def _add_side(rng: Generator, image: Array, regions: Array, lean_xy: Array) -> None:
    """Draw the side of the stack, `lean_xy` pixels deep, as a tilted camera sees it."""
    steps = int(min(np.hypot(*lean_xy) / 1.5, 6))
    top, dark = image.copy(), rng.uniform(0.35, 0.95)
    gray = rng.uniform(0, 1) ** 2
    for step in range(1, steps + 1):
        tone = dark * rng.uniform(0.6, 1.15)
        matrix = np.eye(4, dtype=np.float32)
        matrix[:3, :3] = tone * ((1 - gray) * np.eye(3) + gray / 3)
        shift = np.hstack([np.eye(2), np.round(lean_xy * step / steps)[:, None]])
        lower = cv2.warpAffine(top, shift, regions.shape[::-1], flags=cv2.INTER_NEAREST)
        bare = ((regions == 0) & (lower[..., 3] > 0)).view(np.uint8)
        cv2.copyTo(cv2.transform(lower, matrix), bare, image)
        regions[bare > 0] = Region.SLIVER


def _add_layers(
    rng: Generator, image: Array, regions: Array, prints: list[Array], lean_xy: Array, unit: int
) -> None:
    """As `_add_side`, for a loose stack: each layer shows its own print, a little askew."""
    alpha, loose, dark = image[..., 3].copy(), rng.uniform(0, 0.03), rng.uniform(0.55, 1)
    middle = tuple(float(side) / 2 for side in regions.shape[::-1])
    for depth, color in enumerate(prints, 1):
        shift = cv2.getRotationMatrix2D(middle, rng.normal(0, loose * 60 * unit / max(middle)), 1)
        shift[:, 2] += lean_xy * depth / len(prints) + rng.normal(0, loose * unit, 2)
        lit = color.astype(np.float32) * spread(alpha * dark * np.float32(rng.uniform(0.7, 1.1)))
        lower = cv2.warpAffine(cv2.merge([*cv2.split(lit), alpha]), shift, regions.shape[::-1])
        bare = ((regions == 0) & (lower[..., 3] > 0.5)).view(np.uint8)
        cv2.copyTo(lower, bare, image)
        regions[bare > 0] = Region.SLIVER


def top_view(
    rng: Generator,
    design: Fabric,
    stack: list[Panel],
    unit: int,
    lean_xy: Array,
    sheen: float = 0,
    layers: int = 0,
) -> TopView:
    """Draw the stack at `unit` pixels a cell. Its foot lies `lean_xy` cells off its top.

    Its side shows so many `layers` of print, or else only shades of its top.
    """
    cloth = _worn(rng, design, unit)
    points = np.concatenate([panel.outline_xy for panel in stack])
    low = points.min(0) - MARGIN
    width, height = np.ceil((points.max(0) + MARGIN - low) * unit).astype(int)
    to_pixels = np.array(
        [[unit, 0, -low[0] * unit - 0.5], [0, unit, -low[1] * unit - 0.5], [0, 0, 1]]
    )
    from_cloth = np.array([[1 / unit, 0, 0.5 / unit], [0, 1 / unit, 0.5 / unit], [0, 0, 1]])
    layer = np.zeros((height, width), np.uint8)
    for number, panel in enumerate(stack, 1):
        outline = np.round(transformed(to_pixels, panel.outline_xy) * 16).astype(np.int32)
        cv2.fillConvexPoly(layer, outline, (number,), shift=4)
    # Each pixel looks up its own panel's way back to the flat cloth.
    back = [np.linalg.inv(to_pixels @ panel.placement @ from_cloth)[:2] for panel in stack]
    table = np.array([np.zeros((2, 3)), *back], np.float32).reshape(-1, 6).T
    x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    a, b, c, d, e, f = (row.take(layer) for row in table)
    u, v = a * x + b * y + c, d * x + e * y + f
    color = cv2.remap(cloth, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    column = np.clip((u + 0.5) / unit, 0, design.layout.columns - 1).astype(np.int32)
    row = np.clip((v + 0.5) / unit, 0, design.layout.rows - 1).astype(np.int32)
    owner = layer.astype(np.int32) * 64 + row * design.layout.columns + column
    pieces = _pieces(design, stack, owner, unit)
    region_of = np.full(64 * (len(stack) + 1), Region.SLIVER, np.uint8)
    region_of[:64] = Region.TABLE
    for key, piece in pieces.items():
        if piece.share > SLIVER_SHARE:
            region_of[key] = Region.FACE if piece.share > WHOLE_SHARE else Region.PARTIAL
    regions = region_of.take(owner)
    alpha = (layer > 0).astype(np.float32)
    if rng.random() < 0.4:  # soft corners, and perhaps a frayed hem
        fray = rng.uniform(0.1, 0.35) * (rng.random() < 0.35)
        edge = soften(alpha, unit * rng.uniform(0.02, 0.05))
        alpha *= edge + fray * np.clip(static(rng, height, width)[..., 0], -1, 1) > 0.6
    lit = color.astype(np.float32) * spread(_relief(rng, layer, unit) * alpha)
    if sheen:
        lit += spread(_sheen(rng, layer, unit) * sheen * alpha) * (255 - lit)
    image = cv2.merge([*cv2.split(lit), alpha])
    regions[alpha == 0] = Region.TABLE
    if layers:
        others = (np.roll(cloth, unit * rng.integers(4, size=2), (0, 1)) for _ in range(layers))
        prints = [cv2.remap(c, u, v, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for c in others]
        _add_layers(rng, image, regions, prints, lean_xy * unit, unit)
    else:
        _add_side(rng, image, regions, lean_xy * unit)
    return TopView(image, regions, to_pixels, list(pieces.values()))
