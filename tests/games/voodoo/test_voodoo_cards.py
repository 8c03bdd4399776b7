"""Our stand-in set, what its cards do, and faults in a data file."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import MagicfoldError
from magicfold.games.data_file import load_data_file, parse_data_file
from magicfold.games.simulation import simulate
from magicfold.games.voodoo.components import VoodooCards
from magicfold.games.voodoo.game import GAME
from magicfold.games.voodoo.moves import STOP, Cast, DrawArtifact, Lapse, Reroll, Use

CARDS = GAME.own_components
TEXT = GAME.data_file.read_text(encoding="utf-8")
ROLL = "skull pumpkin bat bat toad"


def edited(old, new):
    assert old in TEXT
    return parse_data_file(TEXT.replace(old, new, 1), VoodooCards, source="mine.toml")


def test_our_set_has_the_printed_counts_and_marks_every_card():
    assert Counter(curse.school for curse in CARDS.curses) == dict.fromkeys(
        ("celtic", "egyptian", "haitian"), 12
    )
    assert sum(artifact.copies for artifact in CARDS.artifacts) == 13
    assert len(CARDS.permanent_curses) == 10
    assert all(card.stand_in for card in (*CARDS.curses, *CARDS.artifacts, *CARDS.permanent_curses))
    on_all = {curse.name for curse in CARDS.curses if curse.everyone}
    assert on_all == {"Ahi Dafinger", "Grangala", "Hakuna Matata"}


@pytest.mark.parametrize(
    ("use", "dice", "scores", "curses"),
    [
        (Use("Loaded Knucklebone", die="toad", face="bat"), "bat bat bat pumpkin skull", [0, 2], 0),
        (Use("Pinch of Grave Dust", face="crow"), "bat bat crow pumpkin skull toad", [0, 2], 0),
        (Use("Gilded Pin"), "bat bat pumpkin skull toad", [1, 2], 0),
        (Use("Leech Jar", target=1), "bat bat pumpkin skull toad", [1, 1], 0),
        (Use("Moth-Eaten Grimoire"), "bat bat pumpkin skull toad", [0, 2], 2),
    ],
)
def test_an_artifact_does_what_it_says_for_free(scene, use, dice, scores, curses):
    scene.state.seats[1].score = 2
    scene.give(0, use.artifact)
    scene.bag(ROLL)
    scene.play(use)
    assert (" ".join(scene.state.dice), scene.scores[:2]) == (dice, scores)
    assert len(scene.state.seats[0].curses) == curses
    assert scene.state.artifact_deck[-1] == use.artifact


def test_a_free_reroll_keeps_every_die_and_a_pouch_brings_one_back(scene):
    scene.give(0, "Rabbit's Foot", "Bottomless Pouch")
    scene.roll(ROLL)
    scene.refuses(Use("Bottomless Pouch"), "rulebook")
    for move, count in (
        (Use("Rabbit's Foot"), 5),
        (Reroll(("bat", "bat", "skull", "toad")), 5),
        (Reroll(), 4),
        (Use("Bottomless Pouch"), 5),
    ):
        scene.play(move)
        assert len(scene.state.dice) == count


def test_a_mirror_turns_a_curse_on_its_caster(scene):
    scene.give(0, "Happynum")
    scene.bag(ROLL)
    scene.give(1, "Black Mirror")
    scene.play(Cast("Happynum", 1), Use("Black Mirror"))
    laid = scene.state.hexes["Happynum"]
    assert (laid.caster, laid.victims, scene.scores) == (1, [0], [0, 0, 0])


def test_cleansing_frees_one_victim_and_the_last_one_ends_the_curse(scene):
    scene.lay("Grangala", 2, 0, 1)
    scene.lay("Happynum", 2, 0)
    scene.bag(ROLL)
    for curse in ("Grangala", "Happynum"):
        scene.give(0, "Salt Bath")
        scene.play(Lapse(curse), Use("Salt Bath", curse=curse))
    assert {name: laid.victims for name, laid in scene.state.hexes.items()} == {"Grangala": [1]}
    assert not scene.state.lapses


def test_permanent_curses_limit_rerolls_raise_prices_and_add_duties(arrange):
    scene = arrange(lapse_chance=1)
    scene.give(0, "Impatient Spirits", "Greedy Peddler", "Telekinesis")
    scene.roll(ROLL)
    scene.play(Reroll(("bat", "bat", "toad")))
    scene.refuses(Reroll(), "rulebook")
    scene.play(STOP)
    scene.refuses(DrawArtifact(("bat", "bat")), "rulebook")
    scene.play(DrawArtifact(("bat", "bat", "toad")))
    assert scene.state.unprompted([0], random.Random(0)) == (0, Lapse("Telekinesis"))


def test_an_edited_file_changes_the_game(arrange):
    scene = arrange(components=edited('"gain_points", amount = 1', '"gain_points", amount = 2'))
    scene.give(0, "Gilded Pin")
    scene.bag(ROLL)
    assert "Gain 2 points." in GAME.render(scene.state.view(0))
    scene.play(Use("Gilded Pin"))
    assert scene.scores == [2, 0, 0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('["skull", "pumpkin"]', '["skul", "pumpkin"]', r'"Happynum"\), field "cost".*"skull"'),
        ("points = 1", "points = -1", r'curses entry 1 \("Happynum"\), field "points"'),
        ('"Giron Zolas"', '"Happynum"', r'entry 2 \("Happynum"\), field "name".*twice'),
        ('"block"', '"blokc"', r'"Iron Horseshoe"\), field "effect.kind"'),
        ('when = "cursed"', 'when = "acting"', r'"Iron Horseshoe"\), field "when"'),
        ('["copies", "effect"]', '["efect"]', r'field "stand_in".*"effect"'),
        ('duty = "Call no player by name."', "", r'"Nameless"\), field "duty"'),
        ("dice = 5", "dice = 3", r'"Dormy Bambyn"\), field "cost"'),
    ],
)
def test_a_bad_file_is_refused_by_file_entry_and_field(old, new, words):
    with pytest.raises(MagicfoldError, match=rf"^mine\.toml, .*{words}"):
        edited(old, new)


@given(st.data())
def test_any_changed_value_gives_a_playable_set_or_a_clear_error(data):
    lines = TEXT.splitlines()
    index = data.draw(st.sampled_from([i for i, line in enumerate(lines) if " = " in line]))
    value = data.draw(st.sampled_from(["0", "1", "6", "true", '""', '"*"', "[]", '["*"]', "{}"]))
    lines[index] = f"{lines[index].split(' = ')[0]} = {value}"
    try:
        cards = parse_data_file("\n".join(lines), VoodooCards, source="mine.toml")
    except MagicfoldError as error:
        assert error.message.startswith("mine.toml")  # noqa: PT017
    else:
        assert simulate(GAME, GAME.options(6, turn_cap=30), games=1, components=cards).moves


def test_the_first_version_of_the_data_file_still_opens(formats):
    assert len(load_data_file(formats / "voodoo-cards-v1.toml", VoodooCards).curses) == 6


def test_the_better_bot_beats_random_ones():
    tally = simulate(GAME, GAME.options(3), games=10, bots=["random", "smart", "random"])
    assert tally.wins[1] >= 9
