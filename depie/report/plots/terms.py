"""Plots of the stats table: the surest ratios, every term's t, and the commonest terms."""

import math

import numpy as np
import pandas as pd

from depie.core.arrays import Floats
from depie.core.comparison import LEVEL
from depie.report.design import Design
from depie.report.plots import parts
from depie.report.plots.labels import place_labels, set_apart
from depie.report.plots.parts import Scale, colour_of
from depie.report.plots.sheet import (
    FAINT,
    FONT_SIZE,
    INK,
    MUTED,
    SHEET_WIDTH,
    Sheet,
    Stroke,
    Text,
    fitting,
    text_width,
)
from depie.report.rows import FRAGILE, ShownRow

MOST_POINTS = 400
MOST_LABELS = 24
MOST_TERMS_PLOTTED = 16  # of a list of terms
_LINE = 15.0
_ORIGIN, _AREA = np.array([42.0, 48.0]), (SHEET_WIDTH - 52, 232.0)  # of a plot of points


def ratio_plot(design: Design, rows: pd.DataFrame, title: str) -> Sheet:
    """Plot the ratios of the first rows, with their confidence intervals."""
    rows = rows.head(MOST_TERMS_PLOTTED).sort_values(["ratio", "t"])
    bottom, top = 48, 48 + _LINE * (len(rows) + 0.5)
    never = "\u2003◀ ▶ the other side never uses it" * bool(rows["ratio"].isin([0, math.inf]).any())
    sheet = Sheet(title, top + 40, _key(rows) + never)
    colours = [colour_of(design, row) for row in rows.itertuples()]
    left, levels = parts.list_terms(sheet, rows, colours, bottom, _LINE)
    ratios = rows[["ratio", "ratio_low", "ratio_high"]].to_numpy()
    scale, ticks = parts.ratio_scale(ratios, left, SHEET_WIDTH - 14, apart=30)
    per = " per standard deviation" * (design.comparison.kind == "number")
    parts.x_axis(sheet, scale, bottom, ticks, f"times as often{per} (95% interval)")
    parts.side_keys(sheet, design, ["← {}", "{} →"], scale, top + 4)
    sheet.add(Stroke([(scale(1), bottom), (scale(1), top)], MUTED, 0.7))
    for row, colour, y, (x, *ends) in zip(
        rows.itertuples(), colours, levels, scale(ratios), strict=True
    ):
        sheet.add(Stroke([(end, y) for end in np.nan_to_num(ends, nan=x)], colour, 1.6))
        if 0 < row.ratio < math.inf:
            sheet.add(parts.point_of(design, row, x, y))
        else:
            way = 1 if row.ratio else -1
            sheet.add(parts.arrowhead(x + 3 * way, y, (way, 0), colour, row.link))
    return sheet


def _key(rows: pd.DataFrame) -> str:
    fragile = f"\u2003{FRAGILE} fragile" * bool((rows["fragile"] != "").any())
    return f"● a finding (q < {LEVEL})\u2003○ may be chance{fragile}"


def frequency_plot(design: Design, rows: pd.DataFrame, title: str) -> Sheet:
    """Plot t against the number of authors, for rows that have a t, given strongest first."""
    n_terms, rows = len(rows), rows.head(MOST_POINTS)
    sheet = Sheet(title, _AREA[1] + 74)
    authors, t = rows["n_authors"].clip(lower=1).to_numpy(), rows["t"].to_numpy()
    across, up = _frequency_axes(sheet, design, authors, t)
    spots = set_apart(np.column_stack([across(authors), up(t)]) - _ORIGIN)
    has_room = ~np.isnan(spots[:, 0])
    each, spots = list(rows[has_room].itertuples()), spots[has_room]
    _label_points(sheet, design, each, spots, _corners(sheet, design))
    sheet.add(
        *(
            parts.point_of(design, row, x, y)
            for row, (x, y) in zip(each, spots + _ORIGIN, strict=True)
        )
    )
    left = n_terms - len(each)
    sheet.note = _key(rows) + f"\u2003no room for {left:,} more terms" * bool(left)
    return sheet


def _frequency_axes(
    sheet: Sheet, design: Design, authors: Floats, t: Floats
) -> tuple[Scale, Scale]:
    (left, bottom), (right, top) = _ORIGIN, _ORIGIN + _AREA
    margin = max((authors.max() / authors.min()) ** 0.1, 1.15)
    across = Scale(authors.min() / margin, authors.max() * margin**1.4, left, right, is_log=True)
    label = "authors who use the term (log scale)"
    parts.x_axis(sheet, across, bottom, _round_counts(across.low, across.high), label)
    low, high = 0 if design.has_many_groups else min(t.min(), -3), max(t.max(), 3)
    margin = 0.12 * (high - low)
    up = Scale(low and low - margin, high + margin, bottom, top)
    parts.y_axis(sheet, up, left, parts.whole_ticks(up.low, up.high, 6))
    label = "strength of evidence (t)"
    sheet.add(Text(13, (bottom + top) / 2, label, MUTED, anchor="middle", is_upright=True))
    return across, up


def _round_counts(least: float, most: float) -> dict[int, str]:
    """Return a few round numbers in a range, about evenly spaced on a log scale."""
    for steps in ((1,), (1, 3), (1, 2, 5), (1, 1.5, 2, 3, 5, 7)):
        counts = sorted({int(step * 10**power) for power in range(10) for step in steps})
        if len(ticks := [count for count in counts if least <= count <= most]) >= 3:
            return {tick: f"{tick:,}" for tick in ticks}
    return parts.whole_ticks(least, most, 5)


def _corners(sheet: Sheet, design: Design) -> Floats:
    """Name the sides in the plot's corners, and return the boxes that their names take."""
    boxes = []
    for side, y in list(enumerate((5, _AREA[1] - 9)))[design.has_many_groups :]:
        name = f"{'↓↑'[side]} {fitting(design.sides()[side], parts.WIDEST_NAME)}"
        sheet.add(Text(_ORIGIN[0] + 6, _ORIGIN[1] + y, name, design.colours[side], is_bold=True))
        boxes.append((0, y - 4, 1.2 * text_width(name) + 8, y + 10))
    return np.array(boxes)


def _label_points(
    sheet: Sheet, design: Design, rows: list[ShownRow], spots: Floats, reserved: Floats
) -> None:
    """Label the findings, then where there is room the most used terms and the others."""
    n_needed = min(sum(row.q < LEVEL for row in rows), MOST_LABELS - 4)
    most_used = np.argsort(-spots[:, 0], kind="stable")[:4].tolist()
    order = list(dict.fromkeys([*range(n_needed), *most_used, *range(len(rows))]))
    names = [parts.name_of(rows[at]) for at in order[:MOST_LABELS]]
    sizes = np.array([(text_width(name) + 2, FONT_SIZE + 3) for name in names])
    for place in place_labels(spots[order], sizes, _AREA, reserved, n_needed):
        row, spot = rows[order[place.point]], spots[order[place.point]] + _ORIGIN
        left, bottom, right, _ = place.box + np.tile(_ORIGIN, 2)
        side = int(place.direction[0]) + 1
        x, anchor = ((right - 1, "end"), ((left + right) / 2, "middle"), (left + 1, "start"))[side]
        colour = colour_of(design, row)
        sheet.add(Text(x, bottom + 3, names[place.point], colour, anchor=anchor, link=row.link))
        if place.has_line:
            sheet.add(Stroke([spot, spot + place.offset], FAINT, 0.6))


def count_plot(design: Design, rows: pd.DataFrame, title: str) -> Sheet:
    """Plot how many documents hold each of the commonest terms, on each side if there are two."""
    rows = rows.nlargest(MOST_TERMS_PLOTTED, "n_docs").iloc[::-1]
    bottom, top = 36, 36 + _LINE * (len(rows) + 0.5)
    sheet = Sheet(title, top + 40)
    left, levels = parts.list_terms(sheet, rows, [INK] * len(rows), bottom, _LINE)
    counts = rows[["n_docs_low", "n_docs_high"] if design.has_two_sides else ["n_docs"]].to_numpy()
    scale = Scale(0, 1.05 * max(counts.max(), 1), left, SHEET_WIDTH - 14)
    parts.x_axis(
        sheet, scale, bottom, parts.whole_ticks(0, scale.high, 5), "documents that hold the term"
    )
    if design.has_two_sides:
        parts.side_keys(sheet, design, ["■ {}", "■ {}"], scale, top + 4)
    thickness = 11 / counts.shape[1]
    for side, colour in enumerate(design.colours if design.has_two_sides else [MUTED]):
        for level, x in zip(levels, scale(counts[:, side]), strict=True):
            y = level + 5.5 - thickness * side
            sheet.add(
                Stroke([(left, y), (x, y), (x, y - thickness), (left, y - thickness)], colour)
            )
    return sheet
