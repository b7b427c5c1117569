"""A field -> a covariate, strata, a control or clusters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from depie.core.arrays import Coded, Floats, Indices, Mask
from depie.core.comparison import CHANGE, Axis
from depie.core.errors import UsageError, did_you_mean
from depie.core.values import is_missing, label_key
from depie.stats.codes import pairs
from depie.stats.field_names import FieldName
from depie.stats.sample.fields import DocumentFields
from depie.stats.sample.text import spellings

MOST_GROUPS = 500
MAX_STRATA = 100
MAX_CONTROL_LEVELS = 4000
STRAY_MARKS = " .,;:!'\"`*"  # around a label that is also there without them
STRAY_AUTHORS = 2  # the most in a third group that is taken for a slip
STRAY_SHARE = 0.05  # of the authors, in all such groups


@dataclass(frozen=True, slots=True)
class Covariate:
    axis: Axis
    values: Floats  # a number, or an index into the groups; NaN leaves the document out
    present: Mask  # the document has a value, though perhaps not one of the groups

    def take(self, rows: Mask) -> "Covariate":
        return replace(self, values=self.values[rows], present=self.present[rows])


def read_covariate(
    fields: DocumentFields, by: str, wanted: Sequence[str], notes: list[str]
) -> Covariate:
    name = fields.named("--by", by)
    if wanted and not name.reading:
        labels = set(map(label_key, fields.names(name.field).values))
        name = replace(name, reading="groups" * labels.issuperset(map(label_key, wanted)))
    column, name = fields.read(name)
    if isinstance(column, np.ndarray):
        if not wanted and not _codes_two_groups(column):
            return Covariate(Axis(name.field, name.reading, ()), column, ~np.isnan(column))
        column, wanted = spellings(pd.Series(column)), list(map(_number_name, wanted))
    covariate = _groups(column, name, wanted, notes)
    if (n_groups := len(covariate.axis.groups)) > MOST_GROUPS:
        other = "a longer period" if covariate.axis.reading else "another field"
        raise UsageError(
            f"--by {by} gives {n_groups:,} groups, and the limit is {MOST_GROUPS}. Choose some "
            f"with --groups or --where, or {other}."
        )
    return covariate


def read_strata(fields: DocumentFields, across: str, notes: list[str]) -> Covariate:
    column, name = fields.read(fields.named("--across", across))
    column = spellings(pd.Series(column)) if isinstance(column, np.ndarray) else column
    column = column.map(lambda label: f"{name.field} {label}" if label == CHANGE else label)
    strata = _groups(column, name, (), notes)
    if (n_strata := len(strata.axis.groups)) > MAX_STRATA or name.reading == "trend":
        raise UsageError(
            f"--across {across} gives {n_strata:,} strata, and takes up to {MAX_STRATA} names or "
            "periods. Use a field with fewer values, or a date as FIELD:year or FIELD:2021-01-20."
        )
    return strata


def read_cluster(fields: DocumentFields, name: FieldName) -> Indices:
    """Return a code for each document's cluster, -1 when it is missing."""
    column = fields.read(
        replace(name, reading="groups") if name.reading in ("", "trend") else name
    )[0]
    assert isinstance(column, Coded)
    return levels(column)[0]


def read_control(fields: DocumentFields, control: str) -> np.ndarray:
    """Return numbers (NaN when missing), or codes for names and periods (-1 when missing)."""
    column = fields.read(fields.named("--control", control))[0]
    if isinstance(column, np.ndarray):
        return column
    codes, names = levels(column)
    if len(names) > MAX_CONTROL_LEVELS:
        raise UsageError(
            f"--control {control} has {len(names):,} different names, and the limit is "
            f"{MAX_CONTROL_LEVELS:,}. Use a coarser field, or give it as --cluster."
        )
    return codes


def without_strays(covariate: Covariate, author: Indices, notes: list[str]) -> Covariate:
    """Leave out labels that an author or two have, if just two groups are then left."""
    axis, known = covariate.axis, ~np.isnan(covariate.values)
    if len(axis.groups) <= 2 or axis.reading or axis.pools_targets:
        return covariate
    group = covariate.values[known].astype(np.int32)
    n_authors = np.bincount(pairs(group, author[known])[0], minlength=len(axis.groups))
    main = np.sort(np.argsort(n_authors)[-2:])
    others = np.delete(n_authors, main)
    lone = others.sum() == 1 and n_authors[main].min() > STRAY_AUTHORS
    if others.sum() > STRAY_SHARE * n_authors.sum() and not lone:
        return covariate
    first, second = (axis.groups[level] for level in main)
    rare = ", ".join([repr(name) for name in axis.groups if name not in (first, second)][:5])
    fact = (
        f"Besides {first} and {second}, {axis.field} has {rare}, for {others.sum():,} of "
        f"{n_authors.sum():,} authors."
    )
    if others.max() > STRAY_AUTHORS:
        notes.append(
            f"{fact} So each group is compared with the rest. "
            f"--groups {first},{second} compares just those two."
        )
        return covariate
    notes.append(
        f"{fact} That is too few to compare, so there are two groups. Correct a label that is a "
        "slip, or name all the groups with --groups."
    )
    values = np.select([covariate.values == level for level in main], [0.0, 1.0], np.nan)
    return Covariate(replace(axis, groups=(first, second)), values, covariate.present)


def _groups(column: Coded, name: FieldName, wanted: Sequence[str], notes: list[str]) -> Covariate:
    codes, groups = levels(_without_stray_marks(column, name.field, wanted, notes), wanted)
    order = sorted(range(len(groups)), key=lambda level: _sort_key(groups[level]))
    if wanted and len(codes):
        order = [_find_group(label, groups, name.field) for label in wanted]
    index = np.full(len(groups) + 1, np.nan)
    index[order] = np.arange(len(order))
    reading = "" if name.reading == "groups" else name.reading
    axis = Axis(name.field, reading, tuple(groups[level] for level in order))
    return Covariate(axis, index[codes], codes >= 0)


def _without_stray_marks(
    names: Coded, field: str, wanted: Sequence[str], notes: list[str]
) -> Coded:
    """Read `Harbor.` as `Harbor` where that is the commoner label, unless it is `wanted`."""
    names = names.distinct()
    uses: dict[str, int] = {}
    for name, n in zip(names.values, np.bincount(names.codes).tolist(), strict=True):
        uses[label_key(name)] = uses.get(label_key(name), 0) + n
    asked = set(map(label_key, wanted))
    slips = {
        name: bare
        for name in names.values
        if (bare := name.strip(STRAY_MARKS))
        and not bare[0].isdigit()
        and label_key(name) not in asked
        and uses.get(label_key(bare), 0) > uses[label_key(name)]
    }
    if slips:
        shown = ", ".join(f"{name!r} as {bare!r}" for name, bare in list(slips.items())[:5])
        notes.append(f"Labels of {field} were read without stray punctuation: {shown}.")
    return names.map(lambda name: slips.get(name, name))


def levels(names: Coded, wanted: Sequence[str] = ()) -> tuple[Indices, list[str]]:
    """Merge names that differ in case or spacing. Return codes and each level's usual spelling.

    The code is -1 for a blank, and for `NA` and its kin unless they are `wanted` as groups.
    """
    names = names.distinct()
    keys = list(map(label_key, names.values))
    asked = set(map(label_key, wanted))
    usual: dict[str, str] = {}
    uses = np.bincount(names.codes).tolist()
    for code in sorted(range(len(keys)), key=lambda code: (-uses[code], names.values[code])):
        if keys[code] in asked or not is_missing(keys[code]):
            usual.setdefault(keys[code], names.values[code])
    index = {key: level for level, key in enumerate(usual)}
    codes = np.array([index.get(key, -1) for key in keys], np.int32)
    return codes[names.codes], list(usual.values())


def _codes_two_groups(numbers: Floats) -> bool:
    """Say whether there are just two values and they are 1 apart, as 0 and 1 or two years are."""
    return np.diff(np.unique(numbers[~np.isnan(numbers)])).tolist() == [1]


def _sort_key(name: str) -> tuple[float, str]:
    """Put numbers in their order, before words in theirs."""
    return float(name) if re.fullmatch(r"-?\d+(\.\d+)?", name) else np.inf, label_key(name)


def _number_name(name: str) -> str:
    """Spell a typed number as `spellings` would, so that --groups 0.0,1.0 finds 0 and 1."""
    try:
        return spellings(pd.Series([float(name)]))[0]
    except ValueError:
        return name


def _find_group(name: str, groups: list[str], field: str) -> int:
    folded = [label_key(group) for group in groups]
    if label_key(name) not in folded:
        hint = did_you_mean(name, groups) if groups else "The field is empty in all of them."
        raise UsageError(f"--groups: no document compared has {field} {name!r}. {hint}")
    return folded.index(label_key(name))
