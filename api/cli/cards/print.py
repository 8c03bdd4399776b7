"""`magicfold print`."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, OverwriteOption, new_app
from magicfold.api.cli.output import echo, note, print_json, progress
from magicfold.errors import MagicfoldError
from magicfold.files.storage import refuse_existing
from magicfold.words import joined, tr, trn

app = new_app()

_ENDINGS = ("pdf", "svg", "png")


@app.command(epilog="Example: magicfold print --players 28 --paper letter --out class.pdf")
def print_and_play(
    what: Annotated[
        str,
        typer.Argument(
            metavar="[PART]",
            help="kit (the whole game), cards, carpet, track, tokens or rules; a deck's solutions "
            "or report; or course, for worksheets with an answer key.",
        ),
    ] = "kit",
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The file, or a folder. Left out: magicfold-PART.pdf."),
    ] = None,
    carpet: LayoutOption = None,
    deck: Annotated[
        str | None,
        typer.Option(
            "--deck",
            metavar="DECK",
            help="A deck's file or saved name. Left out: 44 generated cards.",
        ),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(
            "--board",
            metavar="BOARD",
            help="For the track and the cobras: a saved board, or a race's data file.",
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
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Add the solutions to the kit.")
    ] = False,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="KIND",
            help="pdf. Cards also: images (300 dpi), shop (a PDF with one to a page) or tts "
            "(Tabletop Simulator). The carpet also: svg or png. Left out: as --out ends.",
        ),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="A card in mm, or poker, bridge, mini, tarot or square."),
    ] = None,
    bleed: Annotated[
        float | None, typer.Option(metavar="MM", help="For images and shop. Left out: 3.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="On every card. Left out: the carpet's name.")
    ] = None,
    colors: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="Of the cards' border, the basic and the advanced set."),
    ] = None,
    back: Annotated[
        Path | None, typer.Option(metavar="PICTURE", help="The cards' back, and their colors.")
    ] = None,
    codes: Annotated[bool, typer.Option(help="Whether each card bears its code.")] = True,
    base_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="For tts: where the sheets will lie. Left out: in --out."),
    ] = None,
    cell: Annotated[
        float, typer.Option(metavar="MM", help="The width of a cell in an svg or png.")
    ] = 60,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a print-and-play set, or spell cards for a print shop or Tabletop Simulator."""
    from magicfold.api.printed import write_all
    from magicfold.api.printing import printout

    named = None if out is None or out.is_dir() else out
    ending = named.suffix.lower().lstrip(".") if named else ""
    format = (format or (ending if ending in _ENDINGS else "pdf")).strip().lower()
    kind = "pdf" if format == "shop" else format
    if ending in _ENDINGS and ending != kind:
        raise MagicfoldError(
            tr("{out} is no name for what --format {format} gives.", out=out, format=format),
            code="bad_format",
        )
    if named and kind == "pdf":
        refuse_existing(named, overwrite=overwrite)
    files: dict[Path, bytes] = {}
    with progress(tr("Drawing the pages")):
        for side in ("front", "back") if kind in ("svg", "png") else ("front",):
            file = printout(
                what,
                carpet=carpet,
                deck=deck,
                board=board,
                paper=paper,
                players=players,
                grayscale=grayscale,
                single_sided=single_sided,
                solutions=solutions,
                format=format,
                size=size,
                bleed=bleed,
                title=title,
                colors=colors,
                back=back,
                codes=codes,
                base_url=base_url,
                side=side,
                cell_mm=cell,
                data=data,
            )
            if kind not in _ENDINGS:
                files |= file.placed(out)
            elif named is None:
                files |= file.placed((out or Path()) / file.filename)
            else:
                files |= file.placed(named.with_stem(named.stem + "-back" * (side == "back")))
        write_all(files, overwrite=overwrite)
        notes = [*file.notes, *filter(None, [file.learn(data=data)])]
    first, *others = files
    if format == "images" and any(old not in files for old in first.parent.glob("front-*.png")):
        notes.append(
            tr("{parent} also holds fronts of an earlier deck. Take them out.", parent=first.parent)
        )
    if as_json:
        pages = file.pages if kind == "pdf" else 1
        print_json(
            {"files": [{"file": str(path), "pages": pages} for path in files], "notes": notes}
        )
        return
    if kind == "pdf":
        echo(
            trn(
                "Wrote {first}: {count} page.",
                "Wrote {first}: {count} pages.",
                file.pages,
                first=first,
            )
        )
    elif kind in _ENDINGS or not others:
        echo(joined((tr("Wrote {path}.", path=path) for path in files), "\n"))
    else:
        echo(
            trn(
                "Wrote {count} file in {parent}.",
                "Wrote {count} files in {parent}.",
                len(files),
                parent=first.parent,
            )
        )
    if format == "pdf" and bleed is None:
        echo(
            tr("Print at actual size, on both sides, turning on the long edge.")
            if file.two_sided
            else tr("Print at actual size.")
        )
    if format == "tts":
        echo(tr("Copy deck.json to Tabletop Simulator's folder Saves/Saved Objects."))
    for remark in notes:
        note(remark)
