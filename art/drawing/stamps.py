"""Many drawings of the same parts, as pixels. Each part is rendered once, and then stamped."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from PIL import Image, ImageOps

from magicfold.abandoning import stop_if_abandoned
from magicfold.art.drawing.lettering import set_line
from magicfold.art.drawing.shapes import (
    Bitmap,
    Drawing,
    Group,
    Matrix,
    Part,
    Point,
    Shape,
    Text,
    place,
)
from magicfold.art.drawing.svg import to_png

_KEPT_STAMPS = 256


def painted(
    drawings: Sequence[Drawing], scale: float, *, grayscale: bool = False
) -> Iterator[Image.Image]:
    """In RGB, with `scale` pixels to a unit. A part lies within half a pixel of its true place."""
    laid = [list(_pieces(Group(each.parts), (scale, 0, 0, scale, 0, 0))) for each in drawings]
    largest: dict[Part, float] = {}
    for part, matrix in chain.from_iterable(laid):
        largest[part] = max(largest.get(part, 0), _size_and_turns(matrix)[0])

    @lru_cache(maxsize=_KEPT_STAMPS)
    def stamp(part: Part, size: float) -> tuple[Image.Image, int, int]:
        """Upright and in RGBA, with the place of its top left corner."""
        left, top, right, bottom = box = _box(part, size)
        if size == largest[part]:
            alone = Drawing(right - left, bottom - top, (place(part, -left, -top, size),))
            png = to_png(alone, width=right - left, grayscale=grayscale)
            return Image.open(io.BytesIO(png)).convert("RGBA"), left, top
        large, x, y = stamp(part, largest[part])
        ratio = largest[part] / size
        pad = math.ceil(2 * ratio)
        a, b, c, d = (edge * ratio - at + pad for edge, at in zip(box, (x, y, x, y), strict=True))
        padded = ImageOps.expand(large, pad)
        return padded.resize((right - left, bottom - top), box=(a, b, c, d)), left, top

    for drawing, pieces in zip(drawings, laid, strict=True):
        stop_if_abandoned()
        image = Image.new(
            "RGB", (round(drawing.width * scale), round(drawing.height * scale)), "white"
        )
        for part, matrix in pieces:
            size, turns = _size_and_turns(matrix)
            ink, left, top = stamp(part, size)
            for _ in range(turns):
                ink, left, top = ink.transpose(Image.Transpose.ROTATE_270), -top - ink.height, left
            image.paste(ink, (round(matrix[4]) + left, round(matrix[5]) + top), ink)
        yield image


def _size_and_turns(matrix: Matrix) -> tuple[float, int]:
    """The scale and the clockwise quarter turns of a matrix that `_pieces` gave."""
    a, b = matrix[:2]
    return round(math.hypot(a, b), 6), round(2 * math.atan2(b, a) / math.pi) % 4


def _is_square_on(matrix: Matrix) -> bool:
    a, b, c, d = (round(number, 9) for number in matrix[:4])
    return (a, b) == (d, -c) and a * b == 0


def _box(part: Part, size: float) -> tuple[int, int, int, int]:
    (left, top), *_, (right, bottom) = _corners(part)
    return (
        math.floor(size * left),
        math.floor(size * top),
        math.floor(size * right) + 1,
        math.floor(size * bottom) + 1,
    )


def _pieces(part: Part, matrix: Matrix) -> Iterator[tuple[Part, Matrix]]:
    """What is stamped whole, bottom first."""
    if isinstance(part, Group) and not (part.shared or part.clip) and _is_square_on(part.matrix):
        a, b, c, d, x, y = part.matrix
        linear = (*matrix[:4], 0, 0)
        inner = (*_moved((a, b), linear), *_moved((c, d), linear), *_moved((x, y), matrix))
        for each in part.parts:
            yield from _pieces(each, inner)
    else:
        yield part, matrix


def _moved(point: Point, matrix: Matrix) -> Point:
    (x, y), (a, b, c, d, right, down) = point, matrix
    return a * x + c * y + right, b * x + d * y + down


@lru_cache(maxsize=1024)
def _corners(part: Part) -> list[Point]:
    """Of an upright box that holds the part. A curve stays among its handles."""
    margin = 0.0
    match part:
        case Bitmap():
            points = [(0.0, 0.0), (part.size, part.size)]
        case Text():
            return _corners(Shape(set_line(part).outline()))
        case Shape():
            numbers = list(map(float, re.findall(r"[^\sMLQCZ]+", part.path)))
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            margin = part.width / 2
        case Group():
            inside = (Shape(part.clip, width=0),) if part.clip else part.parts
            points = [_moved(at, part.matrix) for each in inside for at in _corners(each)]
    xs, ys = zip(*points or [(0, 0)], strict=True)
    across, down = (min(xs) - margin, max(xs) + margin), (min(ys) - margin, max(ys) + margin)
    return [(x, y) for x in across for y in down]
