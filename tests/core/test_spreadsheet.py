import contextlib
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.spreadsheet import Choices, Row, Sheet, read_spreadsheet
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.deck_file import parse_deck
from magicfold.tournament.roster.reading import read_roster


def sheet_rows(data):
    return read_spreadsheet(data, Sheet.split, what="list", limit=10**6)[0]


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("mark", [",", ";", "\t", "|"])
def test_a_sheet_is_split_by_its_own_separator(mark):
    text = f'name{mark}club{mark}\n\n"Lee, Ann"{mark} North \n'
    assert sheet_rows(text) == [Row(1, ("name", "club")), Row(3, ("Lee, Ann", "North"))]


@given(st.binary())
def test_any_bytes_give_rows_or_a_clear_error(data):
    with contextlib.suppress(MagicfoldError):
        assert all(row.fields for row in sheet_rows(data))


def test_a_workbook_gives_its_rows_under_their_own_numbers():
    data = workbook(List=[["a;b", None, 3], [], [None, 'two\nlines "x"']])
    assert sheet_rows(data) == [Row(1, ("a;b", "", "3")), Row(3, ("", 'two lines "x"'))]


def test_rosters_decks_and_layouts_all_come_from_workbooks():
    roster = workbook(A=[["Spring Cup"], [], [None, "Name", "Age"], [None, "Silva, Ana", 9]])
    assert read_roster(roster).names == ("Silva, Ana",)
    deck = workbook(A=[["Clouds", "Card"], [3, "red moon, blue"]], Notes=[["bought in May"]])
    (spell,) = parse_deck(deck, OWN_LAYOUT)
    assert (str(spell.card), spell.clouds) == ("red moon, blue", 3)
    layout = workbook(A=[["Column1", "Column2"], ["red a", "blue star"]])
    assert str(Layout.parse(layout)) == "red a, blue star\n"


def test_of_two_sheets_of_names_a_person_chooses():
    data = workbook(Kids=[["Name"], ["Ana"]], Adults=[["Name"], ["Bo"]])
    with pytest.raises(MagicfoldError, match=r'"Kids" or "Adults".*--sheet') as caught:
        read_roster(data)
    assert caught.value.preview.sheets == ("Kids", "Adults")
    roster = read_roster(data, choices=Choices(sheet="adults"))
    assert roster.names == ("Bo",)
    assert roster.notes == ('The sheet "Adults" was read, and not "Kids".',)
    assert read_roster(workbook(Help=[["Fill this in"]], A=[["Name"], ["Bo"]])).names == ("Bo",)


def test_a_damaged_or_swelling_workbook_is_refused():
    data = workbook(A=[["Ana"]])
    with pytest.raises(MagicfoldError, match="damaged workbook"):
        sheet_rows(data[:-40])
    with zipfile.ZipFile(file := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(30_000_001))
    with pytest.raises(LimitError, match="unpacked"):
        sheet_rows(file.getvalue())
