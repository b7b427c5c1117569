"""Weighted least squares for thousands of sparse outcomes that share one design."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from depie.core.arrays import Floats, Indices, bounds_of, owners
from depie.stats.codes import combine, first_rows, partition, span

TINY = 1e-9  # a sum of squares below this share of its parts is rounding error
CHUNK_CELLS = 500_000
DENSE_COLUMNS = 50  # up to which dense products are the quicker
UNITS_PER_KNOT = 20
ACTIVITY_KNOTS = np.log(np.unique(np.round(1.5 ** np.arange(1, 40))))


@dataclass(frozen=True, slots=True)
class Regressors:
    """The regressors. Most units share theirs with many others, so each row is kept once."""

    profile: Indices  # each unit's row
    rows: sparse.csr_array  # spans the constant within each block

    @classmethod
    def of(
        cls, block: Indices, activities: Sequence[Floats], controls: Sequence[np.ndarray]
    ) -> "Regressors":
        """Build curves in the logs of `activities`, and the controls, apart for each block.

        A control holds floats for a number, or codes for names.
        """
        profile = np.empty(len(block), np.int32)
        blocks: list[sparse.csr_array] = []
        for units in partition(block).values():
            columns = [column[units] for column in (*activities, *controls)]
            own = combine(columns or [block[units]])
            profile[units] = own + sum(rows.shape[0] for rows in blocks)
            first = first_rows(own)
            parts = [
                _spline(np.log(column), ACTIVITY_KNOTS, first)
                for column in columns[: len(activities)]
            ]
            parts += [_control(column, first) for column in columns[len(activities) :]]
            blocks.append(sparse.hstack(parts or [_indicators(own[first])], "csr"))
        rows = sparse.block_diag(blocks, "csr")
        entries = rows.data, rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
        return cls(profile, sparse.csr_array(entries, shape=rows.shape))

    def totals(self, amounts: Floats) -> Floats:
        return np.bincount(self.profile, amounts, self.rows.shape[0]).astype(float)

    def gram(self, weight: Floats) -> Floats:
        return gram(self.rows, self.totals(weight))

    def project(self, outcomes: sparse.csr_array, factor: Floats | None = None) -> Floats:
        """Return `outcomes @ diag(factor) @ regressors`, where a column of outcomes is a unit."""
        unit = outcomes.indices
        data = outcomes.data if factor is None else outcomes.data * factor[unit]
        shape = outcomes.shape[0], self.rows.shape[0]
        by_profile = sparse.csr_array((data, self.profile[unit], outcomes.indptr), shape=shape)
        return (by_profile @ self.rows).toarray()


class Regression:
    """A design with weights. It may have redundant columns."""

    def __init__(self, design: Regressors, weight: Floats) -> None:
        self.design, self.weight = design, weight
        products = design.gram(weight)
        scale = 1 / np.sqrt(np.maximum(products.diagonal(), np.finfo(float).tiny))
        values, vectors = np.linalg.eigh(products * scale * scale[:, None])
        kept = values > TINY * values[-1]
        root = vectors[:, kept] / np.sqrt(values[kept]) * scale[:, None]
        self.inverse = root @ root.T
        self.rank = int(kept.sum())
        self.leverage = weight * quadratic(design.rows, self.inverse)[design.profile]

    def fitted(self, outcome: Floats) -> Floats:
        rows = self.design.rows
        moments = self.design.totals(self.weight * outcome) @ rows
        return (rows @ (self.inverse @ moments))[self.design.profile]

    def coefficients(self, weighted: sparse.csr_array) -> Floats:
        """Return a row of coefficients for each row of outcomes, given times their weights."""
        return self.design.project(weighted) @ self.inverse

    def fitted_at(self, weighted: sparse.csr_array, coefficients: Floats) -> Floats:
        """Return the fitted value, times the weight, at each entry of some outcomes."""
        fitted = self.weight[weighted.indices]
        step = CHUNK_CELLS // 8
        for start in range(0, len(fitted), step):
            entries = np.arange(start, min(start + step, len(fitted)))
            rows = self.design.rows[self.design.profile[weighted.indices[entries]]]
            outcome = weighted.indptr.searchsorted(entries, "right") - 1
            parts = rows.data * coefficients[outcome.repeat(np.diff(rows.indptr)), rows.indices]
            fitted[entries] *= np.add.reduceat(parts, rows.indptr[:-1])
        return fitted


def gram(rows: sparse.csr_array, weight: Floats) -> Floats:
    """Return `rows.T @ diag(weight) @ rows`."""
    products = np.zeros((rows.shape[1],) * 2)
    for part, chunk in _chunks(rows, CHUNK_CELLS if rows.shape[1] > DENSE_COLUMNS else 0):
        if rows.shape[1] > DENSE_COLUMNS:
            scaled = with_data(chunk, chunk.data * weight[part][owners(chunk.indptr)])
            products += (chunk.T @ scaled).toarray()
        else:
            dense = chunk.toarray()
            products += (dense.T * weight[part]) @ dense
    return products


def quadratic(rows: sparse.csr_array, middle: Floats) -> Floats:
    """Return the diagonal of `rows @ middle @ rows.T`."""
    parts = [np.einsum("ij,ij->i", own @ middle, own.toarray()) for _, own in _chunks(rows)]
    return np.concatenate(parts)


def _chunks(rows: sparse.csr_array, step: int = 0) -> Iterator[tuple[slice, sparse.csr_array]]:
    """Yield `step` rows at a time, by default as many as may be made dense."""
    step = step or max(1, CHUNK_CELLS // rows.shape[1])
    for start in range(0, rows.shape[0], step):
        part = slice(start, start + step)
        yield part, rows[part] if rows.shape[0] > step else rows


def squared_errors(own: Floats, cross: Floats, products: Floats, coefficients: Floats) -> Floats:
    """Return each outcome's sum of squared errors, from its squares and its products with the
    regressors, so that no array of outcomes by units is ever dense."""
    total = own + np.einsum("ij,ij->i", coefficients @ products - 2 * cross, coefficients)
    return np.where(total > TINY * own, total, 0)


def with_data(pattern: sparse.csr_array, data: Floats) -> sparse.csr_array:
    """Return an array with entries in the same places, and these values."""
    return sparse.csr_array((data, pattern.indices, pattern.indptr), shape=pattern.shape)


def reciprocal(share: Floats) -> Floats:
    """Return 1 / share, and 0 for a row that the design fits exactly."""
    return np.divide(1, share, out=np.zeros_like(share), where=share > 1e-6)


def _control(values: np.ndarray, first: Indices) -> sparse.csr_array:
    if values.dtype.kind == "f":
        return _spline(values, np.quantile(values, [0.1, 0.3, 0.5, 0.7, 0.9]), first)
    return _indicators(combine([values[first]]))


def _indicators(codes: Indices) -> sparse.csr_array:
    entries = np.ones(len(codes)), codes, np.arange(len(codes) + 1)
    return sparse.csr_array(entries, shape=(len(codes), span(codes)))


def _spline(values: Floats, candidates: Floats, first: Indices) -> sparse.csr_array:
    """Return rows `first` of a piecewise linear basis, which bends at each candidate that has
    enough units on either side."""
    ordered = np.sort(values)
    knots, passed = [ordered[0]], 0
    for knot, below in zip(candidates, ordered.searchsorted(candidates, "right"), strict=True):
        if knot > knots[-1] and min(below - passed, len(values) - below) >= UNITS_PER_KNOT:
            knots.append(knot)
            passed = below
    knots.append(ordered[-1])
    if knots[0] == knots[-1]:
        return _indicators(np.zeros(len(first), np.int32))
    place = np.interp(values[first], knots, np.arange(len(knots)))
    left = np.minimum(place.astype(np.int64), len(knots) - 2)
    heights = np.column_stack([1 - (place - left), place - left]).ravel()
    columns = np.column_stack([left, left + 1]).ravel()
    entries = heights, columns, bounds_of(np.full(len(first), 2))
    return sparse.csr_array(entries, shape=(len(first), len(knots)))
