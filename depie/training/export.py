"""A trained network as a model folder, with no pickle in it.

onnxruntime's 8-bit LSTM takes its scale from the range of the whole batch, which would make one
passage's scores depend on the others. So each vector that it reads gains two units that stay at
+1 and -1 and feed nothing. The real units lie between these, and the scale never changes.
"""

import hashlib
import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.torch import save

from depie.core.files import atomic_open, output_errors
from depie.parser.accurate import ADAPTERS_FILE
from depie.parser.fast import ARRAYS_FILE, NETWORK_FILE
from depie.parser.network import Network
from depie.parser.scheme import SCHEME_FILE, Scheme
from depie.training.student import Student

Array = NDArray[Any]

MODEL_FILES = {SCHEME_FILE, ADAPTERS_FILE, ARRAYS_FILE, NETWORK_FILE}
_WEIGHT_RANGE = 63  # with 7 bits, processors without VNNI cannot overflow, and agree with the rest
_UNIT = 1 / 64  # of the whole numbers that the network puts out
_SATURATED = 30.0
_GATES = [0, 3, 1, 2]  # PyTorch's input, forget, cell, output in ONNX's order


def export(network: Network, scheme: Scheme, folder: Path) -> None:
    """Write the model. Its description goes last, so that a half-written folder does not load."""
    state = {name: tensor.detach().cpu() for name, tensor in network.state_dict().items()}
    if isinstance(network, Student):
        state["embeddings"] = network.whole_embeddings().cpu()
        weights = {name: tensor.numpy() for name, tensor in state.items()}
        files = {NETWORK_FILE: _graph(weights, scheme), ARRAYS_FILE: _arrays(weights)}
    else:
        files = {ADAPTERS_FILE: save({name: tensor.half() for name, tensor in state.items()})}
    digest = hashlib.sha256(b"".join([*files.values(), scheme.to_bytes()])).hexdigest()
    files[SCHEME_FILE] = replace(scheme, identity=f"{scheme.architecture}-{digest[:12]}").to_bytes()
    with output_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name in sorted(MODEL_FILES, key=SCHEME_FILE.__ne__):
            (folder / name).unlink(missing_ok=True)
    for name, content in files.items():
        with atomic_open(folder / name) as file:
            file.write(content)


def _arrays(weights: dict[str, Array]) -> bytes:
    """Return what numpy works on: the embeddings, and the layers that score moves and labels."""
    embeddings = np.pad(weights["embeddings"], [(0, 0), (0, 2)])
    scale = np.quantile(np.abs(embeddings), 0.99999) / 127
    arrays = {
        "embeddings": np.rint(embeddings / scale).clip(-127, 127).astype(np.int8),
        "embedding_scale": np.float32(scale),
        "special": np.rint(weights["outputs.special"] / _UNIT).astype(np.int16),
        "side": np.rint(weights["outputs.side"] / _UNIT).astype(np.int16),
    }
    for name in ("move", "label"):
        weight, bias = (weights[f"outputs.{name}.{part}"] for part in ("weight", "bias"))
        step = np.abs(weight).max() / 127
        arrays[f"{name}_weight"] = np.ascontiguousarray(np.rint(weight.T / step))
        arrays[f"{name}_bias"] = np.rint(bias / step / _UNIT)
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, op: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        """Add a node whose inputs are names or constants, and return its output's name."""
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        output = output or f"{op}{len(self.nodes)}"
        self.nodes.append(helper.make_node(op, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def _graph(weights: dict[str, Array], scheme: Scheme) -> bytes:
    graph, hidden = _Graph(), scheme.sizes["hidden"]
    pinned = np.zeros((2, 1, hidden + 2), np.float32)
    pinned[..., -2:] = _SATURATED, -_SATURATED
    per_passage = graph.add("Concat", graph.add("Shape", "lengths"), [1], axis=0)
    first_cell = graph.add("Expand", pinned, per_passage)
    x = "words"  # (position, passage, unit)
    for layer in range(scheme.sizes["layers"]):
        (w, w_scale), (r, r_scale), bias = _lstm_layer(weights, layer)
        zero = np.zeros(w_scale.shape, np.int8)
        inputs = x, w, r, bias, "lengths", "", first_cell, "", w_scale, zero, r_scale, zero
        options: dict[str, Any] = {"hidden_size": hidden + 2, "direction": "bidirectional"}
        x = graph.add("DynamicQuantizeLSTM", *inputs, domain="com.microsoft", **options)
        x = graph.add("Reshape", graph.add("Transpose", x, perm=[0, 2, 1, 3]), [0, 0, -1])
    x = graph.add("QuantizeLinear", x, np.float32(1 / 127), np.uint8(128))
    x = graph.add("Gather", graph.add("Flatten", x, axis=2), "unpadded")
    for name in ("vectors", "tags"):
        w, scale = _quantized(_widened(weights[f"outputs.{name}.weight"], 2).T)
        unit = _UNIT if name == "vectors" else _UNIT / 2
        bias = weights[f"outputs.{name}.bias"] / unit
        inputs = x, w, np.float32(1 / 127), scale / unit, np.uint8(128), "", bias  # type: ignore[assignment]
        y = graph.add("MatMulIntegerToFloat", *inputs, domain="com.microsoft")
        graph.add("QuantizeLinear", y, np.float32(1), np.int16(0), output=name)

    value = helper.make_tensor_value_info
    given = {
        "words": TensorProto.FLOAT,
        "lengths": TensorProto.INT32,
        "unpadded": TensorProto.INT64,
    }
    made = helper.make_graph(
        graph.nodes,
        "depie",
        [value(name, kind, None) for name, kind in given.items()],
        [value(name, TensorProto.INT16, None) for name in ("vectors", "tags")],
        graph.constants,
    )
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(made, opset_imports=opsets, ir_version=10).SerializeToString()


def _lstm_layer(
    weights: dict[str, Array], layer: int
) -> tuple[tuple[Array, Array], tuple[Array, Array], Array]:
    """Return both directions' input weights, recurrent weights and biases, with the fixed units."""

    def gates(name: str) -> Array:
        both = np.stack([weights[f"lstm.{name}_l{layer}{way}"] for way in ("", "_reverse")])
        ordered = both.reshape(2, 4, both.shape[1] // 4, -1)[:, _GATES]
        return np.pad(ordered, [(0, 0), (0, 0), (0, 2), (0, 0)])

    def matrix(name: str, n_parts: int) -> tuple[Array, Array]:
        weight = _widened(gates(name), n_parts)
        return _quantized(weight.reshape(2, -1, weight.shape[-1]).transpose(0, 2, 1))

    bias = (gates("bias_ih") + gates("bias_hh"))[..., 0]
    bias[..., -2:] = _SATURATED
    bias[:, -1, -1] = -_SATURATED
    biases = np.hstack([bias.reshape(2, -1), np.zeros_like(bias).reshape(2, -1)])
    return matrix("weight_ih", 2 if layer else 1), matrix("weight_hh", 1), biases


def _widened(weight: Array, n_parts: int) -> Array:
    """Add zero weights for the two fixed units that end each part of the input."""
    parts = weight.reshape(*weight.shape[:-1], n_parts, -1)
    return np.pad(parts, [(0, 0)] * weight.ndim + [(0, 2)]).reshape(*weight.shape[:-1], -1)


def _quantized(weight: Array) -> tuple[Array, Array]:
    """Return (..., n_in, n_out) weights as whole numbers, and a scale for each output."""
    scale = np.maximum(np.abs(weight).max(-2), 1e-8) / _WEIGHT_RANGE
    return np.rint(weight / scale[..., None, :]).astype(np.int8), scale.astype(np.float32)
