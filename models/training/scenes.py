"""The rendered scenes of folds: close views to train on, and whole photos for the verifier."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.box.own_carpet import own_carpet
from magicfold.datasets import icon_sets
from magicfold.datasets.designs.carpets import PLAIN_SHARE, Fabric, design
from magicfold.datasets.designs.symbols import IconLibrary
from magicfold.datasets.render.cloth import WHOLE_SHARE
from magicfold.datasets.render.real import RealPixels
from magicfold.datasets.render.textures import chance, noise
from magicfold.datasets.scenes.folds import KINDS, LARGEST_SLIVER, RenderedScene, scene
from magicfold.icon import Icon
from magicfold.models.pixels import Array, side_lengths
from magicfold.models.regions import Region
from magicfold.models.training.run import Run, Shelf

SCENES_A_DESIGN = 12  # the first is flat, for enrollment
HIDDEN_BIT = 8  # added to a stored pixel's region where cloth lies beneath
_SIDE = 256
_OWN_SHARE = 0.06  # of designs are our own carpet, the one that needs no enrollment
# Training dwells on what is hard to tell from a legal fold.
_EMPHASIS = {
    **{"flat": 2, "plain": 3, "far": 0, "distant": 0, "tight": 2, "sloppy": 14, "half-cell": 14},
    **{"peeping": 11, "diagonal": 6, "card": 6, "card-only": 5, "hidden": 5, "steep": 6},
    **{"token": 9, "clutter": 5, "no-carpet": 5, "messy": 8, "board": 7, "beside-flat": 5},
    **{"against": 6, "pinned": 11, "row-covered": 12, "row-in-hand": 6, "seat": 18},
    **{"crumpled": 13, "blinds": 10, "rug": 8, "held-up": 9},
    **{"on-mat": 16, "single": 4, "beside-fold": 6, "unfinished": 4},
    **{"shadowless": 16, "studio": 5, "camouflage": 20, "on-card": 24, "row-under-mat": 40},
}
_CLOSE_CALLS = {"half-cell", "peeping", "diagonal", "hidden", "row-covered", "row-in-hand", "messy"}
_CLOSE_CALLS |= {"letterbox", "cut-off", "no-color", "party-light", "token", "pinned", "on-card"}
_CLOSE_CALLS |= {"beside-flat", "card-only", "no-carpet", "row-under-mat", "camouflage"}
# A face's sides: slips about the limit of a fifth, and things on, under and beside the cloth.
_AT_THE_SIDES = {
    **dict.fromkeys(("card-only", "no-carpet", "distant", "token"), 0),
    **{"messy": 50, "sloppy": 40, "peeping": 14, "half-cell": 10, "diagonal": 7, "crumpled": 8},
    **{"row-under-mat": 60, "row-covered": 16, "row-in-hand": 16, "hidden": 8, "camouflage": 8},
    **{"on-mat": 14, "on-card": 24, "against": 14, "pinned": 14, "held-up": 7, "palm": 6},
    **{"shadowless": 18, "studio": 4, "seat": 9, "blinds": 6, "rug": 12, "board": 12},
    **{"beside-flat": 18, "beside-fold": 5, "cut-off": 6, "letterbox": 5, "clutter": 8},
}


class StoredScene(NamedTuple):
    jpeg: Array
    regions_png: Array
    corners_xy: Array  # cells × 4 × 2
    icons: Array  # cells × 2: the numbers of its color and its symbol
    covered: Array
    pieces_xy: Array  # the corners that each piece of our cloth would have if whole
    words: Array  # its kind and what is expected, as bytes
    neighbours: Array  # the first so many cells are another carpet's
    longest: Array  # the most cells that the carpet has in a line
    shares: Array  # of a cell, that each piece shows

    @property
    def slips(self) -> Array:
        """How far each piece is from whole or unseen. From 1 on, the fold must get a retake."""
        far: Array = np.minimum(self.shares / LARGEST_SLIVER, (1 - self.shares) / (1 - WHOLE_SHARE))
        return far

    @property
    def partial_xy(self) -> Array:
        """The half and diagonal cells."""
        found: Array = self.pieces_xy[(self.shares > 0.3) & (self.shares < 0.62)]
        return found

    @property
    def kind(self) -> str:
        return self.words.tobytes().decode().split()[0]

    @property
    def expect(self) -> str:
        return self.words.tobytes().decode().split()[1]

    @property
    def cell_pixels(self) -> float:
        return float(side_lengths(self.corners_xy).mean()) if len(self.corners_xy) else 40.0

    @property
    def shown(self) -> list[Icon]:
        return [Icon(f"c{color}", f"s{symbol}") for color, symbol in self.icons]


def as_jpeg(image: Array) -> Array:
    return cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 93])[1]


def decoded(file: Array) -> Array:
    """A stored picture, as RGB or as its one channel."""
    image = np.asarray(cv2.imdecode(file, cv2.IMREAD_UNCHANGED))
    return cv2.cvtColor(image, cv2.COLOR_BGR2RGB) if image.ndim == 3 else image


def jittered(rng: Generator, corners_xy: Array, jitter: float) -> Array:
    """A cell's corners with the locator's kind of error, of about `jitter` cells."""
    side = np.linalg.norm(corners_xy[0] - corners_xy[2]) * 0.7
    center = corners_xy.mean(0)
    corners: Array = center + (corners_xy - center) * (1 + rng.normal(0, jitter))
    corners += side * jitter * (rng.normal(0, 0.8, (4, 2)) + rng.normal(0, 0.8, 2))
    return corners


def relit(rng: Generator, stored: StoredScene, mixing: Array) -> Array:
    """In a slightly different light, and at times sharper, as a photo with more pixels would be."""
    light = mixing * np.exp(rng.normal(0, 0.018, 3) + rng.normal(0, 0.045))
    image = cv2.transform(decoded(stored.jpeg), light)
    if rng.random() < 0.3:
        return cv2.addWeighted(image, 1.7, cv2.blur(image, (3, 3)), -0.7, 0)
    return image


def stained(rng: Generator, image: Array, regions: Array) -> Array:
    """The table with a random pattern of blotches and bands, since users' tables are unknown."""
    side = len(image)
    field = noise(rng, side, side, np.exp(rng.uniform(1.2, 4.4)), np.exp(rng.normal(0, 0.5)))
    field += rng.uniform(0, 0.3) * noise(rng, side, side, rng.uniform(3, 15))
    knots = int(rng.integers(4, 40))
    shades = rng.normal(0, 0.6, (knots, 1, 1)) + rng.normal(0, rng.uniform(0, 0.5), (knots, 1, 3))
    shades *= (rng.random((knots, 1, 1)) < rng.uniform(0.1, 1)) * rng.uniform(0.3, 1)
    curve = cv2.resize(np.exp(shades).clip(0, 3.9) * 64, (1, 256)).astype(np.uint8)
    gains = cv2.applyColorMap(cv2.convertScaleAbs(field, alpha=40, beta=128), curve)
    on_table = (regions == Region.TABLE).view(np.uint8)
    changed: Array = cv2.copyTo(cv2.multiply(image, gains, scale=1 / 64), on_table, image.copy())
    return changed


@cache
def materials(run: Run, split: str) -> tuple[IconLibrary, RealPixels]:
    return icon_sets.load(run.icons, split) if run.icons else (), RealPixels(run.textures, split)


def _stored(carpet: Fabric, made: RenderedScene) -> StoredScene:
    layout = carpet.layout
    icons = [(layout.colors.index(i.color), layout.symbols.index(i.symbol)) for i in layout.icons]
    return StoredScene(
        as_jpeg(made.image_rgb),
        cv2.imencode(".png", made.regions + np.uint8(HIDDEN_BIT) * made.hidden)[1],
        np.reshape([cell.corners_xy for cell in made.cells], (-1, 4, 2)),
        np.array(icons)[[cell.cell for cell in made.cells]],
        np.array([cell.covered for cell in made.cells]),
        np.reshape([piece.corners_xy for piece in made.pieces], (-1, 4, 2)),
        np.frombuffer(f"{made.kind} {made.expect}".encode(), np.uint8),
        np.array(made.neighbours),
        np.array(max(layout.rows, layout.columns)),
        np.array([piece.share for piece in made.pieces]),
    )


def _carpet(rng: Generator, library: IconLibrary) -> Fabric:
    if rng.random() < _OWN_SHARE:
        return Fabric.of(own_carpet())
    return design(rng, library, plain=rng.random() < PLAIN_SHARE)


def _views(run: Run, number: int) -> Iterator[StoredScene]:
    """Mostly close views, as the second pass sees them; some far and some very near."""
    rng, (library, real) = np.random.default_rng([10, number]), materials(run, "train")
    carpet = _carpet(rng, library)
    render = partial(scene, rng, carpet, real=real)
    flat, side = ("scan", _SIDE) if rng.random() < 0.2 else ("flat", 288)
    yield _stored(carpet, render(kind=flat, size=(side, side), cell_pixels=64))
    for _ in range(SCENES_A_DESIGN - 1):
        low, high = chance(rng, {(42, 60): 70, (13, 42): 22, (60, 190): 8})
        kind = chance(rng, KINDS | _EMPHASIS)
        # The close look enlarges a card's copies to the size of cells.
        low, high = {"card-only": (50, 200), "tight": (_SIDE, _SIDE)}.get(kind, (low, high))
        cell = np.exp(rng.uniform(np.log(low), np.log(high)))
        strip = rng.random() < (0.4 if kind in ("hidden", "fingers", "pinned") else 0.12)
        shape = (1, int(rng.choice([1, 1, 2, 3]))) if strip and kind != "flat" else None
        yield _stored(carpet, render(kind=kind, shape=shape, size=(_SIDE, _SIDE), cell_pixels=cell))


def _sides(run: Run, number: int) -> Iterator[StoredScene]:
    """Close views in which it is hard to tell where the face ends."""
    rng, (library, real) = np.random.default_rng([12, number]), materials(run, "train")
    carpet = _carpet(rng, library)
    render = partial(scene, rng, carpet, real=real, size=(_SIDE, _SIDE))
    for _ in range(SCENES_A_DESIGN):
        kind = chance(rng, KINDS | _AT_THE_SIDES)
        yield _stored(carpet, render(kind=kind, cell_pixels=rng.uniform(30, 56)))


def _photos(run: Run, number: int) -> Iterator[StoredScene]:
    """Whole photos of art that the other nets have not seen, with many close calls."""
    rng, (library, real) = np.random.default_rng([11, number]), materials(run, "calibration")
    carpet = _carpet(rng, library)
    render = partial(scene, rng, carpet, real=real)
    yield _stored(carpet, render(kind="flat", size=(400, 400), split="calibration"))
    kinds = {kind: often * (1 + 1.5 * (kind in _CLOSE_CALLS)) for kind, often in KINDS.items()}
    kinds |= {"shadowless": 5, "studio": 4, "messy": 24, "sloppy": 18, "row-under-mat": 11}
    for _ in range(SCENES_A_DESIGN - 1):
        split = "calibration" if rng.random() < 0.6 else "train"
        yield _stored(carpet, render(kind=chance(rng, kinds), size=(448, 336), split=split))


VIEWS = Shelf("views", StoredScene, _views)
SIDES = Shelf("sides", StoredScene, _sides)
PHOTOS = Shelf("photos", StoredScene, _photos)
