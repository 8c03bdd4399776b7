"""Names, above all of colors and symbols: how they are tidied, compared and suggested."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from magicfold.errors import LimitError, MagicfoldError
from magicfold.words import Message, tr, trc

MAX_NAME_LENGTH = 40
_PUNCTUATION_OF_NOTATION = ',;/|?"“”'
# These would read as a heading or a comment in a layout file, or as the start of a card code.
_RESERVED_FIRST_WORD = re.compile(r"(front|back)(:|$)|#(?![0-9a-f]{6}$)|```|sep=|mf\d+(-|$)")
_JOINERS = re.compile(r"[\s_\-\u2010-\u2015]+")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_QUOTED_LENGTH = 60


def tidy(text: str) -> str:
    """Lower case, single spaces, and one spelling for each accented or full-width letter."""
    plain = unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).replace("’", "'")
    return " ".join(unicodedata.normalize("NFKC", plain.lower()).split())


def loose(name: str) -> str:
    """Equal for the ways in which people type one name: `hot-dog`, `hot dog` and `Hot_Dog`."""
    return _JOINERS.sub(" ", name.casefold()).strip().replace("grey", "gray")


def single_spaced(text: str) -> str:
    """A name that keeps its letter case: single spaces, and one spelling for each accent."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def is_plain(text: str) -> bool:
    """Whether it has no control character and no lone surrogate, which no file could hold."""
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)


def quoted(text: str) -> str:
    """The user's text, in quotes, made fit for a one-line message."""
    if isinstance(text, Message):
        return trc("quotation", '"{text}"', text=text)
    line = "".join(
        letter if letter.isprintable() or letter in "\u200c\u200d" else " "
        for letter in text[:_QUOTED_LENGTH]
    )
    return trc("quotation", '"{text}"', text=f"{line}…" if len(text) > _QUOTED_LENGTH else line)


def suggestion(typed: str, names: Iterable[str]) -> str:
    """` Did you mean "camel"?` for a near miss, else the empty string."""
    from difflib import get_close_matches

    nearest = get_close_matches(typed[: 2 * MAX_NAME_LENGTH], list(names), n=1)
    return " " + tr("Did you mean {name}?", name=quoted(nearest[0])) if nearest else ""


@lru_cache(maxsize=1024)  # a layout checks its names again in each of its turns
def checked_name(text: str, kind: str) -> str:
    """The tidy name of a color or symbol, refused if the notation could not carry it."""
    name = tidy(text)
    is_color, typed = kind == "color", quoted(name)
    if len(name) > MAX_NAME_LENGTH:
        message = (
            tr("The color {name} is longer than {most} letters.", name=typed, most=MAX_NAME_LENGTH)
            if is_color
            else tr(
                "The symbol {name} is longer than {most} letters.", name=typed, most=MAX_NAME_LENGTH
            )
        )
        raise LimitError(message, code="name_too_long")
    if not loose(name):
        message = tr("A color needs a name.") if is_color else tr("A symbol needs a name.")
        raise MagicfoldError(message, code="bad_name")
    for letter in name:
        if letter in _PUNCTUATION_OF_NOTATION or not is_plain(letter):
            held = {"name": typed, "letter": repr(letter)}
            message = (
                tr("The color {name} holds {letter}, which a name cannot.", **held)
                if is_color
                else tr("The symbol {name} holds {letter}, which a name cannot.", **held)
            )
            raise MagicfoldError(message, code="bad_name")
    if kind == "color" and " " in name:
        raise MagicfoldError(
            tr(
                "A color is one word. Write {hyphened} for {name}.",
                hyphened=quoted(name.replace(" ", "-")),
                name=typed,
            ),
            code="bad_name",
        )
    if kind == "color" and _RESERVED_FIRST_WORD.match(name):
        raise MagicfoldError(
            tr("{name} cannot be the name of a color.", name=quoted(name)), code="bad_name"
        )
    return name


def checked_lone_symbol(text: str) -> str:
    """The name of a symbol that has no color: one word, or it would read as an icon."""
    name = checked_name(text, "symbol").replace(" ", "-")
    if _RESERVED_FIRST_WORD.match(name):
        message = tr("{name} cannot be the name of a symbol that has no color.", name=quoted(name))
        raise MagicfoldError(message, code="bad_name")
    return name
