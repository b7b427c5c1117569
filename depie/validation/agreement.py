"""How far coders agree, and the verdict of their majority.

Verdicts are a frame of items by coders, with 1 for right, 0 for wrong and NaN for anything else.
"""

from collections.abc import Callable
from itertools import combinations
from math import nan

import numpy as np
import pandas as pd

from depie.core.arrays import Floats
from depie.core.validation import WHOLE, Estimate

# Distinct rows of verdicts (n_rows, n_coders), and how often each occurs in some samples
# (n_samples, n_rows) -> a value for each sample.
Statistic = Callable[[Floats, Floats], Floats]

RESAMPLES = 2_000


def majority(verdicts: pd.DataFrame) -> pd.Series:
    """Return 1 or 0 for each item, a half for a tie, and NaN if no coder decided."""
    return (np.sign(verdicts.mean(axis=1) - 0.5) + 1) / 2


def agreement(verdicts: pd.DataFrame, group: str = WHOLE, by: str = "") -> list[Estimate]:
    """Return the measures of agreement on the items that at least two coders decided."""
    shared = verdicts[verdicts.count(axis=1) > 1].dropna(axis=1, how="all")
    if shared.empty:
        return []
    measures = {"kappa": _kappa, "alpha": _alpha, "agreement": _same}
    rows = [_estimate(name, statistic, shared, group, by) for name, statistic in measures.items()]
    for pair in combinations(shared.columns, 2) if shared.shape[1] > 2 and not by else ():
        if len(both := shared[list(pair)].dropna()):
            rows.append(_estimate("kappa", _kappa, both, " and ".join(pair), "coders"))
    return rows


def _estimate(
    name: str, statistic: Statistic, verdicts: pd.DataFrame, group: str, by: str
) -> Estimate:
    """Return a measure of agreement with its interval.

    The interval is a seeded bootstrap's. One that never varies says nothing, and is left out.
    """
    rows, counts = np.unique(verdicts.fillna(-1).to_numpy(float), axis=0, return_counts=True)
    rows[rows < 0] = nan
    n = len(verdicts)
    resamples = np.random.default_rng(0).multinomial(n, counts / n, RESAMPLES)
    with np.errstate(divide="ignore", invalid="ignore"):  # undefined where all verdicts are alike
        values = statistic(rows, np.vstack([counts, resamples]).astype(float))
    defined = values[np.isfinite(values)]
    varies = len(defined) and np.ptp(defined) > 1e-9
    low, high = np.quantile(defined, [0.025, 0.975]).tolist() if varies else (nan, nan)
    return Estimate(name, group, float(values[0]), low, high, n, by)


def _kappa(rows: Floats, counts: Floats) -> Floats:
    """Return Cohen's kappa.

    For more coders it is Hubert's, which sums each pair's observed and chance disagreement.
    """
    observed = chance = np.zeros(len(counts))
    for first, second in combinations(rows.T, 2):
        both = ~np.isnan(first + second)
        first, second, times = first[both], second[both], counts[:, both]
        n, a, b = times.sum(axis=1), times @ first, times @ second
        observed = observed + times @ (first != second)
        chance = chance + (a * (n - b) + b * (n - a)) / np.maximum(n, 1)
    return 1 - observed / chance


def _alpha(rows: Floats, counts: Floats) -> Floats:
    """Return Krippendorff's alpha for two values, which allows for skipped items."""
    right, wrong = (rows == 1).sum(axis=1), (rows == 0).sum(axis=1)
    observed = counts @ (right * wrong / (right + wrong - 1))
    n_right, n_wrong = counts @ right, counts @ wrong
    return 1 - observed * (n_right + n_wrong - 1) / (n_right * n_wrong)


def _same(rows: Floats, counts: Floats) -> Floats:
    """Return the share of pairs of verdicts on one item that are the same."""
    right, wrong = (rows == 1).sum(axis=1), (rows == 0).sum(axis=1)
    return 1 - counts @ (right * wrong) / (counts @ ((right + wrong) * (right + wrong - 1) / 2))
