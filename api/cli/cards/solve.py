"""`magicfold solve`: how to fold a card, in words and pictures."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from magicfold.api import solving
from magicfold.api.cli.cards.faces import print_faces
from magicfold.api.cli.options import (
    CardOption,
    DataOption,
    DjinnOption,
    JsonOption,
    LayoutOption,
    OverwriteOption,
    new_app,
)
from magicfold.api.cli.output import ExitCode, echo, note, print_json
from magicfold.api.library.carpets import CarpetRef, open_carpet_or_layout, open_layout
from magicfold.errors import MagicfoldError
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.fold import Lesson
from magicfold.layout import Layout
from magicfold.solver.solution import Solution
from magicfold.words import in_words, tr

Format = Literal["svg", "png"]

_FORMATS: dict[str, Format] = {".svg": "svg", ".png": "png"}

app = new_app()


@app.command(epilog='Example: magicfold solve --card "red camel, blue, moon, ?" --picture how.png')
def solve(
    card: CardOption,
    djinn: DjinnOption = 0,
    carpet: LayoutOption = None,
    hint: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Print only the first N steps.")
    ] = None,
    faces: Annotated[bool, typer.Option("--faces", help="List every face that meets it.")] = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw all steps in one .svg or .png file.")
    ] = None,
    pictures: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Draw each step as an SVG and a PNG in this folder."),
    ] = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show how to match a card with the fewest Djinn and folds, or why it cannot be done.

    Exits with 0 if it can be done, and 1 if not.
    """
    if picture and picture.suffix.lower() not in _FORMATS:
        raise MagicfoldError(
            tr("{picture} must end in .svg or .png.", picture=picture), code="bad_format"
        )
    layout = open_layout(carpet, data=data)
    solution = solving.solve(card, carpet=layout, djinn=djinn)
    files = {}
    if solution.lesson and (picture or pictures):
        art = open_carpet_or_layout(carpet, data=data)
        files = _drawings(solution.lesson, in_words(solution.card), art, picture, pictures)
    for path in files:
        refuse_existing(path, overwrite=overwrite)
    for path, content in files.items():
        write_atomically(path, content, overwrite=overwrite)
    if as_json:
        print_json(solution.to_json())
    else:
        _print(solution, hint)
        if faces and solution.faces:
            print_faces(solution.faces)
    for place in filter(None, (picture, pictures)):
        note(
            tr("Wrote {path}", path=place)
            if files
            else tr("There is nothing to draw, so {place} was not written.", place=place)
        )
    raise typer.Exit(ExitCode.SUCCESS if solution.solvable else ExitCode.NO_MATCH)


def _print(solution: Solution, hint: int | None) -> None:
    if hint and hint < len(solution.steps):
        echo(solution.reason)
        echo("\n".join(str(solution.lesson).splitlines()[: hint + 1]))
        echo(tr("For the next step, use --hint {hint}.", hint=hint + 1))
    else:
        echo(solution)
    if solution.notice:
        note(solution.notice)


def _drawings(
    lesson: Lesson, title: str, carpet: CarpetRef | Layout, sheet: Path | None, folder: Path | None
) -> dict[Path, bytes]:
    from magicfold.api.pictures import lesson_picture, lesson_pictures

    files = {}
    if sheet:
        files[sheet] = lesson_picture(
            lesson, carpet, format=_FORMATS[sheet.suffix.lower()], title=title
        )
    if folder:
        names = [*(f"step-{number}" for number in range(1, len(lesson.steps) + 1)), "result"]
        for suffix, file_format in _FORMATS.items():
            drawn = lesson_pictures(lesson, carpet, format=file_format)
            files |= {
                folder / (name + suffix): data for name, data in zip(names, drawn, strict=True)
            }
    return files
