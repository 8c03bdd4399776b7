"""`magicfold doctor`: check the installation."""

from typing import Annotated

import typer

from magicfold.api.cli.checkup import checkup
from magicfold.api.cli.options import DataOption, JsonOption, new_app
from magicfold.api.cli.output import echo, print_json, progress
from magicfold.words import tr, trc, trn

_STATUSES = {
    "ok": (trc("check", "ok"), "green"),
    "note": (trc("check", "note"), "yellow"),
    "problem": (trc("check", "problem"), "red"),
}

app = new_app()


@app.command(epilog="Example: magicfold doctor --no-camera")
def doctor(
    camera: Annotated[int, typer.Option(metavar="N", help="The camera to try.")] = 0,
    no_camera: Annotated[bool, typer.Option("--no-camera", help="Open no camera.")] = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check the models, camera, data folder and extras, and say how to mend what is wrong.

    Exits with 1 on a problem. A missing camera or extra is only a note.
    """
    with progress(tr("Checking")):
        findings = checkup(data=data, camera=None if no_camera else camera)
    problems = sum(finding.status == "problem" for finding in findings)
    if as_json:
        print_json({"ok": not problems, "checks": [vars(finding) for finding in findings]})
    else:
        for finding in findings:
            word, color = _STATUSES[finding.status]
            status = typer.style(f"{word:<8}", fg=color)
            echo(f"{status} {finding.name:<11} {finding.detail}")
        echo(
            trn("Found {count} problem.", "Found {count} problems.", problems)
            if problems
            else tr("Ready to use.")
        )
    raise typer.Exit(1 if problems else 0)
