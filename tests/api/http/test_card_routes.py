import io
import json

import pypdfium2
import pytest
import segno

from magicfold.api.decks import make_deck
from magicfold.own_layout import OWN_LAYOUT

LIST = "red camel, blue lamp; 3\nred camel, red camel; 1\n"


def test_a_deck_is_the_one_that_python_makes_and_its_text_reads_back(client):
    deck = client.post("/v1/cards", json={"count": 6, "seed": 3, "kind": "basic"}).json()
    assert deck["cards"] == make_deck(count=6, seed=3, kind="basic").to_json()["cards"]
    assert "not the retail one" in deck["notice"]
    assert (
        client.post("/v1/cards/check", data={"deck": deck["text"]}).json()["cards"] == deck["cards"]
    )


def test_asking_for_too_many_cards_says_how_many_exist(client):
    response = client.post("/v1/cards", json={"count": 100, "icons": 1, "kind": "basic"})
    assert response.status_code // 100 == 4
    assert "16" in response.json()["error"]["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_uploaded_list_is_graded_and_its_impossible_cards_flagged(client, encoding):
    cards = client.post("/v1/cards/check", files={"deck": LIST.encode(encoding)}).json()["cards"]
    assert [(card["clouds"], card["solvable"]) for card in cards] == [(3, True), (1, False)]


def test_a_deck_from_a_newer_version_is_the_senders_fault_on_every_route(client):
    text = "# magicfold deck version 99\nred camel"
    for response in (
        client.post("/v1/cards/check", data={"deck": text}),
        client.post("/v1/decks", json={"name": "new", "text": text}),
        client.post("/v1/print", json={"deck": text}),
    ):
        assert (response.status_code, response.json()["error"]["code"]) == (400, "newer_version")


def test_a_typed_card_its_code_and_its_qr_code_name_one_card(client):
    typed = client.post("/v1/cards/parse", json={"card": " Red  Camel,BLUE "}).json()
    assert typed["card"] == "red camel, blue"
    assert client.post("/v1/cards/parse", json={"card": typed["code"]}).json() == typed
    segno.make_qr(typed["code"]).save(picture := io.BytesIO(), kind="png", scale=6)
    assert client.post("/v1/cards/scan", files={"photo": picture.getvalue()}).json() == typed


@pytest.mark.parametrize("name", ["<script>", "=1+1", "../x", "김민준"])
def test_a_deck_is_saved_opened_and_removed_under_any_name(client, name):
    assert client.post("/v1/decks", json={"name": name, "text": LIST}).status_code == 201
    assert client.get("/v1/decks").json()["decks"] == [{"name": name, "cards": 2}]
    opened = client.get("/v1/deck", params={"name": name.upper()}).json()
    assert (opened["name"], opened["cards"][0]["clouds"]) == (name, 3)
    assert client.delete("/v1/deck", params={"name": name}).status_code == 204
    assert client.get("/v1/deck", params={"name": name}).status_code == 404


def test_a_saved_deck_is_not_overwritten_unasked(client):
    client.post("/v1/decks", json={"name": "Ours", "text": LIST})
    again = {"name": " ours ", "text": "red camel"}
    assert client.post("/v1/decks", json=again).status_code == 409
    assert client.post("/v1/decks", json=again | {"overwrite": True}).status_code == 201
    assert client.get("/v1/decks").json()["decks"] == [{"name": "ours", "cards": 1}]


def test_the_stored_sample_of_saved_decks_still_opens(app, client, formats):
    for entry in json.loads((formats / "saved-decks-v1.json").read_text(encoding="utf-8")):
        app.state.log.append(entry["stream"], entry["kind"], entry["body"])
    assert client.get("/v1/decks").json()["decks"] == [{"name": "Kitchen table", "cards": 2}]
    cards = client.get("/v1/deck", params={"name": "Kitchen table"}).json()["cards"]
    assert [(card["card"], card["clouds"]) for card in cards] == [
        ("red camel, blue lamp", 3),
        ("moon, ?", 1),
    ]


def test_decks_saved_by_a_newer_version_are_refused_clearly(app, client):
    app.state.log.append(f"decks/{OWN_LAYOUT.cloth_fingerprint}", "saved", {"version": 3})
    assert client.get("/v1/decks").json()["error"]["code"] == "newer_version"


def test_a_typed_deck_is_printed_on_the_paper_asked_for(client):
    code = client.post("/v1/cards/parse", json={"card": "red camel, blue lamp"}).json()["code"]
    response = client.post("/v1/print", json={"what": "cards", "deck": LIST, "paper": "letter"})
    assert "magicfold-cards.pdf" in response.headers["Content-Disposition"]
    page = pypdfium2.PdfDocument(response.content)[0]
    assert sorted(map(round, page.get_size())) == [612, 792]
    assert code in page.get_textpage().get_text_bounded()


def test_a_deck_to_print_is_never_taken_for_a_path(client, tmp_path):
    (tmp_path / "deck.txt").write_text(LIST)
    response = client.post("/v1/print", json={"what": "cards", "deck": str(tmp_path / "deck.txt")})
    assert response.status_code == 400


def test_the_carpet_comes_as_svg_for_a_fabric_shop(client):
    response = client.post("/v1/print", json={"what": "carpet", "format": "svg", "side": "back"})
    assert response.headers["Content-Type"] == "image/svg+xml"
    assert b"<svg" in response.content


def test_cards_that_need_a_tuck_are_dealt_on_a_large_carpet_too(client):
    layout = "\n".join(", ".join(f"{c} {s}" for s in "abcdef") for c in ("red", "blue", "tan"))
    wishes = {"layout": layout, "tucks": True, "difficulty": "hard", "icons": 4, "count": 60}
    cards = client.post("/v1/cards", json=wishes).json()["cards"]
    assert all(card["solvable"] for card in cards)
    assert any(card["folds"] is None for card in cards)
