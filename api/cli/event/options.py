"""What the `magicfold event` commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.output import echo
from magicfold.api.events.exports import Export
from magicfold.api.events.opening import open_events
from magicfold.files.storage import write_atomically
from magicfold.tournament.conduct.actor import EventActor
from magicfold.words import tr

EventId = Annotated[str, typer.Argument(metavar="EVENT", help="The id that `event list` shows.")]
OnePlayer = Annotated[str, typer.Argument(metavar="PLAYER", help='A name, or a number as "#7".')]
Players = Annotated[
    list[str], typer.Argument(metavar="PLAYER...", help='Names, or numbers such as "#7".')
]
RoundOption = Annotated[
    int | None, typer.Option("--round", metavar="N", min=1, help="Left out: the latest round.")
]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Left out: named after its content.")
]
WhyOption = Annotated[str, typer.Option("--why", metavar="REASON", help="Kept in the log.")]
DivisionOption = Annotated[
    str | None, typer.Option("--division", metavar="NAME", help='Their division; "" for none.')
]
ClubOption = Annotated[
    str | None, typer.Option("--club", metavar="NAME", help='Their club or family; "" for none.')
]
DealtDeck = Annotated[
    str | None,
    typer.Option("--deck", metavar="DECK", help="A file or a saved name. Left out: the event's."),
]
SeedOption = Annotated[int | None, typer.Option(metavar="S", help="Left out: a secret one.")]


@contextmanager
def organizing(event: str, data: Path | None) -> Iterator[EventActor]:
    with open_events(data) as store:
        yield EventActor(store, store.event(event).id)


def write_export(file: Export, out: Path | None, *, overwrite: bool) -> None:
    echo(
        tr(
            "Wrote {write_atomically}",
            write_atomically=write_atomically(out or file.filename, file.data, overwrite=overwrite),
        )
    )
