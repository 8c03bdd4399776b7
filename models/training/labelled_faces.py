"""Held-out photos as the reader measures them, with the truth, for the verifier to learn from."""

from collections.abc import Iterator
from functools import partial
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
from magicfold.vision.verify.looks import without_spare_row

WHOLE = len(Fault)  # in place of a fault
UNKNOWN = -1  # in place of what a grid's cell hides, where it lies on no true cell
_STRANGER_SHARE = 0.1  # of photos are also read against another design
_SHORT_SHARE = 0.05  # are also read with a row left out, as the locator too seldom does to teach it


class LabelledFace(NamedTuple):
    """`Cues`, then the truth."""

    sides: Array
    cells: Array
    pairs: Array
    cell_of: Array
    fault: Array
    slip: Array  # the largest of `StoredScene.slips`
    covered: Array  # for each cell, a share
    shown: Array  # the share of each cell that the fold shows
    is_true: Array  # for each pair


def _apart(grid: Grid, others_xy: Array, stored: StoredScene) -> Array:
    """From each cell of the grid to each of these, where 1 is the furthest that is one place."""
    pixels: Array = np.linalg.norm(grid.centers_xy[:, None] - others_xy.mean(1), axis=2)
    return pixels / (JOIN_DISTANCE * stored.cell_pixels)


def _true_cells(grid: Grid, stored: StoredScene) -> Array:
    """For each cell of the grid, the scene's cell that it lies on."""
    if not len(stored.corners_xy):
        return np.full(grid.scores.size, UNKNOWN)
    apart = _apart(grid, stored.corners_xy, stored)
    return np.where(apart.min(1) < 1, apart.argmin(1), UNKNOWN)


def _shown(grid: Grid, stored: StoredScene) -> Array:
    """For each cell of the grid, the share of the largest piece that it lies on."""
    shares = np.where(_apart(grid, stored.pieces_xy, stored) < 1, stored.shares, UNKNOWN)
    largest: Array = shares.max(1, initial=UNKNOWN).astype(np.float32)
    return largest


def _fault(true_cells: Array, stored: StoredScene) -> int:
    own = set(range(stored.neighbours, len(stored.corners_xy)))
    if stored.kind in ("card-only", "no-carpet"):
        return Fault.CARD_ONLY if stored.kind == "card-only" else Fault.NO_CARPET
    if stored.expect == "retake":
        return Fault.PARTIAL_CELL
    if sorted(true_cells) == sorted(own):
        return WHOLE
    if stored.kind in ("cut-off", "letterbox"):
        return Fault.CUT_OFF
    if any(stored.covered[cell] > 0.3 for cell in own - set(true_cells)):
        return Fault.HAND
    return Fault.PARTIAL_CELL if own & set(true_cells) else Fault.NO_CARPET


def _labelled(evidence: Evidence, stored: StoredScene, *, stranger: bool = False) -> LabelledFace:
    true_cells, found = _true_cells(evidence.grid, stored), evidence.identities
    fault = Fault.UNKNOWN_CARPET if stranger else _fault(true_cells, stored)
    covered = np.append(stored.covered, UNKNOWN)[true_cells]
    icons: list[Icon | None] = [*stored.shown, None]
    pairs = zip(found.pairs.icon, true_cells[found.pairs.cell], strict=True)
    is_true = np.array([found.icons[icon] == icons[cell] and not stranger for icon, cell in pairs])
    of_face = np.array([fault]), np.array([stored.slips.max(initial=0)])
    return LabelledFace(*evidence.cues, *of_face, covered, _shown(evidence.grid, stored), is_true)


def _faces(run: Run, number: int) -> Iterator[LabelledFace]:
    rng, (flat, *scenes) = np.random.default_rng([3, number]), PHOTOS.get(run, number)
    gallery, longest = enrolled(rng, flat), int(flat.longest)
    for stored in scenes:
        photo = Pyramid(decoded(stored.jpeg))
        if (grid := (cloth := locate(photo)).grid) is None:
            continue
        measure = partial(gather, photo, cloth.look)
        evidence = measure(grid, gallery, longest)
        yield (face := _labelled(evidence, stored))
        if less := without_spare_row(evidence):
            yield _labelled(measure(less.grid, gallery, longest, less.dropped), stored)
        if face.fault != WHOLE:
            continue
        if rng.random() < _SHORT_SHARE and (short := grid.short_of(int(rng.integers(4)))) != grid:
            yield _labelled(measure(short, gallery, longest), stored)
        if number and rng.random() < _STRANGER_SHARE:
            other = enrolled(rng, PHOTOS.get(run, number - 1)[0])
            if other.icons != gallery.icons:  # or it is our own carpet twice in a row
                yield _labelled(measure(grid, other, longest), stored, stranger=True)


FACES = Shelf(
    "faces", LabelledFace, _faces, PHOTOS, ("locator", "identifier", "weigher", "side_reader")
)
