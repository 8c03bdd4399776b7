from collections import Counter
from itertools import combinations_with_replacement, product
from math import log2
from random import Random
from statistics import mean

import pytest

from magicfold.card import Card, Entry
from magicfold.errors import LimitError, MagicfoldError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.own_layout import OWN_CARPET_NOTICE, OWN_LAYOUT
from magicfold.solver.decks.dealing import make_deck
from magicfold.solver.decks.difficulty import grade
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.face_list import list_faces
from magicfold.solver.folding.geometry import in_rows
from magicfold.solver.solution import solve
from tests.solver import reference

SMALL = Layout.parse("red a, blue b, red b\nblue a, red a, blue b")


def shuffled_layout(seed):
    return Layout(in_rows(Random(seed).sample(OWN_LAYOUT.icons, 16), 4))


@pytest.fixture(scope="module", params=[None, 1, 2])
def deck(request):
    seed = request.param
    return make_deck(OWN_LAYOUT) if seed is None else make_deck(shuffled_layout(seed), seed=seed)


def test_a_boxed_deck_has_24_basic_and_20_advanced_cards_all_different(deck):
    assert Counter(spell.kind for spell in deck) == {"basic": 24, "advanced": 20}
    assert all(spell.advanced != spell.card.is_basic for spell in deck)
    assert len({spell.card.key for spell in deck}) == 44


def test_every_card_folds_with_no_djinn_and_no_tuck_and_few_faces_meet_it(deck):
    sizes = Counter(face.shape for face in list_faces(deck.layout))
    for spell in deck:
        answer = solve(deck.layout, spell.card)
        assert answer.solvable
        assert answer.folds == spell.folds is not None
        assert answer.face_count <= sizes[spell.card.shape] / 2


def test_a_deck_is_spread_evenly(deck):
    entries = [entry for spell in deck for entry in spell.card.entries]
    for counts in (
        Counter(entry.color for entry in entries if entry.color),
        Counter(entry.symbol for entry in entries if entry.symbol),
        Counter(len(spell.card.entries) for spell in deck),
    ):
        assert len(counts) >= 3
        assert max(counts.values()) - min(counts.values()) <= 2
    forms = {(bool(entry.color), bool(entry.symbol)) for entry in entries}
    assert forms == set(product((False, True), repeat=2))


def test_advanced_cards_measure_harder_than_basic_ones(deck):
    basic, advanced = (
        mean(s.difficulty for s in deck if s.kind == k) for k in ("basic", "advanced")
    )
    assert advanced > basic + 0.3


def test_harder_cards_give_more(deck):
    clouds = [spell.clouds for spell in sorted(deck, key=lambda spell: spell.difficulty)]
    assert clouds == sorted(clouds)
    assert set(clouds) == {1, 2, 3}
    assert all(spell.djinn == (spell.clouds == 1) for spell in deck)


def test_difficulty_follows_the_documented_formula():
    card = OWN_LAYOUT.card("red palace, blue, blue moon")
    faces = list_faces(OWN_LAYOUT)
    strips = [
        (reference.djinn_needed(face.face.icons, card.entries), face)
        for face in faces
        if face.shape == (1, 3)
    ]

    def rarity(*needs):
        ways = sum(face.ways for needed, face in strips if needed in needs)
        return log2(sum(face.ways for _, face in strips) / ways)

    folds = min(face.folds for needed, face in strips if needed == 0)
    bits = 2 / 3 * rarity(0) + 1 / 3 * rarity(0, 1) + folds / 2
    assert grade(OWN_LAYOUT, card).difficulty == round(10 * bits / (log2(422) + 2), 1)


def test_the_stored_default_deck_is_the_one_that_is_dealt():
    assert own_deck() == make_deck(OWN_LAYOUT)
    assert own_deck().notice == OWN_CARPET_NOTICE


def test_a_seed_gives_one_deck():
    first, again, other = (make_deck(OWN_LAYOUT, count=6, seed=seed) for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({"kind": "basic"}, lambda spell: spell.card.is_basic),
        ({"kind": "advanced"}, lambda spell: not spell.card.is_basic),
        ({"difficulty": "hard"}, lambda spell: spell.clouds == 3),
        ({"difficulty": "easy"}, lambda spell: spell.clouds == 1),
        ({"icons": 1}, lambda spell: len(spell.card.entries) == 1),
        ({"max_folds": 3}, lambda spell: spell.folds <= 3),
        (
            {"max_layers": 4},
            lambda spell: all(
                len(stack) <= 4
                for row in solve(OWN_LAYOUT, spell.card).steps[-1].layers
                for stack in row
            ),
        ),
    ],
)
def test_options_hold_for_every_card(options, holds):
    deck = make_deck(OWN_LAYOUT, count=12, **options)
    assert len(deck) == 12
    assert all(map(holds, deck))


def test_tucks_are_admitted_on_request_and_are_the_hardest():
    tucked = [spell for spell in make_deck(OWN_LAYOUT, tucks=True) if spell.folds is None]
    assert {(spell.difficulty, spell.clouds) for spell in tucked} == {(10, 3)}


def puzzle(layout, card):
    """The faces that meet a card, found without the solver's tables."""
    faces = (one for one in list_faces(layout) if one.shape == card.shape and one.folds is not None)
    return frozenset(
        one.cell_numbers
        for one in faces
        if reference.djinn_needed(one.face.icons, card.entries) == 0
    )


@pytest.mark.parametrize("colors", [["red", "blue", "pink"], ["red"], [""]])
def test_where_each_symbol_is_there_once_no_card_is_advanced_in_name_only(colors):
    layout = Layout(in_rows([Icon(colors[n % len(colors)], f"s{n}") for n in range(9)], 3))
    deck = make_deck(layout, count=60)
    for spell in deck:
        choices = [sum(map(entry.is_met_by, layout.icons)) for entry in spell.card.entries]
        assert spell.advanced == (max(choices) > 1) == (not spell.card.is_basic)
        assert [n == 9 for n in choices] == [entry.is_wild for entry in spell.card.entries]
    assert len({puzzle(layout, spell.card) for spell in deck}) == 60
    assert sum(spell.advanced for spell in deck) >= 20
    assert not grade(layout, layout.card("s0, s1")).advanced


def test_asking_for_more_cards_than_exist_says_how_many_do():
    entries = [Entry(*names) for names in product((None, "red", "blue"), (None, "a", "b"))]
    sizes = Counter(face.shape for face in list_faces(SMALL))
    cards = [Card(some) for n in range(1, 5) for some in combinations_with_replacement(entries, n)]
    exist = {
        puzzle(SMALL, c) for c in cards if 0 < solve(SMALL, c).face_count <= sizes[c.shape] / 2
    }
    assert {puzzle(SMALL, spell.card) for spell in make_deck(SMALL, count=len(exist))} == exist
    for count in (len(exist) + 1, 10**9):
        with pytest.raises(MagicfoldError, match=f"Only {len(exist)} such cards exist"):
            make_deck(SMALL, count=count)


def test_with_no_count_a_short_supply_gives_what_there_is_and_says_so():
    deck = make_deck(OWN_LAYOUT, icons=1, kind="basic")
    assert len(deck) == 16
    assert "Only 16" in deck.warnings[0]


def test_a_deck_past_the_limit_is_refused(numbered):
    with pytest.raises(LimitError, match="at most 2,000 cards"):
        make_deck(numbered(5, 5), count=2001)


@pytest.mark.parametrize(
    "options",
    [
        {"count": 0},
        {"icons": 5},
        {"icons": 0},
        {"kind": "x"},
        {"difficulty": "x"},
        {"max_layers": 0},
    ],
)
def test_a_senseless_option_is_refused(options):
    with pytest.raises(MagicfoldError) as refusal:
        make_deck(OWN_LAYOUT, **options)
    assert refusal.value.code == "bad_option"
