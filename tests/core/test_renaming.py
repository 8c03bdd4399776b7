"""New names, and carpets whose symbols have no color."""

import pytest

from magicfold import card_code
from magicfold.card import Entry
from magicfold.errors import MagicfoldError
from magicfold.icon import Icon
from magicfold.layout import Layout, listings
from magicfold.own_layout import OWN_LAYOUT
from magicfold.renaming import carried_over, renamed, reused_names, succeeding
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.matching import match

CARD = "red palace, camel, blue, ?"
CODE = card_code.encode(OWN_LAYOUT.card(CARD), OWN_LAYOUT)


def retyped(old, new, layout=OWN_LAYOUT):
    return Layout.parse(str(layout).replace(old, new))


def test_codes_and_names_from_before_each_renaming_still_read():
    castle = renamed(OWN_LAYOUT, {"palace": "Castle"})
    second_code = card_code.encode(castle.card(CARD), castle)
    fort = renamed(castle, {"castle": "a fort", "red": "crimson"})
    for text in (CODE, second_code, CARD, "red castle, camel, blue, ?"):
        assert str(fort.card(text)) == "crimson a fort, camel, blue, ?"


def test_swapped_names_carry_codes_and_decks_to_the_same_pictures():
    swapped = renamed(OWN_LAYOUT, {"palace": "camel", "camel": "palace"})
    assert str(swapped.card(CODE)) == "red camel, palace, blue, ?"
    assert reused_names(swapped) == ["palace", "camel"]
    for before, after in zip(own_deck(), carried_over(own_deck(), swapped), strict=True):
        assert swapped.card(card_code.encode(before.card, OWN_LAYOUT)) == after.card


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ({"palace": "camel"}, "is taken"),
        ({"palce": "castle"}, 'Did you mean "palace"'),
        ({"red camel": "x"}, "one color or one symbol"),
        ({"red": ""}, "cannot be empty"),
        ({"red": "dark red"}, "one word"),
        ({"moon": "a, b"}, "which a name cannot"),
    ],
)
def test_a_bad_renaming_says_why(names, words):
    with pytest.raises(MagicfoldError, match=words):
        renamed(OWN_LAYOUT, names)


def test_a_swap_that_would_turn_printed_cards_into_others_is_refused():
    with pytest.raises(MagicfoldError, match="turned round"):
        renamed(Layout.parse("red a, blue a\nred b, blue b"), {"red": "blue", "blue": "red"})


@pytest.mark.parametrize("way", range(8))
def test_the_same_cloth_with_a_new_name_is_known_whichever_way_it_is_listed(way):
    again = succeeding(OWN_LAYOUT, listings(retyped("palace", "castle"))[way])
    assert str(again.card(CODE)) == "red castle, camel, blue, ?"


def test_another_cloth_never_takes_over_the_cards():
    first, second, *rest = OWN_LAYOUT.front
    assert succeeding(OWN_LAYOUT, Layout([second[::-1], first, *rest])) is None
    strangers = Layout([[Icon(i.color, f"{i.symbol}2") for i in row] for row in OWN_LAYOUT.front])
    assert succeeding(OWN_LAYOUT, strangers) is None
    traded = renamed(OWN_LAYOUT, {"moon": "lamp", "lamp": "moon"})
    assert succeeding(OWN_LAYOUT, Layout(traded.front)) is None


def test_symbols_alone_serve_as_layout_face_card_and_code():
    layout = Layout.parse("pizza, sushi\ntaco, Hot Dog")
    assert (layout.colors, str(layout)) == ((), "pizza, sushi\ntaco, hot-dog\n")
    card = layout.card("hot dog, pizza")
    assert all(entry.icon for entry in card.entries)
    assert layout.card(card_code.encode(card, layout)) == card
    assert match(layout.face("pizza, hot dog"), card).is_match
    assert match(layout.face("pizza, sushi"), card).reason.startswith("Missing: the hot-dog.")
    assert str(renamed(layout, {"pizza": "pie"}).card("pizza, ?")) == "pie, ?"
    with pytest.raises(MagicfoldError, match='Did you mean "sushi"'):
        layout.card("suchi")
    with pytest.raises(MagicfoldError, match="or none of them"):
        Layout([[Icon("red", "a"), Icon("", "b")]])


def test_a_card_may_be_a_list_of_entries_and_a_deck_is_indexed():
    entries = ["red", Entry(symbol="camel"), Icon("blue", "lamp"), "?"]
    assert OWN_LAYOUT.card(entries) == OWN_LAYOUT.card("red, camel, blue lamp, ?")
    for junk in (7, [1, 2], None, [], {"red"}):
        with pytest.raises(MagicfoldError):
            OWN_LAYOUT.card(junk)
    deck = own_deck()
    assert (deck[-1], deck[2:5].cards) == (deck.cards[-1], deck.cards[2:5])
