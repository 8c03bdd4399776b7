import io
import itertools
import threading
from types import SimpleNamespace

import pytest

from magicfold.api.cli.games import sand_timer
from magicfold.games.catalog import GAME_NAMES
from magicfold.games.match import Match


@pytest.fixture
def play(cli, monkeypatch):
    def typing(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", *arguments)

    return typing


@pytest.mark.parametrize("game", ["magic-fold", "fairy-tale"])
def test_a_person_plays_to_the_end_against_bots(game, play, tmp_path):
    outcome = play(["1"] * 200, game, "--seed", 1, "--players", 2, "--save", "game.json")
    assert outcome.code == 0
    assert outcome.out.endswith(f"{Match.load(tmp_path / 'game.json').state.result.summary}\n")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_leaving_saves_and_resuming_goes_on(game, play, data_dir):
    outcome = play(["1", "1", "quit"], game, "--seed", 1, "--bot", "random")
    (file,) = (data_dir / "matches").iterdir()
    assert f"magicfold play --resume {file}" in outcome.out
    assert play(["1"], "--resume", file).code == 0
    assert sum(step.seat == 0 for step in Match.load(file).steps) == 3


def test_mistakes_are_explained_and_undo_takes_back(play, tmp_path):
    lines = ["9", '{"type": "play", "card": "Castle"}', "undo", "1", "undo", "help", "save a.json"]
    out = play(lines, "fairy-tale", "--seed", 1).out
    for words in (
        "a number from 1 to",
        "time to pick a card.\n",
        "no move to undo",
        "Taken back",
        "as NAME",
    ):
        assert words in out
    assert all(step.seat != 0 for step in Match.load(tmp_path / "a.json").steps)


def test_hot_seat_hides_one_persons_pick_from_the_next(play):
    out = play(["", "1", ""], "fairy-tale", "--name", "Ana", "--name", "[b]Bo", "--seed", 1).out
    _, seen_by_bo = out.split("Pass the screen to [b]Bo")
    assert "[b]Bo> " in seen_by_bo
    assert "Ana picks" not in seen_by_bo


def test_a_race_with_real_carpets(play):
    lines = ["1", "4", '{"type": "time_up"}', "show red camel"]
    out = play(lines, "magic-fold", "--mode", "table", "--name", "Ana", "--name", "Bo").out
    assert "Ana claims card 4" in out
    assert "Ana shows red camel" in out


def test_no_file_is_overwritten_unasked(play, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert play([], "fairy-tale", "--save", "notes").code == 2
    assert "already exists" in play(["save notes"], "fairy-tale").out
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a game"),
        (["vodoo"], 'Did you mean "voodoo"'),
        (["voodoo", "--players", "10000000000"], "3 to 6 players"),
        (["fairy-tale", "--option", "deck"], "NAME=VALUE"),
        (["fairy-tale", "--bot", "clever"], "It has random, smart, search"),
        (["--resume", "none.json"], "no saved match"),
    ],
)
def test_bad_arguments_exit_2(arguments, message, play):
    outcome = play([], *arguments)
    assert outcome.code == 2
    assert message in outcome.err


def test_about_lists_modes_options_and_the_data_file(cli):
    out = cli("play", "magic-fold", "--about").out
    assert all(words in out for words in ("championship", "basic_only", "race.toml"))


def test_the_next_person_reads_of_an_undo(play):
    lines = ["", "1", "", "undo", "as Ana", ""]
    out = play(lines, "fairy-tale", "--name", "Ana", "--name", "Bo", "--seed", 1).out
    assert "Undo: Ana's move is taken back." in out.split("Pass the screen to Ana")[-1]


@pytest.mark.parametrize(("language", "words"), [("en", "{} seconds are"), ("fr", "{} secondes")])
def test_the_sand_runs_and_bots_fold_while_the_prompt_waits(
    cli, monkeypatch, tmp_path, language, words
):
    """The clock gains at each look, and a late "1" must not become a verdict."""
    looks, over = itertools.count(), threading.Event()
    monkeypatch.setattr(sand_timer, "TICK_SECONDS", 0.001)
    monkeypatch.setattr(sand_timer, "time", SimpleNamespace(monotonic=lambda: next(looks) / 4))
    echo = sand_timer.echo

    def watched(text="", **more):
        echo(text, **more)
        if "folding is over" in text:
            over.set()

    def typing():
        yield "1"
        assert over.wait(30)
        yield from ("1", "quit")

    lines = typing()
    monkeypatch.setattr(sand_timer, "echo", watched)
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    options = ["--mode", "table", "--seed", "2", "--save", "race.json", "--language"]
    out = cli("play", "magic-fold", *options, language).out
    assert all(words.format(left) in out for left in (30, 20, 10, 5))
    steps = Match.load(tmp_path / "race.json").steps
    assert [step.move.type for step in steps if step.seat == 0 and step.move.is_decision] == [
        "reveal"
    ]
    assert sum(step.move.type == "fold" for step in steps) > 3
