"""An event's files for people: seatings and standings to print, CSV and JSON."""

import json
import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, Protocol

from magicfold.api.events.views import event_view, ruling_view
from magicfold.tournament.event import Event
from magicfold.tournament.log.narrator import clock_time, with_aside
from magicfold.tournament.rounds.tables import Round, Table
from magicfold.tournament.rounds.trials import leaderboard
from magicfold.tournament.scoring.exports import (
    ahead_by,
    remarks,
    results_rows,
    standings_rows,
    to_csv,
    trial_rows,
)
from magicfold.tournament.scoring.standings import standings
from magicfold.tournament.settings import TIE_BREAK_NAMES
from magicfold.words import joined, speaking, tr, trc, trn

ExportName = Literal[
    "standings.csv",
    "results.csv",
    "trial.csv",
    "event.json",
    "seating.pdf",
    "players.pdf",
    "slips.pdf",
    "standings.pdf",
]
Paper = Literal["a4", "letter"]

JSON_VERSION = 1
_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "pdf": "application/pdf"}
# File systems allow 255 bytes for a name, and a letter may take four.
_LONGEST_STEM = 50
_FORMATS = {"race": tr("One race"), "championship": tr("A Championship of three races")}


@dataclass(frozen=True)
class Export:
    data: bytes
    filename: str
    media_type: str


class _Named(Protocol):
    @property
    def name(self) -> str: ...


def export(
    event: Event, name: ExportName, *, round_number: int | None = None, paper: Paper = "a4"
) -> Export:
    """`seating.pdf` goes by table and `players.pdf` by name; by default, of the latest round."""
    suffix: str = name
    match name:
        case "standings.csv":
            data = to_csv(standings_rows(event))
        case "results.csv":
            data = to_csv(results_rows(event))
        case "trial.csv":
            data = to_csv(trial_rows(event))
        case "event.json":
            with speaking("en"):
                data = _json(event)
        case "standings.pdf":
            data = _standings_pdf(event, paper)
        case "seating.pdf" | "players.pdf" | "slips.pdf":
            played = event.round(round_number) if round_number else event.latest
            sheets = {"seating.pdf": _seating_pdf, "players.pdf": _players_pdf}
            data = sheets.get(name, _slips_pdf)(event, played, paper)
            suffix = f"{played.name.lower()} {name}"
    return Export(data, file_name(event, suffix), _MEDIA_TYPES[name.split(".")[1]])


def file_name(event: _Named, suffix: str) -> str:
    """The name in any script, less what would name a folder, a device or an option."""
    stem = re.sub(r'[/\\:*?"<>|.]', "_", event.name[:_LONGEST_STEM])
    return f"{re.sub('^-', '_', stem)} {suffix}"


def _json(event: Event) -> bytes:
    whole = {
        "format": "magicfold-results",
        "version": JSON_VERSION,
        "event": event_view(event).model_dump(mode="json"),
        "rulings": [ruling_view(each).model_dump(mode="json") for each in event.rulings.values()],
    }
    return json.dumps(whole, ensure_ascii=False, indent=1).encode()


def _seating_pdf(event: Event, played: Round, paper: Paper) -> bytes:
    from magicfold.art.sheets.listing import Column, table_pdf

    rows: list[list[str] | str] = []
    for table in played.tables:
        places = table.places or (None,) * len(table.players)
        rows.append(_heading(table))
        rows += [
            [event.labels[player], str(place or "____")]
            for player, place in zip(table.players, places, strict=True)
        ]
    columns = [
        Column(trc("column", "Player"), 0.85, "left"),
        Column(trc("column", "Place"), 0.15, "right"),
    ]
    subtitle = f"{played.name} · {_FORMATS[played.round_format]}"
    return table_pdf(event.name, columns, rows, subtitle=subtitle, paper=paper)


def _heading(table: Table) -> str:
    return table.label + f" · {table.division}" * bool(table.division)


def _slips_pdf(event: Event, played: Round, paper: Paper) -> bytes:
    from magicfold.art.sheets.result_slips import Slip, slips_pdf

    slips = [
        Slip(_heading(table), [event.labels[player] for player in table.players])
        for table in played.tables
    ]
    return slips_pdf(f"{event.name} · {played.name}", slips, paper=paper)


def _players_pdf(event: Event, played: Round, paper: Paper) -> bytes:
    from magicfold.art.sheets.listing import Column, table_pdf

    rows = [
        [table.label, event.labels[player]] for table in played.tables for player in table.players
    ]
    rows.sort(key=lambda row: _dictionary_order(row[1]))
    columns = [Column(tr("Sits at"), 0.22, "left"), Column(trc("column", "Player"), 0.78, "left")]
    return table_pdf(
        event.name, columns, rows, subtitle=played.name + " · " + tr("Find your table"), paper=paper
    )


def _dictionary_order(name: str) -> str:
    """Émile stands among the Es."""
    return "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )


def _standings_pdf(event: Event, paper: Paper) -> bytes:
    from magicfold.art.sheets.listing import Column, table_pdf

    if event.trial and not event.rounds:
        return _trial_pdf(event, paper)
    rows: list[list[str] | str] = []
    for division, lines in groupby(standings(event), key=lambda line: line.player.division):
        rows += [division or tr("No division")] * any(event.divisions)
        rows += [
            [
                str(line.rank),
                with_aside(event.labels[line.player.id], remarks(line)),
                *map(str, (line.points, line.wins, line.opponents_points)),
                "" if line.decided_by == "points" else ahead_by(line),
            ]
            for line in lines
        ]
    columns = [
        Column(trc("column", "Rank"), 0.08, "left"),
        Column(trc("column", "Player"), 0.36, "left"),
        Column(trc("column", "Points"), 0.09, "right"),
        Column(trc("column", "Wins"), 0.09, "right"),
        Column(trc("column", "Opponents"), 0.14, "right"),
        Column(tr("Ahead by"), 0.24, "right"),
    ]
    played = trn("{count} round", "{count} rounds", sum(not each.final for each in event.rounds))
    ties = joined(TIE_BREAK_NAMES[name] for name in event.settings.tie_breaks) or tr("nothing")
    state = (
        tr("Final standings")
        if event.decided
        else tr("Result pending")
        if event.over
        else tr("Standings")
    )
    subtitle = joined([state, played]) + " · " + tr("Ties go by {ties}", ties=ties)
    return table_pdf(event.name, columns, rows, subtitle=subtitle, paper=paper)


def _trial_pdf(event: Event, paper: Paper) -> bytes:
    from magicfold.art.sheets.listing import Column, table_pdf

    rows: list[list[str] | str] = []
    for division, lines in groupby(leaderboard(event), key=lambda line: line.player.division):
        rows += [division or tr("No division")] * any(event.divisions)
        rows += [
            [str(s.rank), event.labels[s.player.id], clock_time(s.milliseconds)] for s in lines
        ]
    columns = [
        Column(trc("column", "Rank"), 0.08),
        Column(trc("column", "Player"), 0.72),
        Column(trc("column", "Time"), 0.2, "right"),
    ]
    return table_pdf(event.name, columns, rows, subtitle=tr("Time trial"), paper=paper)
