"""Some terms of one target, tested against a number, two groups, or each group and the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import special

from depie.core.arrays import Floats, Indices
from depie.core.comparison import LEVEL
from depie.stats.codes import combine, partition, span, take
from depie.stats.model.change import measure_change
from depie.stats.model.checks import CheckResult, Checks, uses_of
from depie.stats.model.ratios import Cells, ratios
from depie.stats.model.regression import TINY
from depie.stats.model.sandwich import Sandwich
from depie.stats.model.score_test import ScoreTest
from depie.stats.model.units import Band, Population, Units, Uses

MIN_CLUSTERS = 3
PASTED_USERS = 0.1  # the share of a term's users with a copy, from which it is always checked

CONSTANT = "the field compared has one value in all of this target's documents"
FEW_CLUSTERS = "too few authors or clusters: the test needs three, and two on each side"
COLLINEAR = "activity and the controls leave no variation in the field compared"
NO_CONTRAST = "no comparable authors differ in both the field compared and their use of the term"
ONE_STRATUM = "a change needs two strata in which both sides can be compared"


@dataclass(frozen=True, slots=True)
class Contrast:
    """What the terms are tested against."""

    n_groups: int  # 0 for a number
    deviation: float = 1.0  # a number's standard deviation
    scored: bool = False  # the uses' amounts are scores from 0 to 1, and their means are compared
    change: bool = False  # the strata are set against each other

    @property
    def counts_groups(self) -> bool:
        """Say whether each use falls to one side or the other, so that the score is discrete."""
        return bool(self.n_groups) and not self.scored


@dataclass(frozen=True, slots=True)
class Measures:
    """Columns of the table for some terms and one group, or why there are none."""

    terms: Indices | slice
    group: int  # 0 unless there are many groups
    columns: dict[str, Floats] = field(default_factory=dict)
    reason: str = NO_CONTRAST  # for the rows that have no t
    checked: Indices | None = None  # the terms of `outcomes`
    outcomes: list[CheckResult] = field(default_factory=list)


def measure_terms(
    places: Population, uses: Uses, n_terms: int, contrast: Contrast
) -> Iterator[Measures]:
    """Yield the tests of all terms, and the checks of those that may prove to be findings."""
    units = Units(places, contrast.n_groups)
    groups = []
    for group in range(contrast.n_groups if contrast.n_groups > 2 else 1):
        if reason := _obstacle(_covariate(units.value, group, contrast), units.groupings):
            yield Measures(slice(None), group, reason=reason)
        else:
            groups.append(group)
    if contrast.change:
        for group in groups:
            yield from _changes(places, units, uses, n_terms, group, contrast)
    elif groups:
        for band in units.bands(uses, n_terms, contrast.scored):
            test = ScoreTest(band)
            for group in groups:
                yield _measure(places, units, band, uses, n_terms, group, contrast, test)
            del band, test  # before the next is made


def _changes(
    places: Population, units: Units, uses: Uses, n_terms: int, group: int, contrast: Contrast
) -> Iterator[Measures]:
    """Test for a change between those strata in which the group can be tested."""
    covariate = _covariate(units.value, group, contrast)
    strata = [
        stratum
        for stratum, rows in partition(units.stratum).items()
        if not _obstacle(covariate[rows], [combine([own[rows]]) for own in units.groupings])
    ]
    if len(strata) < 2:
        yield Measures(slice(None), group, reason=ONE_STRATUM)
        return
    if len(strata) < span(units.stratum):
        inside = np.isin(places.stratum, strata)
        places, uses = take(places, inside), take(uses, inside[uses.place])
        places.stratum[:] = np.searchsorted(strata, places.stratum)
        uses.place[:] = (np.cumsum(inside) - 1)[uses.place]
        units = Units(places, contrast.n_groups)
    for band in units.bands(uses, n_terms, contrast.scored):
        found = _measure(places, units, band, uses, n_terms, group, contrast, None)
        if "departing" in found.columns:
            found.columns["departing"] = np.take(strata, found.columns["departing"].astype(int))
        yield found


def _measure(
    places: Population,
    units: Units,
    band: Band,
    uses: Uses,
    n_terms: int,
    group: int,
    contrast: Contrast,
    test: ScoreTest | None,
) -> Measures:
    """Measure one band against one covariate: by `test`, or if that is None for a change."""
    covariate = _covariate(units.value, group, contrast)
    centred = (covariate - covariate.mean()) / contrast.deviation
    residual, weight = centred - band.null.fitted(centred), band.null.weight
    spread = np.bincount(units.stratum, weight * residual**2)
    explained = spread.min() <= TINY * (weight @ centred**2)
    del centred
    if explained or len(residual) <= band.null.rank + len(spread):
        return Measures(band.terms, group, reason=COLLINEAR)
    high = covariate > 0 if contrast.n_groups else None
    cells = Cells.of(units, band, residual, high, len(spread))
    rates = cells.rates(band)
    if test is None:
        # A change is as uncertain as its least certain stratum, so each counts alike in the df.
        scale = spread.min() / spread
        full = Sandwich(
            band.null, residual * scale[units.stratum], units.stratum, units.clusterings
        )
        scaled = replace(cells, exposure=cells.exposure * scale.repeat(2))
        columns, weights = measure_change(scaled, band, full, rates, contrast.scored)
    else:
        full = Sandwich(band.null, residual, units.stratum, units.clusterings)
        columns = _tested(test, full, covariate, contrast)
        weights = np.sign(columns["t"])[:, None]
        columns |= {"rate_low": rates[:, 0], "rate_high": rates[:, 1]}
        if not contrast.scored:
            columns |= ratios(cells, band, full, rates, columns["t"], columns["df"], high is None)
    del full
    is_pasted = np.diff(band.copies.squares.indptr) >= PASTED_USERS * np.diff(band.uses.indptr)
    rows = np.flatnonzero((columns["p"] < LEVEL) | is_pasted)
    if not len(rows):
        return Measures(band.terms, group, columns)
    own = uses_of(rows, band, units, uses, n_terms)
    checks = Checks(places, units, band, cells, own, weights[rows], contrast.scored)
    outcomes = list(checks.outcomes(residual, high))
    return Measures(band.terms, group, columns, checked=band.terms[rows], outcomes=outcomes)


def _tested(
    test: ScoreTest, full: Sandwich, covariate: Floats, contrast: Contrast
) -> dict[str, Floats]:
    """Return the test's columns. The effect is in the covariate's units, or in a score's."""
    score = test.uses @ full.residual
    weight = test.null.weight
    share = float(weight @ covariate / weight.sum()) if contrast.n_groups > 2 else None
    error, df = test.errors(full, share, discrete=contrast.counts_groups)
    t = score / error
    columns = {"t": t, "df": np.where(np.isnan(t), np.nan, df), "p": 2 * special.stdtr(df, -abs(t))}
    unit = full.slope_inverse[0] if contrast.scored else contrast.deviation / test.total
    effect, margin = score * unit, special.stdtrit(df, 1 - LEVEL / 2) * error * unit
    bounds = np.array([effect - margin, effect + margin])
    if not contrast.scored:
        columns["mean"] = test.uses @ covariate / test.total
        columns["baseline"] = baseline = columns["mean"] - effect
        bounds = np.clip(bounds, covariate.min() - baseline, covariate.max() - baseline)
    return columns | {"effect": effect, "ci_low": bounds[0], "ci_high": bounds[1]}


def _covariate(value: Floats, group: int, contrast: Contrast) -> Floats:
    return (value == group).astype(float) if contrast.n_groups > 2 else value


def _obstacle(covariate: Floats, groupings: list[Indices]) -> str:
    """Return why no term can be tested against this covariate, or ""."""
    if np.ptp(covariate) <= 1e-12 * np.abs(covariate).max():
        return CONSTANT
    ends = [covariate == end for end in (covariate.min(), covariate.max())]
    for clusters in groupings:
        sides = [clusters[end] for end in ends] if np.all(ends[0] | ends[1]) else []
        if span(clusters) < MIN_CLUSTERS or any(np.ptp(side) == 0 for side in sides):
            return FEW_CLUSTERS
    return ""
