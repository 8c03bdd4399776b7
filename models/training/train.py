"""Train one net on the stored scenes. A run that was stopped goes on from its checkpoint.

python -m magicfold.models.training.train locator runs --steps 30000
"""

import argparse
import copy
import time
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from pytorch_optimizer import SOAP
from torch import nn

from magicfold.models.training.identifier_task import IdentifierTask
from magicfold.models.training.locator_task import LocatorTask
from magicfold.models.training.nets import Identifier, Locator
from magicfold.models.training.restore import restore
from magicfold.models.training.verifier import Verifier
from magicfold.models.training.verifier_task import VerifierTask
from magicfold.models.training.weigher import Weigher
from magicfold.models.training.weigher_task import WeigherTask

TASKS: dict[str, tuple[Any, Any, float]] = {  # the net, its task and its learning rate
    "locator": (Locator, LocatorTask, 1e-3),
    "identifier": (Identifier, IdentifierTask, 5e-4),
    "weigher": (Weigher, WeigherTask, 2e-3),
    "verifier": (Verifier, VerifierTask, 3e-3),
}
WARM_UP_STEPS, COOLING_SHARE, STEPS_A_CHECKPOINT = 100, 0.7, 200
STEM_STEPS = 800  # after these the identifier's first layer is frozen, which shortens each step


def _follow(average: nn.Module, net: nn.Module, share: float) -> None:
    """Move the averaged weights, which are the ones shipped, toward the trained ones."""
    for slow, fast in zip(average.state_dict().values(), net.state_dict().values(), strict=True):
        if slow.is_floating_point():
            slow.lerp_(fast, share)


def train(name: str, folder: Path, steps: int, *, bfloat16: bool, from_shipped: bool) -> None:
    torch.manual_seed(0)
    make, make_task, rate = TASKS[name]
    task = make_task(folder)
    net = make().to(memory_format=torch.channels_last)
    checkpoint, done = folder / f"{name}.pt", 0
    if from_shipped and not checkpoint.exists():
        restore(net, name, lambda: task.loss(net, np.random.default_rng(0)))
    elif isinstance(net, Identifier) and not checkpoint.exists():
        net.load_pretrained()
    average = copy.deepcopy(net)
    groups = [
        {"params": [p for p in net.parameters() if p.ndim > 1], "weight_decay": 0.03},
        {"params": [p for p in net.parameters() if p.ndim == 1], "weight_decay": 0.0},
    ]
    optimizer = SOAP(
        groups, betas=(0.92, 0.98), precondition_frequency=40, max_precondition_dim=256
    )
    parts = {"net": net, "average": average, "optimizer": optimizer}
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        done = saved["steps"]
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    totals, started = Counter[str](), time.process_time()
    for step in range(done + 1, steps + 1):
        if isinstance(net, Identifier) and (from_shipped or step > STEM_STEPS):
            nn.ModuleList([net.conv1, net.bn1]).requires_grad_(False)
        for group in optimizer.param_groups:
            group["lr"] = rate * min(
                step / WARM_UP_STEPS, 1, (1.005 - step / steps) / COOLING_SHARE
            )
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            losses = task.loss(net, np.random.default_rng([1, step]))
        optimizer.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        if nn.utils.clip_grad_norm_(net.parameters(), 3.0).isfinite():
            optimizer.step()
        if step % 5 == 0:
            _follow(average, net, max(0.03, 25 / (step + 25)))
        totals.update({key: value.item() / STEPS_A_CHECKPOINT for key, value in losses.items()})
        if step % STEPS_A_CHECKPOINT == 0 or step == steps:
            state = {key: part.state_dict() for key, part in parts.items()}
            torch.save(state | {"steps": step}, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            means = " ".join(f"{key} {value:.3f}" for key, value in totals.items())
            spent = time.process_time() - started
            print(f"step {step}: {means} ({spent:.0f} CPU s)", flush=True)
            totals.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description="Train one of the reader's nets.")
    parser.add_argument("net", choices=TASKS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--float32", action="store_true", help="for a processor without bfloat16")
    parser.add_argument("--from-shipped", action="store_true", help="start from the shipped net")
    options = parser.parse_args()
    if options.from_shipped and options.net in ("weigher", "verifier"):
        parser.error(f"The {options.net} trains from nothing in minutes. Leave out --from-shipped.")
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    if not options.float32:  # the optimizer's own products, a third of a step, take bfloat16 too
        torch.set_float32_matmul_precision("medium")
    train(
        options.net,
        options.folder,
        options.steps,
        bfloat16=not options.float32,
        from_shipped=options.from_shipped,
    )


if __name__ == "__main__":
    main()
