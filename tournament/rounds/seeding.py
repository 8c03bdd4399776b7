"""Seats a seeded first round: the best at different tables, and clubmates too.

Each row of seeds, one for each table, and each club wants its players at different tables. That is
coloring the edges of a bipartite graph, which by König's theorem always works.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from magicfold.tournament.rounds.seating import table_sizes

Group = dict[int, int]
"""The player whom a row or a club has at each table."""


def spread(ranked: Sequence[int], clubs: Mapping[int, Hashable]) -> list[tuple[int, ...]]:
    """Each table gets one of the best, one of the next, and so on: to and fro, where clubs allow.

    A club with more players than there are tables is spread as evenly as can be.
    """
    count = len(table_sizes(len(ranked)))
    rows: list[Group] = []
    squads: dict[tuple[Hashable, int], Group] = {}
    sizes: Counter[Hashable] = Counter()
    groups: dict[int, tuple[Group, Group]] = {}
    for start in range(0, len(ranked), count):
        free = list(range(count))[:: -1 if len(rows) % 2 else 1]
        rows.append(row := {})
        for player in ranked[start : start + count]:
            squad: Group = {}
            if player in clubs:
                squad = squads.setdefault((clubs[player], sizes[clubs[player]] // count), squad)
                sizes[clubs[player]] += 1
            table = next((table for table in free if table not in squad), free[0])
            if table in squad:
                _trade(groups, squad, table, next(t for t in range(count) if t not in squad))
            free.remove(table)
            row[table] = squad[table] = player
            groups[player] = row, squad
    tables = [tuple(row[table] for row in rows if table in row) for table in range(count)]
    return sorted(tables, key=len, reverse=True)


def _trade(groups: Mapping[int, tuple[Group, Group]], squad: Group, one: int, other: int) -> None:
    """Clear the squad from table `one`: its player goes to `other`, whoever is in the way there
    comes back, and so on. The chain never reaches the row that is being seated."""
    group, table = squad, one
    while True:
        player, before = group.pop(table, None), group.pop(one + other - table, None)
        if before is not None:
            group[table] = before
        if player is None:
            return
        table = one + other - table
        group[table] = player
        group = next(each for each in groups[player] if each is not group)
