"""Scanning the box, and saved decks with pictures: in Python, at the terminal and over HTTP."""

import base64
import io
import json

import pytest

from magicfold.api.decks import load_deck, parse_deck
from magicfold.api.http.app import create_app
from magicfold.api.library import learning, saved_decks
from magicfold.api.library.deck_refs import open_log, open_pictured
from magicfold.api.scanning import scan_cards
from magicfold.box.card_picture import to_jpeg
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.own_layout import OWN_LAYOUT
from magicfold.renaming import renamed
from tests.api.scanned_cards import DOUBTFUL, SURE, picture, three_cards  # noqa: F401
from tests.api.signing_in import organizer

pytestmark = pytest.mark.usefixtures("three_cards")
NAMES = f"{SURE}\nblue moon; 1\nred, ?; 3\n"


def summary(deck):
    return [(str(spell.card), spell.clouds) for spell in deck]


@pytest.fixture
def client(tmp_path):
    app = create_app(tmp_path / "data")
    with organizer(app) as client:
        yield client


def test_a_doubtful_card_is_learned_only_once_a_person_names_it():
    scan = scan_cards("box.jpg")
    assert summary(scan.deck) == [(SURE, 3)]
    deck = scan.named(1, ["yellow moon", "red"]).named(2, "blue", clouds=1).deck
    assert summary(deck) == [(SURE, 3), ("yellow moon, red", 2), ("blue", 1)]
    assert [each.jpeg for each in deck.pictures] == [seen.jpeg for seen in scan.cards]


def test_names_take_the_place_of_the_reading_and_seen_clouds_fill_their_gaps(cli, tmp_path):
    (tmp_path / "names.txt").write_text(NAMES)
    cards = cli("cards", "scan", "a.jpg", "--names", "names.txt", "--out", "box.deck", "--json")
    assert [(card["photo"], card["card"], card["sure"]) for card in cards.json["cards"]] == [
        ("a.jpg", name, True) for name in (SURE, "blue moon", "red, ?")
    ]
    deck = load_deck(tmp_path / "box.deck")
    assert summary(deck) == [(SURE, 3), ("blue moon", 1), ("red, ?", 3)]
    assert len(deck.pictures) == 3
    assert len(cli("cards", "check", "box.deck", "--json").json["cards"]) == 3


def test_a_name_against_a_sure_reading_gets_no_picture_and_no_clouds(cli, tmp_path):
    (tmp_path / "names.txt").write_text(NAMES.replace(SURE, "red lamp"))
    outcome = cli("cards", "scan", "a.jpg", "--names", "names.txt", "--out", "box.deck")
    assert "No. 1: The list calls this red lamp, but its picture differs." in outcome.err
    deck = load_deck(tmp_path / "box.deck")
    assert [str(each.card) for each in deck.pictures] == ["blue moon", "red, ?"]
    assert deck.reward(OWN_LAYOUT.card("red lamp")) is None


def test_an_answer_over_http_must_be_about_the_cards_that_it_comes_with(client):
    scan = client.post("/v1/decks/scan", files={"photos": b"x"}).json()
    path, reply = "/v1/decks/scan/answers", {"cards": scan["cards"]}
    named = client.post(path, json=reply | {"question": scan["questions"][0], "answer": "blue"})
    assert [card["card"] for card in named.json()["cards"] if card["sure"]] == [SURE, "blue"]
    for about, cards in (("card", [3]), ("card", [2]), ("entry", [1]), ("clouds", [0])):
        question = {"about": about, "cards": cards}
        assert client.post(path, json=reply | {"question": question}).status_code == 400


def test_the_terminal_asks_about_each_doubtful_card(cli, tmp_path, monkeypatch):
    answers = io.StringIO("\nred camle\nblue lamp; 1\n")
    answers.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", answers)
    assert "camel" in cli("cards", "scan", "a.jpg", "--save", "Box").err
    assert summary(open_pictured(None, OWN_LAYOUT)) == [(SURE, 3), (DOUBTFUL, 2), ("blue lamp", 1)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((), "already exists"),
        (("--overwrite", "--names", "two.txt"), "list 2 cards, but the photos show 3"),
        (("--overwrite", "--deck", "cut.deck"), '"cut.deck" is damaged'),
        (("--overwrite", "--deck", "zeros.deck"), '"zeros.deck" is damaged'),
        (("--overwrite", "--deck", "other.deck"), "another carpet"),
        (("--overwrite", "--deck", "gone.deck"), "was not found"),
    ],
)
def test_a_refusal_is_one_line_and_overwrites_nothing(cli, tmp_path, options, words):
    other = renamed(OWN_LAYOUT, {"camel": "horse"})
    whole = scan_cards("a.jpg").deck.to_bytes()
    files = {
        "box.deck": whole,
        "two.txt": b"red\nblue",
        "cut.deck": whole[:-500],
        "zeros.deck": bytes(40) + whole[40:],
        "other.deck": PicturedDeck.of(parse_deck("horse", carpet=other)).to_bytes(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    outcome = cli("cards", "scan", "a.jpg", "--out", "box.deck", *options)
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert words in outcome.err
    assert (tmp_path / "box.deck").read_bytes() == whole


def test_a_list_that_is_named_deck_still_opens(tmp_path):
    (path := tmp_path / "typed.deck").write_text(NAMES)
    assert len(load_deck(path)) == 3


def test_the_deck_in_use_is_chosen_and_given_up(cli, tmp_path):
    assert open_pictured(None, OWN_LAYOUT, data=tmp_path / "none") is None
    assert not (tmp_path / "none").exists()
    scan_cards("a.jpg").deck.save(tmp_path / "Our box.deck")
    use = ("cards", "use", "--data", "data", "--json")
    assert cli(*use, "Our box.deck").json["in_use"] == "Our box"
    in_use = open_pictured(None, OWN_LAYOUT, data="data")
    assert len(in_use.pictures) == 1
    assert open_pictured("OUR BOX", OWN_LAYOUT, data="data") is in_use
    assert cli(*use, "--none").json == {"decks": [{"name": "Our box", "cards": 1}], "in_use": None}


def test_a_deck_builds_up_in_play_and_follows_a_renamed_carpet(tmp_path):
    jpeg = to_jpeg(picture(5))
    with open_log(tmp_path) as log:
        for card in ("red lamp", "red camel"):
            learning.learn_card(log, OWN_LAYOUT, OWN_LAYOUT.card(card), jpeg)
        swapped = renamed(OWN_LAYOUT, {"camel": "horse", "lamp": "camel"})
        (learned,) = saved_decks.pictured_deck(log, swapped).pictures
        assert (str(learned.card), learned.jpeg) == ("red horse", jpeg)
        saved_decks.remove_deck(log, swapped, learning.LEARNED_IN_PLAY)
        assert saved_decks.pictured_deck(log, swapped) is None


def test_a_scan_over_http_is_saved_edited_and_carried_to_another_laptop(client):
    sure, doubtful, _ = client.post("/v1/decks/scan", files={"photos": b"x"}).json()["cards"]
    assert (sure["sure"], doubtful["sure"], doubtful["doubtful"]) == (True, False, [1])
    jpeg = client.get("/v1/deck/picture", params={"picture": sure["picture"]}).content
    assert jpeg == to_jpeg(picture(0))
    scanned = [{"card": each["card"], "picture": each["picture"]} for each in (sure, doubtful)]
    saved = client.post("/v1/decks", json={"name": "Box", "scanned": scanned, "use": True}).json()
    assert (saved["pictures"], saved["in_use"]) == (scanned, True)

    edited = client.post("/v1/decks", json={"name": "Box", "text": SURE, "overwrite": True}).json()
    assert (edited["pictures"], edited["in_use"]) == (scanned[:1], True)
    file = client.get("/v1/deck/file", params={"name": "box"}).content
    assert client.post("/v1/decks/open", files={"deck": file}).json()["pictures"] == scanned[:1]
    assert client.put("/v1/deck-in-use", json={"name": None}).json()["in_use"] is None
    assert client.put("/v1/deck-in-use", json={"name": "Gone"}).status_code == 404
    assert client.post("/v1/decks/open", files={"deck": file[:-9]}).status_code == 400


def test_no_other_stored_file_is_given_out_as_a_card(client):
    digest = client.app.state.log.put_blob(b"a carpet")
    assert client.get("/v1/deck/picture", params={"picture": digest}).status_code == 404


def test_a_list_that_reads_in_two_ways_comes_back_with_its_preview(client):
    for path, field, text, choice in (
        ("/v1/rosters", "roster", b"Name,Child\nPat,Ana", {"column": "2"}),
        ("/v1/cards/check", "deck", b"card;stars\nred;2", {"clouds_column": "2"}),
    ):
        error = client.post(path, files={field: text}).json()["error"]
        assert (error["code"], error["details"]["preview"]["header"]) == ("unclear_table", 1)
        answer = client.post(path, files={field: text}, data=choice).json()
        assert answer["preview"]["columns"][next(iter(choice))] == [2]


def test_the_stored_sample_of_a_deck_with_pictures_still_opens(tmp_path, formats):
    sample = json.loads((formats / "saved-decks-with-pictures-v1.json").read_bytes())
    with open_log(tmp_path) as log:
        for file in sample["files"]:
            log.put_blob(base64.b64decode(file))
        for entry in sample["entries"]:
            log.append(entry["stream"], entry["kind"], entry["body"])
    deck = open_pictured(None, OWN_LAYOUT, data=tmp_path)
    assert summary(deck) == [(SURE, 3)]
    assert deck.picture(OWN_LAYOUT.card(SURE)).image_rgb().shape == (48, 32, 3)
