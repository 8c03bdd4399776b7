"""A bot that takes the card which adds most to the score that it expects at the end."""

import random
from collections import Counter
from collections.abc import Sequence

from magicfold.games.fairy_tale.cards import Card, CardSet
from magicfold.games.fairy_tale.moves import Close, Open, Pick, Play, Swap
from magicfold.games.fairy_tale.options import REVEALS, TABLEAU_SIZE, TaleOptions
from magicfold.games.fairy_tale.scoring import count_kinds, most_among
from magicfold.games.moves import Move
from magicfold.games.state import View

# Rough guesses, not tuned: how likely a player is, over a whole game, to collect any one copy of
# a card that they look for, and to open a closed card again.
COLLECT_CHANCE = 0.25
REOPEN_CHANCE = 0.35
# However many copies are left: the most that it expects to find, and its best odds of any one.
MOST_TO_COME, BEST_ODDS = 3.0, 0.7

Tableau = list[tuple[str, bool]]
"""Each card's name, and whether it is open."""


class TaleBot:
    def __init__(self, options: TaleOptions, cards: CardSet) -> None:
        self.cards = cards
        self.rivals_most: Counter[str] = Counter()
        self.copies = count_kinds(cards.deck(expert=options.deck == "expert"), cards)

    def __call__(self, view: View, moves: Sequence[Move], rng: random.Random) -> Move:
        seat, you = view["seat"], view["you"]
        tableaux = [
            [(played["card"], played["open"]) for played in player["tableau"]]
            for player in view["players"]
        ]
        own = [
            (name, is_open != (position in you["flips"]))
            for position, (name, is_open) in enumerate(tableaux[seat])
        ]
        rivals = tableaux[:seat] + tableaux[seat + 1 :]
        self.rivals_most = most_among(map(_open_names, rivals), self.cards)
        if view["phase"] == "pick":  # Count on playing the earlier picks that are worth it.
            picks = list(you["picks"])
            for _ in range(min(REVEALS - 1, len(picks))):
                own = max((self._played(own, name) for name in picks), key=self._promise)
                picks.remove(own[-1][0])

        def promise(move: Move) -> float:
            if isinstance(move, Pick | Play):
                return self._promise(self._played(own, move.card))
            if isinstance(move, Open | Close):
                return self._promise(_flipped(own, move.card, isinstance(move, Open)))
            assert isinstance(move, Swap)
            mine, theirs = list(own), list(tableaux[view["players"][seat]["partner"]])
            mine[move.give], theirs[move.take] = theirs[move.take], mine[move.give]
            return self._promise(mine) + self._promise(theirs)

        return max(moves, key=promise)

    def _played(self, tableau: Tableau, name: str) -> Tableau:
        """The tableau after a card is played and its abilities are used well."""
        card = self.cards.by_name[name]
        tableau = [*tableau, (name, True)]
        for flip, opening in ((card.open, True), (card.close, False)):
            for kind in [flip.kind] * flip.count if flip else []:
                outcomes = [
                    _flipped(tableau, other, opening)
                    for other, is_open in dict.fromkeys(tableau)
                    if is_open != opening and kind in self.cards.by_name[other].kinds
                ]
                tableau = max(outcomes, key=self._promise, default=tableau)
        return tableau

    def _promise(self, tableau: Tableau) -> float:
        kinds = count_kinds(_open_names(tableau), self.cards)
        future = max(0.0, 1 - len(tableau) / TABLEAU_SIZE)

        def to_come(kind: str) -> float:
            return min(MOST_TO_COME, (self.copies[kind] - kinds[kind]) * COLLECT_CHANCE) * future

        def worth(card: Card) -> float:
            points = card.points * (kinds[card.per] + to_come(card.per) if card.per else 1)
            needs = card.needs | ({card.most: self.rivals_most[card.most]} if card.most else {})
            for kind, count in needs.items():
                points *= min(BEST_ODDS, to_come(kind)) ** max(0, count - kinds[kind])
            return points * (1 - future / 2 if card.most else 1)

        return sum(
            worth(self.cards.by_name[name]) * (1 if is_open else REOPEN_CHANCE * future)
            for name, is_open in tableau
        )


def _open_names(tableau: Tableau) -> list[str]:
    return [name for name, is_open in tableau if is_open]


def _flipped(tableau: Tableau, name: str, opening: bool) -> Tableau:
    position = tableau.index((name, not opening))
    return [*tableau[:position], (name, opening), *tableau[position + 1 :]]
