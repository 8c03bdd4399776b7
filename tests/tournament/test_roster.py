import contextlib
import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Choices
from magicfold.tournament.roster.reading import read_roster
from magicfold.tournament.scoring.exports import results_rows, standings_rows, to_csv

NAMES = ("José Müller", "Ana Silva", "Zoë O’Neil", "Ana Silva")
PLAIN = "\n".join(NAMES)


def lines(template, header=""):
    rows = [template.format(name, *name.split(), n=n) for n, name in enumerate(NAMES, 1)]
    return header + "\n".join(rows) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\n\n" + lines("  {0}\t \n"),
        ", ".join(NAMES),
        lines("{n}. {0}"),
        lines("- {0}", "Players:\n"),
        lines("{0}", "Spring Cup 2031\n\n"),
        lines("{0}", "Friday at the library\nName\n"),
        lines("{0}", "# who is coming\n"),
        "```csv\n" + lines("{0},x", "Name,Club\n") + "```\n",
        lines("| {0} | x |", "| Name | Club |\n|---|---|\n"),
        lines("{0};;", "Name;;\n") + ";;\n;;\n",
        lines("{n};{0};Club", "sep=;\nNr.;Spieler;Verein\n"),
        lines(
            '{n},"{0}",a@b.example', "Players,,\nExported on Monday,,\n,,\nID,Full Name,E-mail\n"
        ),
        lines("{2};{1}", "Nachname;Vorname\n"),
        lines("{1};{2}", "Prénom;Nom\n"),
        lines("{1}\t{2}\tRed", "First name\tLast name\tTeam name\n"),
        lines("Red,{0}", "Team name,Player name\n") + "Total,\n",
        lines("{n},{0},a{n}@b.example"),
        lines("{0}", "NAME\n") + "Total: 4\n",
        lines("{0}", "What is your name?\n"),
        lines("{0}", "Guests\n"),
        lines("{n} {0}"),
        lines("{0} <a{n}@b.example>"),
        lines("{0},North", "Column1,Column2\n"),
        lines("{n} March 2031,{0}"),
        lines("{1},{2}", "Name (First),Name (Last)\n"),
        lines("{n},{0},Teal{n}ish", "No,Name of the player in the tournament,Favorite color\n"),
        lines("{n},{0}", "Player #,Name\n"),
        lines("{n},{0}", "Player,Name\n"),
        lines("3/{n}/2031 9:00:0{n},{0},Yes", "Timestamp,First and last name,Played before?\n"),
        lines("2031/03/0{n} 9:00 AM GMT+1,a{n}@b.example,{0}", "Timestamp,Username,Your name?\n"),
        lines("1.3.2031 9:0{n};{0};a{n}@b.example", "Zeitstempel;Wer spielt mit?;Adresse\n"),
        lines("2031-03-0{n} 09:00,a{n}@b.example,{0}"),
        lines("Pat Lee,{0}", "Parent's name,Child's name\n"),
        lines("Pat,Lee,{1},{2}", "Buyer first name,Buyer last name,firstName,lastName\n"),
        lines("Entry,{0},Pat Lee", "Ticket name,Attendee name,Order name\n"),
        lines("{0},,", "name,first_name,last_name\n"),
        lines("{0},North", "Event:,Spring Cup\nName,Club\n") + "Generated on 2031-03-01\n",
    ],
)
def test_lists_as_people_type_and_save_them(text):
    assert read_roster(text).names == NAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "mac-roman", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_common_encoding_and_line_end(encoding, line_end):
    text = lines("{0};x", "Spring Cup;\nName;Club\n").replace("\n", line_end)
    assert read_roster(text.encode(encoding)).names == NAMES


def test_a_guessed_code_page_shows_its_names():
    guessed = read_roster(PLAIN.encode("cp1252"))
    assert all(words in guessed.notes[0] for words in ("José Müller", "--encoding"))


def test_a_name_that_may_be_spelled_in_two_ways_is_asked_about():
    data = "Name;Age\nZdeňka;7\nAna;9\n".encode("cp1250")
    with pytest.raises(MagicfoldError, match="--encoding") as caught:
        read_roster(data)
    offered = {way.words: way.encoding for way in caught.value.preview.spellings}
    assert offered["Zdeòka",] == "cp1252"
    chosen = Choices(encoding=offered["Zdeňka",])
    assert read_roster(data, choices=chosen).names == ("Zdeňka", "Ana")
    assert read_roster(data, choices=Choices(column=["2"])).names == ("7", "9")


def test_every_guess_is_told():
    assert read_roster("Friday night\n" + PLAIN, title="Friday Night").notes == (
        'Line 1, "Friday night", was taken for a title.',
        '2 players are named "Ana Silva". Each is shown with a number.',
    )
    assert "Line 3 has no name" in read_roster("Name,Club\nAna,x\n,y\n").notes[0]


@pytest.mark.parametrize(
    "names",
    [
        ("Player 1", "Player 2", "Player 3"),
        ("Ana", "Bo", "Cy", "Player", "Dee"),
        ("Ana Silva, Jr.", "Bo", "Cy"),
        ("Silva, Ana", "Silva, Bo", "Chen, Cy"),
        ("Nick", "Ana", "Cy"),
        ("Ana", "Nick", "Cy"),
        ("Ana", "Player", "Cy"),
        ("Alias", "Last", "Bo Naam"),
        ("Voss, Mira", "Voss, Tomas", "Van Dam, Ines", "De Brill, Olaf"),
        ("Franz List", "Bo", "Cy"),
        ("<script>", "=1+1", "../x", "김민준", "#1 fan", "'t Hart", "007"),
    ],
)
def test_no_player_is_mistaken_for_a_title_or_a_column(names):
    assert read_roster("\n".join(names)).names == names


def test_a_player_called_nick_heads_no_column():
    assert read_roster("Nick,North\nAna,North\nCy,South").names == ("Nick", "Ana", "Cy")
    assert read_roster("Nick,Club\nAna,North\nCy,South").names == ("Ana", "Cy")


@pytest.mark.parametrize(
    ("text", "question", "choices", "names"),
    [
        ("Name,Child's name\nPat,Ana", '1 ."Name". or 2', {"column": ["child's NAME"]}, ["Ana"]),
        ("Who,With,Age\nAna,Bo,9\nCy,Di,8", "Which column", {"column": ["2"]}, ["Bo", "Di"]),
        ("Ana Lo,Bo Li\nCy Do,Di Wu", "Which column", {"column": ["1"]}, ["Ana Lo", "Cy Do"]),
        (
            "Név;Klub\nAna Lo;Buda\nBo Li;Buda",
            "headings or a player",
            {"header": 1},
            ["Ana Lo", "Bo Li"],
        ),
        ("Name,,Age\nAna,Lo,9", "Which column", {"column": ["1", "2"]}, ["Ana Lo"]),
        ("North,Ana Lo\nNorth,Bo Li", "Which column", {"column": ["2"]}, ["Ana Lo", "Bo Li"]),
        ("Name,Club\nAna,X,paid", "Line 2 has 3 fields", {"column": ["Name"]}, ["Ana"]),
        ("A;B;Age\nLo;Ana;9\nLi;Bo;8", "--column", {"column": ["B", "A"]}, ["Ana Lo", "Bo Li"]),
    ],
)
def test_a_list_that_reads_in_two_ways_is_asked_about(text, question, choices, names):
    with pytest.raises(MagicfoldError, match=question) as caught:
        read_roster(text)
    assert len(caught.value.preview.rows) == text.count("\n") + 1
    assert list(read_roster(text, choices=Choices(**choices)).names) == names


def test_nothing_is_left_out_unsaid():
    text = "# from May\nName,Mail,Age\nAna,a@b.example,9\nName,Mail,Age\nSilva, Bo,,8\nTotal,2"
    roster = read_roster(text)
    assert roster.names == ("Ana", "Silva, Bo")
    told = " ".join(roster.notes)
    assert all(words in told for words in ("Line 1", "Line 4", "line 5", "Line 6", "Mail", "Age"))


def test_divisions_and_clubs_run_beside_the_names():
    text = "Age group;Name;School\nU10;Ana;North\n;;South\n;Bo;South"
    roster = read_roster(text)
    assert (roster.divisions, roster.clubs) == (("U10", ""), ("North", "South"))
    roster = read_roster(text, choices=Choices(division_column="school", club_column="none"))
    assert (roster.divisions, roster.clubs) == (("North", "South"), ())


def test_the_shared_rosters_read_right(shared):
    expected = json.loads((shared / "lists/expected.json").read_bytes())
    cases = {name: case for name, case in expected.items() if case["kind"] == "roster"}
    faults = {name: fault(shared / "lists" / name, case) for name, case in cases.items()}
    assert faults == dict.fromkeys(cases)


def fault(path, case):
    try:
        roster = read_roster(path.read_bytes())
    except MagicfoldError as error:
        return None if case["may_ask"] and case.get("or_note", "") in error.message else error
    if "or_note" in case and any(case["or_note"] in note for note in roster.notes):
        return None
    read = {"right": roster.names, "division": roster.divisions, "club": roster.clubs}
    return None if all(list(read[key]) == case[key] for key in read.keys() & case) else roster


def test_a_header_takes_quoted_commas_and_quotes_as_part_of_the_name():
    text = 'Name,Club\n"Silva, Ana",x\n"Bo ""Fast"" Chen",y\n'
    assert read_roster(text).names == ("Silva, Ana", 'Bo "Fast" Chen')


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (b"", "no_players", "no names"),
        (b"Name;Club\n", "no_players", "line 1"),
        (b"Email;Club\na@b.example;x\n", "no_name_column", "line 1"),
        (b"Ana\n" + b"x" * 81, "name_too_long", "Line 2"),
        (b'Ana\n"Bo\nCy\nDee\nEd\n', "bad_table", "Line 2"),
        (b"PK\x03\x04 a spreadsheet", "not_text", "CSV"),
        (b"Ana\n" * 10_001, "too_many_players", "10,000"),
        (b"x" * 1_500_001, "file_too_large", "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_list_is_refused_with_its_cause(refused, data, code, words):
    with refused(code, words):
        read_roster(data)


def test_names_stay_text_in_csv_and_come_back_as_they_were(hall):
    names = ["<script>", "=1+1", "../x", "김민준", "@sum", "-2", "007", "1/2", "'=x", 'a,"b"']
    cup = hall(names)
    cup.play_round()
    for rows in (standings_rows(cup.event), results_rows(cup.event)):
        saved = to_csv(rows)
        cells = {row["Name"] for row in csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))}
        assert cells == {
            "<script>",
            "'=1+1",
            "../x",
            "김민준",
            "'@sum",
            "'-2",
            "'007",
            "'1/2",
            "''=x",
            'a,"b"',
        }
        assert sorted(read_roster(saved).names) == sorted(names)


PIECES = st.sampled_from(
    [*'\n\n\r\t,;"#|: -', "Name", "Players", "first name", "1.", "Ana", "Total", "sep=;"]
)


@given(st.binary(max_size=60) | st.lists(PIECES | st.text(max_size=3), max_size=30).map("".join))
def test_any_input_gives_names_or_a_refusal(data):
    with contextlib.suppress(MagicfoldError):
        names = read_roster(data).names
        assert names
        assert all(name == name.strip() and 0 < len(name) <= 80 for name in names)
