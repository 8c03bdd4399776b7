"""The four colors of our own carpet, each with a pattern that names it without its hue."""

import math

from magicfold.art.artwork.palette import BLUE, GOLD, INK, IVORY, PURPLE, RED, WHITE, YELLOW
from magicfold.art.drawing.shapes import Group, Shape, blend, circle, group, polygon, rect, star

COLORS = {"blue": BLUE, "purple": PURPLE, "red": RED, "yellow": YELLOW}

# The field inside the border: a square whose corners are bitten off, as on a carpet's medallion.
_FIELD = """M13 4.5 L87 4.5 Q87 13 95.5 13 L95.5 87 Q87 87 87 95.5 L13 95.5
    Q13 87 4.5 87 L4.5 13 Q13 13 13 4.5 Z"""
_ORNAMENT = blend(GOLD, IVORY, 0.55)
_CORNERS = [(x, y) for x in (5, 95) for y in (5, 95)]


def waves() -> Shape:
    def wave(x: int, y: int) -> str:
        rise = f"C{x + 4} {y} {x + 5} {y - 5} {x + 9} {y - 5}"
        return f"{rise}C{x + 13} {y - 5} {x + 14} {y} {x + 18} {y}"

    path = "".join(
        f"M-4 {y}" + "".join(wave(x, y) for x in range(-4, 100, 18)) for y in range(3, 110, 9)
    )
    return Shape(path, stroke=blend(BLUE, WHITE, 0.34), width=2.3)


def stars() -> Shape:
    spots = [(column, row) for column in range(-5, 6) for row in range(-5, 6)]
    path = "".join(
        (circle(50 + 9.6 * column, 50 + 9.6 * row, 1) if (column + row) % 2
         else star(50 + 9.6 * column, 50 + 9.6 * row, 4.4, 1.7, 4))
        for column, row in spots
    )  # fmt: skip
    return Shape(path, blend(PURPLE, "#d9a8ff", 0.46))


def diamonds() -> Shape:
    spots = [(50 + 13 * column, 50 + 18.2 * row) for column in range(-4, 5) for row in range(-3, 4)]
    path = "".join(
        polygon((x, y - 9.1), (x + 6.5, y), (x, y + 9.1), (x - 6.5, y)) for x, y in spots
    )
    return Shape(path, blend(RED, "#ff7a6b", 0.62))


def rays() -> Shape:
    def rim(step: float) -> tuple[float, float]:
        return 50 + 75 * math.sin(step * math.pi / 10), 50 - 75 * math.cos(step * math.pi / 10)

    path = "".join(polygon((50, 50), rim(ray - 0.25), rim(ray + 0.25)) for ray in range(20))
    return Shape(path, blend(YELLOW, "#d98200", 0.42))


def ground(color: str, border: str, *pattern: Shape, ornament: str | None = _ORNAMENT) -> Group:
    return group(
        Shape(rect(0, 0, 100, 100), border),
        Shape(_FIELD, color),
        group(*pattern, clip=_FIELD),
        Shape(_FIELD, stroke=ornament, width=1.1),
        Shape("".join(star(x, y, 3, 1.5, 4) for x, y in _CORNERS), ornament),
        shared=True,
    )


def plain_ground(color: str) -> Group:
    """A ground with no pattern, for a color that is not one of ours."""
    return ground(color, blend(color, INK, 0.3))


GROUNDS: dict[str, Group] = {
    "blue": ground(BLUE, blend(BLUE, "#0a2a78", 0.5), waves()),
    "purple": ground(PURPLE, blend(PURPLE, INK, 0.5), stars()),
    "red": ground(RED, blend(RED, "#5c0620", 0.5), diamonds()),
    "yellow": ground(YELLOW, blend(YELLOW, "#c27400", 0.55), rays()),
}
