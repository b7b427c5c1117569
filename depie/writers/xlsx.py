"""Excel workbooks that lose nothing to the format's limits.

Rows that one sheet cannot hold go on to the next, and so does the end of an over-long cell.
"""

import math
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter
from python_calamine import CalamineError, CalamineWorkbook

from depie.core.columns import Batches, as_text, is_text, with_own_types
from depie.core.errors import OutputError
from depie.core.tables import TEXT_COLUMNS

MAX_ROWS = 1_048_575  # under the header
MAX_COLUMNS = 16_384
MAX_CELL = 32_767  # UTF-16 units
LONG_CELLS = "long cells"
# A spreadsheet keeps 15 digits of a number, and drops the zeros before them and after a point.
_NUMBER = r"^(0|-?[1-9]\d*|-?(0|[1-9]\d*)\.\d*[1-9])?$"
_TOO_LONG = r"(\d\.?){16}"
# Text is cut where XlsxWriter's `_x0001_` escapes would run together or be applied twice.
_GARBLED = re.compile(
    r"(?<=_x[0-9a-fA-F]{4})(?=_x|[\x00-\x1f])|(?<=^<)(?=r>.*(?:_x|[\x00-\x1f]))", re.DOTALL
)


def write_xlsx(batches: Batches, path: Path) -> None:
    names = batches.schema.names
    if len(names) > MAX_COLUMNS:
        raise OutputError(f"A sheet holds {MAX_COLUMNS:,} columns, not {len(names):,}. Use .csv.")
    with TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(path, options)
        long_cells: list[tuple[Any, ...]] = []
        _write_sheets(book, "table", names, _rows(batches, long_cells))
        if long_cells:
            _write_sheets(book, LONG_CELLS, ["row", "column", "continues"], iter(long_cells))
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _rows(batches: Batches, long_cells: list[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """Yield the rows, moving what a cell cannot hold to `long_cells` as (row, column, text)."""
    names = batches.schema.names
    numeric = [name not in TEXT_COLUMNS for name in names]
    for batch in batches:
        numeric = [
            so_far and _are_numbers(c) for so_far, c in zip(numeric, batch.columns, strict=True)
        ]
    done = 0
    for batch in batches:
        columns = []
        for name, column, is_number in zip(names, batch.columns, numeric, strict=True):
            if is_number:
                columns.append(_numbers(column))
            elif pa.types.is_boolean(column.type):
                columns.append(column.to_pylist())
            else:
                columns.append(cells := as_text(column).to_pylist())
                long_cells += [(done + row + 1, name, rest) for row, rest in _cut_cells(cells)]
        yield from zip(*columns, strict=True)
        done += len(batch)


def _are_numbers(column: pa.ChunkedArray) -> bool:
    """Say whether a spreadsheet would hold every value as a number without changing it."""
    if pa.types.is_floating(column.type):
        return True
    if not (is_text(column.type) or pa.types.is_integer(column.type)):
        return False
    text = as_text(column)
    fits = pc.and_not(*(pc.match_substring_regex(text, it) for it in (_NUMBER, _TOO_LONG)))
    return pc.all(fits, min_count=0).as_py()


def _numbers(column: pa.ChunkedArray) -> list[float | str | None]:
    if is_text(column.type):
        column = pc.if_else(pc.equal(column, ""), None, column)
    values = column.cast(pa.float64()).to_pylist()
    return [x if x is None or math.isfinite(x) else None if x != x else str(x) for x in values]


def _cut_cells(cells: list[str | None]) -> Iterator[tuple[int, str]]:
    """Cut in place the text that one cell cannot hold, and yield its further pieces in order."""
    for row, cell in enumerate(cells):
        if cell and (len(cell) > MAX_CELL // 2 or "_x" in cell or cell.startswith("<r>")):
            cells[row], *rest = (piece for part in _GARBLED.split(cell) for piece in _pieces(part))
            yield from ((row, piece) for piece in rest)


def _pieces(text: str) -> list[str]:
    if len(text.encode("utf-16-le")) <= 2 * MAX_CELL:
        return [text]
    size = MAX_CELL // 2  # fits even if every character takes two units
    return [text[start : start + size] for start in range(0, len(text), size)]


def _write_sheets(book: Any, title: str, names: list[str], rows: Iterator[tuple[Any, ...]]) -> None:
    bold = book.add_format({"bold": True})
    row = next(rows, None)
    for number in count(1):
        sheet = book.add_worksheet(title if number == 1 else f"{title} {number}")
        sheet.freeze_panes(1, 0)
        for at, name in enumerate(names):
            sheet.set_column(at, at, 80 if name == "sentence" else max(12, len(name) + 2))
            _write_text(sheet, 0, at, name, bold)
        line = 0
        while row is not None and line < MAX_ROWS:
            line += 1
            for at, cell in enumerate(row):
                if isinstance(cell, str):
                    _write_text(sheet, line, at, cell)
                elif cell is not None:
                    sheet.write(line, at, cell)
            row = next(rows, None)
        if row is None:
            return


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the sheet as markup; in pieces it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)


def read_xlsx(path: Path) -> pa.Table:
    names: list[str] = []
    rows: list[list[Any]] = []
    long_cells: list[list[Any]] = []
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for title in book.sheet_names:
                sheet = book.get_sheet_by_name(title, load_merged_cells=False)
                header, *body = sheet.to_python() or [[]]
                names = names or list(map(str, header))
                if title.startswith(LONG_CELLS):
                    long_cells += body
                elif list(map(str, header)) == names:  # any other sheet is not of this table
                    rows += body
    except CalamineError as error:
        raise ValueError(error) from None
    for row, name, rest in long_cells:
        rows[int(row) - 1][names.index(name)] += rest
    columns = [_column([row[at] for row in rows]) for at in range(len(names))]
    return with_own_types(pa.table(columns, names))


def _column(cells: list[Any]) -> pa.Array:
    cells = [None if cell == "" else cell for cell in cells]
    kinds = set(map(type, cells)) - {type(None)}
    if kinds in ({float}, {bool}):
        return pa.array(cells)
    return pa.array([None if cell is None else str(cell) for cell in cells], pa.string())
