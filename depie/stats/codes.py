"""Counting and grouping by integer codes."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from depie.core.arrays import Floats, Indices, Mask, bounds_of

Selection = Indices | Mask | slice
Aligned = TypeVar("Aligned")


def combine(columns: Sequence[np.ndarray]) -> Indices:
    """Return one code for each distinct row of `columns`, numbered in order of appearance."""
    key, size = np.zeros(len(columns[0]), np.int64), 1
    for column in columns:
        if column.dtype.kind == "f" or column.min(initial=0) < 0 or span(column) > 2**31:
            column = pd.factorize(column)[0]
        if size * span(column) > 2**62:
            key = pd.factorize(key)[0]
            size = span(key)
        key *= span(column)
        key += column
        size *= span(column)
    return pd.factorize(key)[0].astype(np.int32)


def span(codes: np.ndarray) -> int:
    """Return how many codes there are, if they run from 0."""
    return int(codes.max()) + 1 if len(codes) else 0


def first_rows(codes: Indices) -> Indices:
    """Return the first row that holds each of the dense `codes`."""
    first = np.empty(span(codes), np.int32)
    first[codes[::-1]] = np.arange(len(codes), dtype=np.int32)[::-1]
    return first


def nested(inner: Indices, outer: Indices) -> bool:
    """Say whether the rows that share an `inner` code all share an `outer` one."""
    holder = np.empty(span(inner), outer.dtype)
    holder[inner] = outer
    return bool(np.array_equal(holder[inner], outer))


def pairs(first: Indices, second: Indices) -> tuple[Indices, Indices, Indices]:
    """Return the distinct pairs of codes in order, and how often each occurs."""
    width = max(span(second), 1)
    keys = _keys(first, second, width)
    keys.sort()
    starts = _starts(keys)
    keys = keys[starts]
    counts = np.diff(starts, append=np.int32(len(first)))
    return (keys // width).astype(np.int32), (keys % width).astype(np.int32), counts


def _starts(ordered: Indices) -> Indices:
    """Return where each run of equal values starts."""
    return np.flatnonzero(np.append(len(ordered) > 0, ordered[1:] != ordered[:-1])).astype(np.int32)


def _keys(first: Indices, second: Indices, width: int) -> Indices:
    keys = first.astype(np.int64)
    keys *= width
    keys += second
    return keys


def tally(
    rows: Indices, columns: Indices, shape: tuple[int, int], amounts: np.ndarray | None = None
) -> sparse.csr_array:
    """Return how often each (row, column) pair occurs, or the sum of its `amounts`.

    The sums are made here because scipy 1.13.0 keeps a repeated pair as two entries.
    """
    if amounts is None:
        row, column, sums = pairs(rows, columns)
    else:
        keys = _keys(rows, columns, shape[1])
        order = keys.argsort()
        keys = keys[order]
        starts = _starts(keys)
        sums = np.add.reduceat(amounts[order], starts, dtype=float)
        row, column = np.divmod(keys[starts], shape[1])
    bounds = bounds_of(np.bincount(row, minlength=shape[0])).astype(np.int32)
    return sparse.csr_array(
        (sums.astype(float, copy=False), column.astype(np.int32), bounds), shape=shape
    )


def sums(
    rows: Indices, columns: Indices, shape: tuple[int, int], amounts: np.ndarray | None = None
) -> Floats:
    """Return `tally` as a dense array."""
    totals = np.bincount(_keys(rows, columns, shape[1]), amounts, shape[0] * shape[1])
    return totals.reshape(shape).astype(float, copy=False)


def shared(codes: Indices, amounts: np.ndarray) -> Floats:
    """Return, for each row, the sum of `amounts` over the rows that have its code."""
    return np.bincount(codes, amounts).astype(float, copy=False)[codes]


def commonest(
    owner: Indices, codes: Indices, n_owners: int, amounts: np.ndarray | None = None
) -> tuple[Indices, Floats]:
    """Return each owner's commonest code (the lowest in a tie, -1 for none), and its count."""
    counts = tally(owner, codes, (n_owners, max(span(codes), 1)), amounts)
    sizes = np.diff(counts.indptr)
    best, most = np.full(n_owners, -1), np.zeros(n_owners)
    starts = counts.indptr[:-1][sizes > 0]
    most[sizes > 0] = np.maximum.reduceat(counts.data, starts)
    tops = np.flatnonzero(counts.data == most.repeat(sizes))
    best[sizes > 0] = counts.indices[tops[tops.searchsorted(starts)]]
    return best, most


def partition(codes: Indices, rows: Indices | None = None) -> dict[int, Indices]:
    """Return each code that occurs, in order, with its `rows`, by default their positions."""
    small = codes.astype(np.min_scalar_type(span(codes)))  # which numpy sorts by radix
    order: Indices = np.argsort(small, kind="stable")
    order = order.astype(np.int32) if rows is None else rows[order]
    bounds = bounds_of(np.bincount(codes))
    present = np.flatnonzero(np.diff(bounds)).tolist()
    return {code: order[bounds[code] : bounds[code + 1]] for code in present}


def take(columns: Aligned, rows: Selection) -> Aligned:
    """Return some rows of a dataclass whose columns are arrays or lists of arrays."""

    def taken(column: Any) -> Any:
        if isinstance(column, list):
            return [part[rows] for part in column]
        return column[rows] if isinstance(column, np.ndarray) else column

    given: Any = columns
    return replace(given, **{own.name: taken(getattr(given, own.name)) for own in fields(given)})


def quotient(above: Any, below: Any) -> Floats:
    """Return `above / below`, which is infinite or NaN without a warning where `below` is 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(above, below)
