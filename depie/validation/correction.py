"""Recall, and the share of documents in a category once the extraction's errors are allowed for.

The estimate is that of design-based supervised learning (Egami, Hinck, Stewart and Wei 2023): the
mean over all documents of a prediction, plus the judged documents' errors over their chances of
being drawn. The prediction is the judged share among the documents of one side that were, or were
not, found in the category. The weighted errors then sum to zero, which leaves

    share found * P(true | found) + share not found * P(true | not found).

Misses are few in any sample, so normal intervals would be too short. Each of the three shares is
drawn from its Jeffreys distribution instead, with a factor for the clustering of documents, and an
interval is the middle 95% of the results.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import nan

import numpy as np
import pandas as pd
from scipy import special

from depie.core.arrays import Floats, Indices, Mask
from depie.core.validation import WHOLE, Estimate
from depie.validation.design import Share, share
from depie.validation.precision import Z

DRAWS = 10_000


@dataclass(frozen=True, slots=True)
class Counts:
    """Numbers of documents, each as its estimate and then its draws."""

    found: Floats
    hits: Floats  # found, and truly in the category
    true: Floats
    total: int
    n: int  # judged


def found_share(found: Mask, clusterings: Iterable[Indices]) -> Share:
    """Return the share of a side's documents that were found in a category.

    Its effective size allows for the strongest of the clusterings, such as by author, and for few
    clusters (Korn and Graubard 1998).
    """
    value, sizes = float(found.mean()), [float(len(found))]
    for clusters in clusterings:
        totals = np.bincount(pd.factorize(clusters)[0], found - value)
        if (n := len(totals)) > 1 and totals @ totals > 1e-9:
            variance = totals @ totals * n / (n - 1) / len(found) ** 2
            sizes.append(value * (1 - value) / variance * (Z / special.stdtrit(n - 1, 0.975)) ** 2)
    return Share(value, float(min(sizes)), len(found))


def corrected(judged: pd.DataFrame, cells: pd.DataFrame) -> list[Estimate]:
    """Estimate each of `cells`: a `subject` and `side`, with the fields of its `found_share`.

    `judged` has the items' `subject`, `side`, `outcome`, `weight`, and whether they were `found`.
    """
    rng = np.random.default_rng(0)
    with np.errstate(divide="ignore", invalid="ignore"):  # a category may have no true document
        whole = _counts(judged, cells, rng)
        rows = [_row("recall", WHOLE, whole.hits / whole.true, whole.n, "")]
        for subject, own in cells.groupby("subject", sort=False):
            items = judged[judged["subject"] == subject]
            sides = {
                str(side): _counts(items[items["side"] == side], cell, rng)
                for side, cell in own.groupby("side", sort=False)
            }
            rows += _rows(str(subject), sides, _counts(items, own, rng))
    return rows


def _counts(items: pd.DataFrame, cells: pd.DataFrame, rng: np.random.Generator) -> Counts:
    """Return the counts of some cells together.

    They are pooled before drawing: summed draws would count the prior once for each.
    """
    n = cells["n"].to_numpy(float)
    found = Share(
        cells["value"] @ n / n.sum(), n.sum() ** 2 / (n**2 / cells["size"]).sum(), int(n.sum())
    )

    def drawn(of: Share) -> Floats:
        successes, failures = np.nan_to_num([of.value * of.size, (1 - of.value) * of.size])
        return np.append(of.value, rng.beta(successes + 0.5, failures + 0.5, DRAWS))

    def true_among(n_documents: Floats, part: pd.DataFrame) -> Floats:
        true = n_documents * drawn(share(part["outcome"], part["weight"]))
        return np.where(n_documents > 0, true, 0)

    n_found = found.n * drawn(found._replace(size=found.n))
    hits = true_among(n_found, items[items["found"]])
    misses = true_among(found.n - n_found, items[~items["found"]])
    factor = _cluster_factor(found, rng)
    n_found, hits, true = np.minimum(factor * np.array([n_found, hits, hits + misses]), found.n)
    return Counts(n_found, hits, true, found.n, len(items))


def _cluster_factor(found: Share, rng: np.random.Generator) -> Floats:
    """Return draws, around 1, of how much other authors would have changed the share found.

    Whoever writes more of a category has more of it missed too, so the factor applies to both.
    """
    excess = (1 - found.value) * (1 / found.size - 1 / found.n) / (found.value or np.inf)
    return np.append(
        1.0, rng.gamma(1 / excess, excess, DRAWS) if excess > 1e-12 else np.ones(DRAWS)
    )


def _rows(subject: str, sides: dict[str, Counts], whole: Counts) -> Iterator[Estimate]:
    for side, counts in ({WHOLE: whole} | (sides if len(sides) > 1 else {})).items():
        group = f"{subject}: {side}"
        yield _row("recall", group, counts.hits / counts.true, counts.n)
        yield _row("document_precision", group, counts.hits / counts.found, counts.n)
        yield _row("rate", group, counts.found / counts.total, counts.total)
        yield _row("corrected_rate", group, counts.true / counts.total, counts.n)
    if len(sides) == 2:
        (low_name, low), (high_name, high) = sides.items()
        gap = high.hits / high.true - low.hits / low.true
        yield _row("recall_difference", f"{subject}: {high_name} - {low_name}", gap, whole.n)
        group, scale = f"{subject}: {high_name} / {low_name}", low.total / high.total
        yield _row("ratio", group, scale * high.found / low.found, whole.total)
        yield _row("corrected_ratio", group, scale * high.true / low.true, whole.n)


def _row(measure: str, group: str, values: Floats, n: int, by: str = "category") -> Estimate:
    """Return an estimate with the interval of its draws.

    An interval reaches an estimate at the edge, such as a recall of 1, which no draw does.
    """
    value = float(values[0])
    if np.isnan(value):
        return Estimate(measure, group, nan, nan, nan, n, by)
    low, high = np.quantile(values[1:], [0.025, 0.975]).tolist()
    return Estimate(measure, group, value, min(low, value), max(high, value), int(n), by)
