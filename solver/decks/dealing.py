"""Deals a seeded deck of solvable cards, spread evenly over sizes, colors and symbols."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from random import Random
from typing import get_args

from magicfold.card import MAX_ENTRIES
from magicfold.deck import MAX_DECK_CARDS, Deck, Kind, Level
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.solver.decks.card_supply import FORMS, Candidate, Puzzle, Supply, Wishes
from magicfold.solver.folding.reach import is_small
from magicfold.wording import listed

BOXED_COUNTS: dict[Kind, int] = {"basic": 24, "advanced": 20}

# Loosening an entry eases a card a great deal. For the advanced set to be the harder one, it takes
# the hardest of its cards, and the basic set the easier of its own.
_BASIC_SHARE = 0.5
_BASIC_SHARE_IF_LARGE = 0.2  # the more cells, the harder a typical card of full icons
_ADVANCED_SHARE = 0.06
# How many cards are graded for a supply to choose from, and how many compete for each place.
_POOL = 300
_RIVALS = 4
# A supply that gives nothing for this many tries is put off until all the others have run out.
_PATIENCE = 1000
# Enough to count every card of any 4×4 carpet, in a few seconds.
_MOST_TRIES = 150_000
_BALANCING_PASSES = 3


def make_deck(
    layout: Layout,
    *,
    count: int | None = None,
    seed: int = 0,
    kind: Kind | None = None,
    difficulty: Level | None = None,
    icons: int | None = None,
    max_folds: int | None = None,
    max_layers: int | None = None,
    tucks: bool = False,
) -> Deck:
    """Deal different cards that need no Djinn, and no tuck unless `tucks` admits them."""
    _check_options(count, kind, difficulty, icons, max_folds, max_layers)
    wishes = Wishes(difficulty, max_folds, max_layers, tucks)

    def supplies(puzzles: set[Puzzle] | None) -> list[Supply]:
        return [
            Supply(layout, size, form, wishes, seed, puzzles)
            for size in ([icons] if icons else range(1, MAX_ENTRIES + 1))
            for form in FORMS
            if kind is None or (form == "icon") == (kind == "basic")
        ]

    boxed = BOXED_COUNTS[kind] if kind else sum(BOXED_COUNTS.values())
    wanted = boxed if count is None else count
    if wanted > MAX_DECK_CARDS:
        raise _too_many(supplies(set()), wanted)
    # The hardest advanced cards are often met by one face, as a basic card is. A deck seldom holds
    # both, so they are kept apart from the start only if this one would.
    dealt = _dealt(layout, supplies(None), wanted, seed)
    if len({candidate.puzzle for candidate in dealt}) < wanted:
        dealt = _dealt(layout, strict := supplies(set()), wanted, seed)
        # With no count named, a carpet that has fewer cards than a box gives all that it has.
        if len(dealt) < (count or 1):
            raise _too_many(strict, wanted)
    spells = [candidate.spell for candidate in dealt]
    spells.sort(key=lambda spell: (spell.advanced, spell.difficulty, spell.card.key))
    shortfall = f"Only {len(spells)} such cards exist, not the {wanted} of a boxed game."
    warnings = (shortfall,) if len(spells) < wanted else ()
    return Deck(layout, tuple(spells), notice_for(layout), warnings)


def _dealt(layout: Layout, supplies: Sequence[Supply], count: int, seed: int) -> list[Candidate]:
    """That many cards, or as many as there are."""
    places = _share_out(supplies, count)
    basic_share = _BASIC_SHARE if is_small((layout.rows, layout.columns)) else _BASIC_SHARE_IF_LARGE
    contests = [
        rivals
        for supply, taken in places.items()
        for rivals in _contests(
            supply, taken, _ADVANCED_SHARE if supply.is_advanced else basic_share
        )
    ]
    return _balanced(contests, Random(seed))


def _check_options(
    count: int | None,
    kind: str | None,
    level: str | None,
    icons: int | None,
    max_folds: int | None,
    max_layers: int | None,
) -> None:
    for name, value, choices in (
        ("kind of card", kind, get_args(Kind)),
        ("difficulty", level, get_args(Level)),
        ("number of icons", icons, range(1, MAX_ENTRIES + 1)),
    ):
        if value is not None and value not in choices:
            raise MagicfoldError(
                f"The {name} must be {listed(choices, 'or')}, not {value!r}.", code="bad_option"
            )
    for name, number in (("cards", count), ("folds", max_folds), ("layers", max_layers)):
        if number is not None and number < 1:
            raise MagicfoldError(
                f"The number of {name} must be at least 1, not {number}.", code="bad_option"
            )


def _share_out(supplies: Sequence[Supply], count: int) -> Counter[Supply]:
    """Give each place to the supply that is furthest behind: by set, then size, then form."""
    places: Counter[Supply] = Counter()
    by_set: Counter[bool] = Counter()
    by_size: Counter[tuple[bool, int]] = Counter()
    by_form: Counter[str] = Counter()

    def turn(supply: Supply) -> tuple[float, ...]:
        advanced = supply.is_advanced
        # A lone icon is hardly a puzzle, with or without a "?" beside it.
        is_last_resort = supply.size == 1 or (supply.size == 2 and supply.form == "wild")
        share = (by_set[advanced] + 0.5) / BOXED_COUNTS["advanced" if advanced else "basic"]
        size = (by_size[advanced, supply.size], -supply.size)
        return is_last_resort, share, *size, by_form[supply.form], places[supply]

    tries_left = _MOST_TRIES
    for patience in (_PATIENCE, _MOST_TRIES):
        open_supplies = list(supplies)
        while open_supplies and places.total() < count:
            supply = min(open_supplies, key=turn)
            tries_left -= supply.search(places[supply] + 1, tries=min(patience, tries_left))
            if len(supply.found) > places[supply]:
                places[supply] += 1
                by_set[supply.is_advanced] += 1
                by_size[supply.is_advanced, supply.size] += 1
                by_form[supply.form] += 1
            else:
                open_supplies.remove(supply)
    return places


def _contests(supply: Supply, places: int, share: float) -> list[list[Candidate]]:
    """The rivals for each place. Each place has its own slice of the range of difficulty."""
    pool = max(_POOL, 2 * _RIVALS * places)
    supply.search(pool, tries=_PATIENCE + 2 * pool)
    ranked = sorted(
        supply.found, key=lambda card: card.spell.difficulty or 0, reverse=supply.is_advanced
    )
    ranked = ranked[: max(round(share * len(ranked)), _RIVALS * places)]
    cuts = [len(ranked) * place // places for place in range(places + 1)]
    return [ranked[start:end] for start, end in pairwise(cuts)]


def _balanced(contests: list[list[Candidate]], random: Random) -> list[Candidate]:
    """Pick a card for each place, again and again, so that nothing is used more than the rest."""
    random.shuffle(contests)
    chosen: list[Candidate | None] = [None] * len(contests)
    uses: Counter[Hashable] = Counter()

    def crowding(candidate: Candidate) -> float:
        features = _features(candidate)
        # Two cards with one solution are the same puzzle twice.
        repeats = uses[candidate.cells] * len(contests)
        return repeats + sum(uses[f] + features.count(f) for f in features) / len(features)

    for _ in range(_BALANCING_PASSES):
        for place, rivals in enumerate(contests):
            if old := chosen[place]:
                uses.subtract([old.cells, *_features(old)])
            new = chosen[place] = min(rivals, key=crowding)
            uses.update([new.cells, *_features(new)])
    return [candidate for candidate in chosen if candidate]


def _features(candidate: Candidate) -> list[Hashable]:
    entries = candidate.spell.card.entries
    colors: list[Hashable] = [("color", entry.color) for entry in entries if entry.color]
    return colors + [("symbol", entry.symbol) for entry in entries if entry.symbol]


def _too_many(supplies: Sequence[Supply], wanted: int) -> MagicfoldError:
    limit = f"A deck holds at most {MAX_DECK_CARDS:,} cards."
    can_count = sum(supply.cards_left for supply in supplies) <= _MOST_TRIES
    if can_count:
        for supply in supplies:
            supply.search(_MOST_TRIES, tries=_MOST_TRIES)
    elif wanted > MAX_DECK_CARDS:
        return LimitError(f"{limit} You asked for {wanted:,}.", code="deck_too_large")
    found = sum(len(supply.found) for supply in supplies)
    exist = "exist for this carpet" if can_count else "turned up in a long search"
    if found > MAX_DECK_CARDS:
        return LimitError(f"{limit} In all, {found} such cards {exist}.", code="deck_too_large")
    advice = "Ask for fewer, or loosen the options." if found else "Loosen the options."
    amount = f"Only {found}" if found else "No"
    return MagicfoldError(f"{amount} such cards {exist}. {advice}", code="not_enough_cards")
