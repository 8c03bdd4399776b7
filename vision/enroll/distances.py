"""How alike the cells of one flat carpet are, by color and by symbol."""

from dataclasses import dataclass

import numpy as np
from skimage.color import deltaE_ciede2000, rgb2lab

from magicfold.models.pixels import Array
from magicfold.vision.enroll.flat import FlatCells
from magicfold.vision.identify.gallery import embed_turns, grounds

_CLEARLY_ANOTHER_COLOR = 25.0  # CIEDE2000


@dataclass(frozen=True, eq=False)
class CellDistances:
    """Distances between cells (row by row), from 0 for the same to about 1 for unrelated."""

    color: Array
    symbol: Array
    grounds_rgb: Array  # each cell's background color
    learned_color: Array  # by the identifier alone, which a symbol that fills its cell cannot fool


def cell_distances(cells: FlatCells) -> CellDistances:
    small = cells.small
    symbol, color = embed_turns(small)
    by_symbol = np.einsum("asv,btv->abst", symbol, symbol).max(3).mean(2)
    by_color = np.einsum("asv,btv->abst", color, color).max(3).mean(2)
    grounds_rgb = grounds(small)
    lab = rgb2lab(grounds_rgb / 255)
    # Light falls unevenly on a cloth, so lightness counts half.
    first, second = np.broadcast_arrays(lab[:, None], lab)
    measured = deltaE_ciede2000(first, second, kL=2) / _CLEARLY_ANOTHER_COLOR
    learned = (1 - (by_color + by_color.T) / 2).clip(0)
    color_distance = (learned + np.minimum(measured, 1)) / 2
    symbol_distance = 1 - (by_symbol + by_symbol.T) / 2
    return CellDistances(color_distance, symbol_distance.clip(0), grounds_rgb, learned)
