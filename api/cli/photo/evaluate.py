"""`magicfold evaluate`: the reader's score on a user's own labelled photos."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.fresh_folder import fresh_folder
from magicfold.api.cli.options import DataOption, JsonOption, OverwriteOption, new_app
from magicfold.api.cli.output import ExitCode, echo, print_json, print_table, progress
from magicfold.words import tr

app = new_app()


@app.command(epilog="Example: magicfold evaluate my-photos --carpet mine.carpet")
def evaluate(
    folder: Annotated[Path, typer.Argument(help="A folder of photos, with their labels.jsonl.")],
    carpet: Annotated[
        str | None,
        typer.Option(
            "--carpet",
            metavar="CARPET",
            help="An enrolled carpet's file or saved name, for all the photos. "
            "Left out: the carpet that each label names, else your default.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="For a picture of each failure. Left out: a new folder, magicfold-failures.",
        ),
    ] = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score the reader on your own labelled photos, with a picture of each failure.

    labels.jsonl has a line for each photo: {"photo": "1.jpg", "face": "red camel, blue lamp"},
    or where no legal face shows, {"photo": "2.jpg", "expect": "retake"}.
    """
    from magicfold.api.evaluating import LabelledPhotos
    from magicfold.vision.evaluate.scoring import OUTCOMES, Evaluation

    with progress(tr("Preparing the carpets")):
        photos = LabelledPhotos(folder, carpet=carpet, data=data)
    pictures, trials = out or fresh_folder("magicfold-failures"), []
    with progress(tr("Reading the photos"), len(photos.labels)) as advance:
        for trial in photos.trials(pictures, overwrite=overwrite):
            trials.append(trial)
            advance()
    result = Evaluation(tuple(trials))
    if as_json:
        print_json(result.to_json())
    else:
        for failure in result.failures:
            echo(f"{failure.outcome}: {failure.label.photo}: {failure.detail}")
        print_table(
            ["", *OUTCOMES], [[name, *row.values()] for name, row in result.groups().items()]
        )
        echo(result)
        if any(failure.picture for failure in result.failures):
            echo(tr("A picture of each failure is in {pictures}", pictures=pictures))
    raise typer.Exit(ExitCode.BAD_INPUT if result.errors else ExitCode.SUCCESS)
