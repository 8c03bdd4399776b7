"""The rules of Fairy Tale: four drafts, each followed by three reveals."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from magicfold.games.chance import Chance
from magicfold.games.fairy_tale import remarks, views
from magicfold.games.fairy_tale.cards import CardSet, kind_name
from magicfold.games.fairy_tale.moves import Close, Open, Pick, Play, Swap
from magicfold.games.fairy_tale.options import HAND_SIZE, REVEALS, ROUNDS, TABLEAU_SIZE, TaleOptions
from magicfold.games.fairy_tale.seat import Played, Seat
from magicfold.games.fairy_tale.table import Phase, Table
from magicfold.games.moves import IllegalMove, Move
from magicfold.games.state import Result, View, deal_anew
from magicfold.words import component, listed, tr, trn

# Looking a move up is quicker than building it.
_pick, _play = lru_cache(maxsize=512)(Pick), lru_cache(maxsize=512)(Play)


_TIME_TO = {
    "pick": tr("This is the time to pick a card."),
    "play": tr("This is the time to play a card."),
    "open": tr("This is the time to open a card."),
    "close": tr("This is the time to close a card."),
    "swap": tr("This is the time to swap a card."),
}
_NO_MORE = {
    "pick": tr("You have no more to pick: wait for the others."),
    "play": tr("You have no more to play: wait for the others."),
    "open": tr("You have no more to open: wait for the others."),
    "close": tr("You have no more to close: wait for the others."),
    "swap": tr("You have no more to swap: wait for the others."),
}


class FairyTale(Table):
    def __init__(
        self, options: TaleOptions, cards: CardSet, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(options, cards, names, chance)
        self._deal()

    def to_move(self) -> Sequence[int]:
        return tuple(self.waiting)

    def legal_moves(self, seat: int) -> Sequence[Move]:
        if seat not in self.waiting:
            return ()
        own = self.seats[seat]
        if self.phase == "pick":
            return list(map(_pick, dict.fromkeys(own.hand)))
        if self.phase == "play":
            return list(map(_play, dict.fromkeys(own.picks)))
        if self.phase == "swap":
            positions = range(len(own.tableau))
            return [Swap(give, take) for give in positions for take in positions]
        return self._flip_moves(own)

    def why_not(self, seat: int, move: Move) -> IllegalMove:
        if move.type != self.phase:
            rule = {"pick": "F4", "play": "F6", "swap": tr("Garfield's partnership")}
            return IllegalMove(
                _TIME_TO[self.phase],
                rule=rule.get(self.phase, "F7"),
            )
        if seat not in self.waiting:
            return IllegalMove(_NO_MORE[self.phase], rule="F6")
        if isinstance(move, Pick):
            return IllegalMove(tr("You can pick only a card from the hand that you hold."))
        if isinstance(move, Play):
            return IllegalMove(
                tr("You can play only a card that you picked in this draft."), rule="F3"
            )
        if isinstance(move, Open | Close):
            kinds = listed(map(kind_name, dict.fromkeys(self.seats[seat].duties)), "or")
            return IllegalMove(
                tr("You must open one of your own closed cards, of the kind {kinds}.", kinds=kinds)
                if self.phase == "open"
                else tr(
                    "You must close one of your own open cards, of the kind {kinds}.", kinds=kinds
                ),
                rule="F10, F11",
            )
        last = len(self.seats[seat].tableau) - 1
        return IllegalMove(
            tr("Swap positions run from 0 to {last}.", last=last), rule=tr("Garfield's partnership")
        )

    def advance(self, seat: int, move: Move) -> None:
        own, name = self.seats[seat], self.names[seat]
        if isinstance(move, Pick):
            own.hand.remove(move.card)
            own.picks.append(move.card)
            self.say(
                "",
                seat=seat,
                secret=remarks.picks(name, move.card),
            )
        elif isinstance(move, Play):
            own.picks.remove(move.card)
            own.chosen = move.card
        elif isinstance(move, Swap):
            own.swap = move
        elif isinstance(move, Open | Close):
            self._choose_flip(own, move)
            if self._has_a_choice(own):
                return
        self.waiting.remove(seat)
        if not self.waiting:
            self._end_step()

    def _end_step(self) -> None:
        self.disclose()
        if self.phase == "pick":
            self._pass_hands()
        elif self.phase == "play":
            self._reveal()
        elif self.phase == "swap":
            self._finish_swaps()
        else:
            self._finish_flips()

    def _wait_for_all(self, phase: Phase) -> None:
        self.phase = phase
        self.waiting = list(range(self.players))

    def _deal(self) -> None:
        self.round += 1
        for seat in self.seats:
            seat.hand = [self.deck.pop() for _ in range(HAND_SIZE)]
        self.say(
            tr(
                "Draft {round} of {rounds}: cards pass to the left.",
                round=self.round,
                rounds=ROUNDS,
            )
            if self.direction == "left"
            else tr(
                "Draft {round} of {rounds}: cards pass to the right.",
                round=self.round,
                rounds=ROUNDS,
            )
        )
        self._wait_for_all("pick")

    def _pass_hands(self) -> None:
        step = 1 if self.direction == "left" else -1  # Left is the next seat (F4).
        hands = [seat.hand for seat in self.seats]
        for number, hand in enumerate(hands):
            self.seats[(number + step) % self.players].hand = hand
        if len(hands[0]) > 1:
            self._wait_for_all("pick")
            return
        for number, seat in enumerate(self.seats):
            seat.picks.append(seat.hand.pop())
            self.say(
                "",
                seat=number,
                secret=remarks.is_left(self.names[number], seat.picks[-1]),
            )
        self._wait_for_all("play")

    def _reveal(self) -> None:
        revealed = []
        for name, seat in zip(self.names, self.seats, strict=True):
            assert seat.chosen is not None
            revealed.append(self.cards.by_name[seat.chosen])
            seat.tableau.append(Played(seat.chosen))
            self.say(remarks.reveals(name, seat.chosen))
            seat.chosen = None
        self.acting = dict(enumerate(revealed))
        for hunter, card in enumerate(revealed):  # A hunted hunter still hunts (F9).
            if card.hunt:
                for prey, other in list(self.acting.items()):
                    if prey != hunter and card.hunt in other.kinds:
                        del self.acting[prey]
                        self.seats[prey].tableau[-1] = Played(other.name, open=False)
                        self.say(
                            tr(
                                "{hunter} hunts {name}'s {card}.",
                                hunter=component(card.name),
                                name=self.names[prey],
                                card=component(other.name),
                            )
                        )
        self._start_flips("open")

    def _start_flips(self, phase: Phase) -> None:
        self.phase = phase
        for number, seat in enumerate(self.seats):
            seat.duties = self._duties(number)
        self.waiting = [
            number
            for number, seat in enumerate(self.seats)
            if seat.duties and self._has_a_choice(seat)
        ]
        if not self.waiting:
            self._finish_flips()

    def _duties(self, seat: int) -> list[str]:
        """The kinds that a seat must open or close in this step."""
        duties: list[str] = []
        for owner, card in self.acting.items():
            flip = card.open if self.phase == "open" else card.close
            if flip and (flip.everyone or owner == seat):
                duties += [flip.kind] * flip.count
        return duties

    def _flippable(self, seat: Seat) -> list[tuple[int, str]]:
        return [
            (position, played.name)
            for position, played in enumerate(seat.tableau)
            if played.open == (self.phase == "close") and position not in seat.flips
        ]

    def _flip_moves(self, seat: Seat) -> list[Open | Close]:
        flip: type[Open | Close] = Open if self.phase == "open" else Close
        names = dict.fromkeys(name for _, name in self._flippable(seat))
        return [
            flip(name, kind)
            for kind in dict.fromkeys(seat.duties)
            for name in names
            if kind in self.cards.by_name[name].kinds
        ]

    def _has_a_choice(self, seat: Seat) -> bool:
        """Make the flips that are forced (F11), and say whether the player must decide on one."""
        while moves := self._flip_moves(seat):
            if len(moves) > 1:
                names = {move.card for move in moves}
                targets = sum(name in names for _, name in self._flippable(seat))
                if len(set(seat.duties)) > 1 or targets > len(seat.duties):
                    return True
            self._choose_flip(seat, moves[0])
        return False

    def _choose_flip(self, seat: Seat, move: Open | Close) -> None:
        seat.flips.append(max(spot for spot, name in self._flippable(seat) if name == move.card))
        seat.duties.remove(move.kind)

    def _finish_flips(self) -> None:
        for name, seat in zip(self.names, self.seats, strict=True):
            for position in seat.flips:
                seat.tableau[position] = Played(seat.tableau[position].name, self.phase == "open")
                self.say(remarks.flips(name, seat.tableau[position].name, self.phase))
            seat.flips.clear()
            seat.duties.clear()
        if self.phase == "open":
            self._start_flips("close")
            return
        if self.options.partnership == "garfield":
            faction = self.cards.swapping
            self.swappers = [seat for seat, card in self.acting.items() if card.faction == faction]
        self.acting = {}
        self._start_swaps()

    def _start_swaps(self) -> None:
        if not self.swappers:
            self._end_reveal()
            return
        # The teams swap at the same time. Two partners swap in turn, as both touch the same cards.
        self.phase = "swap"
        self.waiting = [seat for seat in self.swappers if seat - 2 not in self.swappers]
        self.swappers = [seat for seat in self.swappers if seat not in self.waiting]

    def _finish_swaps(self) -> None:
        for number, seat in enumerate(self.seats):
            if (swap := seat.swap) and (partner := self.partner(number)) is not None:
                own, other = seat.tableau, self.seats[partner].tableau
                self.say(
                    tr(
                        "{name} swaps {given} for {partner}'s {taken}.",
                        name=self.names[number],
                        given=component(own[swap.give].name),
                        partner=self.names[partner],
                        taken=component(other[swap.take].name),
                    )
                )
                own[swap.give], other[swap.take] = other[swap.take], own[swap.give]
                seat.swap = None
        self._start_swaps()

    def _end_reveal(self) -> None:
        if len(self.seats[0].tableau) < self.round * REVEALS:
            self._wait_for_all("play")
            return
        for seat in self.seats:
            self.set_aside += seat.picks
            seat.picks = []
        if self.round < ROUNDS:
            self._deal()
        else:
            self._finish()

    def _finish(self) -> None:
        self.phase = "over"
        scores = tuple(score.total for score in self.scores(explained=False))
        totals = [
            own if (partner := self.partner(seat)) is None else own + scores[partner]
            for seat, own in enumerate(scores)
        ]
        winners = tuple(seat for seat, total in enumerate(totals) if total == max(totals))
        who = listed(self.names[seat] for seat in winners)
        self.result = Result(
            winners,
            scores,
            trn(
                "{who} wins with {points} points.",
                "{who} win with {points} points.",
                len(winners),
                who=who,
                points=max(totals),
            ),
        )
        self.say(self.result.summary)

    def view(self, seat: int | None) -> View:
        return views.view(self, seat)

    def features(self, seat: int) -> list[int]:
        return views.features(self, seat)

    def label(self, move: Move) -> str:
        return views.label(self, move)

    def possible_moves(self) -> Sequence[Move]:
        cards = [
            card for card in self.cards.cards if self.options.deck == "expert" or not card.expert
        ]
        opens = dict.fromkeys(card.open.kind for card in cards if card.open)
        closes = dict.fromkeys(card.close.kind for card in cards if card.close)
        positions = range(TABLEAU_SIZE if self.options.partnership == "garfield" else 0)
        return [
            *(Pick(card.name) for card in cards),
            *(Play(card.name) for card in cards),
            *(Open(card.name, kind) for kind in opens for card in cards if kind in card.kinds),
            *(Close(card.name, kind) for kind in closes for card in cards if kind in card.kinds),
            *(Swap(give, take) for give in positions for take in positions),
        ]

    def census(self) -> Counter[str]:
        names = self.deck + self.set_aside
        for seat in self.seats:
            names += seat.hand + seat.picks + [played.name for played in seat.tableau]
            names += [seat.chosen] if seat.chosen else []
        return Counter(names)

    def redeal(self, seat: int | None, rng: random.Random) -> None:
        others = {number: other for number, other in enumerate(self.seats) if number != seat}
        chosen = [other.chosen for other in others.values() if other.chosen]
        held = [pile for other in others.values() for pile in (other.hand, other.picks)]
        deal_anew([self.deck, self.set_aside, chosen, *held], rng)
        for number, other in others.items():
            other.chosen = other.chosen and chosen.pop()
            if other.swap:
                other.swap = Swap(*rng.choices(range(len(other.tableau)), k=2))
            if self.phase in ("open", "close"):
                other.flips, other.duties = [], self._duties(number)
                while self._has_a_choice(other) and number not in self.waiting:
                    self._choose_flip(other, rng.choice(self._flip_moves(other)))
