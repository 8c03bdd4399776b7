import base64

import pytest

from magicfold.box.carpet import Carpet
from magicfold.box.own_carpet import own_carpet
from magicfold.layout import Layout


@pytest.fixture(scope="module")
def carpet_file():
    """Orange is both a color and a symbol on it."""
    layout = Layout.parse("orange orange, orange moon\nblue orange, blue moon")
    pictures = tuple(picture for picture in own_carpet().pictures if picture.cell < 4)
    return Carpet("fruit", layout, pictures).to_bytes()


def save(client, carpet_file, **fields):
    return client.post("/v1/carpets", files={"file": carpet_file}, data=fields)


def test_our_own_carpet_is_the_default_and_says_so(client):
    assert client.get("/v1/carpets").json()["default"] == "magicfold"
    view = client.get("/v1/carpet").json()
    assert view["is_own"]
    assert "not the retail one" in view["notice"]
    assert len(view["pictures"]) == 16 + 4 + 4


def test_every_entry_of_a_view_has_a_picture_and_reads_back(client, carpet_file):
    assert save(client, carpet_file).status_code == 201
    view = client.get("/v1/carpet", params={"name": "FRUIT"}).json()
    assert view["color_entries"] == ["blue", "orange ?"]
    for entry in view["icons"] + view["color_entries"] + view["symbol_entries"]:
        assert base64.b64decode(view["pictures"][entry].partition(",")[2])
        assert (
            client.post("/v1/solve", json={"card": entry, "carpet": "fruit"}).json()["card"]
            == entry
        )


@pytest.mark.parametrize("name", ["<script>", "=1+1", "../x", "..", "김민준"])
def test_any_name_is_saved_chosen_downloaded_and_removed(client, carpet_file, name):
    assert save(client, carpet_file, name=name).json()["name"] == name
    assert client.put("/v1/carpets/default", json={"name": name}).json()["default"] == name
    assert Carpet.from_bytes(client.get("/v1/carpet/file").content).name == name
    assert client.delete("/v1/carpet", params={"name": name}).status_code == 204
    assert [one["name"] for one in client.get("/v1/carpets").json()["carpets"]] == ["magicfold"]


def test_a_saved_carpet_is_not_overwritten_unasked(client, carpet_file):
    save(client, carpet_file)
    assert save(client, carpet_file).status_code == 409
    assert save(client, carpet_file, overwrite=True).status_code == 201


def test_a_damaged_upload_is_the_senders_fault(client, carpet_file):
    for content in (carpet_file[:-200], b"text", b""):
        assert save(client, content).status_code == 400
