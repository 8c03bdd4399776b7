"""Turns a picture into a symbol: cut from its paper, with a white rim that suits any ground."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import ConvexHull

from magicfold.art.artwork.cell_art import MOTIF_PIXELS as SIDE
from magicfold.art.artwork.palette import INK

Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]

_WORK = 320  # the long side at which a picture is taken apart
# Shares of SIDE. The corners of a cell stay free, since the reader takes its color from them.
_REACH = 0.53
_WHITE_RIM, _DARK_RIM = 0.028, 0.012
# Paper, as shares of its own brightness: how sharply its light may change from pixel to pixel, how
# far its hue may stray, and how deep a shadow on it may be.
_SMOOTH, _SAME_HUE, _SHADOW = 0.035, 0.09, 0.45
_MOST_TINT = 0.4  # paper under a warm lamp; more is a colored background
_LEAST_PAPER, _LEAST_SHEET, _CLEAR_EDGE = 0.08, 0.2, 0.5  # of the picture, and of the sheet's edge
_FLAT = 1.5 / 255
_INK = 0.16  # darker than the paper by this share, in some channel
_SPECK = 0.01  # of the largest piece of the drawing
_LEAST_PIXELS = 12  # at the working size; less is dust
_PEN = 9  # pixels added to the strokes of a line drawing, which a camera would not see
_JOINING = 0.05  # of the drawing's size: gaps in an outline that are closed


class Sticker(NamedTuple):
    """An RGBA square of SIDE pixels, and how many pixels across its subject had in the picture."""

    image: Image.Image
    source_pixels: int


def sticker(picture: Image.Image) -> Sticker | None:
    """The subject of an RGBA picture, or None if it is blank.

    The subject is what is not clear; failing that, what is drawn on white paper; failing that, as
    in a snapshot, the whole picture.
    """
    small = picture.copy()
    small.thumbnail((_WORK, _WORK), Image.Resampling.BOX)
    pixels = np.asarray(small, np.float32) / 255
    if (pixels[..., 3] < 0.5).mean() > 0.02:
        return _rimmed(_on_white(picture), pixels[..., 3] > 0.1)
    rgb = pixels[..., :3]
    if (found := _paper(rgb)) is None:
        is_blank = rgb.std((0, 1)).max() < 0.02
        return None if is_blank else _rimmed(_on_white(picture), np.ones(rgb.shape[:2], bool))
    paper, sheet = found
    light = _light(rgb, paper)
    ink = sheet & ((1 - rgb / light).max(2) > _INK)
    ink = _without_specks(ink)
    is_line_drawing = ndimage.binary_erosion(ink, iterations=2).sum() < 0.05 * ink.sum()
    return _rimmed(_evenly_lit(picture, light, sheet), ink, thicken=is_line_drawing)


def _on_white(picture: Image.Image) -> Image.Image:
    """A picture that is itself white, as icons for dark screens are, lies on dark instead."""
    pixels = np.asarray(picture.reduce(max(1, min(picture.size) // 64)))
    solid = pixels[pixels[..., 3] > 127][:, :3]
    is_white = solid.size > 0 and (solid.min(1) > 220).mean() > 0.97
    ground = Image.new("RGBA", picture.size, INK if is_white else "white")
    return Image.alpha_composite(ground, picture).convert("RGB")


def _paper(rgb: Floats) -> tuple[Mask, Mask] | None:
    """The bare paper, and the whole sheet without the table around it."""
    calm = ndimage.gaussian_filter(rgb, (0.8, 0.8, 0)) + 0.02
    level = calm.mean(2)
    hue = calm / level[..., None]
    smooth = np.hypot(ndimage.sobel(level, 0), ndimage.sobel(level, 1)) / 8 < _SMOOTH * level
    pale = smooth & (np.ptp(hue, axis=2) < _MOST_TINT) & (level > 0.35)
    if pale.mean() < _LEAST_PAPER:
        return None
    brightest = pale & (level >= np.percentile(level[pale], 80))
    white = np.median(hue[brightest], axis=0)
    paper = pale & (np.abs(hue - white).max(2) < _SAME_HUE)
    paper &= level > _SHADOW * np.median(level[brightest])
    pieces, _ = ndimage.label(paper)
    # A gray table or a gray part of the drawing is set off by an edge, and has no bright pixel.
    sizes = np.bincount(pieces.ravel())
    lit = np.bincount(pieces.ravel(), (level > 0.9 * np.median(level[brightest])).ravel())
    paper &= ((lit > 0.05 * sizes) & (sizes > 0.002 * paper.size))[pieces]
    if paper.mean() < _LEAST_PAPER:
        return None
    border = np.vstack([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]])
    stands_on_color = np.abs(np.median(border, axis=0) - np.median(rgb[paper], axis=0)).max() > _INK
    if stands_on_color and _is_flat(rgb[paper]) and _is_flat(border):
        return None  # a pale shape that was drawn on a dark ground, and no sheet on a table
    sheet = _hull(paper)
    inner = ndimage.binary_erosion(sheet, iterations=_WORK // 64, border_value=1)
    edge = sheet & ~ndimage.binary_erosion(sheet, iterations=3)
    if sheet.mean() < _LEAST_SHEET or paper[edge].mean() < _CLEAR_EDGE:
        return None
    return paper, inner


def _is_flat(colors: Floats) -> bool:
    """Whether most are one very color, as nothing in a photo is."""
    return bool((np.abs(colors - np.median(colors, axis=0)).max(1) < _FLAT).mean() > 0.8)


def _hull(mask: Mask) -> Mask:
    points = np.argwhere(mask & ~ndimage.binary_erosion(mask))[:, ::-1]
    outline = [(int(x), int(y)) for x, y in points[ConvexHull(points, qhull_options="QJ").vertices]]
    image = Image.new("1", mask.shape[::-1])
    ImageDraw.Draw(image).polygon(outline, fill=1)
    return np.asarray(image)


def _light(rgb: Floats, paper: Mask) -> Floats:
    """The color that bare paper would have at each pixel."""
    weight = paper.astype(np.float32)[..., None]
    total, count = 1e-6 * np.median(rgb[paper], axis=0), np.float32(1e-6)
    for sigma, share in ((_WORK / 80, 1), (_WORK / 10, 0.01)):
        total = total + share * ndimage.gaussian_filter(rgb * weight, (sigma, sigma, 0))
        count = count + share * ndimage.gaussian_filter(weight, (sigma, sigma, 0))
    return np.asarray(total / count, np.float32).clip(0.05, 1)


def _evenly_lit(picture: Image.Image, light: Floats, sheet: Mask) -> Image.Image:
    """The paper made white, and the table too."""
    lamp = Image.fromarray((light * 255).round().astype(np.uint8))
    lamp = lamp.resize(picture.size, Image.Resampling.BILINEAR)
    flat = np.asarray(picture.convert("RGB"), np.float32) / np.asarray(lamp, np.float32)
    # The paper's grain goes white, and a faint pencil grows darker.
    shown = ((flat / 0.93).clip(0, 1) ** 1.5 * 255).astype(np.uint8)
    on_sheet = Image.fromarray(sheet).resize(picture.size)
    return Image.composite(
        Image.fromarray(shown), Image.new("RGB", picture.size, "white"), on_sheet
    )


def _without_specks(ink: Mask) -> Mask:
    pieces, _ = ndimage.label(ndimage.binary_dilation(ink, iterations=2))
    sizes = np.bincount(pieces.ravel(), ink.ravel())
    return np.asarray(ink & (sizes >= max(_LEAST_PIXELS, _SPECK * sizes.max()))[pieces])


def _rimmed(picture: Image.Image, subject: Mask, *, thicken: bool = False) -> Sticker | None:
    """`subject` marks the picture's part to keep, at the working size."""
    if not subject.any():
        return None
    points = np.argwhere(subject)[:, ::-1] + 0.5
    low, high = points.min(0) - 0.5, points.max(0) + 0.5
    middle, rim = (low + high) / 2, _WHITE_RIM + _DARK_RIM
    span = max(
        (high - low).max() / (0.99 - 2 * rim),
        np.linalg.norm(points - middle, axis=1).max() / (_REACH - rim),
    )
    box = np.hstack([middle - span / 2, middle + span / 2])
    scale = picture.width / subject.shape[1]
    mask = _window(Image.fromarray(subject).convert("L"), box, SIDE // 2, "black")
    gap = _JOINING * SIDE / 2
    padded = np.pad(np.asarray(mask) > 40, round(gap) + 1)
    grown = ndimage.binary_fill_holes(ndimage.distance_transform_edt(~padded) <= gap)
    closed = (ndimage.distance_transform_edt(grown) > gap) | padded
    inside = np.s_[round(gap) + 1 : -round(gap) - 1]
    away = ndimage.distance_transform_edt(~closed)[inside, inside].astype(np.float32)
    away = ndimage.gaussian_filter(away, 2)
    pixels_away = 2 * np.asarray(
        Image.fromarray(away).resize((SIDE, SIDE), Image.Resampling.BICUBIC)
    )

    def within(share: float) -> Image.Image:
        return Image.fromarray(
            ((share * SIDE - pixels_away + 0.5).clip(0, 1) * 255).astype(np.uint8)
        )

    art = _window(picture, box * scale, SIDE, "white")
    if thicken:
        art = Image.fromarray(ndimage.minimum_filter(np.asarray(art), (_PEN, _PEN, 1)))
    cut = Image.composite(art, Image.new("RGB", art.size, INK), within(_WHITE_RIM))
    cut.putalpha(within(rim))
    return Sticker(cut, round(scale * (high - low).max()))


def _window(image: Image.Image, box: NDArray[np.float64], side: int, beyond: str) -> Image.Image:
    """The box, which may reach past the image, as a square."""
    left, top = (int(np.floor(edge)) for edge in box[:2])
    whole = Image.new(image.mode, (int(box[2]) + 1 - left, int(box[3]) + 1 - top), beyond)
    whole.paste(image, (-left, -top))
    inner = box[0] - left, box[1] - top, box[2] - left, box[3] - top
    return whole.resize((side, side), Image.Resampling.LANCZOS, inner)
