"""CPU time and memory of one `magicfold read`, on 100 photos and on ten times that.

    python benchmarks/batch.py [PHOTOS...]

The photos are rendered, 1024×768, and each is a file of its own.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

DIFFERENT_PHOTOS = 20


def render(paths: list[Path]) -> None:
    import cv2

    from magicfold.box.own_carpet import own_carpet
    from magicfold.datasets.scenes.folds import photograph

    for seed in range(DIFFERENT_PHOTOS):
        image_bgr = photograph(own_carpet(), seed=seed, kind="plain").image_rgb[..., ::-1]
        for path in paths[seed::DIFFERENT_PHOTOS]:
            cv2.imwrite(str(path), image_bgr)


def read(paths: list[Path]) -> tuple[float, float]:
    """The command's CPU seconds and peak megabytes."""
    program = Path(sys.executable).with_name("magicfold")
    command = [program, "read", *paths, "--carpet", "magicfold", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        lines = len(process.stdout.readlines())
        usage = os.wait4(process.pid, 0)[2]
    if lines != len(paths):
        sys.exit(f"Only {lines} of {len(paths)} photos got an answer.")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return usage.ru_utime + usage.ru_stime, peak


def main() -> None:
    sizes = [int(word) for word in sys.argv[1:]] or [100, 1000]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{number}.jpg" for number in range(max(sizes))]
        # A child's peak includes its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(render, paths).result()
        read(paths[:1])  # fills the carpet's cache
        for size in sizes:
            seconds, peak = read(paths[:size])
            each = 1000 * seconds / size
            print(f"{size} photos: {seconds:.1f} s, {each:.0f} ms each, {peak:.0f} MB")


if __name__ == "__main__":
    main()
