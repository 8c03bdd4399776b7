"""`magicfold read`: the icons that show in each of some photos."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.options import CarpetOption, DataOption, JsonOption, OverwriteOption, new_app
from magicfold.api.cli.output import ExitCode, echo, print_json, progress
from magicfold.errors import MagicfoldError
from magicfold.files.storage import write_atomically
from magicfold.words import tr

app = new_app()


@app.command(epilog="Example: magicfold read fold1.jpg fold2.jpg --carpet mine.carpet")
def read(
    photos: Annotated[list[str], typer.Argument(help="Photos of folded carpets.")],
    carpet: CarpetOption = None,
    overlays: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a PNG of what the reader saw in each photo."),
    ] = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the icons in photos, a line for each. Exit 2 on any error, else 3 on any retake."""
    from magicfold.api import judging
    from magicfold.api.library.carpets import open_carpet

    chosen = open_carpet(carpet, data=data)
    statuses = set()
    with progress(tr("Reading"), len(photos)) as advance:
        for number, photo in enumerate(photos, 1):
            try:
                reading = judging.read(photo, carpet=chosen)
                if overlays:
                    picture = overlays / f"{number:03}-{Path(photo).stem}.png"
                    write_atomically(picture, judging.overlay(photo, reading), overwrite=overwrite)
                result, line = reading.to_json(), str(reading)
            except MagicfoldError as error:
                result = {
                    "status": "error",
                    "reason_code": error.code,
                    "reason": error.message,
                    "cells": [],
                }
                line = tr("Error: {message}", message=error.message)
            statuses.add(result["status"])
            if as_json:
                print_json({"photo": photo} | result)
            else:
                echo(f"{photo}: {line}")
            advance()
    if "error" in statuses:
        raise typer.Exit(ExitCode.BAD_INPUT)
    raise typer.Exit(ExitCode.RETAKE if "retake" in statuses else ExitCode.SUCCESS)
