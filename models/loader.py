"""Runs the shipped nets with ONNX Runtime. Any number of threads may call at once."""

import hashlib
import os
import zlib
from functools import cache
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from magicfold.errors import StorageError
from magicfold.models.cues import Cues
from magicfold.words import tr

SHIPPED = FOLDER = Path(__file__).parent
_FOR_CARDS = ("card_finder", "card_surveyor", "card_comparer", "entry_reader")
NAMES = ("locator", "identifier", "weigher", "side_reader", "verifier", *_FOR_CARDS)
_FOLDED = ("weigher", "verifier")  # the export has left the runtime nothing to optimize in these
CELL_PIXELS = 48
PADDING = (114, 114, 114)  # what the locator is shown beyond the edge of a photo
_CELLS_A_RUN = 16  # bounds the runtime's memory, which it never gives back


class Embedding(NamedTuple):
    """For each of N cells: two unit vectors, and the probability of each `Condition`."""

    symbol: NDArray[np.float32]
    color: NDArray[np.float32]
    condition: NDArray[np.float32]


class Verification(NamedTuple):
    """Probabilities: of each `Fault` of a face, that each pair is right, that a cell is covered."""

    faults: NDArray[np.float32]
    right: NDArray[np.float32]
    covered: NDArray[np.float32]

    @property
    def whole(self) -> float:
        return max(0.0, 1 - float(self.faults.sum()))


def runtime() -> Any:
    """ONNX Runtime, whose official builds report usage unless told not to before they load."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a program that had loaded it already
    return onnxruntime


def _damaged(name: str) -> StorageError:
    message = tr("The model {name}.onnx is missing or damaged. Install magicfold again.", name=name)
    return StorageError(message, code="damaged_model")


def _file(name: str) -> mmap:
    try:
        with (FOLDER / f"{name}.onnx").open("rb") as file:
            return mmap(file.fileno(), 0, access=ACCESS_READ)
    except (OSError, ValueError) as error:
        raise _damaged(name) from error


@cache
def _session(name: str) -> Any:
    onnxruntime = runtime()
    options = onnxruntime.SessionOptions()
    # The nets are too small to gain from threads; a server reads several photos at once instead.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    if name in _FOLDED:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    content = _file(name).read()
    try:
        return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no other base
        raise _damaged(name) from error


def version_of(names: tuple[str, ...]) -> str:
    """Twelve hex digits that change whenever one of these nets does."""
    # Every start pays for this, and a checksum takes a fraction of a hash's time.
    sums = [zlib.crc32(_file(name)) for name in names]
    return hashlib.sha256(repr(sums).encode()).hexdigest()[:12]


@cache
def model_version() -> str:
    return version_of(NAMES)


def use(folder: Path) -> None:
    """From now on run the nets in a folder, such as a training run's."""
    global FOLDER
    FOLDER = folder
    _session.cache_clear()
    model_version.cache_clear()


def locate(image_rgb: NDArray[np.uint8]) -> NDArray[np.float32]:
    """The maps of `models.quads`, channels first, for a picture with sides in multiples of 32."""
    maps: NDArray[np.float32] = _session("locator").run(None, {"rgb": image_rgb[None]})[0][0]
    return maps


def embed(cells_rgb: NDArray[np.uint8]) -> Embedding:
    """Embed N × 48 × 48 × 3 straightened cells."""
    runs = [
        _session("identifier").run(None, {"rgb": cells_rgb[start : start + _CELLS_A_RUN]})
        for start in range(0, len(cells_rgb), _CELLS_A_RUN)
    ]
    return Embedding(*(np.concatenate(parts) for parts in zip(*runs, strict=True)))


def weigh(
    cell: NDArray[np.int64], numbers: NDArray[np.float32], swatches: NDArray[np.float32]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """For each pair of one face (see `models.measures`): its log probability among the pairs of
    its cell, and the log density of its colors.
    """
    face = {
        "cell": cell[None].astype(np.int64),
        "numbers": numbers[None],
        "swatches": swatches[None],
    }
    odds, fits = _session("weigher").run(None, face)
    return odds[0], fits[0]


def read_sides(strips_rgb: NDArray[np.uint8]) -> NDArray[np.float32]:
    """For the four `vision.verify.plan.strips` of a face, 4 × `SIDE_SIGNS` log odds."""
    signs: NDArray[np.float32] = _session("side_reader").run(None, {"rgb": strips_rgb[None]})[0][0]
    return signs


def verify(cues: Cues) -> Verification:
    return Verification(*_session("verifier").run(None, cues._asdict()))
