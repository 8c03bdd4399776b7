"""`magicfold judge`: a photo and a card to a verdict."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.options import (
    CarpetOption,
    DataOption,
    DeckOption,
    DjinnOption,
    JsonOption,
    OverwriteOption,
    new_app,
)
from magicfold.api.cli.output import echo, exit_with_verdict, note
from magicfold.errors import MagicfoldError
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.names import quoted
from magicfold.words import tr

app = new_app()


def _taps(typed: list[str]) -> dict[int, str]:
    taps = {}
    for tap in typed:
        position, _, icon = (part.strip() for part in tap.partition("="))
        if not (position.isdecimal() and len(position) < 4 and icon):
            message = tr(
                '{tap} is no tap. Give a cell number and an icon: "1=red camel".', tap=quoted(tap)
            )
            raise MagicfoldError(message, code="bad_tap")
        taps[int(position)] = icon
    return taps


@app.command(epilog='Example: magicfold judge fold.jpg --card "red camel, blue, moon, ?" --djinn 1')
def judge(
    photo: Annotated[Path, typer.Argument(help="A photo of the folded carpet.")],
    card: Annotated[
        str | None,
        typer.Option(
            "--card",
            metavar="CARD",
            help='The spell card, such as "red camel, blue, moon, ?", or its printed code. '
            "Left out: the card that lies beside the fold.",
        ),
    ] = None,
    carpet: CarpetOption = None,
    deck: DeckOption = None,
    learn: Annotated[
        bool,
        typer.Option("--learn", help="Teach the deck that the card in the photo is the --card."),
    ] = False,
    djinn: DjinnOption = 0,
    tap: Annotated[
        list[str] | None,
        typer.Option(
            metavar="N=ICON",
            help='Name an unclear cell yourself, as "1=red camel". Cells count from 0, row by row.',
        ),
    ] = None,
    overlay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a PNG of what the reader saw.")
    ] = None,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge a photo of a folded carpet. Exit 0 is a match, 1 no match, 3 a retake."""
    from magicfold.api import judging

    if overlay:
        refuse_existing(overlay, overwrite=overwrite)
    if learn and card is None:
        raise MagicfoldError(tr("To teach a card, name it with --card."), code="no_card")
    box = judging.open_box(carpet, deck, data=data, needs_deck=card is None or learn)
    verdict = judging.judge_photo(
        photo, card, box, djinn=djinn, taps=_taps(tap or []), find_card=learn, data=data
    )
    if learn:
        from magicfold.api.library.learning import learn_beside

        note(learn_beside(verdict, box, deck, data=data))
    if verdict.card_source and not as_json:
        echo(tr("The card in the photo: {card}", card=verdict.card))
    if overlay:
        write_atomically(overlay, judging.overlay(photo, verdict), overwrite=overwrite)
    exit_with_verdict(verdict, as_json=as_json)
