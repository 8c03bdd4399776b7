"""The shared deal: one order of the cards for every table, with hands of equal difficulty."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from random import Random

from magicfold.tournament.log.actions import HAND, MAX_SEED, Deal, DeckChosen, GradedCard
from magicfold.tournament.settings import RoundFormat

MOST_HANDS = 12  # A race lasts about 8 to 12. A longer one starts the stack again.
_RACES: dict[RoundFormat, int] = {"race": 1, "championship": 3}
# In the solver's difficulty, summed over a hand. Evening out any further would put the same four
# cards together in every round.
_CLOSE_ENOUGH = 0.4


def deal_round(deck: DeckChosen | None, number: int, round_format: RoundFormat) -> Deal | None:
    """The same deck, seed and round always give the same deal."""
    if deck is None or not deck.cards:
        return None
    rng = Random(f"{deck.seed}/{number}")
    cards = cross_section(deck.cards, HAND * min(MOST_HANDS, len(deck.cards) // HAND), rng)
    stacks = tuple(_stack(cards, rng) for _ in range(_RACES[round_format]))
    return Deal(carpet=deck.carpet, seed=rng.randint(0, MAX_SEED), cards=cards, stacks=stacks)


def cross_section(deck: Iterable[GradedCard], count: int, rng: Random) -> tuple[GradedCard, ...]:
    """One card from each slice of the range, the easiest first: any draw is as hard as the deck."""
    ranked = sorted(deck, key=lambda card: card.difficulty)
    cuts = [len(ranked) * index // count for index in range(count + 1)]
    return tuple(rng.choice(ranked[start:end]) for start, end in pairwise(cuts))


def _stack(ranked: Sequence[GradedCard], rng: Random) -> tuple[int, ...]:
    """Each hand has a card from each quarter of the range, and hands trade until they are level."""
    size = len(ranked) // HAND
    quarters = [
        rng.sample(range(start, start + size), size) for start in range(0, len(ranked), size)
    ]
    hands = [list(hand) for hand in zip(*quarters, strict=True)]
    weight = [card.difficulty for card in ranked]
    traded = True
    while traded:
        traded = False
        for one, other in combinations(hands, 2):
            for quarter in rng.sample(range(HAND), HAND):
                gap = sum(weight[card] for card in one) - sum(weight[card] for card in other)
                shift = 2 * (weight[one[quarter]] - weight[other[quarter]])
                if abs(gap) > _CLOSE_ENOUGH and abs(gap - shift) < abs(gap) - 1e-9:
                    one[quarter], other[quarter] = other[quarter], one[quarter]
                    traded = True
    rng.shuffle(hands)
    return tuple(card for hand in hands for card in rng.sample(hand, HAND))
