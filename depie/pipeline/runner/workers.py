"""Where shards are worked on: in this process, or in local ones."""

import gc
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent import futures
from contextlib import contextmanager
from importlib import import_module
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from depie import __version__
from depie.core.errors import DepieError

if TYPE_CHECKING:  # a worker must be able to watch its parent before it loads anything large
    from multiprocessing.connection import Connection

    import pyarrow as pa

    from depie.pipeline.job.work import Job
    from depie.pipeline.runner.models import Model

ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",  # or it takes the memory that a book needs for a leak
}
CHECK_SECONDS = 1
MOST_GATHERED = 8  # shards, of which little may be left when their repeats are taken out


class WorkerError(DepieError):
    """A worker died, or a cluster cannot be reached."""


class Workers:
    """Does each shard in this process, when its result is asked for."""

    def prepare(self, model: "Model | None") -> None:
        """Have idle processes load what a search needs, and any parser."""

    def lookahead(self) -> int:
        """Return how many shards may be handed out before the first is waited for."""
        return 0

    def submit(self, job: "Job", documents: "pa.Table", identity: str | None) -> Any:
        return job, documents

    def done(self, task: Any) -> bool:
        return True

    def result(self, task: Any) -> "pa.Table":
        job, documents = task
        return job(documents)

    def close(self) -> None:
        pass


class GatheringWorkers(Workers):
    """Does shards in this process, several at once when they have `n_bytes` of text.

    Shards are small so that many cores stay busy. One core is quicker with more at a time, since
    it then works once on each word that they share.
    """

    def __init__(self, n_bytes: int) -> None:
        self._n_bytes = n_bytes
        self._waiting: list[pa.Table] = []
        self._results: deque[pa.Table] = deque()

    def lookahead(self) -> int:
        return MOST_GATHERED

    def submit(self, job: "Job", documents: "pa.Table", identity: str | None) -> Any:
        self._waiting.append(documents)
        return job

    def done(self, task: Any) -> bool:
        n_bytes = sum(documents["text"].nbytes for documents in self._waiting)
        return bool(self._results) or n_bytes >= self._n_bytes

    def result(self, task: Any) -> "pa.Table":
        """Return the results of the oldest shard, which is the one that a stream asks for."""
        from depie.core.columns import concat_tables

        if not self._results:
            shards, self._waiting = self._waiting, []
            results = task(concat_tables(shards))
            for first, stop in pairwise(accumulate(map(len, shards), initial=0)):
                self._results.append(results[first:stop])
        return self._results.popleft()


class RemoteWorkers(Workers):
    """Other processes, which are sent the job with each shard."""

    pool: Any
    _pickled_job = b""  # the same for every shard

    def _arguments(self, job: "Job", *others: Any) -> tuple[Any, ...]:
        self._pickled_job = self._pickled_job or pickle.dumps(job)
        return __version__, self._pickled_job, *others

    def done(self, task: Any) -> bool:
        return task.done()


class LocalWorkers(RemoteWorkers):
    """Fresh interpreters of one thread each. They never import the user's script."""

    def __init__(self, size: int) -> None:
        import loky

        self.size = size
        self._pipe = loky.backend.get_context().Pipe(duplex=False)
        self.pool = loky.ProcessPoolExecutor(
            size,
            initializer=_follow_parent,
            initargs=(self._pipe[0],),
            env=ENVIRONMENT,
        )

    def prepare(self, model: "Model | None") -> None:
        with _deaths_reported(), _interrupts_held():
            for _ in range(self.size):
                self.pool.submit(_prepare, model)  # a fault will recur with the first shard

    def lookahead(self) -> int:
        return 4 * self.size

    def submit(self, job: "Job", documents: "pa.Table", identity: str | None) -> Any:
        with _deaths_reported(), _interrupts_held():
            return self.pool.submit(_work_here, *self._arguments(job, identity, documents))

    def result(self, task: Any) -> "pa.Table":
        with _deaths_reported():
            while not futures.wait([task], CHECK_SECONDS).done:
                self._end_half_sent_result()
            return task.result()

    def _end_half_sent_result(self) -> None:
        """Close the pipe if a worker has died: loky would wait for ever for its message."""
        from multiprocessing.connection import wait

        processes = list(self.pool._processes.values())
        if wait([process.sentinel for process in processes], 0):
            self.pool._result_queue._writer.close()
            for process in processes:
                process.terminate()

    def close(self) -> None:
        self._end_half_sent_result()
        self.pool.shutdown(kill_workers=True)
        for end in self._pipe:
            end.close()


def _prepare(model: "Model | None") -> None:
    import_module("depie.pipeline.job.search")
    if model is not None:
        model.parse(["The first text loads the word lists."])
    _collect_once()


def _work_here(*arguments: Any) -> "pa.Table":
    from depie.pipeline.job.work import work

    results = work(*arguments)
    _collect_once()
    return results


def _collect_once() -> None:
    """Free cycles, then hide the parser's caches from loky's search for more every second."""
    gc.collect()
    gc.freeze()


def _follow_parent(pipe: "Connection") -> None:
    """End this worker when its parent ends, however it does: the pipe closes with it."""

    def watch() -> None:
        try:
            pipe.recv_bytes()
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Hold Ctrl-C back, also from the workers started here, so that none breaks as it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _deaths_reported() -> Iterator[None]:
    try:
        yield
    except futures.BrokenExecutor:
        raise WorkerError(
            "A worker process died, perhaps for lack of memory. "
            "Run the same command again to carry on, with fewer --jobs if it recurs."
        ) from None
