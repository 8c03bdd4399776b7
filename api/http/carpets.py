"""The carpets saved on this laptop. A name goes in the query, where any text stays text."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, File, Form, Query, Response, UploadFile
from pydantic import BaseModel, Field

from magicfold.api import carpets
from magicfold.api.http.carpet_view import CarpetSummary, CarpetView, carpet_summary, carpet_view
from magicfold.api.http.fields import Body, DataDir, attachment, file_answer
from magicfold.api.http.workers import Pool
from magicfold.art.carpet import Carpet
from magicfold.art.own_carpet import OWN_NAME, own_carpet
from magicfold.errors import MagicfoldError, StorageError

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


def given_carpet(field: UploadFile | str | None, data: Path) -> Carpet:
    """The carpet that a form names or holds. A name is never taken for a path."""
    if field is None or isinstance(field, str):
        return carpets.open_saved(field, data=data)
    # A browser sends a file input that was left alone as a nameless, empty file.
    if not field.filename and not field.size:
        return carpets.open_saved(None, data=data)
    try:
        return Carpet.from_bytes(field.file.read())
    except StorageError as error:
        # The fault is in the request, not on this laptop's disk.
        raise MagicfoldError(error.message, code=error.code) from error


@router.get("/carpets")
def list_carpets(data: DataDir) -> CarpetList:
    """List the saved carpets and magicfold's own, and name the default."""
    listed = [carpet_summary(one) for one in (*carpets.saved_carpets(data=data), own_carpet())]
    default = carpets.default_name(data=data)
    is_listed = default is not None and any(one.name == default for one in listed)
    return CarpetList(carpets=listed, default=default if default and is_listed else OWN_NAME)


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
