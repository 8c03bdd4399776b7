"""The orders in which the layers of a creased cloth can lie without passing through each other.

Once the folded lines are chosen, every cell's place is fixed, and only "which lies above which" is
open. The cloth is sound if each stack is in one order, and if, along each edge of each stack:

- two sheets that both run on flat keep their order on the other side,
- a sheet that runs on flat does not lie inside a crease, and
- two creases are nested or apart, never interlocked.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise

# (upper cell, lower cell)
Above = tuple[int, int]
# What is settled so far: for each cell, a bit for each cell that lies somewhere below it.
Order = list[int]


class Creasing:
    """A cloth with its folded lines chosen: `ys` places its rows, and `xs` its columns."""

    def __init__(self, ys: Sequence[int], xs: Sequence[int]) -> None:
        self.shape = (max(ys) + 1, max(xs) + 1)
        self._place = [y * self.shape[1] + x for y in ys for x in xs]
        self.stacks: list[list[int]] = [[] for _ in range(self.shape[0] * self.shape[1])]
        for cell, place in enumerate(self._place):
            self.stacks[place].append(cell)
        self._open_pairs = [pair for stack in self.stacks for pair in combinations(stack, 2)]
        self._implies: dict[Above, list[Above]] = defaultdict(list)
        self._interlocks: dict[Above, list[tuple[Above, Above]]] = defaultdict(list)
        self._unrelated = list(_links_by_edge(ys, xs))

    def unsettled(self) -> Order:
        """The start of every search, and so the time to work out the rules."""
        while self._unrelated:
            for one, other in combinations(self._unrelated.pop(), 2):
                self._relate(one, other)
        return [0] * len(self._place)

    def settle(self, order: Order, facts: Iterable[Above]) -> Order | None:
        """The order with these facts and all that follows from them, or None if they clash."""
        order, pending = order.copy(), list(facts)
        while pending:
            fact = upper, lower = pending.pop()
            if order[upper] >> lower & 1:
                continue
            if order[lower] >> upper & 1:
                return None
            order[upper] |= 1 << lower
            for other in self.stacks[self._place[upper]]:
                if order[other] >> upper & 1:
                    pending.append((other, lower))
                elif order[lower] >> other & 1:
                    pending.append((upper, other))
            pending += self._implies.get(fact, ())
            for others in self._interlocks.get(fact, ()):
                pending += _avoiding(order, others)
        return order

    def completions(self, order: Order, start: int = 0) -> Iterator[Order]:
        """Every sound way to settle the rest."""
        for index in range(start, len(self._open_pairs)):
            a, b = self._open_pairs[index]
            if not (order[a] >> b & 1 or order[b] >> a & 1):
                for fact in ((a, b), (b, a)):
                    if (further := self.settle(order, [fact])) is not None:
                        yield from self.completions(further, index + 1)
                return
        yield order

    def tops(
        self, choices: Sequence[Iterable[int]], wanted: Callable[[bytes], bool] = bool
    ) -> Iterator[tuple[bytes, Order]]:
        """Each wanted choice of top cells that shows no clash yet, with the order it settles."""

        def extend(cells: bytes, order: Order) -> Iterator[tuple[bytes, Order]]:
            if len(cells) == len(self.stacks):
                yield cells, order
                return
            stack = self.stacks[len(cells)]
            covered, is_last = 0, len(cells) + 1 == len(self.stacks)
            for cell in stack:
                covered |= order[cell]
            for top in choices[len(cells)]:
                if not covered >> top & 1 and (not is_last or wanted(cells + bytes([top]))):
                    further = self.settle(order, [(top, cell) for cell in stack if cell != top])
                    if further is not None:
                        yield from extend(cells + bytes([top]), further)

        return extend(b"", self.unsettled())

    def _relate(self, one: tuple[int, int], other: tuple[int, int]) -> None:
        """Note the rule for two joins of cells that lie along the same edge."""
        (a, b), (c, d), place = one, other, self._place
        if place[a] != place[b] and place[c] != place[d]:
            c, d = (c, d) if place[c] == place[a] else (d, c)
            self._tie((a, c), (b, d))
        elif place[a] != place[b]:
            self._relate(other, one)
        elif place[c] != place[d]:
            sheet = c if place[c] == place[a] else d
            self._tie((a, sheet), (b, sheet))
        elif place[a] == place[c]:
            # Two creases interlock if their four cells alternate, in any of eight ways.
            for first, second in ((one, other), (other, one)):
                for w, y in (first, first[::-1]):
                    for x, z in (second, second[::-1]):
                        self._forbid((w, x), (x, y), (y, z))

    def _tie(self, one: Above, other: Above) -> None:
        for fact, consequence in ((one, other), (other, one)):
            self._implies[fact].append(consequence)
            self._implies[fact[1], fact[0]].append((consequence[1], consequence[0]))

    def _forbid(self, first: Above, second: Above, third: Above) -> None:
        self._interlocks[first].append((second, third))
        self._interlocks[second].append((first, third))
        self._interlocks[third].append((first, second))


def _avoiding(order: Order, facts: tuple[Above, Above]) -> list[Above]:
    """Two facts may not both hold: if one does, the other's opposite follows."""
    (a, b), (c, d) = facts
    if order[a] >> b & 1:
        return [(d, c)]
    return [(b, a)] if order[c] >> d & 1 else []


def _links_by_edge(ys: Sequence[int], xs: Sequence[int]) -> Iterable[list[tuple[int, int]]]:
    """The pairs of neighboring cells, grouped by the edge on which their common side lies."""
    columns = len(xs)
    edges: dict[tuple[str, int, int], list[tuple[int, int]]] = defaultdict(list)
    for row, y in enumerate(ys):
        for column, line in enumerate(_line_places(xs)):
            cell = row * columns + column
            edges["vertical", y, line].append((cell, cell + 1))
    for row, line in enumerate(_line_places(ys)):
        for column, x in enumerate(xs):
            cell = row * columns + column
            edges["horizontal", line, x].append((cell, cell + columns))
    return edges.values()


def _line_places(places: Sequence[int]) -> list[int]:
    """Where the line after each cell of a strip comes to lie. Place p lies between p and p + 1."""
    moving = next((i for i in range(len(places) - 1) if places[i] != places[i + 1]), None)
    # A step tells which way its cell faces; before the first step, every line is a fold.
    heading = 1 if moving is None else (places[moving + 1] - places[moving]) * (-1) ** moving
    lines = []
    for here, following in pairwise(places):
        lines.append(here + (heading > 0))
        if here == following:
            heading = -heading
    return lines
