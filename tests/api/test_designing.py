"""From pictures to a printed game that the reader judges. The photos are rendered, not real."""

import io
import xml.etree.ElementTree as ElementTree
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from magicfold import card_code
from magicfold.api.decks import make_deck, parse_deck
from magicfold.api.designing import design_carpet
from magicfold.api.judging import judge
from magicfold.api.library.carpets import open_carpet, save_carpet
from magicfold.api.printing import printout
from magicfold.api.solving import make_course, solve
from magicfold.art.artwork.sticker import sticker
from magicfold.art.drawing import svg_file
from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.own_carpet import own_carpet
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.vision.photo.symbol_file import open_symbol
from tests.api import drawings
from tests.api.test_printing import first_card, folded, middle, pages, photographed, rendered, texts


@pytest.fixture(scope="module")
def designed():
    return design_carpet(drawings.four_pictures(), colors="red, blue, green, yellow", name="ours")


def judged(carpet, spell, card, *, grayscale=False):
    """Print the carpet and a card, fold the page as `spell` needs, and photograph both."""
    sheet = printout("carpet", carpet=carpet, grayscale=grayscale)
    front, back = (middle(rendered(page, 6), 1140, 1140) for page in pages(sheet))
    fold = folded(front, back[:, ::-1], solve(spell.card, carpet=carpet).steps, 285)
    deck = parse_deck(str(card), carpet=carpet)
    printed = first_card(printout("cards", carpet=carpet, deck=deck, grayscale=grayscale), 6)
    return judge(photographed(fold, printed), carpet=carpet)


@pytest.mark.slow
@pytest.mark.parametrize("grayscale", [False, True], ids=["color", "gray"])
def test_a_designed_carpet_is_printed_folded_and_judged_with_no_enrollment(designed, grayscale):
    carpet = Carpet.from_bytes(designed.carpet.to_bytes())
    assert (carpet, designed.warnings) == (designed.carpet, ())
    one, other = make_deck(carpet=carpet, count=2, icons=4, kind="basic")
    verdict = judged(carpet, one, one, grayscale=grayscale)
    assert (verdict.verdict, verdict.card) == ("match", one.card)
    assert judged(carpet, one, other, grayscale=grayscale).verdict == "no_match"


def test_a_carpet_of_symbols_alone_is_dealt_printed_and_judged():
    made = design_carpet(colors="none")
    assert (made.carpet.layout.colors, made.warnings) == ((), ())
    deck = make_deck(carpet=made.carpet)
    assert all(spell.advanced == ("?" in str(spell)) for spell in deck)
    verdict = judged(made.carpet, deck[23], deck[23])
    assert (verdict.verdict, verdict.card) == ("match", deck[23].card)


def test_pictures_print_at_300_dpi(designed):
    front = pages(printout("carpet", carpet=designed.carpet))[0]
    sides = {part.get_px_size()[0] for part in front.get_objects(max_depth=9) if part.type == 3}
    assert min(sides) / (0.8 * 47.5 / 25.4) >= 300


def test_a_drawing_is_cut_from_its_paper_and_the_table_is_left_out():
    cut = np.asarray(sticker(open_symbol(drawings.on_paper(drawings.house), "x")[0]).image)
    assert cut[60, 150, 3] == 0, "beside the roof it is clear"
    roof, wall = cut[250, 384], cut[470, 280]
    assert roof[0] > 170 > 90 > roof[1]
    assert min(wall[:2]) > 190 > 120 > wall[2], "the shadow and the lamp's tint are gone"


def test_pictures_that_the_reader_would_confuse_are_named():
    mirror = Image.open(io.BytesIO(drawings.clip_art())).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    made = design_carpet({"snake": drawings.clip_art(), "worm": mirror}, size=2)
    assert ['"snake" with "worm"' in warning for warning in made.warnings] == [True]


def test_an_svg_is_drawn_without_the_files_that_it_links_to(tmp_path):
    Image.new("RGB", (9, 9), "#ff00ff").save(other := tmp_path / "other.png")
    for link in (f'href="{other}"', f'xmlns:x="http://www.w3.org/1999/xlink" x:href="{other}"'):
        svg = drawings.SVG.format(f'<image {link} width="24" height="30"/>').encode()
        image, warnings = svg_file.draw_svg(svg, "x")
        assert "links to other files" in warnings[0]
        assert (
            image.tobytes() == svg_file.draw_svg(drawings.SVG.format("").encode(), "x")[0].tobytes()
        )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["camel"], "needs at least 4 pictures, not 1"),
        (["camel", "moon", "--size", "2", "--colors", "red, blu"], 'Did you mean "blue"'),
        (["camel", "moon", "--size", "2", "--colors", "red, Red"], "Two colors"),
        (["camel", "camel.png", "--size", "2"], "Two pictures"),
        (["camel", "zebra", "--size", "2"], "neither a picture's file nor one of our symbols"),
        (["camel", "gone.png", "--size", "2"], "gone.png"),
        (["camel", "notes.png", "--size", "2"], '"notes.png"'),
        (["camel", "broken.svg", "--size", "2"], '"broken.svg" is not an SVG'),
        (["camel", "blank.png", "--size", "2"], '"blank.png" is blank'),
        (["camel", "huge.png", "--size", "2"], "megapixels"),
        (["--size", "7x7"], "too large"),
        (["--size", "1x4"], "too small"),
        (["--size", "big"], "not a size"),
    ],
)
def test_bad_input_gets_one_clear_line_and_writes_nothing(cli, tmp_path, arguments, words):
    (tmp_path / "notes.png").write_text("not a picture")
    (tmp_path / "broken.svg").write_text("<svg><path")
    Image.new("RGB", (300, 300), "white").save(tmp_path / "blank.png")
    if "huge.png" in arguments:
        Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    done = cli("carpet", "design", *arguments, "--out", "a.carpet")
    assert (done.code, len(done.err.splitlines())) == (2, 1)
    assert words in done.err
    assert not (tmp_path / "a.carpet").exists()


def test_the_command_designs_from_files_and_a_renaming_keeps_its_cards(cli, tmp_path):
    (tmp_path / "Sea Snake.png").write_bytes(drawings.clip_art())
    design = ["carpet", "design", "Sea Snake.png", "star", "--colors", "red, sea=#1188cc"]
    layout = cli(*design, "--size", "2x2", "--out", "a.carpet", "--json").json["layout"]
    assert sorted(sum(layout, [])) == ["red sea snake", "red star", "sea sea snake", "sea star"]  # noqa: RUF017
    before = Carpet.load(tmp_path / "a.carpet")
    code = card_code.encode(before.card("star, sea"), before.layout)
    assert cli("carpet", "rename", "star", "sun", "sea", "aqua", "--carpet", "a.carpet").code == 0
    assert (
        cli("solve", "--card", code, "--carpet", "a.carpet", "--json").json["card"] == "sun, aqua"
    )
    after = Carpet.load(tmp_path / "a.carpet")
    sheets = [printout("carpet", carpet=one, format="svg").data for one in (before, after)]
    assert sheets[0] == sheets[1]


def test_saving_over_a_carpet_carries_its_cards_or_says_that_they_are_lost(cli, tmp_path):
    old = save_carpet(replace(own_carpet(), is_own=False), "mine")
    code = card_code.encode(old.card("red palace"), old.layout)
    replace(old, layout=Layout.parse(str(old.layout).replace("palace", "castle"))).save("b.carpet")
    assert (
        '"palace" is now "castle"' in cli("carpet", "save", "b.carpet", "mine", "--overwrite").err
    )
    assert str(open_carpet("mine").card(code)) == "red castle"
    done = cli("carpet", "design", "--size", "2", "--name", "mine", "--overwrite")
    assert "do not fit this one" in done.err


def test_a_stored_design_with_earlier_names_still_opens(formats):
    carpet = Carpet.load(formats / "carpet-v1-designed.carpet")
    assert str(carpet.card("green snake, star")) == "green worm, star"
    assert b"<image" in printout("carpet", carpet=carpet, format="svg").data
    assert len(carpet.prints) == 1


def test_enrolled_art_prints_from_its_sharp_pictures_with_fold_lines():
    grain = np.random.default_rng(0).integers(90, 130, (720, 720, 3), np.uint8)
    plain = replace(own_carpet(), is_own=False)
    sharp = replace(plain, prints=tuple(CellPicture(n, 0, grain) for n in range(16)))
    assert len(sharp.to_bytes()) <= 2_000_000
    assert Carpet.from_bytes(sharp.to_bytes()) == sharp
    page = pages(printout("carpet", carpet=sharp))[0]
    assert min(p.get_px_size()[0] for p in page.get_objects(max_depth=9) if p.type == 3) >= 560
    front = middle(rendered(page, 6), 1140, 1140)
    assert np.ptp(front[20:260, 285]) > 100 > np.ptp(front[20:260, 200])


def test_the_course_prints_as_worksheets_for_each_pupil_and_one_answer_key(cli):
    course, file = make_course(), printout("course", players=2, grayscale=True)
    words = [" ".join(page.split()) for page in texts(file)]
    for exercise in course:
        assert sum(exercise.tip in page for page in words) == 2
        assert exercise.lesson.start in " ".join(words)
        assert " ".join(step.sentence for step in exercise.lesson.steps) in " ".join(words)
    assert np.ptp(rendered(pages(file)[0], 1), axis=2).max() == 0
    assert cli("course", "--json").json == course.to_json()


def test_lessons_cards_and_carpets_draw_themselves_in_a_notebook(designed):
    carpet = designed.carpet
    card = carpet.card(["red house", "snake"])
    for thing in (carpet, designed, card, solve(card, carpet=carpet).lesson):
        assert ElementTree.fromstring(thing._repr_svg_()).find(".//{*}image") is not None
    bare = Layout.parse("red yak, blue emu\nback:\ntan gnu, tan yak")
    for thing in (bare.card("yak, tan, ?"), solve("tan gnu", carpet=bare), make_deck(count=1)[0]):
        assert thing._repr_svg_().startswith("<svg")


def test_our_own_carpet_keeps_its_names():
    with pytest.raises(MagicfoldError, match="keeps its names"):
        own_carpet().renamed({"palace": "castle"})


@pytest.mark.slow
def test_a_layout_placed_by_hand_may_repeat_icons_and_is_judged(cli, tmp_path):
    text = "sea cat, red fish, sea cat\nred fish, sea star, red cat\nsea fish, red fish, red star\n"
    (tmp_path / "rug.txt").write_text(text)
    design = ("carpet", "design", "star", "key", "--layout", "rug.txt", "--out", "rug.carpet")
    assert '"sea" is not a color' in cli(*design).err
    assert "Leave the size out" in cli(*design, "--size", "4x4").err
    made = cli(*design, "--colors", "sea=#1188cc", "--json").json
    assert made["warnings"] == ['The layout does not use "key".']
    carpet = Carpet.from_bytes((tmp_path / "rug.carpet").read_bytes())
    assert (str(carpet.layout), carpet.design.motifs[0].symbol) == (text, "star")
    (front, _) = pages(printout("carpet", carpet=carpet))
    corner = middle(rendered(front, 4), 720, 720)[:480, :480]
    card = "sea cat, red fish, red fish, sea star"
    assert judge(photographed(corner), carpet=carpet, card=card).verdict == "match"
