"""A season as JSON, and as files for people."""

from typing import Literal

from pydantic import BaseModel, Field

from magicfold.api.events.exports import Export, Paper, file_name
from magicfold.tournament.scoring.exports import Rows, to_csv
from magicfold.tournament.scoring.seasons import (
    Season,
    SeasonLine,
    SeasonTerms,
    likely_twins,
    season_table,
)
from magicfold.tournament.store.seasons import SeasonStore
from magicfold.wording import counted

SeasonExportName = Literal["standings.csv", "standings.pdf"]


class SeasonSummary(SeasonTerms):
    id: str
    event_count: int


class SeasonEventView(BaseModel):
    id: str
    name: str
    state: Literal["over", "running", "elsewhere"] = Field(
        description="`running` counts as it stands. `elsewhere` is not on this laptop."
    )


class SeasonView(SeasonSummary):
    events: list[SeasonEventView]
    standings: list[SeasonLine]
    likely_twins: list[tuple[str, str]] = Field(description="Spellings that may be one player.")


def season_summary(season: Season) -> SeasonSummary:
    return SeasonSummary(id=season.id, event_count=len(season.events), **dict(season.terms))


def season_view(seasons: SeasonStore, season: Season) -> SeasonView:
    events = seasons.events(season)
    lines = season_table(season, events)
    return SeasonView(
        **dict(season_summary(season)),
        events=[
            SeasonEventView(
                id=(event or listed).id,
                name=(event or listed).name,
                state="elsewhere" if event is None else "over" if event.over else "running",
            )
            for listed, event in zip(season.events.values(), events, strict=True)
        ],
        standings=lines,
        likely_twins=likely_twins(lines),
    )


def counting(season: SeasonSummary) -> str:
    best = f"the best {season.best} count" if season.best else "all count"
    return f"{counted(season.event_count, 'event')}, and {best}"


def export_season(season: SeasonView, name: SeasonExportName, paper: Paper = "a4") -> Export:
    if name == "standings.csv":
        rows: Rows = [["Rank", "Name", "Division", "Points", *(e.name for e in season.events)]]
        rows += [[s.rank, s.name, s.division, s.points, *s.scores] for s in season.standings]
        return Export(to_csv(rows), file_name(season, name), "text/csv")
    from magicfold.art.sheets.listing import Column, table_pdf

    columns = [
        Column("Rank", 0.08),
        Column("Player", 0.4),
        Column("Events (in brackets: not counted)", 0.42),
        Column("Points", 0.1, "right"),
    ]
    printed = [[str(s.rank), s.name, scores(s), str(s.points)] for s in season.standings]
    data = table_pdf(season.name, columns, printed, subtitle=counting(season), paper=paper)
    return Export(data, file_name(season, name), "application/pdf")


def scores(line: SeasonLine) -> str:
    """`12 · – · (3)`: a score for each event, in brackets where it does not count."""
    return " · ".join(
        "–" if score is None else str(score) if counts else f"({score})"
        for score, counts in zip(line.scores, line.counted, strict=True)
    )
