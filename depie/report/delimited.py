"""CSV and TSV that a spreadsheet opens as UTF-8, with no text taken for a formula."""

import codecs
import csv
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from depie.report.columns import Batches, as_text, is_text, with_own_types

# A cell that starts like a formula gets an apostrophe in front. So does one that already has
# apostrophes in front of such a start, which is what lets reading undo it exactly.
_FORMULA = r"[=+\-@\t\r\n]"
_NUMBER = r"^[+-](\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?%?$"
# Spreadsheets split at a semicolon in many locales, so a cell that holds one is quoted too.
_NEEDS_QUOTES = r'^$|[",;\t\r\n]'


def write_delimited(batches: Batches, path: Path, separator: str) -> None:
    header = [_cells(pa.chunked_array([[name]])) for name in batches.schema.names]
    with path.open("wb") as file:
        file.write(codecs.BOM_UTF8)  # without it Excel reads the system's legacy encoding
        if header:
            file.writelines(_lines(header, separator))
        for batch in batches:
            file.writelines(_lines([_cells(column) for column in batch.columns], separator))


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
    """Return a column as it stands in the file. A missing value is bare; empty text is quoted."""
    text = as_text(column)
    if not (is_text(column.type) or pa.types.is_nested(column.type)):
        return text
    formula = pc.match_substring_regex(text, f"^'*{_FORMULA}")
    if pc.any(formula).as_py():
        formula = pc.and_not(formula, pc.match_substring_regex(text, _NUMBER))
        text = pc.if_else(formula, pc.binary_join_element_wise("'", text, ""), text)
    quote = pc.match_substring_regex(text, _NEEDS_QUOTES)
    if pc.any(quote).as_py():
        doubled = pc.replace_substring(text, '"', '""')
        text = pc.if_else(quote, pc.binary_join_element_wise('"', doubled, '"', ""), text)
    return text


def _lines(columns: list[pa.ChunkedArray], separator: str) -> list[pa.Buffer]:
    rows = pc.binary_join_element_wise(*columns, separator, null_handling="replace")
    lines = pc.binary_join_element_wise(rows, "\n", "")
    # A new string array holds its values end to end, which is the file's content.
    return [
        chunk.buffers()[2][: np.frombuffer(chunk.buffers()[1], np.int32)[len(chunk)]]
        for chunk in lines.chunks
    ]


def _unescaped(text: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pc.any(pc.starts_with(text, "'")).as_py():
        return text
    escaped = pc.match_substring_regex(text, f"^'+{_FORMULA}")
    return pc.if_else(escaped, pc.binary_replace_slice(text, 0, 1, ""), text)
