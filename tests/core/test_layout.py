import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import LimitError, MagicfoldError, NotFoundError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT

CLEAN = "red camel, blue hot-dog, red crème\nblue lamp, red ice cream, blue moon\n"
BACK = "back:\ngreen a, green b, green c\ngreen d, green e, green f\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        CLEAN.replace(", ", ";").replace("\n", ";;\r\n"),
        CLEAN.replace(", ", "\t").replace("\n", "\r"),
        CLEAN.replace("\n", " / ", 1),
        '"' + CLEAN.replace(", ", '","').replace("\n", '"\n"', 1).strip() + '"',
        "My red carpet\nExported 3/4/2025\n\n" + CLEAN + "\n\n",
        "Our colours, March\n" + CLEAN,
        "A,B,C\n" + CLEAN,
        "# a comment\nFront:\n" + CLEAN,
        CLEAN.replace("è", "e\u0300").replace(" ", "\xa0"),
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman")
        ),
    ],
)
def test_a_layout_as_people_save_it_reads_like_the_clean_one(text):
    assert str(Layout.parse(text)) == CLEAN


def test_the_cells_of_a_back_are_numbered_on_and_lie_mirrored_behind_the_front():
    layout = Layout.parse(CLEAN + BACK)
    assert (layout.rows, layout.columns, len(layout.icons)) == (2, 3, 12)
    assert layout.icons[layout.behind(0)] == Icon("green", "c")
    assert [layout.behind(layout.behind(cell)) for cell in range(12)] == list(range(12))
    assert str(layout) == CLEAN + BACK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "red a, red b", "Line 3 .* has 2 icons, and line 1 has 3"),
        ("red camel blue moon red lamp\n" + CLEAN, "Line 2 .* line 1 has 1"),
        ("pink a, pink b\n" + CLEAN, "Line 2 .* line 1 has 2"),
        (CLEAN.replace("blue lamp", "lamp"), 'Line 2 .*"lamp" needs a color and a symbol'),
        (CLEAN.replace("moon", "moon?"), "Line 2 .*cannot"),
        (CLEAN + "back:\nred a, red b, red c", "The back has 1 rows"),
        (CLEAN + BACK + BACK, "Line 6 .*already has a back"),
        ("\n\n", "no icons"),
        (b"PK\x03\x04 a spreadsheet", "not plain text"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, message):
    with pytest.raises(MagicfoldError, match=message):
        Layout.parse(text)


@pytest.mark.parametrize(
    "text", ["red a\n" * 7, "red a, " * 7, "red " + "a" * 41, "red a\n" * 99_999]
)
def test_a_layout_past_a_limit_is_refused(text):
    with pytest.raises(LimitError):
        Layout.parse(text)


def test_a_missing_file_or_a_folder_gets_a_clear_error(tmp_path):
    with pytest.raises(NotFoundError, match="no layout at"):
        Layout.load(tmp_path / "nothing.txt")
    with pytest.raises(MagicfoldError, match="Cannot read the layout"):
        Layout.load(tmp_path)


def test_the_cloths_fingerprint_ignores_which_way_round_it_was_listed():
    layout = Layout.parse(CLEAN + BACK)
    upside_down = Layout(layout.back, layout.front)
    mirrored = Layout([row[::-1] for row in OWN_LAYOUT.front])
    assert upside_down.cloth_fingerprint == layout.cloth_fingerprint
    assert mirrored.cloth_fingerprint == OWN_LAYOUT.cloth_fingerprint
    assert mirrored.fingerprint != OWN_LAYOUT.fingerprint
    assert Layout(layout.front, layout.back[::-1]).cloth_fingerprint != layout.cloth_fingerprint


def test_the_first_layout_format_still_opens(formats):
    layout = Layout.load(formats / "layout-v1.txt")
    assert (layout.icons[1], layout.icons[11]) == (Icon("blue", "hot-dog"), Icon("green", "f"))


def test_repr_rebuilds_a_layout():
    assert eval(repr(OWN_LAYOUT), {"Layout": Layout, "Icon": Icon}) == OWN_LAYOUT


pieces = st.sampled_from(
    ["red a", "blue b c", "x", " ", ",", ", ", "\n", "back:", "#", "/", '"', "1"]
)


@given(st.one_of(st.lists(pieces, max_size=25).map("".join), st.text(), st.binary()))
def test_any_input_gives_a_layout_or_a_clear_error(text):
    layout = None
    with contextlib.suppress(MagicfoldError):
        layout = Layout.parse(text)
    assert layout is None or Layout.parse(str(layout)) == layout


names = st.one_of(
    st.sampled_from(["back", "front", "side", "#", "any", "*", "mf1", "sep=", "```"]),
    st.text(max_size=4),
)


@given(st.lists(st.builds(Icon, names, names), min_size=2, max_size=2), st.booleans())
def test_any_names_that_a_layout_takes_survive_its_file_and_its_cards(icons, upright):
    try:
        layout = Layout([[icon] for icon in icons] if upright else [icons])
    except MagicfoldError:
        return
    assert Layout.parse(str(layout)) == layout
    for icon in layout.icons:
        assert layout.icon(str(icon)) == icon
        for entry in (
            layout.entry(icon.color, None),
            layout.entry(None, icon.symbol),
            layout.entry(None, None),
        ):
            assert layout.card(str(entry)).entries == (entry,)
