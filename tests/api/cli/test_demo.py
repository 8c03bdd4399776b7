import shlex

import pytest
from PIL import Image


def test_the_demo_shows_all_three_verdicts_and_its_commands_repeat_them(cli, tmp_path):
    result = cli("demo")
    assert result.code == 0
    assert "rendered" in result.out
    commands = [shlex.split(line)[2:] for line in result.out.splitlines() if line.startswith("$ ")]
    repeated = [cli(*command, "--json").json for command in commands]
    assert [(each["verdict"], each["djinn_used"]) for each in repeated] == [
        ("match", 1),
        ("no_match", 0),
        ("retake", 0),
    ]
    assert all(each["reason"] in result.out for each in repeated)
    assert [
        Image.open(path).format for path in sorted((tmp_path / "magicfold-demo").iterdir())
    ] == 3 * ["JPEG"] + 3 * ["PNG"]


@pytest.mark.slow
def test_the_demo_replaces_nothing_unasked(cli, tmp_path):
    (tmp_path / "magicfold-demo").mkdir()
    (mine := tmp_path / "magicfold-demo/verdict-3.png").write_text("mine")
    assert "already exists" in cli("demo", "--out", "magicfold-demo").err
    assert cli("demo", "--json").json["folds"][0]["photo"].startswith("magicfold-demo-2")
    assert (list(mine.parent.iterdir()), mine.read_text()) == ([mine], "mine")
