"""Train the card nets, and export each into the same folder. A stopped run goes on.

python -m magicfold.models.training.cards.train runs card_finder=2000 card_surveyor=2500
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from pytorch_optimizer import SOAP
from torch import nn

from magicfold.models.training.cards import nets
from magicfold.models.training.cards.export import export
from magicfold.models.training.cards.pair_tasks import ComparerTask, ReaderTask
from magicfold.models.training.cards.scene_tasks import FinderTask, SurveyorTask
from magicfold.models.training.nets import Identifier, Locator
from magicfold.models.training.restore import restore

# The net, its task, its learning rate, and the shipped net that it starts from.
TASKS: dict[str, tuple[Callable[..., Any], Any, float, str | None]] = {
    "card_finder": (nets.CardFinder, FinderTask, 1.2e-3, "locator"),
    "card_surveyor": (nets.CardSurveyor, SurveyorTask, 1.5e-3, "locator"),
    "card_comparer": (nets.CardComparer, ComparerTask, 3e-3, None),
    "entry_reader": (nets.EntryReader, ReaderTask, 8e-4, "identifier"),
}
_WARM_UP_STEPS, _COOLING_SHARE, _STEPS_A_CHECKPOINT = 40, 0.75, 100
_EXAMPLE_BATCHES = 12
_HEAD_PACE = 5  # new last layers start small, and have far to grow


def _first_net(name: str, task: Any) -> Any:
    make, _, _, shipped = TASKS[name]
    if shipped is None:
        return make()
    body = Locator() if shipped == "locator" else Identifier()

    def run_batch() -> None:
        body(task.batch(np.random.default_rng(0))[0].permute(0, 3, 1, 2).float())

    restore(body, shipped, run_batch)
    if isinstance(body, Identifier):
        nn.ModuleList([body.conv1, body.bn1]).requires_grad_(False)
    return make(body)


def train(name: str, folder: Path, steps: int) -> None:
    torch.manual_seed(0)
    task, rate = TASKS[name][1](folder), TASKS[name][2]
    net = _first_net(name, task).to(memory_format=torch.channels_last)
    heads = [each for key, each in net.named_parameters() if key.startswith(net.HEADS)]
    rest = [each for key, each in net.named_parameters() if not key.startswith(net.HEADS)]
    optimizer = SOAP(
        [{"params": rest, "rate": rate}, {"params": heads, "rate": rate * _HEAD_PACE}],
        betas=(0.9, 0.98),
        weight_decay=0.01,
        precondition_frequency=40,
        max_precondition_dim=256,
    )
    checkpoint, done = folder / f"{name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        net.load_state_dict(saved["net"])
        done = saved["steps"]
    totals, started = Counter[str](), time.process_time()
    for step in range(done + 1, steps + 1):
        pace = min((step - done) / _WARM_UP_STEPS, 1, (1.005 - step / steps) / _COOLING_SHARE)
        for group in optimizer.param_groups:
            group["lr"] = group["rate"] * pace
        pictures, *targets = task.batch(np.random.default_rng([1, step]))
        losses = task.loss(*net(pictures), *targets)
        optimizer.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        if nn.utils.clip_grad_norm_(net.parameters(), 3.0).isfinite():
            optimizer.step()
        totals.update({key: value.item() / _STEPS_A_CHECKPOINT for key, value in losses.items()})
        if step % _STEPS_A_CHECKPOINT == 0 or step == steps:
            state = {"net": net.state_dict(), "steps": step}
            torch.save(state, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            means = " ".join(f"{key} {value:.3f}" for key, value in totals.items())
            print(f"{name} {step}: {means} ({time.process_time() - started:.0f} CPU s)", flush=True)
            totals.clear()
    batches = (task.batch(np.random.default_rng([2, number])) for number in range(_EXAMPLE_BATCHES))
    export(name, net, torch.cat([batch[0] for batch in batches]), folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the nets that see spell cards.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("runs", nargs="+", metavar="NET=STEPS", help=", ".join(TASKS))
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    for name, steps in (run.split("=") for run in options.runs):
        train(name, options.folder, int(steps))


if __name__ == "__main__":
    main()
