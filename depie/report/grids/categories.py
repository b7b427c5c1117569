"""A codebook's categories and scores, each with the words that make it up."""

import math

import pandas as pd

from depie.core.comparison import ALL, CHANGE, SCORE
from depie.report.design import Design, in_order
from depie.report.figures import HIGHER, chance, figure, gap, percent, whole
from depie.report.grids.markup import Grid, more_rows, with_commas
from depie.report.rows import CODEBOOK_KINDS, MARKS, ShownRow, asked_for, is_negated, marks
from depie.report.terminal import Cell

MOST_WORDS = 5


def categories(design: Design, rows: pd.DataFrame, most: int) -> list[Grid | str]:
    """Return each category over all relations, then those of its other rows that are findings."""
    rows = rows[rows["kind"].isin(CODEBOOK_KINDS) & (rows["stratum"] != CHANGE)]
    rows = rows[rows["listed"] | asked_for(rows)]
    if rows.empty:
        return []
    order = in_order(rows["relation"])
    # By its surest row, a term's rows stay together.
    surest = dict(zip(rows["number"][::-1], rows.index[::-1], strict=True))
    shown = sorted(
        rows.itertuples(),
        key=lambda row: (
            order.index(row.relation),
            is_negated(row),
            bool(row.mood),
            row.kind != SCORE,
            surest[row.number],
            ["", *design.strata].index(row.stratum),
        ),
    )[:most]
    is_tested = design.comparison.tested
    cells: list[list[Cell]] = [
        [
            row.label + marks(row),
            design.place(row),
            *(
                [gap(design, row) + _means(row), chance(row.q)]
                if is_tested
                else [_level(design, row)]
            ),
            whole(row.n_authors),
            "" if at and shown[at - 1].number == row.number else _words(design, row),
        ]
        for at, row in enumerate(shown)
    ]
    notes = [
        design.glossary(row.relation for row in shown),
        "A word’s share is of all the category’s uses.",
    ]
    has_scores = SCORE in set(rows["kind"])
    notes += ["Its score is in brackets."] * has_scores
    if is_tested:
        notes.append(HIGHER)
        notes += ["For a score, + is by how much that side’s mean is higher."] * has_scores
        notes.append(MARKS)
    notes += more_rows(len(rows) - most)
    middle = ["Higher", "q"] if is_tested else ["Use"]
    header = ["Category", "Relation", *middle, "Authors", "Commonest words"]
    numbers = (3, 4) if is_tested else (3,)
    return [Grid("Categories", header, cells, notes, numbers, [row.link for row in shown])]


def _means(row: ShownRow) -> str:
    """Return a score's two means, the higher first."""
    less, more = sorted((row.rate_low, row.rate_high))
    is_known = row.kind == SCORE and not math.isnan(less + more)
    return f" ({figure(more)} against {figure(less)})" * is_known


def _level(design: Design, row: ShownRow) -> str:
    """Return an untested category's documents, or a score's mean, on each side."""
    if design.comparison.by is None:
        return (
            f"mean {figure(row.rate_high)}"
            if row.kind == SCORE
            else f"{whole(row.n_docs)} documents"
        )
    low, high = design.sides(row.group)
    if row.kind == SCORE:
        return f"mean: {low} {figure(row.rate_low)}, {high} {figure(row.rate_high)}"
    return f"documents: {low} {whole(row.n_docs_low)}, {high} {whole(row.n_docs_high)}"


def _words(design: Design, row: ShownRow) -> list[str]:
    """Return a category's commonest words with their shares, any score, and a patient's role."""
    words = design.comparison.appendices["categories"]
    own = (
        (words["target"] == row.target) & (words["term"] == row.term) & (words["kind"] == row.kind)
    )
    own &= words["asserted"].isna() | (words["asserted"] == (not row.mood))
    words = words[own if row.relation == ALL else own & (words["relation"] == row.relation)]
    is_patient = (words["relation"] == "AS_PATIENT") & (row.relation == ALL)
    uses = words.groupby(["word", is_patient, "score"], dropna=False, observed=True)[
        "n_extractions"
    ].sum()
    found = []
    for (word, as_patient, score), n in (
        uses.sort_values(ascending=False, kind="stable").head(MOST_WORDS).items()
    ):
        aside = ", ".join(
            ["as patient"] * as_patient + [f"{score:g}".replace("-", "−")] * (row.kind == SCORE)
        )
        found.append(f"{word}{f' ({aside})' * bool(aside)} {percent(n / uses.sum())}")
    return with_commas(found)
