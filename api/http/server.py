"""Runs the server: one to a data folder, on loopback alone or on the hall's network too."""

import errno
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from magicfold.api.events.camera import warm_up
from magicfold.api.http.access.certificate import certificate_file, fingerprint
from magicfold.api.http.access.lan import Lan, join_url, own_addresses
from magicfold.api.http.app import create_app
from magicfold.errors import ConflictError, MagicfoldError
from magicfold.tournament.store.database import server_lock
from magicfold.tournament.store.guest_list import GuestList

LOOPBACK = "127.0.0.1"
_EVERY_NETWORK = "0.0.0.0"
# Longer than the page's pause between two looks at the event, so phones keep their connections.
_KEEP_ALIVE_SECONDS = 30
_SHUTDOWN_SECONDS = 5


@dataclass(frozen=True)
class Opening:
    """Where a server that has just started can be reached."""

    url: str
    lan: Lan | None
    judge_url: str | None


def serve(
    data: Path,
    *,
    port: int,
    lan: bool = False,
    https: bool = True,
    address: str | None = None,
    on_open: Callable[[Opening], None] = lambda _: None,
) -> None:
    """Serve until interrupted. Port 0 takes any free port."""
    with server_lock(data), ExitStack() as stack:
        sockets = []
        for host in _hosts(lan, address):
            sockets.append(stack.enter_context(_listen(host, port)))
            port = sockets[0].getsockname()[1]
        pem = None
        if lan and https:
            pem = certificate_file(data, [address] if address else own_addresses())
        network = Lan(port, https, address, fingerprint(pem) if pem else "") if lan else None
        app = create_app(data, lan=network)
        stack.callback(app.state.log.close)
        app.state.log.check()
        config = uvicorn.Config(
            app,
            ssl_certfile=pem,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        if lan:
            threading.Thread(target=warm_up, args=(data,), daemon=True).start()
        on_open(_opening(port, network, app.state.access.guests))
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets)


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


def _opening(port: int, lan: Lan | None, guests: GuestList) -> Opening:
    if lan is None:
        return Opening(f"http://{LOOPBACK}:{port}", None, None)
    link, addresses = guests.open_link("judge"), lan.addresses()
    guests.open_link("spectator")
    judge_url = join_url(lan.url(addresses[0]), link.token) if link and addresses else None
    return Opening(lan.url(LOOPBACK), lan, judge_url)
