"""`magicfold carpet`: enroll or design a carpet, and look after the saved ones."""

import sys
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.options import (
    CarpetOption,
    DataOption,
    EncodingOption,
    JsonOption,
    OverwriteOption,
    new_app,
)
from magicfold.api.cli.output import echo, note, print_json, print_table, progress
from magicfold.api.cli.photo.carpet_design import (
    DefaultOption,
    Keeping,
    NameOption,
    OutOption,
    design,
    rename,
)
from magicfold.api.library import carpets
from magicfold.box.carpet import Carpet
from magicfold.box.own_carpet import own_carpet
from magicfold.errors import MagicfoldError
from magicfold.files.storage import write_atomically
from magicfold.layout import Layout
from magicfold.names import quoted
from magicfold.words import joined, sentences, tr, trc

app = new_app()

NameArgument = Annotated[str, typer.Argument(help="A saved carpet's name.")]


@app.callback(epilog="Example: magicfold carpet enroll flat.jpg --name mine --default")
def carpet() -> None:
    """Enroll your carpet from a photo or design one, and keep saved ones."""


def _preview(png: bytes, out: Path | None) -> Path:
    """Write a preview beside the carpet file, under a name that is free or holds the same."""
    base = out or Path("carpet")
    names = (f"{base.stem}-preview{f'-{n}' if n > 1 else ''}.png" for n in count(1))
    paths = (base.parent / name for name in names)
    path = next(p for p in paths if not p.exists() or (p.is_file() and p.read_bytes() == png))
    return write_atomically(path, png, overwrite=True)


def _names(typed: str | None) -> list[str] | None:
    return None if typed is None else [name.strip() for name in typed.split(",") if name.strip()]


def _turns(typed: str) -> int | dict[str, int]:
    try:
        if "=" not in typed:
            return int(typed)
        pairs = (part.rpartition("=") for part in _names(typed) or ())
        return {symbol.strip(): int(degrees) for symbol, _, degrees in pairs}
    except ValueError:
        message = tr(
            '--upright takes "90", or turns as in "camel=90, moon=180", not {typed}.',
            typed=quoted(typed),
        )
        raise MagicfoldError(message, code="usage") from None


def _ask_symbols(photo: Path, out: Path | None, *, may_prompt: bool) -> list[str]:
    from magicfold.api.enrolling import survey

    found = survey(photo)
    preview = _preview(found.preview_png(), out)
    summary = tr(
        "The carpet has {symbol_count} symbols on {colors}.",
        symbol_count=found.symbol_count,
        colors=joined(found.colors),
    )
    if not may_prompt:
        raise MagicfoldError(
            tr(
                '{summary} Look at {preview}, and name them in its order with --symbols "a, b, …".',
                summary=summary,
                preview=preview,
            ),
            code="names_needed",
        )
    echo(tr("{summary} Open {preview}, and name each symbol.", summary=summary, preview=preview))
    return [
        typer.prompt(str(tr("Symbol #{number}", number=number)))
        for number in range(1, found.symbol_count + 1)
    ]


def _summary(shown: Carpet) -> dict[str, object]:
    return {"name": shown.name, "layout": shown.layout.to_json()}


@app.command(
    epilog="Example: magicfold carpet enroll flat.jpg --layout layout.txt --out mine.carpet"
)
def enroll(
    photos: Annotated[
        list[Path],
        typer.Argument(
            help="The flat carpet. Then, if you like: the same in the venue's light, its back, "
            "and the carpet with one column folded over."
        ),
    ],
    out: OutOption = None,
    layout: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The icons' names, a line for each row.")
    ] = None,
    orientation: Annotated[
        str | None,
        typer.Option(
            metavar="WAY",
            help="How the layout lies in the photo, if that is ambiguous: front or back, "
            "and any clockwise turn, as in back-90.",
        ),
    ] = None,
    symbols: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES", help="With no layout: the symbols' names, in the preview's order."
        ),
    ] = None,
    colors: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES", help="With no layout: your own names for the colors, or none."
        ),
    ] = None,
    upright: Annotated[
        str | None,
        typer.Option(
            metavar="TURNS",
            help='Degrees clockwise that set the pictures upright: "90" for all, or as in '
            '"camel=90, moon=180".',
        ),
    ] = None,
    encoding: EncodingOption = None,
    name: NameOption = None,
    default: DefaultOption = False,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Learn a carpet from a photo or a scan of it lying flat."""
    from magicfold.api import enrolling
    from magicfold.vision.enroll.orientation import AmbiguousOrientation

    keeping = Keeping(out, name, default, overwrite, data)
    names, turns = _names(symbols), None if upright is None else _turns(upright)
    if layout is None and names is None:
        names = _ask_symbols(photos[0], out, may_prompt=sys.stdin.isatty() and not as_json)
    try:
        with progress(tr("Enrolling")):
            done = enrolling.enroll(
                photos,
                layout=layout and Layout.load(layout, encoding=encoding),
                symbols=names,
                colors=_names(colors),
                orientation=orientation,
                upright=turns,
                name=keeping.title,
            )
    except AmbiguousOrientation as error:
        preview = _preview(error.preview_png, out)
        message = tr(
            "{message} The preview is {preview}; add --orientation with your choice.",
            message=error.message,
            preview=preview,
        )
        raise MagicfoldError(message, code=error.code) from None
    warnings = [*done.warnings, *keeping.keep(done.carpet)]
    if as_json:
        print_json(_summary(done.carpet) | {"file": out and str(out), "warnings": warnings})
        return
    echo(str(done.carpet.layout), nl=False)
    echo(sentences(tr("Enrolled."), keeping.usage))
    for warning in warnings:
        note(tr("Warning: {warning}", warning=warning))


@app.command("add-photo", epilog="Example: magicfold carpet add-photo evening.jpg --carpet mine")
def add_photo(
    photo: Annotated[Path, typer.Argument(help="The flat carpet, in the light that you play in.")],
    carpet: CarpetOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add a flat photo to a carpet, for fewer unclear cells. Nothing is named again."""
    from magicfold.api import enrolling

    with progress(tr("Adding the photo")):
        done = enrolling.add_to_kept(photo, partial(carpets.change_in_place, carpet, data=data))
    if as_json:
        print_json(_summary(done.carpet) | {"warnings": list(done.warnings)})
        return
    echo(tr("Added the photo to {name}.", name=quoted(done.carpet.name)))
    for warning in done.warnings:
        note(tr("Warning: {warning}", warning=warning))


app.command(epilog="Example: magicfold carpet design cat.png dog.jpg fish star --name pets")(design)
app.command(epilog="Example: magicfold carpet rename palace castle --carpet mine")(rename)


@app.command(epilog="Example: magicfold carpet save mine.carpet mine --default")
def save(
    file: Annotated[Path, typer.Argument(help="An enrolled carpet's file.")],
    name: Annotated[str, typer.Argument(help="The name to keep it under.")],
    default: DefaultOption = False,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
) -> None:
    """Keep a carpet file under a name."""
    loaded = Carpet.load(file)
    warnings = carpets.replacement_notes(loaded, name, data=data)
    kept = carpets.save_carpet(loaded, name, default=default, overwrite=overwrite, data=data)
    for warning in warnings:
        note(tr("Warning: {warning}", warning=warning))
    if default:
        echo(tr('Saved as "{name}", your default carpet.', name=kept.name))
    else:
        echo(tr('Saved as "{name}".', name=kept.name))


@app.command("list", epilog="Example: magicfold carpet list")
def list_saved(data: DataOption = None, as_json: JsonOption = False) -> None:
    """List the saved carpets, and our own."""
    known = [own_carpet(), *carpets.saved_carpets(data=data)]
    default = carpets.default_name(data=data) or known[0].name
    if as_json:
        print_json({"carpets": [_summary(each) for each in known], "default": default})
        return
    mark = trc("carpet", "default")
    rows = [
        (
            each.name,
            f"{each.layout.rows}×{each.layout.columns}",
            mark if each.name == default else "",
        )
        for each in known
    ]
    print_table((tr("Name"), tr("Size"), ""), rows)


@app.command(epilog="Example: magicfold carpet show mine.carpet")
def show(
    which: Annotated[
        str | None, typer.Argument(metavar="[CARPET]", help="A carpet file or a saved name.")
    ] = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a carpet's layout, as a layout file has it."""
    shown = carpets.open_carpet(which, data=data)
    if as_json:
        print_json(_summary(shown))
    else:
        echo(str(shown.layout), nl=False)


@app.command("default", epilog="Example: magicfold carpet default mine")
def make_default(name: NameArgument, data: DataOption = None) -> None:
    """Choose the carpet for when --carpet is left out. "magicfold" is our own."""
    carpets.set_default(name, data=data)
    echo(tr('The default carpet is "{name}".', name=carpets.open_saved(None, data=data).name))


@app.command(epilog="Example: magicfold carpet remove mine")
def remove(name: NameArgument, data: DataOption = None) -> None:
    """Delete a saved carpet."""
    carpets.remove_carpet(name, data=data)
    echo(tr('Removed "{name}".', name=name))
