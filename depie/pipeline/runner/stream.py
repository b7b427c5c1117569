"""A corpus through a job: shards out to the workers, and their results back in order."""

import json
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from depie.core.arrow import from_numpy
from depie.pipeline.job.work import Job, job_columns, needs_parser
from depie.pipeline.runner.crew import Crew
from depie.pipeline.runner.progress import Progress
from depie.pipeline.runner.repeats import Repeats, Sharing
from depie.pipeline.runner.shards import cut_shards
from depie.pipeline.storage.workspace import Checkpoints


@dataclass(slots=True)
class _Pending:
    records: pa.Table
    name: str
    sharing: Sharing | None
    task: Any = None
    saved: pa.Table | None = None


class Stream:
    """Yields each shard's records with the job's result columns beside them, and counts them."""

    def __init__(self, job: Job, crew: Crew, checkpoints: Checkpoints | None = None) -> None:
        self.job, self.crew, self.summary, self.checkpoints = job, crew, crew.summary, checkpoints
        self.shard_names: list[str] = []
        self._settings = json.dumps(job.describe(), sort_keys=True) if checkpoints else ""
        self._repeats = Repeats()

    def __call__(self, batches: Iterable[pa.Table]) -> Generator[pa.Table, None, None]:
        pending: deque[_Pending] = deque()
        crew = self.crew
        with closing(crew), Progress(crew.engine.progress, self.summary) as progress:
            for records in crew.sizing_up(cut_shards(progress.watching(batches), crew.shard_bytes)):
                pending.append(self._begin(records))
                while pending and self._is_due(pending[0], len(pending)):
                    yield self._finish(pending.popleft())
                    progress.show()
            while pending:
                yield self._finish(pending.popleft())
                progress.show()

    def _begin(self, records: pa.Table) -> _Pending:
        documents = job_columns(records)
        identity = None
        if needs_parser(documents):
            identity = self.summary.parser = self.job.model.load().identity
        sharing = None if self.summary.stored else self._repeats.plan(documents)
        shard = _Pending(records, "", sharing)
        # A search that had nothing to parse is a misspelt name, and should leave nothing behind.
        if self.checkpoints is not None and len(records):
            hashed = records if self.checkpoints.holds_records else documents
            settings = f"{self._settings}{identity}".encode()
            shard.name = self.checkpoints.name(len(self.shard_names), hashed, settings)
            self.shard_names.append(shard.name)
            shard.saved = self.checkpoints.load(shard.name, len(records))
        if shard.saved is None and not (self.summary.stored and self.job.search is None):
            if sharing is not None and len(sharing.fresh) < len(documents):
                documents = documents.take(from_numpy(np.array(sharing.fresh, np.int64)))
            workers = self.crew.started(parses=identity is not None)
            shard.task = workers.submit(self.job, documents, identity)
        return shard

    def _is_due(self, oldest: _Pending, n_pending: int) -> bool:
        if (workers := self.crew.workers) is None or oldest.task is None:
            return True
        return workers.done(oldest.task) or n_pending > workers.lookahead()

    def _finish(self, shard: _Pending) -> pa.Table:
        summary = self.summary
        summary.parsed += len(shard.records)
        if shard.saved is not None:
            summary.resumed += len(shard.records)
            results = shard.saved.select(self.job.columns)
        elif self.crew.workers is None or shard.task is None:
            results = shard.records.select(self.job.columns)
        else:
            results = self.crew.workers.result(shard.task)
            if shard.sharing is not None:
                summary.repeated += len(shard.records) - len(results)
                results = shard.sharing.fill(results)
        if shard.sharing is not None:
            self._repeats.keep(shard.sharing, results)
        whole = _beside(shard.records, results)
        if self.checkpoints is not None and shard.name and shard.saved is None:
            self.checkpoints.save(shard.name, whole if self.checkpoints.holds_records else results)
        return whole


def _beside(records: pa.Table, results: pa.Table) -> pa.Table:
    """Return records and results side by side. Tokens may have respelled the parse's text."""
    columns = dict(zip(records.column_names, records.columns, strict=True))
    columns.pop("tokens", None)
    columns.update(zip(results.column_names, results.columns, strict=True))
    return pa.Table.from_arrays(list(columns.values()), list(columns))
