"""Use over time: each side's documents, and the share of documents that hold each top term."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from depie.core.arrays import Indices
from depie.core.dates import to_dates
from depie.core.values import field_key
from depie.report import canvas
from depie.report.canvas import MUTED, NEGATIVE, POSITIVE, WIDTH, shortened
from depie.report.comparison import KEY, Comparison, has_many_groups
from depie.report.term_plots import LINE, term_axes

MOST_TERMS = 10
MOST_PERIODS = 60
FEWEST_DOCUMENTS = 5  # a share of fewer documents than this is noise, and is not drawn
# Whole names only: `user.created_at` is when an account was opened.
DATE_FIELDS = (
    *("createdat", "date", "datetime", "timestamp", "createdutc", "timeus", "created", "time"),
    *("tweetcreated", "tweettime", "postedat", "posted", "publishedat", "published", "datecreated"),
)
_PERIODS = {"h": "hour", "D": "day", "W": "week", "M": "month", "Y": "year"}


def document_dates(comparison: Comparison, documents: pd.DataFrame) -> pd.Series | None:
    """Return the times of the compared documents, named after their field, if they have any."""
    by_key = {field_key(str(name)): name for name in documents.columns}
    names = [by_key[key] for key in DATE_FIELDS if key in by_key]
    names += list(documents.select_dtypes(["datetime", "datetimetz"]).columns)
    for name in names:
        column = documents[name].iloc[comparison.documents.index]
        codes, values = pd.factorize(column.astype("string"))
        dates = to_dates([*values.tolist(), None], name, comparison.settings.date_order)
        if dates is not None:
            return pd.Series(dates[codes], comparison.documents.index, name=name).dropna()
    return None


def time_plot(
    comparison: Comparison, rows: pd.DataFrame, dates: pd.Series, relations: pd.DataFrame
) -> Figure | None:
    """Plot one target's rows, given strongest first. Return None if all is in one period."""
    target = rows["target"].iloc[0]
    documents = comparison.documents.loc[dates.index].assign(date=dates)
    if comparison.field != "target":
        documents = documents[documents["target"] == target]
    if documents.empty:
        return None
    period, starts, unit = periods(documents["date"].to_numpy())
    if len(starts) < 2:
        return None
    documents = documents.assign(period=period)
    rows = rows.drop_duplicates(KEY).head(MOST_TERMS).sort_values("t")
    height = LINE * (len(rows) + 0.5)
    figure = canvas.new_figure(f"{target}: use over time, by {dates.name}", height + 166)
    lower = term_axes(figure, rows, 22, WIDTH - 34)
    left, _, width, _ = lower.bbox.bounds
    upper = canvas.add_axes(figure, left, height + 46, width, 78)
    _volume(upper, comparison, documents, len(starts), unit)
    _bars(lower, rows, shares(comparison, rows, documents, relations))
    lower.set_title(f"share of each {unit}'s documents; peak at right", size=8, c=MUTED, y=1, pad=4)
    ticks = np.arange(0, len(starts), -(-len(starts) // (3 if unit == "hour" else 4)))
    lower.set_xticks(ticks, np.char.replace(starts[ticks], "T", " "))
    for axes in (lower, upper):
        axes.set_xlim(-0.6, len(starts) - 0.4)
    return figure


def periods(dates: np.ndarray) -> tuple[Indices, np.ndarray, str]:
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


def shares(
    comparison: Comparison, rows: pd.DataFrame, documents: pd.DataFrame, relations: pd.DataFrame
) -> np.ndarray:
    """Return, for each row and period, the share of the documents that hold the row's term."""
    documents = documents.drop_duplicates("doc_id")
    totals = np.bincount(documents["period"])
    uses = comparison.relations[comparison.relations["term"].isin(rows["term"])]
    uses = uses[KEY].assign(doc_id=relations["doc_id"].iloc[uses.index].array).drop_duplicates()
    uses = uses.merge(rows[KEY].assign(line=np.arange(len(rows))), on=KEY)
    uses = uses.merge(documents[["doc_id", "period"]], on="doc_id")
    counts = np.zeros((len(rows), len(totals)))
    np.add.at(counts, (uses["line"].to_numpy(), uses["period"].to_numpy()), 1)
    return np.where(totals >= FEWEST_DOCUMENTS, counts / np.maximum(totals, 1), 0)


def _volume(
    axes: Axes, comparison: Comparison, documents: pd.DataFrame, n_periods: int, unit: str
) -> None:
    if has_many_groups(comparison):
        lines = [("all groups", documents, MUTED, "-")]
    else:
        looks = zip(comparison.sides, (NEGATIVE, POSITIVE), ("--", "-"), strict=True)
        lines = [(s, documents[documents["side"] == s], colour, dash) for s, colour, dash in looks]
    for at, (name, part, colour, dashes) in enumerate(lines):
        axes.plot(np.bincount(part["period"], minlength=n_periods), dashes, c=colour, lw=1.3)
        key = f"{'- -' if dashes == '--' else '—'} {shortened(name, 20)}"
        axes.text(at, 1.06, key, c=colour, ha=("left", "right")[at], transform=axes.transAxes)
    axes.set_ylim(bottom=0)
    axes.set_xticks([])
    axes.yaxis.set_major_locator(MaxNLocator(3, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_label_coords((4 - axes.bbox.x0) / axes.bbox.width, 0.5)
    axes.set_ylabel(f"documents\nper {unit}", rotation=0, ha="left", va="center")


def _bars(axes: Axes, rows: pd.DataFrame, heights: np.ndarray) -> None:
    """Draw each row as one outline of bars, scaled to the row's own peak."""
    edges = (np.arange(heights.shape[1])[:, None] + [-0.42, -0.42, 0.42, 0.42]).ravel()
    outlines = []
    for line, row in enumerate(heights):
        tops = np.outer(row / (row.max() or 1), [0, 0.8, 0.8, 0]).ravel()
        outlines.append(np.column_stack([edges, line - 0.35 + tops]))
        peak = f"{row.max():.1%}" if row.max() < 0.1 else f"{row.max():.0%}"
        axes.text(heights.shape[1] - 0.2, line - 0.2, f" {peak}", size=8, color=MUTED)
    colours = canvas.side_colours(rows["t"])
    axes.add_collection(PolyCollection(outlines, color=colours, linewidths=0.2), False)
