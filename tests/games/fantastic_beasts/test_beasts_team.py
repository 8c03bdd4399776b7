"""The co-operative game: the rulebook's cases, our rulings (B), powers and cards."""

import pytest

from magicfold.games.fantastic_beasts.events import reveal_event
from magicfold.games.fantastic_beasts.moves import (
    END_TURN,
    ROLL,
    Capture,
    Cast,
    Collect,
    Lure,
    Pay,
    Step,
    Summon,
)

BEASTS = ["Niffler", "Demiguise", "Thunderbird", "Fog Heron", "Moss Bear"]


def test_beasts_start_on_the_first_locations_drawn(team):
    state = team().state
    state.set_up(BEASTS, [1, 9, *range(10, 30), *range(2, 9)])
    assert state.beasts == {"Niffler": 1, "Demiguise": 9}


@pytest.mark.parametrize(
    ("players", "beasts", "salem"), [(2, 2, 10), (3, 3, 10), (4, 4, 12), (5, 4, 12), (6, 4, 12)]
)
def test_b16_b27_salem_tokens_follow_and_their_cards_go_under(team, players, beasts, salem):
    state = team(players).state
    lairs = list(range(30 - beasts, 30))
    state.set_up(BEASTS, [*lairs, *range(1, 30 - beasts)])
    assert (list(state.beasts.values()), state.salem) == (lairs, set(range(1, salem + 1)))
    assert state.frieze == list(range(salem + 1, salem + 6))
    assert state.location_deck[-salem - beasts :] == [*lairs, *range(1, salem + 1)]


def test_b20_newt_walks_three_squares_and_collects(team):
    scene = team()
    scene.play(Step(1), Step(2), Step(3), Collect(3))
    state = scene.state
    assert (scene.purse(0), state.actions, scene.events) == ({"green": 1}, 0, 1)
    assert (state.location_deck[-1], state.frieze) == (3, [1, 2, None, 4, 5])
    state.pawns[1] = 3
    scene.play(END_TURN)
    scene.refuses(Collect(3), "B20")


@pytest.fixture
def pair(team):
    scene = team(3)
    scene.hold(0, red=2, blue=2, yellow=1)
    scene.hold(1, blue=1, yellow=2, green=2)
    scene.state.pawns = [25, 25, 0]
    return scene


def test_two_players_pool_their_tokens_for_no_action(pair):
    pair.play(Capture("Thunderbird"))
    assert (pair.state.caught, pair.purse(0), pair.purse(1)) == (["Thunderbird"], {}, {})
    assert pair.state.actions == 4


def test_only_those_on_the_square_pay(pair):
    pair.state.pawns[1] = 24
    pair.refuses(Capture("Thunderbird"), "B21")


def test_b21_a_capture_may_come_in_any_turn_and_the_last_one_wins(pair):
    del pair.state.beasts["Niffler"]
    pair.hold(2, red=1)
    pair.state.actions = 0
    pair.refuses(Capture("Thunderbird"), "B21", seat=2)
    pair.refuses(Pay("Thunderbird", 2, "red"), "B21")
    pair.play(Pay("Thunderbird", 1, "blue"), seat=1)
    pair.refuses(END_TURN, "B21")
    pair.play(Capture("Thunderbird"), seat=1)
    assert pair.state.result.winners == (0, 1, 2)


def test_b22_the_frieze_closes_its_gaps_and_the_last_card_places_a_token(team):
    scene = team()
    scene.state.pawns = [3, 2]
    scene.play(Collect(3), END_TURN, Collect(2), END_TURN)
    assert (scene.state.salem, scene.state.location_deck[-3:]) == ({5}, [3, 2, 5])
    assert scene.state.frieze == [8, 7, 6, 1, 4]


@pytest.mark.parametrize(
    ("before", "salem", "after"),
    [([None] * 5, 6, [11, 10, 9, 8, 7]), ([1, 2, 3, 4, 5], 5, [6, 1, 2, 3, 4])],
)
def test_b23_b24_every_round_adds_one_token(team, before, salem, after):
    scene = team()
    scene.state.frieze = before
    scene.end_round()
    assert (scene.state.salem, scene.state.frieze) == ({salem}, after)


@pytest.mark.parametrize("number", range(1, 7))
def test_b19_three_or_more_removes_a_salem_token_and_reveals_an_event(team, number):
    scene = team()
    scene.state.salem = {1}
    scene.refuses(ROLL, "B19")
    scene.play(Step(1))
    scene.roll(number)
    assert scene.state.actions == 2
    assert (scene.state.salem, scene.events) == ((set(), 1) if number >= 3 else ({1}, 0))


@pytest.mark.parametrize(("players", "tokens"), [(2, 6), (3, 8), (4, 10), (6, 10)])
def test_b26_the_last_token_loses_before_any_card_is_revealed(team, players, tokens):
    scene = team(players)
    scene.state.salem_frieze, scene.state.salem = tokens - 1, {4, 5}
    scene.state.salemer_deck = ["The Zealot"] * 2
    scene.end_round()
    assert scene.state.result is None
    scene.end_round()
    assert (scene.state.result.winners, scene.state.result.finished) == ((), True)
    assert scene.state.salemers == ["The Zealot"]


def test_b4_b15_b17_each_step_costs_an_action_and_none_carries_over(team):
    scene = team()
    scene.refuses(Cast("Blink", 4), "B15")
    scene.play(Step(1), Step(2), Step(3), Step(4))
    scene.refuses(Step(29), "B17")
    scene.play(END_TURN)
    assert scene.state.frieze == [1, 2, 3, 4, 5]
    scene.play(END_TURN, Step(29))
    assert scene.state.actions == 3
    scene.end_round()
    assert scene.state.actions == 4


def test_b18_a_salem_token_stops_leaving_collecting_and_capturing(pair):
    pair.state.salem, pair.state.frieze[0] = {25}, 25
    for move in (Step(24), Collect(25), Capture("Thunderbird")):
        pair.refuses(move, "B18")


def test_b25_a_token_due_on_a_beast_goes_to_the_frieze_until_it_is_caught(pair):
    state = pair.state
    state.salem_due(25)
    assert (state.salem, state.salem_frieze, state.beasts["Thunderbird"]) == (set(), 1, 25)
    pair.play(Capture("Thunderbird"))
    state.salem_due(25)
    assert (state.salem, state.salem_frieze) == ({25}, 1)


@pytest.mark.parametrize(("rules", "cards", "roll"), [(2, 3, 6), (1, 2, 5)])
def test_b26_an_orange_space_reveals_a_card_each_time_and_effects_add_up(team, rules, cards, roll):
    state = team().state
    state.rules_version = rules
    state.salemer_deck = ["The Zealot"] * 3
    for _ in range(4):
        state.advance_frieze()
    state.salem_frieze -= 1
    state.advance_frieze()
    assert (len(state.salemers), state.needed_roll()) == (cards, roll)


def test_newt_lures_a_beast_from_next_door(team):
    scene = team()
    scene.state.pawns[0] = 24
    scene.refuses(Lure("Niffler"), "rulebook")
    scene.refuses(Summon(1), "rulebook")
    scene.play(Lure("Thunderbird"))
    assert (scene.state.beasts["Thunderbird"], scene.state.actions) == (24, 3)


def test_seraphina_summons_whoever_is_not_held(team):
    scene = team(3, "Seraphina")
    scene.state.pawns, scene.state.salem = [24, 1, 2], {2}
    scene.refuses(Summon(2), "rulebook")
    scene.play(Summon(1))
    assert (scene.state.pawns, scene.state.actions) == ([24, 24, 2], 3)


def test_queenie_collects_from_next_door(team):
    scene = team(2, "Queenie")
    scene.refuses(Collect(2), "B20")
    scene.play(Collect(1))
    assert scene.purse(0) == {"joker": 1}


def test_jacob_doubles_his_first_collection(team):
    scene = team(2, "Jacob")
    scene.state.pawns[0] = 2
    scene.play(Collect(2), Step(3), Collect(3))
    assert scene.purse(0) == {"blue": 2, "green": 1}


def test_percival_slips_past_and_porpentina_rolls_better(team):
    percival, porpentina = team(2, "Percival"), team(2, "Porpentina")
    for scene in (percival, porpentina):
        scene.state.salem = {1}
        scene.play(Step(1))
    percival.refuses(Collect(1), "B18")
    percival.play(Step(2))
    porpentina.roll(2)
    assert (percival.state.salem, porpentina.state.salem) == ({1}, set())


@pytest.mark.parametrize(
    ("event", "field", "value"),
    [
        ("A Favor Repaid", "purse", {"red": 2, "blue": 1, "joker": 1}),
        ("Pickpocket", "purse", {"red": 1, "blue": 1}),
        ("A Passing Streetcar", "actions", 5),
        ("Police Cordon", "actions", 2),
        ("Torchlight Rally", "salem", {7, 6, 20}),
        ("Spotted!", "salem", {6, 20, 24}),
        ("False Trail", "salem", {6}),
        ("Front Page News", "salem_frieze", 3),
        ("Memories Fade", "salem_frieze", 1),
        ("Startled", "beasts", {"Thunderbird": 7, "Niffler": 26}),
        ("Wrong Train", "pawns", [6, 0]),
    ],
)
def test_an_event_does_what_it_says_and_goes_under_its_deck(team, event, field, value):
    scene = team()
    state = scene.state
    state.pawns[0], state.salem, state.salem_frieze = 24, {6, 20}, 2
    scene.hold(0, red=2, blue=1)
    state.event_deck.insert(0, event)
    reveal_event(state)
    assert (scene.purse(0) if field == "purse" else getattr(state, field)) == value
    assert state.event_deck[-1] == event


def test_salemers_that_act_as_a_round_ends(team):
    scene = team()
    scene.state.salemers = ["The Pamphleteer", "The Bell Ringer", "The Shadow"]
    scene.end_round()
    assert (scene.state.salem, scene.state.actions) == ({5, 7}, 3)
    assert scene.state.beasts != {"Thunderbird": 25, "Niffler": 26}


def test_salemers_that_make_things_dearer(pair):
    pair.state.salemers = ["The Trapper", "The Night Watch", "The Informer"]
    pair.refuses(Capture("Thunderbird"), "B21")
    pair.state.purses[0]["red"] += 3
    pair.play(Capture("Thunderbird"))
    assert pair.purse(0) == {"red": 2}
    pair.state.pawns[0], pair.state.salem = 4, {29}
    pair.play(Step(29))
    pair.roll(1)
    assert (pair.state.actions, pair.purse(0)) == (1, {"red": 1})
