"""Pins the public Python names and every command's flags, since users' scripts rely on them.

After adding to them on purpose, run `python tests/test_public_surface.py` and commit the result.
A line that changes or goes from public_surface.txt breaks someone's script.
"""

import dataclasses
import inspect
from functools import cached_property
from pathlib import Path

import typer

import magicfold
from magicfold.api.cli.main import COMMAND_NAMES, command_app

PINNED = Path(__file__).with_name("public_surface.txt")


def every_command():
    """Each command and subcommand, by the words that run it."""
    pending = [(f"magicfold {n}", typer.main.get_command(command_app(n))) for n in COMMAND_NAMES]
    commands = {}
    while pending:
        words, command = pending.pop()
        commands[words] = command
        pending += [(f"{words} {n}", sub) for n, sub in getattr(command, "commands", {}).items()]
    return dict(sorted(commands.items()))


def flags_of(command):
    options = [param for param in command.params if param.param_type_name == "option"]
    return sorted(flag for option in options for flag in (*option.opts, *option.secondary_opts))


def signature(function):
    """Names, kinds and simple defaults. Annotations are left out: they may be reworded freely."""

    def bare(parameter):
        is_simple = isinstance(parameter.default, int | float | str | tuple | type | None)
        default = parameter.default if is_simple else ...
        return parameter.replace(annotation=parameter.empty, default=default)

    return inspect.Signature([bare(p) for p in inspect.signature(function).parameters.values()])


def python_lines(name):
    value = getattr(magicfold, name)
    if not inspect.isclass(value):
        yield f"{name}{signature(value)}"
        return
    yield f"class {name}"
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    members = {field.name: None for field in fields}
    for member, thing in sorted({**vars(value), **members}.items()):
        if member.startswith("_"):
            continue
        if member in members or isinstance(thing, property | cached_property):
            yield f"{name}.{member}"
        elif callable(getattr(value, member)):
            yield f"{name}.{member}{signature(getattr(value, member))}"


def surface():
    lines = [line for name in magicfold.__all__ for line in python_lines(name)]
    for words, command in every_command().items():
        arguments = [p.name.upper() for p in command.params if p.param_type_name == "argument"]
        lines += [" ".join([words, *arguments]), *(f"{words} {flag}" for flag in flags_of(command))]
    return lines


def test_the_python_names_and_the_flags_are_the_pinned_ones():
    pinned, found = set(PINNED.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(pinned - found) == [], "These were released, and must keep working."
    assert sorted(found - pinned) == [], "To pin these, run: python tests/test_public_surface.py"


def test_every_public_name_has_a_docstring():
    assert [name for name in magicfold.__all__ if not getattr(magicfold, name).__doc__] == []


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", encoding="utf-8")
