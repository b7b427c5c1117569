"""The work on one shard. This process, local workers and Dask workers all run `work`."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from depie import __version__
from depie.core.arrays import Coded
from depie.core.arrow import to_numpy
from depie.core.conllu import read_conllu
from depie.core.errors import ModelError
from depie.core.mentions import Context
from depie.core.parse import Parse
from depie.core.tables import TABLES
from depie.pipeline.runner.models import Model
from depie.pipeline.storage.packing import (
    PARSE_COLUMNS,
    WORDS,
    pack_lists,
    pack_parse,
    unpack_parse,
)

if TYPE_CHECKING:
    from depie.pipeline.job.search import Search

# What a document's record says that bears on whom it mentions; see `Context`.
DAY, ABOUT = "_day", "_about"
ROWS = {name: f"_{name}" for name in TABLES}  # a document's rows of each table, as a list


@dataclass(frozen=True, slots=True)
class Job:
    """What to do with each document: parse it, and search the parse if there is a `search`."""

    model: Model
    search: "Search | None" = None
    tables: Sequence[str] = TABLES  # whose rows are wanted
    keep_trees: bool = False  # of the documents that have a row

    @property
    def columns(self) -> tuple[str, ...]:
        if self.search is None:
            return PARSE_COLUMNS
        return (*(ROWS[name] for name in self.tables), *(PARSE_COLUMNS * self.keep_trees))

    def __call__(self, documents: pa.Table) -> pa.Table:
        """Return `columns`, with a row for each document."""
        parse = parse_records(documents, self.model)
        if self.search is None:
            return pack_parse(parse)
        found = self.search(parse, _context(documents))
        columns = []
        for name in self.tables:
            rows = dict(getattr(found, name))
            columns.append(pack_lists(rows, np.bincount(rows.pop("doc"), minlength=parse.n_docs)))
        if self.keep_trees:
            has_row = np.bincount(found.documents["doc"], minlength=parse.n_docs) > 0
            columns += pack_parse(parse, keep=has_row).columns
        return pa.Table.from_arrays(columns, self.columns)

    def describe(self) -> dict[str, object]:
        """Return all that the results depend on, apart from the documents and the parser."""
        search = self.search and self.search.describe()
        return {"depie": __version__, "search": search, "columns": self.columns}


def _context(documents: pa.Table) -> Context:
    names = documents.column_names
    return Context(
        day=to_numpy(documents[DAY]).view("datetime64[D]") if DAY in names else None,
        about=Coded.of(documents[ABOUT].to_pylist()) if ABOUT in names else None,
    )


def work(version: str, pickled_job: bytes, identity: str | None, documents: pa.Table) -> pa.Table:
    """Do a job for another process, which expects this version and this parser."""
    if version != __version__:
        raise ModelError(f"A worker has depie {__version__}, not {version}. Install the same.")
    job = _unpickle(pickled_job)
    if identity is not None and (own := job.model.load().identity) != identity:
        raise ModelError(f"A worker has the parser {own}, not {identity}. Give it the same one.")
    return job(documents)


@lru_cache(maxsize=2)
def _unpickle(pickled_job: bytes) -> Job:
    """Return a job, compiled once for each process.

    Thousands of targets take longer to compile than a shard takes to parse.
    """
    return pickle.loads(pickled_job)


def job_columns(records: pa.Table) -> pa.Table:
    """Return the columns that a job reads. The other fields never leave this process."""
    names = PARSE_COLUMNS if WORDS in records.column_names else ("text", "tokens", "conllu")
    return records.select([name for name in (*names, DAY, ABOUT) if name in records.column_names])


def needs_parser(documents: pa.Table) -> bool:
    names = documents.column_names
    if WORDS in names or not len(documents):
        return False
    return "conllu" not in names or documents["conllu"].null_count > 0


def parse_records(documents: pa.Table, model: Model) -> Parse:
    """Return the parse of documents: as stored, as their CoNLL-U gives it, or by the model."""
    if WORDS in documents.column_names:
        return unpack_parse(documents)
    columns = documents.to_pydict()
    lines = columns.get("conllu", [None] * len(documents))
    raw = [doc for doc, own in enumerate(lines) if own is None]
    if not raw:
        return read_conllu(lines)
    tokens = [columns["tokens"][doc] for doc in raw] if "tokens" in columns else None
    parse = model.parse([columns["text"][doc] for doc in raw], tokens)
    if len(raw) == len(lines):
        return parse
    given = [doc for doc, own in enumerate(lines) if own is not None]
    both = Parse.concat([parse, read_conllu([lines[doc] for doc in given])])
    return both.take(np.argsort(raw + given))
