"""Converting columns: to text, to common types, from pandas, and back from a file's text."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from depie.core.arrow import scalar
from depie.core.tables import COUNT_COLUMNS, FLAG_COLUMNS, TEXT_COLUMNS

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True)
class Batches:
    """A table that can be walked, a bounded part at a time, more than once."""

    schema: pa.Schema
    walk: Callable[[], Iterator[pa.Table]]

    def __iter__(self) -> Iterator[pa.Table]:
        return self.walk()

    def or_empty(self) -> Iterator[pa.Table]:
        """Yield the batches, or if there are none an empty one, which shows the columns."""
        batches = self.walk()
        first = next(batches, None)
        yield no_rows(self.schema) if first is None else first
        yield from batches

    def table(self) -> pa.Table:
        """Return all the rows at once."""
        return pa.concat_tables(self.or_empty())


def no_rows(schema: pa.Schema) -> pa.Table:
    """Return an empty table. `Schema.empty_table` would import pandas."""
    return pa.Table.from_arrays([pa.nulls(0, field.type) for field in schema], schema=schema)


def is_text(kind: pa.DataType) -> bool:
    return pa.types.is_string(kind) or pa.types.is_large_string(kind)


def json_bytes(value: object) -> bytes:
    return orjson.dumps(value, default=str, option=orjson.OPT_SERIALIZE_NUMPY)


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return a column as a text file shows it: lists and records as JSON, flags as TRUE or FALSE.

    That is the one spelling of a flag that R, pandas and spreadsheets all read.
    """
    if pa.types.is_boolean(column.type):
        return pc.if_else(column, scalar("TRUE"), scalar("FALSE"))
    if pa.types.is_nested(column.type) or pa.types.is_binary(column.type):
        cells = [None if cell is None else json_bytes(cell) for cell in column.to_pylist()]
        return pa.chunked_array([pa.array(cells, pa.string())])
    if pa.types.is_floating(column.type) and _are_whole(column):  # pandas' ids, if one is missing
        column = column.cast(pa.int64())
    text = column.cast(pa.string())
    if pa.types.is_timestamp(column.type):
        return pc.replace_substring_regex(text, r"\.0+($|[Z+-])", r"\1")
    return text


def _are_whole(numbers: pa.ChunkedArray) -> bool:
    largest = pc.max(pc.abs(numbers)).as_py() or 0
    return largest < 2**53 and bool(pc.all(pc.equal(pc.trunc(numbers), numbers)).as_py())


class CommonTypes:
    """Finds columns that hold all of some batches' values unchanged, text if nothing else does."""

    def __init__(self) -> None:
        self._schemas: list[pa.Schema] = []  # one for each run of batches that share it
        self._integers: list[str] = []  # the last one's columns that may hold large ids
        self._beyond_floats: set[str] = set()
        self._schema: pa.Schema | None = None

    def add(self, batch: pa.Table) -> None:
        self._schema, own = None, batch.schema
        if not self._schemas or own != self._schemas[-1]:
            self._schemas.append(own.remove_metadata())
            self._integers = [
                name
                for name, kind in zip(own.names, own.types, strict=True)
                if pa.types.is_integer(kind) and name not in COUNT_COLUMNS
            ]
        for name in self._integers:
            if any(abs(end or 0) > 2**53 for end in pc.min_max(batch[name]).as_py().values()):
                self._beyond_floats.add(name)

    def schema(self) -> pa.Schema:
        if len(self._schemas) == 1:
            return self._schemas[0]
        if self._schema is None:
            types: dict[str, set[pa.DataType]] = {}
            for field in chain.from_iterable(self._schemas):
                types.setdefault(field.name, set()).add(field.type)
            self._schema = pa.schema([(name, self._common(name, types[name])) for name in types])
        return self._schema

    def _common(self, name: str, types: set[pa.DataType]) -> pa.DataType:
        if len(types) == 1:
            return next(iter(types))
        schemas = [pa.schema([(name, kind)]) for kind in sorted(types, key=str)]
        try:
            kind = pa.unify_schemas(schemas, promote_options="permissive").types[0]
        except pa.ArrowException:
            return pa.string()
        return pa.string() if pa.types.is_floating(kind) and name in self._beyond_floats else kind


def conformed(batch: pa.Table, schema: pa.Schema) -> pa.Table:
    """Return a batch with the columns of a `CommonTypes` schema."""
    if batch.schema == schema:
        return batch
    columns = []
    for field in schema:
        if field.name not in batch.column_names:
            columns.append(pa.nulls(len(batch), field.type))
        elif field.type == pa.string():
            columns.append(as_text(batch[field.name]))
        else:
            columns.append(batch[field.name].cast(field.type))
    return pa.Table.from_arrays(columns, schema=schema)


def concat_tables(tables: Sequence[pa.Table]) -> pa.Table:
    """Return one or more tables end to end, with all their columns in common types."""
    if all(table.schema == tables[0].schema for table in tables):
        return pa.concat_tables(tables)
    types = CommonTypes()
    for table in tables:
        types.add(table)
    schema = types.schema()
    return pa.concat_tables(conformed(table, schema) for table in tables)


def to_arrow(table: "pd.DataFrame | pa.Table") -> pa.Table:
    """Return a table as Arrow columns, with categories spelled out and no index."""
    if not isinstance(table, pa.Table):
        columns = [_from_pandas(column) for _, column in table.items()]
        table = pa.table(columns, [str(name) for name in table.columns])
    for at, field in enumerate(table.schema):
        if pa.types.is_dictionary(field.type):
            table = table.set_column(at, field.name, table.column(at).cast(field.type.value_type))
    return table


def _from_pandas(column: "pd.Series") -> pa.Array:
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # values of several types, or beyond 64 bits
        return pa.array(column.astype(object).map(str, na_action="ignore"), from_pandas=True)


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
    is_offset = name in ("start", "end") and "mention" in names and "relation" not in names
    if name in COUNT_COLUMNS or is_offset or (is_stats and name.startswith("n_")):
        return [pa.int64()]
    if is_stats and name not in TEXT_COLUMNS:
        return [pa.float64(), pa.bool_()]
    return []
