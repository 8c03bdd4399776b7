import random
from collections import Counter

from magicfold.api.events.views import event_view
from magicfold.tournament.conduct.people import Person
from magicfold.tournament.rounds import trials
from magicfold.tournament.rounds.seating import table_sizes
from magicfold.tournament.rounds.seeding import spread
from magicfold.tournament.store.events import Entrants


def with_trial(cup, *, seeds=False):
    trials.open_trial(cup.actor, 1, ["red", "blue"], limit_seconds=60, seeds_round_1=seeds)
    return cup


def board(cup):
    return [
        (line.rank, line.player.id, line.milliseconds) for line in trials.leaderboard(cup.event)
    ]


def test_a_card_that_is_not_folded_in_time_costs_the_limit(hall, refused):
    cup = with_trial(hall(4))
    for player, card, seconds in ((1, 1, 10), (1, 2, 61), (2, 1, 30), (2, 2, 20.5), (3, 2, 10)):
        trials.keep_time(cup.judge(), player, card, seconds)
    assert board(cup) == [(1, 2, 50_500), (2, 1, 70_000), (2, 3, 70_000)]
    for seconds in (0, -1, float("nan"), float("inf")):
        with refused("bad_time"):
            trials.keep_time(cup.judge(), 4, 1, seconds)
    with refused("card_not_found"):
        trials.keep_time(cup.judge(), 4, 3, 5)


def test_a_player_has_one_try_at_a_card_and_sees_it_no_earlier(hall, refused):
    cup, spectator = with_trial(hall(2)), Person("Sam", "spectator")
    first = trials.keep_time(cup.judge(), 1, 1, 30)
    with refused("timed_already"):
        trials.keep_time(cup.judge(), 1, 1, 5)
    with refused("forbidden"):
        trials.visible_cards(cup.event, spectator)
    assert "blue" not in event_view(cup.event).model_dump_json()
    cup.judge().undo(first.entry)
    trials.close_trial(cup.actor)
    with refused("forbidden"):
        trials.keep_time(cup.judge(), 1, 1, 5)
    assert trials.visible_cards(cup.event, spectator) == ("red", "blue")


def test_a_trial_stands_alone(hall):
    cup = with_trial(hall(3))
    for player, seconds in ((1, 30), (3, 20)):
        trials.keep_time(cup.judge(), player, 1, seconds)
    view = event_view(cup.actor.finish().event)
    assert (view.winners, [line.player for line in view.standings]) == ([3], [3, 1, 2])


def test_a_trial_seeds_round_1_so_that_the_fastest_do_not_meet(hall):
    cup = with_trial(hall(12), seeds=True)
    for player in range(1, 13):
        trials.keep_time(cup.judge(), player, 1, player)
    tables = [set(table.players) for table in cup.actor.seat_round().event.latest.tables]
    assert tables == [{1, 6, 7, 12}, {2, 5, 8, 11}, {3, 4, 9, 10}]


def test_a_seeded_round_keeps_the_fastest_and_the_clubs_apart(hall):
    clubs = ["North", "South", "East", "", "East", "North", "South", "", "", "North", "East", ""]
    cup = hall(Entrants([f"P{n}" for n in range(12)], clubs=clubs), keep_apart=True)
    with_trial(cup, seeds=True)
    for player in range(1, 13):
        trials.keep_time(cup.actor, player, 1, player)
    for table in cup.actor.seat_round().event.latest.tables:
        assert sorted((player - 1) // 3 for player in table.players) == [0, 1, 2, 3]
        met = [clubs[player - 1] for player in table.players if clubs[player - 1]]
        assert len(set(met)) == len(met)


def test_any_hall_has_one_of_each_row_of_seeds_at_a_table_and_its_clubs_spread_evenly():
    rng = random.Random(1)
    for _ in range(300):
        players, kinds = rng.randint(2, 60), rng.randint(1, 9)
        clubs = {n: rng.randrange(kinds) for n in range(players) if rng.random() < 0.9}
        tables = spread(range(players), clubs)
        assert sorted(sum(tables, ())) == list(range(players))
        assert list(map(len, tables)) == table_sizes(players)
        assert all(n // len(tables) == row for table in tables for row, n in enumerate(table))
        for club in range(kinds):
            counts = [Counter(map(clubs.get, table))[club] for table in tables]
            assert max(counts) - min(counts) <= 1
