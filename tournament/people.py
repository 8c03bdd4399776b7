"""Who is acting: the three roles, and names as people type them."""

from dataclasses import dataclass
from typing import Literal

from magicfold.errors import LimitError, MagicfoldError
from magicfold.names import is_plain, single_spaced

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
    kept = (c for c in " ".join(text.split()) if c not in _INVISIBLE and is_plain(c))
    return single_spaced("".join(kept))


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
