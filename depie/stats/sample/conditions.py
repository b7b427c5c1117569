"""Which documents meet a --where."""

import numpy as np

from depie.core.arrays import Coded, Mask
from depie.core.errors import DepieError, UsageError, did_you_mean
from depie.core.values import is_missing, label_key, to_numbers
from depie.stats.field_names import PERIODS, Where
from depie.stats.sample.covariates import STRAY_MARKS
from depie.stats.sample.fields import DocumentFields
from depie.stats.sample.periods import typed_span
from depie.stats.settings import DECIMALS, Settings

_EQUALITIES = ("=", "!=")


def meets(fields: DocumentFields, condition: Where, settings: Settings, notes: list[str]) -> Mask:
    """Return which documents meet a condition. One with no value meets only `FIELD=`."""
    name = fields.named("--where", condition.name)
    column: np.ndarray | Coded
    try:
        if name.reading in PERIODS and condition.sign not in _EQUALITIES:
            raise UsageError(f"Compare the date itself, as in '{name.field}>=2021-01-20'.")
        if name.reading:
            column = fields.read(name)[0]
        elif condition.sign in _EQUALITIES and _is_about_labels(fields, name.field, condition):
            column = fields.names(name.field)
        else:
            is_date = condition.value.count("-") + condition.value.count("/") == 2
            column = fields.plain(name.field, as_dates=is_date)
        if isinstance(column, Coded):
            return _among_labels(column.distinct(), name.field, condition, notes)
        return _within(column, condition, settings)
    except DepieError as error:
        raise UsageError(f"--where {condition}: {error}") from None


def _typed(condition: Where) -> list[str]:
    return [value.strip().strip("'\"") for value in condition.value.split(",")]


def _is_about_labels(fields: DocumentFields, field: str, condition: Where) -> bool:
    """Say whether what was typed is to be matched as text: long ids would round as numbers."""
    typed = _typed(condition)
    if not any(sign.isdigit() for sign in condition.value):
        return True
    return all(value.isdecimal() and len(value) > 15 for value in typed) or (
        fields.column(field).dtype.kind == "b"
    )


def _among_labels(names: Coded, field: str, condition: Where, notes: list[str]) -> Mask:
    if condition.sign not in _EQUALITIES:
        raise UsageError(
            f"{field!r} holds names, such as {max(names.values, default='')!r}, and "
            f"{condition.sign} needs numbers or dates. List the names with = or !=."
        )
    keys = names.map(_bare)
    known = set(keys.values)
    typed = [condition.value] if _bare(condition.value) in known else _typed(condition)
    for value in typed:
        if value and _bare(value) not in known:
            hint = did_you_mean(value, filter(None, names.values))
            if condition.sign == "=" and known.isdisjoint(map(_bare, typed)):
                raise UsageError(f"no document has {field} {value!r}. {hint}")
            notes.append(f"--where {condition}: no document has {field} {value!r}.")
    wanted = set(map(_bare, typed))
    listed = keys.where(lambda key: key in wanted or ("" in wanted and is_missing(key)))
    return listed if condition.sign == "=" else ~listed & ~keys.where(is_missing)


def _bare(label: str) -> str:
    """Return a label as a group's is matched. The point of `.5` is no stray mark."""
    key = label_key(label)
    return key if any(map(str.isdigit, key)) else key.strip(STRAY_MARKS)


def _within(column: np.ndarray, condition: Where, settings: Settings) -> Mask:
    """Compare numbers or times. A typed day, month or year stands for the whole of it."""
    typed = _typed(condition) if condition.sign in _EQUALITIES else [condition.value.strip("'\"")]
    if column.dtype.kind == "M":
        spans = [typed_span(value, settings.date_order) for value in typed]
        below = [column < start for start, _ in spans]
        above = [column >= end for _, end in spans]
    else:
        numbers = [_number(value, settings) for value in typed]
        below = [column < number for number in numbers]
        above = [column > number for number in numbers]
    equal = ~np.all(np.logical_or(below, above), axis=0)
    passing = {
        "=": equal,
        "!=": ~equal,
        "<": below[0],
        ">": above[0],
        "<=": ~above[0],
        ">=": ~below[0],
    }
    return passing[condition.sign] & ~np.isnan(column)


def _number(typed: str, settings: Settings) -> float:
    numbers = to_numbers([typed], "the condition", DECIMALS.get(settings.decimal or ""))
    if numbers is None:
        raise UsageError(f"the field holds numbers, and {typed!r} is not one.")
    return float(numbers[0])
