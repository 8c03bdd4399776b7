"""The pictures of a carpet's cells and of a card's entries, each in a square of 100 units."""

from functools import lru_cache

from magicfold.art.carpet import Carpet
from magicfold.art.drawing import (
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
    rect,
    star,
)
from magicfold.art.grounds import COLORS, GROUNDS, plain_ground
from magicfold.art.palette import INK, IVORY, WHITE
from magicfold.art.symbols import SYMBOLS
from magicfold.card import Entry
from magicfold.icon import Icon
from magicfold.layout import Layout

SIDE = 100
_NO_COLOR = "#ececec"
_SPARE_COLORS = ("#2e9e5b", "#f07f22", "#ec6fa8", "#17a2a8", "#8a5a35", "#66748a", "#a3b81f")


class CellArt:
    """Our vector art for our own carpet, and its own photos for an enrolled one.

    A bare layout borrows our art for the names that it shares with it, and spells out the others.
    """

    def __init__(self, carpet: Carpet | Layout) -> None:
        self.layout = carpet.layout if isinstance(carpet, Carpet) else carpet
        self.enrolled = carpet if isinstance(carpet, Carpet) and not carpet.is_own else None
        self._entries: dict[Entry, Group] = {}
        self._cells: dict[int, Group] = {}

    def cell(self, number: int) -> Group:
        """The cell as it lies on the flat carpet."""
        if self.enrolled is None:
            icon = self.layout.icons[number]
            return self.entry(Entry(icon.color, icon.symbol))
        if number not in self._cells:
            self._cells[number] = self._photo(self.enrolled, number)
        return self._cells[number]

    def entry(self, entry: Entry) -> Group:
        """An icon's cell, a color's swatch, a symbol's gray cut-out, or a question mark."""
        if entry not in self._entries:
            self._entries[entry] = self._draw(entry)
        return self._entries[entry]

    def is_lettered(self, number: int) -> bool:
        """Whether the cell's picture spells out a name, and so must not be mirrored."""
        icon = self.layout.icons[number]
        return not self.enrolled and not (icon.color in COLORS and icon.symbol in SYMBOLS)

    def tint(self, color: str) -> str:
        """The color of that name on this carpet, as "#rrggbb"."""
        if self.enrolled:
            from magicfold.art.cutout import ground_color

            icons = [icon for icon in set(self.layout.icons) if icon.color == color]
            return ground_color([self.enrolled.picture(icon).image_rgb for icon in icons])
        from PIL.ImageColor import colormap, getrgb

        if color in COLORS:
            return COLORS[color]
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
        if entry.color and entry.color not in COLORS and not self.enrolled:
            parts.append(name_tag(entry.color))
        if entry.is_wild:
            parts.append(Shape(star(50, 50, 41, 31, 8), WHITE, gray(INK), 2))
            parts.append(Text("?", 50, 70, 58, gray(INK), "title", "center"))
        return group(*parts, shared=True)

    @staticmethod
    def _photo(carpet: Carpet, cell: int | Icon) -> Group:
        picture = carpet.picture(cell)
        _ = picture.image_rgb  # refuses a damaged picture before it is passed on unopened
        return group(Bitmap(picture.jpeg, SIDE), shared=True)

    def _ground(self, color: str | None) -> Part:
        if color is None:
            return Shape(rect(0, 0, SIDE, SIDE), _NO_COLOR)
        if self.enrolled:
            return Shape(rect(0, 0, SIDE, SIDE), self.tint(color))
        return GROUNDS.get(color) or plain_ground(self.tint(color))

    def _symbol(self, symbol: str, *, colored: bool) -> Part:
        if self.enrolled:
            from magicfold.art.cutout import gray_cutout

            icons = sorted(icon for icon in set(self.layout.icons) if icon.symbol == symbol)
            pictures = [self.enrolled.picture(icon).image_rgb for icon in icons]
            return Bitmap(gray_cutout(pictures), SIDE)
        art = SYMBOLS.get(symbol) or _medallion(symbol)
        return art if colored else grayed(art)


@lru_cache(maxsize=8)
def cell_art(carpet: Carpet | Layout) -> CellArt:
    """Kept between calls, since a cut-out takes a moment to make."""
    return CellArt(carpet)


def name_tag(name: str) -> Group:
    """A small label at the foot of a cell."""
    return group(
        Shape(rect(22, 82, 56, 15, 7.5), WHITE, INK, 0.6),
        Text(name, 50, 93.3, 11, INK, "bold", "center", 48),
    )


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
