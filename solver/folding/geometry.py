"""The bare geometry of a folded cloth, with no icons: shapes, arrangements and moves."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from magicfold.fold import Edge

T = TypeVar("T")

# Rows and columns.
Shape = tuple[int, int]


class Move(NamedTuple):
    """A plain fold: `depth` rows or columns at `edge` turn over the rest, or behind it."""

    edge: Edge
    depth: int
    behind: bool = False

    @property
    def sideways(self) -> bool:
        """Whether columns move, as opposed to rows."""
        return self.edge in ("left", "right")

    def pairs(self, size: int) -> list[tuple[int, int | None]]:
        """For each row or column that remains of `size`: its old index, and the one it receives."""
        if self.edge in ("left", "top"):
            landing = {self.depth + i: self.depth - 1 - i for i in range(self.depth)}
            return [(index, landing.get(index)) for index in range(self.depth, size)]
        line = size - self.depth
        landing = {line - 1 - i: line + i for i in range(self.depth)}
        return [(index, landing.get(index)) for index in range(line)]

    def shape_after(self, shape: Shape) -> Shape:
        rows, columns = shape
        return (rows, columns - self.depth) if self.sideways else (rows - self.depth, columns)

    def sources(self, shape: Shape) -> tuple[tuple[int, int | None], ...]:
        """Like `pairs`, for each position of the result, counted row by row."""
        return _sources(self, shape)


@cache
def _sources(move: Move, shape: Shape) -> tuple[tuple[int, int | None], ...]:
    rows, columns = shape
    if move.sideways:
        return tuple(
            (y * columns + base, None if flap is None else y * columns + flap)
            for y in range(rows)
            for base, flap in move.pairs(columns)
        )
    return tuple(
        (base * columns + x, None if flap is None else flap * columns + x)
        for base, flap in move.pairs(rows)
        for x in range(columns)
    )


@cache
def moves(shape: Shape) -> tuple[Move, ...]:
    """Every plain fold of this shape: two for each line.

    The smaller part moves. Moving the larger part gives the same bundle, turned over.
    """
    rows, columns = shape
    sides: tuple[tuple[Edge, Edge, int], ...] = (
        ("left", "right", columns),
        ("top", "bottom", rows),
    )
    return tuple(
        Move(first, line, behind) if 2 * line <= size else Move(last, size - line, behind)
        for behind in (False, True)
        for first, last, size in sides
        for line in range(1, size)
    )


def shapes(cloth: Shape) -> list[Shape]:
    """The shapes of the faces that a cloth can show, short side first, smallest first."""
    rows, columns = cloth
    found = {short_first((y, x)) for y in range(1, rows + 1) for x in range(1, columns + 1)}
    return sorted(found, key=lambda shape: (shape[0] * shape[1], shape))


def short_first(shape: Shape) -> Shape:
    return min(shape), max(shape)


@cache
def mirrorings(shape: Shape) -> tuple[bytes, ...]:
    """The positions of a grid, row by row: as it is, mirrored in x, in y, and in both."""
    rows, columns = shape
    return tuple(
        bytes(y * columns + x for y in range(rows)[::down] for x in range(columns)[::across])
        for down in (1, -1)
        for across in (1, -1)
    )


@cache
def turnings(shape: Shape) -> tuple[bytes, ...]:
    """The positions of a grid in each turn and mirror that has its short side first."""
    rows, columns = shape
    transposed = bytes(y * columns + x for x in range(columns) for y in range(rows))
    upright = mirrorings(shape) if rows <= columns else ()
    on_side = mirrorings((columns, rows)) if columns <= rows else ()
    return upright + tuple(picked(transposed, order) for order in on_side)


def picked(cells: bytes, positions: bytes) -> bytes:
    """The cells at these positions. `translate` is the quickest way that Python has to do it."""
    return positions.translate(cells.ljust(256))


def arrangement(cells: bytes, shape: Shape) -> bytes:
    """One spelling of a grid of cells for all its turns and mirrors, short side first."""
    table = cells.ljust(256)
    return min([order.translate(table) for order in turnings(shape)])


def images(cloth: Shape, cells: bytes, shape: Shape) -> set[bytes]:
    """The arrangements that the same folds show, however the flat cloth is turned or mirrored."""
    return {arrangement(cells.translate(table), shape) for table in _relabelings(cloth)}


@cache
def _relabelings(cloth: Shape) -> list[bytes]:
    orders = turnings(cloth) if cloth[0] == cloth[1] else mirrorings(cloth)
    return [order.ljust(256) for order in orders]


def crease_patterns(size: int) -> Iterator[tuple[int, ...]]:
    """For each choice of folded lines in a strip of `size` cells, where each cell comes to lie."""
    for folded in range(1 << (size - 1)):
        places, heading = [0], 1
        for line in range(size - 1):
            if folded >> line & 1:
                heading = -heading
                places.append(places[-1])
            else:
                places.append(places[-1] + heading)
        yield tuple(place - min(places) for place in places)


def folded_lines(places: Sequence[int]) -> list[bool]:
    """For each line of a strip, whether it is folded: the inverse of `crease_patterns`."""
    return [here == following for here, following in pairwise(places)]


def in_rows(things: Sequence[T], columns: int) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(things[start : start + columns]) for start in range(0, len(things), columns))
