"""Comparing a finished run again: which of its settings still hold, and what is joined to it."""

from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from typing import Any

from depie.core.errors import UsageError, did_you_mean
from depie.core.options import flag_names
from depie.core.values import field_key
from depie.pipeline.corpus.authors import declares_no_authors
from depie.pipeline.corpus.joining import Joiner
from depie.pipeline.options import Join, sort_keywords
from depie.pipeline.storage.run import Run
from depie.pipeline.study.codebooks import with_codebooks
from depie.stats import Settings

AUTHOR_FIELD = "author_field"  # the keyword, and its key in a run's record
ALL_SETTINGS = "all"  # as --clear
NEED_BY = ("groups", "cluster", "control", "across", "paper")


def revised(
    run: Run, earlier: Mapping[str, Any], options: Mapping[str, Any], clear: Collection[str]
) -> tuple[Run, Settings]:
    """Return a run with any new metadata, and its `earlier` settings changed by `options`."""
    given = dict(options)
    cleared = _cleared(clear)
    record = {key: it for key, it in run.record.items() if key not in cleared & {AUTHOR_FIELD}}
    if (field := given.pop(AUTHOR_FIELD, None)) is not None:
        record[AUTHOR_FIELD] = field
    run, kept = replace(run, record=record), _kept(earlier, given, cleared)
    settings, join = sort_keywords(kept | given, Settings, Join)
    if join.metadata is not None:
        tables, entries = Joiner(join).join_tables(run.tables, run.record["metadata"])
        run = replace(run.with_tables(tables), record=run.record | {"metadata": entries})
    return run, completed(settings, _stated_author_field(run.record))


def completed(settings: Settings, author_field: str | None) -> Settings:
    """Return settings with their codebooks read, and with what --author-field says of writers."""
    return replace(with_codebooks(settings), distinct_writers=declares_no_authors(author_field))


def _cleared(clear: Collection[str]) -> set[str]:
    """Return the keywords of the settings that --clear names, as flags or as keywords."""
    names = {field_key(AUTHOR_FIELD): AUTHOR_FIELD} | {
        field_key(spelling): declared.name
        for declared in fields(Settings)
        for flag in flag_names(declared)
        for spelling in (flag, declared.name)
    }
    cleared = set()
    for name in (part for text in clear for part in text.split(",")):
        if field_key(name) == ALL_SETTINGS:
            return {AUTHOR_FIELD, *(declared.name for declared in fields(Settings))}
        if field_key(name) not in names:
            choices = [*dict.fromkeys(names.values()), ALL_SETTINGS]
            raise UsageError(f"--clear cannot be {name!r}. {did_you_mean(name, choices)}")
        cleared.add(names[field_key(name)])
    return cleared


def _kept(
    earlier: Mapping[str, Any], given: Mapping[str, Any], cleared: set[str]
) -> dict[str, Any]:
    """Return the earlier settings that still hold. Groups belong to the field of --by."""
    by = given.get("by", None if "by" in cleared else earlier.get("by"))
    if by is None:
        cleared = cleared.union(NEED_BY)
    elif field_key(str(by)) != field_key(str(earlier.get("by"))):
        cleared = cleared | {"groups"}
    return {name: value for name, value in earlier.items() if name not in cleared}


def _stated_author_field(record: Mapping[str, Any]) -> str | None:
    return record.get(AUTHOR_FIELD) or record["options"].get(AUTHOR_FIELD)
