"""Use over time: each side's documents, and the share of them that hold each top term."""

import numpy as np
import pandas as pd

from depie.core.arrays import Indices
from depie.report.design import Design
from depie.report.figures import percent
from depie.report.plots import parts
from depie.report.plots.parts import Scale
from depie.report.plots.sheet import INK, MUTED, RULE, SHEET_WIDTH, Sheet, Stroke, Text
from depie.report.uses import Citations, marked, on_high_side

MOST_TERMS = 8
MOST_PERIODS = 60
FEWEST_DOCUMENTS = 10  # a share of fewer documents than this is noise, and is not drawn
_LINE = 24.0
_PERIODS = {"h": "hour", "D": "day", "W": "week", "M": "month", "Y": "year"}


def time_plot(design: Design, rows: pd.DataFrame, title: str) -> Sheet | None:
    """Plot one target's rows, given strongest first. Return None if all is in one period."""
    documents = design.comparison.documents
    own = ((documents["target"] == rows["target"].iloc[0]) & documents["date"].notna()).to_numpy()
    if not own.any():
        return None
    period = np.full(len(documents), -1)
    period[own], starts, unit = plotted_periods(documents["date"].to_numpy()[own])
    if len(starts) < 2:
        return None
    is_split = design.comparison.by is not None and not design.is_by_date
    rows = rows.drop_duplicates("number").head(MOST_TERMS).iloc[::-1].assign(stratum="", fragile="")
    rows = rows.sort_values("high", kind="stable") if is_split else rows.assign(group="")
    bottom, top = 40, 40 + _LINE * (len(rows) + 0.5)
    whose = "each side’s own" if is_split else f"each {unit}’s"
    note = (
        f"Bars are the share of {whose} documents that hold the term. The peak stands at the right."
    )
    sheet = Sheet(title, top + 110, note)
    left, levels = parts.list_terms(sheet, rows, [INK] * len(rows), bottom, _LINE)
    across = Scale(-0.6, len(starts) - 0.4, left, SHEET_WIDTH - 36)
    ticks = range(0, len(starts), -(-len(starts) // int((across.end - left) / 62)))
    parts.x_axis(sheet, across, bottom, {at: starts[at].replace("T", "\n") for at in ticks})
    _volume(sheet, design, period, across, top + 8, unit)
    if is_split:
        keys = ["↓ {}" + " (dashed)" * design.has_two_sides, "↑ {}"]
        parts.side_keys(sheet, design, keys, across, top + 73)
    for y, sides in zip(levels, shares(design, rows, period, is_split), strict=True):
        _bars(sheet, sides, design.colours if is_split else (MUTED,), across, y)
    return sheet


def plotted_periods(dates: np.ndarray) -> tuple[Indices, np.ndarray, str]:
    """Return each date's period, when each period starts, and the name of their length."""
    # Dates that are only days, months or years are not cut any finer.
    finest = next((code for code in "YMD" if (dates.astype(f"M8[{code}]") == dates).all()), "h")
    for code in list(_PERIODS)[list(_PERIODS).index(finest) :]:
        unit = _PERIODS[code]
        lead = np.timedelta64(3 * (unit == "week"), "D")  # numpy's weeks start on Thursdays
        floored = (dates + lead).astype(f"datetime64[{code}]")
        period = (floored - floored.min()).astype(np.int64)
        if period.max() < MOST_PERIODS:
            break
    opens: np.ndarray = np.arange(floored.min(), floored.max() + 1)
    starts = (opens - lead if lead else opens).astype(str)
    return period, np.char.add(starts, ":00") if unit == "hour" else starts, unit


def shares(design: Design, rows: pd.DataFrame, period: Indices, is_split: bool) -> np.ndarray:
    """Return, for each row, side and period, the share of the documents that hold the row's term.

    `period` is that of each compared document, or -1. Without `is_split` there is one side.
    """
    comparison = design.comparison
    uses = Citations.of(comparison, marked(comparison, rows["number"]))
    shape = (1 + is_split, period.max() + 1)
    found = []
    for row in rows.itertuples():
        is_high = on_high_side(comparison, row.group)
        cell = np.where(period < 0, -1, (is_high & is_split) * shape[1] + period) + 1
        holders = np.unique(uses.document[uses.term == row.number])
        held, totals = (
            np.bincount(cells, minlength=shape[0] * shape[1] + 1)[1:]
            for cells in (cell[holders], cell)
        )
        found.append(np.where(totals >= FEWEST_DOCUMENTS, held / totals.clip(1), 0).reshape(shape))
    return np.array(found)


def _volume(
    sheet: Sheet, design: Design, period: Indices, across: Scale, y: float, unit: str
) -> None:
    comparison = design.comparison
    lines = {MUTED: period >= 0}
    if design.has_two_sides and not design.is_by_date:
        is_high = on_high_side(comparison)
        lines = dict(zip(design.colours, (~is_high, is_high), strict=True))
    counts = [
        np.bincount(period[own & (period >= 0)], minlength=period.max() + 1)
        for own in lines.values()
    ]
    up = Scale(0, 1.05 * np.max(counts), y, y + 58)
    parts.x_axis(sheet, across, y, {})
    parts.y_axis(sheet, up, across.start, parts.whole_ticks(0, up.high, 3))
    sheet.add(Text(4, y + 31, "documents", MUTED), Text(4, y + 19, f"per {unit}", MUTED))
    for at, (colour, own) in enumerate(zip(lines, counts, strict=True), 1):
        points = np.column_stack([across(np.arange(len(own))), up(own)])
        sheet.add(Stroke(points, colour, 1.3, is_dashed=at < len(lines)))


def _bars(
    sheet: Sheet, sides: np.ndarray, colours: tuple[str, ...], across: Scale, y: float
) -> None:
    """Draw a row's sides as bars on one scale: the high side up, and any low side down."""
    edges = across((np.arange(sides.shape[1])[:, None] + [-0.42, -0.42, 0.42, 0.42]).ravel())
    peaks = sides.max(1)
    scale = 0.8 * _LINE / (peaks.sum() or 1)
    floor = y - 0.4 * _LINE + scale * peaks[:-1].sum()
    sheet.add(Stroke([(across.start, floor), (across.end, floor)], RULE, 0.6))
    for side, way in enumerate((-1, 1)[-len(sides) :]):
        tops = floor + np.outer(way * scale * sides[side], [0, 1, 1, 0]).ravel()
        sheet.add(Stroke(np.column_stack([edges, tops]), colours[side]))
        level = y - 3 + 5 * way * (len(sides) - 1)
        sheet.add(Text(across.end + 3, level, percent(peaks[side]), colours[side], 8))
