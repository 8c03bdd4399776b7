"""Turns evidence into a reading. Every doubt becomes a retake that names its cause."""

from dataclasses import dataclass, replace

import numpy as np

from magicfold.face import Face
from magicfold.layout import Layout
from magicfold.models.loader import model_version
from magicfold.models.regions import Condition, Region
from magicfold.reading import CellReading, Reading
from magicfold.solver.proof import can_show
from magicfold.vision.identify.identity import Identity
from magicfold.vision.locate.grid import cell_name
from magicfold.vision.verify.evidence import Evidence, NoFace

ADVICE = {
    "no_carpet": "No folded carpet is in view. Put it in the middle of the frame, and move closer.",
    "card_only": "Only a spell card is in view. Photograph the folded carpet.",
    "several_carpets": "Several carpets are in view. Put the one to judge in the middle, alone.",
    "cut_off": "The carpet runs off the frame. Step back until table shows on every side.",
    "partial_cell": (
        "Part of a cell shows: a half cell, a diagonal fold or a row peeping out. Only whole cells "
        "count. If the fold is on the lines, retake it from straight above."
    ),
    "hand": "A hand or a card could be hiding more of the carpet. Move it away and retake.",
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


@dataclass(frozen=True)
class Thresholds:
    """Chosen on the calibration split: each was moved alone, and set where it stops a wrong reading
    for a few retakes at most. See docs/training.md.
    """

    # A cell is named only past all of these; see `Identity`.
    margin: float = 4.0  # log odds over the next icon; no misnamed calibration cell had over 3.3
    similarity: float = 0.45
    lineup: float = 0.3
    likeness: float = 1.15
    color_fit: float = -20.0  # about three readable faces in a thousand fall under it
    familiar: float = 1.3  # a face's mean likeness; strangers' carpets stay under it
    # The identifier's probabilities of a cell's `Condition`.
    covered: float = 0.85
    broken: float = 0.5
    # The locator's word on a cell: its score, and the shares that are hidden or no whole cell.
    heat: float = 0.55
    covered_share: float = 0.3
    partial_share: float = 0.5
    slight_share: float = 0.25  # enough to refuse a cell whose likeness is also under `snug`
    snug: float = 1.55
    # Around the face; see `Surroundings`.
    stray: float = 0.22
    hidden: float = 0.78
    bulk: float = 0.4
    on_card: float = 0.12  # one ornate cell on its own reaches about 0.09
    touch: float = 0.09
    next_row: float = 1.15  # a likeness; beside a whole face, hardly anything passes 1


def retake(
    code: str, grid: tuple[tuple[CellReading, ...], ...] = (), *, where: str = ""
) -> Reading:
    """A retake. Naming `where` says that only that cell is in doubt, and not the shape."""
    reason = ADVICE[code].format(where=where)
    return Reading("retake", code, reason, grid, shape_certain=bool(where), model=model_version())


def checked(grid: tuple[tuple[CellReading, ...], ...], layout: Layout, code: str) -> Reading:
    """The reading of a grid whose shape is certain. `code` says why a cell may be in doubt."""
    cells = [cell for row in grid for cell in row]
    doubtful = [cell_name(n, len(grid[0])) for n, cell in enumerate(cells) if not cell.sure]
    if doubtful:
        more = f" (and {len(doubtful) - 1} more)" if doubtful[1:] else ""
        return retake(code, grid, where=doubtful[0] + more)
    face = Face(tuple(tuple(cell.icon for cell in row) for row in grid))
    if can_show(layout, face) is False:
        reason = ADVICE["impossible_face"]
        return Reading("retake", "impossible_face", reason, grid, True, model_version())
    reason = f"Read a {face.shape[0]}×{face.shape[1]} face."
    return Reading("ok", "read", reason, grid, shape_certain=True, model=model_version())


def _recognized(cell: Identity, limits: Thresholds) -> bool:
    return (
        cell.similarity > limits.similarity
        and cell.lineup > limits.lineup
        and cell.likeness > limits.likeness
        and cell.color_fit > limits.color_fit
    )


def _shape_fault(evidence: Evidence, covered: list[bool], limits: Thresholds) -> str | None:
    around = evidence.surroundings
    if around.card > limits.on_card:
        return "card_only"
    if around.cut_off:
        return "cut_off"
    broken = np.array([cell.condition[Condition.BROKEN] for cell in evidence.identities])
    faint = evidence.grid.scores.ravel() < limits.heat
    loose = np.array([cell.likeness < limits.snug for cell in evidence.identities])
    allowed = np.where(loose, limits.slight_share, limits.partial_share)
    not_whole = (around.partial > allowed) | ((broken > limits.broken) | faint) & ~np.array(covered)
    if around.stray > limits.stray or not_whole.any() or evidence.next_row > limits.next_row:
        return "partial_cell"
    if around.hidden > limits.hidden or around.bulk > limits.bulk:
        return "hand"
    return "several_carpets" if evidence.has_rival else None


def verify(evidence: Evidence | NoFace, layout: Layout, limits: Thresholds) -> Reading:
    if isinstance(evidence, NoFace):
        codes = {Region.PARTIAL: "partial_cell", Region.CARD: "card_only"}
        return retake(codes.get(evidence.shows, "no_carpet"))
    touched = evidence.surroundings.hand > limits.touch
    return replace(_reading(evidence, layout, limits), touched=touched)


def _reading(evidence: Evidence, layout: Layout, limits: Thresholds) -> Reading:
    identities = evidence.identities
    covered = [
        bool(share > limits.covered_share or cell.condition[Condition.COVERED] > limits.covered)
        for cell, share in zip(identities, evidence.surroundings.covered, strict=True)
    ]
    known = [_recognized(cell, limits) for cell in identities]
    cells = []
    for place, (cell, corners_xy) in enumerate(
        zip(identities, evidence.grid.cells_xy, strict=True)
    ):
        trusted = known[place] and not covered[place]
        count = max(1, int((cell.behind < limits.margin).sum())) if trusted else len(cell.icons)
        confidence = cell.probability * float(cell.condition[Condition.WHOLE])
        shares = tuple((x, y) for x, y in ((corners_xy + 0.5) / evidence.size_xy).tolist())
        cells.append(CellReading(cell.icons[:count], confidence if trusted else 0.0, shares))
    rows, columns = evidence.grid.shape
    grid = tuple(tuple(cells[row * columns : (row + 1) * columns]) for row in range(rows))
    if fault := _shape_fault(evidence, covered, limits):
        return retake(fault, grid)
    bare = [cell for cell, under in zip(identities, covered, strict=True) if not under]
    if bare and np.mean([cell.likeness for cell in bare]) < limits.familiar:
        return retake("unknown_carpet", grid)
    return checked(grid, layout, "covered_cell" if any(covered) else "unsure_cell")
