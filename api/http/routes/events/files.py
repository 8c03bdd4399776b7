"""Routes for an event's files: exports, printable sheets and the archive."""

import tempfile
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from magicfold.api.events.archives import archive_event, import_event
from magicfold.api.events.exports import ExportName, Paper, export, file_name
from magicfold.api.events.views import EventSummary, event_summary
from magicfold.api.http.schemas.event_fields import Actor, Store
from magicfold.api.http.schemas.fields import DataDir, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.tournament.store.database import explained

router = APIRouter(prefix="/v1", tags=["Event files"])

_ZIP = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}


class ImportedView(BaseModel):
    event: EventSummary
    outcome: Literal["new", "updated", "unchanged", "copy"] = Field(
        description="`copy`: both laptops had moved on, so it stands beside the event here."
    )


@router.get(
    "/events/{event}/exports/{name}",
    **file_answer("text/csv", "application/json", "application/pdf"),
)
async def export_event(
    actor: Actor,
    name: ExportName,
    pool: SlowPool,
    round: int | None = None,
    paper: Paper = "a4",
) -> Response:
    """Download the standings or results, or a round's seating by table or by player."""
    file = await pool.run(lambda: export(actor.event, name, round_number=round, paper=paper))
    return attachment(file.data, file.filename, file.media_type)


@router.get("/events/{event}/archive", **file_answer("application/zip"))
def download_archive(event: str, store: Store) -> Response:
    """Download the whole event, photos and all, as one file that another laptop opens."""
    named = attachment(b"", file_name(store.event(event), "archive.zip"), "application/zip")
    headers = {"Content-Disposition": named.headers["Content-Disposition"]}
    return StreamingResponse(
        archive_event(store, event), headers=headers, media_type="application/zip"
    )


@router.post("/event-archives", openapi_extra={"requestBody": {"required": True, "content": _ZIP}})
async def upload_archive(
    request: Request, store: Store, data: DataDir, pool: SlowPool
) -> ImportedView:
    """Open an archive, sent as the whole body. No event here is overwritten."""
    with explained(store.log.path), tempfile.TemporaryFile(dir=data) as file:
        async for chunk in request.stream():
            file.write(chunk)
        imported = await pool.run(import_event, store, file)
    return ImportedView(event=event_summary(imported.event), outcome=imported.outcome)
