"""The stored scenes' faces as the reader measures them, for the weigher to learn from.

    python -m magicfold.models.training.pair_store runs

The measures depend on the identifier, so delete `runs/pairs` after exporting a new one.
"""

import argparse
import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from rich.progress import track

from magicfold.files.storage import write_atomically
from magicfold.icon import Icon
from magicfold.models.loader import CELL_PIXELS, embed
from magicfold.models.pixels import Array
from magicfold.models.training.scene_store import (
    SCENES_A_DESIGN,
    SceneStore,
    StoredScene,
    jittered,
    perhaps_sharpened,
)
from magicfold.vision.identify.gallery import Gallery, embed_turns
from magicfold.vision.identify.pairs import pair_up
from magicfold.vision.photo.pyramid import Pyramid

_LEAST_CELL = 24  # pixels; a smaller cell is not worth naming
_MOST_COVERED = 0.25


class MeasuredFace(NamedTuple):
    """Arrays with a row for each pair."""

    cell: Array
    is_true: Array
    numbers: Array
    swatches: Array


def _cells(rng: Generator, stored: StoredScene, most_jitter: float) -> Array:
    light = np.diag(np.exp(rng.normal(0, 0.015, 3) + rng.normal(0, 0.04)))
    image = perhaps_sharpened(rng, cv2.transform(stored.image_rgb, light))
    photo, jitter = Pyramid(image), rng.uniform(0.005, most_jitter)
    return np.array(
        [photo.straighten(jittered(rng, each, jitter), CELL_PIXELS) for each in stored.corners_xy]
    )


def icons_in(stored: StoredScene) -> list[Icon]:
    return [Icon(f"c{color}", f"s{symbol}") for color, symbol in stored.icons]


def enrolled(rng: Generator, flat: StoredScene) -> Gallery:
    pictures = _cells(rng, flat, 0.02)
    return Gallery.of(icons_in(flat), pictures, *embed_turns(pictures))


def _faces(store: SceneStore, number: int) -> Iterator[MeasuredFace]:
    rng = np.random.default_rng([2, number])
    gallery = enrolled(rng, store.get(number, 0))
    for place in range(1, SCENES_A_DESIGN):
        stored = store.get(number, place)
        clear = stored.covered < _MOST_COVERED
        if stored.cell_pixels >= _LEAST_CELL and clear.any():
            cells = _cells(rng, stored, 0.03)[clear]
            pairs = pair_up(cells, embed(cells), gallery)
            truth = np.array(icons_in(stored), object)[clear][pairs.cell]
            is_true = np.array(gallery.icons, object)[pairs.icon] == truth
            yield MeasuredFace(pairs.cell, is_true, pairs.numbers, pairs.swatches)


def load(folder: Path) -> list[MeasuredFace]:
    faces: list[MeasuredFace] = []
    for path in sorted((folder / "pairs").glob("*.npz")):
        with np.load(path) as file:
            ends = file["sizes"].cumsum()[:-1]
            columns = (np.split(file[name], ends) for name in MeasuredFace._fields)
            faces += map(MeasuredFace, *columns)
    return faces


def measure(folder: Path) -> None:
    store = SceneStore(folder)
    (folder / "pairs").mkdir(exist_ok=True)
    for number in track(store.designs(), "Measuring"):
        path = folder / "pairs" / f"{number}.npz"
        if not path.exists() and (faces := list(_faces(store, number))):
            joined = map(np.concatenate, zip(*faces, strict=True))
            columns = dict(zip(MeasuredFace._fields, joined, strict=True))
            sizes, content = [len(face.cell) for face in faces], io.BytesIO()
            np.savez(content, sizes=sizes, allow_pickle=False, **columns)
            write_atomically(path, content.getvalue())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the stored scenes' faces.")
    parser.add_argument("folder", type=Path)
    cv2.setNumThreads(1)
    measure(parser.parse_args().folder)
