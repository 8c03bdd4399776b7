"""Our stand-in set, faults in a data file, payments, the bots and the terminal's view."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import MagicfoldError
from magicfold.games.data_file import load_data_file, parse_data_file
from magicfold.games.fantastic_beasts.bill import Bill
from magicfold.games.fantastic_beasts.components import COLORS, TOKENS, BeastsSet
from magicfold.games.fantastic_beasts.game import GAME
from magicfold.games.simulation import simulate

BOX = GAME.own_components
TEXT = GAME.data_file.read_text(encoding="utf-8")


def edited(old, new):
    assert old in TEXT
    return parse_data_file(TEXT.replace(old, new, 1), BeastsSet, source="mine.toml")


def test_our_set_keeps_the_known_facts_and_marks_the_rest():
    assert (len(BOX.locations), len(BOX.tokens), len(BOX.beasts)) == (29, 50, 10)
    assert BOX.board.distances(0)[3] == 3
    assert BOX.apparition == (4, 13, 16, 29)
    assert [BOX.squares[at].name for at in (2, 3, 5)] == [
        "Statue of Liberty",
        "New York Harbour",
        "Brooklyn Bridge",
    ]
    entries = (*BOX.squares, *BOX.beasts, *BOX.characters, *BOX.spells, *BOX.events, *BOX.salemers)
    assert [entry.name for entry in entries if not entry.stand_in] == ["Thunderbird"]


def test_our_set_uses_every_kind_of_effect():
    effects = [[card.effect for card in deck] for deck in (BOX.spells, BOX.events, BOX.salemers)]
    for family in (*effects, [character.power for character in BOX.characters]):
        assert {effect.kind for effect in family} == set(family[0].wording)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"peek"', '"peak"', r'spells entry 1 \("Keen Eye"\), field "effect.kind".*"peek"'),
        ('"peek"', '"peek", amount = 2', r'"Keen Eye"\), field "effect.amount"'),
        ('color = "red"', 'color = "pink"', r'"Left Luggage"\), field "effect.color"'),
        ("red = 2, blue = 3", "rde = 2, blue = 3", r'"Thunderbird"\), field "cost.rde"'),
        ("actions = 4", "actions = 0", r'"Newt"\), field "actions"'),
        ("[1, 2]", "[1, 40]", 'field "links", item 2'),
        ("[0, 1], ", "", 'field "links": none leads from Start to square 1'),
        ('"Fog Heron"', '"Niffler"', 'beasts entry 6 .*field "name".*twice'),
    ],
)
def test_a_bad_file_is_refused_by_file_entry_and_field(old, new, words):
    with pytest.raises(MagicfoldError, match=rf"^mine\.toml, .*{words}"):
        edited(old, new)


def test_colour_may_be_spelt_either_way():
    assert edited('color = "red"', 'colour = "red"').events == BOX.events


@given(st.data())
def test_any_changed_number_gives_a_playable_set_or_a_clear_error(data):
    index = data.draw(st.sampled_from([i for i, letter in enumerate(TEXT) if letter.isdigit()]))
    value = data.draw(st.sampled_from(["0", "1", "5", "-1", "99", "true", '""', "[]"]))
    try:
        box = parse_data_file(
            TEXT[:index] + value + TEXT[index + 1 :], BeastsSet, source="mine.toml"
        )
    except MagicfoldError as error:
        assert error.message.startswith("mine.toml")  # noqa: PT017
    else:
        for mode in GAME.modes:
            assert simulate(GAME, GAME.options(2, mode.name), games=1, components=box).finished


def test_the_first_version_of_the_data_file_still_opens(formats):
    assert len(load_data_file(formats / "fantastic-beasts-box-v1.toml", BeastsSet).spells) == 1


def test_characters_are_chosen_by_name():
    state = GAME.start(GAME.options(2, characters=["jacob", "Newt"]))
    assert [player["character"] for player in state.view(None)["players"]] == ["Jacob", "Newt"]
    with pytest.raises(MagicfoldError, match='Did you mean "Queenie"'):
        GAME.start(GAME.options(2, characters=["Queeny", "Newt"]))
    with pytest.raises(MagicfoldError, match="2 different"):
        GAME.options(2, characters=["Newt", "newt"])


@given(
    st.lists(st.sampled_from(COLORS), min_size=1, max_size=5),
    st.lists(st.sampled_from(TOKENS), max_size=9),
    st.integers(0, 2),
    st.randoms(use_true_random=False),
)
def test_a_bill_can_be_paid_in_any_order_exactly_when_nothing_is_short(price, held, extra, rng):
    bill, purse = Bill("Niffler", Counter(price), any_color=extra), Counter(held)
    payable = bill.shortfall(purse) == 0
    while tokens := [token for token in sorted(+purse) if bill.accepts(token)]:
        token = rng.choice(tokens)
        bill.pay(token)
        purse[token] -= 1
    assert (bill.left == 0) == payable


def test_the_better_bot_beats_a_random_one_at_the_apprentice_game():
    tally = simulate(GAME, GAME.options(3, "apprentice"), games=10, bots=["random"] * 2 + ["smart"])
    assert tally.wins[2] >= 8


def test_the_cooperative_game_is_won_and_lost_by_better_bots_and_lost_by_random_ones():
    options = GAME.options(4, "certified")
    assert 4 <= simulate(GAME, options, games=14, bots=["smart"] * 4).wins[0] < 14
    assert simulate(GAME, options, games=14).wins[0] == 0


def test_the_terminal_shows_what_lies_on_each_square(team, race):
    scene = team()
    scene.state.salem = {3}
    lines = [" ".join(line.split()) for line in GAME.render(scene.state.view(0)).splitlines()]
    assert "3 New York Harbour 2 4 8 SALEM, offers green" in lines
    assert "Thunderbird: 2 red, 3 blue, 3 yellow, 2 green" in lines
    state = race("apprentice").state
    assert state.hands[0][0] in GAME.render(state.view(0))
    assert "Your spells" not in GAME.render(state.view(None))
