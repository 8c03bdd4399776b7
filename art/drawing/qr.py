"""A QR code as a shape."""

import itertools

import segno

from magicfold.art.drawing.shapes import Group, Shape, place, rect


def qr_square(text: str, side: float) -> Group:
    """With its top left corner at the origin. It needs a light margin around it."""
    modules = segno.make(text, error="m", micro=False).matrix
    bars = []
    for y, row in enumerate(modules):
        x = 0
        for dark, run in itertools.groupby(row):
            length = len(list(run))
            if dark:
                bars.append(rect(x, y, length, 1))
            x += length
    return place(Shape("".join(bars), "#000000"), 0, 0, side / len(modules))
