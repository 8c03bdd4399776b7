"""Short tables, clubs, divisions, finals and the shared deal."""

from collections import Counter
from statistics import mean, pstdev

import pytest

from magicfold.api.events.views import event_view
from magicfold.solver.decks.own_deck import own_deck
from magicfold.tournament.conduct.discipline import decide_appeal, file_appeal, penalize
from magicfold.tournament.conduct.people import ORGANIZER, Person
from magicfold.tournament.log.history import history
from magicfold.tournament.rounds import dealer
from magicfold.tournament.rounds.seating import seat
from magicfold.tournament.rounds.seeding import spread
from magicfold.tournament.scoring.standings import standings
from magicfold.tournament.settings import BALANCED_POINTS
from magicfold.tournament.store.events import Entrants

JUDGE, SPECTATOR = Person("Jo", "judge"), Person("Sam", "spectator")


def entrants(count, divisions=(), clubs=()):
    return Entrants([f"P{n}" for n in range(1, count + 1)], divisions, clubs)


def winners(cup):
    return sorted(event_view(cup.event).winners)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rounds"), [(23, 9), (13, 4), (5, 5), (70, 4)])
def test_nobody_sits_short_again_while_another_never_has(hall, players, rounds):
    cup, times = hall(players), Counter(dict.fromkeys(range(1, players + 1), 0))
    for _ in range(rounds):
        cup.play_round()
        tables = [table.players for table in cup.event.latest.tables]
        times.update(player for seats in tables if len(seats) < len(tables[0]) for player in seats)
        assert max(times.values()) - min(times.values()) <= 1
    assert times.total() > 0


def test_the_short_table_goes_to_the_lowest_who_have_not_sat_there():
    assert seat(range(7), {}, seed=0, times_short={6: 1, 4: 1}) == [(0, 1, 4, 6), (2, 3, 5)]


def test_balanced_points_pay_every_table_the_same_and_are_recommended_until_chosen(hall):
    cup = hall(7)
    assert event_view(cup.event).points_uneven
    assert not event_view(hall(8).event).points_uneven
    cup.actor.change(**BALANCED_POINTS)
    cup.play_round()
    earned = [[cup.points()[n] for n in sorted(t.players)] for t in cup.event.latest.tables]
    assert earned == [[7, 5, 3, 1], [7, 4, 1]]
    assert not event_view(cup.event).points_uneven


def test_clubmates_are_kept_apart_on_request_only(hall):
    roster = entrants(16, clubs=["a", "B", "c", "d"] * 2 + ["A", "b", "c", "d"] * 2)

    def together(cup):
        clubs = [{cup.event.players[n].club for n in t.players} for t in cup.event.latest.tables]
        return sum(4 - len(at_table) for at_table in clubs)

    apart, mixed = hall(roster, keep_apart=True), hall(roster)
    for _ in range(3):
        apart.play_round()
        assert together(apart) == 0
    mixed.play_round()
    assert together(mixed) > 0


def test_divisions_have_their_own_tables_ranks_finals_and_winners(hall):
    cup = hall(entrants(13, divisions=["Juniors", "Open"] * 6 + ["juniors"]))
    assert cup.event.divisions == ["Juniors", "Open"]
    cup.play_round()
    assert [(t.division, len(t.players)) for t in cup.event.latest.tables] == [
        ("Juniors", 4),
        ("Juniors", 3),
        ("Open", 3),
        ("Open", 3),
    ]
    for table in cup.event.latest.tables:
        assert {cup.event.players[n].division for n in table.players} == {table.division}
    assert [line.rank for line in standings(cup.event)] == [*range(1, 8), *range(1, 7)]
    cup.actor.seat_round(final=3)
    cup.report(2, 1)
    assert not cup.event.over
    cup.report(2, 2)
    assert winners(cup) == sorted(min(table.players) for table in cup.event.latest.tables)


def test_a_division_of_one_is_named(hall, refused):
    cup = hall(entrants(4, divisions=["Open", "Open", "Open", "Tots"]))
    with refused("too_few_players", "the division Tots has 1 player"):
        cup.actor.seat_round()
    cup.actor.group([4], division="open")
    assert len(cup.actor.seat_round().event.latest.tables) == 1


def test_a_shared_final_is_a_shared_win_until_it_is_played_off(hall, refused):
    cup = hall(4)
    cup.play_round()
    with refused("no_shared_win"):
        cup.actor.seat_round(play_off=True)
    cup.actor.seat_round(final=4)
    cup.report(2, 1, [3, 1, 1, 4])
    penalize(cup.actor, 2, "warning", "Slow")
    assert (winners(cup), event_view(cup.event).may_play_off) == ([2, 3], True)
    assert [(n, line.rank) for n, line in cup.lines().items()] == [(2, 1), (3, 1), (1, 3), (4, 4)]
    cup.actor.seat_round(play_off=True)
    assert (cup.event.latest.name, cup.table(3, 1).players, winners(cup)) == (
        "Play-off",
        (2, 3),
        [],
    )
    cup.report(3, 1, [2, 1])
    assert (list(cup.lines()), winners(cup)) == ([3, 2, 1, 4], [3])


def test_a_stored_final_that_a_tie_break_decided_keeps_its_winner(hall):
    cup = hall(4)
    cup.play_round()
    first_format = {"round": 2, "tables": [[1, 2]], "hall_tables": 1, "round_format": "race"}
    cup.store.log.append(f"event/{cup.id}", "round_seated", first_format | {"final": True})
    cup.report(2, 1, [1, 1])
    assert winners(cup) == [1]


def test_a_leader_who_has_left_is_warned_of(hall):
    cup = hall(4)
    cup.play_round()
    assert event_view(cup.event).cautions == []
    cup.actor.set_playing([1], False)
    assert event_view(cup.event).cautions == ["P1 has left, but would win if the event ended now."]


def dealing(cup, seed=7):
    dealer.choose_deck(cup.actor, "Ours", 1, own_deck().cards, seed=seed)
    return cup


def test_hands_and_rounds_are_equally_hard_and_follow_the_seed(hall):
    cup, twin = (dealing(hall(4, round_format="championship")) for _ in range(2))
    for each in (cup, twin) * 3:
        each.play_round()
    deals = [played.deal for played in cup.event.rounds]
    assert deals == [played.deal for played in twin.event.rounds]
    hands = [hand for deal in deals for race in (1, 2, 3) for hand in deal.hands(race)]
    assert len({frozenset(hand) for hand in hands}) > 0.8 * len(hands)
    spread_of_hands = pstdev(mean(card.difficulty for card in hand) for hand in hands)
    when_shuffled = pstdev(spell.difficulty for spell in own_deck()) / 2
    assert spread_of_hands < when_shuffled / 4


def test_the_deal_is_hidden_until_it_starts(hall, refused):
    cup = dealing(hall(4))
    played = cup.actor.seat_round().event.latest
    assert event_view(cup.event).rounds[0].deal.cards == []
    with refused("forbidden", "starts"):
        dealer.whole_deal(played, JUDGE)
    started = dealer.show_hand(cup.actor).event.latest
    assert (dealer.whole_deal(started, JUDGE), dealer.shown_cards(started)) == (played.deal, [])
    with refused("forbidden", "over"):
        dealer.whole_deal(started, SPECTATOR)
    assert dealer.shown_cards(dealer.show_hand(cup.actor).event.latest) == played.deal.hands(1)[0]
    assert dealer.whole_deal(cup.report(1, 1).event.latest, SPECTATOR) == played.deal


def test_a_deal_reaches_a_seated_round_only_if_it_has_not_begun(hall, refused):
    fresh, begun = hall(8), hall(8)
    for cup in (fresh, begun):
        cup.actor.seat_round()
    begun.report(1, 1)
    assert (bool(dealing(fresh).event.latest.deal), dealing(begun).event.latest.deal) == (
        True,
        None,
    )
    assert dealer.stop_dealing(fresh.actor).event.latest.deal is None
    with refused("too_few_cards"):
        dealer.choose_deck(fresh.actor, "Few", 1, own_deck().cards[:7])


def test_seeds_are_spread_one_to_a_table():
    assert spread(range(11), {}) == [(1, 4, 7, 10), (2, 3, 8, 9), (0, 5, 6)]


def test_sharing_or_stopping_the_deal_says_from_which_round(hall):
    cup = hall(8)

    def said():
        (line,) = history(cup.store.timeline(cup.id), ORGANIZER, most=1)
        return event_view(cup.event).deal_from, line.text.split(":")[0]

    cup.actor.seat_round()
    dealing(cup)
    assert said() == (1, "Shared the deal from round 1 on")
    cup.report(1, 1)
    dealer.stop_dealing(cup.actor)
    assert said() == (2, "Stopped the shared deal from round 2 on")
    dealing(cup)
    assert said() == (2, "Shared the deal from round 2 on")


@pytest.mark.parametrize("final", [None, 2])
def test_an_appeal_after_the_end_makes_its_division_pending_and_crowns_nobody(hall, final):
    cup = hall(entrants(12, divisions=["Open"] * 8 + ["Tots"] * 4))
    cup.play_round()
    if final:
        for table in cup.actor.seat_round(final=final).event.latest.tables:
            cup.report(2, table.number)
    else:
        cup.actor.finish()
    before = event_view(cup.event)
    appeal = file_appeal(cup.actor, "Miscounted", player=before.winners[0]).entry
    held = event_view(cup.event)
    assert (held.stage, held.pending, held.winners) == ("pending", ["Open"], [9])
    assert held.podium == [9, 10, 11]
    decide_appeal(cup.actor, appeal, upheld=False)
    assert (event_view(cup.event).stage, winners(cup)) == ("over", before.winners)
    cup.actor.undo(cup.table(1, 1).reports[0].id)
    assert (event_view(cup.event).stage, winners(cup)) == ("pending", [9])


def test_neither_the_disqualified_nor_one_who_never_played_is_on_the_podium(hall):
    cup = hall(3)
    cup.play_round()
    penalize(cup.actor, 1, "disqualification", "Scissors")
    cup.actor.add_players(["Late"])
    assert event_view(cup.actor.finish().event).podium == [2, 3]
