import io
import shutil

import pytest

from magicfold.api.events.seasons import season_view
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.discipline import decide_appeal, file_appeal
from magicfold.tournament.store.archive import archive_chunks, import_archive
from magicfold.tournament.store.database import FILE_NAME
from magicfold.tournament.store.events import Entrants, EventStore
from magicfold.tournament.store.log import Log
from magicfold.tournament.store.seasons import SeasonStore


@pytest.fixture
def season(store, hall):
    """Each event's players finish in the order given, each as "name/club/division"."""
    seasons = SeasonStore(store)
    seasons.create("League")

    def play(*events):
        for players in events:
            names, clubs, divisions = zip(
                *((p + "//").split("/")[:3] for p in players), strict=True
            )
            cup = hall(Entrants(names, divisions, clubs))
            cup.play_round()
            cup.actor.finish()
            seasons.add_event("league", cup.id)
        return seasons

    return play


@pytest.fixture
def league(season):
    seasons = season(
        ["Ana", "José Müller", "Bo"],
        ["Muller, Jose", "ana", "Bo"],
        ["Bo", "Dee/North", "ANA", "Dee/South"],
    )
    seasons.change("league", best=2)
    return seasons


def view(seasons):
    return season_view(seasons, seasons.season("league"))


def table(seasons):
    return [(line.rank, line.name, line.points) for line in view(seasons).standings]


def points(seasons):
    return {line.name: line.points for line in view(seasons).standings}


def questions(seasons):
    return {one.name: [other.name for other in one.may_be] for one in view(seasons).questions}


def champions(seasons):
    return [(line.division, line.name) for line in view(seasons).standings if line.champion]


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
    assert questions(league) == {"Muller, Jose": ["José Müller"]}
    league.merge("league", "muller, jose", "José Müller")
    assert (2, "José Müller", 8) in table(league)
    with refused("cannot_merge", "same event"):
        league.merge("league", "Ana", "Bo")
    league.split("league", "Muller, Jose")
    assert (table(league), questions(league)) == (before, {})


def test_a_season_travels_in_the_archives_of_its_events(league, store, tmp_path):
    league.merge("league", "Muller, Jose", "José Müller")
    with Log(tmp_path / "other") as log:
        there = SeasonStore(EventStore(log))
        for count, event in enumerate(("cup-3", "cup", "cup-2"), start=1):
            import_archive(there.store, io.BytesIO(b"".join(archive_chunks(store, event))))
            assert sum(map(bool, there.events(there.season("league")))) == count
        assert (there.ids(), table(there)) == (["league"], table(league))


def test_namesakes_are_followed_by_their_clubs_through_every_event(season):
    seasons = season(["Bo", "Ana/North", "Ana/South"], ["Ana/north", "Bo"], ["Ana/South", "Bo"])
    assert points(seasons) == {"Bo": 11, "Ana (north)": 8, "Ana (South)": 7}
    assert (questions(seasons), champions(seasons)) == ({}, [("", "Bo")])


def test_an_entry_that_could_be_either_namesake_counts_for_neither_until_it_is_asked(season):
    seasons = season(["Ana", "Bo"], ["Ana/North", "Ana/South", "Bo"], ["Ana", "Bo"])
    assert max(points(seasons).values()) == points(seasons)["Bo"] == 8
    assert questions(seasons)["Ana (cup-3/1)"] == ["Ana (cup/1)", "Ana (North)", "Ana (South)"]
    assert champions(seasons) == []
    seasons.merge("league", "Ana (cup/1)", "Ana (South)")
    seasons.assign("league", "cup-3/1", "Ana (North)")
    assert points(seasons) == {"Ana (North)": 10, "Ana (South)": 8, "Bo": 8}
    assert (questions(seasons), champions(seasons)) == ({}, [("", "Ana (North)")])


def test_a_change_of_club_is_asked_once_and_the_answer_holds_for_later_events(season):
    seasons = season(["Ana/North", "Bo/West"], ["Ana/South", "Bo"], ["Bo/East", "Cy"])
    assert questions(seasons)["Ana (South)"] == ["Ana (North)"]
    seasons.merge("league", "Ana (South)", "Ana (North)")
    seasons.merge("league", "cup-2/2", "Bo (West)")
    seasons.split("league", "Bo (East)")
    season(["Ana/South", "Bo/East", "Bo/West"])
    assert points(seasons) == {"Ana": 15, "Bo (West)": 8, "Bo (East)": 8, "Cy": 3}
    assert questions(seasons) == {}


def test_any_entry_is_reassigned_and_that_is_undone(season, refused):
    seasons = season(["Ana", "Bo"], ["Ana", "Cy"], ["Ana", "Cy"])
    before = view(seasons)
    seasons.assign("league", "cup-2/1", None)
    seasons.assign("league", "cup-3/2", "Bo")
    assert points(seasons) == {"Ana (cup/1)": 10, "Ana (cup-2/1)": 5, "Bo": 6, "Cy": 3}
    assert questions(seasons) == {}
    with refused("cannot_merge", "same event"):
        seasons.assign("league", "cup/1", "Bo")
    with refused("player_not_found"):
        seasons.assign("league", "cup/9", "Bo")
    seasons.undo("league")
    seasons.undo("league")
    assert view(seasons) == before
    with refused("cannot_undo"):
        seasons.undo("league")


def test_divisions_have_their_own_ranks_and_champions_and_keep_their_scores(season):
    seasons = season(
        ["Ana//Juniors", "Bo//Juniors", "Cy//Open", "Dee//Open"],
        ["Bo//juniors", "Eva//juniors", "Ana//Open", "Cy//Open"],
        ["Dee", "Eva"],
    )
    assert [(s.division, s.rank, s.name, s.points) for s in view(seasons).standings] == [
        ("Juniors", 1, "Bo", 8),
        ("Juniors", 2, "Eva", 6),
        ("Juniors", 3, "Ana", 5),
        ("Open", 1, "Cy", 8),
        ("Open", 1, "Dee", 8),
        ("Open", 3, "Ana", 5),
    ]
    assert champions(seasons) == [("Juniors", "Bo"), ("Open", "Cy"), ("Open", "Dee")]


def test_a_season_has_no_champion_while_a_result_is_pending(season, store):
    seasons, actor = season(["Ana", "Bo"], ["Cy", "Bo"], ["Ana", "Cy"]), EventActor(store, "cup")
    appeal = file_appeal(actor, "Glare", player=2).entry
    assert (view(seasons).events[0].state, champions(seasons)) == ("pending", [])
    decide_appeal(actor, appeal, upheld=False)
    assert champions(seasons) == [("", "Ana")]


def test_the_first_format_keeps_its_merges_and_they_do_not_reach_later_namesakes(formats, tmp_path):
    shutil.copy(formats / "season-v1.sqlite", tmp_path / FILE_NAME)
    with Log(tmp_path) as log:
        seasons = SeasonStore(EventStore(log))
        stored = {"Ana (North)": 10, "Ana (South)": 3, "José Müller": 5, "Bo": 3}
        assert (points(seasons), questions(seasons)) == (stored, {})
        actor = EventActor(
            seasons.store,
            seasons.store.create("July", Entrants(["Ana", "Jose Muller"], clubs=["South", ""])).id,
        )
        actor.seat_round()
        actor.send_result(1, 1, {1: 1, 2: 2})
        seasons.add_event("league", "july")
        assert points(seasons) == stored | {"Ana (South)": 8, "José Müller": 8}
        seasons.split("league", "Jose Muller")
        assert points(seasons)["José Müller"] == 2
