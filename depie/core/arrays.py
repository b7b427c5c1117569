"""Flat arrays: rows grouped by bounds, and strings stored as codes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]


def bounds_of(sizes: ArrayLike) -> Indices:
    """Return the `n + 1` bounds of `n` groups: group i is rows `bounds[i]:bounds[i + 1]`."""
    sizes = np.asarray(sizes, dtype=np.int64)
    bounds = np.zeros(len(sizes) + 1, dtype=np.int64)
    np.add.accumulate(sizes, out=bounds[1:])
    return bounds


def owners(bounds: Indices) -> Indices:
    """Return the group of each row."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def ranges(starts: Indices, sizes: Indices) -> Indices:
    """Return `arange(start, start + size)` for each pair, end to end."""
    bounds = bounds_of(sizes)
    return np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(sizes)


@dataclass(frozen=True, slots=True, eq=False)
class Coded:
    """A column of strings, so that work on a string is done once for all the rows that hold it.

    `values` may hold a string twice, or one that no row uses: equal codes prove equal strings,
    but only `distinct()` gives the converse.
    """

    codes: Indices
    values: Sequence[str]

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Coded":
        index: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(index.__getitem__, strings), np.int32)
        return cls(codes, list(index))

    @classmethod
    def concat(cls, columns: Sequence["Coded"]) -> "Coded":
        shifts = bounds_of([len(column.values) for column in columns])
        codes = [column.codes + shift for column, shift in zip(columns, shifts, strict=False)]
        values = [value for column in columns for value in column.values]
        return cls(np.concatenate(codes), values).distinct()

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.values[self.codes[row]]

    def tolist(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    def take(self, rows: Indices | Mask | slice) -> "Coded":
        return Coded(self.codes[rows], self.values)

    def where(self, test: Callable[[str], object]) -> Mask:
        """Return which rows pass `test`."""
        return np.fromiter(map(bool, map(test, self.values)), bool, len(self.values))[self.codes]

    def map(self, change: Callable[[str], str]) -> "Coded":
        return Coded(self.codes, [change(value) for value in self.values])

    def distinct(self) -> "Coded":
        """Return the same column with each used string once in `values`, and no other."""
        used = np.zeros(len(self.values), bool)
        used[self.codes] = True
        kept = Coded.of(map(self.values.__getitem__, np.flatnonzero(used).tolist()))
        recode = np.zeros(len(self.values), np.int32)
        recode[used] = kept.codes
        return Coded(recode[self.codes], kept.values)
