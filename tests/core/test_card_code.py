import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold import card_code
from magicfold.card import Card, Entry
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT

CODE = "MF1-F499-8754F4"

entries = st.builds(
    Entry,
    st.sampled_from([None, *OWN_LAYOUT.colors]),
    st.sampled_from([None, *OWN_LAYOUT.symbols]),
)


def refusal_code(code, layout=OWN_LAYOUT):
    with pytest.raises(MagicfoldError) as refusal:
        card_code.decode(code, layout)
    return refusal.value.code


@given(st.lists(entries, min_size=1, max_size=4).map(Card))
def test_a_code_names_its_card_fully(card):
    code = card_code.encode(card, OWN_LAYOUT)
    assert len(code) <= 15
    assert OWN_LAYOUT.card(code) == card
    assert OWN_LAYOUT.card(f" {code.lower().replace('-', ' ').replace('0', 'o')} ") == card


def test_codes_that_are_already_printed_still_read(formats):
    for line in (formats / "card-codes-v1.txt").read_text().splitlines():
        code, _, notation = line.partition(" ")
        assert str(OWN_LAYOUT.card(code)) == notation


def test_a_slip_in_any_one_digit_is_caught():
    slips = [
        CODE[:place] + digit + CODE[place + 1 :]
        for place in range(4, len(CODE))
        for digit in "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
        if CODE[place] != digit
    ]
    assert {refusal_code(slip) for slip in slips} == {"bad_card_code"}


def test_a_code_tells_when_it_was_made_for_another_layout():
    first, second, *rest = OWN_LAYOUT.front
    assert refusal_code(CODE, Layout([second, first, *rest])) == "other_layout"


def test_a_code_still_reads_when_the_same_cloth_was_enrolled_from_its_back():
    assert Layout([row[::-1] for row in OWN_LAYOUT.front]).card(CODE) == OWN_LAYOUT.card(CODE)


def test_a_code_from_a_newer_version_says_so():
    assert refusal_code(CODE.replace("MF1", "MF2")) == "newer_version"


@given(st.one_of(st.text(), st.from_regex(r"MF1-[0-9A-Z-]{0,12}", fullmatch=True)))
def test_junk_is_no_code(text):
    assert refusal_code(text) in ("bad_card_code", "other_layout")
