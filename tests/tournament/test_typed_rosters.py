import pytest

from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import Choices
from magicfold.tournament.roster.reading import read_roster

NAMES = ("Ana Silva", "Jean-Luc Chen", "Cy Young", "Dee Jones")
CLUBS = ("North", "North", "South-East", "South-East")


def paired(template):
    return "\n".join(template.format(*pair) for pair in zip(NAMES, CLUBS, strict=True))


def in_sections(first, second, gap="\n"):
    return "{}\n{}\n{}\n{}{}\n{}\n{}\n".format(first, *NAMES[:2], gap, second, *NAMES[2:])


@pytest.mark.parametrize(
    "form", ["{} - {}", "{} – {}", "{} / {}", "{} ({})", "{}: {}", "- {} -- {}"]
)
def test_a_club_behind_each_name_is_read_under_headings_and_asked_about_without(form):
    roster = read_roster(form.format("Name", "Club") + "\n" + paired(form))
    assert (roster.names, roster.clubs) == (NAMES, CLUBS)
    with pytest.raises(MagicfoldError, match=r'"North", "South-East".*--club-column 2'):
        read_roster(paired(form))
    roster = read_roster(paired(form), choices=Choices(club_column="2"))
    assert (roster.names, roster.clubs) == (NAMES, CLUBS)


def test_what_is_plainly_a_division_or_a_number_behind_a_name_is_not_asked_about():
    roster = read_roster("Ana - U10\nBo - Adults\nCy")
    assert (roster.names, roster.divisions) == (("Ana", "Bo", "Cy"), ("U10", "Adults", ""))
    assert read_roster("Ana (9)\nBo (11)").names == ("Ana", "Bo")
    assert read_roster("Ana (the elder)\nAna\nBo").names == ("Ana (the elder)", "Ana", "Bo")


@pytest.mark.parametrize("form", ["{}:", "{}", "## {}", "[{}]", "**{}**", "--- {} ---", "{},,"])
@pytest.mark.parametrize("top", ["", "Spring Cup 2031\n", "Name\n"])
def test_sections_that_name_divisions_give_them(form, top):
    roster = read_roster(top + in_sections(form.format("Under 10"), form.format("Seniors"), ""))
    assert roster.names == NAMES
    assert roster.divisions == ("Under 10", "Under 10", "Seniors", "Seniors")


def test_sections_may_each_repeat_the_headings():
    roster = read_roster("Kids;\nName;Club\nAna;North\n;\nAdults;\nName;Club\nBo;South")
    assert (roster.names, roster.clubs) == (("Ana", "Bo"), ("North", "South"))
    assert roster.divisions == ("Kids", "Adults")


@pytest.mark.parametrize("headings", [("North:", "South:"), ("North", "South"), ("A B:", "C:")])
def test_other_sections_are_asked_about(headings):
    text = in_sections(*headings)
    with pytest.raises(MagicfoldError, match="divisions, clubs or neither") as caught:
        read_roster(text)
    first, second = (heading.strip(":") for heading in headings)
    assert caught.value.preview.rows[0].fields == (NAMES[0], first)
    roster = read_roster(text, choices=Choices(club_column="2"))
    assert (roster.names, roster.clubs) == (NAMES, (first, first, second, second))
    roster = read_roster(text, choices=Choices(club_column="none"))
    assert (roster.names, roster.clubs, roster.divisions) == (NAMES, (), ())
    assert second in roster.notes[-1]


def test_a_division_that_stands_once_counts_for_the_players_below_it():
    for text in ("A,Ana\n,Bo\nB,Cy\n,Dee", "Kids,\n,Ana\n,Bo\nAdults,\n,Cy\n,Dee"):
        first, same, second, again = read_roster("Division,Name\n" + text).divisions
        assert "" != first == same != second == again


def test_a_seating_is_neither_a_player_nor_a_division():
    for text in (in_sections("Table 1", "Table 2"), "Table 1\n" + ",,\n".join(NAMES)):
        roster = read_roster(text)
        assert (roster.names, roster.divisions) == (NAMES, ())


@pytest.mark.parametrize(
    "text",
    [
        "Ada, Ben, Cora, Dov\nEli, Fay, Gus, Hana",
        "Ada;Ben;Cora\nDov;Eli",
        "Ada Lo\tBen Li\tCora Wu\nDov Ng\tEli Ho\tFay Xu",
        "Ada Lo\nBen Li, Cora Wu\nDov Ng",
        "Ada\nBen, Cora, Dov\nEli",
        "Ada\nBen and Cora\nEli",
        "Juniors: Ada, Ben, Cora\nAdults: Dov, Eli, Fay",
    ],
)
def test_several_names_on_a_line_are_never_one_player(text):
    with pytest.raises(MagicfoldError, match="several names") as caught:
        read_roster(text)
    assert caught.value.code == "unclear_table"


def test_a_list_on_one_line_may_end_with_and():
    for text in ("Ada, Ben and Cora", "Ada, Ben, and Cora"):
        assert read_roster(text).names == ("Ada", "Ben", "Cora")
    assert read_roster("Ada & Co\nBen", choices=Choices(column=["1"])).names == ("Ada & Co", "Ben")


def test_what_people_write_for_no_club_is_no_club():
    nothing = ["-", "–", "n/a", "N.A.", "none", "(none)", "?", "#N/A", "kein Verein"]
    roster = read_roster("Name;Club\n" + "".join(f"Ana;{c}\n" for c in [*nothing, "Nona", "X"]))
    assert roster.clubs == ("",) * len(nothing) + ("Nona", "X")
