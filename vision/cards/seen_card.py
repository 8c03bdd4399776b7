"""A spell card as it lies in a photo."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from magicfold.box.card_picture import from_jpeg
from magicfold.card import Card, Entry
from magicfold.errors import MagicfoldError
from magicfold.models.pixels import Array

Source = Literal["code", "learned", "reading"]


@dataclass(frozen=True, eq=False)
class SeenCard:
    """Where a card lies, and which it is. Unless `sure`, `card` is a proposal for a person.

    `corners_xy` are shares of the upright photo's width and height, clockwise. `jpeg` is the card
    straightened. `doubt` tells a person why it is not sure, and `doubtful` lists the entries
    to look at. `refusal` is set for a card whose code was printed for another carpet. `photo`
    counts the photos of a scan from 0. `clouds` is None unless the count is sure. `odds` are
    those of the least likely entry that was read.

    The rest outlasts a new reading: a `flaw` that only a person's look mends, the entries that one
    has `told`, and whether a person or a list has `counted` the clouds, or denied a count.
    """

    corners_xy: tuple[tuple[float, float], ...]
    jpeg: bytes = field(repr=False)
    card: Card | None = None
    sure: bool = False
    source: Source | None = None
    clouds: int | None = None
    doubt: str | None = None
    doubtful: tuple[int, ...] = ()
    refusal: MagicfoldError | None = None
    photo: int = 0
    odds: float = 0
    flaw: str | None = None
    told: Mapping[int, Entry] = field(default_factory=dict)
    counted: bool = False

    @property
    def is_named(self) -> bool:
        """Whether its code, its learned picture or a person has spoken, so that it is not read."""
        return self.source == "code" or (self.sure and self.source != "reading")

    def named(self, card: Card, clouds: int | None = None) -> "SeenCard":
        """The card as a person named it. Without `clouds`, what was counted stays."""
        seen = SeenCard(self.corners_xy, self.jpeg, card, True, photo=self.photo)
        return replace(seen, clouds=clouds or self.clouds, counted=self.counted or bool(clouds))

    @property
    def image_rgb(self) -> Array:
        return from_jpeg(self.jpeg)

    @property
    def center_xy(self) -> tuple[float, float]:
        xs, ys = zip(*self.corners_xy, strict=True)
        return sum(xs) / 4, sum(ys) / 4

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
