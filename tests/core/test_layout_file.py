import pytest

from magicfold.errors import MagicfoldError
from magicfold.layout import Layout

ICONS = "red star, blue moon\nblue star, red moon\n"


@pytest.mark.parametrize(
    "text",
    [
        "Column 1,Column 2\n" + ICONS,
        "column 1, column 2\n" + ICONS,
        "My carpet\nFeld A;Feld B\n" + ICONS,
        "Left column,Right column\n" + ICONS,
        ",A,B\n1,red star,blue moon\n2,blue star,red moon",
        "Row,Col 1,Col 2\nRow 1,red star,blue moon\nRow 2,blue star,red moon",
        "| A | B |\n|---|---|\n| red star | blue moon |\n| blue star | red moon |",
    ],
)
def test_headings_never_become_icons_and_are_told_of(text, caplog):
    assert str(Layout.parse(text)) == ICONS
    assert "taken for headings" in caplog.text


@pytest.mark.parametrize(
    "text", ["Red 1,Red 2\nBlue 2,Blue 1", "A,B\nC,D", "Red A,Red B\nRed Cat,Tan Ox"]
)
def test_icons_that_count_along_are_kept(text):
    assert len(Layout.parse(text).icons) == 4


@pytest.mark.parametrize("above", ["", "Our menu of dishes\n", "Column1,Column2\n"])
def test_symbols_may_stand_alone(above):
    layout = Layout.parse(above + "pizza, sushi\ntaco, hot dog")
    assert str(layout) == "pizza, sushi\ntaco, hot-dog\n"
    assert Layout.parse(str(layout)) == layout
    assert Layout.parse("pizza\nsushi").rows == 2


def test_a_row_of_symbols_without_commas_is_no_title():
    with pytest.raises(MagicfoldError, match="line 1 has 1"):
        Layout.parse("pizza sushi\ntaco, egg")


def test_a_path_is_no_carpet():
    with pytest.raises(MagicfoldError, match="not a row of icons"):
        Layout.parse("/home/ana/layout.txt")


@pytest.mark.parametrize(
    "marks",
    [
        ("1) ", "2) "),
        ("1. ", "2. "),
        ("1 ", "2 "),
        ("- ", "- "),
        ("Row 1: ", "Row 2: "),
        ("a)\t", "b)\t"),
    ],
)
def test_the_marks_of_a_list_are_no_colors(marks):
    rows = ["green fish, pink key\n", "pink fish, green key\n"]
    marked = "".join(map(str.__add__, marks, rows))
    assert str(Layout.parse(marked)) == str(Layout.parse("My carpet\n" + marked)) == "".join(rows)


@pytest.mark.parametrize(
    "text", ["1 fish, 1 key\n2 fish, 2 key\n", "1 ice cream, 2 key\n2 hot dog, 1 key\n"]
)
def test_numbers_may_be_colors(text):
    assert str(Layout.parse(text)) == text
