"""`magicfold cards daily`: the card of the day."""

from typing import Annotated

import typer

from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption
from magicfold.api.cli.output import echo, note, print_json, progress
from magicfold.api.library.carpets import open_layout
from magicfold.own_layout import notice_for
from magicfold.words import in_words, tr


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
    with progress(tr("Dealing")):
        found = card_of_the_day(date, carpet=layout)
    if as_json:
        print_json(found.to_json())
        return
    echo(f"{found.date}: {in_words(found.card)}")
    echo(tr("The time to beat is {seconds} seconds.", seconds=found.seconds))
    echo(found.lesson if lesson else tr("Add --lesson to see how it is folded."))
    if notice := notice_for(layout):
        note(notice)
