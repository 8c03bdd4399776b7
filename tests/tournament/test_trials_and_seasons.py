import io

import pytest

from magicfold.api.events.views import event_view
from magicfold.tournament.conduct.people import Person
from magicfold.tournament.rounds import trials
from magicfold.tournament.scoring.seasons import likely_twins
from magicfold.tournament.store.archive import archive_chunks, import_archive
from magicfold.tournament.store.events import Entrants, EventStore
from magicfold.tournament.store.log import Log
from magicfold.tournament.store.seasons import SeasonStore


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


@pytest.fixture
def league(store, hall):
    """Each event's players finish in the order given, and earn 5, 3, 2 and 1."""
    seasons = SeasonStore(store)
    seasons.create("League", best=2)
    for names in (
        ["Ana", "José Müller", "Bo"],
        ["Muller, Jose", "ana", "Bo"],
        Entrants(["Bo", "Dee", "ANA", "Dee"], clubs=["", "North", "", "South"]),
    ):
        cup = hall(names)
        cup.play_round()
        seasons.add_event("league", cup.id)
    return seasons


def table(seasons):
    return [(s.rank, s.name, s.points) for s in seasons.table(seasons.season("league"))]


def test_a_season_counts_each_players_best_events(league, refused):
    assert table(league) == [
        (1, "Ana", 8),
        (2, "Bo", 7),
        (3, "Muller, Jose", 5),
        (4, "Dee (North)", 3),
        (4, "José Müller", 3),
        (6, "Dee (South)", 1),
    ]
    league.change("league", best=None, scoring="rank")
    assert table(league)[0] == (1, "Ana", 100 + 67 + 50)
    league.remove_event("league", "cup")
    assert table(league)[0] == (1, "Bo", 33 + 100)
    with refused("event_in_season"):
        league.add_event("league", "cup-2")
    with refused("bad_setting"):
        league.change("league", best=0)


def test_two_spellings_are_merged_and_parted_again(league, refused):
    before = table(league)
    assert likely_twins(league.table(league.season("league"))) == [("José Müller", "Muller, Jose")]
    league.merge("league", "muller, jose", "José Müller")
    assert (2, "José Müller", 8) in table(league)
    with refused("cannot_merge", "same event"):
        league.merge("league", "Ana", "Bo")
    league.split("league", "Muller, Jose")
    assert table(league) == before


def test_a_season_travels_in_the_archives_of_its_events(league, store, tmp_path):
    league.merge("league", "Muller, Jose", "José Müller")
    with Log(tmp_path / "other") as log:
        there = SeasonStore(EventStore(log))
        for count, event in enumerate(("cup-3", "cup", "cup-2"), start=1):
            import_archive(there.store, io.BytesIO(b"".join(archive_chunks(store, event))))
            assert sum(map(bool, there.events(there.season("league")))) == count
        assert (there.ids(), table(there)) == (["league"], table(league))
