"""Looks for an enrolled icon just beyond the face, where the locator may have missed a row.

A cell in the table's own color is easily missed, and what is left is always a legal face.
"""

import numpy as np

from magicfold.models.loader import CELL_PIXELS, embed
from magicfold.models.pixels import UNIT_SQUARE, Array, from_unit_square, transformed
from magicfold.models.regions import Region
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.identify.lineup import detail, lineups
from magicfold.vision.identify.pairs import first_odds
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.ring import Ring

_ONE_CELL_UP = UNIT_SQUARE - (0, 1)
_SOME_CLOTH = 0.05  # the share of a place; most photos have no place with as much


def next_row_likeness(photo: Pyramid, ring: Ring, grid: Grid, gallery: Gallery) -> Array:
    """For each side, how like an icon its most cloth-like place is: 0 to about 2."""
    likeness = np.zeros(4)
    for side, places in enumerate(ring.sides):
        cloth = places[:, -1, Region.FACE : Region.CARD].sum(1)
        if cloth.max() > _SOME_CLOTH:
            edge = from_unit_square(grid.along(side)[cloth.argmax()])
            place = photo.straighten(transformed(edge, _ONE_CELL_UP), CELL_PIXELS)
            by_symbol, by_color = gallery.similarity(*embed(place[None])[:2])
            nearest = first_odds(by_symbol, by_color).argmax()
            (lineup,) = lineups(detail(place), gallery.templates[nearest, None])
            likeness[side] = by_symbol[0, nearest] + lineup.correlation
    return likeness
