"""The JSON of readings, verdicts and lessons, as the API documents it.

Each is what the matching command prints with `--json`; fields not listed here pass through.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Answer(BaseModel):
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
    model: str


class LayerAnswer(IconAnswer):
    cell: int
    mirrored_x: bool
    mirrored_y: bool
    moved: bool


class StepAnswer(Answer):
    kind: Literal["fold", "tuck", "turn_over"]
    sentence: str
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
    face: str | None
    djinn_open: bool = Field(description="An unsure cell leaves `djinn_used` an upper bound.")
    djinn_needed: int | None = Field(description="How many would make it match, if any would.")
    pairings: list[PairingAnswer]
    reachable: bool | None = Field(description="Whether the cloth can show this face.")
    proof: LessonAnswer | None = Field(description="How it was, or could have been, folded.")
    proof_note: str | None
    notice: str | None
    reading: ReadingAnswer | None
