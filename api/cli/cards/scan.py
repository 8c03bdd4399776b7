"""`magicfold cards scan`: learn the cards in the box from photos of them laid out."""

import re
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
from magicfold.api.cli.output import echo, note, print_json, print_table, progress
from magicfold.api.decks import DeckFile
from magicfold.api.library import deck_refs, saved_decks
from magicfold.api.library.carpets import open_carpet
from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Choices
from magicfold.files.storage import refuse_existing
from magicfold.layout import Layout
from magicfold.solver.decks.deck_file import parse_deck
from magicfold.words import in_words, sentences, tr, trn

if TYPE_CHECKING:
    from magicfold.api.scanning import Scan
    from magicfold.vision.cards.reading import Question

_PASS, _ALL_RIGHT = "-", "ok"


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
    with progress(tr("Reading the cards")):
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
            tr(
                "No card was read for sure, so no deck was written. Name them in a list with "
                "--names FILE, or scan them on the page."
            ),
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
            in_words(seen.card) if seen.card else "-",
            seen.clouds or "-",
            "" if seen.sure else tr("doubtful"),
        )
        for number, seen in enumerate(found.cards, start=1)
    ]
    print_table((tr("No."), tr("Photo"), tr("Card"), tr("Clouds"), ""), rows)
    if (sure := sum(seen.sure for seen in found.cards)) == len(rows):
        echo(trn("{count} card; all sure.", "{count} cards; all sure.", len(rows)))
    else:
        echo(trn("{count} card; {sure} sure.", "{count} cards; {sure} sure.", len(rows), sure=sure))


def _with_answers(found: "Scan", layout: Layout) -> "Scan":
    if found.questions:
        echo(tr('Enter takes the proposal, "-" passes, and "/ 4 9" after it sets those apart.'))
    passed: set[tuple[object, ...]] = set()
    while waiting := [q for q in found.questions if (q.about, q.cards, q.places) not in passed]:
        question = waiting[0]
        proposal = question.proposal or (_ALL_RIGHT if question.about == "card" else "")
        proposal = proposal if found.cards[question.cards[0]].card or question.proposal else ""
        echo(_asking(found, question))
        typed = typer.prompt(">", default=proposal or _PASS, prompt_suffix=" ")
        answer, _, numbers = (part.strip() for part in typed.partition("/"))
        if answer == _PASS:
            passed.add((question.about, question.cards, question.places))
            continue
        but = [int(number) - 1 for number in re.findall(r"\d+", numbers)]
        try:
            if question.about == "card" and answer not in ("", _ALL_RIGHT):
                spell = parse_deck(answer, layout).cards[0]
                clouds = spell.clouds if ";" in answer else None
                found = found.named(question.cards[0], spell.card, clouds=clouds)
            else:
                said = None if answer in ("", _ALL_RIGHT) else answer
                found = found.answered(question, said, but=but)
        except MagicfoldError as error:
            note(error.message)
    return found


def _asking(found: "Scan", question: "Question") -> str:
    numbers, first = ", ".join(str(n + 1) for n in question.cards), found.cards[question.cards[0]]
    if question.about == "clouds":
        return tr("How many clouds are on no. {numbers}?", numbers=numbers)
    if question.about == "entry":
        places = zip(question.cards, question.places, strict=True)
        return tr(
            "What is the entry at these places (card.entry)? {places}",
            places=", ".join(f"{number + 1}.{place + 1}" for number, place in places),
        )
    if len(question.cards) > 1:
        read = "; ".join(f"{n + 1}: {in_words(found.cards[n].card)}" for n in question.cards)
        return tr("No fold shows these cards. Are they read right? {cards}", cards=read)
    asked = tr('Which card is no. {number}? Type it as "red camel, ?; 2".', number=numbers)
    return sentences(first.doubt, asked)


def _tell(found: "Scan", out: Path | None, saved: str | None) -> None:
    if not out and saved is None:
        note(tr("Nothing was kept. Add --save NAME, or --out FILE.deck."))
        return
    cards = list(enumerate(found.cards, start=1))
    for number, seen in cards:
        if seen.flaw and not seen.sure:
            note(tr("No. {number}: {doubt}", number=number, doubt=seen.flaw))
    if numbers := ", ".join(str(n) for n, seen in cards if not seen.sure):
        note(tr("Left out as doubtful: no. {numbers}. Name them in play.", numbers=numbers))
    if numbers := ", ".join(str(n) for n, seen in cards if seen.sure and not seen.clouds):
        note(tr("The clouds of no. {numbers} are asked for in play.", numbers=numbers))
    unmet = {spell.card for spell in found.deck if spell.solvable is False}
    if numbers := ", ".join(str(n) for n, seen in cards if seen.card in unmet):
        note(tr("No fold meets no. {numbers}. Check that each is named right.", numbers=numbers))
    size = trn("{count} card", "{count} cards", len(found.deck))
    if out:
        note(tr("Wrote {out}, with {cards}.", out=str(out), cards=size))
    if saved is not None:
        note(tr('Saved "{name}", with {cards}. It is now the deck in use.', name=saved, cards=size))
