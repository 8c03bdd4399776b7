"""Real pixels for scenes: tables, the shading of wrinkled cloth, and hands.

They come from a folder with `surfaces/`, `fabric/`, `clutter/` and `hands/`, in which a file is
named for its source and then numbered, and a hand has a mask, `NAME-mask.png`.
"""

from functools import cache
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from magicfold.datasets.render.props import skin_color, sprite_of
from magicfold.datasets.render.textures import soften
from magicfold.models.pixels import Array, turned

# Shares of each source's files. Neighbouring files often show one table, so they stay together.
_SPLITS = {"train": (0, 0.7), "calibration": (0.7, 0.85), "test": (0.85, 1)}
HAND_FINGERS = 14  # finger widths across a hand's photo


@cache
def _read(path: Path) -> Array:
    image = cv2.imread(str(path))
    if image is None:
        raise ValueError(f"{path} is missing, or is not a picture.")
    return cv2.cvtColor(image, cv2.COLOR_BGR2RGB)


def _crop(rng: Generator, paths: list[Path], least: float) -> Array:
    """A float32 square of one of the photos, at least this share of its short side, in any turn."""
    image = _read(paths[rng.integers(len(paths))])
    side = int(min(image.shape[:2]) * rng.uniform(least, 1))
    top, left = (rng.integers(length - side + 1) for length in image.shape[:2])
    square = image[top : top + side, left : left + side]
    return turned(square, int(rng.integers(8))).astype(np.float32)


class RealPixels:
    """One split's photos. With no folder there are none, and everything is drawn."""

    def __init__(self, folder: Path | None = None, split: str = "train") -> None:
        def own(*patterns: str) -> list[Path]:
            found = (
                sorted(path for each in patterns for path in folder.glob(each)) if folder else []
            )
            sources = [list(paths) for _, paths in groupby(found, lambda p: p.name.split("-")[0])]
            low, high = _SPLITS[split]
            return [p for s in sources for p in s[round(low * len(s)) : round(high * len(s))]]

        self.surfaces = own("surfaces/*.jpg")
        # Other clutter shows playing cards, which nothing would label.
        self.things = own("fabric/garment-*.jpg", "clutter/clothing-*.jpg")
        self.wrinkles = own("fabric/wrinkle-*.jpg", "fabric/paper-*.jpg")
        self.hands = own("hands/*.jpg")
        if folder and not all((self.surfaces, self.things, self.wrinkles, self.hands)):
            raise ValueError(f"{folder} lacks surfaces, clothes, wrinkles or hands for {split}.")

    def __bool__(self) -> bool:
        return bool(self.surfaces)

    def table(self, rng: Generator) -> Array:
        """A square float32 RGB tile, at times in other colors."""
        bare = rng.random() < 0.55
        tile = _crop(rng, self.surfaces if bare else self.things, 0.6 if bare else 0.35)
        gain = (rng.uniform(70, 190) / (tile.mean() + 1)) ** rng.random()
        mixing = np.diag(gain * np.exp(rng.normal(0, rng.choice([0.04, 0.25]), 3)))
        mixed = cv2.transform(tile, mixing[rng.permutation(3)] if rng.random() < 0.25 else mixing)
        return np.minimum(mixed, 255)

    def shading(self, rng: Generator, height: int, width: int) -> Array:
        """The light and dark of real wrinkles, about 0 and of about unit spread."""
        gray = cv2.resize(_crop(rng, self.wrinkles, 0.4)[..., 1], (width, height))
        relief = gray - soften(gray, max(height, width) / 6)
        shading: Array = np.clip(relief / (relief.std() + 1), -3, 2.5)
        return shading

    def hand(self, rng: Generator) -> tuple[Array, Array]:
        """A sprite that points left, with its arm drawn out; and the place of its foremost tip."""
        path = self.hands[rng.integers(len(self.hands))]
        image, mask = (
            cv2.resize(np.rot90(_read(each)), (128, 128), interpolation=cv2.INTER_AREA)
            for each in (path, path.with_name(f"{path.stem}-mask.png"))
        )
        inside = cv2.erode(mask[..., 0], np.ones((3, 3), np.uint8)) / np.float32(255)
        color = image * (skin_color(rng) / image[inside > 0.5].mean(0)) ** rng.random()
        sprite = sprite_of(color.clip(0, 255), cv2.blur(inside, (2, 2)))[:, :-3]
        tip_x, tip_y = np.argwhere(inside.T > 0.5)[0]
        return np.pad(sprite, ((0, 0), (0, 100), (0, 0)), "edge"), np.array([tip_x, tip_y])
