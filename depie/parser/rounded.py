"""The accurate network as an 8-bit graph for onnxruntime, made from its base and its adapters.

The usual 8-bit product takes its scale from the whole batch. Here a scale is fixed, or is a
piece's own, so a passage's scores do not depend on the others. A few of RoBERTa's units are far
larger than the rest, and would leave them few steps: those are shrunk, and their weights grown
(Xiao et al. 2023). A probe, one passage that goes through each layer as it is written, finds them.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import erf, softmax

from depie.parser.base import HEAD_WIDTH, LINEAR, SHRINKING, Base, Singles
from depie.parser.graph import MICROSOFT, OnnxGraph, quantized
from depie.parser.scores import TAG_UNIT, UNIT, Arrays

_HEADROOM = 1.2  # over the probe's range
_EPSILON = 1e-5
_GELU_ZERO, _GELU_LEAST = 15, 0.17  # the step that stands for 0, and how far below 0 GELU goes


@dataclass(frozen=True, slots=True)
class _Value:
    name: str  # in the graph: (passage, piece, unit)
    probe: Singles  # (piece, unit)


def rounded_graph(base: Base, trained: Arrays, probe: Singles) -> bytes:
    """Return a graph from the summed embeddings of passages of one size to their words' outputs."""
    graph = OnnxGraph()

    def adapted(layer: int, name: str) -> tuple[Singles, Singles]:
        at = f"linear.{list(LINEAR).index(name)}"
        weight = base.joined(layer, LINEAR[name], "weight")
        weight += trained[f"{at}.widen"][layer] @ trained[f"{at}.narrow"][layer]
        return weight, trained[f"{at}.bias"][layer]

    x = _norm(graph, _Value("pieces", probe), *trained["first_norm"])
    for layer in range(base.n_layers):
        scales = [trained[f"norms.{i}"][layer] for i in range(4)]
        weight, bias = adapted(layer, "qkv")
        seen = _attend(graph, *_linear(graph, x, np.split(weight, 3), np.split(bias, 3)))
        weight, bias = adapted(layer, "mix")
        (mixed,) = _linear(graph, seen, [weight], [bias])
        x = _norm(graph, _sum(graph, x, mixed), *scales[:2])
        weight, bias = adapted(layer, "up")
        (wide,) = _linear(graph, x, [weight], [bias])
        x = _norm(graph, _sum(graph, x, _narrow(graph, wide, *adapted(layer, "down"))), *scales[2:])

    ends = graph.add("Gather", graph.add("Flatten", x.name, axis=2), "ends")
    both = graph.add("ReduceMean", ends, [1], keepdims=0)
    outputs = {"vectors": (graph.add("Gather", both, 0), UNIT), "tags": (both, TAG_UNIT)}
    for name, (words, unit) in outputs.items():
        layer_of = [[trained[f"outputs.{name}.{part}"]] for part in ("weight", "bias")]
        (y,) = _linear(graph, _Value(words, x.probe), *layer_of)
        graph.add("QuantizeLinear", y.name, np.float32(unit), np.int16(0), output=name)
    inputs: dict[str, type] = {"pieces": np.float32, "mask": np.float32, "ends": np.int64}
    return graph.to_bytes(inputs, dict.fromkeys(outputs, np.int16))


def _linear(
    graph: OnnxGraph, x: _Value, weights: list[Singles], biases: list[Singles]
) -> list[_Value]:
    """Multiply by each matrix, with the input rounded to steps that the probe fixes."""
    mean = x.probe.mean(0)
    spread = np.abs(x.probe).max(0)
    steps = np.maximum(spread, np.median(spread)) ** SHRINKING
    steps *= _HEADROOM * (spread / steps).max() / 127
    whole = graph.add(
        "QuantizeLinear", graph.add("Mul", x.name, 1 / steps), np.float32(1), np.uint8(128)
    )
    found = []
    for weight, bias in zip(weights, biases, strict=True):
        rounded, scale = quantized((weight * steps).T)
        exact = x.probe @ weight.T + bias
        # This bias also makes up for what the rounding of the weights does to the mean.
        offset = exact.mean(0) - (mean / steps) @ rounded.astype(np.float32) * scale
        inputs = whole, rounded, np.float32(1), scale, np.uint8(128), "", offset
        found.append(_Value(graph.add("MatMulIntegerToFloat", *inputs, domain=MICROSOFT), exact))
    return found


def _narrow(graph: OnnxGraph, x: _Value, weight: Singles, bias: Singles) -> _Value:
    """Apply GELU and multiply. Pieces differ too much in range here to share a step."""
    active = graph.add("Gelu", x.name, domain=MICROSOFT)
    top = graph.add("ReduceMax", active, [-1])
    top = graph.add("Max", top, np.float32(_GELU_LEAST * (255 - _GELU_ZERO) / _GELU_ZERO))
    step, zero = np.float32(1 / (255 - _GELU_ZERO)), np.uint8(_GELU_ZERO)
    whole = graph.add("QuantizeLinear", graph.add("Div", active, top), step, zero)
    rounded, scale = quantized(weight.T)
    y = graph.add("MatMulIntegerToFloat", whole, rounded, step, scale, zero, domain=MICROSOFT)
    probe = x.probe * (1 + erf(x.probe / 2**0.5)) / 2
    return _Value(graph.add("Add", graph.add("Mul", y, top), bias), probe @ weight.T + bias)


def _attend(graph: OnnxGraph, *parts: _Value) -> _Value:
    n_pieces, size = parts[0].probe.shape
    query, key, value = (p.probe.reshape(n_pieces, -1, HEAD_WIDTH).swapaxes(0, 1) for p in parts)
    seen = softmax(query @ key.mT / HEAD_WIDTH**0.5, -1) @ value
    names, n_heads = (part.name for part in parts), size // HEAD_WIDTH
    name = graph.add(
        "MultiHeadAttention", *names, "", "", "mask", num_heads=n_heads, domain=MICROSOFT
    )
    return _Value(name, seen.swapaxes(0, 1).reshape(n_pieces, size))


def _sum(graph: OnnxGraph, x: _Value, y: _Value) -> _Value:
    return _Value(graph.add("Add", x.name, y.name), x.probe + y.probe)


def _norm(graph: OnnxGraph, x: _Value, weight: Singles, bias: Singles) -> _Value:
    centred = x.probe - x.probe.mean(1, keepdims=True)
    probe = centred / np.sqrt(centred.var(1, keepdims=True) + _EPSILON) * weight + bias
    return _Value(graph.add("LayerNormalization", x.name, weight, bias, epsilon=_EPSILON), probe)
