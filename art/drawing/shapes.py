"""Vector pictures as plain values, which `svg` and `pdf` both render.

x runs right and y down. Colors are "#rrggbb". Paths are SVG path data, limited to the absolute
commands M, L, Q, C and Z.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

Point = tuple[float, float]
Matrix = tuple[float, float, float, float, float, float]
Style = Literal["regular", "bold", "title"]
Align = Literal["left", "center", "right"]

IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
_ARC = 0.5523  # the handle length with which a cubic curve follows a quarter circle


@dataclass(frozen=True)
class Shape:
    """A path, filled and then stroked with round ends."""

    path: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dash: tuple[float, ...] = ()


@dataclass(frozen=True)
class Text:
    """One line of any script, on the baseline `y`. It shrinks, then is cut, to fit `max_width`."""

    text: str
    x: float
    y: float
    size: float
    color: str = "#2b1a3d"
    style: Style = "regular"
    align: Align = "left"
    max_width: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", str(self.text))  # a message, in the language being spoken


@dataclass(frozen=True)
class Bitmap:
    """A JPEG or PNG file, stretched to fill the square from (0, 0) to (size, size)."""

    data: bytes = field(repr=False)
    size: float


@dataclass(frozen=True, eq=False)
class Group:
    """Parts under one matrix, cut to the path `clip`.

    A `shared` group is stored once in a file, however often the same object is drawn.
    """

    parts: "tuple[Part, ...]"
    matrix: Matrix = IDENTITY
    clip: str | None = None
    shared: bool = False


Part = Shape | Text | Bitmap | Group


@dataclass(frozen=True, eq=False)
class Drawing:
    """A whole picture or page. A page's unit is the millimeter.

    `bleed` is how much of each side a print shop cuts off. It is None on a page that is not cut.
    """

    width: float
    height: float
    parts: tuple[Part, ...]
    title: str = ""
    bleed: float | None = None


def group(*parts: Part, clip: str | None = None, shared: bool = False) -> Group:
    return Group(parts, clip=clip, shared=shared)


def place(part: Part, x: float, y: float, scale: float = 1, *, turn: float = 0) -> Group:
    """The part scaled, turned clockwise by degrees, and with its origin moved to (x, y)."""
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return Group((part,), (cos, sin, -sin, cos, x, y))


def mirrored(part: Part, width: float) -> Group:
    """The part flipped left to right, between x = 0 and `width`."""
    return Group((part,), (-1, 0, 0, 1, width, 0))


def grayed(part: Part) -> Part:
    """The shapes of a part without their hues."""
    if isinstance(part, Group):
        return replace(part, parts=tuple(map(grayed, part.parts)))
    if isinstance(part, Shape):
        fill, stroke = part.fill and gray(part.fill), part.stroke and gray(part.stroke)
        return replace(part, fill=fill, stroke=stroke)
    return part


def outlined(shapes: Iterable[Shape], color: str, width: float) -> Group:
    """The shapes with one line of `width` around all of them together."""
    shapes = tuple(shapes)
    rims = (
        replace(
            shape, fill=None, stroke=color, width=2 * width + (shape.width if shape.stroke else 0)
        )
        for shape in shapes
    )
    return group(*rims, *shapes)


def line(*points: Point) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in points)


def polygon(*points: Point) -> str:
    return line(*points) + "Z"


def rect(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    right, bottom = x + width, y + height
    if not radius:
        return polygon((x, y), (right, y), (right, bottom), (x, bottom))
    return _rounded(x, y, right, bottom, radius, radius)


def ellipse(x: float, y: float, across: float, down: float) -> str:
    return _rounded(x - across, y - down, x + across, y + down, across, down)


def circle(x: float, y: float, radius: float) -> str:
    return ellipse(x, y, radius, radius)


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> str:
    """A star with one point straight up."""
    corners = [(math.pi * n / points, inner if n % 2 else outer) for n in range(2 * points)]
    return polygon(*((x + r * math.sin(angle), y - r * math.cos(angle)) for angle, r in corners))


def blend(color: str, other: str, share: float) -> str:
    """`color` with that share of `other` mixed in."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def gray(color: str) -> str:
    """The gray of the same lightness."""
    red, green, blue = bytes.fromhex(color[1:])
    return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3


def _rounded(left: float, top: float, right: float, bottom: float, rx: float, ry: float) -> str:
    hx, hy = rx * (1 - _ARC), ry * (1 - _ARC)
    corners = (
        (right - rx, top, right - hx, top, right, top + hy, right, top + ry),
        (right, bottom - ry, right, bottom - hy, right - hx, bottom, right - rx, bottom),
        (left + rx, bottom, left + hx, bottom, left, bottom - hy, left, bottom - ry),
        (left, top + ry, left, top + hy, left + hx, top, left + rx, top),
    )
    curve = "{:.3f} {:.3f}C{:.3f} {:.3f} {:.3f} {:.3f} {:.3f} {:.3f}"
    return "M" + "L".join(curve.format(*corner) for corner in corners) + "Z"
