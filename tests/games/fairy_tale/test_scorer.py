import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import LimitError, MagicfoldError
from magicfold.games.fairy_tale.game import GAME
from magicfold.games.fairy_tale.scorer import parse_cards, score_fairy_tale

CARDS = GAME.own_components


@pytest.mark.parametrize(
    ("cards", "total"),
    [
        pytest.param("4 Homesteaders", 16, id="four copies"),
        pytest.param("3 Homesteaders", 9, id="three copies"),
        pytest.param("2 Dwarven Warrior, 3 Sky Dance Dragon", 27, id="friends"),
        pytest.param("3 Bard, Elven Warrior", 12, id="F18, one friend serves all"),
        pytest.param("Bard", 0, id="no friend"),
        pytest.param("Dragonvale Tale 4", 0, id="condition unmet"),
        pytest.param("Dragonvale Tale 4, Gold Dragon", 13, id="condition met"),
        pytest.param("Holy Empire Tale 2, Holy Empire Tale 3, 2 Castle, Bard", 27, id="F20"),
        pytest.param("Shadowking, 4 Homesteaders", 21, id="F21, a multiplier"),
        pytest.param("Shadowking, 4 Homesteaders, Dragonvale Tale 4", 26, id="F21, best choice"),
        pytest.param("2 Dark Angel", -2, id="F23"),
        pytest.param("", 0, id="all closed"),
    ],
)
def test_totals(cards, total):
    assert score_fairy_tale(cards).total == total


def test_each_card_is_explained():
    score = score_fairy_tale("2 Dwarven Warrior, 3 Sky Dance Dragon, Shadowking")
    assert [(line.points, line.why) for line in score.lines] == [
        (24, "3 × 4 open Sky Dance Dragon each"),
        (9, "worth 3 each"),
        (1, "worth 1, and counts as Sky Dance Dragon"),
    ]
    assert score.notes == ("Check our stand-in values against your cards: Shadowking.",)


def test_f19_a_tie_is_the_most_and_the_story_counts_itself():
    assert score_fairy_tale("Shadowking's Tale 1", rivals=["Demon", "Castle"]).total == 6
    assert score_fairy_tale("Shadowking's Tale 1", rivals=["2 Demon"]).total == 0


def test_the_most_is_never_guessed():
    unknown = score_fairy_tale("Shadowking's Tale 1")
    assert unknown.total == 0
    assert "more open Shadow cards" in unknown.notes[0]
    assert score_fairy_tale("Shadowking's Tale 1", most=["shadow"]).total == 6


@pytest.mark.parametrize(
    "typed",
    [
        "2 Dragon's Lair, The Fairy Queen, Shadowking's Tale 1",
        "2x dragon’s lair; fairy queen; Shadowking's Tale, chapter 1",
        "DRAGONS LAIR x2\r\n\r\n  The Fairy  Queen\r\nshadowkings tale 1\r\n",
        "2 × Dragon's Lairs, Fairy Q, Shadowking's Tale 1,",
        "Dragon's Lair\t2\nThe Fairy Queen\t1\nShadowking's Tale 1\t1",
        "Dragon's Lair;2\nThe Fairy Queen;1\nShadowking's Tale 1;1",
        "2,Dragon's Lair\n1,The Fairy Queen\n1,Shadowking's Tale 1",
        ["Dragon's Lair", "Dragon's Lair", "The Fairy Queen", "Shadowking's Tale 1"],
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(typed):
    expected = ["Dragon's Lair"] * 2 + ["The Fairy Queen", "Shadowking's Tale 1"]
    assert parse_cards(typed, CARDS) == expected


@pytest.mark.parametrize(
    ("cards", "rivals", "message"),
    [
        ("Castel", [], 'Did you mean "Castle"'),
        ("Fairy", [], "could be Fairy Ring, The Fairy Queen, .* or Fairywood Tale 4"),
        ("5 Castle", [], "5 of Castle, and the game has only 4"),
        ("3 Castle", ["2 Castle"], "5 of Castle"),
        ("7 Homesteaders, 6 Mischievous Fairy", [], "13 cards"),
        ("Castle", ["Bard"] * 5, "at most 4 rivals"),
    ],
)
def test_an_impossible_list_is_refused(cards, rivals, message):
    with pytest.raises(MagicfoldError, match=message):
        score_fairy_tale(cards, rivals=rivals)


def test_a_huge_list_is_refused_at_once():
    with pytest.raises(LimitError):
        score_fairy_tale("Castle, " * 1000)


@given(st.lists(st.sampled_from([*CARDS.by_name, *"2x×,;\t\n "]) | st.text(max_size=4)))
def test_any_text_gives_a_score_or_a_refusal(parts):
    with contextlib.suppress(MagicfoldError):
        assert sum(line.count for line in score_fairy_tale("".join(parts)).lines) <= 12
