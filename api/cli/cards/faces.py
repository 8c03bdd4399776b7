"""`magicfold faces`: list every face that a carpet can show."""

import typer

from magicfold.api import solving
from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, new_app
from magicfold.api.cli.output import note, print_json, print_table, solver_progress
from magicfold.api.library.carpets import open_layout
from magicfold.wording import counted

app = new_app()


@app.command(epilog="Example: magicfold faces --carpet layout.txt --json")
def faces(
    carpet: LayoutOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """List every face that a carpet can show, with the fewest plain folds for each."""
    layout = open_layout(carpet, data=data)
    with solver_progress(layout):
        found = solving.faces(carpet=layout)
    if as_json:
        print_json(found.to_json())
        return
    rows = [
        (
            "{}×{}".format(*one.shape),
            "tuck" if one.folds is None else one.folds,
            one.layers,
            one.face,
        )
        for one in found
    ]
    print_table(("Shape", "Folds", "Layers", "Face"), rows)
    tucked = sum(one.folds is None for one in found)
    typer.echo(f"{counted(len(found), 'face')}, {tucked or 'none'} of them only by a tuck.")
    if found.notice:
        note(found.notice)
