"""`magicfold table`: one photo of a whole table to a verdict for each fold."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.options import (
    CarpetOption,
    DataOption,
    DeckOption,
    JsonOption,
    OverwriteOption,
    new_app,
)
from magicfold.api.cli.output import ExitCode, echo, print_json
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.table_verdict import headline
from magicfold.verdict import Verdict
from magicfold.words import tr

app = new_app()

_COLORS = {"match": "green", "no_match": "red", "retake": "yellow"}
_PLACES = (
    (tr("top left"), tr("top right")),
    (tr("middle left"), tr("middle right")),
    (tr("bottom left"), tr("bottom right")),
)


@app.command(epilog="Example: magicfold table round.jpg --deck box.deck --overlay round.png")
def table(
    photo: Annotated[Path, typer.Argument(help="A photo of the folds, each beside its card.")],
    carpet: CarpetOption = None,
    deck: DeckOption = None,
    overlay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a PNG with each verdict drawn in.")
    ] = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge every fold in one photo, and say how many Djinn each needs.

    Exit 3 if a fold needs a second look or none is in view, else 1 if one is no match, else 0.
    """
    from magicfold.api import judging

    if overlay:
        refuse_existing(overlay, overwrite=overwrite)
    folds = judging.judge_table_photo(photo, judging.open_box(carpet, deck, data=data), data=data)
    if overlay:
        write_atomically(overlay, judging.overlay(photo, folds), overwrite=overwrite)
    if as_json:
        print_json(folds.to_json())
    else:
        echo(folds.reason)
        for number, fold in enumerate(folds, 1):
            _print_fold(number, fold)
    verdicts = {fold.verdict for fold in folds}
    if not verdicts or "retake" in verdicts:
        raise typer.Exit(ExitCode.RETAKE)
    raise typer.Exit(ExitCode.NO_MATCH if "no_match" in verdicts else ExitCode.SUCCESS)


def _print_fold(number: int, fold: Verdict) -> None:
    x, y = fold.center_xy or (0.5, 0.5)
    place = _PLACES[min(int(3 * y), 2)][x >= 0.5]
    title = typer.style(str(headline(fold)), fg=_COLORS[fold.verdict], bold=True)
    echo(f"{number}. {title} ({place})")
    face = fold.reading.face if fold.reading else None
    lines = (
        fold.card and tr("Card: {card}", card=fold.card),
        face and tr("The carpet shows: {face}", face=face),
        not fold.is_match and fold.reason,
    )
    for line in filter(None, lines):
        echo(f"   {line}")
