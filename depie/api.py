"""The public functions. Their keywords are the flags of the commands of the same names."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from depie.core.errors import UsageError
from depie.core.options import AnyPath, as_path, listed
from depie.core.summary import Summary
from depie.pipeline.keywords import (
    CompareKeywords,
    ExtractKeywords,
    ParseKeywords,
    RunKeywords,
    takes,
)
from depie.pipeline.options import Engine, Join, SearchOptions
from depie.pipeline.views import Parsed
from depie.readers.options import ReadOptions
from depie.stats.settings import Settings

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from depie.core.validation import Validation
    from depie.pipeline.study.study import Study
    from depie.pipeline.tools.name_survey import NameSurvey

# Paths or texts, records, a data frame or a table, or documents that are already parsed.
Inputs: TypeAlias = "AnyPath | Iterable[Any] | Mapping[str, Any] | pd.DataFrame | pa.Table | Parsed"
TableName: TypeAlias = Literal["relations", "mentions", "documents"]


_EXTRACT = (SearchOptions, Join, ReadOptions, Engine)


@overload
def parse(inputs: Inputs, output: None = None, **options: Unpack[ParseKeywords]) -> Parsed: ...
@overload
def parse(inputs: Inputs, output: AnyPath, **options: Unpack[ParseKeywords]) -> Summary: ...
@takes(ReadOptions, Engine)
def parse(
    inputs: Inputs, output: AnyPath | None = None, **options: Unpack[ParseKeywords]
) -> Parsed | Summary:
    """Parse texts, files or a data frame.

    With an `output`, `FILE.conllu` or `NAME.depie`, the parse is streamed there, and only the
    summary is returned.
    """
    from depie.pipeline import parsing

    if output is None:
        return parsing.in_memory(inputs, options)
    return parsing.to_path(inputs, as_path(output), options)


@overload
def extract(
    inputs: Inputs,
    output: None = None,
    *,
    table: TableName = ...,
    date_order: str | None = ...,
    **options: Unpack[ExtractKeywords],
) -> "pd.DataFrame": ...
@overload
def extract(
    inputs: Inputs,
    output: AnyPath,
    *,
    table: TableName = ...,
    date_order: str | None = ...,
    **options: Unpack[ExtractKeywords],
) -> Summary: ...
@takes(*_EXTRACT)
def extract(
    inputs: Inputs,
    output: AnyPath | None = None,
    *,
    table: TableName = "relations",
    date_order: str | None = None,
    **options: Unpack[ExtractKeywords],
) -> "pd.DataFrame | Summary":
    """Return the relations around the targets, or the `table` of their mentions or documents.

    With an `output`, the table is streamed to that file, and only the summary is returned.
    """
    from depie.pipeline.one_table import OneTable

    found = OneTable(inputs, table, {"date_order": date_order, **options})
    if output is None:
        return found.in_memory().to_pandas(use_threads=False)
    found.to_file(as_path(output))
    return found.summary


@takes(*_EXTRACT)
def targets(
    inputs: Inputs,
    output: AnyPath | None = None,
    *,
    by: str | None = None,
    date_order: str | None = None,
    **options: Unpack[ExtractKeywords],
) -> "NameSurvey":
    """Return the names that a corpus uses for the targets. An `output` gets a targets file."""
    from depie.pipeline.tools.naming import survey_names

    return survey_names(inputs, by, output, {"date_order": date_order, **options})


@takes(Settings, *_EXTRACT)
def run(
    inputs: Inputs,
    output: AnyPath | None = None,
    *,
    plots: bool = False,
    **options: Unpack[RunKeywords],
) -> "Study":
    """Extract relations and compare them `by` a field. An `output` gets the run folder."""
    from depie.pipeline.study import running

    return running.run(inputs, output, plots, options)


@takes(Settings, *_EXTRACT)
def demo(
    output: AnyPath | None = None, *, plots: bool = False, **options: Unpack[RunKeywords]
) -> "Study":
    """Run a study of the sample corpus. An `output` also gets a copy of that corpus."""
    from depie.pipeline.study import running

    return running.demo(output, plots, options)


@takes(Settings, Join)
def compare(
    relations: "pd.DataFrame | Study | AnyPath",
    documents: "pd.DataFrame | AnyPath | None" = None,
    *,
    author_field: str | None = None,
    mentions: "pd.DataFrame | AnyPath | None" = None,
    clear: str | Sequence[str] = (),
    **options: Unpack[CompareKeywords],
) -> "pd.DataFrame":
    """Return the stats of two tables, or of a study or a run folder. Nothing is written.

    A study or folder keeps its own settings, but for those that are given or named in `clear`.
    """
    from depie.pipeline.study import comparing

    given = {"author_field": author_field, **options}
    if documents is None and mentions is not None:
        raise UsageError("mentions= needs documents=. For a study, use with_tables(mentions=...).")
    if documents is None:
        return comparing.compare_again(relations, given, clear).stats
    return comparing.compare_tables(relations, documents, mentions, given).table


@takes()
def load(folder: AnyPath) -> "Study":
    """Return the study in a run folder, with its tables as they are now."""
    from depie.pipeline.study import comparing

    return comparing.load(as_path(folder))


@takes()
def validate_sample(
    folder: AnyPath,
    output: AnyPath,
    *,
    n: int = 200,
    documents: bool = False,
    category: str | Sequence[str] = (),
    seed: int = 0,
) -> "pd.DataFrame":
    """Write a blind sheet of a run's extractions or `documents` for coders, and return it."""
    from depie.pipeline.tools.validating import draw_sheet

    return draw_sheet(as_path(folder), as_path(output), n, documents, listed(category), seed).sheet


@takes()
def validate_score(folder: AnyPath, sheets: AnyPath | Sequence[AnyPath]) -> "Validation":
    """Score coders' filled sheets, and add the results to the run folder and its report."""
    from depie.pipeline.tools.validating import score_sheets

    return score_sheets(as_path(folder), list(map(as_path, listed(sheets))))
