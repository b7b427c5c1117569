"""Work on a Dask cluster: parsing shards, and reading the files that its workers can reach."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from depie import __version__
from depie.core.arrays import Mask
from depie.core.errors import DepieError, UsageError
from depie.core.summary import Summary
from depie.pipeline.corpus.sieve import Sieve
from depie.pipeline.job.work import Job, work
from depie.pipeline.runner.workers import RemoteWorkers, WorkerError
from depie.readers.ledger import Ledger, Part
from depie.readers.options import ReadOptions
from depie.readers.records import read_apart, read_drafts

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
TASK_BYTES = 8 << 20  # small files are read together, up to this size
MOST_PART_BYTES = 256 << 20  # a worker that would send more leaves its files to the client
DOCUMENT_BYTES = 48  # what travels of a document that is not kept


class Cluster:
    """A connection to a running scheduler."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise UsageError(
                "--scheduler needs Dask: run pip install '.[dask]' in depie's folder."
            ) from None
        self.address = address
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise WorkerError(
                f"--scheduler {address}: no Dask scheduler answers there. "
                "Start one with `dask scheduler`, and give the address that it prints."
            ) from None

    def size(self) -> int:
        with self._failures_reported():
            return max(1, len(self._client.nthreads()))

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with self._failures_reported():
            return self._client.submit(function, *arguments, pure=False)

    def result(self, task: Any) -> Any:
        """Wait for a task while any worker is left. Dask repeats a dead one's tasks on another."""
        with self._failures_reported():
            while True:
                try:
                    return task.result(timeout=NO_WORKER_SECONDS)
                except TimeoutError:
                    if not self._client.nthreads():
                        raise WorkerError(
                            f"--scheduler {self.address} has no workers. Start some with "
                            "`dask worker`, and run the same command again."
                        ) from None

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _failures_reported(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            yield
        except (KilledWorker, futures.CancelledError, ClosedClientError, OSError) as error:
            raise WorkerError(
                f"--scheduler {self.address}: the cluster failed ({type(error).__name__}). "
                "See its logs, then run the same command again to carry on."
            ) from None


class DaskWorkers(RemoteWorkers):
    """The workers of a running scheduler. They need depie, but not the input or the output."""

    def __init__(self, address: str) -> None:
        self.pool = Cluster(address)

    def lookahead(self) -> int:
        return 3 * self.pool.size()

    def submit(self, job: Job, documents: pa.Table, identity: str | None) -> Any:
        return self.pool.submit(_work, *self._arguments(job, identity, documents))

    def result(self, task: Any) -> pa.Table:
        return pickle.loads(self.pool.result(task))

    def close(self) -> None:
        self.pool.close()


def _work(*arguments: Any) -> bytes:
    """Do a job, and pickle its table: older releases of Dask fail to send one themselves."""
    return pickle.dumps(work(*arguments))


def read_on_cluster(
    address: str, files: Sequence[Path], options: ReadOptions, sieve: Sieve, summary: Summary
) -> Iterator[pa.Table]:
    """Yield the documents that pass `sieve`, exactly as one reader would.

    The workers read and sift the files. Those that they cannot are read here.
    """
    ledger, unused_sieve = Ledger(options, summary), pickle.dumps(sieve)
    pending: deque[tuple[list[Path], Any]] = deque()

    def admit_oldest() -> Iterator[pa.Table]:
        group, task = pending.popleft()
        if (result := cluster.result(task)) is None:
            yield from map(sieve.filter, map(ledger.admit, read_drafts(group, options, summary)))
            return
        part, used_sieve = result
        if sieve.census is not None:
            sieve.census.merge(used_sieve.census)
        yield from ledger.admit_part(part)

    with closing(Cluster(address)) as cluster:
        for group in _groups(files):
            stamps = {path.absolute(): _stamp(path) for path in group}
            request = pickle.dumps((stamps, options))
            pending.append((group, cluster.submit(_read, __version__, request, unused_sieve)))
            while len(pending) > cluster.size() + 1:
                yield from admit_oldest()
        while pending:
            yield from admit_oldest()
    ledger.close()


def _groups(files: Sequence[Path]) -> Iterator[list[Path]]:
    group, size = [], 0
    for path in files:
        group.append(path)
        if (size := size + path.stat().st_size) >= TASK_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _stamp(path: Path) -> tuple[int, int] | None:
    """Return what shows that a worker's file at this path is the client's. A pipe has nothing."""
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.is_file() else None


class _TooMuchKept(Exception):
    pass


def _read(version: str, request: bytes, pickled_sieve: bytes) -> tuple[Part, Sieve] | None:
    """Read and sift files on a worker, or return None to leave them to the client."""
    if version != __version__:
        return None
    (stamps, options), sieve, size = pickle.loads(request), pickle.loads(pickled_sieve), 0

    def keep(records: pa.Table) -> Mask:
        nonlocal size
        passes = sieve(records)
        size += int(records.nbytes * passes.sum() / max(len(passes), 1))
        if (size := size + DOCUMENT_BYTES * len(passes)) > MOST_PART_BYTES:
            raise _TooMuchKept
        return passes

    try:
        if all(stamp and _stamp(path) == stamp for path, stamp in stamps.items()):
            return read_apart(list(stamps), options, keep), sieve
    except (_TooMuchKept, OSError, DepieError):  # the client names any fault in the file
        pass
    return None
