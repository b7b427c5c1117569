"""`depie extract`: one table of a search, in memory or in a file."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa

from depie.core.errors import UsageError, did_you_mean
from depie.core.spool import Spool
from depie.core.tables import TABLES
from depie.core.values import label_key
from depie.pipeline.extraction import ADVICE, Extraction
from depie.pipeline.storage.workspace import Checkpoints, checkpoints_in, file_workspace


class OneTable:
    """The relations, mentions or documents of a search that has yet to be made."""

    def __init__(self, inputs: Any, name: str, options: Mapping[str, Any]) -> None:
        self.name = label_key(str(name))
        if self.name not in TABLES:
            raise UsageError(f"--table cannot be {name!r}. {did_you_mean(self.name, TABLES)}")
        self.extraction = Extraction.of(inputs, options)
        self.summary = self.extraction.summary

    def in_memory(self, must_find: bool = False) -> pa.Table:
        """Return the table. `must_find` refuses an empty input, or one with nothing to parse."""
        return self._spooled(must_find, None, None).table()

    def to_file(self, path: Path) -> None:
        from depie.writers.tables import check_table_path, write_table

        self.extraction.protect_inputs(path)
        check_table_path(path)
        with file_workspace(path) as (workspace, staged):
            table = self._spooled(True, workspace, checkpoints_in(workspace, path))
            write_table(table.batches(), staged)

    def _spooled(
        self, must_find: bool, scratch: Path | None, checkpoints: Checkpoints | None
    ) -> Spool:
        extraction = self.extraction
        with closing(extraction.crew):
            records = extraction.read(scratch, only_relations=self.name == "relations")
            if must_find:
                extraction.corpus.require_text()
            with closing(extraction.shards(records, [self.name], checkpoints)) as shards:
                batches = (batch for shard in shards for batch in extraction.rows(shard, self.name))
                table = Spool(batches, scratch)
        has_names = self.summary.parsed or extraction.is_narrowed
        if must_find and not has_names and (absence := extraction.absence()):
            raise UsageError(f"{absence} {ADVICE}")
        if extraction.joiner is not None:
            self.summary.notes += extraction.joiner.describe()["notes"]
        return table
