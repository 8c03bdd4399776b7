"""A spell card as it lies in a photo."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from magicfold.box.card_picture import to_jpeg
from magicfold.card import Card
from magicfold.errors import MagicfoldError
from magicfold.models.pixels import Array

Source = Literal["code", "learned", "reading"]


@dataclass(frozen=True, eq=False)
class SeenCard:
    """Where a card lies, and which it is. Unless `sure`, `card` is a proposal for a person.

    `corners_xy` are shares of the upright photo's width and height, clockwise. `image_rgb` is the
    card straightened. `doubt` tells a person why it is not sure, and `doubtful` lists the entries
    to look at. `refusal` is set for a card whose code was printed for another carpet. `photo`
    counts the photos of a scan from 0.
    """

    corners_xy: tuple[tuple[float, float], ...]
    image_rgb: Array = field(repr=False)
    card: Card | None = None
    sure: bool = False
    source: Source | None = None
    clouds: int | None = None
    doubt: str | None = None
    doubtful: tuple[int, ...] = ()
    refusal: MagicfoldError | None = None
    photo: int = 0

    @property
    def center_xy(self) -> tuple[float, float]:
        xs, ys = zip(*self.corners_xy, strict=True)
        return sum(xs) / 4, sum(ys) / 4

    @cached_property
    def jpeg(self) -> bytes:
        """The picture to show, and for a deck to keep."""
        return to_jpeg(self.image_rgb)

    def to_json(self) -> dict[str, Any]:
        return {
            "card": None if self.card is None else str(self.card),
            "sure": self.sure,
            "source": self.source,
            "clouds": self.clouds,
            "doubt": self.doubt,
            "doubtful": list(self.doubtful),
            "corners_xy": [[round(x, 4), round(y, 4)] for x, y in self.corners_xy],
        }
