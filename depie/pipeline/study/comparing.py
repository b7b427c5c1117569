"""Studies of tables that exist already: those of a run folder, of a study, or of the user."""

from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pyarrow as pa

from depie.core.columns import to_arrow
from depie.core.comparison import Comparison
from depie.core.errors import UsageError
from depie.core.options import as_path, listed
from depie.pipeline.corpus.authors import author_column, with_authors
from depie.pipeline.corpus.joining import Joiner
from depie.pipeline.options import Join, sort_keywords
from depie.pipeline.storage.run_folder import check_finished, open_run_folder
from depie.pipeline.storage.run_reading import read_run
from depie.pipeline.study.revising import completed, revised
from depie.pipeline.study.study import Study
from depie.stats import Settings, compare_groups
from depie.writers.tables import read_table


def load(folder: Path) -> Study:
    """Return the study in a run folder."""
    run, settings = read_run(folder)
    # Format 1 took documents with no authors for different writers.
    return Study(run, Settings(**(dict[str, Any](distinct_writers=True) | settings)))


def compare_again(source: Any, options: Mapping[str, Any], clear: str | Collection[str]) -> Study:
    """Return a new comparison of a study or of a run folder."""
    if isinstance(source, Study):
        return source.compare(clear=listed(clear), **options)
    if not isinstance(source, str | PathLike):
        raise UsageError("compare takes relations and documents, or a run folder, or a study.")
    return Study(*revised(*read_run(as_path(source)), options, listed(clear)))


def compare_folder(
    folder: Path,
    output: Path | None,
    plots: bool,
    options: Mapping[str, Any],
    clear: Collection[str] = (),
) -> Study:
    """Write new statistics and a new report for a finished run, in its folder or another."""
    check_finished(folder)
    with open_run_folder(output or folder) as run_folder:
        study = Study(*revised(*read_run(folder, run_folder.path), options, clear))
        study.save_in(run_folder, plots)
    return study


def compare_tables(
    relations: Any, documents: Any, mentions: Any, options: Mapping[str, Any]
) -> Comparison:
    """Compare data frames, or the tables in files, that belong to no run."""
    given = dict(options)
    field = given.pop("author_field", None)
    settings, join = sort_keywords(given, Settings, Join)
    relations, documents, mentions = map(_as_frame, (relations, documents, mentions))
    if join.metadata is not None:
        joiner = Joiner(join)
        joiner.count(joined := joiner.join(to_arrow(documents)))
        joiner.describe()  # raises if no key matches
        documents = documents.assign(
            **{name: joined[name].to_pandas().array for name in joiner.metadata.names}
        )
    column = author_column(field, list(getattr(documents, "columns", ())))
    return compare_groups(
        relations, with_authors(documents, column), completed(settings, field), mentions
    )


def _as_frame(table: Any) -> Any:
    """Return a file's table, or another library's, as a pandas frame."""
    if isinstance(table, str | PathLike):
        return read_table(table)
    is_foreign = hasattr(table, "__arrow_c_stream__") and not hasattr(table, "iloc")
    return pa.table(table).to_pandas() if is_foreign else table
