"""Labelled photos of a folded carpet, rendered from a design and a seed."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.box.carpet import Carpet
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.render.camera import Frame
from magicfold.datasets.render.cloth import WHOLE_SHARE, Piece
from magicfold.datasets.render.edits import bar_color, without_color
from magicfold.datasets.render.folding import fold_to
from magicfold.datasets.render.light import expose
from magicfold.datasets.render.real import RealPixels
from magicfold.datasets.render.textures import chance
from magicfold.datasets.scenes.home import HomeStaging
from magicfold.face import Face
from magicfold.models.pixels import Array, to_square, transformed
from magicfold.models.regions import Region

Expectation = Literal["read", "read-or-retake", "retake"]

# What is hard about a scene, and how often it comes.
KINDS = {
    **{"plain": 12, "sloppy": 9, "wrinkled": 4, "steep": 5, "far": 4, "neighbour": 3},
    **{"warm": 4, "colored": 3, "dim": 3, "clipped": 3, "shadow": 4, "glare": 3, "blur": 3},
    **{"fingers": 8, "hidden": 5, "token": 4, "card": 6, "clutter": 4, "cut-off": 2},
    **{"half-cell": 5, "peeping": 3, "diagonal": 4, "card-only": 2, "no-carpet": 2},
    **{"messy": 4, "silk": 3, "flash": 2, "tight": 3, "board": 4, "beside-flat": 3, "against": 3},
    **{"pinned": 5, "palm": 3, "row-covered": 4, "row-in-hand": 2},
    **{"party-light": 2, "no-color": 2, "letterbox": 2},
    **{"seat": 5, "on-card": 4, "crumpled": 4, "blinds": 3, "night": 2, "faded": 2, "webcam": 3},
    **{"rug": 3, "held-up": 3, "camouflage": 3, "on-mat": 2, "row-under-mat": 3, "single": 2},
    **{"distant": 2, "beside-fold": 2, "unfinished": 2},
}
SHAPES = {(2, 2): 36, (1, 2): 17, (1, 3): 16, (1, 1): 6, (1, 4): 5, (2, 3): 8, (2, 4): 5, (3, 3): 5}
SHAPES |= {(3, 4): 2}
LARGEST_SLIVER = 0.34  # of a cell: from here up to `WHOLE_SHARE`, a piece must get a retake
_FAULTS = ("half-cell", "peeping", "diagonal", "unfinished")
# In these the answer may be out of sight, so a retake is fair.
_UNKNOWABLE = {"blur", "hidden", "cut-off", "row-covered", "row-in-hand", "letterbox"}
_UNKNOWABLE |= {"party-light", "no-color", "row-under-mat", "beside-fold"}


@dataclass(frozen=True, eq=False)
class SeenCell:
    """A whole cell on top of a cloth, in the picture."""

    cell: int
    corners_xy: Array  # pixels, clockwise from the top left of the upright symbol
    covered: float  # the share that a hand, a token or the frame's edge hides


@dataclass(frozen=True, eq=False)
class RenderedScene:
    image_rgb: Array
    regions: Array
    cells: list[SeenCell]  # a neighbour's carpet's too
    pieces: list[Piece]  # of our cloth, with the corners in pixels that each would have if whole
    kind: str
    expect: Expectation
    face: Face | None  # None where no legal face lies there
    hidden: Array  # true at each pixel where something lies on the cloth
    neighbours: int  # the first so many of `cells` are another carpet's


def _seen(frame: Frame, cell: int, corners_xy: Array) -> SeenCell:
    to_cell = to_square(corners_xy, 16)
    regions = cv2.warpPerspective(
        frame.regions, to_cell, (16, 16), flags=cv2.INTER_NEAREST, borderValue=(int(Region.HAND),)
    )
    return SeenCell(cell, corners_xy, float((regions >= Region.CARD).mean()))


def _face(design: Fabric, pieces: list[Piece]) -> Face | None:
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


def _burnt_out(image_rgb: Array, cell: SeenCell) -> bool:
    """Whether most of a cell is pure white or nearly black, so that its color is lost."""
    pixels = cv2.warpPerspective(image_rgb, to_square(cell.corners_xy, 12), (12, 12))
    return bool(((pixels.min(2) > 245) | (pixels.max(2) < 20)).mean() > 0.6)


def _expectation(
    kind: str, pieces: list[Piece], own: list[SeenCell], image_rgb: Array
) -> Expectation:
    """Pieces near the line between a sliver and a part of a cell may fairly go either way."""
    if not own or any(LARGEST_SLIVER < piece.share <= WHOLE_SHARE for piece in pieces):
        return "retake"
    doubtful = any(0.2 < piece.share < 0.8 for piece in pieces)
    doubtful |= any(_burnt_out(image_rgb, cell) for cell in own)
    if doubtful or kind in _UNKNOWABLE or max(c.covered for c in own) > 0.16:
        return "read-or-retake"
    return "read"


def scene(
    rng: Generator,
    design: Fabric,
    *,
    kind: str | None = None,
    shape: tuple[int, int] | None = None,
    size: tuple[int, int] = (640, 480),
    cell_pixels: float | None = None,
    split: str = "train",
    real: RealPixels | None = None,
) -> RenderedScene:
    """Render one photo, `size` pixels wide and high.

    `kind` is one of KINDS; or "flat" or "scan", for enrollment; or "studio", for an easy photo;
    or "shadowless", for thin cloth under an even light. What is left out is drawn at random.
    `split` chooses the drawn tables. With `real` pixels the photo is also taken by a phone, and
    may have any of a home's troubles beside its own.
    """
    kind = kind or chance(rng, KINDS)
    grid = (design.layout.rows, design.layout.columns)
    if shape is None:
        fixed = {"flat": grid, "scan": grid, "single": (1, 1)}
        shapes = {(2, 3): 1, (2, 4): 1, (3, 4): 1, (4, 4): 1} if kind == "unfinished" else SHAPES
        drawn = fixed.get(kind) or rng.permutation(chance(rng, shapes))
        shape = (min(int(drawn[0]), grid[0]), min(int(drawn[1]), grid[1]))
    slip = {
        "sloppy": rng.uniform(0.03, 0.055),
        "studio": 0.012,
        "messy": 0.07,
        "crumpled": 0.04,
    }.get(kind, rng.uniform(0, 0.03))
    stack = fold_to(rng, grid, shape, slip=slip, fault=kind if kind in _FAULTS else None)
    stage = HomeStaging(rng, design, kind, stack, real)
    stage.aim(size, cell_pixels, split)
    stage.put_table_things()
    others = len(stage.whole)
    pieces = [] if kind in ("card-only", "no-carpet") else stage.lay_cloth(stack, np.eye(3))
    frame = stage.frame
    cloth = (frame.regions == Region.FACE) | (frame.regions == Region.PARTIAL)
    stage.put_things_on_top()
    bar = stage.bar() if kind == "letterbox" else np.s_[:0, :0]
    frame.regions[bar] = Region.CARD
    cells = [_seen(frame, cell, corners_xy) for cell, corners_xy in stage.whole]
    light = "studio" if kind == "scan" else kind
    image = expose(
        rng, frame.image, frame.cell_pixels, transformed(frame.to_pixels, stage.center), light
    )
    image = stage.through_phone(image)
    expect = _expectation(kind, pieces, cells[others:], image)
    if kind == "no-color":
        image = without_color(rng, image)
    image[bar] = bar_color(stage.extras)
    face = None if expect == "retake" else _face(design, pieces)
    pieces = [replace(p, corners_xy=transformed(frame.to_pixels, p.corners_xy)) for p in pieces]
    expect, hidden = expect if face else "retake", cloth & (frame.regions >= Region.CARD)
    return RenderedScene(image, frame.regions, cells, pieces, kind, expect, face, hidden, others)


def photograph(
    carpet: Carpet,
    *,
    seed: int = 0,
    kind: str = "studio",
    shape: tuple[int, int] | None = None,
    size: tuple[int, int] = (1024, 768),
) -> RenderedScene:
    """Fold a carpet at random and render a photo of it. `RenderedScene.face` tells what shows."""
    return scene(np.random.default_rng(seed), Fabric.of(carpet), kind=kind, shape=shape, size=size)
