"""Whether an effect holds when the study is done another way.

Each check measures the rates again with the test's own weights, and asks how much of the effect
remains. None runs a test, so an effect does not fail for resting on less data.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from depie.core.arrays import Floats, Indices, Mask
from depie.stats.codes import combine, commonest, first_rows, quotient, shared, span, sums, take
from depie.stats.model.ratios import Cells
from depie.stats.model.units import Band, Population, Units, Uses

LEAST_RETAINED = 0.5  # of the log ratio
LEAST_DIFFERENCE = 0.25  # of the difference in rates, when a week, author or target is left out
LEAST_EXPOSURE = 0.25  # the share of a side that must remain then
SEEMING = 2.0  # standard errors from which pasted copies seem to make an effect
NOISE = 1.5  # standard errors by which the effect within authors must fall short


@dataclass(frozen=True, slots=True)
class CheckResult:
    """One check of some effects. `retained` is NaN where it does not apply."""

    check: str
    checked: Floats  # the ratio, or for a score the difference
    retained: Floats
    fails: Mask
    n_uses: np.ndarray  # that are left
    without: Indices  # the code of what was left out, or -1
    with_copies: Floats | None = None  # the ratio, if the check is of a row that is no finding


class Checks:
    """Some of a band's terms, whose effects are given as a weight for each stratum."""

    def __init__(
        self,
        places: Population,
        units: Units,
        band: Band,
        cells: Cells,
        uses: Uses,
        weights: Floats,
        scored: bool,
    ) -> None:
        """Measure the effects as they stand. `uses` are as `uses_of` gives them."""
        self.places, self.units, self.band, self.cells = places, units, band, cells
        self.uses, self.weights, self.scored = uses, weights, scored
        self.amount = np.asarray(uses.amount)
        self.unit = units.of_place[uses.place]
        self.pull = (cells.pull * band.weight)[units.of_place]  # of each place
        self.cell = cells.cell[units.of_place]
        self.shape = len(weights), len(cells.exposure)
        # A use more in each cell pulls the ratio of a term with few uses left towards 1.
        self.prior = (1 / cells.effective).reshape(-1, 2).mean(axis=1).repeat(2)
        self.rates = self._rates(1, cells.exposure)
        self.effect = self._effect(self.rates, cells.gap)

    def outcomes(self, residual: Floats, high: Mask | None) -> Iterator[CheckResult]:
        places, uses = self.places, self.uses
        if places.week is not None:
            yield self._without("week", places.week)
        if uses.wording is not None:
            copy = combine([uses.term, uses.wording])
            once = 1 / np.bincount(copy)[copy]
            rates = self._rates(
                once if uses.share is None else once / uses.share, self.cells.exposure
            )
            yield self._outcome("wording", rates, once)
        if uses.share is not None and uses.share.min() < 1:
            yield self._pasted(uses.share)
        yield self._without("author", places.author)
        if places.target is not None:
            yield self._without("target", places.target)
        if uses.word is not None:
            yield self._without_word(uses.word)
        if uses.by_name is not None:
            named = places.exposure if places.named is None else places.named
            rates = self._rates(uses.by_name, self._exposure(named))
            yield self._outcome("pronouns", self._rescaled(rates), uses.by_name)
        if places.said is not None:
            own = self._sum(self.pull[uses.place])
            others = self._exposure(places.said) - own
            rates = self._rates(1, np.where(others > 1e-9 * own, others, np.nan))
            yield self._outcome("share", self._rescaled(rates), 1)
        if span(self.units.author) < len(residual):
            yield self._within(residual, high)

    def _pasted(self, share: np.ndarray) -> CheckResult:
        """Ask whether there would seem to be an effect if the test had counted pasted copies."""
        places, gap = self.places, self.cells.gap
        whole = places.exposure if places.share is None else places.exposure / places.share
        rates = self._rates(1 / share, self._exposure(whole))
        effect = self._effect(rates, gap)
        retained = quotient(self.effect, effect)
        seems = np.abs(effect) > SEEMING * self._error(rates, self.cells)
        seems &= np.bincount(self.uses.term, share < 1, len(effect)) > 0  # it has copies
        retained[~(seems & (retained < LEAST_RETAINED))] = np.nan
        outcome = self._outcome("wording", self.rates, share)
        return replace(outcome, retained=retained, fails=seems, with_copies=self._ratio(rates, gap))

    def _without(self, check: str, codes: Indices) -> CheckResult:
        """Leave out the week, author or target that gives most to each effect."""
        own = codes[self.uses.place]
        heaviest = self._heaviest(own)
        chosen, row = np.unique(heaviest, return_inverse=True)
        inside = np.flatnonzero(np.isin(codes, chosen, kind="table"))
        amounts = self.pull[inside] * self.places.exposure[inside]
        shape = len(chosen), self.shape[1]
        lost = sums(chosen.searchsorted(codes[inside]), self.cell[inside], shape, amounts)[row]
        left = self.cells.exposure - lost
        left[left < LEAST_EXPOSURE * self.cells.exposure] = np.nan
        others = own != heaviest[self.uses.term]
        rates = self._rates(others, left)
        kept = quotient(self._difference(rates), self._difference(self.rates))
        outcome = self._outcome(check, rates, others, heaviest)
        outcome.fails[kept < LEAST_DIFFERENCE] = True
        return outcome

    def _without_word(self, word: Indices) -> CheckResult:
        heaviest = self._heaviest(word)
        others = word != heaviest[self.uses.term]
        rates = self._rates(others, self.cells.exposure)
        rates[np.bincount(self.uses.term, others, len(rates)) == 0] = np.nan
        return self._outcome("word", rates, others, heaviest)

    def _within(self, residual: Floats, high: Mask | None) -> CheckResult:
        """Compare each author with themselves, where the covariate varies within authors."""
        units, weight = self.units, self.band.null.weight
        author = combine([units.author, units.block])
        value = units.value if high is None else high  # moving between two other groups is no move
        varies = shared(author, value != value[first_rows(author)][author]) > 0
        within = (residual - shared(author, weight * residual) / shared(author, weight)) * varies
        cells = Cells.of(units, self.band, within, high, len(self.cells.gap))
        pull = (cells.pull * self.band.weight)[self.unit]
        totals = sums(self.uses.term, cells.cell[self.unit], self.shape, pull * self.amount)
        rates = quotient(np.maximum(totals, 0), cells.exposure)
        outcome = self._outcome("within", self._rescaled(rates), varies[self.unit], gap=cells.gap)
        error = self._error(rates, cells)
        outcome.fails[self.effect * (1 - outcome.retained) < NOISE * error] = False
        return outcome

    def _error(self, rates: Floats, cells: Cells) -> Floats:
        """Return each effect's standard error, if uses were independent."""
        if self.scored:
            variances = np.var(self.amount) / cells.effective
        else:
            variances = 1 / (rates * cells.effective + 1)
        return np.sqrt(np.sum(self._signs(cells.gap) ** 2 * variances, axis=1))

    def _heaviest(self, codes: Indices) -> Indices:
        """Return the code with the most weight among the uses that support each effect."""
        uses, signs = self.uses, self._signs(self.cells.gap)
        weight = self.pull[uses.place]
        if not self.scored:
            weight = weight * self.amount * (signs[uses.term, self.cell[uses.place]] > 0)
        return commonest(uses.term, codes, self.shape[0], weight)[0]

    def _sum(self, amounts: Floats) -> Floats:
        return sums(self.uses.term, self.cell[self.uses.place], self.shape, amounts)

    def _exposure(self, of_place: np.ndarray) -> Floats:
        exposure = np.bincount(self.cell, self.pull * of_place, self.shape[1])
        return np.where(exposure > 0, exposure, np.nan)

    def _rates(self, kept: np.ndarray | int, exposure: Floats) -> Floats:
        """Return the cells' rates, counting so much of each use. A score is a mean of its uses."""
        weight = self.pull[self.uses.place] * kept
        if self.scored:
            exposure = self._sum(weight * self.places.exposure[self.uses.place]) + 0 * exposure
        return quotient(np.maximum(self._sum(weight * self.amount), 0), exposure)

    def _rescaled(self, rates: Floats) -> Floats:
        """Return rates at the level of the first ones, so that the prior weighs no more in them."""
        if self.scored:
            return rates
        level, first = (own.reshape(len(own), -1, 2).sum(axis=2) for own in (rates, self.rates))
        return rates * np.where(level > 0, quotient(first, level), 1).repeat(2, axis=1)

    def _signs(self, gap: Floats) -> Floats:
        return quotient(self.weights, gap).repeat(2, axis=1) * np.tile([-1, 1], len(gap))

    def _difference(self, rates: Floats) -> Floats:
        """Return the difference in rates, which says nothing of a change between strata."""
        difference = (rates[:, 1] - rates[:, 0]) * self.weights[:, 0]
        return difference if self.shape[1] == 2 else difference * np.nan

    def _effect(self, rates: Floats, gap: Floats) -> Floats:
        sizes = rates if self.scored else np.log(rates + self.prior)
        return np.sum(self._signs(gap) * sizes, axis=1)

    def _ratio(self, rates: Floats, gap: Floats) -> Floats:
        """Return what the table would have as the ratio, or for a score the difference."""
        if len(gap) > 2:
            return np.full(len(rates), np.nan)
        signs = self._signs(gap) * np.sign(self.weights[:, -1:])
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            total = np.sum(signs * (rates if self.scored else np.log(rates)), axis=1)
            return total if self.scored else np.exp(total)

    def _outcome(
        self,
        check: str,
        rates: Floats,
        kept: np.ndarray | int,
        without: Indices | None = None,
        gap: Floats | None = None,
    ) -> CheckResult:
        gap = self.cells.gap if gap is None else gap
        retained = quotient(self._effect(rates, gap), self.effect)
        checked = self._ratio(rates, gap)
        without = np.full(len(rates), -1) if without is None else without
        n_uses = np.bincount(self.uses.term, np.ones(len(self.unit)) * kept, len(rates)).round()
        return CheckResult(check, checked, retained, retained < LEAST_RETAINED, n_uses, without)


def uses_of(rows: Indices, band: Band, units: Units, uses: Uses, n_terms: int) -> Uses:
    """Return the uses of some of a band's rows, each with what it counts for after the cap."""
    row_of = np.full(n_terms, -1, np.int32)
    row_of[band.terms[rows]] = np.arange(len(rows))
    own = take(uses, np.flatnonzero(row_of[uses.term] >= 0))
    row, unit = row_of[own.term], units.of_place[own.place]
    weighted, counted = band.uses[rows], band.counts[rows]
    width = weighted.shape[1]
    entries = np.arange(len(rows)).repeat(np.diff(weighted.indptr)) * width + weighted.indices
    entry = entries.searchsorted(row.astype(np.int64) * width + unit)
    kept = np.nan_to_num(quotient(weighted.data, counted.data))[entry] / band.weight[unit]
    amount = kept if own.amount is None else kept * own.amount
    return replace(own, term=row, amount=amount)
