"""Reading a run back from its folder, with whatever a user has done to its tables."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from depie.core.errors import InputError
from depie.core.spool import Spool
from depie.core.summary import Summary
from depie.core.tables import free_names
from depie.pipeline.storage.run import Run
from depie.pipeline.storage.run_folder import (
    RECORD,
    TABLE_FILES,
    TARGETS,
    TREES,
    check_finished,
    digest,
)
from depie.pipeline.storage.trees import Trees
from depie.writers.tables import read_batches

RECORD_KEYS = ("depie", "inputs", "options", "targets", "patterns", "metadata")
OPTIONAL_KEYS = ("changed", "counts_as_found", "author_field", "validation")
NEW_IN_FORMAT_2 = ("n_mentions",)  # before, a field could have this name


def read_run(path: Path, scratch: Path | None = None) -> tuple[Run, dict[str, Any]]:
    """Return a finished run, with its tables as they are now, and the settings of its statistics.

    Large tables are copied to nameless files in `scratch`, or in the system's temporary folder.
    """
    record = check_finished(path)
    name = RECORD
    try:
        summary, settings = Summary.from_description(record), record["statistics"]["settings"]
        kept = {key: record[key] for key in (*RECORD_KEYS, *record.keys() & OPTIONAL_KEYS)}
        listed = {
            table: file
            for table, file in TABLE_FILES.items()
            if table != "mentions" or file in record["files"]
        }
        with (path / (name := TREES)).open("rb") as file:
            trees = Trees.read(file, scratch)
        has_targets = TARGETS in record["files"] and (path / TARGETS).exists()
        targets = (path / (name := TARGETS)).read_text("utf-8") if has_targets else None
    except (OSError, pa.ArrowException, KeyError, TypeError, ValueError):
        raise InputError(f"{path / name}: missing or damaged. Run `depie run` again.") from None
    tables = {
        table: Spool(read_batches(path / file, may_be_cut=True), scratch)
        for table, file in listed.items()
    }
    digests = {file: digest(path / file) for file in (*listed.values(), TREES)}
    run = Run(tables, trees, summary, kept, targets, digests, is_as_read=True)
    edited = [table for table in tables if _is_edited(run, table, record.get("digests", {}))]
    if record["format_version"] == 1:
        run = _from_format_1(run)
    # A table that was changed once is always counted again: its earlier rows may be back.
    return run.changed_by_user({*edited, *kept.get("changed", ())}), settings


def _is_edited(run: Run, table: str, written: Mapping[str, str]) -> bool:
    """Say whether a table is not as it was written. Those of format 1 have only their counts."""
    if (file := TABLE_FILES[table]) in written:
        return run.read_from[file] != written[file]
    if table == "documents":
        return run.summary.with_mention not in (None, run.n_mentioning())
    return table == "relations" and run.tables[table].n_rows != run.summary.relations


def _from_format_1(run: Run) -> Run:
    """Rename the fields that are now columns of depie's."""
    renamed = {
        name: Spool(batch.rename_columns(names) for batch in table.batches())
        for name, table in run.tables.items()
        if (names := free_names(table.schema.names, "field", NEW_IN_FORMAT_2)) != table.schema.names
    }
    return run.with_tables(renamed) if renamed else run
