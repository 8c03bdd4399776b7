"""Looks for an enrolled icon just beyond the face, where the locator may have missed a row.

A cell in the table's own color is easily missed, and what is left is always a legal face.
"""

import numpy as np

from magicfold.models.loader import CELL_PIXELS, embed
from magicfold.models.pixels import UNIT_SQUARE, from_unit_square, transformed
from magicfold.models.regions import Region
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.identify.lineup import detail, lineups
from magicfold.vision.identify.pairs import first_odds
from magicfold.vision.locate.cloths import Look
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.ring import INSIDE

_ONE_CELL_UP = (0, -1)
_SURELY_TABLE = 0.9  # the share of a place; skipping these leaves about one place in a photo


def next_row_likeness(photo: Pyramid, look: Look, grid: Grid, gallery: Gallery) -> float:
    """The `Identity.likeness` of the place beside the face whose symbol is most like an icon's."""
    places = [
        photo.straighten(transformed(edge, UNIT_SQUARE + _ONE_CELL_UP), CELL_PIXELS)
        for side in range(4)
        for edge in map(from_unit_square, grid.along(side))
        if look.regions_at(transformed(edge, INSIDE + _ONE_CELL_UP))[Region.TABLE].mean()
        < _SURELY_TABLE
    ]
    if not places:
        return 0.0
    vectors = embed(np.array(places))
    by_symbol, by_color = gallery.similarity(vectors.symbol, vectors.color)
    nearest = first_odds(by_symbol, by_color).argmax(1)
    place = int(by_symbol[range(len(places)), nearest].argmax())
    (lineup,) = lineups(detail(places[place]), gallery.templates[nearest[place], None])
    return float(by_symbol[place, nearest[place]] + lineup.correlation)
