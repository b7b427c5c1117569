"""The documents of any input, as batches of records, counted as they pass."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from depie.core.arrow import from_strings
from depie.core.columns import Batches, conformed
from depie.core.errors import InputError, UsageError
from depie.core.files import describe_file
from depie.core.spool import Spool
from depie.core.summary import Summary
from depie.pipeline.corpus.authors import author_column, records_with_authors
from depie.pipeline.corpus.needed_words import NeededWords
from depie.pipeline.corpus.sieve import Sieve
from depie.pipeline.options import Engine
from depie.pipeline.runner.crew import Crew
from depie.pipeline.runner.models import Model, usable_cores
from depie.pipeline.runner.progress import Progress
from depie.pipeline.runner.threads import in_threads
from depie.pipeline.storage.packing import GIVEN, WORDS, pack_parse
from depie.pipeline.storage.store import MANIFEST, Store, is_store, read_shard, search_shard
from depie.pipeline.views import Parsed
from depie.readers.files import input_files
from depie.readers.inputs import Records, Texts, classify
from depie.readers.options import ReadOptions
from depie.readers.records import read_records, text_table

MAX_STORE_THREADS = 8
FILE_BATCHES_AHEAD = 4


class Corpus:
    """Batches have the reader's columns, and `PARSE_COLUMNS` too when `is_parsed`."""

    is_parsed = False

    def __init__(self, engine: Engine, summary: Summary) -> None:
        self.engine, self.summary = engine, summary
        self.paths: list[Path] = []  # as given, and the files that they hold

    def batches(self, sieve: Sieve | None = None) -> Iterator[pa.Table]:
        """Yield one batch or more as they are read, with the documents that pass `sieve`."""
        raise NotImplementedError

    def read_whole(
        self, sieve: Sieve | None = None, scratch: Path | None = None, crew: Crew | None = None
    ) -> Batches:
        """Read to the end, and return the documents that pass `sieve`, with their final ids.

        Only then are all the fields known, and which ids are shared. Many documents wait in a
        nameless file in `scratch`. The `crew` that will search them gets ready meanwhile.
        """
        with Progress(self.engine.progress, self.summary) as progress:
            batches = progress.watching(self.batches(sieve))
            kept = Spool(crew.foreseeing(batches) if crew else batches, scratch).batches()
        return Batches(kept.schema, lambda: map(self._with_final_ids, kept))

    def require_text(self) -> None:
        """Refuse an input, once it is read, that would replace a good output with an empty one."""
        if not self._has_text():
            source = self.paths[0] if self.paths else "The input"
            fault = f" ({self.summary.broken[0]})" if self.summary.broken else ""
            name = "Standard input" if str(source) == "-" else source
            raise InputError(f"{name}: there are no documents to read{fault}. Check the input.")

    def describe(self) -> list[dict[str, Any]]:
        """Return what identifies the input, for the record of a run."""
        return [{"path": None}]

    def _has_text(self) -> bool:
        return self.summary.documents > 0

    def _with_final_ids(self, table: pa.Table) -> pa.Table:
        if not (renamed := self.summary.renamed):
            return table
        ids = from_strings(renamed.get(old, old) for old in table["doc_id"].to_pylist())
        return table.set_column(table.column_names.index("doc_id"), "doc_id", ids)


class RawCorpus(Corpus):
    """Files, a data frame, records or bare texts."""

    def __init__(
        self, source: Texts | Records | list[Path], options: ReadOptions, engine: Engine
    ) -> None:
        super().__init__(engine, Summary())
        self.source, self.options = source, options
        self.files = input_files(source, options) if isinstance(source, list) else []
        self.paths = [*source, *self.files] if isinstance(source, list) else []

    def batches(self, sieve: Sieve | None = None) -> Iterator[pa.Table]:
        is_empty = True
        for batch in self._sifted(sieve):
            is_empty = False
            yield batch
        if is_empty:
            yield text_table([])

    def _sifted(self, sieve: Sieve | None) -> Iterator[pa.Table]:
        address, source = self.engine.scheduler, self.source
        if sieve and address and isinstance(source, list) and Path("-") not in source:
            from depie.pipeline.runner.cluster import read_on_cluster

            files = input_files(source, self.options, self.summary)
            return read_on_cluster(address, files, self.options, sieve, self.summary)
        batches = read_records(source, self.options, self.summary)
        if sieve is None:
            return batches
        if isinstance(source, list) and self.engine.jobs != 1:
            # A batch is sifted while the next is read.
            return in_threads(sieve.filter, batches, threads=1, most_ahead=FILE_BATCHES_AHEAD)
        return map(sieve.filter, batches)

    def describe(self) -> list[dict[str, Any]]:
        return list(map(describe_file, self.files)) or super().describe()

    def _has_text(self) -> bool:
        if isinstance(self.source, Texts):  # an empty one is a document, to keep the numbering
            return any(map(str.strip, self.source.texts))
        return super()._has_text()


class ParsedCorpus(Corpus):
    """What `depie.parse` returned."""

    is_parsed = True

    def __init__(self, parsed: Parsed, author_field: str | None, engine: Engine) -> None:
        super().__init__(engine, _again(parsed.summary, {}))
        self.parsed, self.author_field = parsed, author_field

    def batches(self, sieve: Sieve | None = None) -> Iterator[pa.Table]:
        table = self.parsed.records
        if table is None:
            table = text_table(self.parsed.columns.texts)
        table = records_with_authors(table, author_column(self.author_field, table.column_names))
        packed = pack_parse(self.parsed.columns)
        table = table.append_column(GIVEN, packed[GIVEN]).append_column(WORDS, packed[WORDS])
        yield table if sieve is None else sieve.filter(table)


class StoreCorpus(Corpus):
    is_parsed = True

    def __init__(self, path: Path, author_field: str | None, engine: Engine) -> None:
        self.store = Store(path)
        super().__init__(engine, _again(self.store.summary, self.store.new_ids))
        self.paths = [path]
        self._authors = author_field and author_column(author_field, self.store.schema().names)
        self.needed_words: NeededWords | None = None

    def batches(self, sieve: Sieve | None = None) -> Iterator[pa.Table]:
        threads = min(self.engine.jobs or usable_cores(), MAX_STORE_THREADS)
        reader = sieve and partial(search_shard, keep=sieve, needed=self.needed_words)
        shards = self.store.read(reader or read_shard, threads)
        return (records_with_authors(self._with_final_ids(it), self._authors) for it in shards)

    def read_whole(
        self, sieve: Sieve | None = None, scratch: Path | None = None, crew: Crew | None = None
    ) -> Batches:
        """Return the documents unread, unless a census must see them: the rest is known."""
        if sieve is not None and sieve.census is not None:
            return super().read_whole(sieve, scratch, crew)
        schema = self.store.schema()
        return Batches(schema, lambda: (conformed(batch, schema) for batch in self.batches(sieve)))

    def describe(self) -> list[dict[str, Any]]:
        return [describe_file(self.store.path / MANIFEST) | {"path": str(self.store.path)}]


def open_corpus(given: Any, options: ReadOptions, engine: Engine) -> Corpus:
    """Return the corpus of anything that the Python functions accept. Nothing is read yet."""
    if isinstance(given, Parsed):
        return _checked(ParsedCorpus(given, options.author_field, engine), "This parse", options)
    source = classify(given)
    if isinstance(source, list):
        for path in filter(is_store, source):
            if len(source) > 1:
                raise UsageError(f"{path}: a store is read on its own. Leave out the other inputs.")
            return _checked(StoreCorpus(path, options.author_field, engine), str(path), options)
    return RawCorpus(source, options, engine)


def _checked(corpus: Corpus, name: str, options: ReadOptions) -> Corpus:
    """Refuse settings that would change a finished parse, lest they be taken as if they had."""
    if replace(options, exclude=(), author_field=None) != ReadOptions():
        raise UsageError(f"{name} is already read. Input options belong to `depie parse`.")
    own, engine = corpus.summary.parser, corpus.engine
    if engine.parser is not None and (asked := Model.of(engine).load().identity) != own:
        raise UsageError(
            f"{name} was parsed by {own or 'another tool'}, not {asked}. "
            "Leave out --parser, or parse the texts again."
        )
    return corpus


def _again(summary: Summary, renamed: dict[str, str]) -> Summary:
    """Return the summary of a finished parse, ready to count a new use of it."""
    fresh: dict[str, Any] = {"parsed": 0, "repeated": 0, "resumed": 0, "notes": [*summary.notes]}
    return replace(summary, **fresh, stored=True, renamed=renamed)
