"""What a design's errors are clustered by, besides the author."""

from dataclasses import dataclass

import numpy as np

from depie.core.arrays import Floats, Indices
from depie.core.comparison import Axis
from depie.stats.codes import combine, first_rows, span
from depie.stats.field_names import PERIODS
from depie.stats.sample.calendar import Calendar
from depie.stats.sample.documents import Sample
from depie.stats.sample.terms import Counted
from depie.stats.settings import Settings

SHARED_VALUES = 0.1  # the share of authors with another's exact value that makes values clusters
RATING_POINTS = 11
FEW_DAYS = (
    "The periods compared span too few days to allow for bursts of news, so a finding may be one "
    "day’s story."
)


@dataclass(frozen=True, slots=True)
class Grouping:
    name: str  # as it follows "clustered by"
    codes: Indices  # of each document
    mixed: bool = False  # periods in which all sides write, but in shares that vary


@dataclass(frozen=True, slots=True)
class Groupings:
    always: list[Grouping]
    of_change: list[Grouping]  # those that the test between strata adds
    mixed: list[Grouping]  # periods for the part of a difference that lies between them
    few_days: bool = False  # the design calls for periods, but has too few

    def periods(self, change: bool) -> list[Grouping]:
        """Return the groupings that count in a test's variance, but change no weight."""
        return self.of_change if change and self.of_change else self.mixed


def find_groupings(
    sample: Sample, counted: Counted, settings: Settings, notes: list[str]
) -> Groupings:
    """Return what --cluster names, and the targets, periods or values that the design calls for."""
    if sample.by is None or not len(sample.rows):
        return Groupings([], [], [])
    found = [] if sample.cluster is None else [Grouping(str(settings.cluster), sample.cluster)]
    if sample.by_attribute:
        found.append(Grouping("target", sample.person.codes))
        notes.append(
            "Much of what is said belongs to one person, so errors are clustered by target: "
            f"the comparison is between {len(sample.person.values):,} of them."
        )
    time, change = [], []
    if not (settings.cluster or "").lower().endswith(tuple(f":{name}" for name in PERIODS)):
        time = _by_time(sample, counted, sample.by, sample.value, notes, change=False)
        if sample.across and all(own.mixed for own in time):
            strata = sample.stratum.codes.astype(float)
            change = _by_time(sample, counted, sample.across, strata, notes, change=True)
    mixed, time = ([own for own in time if own.mixed == wanted] for wanted in (True, False))
    if not (settings.cluster or time or sample.by.groups or sample.by.pools_targets):
        found += _by_value(sample, sample.by.field, notes)
    return Groupings([*found, *time], change, mixed, FEW_DAYS in notes)


def _by_value(sample: Sample, field: str, notes: list[str]) -> list[Grouping]:
    """Return a number's values as clusters if many authors share them, as in a county."""
    authors_values = sample.value[first_rows(combine([sample.author, sample.value]))]
    values, n_authors = np.unique(authors_values, return_counts=True)
    if len(values) <= 2 or n_authors[n_authors > 1].sum() < SHARED_VALUES * len(authors_values):
        return []
    if np.all(values == np.round(values)) and np.ptp(values) < RATING_POINTS:
        notes.append(
            f"{field} looks like a rating or a count, so authors who share a value are "
            f"not clustered. If its values stand for places, give --cluster {field}."
        )
        return []
    notes.append(
        f"Authors share values of {field}, so errors are clustered by its "
        f"{len(values):,} values. --cluster FIELD overrides this."
    )
    return [Grouping(f"value of {field}", combine([sample.value]))]


def _by_time(
    sample: Sample, counted: Counted, axis: Axis, value: Floats, notes: list[str], change: bool
) -> list[Grouping]:
    """Return periods as clusters if a field follows the date: news comes in bursts."""
    if sample.times is None or np.ptp(value) == 0:
        return []
    calendar = Calendar(sample.times, value, sample.author, bool(axis.groups))
    mixed = not (axis.reading or calendar.sets_field())
    if mixed and not calendar.is_followed():
        return []
    for name, period in calendar.choices(counted.term, counted.document):
        if calendar.has_enough(period):
            news = "News" if axis.reading else f"{axis.field} follows the date, and news"
            errors = "the test of change is" if change else "errors are"
            notes.append(
                f"{news} comes in bursts, so {errors} clustered by {name} as well as by author."
            )
            codes = combine([np.append(period, span(period))])[calendar.day]
            return [Grouping(name, codes, mixed and not change)]
    notes.append(FEW_DAYS)
    return []
