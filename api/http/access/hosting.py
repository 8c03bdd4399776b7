"""A server that is reached under a name of its own, or by other sites' pages."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from magicfold.errors import MagicfoldError
from magicfold.names import quoted
from magicfold.words import tr

_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Hosting:
    """With a `public_url`, nobody has a role by address. All are origins, as browsers send them."""

    public_url: str | None = None
    allowed_origins: tuple[str, ...] = ()

    @classmethod
    def parse(cls, public_url: str | None, allowed_origins: Iterable[str] = ()) -> Self:
        url = None if public_url is None else _origin(public_url, "--public-url")
        if url and urlsplit(url).scheme not in _USUAL_PORTS:
            raise MagicfoldError(
                tr("--public-url starts with https:// or http://."), code="bad_option"
            )
        return cls(url, tuple(_origin(each, "--allow-origin") for each in allowed_origins))

    @property
    def host(self) -> str | None:
        return urlsplit(self.public_url).hostname if self.public_url else None


def _origin(url: str, flag: str) -> str:
    problem = tr(
        "{flag} takes an address such as https://fold.example.org, not {url}.",
        flag=flag,
        url=quoted(url),
    )
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise MagicfoldError(problem, code="bad_option") from None
    if not parts.scheme or not host or set(parts.netloc) & set("@* "):
        raise MagicfoldError(problem, code="bad_option")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise MagicfoldError(
            tr("{problem} Nothing may follow the name and port.", problem=problem),
            code="bad_option",
        )
    shown_port = "" if port in (None, _USUAL_PORTS.get(parts.scheme)) else f":{port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{shown_port}"
