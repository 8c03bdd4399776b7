"""Held-out photos as the reader measures them, with the truth, for the verifier to learn from.

    python -m magicfold.models.training.cue_store runs/held-out

The cues depend on the other three nets, so delete the `cues` folder after exporting one of them.
"""

import argparse
import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from rich.progress import track

from magicfold.files.storage import write_atomically
from magicfold.icon import Icon
from magicfold.models.cues import Fault
from magicfold.models.pixels import Array
from magicfold.models.training.pair_store import enrolled, icons_in
from magicfold.models.training.scene_store import SCENES_A_DESIGN, SceneStore, StoredScene
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.locate.cloths import Located, locate
from magicfold.vision.locate.grid import JOIN_DISTANCE, Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.evidence import Evidence, gather

WHOLE = len(Fault)  # in place of a fault
UNKNOWN = -1  # in place of what a grid's cell hides, where it lies on no true cell
_STRANGER_SHARE = 0.06  # of photos are also read against another design
_SHORT_SHARE = 0.04  # are also read with a row left out, as the locator too seldom does to teach it


class LabelledFace(NamedTuple):
    """`Cues`, then the face's fault, the share of each cell that is covered, and the true pairs."""

    sides: Array
    cells: Array
    pairs: Array
    cell_of: Array
    fault: Array
    covered: Array
    is_true: Array


def _true_cells(grid: Grid, stored: StoredScene) -> Array:
    """For each cell of the grid, the scene's cell that it lies on."""
    if not len(stored.corners_xy):
        return np.full(grid.scores.size, UNKNOWN)
    apart = np.linalg.norm(grid.cells_xy.mean(1)[:, None] - stored.corners_xy.mean(1), axis=2)
    return np.where(apart.min(1) < JOIN_DISTANCE * stored.cell_pixels, apart.argmin(1), UNKNOWN)


def _fault(true_cells: Array, stored: StoredScene) -> int:
    own = set(range(stored.neighbours, len(stored.corners_xy)))
    if stored.kind in ("card-only", "no-carpet"):
        return Fault.CARD_ONLY if stored.kind == "card-only" else Fault.NO_CARPET
    if not stored.is_legal:
        return Fault.PARTIAL_CELL
    if sorted(true_cells) == sorted(own):
        return WHOLE
    if stored.kind in ("cut-off", "letterbox"):
        return Fault.CUT_OFF
    if any(stored.covered[cell] > 0.3 for cell in own - set(true_cells)):
        return Fault.HAND
    return Fault.PARTIAL_CELL if own & set(true_cells) else Fault.NO_CARPET


def _labelled(evidence: Evidence, stored: StoredScene, *, stranger: bool) -> LabelledFace:
    true_cells, found = _true_cells(evidence.grid, stored), evidence.identities
    fault = Fault.UNKNOWN_CARPET if stranger else _fault(true_cells, stored)
    covered = np.append(stored.covered, UNKNOWN)[true_cells]
    icons: list[Icon | None] = [*icons_in(stored), None]
    pairs = zip(found.pairs.icon, true_cells[found.pairs.cell], strict=True)
    is_true = np.array([found.icons[icon] == icons[cell] and not stranger for icon, cell in pairs])
    return LabelledFace(*evidence.cues, np.array([fault]), covered, is_true)


def _short_of_a_row(rng: Generator, cloth: Located, grid: Grid) -> Located:
    rows, columns = grid.shape
    kept = slice(1, None) if rng.random() < 0.5 else slice(-1)
    part = np.s_[kept, :] if rows > 1 and (columns == 1 or rng.random() < 0.5) else np.s_[:, kept]
    return replace(cloth, grid=Grid(grid.corners_xy[part], grid.scores[part]))


def _faces(
    store: SceneStore, number: int, gallery: Gallery, other: Gallery | None
) -> Iterator[LabelledFace]:
    rng = np.random.default_rng([3, number])
    for place in range(1, SCENES_A_DESIGN):
        stored = store.get(number, place)
        photo = Pyramid(stored.image_rgb)
        cloth = locate(photo)
        if isinstance(evidence := gather(photo, cloth, gallery, stored.longest), Evidence):
            yield (face := _labelled(evidence, stored, stranger=False))
            if other and face.fault == WHOLE and rng.random() < _STRANGER_SHARE:
                evidence = gather(photo, cloth, other, stored.longest)
                assert isinstance(evidence, Evidence)
                yield _labelled(evidence, stored, stranger=True)
            if face.fault == WHOLE and len(face.cells) > 1 and rng.random() < _SHORT_SHARE:
                short = _short_of_a_row(rng, cloth, evidence.grid)
                evidence = gather(photo, short, gallery, stored.longest)
                assert isinstance(evidence, Evidence)
                yield _labelled(evidence, stored, stranger=False)


def load(folder: Path) -> list[LabelledFace]:
    faces: list[LabelledFace] = []
    for path in sorted((folder / "cues").glob("*.npz")):
        with np.load(path) as file:
            ends = file["sizes"].cumsum(0)[:-1].T
            faces += map(LabelledFace, *map(np.split, map(file.get, LabelledFace._fields), ends))
    return faces


def measure(folder: Path) -> None:
    store, other = SceneStore(folder), None
    (folder / "cues").mkdir(exist_ok=True)
    for number in track(store.designs(), "Measuring"):
        if (path := folder / "cues" / f"{number}.npz").exists():
            continue
        gallery = enrolled(np.random.default_rng([2, number]), store.get(number, 0))
        if other and other.icons == gallery.icons:  # our own carpet twice in a row
            other = None
        if faces := list(_faces(store, number, gallery, other)):
            joined = map(np.concatenate, zip(*faces, strict=True))
            columns = dict(zip(LabelledFace._fields, joined, strict=True))
            sizes, content = [list(map(len, face)) for face in faces], io.BytesIO()
            np.savez(content, sizes=sizes, allow_pickle=False, **columns)
            write_atomically(path, content.getvalue())
        other = gallery


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure held-out photos.")
    parser.add_argument("folder", type=Path)
    cv2.setNumThreads(1)
    measure(parser.parse_args().folder)
