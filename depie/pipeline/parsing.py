"""A corpus's parse: in memory, a shard at a time, as a CoNLL-U file or as a store.

A few texts go straight to the parser, so all that needs pyarrow is imported where it is used.
"""

from collections.abc import Generator, Mapping
from pathlib import Path
from typing import Any

from depie.core.arrays import Coded
from depie.core.errors import OutputError
from depie.core.summary import Summary
from depie.pipeline.options import Engine, sort_keywords
from depie.pipeline.runner.models import LARGE, Model
from depie.pipeline.views import Parsed
from depie.readers.inputs import Texts, are_reposts, classify
from depie.readers.options import ReadOptions

FEW_CHARACTERS = 100_000
FEW_FOR_ONE_JOB = 2_000_000  # about two seconds with `fast`: too short to need a progress bar


def in_memory(inputs: Any, options: Mapping[str, Any]) -> Parsed:
    source, reading, engine = _sorted(inputs, options)
    if _are_few(source, engine):
        return _parse_here(source.texts, Model.of(engine))

    from depie.pipeline.runner.parse_job import ParseJob

    return ParseJob(source, reading, engine).in_memory()


def by_shard(
    inputs: Any, options: Mapping[str, Any]
) -> tuple[Generator[Parsed, None, None], Summary]:
    """Return the parse a shard at a time, and a summary that is complete after the last."""
    source, reading, engine = _sorted(inputs, options)
    if _are_few(source, engine):
        parsed = _parse_here(source.texts, Model.of(engine))
        return (shard for shard in [parsed]), parsed.summary

    from depie.pipeline.runner.parse_job import ParseJob

    job = ParseJob(source, reading, engine)
    return job.by_shard(), job.corpus.summary


def to_path(inputs: Any, path: Path, options: Mapping[str, Any]) -> Summary:
    from depie.pipeline.runner.parse_job import ParseJob

    job = ParseJob(*_sorted(inputs, options))
    writers = {".conllu": job.to_conllu, ".depie": job.to_store}
    if path.suffix.lower() not in writers:
        raise OutputError(f"{path}: a parse is written as FILE.conllu or NAME.depie. Rename it.")
    writers[path.suffix.lower()](path)
    return job.corpus.summary


def _sorted(inputs: Any, options: Mapping[str, Any]) -> tuple[Any, ReadOptions, Engine]:
    reading, engine = sort_keywords(options, ReadOptions, Engine)
    return inputs if isinstance(inputs, Parsed) else classify(inputs), reading, engine


def _are_few(source: object, engine: Engine) -> bool:
    if not isinstance(source, Texts) or engine.scheduler is not None:
        return False
    most = FEW_FOR_ONE_JOB if engine.jobs == 1 and engine.parser not in LARGE else FEW_CHARACTERS
    return sum(map(len, source.texts)) + len(source.texts) <= most


def _parse_here(texts: list[str], model: Model) -> Parsed:
    coded, n = Coded.of(texts), len(texts)
    columns = model.parse(coded.values)
    summary = Summary(documents=n, parsed=n, repeated=n - len(coded.values))
    summary.parser, summary.reposted = model.load().identity, int(are_reposts(texts).sum())
    return Parsed(columns.take(coded.codes) if summary.repeated else columns, summary)
