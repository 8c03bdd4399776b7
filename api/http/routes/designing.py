"""Designing a carpet from pictures and colors."""

import re
from functools import cache
from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import APIRouter, File, Form, UploadFile
from pydantic import BaseModel, Field

from magicfold.api.answers import Worded
from magicfold.api.http.errors import HttpError
from magicfold.api.http.schemas.carpet_view import CarpetSummary, carpet_summary, data_url
from magicfold.api.http.schemas.fields import DataDir
from magicfold.api.http.workers import SlowPool
from magicfold.api.library.carpets import replacement_notes, save_carpet
from magicfold.api.pictures import carpet_picture
from magicfold.art.artwork.cell_art import SIDE
from magicfold.art.artwork.symbols import SYMBOLS
from magicfold.art.drawing.shapes import Drawing
from magicfold.art.drawing.svg import to_svg
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.names import checked_name
from magicfold.words import tr

router = APIRouter(prefix="/v1", tags=["Carpets"])


class DesignChoices(BaseModel):
    symbols: dict[str, str] = Field(description="Our symbols, each with a `data:` address.")
    colors: dict[str, str] = Field(description='Colors that print well, each as "#rrggbb".')
    most_colors: int


class DesignAnswer(Worded):
    layout: list[list[str]]
    warnings: list[str]
    preview: str = Field(description="The carpet's front, as a `data:` address.")
    carpet: CarpetSummary | None = Field(description="Null if it was given no name to save under.")


@router.get("/carpets/design")
def list_design_choices() -> DesignChoices:
    """List the symbols and colors that are on offer for a design."""
    return _choices()


@router.post("/carpets/design")
async def design_carpet(
    pool: SlowPool,
    data: DataDir,
    pictures: Annotated[
        list[UploadFile] | None,
        File(description="PNG, JPEG or SVG. A file's name, less its ending, names its symbol."),
    ] = None,
    names: Annotated[
        list[str] | None, Form(description="Or a name for each of `pictures`, in their order.")
    ] = None,
    symbols: Annotated[list[str] | None, Form(description="Names of our own symbols.")] = None,
    colors: Annotated[
        list[str] | None, Form(description='Names, or "name=#rrggbb"; "none" for symbols alone.')
    ] = None,
    size: Annotated[str | None, Form(description="From 2x2 to 6x6. Left out, 4x4.")] = None,
    layout: Annotated[str | None, Form(description="A layout file's text, placed by hand.")] = None,
    seed: Annotated[int, Form(description="Another seed gives another layout.")] = 0,
    name: Annotated[str | None, Form(description="Left out, it is shown and not saved.")] = None,
    default: Annotated[bool, Form(description="Make it the default carpet.")] = False,
    overwrite: Annotated[bool, Form(description="Replace a carpet of that name.")] = False,
) -> DesignAnswer:
    """Design a carpet that prints and is judged with no enrollment, and save it under `name`.

    Where a picture's name will not do, the refusal's `details` give its place as `picture`.
    """

    def job() -> DesignAnswer:
        from magicfold.api.designing import design_named

        files = [file for file in pictures or () if file.filename or file.size]
        contents = [file.file.read() for file in files]
        given: list[tuple[str, bytes | None]] = [
            *zip(_picture_names(files, names), contents, strict=True)
        ]
        given += [(symbol, None) for symbol in symbols or ()]
        placed = Layout.parse(layout) if layout else None
        made = design_named(
            given, colors=colors, size=size, seed=seed, layout=placed, name=name or "carpet"
        )
        warnings, saved = list(made.warnings), None
        if name is not None:
            warnings += replacement_notes(made.carpet, name, data=data)
            saved = save_carpet(made.carpet, name, default=default, overwrite=overwrite, data=data)
        return DesignAnswer(
            layout=made.to_json()["layout"],
            warnings=warnings,
            preview=data_url(carpet_picture(made.carpet), "image/svg+xml"),
            carpet=carpet_summary(saved) if saved else None,
        )

    return await pool.run(job)


def _picture_names(files: list[UploadFile], names: list[str] | None) -> list[str]:
    if names is None:
        names = [re.sub(r"\.[^.]*$", "", PureWindowsPath(f.filename or "").name) for f in files]
    if len(names) != len(files):
        raise MagicfoldError(tr("Give one name for each picture, or none."), code="bad_name")
    for place, name in enumerate(names):
        try:
            checked_name(name, "symbol")
        except MagicfoldError as error:
            details = {"picture": place}
            raise HttpError(400, error.message, code=error.code, details=details) from error
    return names


@cache
def _choices() -> DesignChoices:
    from magicfold.art.artwork.designing import MAX_COLORS, PALETTE

    symbols = {
        name: data_url(to_svg(Drawing(SIDE, SIDE, (art,), name)).encode(), "image/svg+xml")
        for name, art in SYMBOLS.items()
    }
    return DesignChoices(symbols=symbols, colors=PALETTE, most_colors=MAX_COLORS)
