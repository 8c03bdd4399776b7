"""A carpet's enrolled pictures as the reader compares them, cached by carpet and model."""

import contextlib
import io
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from magicfold.box.carpet import Carpet
from magicfold.errors import MagicfoldError
from magicfold.files.storage import cache_dir, write_atomically
from magicfold.icon import Icon
from magicfold.models.loader import CELL_PIXELS, embed, model_version
from magicfold.models.measures import tones
from magicfold.models.pixels import Array, turned
from magicfold.vision.identify.colorless import grayed
from magicfold.vision.identify.lineup import templates

_CACHE_VERSION = 2
_LINE = np.abs((np.arange(CELL_PIXELS) + 0.5) / CELL_PIXELS - 0.5)
# The ground, clear of the lines between cells and of most symbols.
_GROUND = (np.maximum(_LINE[:, None], _LINE) < 0.42) & (np.hypot(_LINE[:, None], _LINE) > 0.37)


@dataclass(frozen=True, eq=False)
class Gallery:
    icons: tuple[Icon, ...]  # each different icon once
    icon_of: Array  # for each picture, its place in `icons`
    pictures: Array  # pictures × 48 × 48 × 3
    symbol: Array  # pictures × 8 turns × vector
    color: Array
    grounds: Array  # for each picture, its ground's tones; then those, less its color's usual ones
    templates: Array  # for each picture, as `lineup` takes them

    @classmethod
    def of(cls, shown: list[Icon], pictures: Array, symbol: Array, color: Array) -> "Gallery":
        """`shown` holds the icon in each picture."""
        return cls(*_numbered(shown), pictures, symbol, color, *_measures(shown, pictures))

    @cached_property
    def gray(self) -> "Gallery":
        """The gallery as it would look with no color."""
        pictures = grayed(self.pictures)
        return Gallery.of([self.icons[n] for n in self.icon_of], pictures, *embed_turns(pictures))

    def similarity(self, symbol: Array, color: Array) -> tuple[Array, Array]:
        """For N cells against each picture at its best turn: by symbol, and by color."""
        by_symbol, by_color = (self.symbol @ symbol.T).T, (self.color @ color.T).T
        turn = (by_symbol + by_color).argmax(1)[:, None]
        by_symbol, by_color = (np.take_along_axis(by, turn, 1) for by in (by_symbol, by_color))
        return by_symbol[:, 0], by_color[:, 0]


def _numbered(shown: list[Icon]) -> tuple[tuple[Icon, ...], Array]:
    icons = tuple(dict.fromkeys(shown))
    return icons, np.array([icons.index(icon) for icon in shown])


def _measures(shown: list[Icon], pictures: Array) -> tuple[Array, Array]:
    """A gallery's `grounds` and `templates`."""
    own, colors = tones(grounds(pictures)), np.array([icon.color for icon in shown])
    usual = {color: np.median(own[colors == color], 0) for color in set(colors)}
    ground_tones = np.hstack([own, own - [usual[color] for color in colors]])
    return ground_tones, np.array([templates(picture) for picture in pictures])


def shrunk(image_rgb: Array) -> Array:
    return cv2.resize(image_rgb, (CELL_PIXELS, CELL_PIXELS), interpolation=cv2.INTER_AREA)


def grounds(cells_rgb: Array) -> Array:
    """N × 3: the color behind the symbol of each 48-pixel cell."""
    colors: Array = np.median(cells_rgb[:, _GROUND], axis=1)
    return colors


def embed_turns(pictures: Array) -> tuple[Array, Array]:
    """The symbol and color vectors of 48-pixel pictures, as pictures × 8 turns × vector."""
    vectors = embed(np.array([turned(picture, turn) for picture in pictures for turn in range(8)]))
    return vectors.symbol.reshape(len(pictures), 8, -1), vectors.color.reshape(len(pictures), 8, -1)


def _arrays(carpet: Carpet, shown: list[Icon]) -> list[Array]:
    name = f"{carpet.fingerprint}-{model_version()}-{_CACHE_VERSION}.npy"
    path = cache_dir() / "galleries" / name
    with contextlib.suppress(OSError, ValueError, EOFError), path.open("rb") as file:
        return [np.load(file) for _ in range(5)]
    pictures = np.array([shrunk(picture.image_rgb) for picture in carpet.pictures])
    arrays = [pictures, *embed_turns(pictures), *_measures(shown, pictures)]
    content = io.BytesIO()
    for array in arrays:
        np.save(content, array)
    with contextlib.suppress(MagicfoldError):  # a cache that cannot be written only costs time
        write_atomically(path, content.getvalue(), overwrite=True)
    return arrays


@lru_cache(maxsize=16)
def gallery_of(carpet: Carpet) -> Gallery:
    shown = [carpet.layout.icons[picture.cell] for picture in carpet.pictures]
    return Gallery(*_numbered(shown), *_arrays(carpet, shown))
