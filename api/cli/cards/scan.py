"""`magicfold cards scan`: learn the cards in the box from photos of them laid out."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from magicfold.api.cli.options import (
    CarpetOption,
    DataOption,
    EncodingOption,
    JsonOption,
    OverwriteOption,
    SheetOption,
)
from magicfold.api.cli.output import note, print_json, print_table, progress
from magicfold.api.decks import DeckFile
from magicfold.api.library import deck_refs, saved_decks
from magicfold.api.library.carpets import open_carpet
from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Choices
from magicfold.files.storage import refuse_existing
from magicfold.layout import Layout
from magicfold.solver.decks.deck_file import parse_deck
from magicfold.wording import counted

if TYPE_CHECKING:
    from magicfold.api.scanning import Scan

_LEAVE_OUT = "-"


def scan(
    photos: Annotated[
        list[str],
        typer.Argument(metavar="PHOTO...", help="The cards, face up and a little apart."),
    ],
    deck: Annotated[
        str | None,
        typer.Option(
            "--deck", metavar="DECK", help="A deck's file or saved name, to name cards and add to."
        ),
    ] = None,
    names: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A list of the cards in the photos' order, in place of the reading.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.deck", help="Write the deck with its pictures.")
    ] = None,
    save: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Save it under this name, as the deck in use."),
    ] = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    carpet: CarpetOption = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the cards in photos, row by row, and learn them. It asks about the doubtful ones."""
    from magicfold.api.scanning import scan_cards

    chosen = open_carpet(carpet, data=data)
    layout = chosen.layout
    if out:
        refuse_existing(out, overwrite=overwrite)
    if save is not None:
        with deck_refs.open_log(data) as log:
            saved_decks.refuse_existing(log, layout, save, overwrite=overwrite)
    known = None if deck is None else deck_refs.open_pictured(deck, layout, data=data)
    listing = DeckFile.at(names, Choices(sheet=sheet, encoding=encoding)) if names else None
    with progress("Scanning"):
        found = scan_cards(photos, carpet=chosen, deck=known, names=listing)
    keeps = out is not None or save is not None
    if not as_json:
        _print(found)
        if keeps and sys.stdin.isatty():
            found = _with_answers(found, layout)
    for warning in found.warnings:
        note(warning)
    if keeps and not any(seen.sure for seen in found.cards):
        raise MagicfoldError(
            "No card was read for sure, so no deck was written. Name them in a list with --names "
            "FILE, or scan them on the page.",
            code="no_sure_card",
        )
    if out:
        found.deck.save(out, overwrite=overwrite)
    if save is not None:
        with deck_refs.open_log(data) as log:
            save = saved_decks.save_deck(log, found.deck, save, overwrite=overwrite, use=True)
    if as_json:
        print_json(found.to_json() | {"file": out and str(out), "saved": save})
    _tell(found, out, save)


def _print(found: "Scan") -> None:
    rows = [
        (
            number,
            found.photos[seen.photo],
            seen.card or "-",
            seen.clouds or "-",
            "" if seen.sure else "doubtful",
        )
        for number, seen in enumerate(found.cards, start=1)
    ]
    print_table(("No.", "Photo", "Card", "Clouds", ""), rows)
    sure = sum(seen.sure for seen in found.cards)
    typer.echo(f"{counted(len(rows), 'card')}; {'all' if sure == len(rows) else sure} sure.")


def _with_answers(found: "Scan", layout: Layout) -> "Scan":
    doubtful = [(index, seen) for index, seen in enumerate(found.cards) if not seen.sure]
    if doubtful:
        typer.echo(
            'Look at each doubtful card. Enter takes the proposal, "red camel, ?; 2" names it and '
            f'its clouds, and "{_LEAVE_OUT}" leaves it out.'
        )
    for index, seen in doubtful:
        place = sum(other.photo == seen.photo for other in found.cards[: index + 1])
        typer.echo(f"Card {place} in {found.photos[seen.photo]}. {seen.doubt or ''}".strip())
        while (answer := typer.prompt("Card", default=str(seen.card or _LEAVE_OUT))) != _LEAVE_OUT:
            try:
                spell = parse_deck(answer, layout).cards[0]
            except MagicfoldError as error:
                note(error.message.removeprefix("Line 1 of the deck: "))
                continue
            found = found.named(index, spell.card, clouds=spell.clouds if ";" in answer else None)
            break
    return found


def _tell(found: "Scan", out: Path | None, saved: str | None) -> None:
    if not out and saved is None:
        note("Nothing was kept. Add --save NAME, or --out FILE.deck.")
        return
    doubtful = [str(number) for number, seen in enumerate(found.cards, start=1) if not seen.sure]
    if doubtful:
        note(f"Left out as doubtful: no. {', '.join(doubtful)}. Each is learned when tapped in.")
    unmet = {spell.card for spell in found.deck if spell.solvable is False}
    if impossible := [str(n) for n, seen in enumerate(found.cards, start=1) if seen.card in unmet]:
        note(f"No fold meets no. {', '.join(impossible)}. Check that each is named right.")
    cards = counted(len(found.deck), "card")
    if out:
        note(f"Wrote {out}, with {cards}.")
    if saved is not None:
        note(f'Saved "{saved}", with {cards}. It is now the deck in use.')
