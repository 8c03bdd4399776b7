"""The game boards that owners have described, for a race that keeps places."""

from fastapi import APIRouter, Request
from pydantic import Field

from magicfold.api.answers import Worded
from magicfold.api.http.access.control import Caller
from magicfold.api.http.schemas.fields import Body
from magicfold.api.library import saved_boards
from magicfold.games.data_file import validate
from magicfold.games.magic_fold.components import Cobra, GameBoard
from magicfold.words import tr

router = APIRouter(prefix="/v1", tags=["Games"])

_EXAMPLE = {"track": {"palace": 30, "rainbow_cloud": 9}, "cobras": []}


class BoardToSave(Body):
    name: str = Field(examples=["My board"])
    board: dict[str, object] = Field(
        description="`track` and `cobras`, as in the race's data file.", examples=[_EXAMPLE]
    )
    overwrite: bool = False


class BoardAnswer(Worded):
    name: str | None
    track: dict[str, object] = Field(description="With `places`, where each space is drawn.")
    cobras: list[dict[str, object]]


class BoardList(Worded):
    boards: list[BoardAnswer] = Field(description="The one saved last comes first.")
    stand_in: BoardAnswer = Field(description="Ours, which is not the one in the box.")
    cobra_kinds: list[dict[str, object]] = Field(description="All that a cobra token can be.")


@router.get("/boards")
def list_boards(http: Request) -> BoardList:
    """List the saved boards."""
    saved = saved_boards.saved_boards(http.app.state.log)
    return BoardList(
        boards=[_answer(board, name) for name, board in saved.items()],
        stand_in=_answer(saved_boards.open_board(), None),
        cobra_kinds=[cobra.to_json() for cobra in Cobra.kinds()],
    )


@router.put("/board")
def save_board(new: BoardToSave, http: Request, caller: Caller) -> BoardAnswer:
    """Save a board under a name."""
    board = validate(new.board, GameBoard, source=tr("The board"), code="bad_board")
    name = saved_boards.save_board(
        http.app.state.log, board, new.name, overwrite=new.overwrite, author=caller.name
    )
    return _answer(board, name)


@router.delete("/board", status_code=204)
def remove_board(name: str, http: Request, caller: Caller) -> None:
    """Remove a saved board. Races on it keep their own copy."""
    saved_boards.remove_board(http.app.state.log, name, author=caller.name)


def _answer(board: GameBoard, name: str | None) -> BoardAnswer:
    cobras = [cobra.to_json() for cobra in board.cobras]
    return BoardAnswer(name=name, track=board.track.to_json(), cobras=cobras)
