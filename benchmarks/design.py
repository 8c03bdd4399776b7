"""How long `magicfold carpet design` takes for a 4×4 carpet, from start to exit, with no cache.

Usage: python benchmarks/design.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

RUNS = 3
PHOTO_SIZE = (4000, 3000)


def drawing(path: Path, seed: int) -> str:
    """A 12-megapixel JPEG of a crayon scribble on unevenly lit paper."""
    random = np.random.default_rng(seed)
    sheet = Image.new("RGB", PHOTO_SIZE, "white")
    for _ in range(3):
        corners = [tuple(point) for point in random.integers(600, 2600, (5, 2)).tolist()]
        ImageDraw.Draw(sheet).polygon(corners, tuple(random.integers(0, 200, 3).tolist()))
    light = np.linspace(0.9, 0.65, PHOTO_SIZE[0], dtype=np.float32)[:, None]
    grain = random.integers(0, 6, PHOTO_SIZE[::-1], np.uint8)[..., None]
    Image.fromarray((np.asarray(sheet) * light).astype(np.uint8) + grain).save(path, quality=90)
    return str(path)


def seconds(arguments: list[str], folder: Path) -> tuple[float, float]:
    """Wall and CPU time of one run."""
    program = "from magicfold.api.cli.main import main; main()"
    command = [sys.executable, "-c", program, "carpet", "design", *arguments]
    with tempfile.TemporaryDirectory() as cache:
        start, used = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(
            [*command, "--out", str(folder / "a.carpet"), "--overwrite"],
            check=True,
            capture_output=True,
            env=os.environ | {"MAGICFOLD_CACHE": cache},
        )
        return time.perf_counter() - start, sum(os.times()[2:4]) - used


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        photos = [drawing(folder / f"drawing-{n}.jpg", n) for n in range(4)]
        for label, arguments in (("our symbols", []), ("four 12 MP photos of drawings", photos)):
            walls, cpus = zip(*(seconds(arguments, folder) for _ in range(RUNS)), strict=True)
            wall, cpu = statistics.median(walls), statistics.median(cpus)
            print(f"4×4 from {label}: {wall:.1f} s, {cpu:.1f} s of CPU (median of {RUNS})")


if __name__ == "__main__":
    main()
