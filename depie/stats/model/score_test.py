"""The test: does a term's rate differ with the covariate, among units that are otherwise alike?

For each term, the units' uses per mention are regressed on the covariate and the design. The
slope's variance is the product of two parts:

- its variance with independent units *under the null*, which stays right for a rare term or one
  that a single side uses, where a sandwich estimate collapses;
- the design effect: the clustered sandwich variance over the unclustered one.

Every term shares the design, so no terms-by-units array is ever dense.
"""

import numpy as np
from scipy import sparse, special

from depie.core.arrays import Floats
from depie.stats.model.regression import TINY, Regression, reciprocal, squared_errors, with_data
from depie.stats.model.sandwich import Sandwich

LEAST_SPREAD = 0.1  # of the covariate among any like units, as a share of its spread among all


class ScoreTest:
    """The part of the test that all covariates share: the terms' uses, the design, the weights."""

    def __init__(self, uses: sparse.csr_array, null: Regression, crowding: Floats) -> None:
        """Fit the null model to `uses`, terms by units. `crowding` is a weight's clusters' part."""
        self.null, self.crowding = null, crowding
        self.uses = uses
        self.total = uses @ np.ones(uses.shape[1])
        self._coefficients = null.coefficients(uses)
        self._cubes = self._third_moments()

    def errors(self, full: Sandwich, may_pool: bool) -> tuple[Floats, Floats]:
        """Return the standard error of `uses @ residual` (NaN if there is none), and its df.

        A group with a handful of the clusters has too few df for any effect to be found. If
        `may_pool`, a term may instead take the larger of its own design effect and that of all
        the clusters, with more df.
        """
        score = self.uses @ full.residual
        variance, third = self._null_moments(full.residual)

        def corrected(inflation: Floats) -> Floats:
            error = np.sqrt(variance * inflation)
            skew = third / variance**1.5 * np.sqrt(np.maximum(inflation, 1))
            return error / _tail_factor(skew * score / error)

        inflation = full.design_effect(self.uses)
        error, df = corrected(inflation), np.full(len(score), full.df, float)
        if may_pool and (pooled := full.pooled()):
            wider = corrected(np.maximum(inflation, pooled.design_effect(self.uses)))
            tails = special.stdtr([[pooled.df], [full.df]], -np.abs(score) / [wider, error])
            surer = tails[0] < tails[1]
            error[surer], df[surer] = wider[surer], pooled.df
        return error, df

    def _third_moments(self) -> sparse.csr_array:
        """Estimate each unit's third central moment by y(y - m)(y - 2m), which is sparse."""
        use, mean = self.uses.data, self.null.fitted_at(self.uses, self._coefficients)
        return with_data(self.uses, use * (use - mean) * (use - 2 * mean))

    def _null_moments(self, residual: Floats) -> tuple[Floats, Floats]:
        """Return the score's variance and third moment if like units swapped covariates.

        A regression can put the covariate's spread at zero for the very units of a small group,
        or give its skew the wrong sign. So the spread has a floor, and the third moment is the
        spread times a step that some unit really takes.
        """
        null, design = self.null, self.null.design
        squares = self.crowding * residual**2
        usual = np.average(squares, weights=null.weight)
        least = np.maximum(null.leverage * squares, LEAST_SPREAD * usual)
        smooth = null.fitted(squares)
        cubes = self.crowding * squares * residual
        overall = np.average(cubes, weights=null.weight) / usual
        step = np.divide(
            null.fitted(cubes), smooth, np.full_like(smooth, overall), where=smooth > least
        )
        spread = np.maximum(smooth, least) / self.crowding
        step = np.clip(step / self.crowding, residual.min(), residual.max())

        factor = spread * reciprocal(1 - null.leverage)
        cross = design.project(self.uses, factor * null.weight)
        products = design.gram(factor * null.weight**2)
        variance = squared_errors(
            with_data(self.uses, self.uses.data**2) @ factor, cross, products, self._coefficients
        )
        floor = TINY * self.total * usual
        return np.where(variance > floor, variance, np.nan), self._cubes @ (spread * step)


def _tail_factor(lean: Floats) -> Floats:
    """Return the factor that makes a skewed z normal in its tails; `lean` is z times skewness.

    It is the signed root of the deviance of a Poisson count with that skewness, over z. Three
    users where 0.4 were expected give z = 4.1, but are as likely as a normal 2.6. In the short
    tail the count is near zero and too coarse for the full correction, so it is capped.
    """
    lean = np.maximum(lean, -0.5)
    lean = np.where(np.abs(lean) < 1e-4, 1e-4, lean)
    return np.sqrt(2 * ((1 + lean) * np.log1p(lean) - lean)) / np.abs(lean)
