from collections import Counter
from hashlib import md5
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
from magicfold.solver.decks.order import read_mix
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.face_list import list_faces
from magicfold.solver.folding.geometry import in_rows
from magicfold.solver.solution import solve
from tests.solver import reference

SMALL = Layout.parse("red a, blue b, red b\nblue a, red a, blue b")
FIVE = Layout(
    in_rows([Icon(f"c{(n + n // 5 * 2) % 5}", f"s{n * 3 // 5 % 5}") for n in range(25)], 5)
)


def is_basic(card):
    return all(entry.icon for entry in card.entries)


def shuffled_layout(seed):
    return Layout(in_rows(Random(seed).sample(OWN_LAYOUT.icons, 16), 4))


@pytest.fixture(scope="module", params=[None, 1, 2])
def deck(request):
    seed = request.param
    return make_deck(OWN_LAYOUT) if seed is None else make_deck(shuffled_layout(seed), seed=seed)


def test_a_boxed_deck_has_24_basic_and_20_advanced_cards_all_different(deck):
    assert Counter(spell.kind for spell in deck) == {"basic": 24, "advanced": 20}
    assert all(spell.advanced != is_basic(spell.card) for spell in deck)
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
    assert [grade(OWN_LAYOUT, spell.card) for spell in own_deck()] == list(own_deck())
    assert own_deck() == make_deck(OWN_LAYOUT)
    assert own_deck().notice == OWN_CARPET_NOTICE


@pytest.mark.slow
def test_a_seed_deals_the_released_deck_on_any_4x4_carpet():
    random, icons = Random(1), OWN_LAYOUT.icons
    shuffled, repeating, back = (
        in_rows(some, 4)
        for some in (
            random.sample(icons, 16),
            random.choices(icons, k=16),
            random.sample(icons, 16),
        )
    )
    layouts = Layout(shuffled), Layout(repeating), Layout(OWN_LAYOUT.front, back)
    texts = (make_deck(layout, seed=7).to_text().encode() for layout in layouts)
    assert [md5(text).hexdigest()[:8] for text in texts] == ["19c1810e", "77560efc", "3f9ad473"]


@pytest.mark.slow
def test_on_a_5x5_carpet_no_easy_card_takes_five_folds_and_none_tops_the_scale():
    deck = make_deck(FIVE, count=60)
    assert Counter(spell.level for spell in deck) == {"easy": 20, "medium": 20, "hard": 20}
    assert max(spell.folds for spell in deck if spell.level == "easy") == 4
    assert max(spell.difficulty for spell in deck) < 10
    assert len({spell.difficulty for spell in deck if spell.level == "hard"}) >= 8


@pytest.mark.slow
@pytest.mark.parametrize("layout", [OWN_LAYOUT, FIVE], ids=["4x4", "5x5"])
def test_all_constraints_are_met_together(layout):
    options = {"mix": (9, 8, 7), "distinct": True, "min_folds": 4, "max_folds": 5, "seed": 3}
    deck = make_deck(layout, **options)
    assert deck == make_deck(layout, **options)
    assert Counter(spell.level for spell in deck) == {"easy": 9, "medium": 8, "hard": 7}
    assert {solve(layout, spell.card).folds for spell in deck} <= {4, 5}
    for face in list_faces(layout):
        cards = (spell.card for spell in deck if spell.card.shape == face.shape)
        assert sum(reference.djinn_needed(face.face.icons, c.entries) == 0 for c in cards) <= 1


@pytest.mark.parametrize(
    ("layout", "options", "advice"),
    [
        (OWN_LAYOUT, {"min_folds": 7, "distinct": True}, "Loosen --min-folds 7."),
        (OWN_LAYOUT, {"min_folds": 5, "icons": 2, "count": 9}, "Loosen --min-folds 5."),
        (OWN_LAYOUT, {"mix": (0, 0, 3), "icons": 1}, "Loosen --icons 1 or --mix 0,0,3."),
        (SMALL, {"distinct": True, "count": 20, "max_folds": 6}, "Loosen --distinct."),
    ],
)
def test_a_refusal_names_the_constraint_that_cannot_be_met(layout, options, advice):
    with pytest.raises(MagicfoldError) as refusal:
        make_deck(layout, **options)
    assert refusal.value.code == "not_enough_cards"
    assert refusal.value.message.endswith(advice)


def test_a_mix_is_read_as_people_type_it():
    assert {read_mix(mix) for mix in ("5,0,12", " 5, 0, 12", "5 0 12", "5/0/12", [5, 0, 12])} == {
        (5, 0, 12)
    }
    for mix in ("5,5", "1,2,3,4", "a,b,c", "-1,2,3", "0,0,0", "1.5,1,1", ""):
        with pytest.raises(MagicfoldError, match="is not a mix"):
            read_mix(mix)


def test_a_seed_gives_one_deck():
    first, again, other = (make_deck(OWN_LAYOUT, count=6, seed=seed) for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({"kind": "basic"}, lambda spell: is_basic(spell.card)),
        ({"kind": "advanced"}, lambda spell: not is_basic(spell.card)),
        ({"difficulty": "hard"}, lambda spell: spell.clouds == 3),
        ({"difficulty": "easy"}, lambda spell: spell.clouds == 1),
        ({"icons": 1}, lambda spell: len(spell.card.entries) == 1),
        ({"min_folds": 4}, lambda spell: solve(OWN_LAYOUT, spell.card).folds >= 4),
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
        assert spell.advanced == (max(choices) > 1) == (not is_basic(spell.card))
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
        {"min_folds": 4, "max_folds": 3},
        {"mix": (1, 2, 3), "count": 7},
        {"mix": (1, 2, 3), "difficulty": "easy"},
    ],
)
def test_a_senseless_option_is_refused(options):
    with pytest.raises(MagicfoldError) as refusal:
        make_deck(OWN_LAYOUT, **options)
    assert refusal.value.code == "bad_option"
