"""Parses as Arrow tables of one row per document: the form in which they travel and are stored."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from depie.core.arrays import Coded, Indices, Mask, bounds_of
from depie.core.arrow import from_numpy, from_strings, in_one_piece, to_numpy
from depie.core.parse import STRINGS, Parse

WORDS = "_words"  # a list of words; `head` counts from 1 within the sentence, and a root's is 0
GIVEN = "_given"
PARSE_COLUMNS = ("text", GIVEN, WORDS)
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
        [from_strings(parse.texts), from_numpy(parse.given), lists], PARSE_COLUMNS
    )


def unpack_parse(table: pa.Table) -> Parse:
    """Return the parse in a table's `PARSE_COLUMNS`."""
    lists = in_one_piece(table[WORDS])
    words = lists.flatten()
    place, head = _integers(words.field("id")), _integers(words.field("head"))
    return Parse(
        texts=table["text"].to_pylist(),
        given=to_numpy(table[GIVEN]),
        doc_bounds=bounds_of(_integers(lists.value_lengths())),
        sent_bounds=np.append(np.flatnonzero(place == 1), len(words)),
        head=np.where(head == 0, -1, np.arange(len(words)) - place + head),
        start=_integers(words.field("start")),
        end=_integers(words.field("end")),
        **{name: _coded(words.field(name)) for name in STRINGS},
    )


def pack_lists(columns: Mapping[str, Coded | np.ndarray], sizes: Indices) -> pa.ListArray:
    """Return the rows of `columns` as lists of records, `sizes[i]` in list i."""
    rows = pa.StructArray.from_arrays(list(map(pack_column, columns.values())), list(columns))
    return pa.ListArray.from_arrays(from_numpy(bounds_of(sizes).astype(np.int32)), rows)


def pack_column(column: Coded | np.ndarray) -> pa.Array:
    if not isinstance(column, Coded):
        return from_numpy(column)
    if len(column) <= len(column.values):
        return from_strings(column.tolist())
    return from_strings(column.values).take(from_numpy(column.codes))


def _integers(array: pa.Array) -> Indices:
    return to_numpy(array).astype(np.int64)


def _coded(strings: pa.Array) -> Coded:
    coded = strings.dictionary_encode()
    return Coded(_integers(coded.indices), coded.dictionary.to_pylist())
