"""The moves of the race. Tokens are numbered from 1, and seconds count from the reveal."""

from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from pydantic import ConfigDict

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
class ClaimCard(Move):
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
    `clouds` may be left out for a card of the deck. `at` is found only in stored matches.
    """

    type: ClassVar[str] = "take"
    token: int
    clouds: int | None = None
    card: str | None = None
    face: str | None = None
    at: tuple[float, float] | None = None
    matched: bool | None = None


@dataclass(frozen=True, slots=True)
class JudgedFold:
    """One fold of a round. It is `matched` if `djinn` are spent; None leaves that to the table.

    A race that keeps places needs its `seat` and `token`, and judges a `face` itself.
    """

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid")

    card: str | None = None
    face: str | None = None
    matched: bool | None = None
    djinn: int = 0
    clouds: int | None = None
    seat: int | None = None
    token: int | None = None


@dataclass(frozen=True, slots=True)
class TellRound(Move):
    """With the box's own cards: all of a round's folds at once, as one photo shows them.

    Where no places are kept, `round` is the next one, or the last one again to correct it.
    """

    type: ClassVar[str] = "round"
    round: int
    folds: tuple[JudgedFold, ...]

    def to_json(self) -> dict[str, Any]:
        folds = [{k: v for k, v in asdict(fold).items() if v is not None} for fold in self.folds]
        return {"type": self.type, "round": self.round, "folds": folds}


@dataclass(frozen=True, slots=True)
class TurnCobra(Move):
    """Which of the board's cobras was turned up, by its place from 0. None: no cobra lay there."""

    type: ClassVar[str] = "cobra"
    cobra: int | None = None


@dataclass(frozen=True, slots=True)
class Correct(Move):
    """Make a meeple agree with the board on the table. What is left out stays as it is."""

    type: ClassVar[str] = "correct"
    meeple: int
    space: int | None = None
    djinn: int | None = None
    no_djinn: bool | None = None


@dataclass(frozen=True, slots=True)
class Arrive(Move):
    """The meeples that reached the palace on the table's board, in order. It ends the race."""

    type: ClassVar[str] = "arrive"
    meeples: tuple[int, ...]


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
class CallVerdict(Move):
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
    *(Reveal, Fold, ClaimCard, Wait, TimeUp, Redeal, LastRound),
    *(Show, CallVerdict, Spend, Push, Take, RiderCard),
    *(TellRound, TurnCobra, Correct, Arrive),
)
