import io
import re
import xml.etree.ElementTree as ElementTree

import cv2
import numpy as np
import pypdfium2
import pytest
import segno
from PIL import Image

from magicfold import card_code
from magicfold.api.decks import parse_deck
from magicfold.api.judging import judge
from magicfold.api.library.saved_boards import open_board
from magicfold.api.printing import printout
from magicfold.art.drawing import pdf
from magicfold.art.drawing.lettering import set_line
from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.own_carpet import own_carpet
from magicfold.errors import LimitError, MagicfoldError
from magicfold.games.magic_fold.components import GameBoard
from magicfold.games.magic_fold.track import Track
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.solution import solve
from magicfold.vision.cards.qr import codes_in_view
from magicfold.words import speaking

POINT = 25.4 / 72
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}


def pages(file):
    return pypdfium2.PdfDocument(file.data)


def texts(file):
    return [page.get_textpage().get_text_bounded() for page in pages(file)]


def rendered(page, per_mm):
    return np.array(page.render(scale=per_mm * POINT).to_pil().convert("RGB"))


def middle(image, width, height):
    top, left = (len(image) - height) // 2, (image.shape[1] - width) // 2
    return image[top : top + height, left : left + width]


def first_card(file, per_mm):
    sheet = middle(rendered(pages(file)[0], per_mm), round(190.5 * per_mm), round(266.7 * per_mm))
    return sheet[: round(88.9 * per_mm), : round(63.5 * per_mm)]


def folded(front, behind, steps, cell):
    """Folds pixels. `behind` is the underside as if seen through the paper."""
    for step in steps:
        turns = ("left", "top", "right", "bottom").index(step.edge)  # to bring the flap to the left
        front, behind, flap = np.rot90(front, turns), np.rot90(behind, turns), step.count * cell
        top, under = front[:, flap:].copy(), behind[:, flap:].copy()
        if step.behind:
            under[:, :flap] = front[:, :flap][:, ::-1]
        else:
            top[:, :flap] = behind[:, :flap][:, ::-1]
        front, behind = np.rot90(top, -turns), np.rot90(under, -turns)
    return front


def photographed(*things):
    """Things side by side on a table, as a tilted phone's JPEG."""
    rng = np.random.default_rng(0)
    table = cv2.resize(rng.normal((150, 115, 80), 4, (40, 6, 3)), (2000, 1500)).astype(np.uint8)
    left = (2000 - sum(thing.shape[1] + 110 for thing in things) + 110) // 2
    for thing in things:
        top = (1500 - len(thing)) // 2
        table[top : top + len(thing), left : left + thing.shape[1]] = thing
        left += thing.shape[1] + 110
    tilt = np.array([[1, 0.2, -130], [-0.1, 1.05, 110], [0, 0.00008, 0.97]])
    seen = cv2.warpPerspective(table, tilt, (2000, 1500), borderMode=cv2.BORDER_REPLICATE)
    lit = cv2.convertScaleAbs(cv2.GaussianBlur(seen, None, 1.3), alpha=0.85, beta=8)
    Image.fromarray(lit).save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()


@pytest.fixture(scope="module")
def cloth():
    """The two printed sides, cut out, at 6 pixels a millimeter."""
    front, back = (middle(rendered(page, 6), 1140, 1140) for page in pages(printout("carpet")))
    return front, back[:, ::-1]


def card_and_fold(cloth, notation):
    card = first_card(printout("cards", deck=parse_deck(notation)), 6)
    return card, folded(*cloth, solve(OWN_LAYOUT, OWN_LAYOUT.card(notation)).steps, 285)


def test_the_printed_carpet_folded_is_judged_against_a_printed_card(cloth):
    met, other = "yellow camel, red moon, red palace, yellow lamp", "red camel, purple palace"
    (card, fold), (other_card, _) = card_and_fold(cloth, met), card_and_fold(cloth, other)
    verdict = judge(photographed(fold, card))
    assert (verdict.verdict, str(verdict.card)) == ("match", met)
    verdict = judge(photographed(fold, other_card))
    assert (verdict.verdict, str(verdict.card)) == ("no_match", other)
    with pytest.raises(MagicfoldError, match="2 different cards"):
        judge(photographed(other_card, fold, card))


def test_a_card_for_another_layout_says_so(cloth):
    layout = Layout.parse("red camel, blue lamp")
    card = first_card(
        printout("cards", carpet=layout, deck=parse_deck("red camel", carpet=layout)), 6
    )
    with pytest.raises(MagicfoldError, match="another layout"):
        judge(photographed(cloth[0][:570, :570], card))


def test_other_qr_codes_are_passed_over():
    segno.make("WIFI:S:hall;;").save(file := io.BytesIO(), kind="png", scale=6)
    assert codes_in_view(np.asarray(Image.open(file).convert("RGB"))) == []


@pytest.mark.parametrize("paper", SIZES)
def test_every_card_is_printed_once_with_its_code_and_has_a_back(paper):
    file = printout("cards", paper=paper)
    codes = [card_code.encode(spell.card, OWN_LAYOUT) for spell in own_deck()]
    assert re.findall(r"MF1-\w+-\w+", " ".join(texts(file))) == codes
    document = pages(file)
    assert len(document) == file.pages == 10
    assert [side * POINT for side in document[0].get_size()] == pytest.approx(SIZES[paper])
    assert sorted(code for code, _ in codes_in_view(rendered(document[8], 4))) == sorted(codes[36:])
    # The last sheet lacks its ninth card: at the right of the front, and so the left of the back.
    last_row = middle(rendered(document[9], 1), 190, 266)[-40]
    assert (last_row[30].min(), last_row[160].min() < 200) == (255, True)


@pytest.fixture(scope="module")
def two_sided():
    """A 2×3 carpet whose twelve cells are twelve flat colors."""
    rows = [", ".join(f"c{n} dot" for n in range(start, start + 3)) for start in (0, 3, 6, 9)]
    layout = Layout.parse("\n".join([*rows[:2], "back:", *rows[2:]]))
    shades = [(20 * n, 240 - 20 * n, 90) for n in range(12)]
    return Carpet(
        "dots",
        layout,
        tuple(CellPicture(n, 0, np.full((16, 16, 3), s, np.uint8)) for n, s in enumerate(shades)),
    )


def cell_numbers(image, rows, columns):
    centers = image[
        len(image) // rows // 2 :: len(image) // rows,
        image.shape[1] // columns // 2 :: image.shape[1] // columns,
    ]
    return np.rint(centers[..., 0] / 20).astype(int).ravel().tolist()


@pytest.mark.parametrize("paper", SIZES)
def test_each_cell_has_the_right_one_behind_it(two_sided, paper):
    behind = [two_sided.layout.behind(cell) for cell in range(6)]
    front, back = (
        middle(rendered(p, 2), 360, 240)
        for p in pages(printout("carpet", carpet=two_sided, paper=paper))
    )
    assert (cell_numbers(front, 2, 3), cell_numbers(back[:, ::-1], 2, 3)) == (
        list(range(6)),
        behind,
    )
    (page,) = pages(printout("carpet", carpet=two_sided, paper=paper, single_sided=True))
    glued = middle(rendered(page, 2), 360, 480)
    assert (cell_numbers(glued[:240], 2, 3), cell_numbers(glued[:239:-1], 2, 3)) == (
        list(range(6)),
        behind,
    )


def test_the_two_sides_of_our_carpet_coincide(cloth):
    front, behind = (cv2.resize(side, (95, 95), interpolation=cv2.INTER_AREA) for side in cloth)
    assert np.abs(front.astype(int) - behind).mean() < 5


@pytest.mark.slow
def test_a_classroom_gets_a_carpet_each_a_deck_a_table_and_one_page_of_rules():
    file = printout(players=28, paper="letter")
    words = texts(file)
    carpets = [n for n, page in enumerate(words) if "crease every line" in page]
    sheets = [
        n for n, page in enumerate(words) if re.search("MF1-|Initiative tokens|Race to the", page)
    ]
    assert (len(carpets), len(sheets), sum("How to play" in page for page in words)) == (
        28,
        7 * 7,
        1,
    )
    assert all(number % 2 == 0 for number in carpets + sheets), "each starts on a sheet's front"
    assert [sum(page.count(f"Table {table}") for page in words) for table in range(1, 9)] == [
        44
    ] * 7 + [0]
    assert f"pages 3–{carpets[-1] + 2}" in words[0]
    assert len(file.data) < 1_000_000


def test_the_booklet_holds_each_solution_and_says_why_a_card_is_impossible():
    deck = parse_deck("red camel, blue lamp\nred camel, red camel")
    file = printout("solutions", deck=deck)
    words = " ".join(" ".join(texts(file)).split())
    lesson = solve(OWN_LAYOUT, deck.cards[0].card).lesson
    assert lesson.start in words
    assert " ".join(step.sentence for step in lesson.steps) in words
    assert solve(OWN_LAYOUT, deck.cards[1].card).reason in words
    assert "card 2" in file.notes[0]
    assert "own carpet" in file.notes[-1]


@pytest.mark.slow
def test_solutions_are_packed_and_left_out_of_the_kit_unless_asked():
    booklet = printout("solutions")
    assert re.findall(r"No\. (\d+)", " ".join(texts(booklet))) == [str(n) for n in range(1, 45)]
    assert booklet.pages <= 7
    kits = (printout(deck=own_deck()[:1], players=1, solutions=asked) for asked in (False, True))
    assert ["Solutions" in " ".join(texts(kit)) for kit in kits] == [False, True]


def test_the_track_is_an_owners_board_if_one_is_named():
    track = Track(palace=50, rainbow_cloud=9, columns=8)
    (words,) = texts(printout("track", board=GameBoard(track=track, cobras=open_board().cobras)))
    assert set(map(str, range(1, 50))) <= set(words.split())
    assert "magicfold's own" not in words
    assert "magicfold's own" in texts(printout("track"))[0]


def test_grayscale_has_no_color_and_names_an_enrolled_carpets_colors():
    enrolled = Carpet("김 <b>", OWN_LAYOUT, own_carpet().pictures)
    file = printout(
        carpet=enrolled, deck=parse_deck("red, moon"), players=1, grayscale=True, single_sided=True
    )
    assert max(np.ptp(rendered(page, 0.7), axis=2).max() for page in pages(file)) == 0
    assert "김 <b>" in texts(file)[0]
    assert texts(file)[2].count("purple") == 8


def test_a_fabric_shop_gets_true_sizes():
    svg = ElementTree.fromstring(printout("carpet", format="svg").data)
    assert (svg.get("width"), svg.get("height")) == ("240mm", "240mm")
    png = Image.open(io.BytesIO(printout("carpet", format="png", cell_mm=25.4, side="back").data))
    assert (png.size, round(png.info["dpi"][0])) == ((1200, 1200), 300)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"what": "poster"}, "bad_part"),
        ({"paper": "a3"}, "bad_paper"),
        ({"players": 0}, "bad_players"),
        ({"players": 301}, "too_many_players"),
        ({"what": "cards", "format": "svg"}, "bad_format"),
        ({"what": "carpet", "format": "png", "cell_mm": float("nan")}, "bad_cell_size"),
        ({"carpet": Layout.parse("red sun, blue sun"), "deck": own_deck()}, "other_layout"),
    ],
)
def test_bad_options_are_refused(options, code):
    with pytest.raises(MagicfoldError) as caught:
        printout(**options)
    assert caught.value.code == code


def test_too_many_cards_for_one_file_are_refused():
    with pytest.raises(LimitError):
        printout(deck=type(own_deck())(OWN_LAYOUT, own_deck().cards * 10), players=100)


def test_the_command_prints_an_edited_deck_file_and_replaces_nothing_unasked(cli, tmp_path):
    (tmp_path / "deck.csv").write_text('card,clouds\n"red camel, blue",3\n')
    assert cli("print", "cards", "--deck", "deck.csv", "--json").json["files"] == [
        {"file": "magicfold-cards.pdf", "pages": 2}
    ]
    first = (tmp_path / "magicfold-cards.pdf").read_bytes()
    assert "already exists" in cli("print", "cards").err
    assert (tmp_path / "magicfold-cards.pdf").read_bytes() == first


def test_the_command_writes_both_sides_for_a_fabric_shop(cli, tmp_path):
    assert cli("print", "carpet", "--out", "rug.svg").code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["rug-back.svg", "rug.svg"]
    assert cli("print", "carpet", "--out", "rug.pdf", "--format", "png").code == 2


@pytest.mark.slow
@pytest.mark.parametrize(("language", "rules"), [("ko", "게임 방법"), ("fr", "Comment jouer")])
def test_no_text_is_cut_or_lacks_a_letter_in_other_languages(monkeypatch, language, rules):
    lines = []
    monkeypatch.setattr(pdf, "set_line", lambda text: lines.append(set_line(text)) or lines[-1])
    with speaking(language):
        printout(deck=own_deck()[8::8], players=1, paper="letter", solutions=True)
        printout("course")
        printout("report")
    assert rules in [line.text for line in lines]
    assert [line.text for line in lines if line.text.endswith("…")] == []
    assert all(glyph.number for line in lines for glyph in line.glyphs)
