"""What a cloth of a given size can show. Each search runs once, and only when it is needed."""

import threading
from functools import cache, lru_cache

from magicfold.solver.folding import fold_cache, plain_folds
from magicfold.solver.folding.geometry import Shape, shapes
from magicfold.solver.folding.plain_folds import Reached

# Up to this many cells every search takes a few hundredths of a second. The tucks of larger cloths
# are searched only on request, and cached on disk as all plain folds are.
SMALL_CLOTH_CELLS = 16

# A server's threads should wait for one search of a large cloth, not each start their own.
_searching = threading.RLock()


def is_small(cloth: Shape) -> bool:
    return cloth[0] * cloth[1] <= SMALL_CLOTH_CELLS


@cache
def by_plain_folds(cloth: Shape, shape: Shape) -> list[Reached]:
    """The arrangements of this shape, short side first, that plain folds can show."""
    if shape not in shapes(cloth):
        return []
    if (faces := fold_cache.load(cloth, shape, "plain")) is not None:
        return faces
    with _searching:
        if (faces := fold_cache.load(cloth, shape, "plain")) is not None:
            return faces
        everything = _search(cloth)
        for each_shape, each in everything.items():
            fold_cache.save(cloth, each_shape, "plain", each)
        return everything[shape]


@cache
def by_tucks_only(cloth: Shape, shape: Shape) -> list[Reached]:
    """The arrangements of this shape that only a tuck can show."""
    from magicfold.solver.folding import tucks

    known = {face.cells for face in by_plain_folds(cloth, shape)}
    if is_small(cloth) or not known:
        return tucks.search(cloth, shape, known)
    with _searching:
        if (faces := fold_cache.load(cloth, shape, "tucks")) is None:
            faces = tucks.search(cloth, shape, known)
            fold_cache.save(cloth, shape, "tucks", faces)
        return faces


# Where the cache folder cannot be written, this keeps the search from running once for each shape.
_search = lru_cache(maxsize=1)(plain_folds.search)
