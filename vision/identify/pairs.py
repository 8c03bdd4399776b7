"""Pairs each cell of a face with the few icons that it may be, and measures every pair."""

from dataclasses import dataclass

import numpy as np

from magicfold.models.loader import Embedding
from magicfold.models.pixels import Array
from magicfold.vision.identify.closeup import compare
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.identify.lineup import detail, lineups

# Log odds for one unit of the identifier's symbol and color similarity, when they stand alone.
_SYMBOL_WEIGHT, _COLOR_WEIGHT = 29.0, 17.8
# An icon further behind the first than this, or after this many, is out of contention.
_FAR_BEHIND, _MOST_CONTENDERS = 13.0, 5


@dataclass(frozen=True, eq=False)
class Pairs:
    """Arrays with a row for each pair, as `models.measures` describes; cell by cell."""

    cell: Array
    icon: Array  # a place in the gallery's icons
    numbers: Array
    swatches: Array
    squares_xy: Array  # this and the next are a `Closeup`'s
    foreign: Array


def first_odds(by_symbol: Array, by_color: Array) -> Array:
    """The identifier's log odds for cells × pictures, less those of each cell's best."""
    odds = _SYMBOL_WEIGHT * by_symbol + _COLOR_WEIGHT * by_color
    behind: Array = odds - odds.max(1, keepdims=True)
    return behind


def pair_up(cells_rgb: Array, vectors: Embedding, gallery: Gallery) -> Pairs:
    """`cells_rgb` holds the 48-pixel cells of one face, and `vectors` their embeddings."""
    by_symbol, by_color = gallery.similarity(vectors.symbol, vectors.color)
    by_picture = first_odds(by_symbol, by_color)
    # For each cell and icon, the picture of that icon that is most like the cell.
    owns = gallery.icon_of == np.arange(len(gallery.icons))[:, None]
    nearest = np.where(owns, by_picture[:, None], -np.inf).argmax(2)
    odds = np.take_along_axis(by_picture, nearest, 1)
    ranked = np.argsort(-odds)[:, :_MOST_CONTENDERS]
    cell, rank = np.nonzero(np.take_along_axis(odds, ranked, 1) > -_FAR_BEHIND)
    icon = ranked[cell, rank]
    picture, details = nearest[cell, icon], np.array([detail(each) for each in cells_rgb])
    lined_up = [
        lineup
        for number, seen in enumerate(details)
        for lineup in lineups(seen, gallery.templates[picture[cell == number]])
    ]
    close = compare(cells_rgb, details, cell, gallery.pictures[picture], lined_up)
    alike = by_symbol[cell, picture], by_color[cell, picture], [e.correlation for e in lined_up]
    numbers = np.column_stack([*alike, close.leftovers, gallery.grounds[picture]])
    measures = numbers.astype(np.float32), close.swatches.astype(np.float32)
    return Pairs(cell, icon, *measures, close.squares_xy, close.foreign)
