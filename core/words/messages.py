"""A message is a value, with its parameters. It becomes a sentence when it is shown."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Self, TypeVar

from magicfold.words import own_names
from magicfold.words.grammar import fitted
from magicfold.words.languages import ENGLISH, Key, Language, find_language, spoken

T = TypeVar("T")
Value = str | int | float

# `{name}`; a number's format, as in `{share:.0%}`; or a choice by gender, as in `{icon:le|la}`.
PARAMETER = re.compile(r"\{(\w+)(?::([+,]?0?\d?(?:\.\d)?[dfg%]?|[^{}]*\|[^{}]*))?\}")
_THOUSANDS, _DECIMALS = ("between thousands", ","), ("before decimals", ".")
KEYS: tuple[Key, ...] = (_THOUSANDS, _DECIMALS)
# The contexts of messages that are made of others, and are in no catalogue.
_JOINED, _NAME, _TECHNICAL, _CAPITAL = "=joined", "=name", "=technical", "=capitalized"


class Message(str):
    """Something to say. As a string it is the English sentence, so programs can use it as one.

    `str(message)`, and so an f-string, is in the language being spoken. `+` gives a message.
    """

    context: str | None
    text: str
    plural: str | None
    values: Mapping[str, Value]

    def __new__(
        cls, context: str | None, text: str, plural: str | None, values: Mapping[str, Value]
    ) -> Self:
        message = str.__new__(cls, _sentence(ENGLISH, context, text, plural, values))
        message.__dict__ = {"context": context, "text": text, "plural": plural, "values": values}
        return message

    def in_language(self, code: str) -> str:
        """The sentence in a language such as `fr`."""
        return _shown(find_language(code), self)

    def __str__(self) -> str:
        return _shown(spoken.get(), self)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __add__(self, other: str) -> "Message":
        return joined((self, other), "") if isinstance(other, str) else NotImplemented

    def __radd__(self, other: str) -> "Message":
        return joined((other, self), "") if isinstance(other, str) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.context, self.text, self.plural, self.values)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def tr(text: str, /, **values: object) -> Message:
    """`tr("{name} has left.", name=name)`. The text is a literal, so that it can be extracted."""
    return Message(None, text, None, _values(values))


def trn(one: str, many: str, count: float, /, **values: object) -> Message:
    """`trn("{count} fold is left.", "{count} folds are left.", folds)`."""
    return Message(None, one, many, _values({"count": count, **values}))


def trc(context: str, text: str, /, **values: object) -> Message:
    """For English that has several meanings: `trc("verdict", "Match")`."""
    return Message(context, text, None, _values(values))


@lru_cache(maxsize=1024)
def component(text: str) -> Message:
    """A name or text from a game's data file. What an owner wrote is in no catalogue, and stays."""
    return Message("component", text, None, {})


def joined(parts: Iterable[object], separator: str = ", ") -> Message:
    """Like `str.join`, which would leave only the English. Empty parts are left out."""
    values = {str(place): in_words(part) for place, part in enumerate(parts) if part is not None}
    return Message(_JOINED, separator, None, values)


def sentences(*parts: str | None) -> Message:
    return joined(parts, " ")


def listed(things: Iterable[object], conjunction: str = "and") -> Message:
    """`a`, `a and b`, `a, b and c`; or with "or"."""
    *others, last = things
    if not others:
        return joined([last])
    if conjunction == "or":
        return trc("list", "{others} or {last}", others=joined(others), last=last)
    return trc("list", "{others} and {last}", others=joined(others), last=last)


def place_name(place: int) -> Message:
    """`1st`, `2nd`, and so on."""
    if place == 1:
        return trc("place", "1st")
    last = 0 if place % 100 in (11, 12, 13) else place % 10
    return {
        1: trc("place", "{place}st", place=place),
        2: trc("place", "{place}nd", place=place),
        3: trc("place", "{place}rd", place=place),
    }.get(last) or trc("place", "{place}th", place=place)


def technical(text: str, *, plain: str = "") -> Message:
    """A command line, a field's name or a ruling's number. The page shows `plain` in its place."""
    return Message(_TECHNICAL, "", None, {"text": text, "plain": plain})


def capitalized(text: object) -> Message:
    return Message(_CAPITAL, "", None, {"text": in_words(text)})


@lru_cache(maxsize=1024)
def named(color: str | None, symbol: str | None) -> Message:
    """An icon, a color or a symbol."""
    return Message(_NAME, "", None, {"color": color or "", "symbol": symbol or ""})


def notation_in_words(card: str) -> Message:
    """A card of which only the notation is at hand, as in a game's view."""
    entries = []
    for entry in card.split(", "):
        first, _, rest = entry.partition(" ")
        is_color = bool(rest) or first in own_names.COLORS
        is_open = "?" in entry
        entries.append(entry if is_open else named(first, rest) if is_color else named("", first))
    return joined(entries)


def in_words(thing: object) -> str:
    """An icon, entry, card or face as people say it, and anything else as its text."""
    if isinstance(thing, str):
        return thing
    return thing.in_words() if hasattr(thing, "in_words") else str(thing)


def translated(value: T) -> T:
    """JSON or a message, with every message in it as a sentence of the language being spoken."""
    language = spoken.get()
    result: T = value if language is ENGLISH else _translated(language, value)
    return result


def _translated(language: Language, value: Any) -> Any:
    if isinstance(value, Message):
        return _shown(language, value)
    if type(value) is dict:
        return {key: _translated(language, each) for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_translated(language, each) for each in value)
    return value


def _values(given: dict[str, Any]) -> dict[str, Value]:
    """Changed in place, since a game says several messages at each move."""
    for name, value in given.items():
        if not isinstance(value, Value):
            given[name] = _number_or_words(value)
    return given


def _number_or_words(value: Any) -> Value:
    """NumPy's numbers become Python's own."""
    result: Value = value.item() if getattr(value, "ndim", None) == 0 else in_words(value)
    return result


def _shown(language: Language, value: Value) -> str:
    if not isinstance(value, Message):
        return str(value)
    if language is ENGLISH:
        return str.__str__(value)
    return _sentence(language, value.context, value.text, value.plural, value.values)


def _sentence(
    language: Language,
    context: str | None,
    text: str,
    plural: str | None,
    values: Mapping[str, Value],
) -> str:
    if context == _JOINED:
        return text.join([words for part in values.values() if (words := _shown(language, part))])
    if context == _NAME:
        return own_names.name(language, str(values["color"]), str(values["symbol"]))
    if context == _TECHNICAL:
        return _shown(language, values["plain" if language.plain else "text"])
    if context == _CAPITAL:
        words = _shown(language, values["text"])
        return words[:1].upper() + words[1:]
    forms = language.forms.get((context, text))
    if plural is None:
        template = forms[0] if forms else text
    elif forms:
        template = forms[min(language.plural(int(abs(float(values["count"])))), len(forms) - 1)]
    else:
        template = text if values["count"] == 1 else plural
    # A message that the catalogue lacks is English, and takes no other language's grammar.
    return _filled(language, template, values, language.code if forms else "en")


def _filled(language: Language, template: str, values: Mapping[str, Value], grammar: str) -> str:
    done, parameters = _parsed(template)
    for name, spec, after in parameters:
        value = values.get(name, f"{{{name}}}")
        if "|" in spec:
            is_name = isinstance(value, Message) and value.context == _NAME
            symbol = value.values["symbol"] if isinstance(value, Message) and is_name else ""
            words = own_names.pick(spec.split("|"), own_names.gender(language, str(symbol)))
        elif isinstance(value, str):
            words = _shown(language, value)
        else:
            words = _number(language, value, spec or ("," if name == "count" else ""))
        if grammar != "en":
            done, after = fitted(grammar, done, words, after)
        done += words + after
    return done


@lru_cache(maxsize=4096)
def _parsed(template: str) -> tuple[str, tuple[tuple[str, str, str], ...]]:
    """The opening text, and each parameter's name and format with the text after it."""
    opening, *rest = (piece or "" for piece in PARAMETER.split(template))
    return opening, tuple(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def _number(language: Language, number: float, spec: str) -> str:
    digits = format(number, spec)
    if not language.forms:
        return digits
    marks = {ord(mark): language.word(context, mark) for context, mark in KEYS if context}
    return digits.translate(marks)
