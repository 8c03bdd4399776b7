"""`magicfold watch`: verdicts from a camera or a video file."""

import contextlib
from typing import Annotated

import typer

from magicfold.api.cli.options import (
    CarpetOption,
    DataOption,
    DeckOption,
    DjinnOption,
    JsonOption,
    new_app,
)
from magicfold.api.cli.output import ExitCode, echo, note, print_json
from magicfold.verdict import Verdict
from magicfold.words import sentences, tr

app = new_app()

_ADVICE_SECONDS = 0.7  # a state that passes more quickly is not worth a line


@app.command(epilog='Example: magicfold watch --card "red camel, blue, moon, ?" --show')
def watch(
    source: Annotated[str, typer.Argument(help="A video file, or a camera's number.")] = "0",
    card: Annotated[
        str | None,
        typer.Option(
            "--card",
            metavar="CARD",
            help="The spell card, or its code. Left out: the card beside the fold.",
        ),
    ] = None,
    carpet: CarpetOption = None,
    deck: DeckOption = None,
    djinn: DjinnOption = 0,
    hold: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long a fold must lie still.")
    ] = 0.6,
    once: Annotated[bool, typer.Option("--once", help="Stop at the first verdict.")] = False,
    show: Annotated[
        bool, typer.Option("--show", help="Show the camera's view in a window.")
    ] = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Call a verdict for each fold, once hands are off and it lies still. Stop with Ctrl+C.

    The exit code is the last verdict's: 0 a match, 1 no match, 3 none was called.
    """
    from magicfold.api.judging import open_box
    from magicfold.api.watching import watch_box
    from magicfold.own_layout import notice_for

    box = open_box(carpet, deck, data=data, needs_deck=card is None)
    stream = int(source) if source.isdecimal() and len(source) < 4 else source
    last: Verdict | None = None
    status, since, told, sighting = "", 0.0, "", None
    with contextlib.suppress(KeyboardInterrupt):
        for sighting in watch_box(stream, card, box, djinn=djinn, hold=hold, show=show):
            if not status and not as_json:
                note(tr("Watching. Stop with Ctrl+C."))
            if sighting.status != status:
                status, since = sighting.status, sighting.seconds
            if sighting.verdict:
                last, told = sighting.verdict, status
                _announce(last, sighting.seconds, as_json)
                if once:
                    break
            elif status not in (told, "called") and sighting.seconds - since >= _ADVICE_SECONDS:
                told = status
                note(f"{_clock(sighting.seconds)}  {sighting.advice}")
    if last is None:
        reason: str = tr("No fold lay still and clear for long enough.")
        code = "not_still" if status in ("", "holding") else status
        if sighting and code != "not_still":
            reason = sentences(reason, sighting.advice)
        if as_json:
            print_json(Verdict("retake", 0, reason, code).to_json())
        else:
            echo(tr("No verdict. {reason}", reason=reason))
        raise typer.Exit(ExitCode.RETAKE)
    if not as_json and (notice := notice_for(box.carpet.layout)):
        note(notice)
    raise typer.Exit(ExitCode.SUCCESS if last.is_match else ExitCode.NO_MATCH)


def _announce(verdict: Verdict, seconds: float, as_json: bool) -> None:
    if as_json:
        print_json({**verdict.to_json(), "seconds": round(seconds, 2)})
        return
    echo(f"{_clock(seconds)}  {verdict}", fg="green" if verdict.is_match else "red", bold=True)
    echo(" " * 8 + tr("Card: {card}", card=verdict.card))
    if verdict.face:
        echo(" " * 8 + tr("The carpet shows: {face}", face=verdict.face))


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
