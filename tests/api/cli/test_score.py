import pytest

from magicfold.games.fairy_tale.game import GAME


@pytest.mark.parametrize(
    "words",
    [
        ["2 Dwarven Warrior, 3 Sky Dance Dragon"],
        ["2 Dwarven Warrior", "3 Sky Dance Dragon"],
        ["2", "dwarven", "warrior,", "3", "sky"],
    ],
)
def test_cards_may_be_quoted_together_apart_or_not_at_all(words, cli):
    assert cli("score", *words, "--json").json["total"] == 27


def test_cards_from_a_file_are_scored_by_your_own_set(cli, tmp_path):
    text = GAME.data_file.read_text(encoding="utf-8").replace("points = 6", "points = 10")
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    (tmp_path / "cards.txt").write_text("Castle\r\nCastle\r\n", encoding="utf-16")
    out = cli("score", "--file", "cards.txt", "--components", "mine.toml").out
    assert "20  2 × Castle  worth 10 each" in out


def test_the_set_is_listed_and_no_cards_is_an_error(cli):
    assert "Close 1 Holy Empire card of yours." in cli("score", "--list").out
    assert cli("score").code == 2
