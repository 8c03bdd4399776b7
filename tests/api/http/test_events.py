import io
import json
from urllib.parse import unquote

import pypdfium2
import pytest

from magicfold.api.http.app import create_app
from tests.api.signing_in import organizer

HOSTILE = ["<script>", "=1+1", "../x", "김민준", "Łukasz (b) \\"]


@pytest.fixture
def cup(client):
    client.post("/v1/events", json={"name": "Cup", "players": HOSTILE, "seed": 1})
    client.post("/v1/events/cup/rounds", json={}).raise_for_status()
    return "/v1/events/cup"


def result_for(client, cup, table, reverse=False):
    players = client.get(cup).json()["rounds"][0]["tables"][table - 1]["players"]
    order = players[::-1] if reverse else players
    places = [{"player": player, "place": place} for place, player in enumerate(order, 1)]
    return {"round": 1, "table": table, "places": places}


def test_a_result_sent_twice_counts_once_and_a_different_one_is_a_dispute(client, cup):
    def send(key, **options):
        body, headers = result_for(client, cup, 1, **options), {"Idempotency-Key": key}
        return client.post(f"{cup}/results", json=body, headers=headers).json()

    first = send("a")
    assert send("a") == first
    assert (first["table"]["status"], len(first["table"]["reports"])) == ("confirmed", 1)
    assert send("b", reverse=True)["table"]["status"] == "disputed"
    refusal = client.post(f"{cup}/rounds", json={})
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (409, "results_unconfirmed")


def test_a_change_of_one_setting_keeps_the_others_and_moves_the_standings(client, cup):
    client.post(f"{cup}/results", json=result_for(client, cup, 1))
    client.patch(cup, json={"settings": {"tables": 7}}).raise_for_status()
    client.patch(cup, json={"settings": {"points": [9, 0, 0, 0]}}).raise_for_status()
    event = client.get(cup).json()
    assert (event["settings"]["tables"], event["standings"][0]["points"]) == (7, 9)


def test_a_ruling_gives_phones_no_cause_to_fetch_the_event_again(client, cup):
    before = client.get(cup).json()
    client.post(f"{cup}/rulings", data={"verdict": "match"})
    pulse = client.get(f"{cup}/version").json()
    assert (pulse["version"], pulse["revision"]) == (before["version"] + 1, before["revision"])
    assert client.get(cup).json() == before | {"version": pulse["version"]}
    client.post(f"{cup}/results", json=result_for(client, cup, 1))
    assert client.get(f"{cup}/version").json()["revision"] == before["version"] + 2


@pytest.mark.parametrize("sheet", ["seating.pdf", "players.pdf", "standings.pdf"])
def test_names_stay_text_in_each_pdf(client, cup, sheet):
    pdf = pypdfium2.PdfDocument(client.get(f"{cup}/exports/{sheet}").content)
    text = pdf[0].get_textpage().get_text_range()
    assert [name for name in HOSTILE if name not in text] == []


def test_the_json_export_has_a_version_and_every_name(client, cup):
    export = json.load(io.BytesIO(client.get(f"{cup}/exports/event.json").content))
    assert (export["format"], export["version"]) == ("magicfold-results", 1)
    assert [player["name"] for player in export["event"]["players"]] == HOSTILE


@pytest.mark.parametrize(
    ("name", "event_id", "stem"),
    [
        ("../x", "x", "___x"),
        ("김민준", "event", "김민준"),
        ("=1+1", "1-1", "=1+1"),
        ("<script>", "script", "_script_"),
    ],
)
def test_an_events_name_stays_text_in_file_names(client, name, event_id, stem):
    assert client.post("/v1/events", json={"name": name}).json()["id"] == event_id
    for path, suffix in (("exports/standings.csv", "standings.csv"), ("archive", "archive.zip")):
        disposition = client.get(f"/v1/events/{event_id}/{path}").headers["Content-Disposition"]
        assert unquote(disposition.split("UTF-8''")[1]) == f"{stem} {suffix}"


def test_an_archive_carries_a_tables_match_to_another_laptop(client, cup, tmp_path):
    match = client.post(f"{cup}/table-races", json={"round": 1, "table": 2}).json()["id"]
    archive = client.get(f"{cup}/archive").content
    with organizer(create_app(tmp_path / "other")) as other:
        upload = {"headers": {"Content-Type": "application/zip"}}
        assert other.post("/v1/event-archives", content=archive[:-30], **upload).status_code == 400
        assert (
            other.post("/v1/event-archives", content=archive, **upload).json()["outcome"] == "new"
        )
        assert other.get(cup).json() == client.get(cup).json()
        assert other.get(f"/v1/matches/{match}").json()["game"] == "magic-fold"


def test_a_full_disk_is_a_507_and_the_same_request_succeeds_later(app, client, cup):
    connection, names = app.state.log._connection, {"names": [f"Player {n}" for n in range(2000)]}
    connection.execute("PRAGMA max_page_count = 1")
    answer = client.post(f"{cup}/players", json=names, headers={"Idempotency-Key": "a"})
    assert (answer.status_code, answer.json()["error"]["code"]) == (507, "disk_full")
    assert client.get(cup).json()["player_count"] == 5
    connection.execute("PRAGMA max_page_count = 100000")
    client.post(f"{cup}/players", json=names, headers={"Idempotency-Key": "a"}).raise_for_status()
    assert client.get(cup).json()["player_count"] == 2005
