"""Draws what the reader saw, and the verdict, over the photo."""

import io

import cv2
import numpy as np
from PIL import Image

from magicfold.art import palette
from magicfold.art.drawing import Drawing, Part, Shape, Text, group, place, polygon, rect
from magicfold.art.lettering import paragraph, text_width
from magicfold.art.svg import to_png
from magicfold.models.pixels import Array
from magicfold.reading import CellReading, Reading
from magicfold.verdict import Pairing, Verdict
from magicfold.vision.photo.pyramid import cell_width

_GREEN, _RED, _AMBER = "#17803d", "#c62a32", "#a85b00"
_HEADINGS = {
    "match": ("Match", _GREEN),
    "no_match": ("No match", _RED),
    "retake": ("Retake", _AMBER),
    "ok": ("Read", palette.NIGHT),
}
_LEAST_SIDE = 480  # a smaller photo is enlarged, so that the words can be read


def _tag(words: str, x: float, y: float, size: float, room: float, color: str) -> list[Part]:
    width = min(text_width(words, size, "bold"), room - size)
    pill = rect(x - (width + size) / 2, y - 0.75 * size, width + size, 1.5 * size, 0.75 * size)
    text = Text(words, x, y + 0.34 * size, size, palette.WHITE, "bold", "center", width + 0.5)
    return [Shape(pill, color), text]


def _cell(cell: CellReading, pairing: Pairing | None, size_xy: Array, *, named: bool) -> list[Part]:
    corners = np.array(cell.corners_xy) * size_xy
    center, width = corners.mean(0), cell_width(corners)
    color, remark = _GREEN if cell.sure and named else _AMBER, "tapped" if cell.tapped else ""
    if pairing and pairing.how == "djinn":
        color, remark = palette.DEEP_TEAL, f"Djinn: {pairing.entry}"
    elif pairing and pairing.how == "missing":
        color, remark = _RED, f"not {pairing.entry}"
    outline = polygon(*map(tuple, center + (corners - center) * 0.95))
    parts: list[Part] = [
        Shape(outline, stroke=palette.WHITE, width=0.05 * width),
        Shape(outline, stroke=color, width=0.028 * width),
    ]
    size = float(np.clip(0.125 * width, 9, 0.045 * size_xy.min()))
    if named:
        label = str(cell.icon) if cell.sure else "?"
        parts += _tag(label, center[0], center[1] + 0.3 * width, size, 0.95 * width, color)
    if remark:
        parts += _tag(remark, center[0], center[1] - 0.3 * width, size, 1.05 * width, color)
    return parts


def _banner(reading: Reading, verdict: Verdict | None, width: int, height: int) -> Part:
    """Along the top, or along the bottom if the carpet is nearer the top."""
    unit = max(min(width, height), _LEAST_SIDE / 2) / 34
    heading, color = _HEADINGS[verdict.verdict if verdict else reading.status]
    if verdict and verdict.djinn_used:
        heading += f", {'at most ' if verdict.djinn_open else ''}{verdict.djinn_used} Djinn"
    sentences = [verdict.reason if verdict else reading.reason]
    if verdict and verdict.card:
        sentences.insert(0, f"Card: {verdict.card}")
    lines: list[Text] = []
    for sentence in sentences:
        top = (lines[-1].y if lines else 2.6 * unit) + 1.5 * unit
        lines += paragraph(
            Text(sentence, unit, top, unit, palette.WHITE, max_width=width - 2 * unit)
        )
    title = Text(
        heading, unit, 2.4 * unit, 2 * unit, palette.WHITE, "bold", max_width=width - 2 * unit
    )
    depth = lines[-1].y + 0.9 * unit
    ys = [y * height for row in reading.grid for cell in row for _, y in cell.corners_xy]
    in_the_way = ys and min(ys) < min(depth, height - max(ys))
    banner = group(Shape(rect(0, 0, width, depth), color), title, *lines)
    return place(banner, 0, height - depth if in_the_way else 0)


def draw_overlay(image_rgb: Array, reading: Reading, verdict: Verdict | None = None) -> Array:
    """The upright photo as uint8 RGB, with each cell outlined and named, under a banner."""
    if (scale := _LEAST_SIDE / max(image_rgb.shape[:2])) > 1:
        image_rgb = cv2.resize(image_rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    height, width = image_rgb.shape[:2]
    pairings = {pairing.position: pairing for pairing in verdict.pairings} if verdict else {}
    parts = [_banner(reading, verdict, width, height)]
    for position, cell in enumerate(cell for row in reading.grid for cell in row):
        size_xy = np.array([width, height])
        parts += _cell(cell, pairings.get(position), size_xy, named=reading.shape_certain)
    layer = Image.open(io.BytesIO(to_png(Drawing(width, height, tuple(parts)), width=width)))
    picture = Image.fromarray(image_rgb)
    picture.paste(layer, mask=layer.convert("RGBA"))
    return np.array(picture)
