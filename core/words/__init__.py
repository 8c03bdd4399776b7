"""What we say to people, in their language. docs/languages.md has the rules."""

from magicfold.words.languages import language_code, speaking
from magicfold.words.messages import (
    Message,
    capitalized,
    component,
    in_words,
    joined,
    listed,
    place_name,
    sentences,
    technical,
    tr,
    translated,
    trc,
    trn,
)
from magicfold.words.storing import from_stored, to_stored

__all__ = [
    "Message",
    "capitalized",
    "component",
    "from_stored",
    "in_words",
    "joined",
    "language_code",
    "listed",
    "place_name",
    "sentences",
    "speaking",
    "technical",
    "to_stored",
    "tr",
    "translated",
    "trc",
    "trn",
]
