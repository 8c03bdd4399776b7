"""The picture of one physical spell card."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from magicfold.card import Card
from magicfold.errors import MagicfoldError
from magicfold.words import tr

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LONG_SIDE = 320  # pixels
MAX_PICTURE_BYTES = 32_000  # so that 44 cards with two pictures each stay under 3 MB
_SHORTEST_SIDE = 32
_QUALITIES = (90, 80, 65, 50, 30, 10)


@dataclass(frozen=True)
class CardPicture:
    """A straightened card, edge to edge, as the JPEG that a deck stores, and what it asks for.

    A `provisional` picture has only one person's word for its name, or a word against it. It names
    no card and lists none, and keeps the card's `clouds`, if counted, for when it does. With
    `brought_card`, the deck lists the card only because of its pictures.
    """

    card: Card
    jpeg: bytes = field(repr=False)
    provisional: bool = field(default=False, kw_only=True)
    brought_card: bool = field(default=False, kw_only=True)
    clouds: int | None = field(default=None, kw_only=True)

    def standing(self) -> dict[str, Any]:
        """What is stored beside the card and the JPEG."""
        return {name: getattr(self, name) for name in ("provisional", "brought_card", "clouds")}

    @classmethod
    def restored(cls, card: Card, jpeg: bytes, standing: Mapping[str, Any]) -> Self:
        """The first version of the stored decks has no standing."""
        clouds = standing.get("clouds")
        return cls(
            card,
            jpeg,
            provisional=bool(standing.get("provisional")),
            brought_card=bool(standing.get("brought_card")),
            clouds=int(clouds) if clouds in (1, 2, 3) else None,
        )

    def image_rgb(self) -> "NDArray[np.uint8]":
        return from_jpeg(self.jpeg)


def to_jpeg(image_rgb: "NDArray[np.uint8]") -> bytes:
    """A straightened card, within the size that a deck allows."""
    from PIL import Image

    image = Image.fromarray(image_rgb)
    image.thumbnail((LONG_SIDE, LONG_SIDE))
    for quality in _QUALITIES:
        image.save(jpeg := io.BytesIO(), "JPEG", quality=quality, subsampling=0)
        if jpeg.tell() <= MAX_PICTURE_BYTES:
            break
    return jpeg.getvalue()


def from_jpeg(jpeg: bytes) -> "NDArray[np.uint8]":
    """(height, width, 3), read-only. Refuses what `to_jpeg` cannot have made."""
    import numpy as np
    from PIL.JpegImagePlugin import JpegImageFile

    try:
        image = JpegImageFile(io.BytesIO(jpeg))
        fits = min(image.size) >= _SHORTEST_SIDE and max(image.size) <= LONG_SIDE
        if fits and len(jpeg) <= MAX_PICTURE_BYTES:
            return np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, ValueError):
        pass
    raise MagicfoldError(
        tr("A card's picture is damaged, or is not from a scan. Scan the card again."),
        code="bad_card_picture",
    )
