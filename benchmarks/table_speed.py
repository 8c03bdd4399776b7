"""Times verdicts whose cards name themselves, beside the decode of the same 12-megapixel JPEG.

    python benchmarks/table_speed.py

The photos are rendered, from three boxes with a scanned deck of 44 illustrated cards each. Grain
makes each file about as large as a phone's. It counts one core's CPU time, and gives the median
photo and the slowest.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from tables import scanned

import magicfold
from magicfold.datasets.cards.boxes import Printed, PrintedBox
from magicfold.datasets.designs.carpets import Fabric
from magicfold.datasets.scenes import rounds

BOXES, FOLDS, TABLES, REPEATS = 3, 4, 2, 3
FOLD, TABLE, NO_CARD = "A fold and its card", "A table of four", "Seeking a card where none is"


def milliseconds(*tasks: Callable[[], object]) -> list[float]:
    """The median for each task. They take turns, so that a busy moment slows all alike."""
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(REPEATS + 1):
        for task, taken in zip(tasks, times, strict=True):
            start = time.process_time()
            task()
            taken.append(1000 * (time.process_time() - start))
    return [statistics.median(taken[1:]) for taken in times]


def as_from_a_phone(image_rgb: np.ndarray, path: Path) -> str:
    large = cv2.resize(image_rgb[..., ::-1], (4032, 3024), interpolation=cv2.INTER_CUBIC)
    grain = np.random.default_rng(0).integers(12, size=large.shape, dtype=np.uint8)
    cv2.imwrite(str(path), cv2.add(large, grain), [cv2.IMWRITE_JPEG_QUALITY, 90])
    return str(path)


def measure(number: int, folder: Path, times: dict[str, list[list[float]]]) -> None:
    rng, carpet = np.random.default_rng([3, number]), magicfold.open_carpet("magicfold")
    cloth = Fabric.of(carpet)
    box = PrintedBox.random(rng, cloth, 44)
    deck = scanned(rng, box, carpet)

    def photo(*laid: Printed | None) -> str:
        folds = [(card.card.shape if card else (2, 2), card) for card in laid]
        image_rgb, _ = rounds.claims(rng, cloth, folds, width=2016, light="flat", cover=0)
        return as_from_a_phone(image_rgb, folder / "photo.jpg")

    judge = partial(magicfold.judge, carpet=carpet, deck=deck)
    judge_table = partial(magicfold.judge_table, carpet=carpet, deck=deck)
    for card in box.deck[:FOLDS]:
        path = photo(card)
        times[FOLD].append(milliseconds(partial(judge, path), partial(cv2.imread, path)))
    for first in range(TABLES):
        path = photo(*box.deck[first::11])
        times[TABLE].append(milliseconds(partial(judge_table, path), partial(cv2.imread, path)))
    path = photo(None)
    read = partial(magicfold.read, path, carpet=carpet)
    times[NO_CARD].append(milliseconds(partial(judge, path), read))
    deck_size, photo_size = len(deck.to_bytes()) / 1e6, Path(path).stat().st_size / 1e6
    print(f"A deck of {len(deck)}: {deck_size:.2f} MB. A photo: {photo_size:.1f} MB")


def main(folder: Path) -> None:
    cv2.setNumThreads(1)
    times: dict[str, list[list[float]]] = {FOLD: [], TABLE: [], NO_CARD: []}
    for number in range(BOXES):
        measure(number, folder, times)
    for title in (FOLD, TABLE):
        ratios = [ours / base for ours, base in times[title]]
        ours, base = np.median(times[title], axis=0)
        print(
            f"{title}: {ours:.0f} ms, cv2.imread {base:.0f} ms, "
            f"{np.median(ratios):.2f}×, at most {max(ratios):.2f}×"
        )
    added = [ours - read for ours, read in times[NO_CARD]]
    print(f"{NO_CARD} adds {np.median(added):.0f} ms, at most {max(added):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
