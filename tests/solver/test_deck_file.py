import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import LimitError, MagicfoldError, StorageError
from magicfold.files.spreadsheet import Choices
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.dealing import make_deck
from magicfold.solver.decks.deck_file import parse_deck
from magicfold.solver.decks.own_deck import own_deck

CLEAN = "red camel, blue lamp; 3\nyellow, moon, ?; 1\n"


def summary(deck):
    return [(str(spell.card), spell.clouds) for spell in deck]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "red camel, blue lamp, 3\nyellow, moon, ?, 1",
        "RED CAMEL;Blue Lamp;3;;\r\n\r\nyellow;moon;?;1\r\n",
        "red camel\tblue lamp\t\t\t3\nyellow\tmoon\t?\t\t1",
        '"red camel, blue lamp",3.0\n"yellow, moon, ?",1.0',
        "“red camel, blue lamp”,3\n“yellow, moon, ?”,1",
        "Our Magic Fold cards\n\n1. red camel, blue lamp (3 clouds)\n2. yellow, moon, ? = 1",
        "- red camel, blue lamp: 3\n- yellow, moon, ? 1",
        "# mine\nred camel, blue lamp | 3 clouds\nyellow, moon, ?, 1 cloud + Djinn",
        "No.;Reward;Notes;Card\n1;3;worn;red camel, blue lamp\n2;1;;yellow, moon, ?",
        "icon 1,icon 2,icon 3,icon 4,clouds\nred camel,blue lamp,,,3\nyellow,moon,?,,1",
        'card,clouds,set\n"red camel, blue lamp",3,basic\nyellow, moon, ?, 1',
        'card,clouds,set\n"red camel, blue lamp",3,basic\nyellow, moon, ?; 1',
        "card, clouds\nred camel, blue lamp, 3\nyellow, moon, ?, 1",
        "card\nred camel, blue lamp; 3\nyellow, moon, ?; 1",
        "sep=;\n7;red camel, blue lamp;3\n8;yellow, moon, ?;1",
        "Red deck\nclouds;card\n3;red camel, blue lamp\n1;yellow, moon, ?",
        "clouds,card\n3,red camel, blue lamp\n1,yellow, moon, ?",
        "clouds;card\n3;red camel, blue lamp\n1,yellow, moon, ?",
        "card,copies,clouds\nred camel, blue lamp,1,3\nyellow, moon, ?,2,1",
        'card,clouds,notes\n"red camel, blue lamp",3,"worn; torn"\n"yellow, moon, ?",1,',
        "card;clouds\nred camel, blue lamp;3\nyellow, moon, ?;1\nTotal;4",
        f"```\n{CLEAN}```",
        CLEAN.encode("utf-16"),
    ],
)
def test_a_list_as_people_type_it_reads_like_the_clean_one(text):
    assert summary(parse_deck(text, OWN_LAYOUT)) == [
        ("red camel, blue lamp", 3),
        ("yellow, moon, ?", 1),
    ]


def test_without_a_printed_reward_the_difficulty_sets_it():
    assert summary(parse_deck(str(own_deck()), OWN_LAYOUT)) == summary(own_deck())


def test_a_heading_or_a_column_names_the_set():
    deck = parse_deck("Advanced cards:\nred camel, blue lamp\nred, ?; 1; basic", OWN_LAYOUT)
    assert [spell.kind for spell in deck] == ["advanced", "basic"]


def test_an_impossible_card_is_kept_and_flagged():
    good, bad = parse_deck("red, ?\nred camel, red camel; 2", OWN_LAYOUT)
    assert (good.solvable, bad.solvable, bad.difficulty, bad.clouds) == (True, False, None, 2)
    assert "only 1" in bad.reason


def test_a_title_that_was_passed_over_is_reported():
    assert parse_deck("Club night\n" + CLEAN, OWN_LAYOUT).warnings == (
        'Line 1 was taken for a title: "Club night"',
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("red camle, blue\n" + CLEAN, 'Line 1 .*"camle".*Did you mean "camel"'),
        ("rde camle\n" + CLEAN, "Line 1 "),
        (CLEAN + "\ngreen frog", "Line 4 "),
        ("green frog\npink hat", "Line 1 "),
        ("red, ?; 4", "Line 1 .*1, 2 or 3 clouds"),
        ("card;reward\nred, ?;lots", 'Line 2 .*not "lots"'),
        ("red, red, red, red, red; 1", "Line 1 .*has 5"),
        ("red, ?; 1; blue, ?; 2", "one card on each line"),
        ("3; red camel, ?\n1; blue, moon", "Line 2 .*may be a reward"),
        ("red, " * 999, "Line 1 .*longer than 1,000"),
        ("# nothing\n", "no cards"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, message):
    with pytest.raises(MagicfoldError, match=message):
        parse_deck(text, OWN_LAYOUT)


@pytest.mark.parametrize(
    "layout",
    [
        "red 1, red 2, red 3\nblue 3, blue 1, blue 2",
        "=cmd <script>, =cmd =1+1, @x ..x\n-y 김민준, 'z basic, -y card",
        "orange orange, orange lime, lime orange\nlime lime, #ff0000 hot dog, #ff0000 lime",
    ],
)
def test_a_written_deck_reads_back_whatever_the_names(layout, tmp_path):
    layout = Layout.parse(layout)
    deck = make_deck(layout, count=30)
    data = deck.save(tmp_path / "deck.csv").read_bytes()
    assert parse_deck(data, layout) == deck
    assert not any(
        line.lstrip('"').startswith(tuple("=+-@")) for line in deck.to_text().split("\n")
    )


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("card;stars\nred, ?;2\nblue, ?;3", "stars"),
        ("2;red, ?\n3;blue, ?", "1"),
        ("Wolken,Karte\n2,red, ?\n3,blue, ?", "wolken"),
    ],
)
def test_what_may_be_rewards_is_asked_about_and_never_lost(text, column):
    with pytest.raises(MagicfoldError, match="--clouds-column"):
        parse_deck(text, OWN_LAYOUT)
    deck = parse_deck(text, OWN_LAYOUT, choices=Choices(clouds_column=column))
    assert summary(deck) == [("red, ?", 2), ("blue, ?", 3)]
    deck = parse_deck(text, OWN_LAYOUT, choices=Choices(clouds_column="none"))
    assert summary(deck) == summary(parse_deck("red, ?\nblue, ?", OWN_LAYOUT))


def test_a_field_that_is_not_used_is_named():
    assert "Notes" in parse_deck("card;Notes\nred, ?;worn", OWN_LAYOUT).warnings[0]
    assert '"worn" on line 1' in parse_deck("red, ?; 2; worn", OWN_LAYOUT).warnings[0]
    assert parse_deck(own_deck().to_text(), OWN_LAYOUT).warnings == ()


def test_a_number_that_may_be_a_symbol_or_a_reward_is_not_guessed():
    with pytest.raises(MagicfoldError, match="may be a symbol or a reward"):
        parse_deck("red 1, 2", Layout.parse("red 1, red 2\nblue 2, blue 1"))


def test_the_first_deck_format_still_opens(formats):
    deck = parse_deck((formats / "deck-v1.csv").read_bytes(), OWN_LAYOUT)
    assert [(str(spell.card), spell.clouds, spell.kind) for spell in deck] == [
        ("yellow moon, purple palace", 1, "basic"),
        ("red palace, blue, blue moon", 3, "advanced"),
    ]


def test_a_deck_from_a_newer_version_is_refused():
    with pytest.raises(StorageError, match="newer"):
        parse_deck("# magicfold deck version 2\n" + CLEAN, OWN_LAYOUT)


def test_a_deck_past_the_limit_is_refused():
    assert len(parse_deck("red\n" * 2000, OWN_LAYOUT)) == 2000
    for lines in (2001, 200_000):
        with pytest.raises(LimitError, match="2,000"):
            parse_deck("red\n" * lines, OWN_LAYOUT)


pieces = st.sampled_from(
    [
        "red",
        "camel",
        " ",
        ",",
        ";",
        "\t",
        "\n",
        '"',
        "?",
        "2",
        "card",
        "clouds",
        "basic",
        "#",
        "(",
        "'",
    ]
)


@given(st.one_of(st.lists(pieces, max_size=30).map("".join), st.text(), st.binary()))
def test_any_input_gives_a_deck_or_a_clear_error(text):
    with contextlib.suppress(MagicfoldError):
        deck = parse_deck(text, OWN_LAYOUT)
        assert parse_deck(deck.to_text(), OWN_LAYOUT) == deck
