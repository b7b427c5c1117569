"""The test: do a term's users differ in the covariate from authors who are otherwise like them?

For each term, the units' use is regressed on the covariate and the design. The slope's
variance is the product of two parts:

- its variance with independent units *under the null*, which stays right for a rare term or one
  that a single side uses, where a sandwich estimate collapses;
- the design effect: the clustered sandwich variance over the unclustered one, each corrected for
  leverage, with the degrees of freedom of Bell and McCaffrey (2002).

Every term shares the design, so no terms-by-units array is ever dense.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from depie.core.arrays import Indices, owners

Floats = NDArray[np.float64]

TINY = 1e-9  # a sum of squares below this share of its parts is rounding error
CHUNK_CELLS = 500_000


@dataclass(frozen=True, slots=True)
class Scores:
    """One value per term; NaN where the term cannot be tested."""

    effect: Floats  # users' mean covariate, less what the design predicts for them
    error: Floats  # its standard error
    df: Floats


class Regression:
    """Least squares on a sparse design that may have redundant columns."""

    def __init__(self, design: sparse.csr_array) -> None:
        self.design = design
        gram = (design.T @ design).toarray()
        scale = 1 / np.sqrt(np.maximum(gram.diagonal(), np.finfo(float).tiny))
        values, vectors = np.linalg.eigh(gram * scale * scale[:, None])
        kept = values > TINY * values[-1]
        root = vectors[:, kept] / np.sqrt(values[kept]) * scale[:, None]
        self.inverse = root @ root.T
        self.rank = int(kept.sum())

    def fitted(self, outcome: Floats) -> Floats:
        return self.design @ (self.inverse @ (self.design.T @ outcome))

    def coefficients(self, outcomes: sparse.csr_array) -> Floats:
        return (outcomes @ self.design).toarray() @ self.inverse

    def leverage(self, rows: sparse.csr_array) -> Floats:
        step = max(1, CHUNK_CELLS // rows.shape[1])
        chunks = (rows[start : start + step] for start in range(0, rows.shape[0], step))
        return np.concatenate([_row_products(chunk, chunk @ self.inverse) for chunk in chunks])


class WeightedTest:
    """The part of the test that all covariates share: terms' use, the design and the weights.

    Rows are scaled by the root of their weight, so that the algebra is ordinary least squares.
    """

    def __init__(self, uses: sparse.csr_array, design: sparse.csr_array, weight: Floats) -> None:
        self.root = np.sqrt(weight)
        self.uses = uses @ _diagonal(self.root)  # (n_terms, n_units)
        self.uses.sort_indices()  # or scipy sorts them later, under `cubes`, which shares them
        self.null = Regression(_diagonal(self.root) @ design)
        self.coefficients = self.null.coefficients(self.uses)
        self.free = 1 - self.null.leverage(self.null.design)
        self.total = self.uses @ self.root
        self.cubes = self._cubes()

    def scores(self, covariate: Floats, clusterings: Sequence[Indices]) -> Scores | None:
        """Test every term. Return None when the design leaves nothing of the covariate."""
        centred = self.root * (covariate - covariate.mean())
        residual = centred - self.null.fitted(centred)
        df = len(residual) - self.null.rank - 1.0
        if df < 1 or residual @ residual <= TINY * (centred @ centred):
            return None
        score = self.uses @ residual
        variance, third = self._null_moments(residual)
        inflation = np.ones_like(score)
        if clusterings:
            inflation, df = _design_effect(self.uses, self.null, residual, clusterings)
        error = np.sqrt(variance * inflation)
        skew = third / variance**1.5 * np.sqrt(np.maximum(inflation, 1))
        error /= _tail_factor(skew * score / error)
        return Scores(score / self.total, error / self.total, np.where(error > 0, df, np.nan))

    def _cubes(self) -> sparse.csr_array:
        """Estimate each unit's third central moment by y(y - m)(y - 2m), which is sparse."""
        use, unit, bounds = self.uses.data, self.uses.indices, self.uses.indptr
        rows = self.null.design[unit]
        parts = rows.data * self.coefficients[owners(bounds)[owners(rows.indptr)], rows.indices]
        mean = np.add.reduceat(parts, rows.indptr[:-1])
        cubes = use * (use - mean) * (use - 2 * mean)
        return sparse.csr_array((cubes, unit, bounds), shape=self.uses.shape)

    def _null_moments(self, residual: Floats) -> tuple[Floats, Floats]:
        """Return the score's variance and third moment if like units swapped covariates."""
        spread = np.maximum(self._smooth(residual**2), 0) * _reciprocal(self.free)
        variance = _squared_errors(self.uses, self.null.design, self.coefficients, spread)
        floor = TINY * self.total * np.mean(residual**2)
        third = self.cubes @ (self._smooth(residual**3 * self.root) / self.root)
        return np.where(variance > floor, variance, np.nan), third

    def _smooth(self, values: Floats) -> Floats:
        return self.null.fitted(values * self.root) / self.root


def _design_effect(
    uses: sparse.csr_array, null: Regression, residual: Floats, clusterings: Sequence[Indices]
) -> tuple[Floats, float]:
    """Return the factor by which clustering multiplies each term's variance, and the df."""
    full = Regression(sparse.hstack([null.design, sparse.csr_array(residual[:, None])], "csr"))
    coefficients = full.coefficients(uses)

    def sandwich(clusters: Indices) -> tuple[Floats, float]:
        return clustered_variance(uses, full, coefficients, residual, clusters)

    plain = sandwich(np.arange(len(residual)))[0]
    variances, dfs = zip(*map(sandwich, clusterings), strict=True)
    clustered = variances[0]
    if len(clusterings) == 2:
        # Two-way clustering (Cameron, Gelbach and Miller 2011), whose sum can fall below zero.
        first, second = clusterings
        both = np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]
        clustered = np.maximum(sum(variances) - sandwich(both)[0], np.minimum(*variances))
    # A perfect fit leaves no residuals from which to measure dependence.
    measured = (plain > 0) & (clustered > 0)
    return np.divide(clustered, plain, out=np.ones_like(plain), where=measured), min(dfs)


def clustered_variance(
    uses: sparse.csr_array,
    full: Regression,
    coefficients: Floats,
    residual: Floats,
    clusters: Indices,
) -> tuple[Floats, float]:
    """Return the sandwich variance of each term's score, and its Satterthwaite df.

    Each cluster's square is divided by the share of its variance that fitting leaves, which makes
    the sum unbiased for independent errors however few or unequal the clusters are.
    """
    add = sparse.csr_array((residual, (clusters, np.arange(len(clusters)))))
    totals = add @ full.design
    size = np.bincount(clusters, residual**2)
    fitted = full.leverage(totals)
    scale = _reciprocal(1 - fitted / np.maximum(size, np.finfo(float).tiny))
    overlap = full.inverse @ (totals.T @ _diagonal(scale) @ totals).toarray()
    spread = np.sum(scale**2 * size * (size - 2 * fitted)) + np.sum(overlap * overlap.T)
    df = np.sum(scale * (size - fitted)) ** 2 / spread if spread > 0 else 1.0
    return _squared_errors(uses @ add.T, totals, coefficients, scale), max(float(df), 1.0)


def _squared_errors(
    outcomes: sparse.csr_array, design: sparse.csr_array, coefficients: Floats, weight: Floats
) -> Floats:
    """Return `(outcomes - coefficients @ design.T) ** 2 @ weight`, without the dense middle."""
    weighted = _diagonal(weight) @ design
    own = outcomes.power(2) @ weight
    linear = coefficients @ (design.T @ weighted).toarray() - 2 * (outcomes @ weighted).toarray()
    total = own + np.einsum("ij,ij->i", linear, coefficients)
    return np.where(total > TINY * own, total, 0)


def _row_products(left: sparse.csr_array, right: Floats) -> Floats:
    row = owners(left.indptr)
    return np.bincount(row, left.data * right[row, left.indices], len(right)).astype(float)


def _tail_factor(lean: Floats) -> Floats:
    """Return the factor that makes a skewed z normal in its tails; `lean` is z times skewness.

    It is the signed root of the deviance of a Poisson count with that skewness, over z. Three
    users where 0.4 were expected give z = 4.1, but are as likely as a normal 2.6. In the short
    tail the count is near zero and too coarse for the full correction, so it is capped.
    """
    lean = np.maximum(lean, -0.5)
    lean = np.where(np.abs(lean) < 1e-4, 1e-4, lean)
    return np.sqrt(2 * ((1 + lean) * np.log1p(lean) - lean)) / np.abs(lean)


def _reciprocal(share: Floats) -> Floats:
    """Return 1 / share, and 0 for a row that the design fits exactly."""
    return np.divide(1, share, out=np.zeros_like(share), where=share > 1e-6)


def _diagonal(values: Floats) -> sparse.csr_array:
    return sparse.diags_array(values, format="csr")
