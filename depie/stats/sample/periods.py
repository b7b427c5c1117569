"""Dates, and the periods that they fall in. Everything is in UTC, and a week starts on Monday."""

import re
from contextlib import suppress
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from depie.core.arrays import Coded, Floats
from depie.core.dates import to_dates
from depie.core.errors import InputError, UsageError
from depie.stats.sample.text import arrow_spellings

Times = NDArray[np.datetime64]

DAYS_A_YEAR = 365.2425
FIRST_MONDAY = np.datetime64("0001-01-01")
MONTHLY_SPAN = np.timedelta64(3 * 366, "D")  # a longer run of dates is compared by year


def standard_times(column: pd.Series) -> Times | None:
    """Return a column of timestamps or ISO 8601 text as times, or None for any other."""
    if column.dtype.kind == "M":
        return pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy("M8[s]")
    if column.dtype.kind in "biuf":
        return None
    codes, texts = arrow_spellings(column)
    texts = pc.if_else(pc.equal(texts, ""), None, texts)
    for kind in (pa.timestamp("us", "UTC"), pa.timestamp("us")):
        with suppress(pa.ArrowInvalid):
            if len(texts.drop_null()[:1].cast(kind)):  # since a whole column fails slowly
                return texts.cast(kind).to_numpy(zero_copy_only=False).astype("M8[s]")[codes]
    return None


def usual_period(times: Times) -> str:
    known = times[~np.isnat(times)]
    return "year" if len(known) and known.max() - known.min() > MONTHLY_SPAN else "month"


def periods(times: Times, period: str) -> Coded:
    """Return each time's period, by a name that sorts in order: 2021-W03, 2021-Q1 or 2021-01."""
    codes, days = pd.factorize(times.astype("M8[D]").view(np.int64))
    return Coded(codes, [_name(day, period) if day else "" for day in days.view("M8[D]").tolist()])


def _name(day: date, period: str) -> str:
    if period == "week":
        return "{}-W{:02}".format(*day.isocalendar()[:2])
    if period == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: {"day": 10, "month": 7, "year": 4}[period]]


def years(times: Times) -> Floats:
    """Return each time's day as a year and its fraction."""
    days = (times.astype("M8[D]") - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")
    return (1970 + days / DAYS_A_YEAR).round(3)


def cut(times: Times, typed: str, order: str | None) -> Coded:
    """Return whether each time is before the typed date, or from it on."""
    start = typed_span(typed, order)[0]
    shown = str(start).removesuffix("T00:00:00")
    return Coded(
        np.where(np.isnat(times), 2, times >= start), [f"before {shown}", f"from {shown}", ""]
    )


def typed_span(typed: str, order: str | None) -> tuple[np.datetime64, np.datetime64]:
    """Return the start and end of what a user typed: a year, a month, a day or a second."""
    text = typed.strip()
    try:
        times = to_dates([f"{text}-01" if re.fullmatch(r"\d{4}", text) else text], text, order)
    except InputError:
        raise UsageError(
            f"The date {text} does not show whether the day or the month comes first. "
            "Write it as 2021-01-20."
        ) from None
    if times is None:
        raise UsageError(f"{text!r} is not a date. Write one as 2021-01-20.")
    n_parts = len(re.findall(r"\d+|[^\W\d]+", text))
    if ":" in text or (n_parts == 1 and len(text) > 8):  # a time, or a Unix time
        unit = "s"
    else:
        unit = "Y" if len(text) == 4 else "M" if n_parts == 2 else "D"
    first = times[0].astype(f"M8[{unit}]")
    return first.astype("M8[s]"), (first + 1).astype("M8[s]")
