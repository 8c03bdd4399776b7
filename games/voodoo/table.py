"""Where everything lies in a game of Voodoo, and the small changes that moves are made of."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from magicfold.games.chance import Chance
from magicfold.games.state import Remark, Result, State
from magicfold.games.voodoo.components import (
    DRAW_COST,
    MAX_ARTIFACT_PRICE,
    STARTING_COST,
    Dice,
    VoodooCards,
)
from magicfold.games.voodoo.dice import in_order
from magicfold.games.voodoo.options import VoodooOptions
from magicfold.words import component, tr

Phase = Literal["ready", "rolling", "stopped", "acting", "casting"]
"""Opponents may respond in "stopped" and in "casting"."""


@dataclass(slots=True)
class Player:
    curses: list[str]
    artifacts: list[str] = field(default_factory=list)
    permanent: list[str] = field(default_factory=list)
    score: int = 0
    best_score: int = 0
    """A Big Skull at or below this has had its effect (V15)."""


@dataclass(slots=True)
class Hex:
    """A curse that has been cast, or is being cast."""

    curse: str
    caster: int
    victims: list[int]

    def copy(self) -> "Hex":
        return Hex(self.curse, self.caster, self.victims[:])


@dataclass(slots=True)
class Dispute:
    """A report that its victim had not owned up to (V10). Play waits for it."""

    curse: str
    reporter: int
    victim: int
    jurors: list[int]
    """The other people, until each has voted."""
    denied: bool = False
    votes: list[bool] = field(default_factory=list)

    @property
    def waited_for(self) -> tuple[int, ...]:
        return tuple(self.jurors) if self.denied else (self.victim,)


class Table(State):
    """Decks are drawn from the front, and discards go to the back."""

    def __init__(
        self, options: VoodooOptions, cards: VoodooCards, names: Sequence[str], chance: Chance
    ) -> None:
        super().__init__(names, chance)
        self.options = options
        self.cards = cards
        cheap = [curse.name for curse in cards.curses if len(curse.cost) == STARTING_COST]
        chance.shuffle(cheap)
        dealt = cheap[: self.players]
        self.seats = [Player([curse]) for curse in dealt]
        self.curse_deck = [name for name in cards.curse if name not in dealt]
        self.artifact_deck = [card.name for card in cards.artifacts for _ in range(card.copies)]
        self.permanent_deck = list(cards.permanent)
        for deck in (self.curse_deck, self.artifact_deck, self.permanent_deck):
            chance.shuffle(deck)

        self.active = chance.below(self.players) if options.first is None else options.first
        self.turn = 1
        self.phase: Phase = "ready"
        self.dice: Dice = ()
        self.dice_given_up = 0
        self.rerolls = 0
        self.free_rerolls = 0
        self.target_card: int | None = None
        self.hexes: dict[str, Hex] = {}
        self.declared: Hex | None = None
        self.responders: list[int] = []
        self.lapses: dict[str, int] = {}
        """Lapses that nobody has reported yet: the victim, by curse."""
        self.dispute: Dispute | None = None
        self.people = [seat for seat in range(self.players) if seat not in options.simulated]
        self.say(
            tr("{names} is the unluckiest, and takes the doll.", names=self.names[self.active])
        )

    def _twin(self, chance: Chance, log: list[Remark]) -> Self:
        twin = self._shallow_twin(chance, log)
        twin.seats = [
            Player(one.curses[:], one.artifacts[:], one.permanent[:], one.score, one.best_score)
            for one in self.seats
        ]
        twin.hexes = {name: laid.copy() for name, laid in self.hexes.items()}
        twin.declared = self.declared and self.declared.copy()
        twin.dispute = self.dispute and copy.deepcopy(self.dispute)
        return twin

    def opponents(self, seat: int) -> list[int]:
        """Clockwise from the seat."""
        return [(seat + step) % self.players for step in range(1, self.players)]

    def handicaps(self, seat: int, kind: str) -> list[int]:
        """The amounts of a seat's permanent curses of one kind."""
        effects = [self.cards.permanent[name].effect for name in self.seats[seat].permanent]
        return [effect.amount for effect in effects if effect and effect.kind == kind]

    def dice_pool(self, seat: int) -> int:
        return max(1, self.cards.dice - sum(self.handicaps(seat, "fewer_dice")))

    def artifact_price(self, seat: int) -> int:
        return min(MAX_ARTIFACT_PRICE, DRAW_COST + sum(self.handicaps(seat, "dearer_artifacts")))

    def rerolls_left(self) -> int | None:
        """What a permanent curse leaves of the active player's rerolls, or None if none binds."""
        limits = self.handicaps(self.active, "reroll_limit")
        return max(0, min(limits) - self.rerolls) if limits else None

    def duties(self, seat: int) -> list[str]:
        """The curses in which a seat could lapse."""
        cast = [name for name, laid in self.hexes.items() if seat in laid.victims]
        permanent = self.seats[seat].permanent
        return cast + [name for name in permanent if self.cards.permanent[name].duty]

    def reporters(self, curse: str, victim: int) -> list[int]:
        """Who may report a lapse: the caster (V11), or any opponent if it is permanent (V17)."""
        if curse in self.hexes:
            return [self.hexes[curse].caster]
        return self.opponents(victim)

    def roll_into_bag(self, kept: Dice, count: int) -> None:
        faces = self.cards.ingredients
        self.dice = in_order(kept, [self.chance.choice(faces) for _ in range(count)])

    def draw_curse(self, seat: int) -> None:
        self._draw(seat, self.curse_deck, self.seats[seat].curses, tr("a curse"))

    def draw_artifact(self, seat: int) -> None:
        self._draw(seat, self.artifact_deck, self.seats[seat].artifacts, tr("an artifact"))

    def _draw(self, seat: int, deck: list[str], hand: list[str], what: str) -> None:
        self.disclose()
        hand.append(deck.pop(0))
        name, card = self.names[seat], component(hand[-1])
        secret = tr("{name} draws {what}: {card}.", name=name, what=what, card=card)
        self.say(tr("{name} draws {what}.", name=name, what=what), seat=seat, secret=secret)

    def lift(self, curse: str) -> None:
        """End a curse for all its victims. The Target Card stays where it is (V7)."""
        del self.hexes[curse]
        self.lapses.pop(curse, None)
        self.curse_deck.append(curse)

    def add_points(self, seat: int, points: int) -> None:
        """Move a score marker either way, with all that follows: Big Skulls, or the win."""
        player, name = self.seats[seat], self.names[seat]
        player.score = max(0, player.score + points)
        if player.score >= self.cards.winning_score:
            self.finish(
                (seat,), tr("{name} wins with {score} points.", name=name, score=player.score)
            )
            return
        for skull in sorted(self.cards.big_skulls):
            if player.best_score < skull <= player.score and self.permanent_deck:
                self.disclose()
                player.permanent.append(self.permanent_deck.pop(0))
                self.say(
                    tr(
                        "{name} reaches the Big Skull at {skull}: {curse}.",
                        name=name,
                        skull=skull,
                        curse=component(player.permanent[-1]),
                    )
                )
        player.best_score = max(player.best_score, player.score)

    def finish(self, winners: tuple[int, ...], summary: str) -> None:
        scores = tuple(player.score for player in self.seats)
        self.result = Result(winners, scores, summary, finished=bool(winners))
        self.say(summary)
