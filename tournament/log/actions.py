"""Everything that can happen in an event, as it is stored in the log.

An action holds its outcome (the tables drawn, the verdict given) and not only its cause, so a
later version with a better seating or reader cannot change a stored event.
"""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import (
    AwareDatetime,
    Field,
    PlainSerializer,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from magicfold.card import MAX_DJINN
from magicfold.deck import SpellCard
from magicfold.errors import StorageError
from magicfold.layout import Layout
from magicfold.tournament.conduct.people import MAX_NAME_LENGTH, MAX_REASON_LENGTH, ORGANIZER, Role
from magicfold.tournament.settings import MAX_TABLES, TABLE_SIZE, RoundFormat, Settings, Value
from magicfold.tournament.store.log import LogEntry
from magicfold.words import Message, from_stored, to_stored, tr

MAX_MINUTES = 600
MAX_PENALTY_POINTS = 1000
MAX_TRIAL_CARDS = 12
MAX_TRIAL_SECONDS = 3600
MAX_HAND = 1000
HAND = 4  # The cards that lie face up at once.
ROLE_KEY = "role"  # Stored in an entry's body, beside the fields of its action.
MAX_SEED = 2**53 - 1  # The largest whole number that a browser holds exactly.


def _keep_message(given: object, check: ValidatorFunctionWrapHandler) -> object:
    said = from_stored(given)
    checked = check(said)
    return said if isinstance(said, Message) else checked


# A message is stored with its parameters, so that each reader gets it in their own language.
_READ, _WRITTEN = WrapValidator(_keep_message), PlainSerializer(to_stored, when_used="json")

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
FileHash = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Place = Annotated[int, Field(ge=1, le=TABLE_SIZE)]
Djinn = Annotated[int, Field(ge=0, le=MAX_DJINN)]
Seats = Annotated[tuple[int, ...], Field(min_length=2, max_length=TABLE_SIZE)]
Group = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]  # A division or a club; "" for none.
Reason = Annotated[str, Field(max_length=MAX_REASON_LENGTH)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
PenaltyKind = Literal["warning", "points", "disqualification"]


class GradedCard(Value):
    """A card that can be folded, with its reward and the solver's difficulty."""

    card: str
    clouds: int = Field(ge=1, le=3)
    difficulty: float = Field(ge=0, le=10)
    advanced: bool = False
    djinn: Djinn = 0

    def spell(self, layout: Layout) -> SpellCard:
        return SpellCard(
            layout.card(self.card), self.clouds, self.difficulty, advanced=self.advanced
        )


class Deal(Value):
    """One round's cards. `stacks` has their order for each race, top first; `seed` lays cobras."""

    carpet: int
    seed: Seed
    cards: tuple[GradedCard, ...] = Field(min_length=HAND)
    stacks: tuple[tuple[int, ...], ...] = Field(min_length=1, max_length=3)

    @model_validator(mode="after")
    def _check_stacks(self) -> Self:
        whole = list(range(len(self.cards)))
        if len(whole) % HAND or any(sorted(stack) != whole for stack in self.stacks):
            raise ValueError("each stack holds every card once, in whole hands")
        return self

    def hands(self, race: int) -> list[list[GradedCard]]:
        stack = [self.cards[index] for index in self.stacks[race - 1]]
        return [stack[start : start + HAND] for start in range(0, len(stack), HAND)]


class Created(Value):
    """`origin` is random, and tells copies of one event from two events of one name."""

    kind: ClassVar[str] = "created"
    name: Name
    origin: str
    seed: int = Field(ge=0, le=MAX_SEED)
    settings: Settings


class SettingsChanged(Value):
    """Only what `changed` names counts, so that each change can be undone by itself.

    Before format 3 that was not stored, and all of it counts.
    """

    kind: ClassVar[str] = "settings_changed"
    name: Name
    settings: Settings
    changed: tuple[str, ...] | None = None


class PlayersAdded(Value):
    """The players are numbered on from `first_id`. `divisions` and `clubs` follow the names."""

    kind: ClassVar[str] = "players_added"
    first_id: int = Field(ge=1)
    names: tuple[Name, ...]
    divisions: tuple[Group, ...] = ()
    clubs: tuple[Group, ...] = ()


class PlayerRenamed(Value):
    kind: ClassVar[str] = "player_renamed"
    player: int
    name: Name


class PlayersGrouped(Value):
    """None leaves the division or the club as it is."""

    kind: ClassVar[str] = "players_grouped"
    players: tuple[int, ...]
    division: Group | None
    club: Group | None


class AttendanceChanged(Value):
    """`at_play` were dropped from a table of `round` that had no result. None: before format 3."""

    kind: ClassVar[str] = "attendance_changed"
    players: tuple[int, ...]
    playing: bool
    round: int | None = None
    at_play: tuple[int, ...] | None = None


class RoundSeated(Value):
    """`divisions` follow the tables. A final that follows a final is a play-off.

    Without `shared_win`, as in the first format, the tie-breaks part those who share 1st in a
    final. `clock_ends` carries on the clock of a round that is seated anew.
    """

    kind: ClassVar[str] = "round_seated"
    round: int
    tables: tuple[Seats, ...] = Field(min_length=1, max_length=MAX_TABLES)
    hall_tables: int = Field(ge=1)
    round_format: RoundFormat
    final: bool
    divisions: tuple[Group, ...] = ()
    shared_win: bool = False
    deal: Deal | None = None
    clock_ends: AwareDatetime | None = None


class PlayersSwapped(Value):
    """Each takes the other's seat, and any place that was entered for that seat."""

    kind: ClassVar[str] = "players_swapped"
    round: int
    players: tuple[int, int]


class PlayerMoved(Value):
    """The places close up at the table that is left. The one that is joined loses its result."""

    kind: ClassVar[str] = "player_moved"
    round: int
    player: int
    table: int


class DeckChosen(Value):
    """Rounds are dealt from these cards from now on; with none, tables shuffle their own.

    `deal` is for `round`, which was seated and had not begun.
    """

    kind: ClassVar[str] = "deck_chosen"
    name: Annotated[Group, _READ, _WRITTEN]
    carpet: int
    seed: Seed
    cards: tuple[GradedCard, ...]
    round: int | None = None
    deal: Deal | None = None


class DealShown(Value):
    """The deal has started, and the hall sees that hand of that race. Hand 0 shows no card."""

    kind: ClassVar[str] = "deal_shown"
    round: int
    race: int = Field(ge=1)
    hand: int = Field(ge=0, le=MAX_HAND)


class ClockStarted(Value):
    kind: ClassVar[str] = "clock_started"
    round: int
    minutes: int = Field(ge=1, le=MAX_MINUTES)


class ResultSent(Value):
    """`places` follow the seats; None did not play. `replaces` holds the reports it corrects."""

    kind: ClassVar[str] = "result_sent"
    round: int
    table: int
    players: Seats
    places: tuple[Place | None, ...]
    replaces: tuple[int, ...]
    confirmed_by: Literal["judge", "organizer"] | None


class ResultsConfirmed(Value):
    """Each item is a round, a table, and the report that stands there."""

    kind: ClassVar[str] = "results_confirmed"
    reports: tuple[tuple[int, int, int], ...]


class RaceStarted(Value):
    """A table plays on a phone. `match` is the match's id."""

    kind: ClassVar[str] = "race_started"
    round: int
    table: int
    match: str = Field(pattern=r"^[\w-]{1,64}$")


class Finished(Value):
    kind: ClassVar[str] = "finished"


class CarpetAdded(Value):
    """`file` is None for our own carpet, which every installation has."""

    kind: ClassVar[str] = "carpet_added"
    name: Name
    file: FileHash | None


class CarpetRemoved(Value):
    kind: ClassVar[str] = "carpet_removed"
    carpet: int


class CardsAdded(Value):
    kind: ClassVar[str] = "cards_added"
    cards: tuple[str, ...]


class CardRemoved(Value):
    kind: ClassVar[str] = "card_removed"
    card: str


class Call(Value):
    """One call on a fold. `details` is the referee's whole verdict, with its reading."""

    by: Literal["camera", "face", "eye"]
    verdict: Literal["match", "no_match", "retake"]
    djinn_used: Djinn
    reason: Annotated[str, _READ, _WRITTEN]
    card: str | None
    djinn: Djinn
    carpet: int | None
    taps: dict[int, str] = Field(default_factory=dict)
    model: str = ""
    details: Annotated[dict[str, Any] | None, _READ, _WRITTEN] = None

    @property
    def tapped_face(self) -> str | None:
        face = (self.details or {}).get("face")
        return str(face) if self.by == "face" and face else None


class Ruled(Value):
    kind: ClassVar[str] = "ruled"
    round: int | None
    table: int | None
    player: int | None
    photo: FileHash | None
    call: Call


class RulingAmended(Value):
    """A card named, a cell corrected or a verdict overruled. `why` is the judge's reason.

    `slip` is the card that was named wrongly before, and leaves the event's deck again.
    """

    kind: ClassVar[str] = "ruling_amended"
    ruling: int
    player: int | None
    call: Call
    why: Reason
    slip: str | None = None


class AppealFiled(Value):
    """With no `ruling`, the appeal is against the table's result."""

    kind: ClassVar[str] = "appeal_filed"
    round: int
    player: int
    ruling: int | None
    why: Reason


class AppealDecided(Value):
    """`call` reverses the ruling, where an appeal against one is upheld."""

    kind: ClassVar[str] = "appeal_decided"
    appeal: int
    upheld: bool
    why: Reason
    call: Call | None


class Penalized(Value):
    """`at_play` is as in `AttendanceChanged`."""

    kind: ClassVar[str] = "penalized"
    player: int
    penalty: PenaltyKind
    points: int = Field(ge=0, le=MAX_PENALTY_POINTS)
    round: int | None
    why: Reason
    at_play: tuple[int, ...] | None = None


class TrialOpened(Value):
    kind: ClassVar[str] = "trial_opened"
    carpet: int
    cards: tuple[str, ...] = Field(min_length=1, max_length=MAX_TRIAL_CARDS)
    limit_seconds: int = Field(ge=1, le=MAX_TRIAL_SECONDS)
    seeds_round_1: bool


class TrialTimed(Value):
    """`card` counts from 1. No `milliseconds`: it was not folded in time. `trial` is an entry."""

    kind: ClassVar[str] = "trial_timed"
    trial: int
    player: int
    card: int = Field(ge=1)
    milliseconds: int | None = Field(ge=1)
    photo: FileHash | None


class TrialClosed(Value):
    kind: ClassVar[str] = "trial_closed"


class Undone(Value):
    """Takes back the entries that it numbers. Undoing it brings them back."""

    kind: ClassVar[str] = "undone"
    entries: tuple[int, ...] = Field(min_length=1)


Action = (
    Created
    | SettingsChanged
    | PlayersAdded
    | PlayerRenamed
    | PlayersGrouped
    | AttendanceChanged
    | RoundSeated
    | PlayersSwapped
    | PlayerMoved
    | DeckChosen
    | DealShown
    | ClockStarted
    | ResultSent
    | ResultsConfirmed
    | RaceStarted
    | Finished
    | CarpetAdded
    | CarpetRemoved
    | CardsAdded
    | CardRemoved
    | Ruled
    | RulingAmended
    | AppealFiled
    | AppealDecided
    | Penalized
    | TrialOpened
    | TrialTimed
    | TrialClosed
    | Undone
)

_BY_KIND: dict[str, type[Action]] = {action.kind: action for action in get_args(Action)}


@dataclass(frozen=True)
class Step:
    """A log entry, read."""

    number: int
    action: Action
    author: str
    role: Role
    time: str

    @classmethod
    def of(cls, entry: LogEntry) -> "Step":
        action = _read_action(entry)
        return cls(entry.number, action, entry.author, _role(entry, action), entry.time)


def _role(entry: LogEntry, action: Action) -> Role:
    """The first format stored no role, so there it follows from the deed, or else the name."""
    if ROLE_KEY in entry.body:
        by_organizer = entry.body[ROLE_KEY] == "organizer"
    elif isinstance(action, ResultSent):
        by_organizer = action.confirmed_by == "organizer"
    else:
        open_to_judges = isinstance(
            action, Ruled | RulingAmended | CardsAdded | RaceStarted | Undone
        )
        by_organizer = not open_to_judges or entry.author == ORGANIZER.name
    return "organizer" if by_organizer else "judge"


def _read_action(entry: LogEntry) -> Action:
    if entry.kind not in _BY_KIND:
        raise StorageError(
            tr(
                "Entry {number} of this event was written by a newer magicfold. Update it.",
                number=entry.number,
            ),
            code="newer_version",
        )
    try:
        fields = {name: value for name, value in entry.body.items() if name != ROLE_KEY}
        return _BY_KIND[entry.kind].model_validate(fields)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))[:60]
        raise StorageError(
            tr(
                "Entry {number} of this event is damaged at {field}.",
                number=entry.number,
                field=repr(field),
            ),
            code="damaged_event",
        ) from None
