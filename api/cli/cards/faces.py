"""`magicfold faces`: list every face that a carpet can show."""

from collections.abc import Iterable

import typer

from magicfold.api import solving
from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, new_app
from magicfold.api.cli.output import note, print_json, print_table, solver_progress
from magicfold.api.library.carpets import open_layout
from magicfold.solver.face_list import ReachableFace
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
    print_faces(found)
    tucked = sum(one.folds is None for one in found)
    typer.echo(f"{counted(len(found), 'face')}, {tucked or 'none'} of them only by a tuck.")
    if found.notice:
        note(found.notice)


def print_faces(faces: Iterable[ReachableFace]) -> None:
    rows = [
        (
            "{}×{}".format(*one.shape),
            "tuck" if one.folds is None else one.folds,
            one.layers,
            one.face,
        )
        for one in faces
    ]
    print_table(("Shape", "Folds", "Layers", "Face"), rows)
