import numpy as np
import pytest

from magicfold.api.printing import printout
from magicfold.api.solving import make_course
from tests.api import drawings
from tests.api.test_printing import folded, middle, pages, photographed, rendered


def test_a_design_is_shown_then_saved_and_renamed_with_its_decks(client):
    files = [("pictures", ("C:\\art\\snake.png", drawings.clip_art()))]
    fields = {"symbols": ["key", "fish"], "colors": "red, blue, green", "size": "3x3"}
    shown = client.post("/v1/carpets/design", files=files, data=fields).json()
    assert (shown["carpet"], len(client.get("/v1/carpets").json()["carpets"])) == (None, 1)
    saved = client.post("/v1/carpets/design", files=files, data=fields | {"name": "zoo"}).json()
    assert saved["layout"] == shown["layout"] == client.get("/v1/carpet?name=zoo").json()["front"]

    deck = {"carpet": "zoo", "name": "mine", "text": "red snake, key; 2"}
    assert client.post("/v1/decks", json=deck).is_success
    names = {"snake": "key", "key": "snake"}
    renamed = client.post("/v1/carpet/names", json={"carpet": "zoo", "names": names}).json()
    assert len(renamed["warnings"]) == 2
    cards = client.get("/v1/deck?carpet=zoo&name=mine").json()["cards"]
    assert [card["card"] for card in cards] == ["red key, snake"]


@pytest.mark.parametrize("name", ["", " ", "cat/dog", "a, b"])
def test_a_picture_whose_name_will_not_do_is_pointed_out(client, name):
    files = [("pictures", ("image.png", drawings.clip_art()))] * 2
    fields = {"names": ["snake", name], "colors": "red, blue", "size": "2"}
    error = client.post("/v1/carpets/design", files=files, data=fields).json()["error"]
    assert (error["code"], error["details"]) == ("bad_name", {"picture": 1})


def test_a_symbol_is_never_taken_for_a_file(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "snake.png").write_bytes(drawings.clip_art())
    answer = client.post("/v1/carpets/design", data={"symbols": ["key", "snake.png"], "size": "2"})
    assert answer.json()["error"]["code"] == "unknown_symbol"
    assert "camel" in client.get("/v1/carpets/design").json()["symbols"]


def test_a_photo_of_a_face_larger_than_a_card_is_judged_for_the_course(client):
    assert client.post("/v1/course", json={}).json() == make_course().to_json()
    front, back = (middle(rendered(page, 4), 760, 760) for page in pages(printout("carpet")))
    fold = np.rot90(folded(front, back[:, ::-1], make_course()[0].lesson.steps, 190))
    files = {"photo": photographed(fold)}
    answers = [client.post("/v1/course/judge", files=files, data={"number": n}) for n in (1, 2, 99)]
    assert [answer.json().get("verdict") for answer in answers] == ["match", "no_match", None]
