"""Everything that can happen in an event, as it is stored in the log.

An action holds its outcome (the tables drawn, the verdict given) and not only its cause, so a
later version with a better seating or reader cannot change a stored event.
"""

from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field, ValidationError

from magicfold.card import MAX_DJINN
from magicfold.errors import StorageError
from magicfold.tournament.people import MAX_NAME_LENGTH
from magicfold.tournament.settings import MAX_TABLES, TABLE_SIZE, RoundFormat, Settings, Value
from magicfold.tournament.store.log import LogEntry

MAX_REASON_LENGTH = 300
MAX_MINUTES = 600
MAX_SEED = 2**53 - 1  # The largest whole number that a browser holds exactly.

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
FileHash = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Place = Annotated[int, Field(ge=1, le=TABLE_SIZE)]
Djinn = Annotated[int, Field(ge=0, le=MAX_DJINN)]
Seats = Annotated[tuple[int, ...], Field(min_length=2, max_length=TABLE_SIZE)]


class Created(Value):
    """`origin` is random, and tells copies of one event from two events of one name."""

    kind: ClassVar[str] = "created"
    name: Name
    origin: str
    seed: int = Field(ge=0, le=MAX_SEED)
    settings: Settings


class SettingsChanged(Value):
    kind: ClassVar[str] = "settings_changed"
    name: Name
    settings: Settings


class PlayersAdded(Value):
    """The players are numbered on from `first_id`."""

    kind: ClassVar[str] = "players_added"
    first_id: int = Field(ge=1)
    names: tuple[Name, ...]


class PlayerRenamed(Value):
    kind: ClassVar[str] = "player_renamed"
    player: int
    name: Name


class AttendanceChanged(Value):
    kind: ClassVar[str] = "attendance_changed"
    players: tuple[int, ...]
    playing: bool


class RoundSeated(Value):
    kind: ClassVar[str] = "round_seated"
    round: int
    tables: tuple[Seats, ...] = Field(min_length=1, max_length=MAX_TABLES)
    hall_tables: int = Field(ge=1)
    round_format: RoundFormat
    final: bool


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
    """One word on a fold. `details` is the referee's whole verdict, with its reading."""

    by: Literal["camera", "face", "eye"]
    verdict: Literal["match", "no_match", "retake"]
    djinn_used: Djinn
    reason: str
    card: str | None
    djinn: Djinn
    carpet: int | None
    taps: dict[int, str] = Field(default_factory=dict)
    model: str = ""
    details: dict[str, Any] | None = None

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
    """A card named, a cell corrected or a verdict overruled. `why` is the judge's reason."""

    kind: ClassVar[str] = "ruling_amended"
    ruling: int
    player: int | None
    call: Call
    why: str = Field(max_length=MAX_REASON_LENGTH)


class Undone(Value):
    """Takes back the entries that it numbers. Undoing it brings them back."""

    kind: ClassVar[str] = "undone"
    entries: tuple[int, ...] = Field(min_length=1)


Action = (
    Created
    | SettingsChanged
    | PlayersAdded
    | PlayerRenamed
    | AttendanceChanged
    | RoundSeated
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
    | Undone
)

_BY_KIND: dict[str, type[Action]] = {action.kind: action for action in get_args(Action)}


def read_action(entry: LogEntry) -> Action:
    if entry.kind not in _BY_KIND:
        raise StorageError(
            f"Entry {entry.number} of this event was written by a newer magicfold. Update it.",
            code="newer_version",
        )
    try:
        return _BY_KIND[entry.kind].model_validate(entry.body)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))[:60]
        raise StorageError(
            f"Entry {entry.number} of this event is damaged at {field!r}.", code="damaged_event"
        ) from None
