"""`magicfold cards daily`: the card of the day."""

from typing import Annotated

import typer

from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption
from magicfold.api.cli.output import note, print_json, progress
from magicfold.api.library.carpets import open_layout
from magicfold.own_layout import notice_for


def daily(
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Left out: today, on this computer.")
    ] = None,
    lesson: Annotated[bool, typer.Option("--lesson", help="Show how to fold it.")] = False,
    carpet: LayoutOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the card of the day and its time to beat, the same for everybody with this carpet."""
    from magicfold.api.deck_reports import card_of_the_day

    layout = open_layout(carpet, data=data)
    with progress("Dealing"):
        found = card_of_the_day(date, carpet=layout)
    if as_json:
        print_json(found.to_json())
        return
    typer.echo(f"{found.date}: {found.card}")
    typer.echo(f"The time to beat is {found.seconds} seconds.")
    typer.echo(found.lesson if lesson else "Add --lesson to see how it is folded.")
    if notice := notice_for(layout):
        note(notice)
