"""The columns that a reader meets, each with its name, its meaning and its text in a row."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import pandas as pd

from depie.core.comparison import CHANGE, LEVEL, NAMED, SCORE
from depie.report import figures
from depie.report.design import Design
from depie.report.figures import BLANK, PER, chance, fixed, percent, whole
from depie.report.rows import ShownRow, has_test, wording

Q_MEANING = (
    "The false discovery rate, which allows for the number of terms tested. Of the terms with "
    f"q < {LEVEL}, the findings, at most one in twenty is expected to be chance."
)
T_MEANING = "The difference in units of its standard error. The further from 0, the surer it is."


@dataclass(frozen=True, slots=True)
class TableColumn:
    name: str
    meaning: str  # "" where the measure before it explains both
    text: Callable[[ShownRow], str]
    is_number: bool = True
    is_column: bool = True  # of the report's table; the others are shown when a term is opened


def measures(design: Design, rows: pd.DataFrame) -> dict[str, TableColumn]:
    """Return the measures that these rows have, by the column of `rows` that each is sorted by."""
    is_tested = design.comparison.tested
    columns = _tests(design, rows) if is_tested else {}
    columns |= _counts(design, rows)
    typical = "A longer phrase that makes up half or more of the term’s uses, if one does."
    columns["typical"] = TableColumn("Typical wording", typical, wording, is_number=False)
    others = (_details(design) if is_tested else {}) | {
        "n_wordings": TableColumn(
            "Different sentences",
            "Far fewer sentences than extractions suggest copy and paste.",
            lambda row: f"{whole(row.n_wordings)} in {whole(row.n_extractions)} extractions",
        ),
        "top_author_share": TableColumn(
            "Heaviest author",
            "The share of the term’s extractions that come from one author.",
            lambda row: percent(row.top_author_share),
        ),
    }
    return columns | {key: replace(measure, is_column=False) for key, measure in others.items()}


def _tests(design: Design, rows: pd.DataFrame) -> dict[str, TableColumn]:
    low, high = design.sides()
    if design.comparison.kind == "number":
        step = "later" if design.is_trend else f"higher in {design.field}"
        name, meaning = (
            "Ratio",
            f"By how much the rate is multiplied one standard deviation {step}.",
        )
    else:
        name = "Ratio" if design.has_many_groups else f"Ratio, {high} ÷ {low}"
        meaning = f"The rate for {high} over the rate for {low}: 2 is twice as often, 0.5 half."
        if rows["ratio"].isin([0, math.inf]).any():
            meaning += " It is 0 or ∞ if one side never uses the term."
    if (rows["stratum"] == CHANGE).any():
        meaning += f" In a row of {CHANGE}, the second {design.across}’s ratio over the first’s."
    if (rows["kind"] == SCORE).any():
        meaning += " For a score, the difference of the means."

    def leans(row: ShownRow) -> str:
        named = dict(zip(design.comparison.sides, design.sides(row.group), strict=True))
        return named.get(row.leans, row.leans)

    return {
        "leans": TableColumn(
            "Leans", "The side that uses the term more, if that is a finding.", leans, False
        ),
        "ratio": TableColumn(name, meaning, figures.ratio),
        "ratio_low": TableColumn(
            "95% interval",
            "The ratios that are compatible with the data. ≥ and ≤ are one-sided.",
            figures.interval,
        ),
        "q": TableColumn("q", Q_MEANING, lambda row: chance(row.q)),
        "fragile": TableColumn(
            "Fails",
            "The checks in which a finding shrinks or reverses, and so is fragile.",
            lambda row: row.fragile,
            is_number=False,
        ),
    }


def _counts(design: Design, rows: pd.DataFrame) -> dict[str, TableColumn]:
    rate = f"Uses of the term for every {PER:,} {design.comparison.exposure}s"
    rate += ", as the test adjusts them." if design.comparison.tested else "."
    rate += " A name’s rate is among the mentions by name." * (NAMED in set(rows["relation"]))
    rate += " For a score, its mean." * (SCORE in set(rows["kind"]))
    authors, documents = "How many authors use the term.", "How many documents hold the term."
    if design.comparison.by is None:
        return {
            "n_authors": _count("Authors", authors, "n_authors"),
            "n_docs": _count("Documents", documents, "n_docs"),
            "rate_high": TableColumn("Rate", rate, lambda row: figures.rate(row, row.rate_high)),
        }
    low, high = design.sides()
    columns = {
        "rate_low": TableColumn(f"Rate, {low}", rate, lambda row: figures.rate(row, row.rate_low)),
        "rate_high": TableColumn(f"Rate, {high}", "", lambda row: figures.rate(row, row.rate_high)),
        "n_authors_low": _count(f"Authors, {low}", authors, "n_authors_low"),
        "n_authors_high": _count(f"Authors, {high}", "", "n_authors_high"),
    }
    if not design.comparison.tested:  # the authors are then too few to tell terms apart
        columns["n_docs_low"] = _count(f"Documents, {low}", documents, "n_docs_low")
        columns["n_docs_high"] = _count(f"Documents, {high}", "", "n_docs_high")
    return columns


def _count(name: str, meaning: str, column: str) -> TableColumn:
    return TableColumn(name, meaning, lambda row: whole(getattr(row, column)))


def _details(design: Design) -> dict[str, TableColumn]:
    def mean(row: ShownRow) -> str:
        shown = design.value if design.is_trend else figures.figure
        return f"{shown(row.mean)}, against {shown(row.baseline)}" if has_test(row) else BLANK

    def paper_t(row: ShownRow) -> str:
        if not math.isnan(row.t_paper) or row.stratum == CHANGE or row.kind == SCORE:
            return fixed(row.t_paper)
        if design.comparison.kind == "number":
            return f"none: every use has the same {design.field}"
        return f"none: every use is on one side, {design.sides(row.group)[row.n_docs_high > 0]}"

    average = TableColumn(
        f"Mean {design.field}",
        "The mean over the term’s uses, against what is expected of a term with no difference.",
        mean,
    )
    return ({"mean": average} if design.comparison.kind == "number" else {}) | {
        "t": TableColumn("t", T_MEANING, lambda row: fixed(row.t)),
        "df": TableColumn(
            "df",
            "Degrees of freedom: about how many independent authors or clusters the test rests on.",
            lambda row: whole(row.df),
        ),
        "p": TableColumn(
            "p",
            "The chance of so large a t if there were no difference. Unlike q, it is for one term.",
            lambda row: chance(row.p),
        ),
        "t_paper": TableColumn(
            "TweetIE’s t",
            "The t of Eggleston and O’Connor (2022), for replication only. It takes each "
            "extraction for independent evidence, and so overstates it.",
            paper_t,
        ),
    }
