"""Rendered training scenes in SQLite, so that the nets can read them while more are made.

python -m magicfold.models.training.scene_store runs --first 0 --count 12000
python -m magicfold.models.training.scene_store runs --held-out --count 2000
"""

import argparse
import json
import sqlite3
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from rich.progress import track

from magicfold.box.own_carpet import own_carpet
from magicfold.datasets import icon_sets
from magicfold.datasets.designs.carpets import Fabric, design
from magicfold.datasets.designs.symbols import IconLibrary
from magicfold.datasets.render.textures import chance
from magicfold.datasets.scenes.folds import KINDS, RenderedScene, scene
from magicfold.models.pixels import Array

SCENES_A_DESIGN = 12  # the first is flat, for enrollment
SIDE = 256
HIDDEN_BIT = 8  # added to a stored pixel's region where cloth lies beneath
OWN_SHARE = 0.06  # of designs are our own carpet, the one that needs no enrollment
# Training dwells on what is hard to tell from a legal fold.
_EMPHASIS = {
    "flat": 2,
    "plain": 3,
    "far": 0,
    "tight": 2,
    "sloppy": 12,
    "half-cell": 9,
    "peeping": 9,
    "cut-off": 4,
    "card": 8,
    "card-only": 6,
    "hidden": 6,
    "steep": 8,
    "token": 14,
    "clutter": 7,
    "no-carpet": 4,
    "messy": 9,
    "board": 12,
    "beside-flat": 9,
    "against": 8,
    "pinned": 15,
    "palm": 6,
    "row-covered": 14,
    "row-in-hand": 7,
    "letterbox": 5,
}
_CLOSE_CALLS = {"half-cell", "peeping", "diagonal", "hidden", "row-covered", "row-in-hand", "messy"}
_CLOSE_CALLS |= {"letterbox", "cut-off", "no-color", "party-light", "token", "pinned"}
_CLOSE_CALLS |= {"beside-flat", "card-only", "no-carpet"}


@dataclass(frozen=True, eq=False)
class StoredScene:
    image_rgb: Array
    regions_png: bytes
    corners_xy: Array  # cells × 4 × 2
    icons: Array  # cells × 2: the numbers of its color and its symbol
    covered: Array
    partial_xy: Array
    cell_pixels: float
    kind: str
    is_legal: bool
    neighbours: int  # the first so many cells are another carpet's
    longest: int  # the most cells that the carpet has in a line


def jittered(rng: Generator, corners_xy: Array, jitter: float) -> Array:
    """A cell's corners with the locator's kind of error, of about `jitter` cells."""
    side = np.linalg.norm(corners_xy[0] - corners_xy[2]) * 0.7
    center = corners_xy.mean(0)
    corners: Array = center + (corners_xy - center) * (1 + rng.normal(0, jitter))
    corners += side * jitter * (rng.normal(0, 0.8, (4, 2)) + rng.normal(0, 0.8, 2))
    return corners


def perhaps_sharpened(rng: Generator, image: Array) -> Array:
    """A real photo has more pixels to a cell than a stored scene, and so is sharper."""
    if rng.random() < 0.4:
        return cv2.addWeighted(image, 1.7, cv2.blur(image, (3, 3)), -0.7, 0)
    return image


class SceneStore:
    def __init__(self, folder: Path) -> None:
        self._db = sqlite3.connect(folder / "scenes.sqlite", timeout=60)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = OFF")
        self._db.execute(
            "CREATE TABLE IF NOT EXISTS scenes (id INTEGER PRIMARY KEY, labels, jpeg, regions)"
        )

    def designs(self) -> list[int]:
        query = "SELECT id / ?1 FROM scenes WHERE id % ?1 = 0"
        return [row[0] for row in self._db.execute(query, (SCENES_A_DESIGN,))]

    def add(self, number: int, carpet: Fabric, scenes: list[RenderedScene]) -> None:
        layout = carpet.layout
        icons = [
            (layout.colors.index(i.color), layout.symbols.index(i.symbol)) for i in layout.icons
        ]
        longest = max(layout.rows, layout.columns)
        with self._db:
            for place, each in enumerate(scenes):
                labels = {
                    "corners": [cell.corners_xy.round(2).tolist() for cell in each.cells],
                    "icons": [icons[cell.cell] for cell in each.cells],
                    "covered": [cell.covered for cell in each.cells],
                    "partial": [corners.round(2).tolist() for corners in each.partial_cells],
                    "about": [each.kind, bool(each.face), each.neighbours, longest],
                }
                jpeg = cv2.imencode(
                    ".jpg", each.image_rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 93]
                )
                png = cv2.imencode(".png", each.regions + np.uint8(HIDDEN_BIT) * each.hidden)
                row = (
                    number * SCENES_A_DESIGN + place,
                    json.dumps(labels),
                    bytes(jpeg[1]),
                    bytes(png[1]),
                )
                self._db.execute("INSERT OR REPLACE INTO scenes VALUES (?, ?, ?, ?)", row)

    def get(self, number: int, place: int) -> StoredScene:
        query = "SELECT labels, jpeg, regions FROM scenes WHERE id = ?"
        text, jpeg, png = self._db.execute(query, (number * SCENES_A_DESIGN + place,)).fetchone()
        labels = json.loads(text)
        image = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB))
        corners = np.array(labels["corners"], float).reshape(-1, 4, 2)
        sides = np.linalg.norm(corners - np.roll(corners, 1, 1), axis=2)
        return StoredScene(
            image,
            png,
            corners,
            np.array(labels["icons"], int).reshape(-1, 2),
            np.array(labels["covered"]),
            np.array(labels["partial"], float).reshape(-1, 4, 2),
            float(sides.mean()) if sides.size else 40.0,
            *labels["about"],
        )


def _scenes(rng: Generator, carpet: Fabric) -> list[RenderedScene]:
    """Mostly close views, as the second pass sees them; some far and some very near."""
    flat = "scan" if rng.random() < 0.2 else "flat"
    side = 288 if flat == "flat" else SIDE
    made = [scene(rng, carpet, kind=flat, size=(side, side), cell_pixels=64)]
    while len(made) < SCENES_A_DESIGN:
        low, high = chance(rng, {(42, 60): 73, (13, 42): 19, (60, 190): 8})
        cell = np.exp(rng.uniform(np.log(low), np.log(high)))
        kind = chance(rng, {**KINDS, **_EMPHASIS})
        if kind == "card-only":  # the close look enlarges a card's copies to the size of cells
            cell = rng.uniform(50, 200)
        elif kind == "tight":
            cell = SIDE
        strip = rng.random() < (0.4 if kind in ("hidden", "fingers", "pinned") else 0.12)
        shape = (1, int(rng.choice([1, 1, 2, 3]))) if strip and kind != "flat" else None
        made.append(scene(rng, carpet, kind=kind, shape=shape, size=(SIDE, SIDE), cell_pixels=cell))
    return made


def _photos(rng: Generator, carpet: Fabric) -> list[RenderedScene]:
    """Whole photos, as the reader meets them, with more than their share of close calls."""
    made = [scene(rng, carpet, kind="flat", size=(400, 400), split="calibration")]
    while len(made) < SCENES_A_DESIGN:
        kind = chance(
            rng, {kind: often * (1 + 1.5 * (kind in _CLOSE_CALLS)) for kind, often in KINDS.items()}
        )
        split = "calibration" if rng.random() < 0.6 else "train"
        made.append(scene(rng, carpet, kind=kind, size=(448, 336), split=split))
    return made


def render(folder: Path, numbers: range, library: IconLibrary, *, held_out: bool = False) -> None:
    """`numbers` are the designs' seeds. Held-out scenes are for the verifier alone."""
    folder.mkdir(exist_ok=True)
    store, ours = SceneStore(folder), Fabric.of(own_carpet())
    for number in track(numbers, "Rendering"):
        rng = np.random.default_rng([2 if held_out else 0, number])
        carpet = ours if rng.random() < OWN_SHARE else design(rng, library)
        store.add(number, carpet, (_photos if held_out else _scenes)(rng, carpet))


def main() -> None:
    parser = argparse.ArgumentParser(description="Render training scenes.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first design's number and seed")
    parser.add_argument("--count", type=int, default=12_000, help="how many designs")
    parser.add_argument(
        "--held-out", action="store_true", help="the verifier's, in FOLDER/held-out"
    )
    options = parser.parse_args()
    cv2.setNumThreads(1)
    folder, held_out = options.folder, options.held_out
    library = icon_sets.load(folder / "icons", "calibration" if held_out else "train")
    numbers = range(options.first, options.first + options.count)
    render(folder / "held-out" if held_out else folder, numbers, library, held_out=held_out)


if __name__ == "__main__":
    main()
