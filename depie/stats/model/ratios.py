"""Each side's rate, their ratio, and its interval.

A unit counts for its side by how far its covariate is from what the design predicts. These
overlap weights make the sides alike in activity and the controls, and the difference between the
two rates is then the test's own score, so that they always agree with it.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from depie.core.arrays import Floats, Indices, Mask, owners
from depie.core.comparison import LEVEL
from depie.stats.codes import quotient, sums
from depie.stats.model.regression import with_data
from depie.stats.model.sandwich import Sandwich
from depie.stats.model.units import Band, Units

SLOPES = np.sinh(np.linspace(-3, 3, 61))  # log ratios per standard deviation
LEAST_USE = 0.1  # what a side's uses count for together, however little weight they have
LEAST_DISPERSION = 0.1
SLACK = 0.7  # t and F allow for noise in a dispersion, so only a collapse is stopped
BINS = 200  # of a number's residuals


@dataclass(frozen=True, slots=True)
class Cells:
    """The two sides of each stratum. Cell 2s is the low side of stratum s, and 2s + 1 the high."""

    cell: Indices  # of each unit
    pull: Floats  # the weight in its cell of each of a unit's weighted uses
    exposure: Floats  # of each cell, weighted
    effective: Floats  # the unweighted exposure that would give its rate the same precision
    gap: Floats  # between each stratum's sides: 1 for groups, or in standard deviations

    @classmethod
    def of(
        cls, units: Units, band: Band, residual: Floats, high: Mask | None, n_strata: int
    ) -> "Cells":
        """Split the units by `high`, or for a number by the sign of `residual`."""
        side = residual > 0 if high is None else high
        cell = 2 * units.stratum.astype(np.int32) + side
        pull = np.where(side, residual, -residual)
        size = pull * band.null.weight
        exposure = np.bincount(cell, size, 2 * n_strata).astype(float)
        effective = quotient(
            exposure**2, np.bincount(cell, size * pull * band.weight, 2 * n_strata)
        )
        means = quotient(np.bincount(cell, size * residual, 2 * n_strata), exposure)
        gap = means[1::2] - means[::2] if high is None else np.ones(n_strata)
        return cls(cell, pull, exposure, effective, gap)

    def rates(self, band: Band) -> Floats:
        """Return the uses per mention of each term in each cell."""
        uses, unit = band.uses, band.uses.indices
        shape = uses.shape[0], len(self.exposure)
        term, cell = owners(uses.indptr), self.cell[unit]
        rates = sums(term, cell, shape, uses.data * self.pull[unit]) / self.exposure
        # A unit with no like on the other side has no weight, but its side did use the term.
        least = LEAST_USE * np.minimum(sums(term, cell, shape, band.counts.data), 1)
        return np.maximum(rates, least / self.effective)

    def variance(self, band: Band, full: Sandwich, factors: Floats) -> Floats:
        """Return the variance of the high cells' rates less the low's, each times its factor."""
        uses = band.uses
        scale = (factors / self.exposure)[owners(uses.indptr), self.cell[uses.indices]]
        return full.variance(with_data(uses, uses.data * scale))

    def dispersion(self, band: Band, full: Sandwich, factors: Floats, rates: Floats) -> Floats:
        """Return that variance over what it would be if every use were an independent event."""
        variance = self.variance(band, full, factors)
        independent = np.sum(factors**2 * rates / self.effective, axis=1)
        return quotient(variance, independent)


def at_least_binomial(dispersion: Floats, rates: Floats) -> Floats:
    """Return a dispersion no lower than `SLACK` times that of independent mentions.

    A sandwich falls far below that by chance when a cell has a use or two.
    """
    least = SLACK * np.maximum(1 - rates.max(axis=1), LEAST_DISPERSION)
    return np.where(np.isfinite(dispersion), np.maximum(dispersion, least), 1)


def ratios(
    cells: Cells, band: Band, full: Sandwich, rates: Floats, t: Floats, df: Floats, is_number: bool
) -> dict[str, Floats]:
    """Return the ratio of two cells' rates, and its interval.

    That is Jeffreys' interval for the high side's share of the uses, which has one finite bound
    when a side has none. The counts are first deflated to as many independent uses as would give
    the sandwich variance.
    """
    half_a_use = 0.5 / cells.effective
    critical = special.stdtrit(df, 1 - LEVEL / 2)
    dispersion = cells.dispersion(band, full, 1 / (rates + half_a_use), rates)
    # The sandwich rests on the term's users, whose squares are too skewed for a df each.
    widened = special.stdtrit(np.minimum(df, np.diff(band.uses.indptr) / 2 + 1), 1 - LEVEL / 2)
    dispersion *= (widened / special.ndtri(1 - LEVEL / 2)) ** 2
    dispersion = at_least_binomial(dispersion, rates)
    low, high = (rates * cells.effective / dispersion[:, None] + 0.5).T
    shares = special.betaincinv(high, low, [[LEVEL / 2], [1 - LEVEL / 2]])
    bounds = quotient(shares, 1 - shares) * cells.effective[0] / cells.effective[1]
    if is_number:
        rates = rates + half_a_use * (rates.min(axis=1, keepdims=True) == 0)
    ratio = quotient(rates[:, 1], rates[:, 0])
    found = np.array([ratio, np.minimum(bounds[0], ratio), np.maximum(bounds[1], ratio)])
    found = _agreeing(found, np.abs(t) / critical)
    if is_number:
        found = _per_deviation(found, full.residual, band.null.weight)
    return dict(zip(("ratio", "ratio_low", "ratio_high"), found, strict=True))


def _agreeing(found: Floats, strength: Floats) -> Floats:
    """Make an interval exclude 1 just when the test does, where `strength` is above 1.

    Near the border the two can differ. The bound towards 1 is then drawn from the test.
    """
    ratio, lower, upper = found
    lead = 1 - 2 / (1 + ratio)  # from -1 to 1
    near = np.clip(lead * (1 - quotient(1, strength + 1e-300)), -1, 1)
    bound = quotient(1 + near, 1 - near)
    differs = ((lower > 1) | (upper < 1)) != (strength > 1)
    lower = np.where(differs & (ratio > 1), bound, lower)
    return np.array([ratio, lower, np.where(differs & (ratio < 1), bound, upper)])


def _per_deviation(found: Floats, residual: Floats, weight: Floats) -> Floats:
    """Return the growth per standard deviation that would give these ratios between the sides."""
    place = np.ceil(residual / np.abs(residual).max() * BINS).astype(int) + BINS
    size = np.bincount(place, weight * np.abs(residual))
    middle = np.bincount(place, weight * np.abs(residual) * residual)[size > 0] / size[size > 0]
    tilted = SLOPES[:, None] * middle + np.log(size[size > 0])
    high, low = (special.logsumexp(tilted[:, side], axis=1) for side in (middle > 0, middle < 0))
    with np.errstate(divide="ignore"):
        return np.exp(np.interp(np.log(found), high - low, SLOPES, -np.inf, np.inf))
