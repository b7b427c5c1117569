"""CSV and TSV that a spreadsheet opens as UTF-8, with no text taken for a formula."""

import csv
import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from depie.core.arrow import from_numpy, from_strings, scalar
from depie.report.columns import Batches, as_text, with_own_types

# A cell that starts like a formula gets an apostrophe in front. So does one that already has
# apostrophes in front of such a start, which is what lets reading undo it exactly.
_FORMULA = r"[=+\-@\t\r\n]"
_NUMBER = r"^[+-](\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?%?$"
_OPENERS = np.isin(np.arange(256), list(b"'=+-@\t\r\n"))


def write_delimited(batches: Batches, path: Path, separator: str) -> None:
    """Text is always quoted, so it stays one cell where a spreadsheet also splits at `;`."""
    names = _escaped(from_strings(batches.schema.names)).to_pylist()
    header = [n if re.fullmatch(r"[\w.]+", n) else '"' + n.replace('"', '""') + '"' for n in names]
    layout = pyarrow.csv.WriteOptions(include_header=False, delimiter=separator)
    with path.open("wb") as file:
        # Without the byte-order mark, Excel reads the system's legacy encoding.
        file.write(f"{separator.join(header)}\n".encode("utf-8-sig"))
        for batch in batches:
            cells = pa.Table.from_arrays(list(map(_cells, batch.columns)), names)
            pyarrow.csv.write_csv(cells, file, layout)


def read_delimited(path: Path, separator: str) -> pa.Table:
    with path.open(encoding="utf-8-sig", newline="") as file:
        names = next(csv.reader(file, delimiter=separator), [])
    as_strings = pyarrow.csv.ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()),
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
    )
    blocks = pyarrow.csv.ReadOptions(block_size=1 << 25)  # also the longest row that can be read
    layout = pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=True)
    table = pyarrow.csv.read_csv(path, blocks, layout, as_strings)
    names = _unescaped(pa.chunked_array([table.column_names])).to_pylist()
    return with_own_types(pa.table([_unescaped(column) for column in table.columns], names))


def _cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return column
    return pa.chunked_array(list(map(_escaped, as_text(column).chunks)), pa.string())


def _escaped(text: pa.StringArray) -> pa.StringArray:
    """Only the cells whose first byte is suspect meet the regular expressions, which are slow."""
    _, offsets, data = text.buffers()
    if not (len(text) and data):
        return text
    starts = np.frombuffer(offsets, np.int32, len(text), 4 * text.offset)
    suspect = _OPENERS[np.frombuffer(data, np.uint8).take(starts, mode="clip")]
    if not suspect.any():
        return text
    mask = from_numpy(suspect)
    cells = text.filter(mask).dictionary_encode()
    found = cells.dictionary
    formula = pc.match_substring_regex(found, f"^'*{_FORMULA}")
    formula = pc.and_not(formula, pc.match_substring_regex(found, _NUMBER))
    if not formula.true_count:
        return text
    found = pc.if_else(formula, pc.binary_join_element_wise(scalar("'"), found, scalar("")), found)
    return pc.replace_with_mask(text, mask, found.take(cells.indices))


def _unescaped(text: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pc.any(pc.starts_with(text, "'")).as_py():
        return text
    escaped = pc.match_substring_regex(text, f"^'+{_FORMULA}")
    return pc.if_else(escaped, pc.binary_replace_slice(text, 0, 1, ""), text)
