"""The moves of the race. Tokens are numbered from 1, and seconds count from the reveal."""

from dataclasses import dataclass
from typing import ClassVar

from magicfold.games.moves import Move


@dataclass(frozen=True, slots=True)
class Reveal(Move):
    type: ClassVar[str] = "reveal"
    starts_clock: ClassVar[bool] = True

    @property
    def time_told(self) -> float:
        return 0.0


@dataclass(frozen=True, slots=True)
class Fold(Move):
    """Start a simulated fold of the card under a token. Chance says how long it takes."""

    type: ClassVar[str] = "fold"
    token: int


@dataclass(frozen=True, slots=True)
class Claim(Move):
    """A person has folded a real carpet, and takes a card with its token."""

    type: ClassVar[str] = "claim"
    token: int
    seconds: float | None = None

    @property
    def time_told(self) -> float | None:
        return self.seconds


@dataclass(frozen=True, slots=True)
class Take(Move):
    """With the box's own cards: the token and card that a player took, told after the folding.

    When the token's turn comes, `face` is judged, or `matched` stands, or the table is asked.
    `clouds` may be left out for a card of the deck. `at` is where the fold lies in the photo.
    """

    type: ClassVar[str] = "take"
    token: int
    clouds: int | None = None
    card: str | None = None
    face: str | None = None
    at: tuple[float, float] | None = None
    matched: bool | None = None


@dataclass(frozen=True, slots=True)
class RiderCard(Move):
    """With the box's own cards: the clouds on the card that is left to the Shadow Rider."""

    type: ClassVar[str] = "rider_card"
    clouds: int


@dataclass(frozen=True, slots=True)
class Wait(Move):
    """Time has passed at the table, so bots may finish and the timer may run out."""

    type: ClassVar[str] = "wait"
    is_decision: ClassVar[bool] = False
    seconds: float

    @property
    def time_told(self) -> float:
        return self.seconds


@dataclass(frozen=True, slots=True)
class TimeUp(Move):
    type: ClassVar[str] = "time_up"


@dataclass(frozen=True, slots=True)
class Redeal(Move):
    type: ClassVar[str] = "redeal"


@dataclass(frozen=True, slots=True)
class LastRound(Move):
    """An event's time limit: finish this round, then rank by distance (M24)."""

    type: ClassVar[str] = "last_round"


@dataclass(frozen=True, slots=True)
class Show(Move):
    """What a carpet shows, in face notation, to be judged by the match rule."""

    type: ClassVar[str] = "show"
    face: str


@dataclass(frozen=True, slots=True)
class Call(Move):
    """A verdict by eye or from a photo, with the Djinn that a match needs."""

    type: ClassVar[str] = "call"
    matched: bool
    djinn: int = 0
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Spend(Move):
    type: ClassVar[str] = "spend"
    accept: bool


@dataclass(frozen=True, slots=True)
class Push(Move):
    type: ClassVar[str] = "push"
    meeple: int


MOVES = (
    *(Reveal, Fold, Claim, Wait, TimeUp, Redeal, LastRound),
    *(Show, Call, Spend, Push, Take, RiderCard),
)
