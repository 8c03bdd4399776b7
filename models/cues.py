"""What the verifier is told about a face, and the faults that it tells apart.

A face has a row for each side, for each cell, and for each pair of a cell and an icon.
"""

from enum import IntEnum
from typing import NamedTuple

from magicfold.models.pixels import Array
from magicfold.models.regions import Region

# What shows at a point: each `Region`, then cloth beneath something, then the photo's outside.
BENEATH, OUTSIDE, SIGHTS = len(Region), len(Region) + 1, len(Region) + 2
BANDS = 4  # across a side: just inside it, just outside, further out, and the rest of a next row
SIDE_SIGNS = 4  # from the side reader: the cloth goes on, and a fold has slipped by three degrees
DROPPED_CUES = 5  # about a row that was outlined beyond a side, and shows no icon
# See `vision/verify/ring.py` and `edges.py`.
SIDE_CUES = 2 * BANDS * SIGHTS + 11 + DROPPED_CUES + SIDE_SIGNS
CELL_CUES = SIGHTS + 34  # see `vision/verify/evidence.py`
PAIR_CUES = 8  # by how much a pair trails its cell's best in each cue


class Cues(NamedTuple):
    sides: Array
    cells: Array
    pairs: Array
    cell_of: Array  # for each pair


class Fault(IntEnum):
    """Why a grid is not the whole face. In lower case, each name is a retake's reason code."""

    PARTIAL_CELL = 0
    HAND = 1
    CUT_OFF = 2
    CARD_ONLY = 3
    NO_CARPET = 4
    UNKNOWN_CARPET = 5
