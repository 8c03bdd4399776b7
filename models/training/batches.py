"""Feeds the loop. Cores make batches far more slowly than a GPU learns from them."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import numpy as np
from torch import Tensor
from torch.utils.data import DataLoader

from magicfold.models.training.run import Run
from magicfold.models.training.task import Task

_MOST_USES = 10  # of a batch, on average
_KEPT_BYTES = 11 * 2**30  # of the device's memory


def _batch(task: Task, step: int) -> Sequence[Tensor]:
    return task.batch(np.random.default_rng([1, step]))


def echoed(made: Iterator[Sequence[Tensor]], device: str) -> Iterator[Sequence[Tensor]]:
    """Each batch as soon as it is made, and earlier ones again while the next is awaited."""
    kept: list[Sequence[Tensor]] = []
    rng, fresh = np.random.default_rng(0), 0
    with ThreadPoolExecutor(1) as waiter:
        coming = waiter.submit(next, made)
        for used in count():
            if coming.done() or used >= _MOST_USES * fresh:
                batch, fresh = [each.to(device) for each in coming.result()], fresh + 1
                coming = waiter.submit(next, made)
                kept = [*kept[-(_KEPT_BYTES // sum(each.nbytes for each in batch)) :], batch]
                yield batch
            else:
                yield kept[rng.integers(len(kept))]


def _give_way(_worker: int) -> None:
    if hasattr(os, "nice"):
        os.nice(5)


def batches(task: Task, run: Run, done: int) -> Iterator[Sequence[Tensor]]:
    """Without end, on the run's device. On a processor, a step's batch is always the same."""
    make, steps = partial(_batch, task), range(done + 1, 2**31)
    if run.device == "cpu":
        return map(make, steps)
    made = DataLoader(steps, None, num_workers=run.cores, collate_fn=make, worker_init_fn=_give_way)
    return echoed(iter(made), run.device)
