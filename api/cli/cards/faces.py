"""`magicfold faces`: list every face that a carpet can show."""

from collections.abc import Iterable

from magicfold.api import solving
from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, new_app
from magicfold.api.cli.output import echo, note, print_json, print_table, solver_progress
from magicfold.api.library.carpets import open_layout
from magicfold.solver.face_list import ReachableFace
from magicfold.words import tr, trc, trn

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
    count = trn("{count} face", "{count} faces", len(found))
    echo(
        tr("{faces}, {number} of them only by a tuck.", faces=count, number=tucked)
        if tucked
        else tr("{faces}, none of them only by a tuck.", faces=count)
    )
    if found.notice:
        note(found.notice)


def print_faces(faces: Iterable[ReachableFace]) -> None:
    rows = [
        (
            "{}×{}".format(*one.shape),
            tr("tuck") if one.folds is None else one.folds,
            one.layers,
            one.face,
        )
        for one in faces
    ]
    print_table((tr("Shape"), tr("Folds"), tr("Layers"), trc("what a fold shows", "Face")), rows)
