"""Write the averaged weights of both checkpoints as the ONNX files that ship.

python -m magicfold.models.training.export runs
"""

import io
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from magicfold.models.loader import CELL_PIXELS, FOLDER
from magicfold.models.quads import HEAT, REGIONS
from magicfold.models.training.nets import Identifier, Locator
from magicfold.storage import write_atomically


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
        return (torch.cat([heat.sigmoid(), between, out[:, REGIONS].softmax(1)], 1),)


def _halve(model: onnx.ModelProto) -> None:
    """Store large weights as float16. The runtime widens them once, as it loads."""
    for weights in model.graph.initializer:
        values = numpy_helper.to_array(weights)
        if values.dtype == np.float32 and values.size > 4096:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            cast = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)


def export(name: str, folder: Path) -> None:
    net: nn.Module
    if name == "locator":
        net, side, outputs, free = Locator(), 128, ["maps"], {2: "height", 3: "width"}
    else:
        net, side, free = Identifier(), CELL_PIXELS, {0: "cells"}
        outputs = ["symbol", "color", "condition"]
    saved = torch.load(folder / f"{name}.pt", weights_only=True)
    net.load_state_dict(saved["average"])
    sizes = {1: "rows", 2: "columns"} if name == "locator" else free
    file = io.BytesIO()
    torch.onnx.export(
        _Shipped(net).eval(),
        (torch.zeros((1, side, side, 3), dtype=torch.uint8),),
        file,
        input_names=["rgb"],
        output_names=outputs,
        dynamic_axes={"rgb": sizes} | dict.fromkeys(outputs, free),
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(file.getvalue())
    _halve(model)
    helper.set_model_props(model, {"steps": str(saved["steps"])})
    onnx.checker.check_model(model)
    write_atomically(FOLDER / f"{name}.onnx", model.SerializeToString(), overwrite=True)
    print(f"{name}.onnx: {saved['steps']} steps, {model.ByteSize() / 1e6:.2f} MB")


if __name__ == "__main__":
    for wanted in sys.argv[2:] or ("locator", "identifier"):
        export(wanted, Path(sys.argv[1]))
