"""What each entry of a card, or each cell of a carpet, looks like: its figure and its color."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from magicfold.box.carpet import Carpet
from magicfold.models import card_nets
from magicfold.models.card_maps import ENTRY_PIXELS, ENTRY_ROOM, MASK_PIXELS, Shows, symbol_square
from magicfold.models.pixels import UNIT_SQUARE, Array, from_unit_square, transformed, turned
from magicfold.vision.photo.pyramid import Pyramid

_PLAIN_CONTRAST, _MOST_STRETCH = 24.0, 3.5
_MOST_CAST, _MOST_BRIGHTENING = 1.45, 1.6
_MAY_BE_BLANK = 0.15
_SAME_PAPER = 18  # of 255
_LINE = np.abs(np.linspace(-0.5, 0.5, ENTRY_PIXELS))
_REACH, _BEYOND = np.hypot(_LINE, _LINE[:, None]), np.maximum(_LINE, _LINE[:, None]) > 0.47
_SUREST_PIXELS = 0.8  # of the color mask's highest value


class EntryPlace(NamedTuple):
    """Where an entry lies in a photo, and the gains that undo that photo's light."""

    photo: Pyramid
    corners_xy: Array
    gains: Array


@dataclass(frozen=True, eq=False)
class Looks:
    """For N entries: the odds of each `Shows` and `Carrier`, the color, and symbol vectors."""

    shows: Array
    carrier: Array
    color_rgb: Array
    ink_rgb: Array  # of the symbol itself
    bare: Array  # whether the symbol stands on the card's own paper
    symbol: Array  # N × turns × vector
    palette: Array  # N × 3 × RGB: the mean color of the symbol, of the middle and around that


def _color(picture_rgb: Array, mask: Array) -> Array:
    small = cv2.resize(picture_rgb, (MASK_PIXELS, MASK_PIXELS), interpolation=cv2.INTER_AREA)
    median: Array = np.median(small[mask >= _SUREST_PIXELS * mask.max()], axis=0)
    return median


def _ink(picture_rgb: Array, mask: Array) -> tuple[Array, bool]:
    """The color of a symbol, and whether its ground goes on beyond the entry."""
    mask = cv2.resize(mask / mask.max(), (ENTRY_PIXELS, ENTRY_PIXELS))
    around = (_REACH < 0.4) & (mask <= max(0.15, np.percentile(mask[_REACH < 0.4], 15)))
    ground, inked = np.median(picture_rgb[around], axis=0), picture_rgb[mask > 0.5 * mask.max()]
    strength = np.abs(inked - ground).sum(1)
    ink = np.median(inked[strength >= 0.6 * np.percentile(strength, 80)], axis=0)
    paper = np.median(picture_rgb[_BEYOND], axis=0)
    to_ground, to_ink = (np.abs(paper - color).max() for color in (ground, ink))
    # A round symbol may have been taken for a tile, and the paper in its hollow for the symbol.
    return ground if to_ink < min(to_ground, _SAME_PAPER) else ink, bool(to_ground < _SAME_PAPER)


def _palette(picture_rgb: Array, mask: Array) -> Array:
    inked = cv2.resize(mask, (ENTRY_PIXELS, ENTRY_PIXELS)) ** 2 + 0.02 * (_REACH < 0.2)
    parts = np.array([inked, _REACH < 0.25, (_REACH > 0.25) & (_REACH < 0.38)])
    means: Array = np.tensordot(parts, picture_rgb, 2) / parts.sum((1, 2))[:, None]
    return means


def _stretched(picture_rgb: Array) -> Array:
    """With more contrast if its middle has little, as where gold is printed on yellow."""
    middle = picture_rgb[10:-10, 10:-10].reshape(-1, 3)
    gain = np.clip(_PLAIN_CONTRAST / (middle.std(0).max() + 1e-3), 1, _MOST_STRETCH)
    mean = middle.mean(0)
    level = mean + (128 - mean) * (1 - 1 / gain) / 2
    stretched: Array = np.clip((picture_rgb - mean) * gain + level, 0, 255).astype(np.uint8)
    return stretched


def white_balance(cards_rgb: Array) -> Array:
    """Gains that make the brightest of some cards white: a border, a cloud or the paper."""
    white = np.percentile(cards_rgb.reshape(-1, 3), 98, axis=0) + 1
    cast = np.clip(white.max() / white, 1, _MOST_CAST)
    gains: Array = cast * np.clip(240 / white.max(), 1, _MOST_BRIGHTENING)
    return gains


def looks_of(entries: Sequence[EntryPlace], turns: int, zooms: Sequence[float] = (1,)) -> Looks:
    """Each entry is seen whole. Then its symbol is cut out closely, and seen in some turns."""

    def view(entry: EntryPlace, square: Array) -> Array:
        within_room = (square - 0.5) * ENTRY_ROOM + 0.5
        corners_xy = transformed(from_unit_square(entry.corners_xy), within_room)
        picture = entry.photo.straighten(corners_xy, ENTRY_PIXELS)
        return cv2.transform(picture, np.diag(entry.gains))

    wide = np.array([view(entry, UNIT_SQUARE) for entry in entries])
    first = card_nets.look_at_entries(wide)
    masks = first.masks[:, 0]
    if (blank := first.shows[:, Shows.NOTHING] > _MAY_BE_BLANK).any():
        stretched = np.array(list(map(_stretched, wide[blank])))
        masks[blank] = card_nets.look_at_entries(stretched).masks[:, 0]
    close = []
    for entry, mask in zip(entries, masks, strict=True):
        middle, side = symbol_square(mask * (mask > 0.3 * mask.max()))
        for zoom in zooms:
            picture = _stretched(view(entry, middle + (UNIT_SQUARE - 0.5) * side * zoom))
            close += [turned(picture, turn) for turn in range(turns)]
    symbol = card_nets.look_at_entries(np.array(close)).symbol
    symbol = symbol.reshape(len(entries), turns * len(zooms), -1)
    colors = np.array(list(map(_color, wide, first.masks[:, 1])))
    inks, bare = map(np.array, zip(*map(_ink, wide, masks), strict=True))
    palette = np.array(list(map(_palette, wide, masks)))
    return Looks(first.shows, first.carrier, colors, inks, bare, symbol, palette)


@dataclass(frozen=True, eq=False)
class CarpetLooks:
    """A carpet's symbols and colors, in its layout's order."""

    symbols: list[Array]  # for each: cells × views × vector
    colors_rgb: Array


@lru_cache(maxsize=8)
def carpet_looks(carpet: Carpet) -> CarpetLooks:
    layout, icons = carpet.layout, sorted(set(carpet.layout.icons))
    photos = [Pyramid(carpet.picture(icon).image_rgb) for icon in icons]
    places = [EntryPlace(photo, UNIT_SQUARE * photo.size_xy - 0.5, np.ones(3)) for photo in photos]
    cells = looks_of(places, 8, (1, 0.7))  # a plate beneath a symbol may be taken for a part of it
    symbols = [cells.symbol[[icon.symbol == name for icon in icons]] for name in layout.symbols]
    colors = [cells.color_rgb[[icon.color == name for icon in icons]] for name in layout.colors]
    return CarpetLooks(symbols, np.array([np.median(each, axis=0) for each in colors]))
