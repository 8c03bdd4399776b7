"""Design a carpet from pictures and colors. It prints, and is judged, with no enrollment."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from magicfold.abandoning import stop_if_abandoned
from magicfold.art.artwork.designing import (
    PALETTE,
    close_colors,
    color_list,
    designed_carpet,
    grounds_for,
    picture_motif,
    refuse_repeats,
)
from magicfold.art.artwork.symbols import SYMBOLS
from magicfold.box.carpet import Carpet
from magicfold.box.design import Design, Motif
from magicfold.errors import LimitError, MagicfoldError
from magicfold.files.layout_file import MAX_SIDE
from magicfold.layout import Layout
from magicfold.names import checked_lone_symbol, checked_name, loose, quoted, tidy
from magicfold.solver.arranging import arrange, check_supply
from magicfold.solver.folding.geometry import Shape
from magicfold.vision.identify.lookalikes import lookalikes
from magicfold.vision.photo.decode import Photo
from magicfold.vision.photo.symbol_file import open_symbol
from magicfold.words import joined, sentences, tr

PathLike = str | os.PathLike[str]

MIN_SIDE = 2
_SIZE = re.compile(r"(\d{1,9})(?:\s*(?:[x×*,]|by)\s*(\d{1,9}))?")
_LEAST_PIXELS = 16
_COARSE_PIXELS = 200  # about 130 dpi on an A4 sheet of 4×4 cells


@dataclass(frozen=True)
class DesignedCarpet:
    """A new carpet, and what its designer should know about it."""

    carpet: Carpet
    warnings: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        layout = [[str(icon) for icon in row] for row in self.carpet.layout.front]
        return {"name": self.carpet.name, "layout": layout, "warnings": list(self.warnings)}

    def _repr_svg_(self) -> str:
        return self.carpet._repr_svg_()


def design_carpet(
    pictures: Sequence[PathLike] | Mapping[str, Photo] = (),
    *,
    colors: Sequence[str] | str | None = None,
    size: str | int | tuple[int, int] | None = None,
    seed: int = 0,
    layout: Layout | PathLike | None = None,
    name: str = "carpet",
) -> DesignedCarpet:
    """Make a carpet of `size` rows by columns, 4x4 if left out, on which every cell differs.

    `pictures` are PNG, JPEG or SVG files, each named after its symbol, or the names of our own
    symbols; or a mapping from names to pictures. Left out, our own symbols serve. `colors` are
    names, `#rrggbb` or `name=#rrggbb`; "none" gives symbols alone. A seed always gives one layout.

    A `layout`, or a layout file, places the icons by hand, and may repeat them. Its symbols need
    `pictures` only where they are not ours, and its colors need `colors` only to have a shade.
    """
    if isinstance(pictures, Mapping):
        named: list[tuple[str, Photo | None]] = list(pictures.items())
    else:
        paths = [pictures] if isinstance(pictures, str | os.PathLike) else pictures
        named = [_named(path) for path in paths]
    if not isinstance(layout, Layout | None):
        layout = Layout.load(layout)
    return design_named(named, colors=colors, size=size, seed=seed, layout=layout, name=name)


def design_named(
    pictures: Sequence[tuple[str, Photo | None]],
    *,
    colors: Sequence[str] | str | None,
    size: str | int | tuple[int, int] | None,
    seed: int,
    layout: Layout | None = None,
    name: str,
) -> DesignedCarpet:
    """As `design_carpet`, for pairs of a symbol's name and its picture: None for our own."""
    shape = _shape(size or ((layout.rows, layout.columns) if layout else "4x4"))
    warnings: list[str] = []
    if layout:
        _check_size(layout, shape)
        pictures, colors, warnings = _for_layout(layout, pictures, color_list(colors or ()))
    grounds = grounds_for(list(PALETTE)[: max(shape)] if colors is None else color_list(colors))
    if not pictures:
        needed = max(-(-shape[0] * shape[1] // max(len(grounds), 1)), min(shape))
        pictures = [(own, None) for own in list(SYMBOLS)[:needed]]
    if not layout:
        check_supply(shape, len(grounds), len(pictures))
    symbols = [
        checked_name(symbol, "symbol") if grounds else checked_lone_symbol(symbol)
        for symbol, _ in pictures
    ]
    refuse_repeats(symbols, tr("pictures"))
    warnings += close_colors(grounds)
    motifs = []
    for symbol, (_, picture) in zip(symbols, pictures, strict=True):
        stop_if_abandoned()
        motif, remarks = _motif(symbol, picture, among=len(pictures))
        motifs.append(motif)
        warnings += remarks
    layout = layout or arrange(shape, [ground.color for ground in grounds], symbols, seed=seed)
    carpet = designed_carpet(name, layout, Design(grounds, tuple(motifs)))
    warnings += [
        tr(
            "The camera may confuse {a} with {b}, and will then ask for a retake. Use a "
            "picture of another shape for one of them.",
            a=quoted(a),
            b=quoted(b),
        )
        for a, b in lookalikes(carpet)
    ]
    return DesignedCarpet(carpet, tuple(warnings))


def _check_size(layout: Layout, shape: Shape) -> None:
    if shape != (layout.rows, layout.columns):
        message = tr(
            "The layout is {rows}×{columns}. Leave the size out.",
            rows=layout.rows,
            columns=layout.columns,
        )
        raise MagicfoldError(message, code="bad_size")


def _for_layout(
    layout: Layout, pictures: Sequence[tuple[str, Photo | None]], colors: Sequence[str]
) -> tuple[list[tuple[str, Photo | None]], list[str], list[str]]:
    """A picture for each symbol and a shade for each color, and warnings of those left over."""
    refuse_repeats([symbol for symbol, _ in pictures], "pictures")
    grounds = grounds_for(colors)
    drawn = {loose(symbol): (symbol, picture) for symbol, picture in pictures}
    shades = {loose(ground.color): (ground.color, ground.tint) for ground in grounds}
    # The first picture is the one on the cards' backs.
    order = list(drawn)
    symbols = sorted(
        layout.symbols, key=lambda symbol: [*order, loose(symbol)].index(loose(symbol))
    )
    named = [(symbol, drawn.pop(loose(symbol), ("", None))[1]) for symbol in symbols]
    tinted = [f"{color}={shades.pop(loose(color), ('', color))[1]}" for color in layout.colors]
    unused = (name for name, _ in (*drawn.values(), *shades.values()))
    return (
        named,
        tinted,
        [tr("The layout does not use {name}.", name=quoted(name)) for name in unused],
    )


def _named(path: object) -> tuple[str, PathLike | None]:
    if not isinstance(path, str | os.PathLike):
        message = tr(
            'A picture that is not a file needs a name: give a mapping, as in {"cat": data}.'
        )
        raise MagicfoldError(message, code="bad_name")
    is_bare_word = isinstance(path, str) and path.isalpha() and not os.path.isfile(path)  # noqa: PTH113
    return Path(path).stem, None if is_bare_word else path


def _motif(symbol: str, picture: Photo | None, *, among: int) -> tuple[Motif, list[str]]:
    if picture is None:
        if symbol in SYMBOLS:
            return Motif(symbol, ours=symbol), []
        raise MagicfoldError(
            tr(
                "{symbol} is neither a picture's file nor one of our symbols, which are {symbols}.",
                symbol=quoted(symbol),
                symbols=joined(SYMBOLS),
            ),
            code="unknown_symbol",
        )
    from magicfold.art.artwork.sticker import sticker

    is_file = isinstance(picture, str | os.PathLike)
    label = f'"{picture!s}"' if is_file else tr("The picture of {symbol}", symbol=quoted(symbol))
    image, remarks = open_symbol(picture, label)
    if min(image.size) < _LEAST_PIXELS:
        size = "{}×{}".format(*image.size)
        raise MagicfoldError(
            tr("{label} is too small to print: {size} pixels.", label=label, size=size),
            code="picture_too_small",
        )
    if (cut := sticker(image)) is None:
        advice = sentences(*remarks) if remarks else tr("Use one in which a shape stands out.")
        message = sentences(tr("{label} is blank.", label=label), advice)
        raise MagicfoldError(message, code="blank_picture")
    if cut.source_pixels < _COARSE_PIXELS:
        remarks.append(
            tr(
                "{label} is only {source_pixels} pixels across, and will print blurred.",
                label=label,
                source_pixels=cut.source_pixels,
            )
        )
    return picture_motif(symbol, cut.image, among=among), remarks


def _shape(size: str | int | tuple[int, int]) -> Shape:
    typed = "x".join(map(str, size)) if isinstance(size, tuple | list) else tidy(str(size))
    advice = tr(
        "Choose from {min_side}x{min_side} to {max_side}x{max_side}: rows, then columns.",
        min_side=MIN_SIDE,
        max_side=MAX_SIDE,
    )
    if not (sides := _SIZE.fullmatch(typed)):
        raise MagicfoldError(
            sentences(tr("{size} is not a size.", size=quoted(typed)), advice), code="bad_size"
        )
    shape = int(sides[1]), int(sides[2] or sides[1])
    if max(shape) > MAX_SIDE:
        raise LimitError(
            sentences(tr("{size} is too large.", size=quoted(typed)), advice),
            code="layout_too_large",
        )
    if min(shape) < MIN_SIDE:
        raise MagicfoldError(
            sentences(tr("{size} is too small to fold.", size=quoted(typed)), advice),
            code="bad_size",
        )
    return shape
