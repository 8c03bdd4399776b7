"""A game in progress: who may move, their moves, what each seat sees, and the result."""

import copy
import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from magicfold.games.chance import Chance
from magicfold.games.moves import IllegalMove, Move
from magicfold.words import tr

View = dict[str, Any]
"""What one seat knows, as plain JSON values that share nothing with the state."""


@dataclass(frozen=True)
class Result:
    """How a game ended. A lost co-operative game has no winners, and a shared win has several."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    summary: str
    finished: bool = True
    """False where a cap on turns stopped the game."""

    def to_json(self) -> dict[str, Any]:
        return {
            "winners": list(self.winners),
            "scores": list(self.scores),
            "summary": self.summary,
            "finished": self.finished,
        }


class Remark(NamedTuple):
    """A line of the log. The seat named in `seat` reads `secret` in place of `text`."""

    text: str
    seat: int | None = None
    secret: str = ""

    def read_by(self, seat: int | None) -> str:
        return self.secret if seat is not None and seat == self.seat else self.text


class State(ABC):
    """Seats are numbered from 0. A state changes in place, and takes all its luck from `chance`."""

    def __init__(self, names: Sequence[str], chance: Chance) -> None:
        self.names = tuple(names)
        self.players = len(self.names)
        self.chance = chance
        self.log: list[Remark] = []
        self.result: Result | None = None
        self.rules_version = 0
        """`Game.start` sets it. A stored match goes on by the rules that it began with."""
        self.disclosures = 0

    # The rules

    @abstractmethod
    def to_move(self) -> Sequence[int]:
        """The seats that the game waits for: several in a draft, none once it is over."""

    @abstractmethod
    def legal_moves(self, seat: int) -> Sequence[Move]:
        """A seat's moves in a stable order. A seat that nobody waits for may have interruptions."""

    @abstractmethod
    def why_not(self, seat: int, move: Move) -> IllegalMove:
        """The rule that a move breaks, given that it is not legal. It must not tell a secret."""

    @abstractmethod
    def advance(self, seat: int, move: Move) -> None:
        """Make a move that is known to be legal, and set `result` if it ends the game."""

    def allows(self, seat: int, move: Move) -> bool:
        """Override this only for moves that cannot be listed, such as one that holds a time."""
        return move in self.legal_moves(seat)

    def apply(self, seat: int, move: Move) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        if not 0 <= seat < self.players:
            raise IllegalMove(
                tr(
                    "There is no seat {seat}: seats run from 0 to {players}.",
                    seat=seat,
                    players=self.players - 1,
                )
            )
        if self.result is not None:
            raise IllegalMove(tr("The game is over."))
        if not self.allows(seat, move):
            raise self.why_not(seat, move)
        self.advance(seat, move)

    # For strict matches (M25)

    def disclose(self) -> None:
        """Note that somebody has just learned a secret, which no undo makes them forget."""
        self.disclosures += 1

    def host_only(self, move: Move, clock: float) -> str | None:
        """What a move would do at that second, in a few words, if only the host may do it."""
        return None

    def on_the_clock(self, move: Move, clock: float) -> Move:
        """The move with the referee's time in place of its own."""
        return move

    # What people see

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """All that a seat may know. None is a spectator, who knows no secret."""

    @abstractmethod
    def label(self, move: Move) -> str:
        """A legal move in a few words, for a menu or a button."""

    def say(self, text: str, *, seat: int | None = None, secret: str = "") -> None:
        """Add a sentence to the log. With `seat`, that seat reads `secret` instead."""
        self.log.append(Remark(text, seat, secret))

    # For bots and learning

    def copy(self) -> Self:
        """The same game, with the same luck to come. Playing on in one leaves the other alone."""
        return self._twin(self.chance.copy(), self.log.copy())

    def imagine(self, seat: int | None, rng: random.Random) -> Self:
        """A game that looks the same from a seat, with all secrets and luck drawn anew, and no log.

        It depends on that seat's view and on `rng`, and on nothing else.
        """
        twin = self._twin(Chance(rng.getrandbits(52)), [])
        twin.disclosures = 0
        twin.redeal(seat, rng)
        return twin

    def _twin(self, chance: Chance, log: list[Remark]) -> Self:
        """A copy with that luck and log. A game that is searched has a quicker way."""
        return copy.deepcopy(self, {id(self.chance): chance, id(self.log): log})

    def _shallow_twin(self, chance: Chance, log: list[Remark]) -> Self:
        """A start for `_twin`: its lists, dicts and sets are its own, but not what they hold."""
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value.copy() if type(value) in (list, dict, set) else value
            for name, value in vars(self).items()
        }
        twin.chance, twin.log = chance, log
        return twin

    @abstractmethod
    def redeal(self, seat: int | None, rng: random.Random) -> None:
        """Draw anew all that a seat's view does not show, keeping no trace of how it lay."""

    def choices(self, seat: int) -> Sequence[Move]:
        """The legal moves that a bot picks among: all but those that `unprompted` stands for."""
        return self.legal_moves(seat)

    def unprompted(self, bots: Collection[int], rng: random.Random) -> tuple[int, Move] | None:
        """A legal move that just happens to one of the bots, such as a lapse, or None.

        It is asked before each bot's decision. It changes nothing and never draws from `chance`.
        """
        return None

    @abstractmethod
    def possible_moves(self) -> Sequence[Move]:
        """Every move that `choices` could ever list, fixed by the options and components."""

    @abstractmethod
    def features(self, seat: int) -> list[int]:
        """A seat's view as small whole numbers. Options and components fix the length."""

    # For the conformance suite

    @abstractmethod
    def census(self) -> Counter[str]:
        """Every component, counted wherever it lies now. It is the same all game long."""


def deal_anew(piles: Sequence[list[str]], rng: random.Random) -> None:
    """Shuffle the cards of some piles together, and deal each pile as many as it had."""
    cards = sorted(card for pile in piles for card in pile)
    cards.sort(key=lambda _: rng.random())  # thrice as quick as rng.shuffle
    for pile in piles:
        count = len(pile)
        pile[:] = cards[:count]
        del cards[:count]
