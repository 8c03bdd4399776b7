"""The faces that only a tuck can show (M9)."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from itertools import islice, product

from magicfold.solver.folding.geometry import (
    Shape,
    arrangement,
    crease_patterns,
    folded_lines,
    images,
    short_first,
    turnings,
)
from magicfold.solver.folding.layer_order import Creasing, Order
from magicfold.solver.folding.plain_folds import Reached

Pattern = tuple[int, ...]

# A lesson takes the easiest of a face's layer orders. One is enough to prove the face.
_ORDERS_PER_TOP = 4


def search(cloth: Shape, shape: Shape, known: Collection[bytes]) -> list[Reached]:
    """What some flat state shows in this shape, but for the known. Each stands for its `images`."""
    found: dict[bytes, int] = {}

    def is_new(tops: bytes, *, lying: Shape, layers: int) -> bool:
        cells = arrangement(tops, lying)
        return cells not in known and found.get(cells, layers + 1) > layers

    for ys, xs in _patterns_of(cloth, shape):
        if not _is_first_of_its_kind(ys, xs):
            continue
        creasing = Creasing(ys, xs)
        layers = max(map(len, creasing.stacks))
        wanted = partial(is_new, lying=creasing.shape, layers=layers)
        if not any(map(wanted, map(bytes, product(*creasing.stacks)))):
            continue
        for tops, order in creasing.tops(creasing.stacks, wanted):
            if next(creasing.completions(order), None) is not None:
                cells = arrangement(tops, creasing.shape)
                found |= dict.fromkeys(images(cloth, cells, shape), layers)
    firsts = {min(images(cloth, cells, shape)) for cells in found}
    return [Reached(cells, None, found[cells], 0) for cells in sorted(firsts)]


def states_showing(
    cloth: Shape, shape: Shape, choices: Sequence[Collection[int]]
) -> Iterator[tuple[Pattern, Pattern, bytes, Order]]:
    """Flat states, tucked or not, whose top has one of the chosen cells at each position.

    The positions are those of `shape`, short side first, in any turn or mirror. Each state is its
    row and column patterns, its top cells and its layer order. The least creased come first.
    """
    for ys, xs in sorted(_patterns_of(cloth, shape), key=_crease_count):
        width, creasing = max(xs) + 1, None
        for turning in turnings((max(ys) + 1, width)):
            fitting: list[list[int]] = [[] for _ in turning]
            for place, cells in zip(turning, choices, strict=True):
                fitting[place] = [
                    cell
                    for cell in cells
                    if ys[cell // cloth[1]] * width + xs[cell % cloth[1]] == place
                ]
                if not fitting[place]:
                    break
            else:
                creasing = creasing or Creasing(ys, xs)
                for tops, order in creasing.tops(fitting):
                    for whole in islice(creasing.completions(order), _ORDERS_PER_TOP):
                        yield ys, xs, tops, whole


def _patterns_of(cloth: Shape, shape: Shape) -> Iterator[tuple[Pattern, Pattern]]:
    """Every choice of folded lines that leaves this shape, either way round."""
    for ys in _patterns(cloth[0]):
        for xs in _patterns(cloth[1]):
            if short_first((max(ys) + 1, max(xs) + 1)) == shape:
                yield ys, xs


def _crease_count(patterns: tuple[Pattern, Pattern]) -> int:
    return sum(sum(folded_lines(places)) for places in patterns)


@cache
def _patterns(size: int) -> tuple[Pattern, ...]:
    return tuple(crease_patterns(size))


def _is_first_of_its_kind(ys: Pattern, xs: Pattern) -> bool:
    """Of patterns that are mirror images on the flat cloth, one can stand for all."""
    rows, columns = folded_lines(ys), folded_lines(xs)
    if rows > rows[::-1] or columns > columns[::-1]:
        return False
    return len(rows) != len(columns) or rows <= columns
