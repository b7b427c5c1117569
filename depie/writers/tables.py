"""Writing and reading a table in the format that its file's ending names."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import orjson
import pyarrow as pa

from depie.core.columns import Batches, concat_tables, json_bytes, to_arrow
from depie.core.errors import InputError, OutputError
from depie.core.files import atomic_path, check_writable
from depie.core.options import AnyPath, as_path
from depie.core.spool import slices
from depie.writers.delimited import read_own_delimited, write_delimited

if TYPE_CHECKING:
    import pandas as pd


def write_table(table: "pd.DataFrame | pa.Table | Batches", path: AnyPath) -> None:
    """Write a table, whole or not at all, in the format that the file's ending names."""
    write = _format(path, OutputError).write
    if not isinstance(table, Batches):
        arrow = to_arrow(table)
        table = Batches(arrow.schema, lambda: slices(arrow))
    with atomic_path(as_path(path)) as scratch:
        try:
            write(table, scratch)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
            reason = ascii(str(error)[:200])[1:-1]
            raise OutputError(f"{path}: a column does not fit ({reason}). Try .csv.") from None


def read_table(path: AnyPath) -> "pd.DataFrame":
    """Read what `write_table` wrote. From CSV and TSV, a record's own fields come back as text."""
    return concat_tables(list(read_batches(path))).to_pandas()


def read_batches(path: AnyPath, may_be_cut: bool = False) -> Iterator[pa.Table]:
    """Yield what `write_table` wrote as one batch or more. CSV and TSV take bounded memory.

    With `may_be_cut`, one of those that ends inside a row gives its whole rows.
    """
    read = _format(path, InputError).read
    try:
        found = read(as_path(path))
        yield from [found] if isinstance(found, pa.Table) else found
    except FileNotFoundError:
        raise InputError(f"{path}: no such file. Check the path.") from None
    except EOFError:
        if not may_be_cut:
            raise InputError(
                f"{path}: the file is cut short inside its last row. "
                "Copy or write it again, or delete that row."
            ) from None
    except (OSError, ValueError, csv.Error, pa.ArrowException) as error:
        reason = ascii(str(error)[:200])[1:-1]
        advice = "Save it as UTF-8" if re.search("(?i)utf-?8", reason) else "Write it again"
        raise InputError(f"{path}: cannot read this table ({reason}). {advice}.") from None


def check_table_path(path: str | Path) -> None:
    """Refuse now, before any long work, a path that `write_table` would refuse."""
    _format(path, OutputError)
    check_writable(path)


def _write_jsonl(batches: Batches, path: Path) -> None:
    names = batches.schema.names
    with path.open("wb") as file:
        for batch in batches:
            rows = zip(*(column.to_pylist() for column in batch.columns), strict=True)
            file.writelines(json_bytes(dict(zip(names, row, strict=True))) + b"\n" for row in rows)


def _read_jsonl(path: Path) -> pa.Table:
    # Arrow's own reader would turn text that looks like a date into one.
    with path.open("rb") as file:
        rows = [orjson.loads(line) for line in file if line.strip()]
    return pa.Table.from_struct_array(pa.array(rows)) if rows else pa.table({})


def _write_parquet(batches: Batches, path: Path) -> None:
    from pyarrow.parquet import ParquetWriter

    with ParquetWriter(path, batches.schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_table(batch)


def _read_parquet(path: Path) -> pa.Table:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path) as file:
        return file.read()


def _write_xlsx(batches: Batches, path: Path) -> None:
    from depie.writers.xlsx import write_xlsx

    write_xlsx(batches, path)


def _read_xlsx(path: Path) -> pa.Table:
    from depie.writers.xlsx import read_xlsx

    return read_xlsx(path)


class Format(NamedTuple):
    write: Callable[[Batches, Path], None]
    read: Callable[[Path], pa.Table | Iterator[pa.Table]]


def _delimited(separator: str) -> Format:
    return Format(
        partial(write_delimited, separator=separator),
        partial(read_own_delimited, separator=separator),
    )


FORMATS = {
    ".csv": _delimited(","),
    ".tsv": _delimited("\t"),
    ".jsonl": Format(_write_jsonl, _read_jsonl),
    ".parquet": Format(_write_parquet, _read_parquet),
    ".xlsx": Format(_write_xlsx, _read_xlsx),
}


def _format(path: AnyPath, error: type[Exception]) -> Format:
    if found := FORMATS.get(Path(path).suffix.lower()):
        return found
    raise error(f"{path}: the ending names no table format. Use one of {' '.join(FORMATS)}.")
