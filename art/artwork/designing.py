"""From names and pictures to a design, and from a design and a layout to a carpet."""

import io
import math
import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from PIL import Image, ImageColor

from magicfold.art.artwork.cell_art import SIDE, CellArt
from magicfold.art.artwork.grounds import COLORS
from magicfold.art.artwork.patterns import OWN_PATTERNS, PATTERNS
from magicfold.art.drawing.shapes import Drawing, blend, gray
from magicfold.art.drawing.svg import to_png
from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.design import Design, Ground, Motif
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import Layout
from magicfold.names import checked_name, loose, quoted, suggestion, tidy
from magicfold.words import tr
from magicfold.words.messages import named

MAX_COLORS = len(PATTERNS)
# Shades that print well. A design with no colors named takes the first ones.
PALETTE = {
    "red": COLORS["red"],
    "blue": COLORS["blue"],
    "yellow": COLORS["yellow"],
    "purple": COLORS["purple"],
    "green": "#23894a",
    "pink": "#f6a3c8",
    "orange": "#f07f22",
    "gray": "#8a909a",
    "teal": "#17b0b0",
    "brown": "#74482a",
    "white": "#f4f1e8",
    "black": "#26242b",
}
_PICTURE_SIDE = 192  # as enrollment cuts them
_MOTIF_BYTES = 1_200_000  # for all of them; the rest of a carpet file holds the cells' pictures
_QUALITIES = (88, 75, 55, 30, 5)
_SAME_COLOR = 45  # the distance in RGB under which two grounds are told apart only by pattern


def grounds_for(colors: Sequence[str]) -> tuple[Ground, ...]:
    """A tint and a pattern for each color: a name, `#rrggbb`, or both as in `sea=#1188cc`."""
    if len(colors) > MAX_COLORS:
        message = tr(
            "A design has at most {max_colors} colors, one for each pattern, not {number}.",
            max_colors=MAX_COLORS,
            number=len(colors),
        )
        raise LimitError(message, code="too_many_colors")
    tints = [named_tint(color) for color in colors]
    refuse_repeats([name for name, _ in tints], tr("colors"))
    taken = {OWN_PATTERNS.get(name) for name, _ in tints}
    # New patterns come first: ours are kept for the colors that players know them by.
    free = [name for name in PATTERNS if name not in taken]
    free.sort(key=lambda name: name in OWN_PATTERNS.values())
    return tuple(Ground(name, tint, OWN_PATTERNS.get(name) or free.pop(0)) for name, tint in tints)


def close_colors(grounds: Sequence[Ground]) -> list[str]:
    """A warning for each two colors that people would take for one."""
    return [
        tr(
            "The colors {color} and {other} look much alike, though their patterns differ.",
            color=named(a.color, None),
            other=named(b.color, None),
        )
        for a, b in combinations(grounds, 2)
        if math.dist(ImageColor.getrgb(a.tint), ImageColor.getrgb(b.tint)) < _SAME_COLOR
    ]


def refuse_repeats(names: Sequence[str], kind: str) -> None:
    keys = [loose(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            message = tr(
                "Two {kind} are named {name}. Give each a name of its own.",
                kind=kind,
                name=quoted(name),
            )
            raise MagicfoldError(message, code="bad_name")


def picture_motif(symbol: str, sticker: Image.Image, *, among: int) -> Motif:
    """The sticker, in its share of a carpet file that holds `among` of them."""
    for quality in _QUALITIES:
        sticker.save(webp := io.BytesIO(), "WEBP", quality=quality, method=2)
        if webp.tell() <= _MOTIF_BYTES // among:
            return Motif(symbol, webp=webp.getvalue())
    raise LimitError(
        tr(
            "The picture of {symbol} has too much fine detail to share a carpet file with "
            "{among} others. Use a plainer one.",
            symbol=quoted(symbol),
            among=among - 1,
        ),
        code="picture_too_complex",
    )


def designed_carpet(name: str, layout: Layout, design: Design) -> Carpet:
    """The carpet, with the picture of each cell that the reader needs."""
    art = CellArt(layout, design=design)
    pictures = []
    for cell in range(len(layout.icons)):
        png = to_png(Drawing(SIDE, SIDE, (art.cell(cell),)), width=_PICTURE_SIDE)
        pictures.append(
            CellPicture(cell, 0, np.asarray(Image.open(io.BytesIO(png)).convert("RGB")))
        )
    return Carpet(name, layout, tuple(pictures), design=design)


def color_list(colors: Sequence[str] | str) -> list[str]:
    """Colors as people type them, one by one. "none" is no color."""
    typed = [colors] if isinstance(colors, str) else colors
    names = [name.strip() for text in typed for name in re.split("[,;]", text) if name.strip()]
    return [] if [tidy(name) for name in names] == ["none"] else names


def named_tint(typed: str) -> tuple[str, str]:
    """A color's name, and its shade as "#rrggbb"."""
    name, _, shade = (part.strip() for part in tidy(typed).partition("="))
    if name.startswith("#"):  # A shade alone is its own name, once it is spelled in full.
        name, shade = "", shade or name
    else:
        name = checked_name(name.replace(" ", "-"), "color")
    shade = loose(shade or name).replace(" ", "")
    if shade in PALETTE:
        return name or PALETTE[shade], PALETTE[shade]
    try:
        tint = "#" + bytes(ImageColor.getrgb(shade)[:3]).hex()
    except ValueError:
        raise MagicfoldError(
            tr(
                "{shade} is not a color that magicfold knows.{suggestion} For any other, give "
                "its shade too, as in {example}.",
                shade=quoted(shade),
                suggestion=suggestion(shade, PALETTE),
                example=quoted(f"{name or 'sea'}=#1188cc"),
            ),
            code="unknown_color",
        ) from None
    # The web's named colors are a screen's purest, which no printer reaches.
    return name or tint, tint if shade.startswith("#") else blend(tint, gray(tint), 0.12)
