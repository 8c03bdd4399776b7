"""Writes a folder of labelled photos, from icon sets and tables that training never sees.

    python -m magicfold.datasets.held_out runs test --carpets 250 --textures FOLDER

The folder is in the format that `magicfold evaluate` reads.
"""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np
from rich.progress import track

from magicfold.datasets import icon_sets
from magicfold.datasets.designs.carpets import PLAIN_SHARE, design
from magicfold.datasets.render.real import RealPixels
from magicfold.datasets.scenes.folds import RenderedScene, scene

SEEDS = {"calibration": 1, "test": 12}  # training has 0
PHOTOS_A_CARPET = 20


def _save(path: Path, made: RenderedScene) -> None:
    cv2.imwrite(str(path), made.image_rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 92])


def write(runs: Path, split: str, carpets: int, textures: Path | None) -> None:
    real = RealPixels(textures, split)
    library, folder, lines = icon_sets.load(runs / "icons", split), runs / split, []
    for number in track(range(carpets), "Rendering"):
        rng, name = np.random.default_rng([SEEDS[split], number]), f"{number:04}"
        cloth = design(rng, library, plain=rng.random() < PLAIN_SHARE)
        (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / name / "layout.txt").write_text(str(cloth.layout))
        _save(
            folder / name / "flat.jpg",
            scene(rng, cloth, kind="flat", size=(600, 760), split=split, real=real),
        )
        for index in range(PHOTOS_A_CARPET):
            made = scene(
                rng, cloth, size=(640, 480) if index % 2 else (480, 640), split=split, real=real
            )
            photo = f"{name}/{index:03}.jpg"
            _save(folder / photo, made)
            label = {"photo": photo, "carpet": name, "kind": made.kind, "expect": made.expect}
            face = (
                {"shape": made.face.shape, "icons": sorted(map(str, made.face.icons))}
                if made.face
                else {}
            )
            lines.append(json.dumps(label | face) + "\n")
    (folder / "labels.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Render held-out photos.")
    parser.add_argument("runs", type=Path)
    parser.add_argument("split", choices=SEEDS)
    parser.add_argument("--carpets", type=int, default=250)
    parser.add_argument("--textures", type=Path, help="a folder of real photos")
    options = parser.parse_args()
    write(options.runs, options.split, options.carpets, options.textures)
