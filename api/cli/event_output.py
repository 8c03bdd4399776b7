"""What the `magicfold event` commands print."""

from collections.abc import Sequence
from dataclasses import asdict

import typer

from magicfold.api.cli.output import print_json, print_table
from magicfold.api.events.views import EventSummary, event_summary, event_view
from magicfold.tournament.actor import EventActor
from magicfold.tournament.event import Event
from magicfold.tournament.exports import ahead_by
from magicfold.tournament.history import Line
from magicfold.tournament.history import history as history_lines
from magicfold.tournament.standings import standings
from magicfold.tournament.store.archive import Imported
from magicfold.tournament.store.events import Receipt
from magicfold.tournament.tables import Table, ordinal
from magicfold.wording import listed

_OUTCOMES = {
    "new": "Opened {name}. Its id is {id}.",
    "updated": "Brought {name} ({id}) up to date.",
    "unchanged": "{name} ({id}) holds all of this already.",
    "copy": "{name} has moved on here too, so the archive stands beside it as {id}.",
}


def events(summaries: Sequence[EventSummary], as_json: bool) -> None:
    if as_json:
        print_json({"events": [summary.model_dump() for summary in summaries]})
    elif not summaries:
        typer.echo("There is no event yet. Make one with: magicfold event new NAME --players FILE")
    else:
        rows = [
            (each.id, each.name, each.player_count, each.round_count, each.stage.replace("_", " "))
            for each in summaries
        ]
        print_table(("Id", "Name", "Players", "Rounds", "Stage"), rows)


def seating(event: Event, as_json: bool) -> None:
    if as_json:
        print_json(event_view(event).model_dump(mode="json"))
        return
    latest = event.rounds[-1]
    typer.secho(latest.name, bold=True)
    for table in latest.tables:
        where = f" (at {table.label.lower()})" if table.sitting > 1 else ""
        typer.echo(f"Table {table.number}{where}: {_seats(event, table)}")


def _seats(event: Event, table: Table) -> str:
    names = [event.labels[player] for player in table.players]
    if table.places:
        order = sorted(zip(table.places, names, strict=True), key=lambda seat: seat[0] or 99)
        names = [f"{ordinal(place) if place else 'absent'} {name}" for place, name in order]
    return ", ".join(names) + (f" ({table.status})" * (table.status in ("unconfirmed", "disputed")))


def whole(event: Event, as_json: bool) -> None:
    if as_json:
        print_json(event_view(event).model_dump(mode="json"))
        return
    if event.rounds:
        seating(event, as_json)
        typer.echo()
    lines = standings(event)
    rows = [
        (
            line.rank,
            event.labels[line.player.id] + " (left)" * (not line.player.playing),
            line.points,
            line.wins,
            line.opponents_points,
            ahead_by(line),
        )
        for line in lines
    ]
    print_table(("Rank", "Player", "Points", "Wins", "Opponents", "Ahead by"), rows)
    if event.over:
        winners = [event.labels[line.player.id] for line in lines if line.rank == 1]
        typer.echo(f"\n{listed(winners)} {'wins' if len(winners) == 1 else 'win'} {event.name}.")


def receipt(actor: EventActor, recorded: Receipt) -> None:
    timeline = actor.store.timeline(actor.event_id)
    (line,) = history_lines(timeline, actor.by, before=recorded.entry + 1, most=1)
    typer.echo(f"Entry {line.entry}: {line.text}")


def history(lines: Sequence[Line], as_json: bool) -> None:
    if as_json:
        print_json({"entries": [asdict(line) for line in lines]})
        return
    rows = [(e.entry, e.time, e.author, "(undone) " * e.undone + e.text) for e in lines]
    print_table(("Entry", "Time", "By", "What"), rows)


def imported(done: Imported, as_json: bool) -> None:
    if as_json:
        print_json({"event": event_summary(done.event).model_dump(), "outcome": done.outcome})
    else:
        typer.echo(_OUTCOMES[done.outcome].format(name=done.event.name, id=done.event.id))
