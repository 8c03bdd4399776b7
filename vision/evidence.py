"""Everything that is measured in one photo, before any threshold is applied."""

from dataclasses import dataclass

import numpy as np

from magicfold.art.carpet import Carpet
from magicfold.models.loader import CELL_PIXELS
from magicfold.models.pixels import Array
from magicfold.models.regions import Region
from magicfold.vision.gallery import Gallery, gallery_of
from magicfold.vision.grid import Grid
from magicfold.vision.identify import Identity, identify
from magicfold.vision.locate import Located, look_closely
from magicfold.vision.next_row import next_row_likeness
from magicfold.vision.pyramid import Pyramid
from magicfold.vision.ring import Surroundings, inspect

_SPECK = 0.002  # a region on less of the frame than this is noise
_PLAIN_MARGIN = 6.0  # log odds; about one face in sixteen has a cell under it


@dataclass(frozen=True, eq=False)
class Evidence:
    size_xy: Array
    grid: Grid
    has_rival: bool
    surroundings: Surroundings
    identities: list[Identity]  # row by row
    next_row: float  # how much like an icon anything just beyond the face is


@dataclass(frozen=True)
class NoFace:
    """A photo with no whole cell in it, and what it shows instead."""

    regions: frozenset[Region]


def _identities(photo: Pyramid, grid: Grid, gallery: Gallery) -> list[Identity]:
    """A doubtful cell may only be badly cut. Then all are cut again, with the camera's tilt
    undone, and the cut that is more like the enrolled pictures counts.
    """

    def named(cut: Grid) -> list[Identity]:
        return identify(np.array([photo.straighten(c, CELL_PIXELS) for c in cut.cells_xy]), gallery)

    first = named(grid)
    if min(cell.margin for cell in first) > _PLAIN_MARGIN:
        return first
    again = look_closely(photo, grid, flatten=True).grid
    if again is None or not again.lies_on(grid):
        return first
    return max(first, named(again), key=lambda cells: sum(cell.likeness for cell in cells))


def gather(photo: Pyramid, located: Located, carpet: Carpet) -> Evidence | NoFace:
    look, grid = located.look, located.grid
    if grid is None:
        least = _SPECK * photo.size_xy.prod()
        return NoFace(frozenset(region for region in Region if look.area(region) > least))
    longest = max(carpet.layout.rows, carpet.layout.columns)
    gallery = gallery_of(carpet)
    return Evidence(
        photo.size_xy,
        grid,
        located.has_rival,
        inspect(look, grid, photo.size_xy, longest),
        _identities(photo, grid, gallery),
        next_row_likeness(photo, look, grid, gallery),
    )
