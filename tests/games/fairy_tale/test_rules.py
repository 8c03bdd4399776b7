from collections import Counter

import pytest

from magicfold.errors import MagicfoldError
from magicfold.games.fairy_tale.game import GAME
from magicfold.games.fairy_tale.moves import Close, Open, Pick, Play, Swap
from magicfold.games.fairy_tale.seat import Played
from magicfold.games.match import Match
from magicfold.games.moves import IllegalMove
from magicfold.games.playing import play_bots
from magicfold.games.simulation import simulate

CARDS = GAME.own_components
PLAIN = "Elven Warrior"


def start(players=2, mode="expert"):
    return GAME.start(GAME.options(players, mode), seed=1)


def everyone_moves(state):
    for seat in state.to_move():
        state.apply(seat, state.legal_moves(seat)[0])


def reveal(*cards, tableaux=(), mode="expert"):
    """Each seat reveals its card over its tableau, in which "-" marks a closed card."""
    state = start(len(cards), mode)
    while state.phase == "pick":
        everyone_moves(state)
    for seat, names in zip(state.seats, tableaux, strict=False):
        seat.tableau = [Played(name.lstrip("-"), not name.startswith("-")) for name in names]
    for seat, card in enumerate(cards):
        state.seats[seat].picks[0] = card
    for seat, card in enumerate(cards):
        state.apply(seat, Play(card))
    return state


def shown(state, seat):
    tableau = state.view(None)["players"][seat]["tableau"]
    return [("" if played["open"] else "-") + played["card"] for played in tableau]


def test_the_set_has_the_printed_counts():
    factions = Counter(CARDS.by_name[name].faction for name in CARDS.deck(expert=True))
    assert factions == {"Holy Empire": 28, "Fairywood": 28, "Dragonvale": 28, "Shadow": 16}
    assert len(CARDS.deck(expert=False)) == 80
    assert not any(c.hunt or c.needs or c.most for c in CARDS.cards if not c.expert)


def test_f1_five_players_need_the_expert_deck():
    with pytest.raises(MagicfoldError, match=r'2 to 4 players, not 5\. The mode "expert" takes 5'):
        GAME.options(5, "basic")
    with pytest.raises(MagicfoldError, match="five players need the expert deck"):
        GAME.options(5, deck="basic")
    assert GAME.options(5).deck == "expert"


@pytest.mark.parametrize("players", [1, 6])
def test_f1_two_to_five_play(players):
    with pytest.raises(MagicfoldError, match=f"not {players}"):
        GAME.options(players)


def test_a_draft_gives_five_picks_and_the_fifth_is_forced():
    state = start(4)
    for _ in range(4):
        everyone_moves(state)
    assert state.phase == "play"
    assert [len(seat.picks) for seat in state.seats] == [5] * 4
    assert len(state.deck) == 80


@pytest.mark.parametrize(("draft", "neighbour"), [(1, 1), (2, 3), (3, 1), (4, 3)])
def test_drafts_pass_left_then_right(draft, neighbour):
    state = start(4)
    while state.round < draft:
        everyone_moves(state)
    rest = state.seats[0].hand[1:]
    everyone_moves(state)
    assert state.seats[neighbour].hand == rest


def test_f2_f3_three_are_played_and_two_leave_the_game():
    state = start(3)
    while state.round == 1:
        everyone_moves(state)
    assert [len(seat.tableau) for seat in state.seats] == [3] * 3
    left = list(state.set_aside)
    assert len(left) == 6
    while state.result is None:
        everyone_moves(state)
    assert [len(seat.tableau) for seat in state.seats] == [12] * 3
    assert (state.set_aside[:6], len(state.set_aside), len(state.deck)) == (left, 24, 40)


def test_f5_you_see_your_picks_and_nobody_else_does():
    match = Match(GAME, GAME.options(2), seed=1)
    card = match.state.seats[0].hand[0]
    match.play(0, Pick(card))
    assert match.state.view(0)["you"]["picks"] == [card]
    assert card in match.log(0)[-1]
    assert not any(card in line for seat in (1, None) for line in match.log(seat))
    assert match.state.view(None)["cards"] == {}


def test_f6_one_card_at_a_time_and_hidden_until_all_have_chosen():
    state = reveal(PLAIN, PLAIN)
    state.apply(0, Play(state.seats[0].picks[0]))
    assert shown(state, 0) == [PLAIN]
    with pytest.raises(IllegalMove, match="F6"):
        state.apply(0, Play(state.seats[0].picks[0]))


def test_a_card_that_you_do_not_hold_is_refused():
    with pytest.raises(IllegalMove, match="only a card from the hand"):
        start().apply(0, Pick("Excalibur"))
    with pytest.raises(IllegalMove, match="time to pick"):
        start().apply(0, Play("Castle"))


def test_a_hunter_leaves_earlier_shadow_cards_alone():
    state = reveal("The Fairy Queen", PLAIN, tableaux=[["Vampire"], ["Demon"]])
    assert (shown(state, 0)[0], shown(state, 1)[0]) == ("Vampire", "Demon")


def test_a_hunted_demon_is_closed_and_closes_nothing():
    state = reveal("Demon", "The Fairy Queen", tableaux=[["Bard"], ["Bard"]])
    assert shown(state, 0) == ["Bard", "-Demon"]
    assert shown(state, 1) == ["Bard", "The Fairy Queen"]


def test_f8_a_hunt_hits_every_shadow_card_of_the_reveal():
    state = reveal("Demon", "Gold Dragon", "Dark Angel")
    assert [shown(state, seat) for seat in range(3)] == [
        ["-Demon"],
        ["Gold Dragon"],
        ["-Dark Angel"],
    ]


def test_f8_f9_a_hunted_hunter_still_hunts_but_never_itself(monkeypatch):
    hunter = CARDS.by_name["Trickster"].model_copy(update={"hunt": "Shadow"})
    monkeypatch.setitem(CARDS.by_name, "Trickster", hunter)
    assert shown(reveal("Trickster", PLAIN), 0) == ["Trickster"]
    state = reveal("Trickster", "Trickster")
    assert shown(state, 0) == shown(state, 1) == ["-Trickster"]


def test_f9_f13_a_closed_card_can_be_opened_and_does_not_fire_again():
    state = reveal("Dark Angel", PLAIN, tableaux=[["-Demon", "-Castle"], ["Bard", "Bard"]])
    assert shown(state, 0) == ["Demon", "Castle", "Dark Angel"]
    assert shown(state, 1) == ["Bard", "Bard", PLAIN]


def test_f10_f12_a_lone_home_closes_itself():
    state = reveal("Dragon's Lair", PLAIN, tableaux=[["Bard"], ["Bronze Dragon"]])
    assert shown(state, 0) == ["Bard", "-Dragon's Lair"]
    assert shown(state, 1) == ["Bronze Dragon", PLAIN]


def test_f11_a_close_is_compulsory_and_keeps_to_its_kind():
    state = reveal("Castle", PLAIN, tableaux=[["Bard", PLAIN], [PLAIN, PLAIN]])
    assert set(state.legal_moves(0)) == {Close(c, "Holy Empire") for c in ("Bard", "Castle")}
    with pytest.raises(IllegalMove, match="F10, F11"):
        state.apply(0, Close(PLAIN, "Holy Empire"))


def test_f11_an_open_with_no_target_does_nothing():
    state = reveal("Silver Dragon", PLAIN, tableaux=[["-Bard"], [PLAIN]])
    assert (state.phase, shown(state, 0)) == ("play", ["-Bard", "Silver Dragon"])


def test_f14_each_close_needs_its_own_card():
    state = reveal("Castle", "Demon", tableaux=[["Bard"], [PLAIN]])
    assert shown(state, 0) == ["-Bard", "-Castle"]


def test_f14_f22_the_player_orders_closes_of_a_faction_and_a_category():
    state = reveal("Magic Circle of Chaos", "Demon", tableaux=[["Bard", PLAIN], [PLAIN, PLAIN]])
    assert set(state.legal_moves(0)) == {
        Close("Bard", "character"),
        Close(PLAIN, "character"),
        Close("Bard", "Holy Empire"),
    }


def test_f15_choices_are_hidden_until_the_step_ends():
    state = reveal("Demon", PLAIN, tableaux=[["Bard", "Castle"], ["Bard", "Castle"]])
    state.apply(0, Close("Bard", "Holy Empire"))
    assert shown(state, 0)[0] == "Bard"
    assert not any("closes" in remark.read_by(1) for remark in state.log)
    state.apply(1, Close("Castle", "Holy Empire"))
    assert (shown(state, 0)[0], shown(state, 1)[1]) == ("-Bard", "-Castle")


def test_f7_f16_a_card_opened_in_a_step_may_be_closed_in_it():
    state = reveal("Staff-Bearing Sage", "Demon", tableaux=[["-Bard", "-Castle"], [PLAIN, PLAIN]])
    with pytest.raises(IllegalMove, match="F7"):
        state.apply(0, Close("Staff-Bearing Sage", "Holy Empire"))
    state.apply(0, Open("Bard", "Holy Empire"))
    state.apply(0, Close("Bard", "Holy Empire"))
    assert shown(state, 0) == ["-Bard", "-Castle", "Staff-Bearing Sage"]


def test_f17_a_closed_card_scores_nothing_and_feeds_nothing():
    state = reveal("Bard", PLAIN, tableaux=[["-Castle", f"-{PLAIN}"], [PLAIN, PLAIN]])
    assert state.scores()[0].total == 0


def test_f19_the_most_is_judged_against_each_rival():
    story = "Fairywood Tale 1"
    assert reveal(story, PLAIN).scores()[0].total == 6
    assert reveal(story, PLAIN, tableaux=[["Bard"], [PLAIN]]).scores()[0].total == 0


def test_a_partners_cards_never_feed_your_score():
    assert reveal("Bard", PLAIN, PLAIN, PLAIN, mode="partnership").scores()[0].total == 0


def test_partners_sit_opposite_and_win_on_their_sum():
    for seed in range(5):
        match = Match(GAME, GAME.options(4, "partnership"), seed=seed, bots=["random"] * 4)
        play_bots(match)
        a, b, c, d = match.state.result.scores
        expected = (0, 1, 2, 3) if a + c == b + d else (0, 2) if a + c > b + d else (1, 3)
        assert match.state.result.winners == expected


def test_a_tie_is_a_shared_win():
    state = start()
    while len(state.seats[0].tableau) < 11 or state.phase != "play":
        everyone_moves(state)
    for number, seat in enumerate(state.seats):
        seat.tableau, seat.picks = [Played(PLAIN) for _ in range(11)], [PLAIN]
        state.apply(number, Play(PLAIN))
    assert (state.result.winners, state.result.scores) == ((0, 1), (36, 36))


def test_garfield_swaps_come_last_keep_the_facing_and_fire_nothing():
    tableaux = [["Bard"], [PLAIN], ["Castle"], [PLAIN]]
    state = reveal("Demon", PLAIN, PLAIN, PLAIN, tableaux=tableaux, mode="garfield")
    assert (state.phase, state.to_move()) == ("swap", (0,))
    state.apply(0, Swap(give=1, take=0))
    assert (shown(state, 0), shown(state, 2)) == (["-Bard", "-Castle"], ["Demon", PLAIN])
    assert state.phase == "play"


def test_garfield_teams_swap_at_once_and_partners_in_turn():
    state = reveal("Trickster", "Shadowking", "Demon", PLAIN, mode="garfield")
    assert state.to_move() == (0, 1)
    everyone_moves(state)
    assert (state.phase, state.to_move()) == ("swap", (2,))


def test_garfield_a_hunted_card_does_not_swap():
    assert reveal("Demon", "Sword King", PLAIN, PLAIN, mode="garfield").phase == "play"


@pytest.mark.parametrize("mode", ["basic", "expert"])
def test_the_smart_bot_clearly_beats_random_ones(mode):
    bots = ["random", "smart", "random"]
    assert simulate(GAME, GAME.options(3, mode), games=12, seed=1, bots=bots).wins[1] >= 9
