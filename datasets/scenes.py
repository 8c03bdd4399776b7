"""Labelled photos of a folded carpet, rendered from a design and a seed."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.art.carpet import Carpet
from magicfold.datasets import props
from magicfold.datasets.camera import Frame, Ripple, view
from magicfold.datasets.cloth import WHOLE_SHARE, Piece, top_view
from magicfold.datasets.designs import Design
from magicfold.datasets.folding import Panel, fold_to
from magicfold.datasets.light import expose
from magicfold.datasets.spell_cards import spell_card
from magicfold.datasets.tables import SIDE, table
from magicfold.datasets.textures import chance
from magicfold.face import Face
from magicfold.models.pixels import Array, rotation, scaling, to_square, transformed, translation
from magicfold.models.regions import Region

Expectation = Literal["read", "read-or-retake", "retake"]

# What is hard about a scene, and how often it comes.
KINDS = {
    **{"plain": 12, "sloppy": 9, "wrinkled": 4, "steep": 5, "far": 4, "neighbour": 3},
    **{"warm": 4, "colored": 3, "dim": 3, "clipped": 3, "shadow": 4, "glare": 3, "blur": 3},
    **{"fingers": 8, "hidden": 5, "token": 4, "card": 6, "clutter": 4, "cut-off": 2},
    **{"half-cell": 5, "peeping": 3, "diagonal": 4, "card-only": 2, "no-carpet": 2},
}
SHAPES = {(2, 2): 36, (1, 2): 17, (1, 3): 16, (1, 1): 6, (1, 4): 5, (2, 3): 8, (2, 4): 5, (3, 3): 5}
SHAPES |= {(3, 4): 2}
_FAULTS = ("half-cell", "peeping", "diagonal")


@dataclass(frozen=True, eq=False)
class SeenCell:
    """A whole cell on top of a cloth, in the picture."""

    cell: int
    corners_xy: Array  # pixels, clockwise from the top left of the upright symbol
    covered: float  # the share that a hand, a token or the frame's edge hides


@dataclass(frozen=True, eq=False)
class Scene:
    image_rgb: Array
    regions: Array
    cells: list[SeenCell]  # a neighbour's carpet's too
    partial_cells: list[Array]  # the corners that each half or diagonal cell would have if whole
    kind: str
    expect: Expectation
    face: Face | None  # None where no legal face lies there


def _seen(frame: Frame, cell: int, corners_xy: Array) -> SeenCell:
    to_cell = to_square(corners_xy, 16)
    regions = cv2.warpPerspective(
        frame.regions, to_cell, (16, 16), flags=cv2.INTER_NEAREST, borderValue=(int(Region.HAND),)
    )
    return SeenCell(cell, corners_xy, float((regions >= Region.CARD).mean()))


def _face(design: Design, pieces: list[Piece]) -> Face | None:
    """The face that the whole pieces make, if they fill a rectangle."""
    places = {}
    for piece in pieces:
        if piece.share > WHOLE_SHARE:
            x, y = np.floor(piece.corners_xy.mean(0)).astype(int)
            places[y, x] = design.layout.icons[piece.cell]
    rows, columns = sorted({y for y, _ in places}), sorted({x for _, x in places})
    if not places or len(rows) * len(columns) != len(places):
        return None
    return Face(tuple(tuple(places[y, x] for x in columns) for y in rows))


class _Stage:
    """One scene while it is being set."""

    def __init__(self, rng: Generator, design: Design, kind: str, stack: list[Panel]) -> None:
        self.rng, self.design, self.kind, self.stack = rng, design, kind, stack
        self.outline = np.concatenate([panel.outline_xy for panel in stack])
        self.low, self.high = self.outline.min(0), self.outline.max(0)
        self.center = (self.low + self.high) / 2
        self.whole: list[tuple[int, Array]] = []

    def aim(self, size: tuple[int, int], cell_pixels: float | None, split: str) -> None:
        """Place the camera, and fill its frame with the table."""
        rng, kind = self.rng, self.kind
        tilt = rng.uniform(32, 46) if kind == "steep" else min(abs(rng.normal(0, 17)), 42)
        tilt *= {"studio": 0.3, "scan": 0}.get(kind, 1) * np.pi / 180
        turn = rng.uniform(0, 2 * np.pi)
        if kind in ("studio", "scan") or rng.random() < 0.3:
            turn = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1) * (kind != "scan")
        heading, span = rng.uniform(0, 2 * np.pi), float((self.high - self.low).max())
        camera = view(self.center, turn, tilt, heading, max(span, 2) * rng.uniform(1.5, 4))
        seen, frame_xy = transformed(camera, self.outline), np.array(size, float)
        extent = np.ptp(seen, axis=0)
        fitting = float((frame_xy / extent).min())
        if kind == "scan":
            cell_pixels = fitting * rng.choice([1, 1, rng.uniform(0.85, 1)])
        elif cell_pixels is None:
            fill = {"far": (0.25, 0.33), "flat": (0.55, 0.92), "studio": (0.5, 0.6)}
            cell_pixels = fitting * rng.uniform(*fill.get(kind, (0.3, 0.85)))
            if kind in ("card", "clutter", "card-only", "neighbour"):
                cell_pixels = min(cell_pixels, min(size) / (span + 2.5))
            cell_pixels = max(cell_pixels, 0.05 * max(size))
        cell = cell_pixels if kind in ("scan", "card-only") else min(cell_pixels, 0.9 * fitting)
        slack = (frame_xy - extent * cell) / 2
        middle = frame_xy / 2 + np.clip(rng.normal(0, 0.3, 2), -0.7, 0.7) * slack * (
            kind != "studio"
        )
        if kind == "cut-off":
            axis = rng.integers(2)
            reach = slack[axis] + cell * min(rng.uniform(0.5, 1.4), 0.6 * extent[axis])
            middle[axis] = frame_xy[axis] / 2 + rng.choice([-1, 1]) * reach
        offset = middle - 0.5 - cell * (seen.min(0) + seen.max(0)) / 2
        to_pixels = translation(offset) @ scaling(cell) @ camera
        tile = table(
            rng, split, self.design.pictures[rng.integers(len(self.design.pictures)), 8, 8]
        )
        scale = max(max(size) / 256, 1) * rng.uniform(0.8, 2.2) / cell
        on_table = translation(self.center) @ rotation(rng.uniform(0, 7)) @ scaling(scale)
        placed = to_pixels @ on_table @ translation(np.full(2, -SIDE / 2))
        image = cv2.warpPerspective(tile, placed, size, borderMode=cv2.BORDER_REFLECT)
        shadow_xy = rng.normal(0, rng.choice([0.5, 0.5, 1.8]), 2) * cell  # a low lamp, at times
        depth = np.clip(rng.uniform(0.1, 0.6) + rng.normal(0, rng.choice([0.03, 0.12]), 3), 0, 1)
        self.frame = Frame(image, to_pixels, cell, shadow_xy, depth, rng.uniform(0.02, 0.5))
        self.unit = int(np.clip(cell * 1.1, 14, self.design.pictures.shape[1]))
        self.lean = np.array([-np.sin(heading), np.cos(heading)]) * np.tan(tilt) + rng.normal(
            0, 0.15, 2
        )

    def lay_cloth(self, stack: list[Panel], placement: Array) -> list[Piece]:
        rng = self.rng
        thickness = min(0.3, rng.uniform(0.004, 0.04) * len(stack))
        lean = self.lean * thickness
        lean *= min(1, 0.27 / (np.hypot(*lean) + 1e-9))
        top = top_view(rng, self.design, stack, self.unit, lean)
        strengths = {"wrinkled": (0.04, 0.075), "studio": (0.005, 0.015), "scan": (0, 0.004)}
        ripple = Ripple.random(rng, rng.uniform(*strengths.get(self.kind, (0, 0.045))))
        to_table = placement @ np.linalg.inv(top.to_pixels)
        self.frame.lay(
            top.image_rgba, to_table, top.regions, height=thickness + 0.03, ripple=ripple
        )
        for piece in top.pieces:
            if piece.share > WHOLE_SHARE:
                on_table = ripple.target(transformed(placement, piece.corners_xy))
                self.whole.append((piece.cell, transformed(self.frame.to_pixels, on_table)))
        return top.pieces

    def beside(self, gap: float) -> tuple[Array, float]:
        """A point `gap` cells outside one side of the carpet, and the way out from it."""
        axis, sign = int(self.rng.integers(2)), int(self.rng.choice([-1, 1]))
        point = self.rng.uniform(
            np.minimum(self.low + 0.3, self.center), np.maximum(self.high - 0.3, self.center)
        )
        point[axis] = (self.high if sign > 0 else self.low)[axis] + sign * gap
        return point, axis * np.pi / 2 + (sign < 0) * np.pi

    def put(self, sprite: Array, at_xy: Array, region: Region, height: float) -> None:
        middle = np.array(sprite.shape[1::-1]) / 2
        to_table = translation(at_xy) @ rotation(self.rng.uniform(0, 7))
        to_table = to_table @ scaling(1 / self.unit) @ translation(-middle)
        self.frame.lay(sprite, to_table, region, height=height)

    def put_hand(self, fingers: int, depth: float) -> None:
        """A hand from outside, with its fingertips `depth` cells over the edge."""
        unit = min(self.unit, 40)
        tip, outward = self.beside(-depth)
        to_table = translation(tip) @ rotation(outward + self.rng.normal(0, 0.3))
        to_table = to_table @ translation(np.array([-props.FINGERTIP_X, -props.HAND_WIDTH / 2]))
        sprite = props.hand(self.rng, unit, fingers)
        self.frame.lay(sprite, to_table @ scaling(1 / unit), Region.HAND, height=0.3)

    def put_neighbour(self) -> None:
        """Another player's carpet, across the edge of the frame and clear of ours."""
        rng, layout = self.rng, self.design.layout
        stack = fold_to(rng, (layout.rows, layout.columns), (2, 2), slip=0.02)
        middle = np.concatenate([panel.outline_xy for panel in stack]).mean(0)
        for _ in range(8):
            edge = rng.random(2)
            edge[rng.integers(2)] = rng.integers(2)
            spot = transformed(
                np.linalg.inv(self.frame.to_pixels), edge * self.frame.regions.shape[::-1]
            )
            if (np.abs(spot - self.center) - (self.high - self.low) / 2).max() > 1.9:
                self.lay_cloth(
                    stack, translation(spot) @ rotation(rng.uniform(0, 7)) @ translation(-middle)
                )
                return

    def put_table_things(self) -> None:
        rng, kind = self.rng, self.kind
        stray = kind not in ("studio", "scan", "plain")
        if kind in ("card", "clutter", "card-only") or (stray and rng.random() < 0.06):
            sprite = spell_card(rng, self.design, self.unit)
            gap = len(sprite) / self.unit * rng.uniform(0.4, 0.85)
            self.put(
                sprite,
                self.center if kind == "card-only" else self.beside(gap)[0],
                Region.CARD,
                0.02,
            )
        if kind == "clutter" or (stray and rng.random() < 0.08):
            for _ in range(int(rng.integers(1, 8))):
                draw = props.die if rng.random() < 0.7 else props.token
                sprite = draw(rng, max(6, int(self.unit * rng.uniform(0.25, 0.65))))
                self.put(sprite, self.beside(rng.uniform(0.5, 2.5))[0], Region.TOKEN, 0.2)
        if kind == "neighbour":
            self.put_neighbour()

    def put_things_on_top(self) -> None:
        rng = self.rng
        if self.kind == "fingers" or (self.kind == "no-carpet" and rng.random() < 0.3):
            self.put_hand(int(rng.choice([1, 1, 2])), rng.uniform(0.03, 0.27))
        elif self.kind == "hidden":
            self.put_hand(int(rng.choice([3, 4, 4])), rng.uniform(0.5, 1.6))
        elif self.kind == "token":
            spot = np.floor(rng.uniform(self.low + 0.3, self.high - 0.3)) + rng.normal(0.5, 0.07, 2)
            self.put(
                props.token(rng, int(self.unit * rng.uniform(0.5, 0.9))), spot, Region.TOKEN, 0.05
            )


def _burnt_out(image_rgb: Array, cell: SeenCell) -> bool:
    """Whether most of a cell is pure white or nearly black, so that its color is lost."""
    pixels = cv2.warpPerspective(image_rgb, to_square(cell.corners_xy, 12), (12, 12))
    return bool(((pixels.min(2) > 245) | (pixels.max(2) < 20)).mean() > 0.6)


def _expectation(
    kind: str, pieces: list[Piece], own: list[SeenCell], image_rgb: Array
) -> Expectation:
    """Pieces near the line between a sliver and a part of a cell may fairly go either way."""
    if not own or any(0.34 < piece.share < 0.66 for piece in pieces):
        return "retake"
    doubtful = any(0.2 < piece.share < 0.8 for piece in pieces)
    doubtful |= any(_burnt_out(image_rgb, cell) for cell in own)
    if doubtful or kind in ("blur", "hidden", "cut-off") or max(c.covered for c in own) > 0.16:
        return "read-or-retake"
    return "read"


def scene(
    rng: Generator,
    design: Design,
    *,
    kind: str | None = None,
    shape: tuple[int, int] | None = None,
    size: tuple[int, int] = (640, 480),
    cell_pixels: float | None = None,
    split: str = "train",
) -> Scene:
    """Render one photo, `size` pixels wide and high.

    `kind` is one of KINDS; or "flat" or "scan", for enrollment; or "studio", for an easy photo.
    What is left out is drawn at random. `split` chooses the tables.
    """
    kind = kind or chance(rng, KINDS)
    grid = (design.layout.rows, design.layout.columns)
    if shape is None:
        drawn = grid if kind in ("flat", "scan") else rng.permutation(chance(rng, SHAPES))
        shape = (min(int(drawn[0]), grid[0]), min(int(drawn[1]), grid[1]))
    slip = {"sloppy": rng.uniform(0.03, 0.055), "studio": 0.012}.get(kind, rng.uniform(0, 0.03))
    stack = fold_to(rng, grid, shape, slip=slip, fault=kind if kind in _FAULTS else None)
    stage = _Stage(rng, design, kind, stack)
    stage.aim(size, cell_pixels, split)
    stage.put_table_things()
    others = len(stage.whole)
    pieces = [] if kind in ("card-only", "no-carpet") else stage.lay_cloth(stack, np.eye(3))
    stage.put_things_on_top()
    frame = stage.frame
    cells = [_seen(frame, cell, corners_xy) for cell, corners_xy in stage.whole]
    light = "studio" if kind == "scan" else kind
    image = expose(
        rng, frame.image, frame.cell_pixels, transformed(frame.to_pixels, stage.center), light
    )
    expect = _expectation(kind, pieces, cells[others:], image)
    face = None if expect == "retake" else _face(design, pieces)
    partial = [transformed(frame.to_pixels, p.corners_xy) for p in pieces if 0.3 < p.share < 0.62]
    return Scene(image, frame.regions, cells, partial, kind, expect if face else "retake", face)


def photograph(
    carpet: Carpet,
    *,
    seed: int = 0,
    kind: str = "studio",
    shape: tuple[int, int] | None = None,
    size: tuple[int, int] = (1024, 768),
) -> Scene:
    """Fold a carpet at random and render a photo of it. `Scene.face` tells what shows."""
    return scene(np.random.default_rng(seed), Design.of(carpet), kind=kind, shape=shape, size=size)
