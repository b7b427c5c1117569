"""Plots of the stats table: t against frequency, and the top terms' intervals."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from depie.report import canvas
from depie.report.canvas import FAINT, MUTED, NEGATIVE, POSITIVE, RULE, WIDTH, shortened
from depie.report.comparison import LEAST_T, Q_LEVEL, Comparison, has_many_groups
from depie.report.labels import NEAR, Floats, place_labels

MOST_POINTS = 400
MOST_LABELS = 26
MOST_NEEDED = 20  # labels that may stand away from their points, with a line to them
MOST_INTERVALS = 16
NARROWEST_MARGIN = 100.0  # of a list of terms; the plot over time has an axis label there too
LINE = 15.0  # the height of a row of a list of terms


def frequency_plot(comparison: Comparison, rows: pd.DataFrame, title: str) -> Figure:
    """Plot t against the number of authors, for rows that have a t, given strongest first."""
    if has_many_groups(comparison):  # a term stands once, for the group that favours it most
        rows = rows.drop_duplicates(["kind", "term"])
    is_cut, rows = len(rows) > MOST_POINTS, rows.head(MOST_POINTS)
    area = (WIDTH - 52, 232.0)
    figure = canvas.new_figure(title, area[1] + 62)
    axes = canvas.add_axes(figure, 42, 36, *area)
    points = np.column_stack([np.log10(rows["n_authors"].to_numpy(float)), rows["t"]])
    _frequency_axes(axes, points, comparison)
    if is_cut:
        at = (1 - 6 / WIDTH, 8 / figure.bbox.height)
        figure.text(*at, f"{MOST_POINTS} strongest terms", size=8, color=MUTED, ha="right")
    _dots(axes, points, rows)
    _label_points(axes, points, rows, area)
    _key(figure)
    return figure


def _frequency_axes(axes: Axes, points: Floats, comparison: Comparison) -> None:
    (fewest, lowest), (most, highest) = points.min(0), points.max(0)
    margin = max(0.1 * (most - fewest), 0.06)
    axes.set_xlim(fewest - margin, most + 1.4 * margin)
    ticks = _round_counts(10 ** (fewest - margin), 10 ** (most + margin))
    axes.set_xticks(np.log10(ticks), [f"{tick:,}" for tick in ticks])
    axes.set_xlabel("authors who use the term (log scale)")
    many = has_many_groups(comparison)
    lowest, highest = 0 if many else min(lowest, -3), max(highest, 3)
    margin = 0.12 * (highest - lowest)
    axes.set_ylim(0 if many else lowest - margin, highest + margin)
    axes.yaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    axes.set_ylabel("t")
    axes.axhspan(-LEAST_T, LEAST_T, color=RULE, alpha=0.55, linewidth=0, zorder=0)
    low, high = side_names(comparison)
    corner: dict[str, Any] = {"transform": axes.transAxes, "weight": "bold"}
    axes.text(0.015, 0.965, f"↑ {high}", color=POSITIVE, **corner)
    if not many:
        axes.text(0.015, 0.02, f"↓ {low}", color=NEGATIVE, **corner)


def _round_counts(least: float, most: float) -> list[int]:
    """Return a few round numbers in a range, about evenly spaced on a log scale."""
    for steps in ((1,), (1, 3), (1, 2, 5), (1, 1.5, 2, 3, 5, 7)):
        counts = sorted({int(step * 10**power) for power in range(10) for step in steps})
        if len(ticks := [count for count in counts if least <= count <= most]) >= 3:
            return ticks
    even = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]).tick_values(least, most)
    return [int(count) for count in even if least <= count <= most]


def side_names(comparison: Comparison) -> tuple[str, str]:
    if has_many_groups(comparison):
        return "less than the rest", "more than the rest"
    return shortened(comparison.sides[0]), shortened(comparison.sides[1])


def _dots(axes: Axes, points: Floats, rows: pd.DataFrame) -> None:
    """Draw a point for each row, filled where q < 0.05."""
    holds = (rows["q"] < Q_LEVEL).to_numpy()
    edge = canvas.side_colours(rows["t"], weak=FAINT)
    fill = np.where(holds, edge, "#ffffff")
    x, y = points.T
    dots = axes.scatter(x, y, 20, facecolors=fill, edgecolors=list(edge), linewidths=0.9, zorder=2)
    dots.set_urls([canvas.row_link(row) for row in rows.index])


def _key(figure: Figure) -> None:
    at = (4 / WIDTH, 8 / figure.bbox.height)
    figure.text(*at, f"● q < {Q_LEVEL}\u2003○ not", size=8, color=MUTED)


def _label_points(
    axes: Axes, points: Floats, rows: pd.DataFrame, area: tuple[float, float]
) -> None:
    """Label the terms with |t| > 2, then where there is room the most used and the others."""
    n_needed = min(int((rows["t"].abs() > LEAST_T).sum()), MOST_NEEDED)
    order = list(range(len(rows)))
    most_used = np.argsort(-points[:, 0], kind="stable")[:4].tolist()
    order = list(dict.fromkeys(order[:n_needed] + most_used + order))
    rows, points = rows.iloc[order[:MOST_LABELS]], points[order]
    texts = term_names(rows)
    sizes = np.array([(canvas.text_width(text) + 2, canvas.FONT_SIZE + 2) for text in texts])
    limits = np.array([axes.get_xlim(), axes.get_ylim()]).T
    scale = area / (limits[1] - limits[0])
    notes = [(text.get_position(), canvas.text_width(text.get_text())) for text in axes.texts]
    reserved = [(0, y * area[1] - 3, 1.2 * width + 8, y * area[1] + 9) for (_, y), width in notes]
    colours = canvas.side_colours(rows["t"])
    leaders = []
    spots = (points - limits[0]) * scale
    for place in place_labels(spots, sizes, area, np.array(reserved), n_needed):
        at, side = place.point, int(place.direction[0]) + 1
        left, bottom, right, _ = place.box
        anchor = np.array([(right - 1, (left + right) / 2, left + 1)[side], bottom + 2.8])
        x, y = anchor / scale + limits[0]
        link = canvas.row_link(rows.index[at])
        axes.text(x, y, texts[at], ha=("right", "center", "left")[side], c=colours[at], url=link)
        if np.hypot(*place.offset) > NEAR + 1:
            leaders.append([points[at], points[at] + place.offset / scale])
    axes.add_collection(LineCollection(leaders, colors=FAINT, linewidths=0.6, zorder=1), False)


def term_names(rows: pd.DataFrame) -> list[str]:
    if "group" not in rows:
        return [shortened(label) for label in rows["label"]]
    pairs = zip(rows["label"], rows["group"], strict=True)
    return [f"{shortened(label, 18)} · {shortened(group, 12)}" for label, group in pairs]


def interval_plot(comparison: Comparison, rows: pd.DataFrame, title: str) -> Figure:
    """Plot the effects of the first rows, with their confidence intervals."""
    rows = rows.head(MOST_INTERVALS).sort_values("effect")
    height = LINE * (len(rows) + 0.5)
    figure = canvas.new_figure(title, height + 76)
    axes = term_axes(figure, rows, 36, WIDTH - 14)
    y = np.arange(len(rows))
    ends = rows[["ci_low", "ci_high"]].to_numpy(float)
    known = np.append(ends[np.isfinite(ends)], [0, *rows["effect"]])
    margin = 0.05 * np.ptp(known) or 1
    limits = (known.min() - margin, known.max() + margin)
    axes.set_xlim(limits)
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.set_xlabel(_effect_name(comparison))
    axes.axvline(0, color=MUTED, linewidth=0.7, zorder=1)
    starts, stops = np.clip(ends, *limits).T
    axes.hlines(y, starts, stops, list(canvas.side_colours(rows["t"])), lw=1.6, zorder=1)
    _dots(axes, np.column_stack([rows["effect"], y]), rows)
    low, high = (shortened(name, 18) for name in side_names(comparison))
    above: dict[str, Any] = {"transform": axes.transAxes, "weight": "bold"}
    axes.text(0, 1 + 4 / height, f"← {low}", color=NEGATIVE, **above)
    axes.text(1, 1 + 4 / height, f"{high} →", color=POSITIVE, ha="right", **above)
    _key(figure)
    return figure


def _effect_name(comparison: Comparison) -> str:
    if comparison.kind == "number":
        return f"mean {shortened(comparison.field, 14)} minus expected (95% CI)"
    group = "the group" if has_many_groups(comparison) else shortened(comparison.sides[1], 12)
    return f"share from {group} minus expected (95% CI)"


def term_axes(figure: Figure, rows: pd.DataFrame, bottom: float, right: float) -> Axes:
    """Add axes with a line for each row, from the bottom up, its relation and term at the left."""
    names = term_names(rows)
    relations = [shortened(relation, 14) for relation in rows["relation"]]
    left = max(map(canvas.text_width, names)) + 0.8 * max(map(canvas.text_width, relations)) + 20
    left = max(left, NARROWEST_MARGIN)
    axes = canvas.add_axes(figure, left, bottom, right - left, LINE * (len(rows) + 0.5))
    axes.set_ylim(-0.75, len(rows) - 0.25)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    for line, (row, colour) in enumerate(
        zip(rows.index, canvas.side_colours(rows["t"]), strict=True)
    ):
        y = (bottom + LINE * (line + 0.75) - 3) / figure.bbox.height
        figure.text(4 / WIDTH, y, relations[line], size=0.8 * canvas.FONT_SIZE, color=MUTED)
        link = canvas.row_link(row)
        figure.text((left - 6) / WIDTH, y, names[line], ha="right", color=colour, url=link)
    return axes
