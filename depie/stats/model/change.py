"""The test of whether a term's ratio between the sides is the same in every stratum.

It is the likelihood ratio test for counts with one common ratio, divided by the dispersion that
the sandwich finds in the contrasts between strata (Rao and Scott 1984). So a term that only grows
commoner on both sides has not changed, and authors who write in several strata are allowed for.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from depie.core.arrays import Floats
from depie.core.comparison import LEVEL
from depie.stats.codes import quotient
from depie.stats.model.ratios import Cells, at_least_binomial
from depie.stats.model.sandwich import Sandwich
from depie.stats.model.units import Band

NEWTON_STEPS = 25


@dataclass(frozen=True, slots=True)
class _Fit:
    """One effect fitted to all strata. The arrays are terms by strata, or by cells."""

    misfit: Floats  # each stratum's part of the statistic, signed by the way that it departs
    information: Floats  # about the effect
    slopes: Floats  # of the stratum's effect, in each cell's rate
    variances: Floats  # of each cell's rate, if uses were independent


def measure_change(
    cells: Cells, band: Band, full: Sandwich, rates: Floats, scored: bool
) -> tuple[dict[str, Floats], Floats]:
    """Return the table's columns, and the weight of each stratum in the change that was found."""
    fit = _common_difference(cells, rates) if scored else _common_ratio(cells, rates)
    n_strata, df = len(cells.gap), full.least_df
    informed = np.count_nonzero(fit.information > 0, axis=1)
    share = np.nan_to_num(quotient(fit.information, fit.information.sum(axis=1, keepdims=True)))
    found, expected = np.zeros((2, len(rates)))
    # Of two strata, each one's departure from the whole is the same contrast.
    for stratum in range(n_strata if n_strata > 2 else 1):
        factors = (np.eye(n_strata)[stratum] - share).repeat(2, axis=1) * fit.slopes
        weight = fit.information[:, stratum]
        found += weight * cells.variance(band, full, factors)
        expected += weight * np.sum(factors**2 * fit.variances, axis=1)
    dispersion = np.where(found > 0, quotient(found, expected), np.nan)
    dispersion = dispersion if scored else at_least_binomial(dispersion, rates)
    freedom = np.where(informed > 1, informed - 1, np.nan)
    p = special.fdtrc(freedom, df, np.abs(fit.misfit).sum(axis=1) / freedom / dispersion)
    t = -special.stdtrit(df, np.maximum(p, 1e-300) / 2)
    columns = {"t": t, "df": np.where(np.isnan(p), np.nan, df), "p": p}
    if n_strata > 2:
        departing = np.abs(fit.misfit).argmax(axis=1)
        direction = np.sign(fit.misfit[np.arange(len(rates)), departing])
        weights = (np.eye(n_strata)[departing] - share) * direction[:, None]
        return columns | {"departing": departing.astype(float)}, weights
    direction = np.sign(fit.misfit[:, 1] - fit.misfit[:, 0])
    columns["t"] = t * direction
    columns |= _size(cells, rates, np.abs(t), dispersion, df, scored)
    return columns, np.outer(direction, [-1, 1])


def _common_ratio(cells: Cells, rates: Floats) -> _Fit:
    counts = rates * cells.effective
    low, high = counts[:, ::2], counts[:, 1::2]
    both, gap = low + high, cells.gap
    offset = np.log(cells.effective[1::2] / cells.effective[::2])
    effect = np.zeros((len(rates), 1))
    for _ in range(NEWTON_STEPS):
        share = special.expit(offset + effect * gap)
        information = both * share * (1 - share) * gap**2
        step = quotient((high - both * share) @ gap, information.sum(axis=1))
        effect += np.clip(np.nan_to_num(step), -1, 1)[:, None]
    fitted = np.stack([both * (1 - share), both * share], axis=2).reshape(counts.shape)
    deviance = 2 * special.kl_div(counts, fitted).reshape(-1, len(gap), 2).sum(axis=2)
    two_sided = (low.sum(axis=1) > 0) & (high.sum(axis=1) > 0)
    slopes = np.where(fitted > 0, quotient(cells.effective / gap.repeat(2), fitted), 0)
    misfit = deviance * np.sign(high - both * share)
    return _Fit(misfit, information * two_sided[:, None], slopes, rates / cells.effective)


def _common_difference(cells: Cells, means: Floats) -> _Fit:
    effects = (means[:, 1::2] - means[:, ::2]) / cells.gap
    information = cells.gap**2 / (1 / cells.effective).reshape(-1, 2).sum(axis=1)
    departure = effects - np.average(effects, axis=1, weights=information)[:, None]
    each = np.ones((len(means), 1))
    misfit = information * departure * np.abs(departure)
    return _Fit(misfit, each * information, each / cells.gap.repeat(2), each / cells.effective)


def _size(
    cells: Cells, rates: Floats, t: Floats, dispersion: Floats, df: float, scored: bool
) -> dict[str, Floats]:
    """Return the second stratum's effect less the first's, with an interval."""
    signs = np.array([1, -1, -1, 1]) / cells.gap.repeat(2)
    critical = special.stdtrit(df, 1 - LEVEL / 2)
    if scored:
        effect = rates @ signs
        margin = critical * np.sqrt(dispersion * (signs**2 / cells.effective).sum())
        return {"effect": effect, "ci_low": effect - margin, "ci_high": effect + margin}
    # Half a use in every cell keeps the ratio finite when one cell has none.
    counts = rates * cells.effective
    counts += 0.5 * dispersion[:, None] * (counts.min(axis=1, keepdims=True) == 0)
    effect = np.log(counts / cells.effective) @ signs
    margin = critical * np.sqrt(dispersion * ((1 / counts) @ signs**2))
    differs = (np.abs(effect) > margin) != (t > critical)
    margin = np.where(differs, np.abs(effect) * quotient(critical, t), margin)
    with np.errstate(over="ignore"):
        found = np.exp([effect, effect - margin, effect + margin]) * (0 * t + 1)
    return dict(zip(("ratio", "ratio_low", "ratio_high"), found, strict=True))
