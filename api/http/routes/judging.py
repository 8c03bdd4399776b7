"""Photo in, verdict out. OpenCV loads with the first photo, so all else works without it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from magicfold.api.http.routes.carpets import CarpetField, given_carpet
from magicfold.api.http.schemas.answers import (
    ReadingAnswer,
    SightingAnswer,
    TableAnswer,
    VerdictAnswer,
    verdict_answer,
)
from magicfold.api.http.schemas.carpet_view import data_url
from magicfold.api.http.schemas.fields import Body, DataDir, Photo, file_answer
from magicfold.api.http.schemas.kept_reading import KeptCard, KeptReading
from magicfold.api.http.watches import WatchField, watch_frame
from magicfold.api.http.workers import Pool
from magicfold.api.library.saved_decks import pictured_deck
from magicfold.deck import djinn_given
from magicfold.errors import MagicfoldError
from magicfold.notation import MAX_FACE_CELLS
from magicfold.table_verdict import TableVerdict
from magicfold.verdict import Verdict
from magicfold.vision.photo.decode import strip
from magicfold.words import tr

if TYPE_CHECKING:
    from magicfold.vision.scene import Box

router = APIRouter(prefix="/v1", tags=["Judging"])

CardField = Annotated[
    str | None,
    Form(
        description="Notation, or a printed card's code. Left out, the card in the photo.",
        examples=["red camel, blue"],
    ),
]
DjinnField = Annotated[int, Form(description="The number held, 0 to 3.", examples=[1])]
TapsField = Annotated[
    str | None,
    Form(
        description='Cells named by a person, by position in `reading.grid`: `{"0": "red camel"}`.'
    ),
]

_CARPET = "A saved carpet's name. Left out, the default carpet."
_DECK = "A saved deck, by which cards are known. Left out, the deck in use."
_RETAKES = "The `retakes` of the answer to this fold's last photo."
_MOST_RETAKES = 1000
DeckField = Annotated[str | None, Form(description=_DECK)]
RetakesField = Annotated[int, Form(description=_RETAKES, ge=0, le=_MOST_RETAKES)]

_REWARDS = [{"clouds": clouds, "djinn": djinn_given(clouds)} for clouds in (1, 2, 3)]
_TAPS = TypeAdapter(dict[int, str])


class Preview(BaseModel):
    picture: str = Field(description="A small upright JPEG, as a `data:` address.")


class Rejudging(Body):
    reading: KeptReading = Field(description="From an earlier answer.")
    beside: KeptCard | None = Field(None, description="With it, the answer has a `teaching` too.")
    card: str = Field(examples=["red camel, blue"])
    djinn: int = Field(0, description="The number held, 0 to 3.")
    taps: dict[int, str] = Field({}, max_length=MAX_FACE_CELLS, description="Position to icon.")
    carpet: str | None = Field(None, description=_CARPET)
    deck: str | None = Field(None, description=_DECK)
    retakes: int = Field(0, description=_RETAKES, ge=0, le=_MOST_RETAKES)


@router.post("/judge")
async def judge(
    http: Request,
    pool: Pool,
    photo: Photo,
    card: CardField = None,
    djinn: DjinnField = 0,
    carpet: CarpetField = None,
    taps: TapsField = None,
    deck: DeckField = None,
    retakes: RetakesField = 0,
    find_card: Annotated[bool, Form(description="Seek the card although it is named.")] = False,
) -> VerdictAnswer:
    """Judge a photo against a card. A match, a miss and a retake all answer 200."""

    def job() -> VerdictAnswer:
        box = _box(http, carpet, deck)
        verdict = _judge(http, photo.file.read(), card, box, djinn, taps, find_card=find_card)
        return verdict_answer(replace(verdict, earlier_retakes=retakes))

    return await pool.run(job)


@router.post("/verdict")
async def judge_again(asked: Rejudging, http: Request, pool: Pool) -> VerdictAnswer:
    """Judge an earlier answer's reading with another card, Djinn or tap. It needs no photo."""

    def job() -> VerdictAnswer:
        from magicfold.api import judging

        box = _box(http, asked.carpet, asked.deck)
        reading = asked.reading.on(box.carpet.layout)
        verdict = judging.judge_again(reading, asked.card, box, djinn=asked.djinn, taps=asked.taps)
        verdict, seen = replace(verdict, earlier_retakes=asked.retakes), asked.beside
        if seen is None:
            return verdict_answer(verdict)
        in_photo = box.carpet.card(seen.card_in_photo) if seen.card_in_photo else None
        verdict = verdict.beside(in_photo, seen.card_source, seen.card_corners_xy)
        teaching = verdict.teaching(asked=seen.asked) if seen.has_picture else None
        return verdict_answer(verdict).model_copy(update={"teaching": teaching})

    return await pool.run(job)


@router.post("/table")
async def judge_table(
    http: Request, pool: Pool, photo: Photo, carpet: CarpetField = None, deck: DeckField = None
) -> TableAnswer:
    """Judge every fold in one photo, each against the card beside it."""

    def job() -> TableAnswer:
        table = _judge_table(http, photo.file.read(), _box(http, carpet, deck))
        folds = list(map(verdict_answer, table))
        return TableAnswer(reason=table.reason, folds=folds, rewards=_REWARDS)

    return await pool.run(job)


@router.post("/watch")
async def watch(
    http: Request,
    pool: Pool,
    photo: Photo,
    watch: WatchField = None,
    card: CardField = None,
    djinn: DjinnField = 0,
    carpet: CarpetField = None,
    deck: DeckField = None,
) -> SightingAnswer:
    """Follow a live camera, a frame a request. A fold is called once it lies still, hands off."""

    def job() -> SightingAnswer:
        box = _box(http, carpet, deck)
        spell = box.carpet.card(card) if card else None
        return watch_frame(watch, photo.file.read(), [box], spell, djinn)[1]

    return await pool.run(job)


@router.post("/overlay", **file_answer("image/png"))
async def draw_overlay(
    http: Request,
    pool: Pool,
    photo: Photo,
    card: CardField = None,
    djinn: DjinnField = 0,
    carpet: CarpetField = None,
    taps: TapsField = None,
    deck: DeckField = None,
) -> Response:
    """Judge a photo, and give it back with the cells and the verdict drawn on it."""

    def job() -> bytes:
        from magicfold.api.judging import overlay

        content, box = photo.file.read(), _box(http, carpet, deck)
        return overlay(content, _judge(http, content, card, box, djinn, taps))

    return Response(await pool.run(job), media_type="image/png")


@router.post("/table/overlay", **file_answer("image/png"))
async def draw_table_overlay(
    http: Request, pool: Pool, photo: Photo, carpet: CarpetField = None, deck: DeckField = None
) -> Response:
    """Judge a table, and give its photo back with each fold's verdict drawn on it."""

    def job() -> bytes:
        from magicfold.api.judging import overlay

        content = photo.file.read()
        return overlay(content, _judge_table(http, content, _box(http, carpet, deck)))

    return Response(await pool.run(job), media_type="image/png")


@router.post("/read")
async def read(
    pool: Pool, data: DataDir, photo: Photo, carpet: CarpetField = None
) -> ReadingAnswer:
    """Read the icons that show in a photo, or say why it must be retaken."""

    def job() -> ReadingAnswer:
        from magicfold.api import judging

        reading = judging.read(photo.file.read(), carpet=given_carpet(carpet, data))
        return ReadingAnswer(**reading.to_json())

    return await pool.run(job)


@router.post("/preview")
async def preview_photo(pool: Pool, photo: Photo) -> Preview:
    """Convert a photo that a browser cannot show, such as HEIC."""
    jpeg = await pool.run(lambda: strip(photo.file.read()))
    return Preview(picture=data_url(jpeg, "image/jpeg"))


def _box(http: Request, carpet: UploadFile | str | None, deck: str | None) -> "Box":
    from magicfold.vision.scene import Box

    chosen = given_carpet(carpet, http.app.state.data)
    return Box(chosen, pictured_deck(http.app.state.log, chosen.layout, deck))


def _judge(
    http: Request,
    photo: bytes,
    card: str | None,
    box: "Box",
    djinn: int,
    taps: str | None,
    *,
    find_card: bool = False,
) -> Verdict:
    from magicfold.api.judging import judge_photo

    named, data = _parse_taps(taps or "{}"), http.app.state.data
    return judge_photo(photo, card, box, djinn=djinn, taps=named, find_card=find_card, data=data)


def _judge_table(http: Request, photo: bytes, box: "Box") -> TableVerdict:
    from magicfold.api.judging import judge_table_photo

    return judge_table_photo(photo, box, data=http.app.state.data)


def _parse_taps(text: str) -> dict[int, str]:
    try:
        taps = _TAPS.validate_json(text)
    except ValidationError:
        message = tr(
            '"taps" must be JSON from positions to icons, such as {example}.',
            example='{"0": "red camel"}',
        )
        raise MagicfoldError(message, code="bad_tap") from None
    if len(taps) > MAX_FACE_CELLS:
        raise MagicfoldError(
            tr("A face has at most {max_face_cells} cells to tap.", max_face_cells=MAX_FACE_CELLS),
            code="bad_tap",
        )
    return taps
