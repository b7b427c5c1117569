"""How many processes work on a corpus's shards, and when they start."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

import pyarrow as pa

from depie.core.summary import Summary
from depie.pipeline.job.work import needs_parser
from depie.pipeline.options import Engine
from depie.pipeline.runner import shards
from depie.pipeline.runner.models import LARGE, Model, usable_cores
from depie.pipeline.runner.workers import GatheringWorkers, LocalWorkers, Workers

# Workers take about as long to start as this many shards take to do.
WORTHWHILE_SHARDS = 3
# A parse is searched here until it has given this many. Till then, reading fills the other cores.
WORTHWHILE_PARSED_SHARDS = 12
STORED_SCALE = 4  # searching a parse is so much quicker than making it
LARGE_SCALE = 1 / 8


class Crew:
    """The workers for the corpus that `summary` counts. There are none until they are needed."""

    def __init__(self, engine: Engine, summary: Summary) -> None:
        self.engine, self.summary, self.model = engine, summary, Model.of(engine)
        self.workers: Workers | None = None
        self._size = 1

    @property
    def shard_bytes(self) -> int:
        scale = LARGE_SCALE if self.model.name in LARGE else 1
        return int(shards.SHARD_BYTES * (STORED_SCALE if self.summary.stored else scale))

    def foreseeing(self, batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
        """Yield records that will be searched later, and start the workers once all will be busy.

        They then load their libraries and the parser while the rest is read.
        """
        n_shards = 0.0
        for batch in batches:
            n_shards += batch["text"].nbytes / self.shard_bytes
            may_start = self.workers is None and self.engine.scheduler is None
            if may_start and n_shards > WORTHWHILE_SHARDS and n_shards > self._most_workers:
                self._size, parses = self._most_workers, needs_parser(batch)
                self.started(parses).prepare(self.model if parses else None)
            yield batch

    def sizing_up(self, cut: Iterator[pa.Table]) -> Iterator[pa.Table]:
        """Yield shards, having read far enough ahead to know how many workers they keep busy."""
        is_chosen = self.workers is not None or self.engine.jobs or self.engine.scheduler
        if self.summary.stored and not is_chosen:
            yield from islice(cut, WORTHWHILE_PARSED_SHARDS)
            self.workers = None  # this process, which leaves no shard pending
        first = deque(islice(cut, WORTHWHILE_SHARDS + 1))
        if len(first) > (1 if self.engine.jobs else WORTHWHILE_SHARDS):
            first.extend(islice(cut, max(0, self._most_workers - len(first))))
            self._size = min(self._most_workers, len(first))
        while first:
            yield first.popleft()
        yield from cut

    def started(self, parses: bool) -> Workers:
        """Return the workers, which the first call starts."""
        if self.workers is not None:
            return self.workers
        if self.engine.scheduler is not None:
            from depie.pipeline.runner.cluster import DaskWorkers

            self.workers = DaskWorkers(self.engine.scheduler)
        elif self._size == 1 and parses and self.model.name not in LARGE:
            self.workers = GatheringWorkers(shards.MAX_GROWTH * self.shard_bytes)
        elif self._size == 1 or (parses and self.model.load().on_gpu):
            self.workers = Workers()
        else:
            self.workers = LocalWorkers(self._size)
        return self.workers

    def close(self) -> None:
        workers, self.workers = self.workers, None
        if workers is not None:
            workers.close()

    @cached_property
    def _most_workers(self) -> int:
        """One for a large model, which has the threads, unless --jobs asks for copies."""
        from multiprocessing import current_process

        if current_process().daemon:  # it may have no children
            return 1
        return self.engine.jobs or (1 if self.model.name in LARGE else usable_cores())
