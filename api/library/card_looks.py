"""What a designer says of printed cards, read into their look: size, title, colors and back."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from magicfold.art.artwork.deck_look import POKER, DeckLook
from magicfold.errors import MagicfoldError
from magicfold.names import is_plain, quoted, single_spaced, tidy
from magicfold.words import listed, tr

if TYPE_CHECKING:
    from magicfold.vision.photo.decode import Photo

Size = str | tuple[float, float]

SIZES = {
    "poker": POKER,
    "bridge": (57.2, 88.9),
    "mini": (44.0, 67.0),
    "tarot": (70.0, 120.0),
    "square": (70.0, 70.0),
}
SIDE_MM = (25, 300)
MOST_BLEED = 15
MAX_TITLE = 64
_MOST_ASPECT = 2.5
_MOST_INKS = 3
_LEAST_PIXELS = 16
_COARSE_DPI = 120
_NUMBER = r"(\d{1,6}(?:[.,]\d{1,6})?) ?(?:mm)?"
_SIZE = re.compile(rf"{_NUMBER} ?(?:[x×*]|by) ?{_NUMBER}")


def styled(
    look: DeckLook,
    *,
    size: Size | None,
    title: str | None,
    colors: Sequence[str] | str | None,
    back: "Photo | None",
) -> tuple[DeckLook, list[str]]:
    """The look with what was given in place of its own, and what the designer should know."""
    notes: list[str] = []
    if size is not None:
        look = replace(look, size=_size(size))
    if title is not None:
        if len(title := single_spaced(title)) > MAX_TITLE or not is_plain(title):
            message = tr(
                "A title is plain text of at most {max_title} characters.", max_title=MAX_TITLE
            )
            raise MagicfoldError(message, code="bad_title")
        look = replace(look, title=title)
    if back is not None:
        look, notes = _with_back(look, back)
    return (look if colors is None else look.inked(_tints(colors))), notes


def checked_bleed(bleed: float) -> float:
    if not 0 <= bleed <= MOST_BLEED:
        message = tr(
            "The bleed is 0 to {most_bleed} mm, not {bleed:g}.", most_bleed=MOST_BLEED, bleed=bleed
        )
        raise MagicfoldError(message, code="bad_bleed")
    return bleed


def _size(size: Size) -> tuple[float, float]:
    typed = tidy(size if isinstance(size, str) else "x".join(f"{side:g}" for side in size))
    if typed in SIZES:
        return SIZES[typed]
    if not (sides := _SIZE.fullmatch(typed)):
        raise MagicfoldError(
            tr(
                "{typed} is not a card's size. Give its width and height in millimeters, as in "
                "63x88, or {sizes}.",
                typed=quoted(typed),
                sizes=listed(SIZES, "or"),
            ),
            code="bad_size",
        )
    width, height = (float(side.replace(",", ".")) for side in sides.groups())
    short, long = sorted((width, height))
    if short < SIDE_MM[0] or long > min(SIDE_MM[1], _MOST_ASPECT * short):
        raise MagicfoldError(
            tr(
                "The size {typed} will not do. A card's sides are {least} to {most} mm, "
                "and the longer is at most {most_aspect:g} times the shorter.",
                typed=quoted(typed),
                least=SIDE_MM[0],
                most=SIDE_MM[1],
                most_aspect=_MOST_ASPECT,
            ),
            code="bad_size",
        )
    return width, height


def _tints(colors: Sequence[str] | str) -> list[str]:
    from magicfold.art.artwork.designing import color_list, named_tint

    names = color_list(colors)
    if not 1 <= len(names) <= _MOST_INKS:
        message = tr("Give one to three colors: for the border, the basic and the advanced cards.")
        raise MagicfoldError(message, code="bad_colors")
    return [named_tint(name)[1] for name in names]


def _with_back(look: DeckLook, back: "Photo") -> tuple[DeckLook, list[str]]:
    from magicfold.vision.photo.symbol_file import open_symbol

    label = f'"{back!s}"' if isinstance(back, str | os.PathLike) else tr("The back's picture")
    picture, had_links = open_symbol(back, label)
    if min(picture.size) < _LEAST_PIXELS:
        message = tr(
            "{label} is too small to print: {width}×{height} pixels.",
            label=label,
            width=picture.width,
            height=picture.height,
        )
        raise MagicfoldError(message, code="picture_too_small")
    if picture.getbbox() is None:
        raise MagicfoldError(
            tr("{label} is blank. Choose another.", label=label), code="blank_picture"
        )
    look = look.with_back(picture)
    notes: list[str] = (
        [tr("{label} links to other files, which were left out.", label=label)] if had_links else []
    )
    across = min(pixels / mm for pixels, mm in zip(picture.size, look.size, strict=True))
    if 25.4 * across * (1 if look.cover else 2) < _COARSE_DPI:
        notes.append(
            tr(
                "{label} is only {width} pixels across, and will print blurred.",
                label=label,
                width=picture.width,
            )
        )
    return look, notes
