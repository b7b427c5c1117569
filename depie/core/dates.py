"""The one place where strings become dates. A column's values settle its day and month order."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from depie.core.errors import InputError
from depie.core.lazy import lazy_regex
from depie.core.values import is_missing

ORDERS = ("dmy", "mdy", "ymd")

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = rf"(?P<m>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<y>\d{4}|\d\d)"
# Hours ahead of UTC. Names that several zones share, such as IST, are not read.
_ZONES = {
    **{"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
    **{"akst": -9, "akdt": -8, "hst": -10, "brt": -3, "wet": 0, "west": 1, "bst": 1, "cet": 1},
    **{"cest": 2, "eet": 2, "eest": 3, "msk": 3, "sast": 2, "hkt": 8, "sgt": 8, "jst": 9, "kst": 9},
    **{"awst": 8, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
}
_CLOCK = lazy_regex(
    r"(?:t|(?<=\d{4}):|,? (?:at )?)(?P<h>\d\d?):(?P<min>\d\d)(?::(?P<s>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
    r"(?: ?(?:z|utc|gmt))?(?: ?(?P<sign>[-+])(?P<zh>\d\d):?(?P<zm>\d\d)?)?"
    rf"(?: (?P<zone>{'|'.join(_ZONES)}))?"
)
_WEEKDAY = lazy_regex(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_SPELLINGS = [
    lazy_regex(spelling)
    for spelling in (
        r"(?P<y>\d{4})[-/.年] ?(?P<m>\d\d?)[-/.月] ?(?P<d>\d\d?)[日.]?",
        r"(?P<y>\d{4})(?:[-/](?=\d\d)|m)(?P<m>\d\d?)",
        r"(?P<y>(?:19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)",
        rf"{_DAY}[- /]?(?:of )?{_MONTH},?[- /]?{_YEAR}",
        rf"{_MONTH}[- ]{_DAY},?[- ]{_YEAR}",
        rf"{_MONTH},?[- ](?P<y>\d{{4}})",
    )
]
_ISO = lazy_regex(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|\+00:00)?")
_UNORDERED = lazy_regex(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)")
_EPOCH = lazy_regex(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")  # seconds, down to nanoseconds
_SERIAL = lazy_regex(r"[1-6]\d{4}(?:\.\d+)?")  # a spreadsheet's days, 1927 to 2091
_SERIAL_OF_1970 = 25569
_START, _SECOND = datetime(1970, 1, 1), timedelta(seconds=1)
_NO_DATE = np.iinfo(np.int64).min


def to_dates(
    values: Sequence[str | None], field: str, order: str | None = None, lenient: bool = False
) -> NDArray[np.datetime64] | None:
    """Return a column as UTC times, NaT where missing, or None if most values are not dates.

    Unix times and a spreadsheet's day numbers count as dates, so try `to_numbers` first unless
    dates were asked for. `order` is one of `ORDERS`, for dates such as 01/02/2020. A stray value
    that is no date is an error, or with `lenient` is missing.
    """
    present = [value for value in dict.fromkeys(values) if value and not is_missing(value)]
    seconds = {value: _seconds(value, order or "dmy") for value in present}
    if not order and any(_UNORDERED.match(value.strip()) for value in present):
        seconds = _settle(seconds, {value: _seconds(value, "mdy") for value in present}, field)
    odd = [value for value in present if seconds[value] is None]
    if len(odd) * 2 >= len(present):
        return None
    if odd and not lenient:
        raise InputError(
            f"{field!r} holds dates, but also {odd[0]!r}. "
            "Write it like the others or as 2020-12-31, or leave it empty."
        )
    seconds |= dict.fromkeys(odd, _NO_DATE)
    times = [seconds.get(value or "", _NO_DATE) for value in values]
    return np.array(times, np.int64).view("datetime64[s]")


def _settle(
    day_first: dict[str, int | None], month_first: dict[str, int | None], field: str
) -> dict[str, int | None]:
    """Return the reading under which more of the values are dates."""
    lead = sum((month_first[v] is None) - (day_first[v] is None) for v in day_first)
    unclear = next((value for value in day_first if day_first[value] != month_first[value]), None)
    if unclear and not lead:
        raise InputError(
            f"{field!r} holds dates such as {unclear!r}, and does not show whether the day or the "
            "month comes first. Pass --date-order dmy or --date-order mdy."
        )
    return day_first if lead > 0 else month_first


def _seconds(value: str, order: str) -> int | None:
    """Return the seconds since 1970. A time with no zone is taken as UTC."""
    if _ISO.fullmatch(value):  # most columns, and several times as fast as the rest
        with suppress(ValueError):
            return (datetime.fromisoformat(value[:19]) - _START) // _SECOND
    value = " ".join(unicodedata.normalize("NFKC", value).split())
    if epoch := _EPOCH.fullmatch(value):
        return int(epoch[1])
    if _SERIAL.fullmatch(value):
        return round((float(value) - _SERIAL_OF_1970) * 86400)
    value = _WEEKDAY.sub("", value.lower())
    clock = _CLOCK.search(value)
    day = _day(value[: clock.start()] + value[clock.end() :] if clock else value, order)
    time = _time_of_day(clock) if clock else 0
    return None if day is None or time is None else day + time


def _day(value: str, order: str) -> int | None:
    if found := _UNORDERED.fullmatch(value):
        parts = dict(zip(order, found.groups(), strict=True))
    elif found := next(filter(None, (s.fullmatch(value) for s in _SPELLINGS)), None):
        parts = found.groupdict()
    else:
        return None
    year = int(parts["y"])
    if len(parts["y"]) <= 2:
        year += 2000 if year < 69 else 1900  # as POSIX reads two digits
    month = int(parts["m"]) if parts["m"].isdigit() else _MONTHS.index(parts["m"]) + 1
    try:
        return (datetime(year, month, int(parts.get("d", 1))) - _START) // _SECOND
    except ValueError:
        return None


def _time_of_day(clock: re.Match[str]) -> int | None:
    hour, minute, second, zone_hours, zone_minutes = (
        int(clock[part] or 0) for part in ("h", "min", "s", "zh", "zm")
    )
    if (hour, minute, second) > (24, 0, 0) or minute > 59 or second > 60:  # 60 is a leap second
        return None
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    offset = (zone_hours * 60 + zone_minutes) * (-1 if clock["sign"] == "-" else 1)
    if (zone := clock["zone"]) and not clock["sign"]:
        offset = 60 * _ZONES[zone]
    return (hour * 60 + minute - offset) * 60 + second
