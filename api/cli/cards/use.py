"""`magicfold cards use`: the saved decks, and which of them is in use."""

import os
from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.options import DataOption, JsonOption, LayoutOption, OverwriteOption
from magicfold.api.cli.output import echo, note, print_json, print_table
from magicfold.api.decks import load_deck
from magicfold.api.library import deck_refs, saved_decks
from magicfold.api.library.carpets import open_layout
from magicfold.errors import MagicfoldError
from magicfold.words import tr


def use(
    deck: Annotated[
        str | None,
        typer.Argument(metavar="[DECK]", help="A saved name, or a file to save under its name."),
    ] = None,
    none: Annotated[bool, typer.Option("--none", help="Use no deck.")] = False,
    carpet: LayoutOption = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Choose the deck by which cards are known in a photo, and list the saved decks."""
    if deck is not None and none:
        raise MagicfoldError(tr("Name a deck, or give --none, but not both."), code="usage")
    layout = open_layout(carpet, data=data)
    with deck_refs.open_log(data) as log:
        if deck and os.path.isfile(deck):  # noqa: PTH113 (pathlib raises on a very long name)
            opened = load_deck(deck, carpet=layout)
            saved_decks.save_deck(log, opened, Path(deck).stem, overwrite=overwrite, use=True)
            for warning in opened.warnings:
                note(warning)
        elif deck or none:
            saved_decks.use_deck(log, layout, deck)
        counts, in_use = saved_decks.saved_decks(log, layout), saved_decks.name_in_use(log, layout)
    if as_json:
        decks = [{"name": name, "cards": count} for name, count in counts.items()]
        print_json({"decks": decks, "in_use": in_use})
    elif counts:
        rows = [
            (name, count, tr("in use") if name == in_use else "") for name, count in counts.items()
        ]
        print_table((tr("Deck"), tr("Cards"), ""), rows)
    else:
        echo(tr("No deck is saved for this carpet. Add one with: magicfold cards scan --save"))
