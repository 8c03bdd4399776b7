"""Seats a round: neighbours in the standings together, with as few rematches as can be."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Self

from magicfold.tournament.settings import TABLE_SIZE

# How many tables up or down a player may be swapped in one step. It keeps the work for each
# rematch the same in a hall of any size, and spans a whole hall of up to 36 players.
_REACH = 8
# A search gives up after this many swaps without a better seating, and the best of several
# searches is taken. So set, it found the true minimum in every trial on halls of up to 20 players.
_PATIENCE = 300
_SEARCHES = 8
# A swapped pair stays put for a few steps, so that the search can leave a dead end.
_REST_STEPS = (3, 9)


def table_sizes(players: int) -> list[int]:
    """The fewest tables that seat everybody, as even as can be: 9 players sit 3, 3 and 3."""
    tables = -(-players // TABLE_SIZE)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat(
    ranked: Sequence[int], earlier_tables: Iterable[Sequence[int]], *, seed: int
) -> list[tuple[int, ...]]:
    """Tables for two or more players, given best first. Fewer rematches count before standing."""
    rank = {player: index for index, player in enumerate(ranked)}
    met = _meetings([rank[p] for p in table if p in rank] for table in earlier_tables)
    rng = random.Random(seed)
    halls = (_Hall(len(ranked), met).arranged(rng) for _ in range(_SEARCHES))
    tables = [sorted(table) for table in min(halls, key=_Hall.cost).tables]
    tables.sort(key=lambda table: (-len(table), sum(table), table[0]))
    return [tuple(ranked[rank] for rank in table) for table in tables]


def rematches(tables: Iterable[Sequence[int]], earlier_tables: Iterable[Sequence[int]]) -> int:
    """Earlier meetings of the pairs who sit together, counting each meeting."""
    together = {pair for table in tables for pair in permutations(table, 2)}
    return sum(pair in together for table in earlier_tables for pair in combinations(table, 2))


def _meetings(tables: Iterable[Sequence[int]]) -> defaultdict[int, Counter[int]]:
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for table in tables:
        for player, rival in permutations(table, 2):
            met[player][rival] += 1
    return met


class _Hall:
    """A seating under repair. Players are known here by their rank, from 0."""

    def __init__(self, players: int, met: defaultdict[int, Counter[int]]) -> None:
        self.met = met
        sizes = table_sizes(players)
        self.home = [table for table, size in enumerate(sizes) for _ in range(size)]
        self.at = list(self.home)
        self.tables: list[list[int]] = [[] for _ in sizes]
        # For each player and table: how often the player has met those who now sit there.
        self.known: list[Counter[int]] = [Counter() for _ in range(players)]
        for player, table in enumerate(self.home):
            self.tables[table].append(player)
            for rival, times in self.met[player].items():
                self.known[rival][table] += times

    def arranged(self, rng: random.Random) -> Self:
        self._part_old_rivals(rng)
        self._close_ranks()
        return self

    def cost(self) -> tuple[int, int]:
        """Rematches, then the distance of all players from their own tables."""
        return (
            sum(known[table] for known, table in zip(self.known, self.at, strict=True)),
            sum((table - home) ** 2 for table, home in zip(self.at, self.home, strict=True)),
        )

    def _part_old_rivals(self, rng: random.Random) -> None:
        """Tabu search: swap a player who has a rematch, and end on the best seating seen."""
        crowded = {player for player in range(len(self.at)) if self._has_rematch(player)}
        resting: dict[int, int] = {}
        since_best: list[tuple[int, int]] = []
        excess = step = 0
        while crowded and len(since_best) < _PATIENCE and len(self.tables) > 1:
            step += 1
            player = rng.choice(sorted(crowded)) if since_best else min(crowded)
            swaps = list(self._swaps(player))
            allowed = [s for s in swaps if resting.get(s[2], 0) <= step or excess + s[0] < 0]
            more, _, other = min(allowed or swaps, key=lambda swap: (*swap[:2], rng.random()))
            self._swap(player, other)
            resting[player] = resting[other] = step + rng.randint(*_REST_STEPS)
            for neighbour in self.tables[self.at[player]] + self.tables[self.at[other]]:
                (crowded.add if self._has_rematch(neighbour) else crowded.discard)(neighbour)
            excess += more
            since_best.append((player, other))
            if excess < 0:
                excess, since_best = 0, []
        for player, other in reversed(since_best):
            self._swap(player, other)

    def _close_ranks(self) -> None:
        """Bring players back toward their own tables, wherever that costs no rematch."""
        improved = len(self.tables) > 1
        while improved:
            improved = False
            for player in range(len(self.at)):
                if self.at[player] != self.home[player] or self._has_rematch(player):
                    more, further, other = min(self._swaps(player))
                    if (more, further) < (0, 0):
                        self._swap(player, other)
                        improved = True

    def _has_rematch(self, player: int) -> bool:
        return self.known[player][self.at[player]] > 0

    def _swaps(self, player: int) -> Iterator[tuple[int, int, int]]:
        """For each partner within reach: the added rematches, the added distance, the partner.

        Distance is squared tables from home, so two short moves beat one long one.
        """
        here, known, met = self.at[player], self.known[player], self.met[player]
        for there in range(max(0, here - _REACH), min(len(self.tables), here + _REACH + 1)):
            if there == here:
                continue
            own = known.get(there, 0) - known.get(here, 0)
            for other in self.tables[there]:
                theirs = self.known[other].get(here, 0) - self.known[other].get(there, 0)
                further = 2 * (there - here) * (self.home[other] - self.home[player])
                yield own + theirs - 2 * met.get(other, 0), further, other

    def _swap(self, player: int, other: int) -> None:
        here, there = self.at[player], self.at[other]
        for mover, source, target in ((player, here, there), (other, there, here)):
            self.tables[source].remove(mover)
            self.tables[target].append(mover)
            self.at[mover] = target
            for rival, times in self.met[mover].items():
                self.known[rival][source] -= times
                self.known[rival][target] += times
