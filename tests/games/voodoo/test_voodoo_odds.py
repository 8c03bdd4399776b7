from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from magicfold.errors import MagicfoldError
from magicfold.games.voodoo.odds import reckon

FACES = ("pumpkin", "ghost", "crow", "skull", "bat", "toad")
ROLL = ["pumpkin", "pumpkin", "ghost", "ghost", "crow"]


def pays(dice, cost):
    return len(dice) >= len(cost) and not Counter(c for c in cost if c != "*") - Counter(dice)


def slow_odds(kept, rolled, costs, *, go_on):
    """Every roll one by one, and with `go_on` every further reroll."""
    total = Fraction(0)
    for roll in product(FACES, repeat=rolled):
        dice = (*kept, *roll)
        if any(pays(dice, cost) for cost in costs):
            total += 1
        elif go_on and len(dice) > 1:
            total += max(
                slow_odds(again, len(dice) - count - 1, costs, go_on=True)
                for count in range(len(dice) - 1)
                for again in set(combinations(dice, count))
            )
    return total / 6**rolled


costs = st.lists(st.sampled_from([*FACES, "*"]), min_size=2, max_size=3)


@settings(max_examples=12)
@given(
    st.lists(st.sampled_from(FACES), min_size=2, max_size=4),
    st.lists(costs, min_size=1, max_size=2),
)
def test_the_odds_equal_a_count_of_every_roll(dice, hand):
    odds = reckon(dice, ["+".join(cost) for cost in hand])
    assert [list(curse.cost) for curse in odds.castable] == [c for c in hand if pays(dice, c)]
    for reroll in odds.rerolls:
        assert len(reroll.keep) + reroll.rolled == len(dice) - 1
        assert reroll.any_curse.at_once == slow_odds(reroll.keep, reroll.rolled, hand, go_on=False)
        assert reroll.by_curse[0].at_once == slow_odds(
            reroll.keep, reroll.rolled, hand[:1], go_on=False
        )
    best = odds.rerolls[0]
    assert best.any_curse.in_the_end == slow_odds(best.keep, best.rolled, hand, go_on=True)


def test_the_rulebooks_example_keeps_one_pumpkin():
    odds = reckon(ROLL, ["Happynum"])
    assert not odds.castable
    assert (odds.rerolls[0].keep, odds.rerolls[0].rolled) == (("pumpkin",), 3)
    assert odds.rerolls[0].any_curse.at_once == 1 - Fraction(5, 6) ** 3
    assert odds.rerolls[0].any_curse.in_the_end == 1 - Fraction(5, 6) ** (3 + 2 + 1)
    assert len(odds.rerolls) == 14


def test_curses_are_cast_together_only_if_no_die_is_needed_twice():
    odds = reckon(ROLL, ["Vorfreude", "Giron Zolas", "Fay the Good"]).to_json()
    assert odds["castable"] == ["Vorfreude", "Giron Zolas", "Fay the Good"]
    assert odds["together"] == [["Vorfreude", "Giron Zolas"], ["Vorfreude", "Fay the Good"]]


def test_a_free_reroll_and_a_limit_change_the_odds():
    best = reckon(ROLL, ["Happynum"], free_reroll=True, rerolls_left=1).rerolls[0].any_curse
    assert best.at_once == best.in_the_end == 1 - Fraction(5, 6) ** 4
    assert not reckon(ROLL, ["Happynum"], rerolls_left=0).rerolls
    assert not reckon(["bat"], ["Happynum"]).rerolls


def test_names_are_read_as_people_type_them():
    typed = reckon([" Ghost  Mousse", "BATS", "crow foot"], ["nuncepoi vede", "Bat + any"])
    assert typed == reckon(["bat", "crow", "ghost"], ["Nuncepoi Vedé", "bat+*"])


@pytest.mark.parametrize(
    ("dice", "hand", "code"),
    [
        ([], ["Happynum"], "bad_dice"),
        (["bat"] * 6, ["Happynum"], "bad_dice"),
        (["bta"], ["Happynum"], "unknown_ingredient"),
        (ROLL, [], "bad_hand"),
        (ROLL, ["Hapynum"], "unknown_curse"),
        (ROLL, ["bat+"], "unknown_ingredient"),
        (ROLL, ["+".join(["bat"] * 6)], "bad_hand"),
        (ROLL, ["Happynum"] * 37, "hand_too_large"),
    ],
)
def test_bad_input_is_named(dice, hand, code):
    with pytest.raises(MagicfoldError) as refusal:
        reckon(dice, hand)
    assert refusal.value.code == code
