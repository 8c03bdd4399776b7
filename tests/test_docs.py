"""Keeps the manual true: it covers every command and name, and its examples run.

On each page, in one empty folder, `pycon` blocks run as doctests and `console` blocks run line by
line. There, `$ cat FILE` writes the lines under it if the file is not there yet. In expected
output, `...` skips text. Commands in other blocks are only checked for their flags.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import magicfold
from magicfold.api.cli.main import COMMAND_NAMES
from magicfold.api.cli.output import ExitCode
from tests.test_public_surface import every_command, flags_of

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page):
    """The language and the text of each fenced block, with continued lines joined."""
    found = re.findall(r"^```(\w*)\n(.*?)^```$", text_of(page), re.MULTILINE | re.DOTALL)
    return [(language, re.sub(r" \\\n +", " ", text)) for language, text in found]


@pytest.fixture(scope="module")
def commands():
    return every_command()


def test_every_command_is_in_the_manual(commands):
    manual = "\n".join(map(text_of, PAGES))
    assert [words for words in commands if not re.search(rf"{words}(?![\w-])", manual)] == []


def test_the_reference_lists_every_command_and_python_name():
    reference = text_of(ROOT / "docs" / "api.md")
    names = [*(f"magicfold {name}" for name in COMMAND_NAMES), *magicfold.__all__]
    assert [name for name in names if not re.search(rf"`{name}\b", reference)] == []


def test_every_command_has_help_with_an_example_that_uses_real_flags(commands):
    for words, command in commands.items():
        about = f"{command.help}\n{command.epilog}"
        assert command.help, words
        assert "Example" in about, words
        assert unknown_flags(about, commands) == []


def unknown_flags(text, commands):
    faults = []
    for line in re.findall(r"(?<![\w./-])magicfold [a-z][^\n`|#&]*", text):
        for call in re.split(r"(?=\bmagicfold )", re.sub(r'"[^"]*"', "", line))[1:]:
            words = call.split()
            command = commands.get(" ".join(words[:3])) or commands.get(" ".join(words[:2]))
            known = ["--help", "--version", *(flags_of(command) if command else ())]
            faults += [
                f"{flag} in: {line}"
                for flag in re.findall(r"--\w[\w-]*", call)
                if flag not in known
            ]
    return faults


@each_page
def test_the_commands_on_a_page_use_real_flags(page, commands):
    code = [text for _, text in blocks(page)] + re.findall(r"`(magicfold [^`\n]+)`", text_of(page))
    assert unknown_flags("\n".join(code), commands) == []


def test_a_wrong_flag_would_be_caught(commands):
    assert unknown_flags("magicfold cards check deck.csv --seed 2", commands)


@each_page
def test_the_links_on_a_page_lead_somewhere(page):
    targets = re.findall(r"\]\((?!\w+:|#)([^)#\s]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"pycon", "console"} & {language for language, _ in blocks(page)}],
    ids=lambda page: page.name,
)
def test_the_examples_on_a_page_run_as_shown(page, cli):
    names = {}
    for language, text in blocks(page):
        if language == "pycon":
            names = run_python(text, names, page)
        elif language == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                line, _, shown = example.partition("\n")
                run_line(line, shown, cli)


def run_python(text, names, page):
    test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=LENIENT)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    return test.globs


def run_line(line, shown, cli):
    program, *arguments = shlex.split(line, comments=True)
    if program == "cat":
        file = Path(*arguments)
        if not file.exists():
            file.write_text(shown, encoding="utf-8")
        outputs = [file.read_text(encoding="utf-8-sig")]
    else:
        assert program == "magicfold", f"Only `cat` and `magicfold` run in a console block: {line}"
        result = cli(*arguments)
        assert result.code not in (ExitCode.BAD_INPUT, ExitCode.FAULT), f"{line}\n{result.err}"
        outputs = [result.out, result.out + result.err, result.err + result.out]
    if shown.strip():
        agrees = doctest.OutputChecker().check_output
        assert any(agrees(shown, output, LENIENT) for output in outputs), f"{line}\n{outputs[0]}"
