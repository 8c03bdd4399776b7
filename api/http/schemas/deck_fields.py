"""Cards and decks as the routes take and give them."""

from typing import Annotated, Any

from fastapi import File, UploadFile
from pydantic import Field

from magicfold.api.decks import DeckFile
from magicfold.api.http.schemas.answers import Answer
from magicfold.api.http.schemas.fields import text_or_file
from magicfold.deck import Deck, Kind, Level
from magicfold.files.spreadsheet import Choices, SheetPreview

DeckUpload = Annotated[
    UploadFile | str,
    File(description="A .deck file; a text, CSV, .xlsx or .ods list; or its text."),
]


class CardAnswer(Answer):
    card: str
    code: str = Field(description="What the printed card's QR code holds.")


class SpellCardAnswer(CardAnswer):
    difficulty: float | None = Field(description="0 to 10; null for a card that no fold meets.")
    level: Level | None
    folds: int | None
    clouds: int
    djinn: int
    set: Kind
    solvable: bool
    reason: str | None = Field(description="Why no fold meets the card.")


class DeckAnswer(Answer):
    cards: list[SpellCardAnswer]
    notice: str | None
    warnings: list[str]
    text: str = Field(description="The deck as an editable file.")
    preview: SheetPreview | None = Field(
        None, description="Of a list: its top, and how it was read."
    )


def deck_json(deck: Deck, preview: SheetPreview | None = None) -> dict[str, Any]:
    more = {"warnings": list(deck.warnings), "text": deck.to_text(), "preview": preview}
    return deck.to_json() | more


def uploaded(field: UploadFile | str, choices: Choices) -> DeckFile:
    name = "" if isinstance(field, str) else (field.filename or "")[:100]
    return DeckFile(text_or_file(field) or "", choices, name)
