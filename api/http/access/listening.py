"""Where the server listens: its sockets, and the door to the network that the page can open."""

import asyncio
import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool

from magicfold.api.http.access.certificate import certificate_file, fingerprint
from magicfold.api.http.access.lan import Lan, own_addresses
from magicfold.errors import ConflictError, MagicfoldError
from magicfold.words import tr

EVERY_NETWORK = "0.0.0.0"
# Always the same, so that a printed card and a phone's home screen still work next week.
DOOR_PORT = 8443
# Longer than the page's pause between two looks at the event, so phones keep their connections.
_KEEP_ALIVE_SECONDS = 30
_SHUTDOWN_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = tr(
                "Port {port} is taken by another program. Choose another with --port.", port=port
            )
            raise ConflictError(message, code="port_in_use") from error
        if error.errno == errno.EADDRNOTAVAIL:
            own = ", ".join(own_addresses()) or tr("none; it is on no network")
            message = tr(
                "{host} is not an address of this computer, which has: {own}.", host=host, own=own
            )
        else:
            message = tr(
                "Cannot listen on {host}:{port} ({strerror}). Try another --port.",
                host=host,
                port=port,
                strerror=error.strerror,
            )
        raise MagicfoldError(message, code="cannot_listen") from error
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_near(host: str, port: int) -> socket.socket:
    """On that port if it is free, and else on any."""
    try:
        return listen(host, port)
    except ConflictError:
        return listen(host, 0)


def server_config(app: FastAPI, certificate: Path | None, **more: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        ssl_certfile=certificate,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        **more,
    )


class _SideServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C is for the main server, which then closes this one."""
        yield


class Door:
    """Serves the running app over HTTPS too, on every network or at one `address`."""

    def __init__(self, app: FastAPI) -> None:
        self.address: str | None = None
        self.port = DOOR_PORT
        self._app = app
        self._lock = asyncio.Lock()
        self._server: uvicorn.Server | None = None
        self._serving: asyncio.Task[None] | None = None

    @property
    def is_open(self) -> bool:
        return self._server is not None and not self._server.should_exit

    async def open(self) -> None:
        async with self._lock:
            if self.is_open:
                return
            await self.wait_closed()
            addresses = [self.address] if self.address else own_addresses()
            pem = await run_in_threadpool(certificate_file, self._app.state.data, addresses)
            listener = listen_near(self.address or EVERY_NETWORK, self.port)
            port = listener.getsockname()[1]
            self._app.state.access.lan = Lan(port, True, self.address, fingerprint(pem))
            self._server = _SideServer(server_config(self._app, pem, lifespan="off"))
            self._serving = asyncio.create_task(self._server.serve([listener]))

    def close(self) -> None:
        """It does not wait, since the request to close may itself have come through the door."""
        if self._server:
            self._server.should_exit = True
            self._app.state.access.lan = None

    async def wait_closed(self) -> None:
        if self._serving:
            await self._serving
