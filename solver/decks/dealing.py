"""Deals a seeded deck of solvable cards, spread evenly over sizes, colors and symbols."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from magicfold.deck import MAX_DECK_CARDS, Deck
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.solver.decks.card_supply import Candidate, Supply
from magicfold.solver.decks.difficulty import YARDSTICK_CELLS
from magicfold.solver.decks.fitting import fitted
from magicfold.solver.decks.order import DeckOrder, option_text
from magicfold.solver.decks.spread import Spread, crowding, features
from magicfold.solver.folding.reach import is_small
from magicfold.words import listed, sentences, tr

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
_SHORT_SEARCH = 6000
_BALANCING_PASSES = 3


def make_deck(layout: Layout, **options: Any) -> Deck:
    """Deal different cards that need no Djinn. The `options` are the fields of a `DeckOrder`."""
    order = DeckOrder(**options)
    wanted = order.wanted
    if wanted > MAX_DECK_CARDS:
        raise _too_large(order.supplies(layout, set()), wanted)
    is_complete = False
    if order.mix or order.distinct:
        dealt = fitted(layout, order, _MOST_TRIES)
    elif even := _in_even_levels(layout, order):
        dealt = even
    else:
        # The hardest advanced cards are often met by one face, as a basic card is. A deck seldom
        # holds both, so they are kept apart from the start only if this one would.
        dealt = _dealt(layout, supplies := order.supplies(layout), wanted, order.seed)
        if len({candidate.puzzle for candidate in dealt}) < wanted:
            dealt = _dealt(layout, supplies := order.supplies(layout, set()), wanted, order.seed)
        is_complete = not any(supply.cards_left for supply in supplies)
    # With no number named, a carpet that has fewer cards than a box gives all that it has.
    if len(dealt) < (wanted if order.count or order.mix else 1):
        raise _unmet(layout, order, dealt, is_complete=is_complete)
    spells = [candidate.spell for candidate in dealt]
    spells.sort(key=lambda spell: (spell.advanced, spell.difficulty, spell.card.key))
    shortfall = tr(
        "Only {number} such cards were found, not the {wanted} of a boxed game.",
        number=len(spells),
        wanted=wanted,
    )
    warnings = (shortfall,) if len(spells) < wanted else ()
    return Deck(layout, tuple(spells), notice_for(layout), warnings)


def _in_even_levels(layout: Layout, order: DeckOrder) -> list[Candidate]:
    """On a large carpet easy cards are scarce, and a deck that did not seek them gives no Djinn."""
    if order.difficulty or layout.rows * layout.columns <= YARDSTICK_CELLS:
        return []
    thirds = tuple((order.wanted + extra) // 3 for extra in (1, 2, 0))
    dealt = fitted(layout, replace(order, mix=thirds), _SHORT_SEARCH)
    return dealt if len(dealt) == order.wanted else []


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


def _share_out(supplies: Sequence[Supply], count: int) -> Counter[Supply]:
    """How many places each supply fills."""
    spread, tries_left = Spread(), _MOST_TRIES
    places = spread.places
    for patience in (_PATIENCE, _MOST_TRIES):
        open_supplies = list(supplies)
        while open_supplies and places.total() < count:
            supply = min(open_supplies, key=spread.turn)
            tries_left -= supply.search(places[supply] + 1, tries=min(patience, tries_left))
            if len(supply.found) > places[supply]:
                spread.add(supply)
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

    def cost(candidate: Candidate) -> float:
        # Two cards with one solution are the same puzzle twice.
        return uses[candidate.cells] * len(contests) + crowding(candidate, uses)

    for _ in range(_BALANCING_PASSES):
        for place, rivals in enumerate(contests):
            if old := chosen[place]:
                uses.subtract([old.cells, *features(old)])
            new = chosen[place] = min(rivals, key=cost)
            uses.update([new.cells, *features(new)])
    return [candidate for candidate in chosen if candidate]


def _too_large(supplies: Sequence[Supply], wanted: int) -> MagicfoldError:
    limit = tr("A deck holds at most {count} cards.", count=MAX_DECK_CARDS)
    if sum(supply.cards_left for supply in supplies) > _MOST_TRIES:
        return LimitError(
            sentences(limit, tr("You asked for {count}.", count=wanted)),
            code="deck_too_large",
        )
    for supply in supplies:
        supply.search(_MOST_TRIES, tries=_MOST_TRIES)
    found = sum(len(supply.found) for supply in supplies)
    exist = tr("Only {number} such cards exist for this carpet.", number=found)
    if found > MAX_DECK_CARDS:
        return LimitError(sentences(limit, exist), code="deck_too_large")
    return MagicfoldError(sentences(exist, tr("Ask for fewer.")), code="not_enough_cards")


def _unmet(
    layout: Layout, order: DeckOrder, dealt: Sequence[Candidate], *, is_complete: bool
) -> MagicfoldError:
    """Says how far the search came, and names the options without which it would succeed."""
    levels = Counter(candidate.spell.level for candidate in dealt)
    if order.mix:
        easy, medium, hard = (levels[level] for level in order.quotas)
        found = tr(
            "A long search found only {easy} easy, {medium} medium and {hard} hard cards.",
            easy=easy,
            medium=medium,
            hard=hard,
        )
    elif not dealt:
        found = tr("No such cards were found for this carpet.")
    elif is_complete:
        found = tr("Only {number} such cards exist for this carpet.", number=len(dealt))
    else:
        found = tr("Only {number} such cards turned up in a long search.", number=len(dealt))
    given = order.constraints
    enough = replace(order, count=order.wanted if order.count or order.mix else 1)
    blamed = [
        name
        for name in (given if len(given) > 1 else ())
        if len(fitted(layout, enough.without(name), _SHORT_SEARCH)) == enough.wanted
    ]
    options = [option_text(name, given[name]) for name in blamed or given]
    if not options:
        advice = tr("Ask for fewer.")
    elif blamed or len(given) == 1:
        advice = tr("Loosen {options}.", options=listed(options, "or"))
    else:
        advice = tr("Ask for fewer, or loosen {options}.", options=listed(options))
    return MagicfoldError(sentences(found, advice), code="not_enough_cards")
