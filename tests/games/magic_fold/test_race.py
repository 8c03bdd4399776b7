import random
import statistics

import pytest

from magicfold.errors import MagicfoldError
from magicfold.games.magic_fold import standings
from magicfold.games.magic_fold.clock import pass_time
from magicfold.games.magic_fold.components import Cobra, RaceCard, RaceSet
from magicfold.games.magic_fold.game import GAME
from magicfold.games.magic_fold.moves import (
    CallVerdict,
    ClaimCard,
    Fold,
    LastRound,
    Push,
    Redeal,
    Reveal,
    Show,
    Spend,
    TimeUp,
    Wait,
)
from magicfold.games.match import Match
from magicfold.games.moves import IllegalMove
from magicfold.games.playing import play_bots
from magicfold.games.simulation import simulate

CARD = "red camel, blue moon, yellow lamp"
PALACE = 30
BOX = RaceSet.model_validate(
    {
        "tokens": GAME.own_components.tokens,
        "cobras": GAME.own_components.cobras,
        "track": {"palace": PALACE, "rainbow_cloud": 9, "shortcuts": [{"start": 14, "end": 18}]},
        "layout": "red camel, blue moon\nyellow lamp, purple palace",
        "cards": [{"card": CARD, "clouds": 2}] * 10,
    }
)
MATCH, MISS = CallVerdict(True), CallVerdict(False)


def box_with(**changes):
    return RaceSet.model_validate(BOX.model_dump() | changes)


def table(*spaces, cobras=None, players=4, box=BOX, **options):
    """A race with real carpets, in which every card gives 2 clouds. A shortcut runs 14 to 18."""
    race = GAME.start(GAME.options(players, "table", **options), components=box)
    for meeple, space in zip(race.board.meeples, spaces, strict=False):
        meeple.space = space
    race.board.cobras = {space: Cobra(**cobra) for space, cobra in (cobras or {}).items()}
    return race


def claim(race, tokens, clouds=None):
    """Play up to the checks. `tokens` is by seat, and `clouds` changes the card under a token."""
    race.apply(0, Reveal())
    for token, count in (clouds or {}).items():
        race.folding.cards[token - 1] = RaceCard(card=CARD, clouds=count)
    for seat, token in tokens.items():
        race.apply(seat, ClaimCard(token))
    if race.phase == "fold":
        race.apply(0, TimeUp())
    return race


def say(race, *moves):
    for move in moves:
        race.apply(race.to_move()[0], move)
    return race


def spaces(race):
    return [meeple["space"] for meeple in race.view(None)["meeples"]]


def djinn(race):
    return [meeple["djinn"] for meeple in race.view(None)["meeples"]]


def back(amount):
    return {"kind": "move_back", "amount": amount}


class TestRulebookExamples:
    def test_yellow_pushes_green_and_flies_three_and_green_misses(self):
        race = claim(table(5, 5), {0: 1, 1: 2}, clouds={1: 3})
        say(race, MATCH, Push(1), MISS)
        assert spaces(race)[:2] == [8, 4]
        assert djinn(race)[:2] == [1, 2]

    def test_a_djinn_replaces_the_palace(self):
        box = box_with(cards=[RaceCard(card="red camel, purple palace", clouds=2)] * 4)
        race = claim(table(box=box), {0: 3})
        say(race, Show("red camel, blue moon"), Spend(True))
        assert (spaces(race)[0], djinn(race)[0]) == (4, 0)

    def test_djinn_may_not_replace_every_icon(self):
        race = claim(table(), {0: 3})
        race.board.meeples[0].djinn = 3
        with pytest.raises(IllegalMove, match="M5"):
            say(race, CallVerdict(True, djinn=3))
        say(race, Show("purple palace, purple palace, purple palace"))
        assert (spaces(race)[0], djinn(race)[0]) == (0, 3)

    def test_yellow_flies_four_onto_a_shortcut(self):
        assert spaces(say(claim(table(10), {0: 3}), MATCH))[0] == 18

    def test_the_rider_takes_token_one_after_noah_and_ryan(self):
        race = claim(table(6, 3, 2, players=2), {0: 2, 1: 3})
        assert race.view(None)["meeples"][2]["token"] == 1
        assert spaces(race) == [5, 3, 4]
        assert spaces(say(race, MATCH, MATCH)) == [8, 7, 4]


class TestSetup:
    def test_our_box_has_the_printed_counts(self):
        box = GAME.own_components
        assert sorted(card.advanced for card in box.cards) == [False] * 24 + [True] * 20
        assert (len(box.cobras), len({cobra.kind for cobra in box.cobras})) == (8, 4)

    def test_m22_what_we_made_up_is_marked(self):
        box = GAME.own_components
        assert box.track.stand_in
        assert all(cobra.stand_in for cobra in box.cobras)

    def test_all_start_on_the_line_with_a_djinn_and_hidden_cobras(self):
        race = GAME.start(GAME.options(4, "table"))
        assert (spaces(race), djinn(race)) == ([0] * 4, [1] * 4)
        assert race.view(0)["cobras"] == list(GAME.own_components.track.cobra_spaces)
        assert [offer["card"] for offer in race.view(0)["offers"]] == [None] * 4

    def test_a_first_game_starts_on_the_rainbow_cloud_with_basic_cards(self):
        race = GAME.start(GAME.options(4, "first-game"))
        assert spaces(race) == [GAME.own_components.track.rainbow_cloud] * 4
        assert [card.advanced for card in race.deck + race.folding.cards] == [False] * 24

    @pytest.mark.parametrize(("players", "riders"), [(2, 1), (3, 1), (4, 0)])
    def test_the_rider_joins_two_or_three_players(self, players, riders):
        meeples = table(players=players).view(None)["meeples"]
        assert [meeple["rider"] for meeple in meeples] == [False] * players + [True] * riders

    def test_a_basic_race_needs_basic_cards(self):
        advanced = [RaceCard(card=CARD, clouds=2, advanced=True)] * 4
        with pytest.raises(MagicfoldError, match="has 0 basic"):
            table(box=box_with(cards=advanced), basic_only=True)

    def test_the_used_cards_are_shuffled_only_when_the_deck_runs_out(self):
        race = table()
        sizes = []
        for _ in range(3):
            sizes.append((len(race.deck), len(race.discards)))
            say(claim(race, {0: 1}), MISS)
        assert sizes == [(6, 0), (2, 4), (6, 0)]


class TestClaims:
    def test_m11_a_claim_is_for_good_and_a_card_goes_once(self):
        race = say(table(), Reveal(), ClaimCard(2))
        with pytest.raises(IllegalMove, match=r"for good. \(M11\)"):
            race.apply(0, ClaimCard(3))
        with pytest.raises(IllegalMove, match="Player 1 has that card"):
            race.apply(1, ClaimCard(2))

    def test_m11_the_timer_runs_thirty_seconds_from_the_first_claim(self):
        race = say(table(), Reveal(), Wait(100))
        with pytest.raises(IllegalMove, match="starts at the first claim"):
            say(race, TimeUp())
        say(race, ClaimCard(1, seconds=112.5), ClaimCard(2, seconds=142))
        assert race.view(None)["deadline"] == 142.5
        with pytest.raises(IllegalMove, match="timer had run out"):
            say(race, ClaimCard(3, seconds=143))
        assert say(race, Wait(143)).phase == "check"

    def test_folding_stops_early_when_all_have_claimed(self):
        race = say(table(players=2), Reveal(), ClaimCard(1), ClaimCard(2))
        assert race.phase == "check"

    def test_m11_the_table_may_deal_again_only_before_a_claim(self):
        race = say(table(), Reveal(), Redeal())
        assert (race.round, len(race.discards), djinn(race)) == (1, 4, [1] * 4)
        with pytest.raises(IllegalMove, match="M11"):
            say(race, Reveal(), ClaimCard(1), Redeal())

    @pytest.mark.parametrize("seconds", [-1.0, float("nan"), float("inf")])
    def test_a_time_must_be_a_time(self, seconds):
        with pytest.raises(IllegalMove, match="number of seconds"):
            say(table(), Reveal(), ClaimCard(1, seconds))


class TestChecks:
    def test_m12_checks_go_in_token_order(self):
        race = claim(table(), {0: 4, 1: 2, 2: 3})
        with pytest.raises(IllegalMove, match="M12"):
            race.apply(0, MATCH)
        order = []
        while race.phase == "check":
            order += race.to_move()
            say(race, MISS)
        assert order == [1, 2, 0]

    def test_each_token_adds_its_effect(self):
        race = say(claim(table(), {0: 1, 1: 2, 2: 3, 3: 4}), MATCH, Push(1), MATCH, MATCH, MATCH)
        assert (spaces(race), djinn(race)) == ([2, 3, 4, 5], [1, 2, 1, 1])

    def test_m10_a_one_cloud_card_gives_a_djinn_and_three_is_the_most(self):
        race = table()
        race.board.meeples[0].djinn = 2
        say(claim(race, {0: 2, 1: 3}, clouds={2: 1, 3: 1}), MATCH, MATCH)
        assert djinn(race)[:2] == [3, 2]

    def test_m12_only_the_last_space_takes_effect(self):
        race = say(claim(table(cobras={2: back(1), 3: back(1)}), {0: 4}), MATCH)
        assert (spaces(race)[0], race.view(None)["cobras"]) == (5, [2, 3])

    def test_m12_a_djinn_gained_in_a_check_cannot_be_spent_in_it(self):
        race = claim(table(), {0: 2})
        with pytest.raises(IllegalMove, match="holds 1 Djinn"):
            say(race, CallVerdict(True, djinn=2))
        say(race, Show("red camel, purple palace, purple palace"))
        assert spaces(race)[0] == 0

    def test_a_miss_and_no_claim_each_earn_a_djinn(self):
        assert djinn(say(claim(table(), {0: 3, 1: 4}), MISS, MATCH)) == [2, 1, 2, 2]

    def test_m13_declining_to_spend_is_a_miss(self):
        race = say(claim(table(), {0: 3}), CallVerdict(True, djinn=1))
        assert race.view(None)["checking"]["djinn_needed"] == 1
        say(race, Spend(False))
        assert (spaces(race)[0], djinn(race)[0]) == (0, 2)

    def test_a_face_that_is_not_of_this_carpet_changes_nothing(self):
        race = claim(table(), {0: 3})
        before = race.view(None), list(race.log)
        with pytest.raises(MagicfoldError, match="camel"):
            say(race, Show("red camle"))
        assert (race.view(None), race.log) == before

    @pytest.mark.parametrize("note", ["Glare hid the moon", "👩\u200d👧 helped", "a\u00a0b"])
    def test_an_overrule_keeps_its_reason(self, note):
        race = say(claim(table(), {0: 3}), CallVerdict(True, note=note))
        assert any(note in remark.text for remark in race.log)

    @pytest.mark.parametrize("note", ["a\nb", "a\u2028b"])
    def test_a_note_is_one_line(self, note):
        with pytest.raises(IllegalMove, match="one line"):
            say(claim(table(), {0: 3}), CallVerdict(True, note=note))


class TestTheTrack:
    def test_m14_token_one_must_push_another_and_may_push_the_rider(self):
        race = say(claim(table(3, 3, 3, players=2), {0: 1}), MATCH)
        assert race.choices(0) == [Push(1), Push(2)]
        with pytest.raises(IllegalMove, match="M14"):
            say(race, Push(0))
        assert spaces(say(race, Push(2))) == [5, 3, 5]

    def test_m14_nobody_goes_behind_the_starting_line(self):
        race = say(claim(table(cobras={2: back(3)}), {0: 1}), MATCH, Push(1))
        assert spaces(race) == [0] * 4

    def test_m15_a_push_onto_a_shortcut_or_a_cobra_takes_effect(self):
        assert spaces(say(claim(table(0, 15), {0: 1}), MATCH, Push(1)))[1] == 18
        race = say(claim(table(0, 8, cobras={7: back(2)}), {0: 1}), MATCH, Push(1))
        assert spaces(race)[1] == 5

    def test_m15_a_move_back_is_a_move(self):
        race = say(claim(table(13, cobras={17: back(1), 16: back(2)}), {0: 3}), MATCH)
        assert (spaces(race)[0], race.view(None)["cobras"]) == (18, [])

    def test_m15_shortcuts_run_one_way_and_meeples_share_spaces(self):
        assert spaces(say(claim(table(18, 19), {2: 1}), MATCH, Push(1)))[:2] == [18, 18]

    def test_a_cobra_bites_once(self):
        race = say(claim(table(1, 0, cobras={5: back(2)}), {0: 3, 1: 4}), MATCH, MATCH)
        assert spaces(race)[:2] == [3, 5]

    def test_m16_passing_the_palace_wins_at_once(self):
        race = say(claim(table(29, 29), {0: 3, 1: 4}), MATCH)
        assert (race.result.winners, race.result.scores) == ((0,), (PALACE, 29, 0, 0))

    def test_m17_one_hand_lasts_for_the_next_round_only(self):
        race = say(claim(table(cobras={4: {"kind": "one_hand", "hand": "left"}}), {0: 3}), MATCH)
        assert race.view(None)["meeples"][0]["one_hand"] == "left"
        say(claim(race, {0: 3}), MISS)
        assert race.view(None)["meeples"][0]["one_hand"] is None

    def test_m17_under_no_djinn_a_player_still_gains_them(self):
        race = say(claim(table(cobras={4: {"kind": "no_djinn"}}), {0: 3}), MATCH)
        with pytest.raises(IllegalMove, match="M17"):
            say(claim(race, {0: 3}), CallVerdict(True, djinn=1))
        say(race, Show("red camel, blue moon, purple palace"))
        assert (spaces(race)[0], djinn(race)[0]) == (4, 2)
        assert CallVerdict(True, djinn=2) in claim(race, {0: 3}).legal_moves(0)

    def test_m17_a_push_onto_no_djinn_spares_this_round(self):
        race = claim(table(0, 5, cobras={4: {"kind": "no_djinn"}}), {0: 1, 1: 3})
        say(race, MATCH, Push(1), CallVerdict(True, djinn=1), Spend(True))
        assert spaces(race)[1] == 8

    def test_m17_discarding_more_than_you_hold_discards_all(self):
        race = table(cobras={4: {"kind": "discard_djinn", "amount": 2}})
        assert djinn(say(claim(race, {0: 3}), MATCH))[0] == 0


class TestTheShadowRider:
    @pytest.mark.parametrize(
        ("start", "cobra", "end"),
        [(11, back(1), 18), (2, back(2), 3), (2, {"kind": "no_djinn"}, 5)],
    )
    def test_m18_it_takes_shortcuts_and_only_falls_back(self, start, cobra, end):
        race = say(claim(table(0, 0, start, players=2, cobras={5: cobra}), {0: 1}), MISS)
        rider = race.view(None)["meeples"][2]
        assert (rider["space"], rider["djinn"], rider["no_djinn"]) == (end, 0, False)
        assert (5 in race.view(None)["cobras"]) == (start == 11)

    @pytest.mark.parametrize(
        ("before", "after"),
        [
            pytest.param([6, 6, 3], [5, 5, 5], id="tied players"),
            pytest.param([5, 3, 6], [5, 3, 8], id="the Rider leads"),
            pytest.param([6, 3, 6], [5, 3, 8], id="M19"),
        ],
    )
    def test_with_token_one_it_pushes_the_leading_players(self, before, after):
        assert spaces(claim(table(*before, players=2), {0: 4})) == after

    def test_it_can_win(self):
        race = claim(table(0, 0, 29, players=2), {0: 4})
        assert (race.result.winners, race.result.summary) == ((), "The Shadow Rider wins the race.")


class TestChampionshipAndEvents:
    def test_m20_the_round_is_played_out_and_the_next_race_starts_afresh(self):
        race = table(29, 29, 29, 29, players=3, championship=True, cobras={3: back(1)})
        say(claim(race, {0: 4, 1: 2, 2: 3}), MATCH, MISS, MATCH)
        view = race.view(None)
        assert view["finishes"] == [[3, 1, 0]]
        assert [meeple["points"] for meeple in view["meeples"]] == [2, 3, 0, 5]
        assert (view["race"], view["round"]) == (2, 1)
        assert (spaces(race), djinn(race), view["deck_size"]) == ([0] * 4, [1, 1, 1, 0], 6)

    @pytest.mark.parametrize(
        ("rules", "winners", "ranking", "summary"),
        [
            (2, (), (2, 2, 1), "The Shadow Rider takes the Championship with 15 points."),
            (
                1,
                (0, 1),
                (1, 1, None),
                "Player 1 and Player 2 share the Championship with 0 points.",
            ),
        ],
    )
    def test_m20_the_rider_can_win_the_championship(self, rules, winners, ranking, summary):
        race = table(players=2, championship=True)
        race.rules_version = rules
        for _ in range(3):
            race.board.meeples[2].space = 29
            say(claim(race, {0: 4}), MISS)
        assert (race.result.winners, race.ranking, race.result.summary) == (
            winners,
            ranking,
            summary,
        )
        assert (race.places, race.result.scores) == ((1, 1), (0, 0))

    def test_a_fixed_deal_is_the_same_at_tables_of_any_size(self):
        cards = GAME.own_components.cards
        stack = [5, 6, 7, 8, 0, 1, 2, 3]
        cobras = []
        for players in (2, 4):
            race = GAME.start(GAME.options(players, "table", stacks=[stack]), 7)
            dealt = []
            for _ in range(4):
                dealt += race.folding.cards
                say(race, Reveal(), Redeal())
            assert dealt == [cards[index] for index in stack * 2]
            cobras.append(race.board.cobras)
        assert cobras[0] == cobras[1]

    @pytest.mark.parametrize("stack", [[], [0, 1, 2], [0, 1, 2, 10]])
    def test_a_fixed_deal_must_fit_the_deck(self, stack):
        with pytest.raises(MagicfoldError, match="lists cards from 0 to 9"):
            table(stacks=[stack])

    def test_m20_an_arrival_cannot_be_pushed(self):
        box = box_with(tokens=BOX.tokens[::-1])
        race = say(claim(table(29, box=box, championship=True), {0: 1, 1: 4}), MATCH, MATCH)
        assert race.choices(1) == [Push(2), Push(3)]

    def test_after_three_races_the_most_points_win(self):
        race = table(championship=True)
        for winner in (1, 1, 2):
            race.board.meeples[winner].space = 29
            say(claim(race, {winner: 4}), MATCH)
        assert (race.result.winners, race.result.scores) == ((1,), (0, 10, 5, 0))
        assert race.places == (3, 1, 2, 3)

    @pytest.mark.parametrize(
        ("finishes", "places"),
        [
            pytest.param([[0], [2], [1]], (3, 1, 2), id="the last race's winner"),
            pytest.param([[0, 1], [3], [2, 1, 3, 0]], (2, 1, 3), id="M21, the last race"),
            pytest.param([[0], [1], [3]], (2, 1, 3), id="M21, the race before"),
            pytest.param([[3], [3], [3]], (1, 1, 1), id="M21, shared"),
        ],
    )
    def test_championship_ties(self, finishes, places):
        assert standings.championship_places(3, finishes) == places

    def test_m24_an_event_plays_the_round_out_and_places_people_only(self):
        race = table(7, 28, 5, 29, players=3, play_out=True)
        say(claim(race, {0: 2, 1: 3, 2: 4}), MATCH, MATCH, MATCH)
        assert (spaces(race), race.places) == ([10, PALACE, 10, PALACE], (2, 1, 2))

    def test_m24_at_a_time_limit_the_round_is_finished_and_distance_ranks(self):
        race = say(claim(table(3, 6, 1, 0), {0: 4}), LastRound())
        assert race.result is None
        say(race, MATCH)
        assert (race.places, race.result.winners) == ((1, 2, 3, 4), (0,))

    def test_m24_time_called_between_rounds_ends_the_race(self):
        assert say(table(3, 6, 6, 0), LastRound()).result.winners == (1, 2)


class TestBots:
    def with_a_bot(self):
        match = Match(GAME, GAME.options(2, "table"), seed=3, components=BOX, bots=[None, "smart"])
        play_bots(match)
        assert match.state.phase == "ready"
        match.play(0, Reveal())
        play_bots(match)
        return match, match.state.view(None)["wake_at"]

    def test_a_bot_at_a_table_claims_when_its_time_comes(self):
        match, wake_at = self.with_a_bot()
        match.play(0, Wait(wake_at - 0.1))
        assert match.state.folding.claims == {}
        match.play(0, Wait(wake_at + 1))
        assert list(match.state.folding.claims.values()) == [1]
        assert match.state.view(None)["deadline"] == pytest.approx(wake_at + 30)
        match.undo()
        assert match.state.phase == "ready"

    def test_the_quicker_gets_the_card_and_the_other_tries_again(self):
        match, wake_at = self.with_a_bot()
        token = match.state.view(1)["folding"]
        match.play(0, ClaimCard(token, wake_at + 1))
        assert match.state.folding.claims == {token: 1}
        assert "finished that card first" in match.log()[-1]
        match.undo()
        match.play(0, ClaimCard(token, wake_at - 1))
        assert match.state.to_move() == [1]
        assert Fold(token) not in match.state.legal_moves(1)

    def test_a_refused_claim_tells_nothing_of_the_cards_that_bots_fold(self):
        match, wake_at = self.with_a_bot()
        for seconds in (wake_at - 1, wake_at, wake_at + 29, wake_at + 31, 9999):
            answers = {
                str(match.state.refusal(0, ClaimCard(token, seconds))) for token in (1, 2, 3, 4)
            }
            assert len(answers) == 1

    def test_as_time_passes_a_bot_that_lost_its_card_tries_another(self):
        second_tries = 0
        for seed in range(10):
            bots = [None, "smart", "smart", "smart"]
            match = Match(GAME, GAME.options(4, "table"), seed=seed, components=BOX, bots=bots)
            match.play(0, Reveal())
            play_bots(match)
            pass_time(match, 1000)
            assert match.state.phase != "fold"
            second_tries += sum(isinstance(step.move, Fold) for step in match.steps) - 3
        assert second_tries > 0

    def test_people_cannot_simulate_and_bots_cannot_claim(self):
        match, _ = self.with_a_bot()
        with pytest.raises(IllegalMove, match="You fold a real carpet"):
            match.play(0, Fold(1))
        with pytest.raises(IllegalMove, match="for a person"):
            match.play(1, ClaimCard(1))

    def test_a_fold_takes_longer_for_a_harder_card_and_with_one_hand(self):
        def seconds(difficulty, one_hand=None):
            race = GAME.start(GAME.options(4), components=BOX)
            race.folding.cards[0] = RaceCard(card=CARD, clouds=2, difficulty=difficulty)
            race.board.meeples[0].one_hand = one_hand
            return say(race, Fold(1)).folding.next_finish

        assert seconds(1) < seconds(5) < seconds(9) < seconds(9, "left")

    def test_m22_a_race_lasts_about_eight_to_twelve_rounds(self):
        rounds = []
        for seed in range(60):
            match = Match(GAME, GAME.options(4), seed=seed, bots=["random"] * 4)
            play_bots(match)
            rounds.append(match.state.round)
        assert 8 <= statistics.median(rounds) <= 12

    def test_the_smart_bot_clearly_beats_random_ones(self):
        bots = ["random", "smart", "random", "random"]
        assert simulate(GAME, GAME.options(4), games=60, bots=bots).wins[1] >= 30

    def test_a_deck_that_nobody_can_fold_ends_unfinished(self):
        cards = [RaceCard(card="red camel", clouds=2, solvable=False)] * 4
        box = box_with(cards=cards)
        assert simulate(GAME, GAME.options(4), games=1, components=box).finished == 0

    @pytest.mark.parametrize("seed", range(8))
    def test_people_and_bots_finish_together_whatever_the_timing(self, seed):
        rng = random.Random(seed)
        options = GAME.options(4, "table", championship=seed % 2)
        match = Match(GAME, options, seed=seed, bots=[None, "smart", None, "random"])
        while (race := match.state).result is None:
            seat = rng.choice(race.to_move())
            if race.phase == "fold" and rng.random() < 0.5:
                match.play(seat, Wait(race.folding.clock + rng.uniform(0, 20)))
            else:
                match.play(seat, rng.choice(race.choices(seat)))
            play_bots(match)
        assert Match.from_json(match.to_json()).state.view(None) == race.view(None)
