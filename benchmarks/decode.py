"""Decoding a photo, in CPU time beside OpenCV, and with --limits the memory at the size limits.

Usage: python benchmarks/decode.py [PHOTO] [--limits]
"""

import argparse
import io
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.vision.photo.decode import decode

ROUNDS = 15
LIMITS = {
    "baseline JPEG": ("JPEG", "RGB", (16320, 12240), {}),
    "progressive JPEG": ("JPEG", "RGB", (8160, 6120), {"progressive": True, "subsampling": 0}),
    "PNG with alpha": ("PNG", "RGBA", (8160, 6120), {"compress_level": 1}),
    "WebP with alpha": ("WEBP", "RGBA", (8160, 6120), {"method": 0}),
    "AVIF": ("AVIF", "RGB", (8160, 6120), {"speed": 10, "subsampling": "4:4:4"}),
    "HEIC": ("HEIF", "RGB", (8160, 6120), {"enc_params": {"preset": "ultrafast"}}),
}
# VmHWM, since getrusage would count the memory of the process that made the file.
PEAK = """import sys
from magicfold.vision.photo.decode import decode
decode(sys.argv[1])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""


def rendered_photo(path: Path) -> Path:
    scene = cv2.resize(photograph(own_carpet(), kind="plain").image_rgb, (4032, 3024))
    grain = np.random.default_rng(0).integers(0, 8, scene.shape, np.uint8)
    Image.fromarray(cv2.add(scene, grain)).save(path, quality=90)
    return path


def race(runners: dict[str, Callable[[], object]]) -> None:
    best = dict.fromkeys(runners, float("inf"))
    for _ in range(ROUNDS):
        for name, run in runners.items():
            start = time.process_time()
            run()
            best[name] = min(best[name], time.process_time() - start)
    for name, seconds in best.items():
        print(f"{name:28}{seconds * 1000:7.1f} ms{seconds / best['cv2.imread']:7.2f}×")


def limits(folder: Path) -> None:
    import pillow_heif

    pillow_heif.register_heif_opener()
    for name, (kind, mode, size, options) in LIMITS.items():
        Image.new(mode, size, (200, 60, 40, 250)[: len(mode)]).save(
            file := io.BytesIO(), kind, **options
        )
        (path := folder / "large").write_bytes(file.getvalue())
        kilobytes = int(subprocess.check_output([sys.executable, "-c", PEAK, path]))
        print(f"{name:28}{size[0] * size[1] / 1e6:4.0f} megapixels{kilobytes / 1000:6.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "photo", nargs="?", type=Path, help="left out: a rendered 12-megapixel JPEG"
    )
    parser.add_argument("--limits", action="store_true", help="needs Linux and the heic extra")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder:
        photo = str(arguments.photo or rendered_photo(Path(folder) / "photo.jpg"))
        race(
            {
                "cv2.imread": lambda: cv2.imread(photo),
                "cv2.imread, quarter size": lambda: cv2.imread(photo, cv2.IMREAD_REDUCED_COLOR_4),
                "decode": lambda: decode(photo),
            }
        )
        if arguments.limits:
            limits(Path(folder))


if __name__ == "__main__":
    main()
