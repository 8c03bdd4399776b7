"""The rulebook's cases and our rulings (V)."""

import random

import pytest

from magicfold.errors import MagicfoldError
from magicfold.games.voodoo.game import GAME
from magicfold.games.voodoo.moves import (
    DECLINE,
    PASS_DOLL,
    ROLL,
    STOP,
    Cast,
    DrawArtifact,
    DrawCurse,
    Lapse,
    Report,
    Reroll,
    Use,
)

HAPPY_ROLL = "skull pumpkin bat bat toad"


def test_the_rulebooks_example(scene):
    state = scene.state
    scene.give(0, "Happynum")
    scene.roll("pumpkin pumpkin ghost ghost crow")
    assert not state.view(0)["hand"]["curses"][0]["affordable"]
    scene.load_dice("skull ghost bat")
    scene.play(Reroll(("pumpkin",)), STOP)
    assert state.dice == ("bat", "ghost", "pumpkin", "skull")
    scene.play(Cast("Happynum", 1))
    assert state.dice == ("bat", "ghost")
    assert (state.hexes["Happynum"].caster, state.hexes["Happynum"].victims) == (0, [1])
    assert (scene.scores, state.target_card) == ([1, 0, 0], 1)
    scene.play(DrawArtifact(("ghost", "bat")))
    assert (len(state.seats[0].artifacts), state.dice) == (1, ())


@pytest.mark.parametrize(("second", "held"), [(DrawCurse, (2, 0)), (DrawArtifact, (1, 1))])
def test_four_dice_buy_two_cards(scene, second, held):
    scene.bag("bat bat bat bat toad")
    scene.play(DrawCurse(("bat", "bat")), second(("bat", "bat")))
    player = scene.state.seats[0]
    assert (len(player.curses), len(player.artifacts)) == held
    assert scene.state.dice == ("toad",)


def test_a_reported_lapse_scores_at_any_moment_and_ends_the_curse(scene):
    scene.lay("Fay the Good", 2, 1)
    scene.roll(HAPPY_ROLL)
    scene.play(Lapse("Fay the Good"), seat=1)
    scene.play(Report("Fay the Good"), seat=2)
    assert scene.scores == [0, 0, 1]
    assert scene.state.curse_deck[-1] == "Fay the Good"
    assert not scene.state.hexes
    assert (scene.state.to_move(), scene.state.phase) == ((0,), "rolling")


def test_a_duty_before_rolling_falls_due_once_and_not_for_rerolls(arrange):
    scene = arrange(lapse_chance=1)
    scene.lay("Henhouse Hex", 0, 1)
    scene.bag(HAPPY_ROLL)
    scene.play(PASS_DOLL)
    assert scene.state.unprompted([1], random.Random(0)) == (1, Lapse("Henhouse Hex"))
    for move in (ROLL, Reroll()):
        scene.play(move)
        assert scene.state.unprompted([1], random.Random(0)) is None
    scene.play(Lapse("Henhouse Hex"), seat=1)
    scene.play(Report("Henhouse Hex"), seat=0)
    assert scene.scores == [1, 0, 0]


def test_a_duty_before_passing_falls_due_as_the_doll_is_passed(arrange):
    scene, rng = arrange(lapse_chance=1), random.Random(0)
    scene.lay("Snap of the Reeds", 2, 0)
    scene.bag(HAPPY_ROLL)
    assert scene.state.unprompted([0], rng) is None
    scene.play(PASS_DOLL)
    assert scene.state.unprompted([1, 2], rng) is None, "a person never lapses by chance"
    scene.state.apply(*scene.state.unprompted([0], rng))
    assert Report("Snap of the Reeds") in scene.state.legal_moves(2)
    assert scene.state.unprompted([2], rng) == (2, Report("Snap of the Reeds"))


def test_v8_a_curse_on_all_ignores_the_target_card_and_ends_with_the_first_lapse(scene):
    scene.state.target_card = 1
    scene.give(0, "Grangala")
    scene.bag("toad skull bat crow crow")
    scene.refuses(Cast("Grangala", 2), "V8")
    scene.play(Cast("Grangala"))
    assert (scene.state.hexes["Grangala"].victims, scene.state.target_card) == ([1, 2], 1)
    scene.play(Lapse("Grangala"), seat=2)
    scene.refuses(Lapse("Grangala"), "V10", seat=1)
    scene.play(Report("Grangala"), seat=0)
    assert scene.state.duties(1) == scene.state.duties(2) == []
    scene.refuses(Report("Grangala"), "V10", seat=0)
    assert scene.scores == [1 + 2, 0, 0]


@pytest.mark.parametrize("target", [1, 0, None, 7, -1])
def test_v7_a_curse_needs_an_opponent_without_the_target_card(scene, target):
    scene.state.target_card = 1
    scene.give(0, "Happynum")
    scene.bag(HAPPY_ROLL)
    scene.refuses(Cast("Happynum", target), "V7")


def test_smellin_doll_waits_until_the_opponent_stops(scene):
    scene.give(2, "Smellin' Doll")
    scene.roll(HAPPY_ROLL)
    scene.refuses(Use("Smellin' Doll", die="skull"), "V20", seat=2)
    scene.play(STOP)
    scene.play(Use("Smellin' Doll", die="skull"), seat=2)
    assert scene.state.dice == ("bat", "bat", "pumpkin", "toad")
    assert scene.state.artifact_deck[-1] == "Smellin' Doll"
    assert (scene.state.to_move(), scene.state.phase) == ((0,), "acting")


@pytest.mark.parametrize("gain", [1, 2])
@pytest.mark.parametrize("cards_left", [0, 10])
def test_v16_a_big_skull_draws_a_permanent_curse_if_one_is_left(scene, gain, cards_left):
    del scene.state.permanent_deck[cards_left:]
    scene.state.add_points(0, 2)
    assert not scene.state.seats[0].permanent
    scene.state.add_points(0, gain)
    assert len(scene.state.seats[0].permanent) == min(1, cards_left)


def test_v1_everyone_starts_with_one_hidden_curse_of_two_dice():
    state = GAME.start(GAME.options(6), 4)
    hands = [state.view(seat)["hand"]["curses"] for seat in range(6)]
    assert [[len(curse["cost"]) for curse in hand] for hand in hands] == [[2]] * 6
    assert len(state.curse_deck) == 30
    assert hands[1][0]["name"] not in str(state.view(0))


def test_v2_the_first_player_is_chosen_or_drawn():
    assert {GAME.start(GAME.options(3), seed).active for seed in range(20)} == {0, 1, 2}
    assert GAME.start(GAME.options(3, first=2)).active == 2
    with pytest.raises(MagicfoldError, match="seats run from 0 to 2"):
        GAME.options(3, first=3)


def test_v3_a_reroll_costs_a_die_so_there_are_at_most_four(scene):
    scene.roll("bat bat bat bat bat")
    scene.refuses(Reroll(("bat",) * 4), "V3")
    scene.refuses(Reroll(("toad",)), "V3")
    scene.play(Reroll(("bat",) * 3))
    for left in (3, 2, 1):
        scene.play(Reroll())
        assert len(scene.state.dice) == left
    scene.refuses(Reroll(), "V3")


def test_v4_the_phases_are_in_order(scene):
    scene.refuses(STOP, "rulebook")
    scene.roll(HAPPY_ROLL)
    scene.refuses(DrawCurse(("bat", "bat")), "V4")
    scene.refuses(STOP, "rulebook", seat=1)
    scene.play(STOP)
    scene.refuses(Reroll(), "V4")


def test_v5_doing_nothing_is_legal_and_the_next_player_has_five_dice(scene):
    scene.play(ROLL, Reroll(), STOP, PASS_DOLL, ROLL)
    assert (scene.state.active, len(scene.state.dice)) == (1, 5)


def test_v6_a_card_just_drawn_can_be_cast(scene):
    scene.state.curse_deck.sort(key=lambda name: name != "Happynum")
    scene.bag(HAPPY_ROLL)
    scene.play(DrawCurse(("bat", "bat")), Cast("Happynum", 2))
    assert scene.scores == [1, 0, 0]


def test_v6_v7_the_target_card_moves_with_each_cast_and_stays_when_a_curse_ends(scene):
    scene.state.target_card = 0
    scene.give(0, "Happynum", "Snap of the Reeds")
    scene.bag(HAPPY_ROLL)
    scene.play(Cast("Happynum", 1))
    scene.refuses(Cast("Snap of the Reeds", 1), "V7")
    scene.play(Cast("Snap of the Reeds", 2))
    scene.play(Lapse("Snap of the Reeds"), seat=2)
    scene.play(Report("Snap of the Reeds"))
    assert scene.state.target_card == 2


def test_v9_an_asterisk_is_any_die_and_must_be_paid(scene):
    scene.give(0, "Fay the Good")
    scene.bag("ghost crow bat toad toad")
    scene.refuses(Cast("Fay the Good", 1), "V9")
    scene.refuses(Cast("Fay the Good", 1, ("ghost",)), "V9")
    scene.play(Cast("Fay the Good", 1, ("toad",)))
    assert scene.state.dice == ("bat", "toad")


def test_v10_v11_only_the_victim_lapses_and_only_the_caster_reports(scene):
    scene.lay("Fay the Good", 2, 1)
    scene.refuses(Report("Fay the Good"), "V11", seat=0)
    scene.refuses(Lapse("Fay the Good"), "V10", seat=0)
    scene.play(Lapse("Fay the Good"), seat=1)
    scene.refuses(Report("Fay the Good"), "V11", seat=0)
    scene.play(ROLL, STOP, PASS_DOLL)
    assert scene.state.duties(1) == ["Fay the Good"]


def test_v12_v13_a_curse_binds_at_once_whatever_others_ask(scene):
    scene.lay("Mummy's Elbows", 2, 1)
    scene.give(0, "Fay the Good")
    scene.bag("ghost crow bat toad toad")
    scene.play(Cast("Fay the Good", 1, ("bat",)))
    assert set(scene.state.legal_moves(1)) == {Lapse("Mummy's Elbows"), Lapse("Fay the Good")}


def test_v14_a_report_wins_at_once_on_another_turn_and_draws_no_skull(scene):
    scene.state.seats[2].score = 10
    scene.lay("Grangala", 2, 0, 1)
    scene.play(Lapse("Grangala"), seat=1)
    scene.play(Report("Grangala"), seat=2)
    assert (scene.state.result.winners, scene.scores) == ((2,), [0, 0, 12])
    assert not scene.state.seats[2].permanent


def test_v15_each_skull_counts_once_for_a_player(scene):
    for points, skulls in ((7, 2), (-5, 2), (5, 2), (2, 3)):
        scene.state.add_points(0, points)
        assert len(scene.state.seats[0].permanent) == skulls


@pytest.mark.parametrize(("before", "after"), [(2, 1), (0, 0)])
def test_v17_a_broken_permanent_curse_costs_a_point_and_stays(scene, before, after):
    scene.give(1, "Nameless")
    scene.state.seats[1].score = before
    scene.play(Lapse("Nameless"), seat=1)
    scene.refuses(Report("Nameless"), "V17", seat=1)
    scene.play(Report("Nameless"), seat=2)
    assert scene.scores == [0, after, 0]
    assert scene.state.seats[1].permanent == ["Nameless"]


def test_v18_fewer_dice_applies_from_the_next_roll(scene):
    scene.roll(HAPPY_ROLL)
    scene.give(0, "Leaky Bag")
    scene.play(Reroll())
    assert len(scene.state.dice) == 4
    scene.play(STOP, PASS_DOLL, *[ROLL, STOP, PASS_DOLL] * 2, ROLL)
    assert len(scene.state.dice) == 4
    scene.state.seats[0].permanent *= 6
    assert scene.state.dice_pool(0) == 1


def test_v19_an_empty_deck_cannot_be_drawn_from(scene):
    scene.state.curse_deck.clear()
    scene.state.artifact_deck.clear()
    scene.bag(HAPPY_ROLL)
    scene.refuses(DrawCurse(("bat", "bat")), "V19")
    scene.refuses(DrawArtifact(("bat", "bat")), "V19")


def test_v20_windows_go_in_seat_order_to_all_who_hold_any_artifact(arrange):
    scene = arrange(players=4)
    scene.give(1, "Gilded Pin")
    scene.give(3, "Smellin' Doll")
    scene.bag(HAPPY_ROLL)
    assert scene.state.responders == [1, 3]
    scene.refuses(PASS_DOLL, "V20", seat=0)
    scene.refuses(Use("Smellin' Doll", die="bat"), "V20", seat=3)
    scene.refuses(Use("Gilded Pin"), "V20", seat=1)
    scene.play(DECLINE, DECLINE)
    assert scene.state.to_move() == (0,)


def test_v21_a_blocked_curse_spends_its_dice_and_does_nothing(scene):
    scene.give(0, "Happynum")
    scene.bag(HAPPY_ROLL)
    scene.give(1, "Iron Horseshoe")
    scene.play(Cast("Happynum", 1), Use("Iron Horseshoe"))
    state = scene.state
    assert (state.dice, scene.scores) == (("bat", "bat", "toad"), [0, 0, 0])
    assert (state.curse_deck[-1], state.target_card, state.hexes) == ("Happynum", None, {})


def test_v22_the_turn_cap_stops_a_game_unfinished(arrange):
    scene = arrange(turn_cap=2)
    scene.play(*[ROLL, STOP, PASS_DOLL] * 2)
    assert (scene.state.result.finished, scene.state.result.winners) == (False, ())
