"""Values into and out of Arrow, by way of their buffers.

`pyarrow.array`, `pyarrow.scalar`, `to_numpy` and any Python value given to `pyarrow.compute` all
import pandas, which takes longer than the rest of a small job put together.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa

from depie.core.arrays import Indices

Column = Any  # an Arrow array, chunked or not


def from_strings(strings: Iterable[str]) -> pa.Array:
    encoded = list(map(str.encode, strings))
    bounds = array("i", accumulate(map(len, encoded), initial=0))
    buffers = pa.py_buffer(bounds), pa.py_buffer(b"".join(encoded))
    return pa.StringArray.from_buffers(len(encoded), *buffers)


def cut_utf8(data: bytes, bounds: Indices) -> pa.Array:
    """Return the strings between these byte offsets, without a copy."""
    buffers = pa.py_buffer(bounds.astype(np.int64, copy=False)), pa.py_buffer(data)
    return pa.LargeStringArray.from_buffers(len(bounds) - 1, *buffers).cast(pa.string())


def to_utf8(strings: Column) -> tuple[Any, Indices]:
    """Return strings that have no nulls as one buffer, and their byte offsets in it."""
    strings = in_one_piece(strings)
    if not len(strings):
        return b"", np.zeros(1, np.int32)
    _, offsets, data = strings.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(strings) + 1, 4 * strings.offset)
    return data[bounds[0] : bounds[-1]] if data else b"", bounds - bounds[0]


def from_numpy(values: np.ndarray) -> pa.Array:
    """Return numbers or booleans as an array with no nulls."""
    data = np.packbits(values, bitorder="little") if values.dtype == bool else values
    buffers = [None, pa.py_buffer(np.ascontiguousarray(data))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def to_numpy(column: Column) -> np.ndarray:
    """Return numbers or booleans that have no nulls, as a view that must not be changed."""
    whole, name = in_one_piece(column), str(column.type)
    data = whole.buffers()[1] or b""
    if name == "bool":
        bytes_held = np.frombuffer(data, np.uint8)[whole.offset // 8 :]
        bits = np.unpackbits(bytes_held, count=whole.offset % 8 + len(whole), bitorder="little")
        return bits[whole.offset % 8 :].view(bool)
    kind = np.dtype("float32" if name == "float" else name)  # the other names are numpy's too
    return np.frombuffer(data, kind, len(whole), kind.itemsize * whole.offset if whole else 0)


def in_one_piece(column: Column) -> pa.Array:
    if not isinstance(column, pa.ChunkedArray):
        return column
    if column.num_chunks == 1:
        return column.chunk(0)
    return pa.concat_arrays(column.chunks) if column.num_chunks else pa.nulls(0, column.type)


@lru_cache(maxsize=256, typed=True)
def scalar(value: str | int | None) -> pa.Scalar:
    """Return a value as an Arrow scalar. None is a missing string."""
    if value is None:
        return pa.nulls(1, pa.string())[0]
    return (from_strings([value]) if isinstance(value, str) else from_numpy(np.array([value])))[0]
