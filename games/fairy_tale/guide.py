"""What the search knows of Fairy Tale: it plays the round out, and values each tableau."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from magicfold.games.fairy_tale.cards import Card
from magicfold.games.fairy_tale.moves import Close, Open, Pick, Play, Swap
from magicfold.games.fairy_tale.options import REVEALS, TABLEAU_SIZE
from magicfold.games.fairy_tale.scoring import most_among
from magicfold.games.fairy_tale.seat import Played
from magicfold.games.fairy_tale.table import Table
from magicfold.games.moves import Move
from magicfold.games.search import Guide

# In points. They were tuned by play against the smart bot, on seeds that no benchmark uses.
CARDS_A_PLACE = 1.0  # the unseen cards that a player can count on, for each place left to fill
PLAIN_CARD = 4.0  # what a place is worth when it is filled with no plan
DOUBT = 2.0  # how far below that a card may seem, and still turn out to be the one to play
FOLLOW_UP = 0.5  # the share of the cards in reach that would be taken to go with a new one
RIVALRY = 0.7  # what a rival's point costs
WIN = 3.0
BEST_ODDS = 0.7  # of finding any one card that a story needs

Tableau = tuple[tuple[str, ...], tuple[str, ...]]
"""The names of the open cards and of the closed ones, each in order."""


class TaleGuide(Guide[Table]):
    margin = 2.5
    trust = 0.3

    def __init__(self, start: Table, seat: int) -> None:
        super().__init__(start, seat)
        self._cards = start.cards.by_name
        own = start.seats[seat]
        unseen = Counter(start.cards.deck(expert=start.options.deck == "expert"))
        unseen.subtract(played.name for other in start.seats for played in other.tableau)
        unseen.subtract(own.picks)
        shares = {name: count / unseen.total() for name, count in unseen.items() if count > 0}
        self._outlook = Outlook(self._cards, shares, self._most_of_rivals())
        # Playouts meet the same tableaux again and again.
        self._promise: Callable[[Tableau], float] = cache(self._outlook.promise)
        self._played = cache(self._play)
        self._settled = cache(self._settle)

    def _most_of_rivals(self) -> Counter[str]:
        seats = enumerate(self.start.seats)
        return most_among((s.open_cards for n, s in seats if n != self.seat), self.start.cards)

    def worths(self, state: Table, seat: int, moves: Sequence[Move]) -> Sequence[float]:
        own = state.seats[seat]
        if state.phase == "swap":
            return [self._swapped(state, seat, move) for move in moves if isinstance(move, Swap)]
        tableau = _tableau(own.tableau, own.flips)
        if state.phase == "pick" and seat == self.seat:
            tableau = self._settled(tableau, tuple(sorted(own.picks)))
        return [self._promise(self._after(tableau, move)) for move in moves]

    def is_far_enough(self, state: Table) -> bool:
        return state.round > self.start.round

    def standing(self, state: Table) -> float:
        team = {self.seat, state.partner(self.seat)}
        if result := state.result:
            points, won = list(map(float, result.scores)), WIN * (self.seat in result.winners)
        else:
            points, won = [self._promise(_tableau(seat.tableau)) for seat in state.seats], 0.0
        ours = [total for seat, total in enumerate(points) if seat in team]
        theirs = (sum(points) - sum(ours)) / (len(points) - len(ours))
        return sum(ours) - RIVALRY * theirs * len(ours) + won

    def _after(self, tableau: Tableau, move: Move) -> Tableau:
        if isinstance(move, Pick | Play):
            return self._played(tableau, move.card)
        assert isinstance(move, Open | Close)
        return _flipped(tableau, move.card, opening=isinstance(move, Open))

    def _play(self, tableau: Tableau, name: str) -> Tableau:
        """The tableau after a card is played and its abilities are used well."""
        card = self._cards[name]
        tableau = tuple(sorted((*tableau[0], name))), tableau[1]
        for flip, opening in ((card.open, True), (card.close, False)):
            for kind in [flip.kind] * flip.count if flip else ():
                names = [n for n in dict.fromkeys(tableau[opening]) if kind in self._cards[n].kinds]
                outcomes = [_flipped(tableau, other, opening=opening) for other in names]
                tableau = max(outcomes, key=self._promise, default=tableau)
        return tableau

    def _settle(self, tableau: Tableau, picks: tuple[str, ...]) -> Tableau:
        """Count on playing the best of the earlier picks, and leave a place for the next."""
        left = list(picks)
        for _ in range(min(REVEALS - 1, len(left))):
            promises = [self._promise(self._played(tableau, name)) for name in left]
            tableau = self._played(tableau, left.pop(promises.index(max(promises))))
        return tableau

    def _swapped(self, state: Table, seat: int, swap: Swap) -> float:
        mine, theirs = (
            state.seats[seat].tableau[:],
            state.seats[state.partner(seat) or 0].tableau[:],
        )
        mine[swap.give], theirs[swap.take] = theirs[swap.take], mine[swap.give]
        return self._promise(_tableau(mine)) + self._promise(_tableau(theirs))


class Outlook:
    """The points that a tableau promises: its own, and those that unseen cards may add."""

    def __init__(
        self, cards: dict[str, Card], shares: dict[str, float], rivals_most: Counter[str]
    ) -> None:
        self._cards, self._rivals_most = cards, rivals_most
        counted = {kind for card in cards.values() for _, kind in card.kinds_named()}
        self._kinds = {name: sorted(card.kinds & counted) for name, card in cards.items()}
        self._none = dict.fromkeys(counted, 0.0)
        # For one place: how many cards of each kind come in reach, and what those pay for a kind.
        self._in_reach, paying = self._none.copy(), self._none.copy()
        for name, share in shares.items():
            for kind in self._kinds[name]:
                self._in_reach[kind] += CARDS_A_PLACE * share
            if per := cards[name].per:
                paying[per] += CARDS_A_PLACE * share * cards[name].points
        self._to_come = []
        for name, share in shares.items():
            card, kinds = cards[name], self._kinds[name]
            if not card.needs and not card.most:
                company = sum(paying[kind] for kind in kinds)
                company += card.points * self._in_reach[card.per] if card.per else 0
                alone = card.points * (card.per in kinds) if card.per else card.points
                opens, closes = (flip and flip.kind for flip in (card.open, card.close))
                scoring = (alone, card.points, card.per, kinds, opens, closes)
                self._to_come.append((CARDS_A_PLACE * share, FOLLOW_UP * company, *scoring))

    def promise(self, tableau: Tableau) -> float:
        cards, kinds_of = self._cards, self._kinds
        face_up, closed = tableau
        places = TABLEAU_SIZE - len(face_up) - len(closed)
        held, pays = self._none.copy(), self._none.copy()
        for name in face_up:
            for kind in kinds_of[name]:
                held[kind] += 1
            if per := cards[name].per:
                pays[per] += cards[name].points

        total = 0.0
        least_loss: dict[str | None, float] = {}
        best_gain: dict[str | None, float] = {}
        for position, name in enumerate(face_up + closed):
            card, is_open = cards[name], position < len(face_up)
            points = card.points * held[card.per] if card.per else float(card.points)
            if card.needs or card.most:
                points *= self._odds(card, held, places)
            total += points * is_open
            for kind in kinds_of[name]:
                points += pays[kind]
            for kind in kinds_of[name]:
                if not is_open:
                    best_gain[kind] = max(points, best_gain.get(kind, 0.0))
                elif points < least_loss.get(kind, math.inf):
                    least_loss[kind] = points
        if not places:
            return total

        hope = 0.0
        for count, company, own, each, per, kinds, opens, closes in self._to_come:
            gain: float = own + (company * (places - 1) - PLAIN_CARD)
            if per:
                gain += each * held[per]
            for kind in kinds:
                gain += pays[kind]
            if opens:
                gain += best_gain.get(opens, 0.0)
            if closes:
                gain -= min(least_loss.get(closes, 0.0 if closes not in kinds else each), each)
            hope += count * (gain + math.hypot(gain, DOUBT))
        return total + places * hope / 2

    def _odds(self, card: Card, held: dict[str, float], places: int) -> float:
        """The chance that a story's condition is met in the end."""
        odds = 1 - places / TABLEAU_SIZE / 2 if card.most else 1.0
        needs = {card.most: self._rivals_most[card.most]} if card.most else {}
        for kind, count in (card.needs | needs).items():
            odds *= min(BEST_ODDS, self._in_reach[kind] * places) ** max(0, count - held[kind])
        return odds


def _tableau(cards: Sequence[Played], flips: Sequence[int] = ()) -> Tableau:
    piles: tuple[list[str], list[str]] = [], []
    for position, (name, is_open) in enumerate(cards):
        piles[is_open == (position in flips)].append(name)
    return tuple(sorted(piles[0])), tuple(sorted(piles[1]))


def _flipped(tableau: Tableau, name: str, *, opening: bool) -> Tableau:
    rest = list(tableau[opening])
    rest.remove(name)
    more = tuple(sorted((*tableau[not opening], name)))
    return (more, tuple(rest)) if opening else (tuple(rest), more)
