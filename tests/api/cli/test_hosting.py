"""`magicfold serve` for others: behind nginx on loopback, and in a hall of network namespaces."""

import ctypes
import os
import shutil
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient

from magicfold.api.http.access.certificate import certificate_file
from magicfold.api.http.access.hosting import Hosting
from magicfold.api.http.app import create_app
from magicfold.api.http.limits import Limits
from tests.api.cli.test_serve import get, judges_link, serving
from tests.api.signing_in import SIGNED_IN, TOKEN

CUP = {"name": "Cup", "players": list("abcd"), "seed": 1}
PATIENT = {"timeout": 60, "trust_env": False}
LAPTOP_ADDRESS, PHONE_ADDRESS = "192.168.77.1", "192.168.77.2"  # Only inside the test's namespaces.
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate {pem}; ssl_certificate_key {pem};
        {location}
    }}
}}
"""


def enter_result(device):
    (table,) = device.get("/v1/events/cup").json()["rounds"][0]["tables"]
    places = [{"player": each, "place": place} for place, each in enumerate(table["players"], 1)]
    return device.post("/v1/events/cup/results", json={"round": 1, "table": 1, "places": places})


@pytest.fixture
def nginx(tmp_path, missing):
    """Runs nginx with HTTPS on a port that was chosen beforehand."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or missing("nginx")

    @contextmanager
    def run(port, pem, location):
        config = tmp_path / "nginx.conf"
        config.write_text(NGINX.format(port=port, pem=pem, location=location))
        with subprocess.Popen([program, "-p", tmp_path, "-c", config, "-e", "stderr"]) as process:
            try:
                while not (tmp_path / "nginx.pid").exists():
                    assert process.poll() is None, "nginx did not start"
                    time.sleep(0.02)
                yield
            finally:
                process.terminate()

    return run


@pytest.mark.slow
def test_behind_nginx_as_the_manual_sets_it_up_only_a_link_gives_a_role(tmp_path, nginx, root):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, pem = f"https://localhost:{port}", certificate_file(tmp_path, [])
    manual = (root / "docs" / "installing.md").read_text(encoding="utf-8")
    location = manual.split("```nginx")[1].split("```")[0]
    browser = {"base_url": url, "headers": {"Origin": url}, **PATIENT}
    browser["verify"] = ssl.create_default_context(cafile=pem)
    with ExitStack() as stack:
        lines = stack.enter_context(serving(tmp_path / "data", "--public-url", url + "/"))
        inner = next(line for line in lines if "listens" in line).split()[3].rstrip(",")
        stack.enter_context(nginx(port, pem, location.replace("http://127.0.0.1:8000", inner)))
        organizer, judge = (stack.enter_context(httpx.Client(**browser)) for _ in range(2))

        assert organizer.get("/").status_code == 200
        assert organizer.post("/v1/events", json=CUP).status_code == 401
        assert httpx.get(f"{inner}/v1/events", **PATIENT).status_code == 401
        assert f"{url}/#/join/{TOKEN}" in lines
        joined = organizer.post("/v1/session", json={"token": TOKEN})
        assert (joined.json()["role"], joined.json()["laptop"]) == ("organizer", False)
        assert "Secure" in joined.headers["Set-Cookie"]

        organizer.post("/v1/events", json=CUP).raise_for_status()
        organizer.post("/v1/events/cup/rounds", json={}).raise_for_status()
        link = organizer.get("/v1/access").json()["links"][0]
        assert (link["role"], link["url"]) == ("judge", f"{url}/#/join/{link['token']}")
        judge.post("/v1/session", json={"token": link["token"], "name": "Jo"})
        assert enter_result(judge).status_code == 200
        assert judge.get("/v1/access").status_code == 403
        # Past nginx's own limit of 1 MB, and refused only for not being a photo.
        assert judge.post("/v1/preview", files={"photo": bytes(3_000_000)}).status_code == 400
        match = judge.post("/v1/matches", json={"game": "fairy-tale", "seats": [{}, {}]}).json()
        assert match["seats"][0]["url"].startswith(f"{url}/#/")
        foreign = organizer.post("/v1/events", json=CUP, headers={"Origin": "https://x.invalid"})
        assert foreign.json()["error"]["code"] == "bad_origin"


def test_a_hosted_server_takes_its_own_name_and_gives_each_phone_its_own_rate(tmp_path):
    hosting, limits = (
        Hosting.parse("HTTPS://Fold.invalid:443"),
        Limits(burst=2, requests_per_second=0.01),
    )
    app = create_app(tmp_path, hosting=hosting, limits=limits)
    with TestClient(app, base_url="http://fold.invalid", client=("127.0.0.1", 1)) as proxy:
        for _ in range(2):
            token = app.state.access.keyring.add_link("judge").token
            headers = {"Authorization": f"Bearer {token}", "Origin": "https://fold.invalid"}
            statuses = [proxy.get("/v1/events", headers=headers).status_code for _ in range(3)]
            assert statuses == [200, 200, 429]
        wrong = [proxy.post("/v1/session", json={"token": "x"}).status_code for _ in range(3)]
        assert wrong == [401, 401, 429]
        assert [proxy.get("/v1/health").status_code for _ in range(3)][-1] == 429
        joining = {"token": app.state.access.keyring.add_link("judge").token}
        assert proxy.post("/v1/session", json=joining).json()["role"] == "judge"
        assert proxy.get("/", headers={"Host": "other.invalid"}).status_code == 403


def test_an_allowed_site_may_call_the_api_and_no_other(tmp_path):
    app = create_app(tmp_path, hosting=Hosting.parse(None, ["http://localhost:5173/"]))
    with TestClient(app, base_url="http://localhost", headers=SIGNED_IN) as browser:
        for origin, status in (("http://localhost:5173", 201), ("http://localhost:5174", 403)):
            headers = {"Origin": origin, "Sec-Fetch-Site": "same-site"}
            asking = {
                "Access-Control-Request-Method": "POST",
                "Access-Control-Request-Headers": "authorization, content-type, idempotency-key",
            }
            preflight = browser.options("/v1/events", headers=headers | asking)
            answer = browser.post("/v1/events", json=CUP, headers=headers)
            assert answer.status_code == status
            for each in (preflight, answer):
                allowed = each.headers.get("Access-Control-Allow-Origin")
                assert allowed == (origin if status == 201 else None)


def test_a_certificate_of_ones_own_is_served(tmp_path):
    key, marker, rest = certificate_file(tmp_path, []).read_text().partition("-----BEGIN CERT")
    (cert_file := tmp_path / "chain.pem").write_text(marker + rest)
    (key_file := tmp_path / "key.pem").write_text(key)
    options = ("--lan", "--address", "127.0.0.1", "--cert", cert_file, "--key", key_file)
    with serving(tmp_path / "data", *options) as lines:
        trusting = ssl.create_default_context(cafile=cert_file)
        assert get(lines, "/v1/access", verify=trusting).json()["certificate_sha256"] == ""
        assert not any("warns" in line for line in lines)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--public-url fold.invalid", "such as https://"),
        ("--public-url https://club.invalid/fold", "Nothing may follow"),
        ("--public-url https://club.invalid:port", "such as https://"),
        ("--public-url ftp://club.invalid", "starts with https://"),
        ("--allow-origin *", "--allow-origin takes"),
        ("--key a/server.pem", "--key needs --cert"),
        ("--cert none.pem", "none.pem"),
        ("--cert words.txt", "PEM"),
        ("--cert a/server.pem --key b/server.pem", "is not that of"),
        ("--cert a/server.pem --lan --http", "--http"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(cli, options, words):
    for folder in "ab":
        certificate_file(Path(folder), [])
    Path("words.txt").write_text("words")
    outcome = cli("serve", "--port", "0", *options.split())
    assert (outcome.code, words in outcome.err) == (2, True), outcome.err


@pytest.fixture
def hall():
    """The names of two new network namespaces, which reach each other and nothing else."""
    names = laptop, phone = [f"magicfold-{os.getpid()}-{host}" for host in ("laptop", "phone")]

    def ip(words):
        subprocess.run(["ip", *words.split()], check=True, capture_output=True)

    with ExitStack() as stack:
        try:
            for name in names:
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
            ip(f"link add wlan0 netns {laptop} type veth peer name wlan0 netns {phone}")
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("needs Linux, iproute2 and the right to make network namespaces")
        for name, address in zip(names, (LAPTOP_ADDRESS, PHONE_ADDRESS), strict=True):
            ip(f"-n {name} address add {address}/24 dev wlan0")
            ip(f"-n {name} link set wlan0 up")
            ip(f"-n {name} link set lo up")
        yield names


class Inside(httpx.HTTPTransport):
    """Sends each request from a thread that has entered a network namespace."""

    def __init__(self, namespace, **options):
        super().__init__(**options)
        self.namespace = namespace

    def handle_request(self, request):
        def send():
            with Path("/run/netns", self.namespace).open() as file:
                assert ctypes.CDLL(None).setns(file.fileno(), 0) == 0
            return httpx.HTTPTransport.handle_request(self, request)

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(send).result()


def test_a_phone_in_the_hall_joins_over_https_enters_a_result_and_is_revoked(hall, tmp_path):
    with ExitStack() as stack:
        lines = stack.enter_context(
            serving(tmp_path, "--lan", prefix=("ip", "netns", "exec", hall[0]))
        )
        hall_url, token = judges_link(lines).split("/#/join/")
        assert hall_url.startswith(f"https://{LAPTOP_ADDRESS}:")
        trusting = ssl.create_default_context(cafile=tmp_path / "server.pem")
        laptop, phone = (
            stack.enter_context(
                httpx.Client(base_url=url, transport=Inside(name, verify=trusting), **PATIENT)
            )
            for name, url in zip(hall, (lines[0].split()[-1], hall_url), strict=True)
        )
        laptop.headers.update(SIGNED_IN)
        laptop.post("/v1/events", json=CUP).raise_for_status()
        laptop.post("/v1/events/cup/rounds", json={}).raise_for_status()

        assert phone.get("/").status_code == 200
        assert phone.get("/v1/events").json()["error"]["code"] == "not_joined"
        assert phone.get("/v1/events", headers={"Host": "localhost"}).status_code == 401
        session = phone.post("/v1/session", json={"token": token, "name": "Jo"}).json()
        assert (session["role"], session["laptop"]) == ("judge", False)
        assert enter_result(phone).status_code == 200

        (listed,) = laptop.get("/v1/access").json()["phones"]
        laptop.delete(f"/v1/access/phones/{listed['id']}").raise_for_status()
        assert phone.get("/v1/events/cup").json()["error"]["code"] == "link_revoked"
        assert laptop.get("/v1/events/cup/history").json()[0]["author"] == "Jo"
