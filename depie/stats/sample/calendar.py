"""Whether a field follows the date, and by which periods its errors are then clustered."""

import numpy as np
from scipy import sparse

from depie.core.arrays import Floats, Indices
from depie.stats.codes import combine, first_rows, pairs, span, tally
from depie.stats.sample.periods import FIRST_MONDAY, Times

# Shares of a field's variance that the date explains.
SET_BY_DATE = 0.9  # by week or month, in a field that was made from the date
SET_BY_DAY = 0.5, 0.1  # by day, and by day beyond that, in one that was made from the day
FOLLOWS = 0.05  # by week, beyond chance, when the sides write at different times
LEAST_FREEDOM = 10  # documents beyond the number of periods, for that share to be measured
LEAST_PERIODS = 3  # in a group, for errors to be clustered by them
LEAST_CHANGES = 4  # in a field of two values that is taken to be set period by period


class Calendar:
    """A field's totals on each day that has documents. Periods are a code for each such day."""

    def __init__(self, times: Times, value: Floats, author: Indices, is_groups: bool) -> None:
        dated = np.flatnonzero(~np.isnat(times))
        since = (times[dated].astype("M8[D]") - FIRST_MONDAY).view(np.int64)
        days = np.flatnonzero(np.bincount(since))
        self.day = np.full(len(times), -1, np.int32)  # of each document
        self.day[dated] = days.searchsorted(since)
        self._days = np.arange(len(days))
        self._weeks = [combine([(days - weekday) // 7]) for weekday in range(7)]
        self._months = combine([(FIRST_MONDAY + days).astype("M8[M]").view(np.int64)])

        # An author's thread on one day is one fact about that day.
        once = dated[first_rows(combine([self.day[dated], author[dated], value[dated]]))]
        day, value = self.day[once], value[once]
        level = value.astype(np.int32) if is_groups else np.zeros(len(day), np.int32)
        amounts = None if is_groups else value - value.mean()
        self._is_groups = is_groups
        self._sizes = np.bincount(day)
        self._totals = tally(day, level, (len(days), span(level)), amounts)
        self._squares = len(day) if amounts is None else amounts @ amounts
        self._whole = self._within(0 * self._days)

    def sets_field(self) -> bool:
        """Say whether the date all but decides the field, as it does a column `period`."""
        by_day = self._explained(self._days)
        by_longer = max(map(self._explained, [*self._weeks, self._months]))
        return by_longer > SET_BY_DATE or by_day > max(SET_BY_DAY[0], by_longer + SET_BY_DAY[1])

    def is_followed(self) -> bool:
        """Say whether the field is commoner in some weeks than in others."""
        n, n_weeks = self._sizes.sum(), span(self._weeks[0])
        noise = np.sqrt(2 * n_weeks / (n * max(n - n_weeks, 1)))
        return bool(self._explained(self._weeks[0]) > FOLLOWS + 2 * noise)

    def choices(self, term: Indices, document: Indices) -> list[tuple[str, Indices]]:
        """Return the periods to cluster by, the longest first, given the uses of the terms.

        Dependence leaks past clusters that straddle it. So the periods are those by which the
        field is set, if it is. Otherwise weeks start on the weekday that cuts the fewest bursts.
        """
        week = min(self._weeks, key=self._within)
        if not (self._alternates(week) and self._within(week) <= self._within(self._weeks[0]) / 2):
            dated = self.day[document] >= 0
            shape = len(self._days), max(span(term), 1)
            uses = tally(self.day[document[dated]], term[dated], shape)
            week = max(self._weeks, key=lambda weeks: _burstiness(_adder(weeks) @ uses))
        monthly = self._within(self._months) <= 1e-9 * self._squares
        months = [("month", self._months)] if monthly and self._alternates(self._months) else []
        return [*months, ("week", week), ("day", self._days)]

    def has_enough(self, period: Indices) -> bool:
        """Say whether both groups, or most of many, have enough periods."""
        if not self._is_groups:
            return span(period) >= 2 * LEAST_PERIODS
        days, group = self._totals.nonzero()
        sizes = np.bincount(pairs(group, period[days])[0])
        return bool(np.quantile(sizes, 0.5, method="lower") >= LEAST_PERIODS)

    def _alternates(self, period: Indices) -> bool:
        """Say whether the field goes back and forth, unlike a date, its periods or a cut."""
        add, n_levels = _adder(period), self._totals.shape[1]
        if self._is_groups:
            usual = (add @ self._totals).toarray().argmax(axis=1)
            return bool(np.count_nonzero(np.diff(usual)) >= LEAST_CHANGES + n_levels - 2)
        steps = np.diff((add @ self._totals).toarray()[:, 0] / (add @ self._sizes))
        return bool(min(np.sum(steps > 0), np.sum(steps < 0)) >= LEAST_CHANGES / 2)

    def _explained(self, period: Indices) -> float:
        """Return the adjusted share of the field's variance that lies between periods."""
        n, whole = self._sizes.sum(), self._whole
        if n - span(period) < LEAST_FREEDOM or not whole:
            return 0.0
        return float(1 - self._within(period) / (n - span(period)) / (whole / (n - 1)))

    def _within(self, period: Indices) -> float:
        """Return the field's sum of squares within periods."""
        add = _adder(period)
        between = (add @ self._totals).power(2).sum(axis=1) / (add @ self._sizes)
        return max(float(self._squares - between.sum()), 0.0)


def _adder(period: Indices) -> sparse.csr_array:
    """Return the array that adds days up into their periods."""
    return tally(period, np.arange(len(period)), (span(period), len(period)))


def _burstiness(uses: sparse.csr_array) -> float:
    """Return by how much chi-square exceeds its degrees of freedom, for periods by terms."""
    cells = uses.tocoo()
    by_period, by_term = np.bincount(cells.row, cells.data), np.bincount(cells.col, cells.data)
    fit = np.sum(cells.data**2 / (by_period[cells.row] * by_term[cells.col]))
    freedom = np.count_nonzero(by_period) * (np.count_nonzero(by_term) - 1)
    return round(float(cells.data.sum() * (fit - 1) - freedom), 3)
