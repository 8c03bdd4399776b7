"""What the nets tell apart: the classes of the locator's mask and of a cell's condition."""

from enum import IntEnum


class Region(IntEnum):
    """What a pixel shows."""

    TABLE = 0
    FACE = 1  # a whole cell on top
    SLIVER = 2  # the side of the stack, or under a fifth of a lower cell (M1)
    PARTIAL = 3  # a half cell, a diagonal fold, a row that peeps out
    CARD = 4
    HAND = 5
    TOKEN = 6  # tokens, dice and other small things


class Condition(IntEnum):
    """What a straightened square shows."""

    WHOLE = 0
    COVERED = 1
    BROKEN = 2  # not one whole cell
