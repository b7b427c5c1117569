"""The variance of each term's score, from its residuals: by unit, and by cluster.

Each square is divided by the share of its variance that fitting leaves, which makes the sum
unbiased for independent errors however few or unequal the clusters are. The degrees of freedom
are those of Bell and McCaffrey (2002).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from depie.core.arrays import Floats, Indices, owners
from depie.stats.codes import shared, span, sums
from depie.stats.model.regression import (
    TINY,
    Regression,
    gram,
    quadratic,
    reciprocal,
    squared_errors,
    with_data,
)

POOLING = 6  # clusters for each degree of freedom, from which they are also pooled


@dataclass(frozen=True, slots=True)
class Clustering:
    """One term of the sum for clustering in several ways (Cameron, Gelbach and Miller 2011)."""

    codes: Indices | None  # each unit's cluster; None if every unit is alone in its own
    ways: int  # how many of the groupings it is the intersection of
    mixed: Indices | None = None  # the period in which a unit's covariate is first averaged


class Sandwich:
    """The regression on the design and the covariate, which has a slope in each stratum."""

    def __init__(
        self,
        null: Regression,
        residual: Floats,
        stratum: Indices,
        clusterings: Sequence[Clustering],
        lever: Floats | None = None,
    ) -> None:
        """Fit the covariate. A unit's error counts `lever` times, by default its residual."""
        self.null, self.residual, self.stratum = null, residual, stratum
        self.lever = residual if lever is None else lever
        self._clusterings = [own for own in clusterings if own.mixed is None]
        self._news = self._between([own for own in clusterings if own.mixed is not None])
        self.slope_inverse = 1 / np.bincount(stratum, null.weight * residual**2)
        self.inverse = np.diag(np.append(np.zeros(len(null.inverse)), self.slope_inverse))
        self.inverse[: len(null.inverse), : len(null.inverse)] = null.inverse
        self._parts = [
            (
                clustering.ways,
                None if clustering.codes is None else _Clusters(self, clustering.codes),
            )
            for clustering in self._clusterings
        ]

        self._dfs = [part.df() if ways == 1 and part else np.inf for ways, part in self._parts]
        # Those of the grouping that has fewest, mixed periods apart.
        self.df: float = min([*self._dfs, len(residual) - null.rank - len(self.slope_inverse)])

    @property
    def least_df(self) -> float:
        """The degrees of freedom that hold even if mixed periods decide the variance."""
        return min(self.df, self._news.df if self._news else np.inf)

    def _between(self, mixed: Sequence[Clustering]) -> "Sandwich | None":
        """Return a sandwich for the part of the covariate that lies between mixed periods.

        A story that all sides tell tilts a term to the side that wrote more in its week. Clustering
        the whole covariate would also discount a story that only one side chose to tell.
        """
        if not mixed or mixed[0].mixed is None:
            return None
        weight, period = self.null.weight, mixed[0].mixed
        cell = period + span(period) * self.stratum.astype(np.int32)
        lever = shared(cell, weight * self.residual) / shared(cell, weight)
        plain = [replace(own, mixed=None) for own in mixed]
        return Sandwich(self.null, self.residual, self.stratum, plain, lever)

    def pooled(self) -> "Sandwich | None":
        """Return a sandwich in which all clusters count alike, if a few decide this one.

        A month has four weeks, but every week shows how much a term varies from week to week.
        """
        if self.df not in self._dfs:
            return None
        fewest, *others = np.argsort(self._dfs).tolist()
        clustering = self._clusterings[fewest]
        if clustering.codes is None or span(clustering.codes) < POOLING * self.df:
            return None
        lever = np.ones(len(self.residual))
        pooled = Sandwich(self.null, self.residual, self.stratum, [clustering], lever)
        pooled.df = min([pooled.df / 2, *(self._dfs[other] for other in others)])
        return pooled

    def n_deciding(self) -> float:
        """Return how many equal clusters would carry the slope, in the grouping that has fewest."""
        return min(part.n_effective() for ways, part in self._parts if ways == 1 and part)

    def variance(self, outcomes: sparse.csr_array) -> Floats:
        """Return the variance of `outcomes @ residual`, allowing for the clusters."""
        return self._clustered(outcomes, self._coefficients(outcomes))[0]

    def design_effect(self, outcomes: sparse.csr_array) -> tuple[Floats, Floats]:
        """Return the factor by which clustering multiplies that variance, and the most df that
        mixed periods allow it: the fewer, the more of it they decide."""
        if not (self._parts or self._news):
            return np.ones(outcomes.shape[0]), np.full(outcomes.shape[0], np.inf)
        coefficients = self._coefficients(outcomes)
        plain = self._by_unit(outcomes, coefficients)
        clustered, most_df = self._clustered(outcomes, coefficients, plain)
        # A perfect fit leaves no residuals from which to measure dependence.
        measured = (plain > 0) & (clustered > 0)
        return np.divide(clustered, plain, out=np.ones_like(plain), where=measured), most_df

    def _clustered(
        self, outcomes: sparse.csr_array, coefficients: Floats, plain: Floats | None = None
    ) -> tuple[Floats, Floats]:
        total = np.maximum(*self._sums(outcomes, coefficients, plain))  # it can fall below zero
        if self._news is None:
            return total, np.full(len(total), np.inf)
        added, between = self._news._sums(outcomes, coefficients)
        total += np.maximum(added, 0)
        share = np.divide(between, total, out=np.ones_like(total), where=total > between)
        return total, self._news.df / np.maximum(share, TINY) ** 2

    def _sums(
        self, outcomes: sparse.csr_array, coefficients: Floats, plain: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """Return the sum over the clusterings, and the least variance by a single grouping."""
        total, least = np.zeros(outcomes.shape[0]), np.full(outcomes.shape[0], np.inf)
        for ways, part in self._parts or [(1, None)]:
            if part is None and plain is None:
                plain = self._by_unit(outcomes, coefficients)
            variance = part.variance(outcomes, coefficients) if part else plain
            assert variance is not None
            total += variance if ways % 2 else -variance
            least = np.minimum(least, variance) if ways == 1 else least
        return total, least

    def _coefficients(self, outcomes: sparse.csr_array) -> Floats:
        slopes = self._by_stratum(outcomes, self.residual) * self.slope_inverse
        return np.hstack([self.null.coefficients(outcomes), slopes])

    def _by_stratum(self, outcomes: sparse.csr_array, factor: Floats) -> Floats:
        if len(self.slope_inverse) == 1:
            return (outcomes @ factor)[:, None]
        unit, shape = outcomes.indices, (outcomes.shape[0], len(self.slope_inverse))
        return sums(
            owners(outcomes.indptr), self.stratum[unit], shape, outcomes.data * factor[unit]
        )

    @cached_property
    def _unit_parts(self) -> tuple[Floats, Floats]:
        """Return each unit's factor for its squared error, and the regressors' products."""
        design, weight = self.null.design, self.null.weight
        left = 1 - self.null.leverage - weight * self.residual**2 * self.slope_inverse[self.stratum]
        factor = self.lever**2 * reciprocal(left)
        squared = factor * weight**2
        shape = len(self.slope_inverse), design.rows.shape[0]
        mixed = sums(self.stratum, design.profile, shape, squared * self.residual) @ design.rows
        slopes = np.diag(np.bincount(self.stratum, squared * self.residual**2))
        return factor, np.block([[design.gram(squared), mixed.T], [mixed, slopes]])

    def _by_unit(self, outcomes: sparse.csr_array, coefficients: Floats) -> Floats:
        factor, products = self._unit_parts
        weighted = factor * self.null.weight
        cross = [
            self.null.design.project(outcomes, weighted),
            self._by_stratum(outcomes, weighted * self.residual),
        ]
        own = with_data(outcomes, outcomes.data**2) @ factor
        return squared_errors(own, np.hstack(cross), products, coefficients)


class _Clusters:
    """The regressors' totals in the clusters of one grouping."""

    def __init__(self, full: Sandwich, codes: Indices) -> None:
        self._add = _spread(full.lever, codes, span(codes))
        design, weight = full.null.design, full.null.weight
        gather = self._add.T.tocsr()
        by_profile = gather @ _spread(weight, design.profile, design.rows.shape[0])
        by_stratum = gather @ _spread(weight * full.residual, full.stratum, len(full.slope_inverse))
        self._totals = sparse.csr_array(
            sparse.hstack([by_profile @ design.rows, by_stratum], "csr")
        )
        self._inverse = full.inverse
        self._size = np.bincount(codes, weight * full.lever**2)
        self._fitted = quadratic(self._totals, full.inverse)
        self._scale = reciprocal(1 - self._fitted / np.maximum(self._size, np.finfo(float).tiny))
        self._products = gram(self._totals, self._scale)

    def n_effective(self) -> float:
        return float(self._size.sum() ** 2 / (self._size @ self._size))

    def df(self) -> float:
        size, fitted, scale = self._size, self._fitted, self._scale
        overlap = self._inverse @ self._products
        spread = np.sum(scale**2 * size * (size - 2 * fitted)) + np.sum(overlap * overlap.T)
        return max(float(np.sum(scale * (size - fitted)) ** 2 / spread), 1.0) if spread > 0 else 1.0

    def variance(self, outcomes: sparse.csr_array, coefficients: Floats) -> Floats:
        scores = outcomes @ self._add
        own = with_data(scores, scores.data**2) @ self._scale
        scores.data *= self._scale[scores.indices]
        cross = (scores @ self._totals).toarray()
        return squared_errors(own, cross, self._products, coefficients)


def _spread(values: Floats, columns: Indices, n_columns: int) -> sparse.csr_array:
    """Return an array with a row for each unit, which holds its value in its column."""
    bounds = np.arange(len(values) + 1, dtype=np.int32)
    return sparse.csr_array(
        (values, columns.astype(np.int32, copy=False), bounds), shape=(len(values), n_columns)
    )
