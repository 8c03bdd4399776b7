"""Cuts the cells out of a photo or a scan of a flat carpet."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from magicfold.box.cell_picture import PRINT_SIDE
from magicfold.errors import MagicfoldError
from magicfold.files.layout_file import MAX_SIDE
from magicfold.models.cues import OUTSIDE
from magicfold.models.loader import embed
from magicfold.models.pixels import UNIT_SQUARE, Array
from magicfold.models.regions import Condition, Region
from magicfold.vision.identify.gallery import shrunk
from magicfold.vision.locate.cloths import Look, locate, look_closely
from magicfold.vision.locate.grid import Grid, cell_name, ideal_corners
from magicfold.vision.photo.pyramid import Pyramid, cell_width
from magicfold.vision.verify.ring import Ring
from magicfold.words import sentences, tr

PICTURE_PIXELS = 192
USUAL_SHAPE = (4, 4)
_FURTHER_LOOKS = ((0.8, 0.0), (1.2, 0.0), (1.0, 0.4), (0.65, 0.0))  # zoom, and twist in radians
_SMALL_CELL = 45  # pixels; the identifier wants 48
_WASHED_OUT = 0.45  # the share of a cell at full brightness in two channels or more
_LEAST_WHOLE = 0.1  # the identifier's probability; under it, a cell earns a warning
_FAINT_ROW = 0.5  # of the usual cell's score
_BARE = 0.975  # of a cell, by the locator, which sees less of a token than there is
# With no layout to say the size: the cloth allowed well beyond a side. A hem counts as some.
_MOST_STRAY = 0.4
# A scan's cells are square to within this ratio; their corners and width miss the even split by at
# most these shares of a cell.
_SCAN_RATIO, _SCAN_OFFSET, _SCAN_STRETCH = 1.12, 0.1, 0.07


@dataclass(frozen=True, eq=False)
class FlatCells:
    """The straightened cells, as they lie in the photo."""

    pictures: Array  # rows × columns × 192 × 192 × 3
    warnings: tuple[str, ...] = ()
    shares_xy: Array | None = None  # each cell's corners, as shares of the photo's sides

    @property
    def shape(self) -> tuple[int, int]:
        return self.pictures.shape[0], self.pictures.shape[1]

    @property
    def listed(self) -> Array:
        """The pictures, row by row."""
        return self.pictures.reshape(-1, *self.pictures.shape[2:])

    @cached_property
    def small(self) -> Array:
        """The pictures, row by row, at the identifier's size."""
        return np.array([shrunk(picture) for picture in self.listed])


def _welded(grid: Grid) -> Array:
    """Each cell's corners, averaged with its neighbours': a flat cloth has no gaps."""
    rows, columns = grid.shape
    total, count = np.zeros((rows + 1, columns + 1, 2)), np.zeros((rows + 1, columns + 1, 1))
    windows = [np.s_[y : y + rows, x : x + columns] for x, y in UNIT_SQUARE.astype(int)]
    for corner, window in enumerate(windows):
        total[window] += grid.corners_xy[:, :, corner]
        count[window] += 1
    return np.stack([(total / count)[window] for window in windows], 2)


def _as_scan(photo: Pyramid, shape: tuple[int, int]) -> Grid | None:
    """The picture split evenly, if that gives square cells."""
    rows, columns = sorted(shape, reverse=bool(photo.size_xy[1] > photo.size_xy[0]))
    cell_xy = photo.size_xy / (columns, rows)
    if cell_xy.max() > _SCAN_RATIO * cell_xy.min():
        return None
    return Grid(ideal_corners(rows, columns) * cell_xy - 0.5, np.ones((rows, columns)))


def _fills(grid: Grid, scan: Grid) -> bool:
    """Whether the cells that were seen are cells of the even split."""
    seen = grid.cells_xy[grid.scores.ravel() > 0]
    width = scan.cell_width
    apart = np.linalg.norm(seen.reshape(-1, 1, 2) - scan.cells_xy.reshape(-1, 2), axis=2).min(1)
    stretch = abs(cell_width(seen) / width - 1)
    return bool(apart.mean() < _SCAN_OFFSET * width and stretch < _SCAN_STRETCH)


def _solid(grid: Grid) -> Grid:
    """A flat carpet has every cell, so a row of gaps or of faint cells is the ground's print."""
    edges = (np.s_[:1], np.s_[-1:], np.s_[:, :1], np.s_[:, -1:])
    means = [grid.scores[edge].mean() for edge in edges]
    if min(grid.shape) < 3 or min(means) > _FAINT_ROW * np.median(grid.scores):
        return grid
    rest = (np.s_[1:], np.s_[:-1], np.s_[:, 1:], np.s_[:, :-1])[np.argmin(means)]
    return _solid(Grid(grid.corners_xy[rest], grid.scores[rest]))


def _attempts(photo: Pyramid) -> Iterator[tuple[Look, Grid]]:
    """Enrollment is done once and has time, so a doubtful grid gets more looks than in a game."""
    located = locate(photo)
    if (best := located.grid) is None:
        return
    yield located.look, _solid(best)
    for zoom, twist in _FURTHER_LOOKS:
        if grid := (located := look_closely(photo, best, zoom=zoom, twist=twist)).grid:
            yield located.look, _solid(grid)
            best = max(best, grid, key=lambda each: each.scores.sum())


def _find(photo: Pyramid, shapes: list[tuple[int, int]], label: str) -> Grid:
    """The grid of one of `shapes`, or of any shape if there are none."""
    seen, cut_off, proposed = None, False, set()
    for look, grid in _attempts(photo):
        seen = seen or grid.shape
        for shape in shapes[:1] or [grid.shape]:
            if (scan := _as_scan(photo, shape)) and grid.scores.size > 1 and _fills(grid, scan):
                return scan
        if sorted(grid.shape) in map(sorted, shapes):
            return grid
        ring = Ring(look, grid, photo.box_xy)
        stray = np.array(
            [side[:, 2, Region.FACE : Region.CARD].sum(1).max() for side in ring.sides]
        )
        near_the_frame = np.array([side[:, -1, OUTSIDE].max() > 0.5 for side in ring.sides])
        runs_off = ring.ends_with_the_frame or bool((stray[near_the_frame] >= _MOST_STRAY).any())
        # A scan may leave next to no margin, which for the game's own size hides nothing.
        is_usual = grid.shape == USUAL_SHAPE and not ring.cells[:, OUTSIDE].any()
        cut_off |= runs_off and not is_usual
        if not (shapes or cut_off) and stray.max() < _MOST_STRAY and grid.scores.all():
            # Any size but the game's own needs two looks that agree.
            if is_usual or (shape := (min(grid.shape), max(grid.shape))) in proposed:
                return grid
            proposed.add(shape)
    advice = tr("Lay it flat and unfolded, with table on every side, and photograph it from above.")
    if seen is None:
        raise MagicfoldError(
            tr("No carpet was found in {label}. {advice}", label=label, advice=advice),
            code="no_carpet",
        )
    if max(seen) > MAX_SIDE:
        busy = tr("The ground in {label} is too busy. Lay the carpet on a plain one.", label=label)
        raise MagicfoldError(busy, code="wrong_grid")
    if cut_off:
        raise MagicfoldError(
            tr("The carpet runs off the frame of {label}. {advice}", label=label, advice=advice),
            code="cut_off",
        )
    shown, *whole = (f"{rows}×{columns}" for rows, columns in (seen, *shapes))
    if whole:
        cause = tr(
            "In {label}, {shown} cells show, but the carpet has {whole}.",
            label=label,
            shown=shown,
            whole=whole[0],
        )
    else:
        cause = tr(
            "In {label}, {shown} cells show, but they are not all of it.", label=label, shown=shown
        )
    raise MagicfoldError(sentences(cause, advice), code="wrong_grid")


def flat_cells(image_rgb: Array, shapes: list[tuple[int, int]], label: str) -> FlatCells:
    """`shapes` are the grids that may show, the whole carpet's first. `label` names the photo."""
    photo = Pyramid(image_rgb)
    grid = _find(photo, shapes, label)
    corners_xy = _welded(grid)
    cells = FlatCells(
        np.array([[photo.straighten(c, PICTURE_PIXELS) for c in row] for row in corners_xy])
    )
    small = cells.small
    # A busy picture can look broken to the identifier, so the locator must see a cover as well.
    bare = Ring(look_closely(photo, grid).look, grid, photo.box_xy).cells[:, Region.FACE]
    whole = np.where(bare < _BARE, embed(small).condition[:, Condition.WHOLE], 1)
    warnings = []
    if whole[worst := int(whole.argmin())] < _LEAST_WHOLE:
        warnings.append(
            tr(
                "In {label}, the cell in {cell_name} seems covered or folded. If it is, enroll "
                "again from a clear photo.",
                label=label,
                cell_name=cell_name(worst, grid.shape[1]),
            )
        )
    if cell_width(corners_xy) < _SMALL_CELL:
        warnings.append(
            tr("The carpet is small in {label}. A closer photo would read better.", label=label)
        )
    if ((small > 252).sum(3) >= 2).mean() > _WASHED_OUT:
        warnings.append(
            tr("The colors are washed out in {label}. Softer light would read better.", label=label)
        )
    return FlatCells(
        cells.pictures, tuple(warnings), (corners_xy.reshape(-1, 4, 2) + 0.5) / photo.size_xy
    )


def sharp_cells(cells: FlatCells, full_rgb: Array) -> list[Array]:
    """The same cells for print, from the photo at full size; none if they would be no sharper."""
    if cells.shares_xy is None:
        return []
    photo = Pyramid(full_rgb)
    corners_xy = cells.shares_xy * photo.size_xy - 0.5
    side = min(PRINT_SIDE, round(cell_width(corners_xy)))
    return [photo.straighten(cell, side) for cell in corners_xy] if side > PICTURE_PIXELS else []
