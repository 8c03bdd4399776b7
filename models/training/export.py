"""Writes a net's float weights, and the small, quick ONNX file that ships."""

import io
from collections.abc import Iterable
from importlib import import_module
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from safetensors.torch import save
from torch import Tensor, nn

from magicfold.files.storage import write_atomically
from magicfold.models.loader import runtime
from magicfold.models.pixels import Array
from magicfold.models.training.nets import PIXEL_MEAN, PIXEL_SPREAD
from magicfold.models.training.task import Net, Task

_EXACT = ("head", "tint")  # layers that give a net's answers, or read exact colors
_PICTURES = 256  # on which the range of each layer is measured, for int8


class _Shipped(nn.Module):
    def __init__(self, net: Net) -> None:
        super().__init__()
        self.net = net

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.net.shipped(*inputs)


class _Examples:
    def __init__(self, feeds: Iterable[dict[str, Array]]) -> None:
        self._feeds = iter(feeds)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._feeds, None)


def _folded(model: onnx.ModelProto, path: Path) -> onnx.ModelProto:
    """With its constants worked out, which the runtime would else do at every start."""
    onnxruntime = runtime()
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(model.SerializeToString(), options)
    return onnx.load(path)


def _in_int8(model: onnx.ModelProto, path: Path, pictures: Iterable[Array]) -> onnx.ModelProto:
    quantization = import_module(".quantization", runtime().__name__)
    exact = [node.name for node in model.graph.node if any(word in node.name for word in _EXACT)]
    quantization.quantize_static(
        model,
        path,
        _Examples({model.graph.input[0].name: each[None]} for each in pictures),
        quantization.QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Add", "Relu", "Resize", "MaxPool"],
        per_channel=True,
        reduce_range=True,  # with 8-bit weights, sums overflow on processors without VNNI
        activation_type=quantization.QuantType.QUInt8,
        nodes_to_exclude=exact,
    )
    _keep_bytes(model := onnx.load(path))
    return model


def _keep_bytes(model: onnx.ModelProto) -> None:
    """Drop the way from a picture's bytes through floats, where it leads back to the same bytes."""
    nodes = [node for node in model.graph.node if node.op_type != "Constant"]
    turn, *way = nodes[:5]
    if [node.op_type for node in way] != ["Cast", "Sub", "Div", "QuantizeLinear"]:
        return
    given = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    scale, zero = (given[name] for name in way[-1].input[1:])
    is_only_use = sum(way[2].output[0] in node.input for node in nodes) == 1
    if is_only_use and zero == PIXEL_MEAN and np.isclose(scale * PIXEL_SPREAD, 1):
        idle = {name for node in way[1:] for name in node.input}
        turn.output[0] = way[-1].output[0]
        for node in [*(node for node in model.graph.node if node.output[0] in idle), way[-1]]:
            model.graph.node.remove(node)


def _halve(model: onnx.ModelProto) -> None:
    """Store large weights as float16. The runtime widens them once, as it loads."""
    for weights in model.graph.initializer:
        values = numpy_helper.to_array(weights)
        if values.dtype == np.float32 and values.size > 65_536:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            cast = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)


def _traced(net: Net, example: tuple[Tensor, ...]) -> onnx.ModelProto:
    free = net.INPUTS | net.OUTPUTS
    torch.onnx.export(
        _Shipped(net).eval(),
        example,
        file := io.BytesIO(),
        input_names=list(net.INPUTS),
        output_names=list(net.OUTPUTS),
        dynamic_axes={key: {axis: f"{key}{axis}" for axis in axes} for key, axes in free.items()},
        opset_version=17,
        dynamo=False,
    )
    return onnx.load_from_string(file.getvalue())


def save_weights(net: Net, path: Path) -> None:
    """Filters and matrices go in half precision, and the net is rounded to match."""
    state = {k: (v.half() if v.ndim > 1 else v).contiguous() for k, v in net.state_dict().items()}
    net.load_state_dict(state)
    write_atomically(path, save(state), overwrite=True)


def export(task: Task, stem: Path, net: Net) -> None:
    """Write STEM.safetensors and STEM.onnx."""
    save_weights(net, stem.with_suffix(".safetensors"))
    rng = np.random.default_rng(2)
    inputs = task.batch(rng)[: len(net.INPUTS)]
    model = _traced(net, task.example(inputs))
    with TemporaryDirectory() as scratch:
        if task.int8:
            pictures = chain.from_iterable(task.batch(rng)[0].numpy() for _ in count())
            model = _in_int8(model, Path(scratch, "net.onnx"), islice(pictures, _PICTURES))
        else:
            model = _folded(model, Path(scratch, "net.onnx"))
    _halve(model)
    # An older runtime refuses a newer set of operators, even one that the net does not use.
    domains = {node.domain for node in model.graph.node}
    for unused in [each for each in model.opset_import if each.domain not in domains]:
        model.opset_import.remove(unused)
    del model.graph.value_info[:]
    onnx.checker.check_model(model)
    write_atomically(stem.with_suffix(".onnx"), model.SerializeToString(), overwrite=True)
