import json
import sys

import pytest
from PIL import Image

from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph

OURS = own_carpet()


@pytest.fixture
def fold(tmp_path):
    made = photograph(OURS, seed=2, shape=(1, 2), size=(640, 480))
    Image.fromarray(made.image_rgb).save(tmp_path / "fold.jpg")
    Image.new("RGB", (320, 240), "tan").save(tmp_path / "table.png")
    return made.face.icons


@pytest.fixture
def flat(tmp_path):
    Image.fromarray(photograph(OURS, shape=(4, 4), size=(900, 900)).image_rgb).save(
        tmp_path / "flat.jpg"
    )
    (tmp_path / "layout.txt").write_text(str(OURS.layout))


def test_exit_codes_tell_the_three_verdicts_apart(cli, fold):
    other = next(icon for icon in OURS.layout.icons if icon not in fold)
    card = f"{fold[0]}, {other}"
    spent = cli("judge", "fold.jpg", "--card", card, "--djinn", 2, "--json")
    assert (spent.code, spent.json["verdict"], spent.json["djinn_used"]) == (0, "match", 1)
    assert cli("judge", "fold.jpg", "--card", card).code == 1
    assert cli("judge", "table.png", "--card", card).code == 3


def test_with_no_card_and_no_code_the_reading_is_kept(cli, fold):
    done = cli("judge", "fold.jpg", "--json")
    assert (done.code, done.json["reason_code"]) == (3, "no_card")
    assert done.json["reading"]["status"] == "ok"


def test_an_overlay_is_written_but_never_over_a_file_unasked(cli, fold, tmp_path):
    command = ("judge", "fold.jpg", "--card", "?, ?", "--overlay", "seen.png")
    assert cli(*command).code == 0
    with Image.open(tmp_path / "seen.png") as picture:
        assert picture.size == (640, 480)
    assert "already exists" in cli(*command).err
    assert cli(*command, "--overwrite").code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("missing.jpg", "--card", "red"), "missing.jpg"),
        (("fold.jpg", "--card", "red camle"), '"camel"'),
        (("fold.jpg", "--card", "red, red, red, red, red"), "5"),
        (("fold.jpg", "--card", "red", "--djinn", 4), "0 to 3"),
        (("fold.jpg", "--card", "red", "--tap", "red camel"), "is no tap"),
    ],
)
def test_bad_input_gets_one_clear_line(cli, fold, words, cause):
    done = cli("judge", *words)
    assert (done.code, done.err.count("\n")) == (2, 1)
    assert cause in done.err


def test_a_bad_file_does_not_stop_the_rest(cli, fold):
    done = cli("read", "gone.jpg", "fold.jpg", "table.png", "--json")
    lines = [json.loads(line) for line in done.out.splitlines()]
    assert [(line["photo"], line["status"]) for line in lines] == [
        ("gone.jpg", "error"),
        ("fold.jpg", "ok"),
        ("table.png", "retake"),
    ]
    assert (done.code, lines[0]["cells"], lines[2]["cells"]) == (2, [], [])
    assert cli("read", "fold.jpg", "table.png").code == 3


def test_an_enrolled_carpet_is_saved_made_the_default_and_removed(cli, fold, flat):
    assert (
        cli("carpet", "enroll", "flat.jpg", "--layout", "layout.txt", "--out", "a.carpet").code == 0
    )
    assert cli("carpet", "save", "a.carpet", "Mine", "--default").code == 0
    assert cli("carpet", "list", "--json").json["default"] == "Mine"
    assert cli("carpet", "show").out == str(OURS.layout)
    Image.open("flat.jpg").point(lambda value: value * 0.6).save("evening.jpg")
    assert cli("carpet", "add-photo", "evening.jpg").out == 'Added the photo to "Mine".\n'
    for refused, carpet, code in (
        ("evening.jpg", "mine", "nothing_new"),
        ("fold.jpg", "a.carpet", "wrong_grid"),
        ("evening.jpg", "magicfold", "own_carpet"),
    ):
        answer = cli("carpet", "add-photo", refused, "--carpet", carpet, "--json")
        assert answer.json["error"]["code"] == code
    assert cli("judge", "fold.jpg", "--card", ", ".join(map(str, fold))).code == 0
    assert cli("carpet", "remove", "mine").code == 0
    assert cli("carpet", "list", "--json").json["default"] == "magicfold"


def test_with_no_layout_and_no_terminal_a_preview_shows_what_to_name(cli, flat, tmp_path):
    asked = cli("carpet", "enroll", "flat.jpg", "--out", "a.carpet")
    assert (asked.code, "a-preview.png" in asked.err) == (2, True)
    assert (tmp_path / "a-preview.png").exists()
    named = cli(
        "carpet", "enroll", "flat.jpg", "--name", "x", "--symbols", "a, b, Old Lamp, d", "--json"
    )
    assert named.json["layout"]["symbols"] == ["a", "b", "d", "old lamp"]


def test_at_a_terminal_each_symbol_is_asked_for_once(cli, flat, monkeypatch):
    answers = iter("abcd")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda _: next(answers))
    assert cli("carpet", "enroll", "flat.jpg", "--name", "x").code == 0
    assert cli("carpet", "show", "x", "--json").json["layout"]["symbols"] == list("abcd")


def test_every_way_of_saving_the_shared_photo_gives_the_same_verdict(cli, shared):
    bazaar = shared / "photos" / "bazaar"
    cli("carpet", "enroll", bazaar / "flat.jpg", "--layout", bazaar / "layout.txt", "--name", "b")
    for photo in [bazaar / "001.jpg", *sorted((shared / "files").glob("read-*"))]:
        card = "red camel, blue, moon, ?"
        verdict = cli("judge", photo, "--carpet", "b", "--card", card, "--djinn", 1, "--json").json
        assert (verdict["verdict"], verdict["djinn_used"]) == ("match", 1), photo.name
        icons = sorted(f"{c['color']} {c['symbol']}" for row in verdict["cells"] for c in row)
        assert icons == ["blue moon", "red moon", "red palace", "yellow lamp"]


@pytest.mark.slow
def test_the_shared_photos_are_read_with_none_wrong(shared):
    import magicfold

    scored = magicfold.evaluate(shared / "photos")
    assert (scored.wrong, scored.errors) == (0, 0)
    assert scored.right >= 0.98 * scored.readable
