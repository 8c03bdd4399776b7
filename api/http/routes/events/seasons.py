"""Routes for seasons: several events added up to one table."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import Field

from magicfold.api.events.exports import Paper
from magicfold.api.events.seasons import (
    SeasonExportName,
    SeasonSummary,
    SeasonView,
    export_season,
    season_summary,
    season_view,
)
from magicfold.api.http.access.control import Caller
from magicfold.api.http.schemas.event_fields import Store
from magicfold.api.http.schemas.fields import Body, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.tournament.scoring.seasons import Scoring
from magicfold.tournament.store.seasons import SeasonStore

router = APIRouter(prefix="/v1/seasons", tags=["Seasons"])


async def _seasons(store: Store, caller: Caller) -> SeasonStore:
    return SeasonStore(store, caller)


Seasons = Annotated[SeasonStore, Depends(_seasons)]


class SeasonChange(Body):
    """Whatever is left out stays as it is."""

    name: str = ""
    best: int | None = Field(None, description="Each player's best N events count. Null: all.")
    scoring: Scoring = "points"


class NewSeason(SeasonChange):
    name: str


class SeasonEventId(Body):
    event: str


class Merge(Body):
    spelling: str = Field(description="A name or an `id` in the season's table.")
    into: str | None = Field(
        description="Whom it counts as. Null parts a spelling, or says that it is nobody else."
    )


class Reassignment(Body):
    entry: str = Field(description="One of a line's `entries`, such as `spring-cup/7`.")
    to: str | None = Field(description="A name or an `id` in the table. Null: somebody new.")


@router.get("")
def list_seasons(seasons: Seasons) -> list[SeasonSummary]:
    """List the seasons, newest first."""
    return [season_summary(seasons.season(each)) for each in reversed(seasons.ids())]


@router.post("", status_code=201)
def create_season(new: NewSeason, seasons: Seasons) -> SeasonView:
    """Make a season."""
    return season_view(seasons, seasons.create(**new.model_dump()))


@router.get("/{season}")
def get_season(season: str, seasons: Seasons) -> SeasonView:
    """Get a season's events and its table."""
    return season_view(seasons, seasons.season(season))


@router.patch("/{season}")
def change_season(season: str, change: SeasonChange, seasons: Seasons) -> SeasonView:
    """Rename a season, or change what counts."""
    return season_view(seasons, seasons.change(season, **change.model_dump(exclude_unset=True)))


@router.post("/{season}/events")
def add_season_event(season: str, new: SeasonEventId, seasons: Seasons) -> SeasonView:
    """Count an event in the season. Its players are matched by name and club."""
    return season_view(seasons, seasons.add_event(season, new.event))


@router.delete("/{season}/events/{event}")
def remove_season_event(season: str, event: str, seasons: Seasons) -> SeasonView:
    """Stop counting an event. The event itself stays."""
    return season_view(seasons, seasons.remove_event(season, event))


@router.post("/{season}/merges")
def merge_spellings(season: str, merge: Merge, seasons: Seasons) -> SeasonView:
    """Count two lines as one player, or part them again."""
    if merge.into is None:
        return season_view(seasons, seasons.split(season, merge.spelling))
    return season_view(seasons, seasons.merge(season, merge.spelling, merge.into))


@router.post("/{season}/assignments")
def assign_season_entry(season: str, new: Reassignment, seasons: Seasons) -> SeasonView:
    """Say whose one event's score is."""
    return season_view(seasons, seasons.assign(season, new.entry, new.to))


@router.post("/{season}/undo")
def undo_season_assignment(season: str, seasons: Seasons) -> SeasonView:
    """Take back the latest merge or assignment."""
    return season_view(seasons, seasons.undo(season))


@router.get("/{season}/exports/{name}", **file_answer("text/csv", "application/pdf"))
async def export_season_table(
    season: str, name: SeasonExportName, seasons: Seasons, pool: SlowPool, paper: Paper = "a4"
) -> Response:
    """Download the season's table."""
    file = await pool.run(
        lambda: export_season(season_view(seasons, seasons.season(season)), name, paper)
    )
    return attachment(file.data, file.filename, file.media_type)
