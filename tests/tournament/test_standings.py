from magicfold.tournament.event import Event, Player
from magicfold.tournament.rounds.tables import Report, Round, Table, Weight
from magicfold.tournament.scoring.standings import standings
from magicfold.tournament.settings import Settings


def ranked(*games, seed=0, **settings):
    """Each game maps players, as letters, to their places."""
    event = Event("cup", seed=seed, settings=Settings(**settings))
    event.players = {ord(name): Player(ord(name), name) for name in sorted(set().union(*games))}
    for number, game in enumerate(games, 1):
        report = Report(number, tuple(game.values()), Weight.CONFIRMED, "", "")
        table = Table(1, 1, 1, tuple(map(ord, game)), (report,))
        event.rounds.append(Round(number, number, (table,), "race", final=False))
    return {line.player.name: line for line in standings(event)}


def test_places_earn_5_3_2_1_and_equals_earn_the_same():
    lines = ranked({"a": 1, "b": 2, "c": 3, "d": 4}, {"a": 1, "b": 2, "c": 2, "d": 4})
    assert {name: line.points for name, line in lines.items()} == {"a": 10, "b": 6, "c": 5, "d": 2}


def test_one_who_did_not_play_earns_nothing_and_is_nobodys_opponent():
    lines = ranked({"a": 1, "b": 2, "c": None}, {"c": 1, "d": 2})
    assert (lines["c"].points, lines["a"].opponents_points) == (5, 3)


def test_wins_break_a_tie_first():
    lines = ranked(
        {"b": 1, "x": 2, "y": 3, "a": 4}, {"x": 1, "a": 2, "y": 3}, {"x": 1, "y": 2, "z": 3, "a": 4}
    )
    assert (lines["a"].points, lines["b"].points) == (5, 5)
    assert lines["a"].opponents_points > lines["b"].opponents_points
    assert (lines["b"].rank + 1, lines["b"].decided_by) == (lines["a"].rank, "wins")


def test_then_opponents_points():
    lines = ranked({"a": 1, "x": 2}, {"b": 1, "y": 2}, {"y": 1, "z": 2})
    assert list(lines)[:3] == ["y", "b", "a"]
    assert [lines[name].decided_by for name in "yba"] == ["points", "opponents_points", "points"]


def test_then_head_to_head():
    lines = ranked({"b": 1, "a": 2}, {"a": 1, "x": 2}, {"y": 1, "b": 2}, points=(5, 5, 0, 0))
    assert (lines["a"].opponents_points, lines["a"].wins) == (lines["b"].opponents_points, 1)
    assert list(lines)[:2] == ["b", "a"]
    assert (lines["b"].decided_by, lines["b"].head_to_head) == ("head_to_head", 1)


def test_then_a_lot_that_follows_the_seed():
    firsts = [next(iter(ranked({"a": 1, "b": 1}, seed=seed).values())) for seed in range(12)]
    assert {line.decided_by for line in firsts} == {"lot"}
    assert (
        "".join(line.player.name for line in firsts) == "bbbbaababaab"
    )  # Stored events rely on it.


def test_the_organizer_can_reorder_the_tie_breaks_or_let_ties_stand():
    games = (
        {"b": 1, "x": 2, "y": 3, "a": 4},
        {"x": 1, "a": 2, "y": 3},
        {"x": 1, "y": 2, "z": 3, "a": 4},
    )
    lines = ranked(*games, tie_breaks=("opponents_points", "wins"))
    assert lines["a"].rank + 1 == lines["b"].rank
    assert [line.rank for line in ranked(*games, tie_breaks=()).values()] == [1, 2, 3, 3, 5]
