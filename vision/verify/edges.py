"""A second witness, which owes nothing to the nets, that each side of a face is the cloth's edge.

The nets call whatever looks like a table the table. So they miss a row under a mat, and a row in
the table's own color. The verifier weighs what the witness says, and cannot overrule a clear sign.
"""

from functools import lru_cache

import cv2
import numpy as np

from magicfold.models.loader import CELL_PIXELS
from magicfold.models.pixels import (
    UNIT_SQUARE,
    Array,
    from_unit_square,
    median,
    transformed,
    turned,
)
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.identify.lineup import detail, lineups, rough_correlations
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.plan import CELL, MARGIN

# Each limit sends back under one in a hundred of the calibration photos that were read right.
_COVERED, _AN_ICON = 0.35, 0.65
_NO_LINE = 0.04
_NEARLY = 0.7  # of a correlation is left where a picture lies a pixel or two off
_BARE = 2.0  # levels of 255: with less detail, a place shows no icon
_NEXT_CELL = UNIT_SQUARE - (0, 1)


def _strangeness(here: Array, elsewhere: Array) -> Array:
    """For each of N looks, how far it lies from all but an eighth of the others."""
    apart = np.vecdot(elsewhere, elsewhere) - 2 * here @ elsewhere.T
    apart.sort()
    far: Array = np.sqrt(np.maximum(apart[:, len(elsewhere) // 8] + np.vecdot(here, here), 0))
    return far


@lru_cache(maxsize=8)
def _past_corners(width: int) -> tuple[Array, Array]:
    """Places in a plan: of each line that the top side may run on in, and of all about those."""
    x = np.r_[3 : 3 + CELL, width - 3 - CELL : width - 3]
    slopes, offsets = np.linspace(-0.09, 0.09, 7)[:, None], np.arange(-6, 5)[:, None, None]
    y = np.rint(MARGIN + offsets + slopes * (x - width / 2)).astype(int)
    return y * width + x, np.arange(8, MARGIN + 16)[:, None] * width + x


def _line_past_corners(level: Array) -> float:
    """How much more than by chance the top side runs on as an edge, for a cell past each corner."""
    level, (lines, about) = cv2.dilate(level, np.ones((2, 1))), _past_corners(level.shape[1])
    return float(level.take(lines).sum(2).max() / (2 * CELL) - level.take(about).mean())


def _other_thing(looks: list[Array], side: int) -> float:
    """Up to 2: how unlike the other sides' table this side's is, yet like that past its corners.

    `looks` has the plan with each side on top.
    """
    own = looks[side]
    table = np.concatenate([looks[side - n][2:8:2, 11:-11:2].reshape(-1, 4) for n in (3, 2, 1)])
    strange = median(_strangeness(own[2:9, 11:-11].reshape(-1, 4), table).reshape(7, -1)).min()
    corners = np.stack([own[3:8, 6:9], own[3:8, -9:-6]], 2).reshape(-1, 4)
    goes_on = median(_strangeness(corners, own[2:8, 11:-11:2].reshape(-1, 4)).reshape(-1, 2)).min()
    return float(min(2, strange / (median(_strangeness(table[::2], table)) + goes_on + 0.1)))


def _cover_signs(plan: Array, sides: list[int]) -> Array:
    """How much each of these sides is like the straight edge of something else than the table."""
    red, green, blue = cv2.split(plan.astype(np.float32) + 10)
    total = red + green + blue
    light, hues = np.log(total), [4 * red / total, 4 * blue / total]
    smooth = [cv2.GaussianBlur(each, (3, 3), 0) for each in (light, *hues)]
    down, across = (
        np.sqrt(sum(cv2.Sobel(each, -1, dx, 1 - dx, scale=1 / 8) ** 2 for each in smooth))
        for dx in (0, 1)
    )
    levels = [
        np.maximum((a - 2 * b) / (a + 2 * b + 0.02), 0) for a, b in ((down, across), (across, down))
    ]
    # Lightness counts for little, since a fold casts a shadow to one side.
    grain = cv2.blur(np.abs(light - cv2.blur(light, (3, 3))), (3, 3))
    look = cv2.merge([0.3 * light, *hues, 2 * np.sqrt(np.abs(grain))])
    look = cv2.resize(look, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
    looks, signs = [turned(look, -side % 4) for side in range(4)], np.zeros((4, 2))
    for side in sides:
        line = _line_past_corners(turned(levels[side % 2], -side % 4))
        signs[side] = line, line * _other_thing(looks, side) if line > _NO_LINE else 0
    return signs


def _icons_beyond(photo: Pyramid, grid: Grid, sides: list[int], gallery: Gallery) -> Array:
    """For each of these sides, the correlation of the likeliest icon with a next cell's place."""
    details, signs = {}, np.zeros(4)
    for side in sides:
        cells_xy = grid.along(side)
        next_xy = transformed(from_unit_square(cells_xy[len(cells_xy) // 2]), _NEXT_CELL)
        seen = detail(photo.straighten(next_xy, CELL_PIXELS))
        if cv2.meanStdDev(seen[8:-8, 8:-8].ravel())[1].item() >= _BARE:
            details[side] = seen
    rough = rough_correlations(np.array([*details.values()]), gallery.templates) if details else ()
    for (side, seen), each in zip(details.items(), rough, strict=True):
        signs[side] = each.max()
        if signs[side] >= _NEARLY * _AN_ICON:
            signs[side] = lineups(seen, gallery.templates[[each.argmax()]])[0].correlation
    return signs


def edge_cues(photo: Pyramid, grid: Grid, plan: Array, gallery: Gallery, sides: list[int]) -> Array:
    """For each of these open sides: a line past its corners, a cover, and an icon."""
    icons = _icons_beyond(photo, grid, sides, gallery)
    return np.column_stack([_cover_signs(plan, sides), icons])


def open_edge(cues: Array) -> str | None:
    """The reason code, where the witness is so sure that no net may overrule it."""
    _, cover, icon = cues.max(0)
    return "unclear_edge" if icon > _AN_ICON else "hand" if cover > _COVERED else None
