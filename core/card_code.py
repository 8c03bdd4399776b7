"""The short code that names a printed card fully, such as `MF1-7K2Q-9XB4TZ`.

Its parts are the format's version, a hash of the layout, and the entries followed by two check
digits, all in Crockford's base 32. It fits the compact alphanumeric mode of a QR code.
"""

import hashlib
import re
from collections.abc import Sequence
from typing import Protocol, Self

from magicfold.card import MAX_ENTRIES, Card, Entry
from magicfold.errors import MagicfoldError
from magicfold.names import quoted
from magicfold.words import tr

VERSION = 1
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "- ")
_CODE = re.compile(r"MF(\d{1,3})[- ]([0-9A-Z][0-9A-Z -]{5,60})")
_LAYOUT_DIGITS = 4
_CHECK_DIGITS = 2


class CodedLayout(Protocol):
    """What a code needs to know of a layout."""

    @property
    def colors(self) -> tuple[str, ...]: ...

    @property
    def symbols(self) -> tuple[str, ...]: ...

    @property
    def cloth_fingerprint(self) -> str: ...

    @property
    def namings(self) -> Sequence[Self]: ...

    def entry(self, color: str | None, symbol: str | None) -> Entry: ...

    def card(self, text: Card) -> Card: ...

    def carried(self, card: Card, named: Self) -> Card: ...


def is_code(text: str) -> bool:
    """Whether the text has the form of a card code, of any version and for any layout."""
    return _CODE.fullmatch(text.strip().upper()) is not None


def encode(card: Card, layout: CodedLayout) -> str:
    """The code of a card for this layout."""
    colors, symbols = (None, *layout.colors), (None, *layout.symbols)
    number = 0
    for entry in layout.card(card).entries:
        digit = colors.index(entry.color or None) * len(symbols) + symbols.index(entry.symbol)
        # Digits run from 1, so that a leading "?" is not lost as a leading zero would be.
        number = number * len(colors) * len(symbols) + digit + 1
    cloth, entries = _cloth_digits(layout), _base32(number)
    return f"MF{VERSION}-{cloth}-{entries}{_hash_digits(cloth + entries, _CHECK_DIGITS)}"


def decode(code: str, layout: CodedLayout) -> Card:
    """The card that a code names, in today's names whichever it was printed under.

    Refuses a mistyped code, and one made for another layout.
    """
    mistyped = MagicfoldError(
        tr("{code} is not a valid card code. Check it for a typing slip.", code=quoted(code)),
        code="bad_card_code",
    )
    parts = _CODE.fullmatch(code.strip().upper())
    if parts is None or int(parts[1]) < 1:
        raise mistyped
    if int(parts[1]) > VERSION:
        raise MagicfoldError(
            tr("This card was printed by a newer magicfold. Upgrade, or type its icons."),
            code="newer_version",
        )
    digits = parts[2].translate(_LOOK_ALIKES)
    body, check = digits[:-_CHECK_DIGITS], digits[-_CHECK_DIGITS:]
    if check != _hash_digits(body, _CHECK_DIGITS) or not set(body) <= set(_DIGITS):
        raise mistyped
    named = next((each for each in layout.namings if body.startswith(_cloth_digits(each))), None)
    if named is None:
        raise MagicfoldError(
            tr(
                "This card was made for another layout. Choose the carpet that it was printed "
                "for, or type its icons."
            ),
            code="other_layout",
        )
    number = 0
    for digit in body[_LAYOUT_DIGITS:]:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    colors, symbols = (None, *named.colors), (None, *named.symbols)
    entries = []
    while number:
        number, value = divmod(number - 1, len(colors) * len(symbols))
        entries.append(named.entry(colors[value // len(symbols)], symbols[value % len(symbols)]))
    if not 1 <= len(entries) <= MAX_ENTRIES:
        raise mistyped
    return layout.carried(Card(tuple(reversed(entries))), named)


def _cloth_digits(layout: CodedLayout) -> str:
    return _hash_digits(layout.cloth_fingerprint, _LAYOUT_DIGITS)


def _hash_digits(text: str, count: int) -> str:
    return "".join(_DIGITS[byte % 32] for byte in hashlib.sha256(text.encode()).digest()[:count])


def _base32(number: int) -> str:
    digits = ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return digits
