"""One reading from several frames of a fold that lies still.

A blurred frame is outweighed, but ten doubtful frames do not make a sure one.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.reading import CellReading, Reading
from magicfold.vision.verify.decision import Risks, cell_reading, checked, refused
from magicfold.vision.verify.odds import mean_chance, mean_odds

_SUREST = 0.999  # of a whole face, so that one lucky frame cannot outweigh several


def _chances(cell: CellReading, icons: tuple[Icon, ...]) -> list[float]:
    even = [1 / len(cell.candidates)] * len(cell.candidates)
    known = dict(zip(cell.candidates, cell.chances or even, strict=True))
    rest = (1 - sum(known.values())) / max(1, len(icons) - len(known))
    return [known.get(icon, rest) for icon in icons]


def _same_cell(cell: CellReading, reading: Reading) -> CellReading:
    """The reader may list a face in any turn, so a cell is known by its place."""
    cells = [other for row in reading.grid for other in row]
    apart = np.mean([other.corners_xy for other in cells], 1) - np.mean(cell.corners_xy, 0)
    return cells[int(np.linalg.norm(apart, axis=1).argmin())]


def _shape(reading: Reading) -> list[int]:
    return sorted((len(reading.grid), len(reading.grid[0]))) if reading.grid else []


def pooled(readings: Sequence[Reading], layout: Layout) -> Reading:
    """`readings` are in order of time. The result has the last one's places."""
    last, risks, icons = readings[-1], Risks(), tuple(dict.fromkeys(layout.icons))
    if not last.grid or last.reason_code == "several_carpets":
        return last
    alike = [reading for reading in readings if _shape(reading) == _shape(last)]
    wholes = np.array([each.whole if each in alike else 0 for each in readings]).clip(max=_SUREST)
    whole = mean_chance(wholes)

    def pool(cell: CellReading) -> CellReading:
        frames = np.array([_chances(_same_cell(cell, each), icons) for each in alike])
        return cell_reading(icons, mean_odds(frames), cell.corners_xy, risks.cell)

    grid = tuple(tuple(map(pool, row)) for row in last.grid)
    if whole < 1 - risks.face:
        faults = [each.reason_code for each in readings if not each.shape_certain]
        reading = refused(faults[-1] if faults else "partial_cell", grid)
    else:
        covered = any(each.reason_code == "covered_cell" for each in alike)
        reading = checked(grid, layout, "covered" if covered else "unclear")
    return replace(reading, whole=whole, touched=last.touched)
