"""Drawing a stratified sample, and weighting what was judged of it."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from depie.core.arrays import Indices, bounds_of

LEAST = 2  # items from each stratum


class Share(NamedTuple):
    """A weighted proportion."""

    value: float
    size: float  # of the simple random sample that would be as exact
    n: int


def draw_items(strata: Indices, n: int, seed: int) -> pd.DataFrame:
    """Return `n` random rows in a random order: their `position`, `stratum` and its `size`."""
    rng = np.random.default_rng(seed)
    sizes = np.bincount(strata)
    members, starts = np.argsort(strata, kind="stable"), bounds_of(sizes)
    chosen = [
        members[start + rng.choice(size, wanted, replace=False)]
        for start, size, wanted in zip(starts, sizes, allocate(sizes, n), strict=False)
    ]
    position = rng.permutation(np.concatenate(chosen))
    stratum = strata[position]
    return pd.DataFrame({"position": position, "stratum": stratum, "size": sizes[stratum]})


def allocate(sizes: Indices, n: int) -> Indices:
    """Share `n` among strata by the square roots of their sizes, with `LEAST` for each.

    Sharing by size would leave a rare relation with no estimate, and sharing equally would waste
    much of the sample for the overall one.
    """
    taken = np.minimum(sizes, LEAST)
    roots = np.sqrt(sizes)
    for _ in range(min(n, sizes.sum()) - taken.sum()):
        taken[np.argmax(roots * (taken < sizes) / (taken + 0.5))] += 1
    return taken


def n_needed(strata: Indices) -> int:
    """Return the smallest sample that `draw_items` can take from these strata."""
    return int(np.minimum(np.bincount(strata), LEAST).sum())


def weighted(items: pd.DataFrame) -> pd.DataFrame:
    """Return the items that have an `outcome`, each with the `weight` of the rows it stands for.

    An item that was skipped or deleted hands its weight to the others of its stratum.
    """
    judged = items[items["outcome"].notna()]
    return judged.assign(
        weight=judged["size"] / judged.groupby("stratum")["size"].transform("size")
    )


def share(outcome: ArrayLike, weight: ArrayLike) -> Share:
    """Return a weighted mean of outcomes between 0 and 1, with Kish's effective sample size."""
    outcome, weight = np.asarray(outcome, float), np.asarray(weight, float)
    if not len(weight):
        return Share(np.nan, 0.0, 0)
    value = min(float(outcome @ weight / weight.sum()), 1.0)
    return Share(value, float(weight.sum() ** 2 / (weight @ weight)), len(weight))
