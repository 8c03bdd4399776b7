"""Times a verdict beside the decode of the same 12-megapixel JPEG, on one core.

    python benchmarks/speed.py [PHOTO CARPET]

With no arguments, the photo is rendered from magicfold's own carpet.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

import magicfold
from magicfold.api.library.carpets import open_carpet
from magicfold.datasets.scenes.folds import photograph


def medians(tasks: dict[str, Callable[[], object]], repeats: int) -> dict[str, float]:
    """Milliseconds for each task. They take turns, so that a busy moment slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in tasks}
    for _ in range(repeats + 2):
        for name, task in tasks.items():
            start = time.perf_counter()
            task()
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: statistics.median(taken[2:]) for name, taken in times.items()}


def report(title: str, times: dict[str, float]) -> None:
    (base, base_ms), (ours, ours_ms) = times.items()
    print(f"{title}: {ours} {ours_ms:.1f} ms, {base} {base_ms:.1f} ms, {ours_ms / base_ms:.2f}×")


def peak_megabytes(command: list[str]) -> float:
    """Measured from a small parent: a child's peak includes that of the process it came from."""
    parent = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", parent, *command])) / 1024


def rendered(folder: Path) -> Path:
    scene = photograph(open_carpet("magicfold"), shape=(2, 2), size=(2016, 1512))
    large = cv2.resize(scene.image_rgb[..., ::-1], (4032, 3024), interpolation=cv2.INTER_CUBIC)
    grain = np.random.default_rng(0).integers(5, size=large.shape, dtype=np.uint8)
    cv2.imwrite(str(folder / "fold.jpg"), cv2.add(large, grain), [cv2.IMWRITE_JPEG_QUALITY, 85])
    return folder / "fold.jpg"


def main(photo: str, carpet_name: str) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    cv2.setNumThreads(1)
    carpet = open_carpet(carpet_name)
    face = magicfold.read(photo, carpet=carpet).face
    if face is None:
        sys.exit("This photo gets a retake, so it does not time a whole verdict.")
    card = ", ".join(map(str, face.icons[:4]))
    judge = partial(magicfold.judge, photo, card, carpet=carpet)
    report("Warm", medians({"cv2.imread": partial(cv2.imread, photo), "judge": judge}, 40))
    program = str(Path(sys.executable).with_name("magicfold"))
    commands = {
        "importing cv2 and onnxruntime": [sys.executable, "-c", "import cv2, onnxruntime"],
        "magicfold judge": [program, "judge", photo, "--card", card, "--carpet", carpet_name],
    }
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # on both sides
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled, as they are
    runs = {
        name: partial(subprocess.run, words, capture_output=True)
        for name, words in commands.items()
    }
    report("New process", medians(dict(runs), 12))
    print(f"Peak memory of magicfold judge: {peak_megabytes(commands['magicfold judge']):.0f} MB")
    print(f"Carpet file: {len(carpet.to_bytes()) / 1e6:.2f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(str(rendered(Path(scratch))), "magicfold")
