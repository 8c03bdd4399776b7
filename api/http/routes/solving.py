"""The match rule and the solver: routes that read no photo."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from magicfold.abandoning import stop_if_abandoned
from magicfold.api import solving
from magicfold.api.http.schemas.answers import Answer, LayerAnswer, StepAnswer, VerdictAnswer
from magicfold.api.http.schemas.fields import Body, DataDir, attachment, file_answer
from magicfold.api.http.workers import Pool, SlowPool
from magicfold.api.library.carpets import open_layout, open_saved
from magicfold.api.pictures import PictureFormat, lesson_picture
from magicfold.box.carpet import Carpet
from magicfold.box.own_carpet import OWN_NAME
from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.solver.folding.reach import is_small
from magicfold.words import tr

router = APIRouter(prefix="/v1", tags=["Solver"])

CARD = "Notation, or a printed card's code."
DJINN = "The number held, 0 to 3."
_PICTURE_TYPES = {"svg": "image/svg+xml", "png": "image/png"}

CardText = Annotated[str, Field(description=CARD, examples=["red camel, blue"])]
Djinn = Annotated[int, Field(description=DJINN, examples=[1])]


class OnCarpet(Body):
    """A request about a saved carpet, or about any layout."""

    carpet: str | None = Field(
        None, description="A saved carpet's name. Left out, the default.", examples=[OWN_NAME]
    )
    layout: str | None = Field(None, description="In place of `carpet`: a layout file's text.")

    def cloth(self, data: Path) -> Carpet | Layout:
        if self.layout is None:
            return open_saved(self.carpet, data=data)
        if self.carpet is not None:
            raise MagicfoldError(tr("Give a carpet or a layout, not both."), code="bad_request")
        return Layout.parse(self.layout)


class CheckRequest(OnCarpet):
    face: str = Field(examples=["red camel, blue lamp"])
    card: CardText
    djinn: Djinn = 0


class SolveRequest(OnCarpet):
    card: CardText
    djinn: Djinn = 0


class LessonRequest(SolveRequest):
    format: PictureFormat = "svg"
    step: int | None = Field(None, description="One step alone, from 0. Left out, all of them.")


class FaceAnswer(Answer):
    shape: list[int] = Field(description="The short side, then the long side.")
    cell_numbers: list[int]
    folds: int | None = Field(description="The fewest plain folds; null for a tuck.")
    face: str


class SolutionAnswer(Answer):
    card: str
    solvable: bool
    reason_code: str
    reason: str
    djinn_used: int
    djinn_needed: int | None = Field(description="The fewest that would do, held or not.")
    face_count: int
    faces: list[FaceAnswer] = Field(description="All that meet the card, easiest first.")
    face: str | None
    folds: int | None = Field(description="Null without a solution, or for a tuck.")
    cell_numbers: list[int]
    start: str | None = Field(description="The sentence that says how to lay the carpet.")
    steps: list[StepAnswer]
    result: list[list[LayerAnswer]]
    nearest: list[str] = Field(description="For an impossible card, possible ones like it.")
    notice: str | None


class FacesAnswer(Answer):
    faces: list[FaceAnswer]
    notice: str | None


@router.post("/check")
async def check(request: CheckRequest, data: DataDir, pool: Pool, slow: SlowPool) -> VerdictAnswer:
    """Judge a typed face against a card, by the match rule alone."""
    layout = open_layout(await run_in_threadpool(request.cloth, data))

    def job() -> VerdictAnswer:
        verdict = solving.check(request.face, request.card, carpet=layout, djinn=request.djinn)
        return VerdictAnswer(**verdict.to_json())

    # A large cloth has thousands of faces to index, and photos must not wait behind that.
    return await (pool if is_small((layout.rows, layout.columns)) else slow).run(job)


@router.post("/solve")
async def solve(request: SolveRequest, data: DataDir, pool: SlowPool) -> SolutionAnswer:
    """Find the fold with the fewest Djinn, then the fewest folds, or say why there is none."""

    def job() -> SolutionAnswer:
        cloth = request.cloth(data)
        found = solving.solve(request.card, carpet=cloth, djinn=request.djinn)
        return SolutionAnswer(**found.to_json())

    return await pool.run(job)


@router.post("/lesson", **file_answer(*_PICTURE_TYPES.values()))
async def draw_lesson(request: LessonRequest, data: DataDir, pool: SlowPool) -> Response:
    """Draw the steps that solve a card. A card that no fold meets is refused with the reason."""

    def job() -> bytes:
        cloth = request.cloth(data)
        found = solving.solve(request.card, carpet=cloth, djinn=request.djinn)
        if found.lesson is None:
            raise MagicfoldError(found.reason, code=found.reason_code)
        return lesson_picture(
            found.lesson, cloth, format=request.format, step=request.step, title=str(found.card)
        )

    picture = await pool.run(job)
    return attachment(picture, f"lesson.{request.format}", _PICTURE_TYPES[request.format])


@router.post("/faces")
async def list_faces(request: OnCarpet, data: DataDir, pool: SlowPool) -> FacesAnswer:
    """List every face that a carpet can show."""

    def job() -> FacesAnswer:
        faces = solving.faces(carpet=request.cloth(data))
        answers = []
        for face in faces:
            stop_if_abandoned()
            answers.append(FaceAnswer(**face.to_json()))
        return FacesAnswer(faces=answers, notice=faces.notice)

    return await pool.run(job)
