"""The two races: the rulebook's cases, our rulings (B) and the spells."""

import pytest

from magicfold.games.fantastic_beasts.game import GAME
from magicfold.games.fantastic_beasts.moves import (
    END_TURN,
    LET_GO,
    Capture,
    Cast,
    Collect,
    Go,
    Pay,
    Step,
)
from magicfold.games.fantastic_beasts.race_table import Hidden

THUNDERBIRD = {"red": 2, "blue": 3, "yellow": 3, "green": 2}


@pytest.mark.parametrize("mode", ["learning", "apprentice"])
def test_b2_every_location_has_a_hidden_token_and_21_are_spare(race, mode):
    view = race(mode).state.view(0)
    assert [square["token"] for square in view["squares"]] == [None] + ["?"] * 29
    assert view["spare"] == 21
    assert [player["square"] for player in view["players"]] == [0, 0]


def test_b1_play_goes_to_the_right(race):
    scene = race("learning", 3)
    for expected in (2, 1, 0):
        scene.land_on("red")
        assert scene.state.active == expected
    scene.refuses(Step(2), "B1", seat=1)


def test_b2_b3_a_move_is_exact_and_turns_back_only_at_a_dead_end(race):
    scene = race("learning")
    scene.state.pawns = [2, 1]
    scene.roll(3)
    scene.refuses(Go(2), "B3")
    scene.refuses(Step(9), "B3")
    scene.play(Step(1))
    scene.refuses(Step(2), "B3")
    scene.play(Step(0), Step(1))
    assert (scene.state.pawns, scene.state.active) == ([1, 1], 1)


@pytest.mark.parametrize("number", [1, 3, 6])
def test_b3_going_in_one_move_reaches_what_single_steps_reach(number):
    board = GAME.own_components.board
    for start in range(30):
        ways = {(None, start)}
        for _ in range(number):
            ways = {(at, to) for came, at in ways for to in board.onward(at, came)}
        assert set(board.ends(start, None, number)) == {at for _, at in ways}


def test_b4_b5_apparition_is_one_step_and_only_the_last_token_is_turned(race):
    scene = race("learning")
    scene.state.pawns[0] = 4
    scene.roll(3)
    before = dict(scene.state.tokens)
    scene.play(Step(29))
    assert scene.state.steps_left == 2
    scene.play(Step(28), Step(27))
    assert [at for at, token in scene.state.tokens.items() if token is not before[at]] == [27]
    assert before[27].face in " ".join(remark.read_by(1) for remark in scene.state.log)


def test_b6_a_resource_goes_under_the_pile_after_its_replacement_is_drawn(race):
    scene = race("learning")
    top = scene.state.spare[0]
    scene.land_on("blue")
    assert scene.state.tokens[1] is top
    assert (scene.state.spare[-1].face, len(scene.state.spare), scene.purse(0)) == ("blue", 21, {})


def test_the_third_beast_wins_the_learning_game(race):
    scene = race("learning")
    scene.state.caught[0] = ["Niffler", "Demiguise"]
    scene.land_on("Thunderbird")
    assert (scene.state.result.winners, scene.state.result.scores) == ((0,), (3, 0))


def test_b7_when_all_ten_are_caught_the_win_is_shared(race):
    scene = race("learning", 6)
    last, *names = scene.state.box.beast
    scene.state.caught = [names[:1], names[1:3], names[3:5], names[5:7], names[7:8], names[8:]]
    scene.land_on(last)
    assert scene.state.result.winners == (0, 1, 2, 3)


@pytest.mark.parametrize("purse", [THUNDERBIRD, THUNDERBIRD | {"blue": 2, "joker": 1}])
def test_paying_captures_a_beast_and_a_joker_makes_up_for_one_token(race, purse):
    scene = race("apprentice")
    scene.hold(0, **purse)
    top = scene.state.spare[0]
    scene.land_on("Thunderbird")
    scene.play(Capture("Thunderbird"))
    state = scene.state
    assert (state.caught[0], scene.purse(0), len(state.spent)) == (["Thunderbird"], {}, 10)
    assert state.tokens[1] is top


def test_b8_one_token_short_the_beast_stays_where_it_is(race):
    scene = race("apprentice")
    scene.hold(0, **THUNDERBIRD | {"blue": 2, "red": 5})
    scene.hold(1, blue=1)
    scene.land_on("Thunderbird")
    scene.refuses(Capture("Thunderbird"), "B8")
    assert scene.state.view(1)["squares"][1]["token"] == "Thunderbird"


def test_b9_a_capture_is_optional_and_the_player_chooses_the_payment(race):
    scene = race("apprentice")
    scene.hold(0, red=1, yellow=3, green=1, blue=1, joker=2)
    scene.hold(1, red=1)
    scene.land_on("Niffler")
    assert LET_GO in scene.state.legal_moves(0)
    scene.refuses(Pay("Niffler", 1, "red"), "B9")
    scene.refuses(Pay("Niffler", 0, "blue"), "B9")
    scene.play(Pay("Niffler", 0, "joker"), Pay("Niffler", 0, "red"), Pay("Niffler", 0, "green"))
    scene.refuses(LET_GO, "B9")
    scene.play(Capture("Niffler"))
    assert scene.purse(0) == {"yellow": 1, "blue": 1, "joker": 1}


def test_the_second_beast_wins_the_apprentice_game_and_jokers_are_paid_last(race):
    scene = race("apprentice")
    scene.state.caught[0] = ["Niffler"]
    scene.hold(0, **THUNDERBIRD, joker=2)
    scene.land_on("Thunderbird")
    scene.play(Capture("Thunderbird"))
    assert (scene.state.result.winners, scene.purse(0)) == ((0,), {"joker": 2})


def test_b10_b14_nothing_is_picked_up_without_moving(race):
    scene = race("apprentice")
    scene.refuses(END_TURN, "B10")
    scene.refuses(Collect(1), "B14")
    scene.land_on("red")
    assert scene.purse(0) == {"red": 1}


def test_b11_a_square_stays_empty_until_spent_tokens_make_a_new_pile(race):
    scene = race("apprentice")
    state = scene.state
    state.spare.clear()
    state.pawns[0], state.tokens[3] = 2, Hidden("red")
    scene.roll(1)
    scene.play(Step(3), END_TURN)
    assert 3 not in state.tokens
    scene.hold(1, **THUNDERBIRD)
    scene.land_on("Thunderbird")
    scene.play(Capture("Thunderbird"))
    assert (len(state.tokens), len(state.spare), state.spent) == (29, 8, [])


@pytest.mark.parametrize(("purse", "winners"), [({"red": 9}, (1,)), (THUNDERBIRD, None)])
def test_b12_a_deadlock_gives_the_win_to_the_most_beasts(race, purse, winners):
    scene = race("apprentice")
    scene.state.spare, scene.state.tokens = [], {9: Hidden("Thunderbird")}
    scene.state.caught[1] = ["Niffler"]
    scene.hold(1, **purse)
    scene.land_on("blue")
    scene.play(END_TURN)
    assert (scene.state.result and scene.state.result.winners) == winners


def test_b13_two_spells_to_start_one_more_each_turn_and_three_cast_at_most(race):
    scene = race("apprentice")
    state = scene.state
    assert [len(hand) for hand in state.hands] == [3, 2]
    state.hands[0] = ["Lullaby"] * 4
    scene.play(Cast("Lullaby"), Cast("Lullaby"))
    scene.roll(1)
    scene.refuses(Cast("Lullaby"), "B13")
    state.tokens[1] = Hidden("red")
    scene.play(Step(1), Cast("Lullaby"))
    scene.refuses(Cast("Lullaby"), "B13")
    state.spell_deck.clear()
    scene.play(END_TURN)
    assert (state.hands[1][-1], state.spell_deck) == ("Lullaby", ["Lullaby"] * 2)


@pytest.fixture
def caster(race):
    """A player on square 1 who has moved, and holds every spell."""
    scene = race("apprentice")
    scene.land_on("red")
    scene.state.hands[0] = list(scene.state.box.spell)
    scene.state.tokens[2], scene.state.spent = Hidden("green"), ["joker"]
    scene.state.pawns[1] = 7
    scene.hold(1, blue=1)
    return scene


@pytest.mark.parametrize(
    ("cast", "mine", "theirs", "pawns"),
    [
        (Cast("Beckon", 2), {"red": 1, "green": 1}, {"blue": 1}, [1, 7]),
        (Cast("Light Fingers", target=1, take="blue"), {"red": 1, "blue": 1}, {}, [1, 7]),
        (Cast("Switcheroo", target=1, take="blue", give="red"), {"blue": 1}, {"red": 1}, [1, 7]),
        (Cast("Lost and Found", take="joker"), {"red": 1, "joker": 1}, {"blue": 1}, [1, 7]),
        (Cast("Blink", 29), {"red": 1}, {"blue": 1}, [29, 7]),
        (Cast("Homeward Gust", target=1), {"red": 1}, {"blue": 1}, [1, 0]),
    ],
)
def test_a_spell_moves_tokens_and_pawns_as_it_says(caster, cast, mine, theirs, pawns):
    caster.play(cast)
    assert (caster.purse(0), caster.purse(1), caster.state.pawns) == (mine, theirs, pawns)


@pytest.mark.parametrize("cast", [Cast("Keen Eye", 2), Cast("Lamplight")])
def test_a_peek_is_seen_by_its_caster_alone(caster, cast):
    caster.play(cast)
    seen = [caster.state.view(seat)["squares"][2]["token"] for seat in (0, 1, None)]
    assert seen == ["green", "?", "?"]
    assert not any("green" in remark.read_by(1) for remark in caster.state.log)


def test_spells_that_last_into_an_opponents_turn(caster):
    state = caster.state
    caster.play(Cast("Leaden Boots", target=1), Cast("Warding Circle"), END_TURN)
    state.hands[1] = ["Homeward Gust"]
    caster.refuses(Cast("Homeward Gust", target=0), "B13")
    caster.roll(3)
    assert state.steps_left == 1
    state.tokens[8] = Hidden("red")
    caster.play(Go(8), END_TURN)
    assert (state.warded, state.slowed) == ([False, False], [0, 0])


def test_spells_that_change_the_move_or_the_price(caster):
    state = caster.state
    caster.refuses(Cast("Sure Foot", number=1), "B13")
    caster.play(Cast("Open Book"), Cast("Second Wind"))
    assert (state.phase, len(state.hands[0])) == ("moving", len(state.box.spells))
    state.begin_turn(0)
    state.tokens[2] = Hidden("Niffler")
    caster.hold(0, yellow=3, green=1)
    caster.play(Cast("Lullaby"), Cast("Sure Foot", number=1), Go(2), Capture("Niffler"))
    assert (state.caught[0], caster.purse(0)) == (["Niffler"], {})
