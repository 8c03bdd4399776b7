import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.card import Card, Entry
from magicfold.errors import LimitError, MagicfoldError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT

FRUIT = Layout.parse(
    "orange orange, green hot-dog, green green salad\nred ice cream, gray salad, red 김치"
)


@pytest.mark.parametrize(
    "text",
    [
        "red camel, blue, moon, ?",
        "  RED   Camel ,BLUE,Moon,?, ",
        "red-camel; blue ?; ? moon; any",
        "red camel\tblue any / any colour moon\n*",
        "ｒｅｄ camel，blue，moon，？",  # noqa: RUF001
    ],
)
def test_a_card_reads_the_same_however_it_is_typed(text):
    card = OWN_LAYOUT.card(text)
    assert card == Card((Entry("red", "camel"), Entry("blue"), Entry(symbol="moon"), Entry()))
    assert str(card) == "red camel, blue, moon, ?"


def test_a_face_has_rows():
    face = OWN_LAYOUT.face("red camel / Blue Lamp / red moon")
    assert (face.shape, len(face.rows), face.icons[1]) == ((1, 3), 3, Icon("blue", "lamp"))
    assert OWN_LAYOUT.face(str(face)) == face


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("green hot dog", Entry("green", "hot-dog")),
        ("Ice-Cream", Entry(symbol="ice cream")),
        ("grey salad", Entry("gray", "salad")),
        ("orange orange", Entry("orange", "orange")),
        ("orange ?", Entry(color="orange")),
        ("? orange", Entry(symbol="orange")),
        ("green salad", Entry("green", "salad")),
        ("? green salad", Entry(symbol="green salad")),
        ("김치", Entry(symbol="김치")),
    ],
)
def test_names_may_hold_spaces_hyphens_and_each_other(text, entry):
    card = FRUIT.card(text)
    assert card.entries == (entry,)
    assert FRUIT.card(str(card)) == card


def test_a_name_that_is_both_a_color_and_a_symbol_is_not_guessed():
    with pytest.raises(MagicfoldError, match=r'"orange \?" for the color or "\? orange"'):
        FRUIT.card("orange")


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("red camle", "unknown_symbol", '"camle" is not on this carpet. Did you mean "camel"?'),
        ("bule lamp", "unknown_color", '"bule" is not on this carpet. Did you mean "blue"?'),
        ("green lamp", "unknown_color", '"green" is not on this carpet.'),
        ("mon", "unknown_name", 'Did you mean "moon"?'),
        ("camel red", "unknown_name", 'The color comes first: "red camel".'),
        ("red camel blue lamp", "unknown_symbol", "Put a comma between"),
        ("red, red, red, red, red", "bad_card", "this one has 5"),
        (" , ", "bad_card", "The card is empty."),
    ],
)
def test_a_bad_card_says_what_came_and_what_to_do(text, code, message):
    with pytest.raises(MagicfoldError) as refusal:
        OWN_LAYOUT.card(text)
    assert refusal.value.code == code
    assert message in refusal.value.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("red camel, blue", "not a whole icon"),
        ("red camel, ?", "not a whole icon"),
        ("red camel, blue lamp / red moon", "have 2, 1 icons"),
        ("", "at least one icon"),
        ("red camel, " * 7, "at most 6 cells"),
    ],
)
def test_a_bad_face_names_the_cause(text, message):
    with pytest.raises(MagicfoldError, match=message):
        OWN_LAYOUT.face(text)


def test_a_card_from_another_carpet_is_checked_against_this_ones_names():
    with pytest.raises(MagicfoldError, match="not on this carpet"):
        OWN_LAYOUT.card(FRUIT.card("green hot-dog"))


def test_text_past_the_limit_is_refused():
    with pytest.raises(LimitError):
        OWN_LAYOUT.card("red " * 1_000_000)


words = st.sampled_from(
    ["red", "orange", "green", "salad", "hot-dog", " ", " ", ",", "/", "?", "-"]
)


@given(st.one_of(st.lists(words, max_size=14).map("".join), st.text()))
def test_any_text_reads_back_or_gets_a_one_line_error(text):
    for read in (FRUIT.card, FRUIT.face, FRUIT.icon):
        try:
            value = read(text)
        except MagicfoldError as refusal:
            message = refusal.message
        else:
            message = str(value)
            assert read(message) == value
        assert len(message.splitlines()) == 1
