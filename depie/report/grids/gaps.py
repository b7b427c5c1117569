"""The gap between the sides in each stratum, for the terms in which it changes."""

import math
from collections import Counter

import pandas as pd

from depie.core.comparison import CHANGE, LEVEL, SCORE
from depie.core.summary import count
from depie.report import figures
from depie.report.counted import sizes
from depie.report.design import Design
from depie.report.figures import BLANK, chance
from depie.report.grids.markup import Grid, more_rows
from depie.report.grids.nearest import NEAREST
from depie.report.rows import MARKS, ShownRow, asked_first, marks

MOST_STRATA = 4  # that get a column each


def gaps(design: Design, rows: pd.DataFrame, most: int) -> list[Grid | str]:
    """Say for how many terms the gap differs between the strata; return those, or the nearest.

    A codebook's categories come first, whether or not their gap differs.
    """
    changes = rows[rows["stratum"] == CHANGE].dropna(subset="p")
    if changes.empty:
        return []
    found = changes[changes["q"] < LEVEL]
    shown = asked_first(
        changes, changes.index.isin((found if len(found) else changes.head(NEAREST)).index)
    )
    within = rows[rows["number"].isin(shown["number"])].itertuples()
    by_key = {(row.number, row.group, row.stratum): row for row in within}
    lines = [
        _line(design, row, {s: by_key.get((row.number, row.group, s)) for s in design.strata})
        for row in shown.itertuples()
    ]
    low, high = design.sides()
    said = f"The gap between {low} and {high} differs by {design.across} for "
    said += f"{f'{len(found):,}' if len(found) else 'none'} of the "
    said += f"{count(len(changes), 'term')} tested (q < {LEVEL})."
    if found.empty and (parts := sizes(design)):
        least = min(parts, key=parts.__getitem__)
        said += f" A change may have been missed: the smallest part ({least}) has "
        said += f"{count(parts[least][0], 'document')}."
    notes = [f"Under each {design.across} is the side with the higher rate; 2× is twice as high."]
    if len(design.strata) == 2:
        ways = Counter(
            dict(line)["The gap is"] for line, q in zip(lines, shown["q"], strict=True) if q < LEVEL
        ).most_common()
        told = ", ".join(f"{way} for {n:,}" for way, n in ways if way != BLANK)
        said += f" The gap is {told}." * bool(told)
        notes.append(
            f"Change is the ratio of {high} to {low} in the second over that in the first. Its "
            "interval does not allow for the number of terms tested; q does."
        )
    notes += [MARKS, design.glossary(shown["relation"].head(most))]
    notes.append(f"A term that is a finding in just one {design.across} need not have changed.")
    notes += more_rows(len(lines) - most)
    title = f"The gap in each {design.across}"
    title += ": the nearest to a change, which are not findings" * found.empty
    header = [name for name, _ in lines[0]]
    cells = [[text for _, text in line] for line in lines[:most]]
    links = shown["link"].tolist()[:most]
    return [said, Grid(title, header, cells, notes, [len(header) - 1], links)]


def _line(
    design: Design, change: ShownRow, strata: dict[str, ShownRow | None]
) -> list[tuple[str, str]]:
    """Return a term's cells, each with its column's name."""

    def gap(row: ShownRow | None) -> str:
        return BLANK if row is None else figures.gap(design, row) + marks(row)

    cells = [("Term", change.label + marks(change)), ("Relation", design.place(change))]
    if len(strata) <= MOST_STRATA:
        cells += [(name, gap(row)) for name, row in strata.items()]
    if len(strata) == 2:
        way = _way(*strata.values())
        size = f"{figures.ratio(change)} ({figures.interval(change)})"
        cells += [
            ("The gap is", "perhaps " * (way != BLANK and change.q >= LEVEL) + way),
            ("Change (95% interval)", size),
        ]
    else:
        most = f"{change.leans}: {gap(strata.get(change.leans))}" if change.leans else BLANK
        cells.append(("Departs most", most))
    return [*cells, ("q", chance(change.q))]


def _way(first: ShownRow | None, second: ShownRow | None) -> str:
    """Say how a gap changed. It is reversed only if each of the two is clearly a gap."""
    if first is None or second is None or math.isnan(first.t + second.t):
        return BLANK
    if first.t * second.t < 0 and max(first.p, second.p) < LEVEL:
        return "reversed"
    # Of gaps on opposite sides, one that may be chance counts as the smaller.
    before, after = (
        (row.p < LEVEL or first.t * second.t > 0, _size(row)) for row in (first, second)
    )
    if before == after:  # one side never uses the term
        return BLANK
    return "wider" if after > before else "narrower"


def _size(row: ShownRow) -> float:
    return abs(row.effect) if row.kind == SCORE else figures.favoured(row)[0]
