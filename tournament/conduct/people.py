"""Who is acting: the roles, and names as people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from magicfold.errors import LimitError, MagicfoldError
from magicfold.names import is_plain, single_spaced
from magicfold.words import tr, trc

Role = Literal["organizer", "judge", "spectator", "guest"]

MAX_NAME_LENGTH = 80
MAX_REASON_LENGTH = 300
# Direction overrides would let one name reorder the text around it. Joiners stay: Persian
# spelling and emoji need them.
_INVISIBLE = frozenset("\ufeff\u200b\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_NO_GROUP = re.compile(
    r"[-–—_.?/\\*() ]*(0|n[./ ]?a|n/d|nil|null|nan|none|no|not applicable|unattached|unaffiliated"
    r"|tbd|unknown|no (club|team|school|division)|kein(er?| verein)?|ohne( verein)?|vereinslos"
    r"|k\.? ?a|aucune?|sans club|ningun[oa]|없음)?[.) ]*",
    re.IGNORECASE,
)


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


def signature(name: str, role: Role) -> str:
    """Who made an entry. The role is shown, since anybody can join under any name."""
    if name == ORGANIZER.name and role == "organizer":
        return tr("Organizer")
    if name == "Judge" and role == "judge":  # as a phone that gave no name is stored
        return trc("a person", "Judge")
    if name.casefold() == role or name.endswith(f" ({role})"):
        return name
    if role == "organizer":
        return tr("{name} (organizer)", name=name)
    return tr("{name} (judge)", name=name)


def names_a_group(text: str) -> bool:
    """As against what people write who have no club or division: nothing, "-" or "n/a"."""
    return not _NO_GROUP.fullmatch(text)


def group_names(texts: Iterable[str], known: Iterable[str], what: str) -> tuple[str, ...]:
    """Divisions or clubs, "" for none. "juniors" and "Juniors" are one, as first spelled."""
    spellings = {name.casefold(): name for name in known}
    names = (clean_name(text, what) if names_a_group(plain_text(text)) else "" for text in texts)
    return tuple(spellings.setdefault(name.casefold(), name) for name in names)


def clean_reason(text: str) -> str:
    reason = plain_text(text)
    if len(reason) > MAX_REASON_LENGTH:
        message = tr(
            "A reason has at most {max_reason_length} characters.",
            max_reason_length=MAX_REASON_LENGTH,
        )
        raise LimitError(message, code="reason_too_long")
    return reason


def clean_name(text: str, what: str = tr("A name")) -> str:
    name = plain_text(text)
    if not name:
        raise MagicfoldError(tr("{what} cannot be empty.", what=what), code="bad_name")
    if len(name) > MAX_NAME_LENGTH:
        raise LimitError(
            tr(
                '{what} has at most {max_name_length} characters; "{name}…" has {number}.',
                what=what,
                max_name_length=MAX_NAME_LENGTH,
                name=name[:30],
                number=len(name),
            ),
            code="name_too_long",
        )
    return name
