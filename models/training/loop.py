"""The one loop that trains every net. A run that was stopped goes on from its checkpoint."""

import copy
import io
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from pytorch_optimizer import SOAP
from torch import Tensor, nn
from torch.utils.data import DataLoader

from magicfold.files.storage import write_atomically
from magicfold.models.training.run import Run, TimeIsUp
from magicfold.models.training.task import Net, Task

_WARM_UP_STEPS, _COOLING_SHARE, _STEPS_A_CHECKPOINT = 100, 0.7, 200


def _batch(task: Task, step: int) -> Sequence[Tensor]:
    return task.batch(np.random.default_rng([1, step]))


def _follow(average: Net, net: Net, share: float) -> None:
    """Move the averaged weights, which are the ones shipped, toward the trained ones."""
    for slow, fast in zip(average.state_dict().values(), net.state_dict().values(), strict=True):
        if slow.is_floating_point():
            slow.lerp_(fast, share)


def _losses(task: Task, net: Net, batch: Sequence[Tensor], run: Run) -> dict[str, Tensor]:
    batch, inputs = [each.to(run.device) for each in batch], len(net.INPUTS)
    with torch.autocast(batch[0].device.type, torch.bfloat16, run.bfloat16 and task.bfloat16):
        outputs = net(*batch[:inputs])
    return task.loss([each.float().contiguous() for each in outputs], batch[inputs:])


def train(
    task: Task, net: Net, run: Run, steps: int, checkpoint: Path, finish: Callable[[Net], None]
) -> None:
    """`finish` gets the averaged net after the last step, unless an earlier call took that step."""
    net.to(run.device, memory_format=torch.channels_last)
    # The optimizer's own products are a third of a step.
    torch.set_float32_matmul_precision("medium" if run.bfloat16 and task.bfloat16 else "highest")
    average, done = copy.deepcopy(net), 0
    groups = [
        {
            "params": [each],
            "weight_decay": 0.03 * (each.ndim > 1),
            "rate": task.rate * run.rate * (task.head_rate if name == "head.weight" else 1),
        }
        for name, each in net.named_parameters()
    ]
    optimizer = SOAP(
        groups, betas=(0.92, 0.98), precondition_frequency=40, max_precondition_dim=256
    )
    parts = {"net": net, "average": average, "optimizer": optimizer}
    if checkpoint.exists():
        saved = torch.load(checkpoint, run.device, weights_only=True)
        done, losses = saved["steps"], saved["losses"][: len(task.losses)]
        task.losses[: len(losses)] = losses
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    ahead = range(done + 1, steps + 1)
    # A processor is busy with the net itself. Beside any other device, it makes the batches.
    workers = 0 if run.device == "cpu" else run.cores
    batches = DataLoader(ahead, None, num_workers=workers, collate_fn=partial(_batch, task))
    totals, started = Counter[str](), time.monotonic()
    for step, batch in zip(ahead, batches, strict=True):
        torch.manual_seed(step)
        pace = min(step / _WARM_UP_STEPS, 1, (1.005 - step / steps) / _COOLING_SHARE)
        for group in optimizer.param_groups:
            group["lr"] = group["rate"] * pace
        losses = _losses(task, net, batch, run)
        optimizer.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        if nn.utils.clip_grad_norm_(net.parameters(), 3.0).isfinite():
            optimizer.step()
        if step % 5 == 0 or step == steps:
            _follow(average, net, max(0.03, 25 / (step + 25)))
        totals.update({key: value.item() for key, value in losses.items()})
        if step == steps:
            finish(copy.deepcopy(average).cpu())
        if (late := run.is_late) or step % _STEPS_A_CHECKPOINT == 0 or step == steps:
            state = {key: part.state_dict() for key, part in parts.items()}
            torch.save(state | {"steps": step, "losses": task.losses}, file := io.BytesIO())
            write_atomically(checkpoint, file.getvalue(), overwrite=True)
            means = " ".join(f"{key} {total / (step - done):.3f}" for key, total in totals.items())
            spent, done, totals = time.monotonic() - started, step, Counter[str]()
            print(f"{checkpoint.stem} {step}: {means} ({spent:.0f} s)", flush=True)
        if late and step < steps:
            raise TimeIsUp
