"""A study's results as text: the table of terms, and the table of figures for a paper."""

from itertools import groupby

import pandas as pd

from depie.core.comparison import ALL, CHANGE, CHECKS, LEVEL, Comparison
from depie.core.summary import series
from depie.report.counted import sizes_sentence
from depie.report.design import Design, in_order
from depie.report.grids import listing
from depie.report.grids.categories import categories
from depie.report.grids.gaps import gaps
from depie.report.grids.markup import Grid, as_html, as_terminal, for_notebook
from depie.report.grids.nearest import nearest
from depie.report.measures import measures
from depie.report.rows import (
    FRAGILE,
    ShownRow,
    asked_for,
    failed_checks,
    is_negated,
    shown_rows,
    targets_of,
)

NO_TERMS = "No term was found."
MOST_TARGETS = 200  # in a file of terms
MOST_TABLES = 40  # of figures, one for each target
MOST_FIGURES = 300  # rows of such a table, and four times as many in all
COMMONEST = 10  # terms of a relation in that table, where none was tested
_COLUMNS = (
    *("n_authors", "n_docs", "n_authors_low", "n_authors_high", "n_docs_low", "n_docs_high"),
    *("rate_low", "rate_high", "ratio", "ratio_low", "q"),
)


def terms_text(comparison: Comparison, width: int | None = None) -> str:
    """Return the table of terms for a terminal."""
    parts = terms(Design(comparison), shown_rows(comparison), top=12, targets=10, lines=40)
    return as_terminal(parts, width)


def terms_html(comparison: Comparison) -> str:
    """Return the table of terms for a notebook."""
    parts = terms(Design(comparison), shown_rows(comparison), targets=10, lines=40)
    return for_notebook(as_html(parts))


def terms(
    design: Design,
    rows: pd.DataFrame,
    top: int = 30,
    targets: int = MOST_TARGETS,
    lines: int | None = None,
) -> list[Grid | str]:
    """Return the table of terms, `top` to a cell, after any gaps and categories."""
    found, notes = listing.sections(design, rows, targets)
    key = [f"{mark}: {meaning}." for mark, meaning in listing.legend(design, found, rows).items()]
    tables = [section.grid(top, lines, key * (section is found[-1])) for section in found]
    marked = {
        f"Fragile in the {check} check": own
        for check, own in listing.failing(rows[rows["q"] < LEVEL]).items()
    } | {listing.SET_ASIDE: listing.set_aside(rows)}
    fragile = " ".join(
        f"{name}: {series([row.label for row in own], 8)}."
        for name, own in marked.items()
        if own and not design.comparison.paper
    )
    parts = [
        *gaps(design, rows, 2 * top),
        *categories(design, rows, 2 * top),
        *tables,
        *nearest(design, rows),
        *filter(None, [*key * (not found), fragile, *notes]),
    ]
    return parts or [NO_TERMS]


def findings(design: Design, rows: pd.DataFrame) -> list[Grid | str]:
    """Return each target's findings with their counts, rates, ratios, intervals and q."""
    within = rows[rows["stratum"] != CHANGE]
    if design.comparison.tested:
        chosen = within[(within["q"] < LEVEL) | asked_for(within)]
    else:
        chosen = within.groupby(["target", "relation", "stratum", "group"]).head(COMMONEST)
    targets = targets_of(chosen)
    most = min(MOST_FIGURES, 4 * MOST_FIGURES // min(len(targets) or 1, MOST_TABLES))
    tables = [
        _figures(design, target, chosen[chosen["target"] == target], most)
        for target in targets[:MOST_TABLES]
    ]
    parts = [
        *gaps(design, rows, MOST_FIGURES),
        *tables,
        *categories(design, rows, MOST_FIGURES),
        *nearest(design, rows),
        *listing.more_targets(len(targets) - MOST_TABLES),
    ]
    return parts or [NO_TERMS]


def _figures(design: Design, target: str, rows: pd.DataFrame, most: int) -> Grid:
    comparison = design.comparison
    known = measures(design, rows)
    columns = [known[name] for name in _COLUMNS if name in known]
    places = [in_order(rows["relation"]), ["", *design.strata], ["", *comparison.groups]]

    def place(row: ShownRow) -> list[int]:
        names = (row.relation, row.stratum, row.group)
        return [order.index(name) for order, name in zip(places, names, strict=True)]

    shown = sorted(rows.head(most).itertuples(), key=lambda row: (place(row), row.high))
    cells = []
    for (relation, *more), part in groupby(
        shown, lambda row: (row.relation, row.stratum, row.group)
    ):
        cells.append(["; ".join(filter(None, [design.explained(relation, target), *more]))])
        cells += [[_name(row), *(column.text(row) for column in columns)] for row in part]
    notes = [sizes_sentence(design, target)]
    notes += [
        f"{c.name.split(',')[0]}: {c.meaning[0].lower()}{c.meaning[1:]}"
        for c in columns
        if c.meaning
    ]
    if any(row.mood for row in shown):
        notes.append("A term with a mood in brackets was not asserted as a fact.")
    if any(is_negated(row) for row in shown):
        notes.append("not_ marks a negation.")
    notes += [f"{FRAGILE}{check}: {CHECKS[check]}" for check in listing.failing(rows.head(most))]
    if len(rows) > len(shown):
        notes.append(f"These are the {len(shown):,} strongest of {len(rows):,} rows.")
    which = f"findings (q < {LEVEL})" if comparison.tested else "the commonest terms"
    which = f"categories, and {which}" if (rows["relation"] == ALL).any() else which
    header = ["Term", *(column.name for column in columns)]
    return Grid(f"{design.subject(target)}: {which}", header, cells, notes, range(1, len(header)))


def _name(row: ShownRow) -> str:
    return " ".join([row.label, *(FRAGILE + check for check in failed_checks(row))])
