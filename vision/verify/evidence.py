"""Everything that is measured about one cloth in a photo, before anything is decided."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from magicfold.models.cues import DROPPED_CUES, Cues
from magicfold.models.loader import CELL_PIXELS, Verification, read_sides, verify
from magicfold.models.measures import COLOR, LEFTOVER, LINEUP, SYMBOL
from magicfold.models.pixels import Array, transformed
from magicfold.models.quads import REGIONS, describe
from magicfold.models.regions import Condition, Region
from magicfold.vision.identify.colorless import grayed, is_colorless
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.identify.identity import Identities, identify
from magicfold.vision.locate.cloths import Look
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.bars import picture_box
from magicfold.vision.verify.edges import edge_cues, open_edge
from magicfold.vision.verify.odds import mean_chance
from magicfold.vision.verify.plan import plan_of, strips
from magicfold.vision.verify.ring import Ring
from magicfold.vision.verify.shares import share_cues

_ALL_OVER = np.stack(np.meshgrid(*[np.linspace(0, 1, 64)] * 2), -1)
_SPECK = 0.0015  # of the square on the frame's long side; a smaller region is noise
_LEAST_CARD = 0.008  # of that square
_PRINTED = 12  # levels of 255 that a card varies by; a blank sheet or a plain table does not
_PART_OF_A_CARD = 0.2  # of a card's area: so much of it may pass for cloth
_NEVER = -10  # log odds
_EVEN = 0.5
_NONE_DROPPED = np.zeros((4, DROPPED_CUES))


@dataclass(eq=False)
class Evidence:
    size_xy: Array
    grid: Grid
    colorless: bool
    ring: Ring
    identities: Identities
    cues: Cues
    open_edge: str | None  # the reason code, where the second witness doubts a side
    has_rival: bool = False
    is_disputed: bool = False  # a second look found other cells
    whole_again: float | None = None  # the verifier's probability on a second look

    @cached_property
    def said(self) -> Verification:
        """The verifier's answer to the cues."""
        return verify(self.cues)

    @property
    def whole(self) -> float:
        """The probability that the grid is the whole face: the looks' mean, in log odds."""
        if self.whole_again is None:
            return _EVEN if self.is_disputed else self.said.whole
        return mean_chance(np.array([self.said.whole, self.whole_again]))


@dataclass(frozen=True)
class NoFace:
    """A photo with no whole cell in it, and what it shows instead."""

    shows: Region = Region.TABLE


def no_face(look: Look, photo: Pyramid) -> NoFace:
    size_xy = photo.size_xy
    points_xy = (_ALL_OVER * (size_xy - 1)).astype(int)
    regions = look.maps_at(points_xy, REGIONS) > 0.5
    areas = regions.mean((1, 2)) * size_xy.prod()
    least = _SPECK * size_xy.max() ** 2
    if areas[Region.PARTIAL] > max(least, _PART_OF_A_CARD * areas[Region.CARD]):
        return NoFace(Region.PARTIAL)
    x, y = points_xy[regions[Region.CARD]].T
    is_large = areas[Region.CARD] > _LEAST_CARD * size_xy.max() ** 2
    is_card = is_large and photo.image_rgb[y, x].std(0).max() > _PRINTED
    return NoFace(Region.CARD if is_card else Region.TABLE)


def _pair_cues(found: Identities) -> Array:
    """For each pair, `PAIR_CUES` signs that it is true. In each, more is better."""
    numbers = found.pairs.numbers
    explained = numbers[:, LEFTOVER.start, None] - numbers[:, LEFTOVER][:, 1:]
    alike = 10 * numbers[:, [SYMBOL, COLOR, LINEUP]]
    return np.column_stack([found.odds.clip(-40), found.color_fits.clip(-60) / 4, alike, explained])


def _shape_cues(grid: Grid) -> Array:
    """For each cell, how its outline departs from a square, the other cells' and its place."""
    outlines = describe(grid.cells_xy)
    size, stretch = outlines[:, 0], outlines[:, 3] + 1j * outlines[:, 4]
    # A slipped flap pushes a cell out of line, and leaves less of the one beneath.
    plan_xy = transformed(grid.from_above, grid.cells_xy)
    astray = np.abs((plan_xy - grid.ideal_xy).mean(1)).max(1)
    flat = describe(plan_xy)[:, 0]
    cues = [size.clip(max=1), size - size.max(), abs(stretch), abs(stretch - stretch.mean())]
    return np.column_stack([*cues, astray.clip(max=0.5), (flat - flat.max()).clip(-1)])


def _cues(
    look: Look, grid: Grid, ring: Ring, found: Identities, sides: Array, colorless: bool
) -> Cues:
    signs, best = _pair_cues(found), found.best
    trails = np.where(found.of_cell[..., None], signs, -np.inf).max(1)[found.pairs.cell] - signs
    numbers, bare = found.pairs.numbers[best], found.condition[:, Condition.WHOLE] + 0.01
    likeness = np.column_stack([signs[best, 2:], np.arcsinh(found.color_fits[best])])
    doubt = np.log(-np.expm1(found.odds[best].clip(max=0)) + 1e-6)
    # A stranger's carpet shows in all cells at once, and a covered cell in one alone.
    of_face = [*np.average(likeness[:, [0, 2, 6]], 0, bare), 1 / len(best), colorless]
    cells = [ring.cells, grid.scores.ravel(), np.log(found.condition + 1e-3), _shape_cues(grid)]
    cells += [likeness, numbers[:, LEFTOVER.start], doubt, trails[best, 2:5].sum(1)]
    cells += [np.tile(of_face, (len(best), 1))]
    cells += [share_cues(look, grid, found.pairs.squares_xy[best]), found.pairs.foreign[best]]
    floats = (part.astype(np.float32) for part in (sides, np.column_stack(cells), trails))
    return Cues(*floats, found.pairs.cell)  # type: ignore[call-arg]


def gather(
    photo: Pyramid,
    look: Look,
    grid: Grid,
    gallery: Gallery,
    longest: int,
    dropped: Array = _NONE_DROPPED,
) -> Evidence:
    """`longest` is the most cells that the carpet has in a line."""
    ring = Ring(look, grid, picture_box(photo.image_rgb))
    cells_rgb = np.array([photo.straighten(cell, CELL_PIXELS) for cell in grid.cells_xy])
    colorless = is_colorless(cells_rgb, photo.image_rgb)
    found = identify(grayed(cells_rgb), gallery.gray) if colorless else identify(cells_rgb, gallery)
    plan, open_sides = plan_of(photo, grid), grid.open_sides(longest)
    edges, signs = edge_cues(photo, grid, plan, gallery, open_sides), read_sides(strips(plan))
    signs[[side not in open_sides for side in range(4)], 0] = _NEVER
    sides = np.hstack([ring.side_cues(open_sides), edges, dropped, signs])
    cues = _cues(look, grid, ring, found, sides, colorless)
    return Evidence(photo.size_xy, grid, colorless, ring, found, cues, open_edge(edges))
