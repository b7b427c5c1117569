"""The one place where strings become numbers, and where names and labels are compared.

A column is read as a whole, since one value (`1,234`) may need the others to settle its meaning.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from depie.core.errors import InputError, UsageError, did_you_mean
from depie.core.lazy import lazy_regex

_MISSING = lazy_regex(r"|n/?a|nan|nat|<na>|null|none|[-–—.?]|#n/a|#[a-z/0]+[!?]", re.IGNORECASE)
_SIGNED = lazy_regex(r"\((?P<bracketed>.+)\)|(?P<trailed>.+)-|(?P<sign>[-+]?)(?P<plain>.*)", re.S)
_UNITS = " $€£¥%"
_DIGITS = {
    mark: lazy_regex(
        rf"(?:[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|\d+|(?=[{mark}]\d))(?:[{mark}]\d*)?"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """Return what `created_at`, `Created At` and `createdAt` have in common."""
    return re.sub(r"[\s_-]+", "", label_key(name))


def find_field(name: str, columns: Iterable[str]) -> str | None:
    """Return the column that a user means by `name`."""
    columns = list(columns)
    if name in columns:
        return name
    return next((column for column in columns if field_key(column) == field_key(name)), None)


def require_field(flag: str, name: str, columns: Sequence[str]) -> str:
    """Return the documents' column that a flag names, or refuse the flag."""
    if found := find_field(name, columns):
        return found
    advice = did_you_mean(name, columns)
    raise UsageError(f"{flag} {name}: the documents have no such field. {advice}")


def label_key(label: str) -> str:
    """Return a label without what typing varies: letter case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def is_missing(value: str | None) -> bool:
    """Say whether this is how a spreadsheet or a statistics package writes "no value"."""
    return value is None or bool(_MISSING.fullmatch(value.strip()))


def to_numbers(
    values: Sequence[str | None], field: str, decimal: str | None = None
) -> NDArray[np.float64] | None:
    """Return a column as numbers, NaN where missing, or None if most of its values are words.

    `decimal` is "." or ",", for a column whose values do not show which it uses.
    """
    present = [value for value in dict.fromkeys(values) if value and not is_missing(value)]
    readings = {
        mark: {value: number for value in present if (number := _number(value, mark)) is not None}
        for mark in decimal or ".,"
    }
    best = max(readings.values(), key=len)
    numeric = set().union(*readings.values())
    if len(numeric) * 2 <= len(present):
        return None
    if len(best) < len(present):
        odd = next(value for value in present if value not in best)
        raise InputError(
            f"{field!r} holds numbers such as {next(iter(best or numeric))!r}, but also {odd!r}. "
            "Correct that value, or leave it empty."
        )
    if not decimal and len(readings[","]) == len(readings["."]):
        _refuse_unclear_mark(present, field)
    return np.array([best.get(value or "", np.nan) for value in values], np.float64)


def _refuse_unclear_mark(values: list[str], field: str) -> None:
    """Refuse a column in which each mark could stand before decimals or between thousands.

    A point is a decimal point, unless `15.000` stands beside `35`: no one format gives both.
    """
    unclear = [value for value in values if "," in value]
    if not unclear and not all("." in value for value in values):
        unclear = [value for value in values if re.search(r"\.\d\d0", value)]
    if unclear:
        mark = "comma" if "," in unclear[0] else "point"
        raise InputError(
            f"{field!r} holds {unclear[0]!r}, where the {mark} may mark decimals or thousands. "
            "Pass --decimal comma or --decimal point."
        )


def _number(value: str, mark: str) -> float | None:
    value = unicodedata.normalize("NFKC", value).replace("−", "-").replace("–", "-")
    parts = _SIGNED.fullmatch(value.strip(_UNITS))
    assert parts  # the last alternative matches anything
    digits = (parts["bracketed"] or parts["trailed"] or parts["plain"]).strip(_UNITS)
    if not _DIGITS[mark].fullmatch(digits):
        return None
    number = float(re.sub(rf"[^\deE+\-{mark}]", "", digits).replace(",", "."))
    if not np.isfinite(number):
        return None
    return number if parts["sign"] in ("", "+") else -number
