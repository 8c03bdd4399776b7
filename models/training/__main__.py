"""From scenes to exported nets: python -m magicfold.models.training runs --minutes 60"""

import argparse
import os
import shutil
import time
from functools import partial
from math import inf
from pathlib import Path

import cv2
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from magicfold.models import loader
from magicfold.models.training.cards.pair_tasks import ComparerTask, ReaderTask
from magicfold.models.training.cards.scene_tasks import FinderTask, SurveyorTask
from magicfold.models.training.export import export
from magicfold.models.training.identifier_task import IdentifierTask
from magicfold.models.training.locator_task import LocatorTask
from magicfold.models.training.loop import train
from magicfold.models.training.run import Run, TimeIsUp
from magicfold.models.training.side_task import SideTask
from magicfold.models.training.task import Net, Task
from magicfold.models.training.verifier_task import VerifierTask
from magicfold.models.training.weigher_task import WeigherTask

# In this order, since a net may learn from those before it.
TASKS: dict[str, type[Task]] = {
    "locator": LocatorTask,
    "identifier": IdentifierTask,
    "weigher": WeigherTask,
    "side_reader": SideTask,
    "verifier": VerifierTask,
    "card_finder": FinderTask,
    "card_surveyor": SurveyorTask,
    "card_comparer": ComparerTask,
    "entry_reader": ReaderTask,
}


def first_net(name: str, run: Run, weights: Path | None) -> Net:
    """With the float weights in a folder; or from scratch, with what fits of its parent's."""
    torch.manual_seed(0)
    net, parent = TASKS[name].net(), TASKS[name].parent
    if weights:
        net.load_state_dict(load_file(weights / f"{name}.safetensors"))
    elif parent:
        ours = run.nets / f"{parent}.safetensors"
        given = load_file(ours if parent in TASKS else hf_hub_download(parent, "model.safetensors"))
        shapes = {key: value.shape for key, value in net.state_dict().items()}
        net.load_state_dict({k: v for k, v in given.items() if shapes.get(k) == v.shape}, False)
    return net


def make(name: str, run: Run, weights: Path | None, designs: int | None, steps: int | None) -> None:
    """Render what a net learns from, train it, and export it into `run.nets`."""
    kind, net = TASKS[name], first_net(name, run, weights)
    run.nets.mkdir(parents=True, exist_ok=True)
    for each in loader.NAMES:
        if not (run.nets / f"{each}.onnx").exists():
            shutil.copy(loader.SHIPPED / f"{each}.onnx", run.nets)
    loader.use(run.nets)
    examples = []
    for shelf in (kind.shelf, *kind.borrowed):
        shelf.fill(run, designs or kind.designs)
        examples += shelf.load(run)
    task, checkpoint = kind(examples, run.batch), kind.shelf.folder(run) / f"{name}.pt"
    train(task, net, run, steps or kind.steps, checkpoint, partial(export, task, run.nets / name))


def has_bfloat16(device: torch.device) -> bool:
    """Where it is only emulated, a step takes many times as long as in float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Train nets, and export them into FOLDER/nets.")
    add = parser.add_argument
    add("folder", type=Path, help="keeps the scenes, the checkpoints and the nets")
    add("--nets", nargs="+", choices=TASKS, default=TASKS, metavar="NET", help=", ".join(TASKS))
    add("--icons", type=Path, help="the folder that magicfold.datasets.icon_sets has filled")
    add("--textures", type=Path, help="a folder of real photos, as docs/training.md describes")
    add("--weights", type=Path, default=Path("weights"), help="the float weights to start from")
    add("--from-scratch", action="store_true", help="start from no weights of magicfold's")
    add("--designs", type=int, help="how many carpet designs to render for each net")
    add("--steps", type=int, help="how many steps each net takes in all")
    add("--rate", type=float, default=1, help="scales the learning rates, as for a short run")
    add("--keep", type=float, default=0, help="the share of the first weights in the exported ones")
    add("--batch", type=int, default=1, help="scales the batches, as for a GPU")
    add("--minutes-a-net", type=float, default=inf, help="cut a net's steps to fit into these")
    add("--minutes", type=float, default=inf, help="then stop; the same command goes on")
    add("--device", type=torch.device, default="cpu", help="such as cuda")
    add("--cores", type=int, default=os.cpu_count())
    given = parser.parse_args(words)
    weights = None if given.from_scratch else given.weights
    for folder in (weights, given.icons, given.textures):
        if folder and not folder.is_dir():
            parser.error(f"There is no folder {folder}.")
    run = Run(
        given.folder,
        given.icons,
        given.textures,
        device=str(given.device),
        bfloat16=has_bfloat16(given.device),
        cores=given.cores,
        deadline=time.time() + 60 * given.minutes,
        rate=given.rate,
        batch=given.batch,
        keep=given.keep,
        seconds_a_net=60 * given.minutes_a_net,
    )
    cv2.setNumThreads(1)
    torch.set_num_threads(run.cores if run.device == "cpu" else 1)
    try:
        for name in sorted(set(given.nets), key=list(TASKS).index):
            make(name, run, weights, given.designs, given.steps)
    except TimeIsUp:
        print("The time is up. Give the same command to go on.")


if __name__ == "__main__":
    torch.set_flush_denormal(True)
    main()
