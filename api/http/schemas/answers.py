"""The JSON of readings, verdicts and lessons, as the API documents it.

Each is what the matching command prints with `--json`; fields not listed here pass through.
"""

from typing import Literal

from pydantic import ConfigDict, Field

from magicfold.api.answers import Worded
from magicfold.api.http.schemas.carpet_view import data_url
from magicfold.verdict import CardSource, Verdict


class Answer(Worded):
    model_config = ConfigDict(extra="allow")


class IconAnswer(Answer):
    color: str
    symbol: str


class CellAnswer(IconAnswer):
    confidence: float
    sure: bool
    tapped: bool = Field(description="Whether a person named this icon.")
    candidates: list[str] = Field(description="Every icon that the cell may be, likeliest first.")
    corners_xy: list[list[float]] = Field(description="As shares of the upright photo's sides.")


class ReadingAnswer(Answer):
    status: Literal["ok", "retake"]
    reason_code: str
    reason: str
    cells: list[list[CellAnswer]] = Field(description="Rows of cells; empty for a retake.")
    grid: list[list[CellAnswer]] = Field(description="Whatever was found, even in a retake.")
    shape_certain: bool = Field(description="Whether `grid` is the whole face, so taps can help.")
    touched: bool = Field(description="Whether a hand is on the cloth, if only a fingertip.")
    whole: float = Field(0.0, description="The probability that `grid` is the whole face.")
    model: str


class LayerAnswer(IconAnswer):
    cell: int
    mirrored_x: bool
    mirrored_y: bool
    moved: bool


class StepAnswer(Answer):
    kind: Literal["fold", "tuck", "turn_over"]
    sentence: str
    shows: str = Field(description="What shows after the step, as a sentence.")
    edge: Literal["left", "right", "top", "bottom"] | None
    count: int = Field(description="How many rows or columns at `edge` move.")
    behind: bool = Field(description="Whether the flap lands underneath.")
    axis: Literal["vertical", "horizontal"] | None
    line: int | None = Field(description="The cells left of the fold line, or above it.")
    before: list[list[LayerAnswer]]
    after: list[list[LayerAnswer]]
    layers: list[list[list[LayerAnswer]]] | None = Field(description="A tuck's stacks, top first.")


class LessonAnswer(Answer):
    face: str
    folds: int | None = Field(description="Null where a tuck is needed.")
    start: str = Field(description="How to lay the carpet.")
    cell_numbers: list[int]
    steps: list[StepAnswer]
    result: list[list[LayerAnswer]]


class PairingAnswer(Answer):
    entry: str
    position: int = Field(description="The cell of the face, counted row by row from 0.")
    icon: str
    how: Literal["met", "wild", "djinn", "missing"]


class VerdictAnswer(Answer):
    verdict: Literal["match", "no_match", "retake"]
    djinn_used: int = Field(description="0 unless it is a match.")
    reason: str
    reason_code: str
    cells: list[list[IconAnswer]]
    card: str | None
    card_key: str | None = Field(description="Equal for cards that differ only in their order.")
    face: str | None
    djinn_open: bool = Field(description="An unsure cell leaves the Djinn that it takes open.")
    djinn_may_mend: bool = Field(description="Whether a miss rests on the number of Djinn held.")
    djinn_needed: int | None = Field(description="How many would make it match, if any would.")
    pairings: list[PairingAnswer]
    reachable: bool | None = Field(description="Whether the cloth can show this face.")
    proof: LessonAnswer | None = Field(description="How it was, or could have been, folded.")
    proof_note: str | None
    notice: str | None
    reading: ReadingAnswer | None
    center_xy: list[float] | None = Field(description="The fold's middle, as shares of the sides.")
    card_in_photo: str | None = Field(description="The card beside the fold, if it is sure.")
    card_disputed: bool = Field(description="Whether `card` is another than `card_in_photo`.")
    card_source: CardSource | None = Field(description="How `card` was known in the photo.")
    card_corners_xy: list[list[float]] | None = Field(description="The card beside the fold.")
    card_choices: list[str] = Field(description="What a card in doubt may be.")
    clouds: int | None = Field(description="The card's reward, where the deck holds it.")
    other_carpet: str | None = Field(description="A saved carpet that the fold is of instead.")
    retakes: int = Field(description="Asked of this fold so far. Send it with the next photo.")
    may_rule_miss: bool = Field(description="Whether so many retakes may be ruled a miss.")


class TableAnswer(Answer):
    reason: str
    folds: list[VerdictAnswer] = Field(description="In rows, with no Djinn held.")
    rewards: list[dict[str, int]] = Field(description="What a card can give: `clouds`, `djinn`.")


class SightingAnswer(Answer):
    watch: str = Field(description="Send it with the next frame.")
    status: str = Field(description="`called`, `holding`, `flat`, or a retake's reason code.")
    advice: str
    reading: ReadingAnswer = Field(description="Of this frame alone.")
    held_seconds: float | None = Field(description="How long the fold has lain still, untouched.")
    verdict: VerdictAnswer | None = Field(description="In the one frame in which it is called.")
    question: VerdictAnswer | None = Field(description="A lasting doubt, for a person to settle.")


def verdict_answer(verdict: Verdict) -> VerdictAnswer:
    """With `card_picture` where the card in the photo can be learned, and then its `teaching`."""
    answer = verdict.to_json()
    if verdict.card_jpeg:
        answer["card_picture"] = data_url(verdict.card_jpeg, "image/jpeg")
        if teaching := verdict.teaching(asked=False):
            answer["teaching"] = teaching
    return VerdictAnswer.model_validate(answer)
