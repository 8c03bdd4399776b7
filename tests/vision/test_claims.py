"""Tying cards to folds. The folds and cards are placed by the tests, so no net runs."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.box.card_picture import to_jpeg
from magicfold.box.own_carpet import own_carpet
from magicfold.deck import Deck, SpellCard
from magicfold.errors import MagicfoldError
from magicfold.reading import CellReading
from magicfold.vision import reader
from magicfold.vision.cards import naming
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.judge import decide
from magicfold.vision.locate.cloths import Located
from magicfold.vision.locate.grid import Grid
from magicfold.vision.pairing import card_of_one_fold, cards_beside, claims_on_a_table
from magicfold.vision.scene import Box, SeenFold
from magicfold.vision.verify.decision import checked, refused

CARPET = own_carpet()
LAYOUT = CARPET.layout
ICONS = LAYOUT.front[0][:2]
MEETS, MISSES = f"{ICONS[0]}, {ICONS[1]}", f"{ICONS[0]}, {ICONS[0]}"
SIZE = (400, 200)  # twenty cells by ten
IMAGE = np.zeros((*SIZE[::-1], 3), np.uint8)
JPEG = to_jpeg(IMAGE[:60, :40])


def square(x, y):
    return tuple(((x + dx) / 20, (y + dy) / 10) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1)))


def fold(x, y):
    """Two cells side by side, from this corner."""
    row = tuple(CellReading((icon,), 1.0, square(x + n, y)) for n, icon in enumerate(ICONS))
    return checked((row,), LAYOUT, "unclear")


def card(x, y, text=MEETS, *, sure=True, source="learned", **more):
    return SeenCard(square(x, y), JPEG, LAYOUT.card(text), sure, source, **more)


@pytest.fixture
def table():
    def judge(folds, cards, deck=None):
        box = Box(CARPET, deck)
        found = [SeenFold(box, each) for each in folds]
        return list(map(decide, claims_on_a_table(found, lambda _: cards, SIZE)))

    return judge


@pytest.fixture
def beside():
    return lambda *cards: card_of_one_fold(SeenFold(Box(CARPET), fold(9, 4)), lambda _: cards, SIZE)


def test_a_fold_gets_the_card_beside_it_although_its_neighbours_would_match(table):
    first, second = table([fold(1, 1), fold(6, 1)], [card(6, 2.2, MEETS), card(1, 2.2, MISSES)])
    assert (first.verdict, str(first.card), first.djinn_needed) == ("no_match", MISSES, 1)
    assert (second.verdict, second.card_source) == ("match", "learned")
    assert second.center_xy == pytest.approx((0.35, 0.15))


def test_a_card_between_two_folds_is_asked_about_and_the_third_fold_stands(table):
    verdicts = table([fold(1, 1), fold(5, 1), fold(14, 6)], [card(3.4, 1), card(14, 7.2)])
    assert [each.reason_code for each in verdicts] == ["several_cards", "several_cards", "matched"]
    assert list(map(str, verdicts[0].card_choices)) == [MEETS]
    assert verdicts[0].card_jpeg is None


def test_a_fold_with_no_card_never_borrows_one(table):
    _, bare = table([fold(1, 1), fold(1, 4.5)], [card(1, 2.1), card(15, 5)])
    assert (bare.verdict, bare.reason_code, bare.card_choices) == ("retake", "no_card", ())


def test_an_unknown_card_is_asked_for_and_not_passed_over_for_a_known_one_farther_off(table):
    (verdict,) = table([fold(5, 3)], [card(5, 4.1, MISSES, sure=False), card(8.5, 3)])
    assert (verdict.reason_code, verdict.card, verdict.card_in_photo) == ("no_card", None, None)
    assert verdict.card_jpeg.startswith(b"\xff\xd8")
    assert verdict.retakes == 0


def test_cloth_that_was_taken_for_a_card_is_no_rival(table):
    (verdict,) = table([fold(5, 3)], [card(5.2, 3, sure=False), card(5, 4.2)])
    assert verdict.is_match


def test_cloth_that_was_read_as_a_card_is_no_claim(table, beside):
    (alone,) = table([fold(5, 3)], [card(5, 3, source="reading")])
    assert (alone.reason_code, alone.card) == ("no_card", None)
    assert decide(beside(card(9, 4, source="reading"))).reason_code == "no_card"
    unfinished = replace(fold(5, 5), grid=tuple(fold(5, y).grid[0] for y in (4.5, 5.5, 6.5)))
    (near,) = table([fold(5, 3), unfinished], [card(5, 4.5, source="reading")])
    assert (near.reason_code, near.card) == ("no_card", None)


def test_a_cards_own_print_is_never_judged_as_a_fold(table, beside):
    around = ((0.42, 0.3), (0.58, 0.3), (0.58, 0.6), (0.42, 0.6))
    printed = SeenCard(around, JPEG, LAYOUT.card(MEETS), sure=True, source="learned")
    alone = decide(beside(printed))
    assert (alone.verdict, alone.reason_code) == ("retake", "card_only")
    (verdict,) = table([fold(9, 4), fold(9, 6.2)], [printed])
    assert (verdict.is_match, verdict.center_xy[1]) == (True, pytest.approx(0.67))


def test_a_card_beside_a_fold_is_no_second_carpet_but_another_fold_is(monkeypatch):
    around = ((0.42, 0.3), (0.58, 0.3), (0.58, 0.6), (0.42, 0.6))
    monkeypatch.setattr(naming, "name_cards", lambda *_: [SeenCard(around, JPEG)])
    read = partial(SimpleNamespace, reading=SimpleNamespace(status="ok"))
    monkeypatch.setattr(reader, "read_fold", lambda _, cloth, *__: read(cloth=cloth))
    monkeypatch.setattr(reader, "card_of_one_fold", lambda fold, *_: fold.cloth)

    def cloth(x, y, *rivals):
        corners_xy = np.multiply([[square(x, y), square(x + 1, y)]], SIZE)
        return Located(None, Grid(corners_xy, np.ones((1, 2))), rivals)

    def middle(located):
        monkeypatch.setattr(reader, "locate", lambda _: located)
        return reader.observe(IMAGE, [Box(CARPET)]).middle

    real = cloth(9, 6.2)
    alone = middle(cloth(9, 4, real))
    assert (alone.grid, alone.rivals) == (real.grid, ())
    assert middle(cloth(2, 2, real)).rivals == (real,)


def test_folds_are_numbered_in_rows_from_the_top_left(table):
    verdicts = table([fold(14, 1), fold(2, 1.6), fold(14, 6), fold(2, 7)], [])
    assert [round(10 * each.center_xy[1], 1) for each in verdicts] == [2.1, 1.5, 7.5, 6.5]


def test_a_token_takes_no_card_from_a_fold(table):
    token = checked(((CellReading(LAYOUT.icons, 0.1, square(6.2, 4.2)),),), LAYOUT, "unclear")
    assert [each.verdict for each in table([fold(5, 3), token], [card(5, 4.2)])] == ["match"]
    assert [each.reason_code for each in table([token], [card(5, 4.2, "red")])] == ["unsure_cell"]


def test_a_strange_thing_is_a_token_only_beside_a_fold_that_is_read(table):
    strange, (known, _) = refused("unknown_carpet", fold(12, 3).grid), fold(2, 3).grid[0]
    half = checked(((known, CellReading(LAYOUT.icons, 0.1, square(3, 3))),), LAYOUT, "unclear")
    codes = [each.reason_code for each in table([half, strange], [])]
    assert codes == ["unsure_cell", "unknown_carpet"]
    assert [each.reason_code for each in table([fold(2, 3), strange], [])] == ["no_card"]


def test_a_strange_fold_with_an_unknown_card_of_its_own_is_not_passed_over(table):
    strange = refused("unknown_carpet", fold(12, 3).grid)
    verdicts = table([fold(2, 3), strange], [card(2, 4.2), card(12, 4.2, sure=False)])
    assert [each.reason_code for each in verdicts] == ["matched", "unknown_carpet"]


def test_an_unfinished_carpet_is_nobodys_claim(table):
    rows = (fold(12, y).grid[0] for y in (3, 4, 5))
    large, heap = replace(fold(12, 3), grid=tuple(rows)), refused("partial_cell", fold(17, 8).grid)
    cards = [card(2, 4.2), card(14.2, 4)]
    assert [each.verdict for each in table([fold(2, 3), large, heap], cards)] == ["match"]
    claimed = table([fold(2, 3), heap], [card(2, 4.2), card(17, 6.8)])
    assert [each.reason_code for each in claimed] == ["matched", "partial_cell"]
    assert len(table([fold(2, 3), heap], [])) == 2


def test_the_reward_comes_from_the_deck(table):
    deck = Deck(LAYOUT, (SpellCard(LAYOUT.card(f"{ICONS[1]}, {ICONS[0]}"), 3),))
    cards = [card(1, 2.2), card(9, 2.2, MISSES)]
    assert [each.clouds for each in table([fold(1, 1), fold(9, 1)], cards, deck)] == [3, None]


def test_only_a_printed_code_counts_from_afar(beside):
    assert beside(card(0, 0)).beside.card is None
    assert str(beside(card(0, 0, source="code")).beside.card) == MEETS
    two = beside(card(0, 0, source="code"), card(19, 9, MISSES, source="code")).beside
    assert (two.card, two.refusal.code) == (None, "several_cards")


def test_a_code_of_another_carpet_is_refused_for_its_own_fold_alone(table):
    refusal = MagicfoldError("Printed for another carpet.", code="other_layout")
    cards = [card(1, 2.2, sure=False, source=None, refusal=refusal), card(9, 2.2)]
    codes = [each.reason_code for each in table([fold(1, 1), fold(9, 1)], cards)]
    assert codes == ["other_layout", "matched"]


PLACES = st.lists(st.tuples(st.floats(0, 18), st.floats(0, 9)), max_size=6)


@given(PLACES, PLACES)
def test_no_card_is_ever_settled_on_two_folds_and_order_plays_no_part(folds_xy, cards_xy):
    folds, cards = [fold(*xy) for xy in folds_xy], [card(*xy) for xy in cards_xy]
    claims = cards_beside(folds, cards, SIZE)
    owned = [near.cards[0] for near in claims if near.settled]
    assert all(sum(each in near.cards for near in claims) == 1 for each in owned)
    backwards = cards_beside(folds[::-1], cards[::-1], SIZE)[::-1]
    assert [near.cards[0] for near in backwards if near.settled] == owned


def test_more_folds_than_are_judged_at_once_are_refused(monkeypatch):
    box = Box(CARPET, reads_cards=False)
    places = [(x, y) for x in range(1, 18, 4) for y in (1, 4, 7)]
    monkeypatch.setattr(reader, "read_fold", lambda _, at, *__: SeenFold(box, fold(*at)))
    monkeypatch.setattr(reader, "locate_all", lambda *_: places[:12])
    assert len(reader.observe(IMAGE, [box], whole_table=True).folds) == 12
    monkeypatch.setattr(reader, "locate_all", lambda *_: places[:13])
    with pytest.raises(MagicfoldError, match="13 folds"):
        reader.observe(IMAGE, [box], whole_table=True)
