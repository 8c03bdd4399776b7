"""The course for children."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from pydantic import Field

from magicfold.api import solving
from magicfold.api.answers import Worded
from magicfold.api.http.routes.solving import OnCarpet
from magicfold.api.http.schemas.answers import Answer, LessonAnswer
from magicfold.api.http.schemas.fields import DataDir, Photo
from magicfold.api.http.workers import SlowPool
from magicfold.api.library.carpets import open_saved
from magicfold.errors import MagicfoldError
from magicfold.solver.lessons.teaching import check_exercise
from magicfold.words import tr

router = APIRouter(prefix="/v1", tags=["Solver"])


class ExerciseAnswer(LessonAnswer):
    number: int
    idea: str
    title: str
    tip: str
    card: str | None = Field(description="Null where the task is to show all icons of `face`.")


class CourseAnswer(Answer):
    exercises: list[ExerciseAnswer]
    notice: str | None


class ExerciseVerdict(Worded):
    verdict: Literal["match", "no_match", "retake"]
    reason: str


@router.post("/course")
async def make_course(request: OnCarpet, data: DataDir, pool: SlowPool) -> CourseAnswer:
    """List exercises from one fold upward, each with one new idea and its lesson."""

    def job() -> CourseAnswer:
        return CourseAnswer(**solving.make_course(carpet=request.cloth(data)).to_json())

    return await pool.run(job)


@router.post("/course/judge")
async def judge_exercise(
    data: DataDir,
    pool: SlowPool,
    photo: Photo,
    number: Annotated[int, Form(description="The exercise, from 1.", examples=[1])],
    carpet: Annotated[str | None, Form(description="A saved carpet's name.")] = None,
) -> ExerciseVerdict:
    """Judge a photo of a fold against one exercise of the carpet's course."""

    def job() -> ExerciseVerdict:
        from magicfold.api.judging import read

        cloth = open_saved(carpet, data=data)
        course = solving.make_course(carpet=cloth)
        if not 1 <= number <= len(course):
            message = tr(
                "The course has the exercises 1 to {last}, not {number}.",
                last=len(course),
                number=number,
            )
            raise MagicfoldError(message, code="bad_exercise")
        reading = read(photo.file.read(), carpet=cloth)
        if reading.face is None:
            return ExerciseVerdict(verdict="retake", reason=reading.reason)
        is_done, reason = check_exercise(course[number - 1], reading.face)
        return ExerciseVerdict(verdict="match" if is_done else "no_match", reason=reason)

    return await pool.run(job)
