"""Held-out photos as the reader measures them, with the truth, for the verifier to learn from."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from magicfold.icon import Icon
from magicfold.models.cues import Fault
from magicfold.models.pixels import Array
from magicfold.models.training.run import Run, Shelf
from magicfold.models.training.scenes import PHOTOS, StoredScene, decoded
from magicfold.models.training.weigher_task import enrolled
from magicfold.vision.locate.cloths import locate
from magicfold.vision.locate.grid import JOIN_DISTANCE, Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.evidence import Evidence, gather

WHOLE = len(Fault)  # in place of a fault
UNKNOWN = -1  # in place of what a grid's cell hides, where it lies on no true cell
_NEARLY_ILLEGAL = 0.8  # of `StoredScene.slips`: past a fifth of a cell, a retake costs nothing
_STRANGER_SHARE = 0.1  # of photos are also read against another design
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
    if stored.expect == "retake" or stored.slips.max(initial=0) > _NEARLY_ILLEGAL:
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
    icons: list[Icon | None] = [*stored.shown, None]
    pairs = zip(found.pairs.icon, true_cells[found.pairs.cell], strict=True)
    is_true = np.array([found.icons[icon] == icons[cell] and not stranger for icon, cell in pairs])
    return LabelledFace(*evidence.cues, np.array([fault]), covered, is_true)


def _faces(run: Run, number: int) -> Iterator[LabelledFace]:
    rng, (flat, *scenes) = np.random.default_rng([3, number]), PHOTOS.get(run, number)
    gallery, longest = enrolled(rng, flat), int(flat.longest)
    for stored in scenes:
        photo = Pyramid(decoded(stored.jpeg))
        cloth = locate(photo)
        if not isinstance(evidence := gather(photo, cloth, gallery, longest), Evidence):
            continue
        yield (face := _labelled(evidence, stored, stranger=False))
        if face.fault == WHOLE and len(face.cells) > 1 and rng.random() < _SHORT_SHARE:
            sides = [side for side in range(4) if evidence.grid.shape[side % 2] > 1]
            less = replace(cloth, grid=evidence.grid.short_of(rng.choice(sides)))
            short = gather(photo, less, gallery, longest)
            assert isinstance(short, Evidence)
            yield _labelled(short, stored, stranger=False)
        if face.fault == WHOLE and number and rng.random() < _STRANGER_SHARE:
            other = enrolled(rng, PHOTOS.get(run, number - 1)[0])
            strange = gather(photo, cloth, other, longest)
            assert isinstance(strange, Evidence)
            if other.icons != gallery.icons:  # or it is our own carpet twice in a row
                yield _labelled(strange, stored, stranger=True)


FACES = Shelf(
    "faces", LabelledFace, _faces, PHOTOS, ("locator", "identifier", "weigher", "side_reader")
)
