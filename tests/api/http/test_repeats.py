"""`Idempotency-Key`, on every kind of write."""

import asyncio
import base64
import json
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from fastapi.testclient import TestClient

from magicfold.api.http import kept_answers
from magicfold.api.http.app import create_app
from magicfold.tournament.store.log import Log
from tests.api.signing_in import SIGNED_IN, organizer

KEY = {"Idempotency-Key": "k"}
CUP = "/v1/events/cup"
MATCH = {"game": "fairy-tale", "seats": [{}, {}]}


@pytest.fixture(autouse=True)
def _cup(client):
    client.post("/v1/events", json={"name": "Cup", "players": list("abcdefgh"), "seed": 1})
    client.post(f"{CUP}/rounds", json={}).raise_for_status()


@pytest.fixture
def judge(app, client):
    link = client.post("/v1/access/links", json={"role": "judge"}).json()

    def join():
        phone = TestClient(app, base_url="http://localhost", client=("192.0.2.7", 1))
        phone.post("/v1/session", json={"token": link["token"]}).raise_for_status()
        return phone

    join.token = link["token"]
    return join


def rule(device, table=1, **options):
    form = {"table": table, "verdict": "match"}
    return device.post(f"{CUP}/rulings", data=form, headers=KEY, **options)


def ruled_tables(client):
    return sorted(ruling["table"] for ruling in client.get(f"{CUP}/rulings").json())


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/v1/events", {"name": "Open"}),
        ("POST", f"{CUP}/players", {"names": ["Ida"]}),
        ("PATCH", CUP, {"name": "Bowl"}),
        ("POST", "/v1/matches", MATCH),
        ("POST", "/v1/access/links", {"role": "judge"}),
        ("POST", "/v1/decks", {"name": "mine", "text": "red camel, ?"}),
        ("DELETE", f"{CUP}/carpets/2", None),
    ],
)
def test_a_repeat_gets_the_first_answer_even_after_a_restart(app, client, method, path, body):
    first = client.request(method, path, json=body, headers=KEY).raise_for_status()
    with organizer(create_app(app.state.data)) as restarted:
        reordered = json.dumps(dict(reversed(body.items())), indent=1) if body else None
        headers = {**KEY, "Content-Type": "application/json"} if body else KEY
        again = restarted.request(method, path, content=reordered, headers=headers)
    assert (again.status_code, again.content) == (first.status_code, first.content)
    assert again.headers["Idempotent-Replayed"] == "true"


def test_a_key_used_for_another_body_or_route_is_refused_and_nothing_is_stored(client):
    rule(client).raise_for_status()
    version = client.get(CUP).json()["version"]
    refusals = [rule(client, 2), client.post(f"{CUP}/players", json={"names": ["I"]}, headers=KEY)]
    codes = [(each.status_code, each.json()["error"]["code"]) for each in refusals]
    assert codes == [(422, "key_reused")] * 2
    assert client.get(CUP).json()["version"] == version


@pytest.mark.parametrize(("padding", "chunk"), [(7_000_000, 1 << 20), (0, 7)])
def test_a_photo_counts_once_under_any_boundary_and_another_photo_is_no_repeat(
    client, blank_photo, monkeypatch, padding, chunk
):
    """One photo is too large to be held in memory. The other's boundaries fall across chunks."""
    monkeypatch.setattr("magicfold.api.http.repeats._CHUNK_BYTES", chunk)
    photo = blank_photo + bytes(padding)
    first, again = (rule(client, files={"photo": photo}) for _ in range(2))
    assert first.request.headers["Content-Type"] != again.request.headers["Content-Type"]
    assert (first.status_code, again.json()) == (201, first.json())
    assert rule(client, files={"photo": photo + b"\0"}).status_code == 422
    assert ruled_tables(client) == [1]


def test_two_phones_of_one_link_may_use_the_same_key(client, judge):
    answers = [rule(judge(), 1), rule(judge(), 2), rule(judge(), 2), rule(client, 1)]
    assert [answer.json()["table"] for answer in answers] == [1, 2, 2, 1]
    assert ruled_tables(client) == [1, 1, 2, 2]


def test_a_phone_that_was_shut_out_and_joins_again_keeps_its_keys(client, judge):
    phone = judge()
    first = rule(phone).json()
    client.delete(f"/v1/access/phones/{client.get('/v1/access').json()['phones'][0]['id']}")
    assert rule(phone).status_code == 401
    phone.post("/v1/session", json={"token": judge.token})
    assert (rule(phone).json(), ruled_tables(client)) == (first, [1])


def test_two_seats_may_use_the_same_key(client):
    match = client.post("/v1/matches", json=MATCH).json()
    path = f"/v1/matches/{match['id']}"
    for seat in match["seats"]:
        headers = {"X-Seat-Token": seat["token"], **KEY}
        move = {"move": client.get(path, headers=headers).json()["moves"][0]["move"]}
        client.post(f"{path}/moves", json=move, headers=headers).raise_for_status()
    assert client.get(path).json()["step"] == 3


def test_the_longest_key_leaves_an_archive_that_opens(client):
    def add(key):
        return client.post(
            f"{CUP}/players", json={"names": ["I"]}, headers={"Idempotency-Key": key}
        )

    assert (add("k" * 201).status_code, add("k" * 200).status_code) == (422, 200)
    opened = client.post("/v1/event-archives", content=client.get(f"{CUP}/archive").content)
    assert opened.json()["outcome"] == "unchanged"


def test_a_quoted_key_and_a_bare_one_are_the_same(client):
    for key in ('a"b', r'"a\"b"'):
        form, headers = {"table": 1, "verdict": "match"}, {"Idempotency-Key": key}
        client.post(f"{CUP}/rulings", data=form, headers=headers).raise_for_status()
    assert ruled_tables(client) == [1]


def on_the_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_kept_answer_shows_no_token_and_a_cookie_is_never_replayed(app, client, judge):
    answer = client.post("/v1/matches", json=MATCH, headers=KEY)
    stored = on_the_disk(app.state.data)
    assert answer.json()["host_token"].encode() not in stored
    assert base64.b64encode(answer.content)[:40] not in stored
    phones = [TestClient(app, base_url="http://localhost") for _ in range(2)]
    joins = [each.post("/v1/session", json={"token": judge.token}, headers=KEY) for each in phones]
    assert joins[0].headers["Set-Cookie"] != joins[1].headers["Set-Cookie"]


@pytest.mark.parametrize(("limit", "value"), [("MOST_ANSWERS", 2), ("MOST_BYTES", 700)])
def test_only_the_latest_answers_are_kept(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(kept_answers, limit, value)
    for name in "abcd":
        answers = kept_answers.KeptAnswers(tmp_path / "kept", "secret")
        answers.keep(name, {"text": name * 150})
        time.sleep(0.02)  # After a restart, the files' times give their order.
    assert [name for name in "abcd" if answers.find(name)] == ["c", "d"]
    assert len(list((tmp_path / "kept").iterdir())) == 2


def test_the_answers_that_the_first_release_stored_leave_no_trace(tmp_path):
    with Log(old := tmp_path / "old") as log:
        for number in range(20):
            log.append("answers", "answered", {"content": "MARKED" * 99}, request_id=str(number))
            log.append("other", "kept", {})
    assert b"MARKED" in on_the_disk(old)
    with create_app(old).state.log as log:
        assert b"MARKED" not in on_the_disk(old)
        assert len(log.entries("other")) == 20
        with closing(sqlite3.connect(log.path)) as file, pytest.raises(sqlite3.IntegrityError):
            file.execute("DELETE FROM entries")


def test_a_refusal_leaves_its_key_free(client):
    assert rule(client, 99).status_code == 404
    assert rule(client, 1).status_code == 201


def test_an_entry_counts_once_though_the_server_died_before_keeping_its_answer(client, monkeypatch):
    monkeypatch.setattr(kept_answers.KeptAnswers, "keep", lambda *_: None)
    assert rule(client).json()["id"] == rule(client).json()["id"]
    assert rule(client, 2).json()["table"] == 2
    assert ruled_tables(client) == [1, 2]


def test_repeats_that_arrive_together_count_once(client):
    together = threading.Barrier(4)

    def send(_):
        together.wait(60)
        return client.post("/v1/matches", json=MATCH, headers=KEY).json()["id"]

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(send, range(4)))) == 1


def test_an_upload_that_stalls_does_not_hold_up_its_retry(app):
    async def race():
        stalled = asyncio.Event()

        async def half():
            yield b'{"role":'
            stalled.set()
            await asyncio.Event().wait()

        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(
            transport=transport, base_url="http://localhost", headers=SIGNED_IN
        ) as laptop:
            first = asyncio.create_task(
                laptop.post("/v1/access/links", content=half(), headers=KEY)
            )
            await stalled.wait()
            retry = laptop.post("/v1/access/links", json={"role": "judge"}, headers=KEY)
            answer = await asyncio.wait_for(retry, 60)
            first.cancel()
            return answer

    assert asyncio.run(race()).status_code == 201
