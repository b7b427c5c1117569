"""What the plots share: scales with their axes, a list of terms, and the marks of a row."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from depie.core.comparison import LEVEL
from depie.report.design import Design
from depie.report.plots.sheet import (
    FAINT,
    MUTED,
    Dot,
    Mark,
    Sheet,
    Stroke,
    Text,
    fitting,
    text_width,
)
from depie.report.rows import FRAGILE, ShownRow

TICK_SIZE = 8.0
WIDEST_NAME = 140.0  # points
NARROWEST_MARGIN = 100.0  # of a list of terms; the plot over time has an axis label there too
_TICK = 3.0
_RATIO_STEPS = (
    (1.1, 1.2, 1.3),
    (1.25, 1.5, 2),
    (1.5, 2, 3),
    (2, 5, 10),
    (3, 10, 30),
    (10, 100, 1000),
)


@dataclass(frozen=True, slots=True)
class Scale:
    """Maps the values from `low` to `high` onto the places from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    is_log: bool = False

    def __call__(self, values: Any) -> Any:
        """Return the places of one value or many. Those beyond the scale stand at its ends."""
        turn = np.log if self.is_log else np.asarray
        share = turn(np.clip(values, self.low, self.high)) - turn(self.low)
        return self.start + share / (turn(self.high) - turn(self.low)) * (self.end - self.start)


def x_axis(sheet: Sheet, scale: Scale, y: float, ticks: Mapping[Any, str], label: str = "") -> None:
    """Draw an axis with the ticks that lie on it. A tick's name may have two lines."""
    sheet.add(Stroke([(scale.start, y), (scale.end, y)], FAINT, 0.8))
    for value, name in ticks.items():
        if scale.low <= value <= scale.high:
            x = scale(value)
            sheet.add(Stroke([(x, y), (x, y - _TICK)], FAINT, 0.8))
            for at, line in enumerate(name.splitlines()):
                sheet.add(Text(x, y - 12 - 10 * at, line, MUTED, TICK_SIZE, "middle"))
    if label:
        sheet.add(Text((scale.start + scale.end) / 2, y - 26, label, MUTED, anchor="middle"))


def y_axis(sheet: Sheet, scale: Scale, x: float, ticks: Mapping[Any, str]) -> None:
    sheet.add(Stroke([(x, scale.start), (x, scale.end)], FAINT, 0.8))
    for value, name in ticks.items():
        if scale.low <= value <= scale.high:
            y = scale(value)
            sheet.add(Stroke([(x, y), (x - _TICK, y)], FAINT, 0.8))
            sheet.add(Text(x - 5, y - 3, name, MUTED, TICK_SIZE, "end"))


def whole_ticks(low: float, high: float, most: int) -> dict[int, str]:
    """Return evenly spaced round numbers, with at most `most` steps from `low` to `high`."""
    steps = (step * 10**power for power in range(12) for step in (1, 2, 5))
    step = next(step for step in steps if high - low <= most * step)
    values = range(math.ceil(low / step) * step, math.floor(high) + 1, step)
    return {value: f"{value:,}".replace("-", "−") for value in values}


def ratio_scale(
    ratios: np.ndarray, start: float, end: float, apart: float
) -> tuple[Scale, dict[float, str]]:
    """Return a log scale that holds 1 and these ratios, with ticks at least `apart` points apart.

    Both halves count upwards from 1, as times as often for their own side.
    """
    known = np.append(ratios[(ratios > 0) & np.isfinite(ratios)], [0.9, 1.1])
    margin = (known.max() / known.min()) ** 0.09
    scale = Scale(known.min() / margin, known.max() * margin, start, end, is_log=True)
    reach = max(scale.high, 1 / scale.low)
    steps = next((steps for steps in _RATIO_STEPS if reach < steps[-1] ** 1.3), _RATIO_STEPS[-1])
    per_log = (end - start) / math.log(scale.high / scale.low)
    kept = [1.0]
    for step in steps:
        kept += [step] * (per_log * math.log(step / kept[-1]) >= apart)
    return scale, {step**sign: f"{step:g}×" for step in kept for sign in (-1, 1)}


def colour_of(design: Design, row: ShownRow, weak: str = MUTED) -> str:
    """Return the colour of a finding's side, and `weak` for any other row."""
    return design.colours[row.t > 0] if row.q < LEVEL else weak


def point_of(design: Design, row: ShownRow, x: float, y: float) -> Dot:
    return Dot(x, y, colour_of(design, row, FAINT), row.q < LEVEL, row.link)


def arrowhead(x: float, y: float, way: tuple[int, int], colour: str, link: str = "") -> Mark:
    """Return a triangle whose tip is at this place, and points along `way`."""
    along, across = np.array(way), np.array(way[::-1])
    corners = np.array([0 * along, 3 * across - 6 * along, -3 * across - 6 * along])
    return Stroke(corners + np.array([x, y]), colour, link=link)


def name_of(row: ShownRow) -> str:
    """Return a row's label, with its group or stratum if it has one."""
    place = " · ".join(
        fitting(name, 0.4 * WIDEST_NAME) for name in (row.group, row.stratum) if name
    )
    label = fitting(row.label, WIDEST_NAME * (0.7 if place else 1)) + FRAGILE * bool(row.fragile)
    return f"{label} · {place}" if place else label


def list_terms(
    sheet: Sheet, rows: pd.DataFrame, colours: list[str], bottom: float, line: float
) -> tuple[float, list[float]]:
    """Write each row's relation and term, from the bottom up; return their edge and levels."""
    each = list(rows.itertuples())
    names = list(map(name_of, each))
    relations = [fitting(row.relation, 70, 7) for row in each]
    right = max(map(text_width, names)) + max(text_width(name, 7) for name in relations) + 20
    right = max(right, NARROWEST_MARGIN)
    levels = [bottom + line * (at + 0.75) for at in range(len(each))]
    for row, relation, name, colour, y in zip(each, relations, names, colours, levels, strict=True):
        sheet.add(Text(4, y - 3, relation, MUTED, 7))
        sheet.add(Text(right - 6, y - 3, name, colour, anchor="end", link=row.link))
    return right, levels


def side_keys(sheet: Sheet, design: Design, keys: list[str], scale: Scale, y: float) -> None:
    """Write the sides' names, each in its own pattern such as `← {}`, over a scale's ends."""
    ends = zip((scale.start, scale.end), ("start", "end"), strict=True)
    for key, name, colour, (x, anchor) in zip(
        keys, design.sides(), design.colours, ends, strict=True
    ):
        room = (scale.end - scale.start) / 2.3 - text_width(key.format(""), TICK_SIZE)
        text = key.format(fitting(name, max(room, 30), TICK_SIZE))
        sheet.add(Text(x, y, text, colour, TICK_SIZE, anchor, is_bold=True))
