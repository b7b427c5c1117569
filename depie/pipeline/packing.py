"""Parses as Arrow tables of one row per document: the form in which they travel and are stored.

Arrays are built from their buffers because `pyarrow.array` imports pandas, which would double
the time that a worker takes to start.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from depie.core.arrays import Coded, Indices, Mask, bounds_of
from depie.core.parse import ANNOTATIONS, Parse

WORDS = "_words"  # a list of words; `head` counts from 1 within the sentence, and a root's is 0
GIVEN = "_given"
PARSE_COLUMNS = ("text", GIVEN, WORDS)
STRINGS = ("form", *ANNOTATIONS)
WORDS_TYPE = pa.list_(
    pa.struct(
        [(name, pa.string()) for name in STRINGS]
        + [(name, pa.int32()) for name in ("id", "head", "start", "end")]
    )
)


def pack_parse(parse: Parse, keep: Mask | None = None) -> pa.Table:
    """Return `PARSE_COLUMNS`. A document outside `keep` is left with no words."""
    sizes = np.diff(parse.doc_bounds)
    rows = slice(None) if keep is None else keep.repeat(sizes)
    before = parse.sent_bounds[:-1].repeat(np.diff(parse.sent_bounds)) - 1
    numbers = {
        "id": np.arange(parse.n_words) - before,
        "head": np.where(parse.head < 0, 0, parse.head - before),
        "start": parse.start,
        "end": parse.end,
    }
    words = {name: getattr(parse, name).take(rows) for name in STRINGS}
    words |= {name: column[rows].astype(np.int32) for name, column in numbers.items()}
    lists = pack_lists(words, sizes if keep is None else sizes * keep)
    return pa.Table.from_arrays(
        [_strings(parse.texts), pack_column(parse.given), lists], PARSE_COLUMNS
    )


def unpack_parse(table: pa.Table) -> Parse:
    """Return the parse in a table's `PARSE_COLUMNS`."""
    lists = table[WORDS].combine_chunks()
    words = lists.flatten()
    place, head = integers(words.field("id")), integers(words.field("head"))
    return Parse(
        texts=table["text"].to_pylist(),
        given=np.array(table[GIVEN].to_pylist(), bool),
        doc_bounds=bounds_of(integers(lists.value_lengths())),
        sent_bounds=np.append(np.flatnonzero(place == 1), len(words)),
        head=np.where(head == 0, -1, np.arange(len(words)) - place + head),
        start=integers(words.field("start")),
        end=integers(words.field("end")),
        **{name: _coded(words.field(name)) for name in STRINGS},
    )


def pack_lists(columns: Mapping[str, Coded | np.ndarray], sizes: Indices) -> pa.ListArray:
    """Return the rows of `columns` as lists of records, `sizes[i]` in list i."""
    rows = pa.StructArray.from_arrays(list(map(pack_column, columns.values())), list(columns))
    return pa.ListArray.from_arrays(pack_column(bounds_of(sizes).astype(np.int32)), rows)


def pack_column(column: Coded | np.ndarray) -> pa.Array:
    if isinstance(column, Coded):
        return _strings(column.values).take(pack_column(column.codes))
    data = np.packbits(column, bitorder="little") if column.dtype == bool else column
    buffers = [None, pa.py_buffer(np.ascontiguousarray(data))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(column.dtype), len(column), buffers)


def integers(array: pa.Array) -> Indices:
    """Return an int32 array that has no nulls."""
    if not len(array):
        return np.zeros(0, np.int64)
    return np.frombuffer(array.buffers()[1], np.int32, len(array), 4 * array.offset).astype(
        np.int64
    )


def _strings(strings: Sequence[str]) -> pa.Array:
    encoded = list(map(str.encode, strings))
    offsets = bounds_of(list(map(len, encoded))).astype(np.int32)
    return pa.StringArray.from_buffers(
        len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))
    )


def _coded(strings: pa.Array) -> Coded:
    coded = strings.dictionary_encode()
    return Coded(integers(coded.indices), coded.dictionary.to_pylist())
