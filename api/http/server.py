"""Runs the server: one to a data folder, on loopback, on the hall's network, or hosted."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from magicfold.api.events.camera import warm_up
from magicfold.api.http.access.certificate import certificate_file, check_certificate, fingerprint
from magicfold.api.http.access.hosting import Hosting
from magicfold.api.http.access.lan import Lan, join_url, own_addresses
from magicfold.api.http.access.listening import EVERY_NETWORK, listen, server_config
from magicfold.api.http.app import create_app
from magicfold.api.http.event_loop import new_event_loop
from magicfold.errors import ConflictError, StorageError
from magicfold.files.storage import write_atomically
from magicfold.tournament.store.database import server_lock
from magicfold.tournament.store.links import Keyring

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8000
_URL_FILE = "server.url"


@dataclass(frozen=True)
class Opening:
    """Where a server that has just started can be reached."""

    url: str
    organizer_url: str
    lan: Lan | None = None
    judge_url: str | None = None
    public_url: str | None = None


def serve(
    data: Path,
    *,
    port: int,
    lan: bool = False,
    https: bool = True,
    address: str | None = None,
    hosting: Hosting | None = None,
    certificate: Path | None = None,
    key: Path | None = None,
    on_open: Callable[[Opening], None] = lambda _: None,
) -> None:
    """Serve until interrupted. Port 0 takes any free port."""
    hosting = hosting or Hosting()
    if certificate:
        check_certificate(certificate, key)
    with server_lock(data), ExitStack() as stack:
        sockets = []
        for host in _hosts(lan, address):
            sockets.append(stack.enter_context(listen(host, port)))
            port = sockets[0].getsockname()[1]
        self_signed = ""
        if lan and https and not certificate:
            certificate = certificate_file(data, [address] if address else own_addresses())
            self_signed = fingerprint(certificate)
        network = Lan(port, https, address, self_signed) if lan else None
        app = create_app(data, lan=network, hosting=hosting)
        stack.callback(app.state.log.close)
        app.state.log.check()
        config = server_config(app, certificate, ssl_keyfile=key)
        if lan or hosting.public_url:
            threading.Thread(target=warm_up, args=(data,), daemon=True).start()
        url = f"{'https' if certificate else 'http'}://{LOOPBACK}:{port}"
        with suppress(StorageError):  # On a full disk, the server still shows what is stored.
            write_atomically(data / _URL_FILE, hosting.public_url or url, overwrite=True)
        on_open(_opening(url, network, hosting.public_url, app.state.access.keyring))
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(uvicorn.Server(config).serve(sockets))


def running_at(data: Path) -> str | None:
    """The address of the server that holds a data folder, if one does."""
    try:
        with server_lock(data):
            return None
    except ConflictError:
        return (data / _URL_FILE).read_text(encoding="utf-8")


def _hosts(lan: bool, address: str | None) -> list[str]:
    if not lan:
        return [LOOPBACK]
    return list(dict.fromkeys([LOOPBACK, address])) if address else [EVERY_NETWORK]


def _opening(url: str, lan: Lan | None, public_url: str | None, keyring: Keyring) -> Opening:
    organizer_url = join_url(public_url or url, keyring.organizer_token)
    if lan is None and public_url is None:
        return Opening(url, organizer_url)
    judges = keyring.open_hall_links()
    base = public_url or (next(map(lan.url, lan.addresses()), None) if lan else None)
    judge_url = join_url(base, judges.token) if base and judges else None
    return Opening(url, organizer_url, lan, judge_url, public_url)
