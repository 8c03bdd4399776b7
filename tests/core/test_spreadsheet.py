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


def workbook(change=lambda sheet: None, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rewritten(data, *replacements):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            for before, after in replacements:
                part = part.replace(before, after)
            new.writestr(name, part)
    return file.getvalue()


def ods(*rows):
    """Each row is its attributes, then its cells: a text, or a pair of attributes and a text."""

    def cell(held):
        said, text = held if isinstance(held, tuple) else ("", held)
        if text is None:
            return "<table:covered-table-cell/>"
        held = f"<text:p>{text}</text:p>"
        return f'<table:table-cell office:value-type="string" {said}>{held}</table:table-cell>'

    oasis = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{oasis}:{name}:1.0"' for name in ("office", "table", "text"))
    body = "".join(
        f"<table:table-row {said}>{''.join(map(cell, cells))}</table:table-row>"
        for said, *cells in rows
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces} xmlns:calcext="urn:calcext"><office:body>'
            f'<office:spreadsheet><table:table table:name="List">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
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


def test_a_sheet_is_chosen_in_either_unicode_form():
    data = workbook(**{"Ele\u0300ves": [["Name"], ["Ana"]], "Adults": [["Name"], ["Bo"]]})
    for typed in ("El\u00e8ves", "ele\u0300ves"):
        assert read_roster(data, choices=Choices(sheet=typed)).names == ("Ana",)


def test_what_is_hidden_is_left_out_and_named():
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True

    rows = [["Name", "Club"], ["Ana", "Old"], ["Bo", "Old"], ["Cy", "Old"]]
    strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006",
        b"purl.oclc.org/ooxml/spreadsheetml",
    )
    for data in (workbook(hide, A=rows), rewritten(workbook(hide, A=rows), strict)):
        roster = read_roster(data)
        assert (roster.names, roster.clubs) == (("Ana", "Cy"), ())
        assert roster.notes == (
            'Lines that are hidden in the sheet were left out: 3 ("Bo").',
            "Columns that are hidden were left out: 2.",
        )


def test_a_merged_cell_counts_for_each_row_and_doubles_no_player_or_card():
    def merging(*ranges):
        return lambda sheet: [sheet.merge_cells(each) for each in ranges]

    rows = [["Club", "Name", "Phone"], [None, None, "Home"], ["North", "Ana", 1], [None, "Bo", 2]]
    rows += [[None, None, 3], [None, "Cy", 4]]
    roster = read_roster(workbook(merging("A1:A2", "B1:B2", "A3:A5", "B4:B5"), A=rows))
    assert (roster.names, roster.clubs) == (("Ana", "Bo", "Cy"), ("North", "North", ""))
    cards = [["Card", "Clouds", "Remark"], ["red", 3], [None, None, "torn"], ["blue"]]
    deck = parse_deck(workbook(merging("A2:A3", "B2:B4"), A=cards), OWN_LAYOUT)
    assert [(str(spell), spell.clouds) for spell in deck] == [("red", 3), ("blue", 3)]


def test_error_values_and_escapes_are_no_part_of_a_list():
    rows = [["Name", "Club"], ["Ana_x000D_", "#N/A"], ["#REF!", "#REF!"], ["Bo", "North"]]
    for data in (workbook(A=rows), "\n".join(map(",".join, rows))):
        roster = read_roster(data)
        assert (roster.names, roster.clubs) == (("Ana", "Bo"), ("", "North"))
        assert roster.notes == (
            "Error values, such as #N/A, were left out of these lines: 2 and 3.",
        )


@pytest.mark.parametrize("result", [b"<v/>", b"<v>0</v>"])
def test_a_formula_with_no_saved_result_stops_the_list_only_where_it_is_needed(result):
    def saved(*rows):
        empty = (b"<v />", b"<v/>", b"<v></v>")
        return rewritten(workbook(A=rows), *((each, result) for each in empty))

    with pytest.raises(MagicfoldError, match=r"formulas were not saved.*lines: 3\)"):
        read_roster(saved(["Name"], ["Ana"], ['="Bo"']))
    roster = read_roster(saved(["Name", "Fee"], ["Ana", "=1+1"]))
    assert (roster.names, "Formulas" in roster.notes[0]) == (("Ana",), True)


def test_an_open_document_sheet_reads_as_it_is_seen():
    roster = read_roster(
        ods(
            ("", "Division", "Name"),
            ("", ('table:number-rows-spanned="3"', "Kids"), "Ana"),
            ('table:visibility="filter"', None, "Bo"),
            ("", None, "Cy"),
            ("", "Adults", ('calcext:value-type="error"', "#N/A")),
        )
    )
    assert (roster.names, roster.divisions) == (("Ana", "Cy"), ("Kids", "Kids"))
    assert all(words in " ".join(roster.notes) for words in ('3 ("Kids Bo")', "#N/A"))


def test_a_cell_far_down_and_right_is_refused_before_room_is_made_for_it():
    far = workbook(lambda sheet: sheet.cell(1_000_000, 150, "x"), A=[["Ana"]])
    repeated = ods(('table:number-rows-repeated="1000000"', "a", "b", "c"))
    for data in (far, repeated):
        with pytest.raises(LimitError, match="cells up to the last"):
            sheet_rows(data)


def test_a_damaged_or_swelling_workbook_is_refused():
    data = workbook(A=[["Ana"]])
    with pytest.raises(MagicfoldError, match="damaged workbook"):
        sheet_rows(data[:-40])
    with zipfile.ZipFile(file := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(30_000_001))
    with pytest.raises(LimitError, match="unpacked"):
        sheet_rows(file.getvalue())
