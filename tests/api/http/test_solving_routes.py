import pytest

from magicfold.api import solving

SMALL_LAYOUT = "red a, red b, red c\nblue a, blue b, blue c\ngreen a, green b, green c\n"


def test_check_gives_what_python_gives(client):
    request = {"face": "red camel, blue moon", "card": "red, camel", "djinn": 3}
    answer = client.post("/v1/check", json=request).json()
    assert (answer["verdict"], answer["djinn_used"]) == ("match", 1)
    assert answer == solving.check(**request).to_json()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"card": "red camle"}, 'Did you mean "camel"'),
        ({"card": "?, ?, ?, ?, ?"}, "5"),
        ({"djinn": 4}, "0 to 3 Djinn"),
        ({"face": ""}, "face"),
        ({"carpet": "magicfold", "layout": SMALL_LAYOUT}, "not both"),
    ],
)
def test_bad_input_is_a_400_that_names_the_cause(client, change, words):
    response = client.post("/v1/check", json={"face": "red camel", "card": "red"} | change)
    assert response.status_code == 400
    assert words in response.json()["error"]["message"]


def test_a_carpet_name_or_a_layout_is_never_taken_for_a_path(client, tmp_path):
    file = tmp_path / "layout.txt"
    file.write_text(SMALL_LAYOUT)
    assert client.post("/v1/faces", json={"carpet": str(file)}).status_code == 404
    assert client.post("/v1/faces", json={"layout": str(file)}).status_code == 400


def test_solve_gives_what_python_gives(client):
    for card in ("red camel, blue lamp", "red camel, red camel"):
        assert client.post("/v1/solve", json={"card": card}).json() == solving.solve(card).to_json()


def test_faces_are_listed_for_any_layout(client):
    assert len(client.post("/v1/faces", json={}).json()["faces"]) == 637
    assert len(client.post("/v1/faces", json={"layout": SMALL_LAYOUT}).json()["faces"]) == 66


def test_a_lesson_comes_as_svg_or_png_whole_or_by_the_step(client):
    whole = client.post("/v1/lesson", json={"card": "red camel, blue lamp"})
    assert whole.headers["Content-Type"] == "image/svg+xml"
    assert b"<svg" in whole.content
    step = client.post("/v1/lesson", json={"card": "red camel", "format": "png", "step": 0})
    assert step.content.startswith(b"\x89PNG")


def test_an_impossible_card_has_no_lesson_and_says_why(client):
    response = client.post("/v1/lesson", json={"card": "red camel, red camel"})
    assert response.status_code == 400
    assert "only 1" in response.json()["error"]["message"]
