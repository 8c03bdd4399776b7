"""The pictures of a carpet's cells and of a card's entries, each in a square of 100 units."""

import io
from functools import lru_cache

from magicfold.art.artwork.grounds import COLORS, plain_ground
from magicfold.art.artwork.palette import GOLD, INK, IVORY, WHITE
from magicfold.art.artwork.patterns import OWN_PATTERNS, PATTERNS, pale_ground, patterned_ground
from magicfold.art.artwork.symbols import SYMBOLS
from magicfold.art.drawing.shapes import (
    Bitmap,
    Group,
    Part,
    Shape,
    Text,
    blend,
    circle,
    gray,
    grayed,
    group,
    place,
    rect,
    star,
)
from magicfold.art.drawing.svg import grayscale_file
from magicfold.box.carpet import Carpet
from magicfold.box.design import Design, Ground, Motif
from magicfold.card import Entry
from magicfold.errors import StorageError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.words import tr

SIDE = 100
MOTIF_SIDE = 80  # a picture's square, in the middle of its cell
MOTIF_PIXELS = 768  # 300 dpi on the largest cell, of 80 mm
_SCREEN_PIXELS = 256
_NO_COLOR = "#ececec"
_LINEN = "#8fb8c9"  # behind symbols that have no color
_SPARE_COLORS = ("#2e9e5b", "#f07f22", "#ec6fa8", "#17a2a8", "#8a5a35", "#66748a", "#a3b81f")


class CellArt:
    """Vector art for our own carpet and for a designed one, and its own photos for an enrolled one.

    A bare layout borrows our art for the names that it shares with it, and spells out the others.
    `sharp` pictures are for print; the others are small enough to send to a phone.
    """

    def __init__(
        self, carpet: Carpet | Layout, *, sharp: bool = False, design: Design | None = None
    ) -> None:
        self.layout = carpet.layout if isinstance(carpet, Carpet) else carpet
        self.enrolled = None
        if isinstance(carpet, Carpet):
            design = carpet.design
            self.enrolled = None if carpet.is_own or design else carpet
        self._sharp = sharp
        design = design or _borrowed(self.layout)
        self._grounds = {g.color: g for g in design.grounds if g.pattern in PATTERNS}
        self._motifs = {m.symbol: m for m in design.motifs if m.webp or m.ours in SYMBOLS}
        self._entries: dict[Entry, Group] = {}
        self._cells: dict[tuple[int, bool], Group] = {}
        self._symbols: dict[tuple[str, bool], Part] = {}

    def cell(self, number: int, *, pale: bool = False) -> Group:
        """The cell as it lies on the flat carpet.

        A `pale` one has a white ground, on which a small symbol still shows in gray.
        """
        if (number, pale) not in self._cells:
            icon = self.layout.icons[number]
            if pale:
                self._cells[number, pale] = self._pale(Entry(icon.color, icon.symbol))
            elif self.enrolled:
                self._cells[number, pale] = self._photo(self.enrolled, number)
            else:
                self._cells[number, pale] = self.entry(Entry(icon.color, icon.symbol))
        return self._cells[number, pale]

    def entry(self, entry: Entry, *, pale: bool = False) -> Group:
        """An icon's cell, a color's swatch, a symbol's gray cut-out, or a question mark."""
        if pale and not entry.is_wild:
            return self._pale(entry)
        if entry not in self._entries:
            self._entries[entry] = self._draw(entry)
        return self._entries[entry]

    def disc(self, entry: Entry) -> Group:
        """As `entry`, for the circle inside the square: no border shows, and no symbol is cut."""
        if entry.is_wild or (self.enrolled and entry.icon in self.layout.icons):
            return self.entry(entry)
        parts = [place(self._ground(entry.color), -6, -6, 1.12)]
        if entry.symbol:
            symbol = self._symbol(entry.symbol, colored=entry.color is not None)
            parts.append(place(symbol, 2, 1, 0.96))
        if entry.color and entry.color not in self._grounds and not self.enrolled:
            parts.append(place(name_tag(entry.color), 0, -9))
        return group(*parts)

    def emblem(self) -> Part:
        """What stands for the whole carpet: its first symbol."""
        if self.enrolled:
            rim = circle(50, 50, SIDE / 2)
            return group(group(self.cell(0), clip=rim), Shape(rim, stroke=GOLD, width=2.5))
        return self._symbol(next(iter(self._motifs), self.layout.symbols[0]), colored=True)

    @property
    def patterned_colors(self) -> list[str]:
        """The colors that a pattern names on a printer with no color."""
        return [] if self.enrolled else [c for c in self.layout.colors if c in self._grounds]

    def is_lettered(self, number: int, *, pale: bool = False) -> bool:
        """Whether the cell's picture spells out a name, and so must not be mirrored."""
        icon = self.layout.icons[number]
        if self.enrolled:
            return pale and bool(icon.color)
        return icon.symbol not in self._motifs or icon.color not in ("", *self._grounds)

    def tint(self, color: str) -> str:
        """The color of that name on this carpet, as "#rrggbb"."""
        if self.enrolled:
            from magicfold.art.artwork.cutout import ground_color

            icons = [icon for icon in set(self.layout.icons) if icon.color == color]
            return ground_color([self.enrolled.picture(icon).image_rgb for icon in icons])
        from PIL.ImageColor import colormap, getrgb

        if color in self._grounds:
            return self._grounds[color].tint
        if (known := color.replace(" ", "").replace("-", "")) in colormap:
            return blend("#" + bytes(getrgb(known)).hex(), "#808080", 0.15)
        return _SPARE_COLORS[self.layout.colors.index(color) % len(_SPARE_COLORS)]

    def _draw(self, entry: Entry) -> Group:
        # A typed card may pair a color and a symbol that no cell has.
        if self.enrolled and entry.icon and entry.icon in self.layout.icons:
            return self._photo(self.enrolled, entry.icon)
        parts: list[Part] = [self._ground(entry.color)]
        if entry.symbol:
            parts.append(self._symbol(entry.symbol, colored=entry.color is not None))
        if entry.color and entry.color not in self._grounds and not self.enrolled:
            parts.append(name_tag(entry.color))
        if entry.is_wild:
            parts.append(Shape(star(50, 50, 41, 31, 8), WHITE, gray(INK), 2))
            parts.append(Text("?", 50, 70, 58, gray(INK), "title", "center"))
        return group(*parts, shared=True)

    def _pale(self, entry: Entry) -> Group:
        ground = None if self.enrolled else self._grounds.get(entry.color or "")
        parts: list[Part] = [
            pale_ground(ground.pattern) if ground else Shape(rect(0, 0, SIDE, SIDE), WHITE),
            *([self._symbol(entry.symbol, colored=True)] if entry.symbol else []),
            Shape(rect(0, 0, SIDE, SIDE), stroke=INK, width=2),
        ]
        if entry.color and not ground:
            parts.append(place(name_tag(entry.color), -30, -56, 1.6))
        return group(*parts, shared=True)

    def _photo(self, carpet: Carpet, cell: int | Icon) -> Group:
        picture = carpet.picture(cell)
        if self._sharp:
            picture = next((one for one in carpet.prints if one.cell == picture.cell), picture)
        _ = picture.image_rgb  # refuses a damaged picture before it is passed on unopened
        return group(Bitmap(picture.jpeg, SIDE), shared=True)

    def _ground(self, color: str | None) -> Part:
        if color is None:
            return Shape(rect(0, 0, SIDE, SIDE), _NO_COLOR)
        if self.enrolled:
            return Shape(rect(0, 0, SIDE, SIDE), self.tint(color))
        if ground := self._grounds.get(color):
            return patterned_ground(ground.tint, ground.pattern)
        return plain_ground(self.tint(color) if color else _LINEN)

    def _symbol(self, symbol: str, *, colored: bool) -> Part:
        if (symbol, colored) not in self._symbols:
            self._symbols[symbol, colored] = self._draw_symbol(symbol, colored=colored)
        return self._symbols[symbol, colored]

    def _draw_symbol(self, symbol: str, *, colored: bool) -> Part:
        if self.enrolled:
            from magicfold.art.artwork.cutout import gray_cutout

            icons = sorted(icon for icon in set(self.layout.icons) if icon.symbol == symbol)
            pictures = [self.enrolled.picture(icon).image_rgb for icon in icons]
            return group(Bitmap(gray_cutout(pictures), SIDE), shared=True)
        motif = self._motifs.get(symbol)
        if motif and motif.webp:
            png = _png(motif, MOTIF_PIXELS if self._sharp else _SCREEN_PIXELS)
            bitmap = Bitmap(png if colored else grayscale_file(png), MOTIF_SIDE)
            margin = (SIDE - MOTIF_SIDE) / 2
            return group(place(bitmap, margin, margin), shared=True)
        art = SYMBOLS[motif.ours] if motif else _medallion(symbol)
        return art if colored else grayed(art)


@lru_cache(maxsize=8)
def cell_art(carpet: Carpet | Layout, *, sharp: bool = False) -> CellArt:
    """Kept between calls, since a cut-out takes a moment to make."""
    return CellArt(carpet, sharp=sharp)


def name_tag(name: str) -> Group:
    """A small label at the foot of a cell."""
    return group(
        Shape(rect(22, 82, 56, 15, 7.5), WHITE, INK, 0.6),
        Text(name, 50, 93.3, 11, INK, "bold", "center", 48),
    )


def _borrowed(layout: Layout) -> Design:
    return Design(
        tuple(Ground(name, COLORS[name], OWN_PATTERNS[name]) for name in COLORS),
        tuple(Motif(name, ours=name) for name in layout.symbols if name in SYMBOLS),
    )


def _png(motif: Motif, side: int) -> bytes:
    """PDF holds no WebP."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(motif.webp), formats=["WEBP"])
        if image.size != (MOTIF_PIXELS, MOTIF_PIXELS):
            raise OSError("not a motif's size")
        fitted = image.convert("RGBA").resize((side, side), Image.Resampling.LANCZOS)
    except (OSError, ValueError, EOFError, Image.DecompressionBombError):
        raise StorageError(
            tr(
                'The carpet\'s picture of "{symbol}" is damaged. Copy the carpet again.',
                symbol=motif.symbol,
            ),
            code="damaged_carpet",
        ) from None
    fitted.save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _medallion(name: str) -> Group:
    words = name.replace("-", " ").split(maxsplit=2)
    first = 55.5 - 8.5 * (len(words) - 1)
    return group(
        Shape(circle(50, 50, 36), IVORY, INK, 2),
        *(
            Text(word, 50, first + 17 * number, 17, INK, "title", "center", 58)
            for number, word in enumerate(words)
        ),
    )
