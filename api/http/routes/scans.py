"""Scanning the box. The caller keeps the cards between requests; only their pictures are stored."""

from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, File, Form, UploadFile
from pydantic import Field

from magicfold.api.answers import Worded
from magicfold.api.http.errors import senders_fault
from magicfold.api.http.routes.decks import CarpetKey, CarpetName, LaptopLog, PictureHash
from magicfold.api.http.schemas.deck_fields import uploaded
from magicfold.api.http.schemas.fields import Body, DataDir
from magicfold.api.http.schemas.list_fields import ListChoices, previewed
from magicfold.api.http.workers import SlowPool
from magicfold.api.library import saved_decks
from magicfold.api.library.carpets import open_saved
from magicfold.box.deck_archive import MAX_PICTURES
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.tournament.store.log import Log
from magicfold.words import tr

if TYPE_CHECKING:
    from magicfold.api.scanning import Scan
    from magicfold.vision.cards.seen_card import SeenCard

router = APIRouter(prefix="/v1", tags=["Decks"])


class ScannedCard(Worded):
    photo: int = Field(ge=1, le=1000, description="From 1.")
    card: str | None = Field(description="Unless it is sure, a proposal.")
    sure: bool
    source: Literal["code", "learned", "reading"] | None
    clouds: int | None = Field(ge=1, le=3, description="Null unless the count is sure.")
    doubt: str | None = Field(description="Why it is not sure.")
    doubtful: list[int] = Field(description="The entries to look at, from 0.")
    corners_xy: list[tuple[float, float]] = Field(description="Shares of the upright photo.")
    picture: PictureHash
    flaw: str | None = Field(None, description="A doubt that only naming this card removes.")
    told: dict[int, str] = Field({}, description="The entries that a person named, by place.")
    counted: bool = Field(False, description="Whether a person or a deck gave the clouds.")


class ScanQuestion(Worded):
    about: Literal["entry", "clouds", "card"]
    cards: list[int] = Field(description="Those that show the picture, from 0.")
    proposal: str | None = None
    places: list[int] = Field([], description="Which entry of each card, from 0.")
    boxes: list[tuple[float, float, float, float]] = Field(
        [], description="Its left, top, right and bottom, as shares of each card's picture."
    )


class ScanAnswer(Worded):
    cards: list[ScannedCard]
    questions: list[ScanQuestion] = Field(description="The first settles the most.")
    warnings: list[str]


class ScanReply(Body):
    cards: list[ScannedCard] = Field(
        min_length=1, max_length=MAX_PICTURES, description="As they came, from any scans."
    )
    question: ScanQuestion | None = Field(None, description="Left out, they are only read anew.")
    answer: str | int | None = Field(None, description="Left out, the proposal.")
    clouds: int | None = Field(None, ge=1, le=3, description="With the name of a card.")
    but: list[int] = Field([], description="Those of its cards that show something else.")
    carpet: CarpetKey = None


@router.post("/decks/scan")
async def scan_cards(
    log: LaptopLog,
    data: DataDir,
    pool: SlowPool,
    photos: Annotated[list[UploadFile], File(description="The cards, face up and apart.")],
    choices: ListChoices,
    carpet: CarpetName = None,
    deck: Annotated[str | None, Form(description="A saved deck, to name its own cards.")] = None,
    names: Annotated[
        UploadFile | str | None, File(description="A list in this order, in place of the reading.")
    ] = None,
) -> ScanAnswer:
    """Find the cards in photos, row by row, and propose each one's entries and clouds."""

    def job() -> ScanAnswer:
        from magicfold.api import scanning

        cloth = open_saved(carpet, data=data)
        known = saved_decks.open_deck(log, cloth.layout, deck)[1] if deck else None
        listing = uploaded(names, choices) if names else None
        with previewed():
            found = scanning.scan_cards(
                [photo.file for photo in photos], carpet=cloth, deck=known, names=listing
            )
        return _answer(log, found)

    return await pool.run(job)


@router.post("/decks/scan/answers")
async def answer_about_a_scan(
    reply: ScanReply, log: LaptopLog, data: DataDir, pool: SlowPool
) -> ScanAnswer:
    """Read scanned cards together, with all that an answer to one question settles."""

    def job() -> ScanAnswer:
        from magicfold.api import scanning
        from magicfold.vision.cards.reading import Question

        cloth = open_saved(reply.carpet, data=data)
        with senders_fault():
            found = scanning.resumed([_seen(log, c, cloth.layout) for c in reply.cards], cloth)
            if asked := reply.question:
                placed = asked.about != "entry" or len(asked.places) == len(asked.cards)
                if not placed or not set(asked.cards) <= set(range(len(found.cards))):
                    message = tr("That question is not about these cards.")
                    raise MagicfoldError(message, code="bad_question")
                places = tuple(asked.places)
                question = Question(asked.about, tuple(asked.cards), asked.proposal, places)
                found = found.answered(question, reply.answer, clouds=reply.clouds, but=reply.but)
        return _answer(log, found)

    return await pool.run(job)


def _seen(log: Log, sent: ScannedCard, layout: Layout) -> "SeenCard":
    from magicfold.vision.cards.seen_card import SeenCard

    return SeenCard(
        tuple(sent.corners_xy),
        saved_decks.card_picture(log, sent.picture),
        layout.card(sent.card) if sent.card else None,
        photo=sent.photo - 1,
        doubtful=tuple(sent.doubtful),
        told={place: layout.card(entry).entries[0] for place, entry in sent.told.items()},
        **sent.model_dump(include={"sure", "source", "clouds", "doubt", "flaw", "counted"}),
    )


def _answer(log: Log, found: "Scan") -> ScanAnswer:
    answer = found.to_json()
    with log.transaction():
        for card, seen in zip(answer["cards"], found.cards, strict=True):
            told = {place: str(entry) for place, entry in seen.told.items()}
            card |= {"flaw": seen.flaw, "told": told, "counted": seen.counted}
            card["picture"] = log.put_blob(seen.jpeg)
    return ScanAnswer(**answer)
