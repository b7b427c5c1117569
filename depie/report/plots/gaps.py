"""The gap between the sides in each stratum, as a small panel for each term."""

import math

import numpy as np
import pandas as pd

from depie.core.comparison import CHANGE, LEVEL
from depie.report.design import Design
from depie.report.figures import q_is
from depie.report.plots import parts
from depie.report.plots.parts import Scale
from depie.report.plots.sheet import FAINT, INK, MUTED, SHEET_WIDTH, Sheet, Stroke, Text, fitting

LINES = 3  # of panels
_NOTE = (
    "Times as often; 95% intervals, cut at the edge. ○ may be chance. ▲▼ one side never uses it."
)
_LEFT, _BOTTOM, _HEIGHT, _ABOVE, _BETWEEN = 40.0, 54.0, 66.0, 32.0, 10.0


def gap_plot(design: Design, changes: pd.DataFrame, rows: pd.DataFrame, title: str) -> Sheet:
    """Plot the ratio in each stratum for the first of `changes`. `rows` has the strata's rows."""
    strata = design.strata
    per_line = 3 if len(strata) == 2 else 2
    changes = changes.head(LINES * per_line)
    rows = rows[(rows["stratum"] != CHANGE) & rows["ratio"].notna()].merge(
        changes[["number", "group"]]
    )
    n_lines = -(-len(changes) // per_line)
    sheet = Sheet(title, _BOTTOM + n_lines * (_HEIGHT + _ABOVE) + 48, _NOTE)
    whole = Scale(0, 1, 4, SHEET_WIDTH - _BETWEEN)
    parts.side_keys(sheet, design, ["↓ more for {}", "↑ more for {}"], whole, sheet.height - 46)
    found = "The change of a term in bold is" if (changes["q"] < LEVEL).any() else "No change is"
    said = f"{found} a finding (q < {LEVEL}). Each q is for the change."
    sheet.add(Text(4, sheet.height - 30, said, MUTED, 8))
    width = (SHEET_WIDTH - _LEFT) / per_line - _BETWEEN
    named = range(len(strata)) if len(strata) <= 3 else (0, len(strata) - 1)
    names = {x: "\n".join(fitting(part, 55, 8) for part in strata[x].split(" ", 1)) for x in named}
    margin = max(0.5, 0.14 * len(strata))
    for at, change in enumerate(changes.itertuples()):
        line, column = divmod(at, per_line)
        left = _LEFT + column * (width + _BETWEEN)
        bottom = _BOTTOM + (n_lines - 1 - line) * (_HEIGHT + _ABOVE)
        across = Scale(-margin, len(strata) - 1 + margin, left, left + width)
        up, ticks = parts.ratio_scale(rows["ratio"].to_numpy(), bottom, bottom + _HEIGHT, apart=11)
        parts.x_axis(sheet, across, bottom, names if at + per_line >= len(changes) else {})
        parts.y_axis(sheet, up, left, {} if column else ticks)
        own = rows[(rows["number"] == change.number) & (rows["group"] == change.group)]
        _ratios(sheet, design, own, across, up)
        name = fitting(" · ".join(filter(None, (change.label, change.group))), width)
        about = f"{fitting(change.relation, 60, 7)}, {q_is(change.q)}"
        colour = INK if change.q < LEVEL else MUTED
        sheet.add(Text(left, up.end + 14, name, colour, is_bold=change.q < LEVEL, link=change.link))
        sheet.add(Text(left, up.end + 4, about, MUTED, 7))
    return sheet


def _ratios(sheet: Sheet, design: Design, rows: pd.DataFrame, across: Scale, up: Scale) -> None:
    rows = rows.assign(x=across(pd.Index(design.strata).get_indexer(rows["stratum"]))).sort_values(
        "x"
    )
    sheet.add(Stroke([(across.start, up(1)), (across.end, up(1))], FAINT, 0.6, is_dashed=True))
    sheet.add(Stroke(np.column_stack([rows["x"], up(rows["ratio"])]), FAINT, 0.8))
    for row in rows.itertuples():
        y, colour = up(row.ratio), parts.colour_of(design, row, FAINT)
        ends = np.nan_to_num(up([row.ratio_low, row.ratio_high]), nan=y)
        sheet.add(Stroke([(row.x, end) for end in ends], colour, 1.2))
        if 0 < row.ratio < math.inf:
            sheet.add(parts.point_of(design, row, row.x, y))
        else:
            sheet.add(parts.arrowhead(row.x, y, (0, 1 if row.ratio else -1), colour, row.link))
