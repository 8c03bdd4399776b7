"""`magicfold event set`: change an event's name and settings."""

import re
from typing import Annotated

import typer

from magicfold.api.cli.event import output as show
from magicfold.api.cli.event.options import (
    EventId,
    organizing,
)
from magicfold.api.cli.options import DataOption, new_app
from magicfold.errors import MagicfoldError
from magicfold.tournament.settings import BALANCED_POINTS
from magicfold.words import tr

app = new_app()

_POINTS_BY_SIZE = {4: "points", 3: "points_for_3", 2: "points_for_2"}


@app.command("set", epilog="Example: magicfold event set spring-cup --points balanced --keep-apart")
def change_settings(
    event: EventId,
    name: Annotated[str | None, typer.Option(help="The event's name.")] = None,
    points: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LIST",
            help='"balanced", or such as 5,3,2,1 for a table of as many players. May be repeated.',
        ),
    ] = None,
    keep_apart: Annotated[
        bool | None, typer.Option("--keep-apart/--no-keep-apart", help="Part clubs and families.")
    ] = None,
    tables: Annotated[
        int | None, typer.Option(metavar="N", help="Tables in the hall; 0 for as many as needed.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Change the settings that are named, and no others."""
    changes: dict[str, object] = {}
    for text in points or ():
        changes |= _points(text)
    if keep_apart is not None:
        changes["keep_apart"] = keep_apart
    if tables is not None:
        changes["tables"] = tables or None
    if name is None and not changes:
        raise MagicfoldError(tr("Name a setting to change. --help lists them."), code="bad_setting")
    with organizing(event, data) as actor:
        show.receipt(actor, actor.change(name=name, **changes))


def _points(text: str) -> dict[str, tuple[int, ...]]:
    if text.strip().casefold() == "balanced":
        return BALANCED_POINTS
    numbers = re.split(r"[\s,;/]+", text.strip())
    if len(numbers) not in _POINTS_BY_SIZE or not all(re.fullmatch(r"\d{1,9}", n) for n in numbers):
        message = tr('--points takes "balanced", or 2 to 4 whole numbers such as 5,3,2,1.')
        raise MagicfoldError(message, code="bad_setting")
    return {_POINTS_BY_SIZE[len(numbers)]: tuple(map(int, numbers))}
