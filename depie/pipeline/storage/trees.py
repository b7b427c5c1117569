"""The text and parse of each document that a run has a row for, fetched a few at a time."""

import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile, ParquetWriter

from depie.core.arrow import from_numpy, from_strings, in_one_piece, to_numpy
from depie.core.errors import InputError
from depie.core.files import output_errors
from depie.core.parse import Parse
from depie.core.spool import nameless_file
from depie.pipeline.storage.packing import GIVEN, WORDS, WORDS_TYPE, unpack_parse
from depie.pipeline.storage.store import CODED, PARQUET_OPTIONS

SCHEMA = pa.schema(
    [("doc_id", pa.string()), ("text", pa.string()), (GIVEN, pa.bool_()), (WORDS, WORDS_TYPE)]
)
BATCH_ROWS = 4096


class Trees:
    """A Parquet file of `SCHEMA`. It is a private copy, so a later run cannot change it."""

    def __init__(self, folder: Path | None = None) -> None:
        self._place = folder or gettempdir()
        self._lock = threading.Lock()
        with output_errors(self._place):
            self._file = nameless_file(self, folder)

    @classmethod
    def read(cls, source: IO[bytes], folder: Path | None = None) -> "Trees":
        """Return a copy of an open file. Arrow's own error says if it is damaged."""
        trees = cls(folder)
        with output_errors(trees._place):
            shutil.copyfileobj(source, trees._file)
        ParquetFile(trees._file).schema_arrow.field(WORDS)
        return trees

    def __reduce__(self) -> tuple[Any, ...]:
        self.copy_to(copy := BytesIO())
        return Trees.read, (BytesIO(copy.getvalue()),)

    @contextmanager
    def writing(self) -> Iterator[Callable[[pa.Table], None]]:
        """Yield a function that adds a shard. The trees can be fetched once the block has ended."""

        def write(shard: pa.Table) -> None:
            with output_errors(self._place):
                writer.write_table(_with_words(shard))

        writer = ParquetWriter(self._file, SCHEMA, **PARQUET_OPTIONS)
        try:
            yield write
        finally:
            with output_errors(self._place):
                writer.close()

    def copy_to(self, file: IO[bytes]) -> None:
        with self._lock:
            self._file.seek(0)
            shutil.copyfileobj(self._file, file)

    def __call__(self, doc_ids: Sequence[str]) -> Parse:
        """Return the parses of these documents, in this order."""
        wanted = from_strings(map(str, doc_ids))
        try:
            found = self._rows(wanted)
        except (OSError, pa.ArrowException):
            raise InputError("The run's trees.parquet is damaged. Run `depie run` again.") from None
        order = pc.index_in(wanted, in_one_piece(found["doc_id"]))
        if order.null_count:
            raise InputError(
                f"The tables have the doc_id {wanted.filter(order.is_null())[0].as_py()!r}, which "
                "the run did not find. If a spreadsheet changed it, edit them with doc_id as text."
            )
        return unpack_parse(found).take(to_numpy(order).astype(np.int64))

    def _rows(self, wanted: pa.Array) -> pa.Table:
        parts = [SCHEMA.empty_table()]
        with self._lock:
            file = ParquetFile(self._file, read_dictionary=CODED, page_checksum_verification=True)
            for group in range(file.num_row_groups):
                ids = file.read_row_group(group, ["doc_id"], use_threads=False)["doc_id"]
                if pc.any(pc.is_in(ids, wanted)).as_py():
                    for batch in file.iter_batches(BATCH_ROWS, [group], use_threads=False):
                        kept = batch.filter(pc.is_in(batch["doc_id"], wanted))
                        parts.append(pa.Table.from_batches([kept]).cast(SCHEMA))
        return pa.concat_tables(parts)


def _with_words(shard: pa.Table) -> pa.Table:
    """Return the documents that have words. A job keeps none for those with no row."""
    lists = in_one_piece(shard[WORDS])
    offsets = to_numpy(lists.offsets)
    kept = offsets[1:] > offsets[:-1]
    words = pa.ListArray.from_arrays(from_numpy(offsets[np.append(True, kept)]), lists.values)
    documents = shard.select(SCHEMA.names[:-1]).filter(from_numpy(kept))
    return documents.append_column(WORDS, words).cast(SCHEMA)
