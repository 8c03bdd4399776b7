"""Write the averaged weights of checkpoints as the ONNX files that ship.

python -m magicfold.models.training.export runs locator identifier
"""

import argparse
import io
from pathlib import Path

import cv2
import torch
from torch import Tensor, nn

from magicfold.files.storage import write_atomically
from magicfold.models.cues import CELL_CUES, PAIR_CUES, SIDE_CUES
from magicfold.models.loader import CELL_PIXELS, FOLDER
from magicfold.models.measures import NUMBERS, SWATCH_NUMBERS, SWATCHES
from magicfold.models.pixels import Array
from magicfold.models.quads import HEAT, HIDDEN, REGIONS
from magicfold.models.training.nets import Identifier
from magicfold.models.training.scene_store import SCENES_A_DESIGN, SceneStore
from magicfold.models.training.shrinking import shrunk
from magicfold.models.training.train import TASKS
from magicfold.vision.photo.pyramid import Pyramid

_EXAMPLE_DESIGNS = 16


class _Shipped(nn.Module):
    """A net as the reader calls it: uint8 pictures in, channels last; probabilities out."""

    def __init__(self, net: nn.Module) -> None:
        super().__init__()
        self.net = net

    def forward(self, rgb: Tensor) -> tuple[Tensor, ...]:
        out = self.net(rgb.permute(0, 3, 1, 2).float())
        if isinstance(self.net, Identifier):
            return out[0], out[1], out[2].softmax(1)
        heat, between = out[:, HEAT : HEAT + 1], out[:, HEAT + 1 : REGIONS.start]
        regions, hidden = out[:, REGIONS].softmax(1), out[:, HIDDEN:].sigmoid()
        return (torch.cat([heat.sigmoid(), between, regions, hidden], 1),)


def _traced(name: str, net: nn.Module) -> bytes:
    inputs: dict[str, Tensor]
    free: dict[str, dict[int, str]]
    if name == "weigher":
        inputs = {
            "cell": torch.tensor([[0, 0, 1]]),
            "numbers": torch.zeros((1, 3, NUMBERS)),
            "swatches": torch.zeros((1, 3, SWATCHES, SWATCH_NUMBERS)),
        }
        free = {key: {1: "pairs"} for key in (*inputs, "odds", "fits")}
    elif name == "verifier":
        inputs = {
            "sides": torch.zeros((4, SIDE_CUES)),
            "cells": torch.zeros((2, CELL_CUES)),
            "pairs": torch.zeros((3, PAIR_CUES)),
            "cell_of": torch.tensor([0, 0, 1]),
        }
        free = {"faults": {}} | {key: {0: "pair"} for key in ("pairs", "cell_of", "right")}
        free |= {key: {0: "cell"} for key in ("cells", "covered")}
    elif name == "locator":
        net, inputs = _Shipped(net), {"rgb": torch.zeros((1, 128, 128, 3), dtype=torch.uint8)}
        free = {"rgb": {1: "rows", 2: "columns"}, "maps": {2: "height", 3: "width"}}
    else:
        cell = torch.zeros((1, CELL_PIXELS, CELL_PIXELS, 3), dtype=torch.uint8)
        net, inputs = _Shipped(net), {"rgb": cell}
        free = {key: {0: "cells"} for key in ("rgb", "symbol", "color", "condition")}
    file = io.BytesIO()
    torch.onnx.export(
        net.eval(),
        tuple(inputs.values()),
        file,
        input_names=list(inputs),
        output_names=[key for key in free if key not in inputs],
        dynamic_axes=free,
        opset_version=17,
        dynamo=False,
    )
    return file.getvalue()


def _examples(name: str, folder: Path) -> list[Array]:
    """Pictures on which the range of each layer is measured, for a net that sees pictures."""
    store = SceneStore(folder)
    scenes = [
        store.get(number, place)
        for number in store.designs()[:_EXAMPLE_DESIGNS]
        for place in range(SCENES_A_DESIGN)
    ]
    if name == "locator":
        return [
            cv2.resize(each.image_rgb, (128, 128), interpolation=cv2.INTER_AREA)[None]
            for each in scenes
        ]
    return [
        Pyramid(each.image_rgb).straighten(corners_xy, CELL_PIXELS)[None]
        for each in scenes
        for corners_xy in each.corners_xy[:4]
    ]


def export(name: str, folder: Path, into: Path = FOLDER) -> None:
    net = TASKS[name][0]()
    saved = torch.load(folder / f"{name}.pt", weights_only=True)
    net.load_state_dict(saved["average"])
    examples = _examples(name, folder) if name in ("locator", "identifier") else []
    content = shrunk(_traced(name, net), examples)
    write_atomically(into / f"{name}.onnx", content, overwrite=True)
    print(f"{name}.onnx: {saved['steps']} steps, {len(content) / 1e6:.2f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Export trained nets.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("nets", nargs="+", choices=TASKS)
    parser.add_argument("--into", type=Path, default=FOLDER, help="in place of the shipped nets")
    options = parser.parse_args()
    for wanted in options.nets:
        export(wanted, options.folder, options.into)
