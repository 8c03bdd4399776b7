"""Writes a card net as the ONNX file that ships."""

import io
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from magicfold.files.storage import write_atomically
from magicfold.models.training.shrinking import shrunk

# The other two tell near colors apart, and take little time.
_IN_INT8 = ("card_finder", "card_surveyor")


class _Shipped(nn.Module):
    def __init__(self, net: Any) -> None:
        super().__init__()
        self.net = net

    def forward(self, pictures: Tensor) -> tuple[Tensor, ...]:
        outputs: tuple[Tensor, ...] = self.net.shipped(*self.net(pictures))
        return outputs


def export(name: str, net: nn.Module, examples: Tensor, folder: Path) -> None:
    """`examples` are pictures on which the range of each layer is measured."""
    free = {1: "rows", 2: "columns"} if name == "card_finder" else {0: "count"}
    torch.onnx.export(
        _Shipped(net).eval(),
        (examples[:1],),
        file := io.BytesIO(),
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        opset_version=17,
        dynamo=False,
    )
    content = shrunk(file.getvalue(), list(examples.numpy()[:, None]) if name in _IN_INT8 else ())
    write_atomically(folder / f"{name}.onnx", content, overwrite=True)
