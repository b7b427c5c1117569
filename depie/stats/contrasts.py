"""One target's terms, tested against a number, two groups, or each group and the rest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from depie.core.arrays import Indices
from depie.stats.score_test import Floats, WeightedTest
from depie.stats.units import Units, make_units
from depie.stats.usage import damp, merge_columns, paper_t, rates

MIN_CLUSTERS = 3

CONSTANT = "the covariate does not vary among this target's documents"
FEW_CLUSTERS = "too few clusters or authors: the test needs three, and two on each side"
COLLINEAR = "activity and the controls leave no variation in the covariate"
NO_CONTRAST = "no comparable authors differ in both the covariate and their use of the term"
NO_PAPER_T = "no t_paper: every extraction has the same covariate value"


@dataclass(frozen=True, slots=True)
class Population:
    """The documents that mention one target."""

    author: Indices
    value: Floats
    cluster: Indices | None
    controls: list[np.ndarray]

    def take(self, rows: Indices | slice) -> "Population":
        cluster = None if self.cluster is None else self.cluster[rows]
        controls = [control[rows] for control in self.controls]
        return Population(self.author[rows], self.value[rows], cluster, controls)


def measure_terms(
    extractions: sparse.csr_array, population: Population, n_groups: int, middle: float
) -> pd.DataFrame:
    """Return a row for each term and contrast, indexed by the term's row in `extractions`.

    `extractions` counts terms by documents. A value above `middle` is on the high side.
    """
    units = make_units(population.author, population.value, population.cluster, population.controls)
    used = extractions.sign()
    uses = damp(merge_columns(used, units.of_document))
    groups = np.unique(population.value).astype(int) if n_groups > 2 else np.array([-1])

    def contrast(value: Floats, group: int) -> Floats:
        return value if group < 0 else (value == group).astype(float)

    covariates = [contrast(population.value[units.first_document], group) for group in groups]
    tests = _test(uses, units, covariates)
    frames = []
    for group, covariate, columns in zip(groups, covariates, tests, strict=True):
        value = contrast(population.value, group)
        columns["mean"] = uses @ covariate / uses.sum(axis=1)
        columns["t_paper"] = paper_t(extractions, value)
        columns["reason"][np.isnan(columns["t_paper"]) & (columns["reason"] == "")] = NO_PAPER_T
        for name, side in ("low", value <= middle), ("high", value > middle):
            by_author, by_document = rates(used, population.author, side)
            columns |= {f"rate_{name}": by_author, f"doc_rate_{name}": by_document}
        frames.append(pd.DataFrame(columns).assign(group=group))
    return pd.concat(frames)


def _test(
    uses: sparse.csr_array, units: Units, covariates: list[Floats]
) -> list[dict[str, np.ndarray]]:
    """Return `effect`, `error`, `df` and `reason` for each covariate."""
    n_terms = uses.shape[0]
    clusterings = units.clusterings()
    obstacles = [_obstacle(covariate, clusterings) for covariate in covariates]
    results = [
        {name: np.full(n_terms, np.nan) for name in ("effect", "error", "df")}
        | {"reason": np.full(n_terms, obstacle or COLLINEAR, object)}
        for obstacle in obstacles
    ]
    for terms, weight in units.weightings(np.diff(uses.indptr)):
        test = WeightedTest(uses[terms], units.design, weight)
        for covariate, obstacle, columns in zip(covariates, obstacles, results, strict=True):
            if not obstacle and (scores := test.scores(covariate, clusterings)):
                columns["effect"][terms] = scores.effect
                columns["error"][terms] = scores.error
                columns["df"][terms] = scores.df
                columns["reason"][terms] = np.where(np.isnan(scores.error), NO_CONTRAST, "")
    return results


def _obstacle(covariate: Floats, clusterings: list[Indices]) -> str:
    """Return why no term can be tested against this covariate, or ""."""
    if np.ptp(covariate) <= 1e-12 * np.abs(covariate).max():
        return CONSTANT
    ends = [covariate == end for end in (covariate.min(), covariate.max())]
    for clusters in clusterings or [np.arange(len(covariate))]:
        sides = [clusters[end] for end in ends] if np.all(ends[0] | ends[1]) else []
        if clusters.max() + 1 < MIN_CLUSTERS or any(np.ptp(side) == 0 for side in sides):
            return FEW_CLUSTERS
    return ""
