"""What an organizer can choose about an event."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from magicfold.errors import MagicfoldError
from magicfold.words import tr, trc

MAX_PLAYERS = 10_000
MAX_TABLES = MAX_PLAYERS // 4
MAX_ROUNDS = 50
TABLE_SIZE = 4

RoundFormat = Literal["race", "championship"]
TieBreak = Literal["wins", "opponents_points", "head_to_head", "lot"]

TIE_BREAK_NAMES: dict[TieBreak, str] = {
    "wins": trc("tie-break", "wins"),
    "opponents_points": trc("tie-break", "opponents' points"),
    "head_to_head": trc("tie-break", "head to head"),
    "lot": trc("tie-break", "lot"),
}


def setting_name(key: str) -> str:
    names = {
        "name": trc("setting", "name"),
        "tables": trc("setting", "tables"),
        "round_format": trc("setting", "round format"),
        "points": trc("setting", "points"),
        "points_for_3": trc("setting", "points for 3"),
        "points_for_2": trc("setting", "points for 2"),
        "tie_breaks": trc("setting", "tie breaks"),
        "organizer_confirms": trc("setting", "organizer confirms"),
        "qr_cards": trc("setting", "qr cards"),
        "keep_apart": trc("setting", "keep apart"),
    }
    return names.get(key, key.replace("_", " "))


def _falling(points: tuple[int, ...]) -> tuple[int, ...]:
    if list(points) != sorted(points, reverse=True):
        raise ValueError(tr("a lower place cannot earn more than a higher one"))
    return points


def _distinct(tie_breaks: tuple[TieBreak, ...]) -> tuple[TieBreak, ...]:
    if len(set(tie_breaks)) < len(tie_breaks):
        raise ValueError(tr("each may be named once"))
    if "lot" in tie_breaks[:-1]:
        raise ValueError(tr("the lot settles every tie, so it must come last"))
    return tie_breaks


Points = Annotated[tuple[Annotated[int, Field(ge=0, le=1000)], ...], AfterValidator(_falling)]

# At a table of any size a win earns 7, the last place 1, and the average seat 4.
BALANCED_POINTS = {"points": (7, 5, 3, 1), "points_for_3": (7, 4, 1), "points_for_2": (7, 1)}


class Value(BaseModel):
    """Checked when made, since settings and log entries also arrive from archives and phones."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Settings(Value):
    """With the defaults, places earn 5, 3, 2 and 1 points at a table of any size."""

    tables: int | None = Field(
        default=None,
        ge=1,
        le=MAX_TABLES,
        description="Tables in the hall; null for as many as needed. Too few means two sittings.",
    )
    round_format: RoundFormat = "race"
    points: Annotated[
        tuple[Annotated[int, Field(ge=0, le=1000)], ...],
        Field(min_length=TABLE_SIZE, max_length=TABLE_SIZE, description="For 1st to 4th place."),
        AfterValidator(_falling),
    ] = (5, 3, 2, 1)
    points_for_3: Points | None = Field(
        default=None, min_length=3, max_length=3, description="Where 3 play. Null: as `points`."
    )
    points_for_2: Points | None = Field(
        default=None, min_length=2, max_length=2, description="Where 2 play. Null: as `points`."
    )
    tie_breaks: Annotated[tuple[TieBreak, ...], AfterValidator(_distinct)] = tuple(TIE_BREAK_NAMES)
    organizer_confirms: bool = Field(
        default=False, description="A judge's result counts only once the organizer confirms it."
    )
    qr_cards: bool | None = Field(
        default=None,
        description="Let the camera name the card that lies in a photo. Null means yes.",
    )
    keep_apart: bool = Field(
        default=False, description="Seat the players of one club or family at different tables."
    )

    def points_at(self, players: int) -> tuple[int, ...]:
        """What each place earns at a table where that many played."""
        return {3: self.points_for_3, 2: self.points_for_2}.get(players) or self.points

    def changed(self, **changes: Any) -> "Settings":
        try:
            return Settings.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            fault = error.errors()[0]
            own = fault.get("ctx", {}).get("error")
            cause = own.args[0] if own else fault["msg"].replace("Tuple", "It")
            name = setting_name(str(fault["loc"][0]))
            raise MagicfoldError(
                tr("Bad {name}: {cause}.", name=name, cause=cause), code="bad_setting"
            ) from None
