import random
from collections import Counter, defaultdict
from itertools import combinations, permutations

import pytest

from magicfold.tournament.rounds.seating import rematches, seat, table_sizes


def rivals(tables):
    met = defaultdict(list)
    for player, other in (pair for table in tables for pair in permutations(table, 2)):
        met[player].append(other)
    return met


def fewest_rematches(players, earlier):
    """The slow twin: try every seating."""
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))

    def best(rest, sizes, bound):
        if not rest:
            return 0
        for size in set(sizes):
            for others in combinations(rest[1:], size - 1):
                cost = sum(met[frozenset(pair)] for pair in combinations((rest[0], *others), 2))
                if cost < bound:
                    left = [player for player in rest[1:] if player not in others]
                    smaller = list((Counter(sizes) - Counter([size])).elements())
                    bound = min(bound, cost + best(left, smaller, bound - cost))
        return bound

    return best(list(players), table_sizes(len(players)), 10**6)


def rounds(players, count, seed=0):
    """Each round's standings, the tables before it and its own tables, with random results."""
    rng, points, earlier = random.Random(seed), Counter(), []
    for number in range(count):
        ranked = sorted(range(players), key=lambda player: (-points[player], rng.random()))
        tables = seat(ranked, rivals(earlier), seed=number)
        yield ranked, list(earlier), tables
        earlier += tables
        for table in tables:
            points.update(dict(zip(rng.sample(table, len(table)), (5, 3, 2, 1), strict=False)))


def test_tables_are_of_4_else_3_and_of_2_only_where_nothing_else_works():
    assert [table_sizes(n) for n in (2, 5, 6, 9, 13)] == [
        [2],
        [3, 2],
        [3, 3],
        [3, 3, 3],
        [4, 3, 3, 3],
    ]
    for players in range(6, 200):
        sizes = table_sizes(players)
        assert (sum(sizes), sizes.count(3)) == (players, -players % 4)


def test_with_no_history_the_seating_is_the_standings():
    assert seat([7, 3, 5, 1, 2, 6, 4], {}, seed=0) == [(7, 3, 5, 1), (2, 6, 4)]


def test_one_rematch_is_mended_by_the_smallest_move():
    assert seat(range(12), rivals([(0, 3)]), seed=0)[2] == (8, 9, 10, 11)


@pytest.mark.parametrize("players", [5, 8, 9, 11, 13])
def test_rematches_are_as_few_as_any_seating_allows(players):
    for ranked, earlier, tables in rounds(players, 4):
        assert sorted(sum(tables, ())) == list(range(players))
        assert rematches(tables, rivals(earlier)) == fewest_rematches(ranked, earlier)


def test_a_large_hall_has_no_rematch_and_keeps_neighbours_together():
    for ranked, earlier, tables in rounds(256, 5):
        assert sorted(sum(tables, ())) == list(range(256))
        assert rematches(tables, rivals(earlier)) == 0
        rank = {player: index for index, player in enumerate(ranked)}
        assert max(rank[table[-1]] - rank[table[0]] for table in tables) < 24
