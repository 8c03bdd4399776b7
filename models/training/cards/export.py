"""Writes a card net as the ONNX file that ships."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from magicfold.storage import write_atomically


class _Shipped(nn.Module):
    def __init__(self, net: Any) -> None:
        super().__init__()
        self.net = net

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        outputs: tuple[Tensor, ...] = self.net.shipped(*self.net(pictures))
        return outputs


def _quarter(model: onnx.ModelProto) -> None:
    """Store large weights as bytes, with a scale for each filter. They run as float32."""
    for weights in list(model.graph.initializer):
        values = numpy_helper.to_array(weights)
        if values.dtype == np.float32 and values.size > 8192:
            name = weights.name
            scale = np.abs(values).max(tuple(range(1, values.ndim)), keepdims=True) / 127 + 1e-12
            small = np.round(values / scale).astype(np.int8)
            weights.CopyFrom(numpy_helper.from_array(small, f"{name}.bytes"))
            model.graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
            wide = f"{name}.wide"
            model.graph.node.insert(0, helper.make_node("Mul", [wide, f"{name}.scale"], [name]))
            cast = helper.make_node("Cast", [weights.name], [wide], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)


def export(name: str, net: nn.Module, example: Tensor, folder: Path) -> None:
    free = {1: "rows", 2: "columns"} if name == "card_finder" else {0: "count"}
    torch.onnx.export(
        _Shipped(net).eval(),
        (example,),
        file := io.BytesIO(),
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(file.getvalue())
    _quarter(model)
    onnx.checker.check_model(model)
    write_atomically(folder / f"{name}.onnx", model.SerializeToString(), overwrite=True)
