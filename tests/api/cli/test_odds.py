def test_odds_names_the_best_reroll_first(cli):
    shown = cli("odds", "pumpkin", "pumpkin", "ghost", "ghost", "crow", "--hand", "happynum")
    assert shown.code == 0
    assert shown.out.splitlines()[0] == "You can cast nothing yet."
    assert shown.out.splitlines()[3].split()[:5] == ["pumpkin", "3", "42.1%", "=", "91/216"]


def test_odds_takes_dice_and_curses_in_lists(cli):
    shown = cli("odds", "Crow Foot, ghost mousse; bat", "--hand", "Moonstruck, crow+*", "--json")
    assert shown.json["dice"] == ["bat", "crow", "ghost"]
    assert shown.json["castable"] == ["Moonstruck", "crow + *"]


def test_odds_says_when_a_cost_is_ours(cli):
    shown = cli("odds", "bat", "--hand", "Happynum, Fay the Good")
    assert "No reroll is left." in shown.out
    assert "The cost of Fay the Good is our stand-in" in shown.err


def test_odds_suggests_a_misspelt_ingredient(cli):
    shown = cli("odds", "pumkin", "--hand", "Happynum")
    assert shown.code == 2
    assert 'Did you mean "pumpkin"?' in shown.err


def test_odds_lists_the_curses_of_a_data_file(cli, formats):
    shown = cli("odds", "--list", "--components", str(formats / "voodoo-cards-v1.toml"), "--json")
    assert len(shown.json["curses"]) == 6
