"""The `magicfold` command: the table of commands, and the one error handler.

Each command is the typer `app` of the module with its name, which is imported only when it runs.
"""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from typing import Any

import typer

from magicfold.api.cli import language
from magicfold.api.cli.output import ExitCode, echo, print_json
from magicfold.errors import MagicfoldError
from magicfold.words import speaking, tr

COMMANDS = {
    "Judge a fold": {
        "demo": "See magicfold judge a few folds, with nothing to set up.",
        "judge": "Judge a photo of a folded carpet against a spell card.",
        "table": "Judge every fold in one photo of a table.",
        "check": "Judge a face that you type in, with no photo.",
        "read": "List the icons that show in photos.",
        "watch": "Judge folds live from a camera.",
        "carpet": "Enroll your carpet from a photo or design one, and keep saved ones.",
        "evaluate": "Measure the reader on your own labelled photos.",
    },
    "Solve and print": {
        "solve": "Show how to fold a card, or why it cannot be done.",
        "faces": "List every face that a carpet can show.",
        "cards": "Make a deck of solvable spell cards, or scan or grade your own.",
        "course": "List exercises that teach folding, from one fold upward.",
        "print": "Write PDFs of cards, carpets, the track and the tokens.",
    },
    "Play": {
        "serve": "Start the web page and the HTTP API.",
        "token": "Print the organizer's token, for scripts that call the API.",
        "event": "Run a tournament.",
        "season": "Add several events up to one table.",
        "play": "Play one of the four games in the terminal.",
        "simulate": "Let bots play many games.",
        "score": "Score a game of Fairy Tale.",
        "odds": "Work out the odds of a roll in Voodoo.",
    },
    "Get help": {
        "doctor": "Check the models, camera, data folder and extras.",
    },
}
COMMAND_NAMES = tuple(name for section in COMMANDS.values() for name in section)
_ROOMS = {
    "photo": ("demo", "judge", "table", "read", "watch", "carpet", "evaluate"),
    "cards": ("check", "solve", "faces", "cards", "course", "print"),
    "event": ("event", "season"),
    "games": ("play", "simulate", "score", "odds"),
}
_MODULES = {name: f"{room}.{name}" for room, names in _ROOMS.items() for name in names}


def main() -> None:
    """The entry point of the `magicfold` program."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            # A console that cannot show a name should still show the verdict.
            reconfigure(errors="backslashreplace")
    # A photo is too small to gain from these libraries' threads, whose waiting takes whole cores
    # from a server that reads several photos at once.
    for setting in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(setting, "1")
    # Imports make many objects and no garbage; collecting less often shortens every start.
    gc.set_threshold(50_000)
    code = run(None)
    gc.freeze()  # nor is a last collection worth the wait
    sys.exit(code)


def run(arguments: Sequence[str] | None) -> int:
    """Run one command line (the program's own, for None) and return its exit code."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    with ExitStack() as lasting:
        return _answer(words, lasting)


def _answer(words: list[str], lasting: ExitStack) -> int:
    try:
        lasting.enter_context(speaking(language.take_language(words)))
        return _dispatch(words)
    except typer.Abort:
        echo(tr("Stopped."), err=True)
        return ExitCode.INTERRUPTED
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    except Exception as error:
        refusal = _refusal(error)
        if refusal is None:
            # Python's own exit code for a crash is 1, which scripts would take for "no match".
            import traceback

            traceback.print_exc()
            return ExitCode.FAULT
        if "--json" in words:
            print_json({"error": {"code": refusal.code, "message": refusal.message}})
        echo(tr("Error: {message}", message=" ".join(str(refusal.message).splitlines())), err=True)
        return ExitCode.BAD_INPUT


def command_app(name: str) -> typer.Typer:
    """The typer app of one command."""
    app: typer.Typer = import_module(f"magicfold.api.cli.{_MODULES.get(name, name)}").app
    return app


def _dispatch(words: list[str]) -> int:
    if words and words[0] in COMMAND_NAMES:
        app, program, words = command_app(words[0]), f"magicfold {words[0]}", words[1:]
    else:
        app, program, words = _overview(), "magicfold", words or ["--help"]
    if os.name == "nt":
        words = [path for word in words for path in _expanded(word)]
    command = typer.main.get_command(app)
    _hide_flag_types(command)
    code = command.main(words, program, standalone_mode=False, help_option_names=["--help", "-h"])
    return code if isinstance(code, int) else ExitCode.SUCCESS


def _hide_flag_types(command: Any) -> None:
    """typer's help shows `<bool>` beside a flag, as if it took a value."""
    for parameter in command.params:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _hide_flag_types(subcommand)


def _expanded(word: str) -> list[str]:
    """Windows shells leave `*.jpg` to the program. A "?" is left alone, since cards use it."""
    from glob import glob

    return (sorted(glob(word)) if "*" in word else []) or [word]  # noqa: PTH207


def _overview() -> typer.Typer:
    """The list of commands, for `--help`, `--version` and mistyped names."""
    app = typer.Typer(add_completion=False)

    @app.callback(epilog="Example: magicfold demo")
    def overview(
        version: bool = typer.Option(
            False, "--version", is_eager=True, callback=_show_version, help="Show the version."
        ),
        code: str | None = typer.Option(None, language.OPTION, metavar="CODE", help=language.HELP),
    ) -> None:
        """A referee for the board game Magic Fold. Add --help to a command to learn more."""

    for section, commands in COMMANDS.items():
        for name, summary in commands.items():
            app.command(name, help=summary, rich_help_panel=section)(_misplaced)
    return app


def _misplaced() -> None:
    raise MagicfoldError(tr("The command's name must come first."), code="usage")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"magicfold {version('magicfold')}")
        raise typer.Exit


def _refusal(error: Exception) -> MagicfoldError | None:
    """The error as one line for the user, or None if it is a fault of the program."""
    if isinstance(error, MagicfoldError):
        return error
    if isinstance(error, typer.TyperException):
        context = getattr(error, "ctx", None)
        advice = " " + tr("Try: {command} --help", command=context.command_path) if context else ""
        message = getattr(error, "format_message", error.__str__)()
        return MagicfoldError((message or tr("A command is needed.")) + advice, code="usage")
    if isinstance(error, ImportError):
        from magicfold.system_libraries import explain_import_error

        return explain_import_error(error)
    if isinstance(error, OSError) and error.strerror:
        place = f": {error.filename}" if error.filename else ""
        return MagicfoldError(f"{error.strerror}{place}.", code="system_error")
    return None
