"""The options that several commands share, so that they read the same everywhere."""

from pathlib import Path
from typing import Annotated

import typer

CardOption = Annotated[
    str,
    typer.Option(
        "--card",
        metavar="CARD",
        help='The spell card, such as "red camel, blue, moon, ?", or its printed code.',
    ),
]
CarpetOption = Annotated[
    str | None,
    typer.Option(
        "--carpet",
        metavar="CARPET",
        help="An enrolled carpet's file or saved name. Left out: your default carpet, else ours.",
    ),
]
LayoutOption = Annotated[
    str | None,
    typer.Option(
        "--carpet",
        metavar="CARPET",
        help="An enrolled carpet's file or saved name, or a layout file. "
        "Left out: your default carpet, else ours.",
    ),
]
DeckOption = Annotated[
    str | None,
    typer.Option(
        "--deck",
        metavar="DECK",
        help="A scanned deck's file or saved name, by which a card in the photo is known. "
        "Left out: the deck in use.",
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The list's encoding, such as cp1250, if its letters come out wrong.",
    ),
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="COLUMN",
        help="The heading or number of the list's main column. Give it again to join several.",
    ),
]
DivisionColumnOption = Annotated[
    str | None,
    typer.Option("--division-column", metavar="COLUMN", help='The divisions\' column, or "none".'),
]
ClubColumnOption = Annotated[
    str | None,
    typer.Option("--club-column", metavar="COLUMN", help='The clubs\' column, or "none".'),
]
HeaderOption = Annotated[
    int | None,
    typer.Option(
        "--header", metavar="LINE", min=0, help="The line of the list's headings; 0 for none."
    ),
]
SheetOption = Annotated[
    str | None, typer.Option("--sheet", metavar="NAME", help="The workbook's sheet to read.")
]
DjinnOption = Annotated[
    int, typer.Option("--djinn", metavar="N", help="The number of Djinn held, 0 to 3.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON alone to standard output.")]
DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        help="The folder of saved carpets, matches and events. "
        "Left out: MAGICFOLD_DATA, else your user data folder.",
    ),
]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help="Replace a file that already exists.")
]


def new_app() -> typer.Typer:
    """The typer app of a command's module. With one `@app.command()` it takes no subcommand."""
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False)
