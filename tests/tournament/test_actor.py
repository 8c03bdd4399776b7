"""What happens in a real hall."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.api.events.views import event_view
from magicfold.errors import MagicfoldError
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.discipline import decide_appeal, file_appeal, penalize
from magicfold.tournament.conduct.people import ORGANIZER, Person
from magicfold.tournament.log.history import history
from magicfold.tournament.rounds.moves import move_player, swap_players
from magicfold.tournament.rounds.next_round import is_outdated
from magicfold.tournament.store.events import EventStore
from magicfold.tournament.store.log import Log


def seats(cup, round_number):
    return [table.players for table in cup.event.round(round_number).tables]


def seated(cup):
    cup.actor.seat_round()
    return cup


def test_a_fifth_player_joins_after_round_1(hall):
    cup = hall(4)
    cup.play_round()
    cup.actor.add_players(["Late"])
    cup.play_round()
    assert sorted(map(len, seats(cup, 2))) == [2, 3]
    assert sorted(sum(seats(cup, 2), ())) == [1, 2, 3, 4, 5]
    assert cup.lines()[5].places[0] is None
    assert cup.points()[5] == cup.event.settings.points[cup.lines()[5].places[1] - 1]


def test_tie_breaks_still_count_the_games_against_a_player_who_left(hall):
    cup = hall(4)
    cup.play_round()
    cup.actor.set_playing([1], False)
    cup.play_round()
    assert seats(cup, 2) == [(2, 3, 4)]
    assert cup.points() == {1: 5, 2: 8, 3: 5, 4: 3}
    assert cup.lines()[2].opponents_points == (5 + 5 + 3) + (5 + 3)
    assert not cup.lines()[1].player.playing


def test_everyone_is_dropped_by_mistake_and_that_is_undone(hall, refused):
    cup = hall(9)
    cup.play_round()
    cup.actor.set_playing([9], False)
    before = cup.lines()
    cup.actor.set_playing(list(range(1, 10)), False)
    with refused("too_few_players"):
        cup.actor.seat_round()
    cup.actor.undo()
    assert cup.lines() == before
    assert sorted(sum(seats(seated(cup), 2), ())) == list(range(1, 9))


def test_round_1_is_corrected_after_round_2_is_seated(hall):
    cup = hall(8)
    cup.play_round()
    before = seats(seated(cup), 2)
    assert not is_outdated(cup.event)
    table = cup.table(1, 1)
    cup.report(1, 1, [5 - place for place in table.places], correct=True)
    assert cup.points()[max(table.players)] == 5
    assert cup.points()[min(table.players)] == 1
    assert seats(cup, 2) == before
    assert is_outdated(cup.event)
    cup.actor.seat_again()
    assert len(cup.event.rounds) == 2
    assert not is_outdated(cup.event)


def test_a_round_with_results_is_not_seated_anew(hall, refused):
    cup = hall(8)
    cup.play_round()
    with refused("round_has_results"):
        cup.actor.seat_again()


def test_a_round_is_refused_while_a_result_is_missing_or_unconfirmed(hall, refused):
    cup = seated(hall(8, organizer_confirms=True))
    cup.report(1, 1, actor=cup.judge())
    with refused("results_unconfirmed", "table 1 is not confirmed; round 1, table 2 has no result"):
        cup.actor.seat_round()
    assert set(cup.points().values()) == {0}
    cup.report(1, 2, actor=cup.judge())
    with refused("results_unconfirmed"):
        cup.actor.finish()
    cup.actor.confirm()
    assert sum(cup.points().values()) == 22
    assert len(cup.actor.seat_round().event.rounds) == 2


def test_two_judges_send_different_results_for_one_table(hall, refused):
    cup = seated(hall(4))
    cup.report(1, 1, [1, 2, 3, 4], actor=cup.judge("Jo"))
    second = cup.report(1, 1, [2, 1, 3, 4], actor=cup.judge("Max"))
    table = cup.table(1, 1)
    assert (table.status, table.places) == ("disputed", None)
    assert [report.author for report in table.reports] == ["Jo", "Max"]
    with refused("results_unconfirmed", "differ"):
        cup.actor.seat_round()
    with refused("nothing_waiting"):
        cup.actor.confirm()
    cup.actor.confirm([second.entry])
    assert (cup.table(1, 1).status, cup.table(1, 1).places) == ("confirmed", (2, 1, 3, 4))


def test_two_judges_who_agree_make_no_dispute(hall):
    cup = seated(hall(4))
    cup.report(1, 1, [1, 1, 2, 3], actor=cup.judge("Jo"))
    cup.report(1, 1, [1, 1, 3, 4], actor=cup.judge("Max"))
    assert (cup.table(1, 1).status, cup.table(1, 1).places) == ("confirmed", (1, 1, 3, 4))


def test_a_late_report_disputes_a_result_that_play_rests_on_but_cannot_unseat_it(hall, refused):
    cup = seated(hall(4))
    first = cup.report(1, 1, [1, 2, 3, 4], actor=cup.judge())
    cup.actor.seat_round()
    late = cup.report(1, 1, [4, 3, 2, 1], actor=cup.judge("Max"), correct=True)
    assert (cup.table(1, 1).status, cup.table(1, 1).places) == ("disputed", (1, 2, 3, 4))
    with refused("forbidden"):
        cup.judge().undo(first.entry)
    cup.judge("Max").undo(late.entry)
    assert cup.table(1, 1).status == "confirmed"


def test_a_result_kept_offline_is_refused_once_other_players_sit_there(hall, refused):
    cup = seated(hall(4))
    places = dict(zip(cup.table(1, 1).players, (1, 2, 3, 4), strict=True))
    cup.actor.add_players(["Late"])
    cup.actor.seat_again()
    with refused("wrong_players"):
        cup.judge().send_result(1, 1, places)


def test_a_request_sent_many_times_at_once_counts_once(hall):
    cup = seated(hall(4))
    actor = cup.judge(request_id="abc")
    with ThreadPoolExecutor(4) as pool:
        receipts = list(pool.map(lambda _: cup.report(1, 1, actor=actor), range(8)))
    assert len({receipt.entry for receipt in receipts}) == 1
    assert len(cup.table(1, 1).reports) == 1


def test_a_repeat_does_not_bring_back_what_was_undone(hall):
    cup = seated(hall(4))
    actor = cup.judge(request_id="abc")
    cup.actor.undo(cup.report(1, 1, actor=actor).entry)
    cup.report(1, 1, actor=actor)
    assert cup.table(1, 1).status == "playing"


def test_another_result_under_a_used_request_id_is_not_dropped_in_silence(hall, refused):
    cup = seated(hall(8))
    cup.report(1, 1, actor=cup.judge(request_id="abc"))
    with refused("request_id_reused"):
        cup.report(1, 2, actor=cup.judge(request_id="abc"))


def test_an_event_made_twice_by_one_request_is_one_event(store):
    made = [store.create("Cup", ["A"], request_id=key).id for key in ("x", "x", "y")]
    assert made == ["cup", "cup", "cup-2"]


def test_an_undo_names_what_rests_on_it_and_can_itself_be_undone(hall, refused):
    cup = hall(8)
    cup.play_round()
    before, seating = cup.lines(), cup.event.round(1).entry
    with refused("later_entries", "Result of round 1, table 1"):
        cup.actor.undo(seating)
    undo = cup.actor.undo(seating, cascade=True)
    assert cup.event.rounds == []
    cup.actor.undo(undo.entry)
    assert cup.lines() == before
    newest = history(cup.store.timeline(cup.id), ORGANIZER, most=1)[0]
    assert newest.text == "Redid “Seated round 1 at 2 tables”"


def test_what_no_longer_fits_is_not_brought_back(hall, refused):
    cup = seated(hall(4))
    undo = cup.actor.undo(cup.report(1, 1).entry)
    cup.actor.undo(cup.event.round(1).entry)
    with refused("cannot_undo", "no longer fits"):
        cup.actor.undo(undo.entry, cascade=True)


def test_a_judge_enters_results_only_and_only_at_their_tables(hall, refused):
    cup = seated(hall(8))
    judge = cup.judge(tables=(2,))
    others = cup.report(1, 1, actor=cup.judge("Max"))
    spectator = EventActor(cup.store, cup.id, Person("Sam", "spectator"))
    for attempt in (
        lambda: cup.report(1, 1, actor=judge),
        lambda: judge.undo(others.entry),
        lambda: judge.undo(cup.event.round(1).entry, cascade=True),
        lambda: judge.add_players(["X"]),
        lambda: judge.confirm([others.entry]),
        judge.seat_round,
        judge.seat_again,
        judge.finish,
        lambda: cup.report(1, 2, actor=spectator),
        spectator.undo,
    ):
        with refused("forbidden"):
            attempt()
    assert cup.event.version == others.entry
    judge.undo(cup.report(1, 2, actor=judge).entry)
    assert cup.table(1, 2).status == "playing"


def test_too_few_tables_make_sittings_and_nobody_sits_out(hall, refused):
    cup = seated(hall(12, tables=2))
    labels = [table.label for table in cup.event.round(1).tables]
    assert labels == ["Table 1", "Table 2", "Table 1, sitting 2"]
    cup.report(1, 3, actor=cup.judge(tables=(1,)))
    with refused("forbidden"):
        cup.report(1, 3, actor=cup.judge(tables=(3,)))


def test_the_final_seats_the_best_who_are_still_there_and_ends_the_event(hall, refused):
    cup = hall(8)
    cup.play_round()
    order = list(cup.lines())
    cup.actor.set_playing([order[0]], False)
    cup.actor.seat_round(final=3)
    assert seats(cup, 2) == [tuple(order[1:4])]
    points = cup.points()
    cup.report(2, 1, [3, 2, 1])
    assert cup.event.over
    assert list(cup.lines())[:4] == [order[3], order[2], order[1], order[0]]
    assert cup.points() == points
    with refused("event_over"):
        cup.actor.seat_round()


def test_one_seed_gives_one_event(hall):
    cups = [hall(13, seed=seed) for seed in (5, 5, 6)]
    for cup in cups * 3:
        cup.play_round()
    drawn = [[seats(cup, number) for number in (1, 2, 3)] for cup in cups]
    assert drawn[0] == drawn[1] != drawn[2]


def test_namesakes_are_told_apart(hall, refused):
    event = hall(["Ana", "ana", "Bo"]).event
    assert event.labels == {1: "Ana (#1)", 2: "ana (#2)", 3: "Bo"}
    assert [event.find(text) for text in ("#2", "ANA (#1)", " bo ")] == [2, 1, 3]
    assert event.find("Ana", among=[2, 3]) == 2
    with refused("ambiguous_player"):
        event.find("Ana")


def test_bad_places_and_settings_are_refused(hall, refused):
    cup = seated(hall(3))
    with refused("bad_place"):
        cup.report(1, 1, [1, 2, 4])
    for settings in (
        {"points": [1, 2, 3, 4]},
        {"tie_breaks": ["lot", "wins"]},
        {"tables": 0},
        {"points_for_3": [5, 3]},
        {"points_for_2": [1, 2]},
    ):
        with refused("bad_setting"):
            cup.actor.change(**settings)


STEPS = st.tuples(
    st.sampled_from(
        [
            "seat",
            "report",
            "report",
            "add",
            "drop",
            "undo",
            "undo",
            "finish",
            "swap",
            "move",
            "appeal",
            "decide",
            "penalize",
            "again",
        ]
    ),
    st.integers(0, 40),
)


@pytest.mark.slow
@given(st.lists(STEPS, max_size=25))
def test_whatever_is_done_a_restart_reads_the_same_event(hall, monkeypatch, steps):
    monkeypatch.setattr("magicfold.tournament.log.timeline._INTERVAL", 3)
    cup = hall(5)
    cup.play_round()
    for kind, n in steps:
        rounds = max(1, len(cup.event.rounds))
        attempts = {
            "seat": lambda n=n: cup.actor.seat_round(final=2 if n > 35 else None),
            "report": lambda n=n, rounds=rounds: cup.report(rounds, n % 2 + 1, actor=cup.judge()),
            "add": lambda: cup.actor.add_players(["New"]),
            "drop": lambda n=n: cup.actor.set_playing([n % 7 + 1], n > 30),
            "undo": lambda n=n: cup.actor.undo(n % cup.event.version + 1, cascade=True),
            "finish": cup.actor.finish,
            "again": cup.actor.seat_again,
            "swap": lambda n=n: swap_players(cup.actor, n % 5 + 1, n % 6 + 1),
            "move": lambda n=n: move_player(cup.actor, n % 6 + 1, n % 2 + 1, round_number=1),
            "appeal": lambda n=n: file_appeal(cup.actor, "Why", player=n % 5 + 1, round_number=1),
            "decide": lambda: decide_appeal(
                cup.actor, max(cup.event.appeals, default=0), upheld=True
            ),
            "penalize": lambda n=n: penalize(cup.actor, n % 5 + 1, "disqualification", "Why"),
        }
        before = cup.event
        try:
            attempts[kind]()
        except MagicfoldError as error:
            assert error.code not in ("does_not_fit", "damaged_event")  # noqa: PT017
            assert cup.event == before
    with Log(cup.store.log.path.parent) as log:
        timeline = EventStore(log).timeline(cup.id)
    assert timeline.event == cup.event
    assert event_view(timeline.event) == event_view(cup.event)
    assert len(history(timeline, ORGANIZER, most=100)) == cup.event.version
