"""Long work holds up no verdict and no other event, and stops when its client has left."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from magicfold.api import solving
from magicfold.api.http import workers
from magicfold.api.http.app import create_app
from magicfold.api.http.limits import Limits
from magicfold.art.drawing import pdf
from magicfold.tournament.rounds import next_round as rounds

PATIENCE_SECONDS = 60
LARGE_LAYOUT = "\n".join(
    ", ".join(f"{color} {symbol}" for symbol in ("cat", "dog", "eel", "fox", "gnu", "hen"))
    for color in ("red", "blue", "green", "yellow", "purple", "orange")
)


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path / "data", limits=Limits(workers=1))


@pytest.fixture
def stuck(client, monkeypatch):
    """Sends a request that stays inside a function of the product until the block ends."""

    @contextmanager
    def hold(module, name, path, body, *, instead=None):
        entered, released = threading.Event(), threading.Event()
        function = instead or getattr(module, name)

        def held(*arguments, **options):
            entered.set()
            released.wait(2 * PATIENCE_SECONDS)
            return function(*arguments, **options)

        with monkeypatch.context() as patch, ThreadPoolExecutor(2) as threads:
            patch.setattr(module, name, held)
            slow = threads.submit(client.post, path, json=body)
            try:
                assert entered.wait(PATIENCE_SECONDS), slow.result().text
                patch.undo()
                yield lambda *a, **k: threads.submit(client.post, *a, **k).result(PATIENCE_SECONDS)
            finally:
                released.set()
        assert slow.result().status_code == 200

    return hold


def test_seating_holds_up_no_other_event_and_no_verdict(client, stuck, fold_photo):
    for name in ("Large", "Small"):
        client.post("/v1/events", json={"name": name, "players": list("abcd"), "seed": 1})
    with stuck(rounds, "seat", "/v1/events/large/rounds", {}) as post:
        assert post("/v1/events/small/rounds", json={}).status_code == 200
        ruling = post(
            "/v1/events/small/rulings",
            data={"card": fold_photo.card, "table": 1},
            files={"photo": fold_photo.jpeg},
            headers={"Idempotency-Key": "a"},
        )
        assert ruling.json()["words"][0]["verdict"] == "match"
        assert post("/v1/access/links", json={"role": "judge"}).status_code == 201


def test_a_check_on_a_large_layout_takes_no_worker_from_the_verdicts(stuck):
    small = {"face": "red camel", "card": "red"}
    verdict = solving.check(**small)
    large = {"face": "red cat", "card": "red", "layout": LARGE_LAYOUT}
    with stuck(solving, "check", "/v1/check", large, instead=lambda *_, **__: verdict) as post:
        assert post("/v1/check", json=small).json()["verdict"] == "match"


def test_a_slow_job_pauses_for_a_verdict_but_only_once_for_each(monkeypatch):
    monkeypatch.setattr(workers, "_SHORTEST_RUN_SECONDS", 0)
    monkeypatch.setattr(workers, "_LONGEST_PAUSE_SECONDS", 2 * PATIENCE_SECONDS)
    way = workers.RightOfWay()
    pause = way.pauser()
    with ThreadPoolExecutor(1) as slow:
        slow.submit(pause).result(PATIENCE_SECONDS)
        with way.taken():
            paused = slow.submit(pause)
            with pytest.raises(TimeoutError):
                paused.result(0.1)
        paused.result(PATIENCE_SECONDS)
        with way.taken():
            with monkeypatch.context() as patch:
                patch.setattr(workers, "_LONGEST_PAUSE_SECONDS", 0)
                pause()
            slow.submit(pause).result(PATIENCE_SECONDS)


def test_a_pdf_stops_when_its_client_leaves(app, monkeypatch):
    headers = [(b"host", b"localhost"), (b"content-type", b"application/json")]
    scope = {"type": "http", "method": "POST", "path": "/v1/print", "query_string": b""}
    scope |= {"headers": headers, "scheme": "http"}
    body = json.dumps({"what": "carpet", "players": 100}).encode()
    messages, answers, pages = [{"type": "http.request", "body": body}], [], []
    monkeypatch.setattr(pdf._Writer, "page", lambda _, page: (pages.append(page), left.wait(60)))
    left = threading.Event()

    async def receive():
        if messages:
            return messages.pop()
        while not pages:
            await asyncio.sleep(0.01)
        asyncio.get_running_loop().call_soon(left.set)
        return {"type": "http.disconnect"}

    async def note(message):
        answers.append(message)

    asyncio.run(app(scope, receive, note))
    assert (answers[0]["status"], len(pages)) == (499, 1)
