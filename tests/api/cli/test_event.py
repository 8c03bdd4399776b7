import pytest


@pytest.fixture
def cup(cli, tmp_path):
    roster = "Spring Cup;\r\nName;Club\r\nJosé Müller;a\r\nAna;b\r\nAna;c\r\n=1+1;d\r\n"
    (tmp_path / "players.csv").write_bytes(roster.encode("cp1252"))
    return cli("event", "new", "Spring Cup", "--players", "players.csv", "--json")


def test_a_new_event_lists_its_players_as_they_were_saved(cup):
    assert (cup.code, cup.json["id"]) == (0, "spring-cup")
    assert [player["name"] for player in cup.json["players"]] == [
        "José Müller",
        "Ana",
        "Ana",
        "=1+1",
    ]
    assert '2 players are named "Ana"' in cup.err


def test_a_whole_event_from_the_terminal_and_on_to_another_laptop(cup, cli):
    cli("event", "seat", "spring-cup")
    order = ("event", "result", "spring-cup", "1", "#3", "=1+1", "josé müller", "#2")
    assert cli(*order, "--places", "1,2,2,-").code == 0
    assert "differs" in cli(*order).err
    assert cli("event", "finish", "spring-cup").code == 2
    assert cli(*order, "--correct").code == 0
    assert cli("event", "finish", "spring-cup").out.endswith("Ana (#3) wins Spring Cup.\n")

    assert cli("event", "archive", "spring-cup").out == "Wrote Spring Cup archive.zip\n"
    assert cli("event", "import", "Spring Cup archive.zip", "--data", "other").code == 0
    there = cli("event", "show", "spring-cup", "--data", "other", "--json").json
    assert [line["points"] for line in there["standings"]] == [5, 3, 2, 1]


def test_undo_steps_back_and_asks_before_taking_more(cup, cli):
    cli("event", "seat", "spring-cup")
    cli("event", "drop", "spring-cup", "=1+1")
    assert "Undid “Dropped =1+1”" in cli("event", "undo", "spring-cup").out
    assert "--cascade" in cli("event", "undo", "spring-cup", "3").err
    assert cli("event", "undo", "spring-cup", "3", "--cascade").code == 0
    entries = cli("event", "history", "spring-cup", "--json").json["entries"]
    assert [entry["entry"] for entry in entries if entry["undone"]] == [3, 4, 5]


def test_no_file_is_overwritten_unasked_or_written_outside_the_folder(cli, tmp_path):
    cli("event", "new", "../x")
    export = ("event", "export", "x", "standings.csv")
    assert [cli(*export, *more).code for more in ((), (), ("--overwrite",))] == [0, 2, 0]
    assert [path.name for path in tmp_path.iterdir()] == ["___x standings.csv"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("new", "Cup", "--players", "missing.csv"), "no list of players"),
        (("new", " "), "cannot be empty"),
        (("new", "Cup", "--tables", "0"), "Bad tables"),
        (("show", "spring-cap"), 'Did you mean "spring-cup"?'),
        (("drop", "spring-cup", "Ana"), 'Write "#2" or "#3"'),
        (("result", "spring-cup", "1", "Ana"), "Round 1 is not seated"),
        (("import", "players.csv"), "not an archive"),
        (("import", "missing.zip"), "missing.zip"),
    ],
)
def test_bad_input_names_its_cause_and_makes_nothing(cup, cli, words, cause):
    outcome = cli("event", *words)
    assert (outcome.code, cause in outcome.err) == (2, True), outcome.err
    assert len(cli("event", "list", "--json").json["events"]) == 1


def test_divisions_a_trial_a_deal_an_appeal_and_a_season_from_the_terminal(cli, tmp_path):
    rows = [f"P{n},{'Juniors' if n < 8 else 'Open'},Club {n % 2}" for n in range(1, 11)]
    (tmp_path / "players.csv").write_text("\n".join(["Name,Division,Club", *rows]))

    def run(command, *rest):
        done = cli(*command.split(), *rest)
        assert done.code == 0, done.err
        return done

    run("event new Cup --players players.csv --keep-apart --seed 1")
    run("event set cup --points balanced --points 8,1")
    run("event group cup P1 --club", "")
    assert "Card 2: " in run("event trial cup --count 2 --seeds-round-1").out
    assert "1:07.3" in run("event time cup P1 1 1:07,3").out
    run("event trial cup --close")
    run("event deal cup --seed 3")
    tables = run("event seat cup --json").json["rounds"][0]["tables"]
    assert [table["division"] for table in tables] == ["Juniors", "Juniors", "Open"]
    run("event reveal cup")
    first = run("event stack cup --json").json["races"][0][0][0]["card"]
    assert f"1. {first}\n" in run("event reveal cup").out
    run("event swap cup", *(f"#{table['players'][0]}" for table in tables[:2]))
    run("event move cup", f"#{tables[0]['players'][1]}", "2")
    for table in run("event show cup --json").json["rounds"][0]["tables"]:
        run(f"event result cup {table['number']}", *(f"#{n}" for n in sorted(table["players"])))
    appeal = run("event appeal cup P8 --why Miscounted").out.split()[1].rstrip(":")
    assert "under appeal" in cli("event", "finish", "cup").err
    run(f"event decide cup {appeal} reject")
    run("event penalize cup P8 --points 4 --why Peeked")
    for command in ("stack cup --print", f"appeals cup --print {appeal}", "export cup slips.pdf"):
        run(f"event {command}")
    assert len(list(tmp_path.glob("*.pdf"))) == 3
    finished = run("event finish cup").out
    assert "P8 (4 points off)" in finished
    assert finished.endswith("P9 wins Cup, Open.\n")
    run("season new League --best 1")
    run("season add league cup")
    points = {
        line["name"]: line["points"] for line in run("season show league --json").json["standings"]
    }
    assert (points["P8"], points["P9"], points["P10"]) == (3, 4, 1)


def test_a_season_asks_who_is_who_and_names_its_champion_once_told(cli):
    for event, clubs in (("may", ("North", "South")), ("june", ("",))):
        cli("event", "new", event)
        for club in clubs:
            cli("event", "add", event, "Ana", "--club", club)
        cli("event", "add", event, "Bo")
        cli("event", "seat", event)
        cli("event", "result", event, 1, *(f"#{n + 1}" for n in range(len(clubs) + 1)))
        cli("event", "finish", event)
    cli("season", "new", "League")
    cli("season", "add", "league", "may", "june")
    asked = cli("season", "show", "league")
    assert 'Is "Ana (june/1)" the same as "Ana (North)" or "Ana (South)"?' in asked.err
    assert "champion" not in asked.out
    told = cli("season", "assign", "league", "june", "Ana", "--to", "ana (south)")
    assert told.out == "Ana of june counts as Ana (South).\n"
    assert "Ana (South) (champion)" in cli("season", "show", "league").out
    cli("season", "undo", "league")
    assert cli("season", "show", "league") == asked
