"""Turns evidence into a reading, by two probabilities: the face is whole, and a cell is right.

Every doubt becomes a retake that names its cause.
"""

from dataclasses import dataclass, replace

import numpy as np

from magicfold.face import Face
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.models import loader
from magicfold.models.cues import OUTSIDE, Fault
from magicfold.models.pixels import Array
from magicfold.models.regions import Region
from magicfold.reading import CellReading, Point, Reading
from magicfold.solver.proof import can_show
from magicfold.vision.locate.grid import cell_name
from magicfold.vision.verify.advice import ADVICE, Doubt, about_cells
from magicfold.vision.verify.evidence import Evidence, NoFace
from magicfold.words import tr

CellGrid = tuple[tuple[CellReading, ...], ...]

# Shares of a cell that make a fingertip's touch, and a cell that the picture cuts off.
_TOUCH, _OFF_THE_PICTURE = 0.09, 0.1
_NO_ICON, _MAY_BE_COVERED = 0.3, 0.2  # probabilities


@dataclass(frozen=True)
class Risks:
    """The most doubt that a verdict may rest on. docs/training.md tells how they were chosen."""

    face: float = 0.03  # that the grid is not the whole face
    cell: float = 0.01  # that a cell is none of its candidates


def refused(code: str, grid: CellGrid = ()) -> Reading:
    """A retake that no tap can mend."""
    return Reading("retake", code, ADVICE[code], grid, model=loader.model_version())


def checked(grid: CellGrid, layout: Layout, doubt: Doubt) -> Reading:
    """The reading of a grid whose shape is certain. `doubt` says why a cell may be unsure."""
    cells = [cell for row in grid for cell in row]
    doubtful = [cell_name(n, len(grid[0])) for n, cell in enumerate(cells) if not cell.sure]
    face = Face(tuple(tuple(cell.icon for cell in row) for row in grid))
    if doubtful:
        code, reason = about_cells(doubt, doubtful)
    elif can_show(layout, face) is False:
        code, reason = "impossible_face", ADVICE["impossible_face"]
    else:
        rows, columns = face.shape
        code, reason = "read", tr("Read a {rows}×{columns} face.", rows=rows, columns=columns)
    status = "ok" if code == "read" else "retake"
    return Reading(status, code, reason, grid, True, loader.model_version(), whole=1.0)  # type: ignore[arg-type]


def cell_reading(
    icons: tuple[Icon, ...], chances: Array, corners_xy: tuple[Point, ...], risk: float
) -> CellReading:
    """Its candidates are the fewest icons whose `chances` leave at most `risk` to all else."""
    order = np.argsort(-chances, kind="stable")
    kept = order[: np.searchsorted(chances[order].cumsum(), 1 - risk) + 1]
    candidates, confidence = tuple(icons[icon] for icon in kept), float(chances[order[0]])
    return CellReading(candidates, confidence, corners_xy, chances=tuple(chances[kept].tolist()))


def _cells(evidence: Evidence, said: loader.Verification, risk: float) -> CellGrid:
    found = evidence.identities
    chances = np.zeros((len(said.covered), len(found.icons)))
    chances[found.pairs.cell, found.pairs.icon] = said.right
    chances *= np.where(said.covered > 0.5, 1 - said.covered, 1)[:, None]
    # What the verifier gave to no icon in contention may be any icon.
    chances += (1 - chances.sum(1, keepdims=True)).clip(0) / len(found.icons)
    shares_xy = ((evidence.grid.cells_xy + 0.5) / evidence.size_xy).tolist()
    cells = [
        cell_reading(found.icons, own, tuple((x, y) for x, y in corners), risk)
        for own, corners in zip(chances, shares_xy, strict=True)
    ]
    columns = evidence.grid.shape[1]
    return tuple(tuple(cells[at : at + columns]) for at in range(0, len(cells), columns))


def _doubt(evidence: Evidence, grid: CellGrid) -> Doubt:
    covered = (evidence.said.covered > _MAY_BE_COVERED) & [not c.sure for row in grid for c in row]
    if covered.any():
        over = evidence.ring.cells[covered].sum(0)[[Region.TOKEN, Region.HAND, Region.CARD]]
        return "token" if over.argmax() == 0 else "covered"
    return "no_color" if evidence.colorless else "unclear"


def _fault(evidence: Evidence, said: loader.Verification, grid: CellGrid) -> str:
    fault = Fault(int(said.faults.argmax()))
    # A die can pass for a card's entry or a stranger's cell, but has no card around it.
    no_icon = all(cell.confidence < _NO_ICON for row in grid for cell in row)
    no_card = np.concatenate(evidence.ring.sides)[..., Region.CARD].mean() < 0.25
    is_token = evidence.ring.cells[:, Region.TOKEN].mean() > 0.5
    is_litter = (fault == Fault.CARD_ONLY and no_card) or (
        fault == Fault.UNKNOWN_CARPET and is_token
    )
    return "no_carpet" if no_icon and is_litter else fault.name.lower()


def verify(evidence: Evidence | NoFace, layout: Layout, risks: Risks) -> Reading:
    if isinstance(evidence, NoFace):
        codes = {Region.PARTIAL: "partial_cell", Region.CARD: "card_only"}
        return refused(codes.get(evidence.shows, "no_carpet"))
    said = evidence.said
    grid, whole = _cells(evidence, said, risks.cell), evidence.whole
    if whole < 1 - risks.face:
        reading = refused(_fault(evidence, said, grid), grid)
    elif evidence.open_edge:
        reading, whole = refused(evidence.open_edge, grid), 0.0
    elif evidence.ring.cells[:, OUTSIDE].max() > _OFF_THE_PICTURE:
        reading, whole = refused("cut_off", grid), 0.0
    elif evidence.has_rival:
        reading = refused("several_carpets", grid)
    else:
        reading = checked(grid, layout, _doubt(evidence, grid))
    return replace(reading, whole=whole, touched=evidence.ring.hand > _TOUCH)
