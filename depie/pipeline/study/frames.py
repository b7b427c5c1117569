"""A run's tables as small data frames: the keys that the statistics and the report read.

Text becomes categories, sentences become a hash of their wording, and other fields stay behind.
"""

from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from depie.core.arrays import Indices
from depie.core.arrow import in_one_piece
from depie.core.columns import Batches, as_text, is_text
from depie.core.spool import Spool
from depie.core.tables import (
    COUNT_COLUMNS,
    DOCUMENT_COLUMNS,
    LEADING,
    MENTION_COLUMNS,
    RELATION_COLUMNS,
)
from depie.stats import Settings, wording_hashes


@dataclass(frozen=True, slots=True, eq=False)
class Frames:
    """Row i of each frame is row i of its table."""

    relations: pd.DataFrame
    documents: pd.DataFrame
    mentions: pd.DataFrame | None


def coded_frames(
    tables: Mapping[str, Spool], settings: Settings, fields: Collection[str]
) -> Frames:
    """Return the frames that `settings` need, with these further `fields` of the documents."""
    relations, documents = tables["relations"], tables["documents"]
    named = settings.fields(documents.schema.names)
    wanted = {
        "documents": [*LEADING, *DOCUMENT_COLUMNS, "repost", *fields, *named],
        "relations": ["doc_id", *RELATION_COLUMNS, *settings.details(relations.schema.names)],
        "mentions": ["doc_id", *(name for name in MENTION_COLUMNS if name != "sentence")],
    }
    read = {name: _read(tables[name].batches(wanted[name])) for name in wanted if name in tables}
    with_ids = [columns for columns in read.values() if "doc_id" in columns]
    ids = _categories([columns["doc_id"] for columns in with_ids])
    for columns, column in zip(with_ids, ids, strict=True):
        columns["doc_id"] = column
    frames = {name: _frame(columns) for name, columns in read.items()}
    pa.default_memory_pool().release_unused()
    return Frames(frames["relations"], frames["documents"], frames.get("mentions"))


class _Part(NamedTuple):
    """One batch of a text column."""

    codes: Indices  # into `values`, or one past its end for a missing value
    values: pa.Array


def _read(table: Batches) -> dict[str, Any]:
    """Return each column's parts. A batch is made small before the next is read."""
    columns: dict[str, list[Any]] = {}
    for batch in table.or_empty():
        for name, column in zip(batch.column_names, batch.columns, strict=True):
            if name == "sentence":
                name, part = "wording", pa.array(wording_hashes(in_one_piece(as_text(column))))
            elif name == "doc_id" or is_text(column.type) or pa.types.is_nested(column.type):
                coded = in_one_piece(as_text(column)).dictionary_encode()
                size = len(coded.dictionary)
                codes = coded.indices.fill_null(size).to_numpy().astype(np.min_scalar_type(size))
                part = _Part(codes, coded.dictionary)
            elif name in COUNT_COLUMNS and pa.types.is_integer(column.type):
                part = in_one_piece(column).cast(pa.int32())
            else:
                part = in_one_piece(column)
            columns.setdefault(name, []).append(part)
    return columns


def _frame(columns: dict[str, Any]) -> pd.DataFrame:
    """Return a frame of columns, joining the parts of one at a time."""
    for name, parts in columns.items():
        if isinstance(parts, list) and isinstance(parts[0], _Part):
            (columns[name],) = _categories([parts])
        elif isinstance(parts, list):
            columns[name] = pa.chunked_array(parts).to_pandas()
    return pd.DataFrame(columns, copy=False)


def _categories(columns: list[list[_Part]]) -> list[pd.Categorical]:
    """Return text columns as categories that share their codes."""
    values = pa.chunked_array([part.values for parts in columns for part in parts], pa.string())
    coded = values.dictionary_encode()
    distinct = coded.chunks[-1].dictionary if coded.num_chunks else pa.array([], pa.string())
    places = pa.chunked_array([chunk.indices for chunk in coded.chunks], pa.int32()).to_numpy()
    # To check that the categories differ, pandas keeps a Python string for each. A copy has none.
    dtype = deepcopy(pd.CategoricalDtype(pd.Index(distinct.to_pandas())))
    found, done = [], 0
    for parts in columns:
        codes = []
        for part in parts:
            own = np.append(places[done : (done := done + len(part.values))], -1)
            codes.append(own.astype(np.min_scalar_type(-len(distinct) - 1))[part.codes])
        found.append(pd.Categorical.from_codes(np.concatenate(codes), dtype=dtype, validate=False))
    return found
