"""A `magicfold serve` process on loopback, for the event benchmarks."""

import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MAGICFOLD = (sys.executable, "-c", "from magicfold.api.cli.main import main; main()")
_TOKEN = secrets.token_urlsafe()
ORGANIZER = {"Authorization": f"Bearer {_TOKEN}"}


@contextmanager
def running_server(data: Path, *options: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """The process and its address. Whatever is left of it is killed at the end."""
    command = [*MAGICFOLD, "serve", "--no-browser", "--port", "0", "--data", str(data), *options]
    env = os.environ | {"MAGICFOLD_TOKEN": _TOKEN}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert process.stdout is not None
            first_line = process.stdout.readline()
            if "open at" not in first_line:
                raise RuntimeError("The server did not start.")
            yield process, first_line.split()[-1]
        finally:
            process.kill()
