"""How commands print: results on standard output, notes and progress on standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import IntEnum
from typing import Any, NoReturn

import typer

from magicfold.layout import Layout
from magicfold.verdict import HEADINGS, Verdict
from magicfold.words import in_words, tr, translated


class ExitCode(IntEnum):
    SUCCESS = 0
    NO_MATCH = 1
    BAD_INPUT = 2
    RETAKE = 3
    FAULT = 70
    INTERRUPTED = 130


_VERDICTS = {
    "match": ("green", ExitCode.SUCCESS),
    "no_match": ("red", ExitCode.NO_MATCH),
    "retake": ("yellow", ExitCode.RETAKE),
}


def print_json(value: object) -> None:
    """One line of JSON, in ASCII so that no console's encoding can harm it."""
    typer.echo(json.dumps(translated(value)))


def echo(text: object = "", **options: Any) -> None:
    """A line in the language being spoken, with the options of `typer.secho`."""
    typer.secho(str(text), **options)


def note(text: str) -> None:
    """A remark or warning, kept out of the result."""
    echo(text, err=True, dim=True)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Columns of plain text, never wrapped or cut. Columns of numbers line up on the right."""
    from rich.cells import cell_len

    texts = [[str(in_words(value)) for value in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    numeric = [any(isinstance(row[i], int | float) for row in rows) for i in range(len(headings))]
    lines = []
    for row in texts:
        gaps = [" " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)]
        cells = zip(row, gaps, numeric, strict=True)
        lines.append("  ".join(gap + text if right else text + gap for text, gap, right in cells))
    typer.secho(lines[0].rstrip(), bold=True)
    if rows:
        typer.echo("\n".join(line.rstrip() for line in lines[1:]))


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Show a bar, or with no total a spinner, on a terminal. Call the result after each item."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    console = Console(stderr=True)
    on_terminal = sys.stdout.isatty()
    with Progress(*columns, console=console, transient=True, redirect_stdout=on_terminal) as bar:
        task = bar.add_task(escape(str(description)), total=total)
        yield lambda: bar.advance(task)


def solver_progress(layout: Layout) -> AbstractContextManager[object]:
    """A spinner for carpets so large that going through all their faces takes a while."""
    from magicfold.solver.folding.reach import is_small

    is_quick = is_small((layout.rows, layout.columns))
    return nullcontext() if is_quick else progress(tr("Listing the faces"))


def exit_with_verdict(verdict: Verdict, *, as_json: bool) -> NoReturn:
    """Print a verdict with its explanation and proof, and end with its exit code."""
    color, code = _VERDICTS[verdict.verdict]
    if as_json:
        print_json(verdict.to_json())
        raise typer.Exit(code)
    heading = str(HEADINGS[verdict.verdict])
    echo(f"{typer.style(heading, fg=color, bold=True)} {verdict.reason}")
    if verdict.face:
        echo(tr("The carpet shows: {face}", face=verdict.face))
    for pairing in verdict.pairings:
        echo(f"  {pairing}")
    if verdict.proof_note:
        echo(verdict.proof_note)
    if verdict.proof:
        for line in str(verdict.proof).splitlines():
            echo(f"  {line}")
    if verdict.notice:
        note(verdict.notice)
    raise typer.Exit(code)
