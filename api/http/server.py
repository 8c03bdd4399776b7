"""Runs the server: one to a data folder, on loopback, on the hall's network, or hosted."""

import asyncio
import errno
import socket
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
from magicfold.api.http.app import create_app
from magicfold.api.http.event_loop import new_event_loop
from magicfold.errors import ConflictError, MagicfoldError
from magicfold.tournament.store.database import server_lock
from magicfold.tournament.store.links import Keyring

LOOPBACK = "127.0.0.1"
_EVERY_NETWORK = "0.0.0.0"
# Longer than the page's pause between two looks at the event, so phones keep their connections.
_KEEP_ALIVE_SECONDS = 30
_SHUTDOWN_SECONDS = 5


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
            sockets.append(stack.enter_context(_listen(host, port)))
            port = sockets[0].getsockname()[1]
        self_signed = ""
        if lan and https and not certificate:
            certificate = certificate_file(data, [address] if address else own_addresses())
            self_signed = fingerprint(certificate)
        network = Lan(port, https, address, self_signed) if lan else None
        app = create_app(data, lan=network, hosting=hosting)
        stack.callback(app.state.log.close)
        app.state.log.check()
        config = uvicorn.Config(
            app,
            ssl_certfile=certificate,
            ssl_keyfile=key,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        if lan or hosting.public_url:
            threading.Thread(target=warm_up, args=(data,), daemon=True).start()
        url = f"{'https' if certificate else 'http'}://{LOOPBACK}:{port}"
        on_open(_opening(url, network, hosting.public_url, app.state.access.keyring))
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(uvicorn.Server(config).serve(sockets))


def _hosts(lan: bool, address: str | None) -> list[str]:
    if not lan:
        return [LOOPBACK]
    return list(dict.fromkeys([LOOPBACK, address])) if address else [_EVERY_NETWORK]


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is taken by another program. Choose another with --port."
            raise ConflictError(message, code="port_in_use") from error
        if error.errno == errno.EADDRNOTAVAIL:
            own = ", ".join(own_addresses()) or "none; it is on no network"
            message = f"{host} is not an address of this computer, which has: {own}."
        else:
            message = f"Cannot listen on {host}:{port} ({error.strerror}). Try another --port."
        raise MagicfoldError(message, code="cannot_listen") from error
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _opening(url: str, lan: Lan | None, public_url: str | None, keyring: Keyring) -> Opening:
    organizer_url = join_url(public_url or url, keyring.organizer_token)
    if lan is None and public_url is None:
        return Opening(url, organizer_url)
    judges = keyring.open_link("judge")
    keyring.open_link("spectator")
    base = public_url or (next(map(lan.url, lan.addresses()), None) if lan else None)
    judge_url = join_url(base, judges.token) if base and judges else None
    return Opening(url, organizer_url, lan, judge_url, public_url)
