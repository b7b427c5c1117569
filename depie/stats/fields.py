"""A document field -> a covariate, a control or clusters."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from depie.core.arrays import Coded, Indices, Mask
from depie.core.errors import UsageError, did_you_mean
from depie.stats.score_test import Floats
from depie.stats.settings import Settings, find_field, fold

MAX_GROUPS = 500
MAX_CONTROL_LEVELS = 4000
MONTHLY_SPAN = np.timedelta64(3 * 366, "D")  # a longer run of dates is compared by year


@dataclass(frozen=True, slots=True)
class Covariate:
    field: str
    values: Floats  # a number, or an index into `groups`; NaN leaves the document out
    present: Mask  # the document has a value, though perhaps not one of `groups`
    groups: tuple[str, ...] = ()  # empty for a number

    @property
    def kind(self) -> str:
        if not self.groups:
            return "number"
        return "many groups" if len(self.groups) > 2 else "two groups"

    def take(self, rows: Mask) -> "Covariate":
        return replace(self, values=self.values[rows], present=self.present[rows])


def spellings(column: pd.Series) -> Coded:
    """Return a column as trimmed text: a missing value is "", and a whole float has no `.0`."""
    try:
        codes, values = pd.factorize(column)
    except TypeError:
        raise UsageError(
            f"The field {column.name!r} holds lists or objects. Name a field with single values."
        ) from None
    texts = [
        str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()
        for value in values.tolist()
    ]
    return Coded(np.where(codes < 0, len(texts), codes), [*texts, ""])


def read_covariate(documents: pd.DataFrame, settings: Settings) -> Covariate:
    field, reading = find_field("--by", settings.by, documents.columns)
    column = _interpret(documents[field], reading)
    if isinstance(column, np.ndarray):
        if not settings.groups and len(np.unique(column[~np.isnan(column)])) != 2:
            return Covariate(field, column, ~np.isnan(column))
        names = spellings(pd.Series(column))
        codes, groups = _levels(names)
        order = sorted(range(len(groups)), key=lambda level: float(groups[level]))
        wanted = [_number_name(name) for name in settings.groups]
    else:
        codes, groups = _levels(column)
        order = sorted(range(len(groups)), key=lambda level: fold(groups[level]))
        wanted = list(settings.groups)
    if wanted and len(documents):
        order = [_find_group(name, groups, field) for name in wanted]
    if len(order) > MAX_GROUPS:
        raise UsageError(
            f"--by {field} has {len(order):,} different values that are not all numbers or dates, "
            f"and the limit is {MAX_GROUPS} groups. Choose some with --groups, or another field."
        )
    index = np.full(len(groups) + 1, np.nan)
    index[order] = np.arange(len(order))
    return Covariate(field, index[codes], codes >= 0, tuple(groups[level] for level in order))


def read_cluster(documents: pd.DataFrame, name: str) -> Indices:
    """Return a code for each document's cluster, or -1."""
    field, reading = find_field("--cluster", name, documents.columns)
    column = _interpret(documents[field], reading if reading in ("month", "year") else "groups")
    assert isinstance(column, Coded)
    return _levels(column)[0]


def read_control(documents: pd.DataFrame, name: str) -> np.ndarray:
    """Return numbers (NaN when missing), or codes for names and months (-1 when missing)."""
    field, reading = find_field("--control", name, documents.columns)
    column = _interpret(documents[field], reading)
    if isinstance(column, np.ndarray):
        return column
    codes, levels = _levels(column)
    if len(levels) > MAX_CONTROL_LEVELS:
        raise UsageError(
            f"--control {field} has {len(levels):,} different names, and the limit is "
            f"{MAX_CONTROL_LEVELS:,}. Use a coarser field, or give it as --cluster."
        )
    return codes


def _interpret(column: pd.Series, reading: str | None) -> Floats | Coded:
    """Return the column as numbers if it holds them, else as names; dates become periods."""
    names = spellings(column)
    if reading == "groups" or column.name in ("target", "author"):
        return names
    if column.dtype.kind in "iuf":
        return column.to_numpy(float, na_value=np.nan)
    return names


def _levels(names: Coded) -> tuple[Indices, list[str]]:
    """Merge names that differ in case or spacing. Return codes (-1: blank) and usual spellings."""
    names = names.distinct()
    uses = Counter(dict(zip(names.values, np.bincount(names.codes).tolist(), strict=True)))
    usual: dict[str, str] = {}
    for name, _ in uses.most_common():
        if name:
            usual.setdefault(fold(name), name)
    index = {folded: code for code, folded in enumerate(usual)}
    codes = np.array([index.get(fold(name), -1) for name in names.values], np.int64)
    return codes[names.codes], list(usual.values())


def _number_name(name: str) -> str:
    """Spell a typed number as `spellings` would, so that --groups 0.0,1.0 finds 0 and 1."""
    try:
        return spellings(pd.Series([float(name)]))[0]
    except ValueError:
        return name


def _find_group(name: str, groups: list[str], field: str) -> int:
    folded = [fold(group) for group in groups]
    if fold(name) not in folded:
        hint = did_you_mean(name, groups) if groups else "The field is empty in all of them."
        raise UsageError(f"--groups: no document compared has {field} {name!r}. {hint}")
    return folded.index(fold(name))
