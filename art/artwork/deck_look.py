"""What the cards of one deck have in common: their size, title, colors and back."""

import colorsys
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from magicfold.art.artwork.cell_art import SIDE, CellArt
from magicfold.art.artwork.palette import DEEP_TEAL, NIGHT, PURPLE
from magicfold.art.artwork.symbols import SYMBOLS
from magicfold.art.drawing.shapes import Bitmap, Part, blend, gray, group
from magicfold.own_layout import OWN_LAYOUT

if TYPE_CHECKING:
    from PIL import Image

POKER = (63.5, 88.9)
_LIGHTEST_INK = 96  # of 255: white clouds and gold lines must stand out on it
_LEAST_CHROMA = 40  # of 255, under which a picture's color is a gray
_LEAST_HUE_STEP = 0.07  # of the color wheel, between the inks of the two sets


@dataclass(frozen=True)
class DeckLook:
    """`size` is in millimeters. `border` is the ink of the frame, and each set has one of its own.

    The back bears the `emblem`, a square of 100 units, unless a `cover` fills it. That is a bitmap
    and its width over its height.
    """

    title: str = ""
    border: str = NIGHT
    basic: str = DEEP_TEAL
    advanced: str = PURPLE
    emblem: Part = SYMBOLS["lamp"]
    cover: tuple[Bitmap, float] | None = None
    size: tuple[float, float] = POKER
    codes: bool = True
    name_colors: bool = False

    def inked(self, tints: Sequence[str]) -> "DeckLook":
        """In one to three colors, for the border and the two sets. Light ones are deepened."""
        border, *sets = map(_deepened, tints)
        basic = sets[0] if sets else blend(border, "#ffffff", 0.16)
        advanced = sets[1] if sets[1:] else blend(border, "#000000", 0.25)
        return replace(self, border=border, basic=basic, advanced=advanced)

    def with_back(self, picture: "Image.Image") -> "DeckLook":
        """An RGBA picture gives the colors. With clear parts it is the emblem, else the cover."""
        from PIL import Image, ImageOps

        look = _in_hues_of(self, _main_colors(picture))
        file = io.BytesIO()
        if picture.getchannel("A").histogram()[0]:
            side = min(max(picture.size), 1024)
            ImageOps.pad(picture.crop(picture.getbbox()), (side, side)).save(file, "PNG")
            return replace(look, emblem=group(Bitmap(file.getvalue(), SIDE), shared=True))
        opaque = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
        opaque.convert("RGB").save(file, "JPEG", quality=93, subsampling=0)
        return replace(look, cover=(Bitmap(file.getvalue(), 1), picture.width / picture.height))


def look_of(art: CellArt, title: str = "") -> DeckLook:
    """The look that a carpet gives: its first symbol on the back, and its deepest colors."""
    if art.layout == OWN_LAYOUT and not art.enrolled:
        return DeckLook(title)
    tints = sorted((art.tint(color) for color in art.layout.colors if color), key=gray)
    return _in_hues_of(DeckLook(title, emblem=art.emblem()), tints)


def _in_hues_of(look: DeckLook, tints: Sequence[str]) -> DeckLook:
    """With the first two unlike hues among the tints. Grays are passed over."""
    hues: dict[float, str] = {}
    for tint in tints:
        rgb = bytes.fromhex(tint[1:])
        hue = colorsys.rgb_to_hsv(*rgb)[0]
        is_new = all(abs((hue - other + 0.5) % 1 - 0.5) > _LEAST_HUE_STEP for other in hues)
        if is_new and max(rgb) - min(rgb) > _LEAST_CHROMA:
            hues[hue] = _deepened(tint)
    if not hues:
        return look
    first, *others = hues.values()
    return look.inked([blend(first, "#0c0a18", 0.6), *others[:1], first])


def _main_colors(picture: "Image.Image") -> list[str]:
    """The commonest first."""
    from PIL import Image

    few = picture.resize((64, 64)).quantize(8, Image.Quantize.FASTOCTREE)
    palette = few.getpalette("RGBA") or []
    counts = few.histogram()[: len(palette) // 4]
    ranked = sorted(range(len(counts)), key=counts.__getitem__, reverse=True)
    shades = (palette[4 * n : 4 * n + 4] for n in ranked if counts[n])
    return ["#" + bytes(rgb).hex() for *rgb, alpha in shades if alpha > 127]


def _deepened(tint: str) -> str:
    lightness = int(gray(tint)[1:3], 16)
    return blend(tint, "#000000", 1 - _LIGHTEST_INK / max(lightness, _LIGHTEST_INK))
