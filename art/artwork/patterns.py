"""A pattern for each color of a designed carpet, which names it without its hue.

The patterns differ in every turn and mirror, since a folded cell may lie any way.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from magicfold.art.artwork.grounds import COLORS, GROUNDS, diamonds, ground, rays, stars, waves
from magicfold.art.artwork.palette import INK, WHITE
from magicfold.art.drawing.shapes import Group, Shape, blend, circle, gray, line, rect

_PALE = 150  # of 255: a lighter ground gets a dark pattern
_ON_WHITE = "#a6a6a6"


def _dots() -> Shape:
    spots = [(column, row) for column in range(-6, 7) for row in range(-6, 7)]
    dots = (circle(50 + 8.5 * x, 50 + 8.5 * y, 4.3) for x, y in spots if (x + y) % 2 == 0)
    return Shape("".join(dots), INK)


def _rings() -> Shape:
    return Shape("".join(circle(50, 50, radius) for radius in range(6, 70, 9)), None, INK, 4)


def _stripes() -> Shape:
    return Shape("".join(line((x, 0), (x + 100, 100)) for x in range(-96, 97, 16)), None, INK, 5)


def _grid() -> Shape:
    places = range(11, 100, 13)
    bars = (rect(at - 1.3, 0, 2.6, 100) + rect(0, at - 1.3, 100, 2.6) for at in places)
    return Shape("".join(bars), INK)


PATTERNS: dict[str, Callable[[], Shape]] = {
    "diamonds": diamonds,
    "waves": waves,
    "rays": rays,
    "stars": stars,
    "dots": _dots,
    "stripes": _stripes,
    "rings": _rings,
    "grid": _grid,
}
OWN_PATTERNS = {"red": "diamonds", "blue": "waves", "yellow": "rays", "purple": "stars"}


@lru_cache(maxsize=64)
def patterned_ground(tint: str, pattern: str) -> Group:
    """One of our own four grounds, or another in their style."""
    for color, own in GROUNDS.items():
        if (tint, pattern) == (COLORS[color], OWN_PATTERNS[color]):
            return own
    is_pale = int(gray(tint)[1:3], 16) > _PALE
    ink = blend(tint, INK, 0.27) if is_pale else blend(tint, WHITE, 0.38)
    return ground(tint, blend(tint, INK, 0.42), _in_ink(pattern, ink))


@lru_cache(maxsize=16)
def pale_ground(pattern: str) -> Group:
    """The pattern alone on white, for small pictures on a printer with no color."""
    return ground(WHITE, WHITE, _in_ink(pattern, _ON_WHITE), ornament=None)


def _in_ink(pattern: str, ink: str) -> Shape:
    shape = PATTERNS[pattern]()
    return replace(shape, fill=shape.fill and ink, stroke=shape.stroke and ink)
