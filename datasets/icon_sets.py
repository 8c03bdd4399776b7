"""Openly licensed icon sets, fetched with npm and drawn once into a folder.

    python -m magicfold.datasets.icon_sets runs/icons

Each set belongs to one split, so thresholds and figures come from art that no net has seen.
The model card credits them.
"""

import json
import re
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import resvg_py
from rich.progress import track

from magicfold.models.pixels import Array

ICON_PIXELS = 64
MOST_ICONS_A_SET = 1500


@dataclass(frozen=True)
class IconSet:
    name: str
    version: str
    split: str
    colored: bool


ICON_SETS = (
    IconSet("twemoji", "1.2.5", "train", colored=True),
    IconSet("fxemoji", "1.2.2", "train", colored=True),
    IconSet("emojione", "1.2.3", "train", colored=True),
    IconSet("streamline-emojis", "1.2.4", "train", colored=True),
    IconSet("emojione-monotone", "1.2.1", "train", colored=False),
    IconSet("healthicons", "1.2.13", "train", colored=False),
    IconSet("mdi", "1.2.3", "train", colored=False),
    IconSet("fa6-solid", "1.2.4", "train", colored=False),
    IconSet("openmoji", "1.2.29", "calibration", colored=True),
    IconSet("ph", "1.2.2", "calibration", colored=False),
    IconSet("emojione-v1", "1.2.3", "test", colored=True),
    IconSet("bxs", "1.2.2", "test", colored=False),
)

# Families of near twins, which no game would put side by side, and hairline styles.
_TWINS = re.compile(
    r"skin-tone|flag|face|clock|thirty|keycap|button|family|couple|kiss|^(wo)?man|^person|"
    r"regional|arrow|square|japanese|-(thin|light|duotone|off|24px|negative)$"
)


def _draw(body: str, box: str) -> Array | None:
    """An icon as RGBA, or None where it is blank or the renderer refuses it."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" color="white">{body}</svg>'
    try:
        png = resvg_py.svg_to_bytes(svg_string=svg, width=ICON_PIXELS, skip_system_fonts=True)
    except ValueError:
        return None
    image = cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_UNCHANGED)
    if image is None or not 0.12 < image[..., 3].mean() / 255 < 0.85:
        return None
    return cv2.cvtColor(cv2.resize(image, (ICON_PIXELS, ICON_PIXELS)), cv2.COLOR_BGRA2RGBA)


def fetch(icon_set: IconSet, folder: Path) -> None:
    archive = folder / f"iconify-json-{icon_set.name}-{icon_set.version}.tgz"
    if not archive.exists():
        package = f"@iconify-json/{icon_set.name}@{icon_set.version}"
        subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True)
    with tarfile.open(archive) as files:
        listing = files.extractfile("package/icons.json")
        assert listing is not None
        catalog = json.load(listing)
    names = [name for name in sorted(catalog["icons"]) if not _TWINS.search(name)]
    pictures = []
    for index in np.random.default_rng(0).permutation(len(names))[:MOST_ICONS_A_SET]:
        icon = {"left": 0, "top": 0, "width": 16, "height": 16} | catalog
        icon |= catalog["icons"][names[index]]
        side = max(icon["width"], icon["height"])
        left = icon["left"] + (icon["width"] - side) / 2
        top = icon["top"] + (icon["height"] - side) / 2
        if (picture := _draw(icon["body"], f"{left} {top} {side} {side}")) is not None:
            pictures.append(picture)
    np.save(folder / f"{icon_set.name}.npy", np.stack(pictures))


def load(folder: Path, split: str) -> list[tuple[IconSet, Array]]:
    """The sets of one split, each with its N × 64 × 64 RGBA pictures."""
    own = [icon_set for icon_set in ICON_SETS if icon_set.split == split]
    return [(each, np.load(folder / f"{each.name}.npy", mmap_mode="r")) for each in own]


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    for wanted in track(ICON_SETS, description="Drawing icons"):
        fetch(wanted, target)
