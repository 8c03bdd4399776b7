"""Decks on the laptop: save one, and choose the deck in use.

A card's picture goes by its hash. Scanning or opening a deck stores the pictures, and saving a
deck names them.
"""

from base64 import b64decode
from hashlib import sha256
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from pydantic import BaseModel, Field

from magicfold.api import decks
from magicfold.api.http.access.control import Caller
from magicfold.api.http.errors import senders_fault
from magicfold.api.http.routes.carpets import CarpetQuery
from magicfold.api.http.schemas.deck_fields import DeckAnswer, DeckUpload, deck_json, uploaded
from magicfold.api.http.schemas.fields import Body, DataDir, attachment, file_answer
from magicfold.api.http.schemas.list_fields import ListChoices, previewed
from magicfold.api.http.workers import Pool, SlowPool
from magicfold.api.library import learning, saved_decks
from magicfold.api.library.carpets import open_saved
from magicfold.box.card_picture import CardPicture, from_jpeg
from magicfold.box.deck_archive import MAX_PICTURES
from magicfold.box.own_carpet import OWN_NAME
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.files.spreadsheet import SheetPreview
from magicfold.layout import Layout
from magicfold.tournament.store.log import Log
from magicfold.words import tr

router = APIRouter(prefix="/v1", tags=["Decks"])


async def _log(request: Request) -> Log:
    log: Log = request.app.state.log
    return log


LaptopLog = Annotated[Log, Depends(_log)]
DeckName = Annotated[str, Query(description="In any letter case.")]
CarpetName = Annotated[str | None, Form(description="A saved name. Left out, the default.")]
CarpetKey = Annotated[str | None, Field(description="Left out, the default.", examples=[OWN_NAME])]
PictureHash = Annotated[
    str, Field(pattern="^[0-9a-f]{64}$", description="For GET /v1/deck/picture.")
]


class PictureOfCard(Body):
    card: str
    picture: PictureHash


class NamedCard(PictureOfCard):
    clouds: int | None = Field(None, ge=1, le=3, description="Left out, by its difficulty.")


class DeckToSave(Body):
    name: str = Field(examples=["Kitchen table"])
    text: str = Field("", description="A deck file's text.", examples=["red camel, blue; 2"])
    carpet: CarpetKey = None
    overwrite: bool = Field(False, description="Replace a deck of that name.")
    pictures: list[PictureOfCard] | None = Field(
        None,
        max_length=MAX_PICTURES,
        description="Left out, the cards that stay keep the pictures of the deck that is replaced.",
    )
    scanned: list[NamedCard] = Field(
        [], max_length=MAX_PICTURES, description="Cards to add from a scan, as a person named them."
    )
    use: bool = Field(False, description="Make it the deck in use.")


class DeckChoice(Body):
    name: str | None = Field(description="Null: no deck.")
    carpet: CarpetKey = None


class CardToLearn(Body):
    card: str = Field(examples=["red camel, blue"])
    picture: str | None = Field(None, description="The `card_picture` of a verdict.")
    clouds: int | None = Field(None, ge=1, le=3, description="As a person counted them.")
    carpet: CarpetKey = None
    deck: str | None = Field(None, description="A saved deck. Left out, the deck in use.")


class LearnedCard(BaseModel):
    card: str
    deck: str | None = Field(description="With none in use, a picture begins one.")
    provisional: bool = Field(description="Whether it waits to be named in a second photo.")


class PicturedDeckAnswer(DeckAnswer):
    pictures: list[PictureOfCard]


class SavedDeckAnswer(PicturedDeckAnswer):
    name: str
    in_use: bool


class DeckSummary(BaseModel):
    name: str
    cards: int


class DeckList(BaseModel):
    decks: list[DeckSummary]
    in_use: str | None = Field(description="The deck by which cards are known in a photo.")


@router.get("/decks")
def list_decks(log: LaptopLog, data: DataDir, carpet: CarpetQuery = None) -> DeckList:
    """List the decks that are saved for a carpet, and name the one in use."""
    layout = open_saved(carpet, data=data).layout
    counts = saved_decks.saved_decks(log, layout)
    listed = [DeckSummary(name=name, cards=count) for name, count in counts.items()]
    return DeckList(decks=listed, in_use=saved_decks.name_in_use(log, layout))


@router.post("/decks", status_code=201)
async def save_deck(
    request: DeckToSave, log: LaptopLog, data: DataDir, caller: Caller, pool: SlowPool
) -> SavedDeckAnswer:
    """Save a deck under a name, for every phone to judge, race and print with."""

    def job() -> SavedDeckAnswer:
        layout = open_saved(request.carpet, data=data).layout
        with senders_fault():
            listed = request.text or not request.scanned
            deck = PicturedDeck.of(
                decks.parse_deck(request.text, carpet=layout) if listed else layout
            )
        pictures = [
            CardPicture(layout.card(each.card), saved_decks.card_picture(log, each.picture))
            for each in request.pictures or ()
        ]
        deck = saved_decks.as_edited(
            log, deck, request.name, None if request.pictures is None else pictures
        )
        if request.scanned:
            deck = _with_scanned(log, deck, request.scanned)
        name = saved_decks.save_deck(
            log,
            deck,
            request.name,
            overwrite=request.overwrite,
            use=request.use,
            author=caller.name,
        )
        return _saved(log, layout, name, deck)

    return await pool.run(job)


@router.post("/decks/open")
async def open_deck_file(
    log: LaptopLog,
    data: DataDir,
    pool: SlowPool,
    deck: DeckUpload,
    choices: ListChoices,
    carpet: CarpetName = None,
) -> PicturedDeckAnswer:
    """Grade a `.deck` file or a list, and store its pictures so that it can be saved."""

    def job() -> PicturedDeckAnswer:
        layout = open_saved(carpet, data=data).layout
        with previewed():
            opened, preview = uploaded(deck, choices).read(layout)
        pictures = PicturedDeck.of(opened).pictures
        for picture in pictures:
            from_jpeg(picture.jpeg)
        with log.transaction():
            for picture in pictures:
                log.put_blob(picture.jpeg)
        return PicturedDeckAnswer(**_json(opened, preview))

    return await pool.run(job)


@router.post("/deck/learn")
async def learn_seen_card(
    seen: CardToLearn, log: LaptopLog, data: DataDir, caller: Caller, pool: Pool
) -> LearnedCard:
    """Tell a deck which card a picture shows, or how many clouds a card has."""

    def job() -> LearnedCard:
        layout = open_saved(seen.carpet, data=data).layout
        card = layout.card(seen.card)
        jpeg = None if seen.picture is None else _card_jpeg(seen.picture)
        deck, provisional = learning.learn_card(
            log, layout, card, jpeg, name=seen.deck, clouds=seen.clouds, author=caller.name
        )
        return LearnedCard(card=str(card), deck=deck, provisional=provisional)

    return await pool.run(job)


@router.put("/deck-in-use")
def choose_deck(choice: DeckChoice, log: LaptopLog, data: DataDir, caller: Caller) -> DeckList:
    """Choose the saved deck by which a carpet's cards are known in a photo."""
    layout = open_saved(choice.carpet, data=data).layout
    saved_decks.use_deck(log, layout, choice.name, author=caller.name)
    return list_decks(log, data, choice.carpet)


@router.get("/deck")
async def get_deck(
    log: LaptopLog, data: DataDir, pool: SlowPool, name: DeckName, carpet: CarpetQuery = None
) -> SavedDeckAnswer:
    """Give a saved deck, graded."""

    def job() -> SavedDeckAnswer:
        layout = open_saved(carpet, data=data).layout
        return _saved(log, layout, *saved_decks.open_deck(log, layout, name))

    return await pool.run(job)


@router.get("/deck/file", **file_answer("application/zip"))
async def export_deck(
    log: LaptopLog, data: DataDir, pool: SlowPool, name: DeckName, carpet: CarpetQuery = None
) -> Response:
    """Download a saved deck with its pictures, as a .deck file."""

    def job() -> Response:
        stored, deck = saved_decks.open_deck(log, open_saved(carpet, data=data).layout, name)
        return attachment(deck.to_bytes(), f"{stored}.deck", "application/zip")

    return await pool.run(job)


@router.get("/deck/picture", **file_answer("image/jpeg"))
def get_card_picture(
    log: LaptopLog, picture: Annotated[str, Query(pattern="^[0-9a-f]{64}$")]
) -> Response:
    """Give the picture of a scanned or learned card."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(saved_decks.card_picture(log, picture), 200, headers, "image/jpeg")


@router.delete("/deck", status_code=204)
def remove_deck(
    log: LaptopLog, data: DataDir, caller: Caller, name: DeckName, carpet: CarpetQuery = None
) -> None:
    """Remove a saved deck."""
    saved_decks.remove_deck(log, open_saved(carpet, data=data).layout, name, author=caller.name)


def _card_jpeg(address: str) -> bytes:
    try:
        jpeg = b64decode(address.rpartition(",")[2], validate=True)
    except ValueError:
        message = tr('"picture" must be the "card_picture" of a verdict.')
        raise MagicfoldError(message, code="not_an_image") from None
    with senders_fault():
        from_jpeg(jpeg)
    return jpeg


def _with_scanned(log: Log, deck: PicturedDeck, scanned: list[NamedCard]) -> PicturedDeck:
    from magicfold.api.scanning import with_cards

    cards = (
        (deck.layout.card(each.card), saved_decks.card_picture(log, each.picture), each.clouds)
        for each in scanned
    )
    return with_cards(deck, cards)


def _saved(log: Log, layout: Layout, name: str, deck: Deck) -> SavedDeckAnswer:
    in_use = name == saved_decks.name_in_use(log, layout)
    return SavedDeckAnswer(name=name, in_use=in_use, **_json(deck))


def _json(deck: Deck, preview: SheetPreview | None = None) -> dict[str, Any]:
    pictures = [
        {"card": str(picture.card), "picture": sha256(picture.jpeg).hexdigest()}
        for picture in PicturedDeck.of(deck).sure_pictures
    ]
    return deck_json(deck, preview) | {"pictures": pictures}
