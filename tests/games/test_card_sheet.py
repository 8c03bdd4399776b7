"""A game's own cards from a spreadsheet."""

import csv
import io

import openpyxl
import pytest

from magicfold.errors import MagicfoldError
from magicfold.games.card_sheet import our_sheet, read_components
from magicfold.games.catalog import find_game

TALE = """\
Mes cartes;;
Name;Faction;Category;Count;Points;Per;Needs;Close;Close everyone;Notes
Château;Empire;Lieu;20;6;;;empire;;rare
Fée;Forêt;Personnage;20;1;fée;;;;
Démon;Ombre;Personnage;20;\N{MINUS SIGN}1;;2 lieu + Fée;Forêt;X;
"""


def read(name, content):
    return read_components(find_game(name), content, source="mine")


@pytest.mark.parametrize("name", ["fairy-tale", "voodoo", "fantastic-beasts"])
def test_our_own_sheet_gives_our_own_set(name):
    game = find_game(name)
    components, notes = read(name, our_sheet(game))
    assert components.model_dump() == game.own_components.model_dump()
    assert notes == ()


def test_a_sheet_as_people_type_it_reads_like_its_workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(TALE.splitlines(), delimiter=";"):
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(saved)
    for content in (TALE, TALE.encode("utf-16"), saved.getvalue()):
        cards, notes = read("fairy-tale", content)
        assert cards.factions == ("Empire", "Forêt", "Ombre")
        assert cards.by_name["Démon"].text == (
            "-1 point if you end with 2 Lieu and 1 Fée open. Everyone closes 1 Forêt card."
        )
        assert cards.by_name["Fée"].per == "Fée"
        assert len(notes) == 2  # the title, and the column of notes


def test_a_sheet_of_one_deck_keeps_the_others():
    cards, _ = read("voodoo", "name,copies,when,effect,effect amount\nPin,3,Acting,Gain points,2\n")
    assert [card.to_json()["text"] for card in cards.artifacts] == ["While you act: Gain 2 points."]
    assert cards.curses == find_game("voodoo").own_components.curses


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("fairy-tale", TALE.replace("Close;", "Clsoe;"), '"clsoe" is not a column.*mean "close"'),
        ("fairy-tale", TALE.replace(";6;", ";six;"), 'mine, line 3, field "points"'),
        ("fairy-tale", TALE.replace(";fée;", ";fie;"), '"fie" is not a kind of card'),
        ("fairy-tale", "Castle,6\n", 'a row of headings, with "name"'),
        ("fairy-tale", "name,points\n", "lists no cards"),
        ("voodoo", "name,when\nPin,acting\n", 'say under "deck" which'),
        ("voodoo", "deck,name,cost\nartifact,Pin,bat\n", 'artifacts have no "cost"'),
        ("magic-fold", "name,clouds\nred camel,1\n", "Use --deck"),
    ],
)
def test_a_fault_is_named(name, text, words):
    with pytest.raises(MagicfoldError, match=words):
        read(name, text)
