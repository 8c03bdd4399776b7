"""Times verdicts whose cards name themselves, beside the decode of the same 12-megapixel JPEG.

    python benchmarks/table_speed.py

The photos are rendered, with a scanned deck of 44 illustrated cards. It counts one core's CPU time.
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
from magicfold.datasets import rounds
from magicfold.datasets.card_boxes import Box, Printed
from magicfold.datasets.designs import Design

REPEATS = 9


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
    grain = np.random.default_rng(0).integers(5, size=large.shape, dtype=np.uint8)
    cv2.imwrite(str(path), cv2.add(large, grain), [cv2.IMWRITE_JPEG_QUALITY, 85])
    return str(path)


def main(folder: Path) -> None:
    cv2.setNumThreads(1)
    rng, carpet = np.random.default_rng(3), magicfold.open_carpet("magicfold")
    cloth = Design.of(carpet)
    box = Box.random(rng, cloth, 44)
    cards, deck = box.deck, scanned(rng, box, carpet)
    print(f"A deck of {len(deck)}: {len(deck.to_bytes()) / 1e6:.2f} MB")

    def photo(name: str, *laid: Printed | None) -> str:
        folds = [((2, 2), card) for card in laid]
        image_rgb, _ = rounds.claims(rng, cloth, folds, width=2016, light="flat", cover=0)
        return as_from_a_phone(image_rgb, folder / f"{name}.jpg")

    judge = partial(magicfold.judge, carpet=carpet, deck=deck)
    fold, bare, table = photo("fold", cards[0]), photo("bare", None), photo("table", *cards[::11])
    ours, base = milliseconds(partial(judge, fold), partial(cv2.imread, fold))
    print(f"A fold and its card: {ours:.0f} ms, cv2.imread {base:.0f} ms, {ours / base:.2f}×")
    print(f"  {judge(fold)!r}, card known as {judge(fold).card_source}")

    judge_table = partial(magicfold.judge_table, table, carpet=carpet, deck=deck)
    ours, base = milliseconds(judge_table, partial(cv2.imread, table))
    print(f"A table of four: {ours:.0f} ms, cv2.imread {base:.0f} ms, {ours / base:.2f}×")
    print(f"  {judge_table().reason}")

    sought, read = milliseconds(partial(judge, bare), partial(magicfold.read, bare, carpet=carpet))
    print(f"Seeking a card where there is none adds {sought - read:.0f} ms")
    print(f"  {judge(bare)!r}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
