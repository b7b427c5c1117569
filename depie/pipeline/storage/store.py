"""The parse store: a folder of Parquet shards, a row for each document, and a manifest.

Shards wait in a hidden folder until all are done, and only the manifest makes them a store.
Other tools skip names that start with `.` or `_`, so they read the folder as one table.
"""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from depie import __version__
from depie.core.arrays import Mask
from depie.core.arrow import from_numpy
from depie.core.columns import concat_tables, no_rows
from depie.core.errors import InputError
from depie.core.files import output_errors, write_text
from depie.core.parse import STRINGS
from depie.core.summary import Summary
from depie.pipeline.runner.threads import in_threads
from depie.pipeline.storage.packing import WORDS, WORDS_TYPE
from depie.pipeline.storage.workspace import SHARD_NAME, Checkpoints

FORMAT = "depie store"
FORMAT_VERSION = 1
MANIFEST = "_manifest.json"
SUFFIX = ".depie"
# Other tools take a folder's columns from its first file. This one has them all, and no rows.
COLUMNS_FILE = f"000000-{'0' * 24}.parquet"
PARQUET_OPTIONS = {"compression": "zstd", "write_statistics": False, "write_page_checksum": True}
CODED = [f"{WORDS}.list.element.{name}" for name in STRINGS]  # quickest read as dictionary codes
MOST_AHEAD = 24  # shards that are read before they are asked for

_NO_WORDS = pa.chunked_array([pa.nulls(0, WORDS_TYPE)])


def is_store(path: Path) -> bool:
    """Return whether `path` is meant as a store, finished or not."""
    return path.is_dir() and (path.suffix.lower() == SUFFIX or has_manifest(path))


def has_manifest(path: Path) -> bool:
    try:
        return json.loads((path / MANIFEST).read_bytes())["format"] == FORMAT
    except (OSError, ValueError, KeyError, TypeError):
        return False


def is_ours(path: Path) -> bool:
    """Say whether a folder is a store, if only one with no manifest yet or a damaged one."""
    names = [name for name in os.listdir(path) if not name.startswith(".") and name != MANIFEST]
    return has_manifest(path) or (bool(names) and all(map(SHARD_NAME.fullmatch, names)))


def write_shard(table: pa.Table, path: Path) -> None:
    from pyarrow.parquet import write_table

    write_table(table, path, **PARQUET_OPTIONS)


def read_shard(path: Path) -> pa.Table:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path, page_checksum_verification=True) as file:
        return file.read(use_threads=False)


def search_shard(
    path: Path, keep: Callable[[pa.Table], Mask], needed: Callable[[pa.ListArray], Mask] | None
) -> pa.Table:
    """Return the documents that pass `keep`, and whose words pass any `needed`.

    `keep` sees all but the words. Those are not read if nothing passes, and are spelled out only
    for the documents that are returned.
    """
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path, read_dictionary=CODED, page_checksum_verification=True) as file:
        fields = [name for name in file.schema_arrow.names if name != WORDS]
        table = file.read(fields, use_threads=False)
        passes = keep(table)
        words = file.read([WORDS], use_threads=False)[WORDS] if passes.any() else _NO_WORDS
    table, words = _kept(table, words, passes)
    if needed is not None and len(table):
        table, words = _kept(table, words, np.concatenate(list(map(needed, words.chunks))))
    return table.append_column(WORDS, words.cast(WORDS_TYPE))


def _kept(table: pa.Table, words: pa.ChunkedArray, kept: Mask) -> tuple[pa.Table, pa.ChunkedArray]:
    rows = from_numpy(np.flatnonzero(kept))
    return (
        (table, words)
        if len(rows) == len(words) == len(table)
        else (table.take(rows), words.take(rows))
    )


def _no_rows_of(path: Path) -> pa.Table:
    from pyarrow.parquet import read_schema

    return no_rows(read_schema(path))


def store_checkpoints(store: Path, workspace: Path) -> Checkpoints:
    return Checkpoints(store, [workspace, store], ".parquet", write_shard, read_shard, True)


def finish_store(
    store: Path, workspace: Path, shards: list[str], schema: pa.Schema, summary: Summary
) -> None:
    """Replace an earlier store at one stroke: its shards stay until the new manifest is in."""
    manifest = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "depie": __version__,
        **summary.describe(),
        "new_ids": summary.renamed,
        "shards": shards,
    }
    with output_errors(store):
        first = workspace / shards[0] if (workspace / shards[0]).exists() else store / shards[0]
        if _no_rows_of(first).schema != schema:
            write_shard(no_rows(schema), workspace / COLUMNS_FILE)
            shards = [*shards, COLUMNS_FILE]
        for name in shards:
            if (workspace / name).exists():
                os.replace(workspace / name, store / name)
        write_text(store / MANIFEST, json.dumps(manifest, indent=1) + "\n")
        current = set(shards)
        for name in os.listdir(store):
            if SHARD_NAME.fullmatch(name) and name not in current:
                (store / name).unlink()


class Store:
    """A finished store."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not (path / MANIFEST).exists():
            raise InputError(
                f"{path}: this store is unfinished. Run the same `depie parse` again to finish it."
            )
        try:
            manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
            check_version(path, manifest["format_version"], FORMAT_VERSION)
            self.summary = Summary.from_description(manifest)
            self.shards = list(map(str, manifest["shards"]))
            self.new_ids: dict[str, str] = dict(manifest["new_ids"])
        except (OSError, ValueError, KeyError, TypeError):
            raise self._damaged(MANIFEST) from None
        for name in self.shards:
            if not SHARD_NAME.fullmatch(name) or not (path / name).is_file():
                raise self._damaged(name)

    def schema(self) -> pa.Schema:
        """Return the columns of all the shards."""
        return concat_tables([self._read(name, _no_rows_of) for name in self.shards]).schema

    def read(self, reader: Callable[[Path], pa.Table], threads: int) -> Iterator[pa.Table]:
        """Yield what `reader` makes of each shard, in order."""
        return in_threads(partial(self._read, reader=reader), self.shards, threads, MOST_AHEAD)

    def _read(self, name: str, reader: Callable[[Path], pa.Table]) -> pa.Table:
        try:
            return reader(self.path / name)
        except (OSError, pa.ArrowException):
            raise self._damaged(name) from None

    def _damaged(self, name: str) -> InputError:
        return InputError(
            f"{self.path}: {name} is missing or damaged. Run the same `depie parse` to mend it."
        )


def check_version(path: Path, found: object, known: int) -> None:
    if found not in range(1, known + 1):
        raise InputError(
            f"{path}: its format version is {found!r}, and depie {__version__} reads up to "
            f"{known}. Upgrade depie, or make it again."
        )
