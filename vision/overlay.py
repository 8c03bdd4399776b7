"""Draws what the reader saw, and the verdict, over the photo."""

import io

import cv2
import numpy as np
from PIL import Image

from magicfold.art.artwork import palette
from magicfold.art.drawing.lettering import paragraph, text_width
from magicfold.art.drawing.shapes import Drawing, Part, Shape, Text, group, place, polygon, rect
from magicfold.art.drawing.svg import to_png
from magicfold.models.pixels import Array
from magicfold.reading import CellReading, Reading
from magicfold.table_verdict import TableVerdict, headline
from magicfold.verdict import Pairing, Verdict
from magicfold.vision.photo.pyramid import cell_width
from magicfold.words import in_words, tr, trc, trn

_GREEN, _RED, _AMBER = "#17803d", "#c62a32", "#a85b00"
_HEADINGS = {
    "match": (trc("verdict", "Match"), _GREEN),
    "no_match": (trc("verdict", "No match"), _RED),
    "retake": (trc("verdict", "Retake"), _AMBER),
    "ok": (trc("verdict", "Read"), palette.NIGHT),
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
    color, remark = _GREEN if cell.sure and named else _AMBER, tr("tapped") if cell.tapped else ""
    if pairing and pairing.how == "djinn":
        color, remark = palette.DEEP_TEAL, tr("Djinn: {entry}", entry=pairing.entry)
    elif pairing and pairing.how == "missing":
        color, remark = _RED, tr("not {entry}", entry=pairing.entry)
    parts = _outline(center + (corners - center) * 0.95, width, color)
    size = float(np.clip(0.125 * width, 9, 0.045 * size_xy.min()))
    if named:
        label = in_words(cell.icon) if cell.sure else "?"
        parts += _tag(label, center[0], center[1] + 0.3 * width, size, 0.95 * width, color)
    if remark:
        parts += _tag(remark, center[0], center[1] - 0.3 * width, size, 1.05 * width, color)
    return parts


def _card_outline(verdict: Verdict, size_xy: Array, color: str) -> list[Part]:
    if verdict.card_corners_xy is None:
        return []
    corners = np.array(verdict.card_corners_xy) * size_xy
    return _outline(corners, cell_width(corners), color)


def _outline(corners_xy: Array, width: float, color: str) -> list[Part]:
    outline = polygon(*map(tuple, corners_xy))
    return [
        Shape(outline, stroke=palette.WHITE, width=0.05 * width),
        Shape(outline, stroke=color, width=0.028 * width),
    ]


def _cells(reading: Reading, verdict: Verdict | None, size_xy: Array) -> list[Part]:
    pairings = {pairing.position: pairing for pairing in verdict.pairings} if verdict else {}
    return [
        part
        for position, cell in enumerate(cell for row in reading.grid for cell in row)
        for part in _cell(cell, pairings.get(position), size_xy, named=reading.shape_certain)
    ]


def _banner(reading: Reading, verdict: Verdict | None, width: int, height: int) -> Part:
    """Along the top, or along the bottom if the carpet is nearer the top."""
    unit = max(min(width, height), _LEAST_SIDE / 2) / 34
    heading, color = _HEADINGS[verdict.verdict if verdict else reading.status]
    if verdict and verdict.djinn_used:
        count = verdict.djinn_used
        heading += ", " + (
            trn("at most {count} Djinn", "at most {count} Djinn", count)
            if verdict.djinn_open
            else trn("{count} Djinn", "{count} Djinn", count)
        )
    sentences = [verdict.reason if verdict else reading.reason]
    if verdict and verdict.card:
        sentences.insert(0, tr("Card: {card}", card=verdict.card))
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
    image_rgb = _legible(image_rgb)
    height, width = image_rgb.shape[:2]
    size_xy = np.array([width, height])
    card = _card_outline(verdict, size_xy, _GREEN if verdict.card else _AMBER) if verdict else []
    banner = _banner(reading, verdict, width, height)
    return _drawn(image_rgb, [*card, banner, *_cells(reading, verdict, size_xy)])


def draw_table_overlay(image_rgb: Array, table: TableVerdict) -> Array:
    """The upright photo with each fold numbered, outlined with its card, and its verdict."""
    image_rgb = _legible(image_rgb)
    size_xy = np.array(image_rgb.shape[1::-1])
    unit = float(size_xy.min()) / 48
    outlines: list[Part] = []
    labels = _tag(table.reason, size_xy[0] / 2, 1.4 * unit, unit, size_xy[0], palette.NIGHT)
    for number, fold in enumerate(table, 1):
        assert fold.reading is not None, "every fold of a table was read"
        color = palette.DEEP_TEAL if fold.djinn_needed else _HEADINGS[fold.verdict][1]
        outlines += _card_outline(fold, size_xy, color) + _cells(fold.reading, fold, size_xy)
        cells = [xy for row in fold.reading.grid for cell in row for xy in cell.corners_xy]
        points = np.array([*cells, *(fold.card_corners_xy or ())]) * size_xy
        x = float(np.clip(points[:, 0].mean(), 9 * unit, size_xy[0] - 9 * unit))
        y = min(points[:, 1].max() + 1.3 * unit, size_xy[1] - 2.6 * unit)
        labels += _tag(f"{number}. {headline(fold)}", x, y, 1.3 * unit, 18 * unit, color)
        if fold.card:
            labels += _tag(in_words(fold.card), x, y + 1.65 * unit, 0.75 * unit, 18 * unit, color)
    return _drawn(image_rgb, outlines + labels)


def _legible(image_rgb: Array) -> Array:
    if (scale := _LEAST_SIDE / max(image_rgb.shape[:2])) <= 1:
        return image_rgb
    return cv2.resize(image_rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)


def _drawn(image_rgb: Array, parts: list[Part]) -> Array:
    height, width = image_rgb.shape[:2]
    layer = Image.open(io.BytesIO(to_png(Drawing(width, height, tuple(parts)), width=width)))
    picture = Image.fromarray(image_rgb)
    picture.paste(layer, mask=layer.convert("RGBA"))
    return np.array(picture)
