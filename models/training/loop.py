"""The one loop that trains every net. A run that was stopped goes on from its checkpoint."""

import copy
import io
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from pytorch_optimizer import SOAP
from torch import Tensor, nn

from magicfold.files.storage import write_atomically
from magicfold.models.training.batches import batches
from magicfold.models.training.run import Run, TimeIsUp
from magicfold.models.training.task import Net, Task

_WARM_UP_STEPS, _COOLING_SHARE, _STEPS_A_CHECKPOINT = 100, 0.7, 200


def _follow(average: Net, net: Net, share: float) -> None:
    """Move the averaged weights, which are the ones shipped, toward another net's."""
    for slow, fast in zip(average.state_dict().values(), net.state_dict().values(), strict=True):
        if slow.is_floating_point():
            slow.lerp_(fast, share)


def _losses(task: Task, net: Net, batch: Sequence[Tensor], run: Run) -> dict[str, Tensor]:
    inputs = len(net.INPUTS)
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
    first, average, done, spent = copy.deepcopy(net), copy.deepcopy(net), 0, 0.0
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
        done, spent, losses = saved["steps"], saved["spent"], saved["losses"][: len(task.losses)]
        task.losses[: len(losses)] = losses
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    if done >= steps or spent >= run.seconds_a_net:
        return
    seen: list[Tensor] = []
    started = time.monotonic() - spent
    for step, batch in enumerate(batches(task, run, done), done + 1):
        torch.manual_seed(step)
        spent = time.monotonic() - started
        progress = min(1, max(step / steps, spent / run.seconds_a_net))
        pace, last = (
            min(step / _WARM_UP_STEPS, 1, (1.005 - progress) / _COOLING_SHARE),
            progress == 1,
        )
        for group in optimizer.param_groups:
            group["lr"] = group["rate"] * pace
        losses = _losses(task, net, batch, run)
        optimizer.zero_grad()
        (terms := torch.stack(list(losses.values()))).sum().backward()
        if nn.utils.clip_grad_norm_(net.parameters(), 3.0).isfinite():
            optimizer.step()
        if step % 5 == 0 or last:
            _follow(average, net, max(0.03, 25 / (step + 25)))
        seen.append(terms.detach())
        if last:
            _follow(result := copy.deepcopy(average), first, run.keep)
            finish(result.cpu())
        if (late := run.is_late) or step % _STEPS_A_CHECKPOINT == 0 or last:
            state = {key: part.state_dict() for key, part in parts.items()}
            state |= {"steps": step, "spent": spent, "losses": task.losses}
            torch.save(state, file := io.BytesIO())
            write_atomically(checkpoint, file.getvalue(), overwrite=True)
            means, seen = zip(losses, torch.stack(seen).mean(0).tolist(), strict=True), []
            told = " ".join(f"{key} {mean:.3f}" for key, mean in means)
            print(f"{checkpoint.stem} {step}: {told} ({spent:.0f} s)", flush=True)
        if last:
            return
        if late:
            raise TimeIsUp
