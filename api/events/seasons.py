"""A season as JSON, and as files for people."""

from itertools import groupby
from typing import Literal

from pydantic import BaseModel, Field

from magicfold.api.events.exports import Export, Paper, file_name
from magicfold.tournament.event import Event
from magicfold.tournament.scoring.exports import Rows, to_csv
from magicfold.tournament.scoring.seasons import Ledger, Season, SeasonLine, SeasonTerms
from magicfold.tournament.store.seasons import SeasonStore
from magicfold.words import tr, trc, trn

SeasonExportName = Literal["standings.csv", "standings.pdf"]
EventState = Literal["over", "pending", "running", "elsewhere"]


class SeasonSummary(SeasonTerms):
    id: str
    event_count: int


class SeasonEventView(BaseModel):
    id: str
    name: str
    state: EventState = Field(
        description="Each counts as it stands, but for `elsewhere`: not on this laptop."
    )


class SeasonPlayer(BaseModel):
    id: str
    name: str


class SeasonQuestion(SeasonPlayer):
    may_be: list[SeasonPlayer] = Field(description="Merge the player into one, or into nobody.")


class SeasonView(SeasonSummary):
    events: list[SeasonEventView]
    standings: list[SeasonLine] = Field(description="Division after division.")
    questions: list[SeasonQuestion] = Field(
        description="Where name and club do not say who is who. Its division has no champion yet."
    )


def season_summary(season: Season) -> SeasonSummary:
    return SeasonSummary(id=season.id, event_count=len(season.events), **dict(season.terms))


def season_view(seasons: SeasonStore, season: Season) -> SeasonView:
    ledger = Ledger(season, seasons.events(season))
    return SeasonView(
        **dict(season_summary(season)),
        events=[
            SeasonEventView(
                id=(event or listed).id, name=(event or listed).name, state=_state(event)
            )
            for listed, event in zip(season.events.values(), ledger.events, strict=True)
        ],
        standings=ledger.lines(),
        questions=[
            SeasonQuestion(
                id=one.id,
                name=one.label,
                may_be=[SeasonPlayer(id=other.id, name=other.label) for other in others],
            )
            for one, others in ledger.doubts.items()
        ],
    )


def _state(event: Event | None) -> EventState:
    if event is None:
        return "elsewhere"
    return "over" if event.decided else "pending" if event.over else "running"


def by_division(season: SeasonView) -> list[tuple[str, list[SeasonLine]]]:
    """Each division's title and lines. A season with no divisions has one, with no title."""
    untitled = tr("No division") if any(line.division for line in season.standings) else ""
    divisions = groupby(season.standings, key=lambda line: line.division)
    return [(division or untitled, list(lines)) for division, lines in divisions]


def counting(season: SeasonSummary) -> str:
    if season.best:
        return trn(
            "{count} event, and the best {best} count",
            "{count} events, and the best {best} count",
            season.event_count,
            best=season.best,
        )
    return trn("{count} event, and all count", "{count} events, and all count", season.event_count)


def export_season(season: SeasonView, name: SeasonExportName, paper: Paper = "a4") -> Export:
    if name == "standings.csv":
        rows: Rows = [["Rank", "Name", "Division", "Points", *(e.name for e in season.events)]]
        rows += [[s.rank, s.name, s.division, s.points, *s.scores] for s in season.standings]
        return Export(to_csv(rows), file_name(season, name), "text/csv")
    from magicfold.art.sheets.listing import Column, table_pdf

    columns = [
        Column(trc("column", "Rank"), 0.08),
        Column(trc("column", "Player"), 0.4),
        Column(tr("Events (in brackets: not counted)"), 0.42),
        Column(trc("column", "Points"), 0.1, "right"),
    ]
    printed: list[list[str] | str] = []
    for title, lines in by_division(season):
        printed += [title] * bool(title)
        printed += [[str(s.rank), titled(s), scores(s), str(s.points)] for s in lines]
    data = table_pdf(season.name, columns, printed, subtitle=counting(season), paper=paper)
    return Export(data, file_name(season, name), "application/pdf")


def titled(line: SeasonLine) -> str:
    return tr("{name} (champion)", name=line.name) if line.champion else line.name


def scores(line: SeasonLine) -> str:
    """`12 · – · (3)`: a score for each event, in brackets where it does not count."""
    return " · ".join(
        "–" if score is None else str(score) if counts else f"({score})"
        for score, counts in zip(line.scores, line.counted, strict=True)
    )
