"""An event's standings, results and seating as rows, and rows as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from magicfold.tournament.event import Event
from magicfold.tournament.settings import TIE_BREAK_NAMES
from magicfold.tournament.standings import Standing, standings

Rows = list[list[str | int | None]]

# A spreadsheet would run such a cell as a formula, or turn it into a number, date or truth value.
_MISREAD = re.compile(r"'*([=+\-@].*|[\d\s.,:/%$€£()eE-]*\d%?|(?i:true|false))", re.DOTALL)


def standings_rows(event: Event) -> Rows:
    """The headings, then a row for each player. Tie-breaks stand in the order that they apply."""
    tie_breaks = [name for name in event.settings.tie_breaks if name != "lot"]
    headings: list[str | int | None] = ["Rank", "Name", "Player number", "Points"]
    headings += [TIE_BREAK_NAMES[name].capitalize() for name in tie_breaks]
    headings += ["Ahead by", *(played.name for played in event.rounds), "Status"]
    return [headings] + [
        [
            line.rank,
            line.player.name,
            line.player.id,
            line.points,
            *(getattr(line, name) for name in tie_breaks),
            ahead_by(line),
            *line.places,
            "playing" if line.player.playing else "left",
        ]
        for line in standings(event)
    ]


def results_rows(event: Event) -> Rows:
    """The headings, then a row for each seat of each round."""
    rows: Rows = [
        ["Round", "Table", "Sitting", "Name", "Player number", "Place", "Points", "Status"]
    ]
    for played in event.rounds:
        for table in played.tables:
            places = table.places or (None,) * len(table.players)
            rows += [
                [
                    played.name if played.final else played.number,
                    table.stand,
                    table.sitting,
                    event.players[player].name,
                    player,
                    place,
                    event.settings.points[place - 1] if place and not played.final else None,
                    table.status,
                ]
                for player, place in zip(table.players, places, strict=True)
            ]
    return rows


def ahead_by(line: Standing) -> str:
    """What puts a player ahead of the next, in words."""
    named = (name for key, name in TIE_BREAK_NAMES.items() if key == line.decided_by)
    return next(named, line.decided_by or "")


def to_csv(rows: Iterable[Sequence[str | int | None]]) -> bytes:
    """UTF-8 with the mark that makes Excel read it as such."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [guarded(c) if isinstance(c, str) else c for c in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def guarded(text: str) -> str:
    """A leading apostrophe is how a spreadsheet is told that a cell is text."""
    return f"'{text}" if _MISREAD.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _MISREAD.fullmatch(text) else text
