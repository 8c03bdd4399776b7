"""What every request passes through: the error shape, the limits and the page's files."""

import asyncio
import errno
import re
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from magicfold.api.http.app import create_app
from magicfold.api.http.limits import Limits
from magicfold.api.http.pages import WEB
from magicfold.api.http.schemas.fields import attachment
from magicfold.api.http.workers import Pool
from tests.api.signing_in import SIGNED_IN, organizer

CHECK = {"face": "red camel", "card": "red"}


def error_of(response, status):
    assert response.status_code == status, response.text
    assert set(response.json()) == {"error"}
    assert set(response.json()["error"]) == {"code", "message"}
    assert "\n" not in response.json()["error"]["message"]
    return response.json()["error"]


def limited(tmp_path, **limits):
    return organizer(create_app(tmp_path, limits=Limits(**limits)))


def test_health_answers(client):
    assert client.get("/v1/health").json()["status"] == "ok"


def test_an_unknown_address_or_method_has_the_one_error_shape(client):
    assert error_of(client.get("/v1/nothing"), 404)["code"] == "not_found"
    assert error_of(client.get("/static/nothing.js"), 404)["code"] == "not_found"
    wrong = client.get("/v1/judge")
    assert error_of(wrong, 405)["code"] == "method_not_allowed"
    assert wrong.headers["Allow"] == "POST"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "The body"),
        (b"\xff\xfe\x00", "pars"),
        (b"[" * 100_000, "pars"),
        (b'{"face": "red camel"}', '"card" is missing'),
        (b'{"face": "red camel", "card": "red", "jinn": 1}', '"jinn" is not a field'),
        (b'{"face": "red camel", "card": "red", "djinn": "two"}', '"djinn"'),
        (b'{"face": "red camel", "card": "\\ud800"}', ""),
        (b'{"face": "red camel", "card": "red", "\\ud800": 1}', ""),
    ],
    ids=range(9),
)
def test_a_malformed_body_is_refused_with_its_cause(client, content, words):
    response = client.post(
        "/v1/check", content=content, headers={"Content-Type": "application/json"}
    )
    assert response.status_code in (400, 422)
    assert words in error_of(response, response.status_code)["message"]


def test_a_fault_of_our_own_shows_no_traceback(app):
    @app.get("/v1/fault")
    def fault():
        raise KeyError("secret detail")

    response = organizer(app, raise_server_exceptions=False).get("/v1/fault")
    assert error_of(response, 500)["code"] == "internal_error"
    assert "secret" not in response.text


def test_a_missing_system_library_is_named(app):
    @app.get("/v1/opencv")
    def opencv():
        raise ImportError("libGL.so.1: cannot open shared object file: No such file or directory")

    client = organizer(app, raise_server_exceptions=False)
    assert "libgl1" in error_of(client.get("/v1/opencv"), 501)["message"]


def test_an_upload_past_the_limit_is_refused_from_its_header(tmp_path):
    with limited(tmp_path, upload_bytes=1_000_000) as client:
        response = client.post("/v1/judge", files={"photo": bytes(1_000_001)})
    assert "at most 1 MB" in error_of(response, 413)["message"]


def test_a_body_that_hides_its_length_is_cut_off_at_the_limit(tmp_path):
    app, sent, answers = create_app(tmp_path, limits=Limits(json_bytes=10_000)), [], []
    headers = [(b"host", b"localhost"), (b"content-type", b"application/json")]
    scope = {"type": "http", "method": "POST", "path": "/v1/check", "headers": headers}
    scope |= {"query_string": b"", "scheme": "http", "client": ("127.0.0.1", 1)}

    async def endless():
        sent.append(1000)
        return {"type": "http.request", "body": b" " * 1000, "more_body": True}

    async def note(message):
        answers.append(message)

    asyncio.run(app(scope, endless, note))
    app.state.log.close()
    assert answers[0]["status"] == 413
    assert sum(sent) == 11_000


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "a"}])
@pytest.mark.parametrize("path", ["/v1/judge", "/v1/event-archives"])
def test_an_upload_that_the_disk_cannot_take_is_a_507(client, monkeypatch, path, headers):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    response = client.post(path, files={"photo": bytes(7_000_000)}, headers=headers)
    assert "No space left" in error_of(response, 507)["message"]


@pytest.mark.parametrize("key", [b"", b"a"])
@pytest.mark.parametrize("path", ["/v1/judge", "/v1/check", "/v1/event-archives"])
def test_an_upload_that_breaks_off_is_no_fault(app, path, key):
    """An error that left the app would be printed with its traceback."""
    headers = [(b"host", b"localhost"), (b"content-type", b"multipart/form-data; boundary=b")]
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b""}
    headers.append((b"authorization", SIGNED_IN["Authorization"].encode()))
    scope |= {"headers": [*headers, (b"idempotency-key", key)], "scheme": "http"}
    messages = [{"type": "http.request", "body": b"--b\r\n", "more_body": True}]
    answers = []

    async def receive():
        return messages.pop() if messages else {"type": "http.disconnect"}

    async def note(message):
        answers.append(message)

    asyncio.run(app(scope, receive, note))
    assert answers[0]["status"] in (400, 499)


def test_too_many_requests_get_a_429_but_the_page_still_loads(tmp_path):
    with limited(tmp_path, requests_per_second=0.01, burst=3) as client:
        assert [client.get("/v1/health").status_code for _ in range(3)] == [200] * 3
        refused = client.get("/v1/health")
        assert error_of(refused, 429)["code"] == "too_many_requests"
        assert 200 < int(refused.headers["Retry-After"]) <= 3 / 0.01
        assert client.get("/").status_code == 200


def test_each_address_has_its_own_rate_and_regains_it_with_time(tmp_path, monkeypatch):
    app = create_app(tmp_path, limits=Limits(requests_per_second=0.01, burst=1))

    def passes(address):
        device = TestClient(app, base_url="http://localhost", client=(address, 1))
        return device.get("/v1/health").is_success

    with app.state.log:
        assert [passes("a"), passes("a"), passes("b")] == [True, False, True]
        monkeypatch.setattr(time, "time", lambda real=time.time: real() + 101)
        assert [passes("a"), passes("a")] == [True, False]


def test_a_full_pool_answers_503_while_the_rest_of_the_server_goes_on(tmp_path):
    started, release = threading.Event(), threading.Event()
    with limited(tmp_path, workers=1, queue=0) as client, ThreadPoolExecutor(1) as thread:

        @client.app.get("/v1/hold")
        async def hold(pool: Pool):
            await pool.run(lambda: (started.set(), release.wait(60)))

        held = thread.submit(client.get, "/v1/hold")
        assert started.wait(60)
        refused = client.post("/v1/check", json=CHECK)
        health, solved = client.get("/v1/health"), client.post("/v1/solve", json={"card": "red"})
        release.set()
        assert held.result().status_code == 200
        assert client.post("/v1/check", json=CHECK).status_code == 200
    assert error_of(refused, 503)["code"] == "busy"
    assert int(refused.headers["Retry-After"]) >= 1
    assert (health.status_code, solved.status_code) == (200, 200)


def test_the_page_and_the_docs_name_no_other_host(client):
    for path in ("/", "/docs"):
        assert "default-src 'self'" in client.get(path).headers["Content-Security-Policy"]
    for file in WEB.rglob("*"):
        if file.suffix in (".html", ".js", ".css", ".svg"):
            hosts = set(re.findall(r"https?://([\w.-]+)", file.read_text(encoding="utf-8")))
            assert hosts <= {"www.w3.org"}, file


def test_no_script_turns_text_into_markup():
    for file in WEB.rglob("*.js"):
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML", file.read_text("utf-8")), (
            file
        )


def test_scripts_are_served_as_scripts(client):
    assert client.get("/static/shell.js").headers["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize(
    ("name", "encoded"),
    [
        ("김민준.pdf", "%EA%B9%80%EB%AF%BC%EC%A4%80.pdf"),
        ("../x.pdf", "_x.pdf"),
        ('a"\r\nb', "a___b"),
    ],
)
def test_a_download_keeps_its_letters_and_names_no_folder(name, encoded):
    header = attachment(b"", name, "application/pdf").headers["Content-Disposition"]
    assert header.endswith(f"filename*=UTF-8''{encoded}")
    assert header.isascii()
    assert header.count('"') == 2


def test_json_sent_as_a_form_is_told_its_content_type(client):
    response = client.post("/v1/solve", data={"card": "red"})
    assert "application/json" in error_of(response, 422)["message"]
