"""Parsing a whole corpus through the runner, into each of the places that a parse can go."""

from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa

from depie.core.columns import CommonTypes, concat_tables
from depie.core.files import atomic_open, check_writable
from depie.core.parse import Parse
from depie.pipeline.corpus.sources import open_corpus
from depie.pipeline.job.work import Job
from depie.pipeline.options import Engine
from depie.pipeline.runner.crew import Crew
from depie.pipeline.runner.stream import Stream
from depie.pipeline.storage import store
from depie.pipeline.storage.packing import GIVEN, WORDS, unpack_parse
from depie.pipeline.storage.workspace import (
    Checkpoints,
    checkpoints_in,
    file_workspace,
    folder_workspace,
    protect_inputs,
)
from depie.pipeline.views import Parsed
from depie.readers.options import ReadOptions


class ParseJob:
    def __init__(self, inputs: Any, reading: ReadOptions, engine: Engine) -> None:
        self.corpus = open_corpus(inputs, reading, engine)

    def in_memory(self) -> Parsed:
        parses, records = [], []
        for shard in self._stream()(self.corpus.read_whole().or_empty()):
            parses.append(unpack_parse(shard))
            records.append(shard.drop_columns([GIVEN, WORDS]))
        return Parsed(Parse.concat(parses), self.corpus.summary, concat_tables(records))

    def by_shard(self) -> Generator[Parsed, None, None]:
        """Yield each shard as soon as it is parsed, so that a pipe's output keeps up with it."""
        with closing(self._stream()(self._as_read())) as shards:
            yield from map(self._parsed, shards)

    def to_conllu(self, path: Path) -> None:
        protect_inputs(path, self.corpus.paths)
        check_writable(path)
        with file_workspace(path) as (workspace, staged):
            records = self.corpus.read_whole(scratch=workspace)
            self.corpus.require_text()
            checkpoints = None if self.corpus.is_parsed else checkpoints_in(workspace, path)
            with closing(self._stream(checkpoints)(records)) as shards, atomic_open(staged) as file:
                for shard in shards:
                    file.write(self._parsed(shard).conllu_bytes())

    def to_store(self, path: Path) -> None:
        """Write a store. Shards keep the ids as first read, so a longer input can reuse them."""
        protect_inputs(path, self.corpus.paths)
        with folder_workspace(path, store.is_ours, "a depie store") as workspace:
            stream, types = self._stream(store.store_checkpoints(path, workspace)), CommonTypes()
            with closing(stream(self._as_read())) as shards:
                for shard in shards:
                    types.add(shard)
            summary = self.corpus.summary
            store.finish_store(path, workspace, stream.shard_names, types.schema(), summary)

    def _as_read(self) -> Iterator[pa.Table]:
        yield from self.corpus.batches()
        self.corpus.require_text()

    def _stream(self, checkpoints: Checkpoints | None = None) -> Stream:
        crew = Crew(self.corpus.engine, self.corpus.summary)
        return Stream(Job(crew.model), crew, checkpoints)

    def _parsed(self, table: pa.Table) -> Parsed:
        return Parsed(unpack_parse(table), self.corpus.summary, table.drop_columns([GIVEN, WORDS]))
