import io
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image

from magicfold.api.pictures import entry_picture, lesson_picture, lesson_pictures
from magicfold.art.artwork.cell_art import cell_art
from magicfold.art.artwork.fold_diagrams import FIGURE, step_figure
from magicfold.art.drawing.shapes import Drawing, Shape
from magicfold.art.drawing.svg import to_png
from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.own_carpet import own_carpet
from magicfold.card import Entry
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.solution import solve


def lesson_for(card, layout=OWN_LAYOUT):
    return solve(layout, layout.card(card)).lesson


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


def test_a_lesson_has_a_picture_for_each_step_and_for_the_result():
    lesson = lesson_for("red camel, blue lamp")
    pictures = lesson_pictures(lesson)
    titles = [ElementTree.fromstring(svg)[0].text for svg in pictures]
    assert titles[:-1] == [step.sentence for step in lesson.steps]
    assert str(lesson.face) in titles[-1]
    assert lesson_picture(lesson, step=1) == pictures[1]
    assert pixels(lesson_picture(lesson, format="png")).shape[1] > 1500


@pytest.mark.parametrize("card", ["red camel", "purple moon, red lamp", "blue moon, yellow lamp"])
def test_the_fold_line_lies_on_the_crease_and_the_arrow_leaves_the_flap(card):
    for step in lesson_for(card).steps:
        cloth, _, dashed, arrow = step_figure(step, cell_art(OWN_LAYOUT)).parts
        axis = int(step.axis == "horizontal")
        start, cells = cloth.matrix[4 + axis], len(step.before) if axis else len(step.before[0])
        crease = start + (FIGURE - 2 * start) * step.line / cells
        assert isinstance(dashed, Shape)
        assert float(dashed.path[1:].split("L")[0].split()[axis]) == pytest.approx(crease, abs=0.01)
        assert (arrow.parts[-1].matrix[4 + axis] > crease) == (step.edge in ("left", "top"))


def test_a_tuck_gets_a_layer_diagram_beside_it():
    lesson = lesson_for("red camel, yellow moon, red palace, yellow lamp")
    widths = [float(ElementTree.fromstring(svg).get("width")) for svg in lesson_pictures(lesson)]
    assert [width > 2 * FIGURE for width in widths[:-1]] == [s.kind == "tuck" for s in lesson.steps]
    assert lesson.folds is None


def test_a_bare_layout_with_a_back_and_any_names_is_drawn():
    layout = Layout.parse("teal 별, pink hot-dog\nback:\nteal sun, odd sun")
    lesson = lesson_for("teal sun, odd sun", layout)
    assert len(lesson_pictures(lesson, layout, format="png")) == 2
    with pytest.raises(MagicfoldError, match="another layout"):
        lesson_picture(lesson, own_carpet())


def test_an_enrolled_carpet_gives_its_own_cells_swatches_and_gray_cut_outs():
    def cell(number, ground):
        picture = np.full((96, 96, 3), ground, np.uint8)
        picture[30:66, 30:66] = (20, 200, 20)
        return CellPicture(number, 0, picture)

    layout = Layout.parse("red box, blue box")
    carpet = Carpet("boxes", layout, (cell(0, (180, 20, 90)), cell(1, (20, 40, 160))))
    assert entry_picture(carpet, "blue box") == (carpet.pictures[1].jpeg, "image/jpeg")

    def tile(entry):
        return pixels(to_png(Drawing(100, 100, (cell_art(carpet).entry(entry),)), width=100))

    assert np.allclose(tile(Entry("red")), (180, 20, 90), atol=3)
    cutout = tile(Entry(symbol="box"))
    assert np.ptp(cutout, axis=2).max() == 0
    assert np.array_equal(cutout[20, 20], tile(Entry())[2, 2])
    assert cutout[28:34, 50].min() < 120


def test_an_icon_that_no_cell_has_is_made_of_its_color_and_its_symbol(formats):
    picture, media_type = entry_picture(formats / "carpet-v1.carpet", Entry("red", "moon"))
    assert (media_type, picture.count(b"<image")) == ("image/svg+xml", 1)


def test_each_entry_of_our_carpet_has_its_own_picture():
    entries = [*OWN_LAYOUT.icons, *OWN_LAYOUT.colors, *OWN_LAYOUT.symbols, "?"]
    assert len({entry_picture(None, entry)[0].split(b"</title>")[1] for entry in entries}) == 25
