"""Every face that plain folds reach, and the shortest way to one of them.

A plain fold turns all layers, so only the top and bottom of each stack can ever show again. A
state is therefore the bytes of its top grid followed by those of its bottom grid, and a fold is a
fixed choice of positions from them.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from magicfold.solver.folding.geometry import (
    Move,
    Shape,
    arrangement,
    images,
    mirrorings,
    moves,
    picked,
    short_first,
)


class Reached(NamedTuple):
    """An arrangement of cells that can show, and what it takes.

    `folds` is the fewest plain folds, or None if it needs a tuck. `layers` is the thickest stack
    of the thinnest such way. `ways` counts the sequences of plain folds, of any length, that leave
    it on top.
    """

    cells: bytes
    folds: int | None
    layers: int
    ways: int


class Bundle(NamedTuple):
    """How many of the cloth's rows lie in each row of a folded bundle, and likewise columns."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]

    @classmethod
    def flat(cls, cloth: Shape) -> "Bundle":
        return cls((1,) * cloth[0], (1,) * cloth[1])

    @property
    def shape(self) -> Shape:
        return len(self.rows), len(self.columns)

    @property
    def layers(self) -> int:
        return max(self.rows) * max(self.columns)

    def after(self, move: Move) -> "Bundle":
        old = self.columns if move.sideways else self.rows
        pairs = move.pairs(len(old))
        new = tuple(old[base] + (0 if flap is None else old[flap]) for base, flap in pairs)
        return Bundle(self.rows, new) if move.sideways else Bundle(new, self.columns)


def _flat_state(cloth: Shape) -> bytes:
    return bytes(range(cloth[0] * cloth[1])) * 2


def search(cloth: Shape) -> dict[Shape, list[Reached]]:
    """What plain folds can show, by shape, short side first. Each stands for all its `images`."""
    # For each shape and grid: the fewest folds, the fewest layers with those, and the ways.
    grids: dict[Shape, dict[bytes, list[int]]] = defaultdict(dict)
    for folds, bundle, states in _all_states(cloth):
        known, layers = grids[bundle.shape], bundle.layers
        size = len(bundle.rows) * len(bundle.columns)
        for state, ways in states.items():
            for grid in (state[:size], state[size:]):
                if (old := known.get(grid)) is None:
                    known[grid] = [folds, layers, ways]
                else:
                    old[2] += ways
                    if layers < old[1] and folds == old[0]:
                        old[1] = layers
    upright = {short_first(shape) for shape in grids}
    return {shape: _pooled(cloth, shape, grids) for shape in sorted(upright)}


def _pooled(
    cloth: Shape, shape: Shape, grids: dict[Shape, dict[bytes, list[int]]]
) -> list[Reached]:
    """One entry for all the grids of a shape that are images of each other."""
    pools: dict[bytes, list[list[int]]] = {}
    firsts = []
    for lying in {shape, shape[::-1]}:
        for grid, figures in grids.get(lying, {}).items():
            cells = arrangement(grid, lying)
            if cells not in pools:
                alike = images(cloth, cells, shape)
                pools.update(dict.fromkeys(alike, []))  # noqa: RUF024 (they share one list)
                firsts.append((min(alike), len(alike)))
            pools[cells].append(figures)
    found = []
    for cells, count in sorted(firsts):
        folds, layers, _ = min(pools[cells])
        # Both sides were counted. Swapping "over" for "behind" swaps them, so half are on top.
        ways = sum(figures[2] for figures in pools[cells]) // (2 * count)
        found.append(Reached(cells, folds, layers, ways))
    return found


def _all_states(cloth: Shape) -> Iterator[tuple[int, Bundle, dict[bytes, int]]]:
    """Fold count by fold count: the states of each bundle, with the number of ways to each."""
    yield 0, Bundle.flat(cloth), {_flat_state(cloth): 1}
    level, folds = _folded_once(cloth), 1
    while level:
        following: dict[Bundle, dict[bytes, int]] = defaultdict(lambda: defaultdict(int))
        while level:
            bundle, unmerged = level.popitem()
            states = _merged(unmerged, bundle)
            yield folds, bundle, states
            exits = [(following[after], order) for after, order in _upright_exits(bundle)]
            for state, ways in states.items():
                table = state.ljust(256)
                for target, order in exits:
                    target[order.translate(table)] += ways
        level, folds = following, folds + 1


def _folded_once(cloth: Shape) -> dict[Bundle, dict[bytes, int]]:
    """Of first folds that differ only in how the flat cloth lay, one counts for all."""
    alike = defaultdict(list)
    for move, after, order in _exits(Bundle.flat(cloth)):
        alike[move.depth, move.sideways and cloth[0] != cloth[1]].append((after, order))
    return {
        same[0][0]: {picked(_flat_state(cloth), same[0][1]): len(same)} for same in alike.values()
    }


def _merged(states: dict[bytes, int], bundle: Bundle) -> dict[bytes, int]:
    """Keep one of each set of states that are mirror images, or the same upside down."""
    orders = [order for image, order in _images(bundle) if image == bundle]
    half = len(orders[0]) // 2
    orders += [order[half:] + order[:half] for order in orders]
    merged: dict[bytes, int] = defaultdict(int)
    for state, ways in states.items():
        table = state.ljust(256)
        merged[min([order.translate(table) for order in orders])] += ways
    return merged


@cache
def _images(bundle: Bundle) -> list[tuple[Bundle, bytes]]:
    """The bundle's four mirror images, each with the positions that turn a state into it."""
    images = [Bundle(bundle.rows[::y], bundle.columns[::x]) for y in (1, -1) for x in (1, -1)]
    return [
        (image, order + bytes(len(order) + position for position in order))
        for image, order in zip(images, mirrorings(bundle.shape), strict=True)
    ]


@cache
def _upright_exits(bundle: Bundle) -> list[tuple[Bundle, bytes]]:
    """Each fold, mirrored if need be so that like bundles always lie the same way round."""
    exits = []
    for _, after, order in _exits(bundle):
        image, mirror = min(_images(after))
        exits.append((image, picked(order, mirror)))
    return exits


@cache
def _exits(bundle: Bundle) -> list[tuple[Move, Bundle, bytes]]:
    return [(move, bundle.after(move), _order(bundle.shape, move)) for move in moves(bundle.shape)]


@cache
def _order(shape: Shape, move: Move) -> bytes:
    """The positions in the old state from which the folded state takes its cells."""
    under = shape[0] * shape[1]
    sources = move.sources(shape)
    top = [base if flap is None or move.behind else under + flap for base, flap in sources]
    bottom = [flap if flap is not None and move.behind else under + base for base, flap in sources]
    return bytes(top + bottom)


def route(cloth: Shape, shape: Shape, face: Reached) -> tuple[Move, ...]:
    """The folds that put an arrangement on top, as few and as thin as `search` found.

    Folds over the top are tried before folds behind, which are harder to follow.
    """

    def routes(state: bytes, bundle: Bundle, folds: int) -> Iterator[tuple[Move, ...]]:
        if folds == 0:
            if arrangement(state[: len(face.cells)], bundle.shape) == face.cells:
                yield ()
            return
        table = state.ljust(256)
        for move, after, order in _useful_exits(bundle, shape, folds, face.layers):
            folded = order.translate(table)
            buried = face.cells.translate(None, delete=folded)
            if not buried:
                for rest in routes(folded, after, folds - 1):
                    yield (move, *rest)

    return next(routes(_flat_state(cloth), Bundle.flat(cloth), face.folds or 0))


@cache
def _useful_exits(
    bundle: Bundle, shape: Shape, folds: int, layers: int
) -> list[tuple[Move, Bundle, bytes]]:
    """The folds after which the bundle can still end in this shape, in time and thin enough."""

    def can_end(after: Bundle) -> bool:
        if after.layers > layers:
            return False
        if folds == 1:
            return short_first(after.shape) == shape
        return bool(_useful_exits(after, shape, folds - 1, layers))

    return [(move, after, order) for move, after, order in _exits(bundle) if can_end(after)]
