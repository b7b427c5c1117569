"""Ids that are unique over a whole read, kept as 16 bytes a document."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from depie.core.arrays import Mask
from depie.readers.columns import as_text
from depie.readers.fields import Column
from depie.readers.tally import Tally

SUFFIX = r"~[0-9a-f]{16}$"
_ROUNDED_ID = r"^\d([.,]\d+)?[eE]\+\d\d$"
_NUMBER_COLUMN = "\0number"  # while a table is worked on: the ids that were not the records' own

Hashes = NDArray[np.uint64]


class FirstSeen:
    """A map from hashes to hashes, in sorted runs that are merged as they grow."""

    def __init__(self) -> None:
        self.runs: list[tuple[Hashes, Hashes]] = []

    def claim(self, keys: Hashes, values: Hashes) -> tuple[Mask, Hashes]:
        """Return which rows are the first with their key, and each key's first value."""
        distinct, first, back = np.unique(keys, return_index=True, return_inverse=True)
        held, is_new = values[first], np.ones(len(distinct), bool)
        for run_keys, run_values in self.runs:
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


class Identities:
    """Records with the same id, author and text are one post. Others that share an id are not.

    Those get `~` and a hash of their content after the id, whatever their order.
    """

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.count = 0
        self.ids, self.sharers = FirstSeen(), FirstSeen()

    def numbered(self, table: pa.Table) -> pa.Table:
        """Give each record with no id its place in the read, which for lines is the line."""
        ids, first = table["doc_id"], self.count + 1
        self.count += len(table)
        if not ids.null_count:
            return table
        numbers = pa.array(np.arange(first, self.count + 1)).cast(pa.string())
        table = table.append_column(_NUMBER_COLUMN, pc.if_else(ids.is_null(), numbers, None))
        return table.set_column(0, "doc_id", pc.coalesce(ids, numbers))

    def distinct(self, table: pa.Table) -> pa.Table:
        """Return the posts not seen before, under unique ids."""
        ids = table["doc_id"]
        content = _hashes(_joined(table, ["author", "text"]))
        if _NUMBER_COLUMN in table.column_names:  # two records with no id are never one post
            content ^= table[_NUMBER_COLUMN].is_valid().to_numpy().astype(np.uint64)
            table = table.drop_columns(_NUMBER_COLUMN)
        rounded = self._rounded(table, content)
        keys = _hashes(ids)
        is_first, held = self.ids.claim(keys, content)
        shares = rounded | (held != content)
        if not shares.any():
            return self._only(table, is_first)
        rows = np.flatnonzero(shares)
        pairs = keys[rows] * np.uint64(0x9E3779B97F4A7C15) + content[rows]
        is_first[rows] = self.sharers.claim(pairs, pairs)[0]
        names = ids.to_pylist()
        for row in rows.tolist():
            if not rounded[row]:
                self.tally.renamed[names[row]] = f"{names[row]}~{held[row]:016x}"
            names[row] = f"{names[row]}~{content[row]:016x}"
        self.tally.note(
            "Some documents share an id, so ~ and a code were added to tell them apart."
        )
        return self._only(table.set_column(0, "doc_id", pa.array(names, pa.string())), is_first)

    def _rounded(self, table: pa.Table, content: Hashes) -> Mask:
        """Find ids like 5.70E+17. They prove nothing, so all the fields go into `content`."""
        if not pc.any(pc.match_substring(table["doc_id"], "+")).as_py():
            return np.zeros(len(table), bool)
        rounded = pc.match_substring_regex(table["doc_id"], _ROUNDED_ID).to_numpy()
        others = table.filter(rounded).drop_columns(["doc_id", "author", "text", "source"])
        for name in others.column_names:
            filled = others[name].is_valid().to_numpy()
            content[rounded] += _hashes(_joined(others, [name])) * filled
        return rounded

    def _only(self, table: pa.Table, kept: Mask) -> pa.Table:
        self.tally.duplicate += len(table) - int(kept.sum())
        return table if kept.all() else table.filter(kept)


def _joined(table: pa.Table, names: list[str]) -> Column:
    columns = [as_text(table[name]) for name in names]
    return pc.binary_join_element_wise(*columns, "\0", null_handling="replace")


def _hashes(column: Column) -> Hashes:
    values = column.cast(pa.binary()).to_numpy(zero_copy_only=False)
    return np.fromiter(map(xxh3_64_intdigest, values), np.uint64, len(values))
