"""A face that may be whole has its sides checked, and if in doubt gets a second, closer look."""

from dataclasses import replace

from magicfold.vision.identify.gallery import Gallery
from magicfold.vision.locate.cloths import Located, look_closely
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.edges import goes_on, is_covered
from magicfold.vision.verify.evidence import Evidence, NoFace, gather

_IN_DOUBT = (0.3, 0.95)  # outside these, a second look seldom changes the answer
_ZOOM = 1.25
_OTHER_CELLS = 0.3  # stands for a second look that finds more or fewer cells


def examine(photo: Pyramid, cloth: Located, gallery: Gallery, longest: int) -> Evidence | NoFace:
    """As `gather`, with the second witness, and a second look where the first leaves doubt."""
    first = gather(photo, cloth, gallery, longest)
    if isinstance(first, NoFace) or first.said.whole <= _IN_DOUBT[0]:
        return first
    sides = [side for side in range(4) if first.grid.shape[side % 2] < longest]
    if goes_on(photo, first.grid, sides, gallery):
        return replace(first, open_edge="unclear_edge")
    if is_covered(photo, first.grid, sides):
        return replace(first, open_edge="hand")
    if first.said.whole >= _IN_DOUBT[1]:
        return first
    closer = look_closely(photo, first.grid, zoom=_ZOOM, flatten=cloth.flattened)
    second = gather(photo, closer, gallery, longest)
    if isinstance(second, NoFace) or second.grid.scores.size != first.grid.scores.size:
        return replace(first, whole_again=_OTHER_CELLS)
    return replace(first, whole_again=second.said.whole)
