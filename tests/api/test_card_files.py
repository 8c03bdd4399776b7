"""Cards as images, for a print shop and for Tabletop Simulator; and knowing them by sight."""

import io
import json
import zipfile
from urllib.request import url2pathname

import numpy as np
import pytest
from PIL import Image

from magicfold.api.decks import make_deck, parse_deck
from magicfold.api.designing import design_carpet
from magicfold.api.library import saved_decks
from magicfold.api.library.card_looks import SIZES
from magicfold.api.printing import printout
from magicfold.box.card_picture import to_jpeg
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.solution import solve
from magicfold.tournament.store.log import Log
from magicfold.vision.cards.qr import codes_in_view
from tests.api.test_printing import POINT, folded, middle, pages, photographed, rendered, texts

pytestmark = pytest.mark.slow

TWO = parse_deck("red camel, blue lamp, ?; 2\nmoon, yellow; 1")


def opened(data):
    return Image.open(io.BytesIO(data))


def unlike(one, other):
    small = (np.asarray(each.resize((50, 70), Image.Resampling.BOX), int) for each in (one, other))
    return np.abs(next(small) - next(small)).mean()


def test_a_designed_deck_with_no_codes_is_exported_and_judged_with_no_scan(cli, tmp_path):
    carpet = design_carpet(["cat", "fish", "key", "bell"], colors="red, green, blue, pink").carpet
    carpet.save(tmp_path / "pets.carpet")
    deck = make_deck(carpet=carpet, mix=(2, 2, 2), distinct=True)
    deck.save(tmp_path / "deck.csv")
    on_carpet = ("--carpet", "pets.carpet")
    options = "--deck deck.csv --format images --size 63x88 --bleed 3 --no-codes --out cards"
    assert "knows these cards" in cli("print", "cards", *on_carpet, *options.split()).err

    front, back = (
        middle(rendered(p, 6), 1140, 1140) for p in pages(printout("carpet", carpet=carpet))
    )
    folds = [folded(front, back[:, ::-1], solve(carpet.layout, s.card).steps, 285) for s in deck]
    for number, spell in enumerate(deck):
        image = Image.open(tmp_path / "cards" / f"front-0{number + 1}.png")
        card = np.asarray(image.crop((35, 35, 780, 1075)).resize((378, 528)))
        assert codes_in_view(card) == []
        is_met = number % 2 == 0
        photo = photographed(folds[number if is_met else number - 1], np.rot90(card, number))
        (tmp_path / "photo.jpg").write_bytes(photo)
        verdict = cli("judge", "photo.jpg", *on_carpet, "--json").json
        assert (verdict["card"], verdict["card_source"]) == (str(spell), "learned")
        assert verdict["verdict"] == ("match" if is_met else "no_match")


def test_images_and_the_shops_pdf_show_the_same_cards_with_bleed_on_every_side():
    options = {
        "deck": TWO,
        "size": "70 × 45,5 mm",
        "bleed": 2,
        "colors": "#102030",
        "title": "Djinn",
    }
    images, shop = printout("cards", format="images", **options), printout("cards", **options)
    names = zipfile.ZipFile(io.BytesIO(images.data)).namelist()
    assert names == ["front-01.png", "front-02.png", "back.png", "cards.deck"]
    assert [words.count("Djinn") for words in texts(shop)] == [1, 2, 1, 2]
    for name, page in zip([names[n] for n in (0, 2, 1, 2)], pages(shop), strict=True):
        assert [side * POINT for side in page.get_trimbox()] == pytest.approx(
            [2, 2, 72, 47.5], 1e-4
        )
        assert [side * POINT for side in page.get_bleedbox()] == pytest.approx(
            [0, 0, 74, 49.5], 1e-4
        )
        image = opened(images.files[name])
        assert (image.size, image.mode, round(image.info["dpi"][0])) == ((874, 585), "RGB", 300)
        assert {image.getpixel(at) for at in ((0, 0), (873, 584), (400, 0))} == {(16, 32, 48)}
        assert unlike(image, Image.fromarray(rendered(page, 11.8))) < 3
    assert [
        p.card for p in PicturedDeck.from_bytes(images.files["cards.deck"], OWN_LAYOUT).pictures
    ] == [spell.card for spell in TWO]


def test_a_shade_may_be_spelled_short():
    short, full = (printout("cards", deck=TWO, colors=shade) for shade in ("#125", "#112255"))
    assert (rendered(pages(short)[0], 1) == rendered(pages(full)[0], 1)).all()


@pytest.mark.parametrize("size", SIZES)
def test_four_entries_fill_a_card_of_any_shape_and_its_code_is_read(size):
    deck = parse_deck("red, red, red, red camel; 1")
    shop = printout("cards", deck=deck, format="shop", size=size, bleed=0)
    card = rendered(pages(shop)[0], 6)
    is_red = (card[..., 0] > 150) & (card[..., 1] < 110)
    assert is_red.mean() > 0.18
    assert len(codes_in_view(card)) == 1


def test_a_designers_picture_fills_the_back_and_gives_its_colors():
    Image.new("RGB", (200, 300), "#20a040").save(file := io.BytesIO(), "PNG")
    made = printout("cards", deck=TWO[:1], format="images", size="mini", back=file.getvalue())
    back, front = (np.asarray(opened(made.files[name])) for name in ("back.png", "front-01.png"))
    assert np.abs(back.astype(int) - (32, 160, 64)).max() < 6
    assert front[0, 0].argmax() == 1
    assert "will print blurred" in made.notes[0]


def test_the_saved_object_has_the_published_fields_and_finds_each_card_on_its_sheet(tmp_path):
    deck = type(TWO)(OWN_LAYOUT, (*[TWO[0]] * 68, TWO[1], TWO[0], TWO[1]))
    folder = printout("cards", deck=deck, format="tts", codes=False).save(tmp_path / "my deck")
    saved = json.loads((folder / "deck.json").read_text())
    (pile,) = saved["ObjectStates"]
    assert pile["Name"] == "DeckCustom"
    assert set(pile["Transform"]) == {
        f"{k}{axis}" for k in ("pos", "rot", "scale") for axis in "XYZ"
    }
    assert pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]
    assert pile["DeckIDs"] == [*range(100, 169), 200, 201]
    sheets, seen = {}, {}
    for key, sheet in pile["CustomDeck"].items():
        fields = {"FaceURL", "BackURL", "NumWidth", "NumHeight", "BackIsHidden", "UniqueBack"}
        assert set(sheet) == fields
        sheets[key], back = (
            Image.open(url2pathname(sheet[url].removeprefix("file://")))
            for url in ("FaceURL", "BackURL")
        )
        assert sheets[key].size == (
            sheet["NumWidth"] * back.width,
            sheet["NumHeight"] * back.height,
        )
        assert (sheet["NumWidth"], sheet["NumHeight"]) in ((10, 7), (10, 2))
        assert max(sheets[key].size) <= 4096
    for card in pile["ContainedObjects"][67:]:
        key, slot = divmod(card["CardID"], 100)
        x, y = slot % 10 * back.width, slot // 10 * back.height
        face = sheets[str(key)].crop((x, y, x + back.width, y + back.height))
        assert unlike(face, seen.setdefault(card["Nickname"], face)) < 2
    assert unlike(*seen.values()) > 10


def test_hosted_sheets_are_named_by_their_address():
    made = printout("cards", deck=TWO[:1], format="tts", base_url="https://example.org/d/")
    (card,) = json.loads(made.files["deck.json"])["ObjectStates"]
    assert card["CustomDeck"]["1"]["FaceURL"].removeprefix("https://example.org/d/") in made.files


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 63", "is not a card's size"),
        ("--size 0x88", "will not do"),
        ("--size 63x880", "will not do"),
        ("--bleed -1", "The bleed is 0 to"),
        ("--bleed nan", "The bleed is 0 to"),
        ("--colors gren", 'Did you mean "green"'),
        ("--colors #12345", '"#12345" is not a color'),
        ("--colors red,red,red,red", "one to three colors"),
        ("--back missing.png", "missing.png"),
        ("--back deck.csv", "deck.csv"),
        ("--back clear.png", "is blank"),
        ("--format tts --base-url ftp.example.org", "is not the address"),
        ("--size mini", "back.png already exists"),
    ],
)
def test_bad_options_get_one_line_and_nothing_is_written(cli, tmp_path, options, cause):
    TWO[:1].save(tmp_path / "deck.csv")
    Image.new("RGBA", (99, 99)).save(tmp_path / "clear.png")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "back.png").write_text("mine")
    result = cli(*f"print cards --deck deck.csv --format images --out out {options}".split())
    assert (result.code, len(result.err.splitlines())) == (2, 1)
    assert cause in result.err
    assert {path.name: path.read_text() for path in (tmp_path / "out").iterdir()} == {
        "back.png": "mine"
    }


def test_printing_learns_a_deck_once_and_never_displaces_a_photographed_one(tmp_path):
    def state():
        with Log(tmp_path) as log:
            decks = saved_decks.saved_decks(log, OWN_LAYOUT)
            in_use = saved_decks.pictured_deck(log, OWN_LAYOUT)
            return list(decks), saved_decks.name_in_use(log, OWN_LAYOUT), len(in_use.pictures)

    for codes, pictures in ((True, 2), (True, 2), (False, 4)):
        printout("cards", deck=TWO, title="First", codes=codes).learn(data=tmp_path)
        assert state() == (["First"], "First", pictures)
    printout("cards", deck=own_deck()[:1], title="First").learn(data=tmp_path)
    assert state() == (["First", "First (2)"], "First (2)", 1)
    photo = to_jpeg(np.zeros((320, 230, 3), np.uint8))
    with Log(tmp_path) as log:
        saved_decks.save_deck(
            log, PicturedDeck.of(TWO).with_picture(TWO[0].card, photo), "Box", use=True
        )
    assert "stays in use" in printout("cards", deck=TWO).learn(data=tmp_path)
    assert state() == (["Box", "First", "First (2)"], "Box", 1)
