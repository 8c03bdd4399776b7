"""`magicfold cards`: make a deck, or scan or grade the cards that someone owns."""

from pathlib import Path
from typing import Annotated, Any

import typer

from magicfold.api import decks
from magicfold.api.cli.cards.daily import daily
from magicfold.api.cli.cards.scan import scan
from magicfold.api.cli.cards.use import use
from magicfold.api.cli.options import (
    ColumnOption,
    DataOption,
    EncodingOption,
    HeaderOption,
    JsonOption,
    LayoutOption,
    OverwriteOption,
    SheetOption,
    new_app,
)
from magicfold.api.cli.output import ExitCode, echo, note, print_json, print_table, progress
from magicfold.api.library.carpets import open_layout
from magicfold.card import Entry
from magicfold.deck import Deck, Kind, Level, SpellCard
from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Choices
from magicfold.files.storage import refuse_existing
from magicfold.solver.decks.order import LEVEL_NAMES
from magicfold.solver.decks.report import DeckReport
from magicfold.words import in_words, tr, trc, trn

OutOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Write the deck as a CSV file that you can edit and print."),
]

app = new_app()


@app.callback(
    invoke_without_command=True, epilog="Example: magicfold cards --seed 7 --out deck.csv"
)
def cards(
    context: typer.Context,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many cards. Left out: 24 basic and 20 advanced."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="Another seed deals another deck.")] = 0,
    basic: Annotated[bool, typer.Option("--basic", help="Only cards of full icons.")] = False,
    advanced: Annotated[
        bool, typer.Option("--advanced", help='Only cards with a lone color, symbol or "?".')
    ] = False,
    difficulty: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Only cards of this difficulty.")
    ] = None,
    icons: Annotated[
        int | None, typer.Option(metavar="N", help="Only cards with N entries, 1 to 4.")
    ] = None,
    mix: Annotated[
        str | None,
        typer.Option(metavar="EASY,MEDIUM,HARD", help="So many cards of each level."),
    ] = None,
    distinct: Annotated[bool, typer.Option("--distinct", help="No face meets two cards.")] = False,
    min_folds: Annotated[
        int | None, typer.Option(metavar="N", help="Only cards that take at least N folds.")
    ] = None,
    max_folds: Annotated[
        int | None, typer.Option(metavar="N", help="Only cards that N folds can solve.")
    ] = None,
    max_layers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Only cards whose solution is at most N layers thick."),
    ] = None,
    tucks: Annotated[bool, typer.Option("--tucks", help="Admit cards that need a tuck.")] = False,
    carpet: LayoutOption = None,
    out: OutOption = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a deck of spell cards that can all be folded, or `scan` or `check` your own."""
    if context.invoked_subcommand:
        if any(context.params.values()):
            raise MagicfoldError(
                tr(
                    'Put the options after "{invoked_subcommand}".',
                    invoked_subcommand=context.invoked_subcommand,
                ),
                code="usage",
            )
        return
    if out:
        refuse_existing(out, overwrite=overwrite)
    kind: Kind | None = None if basic == advanced else "basic" if basic else "advanced"
    with progress(tr("Dealing")):
        deck = decks.make_deck(
            carpet=open_layout(carpet, data=data),
            count=count,
            seed=seed,
            kind=kind,
            difficulty=difficulty,
            icons=icons,
            mix=mix,
            distinct=distinct,
            min_folds=min_folds,
            max_folds=max_folds,
            max_layers=max_layers,
            tucks=tucks,
        )
    _deliver(deck, out, overwrite=overwrite, as_json=as_json)


@app.command(epilog="Example: magicfold cards check my-cards.txt --carpet mine")
def check(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help='A .deck file, or text or a spreadsheet with a card a line: "red camel, ?; 2".',
        ),
    ],
    carpet: LayoutOption = None,
    column: ColumnOption = None,
    clouds_column: Annotated[
        str | None, typer.Option(metavar="COLUMN", help='The rewards\' column, or "none".')
    ] = None,
    header: HeaderOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    out: OutOption = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Grade each card in a file, and flag those that cannot be folded.

    Exits with 1 if any card is impossible.
    """
    choices = Choices(
        column=column or (),
        clouds_column=clouds_column,
        header=header,
        sheet=sheet,
        encoding=encoding,
    )
    with progress(tr("Grading")):
        layout = open_layout(carpet, data=data)
        deck, _ = decks.DeckFile.at(file, choices).read(layout)
    _deliver(deck, out, overwrite=overwrite, as_json=as_json)
    if not all(spell.solvable for spell in deck):
        raise typer.Exit(ExitCode.NO_MATCH)


@app.command(epilog="Example: magicfold cards report deck.csv")
def report(
    deck: Annotated[
        str | None,
        typer.Argument(
            metavar="[DECK]", help="A file or a saved name. Left out: 44 generated cards."
        ),
    ] = None,
    rewards: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the deck with its rewards taken from the times."),
    ] = None,
    carpet: LayoutOption = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Count what a deck asks for, list cards that overlap, and set people's times by the score."""
    from magicfold.api.deck_reports import deck_report

    with progress(tr("Counting")):
        found = deck_report(deck, carpet=carpet, data=data)
    if rewards:
        found.rewarded_by_time().save(rewards, overwrite=overwrite)
        note(tr("Wrote {path}", path=rewards))
    if as_json:
        print_json(found.to_json())
    else:
        _print_report(found)


app.command(epilog="Example: magicfold cards daily --carpet mine")(daily)
app.command(epilog="Example: magicfold cards scan box-1.jpg box-2.jpg --out box.deck")(scan)
app.command(epilog="Example: magicfold cards use box.deck")(use)


def _deliver(deck: Deck, out: Path | None, *, overwrite: bool, as_json: bool) -> None:
    if out:
        deck.save(out, overwrite=overwrite)
    if as_json:
        print_json(deck.to_json())
    else:
        _print(deck)
    for remark in (
        *deck.warnings,
        out and tr("Wrote {path}", path=out),
        not as_json and deck.notice,
    ):
        if remark:
            note(remark)


def _print(deck: Deck) -> None:
    headings = (
        tr("No."),
        tr("Card"),
        trc("basic or advanced", "Set"),
        tr("Difficulty"),
        tr("Folds"),
        tr("Reward"),
    )
    print_table(headings, [(number, *_row(spell)) for number, spell in enumerate(deck, start=1)])
    flagged = {number: spell for number, spell in enumerate(deck, start=1) if not spell.solvable}
    for number, spell in flagged.items():
        echo(tr("Card {number}: {reason}", number=number, reason=spell.reason))
    cards, solvable = trn("{count} card", "{count} cards", len(deck)), len(deck) - len(flagged)
    if not flagged:
        echo(tr("{cards}; all can be folded with no Djinn.", cards=cards))
    elif solvable:
        echo(tr("{cards}; {number} can be folded with no Djinn.", cards=cards, number=solvable))
    else:
        echo(tr("{cards}; none can be folded with no Djinn.", cards=cards))


def _row(spell: SpellCard) -> tuple[object, ...]:
    reward = trn("{count} cloud", "{count} clouds", spell.clouds)
    if spell.djinn:
        reward += " + " + tr("Djinn")
    kind = tr("advanced") if spell.advanced else tr("basic")
    if not spell.solvable:
        return spell.card, kind, tr("impossible"), "-", reward
    folds = tr("tuck") if spell.folds is None else spell.folds
    return spell.card, kind, spell.difficulty, folds, reward


def _print_report(found: DeckReport) -> None:
    spreads: dict[str, dict[Any, int]] = {
        tr("Colors asked"): {Entry(color): count for color, count in found.colors.items()},
        tr("Symbols asked"): {Entry(None, name): count for name, count in found.symbols.items()},
        tr("Entries on a card"): found.sizes,
        tr("Fewest folds"): {
            tr("tuck") if n is None else n: cards for n, cards in found.folds.items()
        },
        tr("Levels"): {LEVEL_NAMES[level]: count for level, count in found.levels.items()},
    }
    for heading, counts in spreads.items():
        if counts:
            echo(
                f"{heading}: " + ", ".join(f"{in_words(kind)} ({n})" for kind, n in counts.items())
            )
    echo(tr("Pairs of cards that one face meets: {count}.", count=found.overlap_count))
    cards = {number: spell.card for number, spell in enumerate(found.deck, start=1)}
    if pairs := [(cards[one.first], cards[one.second], one.face) for one in found.overlaps]:
        print_table((tr("Card"), tr("Card"), tr("Meets both")), pairs)
    if timed := [(cards[number], *rest) for number, *rest in found.timings]:
        times = trc("how many were taken", "Times")
        print_table((tr("Card"), tr("Difficulty"), times, tr("Median seconds")), timed)
    echo(found.remark)
