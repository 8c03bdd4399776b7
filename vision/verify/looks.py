"""Chooses what to measure of a cloth: which of its rows, and whether a second look."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from magicfold.models.cues import DROPPED_CUES
from magicfold.models.measures import LINEUP, SYMBOL
from magicfold.models.pixels import Array
from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.locate.cloths import Located, Look, look_closely
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.evidence import Evidence, NoFace, gather, no_face

_IN_DOUBT = (0.5, 0.996)  # outside these, a second look seldom changes the answer
_ZOOM = 1.25
_NO_ICON, _ICONS = 0.56, 0.7  # correlations with the likeliest picture: of each cell, and the mean


class Shortened(NamedTuple):
    grid: Grid
    dropped: Array  # for each side, what the verifier hears of the row that lay beyond it


def without_spare_row(evidence: Evidence) -> Shortened | None:
    """The grid without an edge row that shows no icon.

    The locator knows no icons, so it can take a stain, or a card under the fold, for more cells.
    """
    grid, found = evidence.grid, evidence.identities
    likeness = found.pairs.numbers[found.best]
    for side in range(4):
        row = grid.is_along(side)
        if row.all() or likeness[row, LINEUP].max() > _NO_ICON:
            continue
        if likeness[~row, LINEUP].mean() > _ICONS:
            scores, dropped = grid.scores.ravel()[row], np.zeros((4, DROPPED_CUES))
            dropped[side] = 1, scores.max(), scores.min(), *likeness[row].max(0)[[SYMBOL, LINEUP]]
            return Shortened(grid.short_of(side), dropped)
    return None


def _likeliest(photo: Pyramid, look: Look, grid: Grid, gallery: Gallery, longest: int) -> Evidence:
    """Of the grid as it was located, or without a spare row."""
    full = gather(photo, look, grid, gallery, longest)
    if full.whole > _IN_DOUBT[1] or not (short := without_spare_row(full)):
        return full
    less = gather(photo, look, short.grid, gallery, longest, short.dropped)
    return less if less.whole > max(full.whole, _IN_DOUBT[0]) else full


def examine(
    photo: Pyramid,
    cloth: Located,
    gallery: Gallery,
    longest: int,
    *,
    look: Callable[..., Located] = look_closely,
) -> Evidence | NoFace:
    """A face that may not be whole gets a closer `look`, which must find as many cells."""
    if cloth.grid is None:
        return no_face(cloth.look, photo)
    first = _likeliest(photo, cloth.look, cloth.grid, gallery, longest)
    first.has_rival, cells = bool(cloth.rivals), first.grid.scores.size
    if _IN_DOUBT[0] < first.whole < _IN_DOUBT[1]:
        closer, first.is_disputed = look(photo, first.grid, zoom=_ZOOM), True
        if closer.grid and closer.grid.scores.size >= cells:
            second = _likeliest(photo, closer.look, closer.grid, gallery, longest)
            if second.grid.scores.size == cells:
                first.is_disputed, first.whole_again = False, second.whole
    return first
