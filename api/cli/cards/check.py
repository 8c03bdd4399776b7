"""`magicfold check`: judge a typed face."""

from typing import Annotated

import typer

from magicfold.api import solving
from magicfold.api.cli.options import (
    CardOption,
    DataOption,
    DjinnOption,
    JsonOption,
    LayoutOption,
    new_app,
)
from magicfold.api.cli.output import exit_with_verdict
from magicfold.api.library.carpets import open_layout

app = new_app()


@app.command(epilog='Example: magicfold check "red camel, blue lamp" --card "red, moon" --djinn 1')
def check(
    face: Annotated[
        str,
        typer.Argument(
            metavar="FACE", help='The icons that show, with "," between cells and "/" between rows.'
        ),
    ],
    card: CardOption,
    djinn: DjinnOption = 0,
    carpet: LayoutOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge a face that you type in, by the match rule alone.

    Exits with 0 for a match and 1 for a miss, whether or not the carpet can show that face.
    """
    layout = open_layout(carpet, data=data)
    verdict = solving.check(face, card, carpet=layout, djinn=djinn)
    exit_with_verdict(verdict, as_json=as_json)
