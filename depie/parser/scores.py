"""The output layers in whole numbers, whose sums are exact and so the same in any batch."""

from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from depie.core.arrays import Indices
from depie.parser.transitions import ROLES, State

Arrays = dict[str, NDArray[Any]]

N_VECTORS = len(ROLES) + 2  # a word's: one per role, then as an arc's head and as its child
UNIT, TAG_UNIT = 1 / 64, 1 / 128  # of the whole numbers that a network puts out
_BLOCK = 1024  # words whose labels are scored at once, within the processor's cache
_ROLE, _STRIDE = np.arange(len(ROLES)), np.array(N_VECTORS)


def session(model: bytes, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.enable_mem_pattern = False  # it would plan anew for each shape of batch
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def output_arrays(weights: Arrays) -> Arrays:
    """Return the trained layers that score moves and labels, in whole numbers."""
    arrays = {
        name: np.rint(weights[f"outputs.{name}"] / UNIT).astype(np.int16)
        for name in ("special", "side")
    }
    for name in ("move", "label"):
        weight, bias = (weights[f"outputs.{name}.{part}"] for part in ("weight", "bias"))
        step = np.abs(weight).max() / 127
        arrays[f"{name}_weight"] = np.ascontiguousarray(np.rint(weight.T / step))
        arrays[f"{name}_bias"] = np.rint(bias / step / UNIT)
        arrays[f"{name}_unit"] = step * UNIT
    return arrays


def empty_nodes(arrays: Arrays, lengths: Indices) -> NDArray[np.int16]:
    """Return (n_nodes, N_VECTORS * width), with the words' rows yet to be filled."""
    none, root = arrays["special"].reshape(2, -1)
    n_words = lengths.sum()
    nodes = np.empty((n_words + 1 + len(lengths), len(none)), np.int16)
    nodes[n_words], nodes[n_words + 1 :] = none, root
    return nodes


class WholeScores:
    def __init__(self, arrays: Arrays, nodes: NDArray[np.int16], tags: NDArray[Any]) -> None:
        self._arrays, self._tags = arrays, tags
        self._vectors = nodes.reshape(len(nodes) * N_VECTORS, -1)
        self._move, self._label = _Layer(arrays, "move"), _Layer(arrays, "label")

    def tags(self) -> NDArray[np.float32]:
        return self._tags * np.float32(TAG_UNIT)

    def moves(self, state: State) -> NDArray[np.float32]:
        rows = (np.array(state, np.intp).T * _STRIDE + _ROLE).T
        hidden = np.add.reduce(self._vectors.take(rows, 0), 0, np.int16)
        return self._move.scores(hidden)

    def labels(self, head: Indices, side: Indices) -> NDArray[np.float32]:
        scores = np.empty((len(head), len(self._arrays["label_bias"])), np.float32)
        as_child = self._vectors[N_VECTORS - 1 :: N_VECTORS][: len(head)]
        for first in range(0, len(head), _BLOCK):
            some = slice(first, first + _BLOCK)
            hidden = self._vectors.take(head[some] * N_VECTORS + (N_VECTORS - 2), axis=0)
            hidden += as_child[some]
            hidden += self._arrays["side"].take(side[some], axis=0)
            self._label.scores(hidden, scores[some])
        return scores


class _Layer:
    def __init__(self, arrays: Arrays, name: str) -> None:
        self._weight, self._bias = arrays[f"{name}_weight"], arrays[f"{name}_bias"]
        self._unit = arrays.get(f"{name}_unit", 1)  # format 1 has none, and is no teacher
        self._zeros = np.zeros(len(self._weight), np.int16)  # numpy's maximum is slow with a scalar

    def scores(self, hidden: NDArray[np.int16], out: Any = None) -> NDArray[np.float32]:
        active = np.maximum(hidden, self._zeros, out=hidden).astype(np.float32)
        scores = active.dot(self._weight, out)
        scores += self._bias
        scores *= self._unit
        return scores
