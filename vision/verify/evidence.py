"""Everything that is measured in one photo, before any threshold is applied."""

from dataclasses import dataclass

import numpy as np

from magicfold.art.carpet import Carpet
from magicfold.models.loader import CELL_PIXELS
from magicfold.models.pixels import Array
from magicfold.models.regions import Region
from magicfold.vision.identify.gallery import Gallery, gallery_of
from magicfold.vision.identify.identity import Identity, identify
from magicfold.vision.locate.cloths import Located, Look, look_closely
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.next_row import next_row_likeness
from magicfold.vision.verify.ring import Surroundings, inspect

_ALL_OVER = np.stack(np.meshgrid(*[np.linspace(0, 1, 64)] * 2), -1)
_SPECK = 0.0015  # of the square on the frame's long side; a smaller region is noise
_PART_OF_A_CARD = 0.2  # of a card's area: so much of it may pass for cloth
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

    shows: Region = Region.TABLE


def _no_face(look: Look, size_xy: Array) -> NoFace:
    areas = (look.regions_at(_ALL_OVER * size_xy) > 0.5).mean((1, 2)) * size_xy.prod()
    least = _SPECK * size_xy.max() ** 2
    if areas[Region.PARTIAL] > max(least, _PART_OF_A_CARD * areas[Region.CARD]):
        return NoFace(Region.PARTIAL)
    return NoFace(Region.CARD if areas[Region.CARD] > least else Region.TABLE)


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
        return _no_face(look, photo.size_xy)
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
