"""The folding part of a round: claims, the sand timer, and simulated folds (M11)."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from magicfold.games.chance import Chance
from magicfold.games.magic_fold.board import Commentary
from magicfold.games.magic_fold.components import RaceCard
from magicfold.words import tr

TIMER_SECONDS = 30

# Our model of a player, not a measurement of people: a card of difficulty 0 takes about 5 seconds
# and goes wrong once in 20 tries; one of difficulty 10 takes about 30, and 3 tries in 10 go wrong.
BASE_SECONDS = 5.0
SECONDS_PER_DIFFICULTY = 2.5
ONE_HAND_SLOWDOWN = 1.6
BASE_SLIP_CHANCE = 0.05
SLIP_CHANCE_PER_DIFFICULTY = 0.025


def usual_seconds(difficulty: float, *, one_hand: bool) -> float:
    seconds = BASE_SECONDS + SECONDS_PER_DIFFICULTY * difficulty
    return seconds * ONE_HAND_SLOWDOWN if one_hand else seconds


def slip_chance(difficulty: float) -> float:
    return BASE_SLIP_CHANCE + SLIP_CHANCE_PER_DIFFICULTY * difficulty


@dataclass(slots=True)
class SimulatedFold:
    """A simulated fold. All of it is secret until it is claimed and checked."""

    token: int
    done_at: float
    wrong_icons: int


class Folding:
    def __init__(self, cards: list[RaceCard], names: Sequence[str], commentary: Commentary) -> None:
        self.cards = cards
        self.names = names
        self.commentary = commentary
        self.clock = 0.0
        self.deadline: float | None = None
        self.claims: dict[int, int] = {}
        """The meeple that holds each claimed token."""
        self.attempts: dict[int, SimulatedFold] = {}
        """By seat, the simulated folds under way."""
        self.wrong_icons: dict[int, int] = {}
        """By seat, for the simulated folds that were claimed."""

    @property
    def free_tokens(self) -> list[int]:
        return [token for token in range(1, len(self.cards) + 1) if token not in self.claims]

    @property
    def idle_seats(self) -> list[int]:
        busy = {*self.claims.values(), *self.attempts}
        return [seat for seat in range(len(self.names)) if seat not in busy]

    @property
    def is_over(self) -> bool:
        out_of_time = self.deadline is not None and self.clock >= self.deadline
        return out_of_time or len(self.claims) >= len(self.names)

    @property
    def next_finish(self) -> float | None:
        return min((attempt.done_at for attempt in self.attempts.values()), default=None)

    def start_attempt(self, seat: int, token: int, chance: Chance, *, one_hand: bool) -> None:
        card = self.cards[token - 1]
        pace = 0.6 + chance.below(10_000) / 12_500  # from 0.6 to 1.4 times the usual
        seconds = pace * usual_seconds(card.difficulty, one_hand=one_hand)
        wrong_icons = _wrong_icons(card, chance)
        self.attempts[seat] = SimulatedFold(token, round(self.clock + seconds, 3), wrong_icons)

    def claim(self, seat: int, token: int) -> None:
        self.claims[token] = seat
        self.commentary.tell(
            "claim",
            seat,
            tr("{name} claims card {token}.", name=self.names[seat], token=token),
            token=token,
        )
        if self.deadline is None:
            self.deadline = round(self.clock + TIMER_SECONDS, 3)
        # Whoever was folding the same card has to try for another.
        self.attempts = {s: a for s, a in self.attempts.items() if a.token != token}

    def run_clock(self, until: float) -> None:
        """Let time pass, at most to the timer's end. Simulated folds claim as they finish."""
        while True:
            limit = until if self.deadline is None else min(until, self.deadline)
            done_at = self.next_finish
            if done_at is None or done_at > limit:
                self.clock = max(self.clock, limit)
                return
            seat = next(seat for seat, a in self.attempts.items() if a.done_at == done_at)
            self.clock = done_at
            self.wrong_icons[seat] = self.attempts[seat].wrong_icons
            self.claim(seat, self.attempts[seat].token)

    def has_run_out(self, seconds: float) -> bool:
        """Whether the timer has ended by then. All that this tells, the view tells too."""
        first_finish = self.next_finish
        deadline = self.deadline or (first_finish and first_finish + TIMER_SECONDS)
        return bool(deadline and seconds > deadline)

    def redeal_attempts(
        self, seat: int | None, rng: random.Random, one_handed: Sequence[bool], *, keeps_next: bool
    ) -> None:
        """At a table the next finish is no secret, since the page has to know when to wake."""
        luck, next_finish = Chance(rng.getrandbits(52)), self.next_finish
        tokens = {holder: token for token, holder in self.claims.items()}
        self.wrong_icons = {
            folder: _wrong_icons(self.cards[tokens[folder] - 1], luck)
            for folder in self.wrong_icons
        }
        for folder, attempt in self.attempts.items():
            token = attempt.token if folder == seat else rng.choice(self.free_tokens)
            self.start_attempt(folder, token, luck, one_hand=one_handed[folder])
        if keeps_next and next_finish is not None:
            attempts = sorted(self.attempts.values(), key=lambda attempt: attempt.done_at)
            for attempt in attempts:
                attempt.done_at = max(attempt.done_at, next_finish)
            attempts[0].done_at = next_finish


def _wrong_icons(card: RaceCard, chance: Chance) -> int:
    luck, slip = chance.below(1000) / 1000, slip_chance(card.difficulty)
    return (luck < slip) + (luck < slip / 3) + (not card.solvable)
