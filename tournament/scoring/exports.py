"""An event's standings, results and seating as rows, and rows as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from magicfold.tournament.event import Event
from magicfold.tournament.rounds.trials import leaderboard, trial_of
from magicfold.tournament.scoring.standings import Standing, standings
from magicfold.tournament.settings import TIE_BREAK_NAMES
from magicfold.words import joined, trc, trn

Rows = list[list[str | int | None]]

# A spreadsheet would run such a cell as a formula, or turn it into a number, date or truth value.
_MISREAD = re.compile(r"'*([=+\-@].*|[\d\s.,:/%$€£()eE-]*\d%?|(?i:true|false))", re.DOTALL)


_AHEAD_BY = {
    "points": trc("tie-break", "points"),
    "final": trc("round", "final"),
    "disqualification": trc("tie-break", "disqualification"),
    "time_trial": trc("tie-break", "time trial"),
    **{str(key): name for key, name in TIE_BREAK_NAMES.items()},
}


def standings_rows(event: Event) -> Rows:
    """The headings, then a row for each player. Tie-breaks stand in the order that they apply.

    Divisions and penalties add columns at the end, in an event that has them.
    """
    tie_breaks = [name for name in event.settings.tie_breaks if name != "lot"]
    headings: list[str | int | None] = ["Rank", "Name", "Player number", "Points"]
    headings += [TIE_BREAK_NAMES[name].capitalize() for name in tie_breaks]
    headings += ["Ahead by", *(played.name for played in event.rounds), "Status"]
    divided, penalized = any(event.divisions), bool(event.penalties)
    headings += ["Division"] * divided + ["Penalty points", "Warnings"] * penalized
    return [headings] + [
        [
            line.rank,
            line.player.name,
            line.player.id,
            line.points,
            *(getattr(line, name) for name in tie_breaks),
            ahead_by(line),
            *line.places,
            line.player.status,
            *[line.player.division] * divided,
            *[line.penalty_points, line.warnings] * penalized,
        ]
        for line in standings(event)
    ]


def results_rows(event: Event) -> Rows:
    """The headings, then a row for each seat of each round."""
    divided = any(event.divisions)
    rows: Rows = [
        ["Round", "Table", "Sitting", "Name", "Player number", "Place", "Points", "Status"]
    ]
    rows[0] += ["Division"] * divided
    for played in event.rounds:
        for table in played.tables:
            points = event.settings.points_at(len(table.finishers))
            rows += [
                [
                    played.name if played.final else played.number,
                    table.stand,
                    table.sitting,
                    event.players[player].name,
                    player,
                    place := table.finishers.get(player),
                    points[place - 1] if place and not played.final else None,
                    table.status,
                    *[table.division] * divided,
                ]
                for player in table.players
            ]
    return rows


def trial_rows(event: Event) -> Rows:
    """The headings, then the leaderboard, in milliseconds. A card not folded has no time."""
    trial = trial_of(event)
    cards = range(1, len(trial.terms.cards) + 1)
    rows: Rows = [["Rank", "Name", "Player number", "Division", "Total (ms)"]]
    rows[0] += [f"Card {number} (ms)" for number in cards]
    for line in leaderboard(event):
        player, own = line.player, trial.attempts[line.player.id]
        times = (own[number].milliseconds if number in own else None for number in cards)
        rows.append([line.rank, player.name, player.id, player.division, line.milliseconds, *times])
    return rows


def remarks(line: Standing) -> str:
    """What else the standings say of a player: "left, 1 warning, 2 points off"."""
    gone = trc("player", "disqualified") if line.player.disqualified else trc("player", "left")
    said = [
        None if line.player.playing else gone,
        trn("{count} warning", "{count} warnings", line.warnings) if line.warnings else None,
        trn("{count} point off", "{count} points off", line.penalty_points)
        if line.penalty_points
        else None,
    ]
    return joined(said)


def ahead_by(line: Standing) -> str:
    """What puts a player ahead of the next, in words."""
    return _AHEAD_BY[line.decided_by] if line.decided_by else ""


def to_csv(rows: Iterable[Sequence[str | int | None]]) -> bytes:
    """UTF-8 with the mark that makes Excel read it as such. It is in English, for programs too."""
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
