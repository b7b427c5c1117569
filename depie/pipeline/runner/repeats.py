"""Sharing one result among identical documents, in bounded memory."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from depie.core.arrow import from_numpy

MEMORY_BYTES = 64 << 20


@dataclass(slots=True, eq=False)
class Sharing:
    """Where each document of a shard will get its result."""

    keys: list[Hashable]
    text_bytes: int
    fresh: list[int] = field(default_factory=list)  # the rows that need work
    # For each shard that lends results, this one included: the rows here, and the rows there.
    loans: dict["Sharing | None", tuple[list[int], list[int]]] = field(default_factory=dict)
    results: pa.Table | None = None

    def fill(self, fresh_results: pa.Table) -> pa.Table:
        """Return a result for every row. All earlier shards must have theirs."""
        if len(self.fresh) == len(self.keys):
            return fresh_results
        parts, rows = [], []
        for lender, (here, there) in self.loans.items():
            results = fresh_results if lender is None else lender.results
            assert results is not None
            parts.append(results.take(from_numpy(np.array(there))))
            rows += here
        return pa.concat_tables(parts).take(from_numpy(np.argsort(rows)))


class Repeats:
    """The latest shards' results, by text. A text that keeps coming back is never forgotten."""

    def __init__(self) -> None:
        self._last_seen: dict[Hashable, tuple[Sharing, int]] = {}
        self._kept: deque[tuple[Sharing, int]] = deque()
        self._bytes = 0

    def plan(self, documents: pa.Table) -> Sharing:
        sharing = Sharing(_keys(documents), documents.nbytes)
        sources: dict[Hashable, tuple[Sharing | None, int]] = {}
        for row, key in enumerate(sharing.keys):
            if key not in sources:
                if key in self._last_seen:
                    sources[key] = self._last_seen[key]
                else:
                    sources[key] = None, len(sharing.fresh)
                    sharing.fresh.append(row)
                self._last_seen[key] = sharing, row
            lender, there = sources[key]
            loan = sharing.loans.get(lender) or sharing.loans.setdefault(lender, ([], []))
            loan[0].append(row)
            loan[1].append(there)
        return sharing

    def keep(self, sharing: Sharing, results: pa.Table) -> None:
        """Remember a shard's results, and forget the oldest."""
        sharing.results, sharing.loans = results, {}
        size = results.nbytes + sharing.text_bytes + 250 * len(results)  # and their keys
        self._kept.append((sharing, size))
        self._bytes += size
        while self._bytes > MEMORY_BYTES:
            oldest, size = self._kept.popleft()
            self._bytes -= size
            for key in oldest.keys:
                if self._last_seen.get(key, (None,))[0] is oldest:
                    del self._last_seen[key]


def _keys(documents: pa.Table) -> list[Hashable]:
    """Return each document's text, with whatever else of it a job reads."""
    keys = documents["text"].to_pylist()
    for name in documents.drop_columns("text").column_names:
        values = documents[name].to_pylist()
        own = (tuple(value) if isinstance(value, list) else value for value in values)
        keys = [key if it is None else (key, it) for key, it in zip(keys, own, strict=True)]
    return keys
