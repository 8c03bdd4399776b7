"""What the weigher is told about a pair: one photographed cell, and one icon that it may be.

A pair has a row of numbers, and a row for each of the cell's main colors, its swatches.
"""

import numpy as np

from magicfold.models.pixels import Array

SYMBOL, COLOR = 0, 1  # the identifier's similarities
LINEUP = 2
LEFTOVER = slice(3, 7)  # see `vision/identify/closeup.py`
# The enrolled picture's ground, and that less its namesakes': the light that fell on it alone.
GROUND, OWN_LIGHT = slice(7, 10), slice(10, 13)
NUMBERS = 13

SWATCHES = 4
# A swatch's tones in the cell, and at the same pixels of the enrolled picture. Then follow its
# share of the cell, its distance from the middle, and how much those enrolled pixels vary.
SEEN, ENROLLED = slice(0, 3), slice(3, 6)
SWATCH_NUMBERS = 9


def tones(rgb: Array) -> Array:
    """Colors on a scale where a change of light adds about the same to dark and bright ones."""
    logs: Array = np.log((rgb + 40) / 160)
    return logs
