"""`magicfold serve` as a real process. It listens on loopback only, with --lan too."""

import asyncio
import socket
import ssl
import subprocess
import sys
import time
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing, contextmanager
from types import SimpleNamespace

import httpx
import pytest

from magicfold.api.http.access import lan
from magicfold.api.http.access.certificate import certificate_file, fingerprint
from magicfold.api.http.event_loop import PatientProactor
from tests.api.signing_in import SIGNED_IN, TOKEN

MAGICFOLD = (sys.executable, "-c", "from magicfold.api.cli.main import main; main()")
HALL = ("--lan", "--address", "127.0.0.1")


@contextmanager
def serving(data, *options, prefix=()):
    """Yields the lines that the server printed on starting, and kills it hard at the end."""
    command = [*prefix, *MAGICFOLD, "serve", "--port", "0", "--data", data, *options]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, encoding="utf-8", **streams) as process:
        try:
            lines = []
            for line in process.stdout:
                lines.append(line.strip())
                if "Ctrl+C" in line:
                    break
            yield lines
        finally:
            process.kill()


def get(lines, path, **options):
    options = {"headers": SIGNED_IN, "timeout": 60, "trust_env": False} | options
    return httpx.get(lines[0].split()[-1] + path, **options)


def judges_link(lines):
    return next(line for line in lines if "/#/join/" in line and TOKEN not in line)


def test_serve_opens_the_organizers_link_and_a_second_server_is_refused(tmp_path, cli, monkeypatch):
    monkeypatch.delenv("MAGICFOLD_TOKEN")
    (browser := tmp_path / "browser").write_text(
        '#!/bin/sh\necho "$1" > "$0.tmp"; mv "$0.tmp" "$0.url"'
    )
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    with serving(tmp_path) as lines:
        assert lines[0].startswith("magicfold is open at http://127.0.0.1:")
        token = cli("token", "--data", tmp_path).out.strip()
        link = f"{lines[0].split()[-1]}/#/join/{token}"
        assert link in lines
        assert get(lines, "/v1/events", headers={}).status_code == 401
        for refused in (("serve", "--port", "0"), ("token", "--new")):
            second = cli(*refused, "--data", tmp_path)
            assert (second.code, "already using" in second.err) == (2, True)
        # The command line may still write, and the server sees it.
        assert cli("event", "new", "Cup", "--data", str(tmp_path)).code == 0
        events = get(lines, "/v1/events", headers={"Authorization": f"Bearer {token}"})
        assert [event["name"] for event in events.json()] == ["Cup"]
        opened, deadline = tmp_path / "browser.url", time.monotonic() + 60
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        assert opened.read_text().strip() == link


def test_the_token_is_the_folders_own_until_it_is_renewed_or_set(cli, data_dir, monkeypatch):
    assert cli("token", "--json").json == {"token": TOKEN}
    assert cli("token", "--new").code == 2
    monkeypatch.setenv("MAGICFOLD_TOKEN", "two words")
    assert "no space" in cli("token").err
    monkeypatch.delenv("MAGICFOLD_TOKEN")
    first, again, other = cli("token").out, cli("token").out, cli("token", "--data", "other").out
    assert first == again != other
    assert first != cli("token", "--new").out == cli("token").out
    assert (data_dir / "token").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_the_certificate_and_the_join_link_survive_a_hard_restart(tmp_path):
    seen = []
    for _ in range(2):
        with serving(tmp_path, *HALL) as lines:
            assert any("█" in line for line in lines)
            token, pem = judges_link(lines).split("/#/join/")[1], tmp_path / "server.pem"
            trusting = ssl.create_default_context(cafile=pem)
            session = get(
                lines, "/v1/session", verify=trusting, headers={"Authorization": f"Bearer {token}"}
            )
            assert session.json()["role"] == "judge"
            assert f"Its SHA-256: {fingerprint(pem)}" in lines
            seen.append((token, pem.read_bytes()))
    assert seen[0] == seen[1]


def test_plain_http_in_a_hall_comes_with_a_warning(tmp_path):
    with serving(tmp_path, *HALL, "--http") as lines:
        assert any(line.startswith("Warning") for line in lines)
        assert get(lines, "/v1/access").json()["https"] is False


def test_a_terminal_without_block_letters_gets_the_link_and_no_escapes(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with serving(tmp_path, *HALL) as lines:
        assert not any("\\u" in line for line in lines)
        assert judges_link(lines)


class FailsOnce:
    """Stands for Windows' proactor, under asyncio's own loop. Its first accept fails."""

    accepts = 0

    def set_loop(self, loop):
        self.loop = loop

    def select(self, timeout):
        return []

    def close(self):
        pass

    def recv(self, connection, size):
        return self.loop.create_future()

    def accept(self, listener):
        self.accepts += 1
        waiting = self.loop.create_future()
        if self.accepts == 1:
            waiting.set_exception(OSError(22, "The specified network name is no longer available"))
        return waiting


@pytest.mark.parametrize(("wrap", "accepts"), [(PatientProactor, 2), (lambda plain: plain, 1)])
def test_windows_goes_on_accepting_after_a_failed_accept(wrap, accepts, monkeypatch):
    monkeypatch.setattr("signal.set_wakeup_fd", lambda fd: None)
    proactor = FailsOnce()

    async def serve(listener):
        await asyncio.get_running_loop().create_server(asyncio.Protocol, sock=listener)
        for _ in range(5):
            await asyncio.sleep(0.02)
        return proactor.accepts, listener.fileno() != -1

    runner = asyncio.Runner(loop_factory=lambda: BaseProactorEventLoop(wrap(proactor)))
    with closing(socket.create_server(("127.0.0.1", 0))) as listener, runner:
        assert runner.run(serve(listener)) == (accepts, accepts > 1)


@pytest.mark.slow
def test_hard_kills_during_writes_lose_no_acknowledged_entry(root):
    command = [sys.executable, root / "benchmarks" / "event_kills.py", "--kills", "2"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "; 0 lost, 0 counted twice" in done.stdout) == (0, True), done.stderr


def test_a_damaged_certificate_is_replaced(tmp_path):
    (tmp_path / "server.pem").write_text("cut sho")
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate_file(tmp_path, []))


def test_a_taken_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        outcome = cli("serve", "--port", port)
    assert (outcome.code, f"Port {port} is taken" in outcome.err) == (2, True)


def test_a_damaged_database_stops_the_server_with_one_line(cli, data_dir):
    (data_dir / "magicfold.sqlite").write_bytes(b"rubbish" * 999)
    outcome = cli("serve", "--port", "0")
    assert (outcome.code, outcome.err.count("\n"), "damaged" in outcome.err) == (2, 1, True)


@pytest.mark.parametrize("options", [("--address", "127.0.0.1"), ("--lan", "--address", "hall")])
def test_a_bad_address_is_refused(cli, options):
    outcome = cli("serve", *options)
    assert (outcome.code, "--address" in outcome.err) == (2, True)


def test_the_address_offered_first_is_the_halls_and_not_a_virtual_machines(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "bridge100": "192.168.64.1",
        "wlan0": "10.0.0.5",
    }
    listed = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: listed)
    assert lan.own_addresses() == ["10.0.0.5", "169.254.3.4", "192.168.64.1", "172.17.0.1"]
