"""What many routes take or give: the data folder, strict JSON bodies and file downloads."""

import re
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, File, Request, Response, UploadFile
from pydantic import BaseModel, ConfigDict


async def _data_dir(request: Request) -> Path:
    data: Path = request.app.state.data
    return data


async def _request_id(request: Request) -> str | None:
    return request.scope.get("magicfold.request_id")


DataDir = Annotated[Path, Depends(_data_dir)]
# For a store to keep with its entry, where the request has an Idempotency-Key.
RequestId = Annotated[str | None, Depends(_request_id)]
Photo = Annotated[UploadFile, File(description="JPEG, PNG, WebP, AVIF or HEIC.")]


class Body(BaseModel):
    """A JSON request. A misspelled field is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid")


def text_or_file(field: UploadFile | str | None) -> bytes | str | None:
    """What a form field holds, or None for a file input that was left alone."""
    if field is None or isinstance(field, str):
        return field
    content = field.file.read()
    return content if content or field.filename else None


def attachment(data: bytes, filename: str, media_type: str) -> Response:
    """A download. The name keeps its letters, in any script, and cannot name a folder."""
    name = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", filename).lstrip(".")
    ascii_name = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    disposition = f"attachment; filename=\"{ascii_name}\"; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})


def file_answer(*media_types: str) -> dict[str, Any]:
    """A route's keywords that document its answer as a file of one of these types."""
    binary, parsed = {"type": "string", "format": "binary"}, {"type": "object"}
    content = {
        kind: {"schema": parsed if kind == "application/json" else binary} for kind in media_types
    }
    return {"response_class": Response, "responses": {200: {"content": content}}}
