"""Makes an exported net small, quick to load and quick to run."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
from onnx import helper, numpy_helper

from magicfold.models.loader import runtime
from magicfold.models.pixels import Array

HALF = ".half"  # ends the name of a float16 weight
_EXACT = ("head", "tint")  # layers that give a net's answers, or read exact colors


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


def _in_int8(model: onnx.ModelProto, path: Path, examples: Sequence[Array]) -> onnx.ModelProto:
    quantization = import_module(".quantization", runtime().__name__)
    exact = [node.name for node in model.graph.node if any(word in node.name for word in _EXACT)]
    quantization.quantize_static(
        model,
        path,
        _Examples({model.graph.input[0].name: each} for each in examples),
        quantization.QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Add", "Relu", "Resize", "MaxPool"],
        per_channel=True,
        reduce_range=True,  # with 8-bit weights, sums overflow on processors without VNNI
        activation_type=quantization.QuantType.QUInt8,
        nodes_to_exclude=exact,
    )
    return onnx.load(path)


def _halve(model: onnx.ModelProto) -> None:
    """Store large weights as float16. The runtime widens them once, as it loads."""
    for weights in model.graph.initializer:
        values = numpy_helper.to_array(weights)
        if values.dtype == np.float32 and values.size > 65_536:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), name + HALF))
            cast = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)


def shrunk(traced: bytes, examples: Sequence[Array] = ()) -> bytes:
    """The file to ship. Given `examples` of its input, the net's convolutions run in int8."""
    with TemporaryDirectory() as scratch:
        model, path = onnx.load_from_string(traced), Path(scratch, "net.onnx")
        model = _in_int8(model, path, examples) if examples else _folded(model, path)
    _halve(model)
    # An older runtime refuses a newer set of operators, even one that the net does not use.
    domains = {node.domain for node in model.graph.node}
    for unused in [each for each in model.opset_import if each.domain not in domains]:
        model.opset_import.remove(unused)
    del model.graph.value_info[:]
    onnx.checker.check_model(model)
    content: bytes = model.SerializeToString()
    return content
