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
from safetensors.torch import save

from depie.core.files import atomic_open, output_errors
from depie.parser.accurate import ADAPTERS_FILE
from depie.parser.fast import ARRAYS_FILE, NETWORK_FILE
from depie.parser.graph import MICROSOFT, OnnxGraph, quantized
from depie.parser.network import Network
from depie.parser.scheme import SCHEME_FILE, Scheme
from depie.parser.scores import TAG_UNIT, UNIT, output_arrays
from depie.training.student import Student

Array = NDArray[Any]

MODEL_FILES = {SCHEME_FILE, ADAPTERS_FILE, ARRAYS_FILE, NETWORK_FILE}
_SATURATED = 30.0
GATES = [0, 3, 1, 2]  # PyTorch's input, forget, cell, output in ONNX's order


def export(network: Network, scheme: Scheme, folder: Path) -> None:
    """Write the model. Its description goes last, so that a half-written folder does not load."""
    state = {name: tensor.detach().cpu() for name, tensor in network.state_dict().items()}
    if isinstance(network, Student):
        state["embeddings"] = network.whole_embeddings().cpu()
        weights = {name: tensor.numpy() for name, tensor in state.items()}
        files = {NETWORK_FILE: _graph(weights, scheme), ARRAYS_FILE: _arrays(weights, scheme)}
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


def _arrays(weights: dict[str, Array], scheme: Scheme) -> bytes:
    """Return what numpy works on: the embeddings, and the layers that follow them or the graph."""
    embeddings = np.pad(weights["embeddings"], [(0, 0), (0, 2)])
    scale = np.quantile(np.abs(embeddings), 0.99999) / 127
    name_weight, name_scale = quantized(
        np.pad(weights["name_tags"], [(len(scheme.upos), 0), (0, 2)]).T
    )
    arrays = {
        "embeddings": np.rint(embeddings / scale).clip(-127, 127).astype(np.int8),
        "embedding_scale": np.float32(scale),
        "name_weight": name_weight.astype(np.float32),
        "name_unit": name_scale / 127 / TAG_UNIT,
        **output_arrays(weights),
    }
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def _graph(weights: dict[str, Array], scheme: Scheme) -> bytes:
    graph, hidden = OnnxGraph(), scheme.sizes["hidden"]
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
        x = graph.add("DynamicQuantizeLSTM", *inputs, domain=MICROSOFT, **options)
        x = graph.add("Reshape", graph.add("Transpose", x, perm=[0, 2, 1, 3]), [0, 0, -1])
    x = graph.add("QuantizeLinear", x, np.float32(1 / 127), np.uint8(128))
    x = graph.add("Gather", graph.add("Flatten", x, axis=2), "unpadded")
    for name in ("vectors", "tags"):
        w, scale = quantized(_widened(weights[f"outputs.{name}.weight"], 2).T)
        unit = UNIT if name == "vectors" else TAG_UNIT
        bias = weights[f"outputs.{name}.bias"] / unit
        inputs = x, w, np.float32(1 / 127), scale / unit, np.uint8(128), "", bias  # type: ignore[assignment]
        y = graph.add("MatMulIntegerToFloat", *inputs, domain=MICROSOFT)
        graph.add("QuantizeLinear", y, np.float32(1), np.int16(0), output=name)

    given: dict[str, type] = {"words": np.float32, "lengths": np.int32, "unpadded": np.int64}
    return graph.to_bytes(given, dict.fromkeys(("vectors", "tags"), np.int16))


def _lstm_layer(
    weights: dict[str, Array], layer: int
) -> tuple[tuple[Array, Array], tuple[Array, Array], Array]:
    """Return both directions' input weights, recurrent weights and biases, with the fixed units."""

    def gates(name: str) -> Array:
        both = np.stack([weights[f"lstm.{layer}.{name}_l0{way}"] for way in ("", "_reverse")])
        ordered = both.reshape(2, 4, both.shape[1] // 4, -1)[:, GATES]
        return np.pad(ordered, [(0, 0), (0, 0), (0, 2), (0, 0)])

    def matrix(name: str, n_parts: int) -> tuple[Array, Array]:
        weight = _widened(gates(name), n_parts)
        return quantized(weight.reshape(2, -1, weight.shape[-1]).transpose(0, 2, 1))

    bias = (gates("bias_ih") + gates("bias_hh"))[..., 0]
    bias[..., -2:] = _SATURATED
    bias[:, -1, -1] = -_SATURATED
    biases = np.hstack([bias.reshape(2, -1), np.zeros_like(bias).reshape(2, -1)])
    return matrix("weight_ih", 2 if layer else 1), matrix("weight_hh", 1), biases


def _widened(weight: Array, n_parts: int) -> Array:
    """Add zero weights for the two fixed units that end each part of the input."""
    parts = weight.reshape(*weight.shape[:-1], n_parts, -1)
    return np.pad(parts, [(0, 0)] * weight.ndim + [(0, 2)]).reshape(*weight.shape[:-1], -1)
