"""CSV and TSV that a spreadsheet opens as UTF-8, with no text taken for a formula."""

import csv
import io
import re
from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from depie.core.arrow import from_strings
from depie.core.columns import Batches, as_text, no_rows, with_own_types
from depie.core.formulas import escaped, unescaped
from depie.core.tables import free_name

BLOCK_SIZES = (1 << 20, 1 << 25, 1 << 29)


def write_delimited(batches: Batches, path: Path, separator: str) -> None:
    """Write a table with a header.

    Text is always quoted, so it stays one cell where a spreadsheet also splits at `;`.
    """
    names = escaped(from_strings(batches.schema.names)).to_pylist()
    header = [n if re.fullmatch(r"[\w.]+", n) else '"' + n.replace('"', '""') + '"' for n in names]
    layout = pyarrow.csv.WriteOptions(include_header=False, delimiter=separator)
    with path.open("wb") as file:
        # Without the byte-order mark, Excel reads the system's legacy encoding.
        file.write(f"{separator.join(header)}\n".encode("utf-8-sig"))
        for batch in batches:
            cells = pa.Table.from_arrays(list(map(_cells, batch.columns)), names)
            pyarrow.csv.write_csv(cells, file, layout)


def read_own_delimited(path: Path, separator: str) -> Iterator[pa.Table]:
    """Yield one batch or more, also from a file that a spreadsheet saved.

    A file that ends inside a row raises EOFError, after its whole rows.
    """
    with path.open(encoding="utf-8-sig", newline="") as file:
        header = file.readline()
        separator = separator if separator in header else max(",;\t", key=header.count)
        names = next(csv.reader(chain([header], file), delimiter=separator), [])
    shown: list[str] = []
    for name in unescaped(pa.chunked_array([from_strings(names)])).to_pylist():
        shown.append(free_name(name, "field", shown) if name in shown else name)
    yield with_own_types(no_rows(pa.schema([(name, pa.string()) for name in shown])))
    for batch in _blocks(path, names, separator):
        table = pa.table([unescaped(column) for column in batch.columns], shown)
        if all(column.null_count for column in table.columns):  # a spreadsheet's cleared rows
            table = table.filter(reduce(pc.or_, map(pc.is_valid, table.columns)))
        yield with_own_types(table)


def _blocks(path: Path, names: list[str], separator: str) -> Iterator[pa.Table]:
    """Yield the rows as text. A row must fit in a block, and many blocks are read ahead."""
    as_strings = pyarrow.csv.ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()),
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
    )
    layout = pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=True)
    done, end = 0, _end_of_whole_rows(path, len(names), separator)
    for size in BLOCK_SIZES:
        # Arrow can skip the rows that are done, but would count blank lines among them.
        blocks, seen = pyarrow.csv.ReadOptions(block_size=size), 0
        try:
            with pa.OSFile(str(path)) as file:
                whole_rows = file.get_stream(0, end)
                for batch in pyarrow.csv.open_csv(whole_rows, blocks, layout, as_strings):
                    if (seen := seen + len(batch)) > done:
                        yield pa.Table.from_batches([batch[len(batch) - (seen - done) :]])
                        done = seen
                file.seek(end)
                if file.read().strip():
                    raise EOFError
            return
        except pa.ArrowInvalid as error:
            if "straddl" not in str(error) or size == BLOCK_SIZES[-1]:
                raise


def _end_of_whole_rows(path: Path, n_columns: int, separator: str) -> int:
    """Return a file's size, less its last row if that ends inside quotes or lacks cells."""
    start = size = n_quotes = 0
    with path.open("rb") as file:
        while block := file.read(BLOCK_SIZES[0]):
            data = np.frombuffer(block, np.uint8)
            quotes, ends = np.flatnonzero(data == ord('"')), np.flatnonzero(data == ord("\n"))
            ends = ends[(n_quotes + quotes.searchsorted(ends)) % 2 == 0]
            start = size + int(ends[-1]) + 1 if len(ends) else start
            size, n_quotes = size + len(block), n_quotes + len(quotes)
        file.seek(start)
        last = file.read().decode(errors="replace").rstrip("\r\n")
    # A quote that was typed inside a cell upsets the count, and then more than one row is left.
    # One more line follows them, which an open quote swallows.
    lines = io.StringIO(f"{last}\nend", newline="")
    rows = list(islice(csv.reader(lines, delimiter=separator), 3))
    is_cut = len(rows) == 1 or (len(rows) == 2 and len(rows[0]) < n_columns)
    return start if start and is_cut else size


def _cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return column
    return pa.chunked_array(list(map(escaped, as_text(column).chunks)), pa.string())
