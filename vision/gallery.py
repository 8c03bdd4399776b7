"""A carpet's enrolled pictures as the reader compares them, cached by carpet and model."""

import contextlib
import io
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from magicfold.art.carpet import Carpet
from magicfold.errors import MagicfoldError
from magicfold.icon import Icon
from magicfold.models.loader import CELL_PIXELS, embed, model_version
from magicfold.models.pixels import Array, turned
from magicfold.storage import cache_dir, write_atomically
from magicfold.vision.colors import swatches
from magicfold.vision.lineup import templates

_CACHE_VERSION = 1


@dataclass(frozen=True, eq=False)
class Gallery:
    icons: tuple[Icon, ...]  # each different icon once
    icon_of: Array  # for each picture, its place in `icons`
    pictures: Array  # pictures × 48 × 48 × 3
    symbol: Array  # pictures × 8 turns × vector
    color: Array

    @cached_property
    def swatches(self) -> Array:
        return swatches(self.pictures)

    @cached_property
    def templates(self) -> Array:
        return np.array([templates(picture) for picture in self.pictures])

    def similarity(self, symbol: Array, color: Array) -> tuple[Array, Array]:
        """For N cells against each picture at its best turn: by symbol, and by color."""
        by_symbol, by_color = (self.symbol @ symbol.T).T, (self.color @ color.T).T
        turn = (by_symbol + by_color).argmax(1)[:, None]
        return np.take_along_axis(by_symbol, turn, 1)[:, 0], np.take_along_axis(by_color, turn, 1)[
            :, 0
        ]


def shrunk(image_rgb: Array) -> Array:
    return cv2.resize(image_rgb, (CELL_PIXELS, CELL_PIXELS), interpolation=cv2.INTER_AREA)


def embed_turns(pictures: Array) -> tuple[Array, Array]:
    """The symbol and color vectors of 48-pixel pictures, as pictures × 8 turns × vector."""
    vectors = embed(np.array([turned(picture, turn) for picture in pictures for turn in range(8)]))
    return vectors.symbol.reshape(len(pictures), 8, -1), vectors.color.reshape(len(pictures), 8, -1)


def _arrays(carpet: Carpet) -> list[Array]:
    name = f"{carpet.fingerprint}-{model_version()}-{_CACHE_VERSION}.npy"
    path = cache_dir() / "galleries" / name
    with contextlib.suppress(OSError, ValueError, EOFError), path.open("rb") as file:
        return [np.load(file) for _ in range(3)]
    pictures = np.array([shrunk(picture.image_rgb) for picture in carpet.pictures])
    arrays, content = [pictures, *embed_turns(pictures)], io.BytesIO()
    for array in arrays:
        np.save(content, array)
    with contextlib.suppress(MagicfoldError):  # a cache that cannot be written only costs time
        write_atomically(path, content.getvalue(), overwrite=True)
    return arrays


@lru_cache(maxsize=16)
def gallery_of(carpet: Carpet) -> Gallery:
    shown = [carpet.layout.icons[picture.cell] for picture in carpet.pictures]
    icons = tuple(dict.fromkeys(shown))
    return Gallery(icons, np.array([icons.index(icon) for icon in shown]), *_arrays(carpet))
