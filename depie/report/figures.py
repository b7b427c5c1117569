"""Numbers as they are printed, and what a row's numbers say in a sentence."""

import math

from depie.core.comparison import CHANGE, LEVEL, SCORE
from depie.core.summary import count
from depie.report.design import Design
from depie.report.rows import Q_STARS, ShownRow, has_test

BLANK = "–"
HIGHER = "Higher names the side with the higher rate; 2× is twice as high."  # under a `gap`
PER = 1_000  # mentions, or whatever else a rate is of


def figure(value: float) -> str:
    """Return a ratio, rate or score to two or three digits."""
    size = abs(value)
    if math.isnan(size):
        return BLANK
    if size in (0, math.inf):
        return "∞" if size else "0"
    decimals = 0 if size >= 100 else 1 if size >= 2 else max(2, 1 - math.floor(math.log10(size)))
    return fixed(value, decimals)


def fixed(value: float, decimals: int = 2) -> str:
    return BLANK if math.isnan(value) else f"{value:,.{decimals}f}".replace("-", "−")


def whole(value: float) -> str:
    return fixed(value, 0)


def percent(share: float) -> str:
    if math.isnan(share):
        return BLANK
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.{int(0 < share < 0.1)}%}"


def chance(value: float) -> str:
    """Return a p or q, with as many digits as keep it on its own side of each star's level."""
    if value < Q_STARS[-1]:
        return f"<{Q_STARS[-1]}"
    decimals = 3
    while any(value < level <= round(value, decimals) for level in Q_STARS):
        decimals += 1
    return fixed(value, decimals)


def q_is(q: float) -> str:
    """Return `q = 0.031` or `q < 0.001`."""
    return f"q = {chance(q)}".replace("= <", "< ")


def rate(row: ShownRow, value: float) -> str:
    """Return one of a row's rates for every `PER`, or a score's mean as it is."""
    return figure(value if row.kind == SCORE else PER * value)


def ratio(row: ShownRow) -> str:
    """Return the high side's rate over the low side's; for a score, the difference of means."""
    if row.kind == SCORE:
        return "+" * (row.effect > 0) + figure(row.effect)
    return figure(row.ratio)


def interval(row: ShownRow) -> str:
    if row.kind == SCORE:
        return f"{figure(row.ci_low)} to {figure(row.ci_high)}" if has_test(row) else BLANK
    return _between(row.ratio_low, row.ratio_high)


def _between(low: float, high: float) -> str:
    if math.isnan(low) or (low, high) == (0, math.inf):
        return BLANK
    if high == math.inf:
        return f"≥ {figure(low)}"
    return f"{figure(low)} to {figure(high)}" if low else f"≤ {figure(high)}"


def favoured(row: ShownRow) -> tuple[float, float, float]:
    """Return the ratio and its bounds with the higher of the two rates on top."""
    ends = (row.ratio, row.ratio_low, row.ratio_high)
    if not row.ratio < 1:
        return ends
    size, high, low = (1 / end if end else math.inf for end in ends)
    return size, low, high


def multiple(row: ShownRow) -> str:
    """Return how many times as often the favoured side uses a term, as `4.2×` or `≥12×`."""
    if row.kind == SCORE:
        return f"+{figure(abs(row.effect))}" if has_test(row) else ""
    size, low, _ = favoured(row)
    if size == math.inf:
        return f"≥{figure(low)}×" if low > 1 else "only"
    return "" if math.isnan(size) else f"{figure(size)}×"


def gap(design: Design, row: ShownRow) -> str:
    """Return the side that uses a term more and by how much, as `R 4.2×`."""
    size = multiple(row) if has_test(row) else ""
    return f"{design.sides(row.group)[row.t > 0]} {size}" if size else BLANK


def claim(design: Design, row: ShownRow) -> str:
    """Return what a row says, in a sentence or two."""
    if not has_test(row):
        used = f"{count(int(row.n_authors), 'author')} in {count(int(row.n_docs), 'document')}"
        untested = row.reason and design.comparison.by
        return f"Used by {used}." + f" It was not tested: {row.reason}." * bool(untested)
    said = _change(design, row) if row.stratum == CHANGE else _difference(design, row)
    q = q_is(row.q)
    if row.q < LEVEL:
        return f"{said} This is a finding ({q})."
    if row.reason and "t_paper" not in row.reason:  # that one only says why a column is empty
        return f"{said} This is no finding ({q}), because {row.reason}."
    return f"{said} Among so many tests, this may be chance ({q})."


def _difference(design: Design, row: ShownRow) -> str:
    low, high = design.sides(row.group)
    if row.kind == SCORE:
        means = f"{figure(row.rate_high)} for {high} and {figure(row.rate_low)} for {low}"
        return (
            f"The mean score is {means}; the difference is {ratio(row)} ({_within(interval(row))})."
        )
    more, less = (low, high) if row.ratio < 1 else (high, low)
    size, *bounds = favoured(row)
    within = _within(_between(*bounds))
    if design.comparison.kind == "number":
        step = (
            more
            if design.is_trend
            else f"{'lower' if row.ratio < 1 else 'higher'} in {design.field}"
        )
        return f"The rate is {figure(size)} times as high one standard deviation {step} ({within})."
    if size == math.inf:
        least = f": the rate for {more} is at least {figure(bounds[0])} times as high (95% bound)"
        return f"The term never occurs for {less}{least * (bounds[0] > 1)}."
    return f"The rate for {more} is {figure(size)} times that for {less} ({within})."


def _change(design: Design, row: ShownRow) -> str:
    strata = design.strata
    if len(strata) > 2:
        most = f" It departs most for {row.leans}." * bool(row.leans)
        return f"This tests whether the gap is the same for every {design.across}.{most}"
    low, high = design.sides(row.group)
    moved = f"moves by {ratio(row)}" if row.kind == SCORE else f"is multiplied by {ratio(row)}"
    return (
        f"Between “{strata[0]}” and “{strata[1]}”, the {'gap' if row.kind == SCORE else 'ratio'} "
        f"of {high} to {low} {moved} ({_within(interval(row))})."
    )


def _within(bounds: str) -> str:
    return "95% interval: " + ("unbounded" if bounds == BLANK else bounds)
