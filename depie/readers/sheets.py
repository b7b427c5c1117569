"""Spreadsheets. Their cells become the text that a CSV of the same table would hold."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook

from depie.core.errors import InputError, did_you_mean
from depie.core.values import find_field
from depie.readers.columns import text_of
from depie.readers.header import (
    SAMPLE_ROWS,
    column_names,
    find_header,
    has_wanted,
    table_of_rows,
    tidied,
)
from depie.readers.reading import Reading

BATCH_ROWS = 16_384


def read_sheets(reading: Reading) -> Iterator[pa.Table]:
    try:
        sheet = _chosen(CalamineWorkbook.from_filelike(reading.source.seekable()), reading)
    except CalamineError as error:
        raise InputError(
            f"{reading.source.name}: cannot be read as a spreadsheet ({error}). "
            "Save it again as .xlsx or .csv, with no password."
        ) from None
    at = find_header(_sample(sheet), reading.wanted)
    if at is None:
        return
    rows = islice(_rows(sheet), at, None)
    names = column_names(next(rows), reading)
    yield table_of_rows([], names)
    while batch := list(islice(rows, BATCH_ROWS)):
        yield tidied(table_of_rows(batch, names), reading)


def _chosen(book: CalamineWorkbook, reading: Reading) -> Any:
    if asked := reading.options.sheet:
        if name := find_field(asked, book.sheet_names):
            return book.get_sheet_by_name(name)
        raise InputError(
            f"{reading.source.name}: there is no sheet {asked!r}. "
            + did_you_mean(asked, book.sheet_names)
        )
    sheets = [book.get_sheet_by_name(name) for name in book.sheet_names]
    ranks = [_rank(_sample(sheet), reading) for sheet in sheets]
    best = [sheet for sheet, rank in zip(sheets, ranks, strict=True) if rank == max(ranks)]
    if len(best) > 1 and max(ranks) > 1:
        raise InputError(
            f"{reading.source.name}: the sheets {', '.join(repr(s.name) for s in best)} could each "
            "be the data. Name one with --sheet, or save it as a file of its own."
        )
    return best[0]


def _rank(rows: list[list[str]], reading: Reading) -> int:
    """A codebook names the wanted field too, but below a header of its own."""
    at = find_header(rows, reading.wanted)
    if at is None or not has_wanted(rows[at], reading.wanted):
        return int(at is not None)
    return 3 if at == find_header(rows, ()) else 2


def _sample(sheet: Any) -> list[list[str]]:
    return list(islice(_rows(sheet), SAMPLE_ROWS))


def _rows(sheet: Any) -> Iterator[list[str]]:
    for row in sheet.iter_rows() if sheet.height else ():
        yield [cell if type(cell) is str else text_of(cell) or "" for cell in row]
