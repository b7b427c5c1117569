"""Which reader a file needs. Only that one is imported, which matters for a small file."""

from collections.abc import Iterator
from pkgutil import resolve_name

import pyarrow as pa

from depie.core.errors import InputError
from depie.readers.options import ENDINGS
from depie.readers.reading import Reading

READERS = {  # as module:function, within this package
    "text": "plain:read_text_lines",
    "prose": "prose:read_prose",
    "transcript": "speech:read_speech",
    "nexis": "news:read_news",
    "csv": "delimited:read_delimited",
    "tsv": "delimited:read_delimited",
    "xlsx": "sheets:read_sheets",
    "json": "jsons:read_json",
    "jsonl": "jsons:read_json",
    "parquet": "frames:read_parquet",
    "stata": "labelled:read_stata",
    "spss": "labelled:read_spss",
    "conllu": "treebank:read_conllu_records",
}
_ENOUGH_TO_JUDGE = 10_000


def format_of(reading: Reading) -> str:
    """Return a file's format: by `--format`, else the ending. Text may hold anything."""
    said = reading.options.format or ENDINGS.get(reading.source.ending, "text")
    if said != "text" or reading.options.format:
        return said

    from depie.readers.formats.guessing import guessed_format

    return guessed_format(reading)


def read_tables(reading: Reading, file_format: str) -> Iterator[pa.Table]:
    """Yield a file's records. A file that is mostly broken is an error."""
    if not reading.source.head:
        return
    n_rows, notices_before = 0, reading.summary.not_posts

    def n_sound() -> int:
        return n_rows + reading.summary.not_posts - notices_before

    for table in resolve_name(f"{__package__}.{READERS[file_format]}")(reading):
        n_rows += len(table)
        if reading.n_broken > max(_ENOUGH_TO_JUDGE, 9 * n_sound()):
            break
        yield table
    if reading.n_broken > n_sound():
        raise InputError(
            f"{reading.first_problem.rstrip('.')}. Most of the file is broken "
            f"({reading.n_broken:,} record(s)): export it again, or name its real kind with "
            "--format."
        )
