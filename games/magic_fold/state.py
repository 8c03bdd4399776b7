"""The rules of the race: deal, fold, check in token order, and move."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from magicfold.errors import MagicfoldError
from magicfold.games.chance import Chance
from magicfold.games.magic_fold import legality, standings, views
from magicfold.games.magic_fold.board import Racecourse
from magicfold.games.magic_fold.components import TOKENS, RaceCard, RaceSet
from magicfold.games.magic_fold.folding import Folding
from magicfold.games.magic_fold.moves import (
    CallVerdict,
    ClaimCard,
    Fold,
    LastRound,
    Push,
    Redeal,
    Reveal,
    Show,
    Spend,
    Wait,
)
from magicfold.games.magic_fold.options import RACES, RaceOptions
from magicfold.games.magic_fold.position import Position
from magicfold.games.moves import IllegalMove, Move
from magicfold.games.state import View
from magicfold.solver.matching import match
from magicfold.words import joined, listed, sentences, tr, trn

MAX_ROUNDS = 200  # ours: a deck that nobody can fold would otherwise never end


class Race(Position):
    """One race, or the three of a Championship."""

    def __init__(
        self, options: RaceOptions, box: RaceSet, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(options, box, names, chance)
        self._start_race()

    def to_move(self) -> Sequence[int]:
        if self.phase == "fold":
            return self.folding.idle_seats
        if self.phase == "ready":
            return tuple(self.real_seats)
        return () if self.phase == "over" else (self.checked.number,)

    def legal_moves(self, seat: int) -> Sequence[Move]:
        return legality.listed_moves(self, seat)

    def choices(self, seat: int) -> Sequence[Move]:
        moves = self.legal_moves(seat)
        return moves[:-1] if moves and isinstance(moves[-1], LastRound) else moves

    def refusal(self, seat: int, move: Move) -> IllegalMove | None:
        return legality.refusal(self, seat, move)

    def allows(self, seat: int, move: Move) -> bool:
        return self.refusal(seat, move) is None

    def why_not(self, seat: int, move: Move) -> IllegalMove:
        refusal = self.refusal(seat, move)
        assert refusal is not None
        return refusal

    def host_only(self, move: Move, clock: float) -> str | None:
        return legality.host_only(self, move, clock)

    def on_the_clock(self, move: Move, clock: float) -> Move:
        if isinstance(move, Wait):
            return Wait(min(move.seconds, clock))
        return replace(move, seconds=clock) if isinstance(move, ClaimCard) else move

    def advance(self, seat: int, move: Move) -> None:
        board = self.board
        cobras_met = len(board.discarded_cobras)
        self._make(seat, move)
        if len(board.discarded_cobras) > cobras_met:
            self.disclose()

    def _make(self, seat: int, move: Move) -> None:
        if isinstance(move, LastRound):
            self._call_time()
        elif isinstance(move, Reveal):
            self._reveal()
        elif isinstance(move, Redeal):
            self.commentary.tell("redeal", None, tr("The table agrees to deal again."))
            self._deal()
        elif self.phase == "fold":
            self._fold(seat, move)
        else:
            self._decide(move)
            self._check_onward()

    def _start_race(self) -> None:
        self.deck, self.discards = self._new_deck(), []
        start = self.box.track.rainbow_cloud if self.options.rainbow_start else 0
        self.board = Racecourse(self.box, self.names, start, self.chance, self.commentary)
        self.folding = Folding([], self.names, self.commentary)
        self.round = 0
        self._start_round()

    def _new_deck(self) -> list[RaceCard]:
        """The top card comes last."""
        cards, stacks = self.box.cards, self.options.stacks
        if any(not stack or len(stack) % TOKENS or max(stack) >= len(cards) for stack in stacks):
            raise MagicfoldError(
                tr(
                    "A fixed deal lists cards from 0 to {number}, {tokens} for each round.",
                    number=len(cards) - 1,
                    tokens=TOKENS,
                ),
                code="bad_options",
            )
        if stacks:
            return [cards[index] for index in reversed(stacks[len(self.finishes) % len(stacks)])]
        deck = [card for card in cards if not (card.advanced and self.options.basic_only)]
        if len(deck) < TOKENS:
            raise MagicfoldError(
                tr(
                    "A race needs {tokens} cards, and the deck has {number} basic ones.",
                    tokens=TOKENS,
                    number=len(deck),
                ),
                code="bad_options",
            )
        self.chance.shuffle(deck)
        return deck

    def _start_round(self) -> None:
        self.round += 1
        self.board.start_round()
        self._deal()

    def _deal(self) -> None:
        self.discards += self.folding.cards
        cards = []
        for _ in range(TOKENS):
            if not self.deck:
                self.deck, self.discards = self.discards, []
                if self.options.stacks:
                    self.deck.reverse()
                else:
                    self.chance.shuffle(self.deck)
                self.commentary.tell("reshuffle", None, tr("The used cards make a new deck."))
            cards.append(self.deck.pop())
        self.folding = Folding(cards, self.names, self.commentary)
        self.outcomes = {}
        self.phase = "ready"
        if not self.real_seats:
            self._reveal()

    def _reveal(self) -> None:
        self.disclose()
        self.phase = "fold"
        self.commentary.events = []
        cards = joined(
            (
                f"{n}: " + self.spell(card).in_words()
                for n, card in enumerate(self.folding.cards, 1)
            ),
            "; ",
        )
        self.say(tr("Round {round}. The cards are {cards}.", round=self.round, cards=cards))

    def _fold(self, seat: int, move: Move) -> None:
        folding = self.folding
        if folding.attempts:  # Which cards the bots fold comes out as time passes.
            self.disclose()
        if isinstance(move, Fold):
            one_hand = self.board.meeples[seat].one_hand is not None
            folding.start_attempt(seat, move.token, self.chance, one_hand=one_hand)
        elif isinstance(move, ClaimCard):
            folding.run_clock(move.seconds or folding.clock)
            if (quicker := folding.claims.get(move.token)) is None:
                folding.claim(seat, move.token)
            else:  # Refusing this would tell, for nothing, which card a bot is folding.
                text = tr(
                    "{name}: {other} finished that card first, so try for another.",
                    name=self.names[seat],
                    other=self.names[quicker],
                )
                self.commentary.tell("too_late", seat, text)
        else:
            folding.run_clock(move.seconds if isinstance(move, Wait) else math.inf)
        while not folding.is_over and not folding.idle_seats:  # Only simulated folds are left.
            folding.run_clock(folding.next_finish or math.inf)
        if not folding.is_over:
            return
        folding.attempts = {}
        self._rider_claims()
        self._check_onward()

    def _rider_claims(self) -> None:
        if (rider := self.board.meeples[-1]).rider:
            token = self.folding.free_tokens[0]
            self.folding.claims[token] = rider.number
            text = tr("The Shadow Rider takes card {token}.", token=token)
            self.commentary.tell("claim", rider.number, text, token=token)

    def _check_onward(self) -> None:
        """Go through the tokens in order, until a player has to say something (M12)."""
        while not self.token and not self.board.bitten:
            unchecked = self.folding.claims.keys() - self.outcomes.keys()
            if self._is_won() or not unchecked:
                self._end_round()
                return
            self.token = min(unchecked)
            meeple = self.checked
            if meeple.rider:
                self._succeed()
            else:
                self._check()
        if self.board.bitten:
            self.phase = "cobra"

    def _check(self) -> None:
        if self.checked.number in self.real_seats:
            self.phase = "check"
            return
        self.disclose()
        if (wrong := self.folding.wrong_icons[self.checked.number]) <= self.spendable_djinn:
            self._offer(wrong)
        else:
            self._miss(
                trn("The fold has {count} wrong icon.", "The fold has {count} wrong icons.", wrong)
            )

    def _decide(self, move: Move) -> None:
        meeple = self.checked
        if isinstance(move, Show):
            face = self.box.carpet_layout.face(move.face)
            verdict = match(face, self.spell(self.card), djinn=meeple.usable_djinn)
            self.say(tr("{name} shows {face}.", name=meeple.name, face=face))
            if verdict.is_match:
                self._offer(verdict.djinn_used)
            elif meeple.no_djinn and verdict.djinn_needed:
                self._miss(tr("It needs Djinn, which a cobra forbids this round."))
            else:
                self._miss(verdict.reason)
        elif isinstance(move, CallVerdict):
            if move.note:
                self.say(tr("A note on {name}'s carpet: {note}", name=meeple.name, note=move.note))
            if move.matched:
                self._offer(move.djinn)
            else:
                self._miss()
        elif isinstance(move, Push):
            self.board.push(self.board.meeples[move.meeple], self.box.tokens[self.token - 1].push)
            self._fly()
        elif move == Spend(accept=True):
            self.board.return_djinn(meeple, self.djinn_needed)
            self._succeed(self.djinn_needed)
        else:
            self._miss(tr("The Djinn are kept."))

    def _offer(self, djinn_needed: int) -> None:
        if djinn_needed:
            self.phase, self.djinn_needed = "djinn", djinn_needed
        else:
            self._succeed()

    def _miss(self, reason: str = "") -> None:
        meeple = self.checked
        self.commentary.tell(
            "miss", meeple.number, sentences(tr("{name} misses.", name=meeple.name), reason)
        )
        self.board.gain_djinn(meeple, 1)
        self.outcomes[self.token] = "miss"
        self.token = 0

    def _succeed(self, djinn_spent: int = 0) -> None:
        meeple = self.checked
        self.outcomes[self.token] = "rider" if meeple.rider else "match"
        if not meeple.rider:
            text = (
                trn(
                    "{name} matches with {count} Djinn.",
                    "{name} matches with {count} Djinn.",
                    djinn_spent,
                    name=meeple.name,
                )
                if djinn_spent
                else tr("{name} matches.", name=meeple.name)
            )
            self.commentary.tell("match", meeple.number, text)
        if (push := self.box.tokens[self.token - 1].push) and self.pushable:
            if not meeple.rider:
                self.phase = "push"
                return
            for leader in self.board.leading_players():
                self.board.push(leader, push)
        self._fly()

    def _fly(self) -> None:
        if self.board.bitten:  # A pushed meeple's cobra comes first, and the token stays open.
            return
        meeple, token = self.checked, self.box.tokens[self.token - 1]
        if not self._is_won():  # A push onto a shortcut may have ended the race.
            self.board.gain_djinn(meeple, token.djinn + self.card.djinn)
            self.board.move(meeple, token.clouds + self.card.clouds)
        self.token = 0

    def _is_won(self) -> bool:
        plays_out = self.options.championship or self.options.play_out or self.last_round
        return bool(self.board.arrivals) and not plays_out

    def _end_round(self) -> None:
        for seat in () if self._is_won() else self.folding.idle_seats:
            self.commentary.tell("no_claim", seat, tr("{name} has no card.", name=self.names[seat]))
            self.board.gain_djinn(self.board.meeples[seat], 1)
        if self.board.arrivals or self.last_round or self.round == MAX_ROUNDS:
            self._end_race()
        else:
            self._start_round()

    def _call_time(self) -> None:
        self.last_round = True
        self.commentary.tell("last_round", None, tr("Time is called."))
        if self.phase == "ready":
            self._end_race()

    def _end_race(self) -> None:
        self.finishes.append(self.board.arrivals)
        cut_short = self.last_round or not self.board.arrivals
        if self.options.championship and self.board.arrivals:
            order = listed(self.board.meeples[number].name for number in self.board.arrivals)
            text = tr(
                "Race {number} is over. At the palace: {order}.",
                number=len(self.finishes),
                order=order,
            )
            self.commentary.tell("race_over", None, text, arrivals=list(self.board.arrivals))
            if len(self.finishes) < RACES and not cut_short:
                self._start_race()
                return
        self.phase = "over"
        self.places, self.ranking, self.result = standings.outcome(self)
        self.commentary.tell("game_over", None, self.result.summary)

    def view(self, seat: int | None) -> View:
        return views.view(self, seat)

    def features(self, seat: int) -> list[int]:
        return views.features(self, seat)

    def label(self, move: Move) -> str:
        return views.label(self, move)

    def possible_moves(self) -> Sequence[Move]:
        return legality.possible_moves(self)

    def census(self) -> Counter[str]:
        board = self.board
        cobras = (*board.cobras.values(), *board.spare_cobras, *board.discarded_cobras)
        dealt = () if self.options.own_cards and self.real_seats else self.folding.cards
        pieces = Counter([card.card for card in (*self.deck, *self.discards, *dealt)])
        pieces.update([f"{cobra.kind} {cobra.amount} {cobra.hand}" for cobra in cobras])
        pieces["Djinn"] = board.djinn_supply + sum(meeple.djinn for meeple in board.meeples)
        return pieces

    def redeal(self, seat: int | None, rng: random.Random) -> None:
        """The view names no used card and no fixed deal, so those are drawn anew too."""
        self.options = self.options.model_copy(update={"stacks": ()})
        self.board.redeal_cobras(rng)
        if not (self.options.own_cards and self.real_seats):
            self._redeal_cards(rng)
        one_handed = [bool(meeple.one_hand) for meeple in self.board.meeples]
        self.folding.redeal_attempts(seat, rng, one_handed, keeps_next=bool(self.real_seats))

    def _redeal_cards(self, rng: random.Random) -> None:
        face_down = self.folding.cards if self.phase == "ready" else []
        unseen = Counter(c for c in self.box.cards if not (c.advanced and self.options.basic_only))
        unseen.subtract(() if face_down else self.folding.cards)
        cards = list(unseen.elements())
        rng.shuffle(cards)
        needed = len(self.deck) + len(face_down)
        cards += rng.choices(self.box.cards, k=max(0, needed - len(cards)))  # A fixed deal repeats.
        face_down[:] = [cards.pop() for _ in face_down]
        self.deck, self.discards = cards[: len(self.deck)], cards[len(self.deck) :]
