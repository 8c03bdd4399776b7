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
from torch import nn

from magicfold.models.training import identifier_task, locator_task
from magicfold.models.training.nets import Identifier, Locator
from magicfold.models.training.scene_store import SceneStore

TASKS: dict[str, tuple[Any, Any, float]] = {  # the net, its loss and its learning rate
    "locator": (Locator, locator_task.loss, 2.5e-3),
    "identifier": (Identifier, identifier_task.loss, 1.2e-3),
}
WARM_UP_STEPS, COOLING_SHARE, STEPS_A_CHECKPOINT = 100, 0.45, 200
STEM_STEPS = 800  # after these the identifier's first layer is frozen, which shortens each step


def _follow(average: nn.Module, net: nn.Module, share: float) -> None:
    """Move the averaged weights, which are the ones shipped, toward the trained ones."""
    for slow, fast in zip(average.state_dict().values(), net.state_dict().values(), strict=True):
        if slow.is_floating_point():
            slow.lerp_(fast, share)


def train(name: str, folder: Path, steps: int, *, bfloat16: bool) -> None:
    torch.manual_seed(0)
    make, loss, rate = TASKS[name]
    net = make().to(memory_format=torch.channels_last)
    checkpoint, done = folder / f"{name}.pt", 0
    if isinstance(net, Identifier) and not checkpoint.exists():
        net.load_pretrained()
    average = copy.deepcopy(net)
    groups = [
        {"params": [p for p in net.parameters() if p.ndim > 1], "weight_decay": 0.03},
        {"params": [p for p in net.parameters() if p.ndim == 1], "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    parts = {"net": net, "average": average, "optimizer": optimizer}
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        done = saved["steps"]
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    store = SceneStore(folder)
    designs, totals, started = store.designs(), Counter[str](), time.process_time()
    for step in range(done + 1, steps + 1):
        if isinstance(net, Identifier) and step > STEM_STEPS:
            nn.ModuleList([net.conv1, net.bn1]).requires_grad_(False)
        for group in optimizer.param_groups:
            group["lr"] = rate * min(
                step / WARM_UP_STEPS, 1, (1.005 - step / steps) / COOLING_SHARE
            )
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            losses = loss(net, np.random.default_rng([1, step]), store, designs)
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
            print(f"step {step}: {means} ({len(designs)} designs, {spent:.0f} CPU s)", flush=True)
            designs, totals = store.designs(), Counter[str]()


def main() -> None:
    parser = argparse.ArgumentParser(description="Train one of the reader's nets.")
    parser.add_argument("net", choices=TASKS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--float32", action="store_true", help="for a processor without bfloat16")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    train(options.net, options.folder, options.steps, bfloat16=not options.float32)


if __name__ == "__main__":
    main()
