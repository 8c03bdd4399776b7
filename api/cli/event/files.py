"""The `magicfold event` commands that write and open files."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.event import output as show
from magicfold.api.cli.event.options import (
    EventId,
    OutOption,
    RoundOption,
    organizing,
    write_export,
)
from magicfold.api.cli.options import (
    DataOption,
    JsonOption,
    OverwriteOption,
    new_app,
)
from magicfold.api.cli.output import echo, print_json, progress
from magicfold.api.events import archives
from magicfold.api.events.exports import ExportName, Paper, export, file_name
from magicfold.api.events.opening import open_events
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.words import tr

app = new_app()


@app.command("export", epilog="Example: magicfold event export spring-cup standings.csv")
def export_event(
    event: EventId,
    what: Annotated[ExportName, typer.Argument(help="players.pdf is the seating by name.")],
    out: OutOption = None,
    round_number: RoundOption = None,
    paper: Paper = "a4",
    overwrite: OverwriteOption = False,
    data: DataOption = None,
) -> None:
    """Write the standings, the results, a seating or the tables' result slips."""
    with organizing(event, data) as actor, progress(tr("Writing {what}", what=what)):
        file = export(actor.event, what, round_number=round_number, paper=paper)
    write_export(file, out, overwrite=overwrite)


@app.command(epilog="Example: magicfold event photos spring-cup --out labelled")
def photos(
    event: EventId,
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write.")],
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the rulings' photos, labelled as the judges left them, for `magicfold evaluate`."""
    from magicfold.api.events.labelled import export_labelled

    with organizing(event, data) as actor, progress(tr("Writing the photos")):
        written = export_labelled(actor, out, overwrite=overwrite)
    if as_json:
        print_json(written.to_json())
    else:
        echo(written)


@app.command(epilog="Example: magicfold event archive spring-cup --out cup.zip")
def archive(
    event: EventId,
    out: OutOption = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
) -> None:
    """Write the whole event, photos and all, to one file that another laptop opens."""
    with organizing(event, data) as actor, progress(tr("Writing the archive")):
        path = out or Path(file_name(actor.event, "archive.zip"))
        refuse_existing(path, overwrite=overwrite)
        write_atomically(path, archives.archive_event(actor.store, event), overwrite=overwrite)
    echo(tr("Wrote {path}", path=path))


@app.command("import", epilog="Example: magicfold event import cup.zip")
def import_event(
    file: Annotated[Path, typer.Argument(metavar="ARCHIVE")],
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Open an archive from another laptop. No event here is overwritten."""
    with (
        file.open("rb") as content,
        open_events(data) as store,
        progress(tr("Reading the archive")),
    ):
        imported = archives.import_event(store, content)
    show.imported(imported, as_json)
