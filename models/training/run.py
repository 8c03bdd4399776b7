"""A run's folder, and the shelves in it on which examples wait for the nets."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import inf
from multiprocessing import get_context
from pathlib import Path
from typing import Any, Generic, TypeVar

import cv2
import numpy as np
from rich.progress import track
from safetensors.numpy import load_file, save

from magicfold.files.storage import write_atomically
from magicfold.models import loader

Row = TypeVar("Row", bound=tuple[Any, ...])


class TimeIsUp(Exception):
    """All that was made so far is saved, and the same command goes on from there."""


@dataclass(frozen=True)
class Run:
    folder: Path
    icons: Path | None = None  # without them, every symbol is invented
    textures: Path | None = None
    device: str = "cpu"
    bfloat16: bool = True
    cores: int = 1
    deadline: float = inf  # by `time.time`
    rate: float = 1.0  # times each task's own
    batch: int = 1  # likewise
    keep: float = 0  # the share of a net's first weights in those that are exported
    seconds_a_net: float = inf  # into which a net's steps are cut to fit

    @property
    def nets(self) -> Path:
        """The ONNX files that this run reads photos with, and the weights of those that it made."""
        return self.folder / "nets"

    @property
    def is_late(self) -> bool:
        return time.time() > self.deadline


@dataclass(frozen=True)
class Shelf(Generic[Row]):
    """Examples, as named tuples of arrays. One file holds those of one carpet design."""

    name: str
    row: Callable[..., Row]
    make: Callable[[Run, int], Iterable[Row]]  # for a design's number, which is its seed
    source: "Shelf[Any] | None" = None  # what `make` reads
    measured_by: tuple[str, ...] = ()  # nets; when one changes, the examples are made anew

    def folder(self, run: Run) -> Path:
        version = f"-{loader.version_of(self.measured_by)}" if self.measured_by else ""
        return run.folder / f"{self.name}{version}"

    def _path(self, run: Run, number: int) -> Path:
        return self.folder(run) / f"{number:05}.safetensors"

    def _add(self, run: Run, number: int) -> None:
        if not run.is_late:
            arrays = {
                f"{place}.{column}": np.array(array, order="C")
                for place, row in enumerate(self.make(run, number))
                for column, array in enumerate(row)
            }
            write_atomically(self._path(run, number), save(arrays), overwrite=True)

    def fill(self, run: Run, designs: int) -> None:
        """Make what is missing of so many designs, on every core."""
        if self.source:
            self.source.fill(run, designs)
        missing = [number for number in range(designs) if not self._path(run, number).exists()]
        with ProcessPoolExecutor(run.cores, get_context("spawn"), _start, (run,)) as pool:
            made = (pool.map if run.cores > 1 else map)(partial(self._add, run), missing)
            for _ in track(made, self.name, len(missing), disable=not missing):
                pass
        if missing and run.is_late:
            raise TimeIsUp

    def get(self, run: Run, number: int) -> list[Row]:
        rows: dict[int, dict[int, Any]] = {}
        for key, array in load_file(self._path(run, number)).items():
            place, column = map(int, key.split("."))
            rows.setdefault(place, {})[column] = array
        return [self.row(*map(rows[n].get, sorted(rows[n]))) for n in sorted(rows)]

    def load(self, run: Run) -> list[list[Row]]:
        """The examples of every design that has been made."""
        paths = sorted(self.folder(run).glob("*.safetensors"))
        return [self.get(run, int(path.stem)) for path in paths]


def _start(run: Run) -> None:
    cv2.setNumThreads(1)
    loader.use(run.nets)
