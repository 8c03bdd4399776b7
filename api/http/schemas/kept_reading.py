"""A reading as a client sends it back, to be judged again without its photo."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, FiniteFloat, model_validator

from magicfold.errors import MagicfoldError
from magicfold.layout import Layout
from magicfold.names import quoted
from magicfold.reading import Reading
from magicfold.verdict import CardSource
from magicfold.words import tr

_MOST_SIDE = 32  # cells; a reading of a patterned table can be larger than any carpet
_MOST_CANDIDATES = 64

_Share = Annotated[FiniteFloat, Field(ge=-100, le=100)]


class KeptCell(BaseModel):
    candidates: list[str] = Field(min_length=1, max_length=_MOST_CANDIDATES)
    confidence: _Share
    corners_xy: list[tuple[_Share, _Share]] = Field(min_length=4, max_length=4)
    tapped: bool = False


class KeptCard(BaseModel):
    """What the answer on the photo said of the card beside the fold."""

    card_in_photo: str | None = None
    card_source: CardSource | None = None
    card_corners_xy: tuple[tuple[_Share, _Share], ...] | None = Field(None, max_length=4)
    has_picture: bool = Field(False, description="Whether it came with a `card_picture`.")
    asked: bool = Field(False, description="Whether a person named `card` as the one in the photo.")


class KeptReading(BaseModel):
    """The `reading` of a verdict, as it came. Its other fields are passed over."""

    status: Literal["ok", "retake"]
    reason_code: str = Field(max_length=64)
    reason: str = Field(max_length=1000)
    grid: list[Annotated[list[KeptCell], Field(min_length=1, max_length=_MOST_SIDE)]] = Field(
        max_length=_MOST_SIDE
    )
    shape_certain: bool
    whole: _Share = 0.0
    touched: bool = False
    model: str = Field("", max_length=64)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if len({len(row) for row in self.grid}) > 1 or (self.shape_certain and not self.grid):
            raise ValueError("its grid must be a rectangle of cells")
        sure = all(len(cell.candidates) == 1 for row in self.grid for cell in row)
        if self.status == "ok" and not (self.shape_certain and sure):
            raise ValueError("it is ok only if its shape and every cell are sure")
        return self

    def on(self, layout: Layout) -> Reading:
        try:
            return Reading.from_json(self.model_dump(), layout)
        except KeyError as error:
            message = tr(
                "The reading is of another carpet: this one has no {icon}.",
                icon=quoted(error.args[0]),
            )
            raise MagicfoldError(message, code="unknown_icon") from None
