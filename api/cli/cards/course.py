"""`magicfold course`: exercises that teach folding, from one fold upward."""

from magicfold.api import solving
from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, new_app
from magicfold.api.cli.output import echo, note, print_json, print_table, solver_progress
from magicfold.api.library.carpets import open_layout
from magicfold.words import tr, trc

app = new_app()


@app.command(epilog="Example: magicfold course --carpet mine")
def course(
    carpet: LayoutOption = None, data: DataOption = None, as_json: JsonOption = False
) -> None:
    """List a course for children: from one fold upward, with one new idea in each exercise."""
    layout = open_layout(carpet, data=data)
    with solver_progress(layout):
        found = solving.make_course(carpet=layout)
    if as_json:
        print_json(found.to_json())
        return
    rows = [
        (one.number, one.title, one.lesson.folds or tr("tuck"), one.card or one.face)
        for one in found
    ]
    print_table((tr("No."), tr("Idea"), tr("Folds"), trc("what to fold", "Show")), rows)
    echo(tr("`magicfold print course` makes worksheets of these, with an answer key."))
    if found.notice:
        note(found.notice)
