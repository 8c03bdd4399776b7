"""Who is acting: the three roles, and names as people type them."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from magicfold.errors import LimitError, MagicfoldError

Role = Literal["organizer", "judge", "spectator"]

MAX_NAME_LENGTH = 80
# Direction overrides would let one name reorder the text around it. Joiners stay: Persian
# spelling and emoji need them.
_INVISIBLE = frozenset("\ufeff\u200b\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(frozen=True)
class Person:
    """Somebody at the event. `tables` restricts a judge; empty means every table."""

    name: str = "Organizer"
    role: Role = "organizer"
    tables: tuple[int, ...] = ()


ORGANIZER = Person()


class ForbiddenError(MagicfoldError):
    """The person's role does not reach this far."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="forbidden")


def plain_text(text: str) -> str:
    """The same text on one line, in one Unicode form, with nothing invisible in it."""
    spaced = " ".join(text.split())
    kept = (
        c for c in spaced if c not in _INVISIBLE and unicodedata.category(c) not in ("Cc", "Cs")
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def clean_name(text: str, what: str = "A name") -> str:
    name = plain_text(text)
    if not name:
        raise MagicfoldError(f"{what} cannot be empty.", code="bad_name")
    if len(name) > MAX_NAME_LENGTH:
        raise LimitError(
            f'{what} has at most {MAX_NAME_LENGTH} characters; "{name[:30]}…" has {len(name)}.',
            code="name_too_long",
        )
    return name
