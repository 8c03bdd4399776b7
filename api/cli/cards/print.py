"""`magicfold print`."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, OverwriteOption, new_app
from magicfold.api.cli.output import note, print_json, progress
from magicfold.errors import MagicfoldError
from magicfold.files.storage import refuse_existing
from magicfold.wording import counted

app = new_app()

_FORMATS = ("pdf", "svg", "png")


@app.command(epilog="Example: magicfold print --players 28 --paper letter --out class.pdf")
def print_and_play(
    what: Annotated[
        str,
        typer.Argument(
            metavar="[PART]",
            help="kit (everything), cards, solutions, carpet, track, tokens or rules; or course, "
            "for worksheets with an answer key.",
        ),
    ] = "kit",
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The file, or a folder for it. Left out: magicfold-PART.pdf."
        ),
    ] = None,
    carpet: LayoutOption = None,
    deck: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A deck file, as `cards --out` writes. Left out: 44 generated cards.",
        ),
    ] = None,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    players: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="A carpet each, and the rest for each table of four. A kit serves 4."
        ),
    ] = None,
    grayscale: Annotated[
        bool, typer.Option("--grayscale", help="For a printer with no color.")
    ] = False,
    single_sided: Annotated[
        bool,
        typer.Option("--single-sided", help="A fold-and-glue carpet, and cards with no backs."),
    ] = False,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="KIND",
            help="pdf; or for a fabric shop, the carpet as svg or 300 dpi png, a file for each "
            "side. Left out: as --out ends.",
        ),
    ] = None,
    cell: Annotated[
        float, typer.Option(metavar="MM", help="The width of a cell in an svg or png.")
    ] = 60,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a print-and-play set: carpets, spell cards, solutions, track, tokens and rules."""
    from magicfold.api.printing import printout

    named = None if out is None or out.is_dir() else out
    ending = named.suffix.lower().lstrip(".") if named else ""
    format = (format or (ending if ending in _FORMATS else "pdf")).lower()
    if ending in _FORMATS and ending != format:
        raise MagicfoldError(
            f"{out} does not end in .{format}, as --format asks.", code="bad_format"
        )
    if named and format == "pdf":
        refuse_existing(named, overwrite=overwrite)
    files = {}
    with progress("Drawing the pages"):
        for side in ("front",) if format == "pdf" else ("front", "back"):
            file = printout(
                what,
                carpet=carpet,
                deck=deck,
                paper=paper,
                players=players,
                grayscale=grayscale,
                single_sided=single_sided,
                format=format,
                side=side,
                cell_mm=cell,
                data=data,
            )
            if named is None:
                path = (out or Path()) / file.filename
            else:
                path = named if side == "front" else named.with_stem(f"{named.stem}-back")
            refuse_existing(path, overwrite=overwrite)
            files[path] = file
    for path, file in files.items():
        file.save(path, overwrite=overwrite)
    if as_json:
        written = [{"file": str(path), "pages": file.pages} for path, file in files.items()]
        print_json({"files": written, "notes": list(file.notes)})
        return
    for path, file in files.items():
        typer.echo(
            f"Wrote {path}" + (f": {counted(file.pages, 'page')}." if format == "pdf" else ".")
        )
    if format == "pdf":
        sides = ", on both sides, turning on the long edge" if file.two_sided else ""
        typer.echo(f"Print at actual size{sides}.")
    for remark in file.notes:
        note(remark)
