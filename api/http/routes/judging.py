"""Photo in, verdict out. OpenCV loads with the first photo, so all else works without it."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from magicfold.api.http.routes.carpets import CarpetField, given_carpet
from magicfold.api.http.schemas.answers import ReadingAnswer, VerdictAnswer
from magicfold.api.http.schemas.carpet_view import data_url
from magicfold.api.http.schemas.fields import DataDir, Photo, file_answer
from magicfold.api.http.workers import Pool
from magicfold.errors import MagicfoldError
from magicfold.notation import MAX_FACE_CELLS
from magicfold.verdict import Verdict
from magicfold.vision.photo.decode import strip

router = APIRouter(prefix="/v1", tags=["Judging"])

CardField = Annotated[
    str | None,
    Form(
        description="Notation, or a printed card's code. Left out, a QR code in the photo.",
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

_TAPS = TypeAdapter(dict[int, str])


class Preview(BaseModel):
    picture: str = Field(description="A small upright JPEG, as a `data:` address.")


@router.post("/judge")
async def judge(
    pool: Pool,
    data: DataDir,
    photo: Photo,
    card: CardField = None,
    djinn: DjinnField = 0,
    carpet: CarpetField = None,
    taps: TapsField = None,
) -> VerdictAnswer:
    """Judge a photo against a card. A match, a miss and a retake all answer 200."""

    def job() -> VerdictAnswer:
        verdict = _judge(photo.file.read(), card, djinn, carpet, taps, data)
        return VerdictAnswer(**verdict.to_json())

    return await pool.run(job)


@router.post("/overlay", **file_answer("image/png"))
async def draw_overlay(
    pool: Pool,
    data: DataDir,
    photo: Photo,
    card: CardField = None,
    djinn: DjinnField = 0,
    carpet: CarpetField = None,
    taps: TapsField = None,
) -> Response:
    """Judge a photo, and give it back with the cells and the verdict drawn on it."""

    def job() -> bytes:
        from magicfold.api.judging import overlay

        content = photo.file.read()
        return overlay(content, _judge(content, card, djinn, carpet, taps, data))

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


def _judge(
    photo: bytes,
    card: str | None,
    djinn: int,
    carpet: UploadFile | str | None,
    taps: str | None,
    data: Path,
) -> Verdict:
    from magicfold.api import judging

    named = _parse_taps(taps or "{}")
    return judging.judge(photo, card, carpet=given_carpet(carpet, data), djinn=djinn, taps=named)


def _parse_taps(text: str) -> dict[int, str]:
    try:
        taps = _TAPS.validate_json(text)
    except ValidationError:
        message = '"taps" must be JSON from positions to icons, such as {"0": "red camel"}.'
        raise MagicfoldError(message, code="bad_tap") from None
    if len(taps) > MAX_FACE_CELLS:
        raise MagicfoldError(f"A face has at most {MAX_FACE_CELLS} cells to tap.", code="bad_tap")
    return taps
