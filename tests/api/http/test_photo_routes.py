import base64
import io
import json

import pytest
from PIL import Image

from magicfold.api import judging
from magicfold.box.own_carpet import own_carpet
from magicfold.own_layout import OWN_LAYOUT


def judge(client, photo, **fields):
    return client.post("/v1/judge", files={"photo": photo}, data=fields)


def absent_icon(fold):
    return next(str(icon) for icon in OWN_LAYOUT.icons if str(icon) not in fold.icons)


def test_all_three_verdicts_answer_200_with_what_python_gives(client, fold_photo, blank_photo):
    near_miss = ", ".join([absent_icon(fold_photo), *fold_photo.icons[1:]])
    for photo, djinn, expected in [
        (fold_photo.jpeg, 1, ("match", 1)),
        (fold_photo.jpeg, 0, ("no_match", 0)),
        (blank_photo, 0, ("retake", 0)),
    ]:
        response = judge(client, photo, card=near_miss, djinn=djinn)
        answer = response.json()
        assert (response.status_code, answer["verdict"], answer["djinn_used"]) == (200, *expected)
        assert answer == judging.judge(photo, near_miss, djinn=djinn).to_json()


def test_the_carpet_is_a_file_a_saved_name_or_left_alone(client, fold_photo):
    file = own_carpet().to_bytes()
    client.post("/v1/carpets", files={"file": file}, data={"name": "spare"})
    for files, fields in [({"carpet": file}, {}), ({}, {"carpet": "Spare"}), ({}, {"carpet": ""})]:
        files, fields = files | {"photo": fold_photo.jpeg}, fields | {"card": fold_photo.card}
        assert client.post("/v1/judge", files=files, data=fields).json()["verdict"] == "match"


def test_a_carpet_name_is_never_taken_for_a_path(client, fold_photo, tmp_path):
    own_carpet().save(tmp_path / "own.carpet")
    assert judge(client, fold_photo.jpeg, carpet=str(tmp_path / "own.carpet")).status_code == 404


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"card": "red camle"}, 'Did you mean "camel"'),
        ({"card": "?, ?, ?, ?, ?"}, "5"),
        ({"card": "?", "djinn": 4}, "0 to 3 Djinn"),
        ({"card": "?", "djinn": "x"}, "djinn"),
        ({"card": "?", "taps": "[1]"}, "taps"),
        ({"card": "?", "taps": '{"9": "red camel"}'}, "no cell 9"),
    ],
)
def test_a_bad_field_is_a_4xx_that_names_the_cause(client, fold_photo, fields, words):
    response = judge(client, fold_photo.jpeg, **fields)
    assert response.status_code in (400, 422)
    assert words in response.json()["error"]["message"]


@pytest.mark.parametrize("route", ["judge", "read", "overlay", "preview", "survey", "cards/scan"])
def test_a_missing_empty_or_non_image_photo_is_a_4xx(client, fold_photo, route):
    for content in (b"", b"<html>Sign in to the Wi-Fi", fold_photo.jpeg[:2000]):
        assert client.post(f"/v1/{route}", files={"photo": content}).status_code == 400
    assert client.post(f"/v1/{route}").json()["error"]["message"] == '"photo" is missing.'
    as_text = client.post(f"/v1/{route}", data={"photo": "fold.jpg"})
    assert as_text.json()["error"]["message"] == '"photo" must be a file, not text.'


def test_a_tap_settles_an_unsure_cell_and_is_recorded(client, fold_photo, doubt_first_cell):
    doubt_first_cell(absent_icon(fold_photo))
    assert judge(client, fold_photo.jpeg, card=fold_photo.card).json()["verdict"] == "retake"
    taps = json.dumps({0: fold_photo.icons[0]})
    answer = judge(client, fold_photo.jpeg, card=fold_photo.card, taps=taps).json()
    assert (answer["verdict"], answer["cells"][0][0]["tapped"]) == ("match", True)


def test_read_gives_the_cells(client, fold_photo):
    cells = client.post("/v1/read", files={"photo": fold_photo.jpeg}).json()["cells"]
    assert [
        f"{cell['color']} {cell['symbol']}" for row in cells for cell in row
    ] == fold_photo.icons


def test_the_overlay_and_the_preview_are_pictures(client, fold_photo):
    files = {"photo": fold_photo.jpeg}
    overlay = client.post("/v1/overlay", files=files, data={"card": fold_photo.card})
    assert Image.open(io.BytesIO(overlay.content)).format == "PNG"
    preview = client.post("/v1/preview", files=files).json()["picture"]
    assert Image.open(io.BytesIO(base64.b64decode(preview.partition(",")[2]))).size == (800, 600)


def test_a_carpet_is_enrolled_from_a_layout_and_judged_with(client, flat_photo, fold_photo):
    files = {"photos": flat_photo, "layout": str(OWN_LAYOUT).encode("utf-16")}
    fields = {"name": "Home print", "default": True}
    enrolled = client.post("/v1/enroll", files=files, data=fields)
    if enrolled.status_code == 409:
        fields["orientation"] = enrolled.json()["error"]["details"]["choices"][0]
        enrolled = client.post("/v1/enroll", files=files, data=fields)
    assert enrolled.status_code == 201
    assert client.get("/v1/carpets").json()["default"] == "Home print"
    assert judge(client, fold_photo.jpeg, card="?, ?, ?, ?").json()["verdict"] == "match"


def test_a_layout_that_fits_several_ways_asks_for_an_orientation(client, flat_photo):
    layout = str(OWN_LAYOUT)
    for number, color in enumerate(OWN_LAYOUT.colors):
        layout = layout.replace(color, f"team{number}")
    fields = {"name": "Teams", "layout": layout}
    asked = client.post("/v1/enroll", files={"photos": flat_photo}, data=fields)
    error = asked.json()["error"]
    assert (asked.status_code, error["code"]) == (409, "ambiguous_orientation")
    assert error["details"]["preview"].startswith("data:image/png")
    fields["orientation"] = error["details"]["choices"][0]
    assert client.post("/v1/enroll", files={"photos": flat_photo}, data=fields).status_code == 201


def test_enrolling_with_no_names_says_what_is_needed(client, flat_photo):
    response = client.post("/v1/enroll", files={"photos": flat_photo}, data={"name": "x"})
    assert response.json()["error"]["code"] == "names_needed"
