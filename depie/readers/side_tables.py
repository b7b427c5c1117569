"""Small tables that are no corpus, such as metadata or a coder's sheet, read whole."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from depie.core.columns import concat_tables
from depie.core.errors import InputError
from depie.core.summary import Summary
from depie.core.values import field_key
from depie.readers.files import entries_of
from depie.readers.formats.choice import format_of, read_tables
from depie.readers.formats.frames import read_in_memory
from depie.readers.inputs import Records, classify
from depie.readers.options import ReadOptions, check_encoding
from depie.readers.reading import Reading
from depie.readers.source import opened


class SideTable(NamedTuple):
    place: str  # for messages
    table: pa.Table
    notes: list[str]  # of the rows that were skipped


def read_side_table(
    source: object,
    wanted: Sequence[str],
    encoding: str = "utf-8",
    flag: str = "--encoding",
    role: str = "the table",
    errors: str = "strict",
) -> SideTable:
    """Read a file in any table format, or a data frame, whose header has one of `wanted`.

    `flag` is what sets the encoding, and `role` is what messages call a data frame. `errors`
    is as in `bytes.decode`.
    """
    check_encoding(encoding, flag)
    place, summary, keys = role, Summary(), frozenset(map(field_key, wanted))
    if isinstance(source, str | os.PathLike):
        options = ReadOptions(text_field=wanted[0])
        with entries_of(Path(source).expanduser(), options, summary) as entries:
            if len(entries) > 1:
                raise InputError(f"{source}: it holds several tables. Unpack it, and name one.")
            with opened(entries[0], encoding, flag, errors=errors) as file:
                reading, place = Reading(file, options, summary, keys, True), file.name
                tables = list(read_tables(reading, format_of(reading)))
    elif isinstance(given := classify(source), Records):
        tables = list(read_in_memory(given.data, wanted[:1], keys))
    else:
        raise InputError(f"{place} is a {type(source).__name__}. Give one file or a data frame.")
    if not tables:
        raise InputError(f"{place}: there are no rows. Give a table with a header.")
    notes = [f"Skipped {problem}." for problem in summary.broken]
    return SideTable(place, concat_tables(tables), notes)
