"""What the table formats share: the types of depie's own columns, and any column as text."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

import orjson
import pyarrow as pa
import pyarrow.compute as pc

# Text even when every value looks like a number.
TEXT_COLUMNS = frozenset(
    {"doc_id", "author", "target", "relation", "kind", "term", "phrase", "mood", "pattern", "via"}
    | {"mention", "sentence", "leans", "group"}
)
OFFSET_COLUMNS = ("target_start", "target_end", "term_start", "term_end")
FLAG_COLUMNS = ("negated", "repost")


@dataclass(frozen=True, slots=True)
class Batches:
    """A table that can be walked, a bounded part at a time, more than once."""

    schema: pa.Schema
    walk: Callable[[], Iterator[pa.Table]]

    def __iter__(self) -> Iterator[pa.Table]:
        return self.walk()


def is_text(kind: pa.DataType) -> bool:
    return pa.types.is_string(kind) or pa.types.is_large_string(kind)


def json_bytes(value: object) -> bytes:
    return orjson.dumps(value, default=str, option=orjson.OPT_SERIALIZE_NUMPY)


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return a column as a text file shows it: lists and records as JSON, flags as in Python."""
    if pa.types.is_boolean(column.type):
        return pc.if_else(column, "True", "False")
    if pa.types.is_nested(column.type) or pa.types.is_binary(column.type):
        cells = [None if cell is None else json_bytes(cell) for cell in column.to_pylist()]
        return pa.chunked_array([pa.array(cells, pa.string())])
    text = column.cast(pa.string())
    if pa.types.is_timestamp(column.type):
        return pc.replace_substring_regex(text, r"\.0+($|[Z+-])", r"\1")
    return text


def with_own_types(table: pa.Table) -> pa.Table:
    """Give depie's own columns their types, in a table read as text. Other fields stay text."""
    for at, name in enumerate(table.column_names):
        for kind in _own_types(name, table.column_names):
            try:
                table = table.set_column(at, name, table.column(at).cast(kind))
                break
            except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
                continue
    return table


def _own_types(name: str, names: Collection[str]) -> list[pa.DataType]:
    """Return the types to try for a column, narrowest first."""
    if name in FLAG_COLUMNS:
        return [pa.bool_()]
    is_stats = "t_paper" in names and "doc_id" not in names
    if name in OFFSET_COLUMNS or (is_stats and name.startswith("n_")):
        return [pa.int64()]
    if is_stats and name not in TEXT_COLUMNS:
        return [pa.float64(), pa.bool_()]
    return []
