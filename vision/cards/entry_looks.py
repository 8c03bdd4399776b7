"""What each entry of a card, or each cell of a carpet, looks like: its figure and its color."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from magicfold.art.carpet import Carpet
from magicfold.models import card_nets
from magicfold.models.card_maps import ENTRY_PIXELS, ENTRY_ROOM, MASK_PIXELS, symbol_square
from magicfold.models.pixels import UNIT_SQUARE, Array, from_unit_square, transformed, turned
from magicfold.vision.photo.pyramid import Pyramid

_WITH_ROOM = (UNIT_SQUARE - 0.5) * ENTRY_ROOM + 0.5
_SUREST_PIXELS = 0.8  # of the color mask's highest value


@dataclass(frozen=True, eq=False)
class Looks:
    """For N entries: the odds of each `Shows` and `Carrier`, the color, and symbol vectors."""

    shows: Array
    carrier: Array
    color_rgb: Array
    symbol: Array  # N × turns × vector


def _color(picture_rgb: Array, mask: Array) -> Array:
    small = cv2.resize(picture_rgb, (MASK_PIXELS, MASK_PIXELS), interpolation=cv2.INTER_AREA)
    median: Array = np.median(small[mask >= _SUREST_PIXELS * mask.max()], axis=0)
    return median


def looks_of(entries: Sequence[tuple[Pyramid, Array]], turns: int) -> Looks:
    """For entries with these corners. Each symbol is cut out closely, and seen in some turns."""
    wide_xy = [transformed(from_unit_square(corners_xy), _WITH_ROOM) for _, corners_xy in entries]
    photos = [photo for photo, _ in entries]
    wide = [p.straighten(xy, ENTRY_PIXELS) for p, xy in zip(photos, wide_xy, strict=True)]
    first = card_nets.look_at_entries(np.array(wide))
    close = []
    for photo, corners_xy, mask in zip(photos, wide_xy, first.masks[:, 0], strict=True):
        middle, side = symbol_square(mask * (mask > 0.15))
        square = transformed(from_unit_square(corners_xy), middle + (UNIT_SQUARE - 0.5) * side)
        picture = photo.straighten(square, ENTRY_PIXELS)
        close += [turned(picture, turn) for turn in range(turns)]
    symbol = card_nets.look_at_entries(np.array(close)).symbol.reshape(len(entries), turns, -1)
    colors = np.array(list(map(_color, wide, first.masks[:, 1])))
    return Looks(first.shows, first.carrier, colors, symbol)


@dataclass(frozen=True, eq=False)
class CarpetLooks:
    """A carpet's symbols and colors, in its layout's order."""

    symbols: list[Array]  # for each: cells × 8 turns × vector
    colors_rgb: Array


@lru_cache(maxsize=8)
def carpet_looks(carpet: Carpet) -> CarpetLooks:
    layout, icons = carpet.layout, sorted(set(carpet.layout.icons))
    photos = [Pyramid(carpet.picture(icon).image_rgb) for icon in icons]
    cells = looks_of([(photo, UNIT_SQUARE * photo.size_xy - 0.5) for photo in photos], 8)
    symbols = [cells.symbol[[icon.symbol == name for icon in icons]] for name in layout.symbols]
    colors = [cells.color_rgb[[icon.color == name for icon in icons]] for name in layout.colors]
    return CarpetLooks(symbols, np.array([np.median(each, axis=0) for each in colors]))
