"""Who may change what: judges and the organizer, moves, appeals and penalties."""

import threading
from dataclasses import replace

import pytest

from magicfold.api.events.views import event_view
from magicfold.tournament.conduct import actor as actor_module
from magicfold.tournament.conduct.discipline import decide_appeal, file_appeal, penalize
from magicfold.tournament.conduct.people import ORGANIZER
from magicfold.tournament.conduct.rulings import FoldOrigin, keep_amendment, keep_ruling
from magicfold.tournament.log.actions import Call
from magicfold.tournament.log.history import history
from magicfold.tournament.rounds.moves import move_player, swap_players


def by_eye(verdict="match", card=None):
    return Call(by="eye", verdict=verdict, djinn_used=0, reason="", card=card, djinn=0, carpet=None)


@pytest.fixture
def cup(hall):
    cup = hall(7)
    cup.actor.seat_round()
    return cup


def ruled(cup, actor, table=1, **call):
    origin = FoldOrigin(1, table, cup.table(1, table).players[0])
    return keep_ruling(actor, origin, by_eye(**call), None).entry


def test_the_organizer_settles_the_final_and_then_a_judge_can_only_dispute(hall, refused):
    cup = hall(4)
    cup.play_round()
    cup.actor.seat_round(final=2)
    sent = cup.report(2, 1, [2, 1], actor=cup.judge())
    assert not cup.event.over
    cup.actor.confirm()
    with refused("forbidden"):
        cup.judge().undo(sent.entry)
    cup.report(2, 1, [1, 2], actor=cup.judge(), correct=True)
    view = event_view(cup.event)
    assert view.winners == [2]
    assert [blocker.text for blocker in view.blockers] == ["Final, table 1 has results that differ"]


def test_a_judge_never_reverses_the_organizer(cup, refused):
    judge, organizer = cup.judge("Organizer"), cup.actor
    undone_result = organizer.undo(cup.report(1, 1).entry).entry
    undone_report = organizer.undo(cup.report(1, 2, actor=judge).entry).entry
    cards = organizer.add_cards(["red camel"]).entry
    at_no_table = keep_ruling(organizer, FoldOrigin(), by_eye(), None).entry
    overruled = ruled(cup, judge)
    overrule = keep_amendment(organizer, overruled, by_eye("no_match"), player=None, why="No").entry
    for entry in (undone_result, undone_report, cards, at_no_table, overruled, overrule):
        with refused("forbidden"):
            judge.undo(entry, cascade=True)
    for ruling, verdict in ((at_no_table, "no_match"), (overruled, "match")):
        with refused("forbidden"):
            keep_amendment(judge, ruling, by_eye(verdict), player=None, why="I differ")
    organizer.remove_card("red camel")
    with refused("forbidden"):
        judge.add_cards(["red camel"])
    ruled(cup, judge, card="red camel")
    assert cup.event.deck == ()
    lines = history(cup.store.timeline(cup.id), ORGANIZER, most=2)
    assert [(line.author, line.role) for line in lines] == [
        ("Organizer", "judge"),
        ("Organizer", "organizer"),
    ]


def test_a_judge_of_one_table_undoes_no_other_judges_ruling_at_no_table(cup, refused):
    entry = keep_ruling(cup.judge("Max"), FoldOrigin(), by_eye(), None).entry
    with refused("forbidden"):
        cup.judge(tables=(1,)).undo(entry)
    assert cup.judge().undo(entry).event.rulings == {}


@pytest.mark.parametrize(
    ("sent", "counted"),
    [
        ((4, 1, 2, 3), (None, 1, 2, 3)),
        (("left out", 1, 2, 3), (None, 1, 2, 3)),
        ((1, 2, 3, 4),) * 2,
    ],
)
def test_one_who_left_in_mid_round_scores_only_by_finishing_ahead(cup, sent, counted):
    players = cup.table(1, 1).players
    cup.actor.set_playing(players[:1], False)
    places = {n: place for n, place in zip(players, sent, strict=True) if place != "left out"}
    cup.judge().send_result(1, 1, places)
    assert (cup.table(1, 1).places, cup.table(1, 1).left) == (counted, {players[0]})


def test_one_who_leaves_after_the_result_keeps_their_place_through_a_correction(cup):
    cup.report(1, 1, [4, 1, 2, 3])
    cup.actor.set_playing(cup.table(1, 1).players[:1], False)
    assert cup.report(1, 1, [4, 2, 1, 3], correct=True).event.latest.table(1).places == (4, 2, 1, 3)


def test_a_new_seating_keeps_the_clock_and_rulings_follow_their_player(cup):
    assert not event_view(cup.event).under_way
    ends = cup.actor.start_clock(30).event.latest.clock_ends
    for table in (1, 2):
        for player in cup.table(1, table).players:
            keep_ruling(cup.judge(), FoldOrigin(1, table, player), by_eye(), None)
    nobodys = keep_ruling(cup.judge(), FoldOrigin(1, 1), by_eye(), None).entry
    before = {ruling.id: ruling.table for ruling in cup.event.rulings.values()}
    assert event_view(cup.event).under_way
    cup.actor.add_players(["Late", "Later"])
    event = cup.actor.seat_again().event
    assert (event.latest.clock_ends, event.rulings[nobodys].table) == (ends, None)
    named = [ruling for ruling in event.rulings.values() if ruling.player]
    assert all(ruling.player in event.latest.table(ruling.table).players for ruling in named)
    assert any(ruling.table != before[ruling.id] for ruling in named)


def test_a_swap_leaves_the_places_with_the_seats_and_can_be_undone(cup, refused):
    one, other = cup.table(1, 1).players[0], cup.table(1, 2).players[2]
    ruling = ruled(cup, cup.judge())
    cup.report(1, 1, [1, 2, 3, 4])
    swap = swap_players(cup.actor, one, other)
    assert (cup.points()[other], cup.points()[one], cup.event.rulings[ruling].table) == (5, 0, 2)
    cup.actor.undo(swap.entry)
    assert (cup.points()[one], cup.event.rulings[ruling].table) == (5, 1)
    with refused("cannot_move", "both sit"):
        swap_players(cup.actor, *cup.table(1, 1).players[:2])
    with refused("forbidden"):
        swap_players(cup.judge(), one, other)


def test_a_move_closes_up_one_table_and_reopens_the_other(cup, refused):
    mover = cup.table(1, 1).players[0]
    with refused("table_full"):
        move_player(cup.actor, cup.table(1, 2).players[0], 1)
    cup.report(1, 1, [2, 1, 3, 4])
    cup.report(1, 2)
    move_player(cup.actor, mover, 2)
    assert (cup.table(1, 1).places, cup.table(1, 2).status) == ((1, 2, 3), "playing")
    assert cup.table(1, 2).players[-1] == mover
    cup.actor.add_players(["Late"])
    assert move_player(cup.actor, 8, 1).event.latest.table(1).players[-1] == 8


def test_an_appeal_holds_the_result_until_the_organizer_decides(cup, refused):
    ruling = ruled(cup, cup.judge(), verdict="no_match")
    for table in (1, 2):
        cup.report(1, table)
    appeal = file_appeal(cup.judge(), "Glare", ruling=ruling).entry
    assert (cup.table(1, 1).status, sum(cup.points().values())) == ("appealed", 10)
    with refused("results_unconfirmed", "table 1 is under appeal"):
        cup.actor.seat_round()
    with refused("appealed"):
        file_appeal(cup.judge(), "Again", ruling=ruling)
    for attempt in (
        lambda: decide_appeal(cup.judge(), appeal, upheld=True),
        lambda: keep_amendment(cup.judge(), ruling, by_eye(), player=None, why="Oh"),
        lambda: cup.judge().undo(ruling, cascade=True),
        lambda: file_appeal(cup.judge(tables=(2,)), "Mine", player=cup.table(1, 1).players[1]),
    ):
        with refused("forbidden"):
            attempt()
    decided = decide_appeal(cup.actor, appeal, upheld=True, why="It was red")
    assert (cup.event.rulings[ruling].call.verdict, sum(cup.points().values())) == ("match", 21)
    cup.actor.undo(decided.entry)
    assert (cup.event.rulings[ruling].call.verdict, cup.table(1, 1).held) == ("no_match", True)
    decide_appeal(cup.actor, appeal, upheld=False)
    assert (cup.event.rulings[ruling].call.verdict, cup.table(1, 1).held) == ("no_match", False)


def test_penalties_show_in_the_standings_and_can_be_undone(hall, refused):
    cup = hall(4)
    cup.play_round()
    before = cup.lines()
    with refused("forbidden"):
        penalize(cup.judge(), 2, "points", "Peeked", points=2)
    with refused("reason_needed"):
        penalize(cup.actor, 2, "warning", " ")
    entries = [
        penalize(cup.judge(), 2, "warning", "Slow").entry,
        penalize(cup.actor, 2, "points", "Peeked", points=2).entry,
        penalize(cup.actor, 1, "disqualification", "Scissors").entry,
    ]
    shown = [(s.player, s.points, s.remarks) for s in event_view(cup.event).standings]
    assert shown == [
        (3, 2, ""),
        (4, 1, ""),
        (2, 1, "1 warning, 2 points off"),
        (1, 5, "disqualified"),
    ]
    assert cup.lines()[3].opponents_points == before[3].opponents_points
    with refused("disqualified"):
        cup.actor.set_playing([1], True)
    for entry in entries:
        cup.actor.undo(entry)
    assert cup.lines() == before


def test_a_seating_holds_up_no_verdict_and_no_other_event(hall, monkeypatch):
    cup, other, drawing, stored = hall(8), hall(4), threading.Event(), threading.Event()
    draws, next_round = [], actor_module.next_round

    def slow(event, **options):
        drawing.set()
        draws.append(stored.wait(20))
        return next_round(event, **options)

    monkeypatch.setattr(actor_module, "next_round", slow)
    seating = threading.Thread(target=cup.actor.seat_round)
    seating.start()
    drawing.wait(20)
    keep_ruling(cup.judge(), FoldOrigin(), by_eye(), b"a photo")
    other.actor.add_players(["Late"])
    stored.set()
    seating.join()
    assert (draws, len(cup.event.rounds), len(cup.event.rulings)) == ([True], 1, 1)


def test_an_undo_replays_only_the_round_that_it_touches(hall, monkeypatch):
    from magicfold.tournament.log import timeline

    cup, applied, apply = hall(8), [], timeline.apply
    for _ in range(4):
        cup.play_round()
    monkeypatch.setattr(timeline, "apply", lambda e, s: (applied.append(s.number), apply(e, s)))
    cup.actor.undo()
    assert min(applied) > cup.event.latest.entry


@pytest.mark.parametrize("reopened_by", ["undo", "move"])
@pytest.mark.parametrize("left_by", ["drop", "disqualification"])
def test_one_who_leaves_between_rounds_keeps_their_place_when_it_is_entered_again(
    cup, left_by, reopened_by
):
    cup.report(1, 1)
    sent, leaver = cup.report(1, 2, [3, 1, 2]), cup.table(1, 2).players[0]
    if left_by == "drop":
        cup.actor.set_playing([leaver], False)
    else:
        penalize(cup.actor, leaver, "disqualification", "Scissors")
    if reopened_by == "undo":
        cup.actor.undo(sent.entry)
    else:
        move_player(cup.actor, cup.table(1, 1).players[0], 2)
    seats = len(cup.table(1, 2).players)
    cup.report(1, 2, [seats, *range(1, seats)])
    assert (cup.table(1, 2).finishers[leaver], cup.table(1, 2).left) == (seats, set())


def test_each_change_of_the_settings_is_undone_by_itself(cup):
    first = cup.actor.change(name="Plate", tables=3)
    cup.actor.change(keep_apart=True, tables=3)
    event = cup.actor.undo(first.entry).event
    assert (event.name, event.settings.tables, event.settings.keep_apart) == ("Cup", None, True)


@pytest.mark.parametrize(
    "change",
    [
        lambda cup, n: cup.actor.change(tables=n),
        lambda cup, n: cup.actor.rename(1, f"Name {n}"),
        lambda cup, n: cup.actor.group([1], club=f"Club {n}"),
        lambda cup, n: cup.actor.start_clock(n),
        lambda cup, n: cup.report(1, 1, [n, 3 - n, 3, 4], correct=True),
    ],
)
def test_an_undo_that_a_later_entry_would_hide_is_refused(cup, refused, change):
    before, first = cup.event, change(cup, 1)
    change(cup, 2)
    with refused("cannot_undo", "would change nothing"):
        cup.actor.undo(first.entry)
    cup.actor.undo()
    after = cup.actor.undo(first.entry).event
    assert replace(after, version=before.version, revision=before.revision) == before
