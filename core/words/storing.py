"""Messages in stored JSON, so that each reader gets them in their own language.

A stored message holds its English text. One that a later version words otherwise still reads, in
English, as does a sentence that was stored as a plain string.
"""

from collections import Counter
from typing import Any

from magicfold.errors import StorageError
from magicfold.words.messages import PARAMETER, Message, tr

_MARK = "$message"
# No message of ours comes near these. A file could otherwise make a few bytes a vast text.
_MOST_REPEATS, _MOST_LETTERS = 4, 20_000


def to_stored(value: Any) -> Any:
    """JSON that holds messages, as plain JSON."""
    if isinstance(value, Message):
        parts = {"context": value.context, "plural": value.plural, "values": value.values}
        return {_MARK: value.text} | {name: to_stored(part) for name, part in parts.items() if part}
    if isinstance(value, dict):
        return {key: to_stored(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [to_stored(each) for each in value]
    return value


def from_stored(value: Any) -> Any:
    """The way back from `to_stored`."""
    if isinstance(value, list):
        return [from_stored(each) for each in value]
    if not isinstance(value, dict):
        return value
    parts = {key: from_stored(each) for key, each in value.items()}
    if _MARK not in parts:
        return parts
    try:
        return _message(parts)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise StorageError(tr("A stored message is damaged."), code="damaged") from error


def _message(parts: dict[str, Any]) -> Message:
    text, plural, values = parts[_MARK], parts.get("plural"), parts.get("values", {})
    uses = Counter(name for name, _ in PARAMETER.findall(text + (plural or "")))
    is_sound = all(isinstance(value, str | int | float) for value in values.values())
    if not is_sound or max(uses.values(), default=0) > _MOST_REPEATS:
        raise ValueError(text)
    if len(text) * len(values) > _MOST_LETTERS:
        raise ValueError(text)
    message = Message(parts.get("context"), text, plural, values)
    if len(message) > _MOST_LETTERS:
        raise ValueError(text)
    return message
