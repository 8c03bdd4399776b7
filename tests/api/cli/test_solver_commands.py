import pytest
from PIL import Image

from magicfold.own_layout import OWN_CARPET_NOTICE

IMPOSSIBLE = "red camel, blue lamp, yellow moon, red moon"


@pytest.fixture
def large(tmp_path):
    """A layout file of 18 cells."""
    rows = [", ".join(f"red s{row * 6 + column}" for column in range(6)) for row in range(3)]
    (tmp_path / "large.txt").write_text("\n".join(rows))
    return "large.txt"


def test_check_exits_by_the_verdict_and_explains_it(cli):
    hit = cli("check", "red camel, blue moon", "--card", "red, camel", "--djinn", 3, "--json")
    miss = cli("check", "red camel, blue moon", "--card", "red, camel")
    assert (hit.code, hit.json["verdict"], hit.json["djinn_used"]) == (0, "match", 1)
    assert hit.json["cells"] == [
        [{"color": "red", "symbol": "camel"}, {"color": "blue", "symbol": "moon"}]
    ]
    assert miss.code == 1
    assert miss.out.startswith("No match. Missing: a camel.")
    assert "1. Fold the" in miss.out
    assert OWN_CARPET_NOTICE in miss.err


def test_a_face_that_cannot_show_changes_neither_verdict_nor_exit_code(cli):
    result = cli("check", "red camel, red camel", "--card", "red, red", "--json")
    assert (result.code, result.json["verdict"], result.json["reachable"]) == (0, "match", False)


def test_faces_lists_shape_cells_and_folds(cli):
    faces = cli("faces", "--json").json["faces"]
    flat = faces[-1]
    assert (flat["shape"], flat["cell_numbers"], flat["folds"]) == ([4, 4], list(range(16)), 0)
    assert cli("faces").out.endswith("637 faces, 6 of them only by a tuck.\n")


def test_solve_exits_0_or_1(cli):
    solved, failed = (cli("solve", "--card", IMPOSSIBLE, "--djinn", n, "--json") for n in (2, 0))
    assert (solved.code, solved.json["solvable"], solved.json["djinn_used"]) == (0, True, 1)
    assert len(solved.json["steps"]) == solved.json["folds"]
    assert (failed.code, failed.json["solvable"], failed.json["steps"]) == (1, False, [])
    assert len(failed.json["nearest"]) == 3


def test_every_command_finds_tucks_on_a_large_carpet(cli, large, tmp_path):
    faces = cli("faces", "--carpet", large, "--json").json["faces"]
    face = next(f["face"] for f in faces if f["folds"] is None and f["shape"] == [2, 2])
    card = face.replace(" /", ",")
    (tmp_path / "deck.txt").write_text(card)
    solved = cli("solve", "--card", card, "--carpet", large, "--json")
    assert (solved.code, solved.json["reason_code"]) == (0, "needs_tuck")
    assert cli("cards", "check", "deck.txt", "--carpet", large).code == 0
    checked = cli("check", face, "--card", card, "--carpet", large, "--json")
    assert (checked.code, checked.json["reachable"]) == (0, True)


def test_a_hint_gives_away_only_the_first_steps(cli):
    out = cli("solve", "--card", "red camel", "--hint", 1).out
    assert "1. Fold" in out
    assert "2. Fold" not in out


def test_solve_draws_the_steps_and_overwrites_nothing_unasked(cli, tmp_path):
    command = (
        "solve",
        "--card",
        "red, blue, moon, ?",
        "--picture",
        "all.svg",
        "--pictures",
        "steps",
    )
    assert cli(*command).code == 0
    assert {path.name for path in (tmp_path / "steps").iterdir()} == {
        f"{name}.{kind}" for name in ("step-1", "step-2", "result") for kind in ("svg", "png")
    }
    with Image.open(tmp_path / "steps" / "step-1.png") as picture:
        assert picture.format == "PNG"
    assert "<svg" in (tmp_path / "all.svg").read_text(encoding="utf-8")
    (tmp_path / "all.svg").unlink()
    assert cli(*command).code == 2
    assert not (tmp_path / "all.svg").exists()


def test_cards_writes_the_file_that_cards_check_reads(cli):
    made = cli("cards", "--count", 9, "--seed", 3, "--out", "deck.csv", "--json")
    checked = cli("cards", "check", "deck.csv", "--json")
    assert (made.code, checked.code, len(made.json["cards"])) == (0, 0, 9)
    assert checked.json == made.json
    assert cli("cards", "--out", "deck.csv").code == 2


def test_cards_takes_each_option(cli):
    options = "--advanced --icons 3 --difficulty Easy --max-folds 3 --max-layers 8 --count 4"
    cards = cli("cards", *options.split(), "--json").json["cards"]
    assert [(c["set"], c["card"].count(","), c["level"], c["folds"]) for c in cards] == [
        ("advanced", 2, "easy", 3)
    ] * 4


def test_cards_check_flags_an_impossible_card(cli, tmp_path):
    (tmp_path / "mine.txt").write_text(f"red, moon; 1\n{IMPOSSIBLE}; 3\n")
    result = cli("cards", "check", "mine.txt")
    assert result.code == 1
    assert "impossible" in result.out
    assert "Card 2: No fold or tuck" in result.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("solve", "--card", "red camle"), 'Did you mean "camel"?'),
        (("solve", "--card", "?, ?, ?, ?, ?"), "1 to 4 entries"),
        (("solve", "--card", "red", "--djinn", 4), "0 to 3 Djinn"),
        (("solve", "--card", "red", "--picture", "x.gif"), ".svg or .png"),
        (("solve",), "--card"),
        (("check", "red", "--card", "red"), "not a whole icon"),
        (("faces", "--carpet", "nothing.txt"), "nothing.txt"),
        (("cards", "--count", "many"), "--count"),
        (("cards", "--basic", "--icons", 1, "--count", 17), "Only 16"),
        (("cards", "check", "nothing.txt"), "no deck at"),
        (("cards", "--carpet", "mine", "check", "x.txt"), 'after "check"'),
        (("sovle",), "solve"),
    ],
)
def test_bad_input_is_one_clear_line_and_exit_2(cli, arguments, cause):
    result = cli(*arguments, "--json")
    assert result.code == 2
    assert len(result.err.splitlines()) == 1
    assert cause in result.err
    assert cause in result.json["error"]["message"]


def test_a_crash_is_never_taken_for_a_miss(cli, monkeypatch):
    monkeypatch.setattr("magicfold.api.solving.match", lambda *_, **__: 1 / 0)
    result = cli("check", "red camel", "--card", "red")
    assert result.code == 70
    assert "ZeroDivisionError" in result.err
