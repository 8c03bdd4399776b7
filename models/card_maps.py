"""What the nets that see spell cards are given, and what their outputs mean."""

from enum import IntEnum

import numpy as np

from magicfold.models.pixels import UNIT_SQUARE, Array

# The card finder gives the first ten channels of `models.quads`, for cards in place of cells.
# It knows cards whose short side is this many pixels long.
FINDER_SIDES = (15, 80)

# The card surveyor sees one card, long side up, about where `SURVEYED_XY` has its corners.
SURVEY_SIZE = (128, 160)
SURVEY_MARGIN = 14
SURVEYED_XY = UNIT_SQUARE * (np.array(SURVEY_SIZE) - 2 * SURVEY_MARGIN) + SURVEY_MARGIN - 0.5
# Its channels, at a quarter of that size. The first four are probabilities.
ENTRY, CLOUD, ON_CARD, COVERED = range(4)
ENTRY_OFFSET, ENTRY_SIZE = slice(4, 6), slice(6, 8)  # in `SURVEY_UNIT`s; the log of 4 such
TO_SIDE = slice(8, 10)  # to the nearer upright side in x, and the nearer level one in y
SURVEY_UNIT = 8.0  # pixels

# The entry reader sees an entry or a cell with some room around it, and then its symbol alone.
ENTRY_PIXELS, MASK_PIXELS = 48, 24
ENTRY_ROOM = 1.15
_SYMBOL_ROOM = 3.7  # times the root mean square of the symbol's reach from its middle

# The card comparer sees two aligned pictures of this size, edge to edge.
COMPARED_SIZE = (96, 128)


class Shows(IntEnum):
    """What the figure of an entry is."""

    SYMBOL = 0
    NOTHING = 1  # a lone color
    WILD = 2


class Carrier(IntEnum):
    """What holds an entry's color."""

    NONE = 0
    GROUND = 1
    INK = 2


def symbol_square(mask: Array) -> tuple[Array, float]:
    """The middle and side of the square in which a symbol is compared, as shares of its mask."""
    line = (np.arange(len(mask)) + 0.5) / len(mask)
    weights = np.array([mask.sum(0), mask.sum(1)], float) + 1e-6
    weights /= weights.sum(1, keepdims=True)
    middle = weights @ line
    reach = np.sqrt((weights * (line - middle[:, None]) ** 2).sum())
    return middle, float(np.clip(_SYMBOL_ROOM * reach, 0.3, 1.3))
