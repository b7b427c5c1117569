"""Documents -> the units of the test, with their design, clusters and weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from depie.core.arrays import Indices
from depie.stats.score_test import Floats

UNITS_PER_KNOT = 20
ACTIVITY_KNOTS = np.log(np.unique(np.round(1.5 ** np.arange(1, 40))))
# How much a term's rate is taken to vary, as a squared coefficient of variation. These set the
# weights only: the test is valid whatever the true figures are, and most powerful near these.
CLUSTER_HABIT = 0.25
AUTHOR_HABIT = 0.5


@dataclass(frozen=True, slots=True)
class Units:
    """An author is one unit, or one for each covariate value, cluster and control they have."""

    of_document: Indices
    first_document: Indices
    author: Indices  # dense codes
    cluster: Indices | None  # dense codes; None where no two authors share one
    design: sparse.csr_array  # activity and controls; spans the constant

    @property
    def split(self) -> bool:
        return bool(self.author.max() + 1 < len(self.author))

    def clusterings(self) -> list[Indices]:
        """Return the groupings within which errors may be correlated; neither holds the other."""
        if self.cluster is None:
            return [self.author] if self.split else []
        nested = combine([self.author, self.cluster]).max() == self.author.max()
        return [self.cluster] if nested else [self.cluster, self.author]

    def weightings(self, n_users: Indices) -> Iterator[tuple[Indices, Floats]]:
        """Yield sets of terms of like frequency, each with the weight of every unit.

        A cluster's tenth user of a term says less than its first. Weights that allow for this
        keep one large county, or one author's thousand dates, from being the whole result.
        """
        if not self.split and self.cluster is None:
            yield np.arange(len(n_users)), np.ones(len(self.author))
            return
        crowd = AUTHOR_HABIT * _companions(self.author)
        if self.cluster is not None:
            crowd += CLUSTER_HABIT * _companions(self.cluster)
        band = np.round(np.log(n_users / len(self.author)) / np.log(4))
        for level in np.unique(band):
            yield np.flatnonzero(band == level), 1 / (1 + crowd * min(4.0**level, 0.25))


def make_units(
    author: Indices, value: Floats, cluster: Indices | None, controls: Sequence[np.ndarray]
) -> Units:
    """Group documents into units. A control holds floats for a number, or codes for names."""
    of_document = combine([author, value, *controls, *([] if cluster is None else [cluster])])
    first = first_rows(of_document)
    authors = combine([author[first]])
    n_docs = np.bincount(of_document)
    blocks = [_activity(n_docs)]
    if authors.max() + 1 < len(first):
        blocks.append(_activity(np.bincount(authors, n_docs)[authors]))
    blocks += [_control(control[first]) for control in controls]
    clusters = None if cluster is None else combine([cluster[first]])
    if clusters is not None and combine([authors, clusters]).max() == clusters.max():
        clusters = None
    return Units(of_document, first, authors, clusters, sparse.hstack(blocks, "csr"))


def combine(columns: Sequence[np.ndarray]) -> Indices:
    """Return one code for each distinct row of `columns`, numbered in order of appearance."""
    codes = pd.factorize(columns[0])[0]
    for column in columns[1:]:
        more, values = pd.factorize(column)
        codes = pd.factorize(codes * len(values) + more)[0]
    return codes


def first_rows(codes: Indices) -> Indices:
    """Return the first row that holds each of the dense `codes`."""
    first = np.empty(codes.max(initial=-1) + 1, np.int64)
    first[codes[::-1]] = np.arange(len(codes))[::-1]
    return first


def _companions(codes: Indices) -> Floats:
    return np.bincount(codes).astype(float)[codes] - 1


def _activity(n_docs: np.ndarray) -> sparse.csr_array:
    return _spline(np.log(n_docs), ACTIVITY_KNOTS)


def _control(values: np.ndarray) -> sparse.csr_array:
    if values.dtype.kind == "f":
        return _spline(values, np.quantile(values, [0.1, 0.3, 0.5, 0.7, 0.9]))
    return sparse.csr_array((np.ones(len(values)), (np.arange(len(values)), combine([values]))))


def _spline(values: Floats, candidates: Floats) -> sparse.csr_array:
    """Return a piecewise linear basis, bending at each candidate with enough units either side."""
    ordered = np.sort(values)
    knots, passed = [ordered[0]], 0
    for knot, below in zip(candidates, ordered.searchsorted(candidates, "right"), strict=True):
        if knot > knots[-1] and min(below - passed, len(values) - below) >= UNITS_PER_KNOT:
            knots.append(knot)
            passed = below
    knots.append(ordered[-1])
    if knots[0] == knots[-1]:
        return sparse.csr_array(np.ones((len(values), 1)))
    place = np.interp(values, knots, np.arange(len(knots)))
    left = np.minimum(place.astype(np.int64), len(knots) - 2)
    heights = np.column_stack([1 - (place - left), place - left]).ravel()
    columns = np.column_stack([left, left + 1]).ravel()
    basis = sparse.csr_array((heights, columns, np.arange(0, len(heights) + 1, 2)))
    basis.eliminate_zeros()
    return basis
