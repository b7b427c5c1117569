"""A table of any size that is written a batch at a time, and then walked as often as needed."""

import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from depie.core.columns import Batches, CommonTypes, conformed
from depie.core.files import output_errors

MEMORY_BYTES = 16 << 20  # a larger table moves to a file
BATCH_BYTES = 8 << 20


def nameless_file(owner: object, folder: Path | None) -> IO[bytes]:
    """Return a file in `folder`, or the system's temporary one, that vanishes with `owner`."""
    file = tempfile.TemporaryFile(prefix=".depie-", dir=folder)  # noqa: SIM115
    weakref.finalize(owner, file.close)
    return file


class Spool:
    """Keeps batches in memory while they are few, and otherwise in a nameless file in `folder`.

    Records differ in their fields, so the columns are known only after the last batch. A column
    whose type differs between batches becomes text.
    """

    def __init__(self, batches: Iterable[pa.Table] = (), folder: Path | None = None) -> None:
        self.n_rows = 0
        self._folder = folder
        self._types = CommonTypes()
        self._held: list[pa.Table] = []
        self._held_bytes = 0
        self._file: IO[bytes] | None = None
        self._places: list[tuple[int, int]] = []  # each batch's offset and size in the file
        self._lock = threading.Lock()
        for batch in batches:
            self.write(batch)

    def __reduce__(self) -> tuple[Any, ...]:
        return Spool, ([self.table()],)

    @property
    def schema(self) -> pa.Schema:
        return self._types.schema()

    def write(self, batch: pa.Table) -> None:
        self._types.add(batch)
        if len(batch):
            self.n_rows += len(batch)
            self._held.append(batch)
            self._held_bytes += batch.get_total_buffer_size()
        if self._file is not None or self._held_bytes > MEMORY_BYTES:
            self._move_to_file()

    def batches(self, names: Sequence[str] | None = None) -> Batches:
        """Return the rows with all their columns, or with those of `names` that there are."""
        schema = self.schema
        if names is not None:
            schema = pa.schema([field for field in schema if field.name in names])
        return Batches(schema, partial(self._walk, schema))

    def table(self) -> pa.Table:
        return self.batches().table()

    def _move_to_file(self) -> None:
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with output_errors(self._folder or tempfile.gettempdir()):
            file = self._file = self._file or nameless_file(self, self._folder)
            for part in (part for batch in self._held for part in slices(batch)):
                packed = pa.BufferOutputStream()
                with pa.ipc.new_stream(packed, part.schema, options=options) as stream:
                    stream.write_table(part)
                self._places.append((file.seek(0, 2), file.write(packed.getvalue())))
            file.flush()
        self._held, self._held_bytes = [], 0

    def _walk(self, schema: pa.Schema) -> Iterator[pa.Table]:
        waiting, size = [], 0
        for batch in self._held or (self._read(place, schema) for place in self._places):
            waiting.append(conformed(batch, schema))
            if (size := size + waiting[-1].get_total_buffer_size()) >= BATCH_BYTES:
                yield pa.concat_tables(waiting)
                waiting, size = [], 0
        if waiting:
            yield pa.concat_tables(waiting)

    def _read(self, place: tuple[int, int], schema: pa.Schema) -> pa.Table:
        """Unpack the columns of one batch that `schema` has."""
        assert self._file is not None
        with self._lock:
            self._file.seek(place[0])
            packed = self._file.read(place[1])
        names = pa.ipc.open_stream(packed).schema.names
        wanted = [at for at, name in enumerate(names) if name in schema.names]
        options = pa.ipc.IpcReadOptions(included_fields=wanted, use_threads=False)
        return pa.ipc.open_stream(packed, options=options).read_all()


def slices(table: pa.Table) -> Iterator[pa.Table]:
    """Yield a table in parts of about `BATCH_BYTES`."""
    n_rows = max(1, len(table) * BATCH_BYTES // max(table.nbytes, 1))
    return (table.slice(start, n_rows) for start in range(0, len(table), n_rows))
