"""Turns evidence into a reading, by two probabilities: the face is whole, and a cell is right.

Every doubt becomes a retake that names its cause.
"""

from dataclasses import dataclass, replace
from math import sqrt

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
from magicfold.vision.verify.evidence import Evidence, NoFace

CellGrid = tuple[tuple[CellReading, ...], ...]

ADVICE = {
    "no_carpet": "No folded carpet is in view. Put it in the middle of the frame, and move closer.",
    "card_only": "Only a spell card is in view. Photograph the folded carpet.",
    "several_carpets": "Several carpets are in view. Put the one to judge in the middle, alone.",
    "cut_off": "The carpet runs off the picture. Step back until table shows on every side.",
    "partial_cell": (
        "Part of a cell shows: a half cell, a diagonal fold or a row peeping out. Only whole cells "
        "count. If the fold is on the lines, retake it from straight above."
    ),
    "hand": (
        "A hand, a card or something else could be hiding more of the carpet. Move it away and "
        "retake."
    ),
    "covered_cell": "Something covers {where}. Lift it and retake, or tap the icon.",
    "unsure_cell": (
        "The icon in {where} is not clear. Retake it closer, steady and in even light, or tap it."
    ),
    "unknown_carpet": (
        "These icons are not those of the chosen carpet: enroll this carpet first. Leave the fold "
        "alone; use another carpet from the box."
    ),
    "impossible_face": (
        "No fold of the chosen carpet shows these icons together. Check that it is the right "
        "carpet, and retake from straight above."
    ),
}
_TOKEN = "A token lies on {where}. Lift it and retake, or tap the icon."
_NO_COLOR = "No color shows, so the icon in {where} is not clear. Retake it in color, or tap it."
# Shares of a cell that make a fingertip's touch, and a cell that the picture cuts off.
_TOUCH, _OFF_THE_PICTURE = 0.09, 0.1
_NO_ICON = 0.3  # a confidence


@dataclass(frozen=True)
class Risks:
    """The most doubt that a verdict may rest on. docs/training.md tells how they were chosen."""

    face: float = 0.1  # that the grid is not the whole face
    cell: float = 0.02  # that a cell is none of its candidates


def refused(code: str, grid: CellGrid = ()) -> Reading:
    """A retake that no tap can mend."""
    return Reading("retake", code, ADVICE[code], grid, model=loader.model_version())


def checked(grid: CellGrid, layout: Layout, code: str, advice: str | None = None) -> Reading:
    """The reading of a grid whose shape is certain. `code` says why a cell may be in doubt."""
    cells = [cell for row in grid for cell in row]
    doubtful = [cell_name(n, len(grid[0])) for n, cell in enumerate(cells) if not cell.sure]
    face = Face(tuple(tuple(cell.icon for cell in row) for row in grid))
    if doubtful:
        where = doubtful[0] + (f" (and {len(doubtful) - 1} more)" if doubtful[1:] else "")
        reason = (advice or ADVICE[code]).format(where=where)
    elif can_show(layout, face) is False:
        code, reason = "impossible_face", ADVICE["impossible_face"]
    else:
        code, reason = "read", f"Read a {face.shape[0]}×{face.shape[1]} face."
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


def _doubt(evidence: Evidence, covered: Array) -> tuple[str, str | None]:
    """The reason code and the advice for a cell in doubt."""
    if covered.any():
        over = evidence.ring.cells[covered].sum(0)[[Region.TOKEN, Region.HAND, Region.CARD]]
        return "covered_cell", _TOKEN if over.argmax() == 0 else None
    return "unsure_cell", _NO_COLOR if evidence.colorless else None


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


def _whole(first: float, second: float | None) -> float:
    """The mean of the two looks' log odds."""
    if second is None:
        return first
    whole, faulty = sqrt(first * second), sqrt((1 - first) * (1 - second))
    return whole / (whole + faulty)


def verify(evidence: Evidence | NoFace, layout: Layout, risks: Risks) -> Reading:
    if isinstance(evidence, NoFace):
        codes = {Region.PARTIAL: "partial_cell", Region.CARD: "card_only"}
        return refused(codes.get(evidence.shows, "no_carpet"))
    said = evidence.said
    grid, whole = _cells(evidence, said, risks.cell), _whole(said.whole, evidence.whole_again)
    if whole < 1 - risks.face:
        reading = refused(_fault(evidence, said, grid), grid)
    elif evidence.ring.cells[:, OUTSIDE].max() > _OFF_THE_PICTURE:
        reading, whole = refused("cut_off", grid), 0.0
    elif evidence.has_rival:
        reading = refused("several_carpets", grid)
    else:
        reading = checked(grid, layout, *_doubt(evidence, said.covered > 0.5))
    return replace(reading, whole=whole, touched=evidence.ring.hand > _TOUCH)
