"""`magicfold event`: run a tournament from the terminal. The web page does the same."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from magicfold.api.cli.event import deal, discipline, files, settings, trial
from magicfold.api.cli.event import output as show
from magicfold.api.cli.event import players as entrants
from magicfold.api.cli.event.options import (
    EventId,
    Players,
    RoundOption,
    organizing,
)
from magicfold.api.cli.options import (
    CarpetOption,
    ClubColumnOption,
    ColumnOption,
    DataOption,
    DivisionColumnOption,
    EncodingOption,
    HeaderOption,
    JsonOption,
    SheetOption,
    new_app,
)
from magicfold.api.cli.output import echo, note, print_json
from magicfold.api.events.opening import new_event, open_events
from magicfold.api.events.views import event_summary, event_view
from magicfold.api.library.carpets import open_carpet
from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Choices
from magicfold.files.text import read_bytes
from magicfold.tournament.log.history import history as history_lines
from magicfold.tournament.roster.reading import MAX_ROSTER_BYTES, read_roster
from magicfold.tournament.rounds.next_round import is_under_way
from magicfold.tournament.settings import BALANCED_POINTS, Settings
from magicfold.tournament.store.events import Entrants
from magicfold.words import tr, trc, trn

app = new_app()


@app.callback(epilog='Example: magicfold event new "Spring Cup" --players players.csv')
def event() -> None:
    """Run a tournament. `magicfold serve` does all this on a page, and lets judges join."""


@app.command(epilog='Example: magicfold event new "Spring Cup" --players players.csv --tables 4')
def new(
    name: str,
    players: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Text, CSV, .xlsx or .ods; - for standard input."),
    ] = None,
    column: ColumnOption = None,
    division_column: DivisionColumnOption = None,
    club_column: ClubColumnOption = None,
    header: HeaderOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    tables: Annotated[int | None, typer.Option(metavar="N", help="Tables in the hall.")] = None,
    round_format: Annotated[
        Literal["race", "championship"], typer.Option("--format", help="What a round is.")
    ] = "race",
    seed: Annotated[int | None, typer.Option(metavar="S", help="For seating and lots.")] = None,
    balanced: Annotated[
        bool, typer.Option("--balanced", help="Points that pay tables of 2, 3 and 4 alike.")
    ] = False,
    keep_apart: Annotated[
        bool, typer.Option("--keep-apart", help="Seat a club or family at different tables.")
    ] = False,
    carpet: CarpetOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make an event."""
    choices = Choices(
        column=column or (),
        division_column=division_column,
        club_column=club_column,
        header=header,
        sheet=sheet,
        encoding=encoding,
    )
    roster = read_roster(_read_list(players), title=name, choices=choices) if players else None
    settings = Settings().changed(
        tables=tables,
        round_format=round_format,
        keep_apart=keep_apart,
        **(BALANCED_POINTS if balanced else {}),
    )
    chosen = open_carpet(carpet, data=data)
    with open_events(data) as store:
        new = Entrants(roster.names, roster.divisions, roster.clubs) if roster else Entrants(())
        made = new_event(store, name, new, carpet=chosen, settings=settings, seed=seed)
    notes = list(roster.notes) if roster else []
    for remark in notes:
        note(remark)
    if as_json:
        print_json(event_view(made).model_dump(mode="json") | {"notes": notes})
    else:
        echo(
            trn(
                "Made {name} with {count} player. Its id is {id}.",
                "Made {name} with {count} players. Its id is {id}.",
                len(new.names),
                name=made.name,
                id=made.id,
            )
        )


def _read_list(path: Path) -> bytes:
    if str(path) == "-":
        return sys.stdin.buffer.read(MAX_ROSTER_BYTES + 1)
    return read_bytes(path, what=trc("file", "list of players"), limit=MAX_ROSTER_BYTES)


@app.command("list", epilog="Example: magicfold event list")
def list_events(data: DataOption = None, as_json: JsonOption = False) -> None:
    """List the events."""
    with open_events(data) as store:
        show.events([event_summary(store.event(each)) for each in store.ids()], as_json)


@app.command("show", epilog="Example: magicfold event show spring-cup")
def show_event(event: EventId, data: DataOption = None, as_json: JsonOption = False) -> None:
    """Show the latest round and the standings."""
    with organizing(event, data) as actor:
        show.whole(actor.event, as_json)


@app.command(epilog="Example: magicfold event seat spring-cup")
def seat(
    event: EventId,
    final: Annotated[
        int | None, typer.Option(metavar="N", help="Seat a final of the best 2 to 4.")
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="Seat the latest round anew.")] = False,
    play_off: Annotated[
        bool, typer.Option("--play-off", help="Seat those who share the win of the final.")
    ] = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Seat the next round, or the final."""
    with organizing(event, data) as actor:
        if again and sys.stdin.isatty() and not as_json and is_under_way(actor.event):
            question = tr(
                "The round is under way. Its clock runs on, and rulings follow their player."
            )
            typer.confirm(tr("{question} Seat it anew?", question=question), abort=True)
        seated = actor.seat_again() if again else actor.seat_round(final=final, play_off=play_off)
        show.seating(seated.event, as_json)


@app.command(epilog="Example: magicfold event result spring-cup 1 Ana Bo Cy --places 1,2,2")
def result(
    event: EventId,
    table: Annotated[int, typer.Argument(metavar="TABLE")],
    players: Players,
    places: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Such as 1,2,2,- (absent). Left out: as named."),
    ] = None,
    round_number: RoundOption = None,
    correct: Annotated[
        bool, typer.Option("--correct", help="Replace what was sent for this table.")
    ] = False,
    data: DataOption = None,
) -> None:
    """Enter a table's finishing order, winner first."""
    with organizing(event, data) as actor:
        number = round_number or max(1, len(actor.event.rounds))
        seated = actor.event.round(number).table(table)
        named = [actor.event.find(player, among=seated.players) for player in players]
        by_player = dict(zip(named, _places(places, len(named)), strict=True))
        if len(by_player) < len(named):
            raise MagicfoldError(tr("A player is named twice."), code="wrong_players")
        replaces = [report.id for report in seated.reports if correct]
        receipt = actor.send_result(number, table, by_player, replaces=replaces)
        show.receipt(actor, receipt)
    if receipt.event.round(number).table(table).status == "disputed":
        note(tr("This differs from an earlier result. To let it stand, send it with --correct."))
    elif receipt.event.round(number).table(table).held:
        note(tr("It counts once this table's appeal is decided."))


def _places(text: str | None, count: int) -> list[int | None]:
    if text is None:
        return list(range(1, count + 1))
    words = text.replace(",", " ").split()
    if len(words) != count or not set(words) <= set("1234-"):
        message = tr(
            "--places needs {number} of 1, 2, 3, 4 and -, one for each player named.", number=count
        )
        raise MagicfoldError(message, code="bad_place")
    return [None if word == "-" else int(word) for word in words]


@app.command(epilog="Example: magicfold event confirm spring-cup")
def confirm(event: EventId, data: DataOption = None) -> None:
    """Confirm the judges' results that are waiting for you."""
    with organizing(event, data) as actor:
        show.receipt(actor, actor.confirm())


@app.command(epilog="Example: magicfold event finish spring-cup")
def finish(event: EventId, data: DataOption = None, as_json: JsonOption = False) -> None:
    """End the event with no final, and name the winner."""
    with organizing(event, data) as actor:
        show.whole(actor.finish().event, as_json)


@app.command(epilog="Example: magicfold event history spring-cup")
def history(event: EventId, data: DataOption = None, as_json: JsonOption = False) -> None:
    """List everything that was entered, with the numbers that `undo` takes."""
    with organizing(event, data) as actor:
        timeline = actor.store.timeline(event)
        show.history(history_lines(timeline, actor.by, most=len(timeline.steps))[::-1], as_json)


@app.command(epilog="Example: magicfold event undo spring-cup")
def undo(
    event: EventId,
    entry: Annotated[
        int | None, typer.Argument(help="Its number in `event history`. Left out: the latest.")
    ] = None,
    cascade: Annotated[
        bool, typer.Option("--cascade", help="Also undo later entries that rest on it.")
    ] = False,
    data: DataOption = None,
) -> None:
    """Take an entry back. Undoing an undo brings it back."""
    with organizing(event, data) as actor:
        try:
            show.receipt(actor, actor.undo(entry, cascade=cascade))
        except MagicfoldError as error:
            if error.code == "later_entries":
                error.message += " " + tr("Add --cascade to undo them too.")
            raise


for commands in (settings, entrants, discipline, deal, trial, files):
    app.add_typer(commands.app)
