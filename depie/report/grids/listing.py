"""The table of terms: a row for each relation and a column for each side, as in TweetIE's Table 5.

It lists a target's findings, or its commonest terms if none could be tested.
"""

from collections import defaultdict
from dataclasses import dataclass
from heapq import nsmallest

import pandas as pd

from depie.core.comparison import CHECKS, LEVEL, NAMED
from depie.core.summary import series
from depie.report.design import Design, in_order
from depie.report.figures import figure, multiple
from depie.report.grids.markup import Grid, with_commas
from depie.report.grids.nearest import NEAREST
from depie.report.rows import (
    FRAGILE,
    ShownRow,
    failed_checks,
    is_negated,
    marks,
    plain_rows,
    targets_of,
)
from depie.report.terminal import Cell

SET_ASIDE = "Fragile in the wording check, and no finding once pasted copies count as one"
MOST_COMMON = 100  # terms in a cell, where they are listed by use

_MOODS = {
    "modal": "“should resign”, “will resign”",
    "command": "“resign!”",
    "conditional": "“if she resigns”",
    "question": "“did she resign?”",
    "reported": "“critics say she resigned”",
}


@dataclass(frozen=True, slots=True)
class Term:
    row: ShownRow
    marks: str
    size: str  # its ratio, or its number of documents

    def __str__(self) -> str:
        return f"{self.row.label}{self.marks} {self.size}".rstrip()


@dataclass(frozen=True, slots=True)
class Line:
    names: tuple[str, ...]  # the relation, then any stratum and group
    cells: list[list[Term]]  # one for each of the section's `sides`; strongest first

    @property
    def rank(self) -> float:
        return min((cell[0].row.Index for cell in self.cells if cell), default=float("inf"))


@dataclass(frozen=True, slots=True)
class Section:
    target: str
    title: str
    names: list[str]  # the headings of the lines' names
    sides: dict[str, str]  # "low" or "high" -> the heading of its column
    lines: list[Line]
    is_tested: bool

    def terms(self) -> list[Term]:
        return [term for line in self.lines for cell in line.cells for term in cell]

    def grid(self, top: int, most_lines: int | None, key: list[str]) -> Grid:
        """Return the section as text, with `top` terms in a cell and `key` under it."""
        best = nsmallest(most_lines or len(self.lines), self.lines, lambda line: line.rank)
        kept = {line.names for line in best}
        rows: list[list[Cell]] = [
            [*([name] for name in line.names), *(_cell(cell, top) for cell in line.cells)]
            for line in self.lines
            if line.names in kept
        ]
        left = len(self.lines) - len(rows)
        notes = [f"{left:,} rows with weaker terms are in the report."] * bool(left)
        return Grid(self.title, [*self.names, *self.sides.values()], rows, [*notes, *key])


def _cell(terms: list[Term], top: int) -> list[str]:
    more = [f"+{len(terms) - top:,} more"] * (len(terms) > top)
    return with_commas([*map(str, terms[:top]), *more])


def sections(design: Design, rows: pd.DataFrame, most: int) -> tuple[list[Section], list[str]]:
    """Return the sections of at most `most` targets, and sentences on the other targets."""
    rows = plain_rows(rows)
    tested = set(rows.loc[rows["p"].notna(), "target"])
    empty = tested - set(rows.loc[rows["listed"], "target"])
    targets = [target for target in targets_of(rows) if target not in empty]
    found = [
        _section(design, target, rows[rows["target"] == target], target in tested)
        for target in targets[:most]
    ]
    notes = [f"Targets with no term to list: {series(sorted(empty))}."] * bool(empty and found)
    return found, notes + more_targets(len(targets) - most)


def more_targets(number: int) -> list[str]:
    return [f"More targets are in the stats table: {number:,}."] * (number > 0)


def _section(design: Design, target: str, rows: pd.DataFrame, is_tested: bool) -> Section:
    comparison = design.comparison
    sides = _headings(design, is_tested)
    cells: dict[tuple[str, ...], dict[str, list[Term]]] = defaultdict(lambda: defaultdict(list))
    for side in sides:
        if is_tested:
            part = rows[rows["listed"] & (rows["high"] == (side == "high"))]
        else:
            size = rows[f"n_docs_{side}" if comparison.by else "n_docs"]
            part = rows.assign(n_docs=size)[size > 0].sort_values(
                "n_docs", ascending=False, kind="stable"
            )
            part = part.groupby(["relation", "stratum", "group"]).head(MOST_COMMON)
        for row in part.itertuples():
            cells[row.relation, row.stratum, row.group][side].append(_term(design, row, is_tested))
    strata = design.strata or ("",)
    groups = comparison.groups if design.has_many_groups else ("",)
    kept = [True, comparison.across is not None, design.has_many_groups]
    lines = []
    for relation in in_order(rows["relation"].unique()):
        keys = [(relation, s, g) for s in strata for g in groups if (relation, s, g) in cells]
        for key in keys or [(relation, "", "")] * (relation != NAMED):
            names = tuple(name for name, keep in zip(key, kept, strict=True) if keep)
            lines.append(Line(names, [cells[key][side] for side in sides]))
    headings = zip(("Relation", design.across, design.field), kept, strict=True)
    title = design.subject(target) + ": the commonest terms" * (not is_tested)
    return Section(
        target, title, [name for name, keep in headings if keep], sides, lines, is_tested
    )


def _headings(design: Design, is_tested: bool) -> dict[str, str]:
    low, high = design.sides()
    if not is_tested and not design.has_two_sides:
        return {"high": "Terms (documents)"}
    if not is_tested:
        return {"low": f"{low} (documents)", "high": f"{high} (documents)"}
    if design.has_many_groups:
        low, high = "less than the rest", "more than the rest"
    if design.comparison.paper:
        return {"low": f"{low} (t < -2)", "high": f"{high} (t > 2)"}
    return {"low": low, "high": high}


def _term(design: Design, row: ShownRow, is_tested: bool) -> Term:
    if not is_tested:
        return Term(row, "", f"({row.n_docs:,.0f})")
    if design.comparison.paper:
        return Term(row, marks(row, paper=True), "")
    if design.has_many_groups and not row.high:  # under "less", as a share of the rest's rate
        return Term(row, marks(row), f"{figure(row.ratio)}×" if row.ratio else "never")
    return Term(row, marks(row), multiple(row))


def legend(design: Design, found: list[Section], rows: pd.DataFrame) -> dict[str, str]:
    """Return each mark that these sections and the tables beside them use, with its meaning."""
    terms = [term for section in found for term in section.terms()]
    beside = rows[rows["listed"] | (rows["p"].rank() <= NEAREST)]
    shown = [*(term.row for term in terms), *beside.itertuples()]
    key: dict[str, str] = {}
    if any(section.is_tested for section in found):
        key |= _paper_marks() if design.comparison.paper else _marks(design, terms)
    if not all(section.is_tested for section in found):
        key["(12)"] = "the number of documents that hold the term. These counts are not tests"
    if moods := [mood for mood in _MOODS if any(row.mood == mood for row in shown)]:
        ways = ", ".join(f"{mood} ({_MOODS[mood]})" for mood in moods)
        key[f"({moods[0]})"] = (
            f"uses that are not asserted count apart, under their commonest mood: {ways}"
        )
    if any(is_negated(row) for row in shown):
        key["not_"] = "negated, as in “did not lie”"
    if any(f" ({row.kind}" in row.label for row in shown):
        key["(adj), (noun)"] = "the part of speech, where one word is counted as two"
    if details := design.comparison.details:
        key["term: detail"] = f"the term with its {' and '.join(details)}"
    return key


def _paper_marks() -> dict[str, str]:
    return {
        "t": "the one-sample t of Eggleston and O’Connor (2022), as in their Table 5. It takes "
        "each extraction for independent evidence, so some of these terms are chance",
        "*, **, ***": "|t| ≥ 3, 4, 5",
    }


def _marks(design: Design, terms: list[Term]) -> dict[str, str]:
    if design.comparison.kind == "number":
        times = "the rate is twice as high one standard deviation towards that side"
    elif design.has_many_groups:
        times = (
            f"{design.sides()[1]}’s rate per {design.comparison.exposure} is twice that of the rest"
        )
    else:
        times = f"that side’s rate per {design.comparison.exposure} is twice the other’s"
    if any(term.size.startswith("≥") for term in terms):
        times += "; ≥ gives the least that is likely, where the other side never uses the term"
    key = {
        "2×": times,
        "*, **, ***": f"q < {LEVEL}, 0.01, 0.001. q is the false discovery rate: at most that "
        "share of the terms so marked is expected to be chance",
    }
    if any(term.row.fragile for term in terms):
        key[FRAGILE] = "fragile, as the difference shrinks or reverses under one of the checks"
    return key


def set_aside(rows: pd.DataFrame) -> list[ShownRow]:
    """Return the rows that only pasted copies would make findings, one for each label."""
    return failing(rows[~(rows["q"] < LEVEL)]).get("wording", [])


def failing(rows: pd.DataFrame) -> dict[str, list[ShownRow]]:
    """Return, for each check that some of these rows fail, the strongest such row of each label."""
    found: dict[str, dict[str, ShownRow]] = {check: {} for check in CHECKS}
    for row in rows[rows["fragile"] != ""].itertuples():
        for check in failed_checks(row):
            found[check].setdefault(row.label, row)
    return {check: list(own.values()) for check, own in found.items() if own}
