"""Our own colors and symbols in each language. Any other name stays as its owner gave it.

In a catalogue, "|" parts a name from the other ways to type it, and an adjective's genders.
"""

from collections.abc import Iterator

from magicfold.errors import MagicfoldError
from magicfold.words.languages import Key, Language, catalogue_files, find_language

COLORS = (
    *("red", "orange", "yellow", "green", "teal", "blue"),
    *("purple", "pink", "brown", "white", "gray", "black"),
)
SYMBOLS = (
    *("camel", "lamp", "moon", "palace", "bell", "boat", "butterfly", "cat"),
    *("crown", "fish", "flower", "heart", "key", "mushroom", "star", "umbrella"),
)
_COLOR, _ADJECTIVE, _SYMBOL = "color", "color of a symbol", "symbol"
_GENDER = "gender of a symbol, as a number"
_ORDER = ("icon", "{color} {symbol}")
KEYS: tuple[Key, ...] = (
    _ORDER,
    *((context, name) for name in COLORS for context in (_COLOR, _ADJECTIVE)),
    *((context, name) for name in SYMBOLS for context in (_SYMBOL, _GENDER)),
)


def name(language: Language, color: str, symbol: str) -> str:
    """An icon, or with one of the two left empty, a color or a symbol."""
    if not symbol:
        return _ways(language, _COLOR, color)[0]
    noun = _ways(language, _SYMBOL, symbol)[0]
    if not color:
        return noun
    if color not in COLORS and symbol not in SYMBOLS:
        return f"{color} {symbol}"
    adjective = pick(_ways(language, _ADJECTIVE, color), gender(language, symbol))
    before, _, after = language.word(*_ORDER).partition("{color}")
    return before.replace("{symbol}", noun) + adjective + after.replace("{symbol}", noun)


def gender(language: Language, symbol: str) -> int:
    """Counted from 1, which is also what an owner's symbol gets."""
    number = language.word(_GENDER, symbol) if symbol in SYMBOLS else ""
    return int(number) if number.isdecimal() else 1


def pick(forms: list[str], gender: int) -> str:
    return forms[gender - 1] if 0 < gender <= len(forms) else forms[0]


def typed_names() -> Iterator[tuple[dict[str, str], dict[str, str]]]:
    """For each language, every way to type a color and a symbol, with the name that it means."""
    for code in catalogue_files():
        try:
            language = find_language(code)
        except MagicfoldError:
            continue  # A broken catalogue is for those who ask for its language to hear of.
        yield (
            {
                way: color
                for color in COLORS
                for context in (_COLOR, _ADJECTIVE)
                for way in _ways(language, context, color)
            },
            {way: symbol for symbol in SYMBOLS for way in _ways(language, _SYMBOL, symbol)},
        )


def _ways(language: Language, context: str, english: str) -> list[str]:
    is_ours = english in (SYMBOLS if context == _SYMBOL else COLORS)
    return language.word(context, english).split("|") if is_ours else [english]
