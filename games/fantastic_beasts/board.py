"""The city's squares as a graph: steps, Apparition, and where a roll can take a pawn."""

from collections.abc import Iterable

START = 0


class Board:
    def __init__(
        self, squares: int, links: Iterable[tuple[int, int]], apparition: Iterable[int]
    ) -> None:
        beside: list[set[int]] = [set() for _ in range(squares)]
        for one, other in links:
            beside[one].add(other)
            beside[other].add(one)
        self.apparition = frozenset(apparition)
        self.beside = tuple(tuple(sorted(near)) for near in beside)
        """By square: its neighbors on foot."""
        self.steps = tuple(
            tuple(sorted(near | self.apparition - {square} if square in self.apparition else near))
            for square, near in enumerate(beside)
        )
        """By square: all that is one step away, on foot or by Apparition (B4)."""
        self._ends: dict[tuple[int, int | None, int], tuple[int, ...]] = {}
        self._distances: dict[int, dict[int, int]] = {}

    def onward(self, square: int, came_from: int | None) -> tuple[int, ...]:
        """The next steps of a rolled move: never straight back, unless at a dead end (B3)."""
        return tuple(to for to in self.steps[square] if to != came_from) or self.steps[square]

    def ends(self, square: int, came_from: int | None, steps: int) -> tuple[int, ...]:
        """Where exactly that many more steps can end."""
        if steps == 0:
            return (square,)
        key = (square, came_from, steps)
        if key not in self._ends:
            ways = (self.ends(to, square, steps - 1) for to in self.onward(square, came_from))
            self._ends[key] = tuple(sorted({end for ends in ways for end in ends}))
        return self._ends[key]

    def distances(self, start: int) -> dict[int, int]:
        """The fewest steps to each square that can be reached."""
        if start not in self._distances:
            found, queue = {start: 0}, [start]
            for square in queue:
                for to in self.steps[square]:
                    if to not in found:
                        found[to] = found[square] + 1
                        queue.append(to)
            self._distances[start] = found
        return self._distances[start]
