"""Spell cards: make a deck, grade the cards that someone owns, and keep decks on the laptop."""

from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, File, Query, Request, UploadFile
from pydantic import BaseModel, Field

from magicfold import card_code
from magicfold.api import decks, saved_decks
from magicfold.api.carpets import open_layout, open_saved
from magicfold.api.http.access.control import Caller
from magicfold.api.http.errors import senders_fault
from magicfold.api.http.routes.carpets import CarpetField, CarpetQuery, given_carpet
from magicfold.api.http.routes.solving import CardText, OnCarpet
from magicfold.api.http.schemas.answers import Answer
from magicfold.api.http.schemas.fields import Body, DataDir, Photo, text_or_file
from magicfold.api.http.workers import Pool, SlowPool
from magicfold.art.own_carpet import OWN_NAME
from magicfold.card import Card
from magicfold.deck import Deck, Kind, Level
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import Layout
from magicfold.solver.face_table import searches_tucks
from magicfold.vision.photo.decode import decode

router = APIRouter(prefix="/v1", tags=["Cards and printing"])

DeckName = Annotated[str, Query(description="In any letter case.")]

# Phones ask for a carpet's standard deck again and again, and a seed always gives one deck.
_make_deck = lru_cache(maxsize=16)(decks.make_deck)


class DeckRequest(OnCarpet):
    count: int | None = Field(None, description="Left out, 24 basic and 20 advanced cards.")
    seed: int = 0
    kind: Kind | None = None
    difficulty: Level | None = None
    icons: int | None = Field(None, description="The number of entries on each card, 1 to 4.")
    max_folds: int | None = None
    max_layers: int | None = None
    tucks: bool = Field(False, description="Admit cards that need a tuck.")


class CardRequest(OnCarpet):
    card: CardText


class DeckToSave(Body):
    name: str = Field(examples=["Kitchen table"])
    text: str = Field(description="A deck file's text.", examples=["red camel, blue; 2"])
    carpet: str | None = Field(None, description="Left out, the default.", examples=[OWN_NAME])
    overwrite: bool = Field(False, description="Replace a deck of that name.")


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
    solvable: bool | None
    reason: str | None = Field(description="Why no fold meets the card.")


class DeckAnswer(Answer):
    cards: list[SpellCardAnswer]
    notice: str | None
    warnings: list[str]
    text: str = Field(description="The deck as an editable file.")


class SavedDeckAnswer(DeckAnswer):
    name: str


class DeckSummary(BaseModel):
    name: str
    cards: int


class DeckList(BaseModel):
    decks: list[DeckSummary]


@router.post("/cards")
async def make_deck(request: DeckRequest, data: DataDir, pool: SlowPool) -> DeckAnswer:
    """Make a seeded deck in which every card can be folded with no Djinn."""

    def job() -> DeckAnswer:
        layout = open_layout(request.cloth(data))
        if request.tucks and not searches_tucks(layout):
            raise LimitError(
                "The server searches tucks on carpets of up to 16 cells. For this one, run "
                "`magicfold cards --tucks`.",
                code="carpet_too_large",
            )
        options = request.model_dump(exclude={"carpet", "layout"})
        return DeckAnswer(**_json(_make_deck(carpet=layout, **options)))

    return await pool.run(job)


@router.post("/cards/check")
async def check_deck(
    pool: SlowPool,
    data: DataDir,
    deck: Annotated[UploadFile | str, File(description="A text or CSV list, or its text.")],
    carpet: CarpetField = None,
) -> DeckAnswer:
    """Grade a list of cards. Impossible ones are kept, and flagged."""

    def job() -> DeckAnswer:
        cloth = given_carpet(carpet, data)
        with senders_fault():
            return DeckAnswer(**_json(decks.parse_deck(text_or_file(deck) or "", carpet=cloth)))

    return await pool.run(job)


@router.post("/cards/parse")
def parse_card(request: CardRequest, data: DataDir) -> CardAnswer:
    """Read one card as a person typed it, or its printed code."""
    layout = open_layout(request.cloth(data))
    return _card(layout.card(request.card), layout)


@router.post("/cards/scan")
async def scan_card(
    pool: Pool, data: DataDir, photo: Photo, carpet: CarpetField = None
) -> CardAnswer:
    """Read the QR code of one printed card in a photo."""

    def job() -> CardAnswer:
        from magicfold.vision.cards.qr import find_card

        layout, content = given_carpet(carpet, data).layout, photo.file.read()
        card = find_card(content, decode(content), layout)
        if card is None:
            message = (
                "No card's QR code can be read in this photo. Move closer, or tap the card in."
            )
            raise MagicfoldError(message, code="no_card")
        return _card(card, layout)

    return await pool.run(job)


@router.get("/decks")
def list_decks(http: Request, data: DataDir, carpet: CarpetQuery = None) -> DeckList:
    """List the decks that are saved for a carpet."""
    found = saved_decks.saved_decks(http.app.state.log, open_saved(carpet, data=data).layout)
    return DeckList(decks=[DeckSummary(name=name, cards=count) for name, count in found.items()])


@router.post("/decks", status_code=201)
async def save_deck(
    request: DeckToSave, http: Request, data: DataDir, caller: Caller, pool: SlowPool
) -> SavedDeckAnswer:
    """Save a deck under a name, for every phone to judge, race and print with."""

    def job() -> SavedDeckAnswer:
        carpet = open_saved(request.carpet, data=data)
        with senders_fault():
            deck = decks.parse_deck(request.text, carpet=carpet)
        name = saved_decks.save_deck(
            http.app.state.log, deck, request.name, overwrite=request.overwrite, author=caller.name
        )
        return SavedDeckAnswer(name=name, **_json(deck))

    return await pool.run(job)


@router.get("/deck")
async def get_deck(
    http: Request, data: DataDir, pool: SlowPool, name: DeckName, carpet: CarpetQuery = None
) -> SavedDeckAnswer:
    """Give a saved deck, graded."""

    def job() -> SavedDeckAnswer:
        layout = open_saved(carpet, data=data).layout
        stored_name, deck = saved_decks.open_deck(http.app.state.log, layout, name)
        return SavedDeckAnswer(name=stored_name, **_json(deck))

    return await pool.run(job)


@router.delete("/deck", status_code=204)
def remove_deck(
    http: Request, data: DataDir, caller: Caller, name: DeckName, carpet: CarpetQuery = None
) -> None:
    """Remove a saved deck."""
    layout = open_saved(carpet, data=data).layout
    saved_decks.remove_deck(http.app.state.log, layout, name, author=caller.name)


def _json(deck: Deck) -> dict[str, Any]:
    return deck.to_json() | {"warnings": list(deck.warnings), "text": deck.to_text()}


def _card(card: Card, layout: Layout) -> CardAnswer:
    return CardAnswer(card=str(card), code=card_code.encode(card, layout))
