"""The back that all cards of a deck share."""

from functools import lru_cache

from magicfold.art.artwork.deck_look import DeckLook
from magicfold.art.artwork.emblems import centered
from magicfold.art.artwork.ornament import lattice, seal
from magicfold.art.artwork.palette import GOLD, IVORY
from magicfold.art.drawing.lettering import text_width
from magicfold.art.drawing.shapes import (
    Group,
    Part,
    Shape,
    Text,
    blend,
    group,
    place,
    polygon,
    rect,
)
from magicfold.art.sheets.cards import WIDTH

_TITLE_SIZE = 5.0


@lru_cache(maxsize=4)
def card_back(look: DeckLook, bleed: float = 0) -> Group:
    """In millimeters from the corner of the cut card, and reaching `bleed` past each side."""
    scale = min(look.size) / WIDTH
    width, height, past = look.size[0] / scale, look.size[1] / scale, bleed / scale
    x, y = width / 2, height / 2
    whole = rect(-past, -past, width + 2 * past, height + 2 * past)
    if look.cover:
        bitmap, aspect = look.cover
        tall = max(height + 2 * past, (width + 2 * past) / aspect)
        picture = Group((bitmap,), (tall * aspect, 0, 0, tall, x - tall * aspect / 2, y - tall / 2))
        parts: list[Part] = [group(picture, clip=whole)]
    else:
        field = rect(6, 6, width - 12, height - 12, 2)
        fill, ink = blend(look.border, look.advanced, 0.75), blend(look.advanced, GOLD, 0.25)
        parts = [
            Shape(whole, look.border),
            group(lattice(width, height, 8.6, fill=fill, ink=ink, dot=GOLD), clip=field),
            Shape(field, stroke=GOLD, width=0.6),
            Shape(rect(4.7, 4.7, width - 9.4, height - 9.4, 3), stroke=GOLD, width=0.2),
            Shape(seal(x, y, 24), look.border, GOLD, 0.7),
            Shape(seal(x, y, 21.8), look.basic, IVORY, 0.2),
            centered(look.emblem, x, y, 30),
        ]
    if look.title:
        plaque = _plaque(look)
        edge = min(max(y - 31.4, 7.5), 14)
        parts.append(place(plaque, x, height - edge if look.cover else edge))
        if not look.cover:
            parts.append(place(plaque, x, height - edge, turn=180))
    return group(place(group(*parts), 0, 0, scale), shared=True)


def _plaque(look: DeckLook) -> Group:
    """The title on a pointed plate, about the origin."""
    half = min(text_width(look.title, _TITLE_SIZE, "title"), WIDTH - 24) / 2 + 1
    corners = ((half, -4), (half + 3.4, 0), (half, 4))
    return group(
        Shape(polygon(*corners, *((-x, -y) for x, y in corners)), look.border, GOLD, 0.5),
        Text(look.title, 0, 1.5, _TITLE_SIZE, GOLD, "title", "center", WIDTH - 24),
    )
