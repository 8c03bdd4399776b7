"""Print and play, and cards for a print shop or for Tabletop Simulator."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, File, Form, Request, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from pydantic import Field, ValidationError

from magicfold.api.decks import parse_deck
from magicfold.api.http.access.control import Caller
from magicfold.api.http.errors import senders_fault
from magicfold.api.http.routes.solving import OnCarpet
from magicfold.api.http.schemas.fields import DataDir, attachment, file_answer
from magicfold.api.http.workers import SlowPool
from magicfold.api.library.saved_boards import saved_board
from magicfold.api.printed import MEDIA_TYPES
from magicfold.api.printing import printout
from magicfold.tournament.conduct.people import Person
from magicfold.tournament.store.log import Log

router = APIRouter(prefix="/v1", tags=["Cards and printing"])

_Part = Literal[
    "kit", "cards", "solutions", "report", "carpet", "track", "tokens", "rules", "course"
]


class PrintRequest(OnCarpet):
    what: _Part = "kit"
    deck: str | None = Field(None, description="A deck file's text. Left out, a generated one.")
    board: str | None = Field(None, description="A saved board's name. Left out, our stand-in.")
    paper: Literal["a4", "letter"] = "a4"
    players: int | None = Field(None, description="A carpet each, and the rest for each table.")
    grayscale: bool = False
    single_sided: bool = Field(False, description="A fold-and-glue carpet, and no card backs.")
    solutions: bool = Field(False, description="Add the solutions to the kit.")
    format: Literal["pdf", "svg", "png", "shop", "images", "tts"] = Field(
        "pdf", description="svg, png: the carpet. shop: cards, one to a page. images, tts: a zip."
    )
    size: str | None = Field(None, description='A card in mm, such as "63x88".')
    bleed: float | None = Field(None, description="In mm, for shop and images. Left out, 3.")
    title: str | None = Field(None, description="On every card. Left out, the carpet's name.")
    colors: list[str] | None = Field(None, description="Of the border, basic and advanced cards.")
    codes: bool = Field(True, description="Whether each card bears its code.")
    base_url: str | None = Field(None, description="For tts: where the sheets will lie.")
    side: Literal["front", "back"] = Field("front", description="For SVG and PNG.")
    cell_mm: float = Field(60, description="For SVG and PNG: the width of one cell.")


@router.post("/print", **file_answer(*MEDIA_TYPES.values()))
async def print_pieces(
    request: PrintRequest, http: Request, data: DataDir, caller: Caller, pool: SlowPool
) -> Response:
    """Make the whole game or one part. Cards that the organizer prints are learned as a deck."""
    return await pool.run(lambda: _printed(request, None, http.app.state.log, data, caller))


@router.post("/print/designed", **file_answer(MEDIA_TYPES["pdf"], MEDIA_TYPES["zip"]))
async def print_with_back(
    http: Request,
    data: DataDir,
    caller: Caller,
    pool: SlowPool,
    back: Annotated[UploadFile, File(description="The cards' back: PNG, JPEG or SVG.")],
    options: Annotated[str, Form(description="The body of POST /v1/print, as JSON.")] = "{}",
) -> Response:
    """As POST /v1/print, for cards that take their back and colors from a picture."""
    try:
        request = PrintRequest.model_validate_json(options)
    except ValidationError as error:
        faults = [fault | {"loc": ("body", "options", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from None
    log = http.app.state.log
    return await pool.run(lambda: _printed(request, back.file.read(), log, data, caller))


def _printed(
    request: PrintRequest, back: bytes | None, log: Log, data: Path, caller: Person
) -> Response:
    cloth = request.cloth(data)
    with senders_fault():
        deck = None if request.deck is None else parse_deck(request.deck, carpet=cloth)
    board = None if request.board is None else saved_board(log, request.board)
    options = request.model_dump(exclude={"carpet", "layout", "deck", "board"})
    made = printout(carpet=cloth, deck=deck, board=board, back=back, data=data, **options)
    if caller.role == "organizer" and request.layout is None:
        made.learn_in(log, author=caller.name)
    return attachment(made.data, made.filename, made.media_type)
