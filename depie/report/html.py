"""The report: one HTML file that needs no network."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import partial
from hashlib import sha256
from importlib.resources import files
from itertools import islice
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup

from depie.report import evidence, methods, table5
from depie.report.canvas import NEGATIVE, POSITIVE, figure_bytes, house_style, shortened
from depie.report.comparison import (
    Comparison,
    has_many_groups,
    labelled,
    meaning,
    strongest,
    targets_of,
)
from depie.report.plots import Plots
from depie.report.terminal import printable

# These and the limits in `evidence` keep the report of any study under 10 MB.
MOST_ROWS = 5_000
MOST_TARGETS = 20
MOST_PLOTS = 21
TERMS_PER_CELL = 14
LONGEST_CELL = 80  # characters

_PAGE = files("depie.report") / "page"
_TEXT = ("target", "relation", "kind", "label", "group", "leans")
_NUMBERS = (
    *("n_authors", "n_docs", "mean", "baseline", "effect", "ci_low", "ci_high"),
    *("t", "df", "p", "q", "t_paper", "n_wordings", "top_author_share"),
    *("rate_low", "rate_high", "doc_rate_low", "doc_rate_high"),
)


def report_html(
    comparison: Comparison,
    relations: pd.DataFrame,
    documents: pd.DataFrame,
    trees: evidence.Trees | None = None,
    *,
    about: Mapping[str, object] | None = None,
    counts: Mapping[str, int] | None = None,
    notes: Sequence[str] = (),
) -> str:
    """Return the report on a comparison of these relations and documents.

    `about` (versions and settings) and `counts` (the steps before the comparison) go into the
    methods section, and `notes` stand before the comparison's own. Without `trees`, sentences
    have no highlights and no trees.
    """
    table = strongest(labelled(comparison.table)).head(MOST_ROWS).reset_index(drop=True)
    targets = targets_of(table)
    table = table.assign(label=[shortened(label, LONGEST_CELL) for label in table["label"]])
    with house_style():
        plots = Plots(comparison, relations, documents)
        waiting = plots.draw(table, targets)
        drawn = [
            (plot, _inline(figure_bytes(plot.figure, "svg", plot.name)))
            for plot in islice(waiting, MOST_PLOTS)
        ]
        plots_cut = next(waiting, None) is not None
    script = "\n".join(map(_read, ("page.js", "evidence.js", "terms.js", "plots.js")))
    totals = methods.Totals.of(comparison)
    page = _template().render(
        comparison=comparison,
        many=has_many_groups(comparison),
        title=methods.title(comparison, targets),
        totals=totals,
        meaning=partial(meaning, comparison),
        sections=table5.sections(comparison, table)[:MOST_TARGETS],
        n_targets=comparison.table["target"].nunique(),
        n_rows=len(table),
        per_cell=TERMS_PER_CELL,
        legend=table5.LEGEND,
        plots=drawn,
        plots_cut=plots_cut,
        notes=list(dict.fromkeys([*notes, *comparison.notes, *plots.notes])),
        paragraph=methods.paragraph(comparison, totals, about or {}, counts or {}),
        about=about or {},
        steps={"Reading and parsing": counts, "Comparing": comparison.counts},
        data=Markup(evidence.page_json(_data(comparison, table, relations, trees)).decode()),
        style=Markup(f":root {{ --low: {NEGATIVE}; --high: {POSITIVE}; }}\n")
        + Markup(_read("report.css") + _read("tree.css")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page + "\n"


def _read(name: str) -> str:
    return (_PAGE / name).read_text("utf-8")


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["count"] = "{:,}".format
    return environment.from_string(_read("report.jinja"))


def _inline(svg: bytes) -> Markup:
    return Markup(svg[svg.index(b"<svg") :].decode())


def _data(
    comparison: Comparison,
    table: pd.DataFrame,
    relations: pd.DataFrame,
    trees: evidence.Trees | None,
) -> dict[str, Any]:
    """Return what the page's scripts read: the table's rows and their evidence, as columns."""
    term = evidence.term_numbers(comparison.relations, table)
    n_low, n_high = evidence.side_counts(comparison, table, term)
    rows = {name: evidence.names(table[name], LONGEST_CELL) for name in _TEXT if name in table}
    return {
        "field": comparison.field,
        "sides": comparison.sides,
        "ranges": methods.side_ranges(comparison),
        "rows": {name: evidence.packed(column) for name, column in rows.items()}
        | {name: [float(f"{value:.6g}") for value in table[name].tolist()] for name in _NUMBERS}
        | {"reason": evidence.packed(evidence.names(table["reason"], 200))}
        | {"number": evidence.term_numbers(table, table).tolist()}
        | {"n_low": n_low.tolist(), "n_high": n_high.tolist()},
        "examples": evidence.pack(evidence.sample(comparison, table, term), relations, trees),
    }
