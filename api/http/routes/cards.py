"""Spell cards: make a deck, grade the cards that someone owns, and name a single card."""

from functools import lru_cache

from fastapi import APIRouter, Request
from pydantic import Field

from magicfold import card_code
from magicfold.api import decks
from magicfold.api.http.routes.carpets import CarpetField, given_carpet
from magicfold.api.http.routes.solving import CardText, OnCarpet
from magicfold.api.http.schemas.deck_fields import (
    CardAnswer,
    DeckAnswer,
    DeckUpload,
    deck_json,
    uploaded,
)
from magicfold.api.http.schemas.fields import DataDir, Photo
from magicfold.api.http.schemas.list_fields import ListChoices, previewed
from magicfold.api.http.workers import Pool, SlowPool
from magicfold.api.library import saved_decks
from magicfold.api.library.carpets import open_layout
from magicfold.card import Card
from magicfold.deck import Kind, Level
from magicfold.layout import Layout

router = APIRouter(prefix="/v1", tags=["Cards and printing"])

# Phones ask for a carpet's generated deck again and again, and a seed always gives one deck.
_make_deck = lru_cache(maxsize=16)(decks.make_deck)


class DeckRequest(OnCarpet):
    count: int | None = Field(None, description="Left out, 24 basic and 20 advanced cards.")
    seed: int = 0
    kind: Kind | None = None
    difficulty: Level | None = None
    icons: int | None = Field(None, description="The number of entries on each card, 1 to 4.")
    mix: tuple[int, int, int] | None = Field(None, description="So many easy, medium and hard.")
    distinct: bool = Field(False, description="No face meets two cards.")
    min_folds: int | None = None
    max_folds: int | None = None
    max_layers: int | None = None
    tucks: bool = Field(False, description="Admit cards that need a tuck.")


class CardRequest(OnCarpet):
    card: CardText


@router.post("/cards")
async def make_deck(request: DeckRequest, data: DataDir, pool: SlowPool) -> DeckAnswer:
    """Make a seeded deck in which every card can be folded with no Djinn."""

    def job() -> DeckAnswer:
        layout = open_layout(request.cloth(data))
        options = request.model_dump(exclude={"carpet", "layout"})
        return DeckAnswer(**deck_json(_make_deck(carpet=layout, **options)))

    return await pool.run(job)


@router.post("/cards/check")
async def check_deck(
    pool: SlowPool,
    data: DataDir,
    deck: DeckUpload,
    choices: ListChoices,
    carpet: CarpetField = None,
) -> DeckAnswer:
    """Grade a list of cards. Impossible ones are kept, and flagged.

    Where a list cannot be read, the refusal holds `details.preview`.
    """

    def job() -> DeckAnswer:
        layout = given_carpet(carpet, data).layout
        with previewed():
            return DeckAnswer(**deck_json(*uploaded(deck, choices).read(layout)))

    return await pool.run(job)


@router.post("/cards/parse")
def parse_card(request: CardRequest, data: DataDir) -> CardAnswer:
    """Read one card as a person typed it, or its printed code."""
    layout = open_layout(request.cloth(data))
    return _card(layout.card(request.card), layout)


@router.post("/cards/scan")
async def scan_card(
    http: Request, pool: Pool, data: DataDir, photo: Photo, carpet: CarpetField = None
) -> CardAnswer:
    """Name the one card in a photo: by its QR code, the deck in use, or a sure reading."""

    def job() -> CardAnswer:
        from magicfold.api.scanning import only_card

        cloth = given_carpet(carpet, data)
        deck = saved_decks.pictured_deck(http.app.state.log, cloth.layout)
        return _card(only_card(photo.file.read(), cloth, deck), cloth.layout)

    return await pool.run(job)


def _card(card: Card, layout: Layout) -> CardAnswer:
    return CardAnswer(card=str(card), code=card_code.encode(card, layout))
