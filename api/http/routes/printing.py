"""Print and play."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from magicfold.api.decks import parse_deck
from magicfold.api.http.errors import senders_fault
from magicfold.api.http.routes.solving import OnCarpet
from magicfold.api.http.schemas.fields import DataDir, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.api.printing import MEDIA_TYPES, Printout, printout

router = APIRouter(prefix="/v1", tags=["Cards and printing"])


class PrintRequest(OnCarpet):
    what: Literal["kit", "cards", "solutions", "carpet", "track", "tokens", "rules", "course"] = (
        "kit"
    )
    deck: str | None = Field(None, description="A deck file's text. Left out, a generated one.")
    paper: Literal["a4", "letter"] = "a4"
    players: int | None = Field(None, description="A carpet each, and the rest for each table.")
    grayscale: bool = False
    single_sided: bool = Field(False, description="A fold-and-glue carpet, and no card backs.")
    format: Literal["pdf", "svg", "png"] = Field("pdf", description="SVG and PNG: the carpet only.")
    side: Literal["front", "back"] = Field("front", description="For SVG and PNG.")
    cell_mm: float = Field(60, description="For SVG and PNG: the width of one cell.")


@router.post("/print", **file_answer(*MEDIA_TYPES.values()))
async def print_pieces(request: PrintRequest, data: DataDir, pool: SlowPool) -> Response:
    """Make the PDF of the whole game or of one part, or the carpet's art for a fabric shop."""

    def job() -> Printout:
        cloth = request.cloth(data)
        with senders_fault():
            deck = None if request.deck is None else parse_deck(request.deck, carpet=cloth)
        options = request.model_dump(exclude={"carpet", "layout", "deck"})
        return printout(carpet=cloth, deck=deck, **options)

    made = await pool.run(job)
    return attachment(made.data, made.filename, made.media_type)
