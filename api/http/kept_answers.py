"""The answers kept for repeated requests: sealed, since some hold tokens, and only the latest."""

import base64
import hmac
import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from cryptography.fernet import Fernet, InvalidToken

from magicfold.errors import StorageError
from magicfold.files.storage import write_atomically

KEPT_DAYS = 7
MOST_ANSWERS = 10_000
MOST_BYTES = 50_000_000


class KeptAnswers:
    """A file for each, which only the request's own key and the server's `secret` together open."""

    def __init__(self, folder: Path, secret: str) -> None:
        self._folder = folder
        self._secret = secret.encode()
        self._lock = threading.Lock()
        found = sorted(folder.glob("*"), key=lambda path: path.stat().st_mtime_ns)
        self._sizes = {path: path.stat().st_size for path in found}

    def find(self, name: str) -> dict[str, Any] | None:
        path, seal = self._place(name)
        try:
            answer: dict[str, Any] = json.loads(seal.decrypt(path.read_bytes(), KEPT_DAYS * 86400))
        except (OSError, InvalidToken):
            return None
        return answer

    def keep(self, name: str, answer: dict[str, Any]) -> None:
        path, seal = self._place(name)
        sealed = seal.encrypt(json.dumps(answer).encode())
        # The write itself is done and answered. A disk that has just filled up cannot change that.
        with suppress(StorageError, OSError):
            write_atomically(path, sealed, overwrite=True, mode=0o600)
            with self._lock:
                self._sizes.pop(path, None)
                self._sizes[path] = len(sealed)
                while len(self._sizes) > MOST_ANSWERS or sum(self._sizes.values()) > MOST_BYTES:
                    del self._sizes[oldest := next(iter(self._sizes))]
                    oldest.unlink(missing_ok=True)

    def _place(self, name: str) -> tuple[Path, Fernet]:
        digest = hmac.digest(self._secret, name.encode(), "sha512")
        return self._folder / digest[32:48].hex(), Fernet(base64.urlsafe_b64encode(digest[:32]))


class PassingAnswers:
    """For those who store nothing, such as guests: the latest answers, until the server stops."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._answers: LRUCache[str, str] = LRUCache(MOST_BYTES, getsizeof=len)

    def find(self, name: str) -> dict[str, Any] | None:
        with self._lock:
            answer: dict[str, Any] | None = json.loads(self._answers.get(name, "null"))
        return answer

    def keep(self, name: str, answer: dict[str, Any]) -> None:
        with self._lock, suppress(ValueError):  # One that is larger than all the room.
            self._answers[name] = json.dumps(answer)
