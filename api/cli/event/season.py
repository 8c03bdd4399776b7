"""`magicfold season`: add several events up to one table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.event.options import EventId, OnePlayer, OutOption, write_export
from magicfold.api.cli.options import DataOption, JsonOption, OverwriteOption, new_app
from magicfold.api.cli.output import echo, note, print_json, print_table
from magicfold.api.events.exports import Paper
from magicfold.api.events.opening import open_events
from magicfold.api.events.seasons import (
    SeasonExportName,
    by_division,
    counting,
    export_season,
    scores,
    season_summary,
    season_view,
    titled,
)
from magicfold.tournament.scoring.seasons import Scoring
from magicfold.tournament.store.seasons import SeasonStore
from magicfold.words import listed, tr, trc

app = new_app()

SeasonId = Annotated[str, typer.Argument(metavar="SEASON", help="The id that `season list` shows.")]
Events = Annotated[list[str], typer.Argument(metavar="EVENT...")]
Best = Annotated[int | None, typer.Option(metavar="N", help="Count each player's best N; 0: all.")]
_SCORING = "An event's own points, or by rank: 100 for the win."


@contextmanager
def _seasons(data: Path | None) -> Iterator[SeasonStore]:
    with open_events(data) as store:
        yield SeasonStore(store)


@app.callback(epilog='Example: magicfold season new "Winter League" --best 4')
def season() -> None:
    """Add several events up to one table."""


@app.command(epilog='Example: magicfold season new "Winter League" --best 4')
def new(
    name: str,
    best: Best = None,
    scoring: Annotated[Scoring, typer.Option(help=_SCORING)] = "points",
    data: DataOption = None,
) -> None:
    """Make a season."""
    with _seasons(data) as seasons:
        made = seasons.create(name, best=best or None, scoring=scoring)
    echo(tr("Made {name}. Its id is {id}.", name=made.terms.name, id=made.id))


@app.command("set", epilog="Example: magicfold season set winter-league --best 5")
def change(
    season: SeasonId,
    name: str | None = None,
    best: Best = None,
    scoring: Annotated[Scoring | None, typer.Option(help=_SCORING)] = None,
    data: DataOption = None,
) -> None:
    """Rename a season, or change what counts."""
    given = {"name": name, "best": best, "scoring": scoring}
    changes = {key: value or None for key, value in given.items() if value is not None}
    with _seasons(data) as seasons:
        changed = season_summary(seasons.change(season, **changes))
    echo(tr("{name} has {counting}.", name=changed.name, counting=counting(changed)))


@app.command("list", epilog="Example: magicfold season list")
def list_seasons(data: DataOption = None, as_json: JsonOption = False) -> None:
    """List the seasons."""
    with _seasons(data) as seasons:
        found = [season_summary(seasons.season(each)) for each in seasons.ids()]
    if as_json:
        print_json({"seasons": [each.model_dump() for each in found]})
    elif found:
        print_table(
            (trc("column", "Id"), trc("column", "Name"), trc("column", "Events")),
            [(s.id, s.name, s.event_count) for s in found],
        )
    else:
        echo(tr("There is no season yet. Make one with: magicfold season new NAME"))


@app.command(epilog="Example: magicfold season add winter-league spring-cup")
def add(
    season: SeasonId,
    events: Events,
    remove: Annotated[bool, typer.Option("--remove", help="Take them out instead.")] = False,
    data: DataOption = None,
) -> None:
    """Count events in the season. Their players are matched by name and club."""
    with _seasons(data) as seasons:
        for event in events:
            now = (seasons.remove_event if remove else seasons.add_event)(season, event)
            echo(
                tr(
                    "{name} has {counting}.",
                    name=now.terms.name,
                    counting=counting(season_summary(now)),
                )
            )


@app.command(epilog='Example: magicfold season merge winter-league "Jose Muller" "José Müller"')
def merge(season: SeasonId, spelling: str, into: str, data: DataOption = None) -> None:
    """Count one line of the table as another."""
    with _seasons(data) as seasons:
        seasons.merge(season, spelling, into)
    echo(tr("{spelling} counts as {into}.", spelling=spelling, into=into))


@app.command(epilog='Example: magicfold season split winter-league "Jose Muller"')
def split(season: SeasonId, spelling: str, data: DataOption = None) -> None:
    """Part a spelling that was merged, or say that a player is nobody else in the table."""
    with _seasons(data) as seasons:
        seasons.split(season, spelling)
    echo(tr("{spelling} has a line of their own.", spelling=spelling))


@app.command(epilog='Example: magicfold season assign winter-league june Ana --to "Ana (North)"')
def assign(
    season: SeasonId,
    event: EventId,
    player: OnePlayer,
    to: Annotated[
        str | None, typer.Option(metavar="NAME", help="In the table. Left out: somebody new.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Say whose one event's score is."""
    with _seasons(data) as seasons:
        played = seasons.store.event(event)
        entry = f"{played.id}/{played.find(player)}"
        seasons.assign(season, entry, to)
        echo(
            tr(
                "{player} of {name} counts as {label}.",
                player=player,
                name=played.name,
                label=seasons.ledger(season).find(entry).label,
            )
        )


@app.command(epilog="Example: magicfold season undo winter-league")
def undo(season: SeasonId, data: DataOption = None) -> None:
    """Take back the latest merge, split or assignment."""
    with _seasons(data) as seasons:
        seasons.undo(season)
    echo(tr("Undone."))


@app.command(epilog="Example: magicfold season show winter-league")
def show(season: SeasonId, data: DataOption = None, as_json: JsonOption = False) -> None:
    """Show the table. Scores in brackets do not count."""
    with _seasons(data) as seasons:
        view = season_view(seasons, seasons.season(season))
    if as_json:
        print_json(view.model_dump(mode="json"))
        return
    for title, lines in by_division(view):
        if title:
            echo(title, bold=True)
        rows = [(line.rank, titled(line), line.points, scores(line)) for line in lines]
        print_table(
            (
                trc("column", "Rank"),
                trc("column", "Player"),
                trc("column", "Points"),
                trc("column", "Events"),
            ),
            rows,
        )
    for event in view.events:
        if event.state == "elsewhere":
            note(
                tr("{name} is not on this laptop. Import its archive to count it.", name=event.name)
            )
        elif event.state == "pending":
            note(tr("The result of {name} is pending.", name=event.name))
    for question in view.questions:
        others = listed((f'"{other.name}"' for other in question.may_be), "or")
        note(tr('Is "{name}" the same as {others}?', name=question.name, others=others))
    if view.questions:
        note(
            tr("Answer with `magicfold season merge` for yes, or `magicfold season split` for no.")
        )


@app.command(epilog="Example: magicfold season export winter-league standings.pdf")
def export(
    season: SeasonId,
    what: SeasonExportName,
    out: OutOption = None,
    paper: Paper = "a4",
    overwrite: OverwriteOption = False,
    data: DataOption = None,
) -> None:
    """Write the table."""
    with _seasons(data) as seasons:
        view = season_view(seasons, seasons.season(season))
    write_export(export_season(view, what, paper), out, overwrite=overwrite)
