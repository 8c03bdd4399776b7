"""What a cloth of a given size can show.

That depends on the size alone, so the searches of all sizes are run beforehand, by `tabulating`.
"""

import zipfile
from functools import cache
from pathlib import Path

from magicfold.abandoning import stop_if_abandoned
from magicfold.solver.folding.geometry import Shape, images
from magicfold.solver.folding.plain_folds import Reached

# A member for each size of cloth, such as "4x4", with a line for each arrangement and its images:
# the face's size, "plain" or "tuck", the cells in hexadecimal, the folds, the layers and the ways.
SEARCHES = Path(__file__).parent / "data" / "searches.zip"

_SMALL_CLOTH_CELLS = 16


def is_small(cloth: Shape) -> bool:
    """Whether it has hundreds of faces, as against many thousands."""
    return cloth[0] * cloth[1] <= _SMALL_CLOTH_CELLS


def size_name(shape: Shape) -> str:
    return f"{shape[0]}x{shape[1]}"


@cache
def by_plain_folds(cloth: Shape, shape: Shape) -> list[Reached]:
    """The arrangements of this shape, short side first, that plain folds can show."""
    return _listed(cloth, shape, "plain")


@cache
def by_tucks_only(cloth: Shape, shape: Shape) -> list[Reached]:
    """The arrangements of this shape that only a tuck can show."""
    return _listed(cloth, shape, "tuck")


def _listed(cloth: Shape, shape: Shape, kind: str) -> list[Reached]:
    start, faces = f"{size_name(shape)} {kind} ", []
    for line in _lines(cloth):
        if line.startswith(start):
            stop_if_abandoned()
            first, folds, layers, ways = line.removeprefix(start).split()
            figures = int(folds) if kind == "plain" else None, int(layers), int(ways)
            alike = images(cloth, bytes.fromhex(first), shape)
            faces += [Reached(cells, *figures) for cells in sorted(alike)]
    return faces


@cache
def _lines(cloth: Shape) -> list[str]:
    with zipfile.ZipFile(SEARCHES) as archive:
        return archive.read(size_name(cloth)).decode().splitlines()
