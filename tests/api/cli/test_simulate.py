import pytest

from magicfold.games.catalog import GAME_NAMES


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_same_seed_gives_the_same_totals(game, cli):
    def totals(seed):
        return cli("simulate", game, "--players", 3, "--games", 3, "--seed", seed, "--json").json

    first = totals(1)
    assert (first["games"], first["finished"]) == (3, 3)
    assert first == totals(1) != totals(2)


def test_five_players_get_the_deck_that_serves_five(cli):
    assert cli("simulate", "fairy-tale", "--players", 5, "--games", 1, "--json").json["finished"]


def test_win_rates_are_shown_by_seat_and_bot(cli):
    out = cli("simulate", "fairy-tale", "--players", 2, "--games", 4, "--bots", "smart,random").out
    assert "smart      4  100.0% (51% to 100%)" in out


@pytest.mark.parametrize(
    "arguments", [["--games", 0], ["--players", 10**12], ["--bots", "x"], ["--option", "deck=x"]]
)
def test_bad_arguments_exit_2(arguments, cli):
    outcome = cli("simulate", "fairy-tale", *arguments, "--json")
    assert (outcome.code, list(outcome.json)) == (2, ["error"])


def test_our_cards_come_as_a_spreadsheet_that_plays(cli):
    assert "must end in .csv" in cli("play", "voodoo", "--card-sheet", "mine.xlsx").err
    assert cli("play", "voodoo", "--card-sheet", "mine.csv").code == 0
    ours, mine = (
        cli("simulate", "voodoo", "--games", "1", "--json", *more).out
        for more in ((), ("--components", "mine.csv"))
    )
    assert '"interval"' in ours
    assert mine == ours
