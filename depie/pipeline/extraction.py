"""One search of one corpus: from its records to the rows of the tables."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from depie.core.arrays import Coded
from depie.core.arrow import from_numpy, in_one_piece, to_numpy
from depie.core.columns import Batches, no_rows
from depie.core.errors import UsageError
from depie.core.options import named_files
from depie.core.summary import count, series
from depie.core.tables import LEADING, OWN_COLUMNS, RECORD_COLUMNS, TABLES
from depie.core.values import require_field
from depie.mentions import Census
from depie.pipeline.corpus import context
from depie.pipeline.corpus.joining import Joiner
from depie.pipeline.corpus.needed_words import NeededWords
from depie.pipeline.corpus.sieve import Sieve
from depie.pipeline.corpus.sources import StoreCorpus, open_corpus
from depie.pipeline.job import rows
from depie.pipeline.job.search import Search
from depie.pipeline.job.work import ABOUT, DAY, ROWS, Job
from depie.pipeline.options import Engine, Join, SearchOptions, sort_keywords
from depie.pipeline.runner.crew import Crew
from depie.pipeline.runner.stream import Stream
from depie.pipeline.storage.packing import pack_column
from depie.pipeline.storage.workspace import Checkpoints, protect_inputs
from depie.readers.options import ReadOptions
from depie.stats.settings import Settings

OPTIONS = (ReadOptions, Engine, SearchOptions, Join)
ADVICE = "Check the spelling, and that the right field is read as the text."


class Extraction:
    """A search of a corpus, in three steps: `read`, `shards`, and each shard's `rows`.

    All that can be checked without reading is checked when it is made. Reading may start the
    `crew`, which the caller closes.
    """

    def __init__(
        self,
        inputs: Any,
        reading: ReadOptions,
        engine: Engine,
        search_options: SearchOptions,
        join: Join,
        date_order: str | None = None,
    ) -> None:
        self.reading, self.engine, self.date_order = reading, engine, date_order
        self.search_options = asked = search_options
        # With --about alone, that field's values will be the targets. Till then, anyone may be.
        is_named = bool(asked.target or asked.targets)
        self._has_targets = is_named or not context.about_name(asked.about)
        anyone = replace(asked, all_entities=True, pronouns=None)
        self.search = Search.of(asked if self._has_targets else anyone)
        self.joiner = Joiner(join) if join.metadata is not None else None
        self.side_files = named_files(join.metadata, asked.targets)
        exclude = (*reading.exclude, *self.side_files)
        self.corpus = open_corpus(inputs, replace(reading, exclude=exclude), engine)
        self.summary = self.corpus.summary
        self.crew = Crew(engine, self.summary)
        self._needed_words: NeededWords | None = None
        self._mentioned: set[str] = set()
        self._taken = {*OWN_COLUMNS, *self.search.patterns.exports} - {*RECORD_COLUMNS}

    @classmethod
    def of(cls, inputs: Any, options: Mapping[str, Any]) -> "Extraction":
        """Return the search that the keywords of `depie.extract` ask for."""
        others = {key: value for key, value in options.items() if key != "date_order"}
        reading, engine, search_options, join = sort_keywords(others, *OPTIONS)
        order = options.get("date_order")
        order = order and Settings(date_order=order).date_order  # which checks it
        return cls(inputs, reading, engine, search_options, join, order)

    def protect_inputs(self, output: Path) -> None:
        protect_inputs(output, self.corpus.paths + self.side_files)

    def read(self, scratch: Path | None, only_relations: bool = False) -> Batches:
        """Read the corpus, settle whom the names mean, and return the records to parse.

        They have the metadata's fields, and all their own, even those first seen late. So a
        mistake in a name costs a read, and never a parse.
        """
        about, census = self.search_options.about, self.search.census()
        skip = self.search_options.skip and self.search.patterns.needs_target
        keep = self.search.may_match if skip and about is None else None
        sieve = Sieve(keep, census) if self.search_options.skip or census else None
        if only_relations and self.search_options.skip and about is None:
            self._narrow(census)
        records = self.with_fields(self.corpus.read_whole(sieve, scratch, self.crew))
        name = context.about_name(about)
        field = name and require_field("--about", name, rows.field_names(records.schema.names))
        self._settle_targets(records, field, census)
        sift = skip and (census is not None or about is not None)
        return Batches(
            records.schema, lambda: (self._ready(it, field, sift) for it in records.or_empty())
        )

    def _narrow(self, census: Census | None) -> None:
        """Let a store skip the documents that no pattern can match."""
        if isinstance(self.corpus, StoreCorpus) and (words := self.search.patterns.needed_words):
            targets = self.search.targets
            may_name = targets.may_mention if targets and targets.names else None
            self._needed_words = NeededWords(words, census.may_name if census else may_name)
            self.corpus.needed_words = self._needed_words

    @property
    def is_narrowed(self) -> bool:
        """Whether documents that may mention a target were skipped, for lack of a needed word."""
        return self._needed_words is not None and self._needed_words.has_skipped

    def _settle_targets(
        self, records: Batches, about_field: str | None, census: Census | None
    ) -> None:
        """Make the search that of the targets which the `census` and --about show."""
        # Settled targets are a finished run's, and any part of its corpus must give the same rows.
        is_new = census is not None or not self._has_targets
        values = context.all_subjects(records, about_field) if about_field and is_new else []
        if not self._has_targets:
            self.search = Search.of(replace(self.search_options, target=values))
            if (census := self.search.census()) is not None:
                for batch in records:
                    census.add(batch["text"])
        self.search, notes = self.search.settled(census)
        self.summary.notes += notes
        targets = self.search.targets
        if values and targets and not targets.is_about(Coded.of(values)).any():
            raise UsageError(
                f"No value of {about_field!r} names {series(targets.names)}. "
                f"Its values are {series(values)}."
            )

    def with_fields(self, records: Batches) -> Batches:
        """Return records with the metadata's fields, and with their own under free names."""
        schema = self._fields(no_rows(records.schema)).schema
        return Batches(schema, lambda: map(self._fields, records))

    def _fields(self, records: pa.Table) -> pa.Table:
        records = rows.renamed(records, self._taken | {DAY, ABOUT, *ROWS.values()}, self.summary)
        return records if self.joiner is None else self.joiner.join(records, self._taken)

    def _ready(self, records: pa.Table, about_field: str | None, sift: bool) -> pa.Table:
        """Add what the search needs to know of each record, and drop those that cannot match."""
        targets = self.search.targets
        if targets is None:
            return records
        passes = Sieve(self.search.may_match if sift else None)(records)
        if self.search_options.about is not None:
            subjects = context.subjects(records, about_field)
            passes = passes | targets.is_about(subjects)
            records = records.append_column(ABOUT, pack_column(subjects))
        records = records if passes.all() else records.filter(from_numpy(passes))
        if targets.needs_days:
            records = records.append_column(DAY, context.days(records, self.date_order))
        return records

    def shards(
        self,
        records: Iterable[pa.Table],
        tables: Sequence[str],
        checkpoints: Checkpoints | None,
        keep_trees: bool = False,
    ) -> Generator[pa.Table, None, None]:
        """Yield the searched shards, and complete the summary.

        A finished parse is searched again, which is quicker than checkpoints.
        """
        wanted = [name for name in TABLES if name in (*tables, "relations", "documents")]
        job = Job(self.crew.model, self.search, wanted, keep_trees)
        stream = Stream(job, self.crew, None if self.corpus.is_parsed else checkpoints)
        n_mentioning = n_relations = n_undated = 0
        with closing(stream(records)) as shards:
            for shard in shards:
                n_relations += len(in_one_piece(shard[ROWS["relations"]]).flatten())
                n_mentioning += self._count_mentioning(shard)
                n_undated += context.n_undated(shard[DAY]) if DAY in shard.column_names else 0
                yield shard
        self.summary.relations = n_relations
        is_counted = self.search.targets is not None and not self.is_narrowed
        self.summary.with_mention = n_mentioning if is_counted else None
        if n_undated:
            self.summary.note(
                f"No dated alias counts in {count(n_undated, 'document')} with no date."
            )
        if absence := self.absence():
            self.summary.note(absence)

    def _count_mentioning(self, shard: pa.Table) -> int:
        """Count a shard's documents that mention a target, and note the targets and their keys."""
        lists = in_one_piece(shard[ROWS["documents"]])
        found, doc = lists.flatten(), lists.value_parent_indices()
        self._mentioned.update(found.field("target").unique().to_pylist())
        if self.joiner is not None:
            self.joiner.count(shard.select(rows.field_names(shard.column_names)).take(doc))
        return len(set(to_numpy(doc)[to_numpy(found.field("n_mentions")) > 0].tolist()))

    def rows(self, shard: pa.Table, table: str, with_fields: bool = True) -> Iterator[pa.Table]:
        """Yield a shard's rows of a table."""
        names = rows.field_names(shard.column_names) if with_fields else list(LEADING)
        return rows.expanded(shard.select(names), shard[ROWS[table]], self.summary)

    def require_mentions(self) -> None:
        """Refuse to go on to the statistics with nothing to compare."""
        if self.search.patterns.needs_target and not self._mentioned:
            raise UsageError(f"{self.absence() or 'No document mentions an entity.'} {ADVICE}")

    def absence(self) -> str:
        """Return a sentence on the targets that nothing mentions, if there are any."""
        names = self.search.targets.names if self.search.targets else ()
        absent = [repr(name) for name in names if name not in self._mentioned]
        which = " with a word that the patterns need" * self.is_narrowed
        return f"No document{which} mentions {series(absent)}." if absent else ""
