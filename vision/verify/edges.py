"""A second witness, which owes nothing to the nets, that each side of a face is the cloth's edge.

The nets call whatever looks like a table the table. So they miss a row under a mat, and a row in
the table's own color. The verifier weighs what the witness says, and cannot overrule a clear sign.
"""

import cv2
import numpy as np

from magicfold.models.loader import CELL_PIXELS
from magicfold.models.pixels import (
    UNIT_SQUARE,
    Array,
    from_unit_square,
    scaling,
    transformed,
    translation,
)
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.identify.lineup import detail, lineups
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid

# Each limit sends back under one in a hundred of the calibration photos that were read right.
_COVERED, _AN_ICON = 0.35, 0.65
_NO_LINE = 0.04
_NEARLY = 0.7  # of a correlation is left where a picture lies a pixel or two off
_CELL, _MARGIN = 24, 30  # pixels of the plan, in which the face lies square
_BARE = 2.0  # levels of 255: with less detail, a place shows no icon


def _strangeness(here: Array, elsewhere: Array) -> Array:
    """For each pixel, how far its look lies from all but an eighth of the others'."""
    flat, known = here.reshape(-1, 4), elsewhere.reshape(-1, 4)
    apart = (flat**2).sum(1)[:, None] + (known**2).sum(1) - 2 * flat @ known.T
    few = len(known) // 8
    far: Array = np.sqrt(np.partition(apart, few, 1)[:, few].clip(0))
    return far.reshape(here.shape[:-1])


def _line_past_corners(across: Array, along: Array) -> float:
    """How much more than by chance the top side runs on as an edge, for a cell past each corner."""
    level = ((across - 2 * along) / (across + 2 * along + 0.02)).clip(0)
    level, width = cv2.dilate(level, np.ones((2, 1))), level.shape[1]
    x = np.r_[3 : 3 + _CELL, width - 3 - _CELL : width - 3]
    slopes, offsets = np.linspace(-0.09, 0.09, 7)[:, None], np.arange(-6, 5)[:, None, None]
    y = np.rint(_MARGIN + offsets + slopes * (x - width / 2)).astype(int)
    return float(level[y, x].mean(2).max() - level[8 : _MARGIN + 16, x].mean())


def _other_thing(looks: Array, side: int) -> float:
    """Up to 2: how unlike the other sides' table this side's is, yet like that past its corners."""
    turns = [np.rot90(looks, side + turn) for turn in range(4)]
    beyond, own = turns[0][2:9, 11:-11], turns[0][2:8, 11:-11:2]
    table = np.concatenate([turn[2:8:2, 11:-11:2].reshape(-1, 4) for turn in turns[1:]])
    strange = np.median(_strangeness(beyond, table), 0).min()
    goes_on = min(np.median(_strangeness(turns[0][3:8, x], own)) for x in np.s_[6:9, -9:-6])
    return float(min(2, strange / (np.median(_strangeness(table[::2], table)) + goes_on + 0.1)))


def _cover_signs(photo: Pyramid, grid: Grid, sides: list[int]) -> Array:
    """How much each of these sides is like the straight edge of something else than the table."""
    matrix = translation(np.full(2, _MARGIN - 0.5)) @ scaling(_CELL) @ grid.from_above()
    height, width = (_CELL * cells + 2 * _MARGIN for cells in grid.shape)
    plan = photo.view(matrix, (width, height))
    red, green, blue = cv2.split(plan.astype(np.float32) + 10)
    total = red + green + blue
    light, hues = np.log(total), [4 * red / total, 4 * blue / total]
    smooth = [cv2.GaussianBlur(each, (3, 3), 0) for each in (light, *hues)]
    slopes = [
        np.sqrt(sum(cv2.Sobel(each, -1, dx, 1 - dx, scale=1 / 8) ** 2 for each in smooth))
        for dx in (0, 1)
    ]
    # Lightness counts for little, since a fold casts a shadow to one side.
    grain = cv2.blur(np.abs(light - cv2.blur(light, (3, 3))), (3, 3))
    looks = cv2.merge([0.3 * light, *hues, 2 * np.sqrt(np.abs(grain))])
    looks = cv2.resize(looks, (width // 3, height // 3), interpolation=cv2.INTER_AREA)
    signs = np.zeros((4, 2))
    for side in sides:
        line = _line_past_corners(*(np.rot90(slopes[n % 2], side) for n in (side, side + 1)))
        signs[side] = line, line * _other_thing(looks, side) if line > _NO_LINE else 0
    return signs


def _icon_beyond(photo: Pyramid, cells_xy: Array, gallery: Gallery) -> float:
    """The correlation of the carpet's likeliest icon with the place of a next cell."""
    next_xy = transformed(from_unit_square(cells_xy[len(cells_xy) // 2]), UNIT_SQUARE - (0, 1))
    seen = detail(photo.straighten(next_xy, CELL_PIXELS))
    if seen[8:-8, 8:-8].std() < _BARE:
        return 0.0
    rough = [each.correlation for each in lineups(seen, gallery.templates, step=3)]
    if max(rough) < _NEARLY * _AN_ICON:
        return max(rough)
    return lineups(seen, gallery.templates[[np.argmax(rough)]])[0].correlation


def edge_cues(photo: Pyramid, grid: Grid, gallery: Gallery, longest: int) -> Array:
    """For each side where the cloth could go on: a line past its corners, a cover, and an icon."""
    sides = [side for side in range(4) if grid.shape[side % 2] < longest]
    icons = [_icon_beyond(photo, grid.along(n), gallery) if n in sides else 0 for n in range(4)]
    return np.column_stack([_cover_signs(photo, grid, sides), icons])


def open_edge(cues: Array) -> str | None:
    """The reason code, where the witness is so sure that no net may overrule it."""
    _, cover, icon = cues.max(0)
    return "unclear_edge" if icon > _AN_ICON else "hand" if cover > _COVERED else None
