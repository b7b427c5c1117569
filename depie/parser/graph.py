"""Writing networks for onnxruntime, with 8-bit matrices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import helper, numpy_helper

MICROSOFT = "com.microsoft"  # the domain of onnxruntime's own operators
_WEIGHT_RANGE = 63  # with 7 bits, processors without VNNI cannot overflow, and agree with the rest


class OnnxGraph:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, op: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        """Add a node whose inputs are names or constants, and return its output's name."""
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        output = output or f"{op}{len(self._nodes)}"
        self._nodes.append(helper.make_node(op, names, [output], **attributes))
        return output

    def to_bytes(self, inputs: dict[str, type], outputs: dict[str, type]) -> bytes:
        """Return the model, given the numpy type of each input and output."""

        def values(types: dict[str, type]) -> list[Any]:
            kinds = {
                name: helper.np_dtype_to_tensor_dtype(np.dtype(t)) for name, t in types.items()
            }
            return [helper.make_tensor_value_info(name, kind, None) for name, kind in kinds.items()]

        made = helper.make_graph(
            self._nodes, "depie", values(inputs), values(outputs), self._constants
        )
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(made, opset_imports=opsets, ir_version=10).SerializeToString()

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def quantized(weight: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Return (..., n_in, n_out) weights as whole numbers, and a scale for each output."""
    scale = np.maximum(np.abs(weight).max(-2), 1e-8) / _WEIGHT_RANGE
    return np.rint(weight / scale[..., None, :]).astype(np.int8), scale.astype(np.float32)
