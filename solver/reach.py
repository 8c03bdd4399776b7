"""What a cloth of a given size can show. Each search runs once, and only when it is needed."""

import threading
from functools import cache, lru_cache

from magicfold.solver import plain_folds
from magicfold.solver.geometry import Shape, shapes
from magicfold.solver.plain_folds import Reached

# Up to this many cells every search takes a few hundredths of a second. Larger cloths are cached
# on disk, and their tucks are searched only on request.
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
    if is_small(cloth):
        return _search_small(cloth)[shape]
    from magicfold.solver import fold_cache

    if (faces := fold_cache.load(cloth, shape, "plain")) is not None:
        return faces
    with _searching:
        if (faces := fold_cache.load(cloth, shape, "plain")) is not None:
            return faces
        everything = _search_large(cloth)
        for each_shape, each in everything.items():
            fold_cache.save(cloth, each_shape, "plain", each)
        return everything[shape]


@cache
def by_tucks_only(cloth: Shape, shape: Shape) -> list[Reached]:
    """The arrangements of this shape that only a tuck can show."""
    from magicfold.solver import fold_cache, tucks

    known = {face.cells for face in by_plain_folds(cloth, shape)}
    if is_small(cloth) or not known:
        return tucks.search(cloth, shape, known)
    with _searching:
        if (faces := fold_cache.load(cloth, shape, "tucks")) is None:
            faces = tucks.search(cloth, shape, known)
            fold_cache.save(cloth, shape, "tucks", faces)
        return faces


_search_small = cache(plain_folds.search)
# Where the cache folder cannot be written, this keeps the search from running once for each shape.
_search_large = lru_cache(maxsize=1)(plain_folds.search)
