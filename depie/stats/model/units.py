"""Documents -> the units of the test, with their design, clusters and weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import sparse

from depie.core.arrays import Floats, Indices, Mask, owners
from depie.stats.codes import combine, first_rows, nested, shared, span, tally
from depie.stats.model.regression import Regression, Regressors, with_data
from depie.stats.model.sandwich import Clustering

# How much a term's rate is taken to vary, as a squared coefficient of variation. These set the
# weights only: the test is valid whatever the true figures are, and most powerful near these.
CLUSTER_HABIT = 0.25
AUTHOR_HABIT = 0.5
BAND = 4.0  # terms share their weights with those whose rate is within this factor
# Beyond either of these, bands are twice as wide, since each takes a pass for each group.
MANY_UNITS = 100_000
MANY_GROUPS = 5
NEARLY_ALONE = 0.8  # intersections for each unit, beyond which they are taken for the units
SCORE_RATE = 0.25  # the rate by which scores are weighted
USUAL_USERS = 0.9
MOST_USE = 3.0  # a unit's weighted use, as a multiple of the `USUAL_USERS` quantile of users'
LEAST_LEFT = 0.05  # the share of the covariate's variance that the curves in activity must leave


@dataclass(frozen=True, slots=True)
class Population:
    """The places where some terms could be used: documents, or their mentions of one form."""

    exposure: np.ndarray  # how many chances each place gives: above 0
    value: Floats
    author: Indices
    clusters: list[Indices]  # groupings besides the author
    periods: list[Indices]  # groupings that count in the variance, but change no weight
    mixed: bool  # they count only for the part of the covariate that lies between them
    controls: list[np.ndarray]
    stratum: Indices  # 0 unless the strata are to be set against each other
    form: Indices  # 0 unless the forms of mention are compared apart
    share: np.ndarray | None  # the factor of `exposure` that is below 1 for a pasted copy
    # For the checks; None where one does not apply.
    week: Indices | None = None
    target: Indices | None = None
    named: np.ndarray | None = None  # the exposure that is by name
    said: np.ndarray | None = None  # the extractions of all terms


@dataclass(frozen=True, slots=True)
class Uses:
    """The uses of some terms in a population."""

    term: Indices
    place: Indices
    amount: np.ndarray | None = None  # what each counts for, if not 1
    share: np.ndarray | None = None  # the factor of `amount` that is below 1 for a pasted copy
    # For the checks; None where one does not apply.
    wording: Indices | None = None
    by_name: Mask | None = None
    word: Indices | None = None  # of a category or a score


@dataclass(frozen=True, slots=True)
class Copies:
    """What the units' moments lack, since a sentence's copies come together as one whole use."""

    squares: sparse.csr_array  # terms by units
    cubes: sparse.csr_array
    exposure: sparse.csr_array  # one row: the squares of the exposure

    def weighted(self, terms: Indices, weight: Floats) -> "Copies":
        parts = (self.squares[terms], 2), (self.cubes[terms], 3), (self.exposure, 2)
        return Copies(*(with_data(own, own.data * weight[own.indices] ** n) for own, n in parts))


@dataclass(frozen=True, slots=True)
class Band:
    """Terms of like frequency, weighted."""

    terms: Indices
    uses: sparse.csr_array  # these terms by units: counts, times the weight, and capped
    counts: sparse.csr_array  # the same entries as they were counted
    copies: Copies
    weight: Floats  # of a unit's use, and of each of its mentions
    crowding: Floats  # the clusters' part of `weight`
    null: Regression


class Units:
    """An author is one unit, or one for each covariate value, cluster and control they have."""

    def __init__(self, places: Population, n_groups: int) -> None:
        keys = [places.stratum, places.form, places.author, *places.clusters]
        kin = combine([*keys, places.value, *places.controls])  # a unit before periods cut it
        self.of_place = combine([kin, *places.periods]) if places.periods else kin
        first = first_rows(self.of_place)
        self.exposure = np.bincount(self.of_place, places.exposure).astype(float)
        self._places = places
        self.value, self.stratum = places.value[first], places.stratum[first]
        self.author = combine([places.author[first]])
        self.block = combine([self.stratum, places.form[first]])
        clusters = [combine([cluster[first]]) for cluster in places.clusters]
        periods = [combine([period[first]]) for period in places.periods]
        self._kin = kin = kin[first]
        self._crowds = [
            own for own in _outermost([self.author, *clusters]) if own is not self.author
        ]
        self.groupings = _outermost([self.author, *clusters, *periods * (not places.mixed)])
        self.clusterings = _clusterings(self.groupings)
        if places.mixed and not any(nested(periods[0], own) for own in self.groupings):
            self.clusterings += _clusterings(self.groupings, periods[0])
        writer = combine([self.author, self.stratum])
        activities = [np.maximum(shared(own, self.exposure).round(), 1) for own in (kin, writer)]
        self._whole = activities[1].astype(np.float32)  # the author's exposure
        activities = activities[: 1 + (span(writer) < span(self._kin))]
        self._wide = len(first) > MANY_UNITS or n_groups > MANY_GROUPS
        if n_groups <= 2 and self._explain_covariate(activities):
            activities = []
        self.design = Regressors.of(self.block, activities, [own[first] for own in places.controls])

    def _explain_covariate(self, activities: list[Floats]) -> bool:
        """Say whether activity alone tells the sides apart, as when one side's documents always
        have two mentions. Then rates per mention are compared as they are."""
        curves = Regression(Regressors.of(self.block, activities, []), np.ones(len(self.value)))
        centred = self.value - self.value.mean()
        return bool(np.var(centred - curves.fitted(centred)) < LEAST_LEFT * np.var(centred))

    def bands(self, uses: Uses, n_terms: int, scored: bool) -> Iterator[Band]:
        """Yield the terms that are used, in sets of like frequency.

        An author's tenth use of a term says less than their first, and so does a cluster's.
        Weights that allow for this keep one loud account or large county from being the result.
        They depend on the mentions and not on the uses, so rates keep their meaning.
        """
        shape = n_terms, len(self.exposure)
        counts = tally(uses.term, self.of_place[uses.place], shape, uses.amount)
        copies = self._copies(uses, shape, scored)
        used = np.flatnonzero(np.diff(counts.indptr))
        rates = (counts @ np.ones(shape[1]))[used] / self.exposure.sum()
        rates = np.full(len(used), SCORE_RATE) if scored else rates
        width = BAND ** (1 + self._wide)
        levels = np.round(np.log(rates) / np.log(width))
        parts = [(own, counts[used[levels == own]]) for own in np.unique(levels)]
        del counts
        while parts:
            level, counts = parts.pop()
            terms = used[levels == level]
            yield self._band(terms, counts, copies, width**level, scored)

    def _band(
        self,
        terms: Indices,
        counts: sparse.csr_array,
        copies: Copies,
        rate: float,
        scored: bool,
    ) -> Band:
        own = 1 / (1 + AUTHOR_HABIT * rate * self._whole.astype(float))
        crowding = 1 / (1 + CLUSTER_HABIT * rate * self._companions(own * self.exposure))
        use = counts.data * own[counts.indices] if scored else _capped(counts, own)
        weighted, weight = with_data(counts, use * crowding[counts.indices]), own * crowding
        null = Regression(self.design, weight * self.exposure)
        return Band(terms, weighted, counts, copies.weighted(terms, weight), weight, crowding, null)

    def _copies(self, uses: Uses, shape: tuple[int, int], scored: bool) -> Copies:
        places, one_row = self._places, (1, shape[1])
        exposure = sparse.csr_array(one_row)
        if places.share is not None:
            rows = np.flatnonzero(places.share < 1)
            lacking = places.exposure[rows] ** 2 * (1 / places.share[rows] - 1)
            exposure = tally(0 * rows, self.of_place[rows], one_row, lacking)
        if uses.share is None or uses.amount is None:
            return Copies(sparse.csr_array(shape), sparse.csr_array(shape), exposure)
        rows = np.flatnonzero(uses.share < 1)
        share = uses.share[rows]
        whole = uses.amount[rows] / share - scored * uses.amount.sum() / uses.share.sum()
        term, unit = uses.term[rows], self.of_place[uses.place[rows]]
        squares, cubes = (tally(term, unit, shape, whole**n * (share - share**n)) for n in (2, 3))
        return Copies(squares, cubes, exposure)

    def _companions(self, size: Floats) -> Floats:
        """Return the size of the other units in each unit's clusters."""
        own = shared(self._kin, size)
        return sum((shared(codes, size) - own for codes in self._crowds), 0 * size)


def _capped(counts: sparse.csr_array, weight: Floats) -> Floats:
    """Weigh each term's entries and cap them, so that one account's obsession cannot drown the
    rest. A pasted copy is taken for a whole use here, or a campaign would set the cap."""
    bounds, own = counts.indptr, weight[counts.indices]
    term, ordered = owners(bounds), np.maximum(counts.data, 1) * own
    room = ordered.max() * 2
    ordered += term * room
    ordered.sort()
    usual = ordered[bounds[:-1] + (USUAL_USERS * (np.diff(bounds) - 1)).astype(int)]
    own *= counts.data
    return np.minimum(own, (MOST_USE * (usual - np.arange(len(usual)) * room))[term], out=own)


def _outermost(groupings: list[Indices]) -> list[Indices]:
    """Return the groupings that no other holds, the earlier of two that are the same."""
    kept: list[Indices] = []
    for codes in groupings:
        if not any(nested(codes, other) for other in kept):
            kept = [*(other for other in kept if not nested(other, codes)), codes]
    return kept


def _clusterings(groupings: list[Indices], period: Indices | None = None) -> list[Clustering]:
    """Return the groupings and all their intersections, or none if the units are independent.

    With a mixed `period`, return instead those that it adds: itself, and each cut by it.
    """
    cut = [] if period is None else [period]
    if all(span(codes) == len(codes) for codes in [*groupings, *cut]):
        return []
    clusterings = []
    for ways in range(1, len(groupings) + len(cut) + 1):
        for chosen in combinations(groupings, ways - len(cut)):
            codes = combine([*chosen, *cut]) if ways > 1 else [*chosen, *cut][0]
            alone = span(codes) >= len(codes) * (NEARLY_ALONE if ways == 2 else 1)
            clusterings.append(Clustering(None if alone else codes, ways, period))
    return clusterings
