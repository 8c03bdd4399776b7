"""`magicfold demo`: the whole job, with nothing to set up."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.fresh_folder import fresh_folder
from magicfold.api.cli.options import JsonOption, OverwriteOption, new_app
from magicfold.api.cli.output import echo, exit_with_verdict, note, print_json, progress
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.words import tr

app = new_app()

_NEXT_STEPS = (
    ("magicfold serve", tr("judge from a web page, with a camera or by tapping")),
    ("magicfold print", tr("print this carpet, its cards and the track, and play")),
    ("magicfold carpet enroll --help", tr("use the carpet from your own box")),
)


@app.command(epilog="Example: magicfold demo --out demo")
def demo(
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder for the photos and verdicts. Left out: a new one, magicfold-demo.",
        ),
    ] = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """Render three photos of our own carpet, judge them, and save the pictures."""
    with progress(tr("Folding, photographing and judging")):
        from magicfold.api.cli.photo.demo_folds import examples

        judged = list(examples())
    folder = out or fresh_folder("magicfold-demo")
    paths = [
        (folder / f"fold-{n}.jpg", folder / f"verdict-{n}.png") for n in range(1, len(judged) + 1)
    ]
    for photo, overlay in paths:
        refuse_existing(photo, overwrite=overwrite)
        refuse_existing(overlay, overwrite=overwrite)
    for example, (photo, overlay) in zip(judged, paths, strict=True):
        write_atomically(photo, example.photo, overwrite=overwrite)
        write_atomically(overlay, example.overlay, overwrite=overwrite)
    if as_json:
        folds = [
            {
                "photo": str(photo),
                "overlay": str(overlay),
                "djinn": example.djinn,
                **example.verdict.to_json(),
            }
            for example, (photo, overlay) in zip(judged, paths, strict=True)
        ]
        print_json({"folds": folds})
        return
    echo(tr("These photos are rendered, not real. Each is judged from its pixels alone."))
    for example, (photo, overlay) in zip(judged, paths, strict=True):
        echo(f"\n{example.title}", bold=True)
        name = f'"{photo}"' if " " in str(photo) else photo
        held = f" --djinn {example.djinn}" if example.djinn else ""
        echo(
            f'$ magicfold judge {name} --carpet magicfold --card "{example.card}"{held}', fg="cyan"
        )
        with suppress(typer.Exit):
            exit_with_verdict(replace(example.verdict, notice=None), as_json=False)
        echo(tr("See what the judge saw: {overlay}", overlay=overlay))
    echo("\n" + tr("Next:"))
    for command, purpose in _NEXT_STEPS:
        echo(f"  {command}     {purpose}")
    if notice := judged[0].verdict.notice:
        note(notice)
