"""The header of a table that people have edited: below a title, in any case, with gaps."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from depie.core.arrow import from_strings, scalar
from depie.core.errors import InputError
from depie.core.values import field_key
from depie.readers.reading import Reading

SAMPLE_ROWS = 100
_LONGEST_NAME = 200
_UNNAMED = "column_"
_NUMBER_OR_DATE = re.compile(r"-?\d[-\d.,/:+ TZ]*")

Row = Sequence[str]


def has_wanted(row: Row, wanted: Collection[str]) -> bool:
    return any(len(cell) < _LONGEST_NAME and field_key(cell) in wanted for cell in row)


def find_header(rows: Sequence[Row], wanted: Collection[str]) -> int | None:
    """Return the first row that names a wanted field and is about as full as the data.

    Below a full row, a record may have such a name as a value: a post's kind is `tweet`.
    """
    filled = {at: n for at, row in enumerate(rows) if (n := sum(map(bool, map(str.strip, row))))}
    if not filled:
        return None
    usual = max(Counter(filled.values()).items(), key=lambda pair: pair[::-1])[0]
    full = [at for at in filled if filled[at] * 2 > usual]
    naming = [at for at in filled if has_wanted(rows[at], wanted)]
    naming = [at for at in naming if at <= full[0] or not _is_like_another(rows[at], rows, wanted)]
    wordy = [at for at in naming if not any(re.fullmatch(r"\s*\d+\s*", cell) for cell in rows[at])]
    choices = (
        [at for at in wordy if at in full],
        [at for at in naming if at in full],
        naming,
        full,
    )
    return next(filter(None, choices))[0]


def _is_like_another(row: Row, rows: Sequence[Row], wanted: Collection[str]) -> bool:
    """Say whether a different row has the same wanted name, or numbers, in the same columns."""
    names = {(at, cell) for at, cell in enumerate(row) if has_wanted([cell], wanted)}
    numbers = _number_columns(row)
    return any(
        names.intersection(enumerate(other)) or (numbers and numbers == _number_columns(other))
        for other in rows
        if other != row
    )


def _number_columns(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row) if _NUMBER_OR_DATE.fullmatch(cell.strip())]


def column_names(header: Iterable[str], reading: Reading) -> list[str]:
    names: dict[str, str] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"{_UNNAMED}{number}"
        if field_key(name) in names and field_key(name) in reading.wanted:
            raise InputError(
                f"{reading.source.name}: two columns are both called {name!r}. Rename one of them."
            )
        while field_key(name) in names:
            name = f"{name}_{number}"
        names[field_key(name)] = name
    return list(names.values())


def tidied(table: pa.Table, reading: Reading) -> pa.Table:
    """Drop blank rows, repeats of the header, and columns with neither a name nor a value."""
    blank = repeat = None
    for name, column in zip(table.column_names, table.columns, strict=True):
        column = pc.utf8_trim_whitespace(column)
        blank = _both(blank, pc.equal(column, scalar("")))
        if not name.startswith(_UNNAMED):
            repeat = _both(repeat, pc.equal(pc.utf8_ltrim(column, "\ufeff"), scalar(name)))
        if not pc.any(blank).as_py() and repeat is not None and not pc.any(repeat).as_py():
            break
    else:
        if repeat is not None and table.num_columns > 1:
            reading.summary.not_posts += pc.sum(repeat).as_py() or 0
            blank = pc.or_(blank, repeat)
        table = table.filter(pc.invert(blank))
    unnamed = [name for name in table.column_names if re.fullmatch(rf"{_UNNAMED}\d+", name)]
    empty = [n for n in unnamed if not pc.any(pc.match_substring_regex(table[n], r"\S")).as_py()]
    return table.drop_columns(empty)


def _both(mask: pa.ChunkedArray | None, other: pa.ChunkedArray) -> pa.ChunkedArray:
    return other if mask is None else pc.and_(mask, other)


def table_of_rows(rows: Sequence[Row], names: list[str]) -> pa.Table:
    columns = zip(*rows, strict=True) if rows else [()] * len(names)
    return pa.table(list(map(from_strings, columns)), names)
