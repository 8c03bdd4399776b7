"""An owner's board: saved like a deck, and raced on."""

import json

import pytest

from magicfold.api.library.saved_boards import open_board, saved_boards
from magicfold.errors import NotFoundError, StorageError

TRACK = {"palace": 24, "rainbow_cloud": 8, "cobra_spaces": [5]}
BOARD = {"track": TRACK, "cobras": [{"kind": "no_djinn"}]}


def save(client, name="Ours", board=BOARD, **more):
    return client.put("/v1/board", json={"name": name, "board": board, **more})


def race(client, **more):
    request = {"game": "magic-fold", "mode": "box", "seats": [{}, {}], "strict": False}
    return client.post("/v1/matches", json=request | more)


def test_a_race_keeps_places_only_on_a_saved_board_and_outlives_it(client):
    assert race(client).json()["table"]["view"]["track"] is None
    save(client)
    made = race(client, board="ours").json()
    assert client.delete("/v1/board", params={"name": "OURS"}).status_code == 204
    assert client.get("/v1/boards").json()["boards"] == []
    assert race(client, board="Ours").json()["error"]["code"] == "board_not_found"
    view = client.get(f"/v1/matches/{made['id']}").json()["view"]
    assert (view["track"]["palace"], view["stand_in"]) == (24, False)


def test_a_board_is_replaced_only_when_asked(app, client):
    save(client)
    longer = BOARD | {"track": TRACK | {"palace": 40}}
    assert save(client, " ours ", longer).json()["error"]["code"] == "already_exists"
    save(client, "ours", longer, overwrite=True)
    assert open_board("Ours", data=app.state.data).track.palace == 40


@pytest.mark.parametrize(
    ("name", "board", "message"),
    [
        ("", BOARD, "plain text"),
        ("Ours", BOARD | {"cobras": []}, "1 cobra space to fill"),
        ("Ours", BOARD | {"track": TRACK | {"shortcuts": [{"start": 9, "end": 2}]}}, "forward"),
    ],
)
def test_a_board_that_cannot_be_is_refused(client, name, board, message):
    assert message in save(client, name, board).json()["error"]["message"]


def test_over_http_a_boards_name_is_never_a_file(client, formats):
    file = formats / "components-magic-fold-v1.toml"
    assert open_board(str(file)).track.palace
    assert race(client, board=str(file)).status_code in (404, 422)


def test_the_stored_sample_opens_and_a_newer_one_is_refused(app, formats):
    log = app.state.log
    for entry in json.loads((formats / "saved-boards-v1.json").read_text()):
        log.append(entry["stream"], entry["kind"], entry["body"])
    assert {name: board.track.palace for name, board in saved_boards(log).items()} == {"Ours": 24}
    with pytest.raises(NotFoundError, match="Saved: Ours"):
        open_board("Gone", data=app.state.data)
    log.append("boards", "saved", {"version": 2})
    with pytest.raises(StorageError, match="newer"):
        saved_boards(log)
