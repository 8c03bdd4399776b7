"""Deals cards that must suit each other: so many of each level, or no face for two of them.

Choosing cards that share no face is set packing. The cards that the fewest faces meet go first.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from magicfold.deck import Level
from magicfold.layout import Layout
from magicfold.solver.decks.card_supply import Candidate, Supply
from magicfold.solver.decks.order import DeckOrder
from magicfold.solver.decks.spread import Spread, crowding, features
from magicfold.solver.face_index import FaceSet, face_table

_FIRST_TRIES = 300  # for each supply, and four times as many whenever that was too few
_RIVALS = 12


class _Offer(NamedTuple):
    """`claim` holds the faces that no other card of its size may then have."""

    candidate: Candidate
    supply: Supply
    level: Level | None
    claim: FaceSet


def fitted(layout: Layout, order: DeckOrder, most_tries: int) -> list[Candidate]:
    """As many of the order's cards as turn up in that many tries."""
    supplies = order.supplies(layout, set())
    Random(order.seed).shuffle(supplies)
    offers: list[_Offer] = []
    best: list[Candidate] = []
    tries = _FIRST_TRIES
    while most_tries > 0 and (stocked := sum(bool(supply.cards_left) for supply in supplies)):
        share = min(tries, -(-most_tries // stocked))
        for supply in supplies:
            known = len(supply.found)
            most_tries -= supply.search(known + share, tries=share)
            offers += [_offer(layout, order, supply, each) for each in supply.found[known:]]
        offers.sort(key=lambda offer: (offer.claim or offer.candidate.faces).bit_count())
        for pick in (_evenly, _tightly):
            best = max(best, pick(offers, order), key=len)
            if len(best) == order.wanted:
                return best
        tries *= 4
    return best


def _offer(layout: Layout, order: DeckOrder, supply: Supply, candidate: Candidate) -> _Offer:
    card = candidate.spell.card
    # A player may tuck even where no card needs it.
    claim = face_table(layout, card.shape, tucks=True).meeting(card) if order.distinct else 0
    return _Offer(candidate, supply, candidate.spell.level if order.mix else None, claim)


def _evenly(offers: Sequence[_Offer], order: DeckOrder) -> list[Candidate]:
    """With sets, sizes, colors and symbols spread as in any deck. The scarcest level goes first."""
    queues: dict[Level | None, dict[Supply, list[_Offer]]] = defaultdict(lambda: defaultdict(list))
    for offer in reversed(offers):
        queues[offer.level][offer.supply].append(offer)
    stock = Counter(offer.level for offer in offers)
    spread, chosen = Spread(), []
    uses: Counter[Hashable] = Counter()
    taken: dict[int, FaceSet] = defaultdict(int)
    for level in sorted(order.quotas, key=stock.__getitem__):
        places, open_queues = order.quotas[level], queues[level]
        while places and open_queues:
            supply = min(open_queues, key=spread.turn)
            queue, rivals = open_queues[supply], list[_Offer]()
            while queue and len(rivals) < _RIVALS:
                if not (offer := queue.pop()).claim & taken[supply.size]:
                    rivals.append(offer)
            if not rivals:
                del open_queues[supply]
                continue
            offer = min(rivals, key=partial(_crowding, uses))
            queue += (rival for rival in reversed(rivals) if rival is not offer)
            chosen.append(offer.candidate)
            spread.add(supply)
            uses.update(features(offer.candidate))
            taken[supply.size] |= offer.claim
            places -= 1
    return chosen


def _crowding(uses: Counter[Hashable], offer: _Offer) -> float:
    return crowding(offer.candidate, uses)


def _tightly(offers: Sequence[_Offer], order: DeckOrder) -> list[Candidate]:
    """As many as fit, however they are spread. Easy cards need the most room, and go first."""
    chosen = []
    taken: dict[int, FaceSet] = defaultdict(int)
    for level, places in order.quotas.items():
        for offer in offers:
            if places and offer.level == level and not offer.claim & taken[offer.supply.size]:
                chosen.append(offer.candidate)
                taken[offer.supply.size] |= offer.claim
                places -= 1
    return chosen
