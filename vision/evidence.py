"""Everything that is measured in one photo, before any threshold is applied."""

from dataclasses import dataclass

import numpy as np

from magicfold.art.carpet import Carpet
from magicfold.models.loader import CELL_PIXELS
from magicfold.models.pixels import Array
from magicfold.models.regions import Region
from magicfold.vision.gallery import gallery_of
from magicfold.vision.grid import Grid
from magicfold.vision.identify import Identity, identify
from magicfold.vision.locate import Located
from magicfold.vision.next_row import next_row_likeness
from magicfold.vision.pyramid import Pyramid
from magicfold.vision.ring import Surroundings, inspect

_SPECK = 0.002  # a region on less of the frame than this is noise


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


def gather(photo: Pyramid, located: Located, carpet: Carpet) -> Evidence | NoFace:
    look, grid = located.look, located.grid
    if grid is None:
        least = _SPECK * photo.size_xy.prod()
        return NoFace(frozenset(region for region in Region if look.area(region) > least))
    longest = max(carpet.layout.rows, carpet.layout.columns)
    cells = np.array([photo.straighten(corners, CELL_PIXELS) for corners in grid.cells_xy])
    gallery = gallery_of(carpet)
    return Evidence(
        photo.size_xy,
        grid,
        located.has_rival,
        inspect(look, grid, photo.size_xy, longest),
        identify(cells, gallery),
        next_row_likeness(photo, look, grid, gallery),
    )
