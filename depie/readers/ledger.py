"""What holds over a whole read: unique ids, no duplicates, and one spelling of each field.

A file becomes `Draft`s without regard to any other, so a worker can read it. The `Ledger` then
admits the drafts in order, and keeps 16 bytes for each document.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from depie.core.arrays import Indices, Mask
from depie.core.arrow import (
    Column,
    from_numpy,
    from_strings,
    in_one_piece,
    scalar,
    to_numpy,
    to_utf8,
)
from depie.core.columns import as_text
from depie.core.summary import MAX_LISTED, Summary
from depie.core.values import field_key
from depie.readers.options import ReadOptions

ID_SUFFIX = r"~[0-9a-f]{16}$"
ROUNDED_ID = r"^\d([.,]\d+)?[eE]\+\d\d$"
_ODD = np.uint64(0x9E3779B97F4A7C15)  # `a * _ODD + b` is a hash of two hashes

Hashes = NDArray[np.uint64]


@dataclass(frozen=True, slots=True)
class Draft:
    """One table's `n` documents before they have their ids. It may hold only some in full."""

    documents: pa.Table
    rows: Indices  # (len(documents),) which of the n they are
    n_records: int  # with the empty ones, which use up a number too
    places: Indices  # (n,) among the records
    ids: Column  # (n,) null where a record has none
    keys: Hashes  # (n,) of the ids
    content: Hashes  # (n,) of the author and text; 0 where there is no id
    reposts: Mask  # (n,)
    has_authors: bool
    sources: list[str]  # of the first and the last record

    @classmethod
    def of(cls, records: pa.Table, filled: Mask) -> "Draft":
        """Return the draft of the `filled` records, which have a text."""
        table = records if filled.all() else records.filter(from_numpy(filled))
        ids, n = table["doc_id"], len(table)
        keys, content = np.zeros((2, n), np.uint64)
        if ids.null_count < n:
            named = ids.fill_null(scalar("1")) if ids.null_count else ids
            keys, is_number = _keys(named)
            content = _content(table, None if is_number.all() else named)
            content *= to_numpy(ids.is_valid())
        places, reposts = np.flatnonzero(filled).astype(np.int32), to_numpy(table["repost"])
        has_authors = table["author"].null_count < n
        marks = (places, ids, keys, content, reposts)
        sources = [records["source"][at].as_py() for at in (0, -1) if len(records)]
        return cls(table, np.arange(n), len(records), *marks, has_authors, sources)

    def only(self, kept: Mask) -> "Draft":
        """Return the same draft with only these of its documents in full."""
        documents = self.documents.filter(from_numpy(kept))
        return replace(self, documents=documents, rows=self.rows[kept])


@dataclass(frozen=True, slots=True)
class Part:
    """Some files that were read apart from the others."""

    drafts: list[Draft]
    summary: Summary  # of the records that are not in the drafts


class FirstSeen:
    """A map from hashes to hashes, in sorted runs that are merged as they grow."""

    def __init__(self) -> None:
        self.runs: list[tuple[Hashes, Hashes]] = []

    def claim(self, keys: Hashes, values: Hashes) -> tuple[Mask, Hashes]:
        """Return which rows are the first with their key, and each key's first value."""
        distinct, back = np.unique(keys, return_inverse=True)
        first = np.full(len(distinct), len(keys))
        np.minimum.at(first, back, np.arange(len(keys)))  # `return_index` needs a slow, stable sort
        held, is_new = values[first], np.ones(len(distinct), bool)
        for run_keys, run_values in self.runs:
            if not len(keys) or run_keys[-1] < distinct[0] or run_keys[0] > distinct[-1]:
                continue
            at = run_keys.searchsorted(distinct).clip(max=len(run_keys) - 1)
            found = run_keys[at] == distinct
            held[found], is_new[found] = run_values[at[found]], False
        self._add(distinct[is_new], held[is_new])
        is_first = np.zeros(len(keys), bool)
        is_first[first[is_new]] = True
        return is_first, held[back]

    def _add(self, keys: Hashes, values: Hashes) -> None:
        # A run stops growing at a few million keys, so that merging never needs much memory.
        while self.runs and len(self.runs[-1][0]) <= min(2 * len(keys), 1 << 22):
            keys, values = map(np.concatenate, zip(self.runs.pop(), (keys, values), strict=True))
            order = keys.argsort(kind="stable")
            keys, values = keys[order], values[order]
        if len(keys):
            self.runs.append((keys, values))


class Ledger:
    """Drops duplicate records, and gives the rest unique ids.

    Records with the same id, author and text are one post. Others that share an id get `~` and a
    hash of their content after it, whatever their order. A record with no id gets its place in
    the read, which for lines is the line.
    """

    def __init__(self, options: ReadOptions, summary: Summary) -> None:
        self.summary = summary
        self._n_records = 0
        self._ids, self._sharers = FirstSeen(), FirstSeen()
        self._spellings: dict[str, str] = {}
        self._has_authors = bool(options.author_field)
        self._sources: set[str] = set()  # two are enough to know that there are several

    def admit(self, draft: Draft) -> pa.Table:
        """Return those of a draft's documents that were not seen before, under unique ids."""
        ids, is_new = self._identified(draft)
        self._n_records += draft.n_records
        self._has_authors |= draft.has_authors
        if len(self._sources) < 2:
            self._sources.update(draft.sources)
        n_new = int(is_new.sum())
        self.summary.duplicate += len(is_new) - n_new
        self.summary.documents += n_new
        self.summary.reposted += int((draft.reposts & is_new).sum())
        if len(draft.rows) < len(ids):
            ids, is_new = ids.take(from_numpy(draft.rows)), is_new[draft.rows]
        table = draft.documents.set_column(0, "doc_id", ids)
        table = table if is_new.all() else table.filter(from_numpy(is_new))
        if "conllu" in table.column_names:
            from depie.readers.formats.treebank import with_id

            lines = map(with_id, table["conllu"].to_pylist(), table["doc_id"].to_pylist())
            at = table.schema.get_field_index("conllu")
            table = table.set_column(at, "conllu", from_strings(lines))
        return self._respelled(table)

    def admit_part(self, part: Part) -> Iterator[pa.Table]:
        """Yield the documents of the next files of the read, in tables that are not empty."""
        summary, own = self.summary, part.summary
        summary.empty += own.empty
        summary.malformed += own.malformed
        summary.not_posts += own.not_posts
        summary.broken += own.broken[: MAX_LISTED - len(summary.broken)]
        for note in own.notes:
            summary.note(note)
        return filter(len, map(self.admit, part.drafts))

    def close(self) -> None:
        """Add the notes that need the whole read."""
        if self.summary.renamed:
            self.summary.note(
                "Some documents share an id, so ~ and a code were added to tell them apart."
            )
        if len(self._sources) > 1 and not self._has_authors:
            self.summary.note(
                "No record names an author. If each file is one author's, pass "
                "--author-field source."
            )

    def _identified(self, draft: Draft) -> tuple[Column, Mask]:
        """Return the documents' final ids, and which documents are new."""
        ids, keys, content = draft.ids, draft.keys, draft.content
        if ids.null_count:
            numbers = draft.places.astype(np.uint64) + np.uint64(self._n_records + 1)
            keys = np.where(to_numpy(ids.is_null()), numbers, keys)
            ids = pc.coalesce(ids, from_numpy(numbers).cast(pa.string()))
        is_new, held = self._ids.claim(keys, content)
        if len(rows := np.flatnonzero(held != content)):
            pairs = keys[rows] * _ODD + content[rows]
            is_new[rows] = self._sharers.claim(pairs, pairs)[0]
            names = ids.to_pylist()
            for row in rows.tolist():
                self.summary.renamed[names[row]] = f"{names[row]}~{held[row]:016x}"
                names[row] = f"{names[row]}~{content[row]:016x}"
            ids = from_strings(names)
        return ids, is_new

    def _respelled(self, table: pa.Table) -> pa.Table:
        """Give each field the spelling that it was first seen in."""
        names = table.column_names
        for at, name in enumerate(names):
            if (spelling := self._spellings.setdefault(field_key(name), name)) not in names:
                names[at] = spelling
        return table.rename_columns(names)


def _content(table: pa.Table, ids: Column | None) -> Hashes:
    """Hash each author and text. An id like 5.70E+17 proves nothing, so there all fields count."""
    authors = in_one_piece(table["author"]).dictionary_encode("encode")
    by = _hashes(authors.dictionary)[to_numpy(authors.indices)]
    content = by * _ODD + _hashes(table["text"])
    if ids is not None and pc.any(pc.match_substring(ids, "+")).as_py():
        rounded = pc.match_substring_regex(ids, ROUNDED_ID)
        others = table.filter(rounded).drop_columns(["doc_id", "author", "text", "source"])
        for column in others.columns:
            content[to_numpy(rounded)] += _hashes(as_text(column)) * to_numpy(column.is_valid())
    return content


def _keys(ids: Column) -> tuple[Hashes, Mask]:
    """Return a key for each id, and which are plain numbers.

    These are their own keys. They mostly come in order, which makes sorting and searching quick.
    """
    fits = pc.and_not(pc.ascii_is_decimal(ids), pc.starts_with(ids, "0"))
    is_number = to_numpy(fits) & (to_numpy(pc.binary_length(ids)) < 20)
    if is_number.all():
        return to_numpy(ids.cast(pa.uint64())), is_number
    keys = _hashes(ids)
    keys[is_number] = to_numpy(ids.filter(from_numpy(is_number)).cast(pa.uint64()))
    return keys, is_number


def _hashes(strings: Column) -> Hashes:
    """Hash each string. A missing one is an empty one."""
    data, bounds = to_utf8(strings.fill_null(scalar("")) if strings.null_count else strings)
    pieces = map(io.BytesIO(data).read, np.diff(bounds).tolist())  # quicker than slices
    return np.fromiter(map(xxh3_64_intdigest, pieces), np.uint64, len(strings))
