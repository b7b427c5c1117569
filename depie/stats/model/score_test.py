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
from depie.stats.codes import quotient
from depie.stats.model.regression import TINY, reciprocal, squared_errors, with_data
from depie.stats.model.sandwich import Sandwich
from depie.stats.model.units import Band

LEAST_SPREAD = 0.1  # of the covariate among any like units, as a share of its spread among all


class ScoreTest:
    """The part of the test that all covariates share: the terms' uses, the design, the weights."""

    def __init__(self, band: Band) -> None:
        """Fit the null model to the band's uses."""
        self.null, self.crowding = band.null, band.crowding
        self._copies = band.copies
        self.uses = uses = band.uses
        self.total = uses @ np.ones(uses.shape[1])
        self._coefficients = self.null.coefficients(uses)
        # The number of equal uses that would vary as much.
        self._n_uses = quotient(self.total**2, self._squares(np.ones(uses.shape[1])))
        self._cubes = self._third_moments()

    def errors(self, full: Sandwich, share: float | None, discrete: bool) -> tuple[Floats, Floats]:
        """Return the standard error of `uses @ residual` (NaN if there is none), and its df.

        One of many groups, which has this `share` of the exposure, may have too few clusters for
        any effect to be found. A term may then take the larger of its own design effect and that
        of all the clusters, with more df. If `discrete`, the error is that which gives Blaker's p.
        """
        score = self.uses @ full.residual
        variance, third = self._null_moments(full.residual)

        def corrected(inflation: Floats, df: Floats) -> Floats:
            error = np.sqrt(variance * inflation)
            excess = np.maximum(inflation, 1)
            skew = third / variance**1.5 * np.sqrt(excess) * np.sign(score)
            error /= _tail_factor(skew * np.abs(score) / error)
            if discrete:
                error /= _blaker_factor(np.abs(score) / error, df, skew, self._n_uses / excess)
            return error

        inflation, most_df = full.design_effect(self.uses)
        df = np.minimum(full.df, most_df)
        error = corrected(inflation, df)
        if share is not None and (pooled := full.pooled()):
            overall, more = pooled.design_effect(self.uses)[0], np.minimum(pooled.df, most_df)
            wider = corrected(np.maximum(inflation, overall), more)
            luck = _luck(full.n_deciding(), share)
            tail, own = special.stdtr([more, df], -np.abs(score) / [wider, error])
            surer = tail + luck / 2 < own
            error[surer], df[surer] = wider[surer], more[surer]
            raised = surer & (luck > TINY * tail)
            error[raised] = -np.abs(score[raised]) / special.stdtrit(
                more[raised], tail[raised] + luck / 2
            )
        return error, df

    def _third_moments(self) -> sparse.csr_array:
        """Estimate each unit's third central moment by y(y - m)(y - 2m), which is sparse."""
        use, mean = self.uses.data, self.null.fitted_at(self.uses, self._coefficients)
        return with_data(self.uses, use * (use - mean) * (use - 2 * mean)) + self._copies.cubes

    def _squares(self, factor: Floats) -> Floats:
        """Return each term's sum of squared uses, in which a sentence's copies are one event."""
        rates = self.total / self.null.weight.sum()
        copies = self._copies.squares @ factor + rates**2 * (self._copies.exposure @ factor)
        return with_data(self.uses, self.uses.data**2) @ factor + copies

    def _null_moments(self, residual: Floats) -> tuple[Floats, Floats]:
        """Return the score's variance and third moment if like units swapped covariates."""
        null, design = self.null, self.null.design
        factor, third, usual = self._spread(residual)
        factor *= reciprocal(1 - null.leverage)
        own = self._squares(factor)
        factor *= null.weight
        cross = design.project(self.uses, factor)
        variance = squared_errors(own, cross, design.gram(factor * null.weight), self._coefficients)
        return np.where(variance > TINY * self.total * usual, variance, np.nan), third

    def _spread(self, residual: Floats) -> tuple[Floats, Floats, float]:
        """Return the covariate's variance among each unit's likes, each term's third moment, and
        the variance among all units.

        A regression can put the covariate's spread at zero for the very units of a small group,
        or give its skew the wrong sign. So the spread has a floor, and the third moment is the
        spread times a step that some unit really takes.
        """
        null = self.null
        powers = self.crowding * residual**2
        usual = float(np.average(powers, weights=null.weight))
        least = np.maximum(null.leverage * powers, LEAST_SPREAD * usual)
        spread = null.fitted(powers)
        powers *= self.crowding * residual
        step = null.fitted(powers) / np.maximum(spread, least)
        step[spread <= least] = np.average(powers, weights=null.weight) / usual
        step = np.clip(step / self.crowding, residual.min(), residual.max(), out=step)
        spread = np.maximum(spread, least, out=spread) / self.crowding
        return spread, self._cubes @ (spread * step), usual


def _luck(n_clusters: float, share: float) -> float:
    """Return the chance that a term's greatest clusters are just those that make up a group.

    The group's rate then absorbs the bursts, and no residual shows them. This is the least p that
    permuting the clusters could give, so a p that borrows other groups' clusters has it added.
    """
    return float(1 / special.binom(n_clusters / min(share, 1 - share), n_clusters))


def _blaker_factor(t: Floats, df: Floats, skew: Floats, n_uses: Floats) -> Floats:
    """Return the factor for t that leaves one tail of its p, where there is no other as extreme.

    A group that is expected to use a term twice cannot use it significantly less, so doubling its
    upper tail counts a chance that does not exist (Blaker 2000). The uses are taken for a binomial
    count with this skewness towards the side that was found.
    """
    step = np.maximum(skew, 0) * np.sqrt(n_uses)
    elsewhere = (1 + step / np.sqrt(step**2 + 4)) / 2  # the chance of a use on the other side
    tail = special.stdtr(df, -t)
    alone = (skew > 0) & (tail > 1e-300) & (tail < elsewhere**n_uses / 2)
    factor = np.ones(len(t))
    factor[alone] = -special.stdtrit(df[alone], tail[alone] / 2) / t[alone]
    return factor


def _tail_factor(lean: Floats) -> Floats:
    """Return the factor that makes a skewed z normal in its tails; `lean` is z times skewness.

    It is the signed root of the deviance of a Poisson count with that skewness, over z. Three
    users where 0.4 were expected give z = 4.1, but are as likely as a normal 2.6. In the short
    tail the count is near zero and too coarse for the full correction, so it is capped.
    """
    lean = np.maximum(lean, -0.5)
    lean = np.where(np.abs(lean) < 1e-4, 1e-4, lean)
    return np.sqrt(2 * ((1 + lean) * np.log1p(lean) - lean)) / np.abs(lean)
