"""Running a whole study from a corpus."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, fields, replace
from importlib import import_module
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from depie import __version__
from depie.core.bundled import bundled
from depie.core.columns import Batches
from depie.core.errors import OutputError
from depie.core.files import describe_file
from depie.core.options import AnyPath, as_path, named_files
from depie.core.spool import Spool
from depie.core.tables import DOCUMENT_COLUMNS, RELATION_COLUMNS, TABLES
from depie.pipeline.extraction import OPTIONS, Extraction
from depie.pipeline.job.rows import field_names
from depie.pipeline.options import Join, sort_keywords
from depie.pipeline.storage.run import Run
from depie.pipeline.storage.run_folder import (
    DEMO_CORPUS,
    RUN_FILES,
    TARGETS,
    RunFolder,
    open_run_folder,
)
from depie.pipeline.storage.trees import Trees
from depie.pipeline.storage.workspace import Checkpoints
from depie.pipeline.study.revising import completed
from depie.stats import Settings

if TYPE_CHECKING:
    from depie.pipeline.study.study import Study

DEMO_OPTIONS = {"target": "Okafor", "pronouns": "she", "by": "group"}
DEMO_GROUPS = "Prairie,Harbor"
RESULT_FILES = ("stats.csv", "report.html")
# The statistics and the report, which load while the workers are busy and not before or after.
LATER_MODULES = ("depie.pipeline.study.study", "depie.report.page.html")


def run(
    inputs: Any,
    output: AnyPath | None,
    plots: bool,
    options: Mapping[str, Any],
    copies: Collection[Path] = (),
) -> "Study":
    """Run a study, and write it to any `output`, with `copies` of the demo's files."""
    settings, reading, engine, search_options, join = sort_keywords(options, Settings, *OPTIONS)
    word_lists = named_files(*settings.codebook, settings.stop_words)
    reading = replace(reading, exclude=(*reading.exclude, *word_lists))
    settings = completed(settings, reading.author_field)
    extraction = Extraction(inputs, reading, engine, search_options, join, settings.date_order)
    if output is None:
        return _study(extraction, settings, None)
    output, written = as_path(output), [*RUN_FILES, *RESULT_FILES]
    for path in (output, *(output / name for name in written if name != TARGETS)):
        extraction.protect_inputs(path)
    with open_run_folder(output) as folder:
        folder.refuse_foreign([*written, *(path.name for path in copies)])
        folder.refuse_edited({})
        if copies:
            _refuse_real_study(folder)
        study = _study(extraction, settings, folder)
        study.save_in(folder, plots, copies)
    return study


def demo(output: AnyPath | None, plots: bool, options: Mapping[str, Any]) -> "Study":
    """Run the study of the sample corpus."""
    corpus = bundled("corpora") / DEMO_CORPUS
    options = {**DEMO_OPTIONS, **options}
    groups = {"groups": DEMO_GROUPS} if options["by"] == DEMO_OPTIONS["by"] else {}
    return run(corpus, output, plots, {**groups, **options}, [corpus])


def _refuse_real_study(folder: RunFolder) -> None:
    """Let the demo replace only a study of the corpus that an earlier demo put there."""
    copy = describe_file(folder.path / DEMO_CORPUS) if folder.has_unedited(DEMO_CORPUS) else {}
    sample = describe_file(bundled("corpora") / DEMO_CORPUS)
    inputs = folder.earlier.get("inputs", [])
    if any(
        entry.get("sha256") not in (sample["sha256"], copy.get("sha256", "")) for entry in inputs
    ):
        raise OutputError(f"{folder.path}: this holds a study of your own. Name a new folder.")


def _study(extraction: Extraction, settings: Settings, folder: RunFolder | None) -> "Study":
    run = _extracted(extraction, settings, folder)

    from depie.pipeline.study.study import Study

    return Study(run, settings)


def _extracted(extraction: Extraction, settings: Settings, folder: RunFolder | None) -> Run:
    """Search the corpus, once the settings are known to fit it."""
    scratch = folder.path if folder else None
    with closing(extraction.crew):
        records = extraction.read(scratch)
        extraction.corpus.require_text()
        _check(settings, extraction, records.schema)
        batches = _with_authors_checked(settings, records)
        tables, trees = {name: Spool(folder=scratch) for name in TABLES}, Trees(scratch)
        checkpoints = Checkpoints(folder.path, [folder.workspace]) if folder else None
        shards = extraction.shards(batches, TABLES, checkpoints, keep_trees=True)
        with closing(shards), trees.writing() as write_trees:
            for shard in shards:
                for name, table in tables.items():
                    for batch in extraction.rows(shard, name, with_fields=name != "mentions"):
                        table.write(batch)
                write_trees(shard)
                for module in LATER_MODULES if folder else LATER_MODULES[:1]:
                    import_module(module)
    extraction.require_mentions()
    targets = extraction.search.targets
    return Run(
        tables,
        trees,
        extraction.summary,
        _record(extraction),
        targets.to_yaml() if targets else None,
    )


def _check(settings: Settings, extraction: Extraction, schema: pa.Schema) -> None:
    """Refuse, before any parsing, settings that the records cannot meet."""
    search, columns = extraction.search, field_names(schema.names)
    settings.check_fields([*columns, *DOCUMENT_COLUMNS])
    settings.check_attributes(columns, search.targets.attributes if search.targets else None)
    settings.details([*RELATION_COLUMNS, *search.patterns.exports, *columns])


def _with_authors_checked(settings: Settings, records: Batches) -> Iterator[pa.Table]:
    """Return the batches, if they have the authors that `settings` need. The first mostly tells."""
    batches = records.or_empty()
    first = next(batches)
    if settings.needs_authors and first["author"].null_count == len(first):
        unsigned = (batch["author"].null_count == len(batch) for batch in records if len(batch))
        settings.check_authors(not (next(unsigned, False) and all(unsigned)))
    return chain([first], batches)


def _record(extraction: Extraction) -> dict[str, Any]:
    """Return where a run came from. Its `options` are keywords of `depie.run`."""
    joiner = extraction.joiner
    join = joiner.options if joiner else Join()
    options = extraction.reading.describe() | asdict(extraction.engine)
    for given in (extraction.search_options, join):  # `asdict` would copy a data frame
        options |= {it.name: getattr(given, it.name) for it in fields(given)}
    options["patterns"] = extraction.search.patterns.sources
    options["metadata"] = join.metadata if isinstance(join.metadata, str | PathLike) else None
    for name in ("jobs", "scheduler", "progress"):  # they change no row
        del options[name]
    return {
        "depie": __version__,
        "inputs": extraction.corpus.describe(),
        "options": options,
        **extraction.search.describe(),
        "metadata": [joiner.describe()] if joiner else [],
    }
