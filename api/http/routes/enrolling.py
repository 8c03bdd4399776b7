"""Enrolling a carpet: survey a photo, name what it shows, and save it."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, File, Form, UploadFile
from pydantic import BaseModel, Field

from magicfold.api.answers import Worded
from magicfold.api.http.errors import HttpError
from magicfold.api.http.schemas.carpet_view import CarpetSummary, carpet_summary, data_url
from magicfold.api.http.schemas.fields import DataDir, Photo, text_or_file
from magicfold.api.http.workers import SlowPool
from magicfold.api.library.carpets import change_saved, replacement_notes, save_carpet
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.words import tr

router = APIRouter(prefix="/v1", tags=["Carpets"])


class SurveyAnswer(BaseModel):
    colors: list[str] = Field(description="A guessed name for each color.")
    symbols: list[str] = Field(description="A picture of each symbol, as a `data:` address.")
    preview: str = Field(description="The carpet with its cells labelled, as a `data:` address.")


class EnrollmentAnswer(Worded):
    carpet: CarpetSummary
    warnings: list[str]


@router.post("/survey")
async def survey_carpet(pool: SlowPool, photo: Photo) -> SurveyAnswer:
    """Group the cells of a flat carpet by color and by symbol, so that each can be named once."""

    def job() -> SurveyAnswer:
        from magicfold.api.enrolling import survey

        found = survey(photo.file.read())
        symbols = [found.symbol_png(symbol) for symbol in range(found.symbol_count)]
        return SurveyAnswer(
            colors=list(found.colors),
            symbols=[data_url(picture, "image/png") for picture in symbols],
            preview=data_url(found.preview_png(), "image/png"),
        )

    return await pool.run(job)


@router.post("/enroll", status_code=201)
async def enroll_carpet(
    pool: SlowPool,
    data: DataDir,
    photos: Annotated[list[UploadFile], File(description="The flat carpet, then any others.")],
    name: Annotated[str, Form(description="The name to save it under.", examples=["kitchen"])],
    layout: Annotated[
        UploadFile | str | None, File(description="A layout file or its text.")
    ] = None,
    symbols: Annotated[list[str] | None, Form(description="Or a name for each symbol.")] = None,
    colors: Annotated[list[str] | None, Form(description="Left out, the survey's guesses.")] = None,
    orientation: Annotated[str | None, Form(description="One of the choices, if asked.")] = None,
    default: Annotated[bool, Form(description="Make it the default carpet.")] = False,
    overwrite: Annotated[bool, Form(description="Replace a carpet of that name.")] = False,
    upright: Annotated[
        list[int] | None,
        Form(description="Degrees clockwise: one for each of `symbols`, or one for all."),
    ] = None,
) -> EnrollmentAnswer:
    """Enroll a carpet and save it. Its names come from a layout, or in the survey's order.

    Where a layout fits in several ways, the answer is a 409 `ambiguous_orientation` whose
    `details` hold the `choices` and a `preview`. Send the request again with an `orientation`.
    """

    def job() -> EnrollmentAnswer:
        from magicfold.api.enrolling import enroll
        from magicfold.vision.enroll.orientation import AmbiguousOrientation

        listing = text_or_file(layout)
        try:
            enrollment = enroll(
                [photo.file.read() for photo in photos],
                layout=None if listing is None else Layout.parse(listing),
                symbols=symbols,
                colors=colors,
                orientation=orientation,
                upright=_turns(upright, symbols),
            )
        except AmbiguousOrientation as error:
            details = {
                "choices": error.choices,
                "preview": data_url(error.preview_png, "image/png"),
            }
            raise HttpError(409, error.message, code=error.code, details=details) from error
        notes = replacement_notes(enrollment.carpet, name, data=data) if overwrite else []
        saved = save_carpet(
            enrollment.carpet, name, default=default, overwrite=overwrite, data=data
        )
        return EnrollmentAnswer(
            carpet=carpet_summary(saved), warnings=[*enrollment.warnings, *notes]
        )

    return await pool.run(job)


@router.post("/carpet/photos")
async def add_carpet_photo(
    pool: SlowPool,
    data: DataDir,
    photo: Photo,
    carpet: Annotated[str | None, Form(description="A saved name. Left out, the default.")] = None,
) -> EnrollmentAnswer:
    """Add a flat photo in the room's own light to a saved carpet. Nothing is named again."""

    def job() -> EnrollmentAnswer:
        from magicfold.api.enrolling import add_to_kept

        done = add_to_kept(photo.file.read(), partial(change_saved, carpet, data=data))
        return EnrollmentAnswer(carpet=carpet_summary(done.carpet), warnings=list(done.warnings))

    return await pool.run(job)


def _turns(upright: list[int] | None, symbols: list[str] | None) -> int | dict[str, int] | None:
    if not upright or len(upright) == 1:
        return upright[0] if upright else None
    if not symbols or len(symbols) != len(upright):
        raise MagicfoldError(tr("Give one turn for each symbol, or one for all."), code="bad_turn")
    return dict(reversed(list(zip(symbols, upright, strict=True))))
