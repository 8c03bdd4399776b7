"""Seats a round: short tables in turn, clubs apart, few rematches, and neighbours together."""

import random
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Self

from magicfold.tournament.settings import TABLE_SIZE

# How many tables up or down a player may be swapped in one step. It keeps the work for each
# rematch the same in a hall of any size, and spans a whole hall of up to 36 players.
_REACH = 8
# A search gives up after this many swaps without a better seating, and in a small hall the best of
# several searches is taken. So set, it found the true minimum in every trial on halls of up to 20
# players. A large hall has room to part old rivals at the first try.
_PATIENCE = 300
_SEARCHES = 8
_SMALL_HALL = 64
# A swapped pair stays put for a few steps, so that the search can leave a dead end.
_REST_STEPS = (3, 9)
# In rematches. One pair of clubmates outweighs all the rematches that a swap is likely to add.
_CLUBMATES = 100


def table_sizes(players: int) -> list[int]:
    """The fewest tables that seat everybody, as even as can be: 9 players sit 3, 3 and 3."""
    tables = -(-players // TABLE_SIZE)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat(
    ranked: Sequence[int],
    rivals: Mapping[int, Sequence[int]],
    *,
    seed: int,
    times_short: Mapping[int, int] | None = None,
    clubs: Mapping[int, Hashable] | None = None,
) -> list[tuple[int, ...]]:
    """Tables for two or more players, given best first, with each one's `rivals` so far.

    The short tables go to those who have sat short least often. Then `clubs` are kept apart, then
    rematches avoided, and standing counts last.
    """
    sizes, times_short = table_sizes(len(ranked)), times_short or {}
    by_turn = list(reversed(ranked))
    by_turn.sort(key=lambda player: times_short.get(player, 0))
    short = set(by_turn[: sum(size for size in sizes if size < sizes[0])])
    order = sorted(ranked, key=short.__contains__)
    clashes = _Clashes(rivals, clubs or {})
    rng = random.Random(seed)
    halls = [
        _Hall(order, clashes, times_short).arranged(rng)
        for _ in range(_SEARCHES if len(ranked) <= _SMALL_HALL else 1)
    ]
    best = min(halls, key=_Hall.cost) if len(halls) > 1 else halls[0]
    rank = {player: index for index, player in enumerate(ranked)}
    tables = [sorted(map(rank.__getitem__, table)) for table in best.tables]
    tables.sort(key=lambda table: (-len(table), sum(table), table[0]))
    return [tuple(ranked[rank] for rank in table) for table in tables]


def rematches(tables: Iterable[Sequence[int]], rivals: Mapping[int, Sequence[int]]) -> int:
    """Earlier meetings of the pairs who sit together, counting each meeting."""
    pairs = (pair for table in tables for pair in combinations(table, 2))
    return sum(rivals.get(player, ()).count(other) for player, other in pairs)


@dataclass(frozen=True)
class _Clashes:
    """What it costs to seat two players together: their meetings so far, and a club in common."""

    rivals: Mapping[int, Sequence[int]]
    clubs: Mapping[int, Hashable]

    def between(self, player: int, other: int) -> int:
        meetings = self.rivals.get(player, ()).count(other)
        if player in self.clubs and self.clubs[player] == self.clubs.get(other):
            return meetings + _CLUBMATES
        return meetings

    def at(self, table: Sequence[int]) -> dict[int, int]:
        """What each player of a table has against the others."""
        loads = dict.fromkeys(table, 0)
        for player, other in combinations(table, 2):
            if cost := self.between(player, other):
                loads[player] += cost
                loads[other] += cost
        return loads


class _Hall:
    """A seating under repair. `home` is the table that a player's standing would give them."""

    def __init__(
        self, order: Sequence[int], clashes: _Clashes, times_short: Mapping[int, int]
    ) -> None:
        self.clashes, self.times_short = clashes, times_short
        self.is_large = len(order) > _SMALL_HALL
        players = iter(order)
        self.tables = [list(islice(players, size)) for size in table_sizes(len(order))]
        self.home = {player: at for at, table in enumerate(self.tables) for player in table}
        self.at = dict(self.home)
        self.load: dict[int, int] = {}
        for table in self.tables:
            self.load |= clashes.at(table)

    def arranged(self, rng: random.Random) -> Self:
        if len(self.tables) > 1:
            self._part_old_rivals(rng)
            self._close_ranks()
        return self

    def cost(self) -> tuple[int, int]:
        """Clashes, then the distance of all players from their own tables."""
        distance = sum((at - self.home[player]) ** 2 for player, at in self.at.items())
        return sum(self.load.values()), distance

    def _part_old_rivals(self, rng: random.Random) -> None:
        """Tabu search: swap a player who has a clash, and end on the best seating seen."""
        crowded = {player: None for player, load in self.load.items() if load}
        resting: dict[int, int] = {}
        since_best: list[tuple[int, int]] = []
        excess = step = 0
        while crowded and len(since_best) < _PATIENCE:
            step += 1
            player = rng.choice(list(crowded)) if since_best else next(iter(crowded))
            if not (swaps := self._swaps(player)):
                del crowded[player]
                continue
            allowed = [s for s in swaps if resting.get(s[2], 0) <= step or excess + s[0] < 0]
            more, _, other = min(allowed or swaps, key=lambda swap: (*swap[:2], rng.random()))
            self._swap(player, other)
            resting[player] = resting[other] = step + rng.randint(*_REST_STEPS)
            for neighbour in self.tables[self.at[player]] + self.tables[self.at[other]]:
                if self.load[neighbour]:
                    crowded[neighbour] = None
                else:
                    crowded.pop(neighbour, None)
            excess += more
            since_best.append((player, other))
            if excess < 0:
                excess, since_best = 0, []
        for player, other in reversed(since_best):
            self._swap(player, other)

    def _close_ranks(self) -> None:
        """Make each swap that mends a clash, or at no cost brings a player nearer home.

        In a large hall, nobody was moved further than a clash needed.
        """
        improved = True
        while improved:
            improved = False
            for player, home in self.home.items():
                if self.load[player] or (not self.is_large and self.at[player] != home):
                    more, further, other = min(self._swaps(player), default=(0, 0, player))
                    if (more, further) < (0, 0):
                        self._swap(player, other)
                        improved = True

    def _swaps(self, player: int) -> list[tuple[int, int, int]]:
        """For each partner within reach: the added clashes, the added distance, the partner.

        Distance is squared tables from home, so two short moves beat one long one. In a large
        hall the look ends at the nearest tables that can rid the player of every clash.
        """
        here, load, between = self.at[player], self.load, self.clashes.between
        mates = [mate for mate in self.tables[here] if mate != player]
        swaps = []
        for reach in range(1, _REACH + 1):
            for there in (here - reach, here + reach):
                if not 0 <= there < len(self.tables):
                    continue
                own = {other: between(player, other) for other in self.tables[there]}
                change = sum(own.values()) - load[player]
                for other, met in own.items():
                    if self._keeps_turns(player, other):
                        theirs = sum([between(other, mate) for mate in mates]) - load[other]
                        further = 2 * (there - here) * (self.home[other] - self.home[player])
                        swaps.append((change - met + theirs, further, other))
            if self.is_large and swaps and min(swaps)[0] <= -load[player]:
                break
        return swaps

    def _keeps_turns(self, player: int, other: int) -> bool:
        """Only two who have sat short equally often may trade a short table for a full one."""
        if len(self.tables[self.at[player]]) == len(self.tables[self.at[other]]):
            return True
        return self.times_short.get(player, 0) == self.times_short.get(other, 0)

    def _swap(self, player: int, other: int) -> None:
        here, there = self.at[player], self.at[other]
        for mover, source, target in ((player, here, there), (other, there, here)):
            self.tables[source].remove(mover)
            self.tables[target].append(mover)
            self.at[mover] = target
        self.load |= self.clashes.at(self.tables[here]) | self.clashes.at(self.tables[there])
