"""Reports that nobody has confessed to, bots' lapses, and the mirror."""

import random

import pytest

from magicfold.games.voodoo.moves import (
    PASS_DOLL,
    ROLL,
    STOP,
    Accept,
    Cast,
    Deny,
    Lapse,
    Report,
    Use,
    Vote,
)

FAY = "Fay the Good"


@pytest.mark.parametrize("answer", [Accept(), Lapse(FAY)])
def test_v10_play_waits_until_the_victim_accepts_a_report(scene, answer):
    scene.lay(FAY, 2, 1)
    assert Report(FAY) in scene.state.legal_moves(2)
    scene.play(Report(FAY), seat=2)
    assert (scene.state.to_move(), scene.scores) == ((1,), [0, 0, 0])
    scene.refuses(ROLL, "V10", seat=0)
    scene.refuses(Accept(), "V10", seat=2)
    scene.play(answer)
    assert (scene.scores, scene.state.hexes, scene.state.to_move()) == ([0, 0, 1], {}, (0,))


@pytest.mark.parametrize(
    ("votes", "upheld"),
    [([True], True), ([False], False), ([True, False], False), ([False, True, True], True)],
)
def test_v10_the_other_people_decide_and_a_tie_goes_to_the_victim(arrange, votes, upheld):
    scene = arrange(players=2 + len(votes))
    scene.lay(FAY, 0, 1)
    scene.play(Report(FAY), Deny())
    for party in (0, 1):
        scene.refuses(Vote(True), "V10", seat=party)
    scene.play(*map(Vote, votes))
    assert (scene.scores[0], FAY in scene.state.hexes) == (int(upheld), not upheld)
    assert scene.state.view(None)["dispute"] is None


def test_v10_bots_are_neither_asked_nor_accused(arrange):
    scene = arrange(simulated=[2])
    scene.lay(FAY, 0, 1)
    scene.lay("Happynum", 0, 2)
    scene.refuses(Report("Happynum"), "V10")
    scene.play(Report(FAY), Deny())
    assert (scene.scores, scene.state.to_move()) == ([0, 0, 0], (0,))


def test_v10_a_report_of_a_curse_on_all_names_its_victim(scene):
    scene.lay("Grangala", 0, 1, 2)
    scene.refuses(Report("Grangala"), "V10")
    scene.play(Report("Grangala", 2))
    assert scene.state.to_move() == (2,)


def test_v17_any_opponent_reports_a_permanent_curse_unconfessed(scene):
    scene.give(1, "Nameless")
    scene.state.seats[1].score = 2
    scene.play(Report("Nameless"), Deny(), Vote(True))
    assert scene.scores == [0, 1, 0]


def test_the_view_says_who_may_report_each_curse(scene):
    def offered():
        curses = scene.state.view(None)["players"][1]["afflictions"]
        return [
            (curse["name"], curse["may_own_up"], sorted(curse["reporters"])) for curse in curses
        ]

    scene.lay(FAY, 2, 1)
    scene.give(1, "Nameless")
    assert offered() == [(FAY, True, [2]), ("Nameless", True, [0, 2])]
    scene.play(Report(FAY, 1), seat=2)
    assert offered() == [(FAY, False, []), ("Nameless", False, [])]


def test_a_match_under_the_first_rules_still_needs_a_confession(scene):
    scene.state.rules_version = 1
    scene.lay(FAY, 0, 1)
    scene.refuses(Report(FAY), "V10")


@pytest.mark.parametrize("chance", [0.3, 1])
def test_a_bot_forgets_each_duty_by_its_own_luck(arrange, chance):
    duties, rng, tries = [FAY, "Mummy's Elbows", "Henhouse Hex"], random.Random(1), 300
    scene = arrange(lapse_chance=chance, simulated=[1])
    state, lapses = scene.state, dict.fromkeys(duties, 0)
    for duty in duties:
        scene.lay(duty, 0, 1)
    for _ in range(tries):
        state.active, state.phase, state.lapses = 0, "acting", {}
        scene.play(PASS_DOLL)
        while happening := state.unprompted([1], rng):
            state.apply(*happening)
            lapses[happening[1].curse] += 1
    assert [count / tries for count in lapses.values()] == pytest.approx([chance] * 3, abs=0.07)


@pytest.mark.parametrize("rules", [1, 2])
def test_v7_a_mirror_cannot_curse_the_holder_of_the_target_card(scene, rules):
    scene.state.rules_version, scene.state.target_card = rules, 0
    scene.give(0, "Happynum")
    scene.roll("skull pumpkin bat bat toad")
    scene.play(STOP)
    scene.give(1, "Black Mirror")
    scene.play(Cast("Happynum", 1))
    assert (Use("Black Mirror") in scene.state.legal_moves(1)) == (rules == 1)
    if rules == 2:
        scene.refuses(Use("Black Mirror"), "V7")
