"""The carpets saved on this laptop. A name goes in the query, where any text stays text."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, File, Form, Query, Response, UploadFile
from pydantic import BaseModel, Field

from magicfold.api.answers import Worded
from magicfold.api.http.errors import senders_fault
from magicfold.api.http.schemas.carpet_view import (
    CarpetSummary,
    CarpetView,
    carpet_summary,
    carpet_view,
)
from magicfold.api.http.schemas.fields import Body, DataDir, attachment, file_answer, text_or_file
from magicfold.api.http.workers import Pool
from magicfold.api.library import carpets
from magicfold.box.carpet import Carpet
from magicfold.box.own_carpet import OWN_NAME, own_carpet

router = APIRouter(prefix="/v1", tags=["Carpets"])

_NAME = "A saved carpet's name. Left out, the default carpet."
CarpetQuery = Annotated[str | None, Query(description=_NAME, examples=[OWN_NAME])]
CarpetField = Annotated[
    UploadFile | str | None,
    File(description="A .carpet file, or a saved carpet's name. Left out, the default carpet."),
]


class CarpetList(BaseModel):
    carpets: list[CarpetSummary]
    default: str


class DefaultCarpet(Body):
    name: str = Field(examples=[OWN_NAME])


class Renaming(Body):
    carpet: str | None = Field(None, description=_NAME)
    names: dict[str, str] = Field(
        description="Each color or symbol to rename, with its new name.",
        examples=[{"palace": "castle"}],
        max_length=100,
    )


class RenamedCarpet(Worded):
    carpet: CarpetSummary
    warnings: list[str]


def given_carpet(field: UploadFile | str | None, data: Path) -> Carpet:
    """The carpet that a form names or holds. A name is never taken for a path."""
    given = text_or_file(field)
    if not isinstance(given, bytes):
        return carpets.open_saved(given, data=data)
    with senders_fault():
        return Carpet.from_bytes(given)


@router.get("/carpets")
def list_carpets(data: DataDir) -> CarpetList:
    """List the saved carpets and magicfold's own, and name the default."""
    listed = [carpet_summary(one) for one in (*carpets.saved_carpets(data=data), own_carpet())]
    chosen = carpets.default_name(data=data)
    default = next((one.name for one in listed if one.name == chosen), OWN_NAME)
    return CarpetList(carpets=listed, default=default)


@router.post("/carpets", status_code=201)
async def import_carpet(
    pool: Pool,
    data: DataDir,
    file: Annotated[UploadFile, File(description="A .carpet file.")],
    name: Annotated[str | None, Form(description="Left out, the name in the file.")] = None,
    default: Annotated[bool, Form(description="Make it the default carpet.")] = False,
    overwrite: Annotated[bool, Form(description="Replace a carpet of that name.")] = False,
) -> CarpetSummary:
    """Save a carpet that was enrolled elsewhere."""

    def save() -> Carpet:
        carpet = given_carpet(file, data)
        return carpets.save_carpet(
            carpet, name or carpet.name, default=default, overwrite=overwrite, data=data
        )

    return carpet_summary(await pool.run(save))


@router.put("/carpets/default")
def set_default_carpet(choice: DefaultCarpet, data: DataDir) -> CarpetList:
    """Choose the carpet that is used where none is named."""
    carpets.set_default(choice.name, data=data)
    return list_carpets(data)


@router.post("/carpet/names")
def rename_icons(renaming: Renaming, data: DataDir) -> RenamedCarpet:
    """Rename a saved carpet's colors or symbols. Its decks and printed cards keep working."""
    carpet = carpets.change_saved(
        renaming.carpet, lambda old: old.renamed(renaming.names), data=data
    )
    return RenamedCarpet(carpet=carpet_summary(carpet), warnings=carpets.renaming_notes(carpet))


@router.get("/carpet")
def get_carpet(data: DataDir, name: CarpetQuery = None) -> CarpetView:
    """Give a carpet's layout, its names and its pictures."""
    return carpet_view(carpets.open_saved(name, data=data))


@router.get("/carpet/file", **file_answer("application/zip"))
def export_carpet(data: DataDir, name: CarpetQuery = None) -> Response:
    """Download a carpet as a .carpet file."""
    carpet = carpets.open_saved(name, data=data)
    return attachment(carpet.to_bytes(), f"{carpet.name}.carpet", "application/zip")


@router.delete("/carpet", status_code=204)
def remove_carpet(data: DataDir, name: str) -> None:
    """Delete a saved carpet."""
    carpets.remove_carpet(name, data=data)
