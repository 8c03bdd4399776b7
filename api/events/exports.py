"""An event's files for people: seatings and standings to print, CSV and JSON."""

import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from magicfold.api.events.views import event_view, ruling_view
from magicfold.tournament.event import Event
from magicfold.tournament.exports import ahead_by, results_rows, standings_rows, to_csv
from magicfold.tournament.settings import TIE_BREAK_NAMES
from magicfold.tournament.standings import standings
from magicfold.tournament.tables import Round
from magicfold.wording import counted

ExportName = Literal[
    "standings.csv", "results.csv", "event.json", "seating.pdf", "players.pdf", "standings.pdf"
]
Paper = Literal["a4", "letter"]

JSON_VERSION = 1
_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "pdf": "application/pdf"}
# File systems allow 255 bytes for a name, and a letter may take four.
_LONGEST_STEM = 50
_FORMATS = {"race": "One race", "championship": "A Championship of three races"}


@dataclass(frozen=True)
class Export:
    data: bytes
    filename: str
    media_type: str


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
        case "event.json":
            data = _json(event)
        case "standings.pdf":
            data = _standings_pdf(event, paper)
        case "seating.pdf" | "players.pdf":
            played = event.round(round_number or max(1, len(event.rounds)))
            data = (_seating_pdf if name == "seating.pdf" else _players_pdf)(event, played, paper)
            suffix = f"{played.name.lower()} {name}"
    return Export(data, file_name(event, suffix), _MEDIA_TYPES[name.split(".")[1]])


def file_name(event: Event, suffix: str) -> str:
    """The event's name in any script, less what would name a folder, a device or an option."""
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
    from magicfold.art.tables import Column, table_pdf

    rows: list[list[str] | str] = []
    for table in played.tables:
        places = table.places or (None,) * len(table.players)
        rows.append(table.label)
        rows += [
            [event.labels[player], str(place or "____")]
            for player, place in zip(table.players, places, strict=True)
        ]
    columns = [Column("Player", 0.85, "left"), Column("Place", 0.15, "right")]
    subtitle = f"{played.name} · {_FORMATS[played.round_format]}"
    return table_pdf(event.name, columns, rows, subtitle=subtitle, paper=paper)


def _players_pdf(event: Event, played: Round, paper: Paper) -> bytes:
    from magicfold.art.tables import Column, table_pdf

    rows = [
        [table.label, event.labels[player]] for table in played.tables for player in table.players
    ]
    rows.sort(key=lambda row: _dictionary_order(row[1]))
    columns = [Column("Sits at", 0.22, "left"), Column("Player", 0.78, "left")]
    return table_pdf(
        event.name, columns, rows, subtitle=f"{played.name} · Find your table", paper=paper
    )


def _dictionary_order(name: str) -> str:
    """Émile stands among the Es."""
    return "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )


def _standings_pdf(event: Event, paper: Paper) -> bytes:
    from magicfold.art.tables import Column, table_pdf

    rows = [
        [
            str(line.rank),
            event.labels[line.player.id] + " (left)" * (not line.player.playing),
            *map(str, (line.points, line.wins, line.opponents_points)),
            "" if line.decided_by == "points" else ahead_by(line),
        ]
        for line in standings(event)
    ]
    columns = [
        Column("Rank", 0.08, "left"),
        Column("Player", 0.36, "left"),
        Column("Points", 0.09, "right"),
        Column("Wins", 0.09, "right"),
        Column("Opponents", 0.14, "right"),
        Column("Ahead by", 0.24, "right"),
    ]
    played = counted(sum(not each.final for each in event.rounds), "round")
    ties = ", ".join(TIE_BREAK_NAMES[name] for name in event.settings.tie_breaks) or "nothing"
    subtitle = f"{'Final standings' if event.over else 'Standings'}, {played} · Ties go by {ties}"
    return table_pdf(event.name, columns, rows, subtitle=subtitle, paper=paper)
