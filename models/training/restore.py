"""Loads a shipped ONNX file back into its net, so that training can go on from it."""

from collections.abc import Callable
from itertools import pairwise

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from magicfold.models.loader import FOLDER
from magicfold.models.training.shrinking import HALF

_FILTER_LENGTH = 1.5  # a filter before a batch norm has no scale of its own; this suits the rates


def _module_of(node_name: str) -> str:
    """The exporter writes `/net/down.1/down.1.1/conv2/Conv` for module `down.1.1.conv2`."""
    scopes = node_name.split("/")[2:-1]
    return ".".join(a for a, b in pairwise([*scopes, ""]) if not b.startswith(f"{a}."))


def _unfold(conv: nn.Conv2d, norm: nn.BatchNorm2d, bias: Tensor) -> None:
    """On the next batch, give `norm` the values under which the pair acts as the folded filter."""
    lengths = conv.weight.data.flatten(1).norm(dim=1).clamp_min(1e-8) / _FILTER_LENGTH
    conv.weight.data /= lengths[:, None, None, None]

    def fit(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0].float(), (0, 2, 3))
        norm.load_state_dict(
            {
                "running_mean": mean,
                "running_var": variance,
                "weight": lengths * (variance + norm.eps).sqrt(),
                "bias": lengths * mean + bias,
            },
            strict=False,
        )
        hook.remove()

    hook = norm.register_forward_pre_hook(fit)


def _weights(node: onnx.NodeProto, values: dict[str, Tensor]) -> list[Tensor]:
    """A layer's weights, as PyTorch orders them."""
    stored = [values[key] for key in node.input[1:]]
    if node.op_type == "QLinearConv":
        input_scale, _, filters, scales, _, _, _, *bias = stored
        return [filters * scales[:, None, None, None], *(b * input_scale * scales for b in bias)]
    return [stored[0].T] if node.op_type == "MatMul" else stored


def restore(net: nn.Module, name: str, run_batch: Callable[[], object]) -> None:
    """The export folds batch norms into their filters. `run_batch` lets them be measured again."""
    graph = onnx.load(FOLDER / f"{name}.onnx").graph
    values = {
        each.name.removesuffix(HALF): torch.tensor(numpy_helper.to_array(each)).float()
        for each in graph.initializer
    }
    weighted = ("Conv", "QLinearConv", "MatMul", "Gemm", "BatchNormalization")
    nodes = {_module_of(node.name): node for node in graph.node if node.op_type in weighted}
    layers = [(path, m) for path, m in net.named_modules() if list(m.parameters(recurse=False))]
    for (path, layer), (_, after) in pairwise([*layers, ("", nn.Identity())]):
        if isinstance(layer, nn.BatchNorm2d):
            continue
        stored = _weights(nodes[path], values)
        for own, value in zip(layer.state_dict().values(), stored, strict=False):
            own[: len(value)] = value  # a head may have gained outputs since
        if isinstance(layer, nn.Conv2d) and isinstance(after, nn.BatchNorm2d):
            _unfold(layer, after, stored[1])
    net.eval()
    with torch.no_grad():
        run_batch()
    net.train()
