"""The server's event loop, which on Windows must outlive a connection that fails to open."""

import asyncio
import socket
import sys
from typing import Any


class PatientProactor:
    """Wraps the proactor of Windows' loop, and accepts again after an accept has failed.

    The loop itself closes the listening socket then, which a phone that drops off the Wi-Fi is
    enough to cause. The selector loop is no way out: on Windows it holds only 512 sockets.
    """

    def __init__(self, proactor: Any) -> None:
        self._proactor = proactor

    def __getattr__(self, name: str) -> Any:
        return getattr(self._proactor, name)

    def accept(self, listener: socket.socket) -> "asyncio.Task[Any]":
        return asyncio.create_task(self._accept(listener))

    async def _accept(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await self._proactor.accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(0.01)  # A lasting fault must not take a whole core.


def new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.ProactorEventLoop(PatientProactor(asyncio.IocpProactor()))
    return asyncio.new_event_loop()
