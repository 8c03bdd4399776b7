"""Pictures that let a person name a carpet's cells, or choose between namings."""

import io
from collections.abc import Mapping, Sequence

from PIL import Image

from magicfold.art.artwork import palette
from magicfold.art.drawing.shapes import Bitmap, Drawing, Part, Shape, Text, place, rect
from magicfold.art.drawing.svg import to_png
from magicfold.models.pixels import Array

_CELL, _LABEL, _GAP, _TITLE = 120, 26, 8, 48  # pixels


def png(image_rgb: Array) -> bytes:
    Image.fromarray(image_rgb).save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def namings_preview(pictures: Array, namings: Mapping[str, Sequence[str]]) -> bytes:
    """A PNG with the rows × columns of cell pictures once for each titled list of labels."""
    rows, columns = pictures.shape[:2]
    bitmaps = [Bitmap(png(picture), _CELL) for row in pictures for picture in row]
    width, height = columns * (_CELL + _GAP) + 3 * _GAP, rows * (_CELL + _LABEL) + _TITLE + _GAP
    across = min(len(namings), 2)
    size = (across * width, -(-len(namings) // across) * height)
    parts: list[Part] = [Shape(rect(0, 0, *size), palette.PAPER)]
    for panel, (title, labels) in enumerate(namings.items()):
        left, top = panel % across * width + 2 * _GAP, panel // across * height + _TITLE
        parts.append(Text(title, left, top - 14, 24, style="bold", max_width=width - 4 * _GAP))
        for index, (bitmap, label) in enumerate(zip(bitmaps, labels, strict=True)):
            x, y = (
                left + index % columns * (_CELL + _GAP),
                top + index // columns * (_CELL + _LABEL),
            )
            parts.append(place(bitmap, x, y))
            parts.append(
                Text(label, x + _CELL / 2, y + _CELL + 17, 16, align="center", max_width=_CELL)
            )
    return to_png(Drawing(*size, tuple(parts)), width=size[0])
