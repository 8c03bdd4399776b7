"""A cloth with all of its layers, for showing a fold. The searches use leaner states."""

from collections.abc import Callable
from typing import NamedTuple

from magicfold.solver.folding.geometry import Move, Shape


class Cloth(NamedTuple):
    """Stacks of cell numbers, row by row and top layer first, as the cloth lies now.

    A cell is mirrored in x if its column of the flat cloth is in `mirrored_columns`, and likewise
    in y. A cell that is mirrored once shows its back.
    """

    flat_shape: Shape
    shape: Shape
    stacks: tuple[tuple[int, ...], ...]
    mirrored_rows: frozenset[int] = frozenset()
    mirrored_columns: frozenset[int] = frozenset()

    @classmethod
    def flat(cls, shape: Shape) -> "Cloth":
        return cls(shape, shape, tuple((cell,) for cell in range(shape[0] * shape[1])))

    def mirroring(self, cell: int) -> tuple[bool, bool]:
        """Whether the cell is mirrored in x, and in y."""
        row, column = divmod(cell, self.flat_shape[1])
        return column in self.mirrored_columns, row in self.mirrored_rows

    def shows_back(self, cell: int) -> bool:
        in_x, in_y = self.mirroring(cell)
        return in_x != in_y

    def flap(self, move: Move) -> frozenset[int]:
        """The cells that this fold moves."""
        places = [flap for _, flap in move.sources(self.shape) if flap is not None]
        return frozenset(cell for place in places for cell in self.stacks[place])

    def folded(self, move: Move) -> "Cloth":
        stacks = []
        for base, flap in move.sources(self.shape):
            landing = () if flap is None else self.stacks[flap][::-1]
            stacks.append(
                self.stacks[base] + landing if move.behind else landing + self.stacks[base]
            )
        rows, columns = self.mirrored_rows, self.mirrored_columns
        if move.sideways:
            columns ^= {cell % self.flat_shape[1] for cell in self.flap(move)}
        else:
            rows ^= {cell // self.flat_shape[1] for cell in self.flap(move)}
        return Cloth(self.flat_shape, move.shape_after(self.shape), tuple(stacks), rows, columns)

    def restacked(self, depth: Callable[[int], int]) -> "Cloth":
        """The same creases, with each stack sorted by its cells' depth."""
        return self._replace(stacks=tuple(tuple(sorted(cells, key=depth)) for cells in self.stacks))

    def inverted(self) -> "Cloth":
        """The same creases, each folded the other way."""
        return self._replace(stacks=tuple(stack[::-1] for stack in self.stacks))

    def mirrored(self) -> "Cloth":
        """What the same folds give, left for right, on a cloth that was first turned over."""
        rows, columns = self.shape
        places = [y * columns + x for y in range(rows) for x in reversed(range(columns))]
        return self._replace(
            stacks=tuple(self.stacks[place] for place in places),
            mirrored_columns=self.mirrored_columns ^ frozenset(range(self.flat_shape[1])),
        )

    def places(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The y at which each row of the flat cloth lies, and the x of each column."""
        ys, xs = [0] * self.flat_shape[0], [0] * self.flat_shape[1]
        for place, stack in enumerate(self.stacks):
            for cell in stack:
                row, column = divmod(cell, self.flat_shape[1])
                ys[row], xs[column] = divmod(place, self.shape[1])
        return tuple(ys), tuple(xs)


class Stage(NamedTuple):
    """A move, and the cloth after it. With no move, several creases were closed at once."""

    move: Move | None
    cloth: Cloth
    is_tuck: bool = False
