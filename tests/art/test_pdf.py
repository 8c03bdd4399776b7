import io
import xml.etree.ElementTree as ElementTree
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from magicfold.art.artwork.emblems import COBRA
from magicfold.art.artwork.grounds import GROUNDS
from magicfold.art.drawing.lettering import set_line, text_width
from magicfold.art.drawing.pdf import to_pdf
from magicfold.art.drawing.shapes import Drawing, Shape, Text, mirrored, place, rect
from magicfold.art.drawing.svg import to_png, to_svg
from magicfold.art.sheets.listing import Column, table_pdf

NAMES = [
    "<script>",
    "=1+1",
    "../x",
    "김민준",
    "Łukasz",
    "Nguyễn",
    "Ольга",
    "王小明",
    "प्रिया",
    "አበበ",
    "🦄",
]


def texts(pdf):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize("name", [*NAMES, "محمد", "שרה", "สมชาย", "鬱"])
def test_every_letter_of_a_name_has_a_glyph(name):
    glyphs = set_line(Text(name, 0, 0, 5)).glyphs
    assert glyphs
    assert all(glyph.number for glyph in glyphs)


def test_names_stay_text_in_a_pdf():
    (page,) = texts(table_pdf("Round 1", [Column("Player")], [[name] for name in NAMES]))
    assert [name for name in NAMES if name not in page] == []


def test_arabic_is_joined_and_runs_leftward():
    apart = {set_line(Text(letter, 0, 0, 5)).glyphs[0].number for letter in "محمد"}
    line = set_line(Text("محمد", 0, 0, 5))
    assert line.text == "محمد"[::-1]
    assert apart.isdisjoint(glyph.number for glyph in line.glyphs)


def test_a_long_line_shrinks_and_then_is_cut():
    room = 0.8 * text_width("Maximiliane", 5)
    assert set_line(Text("Maximiliane", 0, 0, 5, max_width=room)).text == "Maximiliane"
    cut = set_line(Text("Maximiliane" * 50, 0, 0, 5, max_width=room))
    assert cut.text.endswith("…")
    assert cut.width <= room + 1e-6


@given(st.text(st.characters(), max_size=12), st.floats(0.1, 40))
def test_any_text_gives_a_pdf_and_a_well_formed_svg(text, room):
    drawing = Drawing(50, 20, (Text(text, 2, 10, 5, max_width=room),), text)
    assert len(texts(to_pdf([drawing], title=text))) == 1
    assert ElementTree.fromstring(to_svg(drawing)).tag.endswith("svg")


@pytest.mark.parametrize("grayscale", [False, True])
def test_pdf_and_png_show_the_same_picture(grayscale):
    parts = (
        GROUNDS["red"],
        place(mirrored(COBRA, 100), 60, 0, 0.6, turn=30),
        Shape(rect(0, 80, 100, 20), "#ffffff"),
    )
    drawing = Drawing(
        100, 100, (*parts, Text("Łuk 김", 50, 96, 16, align="center"), Text("ab", 3, 96, 16))
    )
    page = pypdfium2.PdfDocument(to_pdf([drawing], title="", grayscale=grayscale))[0]
    printed = np.asarray(
        page.render(scale=3).to_pil().resize((100, 100), Image.Resampling.BOX), int
    )
    png = Image.open(io.BytesIO(to_png(drawing, width=800, grayscale=grayscale)))
    assert np.abs(printed - np.asarray(png.convert("RGB").reduce(8))).mean() < 3
    assert (np.ptp(printed, axis=2).max() == 0) == grayscale


def test_a_section_of_a_table_stays_on_one_page():
    rows = [row for table in range(20) for row in (f"Table {table}", *[[f"seat{table}x"]] * 4)]
    pages = texts(table_pdf("Seating", [Column("Player")], rows, paper="letter"))
    assert all("Player" in page for page in pages)
    for table in range(20):
        assert max(page.count(f"seat{table}x") for page in pages) == 4


def test_pdfs_made_at_once_do_not_mix():
    def make(name):
        return table_pdf(name, [Column(name)], [[name]] * 20)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(make, NAMES)) == list(map(make, NAMES))
